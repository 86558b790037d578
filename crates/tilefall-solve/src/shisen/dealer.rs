//! Shuffles the tiles and plays them at random. Where play is stuck, two of the tiles that are left
//! trade places, which changes no earlier move. So the deal stays as near to a fair shuffle as it can.

use tilefall_engine::shisen::{Board, Deal, MAX_SIDE, Query, Rules};
use tilefall_engine::{Cell, Colour, EMPTY, Grid, Rng};

use crate::Error;

const TILES_OF_A_KIND: usize = 4;

/// A full board that can be won under these rules, with four tiles of each kind, or two of the last.
///
/// Its sides must be from 2 to 62, and one of them even.
pub fn deal(width: usize, height: usize, rules: Rules, seed: u64) -> Result<Deal, Error> {
    if ![width, height].iter().all(|side| (2..=MAX_SIDE).contains(side)) || width * height % 2 == 1
    {
        return Err(Error::BadSize("sides from 2 to 62, one of them even"));
    }
    let rng = &mut Rng::new(seed);
    let mut kinds: Vec<Colour> =
        (0..width * height).map(|tile| (tile / TILES_OF_A_KIND + 1) as Colour).collect();
    rng.shuffle(&mut kinds);
    let mut dealt = Grid::from_fn(width, height, |cell| kinds[cell.column * height + cell.row]);
    let as_deal = |grid| Deal::new(grid, rules).expect("the size was checked, and nothing floats");

    // For each cell of the game, the row in which its tile was dealt.
    let mut dealt_rows = vec![Vec::from_iter(0..height); width];
    let (mut game, mut line) = (Board::new(&as_deal(dealt.clone())), Vec::new());
    while game.remaining() > 0 {
        let pairs = game.pairs();
        if let Some(&pair) = pairs.get(rng.below(pairs.len())) {
            game.remove(pair);
            line.push(pair);
            for cell in [pair.to, pair.from].into_iter().filter(|_| rules.gravity) {
                dealt_rows[cell.column].remove(cell.row);
            }
            continue;
        }
        let mut grid = game.grid().clone();
        let shape = Grid::from_fn(width, height, |cell| Colour::from(grid[cell] != EMPTY));
        let Query { from, to } = joinable(&Board::new(&as_deal(shape)), rng);
        let twins: Vec<Cell> =
            grid.tiles().filter(|&cell| cell != from && grid[cell] == grid[from]).collect();
        let twin = twins[rng.below(twins.len())];
        for (cell, kind) in [(twin, grid[to]), (to, grid[from])] {
            grid[cell] = kind;
            dealt[Cell::new(cell.column, dealt_rows[cell.column][cell.row])] = kind;
        }
        game = Board::new(&as_deal(grid));
    }
    let deal = as_deal(dealt);
    super::confirm(&deal, &line).map(|()| deal)
}

/// Two tiles that a line joins, on a board whose tiles are all equal. They touch only if they
/// must, since pairs side by side look unshuffled.
fn joinable(shape: &Board, rng: &mut Rng) -> Query {
    let mut tiles: Vec<Cell> = shape.grid().tiles().collect();
    rng.shuffle(&mut tiles);
    let all = || tiles.iter().flat_map(|&from| tiles.iter().map(move |&to| Query { from, to }));
    let legal = || all().filter(|&pair| shape.is_legal(pair));
    let is_apart = |Query { from, to }: &Query| {
        from.column.abs_diff(to.column) + from.row.abs_diff(to.row) > 1
    };
    legal().find(is_apart).or_else(|| legal().next()).expect("a line joins the two topmost tiles")
}

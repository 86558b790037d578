//! Deals up to the largest size, whose verdict is known all the same.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_engine::shisen::Board;
use tilefall_lockstep::games::shisen::Script;
use tilefall_lockstep::generate::{Choices, boards};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game as Reference;

use super::generate::{WALL, core, kind, lost_beside_a_sea};
use super::oracle::{NODES, Puzzle, RUN};
use crate::solvers::settings::Settings;

pub(super) fn puzzle(number: u64, choices: &mut Choices<'_>) -> Puzzle {
    let gravity = Direction::ALL.get(number as usize % 5).copied();
    let rules = Rules::default().with_margin(choices.one_in(2)).with_gravity_towards(gravity);
    let script = match number / 5 % 40 {
        // Each of these has over 255 kinds, or over 255 tiles of one.
        0 => with_known_win(choices, (24, 22), rules, 2),
        1 => with_known_win(choices, (18, 16), rules, 260),
        2..16 => {
            let size = choices.pick(&[
                (MAX_SIDE, 2),
                (2, MAX_SIDE),
                (34, 3),
                (3, 34),
                (8, 6),
                (6, 6),
                (10, 8),
            ]);
            let tiles = choices.pick(&[2, 4, 4, 6, 8, 66]);
            with_known_win(choices, size, rules, tiles)
        }
        16..20 => in_a_sea(choices, rules.with_gravity(false)),
        20 | 21 => Script::of_pairs(lost_beside_a_sea(choices, rules.with_gravity(false), 70), &[]),
        22 => Script::of_pairs(lost_beside_a_sea(choices, rules, 16), &[]),
        23..26 => nested(choices, rules),
        _ => return Puzzle { script: far_out(choices, rules), settings: Settings::default() },
    };
    // Runs that start at one node restart hundreds of times before one is long enough to win.
    let settings = match number % 7 {
        0 => Settings::default().with(RUN, 1).with(NODES, 2000),
        _ => Settings::default().with(NODES, script.deal.grid().tile_count() + 600),
    };
    Puzzle { script, settings }
}

/// Makes corridors between walls, in each of which the pairs can go only from the middle outwards.
/// A tile has just one partner, however many its kind has, and waits for up to 30 other pairs.
fn nested(choices: &mut Choices<'_>, rules: Rules) -> Script {
    let is_upright = matches!(rules.gravity, Some(Direction::Left | Direction::Right));
    let cell = |along, across| match is_upright {
        true => Cell::new(across, along),
        false => Cell::new(along, across),
    };
    let (depth, corridors) = choices.pick(&[(31, 1), (31, 2), (2, 4), (3, 6), (2, 12)]);
    let is_reversed = choices.one_in(2);
    let size = cell(MAX_SIDE, 2 * corridors - 1);
    let mut grid = Grid::from_fn(size.column, size.row, |_| WALL);
    let mut line = Vec::new();
    for across in (0..2 * corridors).step_by(2) {
        for middle in (depth..=MAX_SIDE - depth).step_by(2 * depth + 1) {
            for layer in 0..depth {
                let from = cell(middle - 1 - layer, across);
                let to = cell(middle + layer, across);
                grid[from] = kind(if is_reversed { depth - 1 - layer } else { layer });
                grid[to] = grid[from];
                line.push(Query { from, to });
            }
        }
    }
    let rules = rules.with_margin(false).with_wall(Some(WALL));
    Script::of_pairs(Script::on(&grid, rules, Vec::new()).deal, &line)
}

/// Plays a game in which all tiles match, and then gives both tiles of each move the same kind.
fn with_known_win(
    choices: &mut Choices<'_>,
    (width, height): (usize, usize),
    rules: Rules,
    of_a_kind: usize,
) -> Script {
    let rules = rules.with_wall(choices.one_in(3).then_some(WALL));
    let mut blank = Grid::from_fn(width, height, |_| kind(0));
    if rules.wall.is_some() {
        // Walls come in twos, which keeps the number of tiles even.
        let mut cells = Vec::from_iter(blank.cells());
        choices.shuffle(&mut cells);
        cells[..2 * choices.within(1..=3)].iter().for_each(|&cell| blank[cell] = WALL);
    }
    let mut board = Board::new(&Script::on(&blank, rules, Vec::new()).deal);
    // Each tile here is numbered for the cell that it started in, and falls as the real one does.
    let cells = Vec::from_iter(blank.cells());
    let mut origins = blank.clone();
    for (number, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| blank[cell] != WALL) {
        origins[cell] = WALL + 1 + number as Colour;
    }
    let mut kinds = Vec::from_iter((0..cells.len() / 2).map(|pair| kind(2 * pair / of_a_kind)));
    // In a chain each move frees the next. Code that goes by kind meets them in order, or against it.
    let is_chain = of_a_kind <= 4 && cells.len() <= 2 * MAX_SIDE && choices.one_in(2);
    match is_chain {
        true if choices.one_in(3) => {}
        true => kinds.reverse(),
        false => choices.shuffle(&mut kinds),
    }
    let mut grid = blank;
    let mut line = Vec::new();
    let mut before: Option<Board> = None;
    loop {
        let is_freed = |pair| before.as_ref().is_some_and(|before| !before.is_legal(pair));
        let freed = before.is_some().then(|| any_pair(choices, &board, is_freed)).flatten();
        let Some(pair) = freed.or_else(|| any_pair(choices, &board, |_| true)) else { break };
        before = is_chain.then(|| board.clone());
        for cell in [pair.from, pair.to] {
            let origin = std::mem::take(&mut origins[cell]) - WALL - 1;
            grid[cells[origin as usize]] = kinds[line.len()];
        }
        origins = Script::on(&origins, rules, Vec::new()).deal.grid().clone();
        board.remove(pair);
        line.push(pair);
    }
    Script::of_pairs(Script::on(&grid, rules, Vec::new()).deal, &line)
}

fn any_pair(
    choices: &mut Choices<'_>,
    board: &Board,
    is_wanted: impl Fn(Query) -> bool,
) -> Option<Query> {
    let mut tiles = Vec::from_iter(board.grid().tiles());
    choices.shuffle(&mut tiles);
    let mut pairs = tiles.iter().flat_map(|&from| tiles.iter().map(move |&to| Query { from, to }));
    pairs.find(|&pair| board.is_legal(pair) && is_wanted(pair))
}

/// Puts a small deal among about a hundred tiles of one more kind. If it can be won alone, the known
/// win takes those first.
fn in_a_sea(choices: &mut Choices<'_>, rules: Rules) -> Script {
    const SEA: Colour = 100;
    let core = core(choices, rules);
    let rules = core.rules();
    let width = core.grid().width().next_multiple_of(2);
    let left = choices.pick(&[0, 2, 4]);
    let bottom = choices.pick(&[0, 1, 4]);
    let is_sea = |Cell { column, row }| {
        !(left..left + width).contains(&column)
            || !(bottom..bottom + core.grid().height()).contains(&row)
    };
    let inside =
        |Cell { column, row }: Cell| Cell::new(column.wrapping_sub(left), row.wrapping_sub(bottom));
    let alone =
        Grid::from_fn(width + 6, core.grid().height() + 6, |cell| core.grid().get(inside(cell)));
    let grid =
        Grid::from_fn(
            alone.width(),
            alone.height(),
            |cell| if is_sea(cell) { SEA } else { alone[cell] },
        );
    let sea = grid.cells().filter(|&cell| is_sea(cell) && cell.column % 2 == 0);
    let mut line =
        Vec::from_iter(sea.map(|from| Query { from, to: Cell::new(from.column + 1, from.row) }));
    let game = Reference::new(&Script::on(&alone, rules, Vec::new()).deal);
    line.extend(WinSearch::new(100).win(&game).ok().flatten().unwrap_or_default());
    Script::of_pairs(Script::on(&grid, rules, Vec::new()).deal, &line)
}

/// Spreads the rows and columns of a small deal over a large board, which is otherwise empty or walled.
fn far_out(choices: &mut Choices<'_>, rules: Rules) -> Script {
    let core = core(choices, rules);
    let small = core.grid();
    let (width, height) = match choices.below(10) {
        0 => (MAX_SIDE, MAX_SIDE),
        1..5 => (choices.pick(&[33, 61, MAX_SIDE, MAX_SIDE]), small.height()),
        _ => (small.width(), choices.pick(&[33, 61, MAX_SIDE, MAX_SIDE])),
    };
    let mut split = |count: usize, length: usize| {
        let near = boards::coordinate(choices, count);
        move |line: usize| if line < near { line } else { line + length - count }
    };
    let column = split(small.width(), width);
    let row = split(small.height(), height);
    let filling = if choices.one_in(3) { WALL } else { EMPTY };
    let mut grid = Grid::from_fn(width, height, |_| filling);
    for cell in small.cells() {
        grid[Cell::new(column(cell.column), row(cell.row))] = small[cell];
    }
    Script::on(&grid, rules.with_wall(Some(WALL)), Vec::new())
}

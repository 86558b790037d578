//! The benchmarks' inputs, from a seed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilefall_core::Game;
use tilefall_core::link::Query;
use tilefall_core::popstar::Click;
use tilefall_core::samegame::Puzzle;
use tilefall_core::text::Zero;
use tilefall_core::{Cell, Colour, Grid, Position, Rng, shisen};
use tilefall_engine::samegame::{Board, Outcome};
use tilefall_formats::{link, popstar, samegame};

use crate::workspace;

/// The games of [`judge_inputs`].
pub const JUDGED_GAMES: [Game; 3] = [Game::Popstar, Game::Samegame, Game::Link];

/// A judge's input, with its name in the table.
pub struct Work {
    pub name: String,
    pub game: Game,
    pub text: String,
}

pub fn full(grid: Grid) -> Position {
    Position::new(grid).expect("a full grid is at rest")
}

pub fn noise(rng: &mut Rng, width: usize, height: usize, colours: usize) -> Position {
    full(Grid::from_fn(width, height, |_| rng.below(colours) as Colour + 1))
}

pub fn random_clicks(rng: &mut Rng, side: usize, count: usize) -> Vec<Click> {
    (0..count).map(|_| Cell::new(rng.below(side), rng.below(side)).into()).collect()
}

pub fn popstar(name: impl ToString, board: Position, clicks: Vec<Click>) -> Work {
    Work {
        name: name.to_string(),
        game: Game::Popstar,
        text: popstar::Case { board, clicks }.to_string(),
    }
}

/// The whole-process work, with `scale` times the cells and the moves.
pub fn judge_inputs(seed: u64, scale: usize) -> [Work; 5] {
    let rng = &mut Rng::new(seed);
    let side = (200 * 200 * scale).isqrt();
    let board = noise(rng, side, side, 3);
    let clicks = random_clicks(rng, side, 100_000 * scale);
    let by_cell = live_clicks(rng, &board);
    let mut by_group = Vec::new();
    Board::new(&board).playout_with(rng, |anchor, _| by_group.push(anchor.into()));
    let clicked = |kind, clicks: Vec<Click>| {
        popstar(
            format!("run popstar, {side}x{side}, {} {kind}", clicks.len()),
            board.clone(),
            clicks,
        )
    };

    let link_side = (1000 * 1000 * scale).isqrt();
    let cases =
        [5, 100, 3000].map(|share| link_case(rng, link_side, share, 50 * scale).to_string());
    let games: Vec<Position> = (0..20_000 * scale).map(|_| noise(rng, 15, 10, 3)).collect();
    [
        clicked("random clicks", clicks),
        clicked("live clicks, by group", by_group),
        clicked("live clicks, by cell", by_cell),
        Work {
            name: format!("run link, three {link_side}x{link_side} boards"),
            game: Game::Link,
            text: cases.concat() + link::END_OF_INPUT,
        },
        Work {
            name: format!("run samegame, {} games", games.len()),
            game: Game::Samegame,
            text: samegame::Input(&games).to_string(),
        },
    ]
}

/// Random clicks that each remove a group, to the end of the game. They favour large groups.
fn live_clicks(rng: &mut Rng, position: &Position) -> Vec<Click> {
    let mut board = Board::new(position);
    let side = position.grid().width();
    let mut clicks = Vec::new();
    while !board.is_over() {
        let hits = random_clicks(rng, side, side * side).into_iter().filter(|click| {
            click.cell().is_some_and(|cell| matches!(board.click(cell), Outcome::Removed(_)))
        });
        clicks.extend(hits);
    }
    clicks
}

/// A board of one colour with `share` in 10,000 of its cells full, and queries between its tiles.
fn link_case(rng: &mut Rng, side: usize, share: usize, queries: usize) -> link::Case {
    let grid = Grid::from_fn(side, side, |_| Colour::from(rng.below(10_000) < share));
    let tiles: Vec<Cell> = grid.tiles().collect();
    let mut tile = || tiles[rng.below(tiles.len())];
    let pairs = std::iter::repeat_with(|| Query { from: tile(), to: tile() });
    link::Case {
        grid,
        queries: pairs.filter(|query| query.from != query.to).take(queries).collect(),
    }
}

/// A fair shuffle of 18x8 tiles, four of a kind, with the margin.
pub fn shuffled_deal(rng: &mut Rng, gravity: bool) -> Result<shisen::Deal> {
    let mut kinds: Vec<Colour> = (0..18 * 8).map(|tile| tile / 4 + 1).collect();
    rng.shuffle(&mut kinds);
    let rules = shisen::Rules::default().with_margin(true).with_gravity(gravity);
    Ok(shisen::Deal::new(Grid::from_rows(kinds.chunks(18))?, rules)?)
}

/// The boards of a folder, by name, or else `count` generated ones of this side in 5 colours.
pub fn boards(
    folder: Option<&Path>,
    seed: u64,
    count: u64,
    side: usize,
) -> Result<Vec<(String, Position)>> {
    let Some(folder) = folder else {
        let board = |number: u64| {
            (number.to_string(), noise(&mut Rng::stream(seed, number), side, side, 5))
        };
        return Ok((1..=count).map(board).collect());
    };
    let mut boards = Vec::new();
    for path in workspace::files(folder, "txt")? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if name.parse::<u64>().is_ok() {
            let puzzles = Puzzle::read_all(&workspace::read(&path)?, Some(Zero::Empty));
            let puzzles = puzzles.with_context(|| path.display().to_string())?;
            boards.extend(puzzles.into_iter().map(|puzzle| (name.clone(), puzzle.position)));
        }
    }
    ensure!(!boards.is_empty(), "{} has no NUMBER.txt", folder.display());
    Ok(boards)
}

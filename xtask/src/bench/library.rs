//! The library through its public functions, on one thread.

use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use tilefall_core::link::Query;
use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Colour, Grid, Position, Rng, Tiles, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_engine::{Backend, link, puyo};
use tilefall_reference::{self as reference, Errata, Mode};
use tilefall_verify::campaign::Campaign;
use tilefall_verify::judge::{Input, Recipe};
use tilefall_verify::{Dice, Game, Shape};

use super::{Args, Row, inputs, race};

pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let mut rows = playouts(args)?;
    rows.extend([puyo_plans(args.seed)?, link_queries()?, lockstep(args.seed)?]);
    Ok(rows)
}

/// Times both engines on each item, after checking that they answer alike.
pub fn duel<Item, Answer: PartialEq>(
    work: &str,
    items: &[Item],
    engine: impl Fn(&Item) -> Answer,
    reference: impl Fn(&Item) -> Answer,
) -> Result<Row> {
    ensure!(
        items.iter().all(|item| engine(item) == reference(item)),
        "the engines disagree on {work}"
    );
    let times = race(2, |rival| {
        match rival {
            0 => items.iter().for_each(|item| drop(black_box(engine(black_box(item))))),
            _ => items.iter().for_each(|item| drop(black_box(reference(black_box(item))))),
        }
        Ok(())
    })?;
    Ok(Row::new(work, times[0] / items.len() as f64, "reference", times[1] / items.len() as f64))
}

/// The moves and the points of one random game in the reference.
fn naive_playout(position: &Position, rng: &mut Rng) -> (usize, i64) {
    let mut game = reference::samegame::Game::new(position, Rules::Standard);
    for moves in 0.. {
        let groups = game.groups();
        match groups.get(rng.below(groups.len())) {
            Some(group) => game.click(group.anchor, unwatched),
            None => return (moves, game.final_score()),
        };
    }
    unreachable!("every move removes tiles")
}

fn playouts(args: &Args) -> Result<Vec<Row>> {
    let boards = inputs::boards(args.boards.as_deref(), args.seed, 20, 15)?;
    let load = |backend| {
        let boards = boards.iter().map(|(_, board)| Board::with_backend(board, backend).ok());
        Some((backend, boards.collect::<Option<Vec<_>>>()?))
    };
    let engines: Vec<(Backend, Vec<Board>)> = Backend::available().filter_map(load).collect();
    let rounds = |rival: usize| if rival < engines.len() { 100 } else { 5 };
    // For each rival: its games, and their moves and points.
    let mut totals = vec![[0.0; 3]; engines.len() + 1];
    let rng = &mut Rng::new(args.seed);
    let times = race(totals.len(), |rival| {
        for index in (0..boards.len()).cycle().take(rounds(rival) * boards.len()) {
            let (moves, points) = match engines.get(rival) {
                Some((_, boards)) => {
                    let mut board = boards[index].clone();
                    (board.playout(rng), board.final_score())
                }
                None => naive_playout(&boards[index].1, rng),
            };
            let [games, all_moves, all_points] = totals[rival];
            totals[rival] = [games + 1.0, all_moves + moves as f64, all_points + points as f64];
        }
        Ok(())
    })?;

    let each = |rival: usize| times[rival] / (rounds(rival) * boards.len()) as f64;
    let means =
        |rival: usize| (totals[rival][1] / totals[rival][0], totals[rival][2] / totals[rival][0]);
    let row = |(rival, (backend, _)): (usize, &(Backend, _))| {
        let ((moves, points), (expected, _)) = (means(rival), means(engines.len()));
        let name = backend.name();
        ensure!(
            (moves - expected).abs() <= 0.03 * expected,
            "{name} averages {moves} moves, not {expected}"
        );
        let work = format!("playout, {name} ({moves:.1} moves, {points:.0} points)");
        Ok(Row::new(work, each(rival), "reference", each(engines.len())))
    };
    engines.iter().enumerate().map(row).collect()
}

fn puyo_plans(seed: u64) -> Result<Row> {
    let mut targets = Vec::new();
    for number in 0..20 {
        let mut recipe = Recipe::default();
        (recipe.size, recipe.shape) = (Some((20, 20)), (number % 2 == 0).then_some(Shape::Noise));
        let Input::Puyo(target) = recipe.make(Game::Puyo, &mut Dice::seeded(seed, number))? else {
            bail!("the recipe made another game");
        };
        targets.push(target);
    }
    let by_engine = |target: &puyo::Target| {
        let mut field = puyo::Field::new(20, 20);
        let dropped = puyo::plan(target).into_iter().all(|pair| field.drop_pair(pair).is_ok());
        (dropped, field.to_grid())
    };
    duel("puyo plan and replay, 20x20", &targets, by_engine, |target| {
        let plan = reference::puyo::plan(target, &mut Errata::new(Mode::Corrected));
        let mut field = reference::puyo::Field::new(20, 20);
        let dropped = plan.iter().flatten().all(|&pair| field.drop_pair(pair, unwatched).is_ok());
        (dropped, field.to_grid())
    })
}

/// The engine's worst layout: two tiles in opposite corners, free to run the length of the board,
/// and a diagonal wall between them that closes every row and column at a different depth.
fn link_queries() -> Result<Row> {
    const LAST: usize = 999;
    let (from, to) = (Cell::new(0, 0), Cell::new(LAST, LAST));
    let grid = Grid::from_fn(LAST + 1, LAST + 1, |cell @ Cell { column, row }| {
        let in_wall = column + row == LAST && column != 0 && row != 0;
        // These close the outermost lines, one step short of the other tile.
        let at_end = [Cell::new(LAST - 1, LAST), Cell::new(1, 0)].contains(&cell);
        Colour::from(in_wall || at_end || cell == from || cell == to)
    });
    let queries = [Query { from, to }, Query { from: to, to: from }].repeat(8);
    let board = link::Board::new(grid);
    let by_reference = |&query: &Query| reference::link::is_joined(board.grid(), query);
    duel(
        "link query, 1000x1000, worst layout",
        &queries,
        |&query| board.is_joined(query),
        by_reference,
    )
}

/// One share of a default `cargo xtask verify`, generators and reference included.
fn lockstep(seed: u64) -> Result<Row> {
    let mut campaign = Campaign::default();
    (campaign.seed, campaign.shard) = (seed, Some((0, 10)));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (rows, finding) = pool.install(|| campaign.run(|_| {}));
    ensure!(finding.is_none(), "the engines disagree; `cargo xtask verify` shows where");
    let steps: u64 = rows.iter().map(|row| row.tally.steps).sum();
    let seconds: f64 = rows.iter().map(|row| row.core_seconds).sum();
    Ok(Row {
        work: "a compared step of verify".to_owned(),
        engine: seconds / steps as f64,
        rival: None,
    })
}

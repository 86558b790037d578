//! The library through its public functions, on one thread.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use std::any::Any;
use tilefall_core::link::Query;
use tilefall_core::puyo::Target;
use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Colour, Grid, Position, Rng, Tiles, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_engine::{Backend, link, puyo};
use tilefall_judge::InputSpec;
use tilefall_judge::problem_named;
use tilefall_lockstep::generate::{Choices, Shape};
use tilefall_reference::{self as reference, Errata, Mode};
use tilefall_verify::campaign::Campaign;

use super::{Args, Row, inputs, race};

pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let mut rows = playouts(args)?;
    rows.extend([
        greedy_games(args.seed)?,
        puyo_plans(args.seed)?,
        link_queries()?,
        lockstep(args.seed)?,
    ]);
    Ok(rows)
}

/// Times both engines on each item, after checking that they answer alike.
pub fn time_both<Item, Answer: PartialEq>(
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
    let positions = inputs::boards(args.boards.as_deref(), args.seed, 20, 15)?;
    let mut rivals: Vec<(String, usize, Player<'_>)> = Vec::new();
    rivals.push((
        "reference".to_owned(),
        5,
        Box::new(|index, games, rng| {
            (0..games).map(|_| naive_playout(&positions[index].1, rng)).fold((0, 0), add)
        }),
    ));
    let result = |(moves, board): (usize, Board)| (moves, board.final_score());
    for backend in Backend::available() {
        let boards = positions.iter().map(|(_, board)| Board::with_backend(board, backend).ok());
        let Some(boards) = boards.collect::<Option<Vec<_>>>() else { continue };
        let copies = boards.clone();
        rivals.push((
            format!("playout, {}", backend.name()),
            100,
            Box::new(move |index, games, rng| {
                let play = |mut board: Board| result((board.playout(rng), board));
                std::iter::repeat_n(copies[index].clone(), games).map(play).fold((0, 0), add)
            }),
        ));
        rivals.push((
            format!("playouts, {}", backend.name()),
            100,
            Box::new(move |index, games, rng| {
                boards[index].playouts(rng).take(games).map(result).fold((0, 0), add)
            }),
        ));
    }

    let mut totals = vec![(0, (0, 0)); rivals.len()];
    let rng = &mut Rng::new(args.seed);
    let times = race(rivals.len(), |rival| {
        let (_, games, play) = &rivals[rival];
        let (played, sums) = &mut totals[rival];
        *sums = (0..positions.len()).map(|index| play(index, *games, rng)).fold(*sums, add);
        *played += games * positions.len();
        Ok(())
    })?;
    let each = |rival: usize| times[rival] / (rivals[rival].1 * positions.len()) as f64;
    let means =
        |(games, (moves, points))| [moves as f64, points as f64].map(|sum| sum / games as f64);
    let row = |rival: usize| {
        let [moves, points] = means(totals[rival]);
        let [due, _] = means(totals[0]);
        let name = &rivals[rival].0;
        ensure!((moves - due).abs() <= 0.03 * due, "{name} averages {moves} moves, not {due}");
        let work = format!("{name} ({moves:.1} moves, {points:.0} points)");
        Ok(Row::new(work, each(rival), "reference", each(0)))
    };
    let mut rows = (1..rivals.len()).map(row).collect::<Result<Vec<_>>>()?;
    // The first back end is the one that a board gets, and its `playout` comes before its `playouts`.
    let portable = rivals.iter().position(|(name, ..)| name == "playout, portable");
    for (rival, against) in [(2, Some(1)), (1, portable.filter(|&portable| portable != 1))] {
        let row = |at: usize| Row::new(&rivals[rival].0, each(rival), &rivals[at].0, each(at));
        rows.extend(against.map(row));
    }
    Ok(rows)
}

fn greedy_games(seed: u64) -> Result<Row> {
    let rng = &mut Rng::new(seed);
    let positions = Vec::from_iter((0..1000).map(|_| inputs::noise(rng, 15, 10, 3)));
    let by_engine = |position: &Position| {
        let mut board = Board::new(position);
        while board.play_largest().is_some() {}
        board.final_score()
    };
    time_both("greedy game, 15x10 in 3 colours", &positions, by_engine, |position| {
        let mut game = reference::samegame::Game::new(position, Rules::Standard);
        while game.play_largest(unwatched).is_some() {}
        game.final_score()
    })
}

/// Plays a number of games on the board with an index, and sums their moves and points.
type Player<'a> = Box<dyn Fn(usize, usize, &mut Rng) -> (usize, i64) + 'a>;

fn add(a: (usize, i64), b: (usize, i64)) -> (usize, i64) {
    (a.0 + b.0, a.1 + b.1)
}

fn puyo_plans(seed: u64) -> Result<Row> {
    let problem = problem_named("puyo").context("no such problem")?;
    let mut targets = Vec::new();
    for number in 0..20 {
        let shape = (number % 2 == 0).then_some(Shape::Noise);
        let spec = InputSpec { size: Some((20, 20)), shape, ..InputSpec::default() };
        let input = problem.generate(&spec, &mut Choices::seeded(seed, number));
        targets.push((&*input as &dyn Any).downcast_ref::<Target>().context("no target")?.clone());
    }
    let by_engine = |target: &puyo::Target| {
        let mut field = puyo::Field::new(20, 20);
        let dropped = puyo::plan(target).into_iter().all(|pair| field.drop_pair(pair).is_ok());
        (dropped, field.to_grid())
    };
    time_both("puyo plan and replay, 20x20", &targets, by_engine, |target| {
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
    let from = Cell::new(0, 0);
    let to = Cell::new(LAST, LAST);
    let grid = Grid::from_fn(LAST + 1, LAST + 1, |cell @ Cell { column, row }| {
        let in_wall = column + row == LAST && column != 0 && row != 0;
        // These close the outermost lines, one step short of the other tile.
        let at_end = [Cell::new(LAST - 1, LAST), Cell::new(1, 0)].contains(&cell);
        Colour::from(in_wall || at_end || cell == from || cell == to)
    });
    let queries = [Query { from, to }, Query { from: to, to: from }].repeat(8);
    let board = link::Board::new(grid);
    let by_reference = |&query: &Query| reference::link::is_joined(board.grid(), query);
    time_both(
        "link query, 1000x1000, worst layout",
        &queries,
        |&query| board.is_joined(query),
        by_reference,
    )
}

/// One share of a default `cargo xtask verify`, generators and reference included.
fn lockstep(seed: u64) -> Result<Row> {
    let campaign = Campaign { seed, shard: Some((0, 10)), ..Campaign::default() };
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

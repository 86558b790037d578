//! How time and memory grow, and the cases that are hardest for the engine.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tilefall_core::Game;
use tilefall_core::popstar::Click;
use tilefall_core::{Colour, Grid, MAX_SIDE, Rng};
use tilefall_lockstep::generate::{Choices, Shape};

use super::inputs::{self, Work, full};
use super::{Args, duration, process, race};

/// GNU time. A child of this process would report this process's own peak.
const TIME: &str = "/usr/bin/time";
const CORNER: Click = Click { row: 1, column: 1 };

pub fn table(args: &Args) -> Result<String> {
    let tilefall = process::build()?;
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("in");
    let mut rows = Vec::new();
    let usual = inputs::judge_inputs(args.seed, 1);
    let games = usual.iter().find(|work| work.game == Game::Samegame).map(|work| work.text.clone());
    let pairs = usual.into_iter().zip(inputs::judge_inputs(args.seed, 10));
    for work in pairs.flat_map(<[Work; 2]>::from).chain(hard_cases(args.seed)) {
        fs::write(&input, &work.text)?;
        rows.push(measure(&tilefall, &work.name, work.game, &input)?);
    }

    let block = games.unwrap_or_default();
    let blocks = (1_usize << 30).div_ceil(block.len());
    let mut file = File::create(&input)?;
    writeln!(file, "{blocks}")?;
    (0..blocks).try_for_each(|_| file.write_all(block.as_bytes()))?;
    rows.push(measure(&tilefall, "run samegame, 1 GB", Game::Samegame, &input)?);
    Ok(tilefall::table(["work", "input", "time", "peak memory"], &rows))
}

fn hard_cases(seed: u64) -> [Work; 4] {
    let painted =
        |shape: Shape| full(shape.paint(&mut Choices::seeded(seed, 0), MAX_SIDE, MAX_SIDE, 2));
    let columns = Grid::from_fn(MAX_SIDE, MAX_SIDE, |cell| cell.column as Colour % 2 + 1);
    let distinct = Grid::from_fn(1000, 1000, |cell| (1000 * cell.row + cell.column + 1) as Colour);
    let clicks = inputs::random_clicks(&mut Rng::new(seed), 1000, 100_000);
    [
        inputs::popstar("one group, 4096x4096", painted(Shape::Solid), vec![CORNER]),
        inputs::popstar("a spiral, 4096x4096", painted(Shape::Spiral), vec![CORNER; 2]),
        inputs::popstar("4096 column closings", full(columns), vec![CORNER; MAX_SIDE]),
        inputs::popstar("a million colours, 100000 clicks", full(distinct), clicks),
    ]
}

fn measure(tilefall: &Path, name: &str, game: Game, input: &Path) -> Result<[String; 4]> {
    let nowhere = Path::new("/dev/null");
    let peak = input.with_file_name("peak");
    let mut plain = Command::new(tilefall);
    plain.args(["run", game.name()]);
    let time = race(1, |_| process::run(&mut plain, input, nowhere))?[0];

    let mut timed = Command::new(TIME);
    timed.args(["--format", "%M", "--output"]).arg(&peak).arg(tilefall).args(plain.get_args());
    let kilobytes = process::run(&mut timed, input, nowhere)
        .and_then(|()| Ok(fs::read_to_string(&peak)?.trim().parse::<f64>()?));
    let megabytes = |kilobytes: f64| format!("{:.1} MB", kilobytes / 1024.0);
    let size = megabytes(fs::metadata(input)?.len() as f64 / 1024.0);
    Ok([
        name.to_owned(),
        size,
        duration(time),
        kilobytes.map_or(format!("needs {TIME}"), megabytes),
    ])
}

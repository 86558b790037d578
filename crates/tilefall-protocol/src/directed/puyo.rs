//! Chains of every length, steps of every number of colours, groups of every size, and a long game.

use tilefall_core::puyo::Target;
use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, Rotation, Rules, WIDTH};
use tilefall_core::{Colour, Game, Grid};
use tilefall_judge::directed::Palette;
use tilefall_lockstep::generate::{Bounds, Choices};

use super::DirectedJob;
use super::MOST_MOVES;
use crate::message::Request;
use crate::script::Script;

pub(super) fn games(bounds: &Bounds, game: Game, choices: &mut Choices<'_>) -> Vec<Script> {
    let colours = bounds.colours(5);
    let mut scripts = Vec::new();
    for line in
        DirectedJob::FIELDS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (grid, trigger) = read(line, &Palette::shuffled(choices, colours));
        // The next drop shows what the chain has left behind in the engine.
        let next = double(choices.within(1..=colours), choices.below(WIDTH));
        scripts.extend(script(game, grid, &[trigger, next]));
    }
    let (width, height) = bounds.largest;
    // Two doubles on an empty field pop, so the game is never lost.
    let mut pop = |_| vec![double(choices.within(1..=colours), choices.below(width)); 2];
    let drops = Vec::from_iter((0..MOST_MOVES / 2).flat_map(&mut pop));
    scripts.extend(script(game, Grid::new(width, height), &drops));
    scripts
}

/// Reads a line of [`DirectedJob::FIELDS`]. The grid is as high as its tallest column.
fn read(line: &str, palette: &Palette) -> (Grid, Request) {
    let [columns, pair, column, rotation] = Vec::from_iter(line.split(' '))[..] else {
        unreachable!("a field's line has four words")
    };
    let height = columns.split('/').map(str::len).fold(1, usize::max);
    let pair = Vec::from_iter(pair.chars().map(|letter| palette.colour(letter)));
    let drop = Request::Drop {
        axis: pair[0],
        child: pair[1],
        column: column.parse().expect("the third word is a column"),
        rotation: if rotation == "up" { Rotation::Up } else { Rotation::Right },
    };
    (palette.paint(columns, (WIDTH, height)), drop)
}

/// Drops an upright pair of one colour.
fn double(colour: usize, column: usize) -> Request {
    let colour = colour as Colour;
    Request::Drop { axis: colour, child: colour, column, rotation: Rotation::Up }
}

/// Makes the game of these drops, unless the game has no such field.
fn script(game: Game, grid: Grid, drops: &[Request]) -> Option<Script> {
    let has_garbage = grid.tiles().any(|cell| grid[cell] == GARBAGE);
    let mut script = match game {
        Game::Tsu => {
            let layout = Layout::of(&Grid::from_fn(WIDTH, HEIGHT, |cell| grid.get(cell)))?;
            // The run's own rules are set when the game is fitted to its options.
            Script::tsu(layout, Rules::default())
        }
        _ if has_garbage => return None,
        _ => Script::puyo(Target::new(grid, Colour::MAX).ok()?),
    };
    for drop in drops {
        script.push(script.move_of(drop).ok()?);
    }
    Some(script)
}

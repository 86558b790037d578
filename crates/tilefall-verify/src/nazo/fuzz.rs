//! Reads puzzles from a fuzzer's bytes: five for the goal, seven for each of six steps, and then
//! one for each cell, from the bottom row up.

use arbitrary::Unstructured;
use tilefall_core::nazo::{Comparison, Kind, Measure, Step, Target};
use tilefall_core::tsu::{GARBAGE, HEIGHT, Pair, Puyo, WIDTH};
use tilefall_core::{Cell, Colour, Grid, Tiles};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::generate::bytes::record;

use super::Riddle;
use super::generate::{self, MOST_STEPS, riddle_of, settled, shorten, with_groups};

/// A step's first byte is one of the 25 pairs, or stands for garbage or for no step.
const GARBAGE_STEP: u8 = 25;
const NO_STEP: u8 = 31;

pub(super) fn riddle(bytes: &mut Unstructured<'_>) -> Riddle {
    let [measure, kind, at_least, number, clear] =
        record(bytes).unwrap_or([7, 0, 0, 0, 0]).map(usize::from);
    let measure = Measure::all(Kind::ALL[kind % 8]).get(measure % 8).copied().map(with_groups);
    let comparison = [Comparison::Exactly, Comparison::AtLeast][at_least % 2];
    let target = measure.map(|measure| Target { measure, comparison, number: number as u16 % 128 });
    let clear = Kind::ALL.get(clear % 16).copied().or(target.is_none().then_some(Kind::Any));

    let records = std::iter::from_fn(|| record(bytes)).take(MOST_STEPS);
    let mut steps = Vec::from_iter(records.filter_map(step));
    if steps.is_empty() {
        steps.extend(step([0; WIDTH + 1]));
    }
    let mut grid = Grid::new(WIDTH, HEIGHT);
    for (cell, [byte]) in cells().zip(std::iter::from_fn(|| record(bytes))) {
        grid[cell] = Colour::from(byte) % (GARBAGE + 1);
    }
    let layout = settled(&grid);
    shorten(layout, &mut steps, Measure::Chain, None);
    riddle_of(layout, steps, target, clear)
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..WIDTH * HEIGHT).map(|index| Cell::new(index % WIDTH, index / WIDTH))
}

fn step([first, counts @ ..]: [u8; WIDTH + 1]) -> Option<Step> {
    let puyo = |number: u8| Puyo::ALL[usize::from(number % 5)];
    match first % 32 {
        pair @ ..GARBAGE_STEP => Some(Step::Pair(Pair { axis: puyo(pair), child: puyo(pair / 5) })),
        GARBAGE_STEP..NO_STEP => Some(Step::Garbage(counts.map(|count| count % 8))),
        _ => None,
    }
}

/// Spells out a generated puzzle.
pub(super) fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let Riddle(puzzle) = generate::riddle(choices);
    let code = |kind| Kind::ALL.iter().position(|&other| Some(other) == kind).unwrap_or(8) as u8;
    let mut bytes = match puzzle.goal().target() {
        Some(Target { measure, comparison, number }) => {
            let all = Measure::all(measure.kind());
            let index = all.iter().position(|&other| other == measure).unwrap_or(0) as u8;
            let at_least = u8::from(comparison == Comparison::AtLeast);
            vec![index, code(Some(measure.kind())), at_least, number as u8]
        }
        None => vec![7, 0, 0, 0],
    };
    bytes.push(code(puzzle.goal().clear()));
    for index in 0..MOST_STEPS {
        let (first, counts) = match puzzle.steps().get(index) {
            Some(Step::Pair(pair)) => {
                (pair.axis as u8 - 1 + 5 * (pair.child as u8 - 1), [0; WIDTH])
            }
            Some(&Step::Garbage(counts)) => (GARBAGE_STEP, counts),
            None => (NO_STEP, [0; WIDTH]),
        };
        bytes.push(first);
        bytes.extend(counts);
    }
    bytes.extend(cells().map(|cell| puzzle.layout().get(cell) as u8));
    bytes
}

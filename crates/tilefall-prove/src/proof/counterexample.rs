//! This module shrinks an input on which a kernel is wrong, confirms it and draws it.

use tilefall_core::{Cell, Colour, EMPTY};
use tilefall_engine::internals::{SIDE, SimdLevel};

use super::claim::{Claim, Kernel, Theorem, cells};
use super::real;
use crate::cells::{Cells, Input, every_cell};
use crate::picture::{self, Picture};
use crate::spec;
use crate::symbolic::Symbolic;
use crate::symbolic::path::{self, Stop};
use crate::verdict::{Counterexample, Failure};

/// What goes wrong on one input.
enum Fault {
    Stopped(Stop),
    Breaks(Claim),
}

/// Returns the failure that a constant input shows, if the kernel is wrong on it.
pub(super) fn report<T: Theorem>(kernel: Kernel, input: &Input) -> Option<Failure> {
    let input = T::admit(input);
    let (input, fault) = shrink::<T>(kernel, input, fault::<T>(kernel, &input)?);
    let goes_wrong = |&level: &_| {
        let output = real::run::<T>(kernel, level, &input);
        output.is_none_or(|output| broken_claim::<T>(&input, &output).is_some())
    };
    let confirmed_on: Vec<_> =
        SimdLevel::available().filter(goes_wrong).map(|level| level.backend().name()).collect();
    let difference = draw::<T>(&input, &fault);
    Some(if confirmed_on.is_empty() {
        Failure::Unproved(format!("{difference}\nNo real back end gives a wrong result on this."))
    } else {
        let board = picture::alone(&input.board.0);
        Failure::Refuted(Counterexample { board, difference, confirmed_on })
    })
}

/// Runs the kernel on constant symbolic planes, where even an endless loop can be stopped.
fn fault<T: Theorem>(kernel: Kernel, input: &Input) -> Option<Fault> {
    let run =
        || kernel.run::<T, _>(Symbolic, input.board.0.map(Cells::plane), input.marked.plane());
    match path::explore(T::LOOP_BOUND, run).next().expect("all code has a path").0 {
        Ok(output) => broken_claim::<T>(input, &cells(&output)).map(Fault::Breaks),
        Err(stop) => Some(Fault::Stopped(stop)),
    }
}

fn broken_claim<T: Theorem>(input: &Input, output: &[Cells]) -> Option<Claim> {
    T::claims(input, output).into_iter().find(|claim| !claim.holds())
}

/// A change that may leave an input simpler.
#[derive(Clone, Copy)]
enum Edit {
    UnmarkAll,
    /// Fills every gap under a tile with this colour.
    Support(Colour),
    DeleteColumn(usize),
    DeleteRow(usize),
    /// The cells above it move down.
    Delete(Cell),
    Unmark(Cell),
    Paint(Cell, Colour),
}

impl Edit {
    /// Returns every edit, the largest first.
    fn all() -> impl Iterator<Item = Self> {
        let lines = (0..SIDE).rev().flat_map(|n| [Self::DeleteColumn(n), Self::DeleteRow(n)]);
        let cells = every_cell().flat_map(|cell| {
            [Self::Delete(cell), Self::Paint(cell, EMPTY), Self::Unmark(cell), Self::Paint(cell, 1)]
        });
        [Self::UnmarkAll].into_iter().chain((1..8).map(Self::Support)).chain(lines).chain(cells)
    }

    fn apply(self, input: &Input) -> Input {
        let is_covered = |cell: Cell| {
            (cell.row..SIDE).any(|row| input.board.colour(Cell::new(cell.column, row)) != EMPTY)
        };
        Input::constant(|cell| match (self, input.get(cell)) {
            (Self::UnmarkAll, (colour, _)) => (colour, false),
            (Self::DeleteColumn(column), _) if cell.column >= column => {
                input.get(spec::right_of(cell))
            }
            (Self::DeleteRow(row), _) if cell.row >= row => input.get(spec::above(cell)),
            (Self::Delete(at), _) if cell.column == at.column && cell.row >= at.row => {
                input.get(spec::above(cell))
            }
            (Self::Support(colour), (EMPTY, is_marked)) if is_covered(cell) => (colour, is_marked),
            (Self::Unmark(at), (colour, _)) if cell == at => (colour, false),
            (Self::Paint(at, colour), (_, is_marked)) if cell == at => (colour, is_marked),
            (_, unchanged) => unchanged,
        })
    }
}

/// Ranks inputs. One with no floating tile comes first, since a game can be started from it. Then
/// come the number of tiles and marks, and how high their colours and cells are.
fn size(input: &Input) -> (bool, usize, usize) {
    let floats = spec::without_floating_tiles(&input.board) != input.board;
    every_cell().fold((floats, 0, 0), |(_, count, height), cell| {
        let (colour, is_marked) = input.get(cell);
        let things = usize::from(colour != EMPTY) + usize::from(is_marked);
        (floats, count + things, height + colour as usize + things * (cell.column + cell.row))
    })
}

/// Makes edits for as long as one leaves a smaller input on which the kernel is wrong.
fn shrink<T: Theorem>(kernel: Kernel, mut input: Input, mut found: Fault) -> (Input, Fault) {
    loop {
        let before = input;
        for edit in Edit::all() {
            let smaller = T::admit(&edit.apply(&input));
            if size(&smaller) < size(&input)
                && let Some(fault) = fault::<T>(kernel, &smaller)
            {
                input = smaller;
                found = fault;
            }
        }
        if input == before {
            return (input, found);
        }
    }
}

fn draw<T: Theorem>(input: &Input, fault: &Fault) -> String {
    let mut pictures: Vec<Picture> = vec![("board", &input.board.0)];
    if every_cell().any(|cell| input.marked.contains(cell)) {
        pictures.push((T::MARKED, std::slice::from_ref(&input.marked)));
    }
    let heading = match fault {
        Fault::Stopped(stop) => format!("The kernel {stop}."),
        Fault::Breaks(Claim { name, actual, at_least, at_most }) => {
            if at_least == at_most {
                pictures.push(("expected", at_least));
            } else {
                pictures.extend([("at least", &at_least[..]), ("at most", at_most)]);
            }
            pictures.push(("actual", actual));
            format!("The kernel is wrong about {name}.")
        }
    };
    format!("{heading}\n\n{}", picture::side_by_side(&pictures))
}

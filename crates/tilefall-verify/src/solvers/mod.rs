//! Checks the solvers' verdicts: `proven` in SameGame, and `unsolvable` in Shisen-Sho.
//!
//! A fault in a pruning rule seldom changes a verdict, because most boards have many best lines. So
//! beside the verdict, which is held against the reference's exhaustive search, an *audit* watches
//! the solver and checks each step of its reasoning. Much of that works on boards of any size.

pub mod samegame;
mod settings;
pub mod shisen;

use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::Mismatch;

/// The solver's name in reports.
const SOLVER: &str = "solver";

fn failed(error: tilefall_solve::Error) -> Mismatch {
    Mismatch::new(SOLVER, "the result", "an answer", error)
}

/// Writes a board on one line, or only its size if it is large.
fn shown(grid: &Grid) -> String {
    if grid.width() * grid.height() > 100 {
        return format!("a {}x{} position", grid.width(), grid.height());
    }
    format!("`{}`", Vec::from_iter(grid.to_string().lines()).join(" / "))
}

/// Writes the start of a line of moves.
fn listed(moves: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 30;
    let rest = match moves.len() {
        0 => "no move".to_owned(),
        1..=MOST => String::new(),
        length => format!(" and {} more", length - MOST),
    };
    Vec::from_iter(moves.take(MOST)).join("; ") + &rest
}

/// Returns the grid with each colour replaced. Empty cells stay so.
fn recoloured(grid: &Grid, colour: impl Fn(Colour) -> Colour) -> Grid {
    let tile = |cell| if grid[cell] == EMPTY { EMPTY } else { colour(grid[cell]) };
    Grid::from_fn(grid.width(), grid.height(), tile)
}

/// Returns the grid from right to left, with every colour [`renamed`].
fn mirrored_and_renamed(grid: &Grid) -> Grid {
    let opposite = |Cell { column, row }| grid[Cell::new(grid.width() - 1 - column, row)];
    recoloured(&Grid::from_fn(grid.width(), grid.height(), opposite), renamed)
}

/// Reverses the order of the colours.
fn renamed(colour: Colour) -> Colour {
    Colour::MAX - colour + 1
}

/// Returns the grid with colours, from 1 to 4,000, that differ only beyond 8 or 16 bits.
fn with_wide_colours(choices: &mut Choices<'_>, grid: &Grid) -> Grid {
    let stride = choices.pick(&[1 << 8, 1 << 16, 1 << 20]);
    let offset = choices.pick(&[0, 1]);
    recoloured(grid, |colour| colour * stride + offset)
}

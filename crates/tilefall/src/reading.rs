//! Tells the user what was read from a text of boards.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use tilefall_core::text::Zero;
use tilefall_core::{Colour, EMPTY, Grid, Tiles, tsu};

use crate::terminal;

/// The value of `--zero`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ZeroMeans {
    Empty,
    #[value(alias = "color")]
    Colour,
}

impl From<ZeroMeans> for Zero {
    fn from(zero: ZeroMeans) -> Self {
        match zero {
            ZeroMeans::Empty => Self::Empty,
            ZeroMeans::Colour => Self::Colour,
        }
    }
}

/// Prints the reader's notes, and what it took `0` for if it had to choose.
pub fn print_notes(notes: &[String], guessed_zero: Option<Zero>) {
    notes.iter().for_each(terminal::note);
    match guessed_zero {
        Some(Zero::Colour) => {
            terminal::note("0 is read as a colour; `--zero empty` says otherwise")
        }
        Some(Zero::Empty) => {
            terminal::note("0 is read as an empty cell; `--zero colour` says otherwise")
        }
        None => {}
    }
}

/// Numbers the colours in order of appearance. A solver then gives one answer for a board, whatever
/// tokens it is written in.
pub fn renumbered(grid: &Grid) -> Grid {
    let mut numbers = HashMap::from([(EMPTY, EMPTY)]);
    Grid::from_fn(grid.width(), grid.height(), |cell| {
        let next = numbers.len() as Colour;
        *numbers.entry(grid[cell]).or_insert(next)
    })
}

/// The size and the number of colours of a board, by which a person can tell that it was read rightly.
#[derive(Clone, Copy)]
pub struct Reading {
    width: usize,
    height: usize,
    colours: usize,
}

impl Reading {
    pub fn of(grid: &Grid) -> Self {
        Self { width: grid.width(), height: grid.height(), colours: grid.colour_counts().len() }
    }

    /// Garbage is not a colour.
    pub fn of_field(layout: &tsu::Layout) -> Self {
        let grid = layout.to_grid();
        let colours: BTreeSet<_> =
            grid.tiles().map(|cell| grid[cell]).filter(|&colour| colour != tsu::GARBAGE).collect();
        Self { colours: colours.len(), ..Self::of(&grid) }
    }

    /// Says what was read as this board of `count`. It goes to standard error, since programs read the output.
    pub fn say(self, number: usize, count: usize) {
        let which =
            if count > 1 { format!("board {number} of {count}") } else { "a board".to_owned() };
        self.say_as(&which);
    }

    pub fn say_as(self, name: &str) {
        let Self { width, height, colours } = self;
        let plural = if colours == 1 { "" } else { "s" };
        terminal::say(format_args!(
            "read {name}: {width} wide, {height} high, {colours} colour{plural}"
        ));
    }

    /// Adds the reading to a result, and returns that as a line of JSON.
    pub fn json_line(self, mut result: Value) -> String {
        result["width"] = self.width.into();
        result["height"] = self.height.into();
        result["colours"] = self.colours.into();
        format!("{result}\n")
    }
}

//! Tells the user what was read from a text of boards.

use std::collections::BTreeSet;
use std::io;

use serde_json::Value;
use tilefall_core::text::{Place, Zero};
use tilefall_core::{EMPTY, Grid, Tiles, tsu};
use tilefall_judge::{Engine, Problem};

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

/// Prints the reader's notes, and what it took `0` for if it was not told.
pub fn print_notes(notes: &[String], inferred_zero: Option<Zero>) {
    notes.iter().for_each(terminal::note);
    match inferred_zero {
        Some(Zero::Colour) => {
            terminal::note("0 is read as a colour; `--zero empty` says otherwise")
        }
        Some(Zero::Empty) => {
            terminal::note("0 is read as an empty cell; `--zero colour` says otherwise")
        }
        None => {}
    }
}

/// Says where text was left out of a judge's input.
pub fn note_left_out(left_out: Option<Place>) {
    if let Some(Place { line, .. }) = left_out {
        terminal::note(format_args!(
            "the input is complete before line {line}, so the rest is left out"
        ));
    }
}

/// Says where text is left out of a judge's input that has been read whole.
pub fn note_left_out_of(problem: &'static dyn Problem, input: &[u8]) {
    // Only an input with words in it is worth a second reading.
    if input.iter().any(|byte| *byte > b'@' && !b"RGB".contains(byte)) {
        let notes = problem.run(Engine::Fast, input, io::sink());
        note_left_out(notes.ok().and_then(|notes| notes.left_out));
    }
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
        let mut colours = BTreeSet::new();
        colours.extend(grid.rows().flatten().filter(|&&colour| colour != EMPTY).copied());
        Self { width: grid.width(), height: grid.height(), colours: colours.len() }
    }

    /// Garbage is not a colour.
    pub fn of_field(layout: &tsu::Layout) -> Self {
        let without_garbage =
            |cell| Some(layout.get(cell)).filter(|&colour| colour != tsu::GARBAGE).unwrap_or(EMPTY);
        Self::of(&Grid::from_fn(tsu::WIDTH, tsu::HEIGHT, without_garbage))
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

    /// Adds the version and the reading to a result, and returns that as a line of JSON.
    pub fn json_line(self, mut result: Value) -> String {
        result["version"] = 1.into();
        result["width"] = self.width.into();
        result["height"] = self.height.into();
        result["colours"] = self.colours.into();
        format!("{result}\n")
    }
}

//! `tilefall solve nazo` and `tilefall replay nazo`, and what they share.

pub mod replay;
pub mod solve;

use std::path::PathBuf;

use anyhow::{Context, Result};
use tilefall_core::nazo::{self, Entry, Goal, Line, parse_steps};
use tilefall_core::text::Symbols;
use tilefall_core::tsu::{GARBAGE, HEIGHT, Rules, WIDTH};
use tilefall_core::{EMPTY, Grid, Tiles};
use tilefall_verify::nazo::{events_played, story};

use crate::answer::{Answer, AnswerOptions};
use crate::files::Source;
use crate::page::Html;
use crate::reading;

/// Where the puzzles come from.
#[derive(clap::Args)]
struct Puzzles {
    /// Ishikawa or pon2 links, or fields for --pairs and --goal [default: standard input]
    #[arg(value_name = "FILE|URL")]
    file: Option<PathBuf>,
    /// The pairs for a field, axis first, as in RG,BY. Garbage is by column, like o1_0_0_2_0_0o
    #[arg(long, value_name = "LIST")]
    pairs: Option<String>,
    /// The goal for a field, such as "chain of 5", "clear red" or "at least 3 colours at once"
    #[arg(long, value_name = "WORDS")]
    goal: Option<Goal>,
}

impl Puzzles {
    /// Reads them all, and prints the reader's notes.
    fn read(&self, html: &Html) -> Result<Vec<Entry>> {
        html.check()?;
        let steps = self.pairs.as_deref().map(parse_steps).transpose().context("--pairs")?;
        let source = Source::file_or_url(self.file.as_deref());
        let read = nazo::read(source.open()?, steps.as_deref(), self.goal);
        let read = read.map_err(|error| source.error(error))?;
        reading::print_notes(&read.notes, None);
        html.check_one_game(&source, read.entries.len())?;
        Ok(read.entries)
    }
}

/// Starts the answer for this puzzle of `count`.
fn start_answer(output: &AnswerOptions, entry: &Entry, number: usize, count: usize) -> Answer {
    // Garbage is not one of the colours that were read.
    let colour = |cell| Some(entry.puzzle.layout().get(cell)).filter(|&colour| colour != GARBAGE);
    output.start(&Grid::from_fn(WIDTH, HEIGHT, |cell| colour(cell).unwrap_or(EMPTY)), number, count)
}

/// Writes the page of a line's first `steps`, if one was asked for.
fn write_page(html: &Html, entry: &Entry, line: &Line, steps: usize) -> Result<()> {
    let puzzle = &entry.puzzle;
    html.write_game(&format!("nazo: {}", puzzle.goal()), &Symbols::new(), || {
        story(puzzle.layout(), &events_played(puzzle, line, steps), Rules::default())
    })
}

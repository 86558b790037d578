//! How `solve` and `replay` give their answer for each board of a text.

use std::fmt::Display;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::Value;
use tilefall_core::Grid;
use tilefall_core::tsu::Layout;

use crate::page::Html;
use crate::reading::Reading;
use crate::terminal;

/// The forms that an answer can take.
#[derive(clap::Args)]
pub struct AnswerOptions {
    /// Print one JSON object for each board, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub html: Html,
}

impl AnswerOptions {
    /// Starts the answer for this board of `count`. A person is told what was read.
    pub fn start(&self, grid: &Grid, number: usize, count: usize) -> Answer {
        self.start_with(Reading::of(grid), number, count)
    }

    /// Works like [`AnswerOptions::start`] for a Tsu field.
    pub fn start_field(&self, layout: &Layout, number: usize, count: usize) -> Answer {
        self.start_with(Reading::of_field(layout), number, count)
    }

    fn start_with(&self, reading: Reading, number: usize, count: usize) -> Answer {
        if !self.json {
            reading.say(number, count);
        }
        Answer { reading, as_json: self.json, number: (count > 1).then_some(number) }
    }
}

/// The answer for one board.
pub struct Answer {
    reading: Reading,
    as_json: bool,
    /// The board's number, if it is one of several.
    number: Option<usize>,
}

impl Answer {
    /// Prints whichever form was asked for.
    pub fn print(&self, text: String, json: Value) -> Result<()> {
        terminal::print(match self.number {
            _ if self.as_json => self.reading.json_line(json),
            Some(number) => format!("game {number}\n{text}\n"),
            None => text,
        })
    }

    /// Shows a person some lines more. They go to standard error, since programs read the output.
    pub fn show(&self, lines: impl Display) {
        if !self.as_json {
            terminal::say(format!("{lines:#}").trim_end());
        }
    }

    /// Reports an illegal move or a false claim, and returns the exit code for that.
    pub fn report_fault(&self, fault: anyhow::Error) -> ExitCode {
        terminal::report(&match self.number {
            Some(number) => fault.context(format!("game {number}")),
            None => fault,
        });
        ExitCode::FAILURE
    }
}

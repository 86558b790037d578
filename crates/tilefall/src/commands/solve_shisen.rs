//! `tilefall solve link`, which solves Shisen-Sho.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;
use tilefall_core::Grid;
use tilefall_core::shisen::Deal;
use tilefall_core::text::{PlainGrid, Zero};
use tilefall_solve::shisen::{Verdict, solve};
use tilefall_verify::Case;
use tilefall_verify::shisen::Script;

use crate::files::Source;
use crate::options::{BudgetOptions, ShisenRules};
use crate::page::{self, Html};
use crate::terminal;

/// Clear a Shisen-Sho board, or prove that no order does
///
/// A move is `row column row column`, from 1 at the top left, on the board as it stands at that
/// move. Exits with 0 whatever the answer is, and with 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// A plain grid of numbers, with 0 or `.` for empty [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: ShisenRules,
    #[command(flatten)]
    budget: BudgetOptions,
    /// Give only one move, which keeps the game winnable
    #[arg(long)]
    hint: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.html.check()?;
        let source = Source::new(self.file.as_deref());
        let grid = PlainGrid::read(source.open()?)
            .map_err(|error| source.error(error))?
            .to_grid(Zero::Empty);
        let deal = Deal::new(grid, self.rules.get()).with_context(|| source.name())?;

        let (status, mut pairs, remark) = match solve(&deal, self.budget.get())? {
            Verdict::Solved(pairs) if pairs.is_empty() => ("solved", pairs, "the board is empty"),
            Verdict::Solved(pairs) if self.hint => {
                ("solved", pairs, "this move keeps the game winnable")
            }
            Verdict::Solved(pairs) => ("solved", pairs, "these moves clear the board"),
            Verdict::Unsolvable if has_odd_kind(deal.grid()) => {
                ("unsolvable", Vec::new(), "a kind has an odd number of tiles")
            }
            Verdict::Unsolvable => ("unsolvable", Vec::new(), "no order clears the board"),
            Verdict::Unknown => ("unknown", Vec::new(), "the search ran out of time"),
        };
        if self.hint {
            pairs.truncate(1);
        }
        let moves: Vec<_> =
            pairs.iter().map(|pair| pair.judge_numbers(deal.grid().height())).collect();
        terminal::print(if self.json {
            format!("{}\n", json!({ "version": 1, "status": status, "moves": moves }))
        } else {
            let lines: String =
                moves.iter().map(|[a, b, c, d]| format!("{a} {b} {c} {d}\n")).collect();
            format!("{status}: {remark}\n{lines}")
        })?;
        self.html.write_game(&format!("link, {status}: {}", source.name()), || {
            Script::of_pairs(deal, page::shown_moves(&pairs)).story(0..usize::MAX)
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn has_odd_kind(grid: &Grid) -> bool {
    grid.colour_counts().iter().any(|(_, count)| count % 2 == 1)
}

//! `tilefall solve link`, which solves Shisen-Sho.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;
use tilefall_core::link::Query;
use tilefall_core::shisen::Deal;
use tilefall_solve::Budget;
use tilefall_solve::shisen::{Verdict, WinRate, solve};

use crate::answer::AnswerOptions;
use crate::files::Source;
use crate::hint::Hint;
use crate::options::BudgetOptions;
use crate::reading::ZeroMeans;
use crate::rules::ShisenRules;
use crate::{levels, puzzle, saved_moves};

/// Clear a Shisen-Sho board, or prove that no order does
///
/// A move is `row column row column`, from 1 at the top left, on the board as it stands at that
/// move. Exits with 0 whatever the answer is, and with 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// One or more plain grids, with `.` for empty, or what `deal --json` printed [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: ShisenRules,
    #[command(flatten)]
    budget: BudgetOptions,
    /// What `0` is [default: what the board shows, and else it is refused]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    /// Give only one move, which keeps the game winnable, and draw it
    #[arg(long)]
    hint: bool,
    /// Also say how hard the board is, by how often random play wins it
    #[arg(long)]
    difficulty: bool,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.html.check()?;
        let source = Source::new(self.file.as_deref());
        let puzzles = puzzle::read_shisen(&source, self.zero, self.rules.walls)?;
        let count = puzzles.len();
        self.output.html.check_one_game(&source, count)?;
        let deals =
            puzzle::deals(&source, &puzzles, |at| self.rules.applied_to(puzzles[at].rules))?;

        for (number, (deal, puzzle)) in (1..).zip(deals.into_iter().zip(&puzzles)) {
            let answer = self.output.start(&puzzle::tiles_of(&deal), number, count);
            let (status, pairs, remark) = self.solve(&deal)?;
            let moves: Vec<_> =
                pairs.iter().map(|pair| pair.judge_numbers(deal.grid().height())).collect();
            let lines: String =
                moves.iter().map(|[a, b, c, d]| format!("{a} {b} {c} {d}\n")).collect();
            let rules = deal.rules();
            // All else shares the first line, because programs take every other line for a move.
            let mut heading = format!("{status}: {remark} ({})", saved_moves::describe(rules));
            let mut json = json!({ "status": status, "moves": moves, "hint": self.hint });
            if self.difficulty {
                let rate = WinRate::of(&deal);
                heading += &format!("; {}: {rate}", rate.difficulty().name());
                json = levels::with_win_rate(json, rate);
            }
            let hint = pairs.first().filter(|_| self.hint);
            let hint = hint.and_then(|&pair| Hint::new(&deal, &puzzle.symbols, pair));
            if self.hint {
                json["tile"] = json!(hint.as_ref().map(Hint::tile));
                json["path"] = json!(hint.as_ref().map(Hint::corners));
            }
            answer.print(format!("{heading}\n{lines}"), saved_moves::with_rules(json, rules))?;
            if let Some(hint) = hint {
                answer.show(hint.scene());
            }
            if self.hint && status == "unsolvable" && !has_odd_kind(&deal) {
                answer.show(format!("`{}` makes it one that can be won", self.reshuffle_command()));
            }
            let title = format!("link, {status}: {}", source.name());
            puzzle::write_shisen_page(&self.output.html, &title, puzzle, &deal, &pairs)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Returns the command that reshuffles the board, read and played as it was here.
    fn reshuffle_command(&self) -> String {
        let rules: String = self.rules.given().map(|(flag, _)| format!(" {flag}")).collect();
        let zero = self.zero.and_then(|zero| zero.to_possible_value());
        let zero = zero.map_or(String::new(), |zero| format!(" --zero {}", zero.get_name()));
        format!("tilefall deal link --reshuffle FILE{rules}{zero}")
    }

    /// Returns the status, the moves and a remark for a person.
    fn solve(&self, deal: &Deal) -> Result<(&'static str, Vec<Query>, &'static str)> {
        let budget = self.budget.get();
        // The answer is then the same whatever tokens the board is written in.
        Ok(match solve(&deal.renumbered(), budget)? {
            Verdict::Solved(pairs) if pairs.is_empty() => ("solved", pairs, "the board is empty"),
            Verdict::Solved(pairs) if self.hint => {
                ("solved", pairs[..1].to_vec(), saved_moves::HINT_REMARK)
            }
            Verdict::Solved(pairs) => ("solved", pairs, "these moves clear the board"),
            Verdict::Unsolvable if has_odd_kind(deal) => {
                ("unsolvable", Vec::new(), "a kind has an odd number of tiles")
            }
            Verdict::Unsolvable => ("unsolvable", Vec::new(), "no order clears the board"),
            Verdict::Unknown if matches!(budget, Budget::Nodes(_)) => {
                ("unknown", Vec::new(), "the search used up its `--nodes`")
            }
            Verdict::Unknown => {
                ("unknown", Vec::new(), "the search ran out of time; `--time` gives it more")
            }
        })
    }
}

fn has_odd_kind(deal: &Deal) -> bool {
    deal.kind_counts().iter().any(|(_, count)| count % 2 == 1)
}

//! `tilefall replay link`, which replays Shisen-Sho.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::json;
use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, EMPTY, Grid};
use tilefall_engine::shisen::Board;

use crate::files::Source;
use crate::options::ShisenRules;
use crate::page::Html;
use crate::puzzle;
use crate::reading::{Reading, ZeroMeans};
use crate::saved_moves::{self, SavedPairs};
use crate::terminal;

/// Check a line of Shisen-Sho moves
///
/// A move is `row column row column`, from 1 at the top left, on the board as it stands at that
/// move. What `solve` printed brings its own margin and gravity. Exits with 0 if all moves are
/// legal, 1 if one is not, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// One or more plain grids, with `.` for empty
    board: PathBuf,
    /// A file of moves, or of what `solve` printed; `-` for standard input; or the moves themselves
    #[arg(required = true)]
    moves: Vec<PathBuf>,
    #[command(flatten)]
    rules: ShisenRules,
    /// What `0` is [default: empty, unless blank cells, `-` or `-1` are]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    /// Print the result as one JSON object for each board, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.html.check()?;
        let moves = saved_moves::source(&self.board, &self.moves)?;
        let source = Source::new(Some(&self.board));
        let puzzles = puzzle::read_shisen(&source, self.zero)?;
        let (count, lines) = (puzzles.len(), saved_moves::read_pairs(&moves)?);
        saved_moves::check_count(&source, count, lines.len())?;
        self.html.check_one_game(&source, count)?;
        let rules = |index: usize| self.rules(&puzzles[index].grid, &lines[index]);
        let deals = puzzle::deals(&source, &puzzles, rules)?;

        for (number, ((deal, puzzle), saved)) in (1..).zip(deals.iter().zip(&puzzles).zip(&lines)) {
            let (reading, rules) = (Reading::of(deal.grid()), deal.rules());
            if !self.json {
                reading.say(number, count);
            }
            let (board, pairs) = match play(deal, &saved.moves) {
                Ok(played) => played,
                Err(illegal) => return Ok(saved_moves::report_illegal(illegal, number, count)),
            };
            let (remaining, open) = (board.remaining(), board.pairs().len());
            let text = format!("tiles left: {remaining}\npairs that can be removed: {open}\n");
            terminal::print(match (self.json, count) {
                (true, _) => reading.json_line(json!({
                    "version": 1,
                    "margin": rules.margin,
                    "gravity": rules.gravity,
                    "remaining": remaining,
                    "pairs": open,
                    "finished": open == 0,
                })),
                (false, 1) => text,
                (false, _) => format!("game {number}\n{text}\n"),
            })?;
            let title = format!("link: {}", source.name());
            puzzle::write_shisen_page(&self.html, &title, puzzle, deal, &pairs)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Chooses the rules: each option is on if it is given, or if it was saved with the moves.
    fn rules(&self, grid: &Grid, saved: &SavedPairs) -> Rules {
        let given = self.rules.get();
        if saved.is_from_solve && [saved.margin, saved.gravity] == [None; 2] {
            return rules_by_legality(grid, &saved.moves, given);
        }
        let choose = |name, given, saved| {
            if given && saved == Some(false) {
                terminal::note(format_args!(
                    "the moves were saved with {name} off, and `--{name}` overrides that"
                ));
            }
            given || saved == Some(true)
        };
        given.with_margin(choose("margin", given.margin, saved.margin)).with_gravity(choose(
            "gravity",
            given.gravity,
            saved.gravity,
        ))
    }
}

/// Version 1 saved moves without their rules. Unless options are given, those are the first under
/// which the moves are legal.
fn rules_by_legality(grid: &Grid, moves: &[[usize; 4]], given: Rules) -> Rules {
    if given != Rules::default() {
        return given;
    }
    let is_legal = |&rules: &Rules| {
        Deal::new(grid.clone(), rules).is_ok_and(|deal| play(&deal, moves).is_ok())
    };
    let margins = [given, given.with_margin(true)];
    let mut all = margins.into_iter().chain(margins.map(|rules| rules.with_gravity(true)));
    let rules = all.find(is_legal).unwrap_or(given);
    if rules != given {
        terminal::note(format_args!(
            "the moves were saved without their rules, and are legal with {}, so that is used",
            saved_moves::describe(rules)
        ));
    }
    rules
}

/// Plays the moves, and fails at the first that is not legal.
fn play(deal: &Deal, moves: &[[usize; 4]]) -> Result<(Board, Vec<Query>)> {
    let (mut board, mut pairs) = (Board::new(deal), Vec::new());
    let cell = |row: usize, column: usize| {
        let cell = Cell::new(column.checked_sub(1)?, deal.grid().height().checked_sub(row)?);
        deal.grid().contains(cell).then_some(cell)
    };
    for (number, &[row1, column1, row2, column2]) in (1..).zip(moves) {
        let grid = board.grid();
        let why = match (cell(row1, column1), cell(row2, column2)) {
            (None, _) | (_, None) => "a cell is off the board, where both numbers count from 1",
            (Some(from), Some(to)) if from == to => "it names one cell twice",
            (Some(from), Some(to)) if grid[from] == EMPTY || grid[to] == EMPTY => "a cell is empty",
            (Some(from), Some(to)) if grid[from] != grid[to] => "the tiles differ",
            (Some(from), Some(to)) if !board.is_legal(Query { from, to }) => {
                "no path with at most two turns joins the tiles"
            }
            (Some(from), Some(to)) => {
                board.remove(Query { from, to });
                pairs.push(Query { from, to });
                continue;
            }
        };
        return Err(anyhow!(
            "move {number} ({row1} {column1} {row2} {column2}) is not legal: {why} ({})",
            saved_moves::describe(deal.rules())
        ));
    }
    Ok((board, pairs))
}

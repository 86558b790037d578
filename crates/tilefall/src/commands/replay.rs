//! `tilefall replay samegame`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use tilefall_core::samegame::{Outcome, read_moves};
use tilefall_core::text::to_utf8;
use tilefall_core::{Cell, Tiles};
use tilefall_engine::samegame::Board;

use crate::files::Source;
use crate::page::Html;
use crate::puzzle::{self, BoardOptions};
use crate::terminal;

/// Score a line of SameGame or PopStar moves
///
/// A move is `column,row`, from 0 at the bottom left, on the board as it stands at that move. Exits
/// with 0 if all are legal, 1 if one is not, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// A plain grid, a judge's input of one game, or a Tatham game ID
    board: PathBuf,
    /// A file of moves, or of what `solve` printed; `-` for standard input; or the moves themselves
    #[arg(required = true)]
    moves: Vec<PathBuf>,
    #[command(flatten)]
    board_options: BoardOptions,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.html.check()?;
        ensure!(
            self.board != Path::new("-") || self.moves[0] != self.board,
            "only one file can come from standard input"
        );
        let source = Source::new(Some(&self.board));
        let boards = self.board_options.boards(&source)?;
        let [(position, rules)] = &boards[..] else {
            bail!("{} has {} games, and a line is for one", source.name(), boards.len());
        };
        let moves = self.read_moves()?;

        let mut board = Board::new(position).with_rules(*rules);
        for (number, &cell @ Cell { column, row }) in (1..).zip(&moves) {
            let why = match board.click(cell) {
                Outcome::Removed(_) => continue,
                Outcome::Single => "the tile there has no equal neighbour",
                Outcome::Empty if column < board.width() && row < board.height() => {
                    "no tile is there"
                }
                Outcome::Empty => "it is off the board",
            };
            let score = board.score();
            terminal::report(&anyhow!(
                "move {number} ({column},{row}) is not legal: {why}; the moves before it score {score}"
            ));
            return Ok(ExitCode::FAILURE);
        }

        let (finished, remaining) = (board.is_over(), board.remaining());
        let score = if finished { board.final_score() } else { board.score() };
        terminal::print(match self.json {
            true => {
                let result = json!({ "version": 1, "rules": rules.name(), "score": score, "remaining": remaining, "finished": finished });
                format!("{result}\n")
            }
            false => format!("score: {score}\ntiles left: {remaining}\n"),
        })?;
        if !finished {
            terminal::note("the game is not over, so no closing bonus or penalty is counted");
        }
        puzzle::write_page(&self.html, &source, position, *rules, &moves)?;
        Ok(ExitCode::SUCCESS)
    }

    fn read_moves(&self) -> Result<Vec<Cell>> {
        let words: Vec<_> = self.moves.iter().map(|word| word.to_string_lossy()).collect();
        let joined = words.join(" ");
        let is_moves = joined.contains([',', ' ']) && !joined.contains(char::is_alphabetic);
        let source = match words.len() > 1 || is_moves && !self.moves[0].exists() {
            true => Source::argument("the moves", &joined),
            false => Source::new(Some(&self.moves[0])),
        };
        let mut bytes = Vec::new();
        to_utf8(Box::new(&source.read()?[..]))?.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        if !text.trim_start().starts_with('{') {
            return read_moves(&bytes).map_err(|error| source.error(error));
        }
        let mut object: Value =
            serde_json::from_str(text.trim_end_matches('\x1a')).with_context(|| source.name())?;
        let pairs: Vec<[usize; 2]> =
            serde_json::from_value(object["moves"].take()).with_context(|| {
                format!("{}: expected `moves` as a list of [column, row]", source.name())
            })?;
        Ok(pairs.into_iter().map(|[column, row]| Cell::new(column, row)).collect())
    }
}

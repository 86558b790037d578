//! What `solve samegame` and `replay samegame` share: reading a board, and drawing a line on it.

use anyhow::Result;
use tilefall_core::samegame::{Puzzle, Rules};
use tilefall_core::text::Zero;
use tilefall_core::{Cell, Position};
use tilefall_verify::Case;
use tilefall_verify::samegame::Script;

use crate::files::Source;
use crate::page::{self, Html};
use crate::{options, terminal};

#[derive(clap::Args)]
pub struct BoardOptions {
    /// How the game is scored [default: standard, or as a Tatham game ID says]
    #[arg(long, value_parser = options::one_of(Rules::ALL, Rules::name))]
    rules: Option<Rules>,
    /// What `0` is in a plain grid [default: worked out from where the zeros lie]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ZeroMeans {
    Empty,
    #[value(alias = "color")]
    Colour,
}

impl BoardOptions {
    /// Reads every board of the source, with its rules.
    pub fn boards(&self, source: &Source) -> Result<Vec<(Position, Rules)>> {
        let zero = self.zero.map(|zero| match zero {
            ZeroMeans::Empty => Zero::Empty,
            ZeroMeans::Colour => Zero::Colour,
        });
        let text = source.read()?;
        let puzzles = Puzzle::read_all(&text, zero).map_err(|error| {
            if zero.is_none() && Puzzle::read_all(&text, Some(Zero::Colour)).is_ok() {
                terminal::note("say what 0 is with `--zero colour` or `--zero empty`");
            }
            source.error(error)
        })?;
        anyhow::ensure!(!puzzles.is_empty(), "{} announces no games", source.name());
        match puzzles[0].guessed_zero {
            Some(Zero::Colour) => {
                terminal::note("0 is read as a colour; `--zero empty` says otherwise")
            }
            Some(Zero::Empty) => {
                terminal::note("0 is read as an empty cell; `--zero colour` says otherwise")
            }
            None => {}
        }
        let with_rules = |puzzle: Puzzle| {
            let rules = match (self.rules, puzzle.rules) {
                // `tatham` stands for both of Simon Tatham's scoring rules, and the ID says which.
                (None | Some(Rules::Tatham), Some(own)) => own,
                (given, _) => given.unwrap_or_default(),
            };
            (puzzle.position, rules)
        };
        Ok(puzzles.into_iter().map(with_rules).collect())
    }
}

pub fn write_page(
    html: &Html,
    source: &Source,
    board: &Position,
    rules: Rules,
    moves: &[Cell],
) -> Result<()> {
    html.write_game(&format!("samegame, {} rules: {}", rules.name(), source.name()), || {
        Script::of_clicks(board.clone(), rules, page::shown_moves(moves)).story(0..usize::MAX)
    })
}

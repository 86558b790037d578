//! `tilefall deal link`, which deals and reshuffles Shisen-Sho boards.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use tilefall_core::shisen::{Deal, Puzzle};
use tilefall_core::text::{Symbols, Zero, escape};
use tilefall_core::{Colour, EMPTY};
use tilefall_solve::Error;
use tilefall_solve::shisen::{Dealer, Difficulty};

use crate::files::Source;
use crate::reading::ZeroMeans;
use crate::rules::ShisenRules;
use crate::{levels, options, puzzle, terminal};

/// This many boards are dealt side by side, and then printed.
const BATCH: usize = 32;

/// Deal a Shisen-Sho board that can be won under the options given
#[derive(clap::Args)]
pub struct Args {
    /// Columns and rows, each from 2 to 62 [default: 18x8]
    #[arg(long, value_name = "WxH", value_parser = options::size, group = "layout")]
    size: Option<(usize, usize)>,
    /// A grid to fill, with `X` for a tile, `.` for a hole and `#` for a wall
    #[arg(long, value_name = "FILE", group = "layout")]
    shape: Option<PathBuf>,
    /// A board, such as a stuck one, whose tiles are to change places
    #[arg(long, value_name = "FILE", group = "layout")]
    reshuffle: Option<PathBuf>,
    /// What `0` is on the board to reshuffle [default: what the board shows, and else it is refused]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    /// Kinds of tile [default: one for every four tiles]
    #[arg(long, value_name = "N", conflicts_with = "reshuffle")]
    kinds: Option<usize>,
    /// Random play wins 75% or more of its games on an easy board, and under 10% on a hard one
    #[arg(long, value_parser = options::one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Boards to deal. Each takes the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed and options give the same board, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: ShisenRules,
    /// Print one JSON object for each board, on one line, with a solution and the difficulty
    #[arg(long)]
    json: bool,
}

/// A set of tiles to deal.
struct Layout {
    dealer: Dealer,
    /// The user's own token for each kind, if the tiles are theirs.
    symbols: Symbols,
    /// Where it was read, for errors.
    origin: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let layouts = self.layouts()?;
        let seeds = (0..self.count).map(|index| self.seed.wrapping_add(index.into()));
        let mut jobs =
            layouts.iter().flat_map(|layout| seeds.clone().map(move |seed| (layout, seed)));
        let mut separator = "";
        while let batch = Vec::from_iter(jobs.by_ref().take(BATCH))
            && !batch.is_empty()
        {
            let texts: Vec<Result<String>> =
                batch.into_par_iter().map(|(layout, seed)| self.deal(layout, seed)).collect();
            for text in texts {
                if !terminal::is_still_read(write!(io::stdout(), "{separator}{}", text?))? {
                    return Ok(ExitCode::SUCCESS);
                }
                separator = if self.json { "" } else { "---\n" };
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn layouts(&self) -> Result<Vec<Layout>> {
        if let Some(file) = &self.reshuffle {
            return self.read_layouts(file, self.zero, self.rules.walls);
        }
        options::refuse_unused("a deal without --reshuffle", &[("--zero", self.zero.is_some())])?;
        if let Some(file) = &self.shape {
            return self.read_layouts(file, Some(ZeroMeans::Empty), true);
        }
        let unused = [("--walls", self.rules.walls)];
        options::refuse_unused("a full board; `--shape` says where walls stand", &unused)?;
        let (width, height) = self.size.unwrap_or((18, 8));
        let dealer = self.configure(Dealer::rectangle(width, height, self.rules.get())?)?;
        Ok(vec![Layout { dealer, symbols: Symbols::new(), origin: None }])
    }

    fn read_layouts(
        &self,
        file: &Path,
        zero: Option<ZeroMeans>,
        has_walls: bool,
    ) -> Result<Vec<Layout>> {
        let source = Source::new(Some(file));
        let puzzles = puzzle::read_shisen(&source, zero, has_walls)?;
        let deals =
            puzzle::deals(&source, &puzzles, |at| self.rules.applied_to(puzzles[at].rules))?;
        let count = puzzles.len();
        let mut layouts = Vec::new();
        for (number, (deal, puzzle)) in (1..).zip(deals.iter().zip(puzzles)) {
            let (dealer, symbols) = match self.reshuffle {
                Some(_) => (Dealer::reshuffling(deal), puzzle.symbols),
                None => (Dealer::shaped(deal), Symbols::new()),
            };
            let origin = puzzle::name_of_board(&source, number, count);
            let dealer = dealer
                .and_then(|dealer| self.configure(dealer))
                .map_err(|error| in_own_words(error, &symbols).context(origin.clone()))?;
            layouts.push(Layout { dealer, symbols, origin: Some(origin) });
        }
        Ok(layouts)
    }

    fn configure(&self, mut dealer: Dealer) -> Result<Dealer, Error> {
        if let Some(kinds) = self.kinds {
            dealer = dealer.with_kinds(kinds)?;
        }
        if let Some(difficulty) = self.difficulty {
            dealer = dealer.with_difficulty(difficulty);
        }
        Ok(dealer)
    }

    /// Deals one board, and returns what is to be printed.
    fn deal(&self, layout: &Layout, seed: u64) -> Result<String> {
        let level = layout.dealer.deal(seed).map_err(|error| {
            let origin = layout.origin.iter().map(|origin| format!("{origin}: "));
            anyhow!("{}seed {seed}: {error}", String::from_iter(origin))
        })?;
        Ok(match self.json {
            true => levels::json_line(&level, &layout.symbols, seed),
            false => plain_grid(&level.deal, &layout.symbols),
        })
    }
}

/// Names a kind by the user's token, where the library has only its number.
fn in_own_words(error: Error, symbols: &Symbols) -> anyhow::Error {
    match error {
        Error::OddKind(kind) => anyhow!(
            "no shuffle can be won, since the number of `{}` tiles is odd",
            escape(&symbols[&kind])
        ),
        error => error.into(),
    }
}

fn plain_grid(deal: &Deal, symbols: &Symbols) -> String {
    let token = |&colour: &Colour| match symbols.get(&colour) {
        Some(token) => escape(token),
        None if colour == EMPTY => ".".to_owned(),
        None if deal.rules().wall == Some(colour) => "#".to_owned(),
        None => colour.to_string(),
    };
    let grid = deal.grid();
    let rows: String =
        grid.rows().map(|row| Vec::from_iter(row.iter().map(token)).join(" ") + "\n").collect();
    // A top row such as `2 2` could be read as the size, unless the size stands above it.
    let read = Puzzle::read_all_with_walls(rows.as_bytes(), Some(Zero::Colour));
    match read.as_deref() {
        Ok([read]) if read.grid.renumbered() == grid.renumbered() => rows,
        _ => format!("{}x{}\n{rows}", grid.width(), grid.height()),
    }
}

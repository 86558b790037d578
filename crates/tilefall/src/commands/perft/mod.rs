//! `tilefall perft`.

mod games;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tilefall_core::link::Query;
use tilefall_core::text::letter_of;
use tilefall_core::tsu::{self, Event, Pair, Puyo};
use tilefall_core::{Cell, Colour, Grid};
use tilefall_engine as fast;
use tilefall_reference as reference;

use self::games::{Tsu, divide};
use crate::files::Source;
use crate::options::{self, EngineChoice, ShisenRules};
use crate::reading::{self, Reading, ZeroMeans};
use crate::{puzzle, terminal};

const USUAL_PAIRS: &str = "RG,BY,RR,GB,YR,BB";

/// Count the sequences of moves from a position, as chess programs do
///
/// A move is a SameGame group of two or more, a pair that can be removed in link, or a placement in
/// Tsu: 22 of them, or 11 for a pair of one colour, and none once the game is lost.
#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(value_enum)]
    game: Game,
    /// The board [default: standard input; in tsu, the empty field if that has none]
    file: Option<PathBuf>,
    /// The moves in a sequence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1000))]
    depth: u32,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
    /// The Tsu pairs, axis first, which repeat [default: those of a URL, or RG,BY,RR,GB,YR,BB]
    #[arg(long, value_name = "LIST")]
    pairs: Option<String>,
    #[command(flatten)]
    rules: ShisenRules,
    /// What `0` is in a plain grid [default: as for `solve`]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    /// The engine that counts
    #[arg(long, value_enum, default_value = "fast")]
    engine: EngineChoice,
    /// Print one JSON object for each board, on one line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Game {
    #[value(alias = "popstar")]
    Samegame,
    Tsu,
    #[value(alias = "shisen")]
    Link,
}

impl Game {
    fn name(self) -> &'static str {
        match self {
            Self::Samegame => "samegame",
            Self::Tsu => "tsu",
            Self::Link => "link",
        }
    }
}

/// A first move, as a person reads it and as the protocol's request, with the sequences that it starts.
type Branch = (String, Value, u64);

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut unused = Vec::new();
        if self.game != Game::Link {
            unused.extend(self.rules.given());
        }
        unused.push(match self.game {
            Game::Tsu => ("--zero", self.zero.is_some()),
            Game::Samegame | Game::Link => ("--pairs", self.pairs.is_some()),
        });
        options::refuse_unused(self.game.name(), &unused)?;
        let file = self.file.as_deref();
        match self.game {
            Game::Samegame => self.samegame(&Source::new(file)),
            Game::Tsu => self.tsu(&Source::file_or_url(file)),
            Game::Link => self.link(&Source::new(file)),
        }?;
        Ok(ExitCode::SUCCESS)
    }

    fn samegame(&self, source: &Source) -> Result<()> {
        let puzzles = puzzle::read(source, self.zero)?;
        (1..).zip(&puzzles).try_for_each(|(number, puzzle)| {
            let position = &puzzle.position;
            let grid = puzzle.position.grid();
            self.print(Reading::of(grid), (number, puzzles.len()), || {
                let mut counts = match self.engine {
                    EngineChoice::Fast => divide(&fast::samegame::Board::new(position), self.depth),
                    EngineChoice::Reference => divide(
                        &reference::samegame::Game::new(position, Default::default()),
                        self.depth,
                    ),
                };
                counts.sort_unstable();
                let branch = |(cell, count)| {
                    (
                        json!(from_top(grid, cell)).to_string(),
                        json!({ "op": "click", "cell": from_top(grid, cell) }),
                        count,
                    )
                };
                counts.into_iter().map(branch).collect()
            })
        })
    }

    fn link(&self, source: &Source) -> Result<()> {
        let puzzles = puzzle::read_shisen(source, self.zero)?;
        let deals = puzzle::deals(source, &puzzles, |_| self.rules.get())?;
        (1..).zip(&deals).try_for_each(|(number, deal)| {
            let grid = deal.grid();
            self.print(Reading::of(grid), (number, puzzles.len()), || {
                let mut counts = match self.engine {
                    EngineChoice::Fast => divide(&fast::shisen::Board::new(deal), self.depth),
                    EngineChoice::Reference => {
                        divide(&reference::shisen::Game::new(deal), self.depth)
                    }
                };
                counts.sort_unstable();
                let branch = |(Query { from, to }, count)| {
                    let [from, to] = [from, to].map(|cell| json!(from_top(grid, cell)));
                    (
                        format!("{from} {to}"),
                        json!({ "op": "remove", "from": from, "to": to }),
                        count,
                    )
                };
                counts.into_iter().map(branch).collect()
            })
        })
    }

    fn tsu(&self, source: &Source) -> Result<()> {
        let text = if self.file.is_none() && io::stdin().is_terminal() {
            Vec::new()
        } else {
            source.read_boards()?
        };
        let entries: Result<Vec<_>, _> = match self.file.is_none() && text.trim_ascii().is_empty() {
            true => Ok(vec![tsu::Entry::of(tsu::Layout::default())]),
            false => tsu::Reader::new(&text[..]).and_then(|mut reader| {
                std::iter::from_fn(|| reader.next_entry().transpose()).collect()
            }),
        };
        let entries = entries.map_err(|error| source.error(error))?;
        (1..).zip(&entries).try_for_each(|(number, entry)| {
            reading::print_notes(&entry.notes, None);
            let pairs = Vec::from_iter(
                self.pairs_for(entry)?.into_iter().cycle().take(self.depth as usize),
            );
            let mut field = fast::tsu::Field::new(&entry.layout);
            let mut plain = reference::tsu::Field::new(&entry.layout);
            if field.resolve_count().max(plain.resolve().links) > 0 {
                terminal::note("the field's own chain is played first");
            }
            self.print(Reading::of_field(&entry.layout), (number, entries.len()), || {
                let counts = match self.engine {
                    EngineChoice::Fast => divide(&Tsu(field, &pairs), self.depth),
                    EngineChoice::Reference => divide(&Tsu(plain, &pairs), self.depth),
                };
                let branch = |(tsu::Move { pair, placement }, count)| {
                    let column = placement.column();
                    let rotation = format!("{:?}", placement.rotation()).to_lowercase();
                    let request = json!({
                        "op": "drop",
                        "axis": pair.axis as u8,
                        "child": pair.child as u8,
                        "column": column,
                        "rotation": rotation,
                    });
                    (format!("{column} {rotation}"), request, count)
                };
                counts.into_iter().map(branch).collect()
            })
        })
    }

    /// Returns the pairs that are given, or else those of the field's URL. There is at least one.
    fn pairs_for(&self, entry: &tsu::Entry) -> Result<Vec<Pair>> {
        let own = entry.events.iter().filter_map(|event| match *event {
            Event::Move(tsu::Move { pair, .. }) | Event::Unplaced(pair) => Some(pair),
            _ => None,
        });
        let own = Vec::from_iter(own);
        if self.pairs.is_none() && !own.is_empty() {
            return Ok(own);
        }
        let list = self
            .pairs
            .as_deref()
            .unwrap_or(USUAL_PAIRS)
            .to_ascii_uppercase()
            .replace([',', ' '], "");
        let puyo =
            |letter| Puyo::ALL.into_iter().find(|&puyo| letter_of(puyo as Colour) == Some(letter));
        match list.chars().map(puyo).collect::<Option<Vec<_>>>().as_deref().map(<[_]>::as_chunks) {
            Some((pairs @ [_, ..], [])) => {
                Ok(pairs.iter().map(|&[axis, child]| Pair { axis, child }).collect())
            }
            _ => bail!("--pairs takes two of the letters RGBYP for each pair, as in {USUAL_PAIRS}"),
        }
    }

    /// Counts and prints one of a text's boards.
    fn print(
        &self,
        reading: Reading,
        (number, count): (usize, usize),
        branches: impl FnOnce() -> Vec<Branch>,
    ) -> Result<()> {
        if !self.json {
            reading.say(number, count);
        }
        let branches = if self.depth == 0 { Vec::new() } else { branches() };
        let nodes: u64 =
            if self.depth == 0 { 1 } else { branches.iter().map(|branch| branch.2).sum() };
        if self.json {
            let mut result = json!({ "version": 1, "depth": self.depth, "nodes": nodes });
            if self.divide {
                result["divide"] = branches
                    .into_iter()
                    .map(|(_, request, nodes)| json!({ "move": request, "nodes": nodes }))
                    .collect();
            }
            return terminal::print(reading.json_line(result));
        }
        let lines: String = branches
            .iter()
            .filter(|_| self.divide)
            .map(|(name, _, nodes)| format!("{name}: {nodes}\n"))
            .collect();
        terminal::print(format_args!(
            "{lines}{}{nodes}\n",
            if lines.is_empty() { "" } else { "\n" }
        ))
    }
}

/// Returns a cell as the protocol writes it.
fn from_top(grid: &Grid, cell: Cell) -> [usize; 2] {
    [grid.height() - 1 - cell.row, cell.column]
}

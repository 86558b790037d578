//! `tilefall perft`.

mod games;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use tilefall_core::samegame::{Puzzle, Rules};
use tilefall_core::tsu::{self, Event, Pair};
use tilefall_core::{Cell, Game, Grid};
use tilefall_engine as fast;
use tilefall_reference as reference;

use self::games::{Position, Tsu, divide};
use crate::files::Source;
use crate::options::{self, EngineChoice, Pairs};
use crate::reading::{self, Reading, ZeroMeans};
use crate::rules::{SamegameRules, ShisenRules, TsuRules, refuse_unless};
use crate::{puzzle, terminal};

/// The judge's Puyo is left out, since it has no fixed set of moves.
const GAMES: &[Game] = &[Game::Popstar, Game::Samegame, Game::Tsu, Game::Link];
const USUAL_PAIRS: &str = "RG,BY,RR,GB,YR,BB";

/// Count the sequences of moves from a position, as chess programs do
///
/// A move is a SameGame group of two or more, a pair that can be removed in link, or a placement in
/// Tsu: 22 of them, or 11 for a pair of one colour, and none once the game is lost.
#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(value_parser = options::game(GAMES))]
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
    pairs: Option<Pairs>,
    #[command(flatten)]
    samegame_rules: SamegameRules,
    #[command(flatten)]
    link_rules: ShisenRules,
    #[command(flatten)]
    tsu_rules: TsuRules,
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

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let game = self.game;
        // Scores change no count. They are taken so that one set of options serves every command.
        refuse_unless(
            matches!(game, Game::Samegame | Game::Popstar),
            game,
            self.samegame_rules.given(),
        )?;
        refuse_unless(game == Game::Link, game, self.link_rules.given())?;
        refuse_unless(game == Game::Tsu, game, self.tsu_rules.given())?;
        let unused = match self.game {
            Game::Tsu => ("--zero", self.zero.is_some()),
            _ => ("--pairs", self.pairs.is_some()),
        };
        options::refuse_unused(self.game, &[unused])?;
        let file = self.file.as_deref();
        match self.game {
            Game::Popstar | Game::Samegame => self.samegame(&Source::new(file))?,
            Game::Tsu => self.tsu(&Source::file_or_url(file))?,
            Game::Link => self.link(&Source::new(file))?,
            Game::Puyo => unreachable!("the parser takes only `GAMES`"),
        }
        Ok(ExitCode::SUCCESS)
    }

    fn samegame(&self, source: &Source) -> Result<()> {
        let puzzles = puzzle::read(source, self.zero)?;
        for (number, Puzzle { position, .. }) in (1..).zip(&puzzles) {
            let reading = Reading::of(position.grid());
            self.announce(reading, number, puzzles.len());
            let mut counts = self.divide(
                || fast::samegame::Board::new(position),
                || reference::samegame::Game::new(position, Rules::default()),
            );
            counts.sort_unstable();
            self.print(reading, counts, |cell| {
                let cell = from_top(position.grid(), cell);
                (cell.to_string(), json!({ "op": "click", "cell": cell }))
            })?;
        }
        Ok(())
    }

    fn link(&self, source: &Source) -> Result<()> {
        let puzzles = puzzle::read_shisen(source, self.zero, self.link_rules.walls)?;
        let deals =
            puzzle::deals(source, &puzzles, |at| self.link_rules.applied_to(puzzles[at].rules))?;
        for (number, deal) in (1..).zip(&deals) {
            let reading = Reading::of(&puzzle::tiles_of(deal));
            self.announce(reading, number, deals.len());
            let mut counts = self
                .divide(|| fast::shisen::Board::new(deal), || reference::shisen::Game::new(deal));
            counts.sort_unstable();
            self.print(reading, counts, |pair| {
                let from = from_top(deal.grid(), pair.from);
                let to = from_top(deal.grid(), pair.to);
                (format!("{from} {to}"), json!({ "op": "remove", "from": from, "to": to }))
            })?;
        }
        Ok(())
    }

    fn tsu(&self, source: &Source) -> Result<()> {
        let entries = self.tsu_fields(source)?;
        let rules = &self.tsu_rules.get();
        for (number, entry) in (1..).zip(&entries) {
            reading::print_notes(&entry.notes, None);
            let pairs = self.pairs_for(entry)?.into_iter().cycle();
            let pairs = Vec::from_iter(pairs.take(self.depth as usize));
            let mut field = fast::tsu::Field::new(&entry.layout);
            let mut plain = reference::tsu::Field::new(&entry.layout);
            if field.resolve_count_under(rules).max(plain.resolve_under(rules).links) > 0 {
                terminal::note("the field's own chain is played first");
            }
            let reading = Reading::of_field(&entry.layout);
            self.announce(reading, number, entries.len());
            let counts = self.divide(|| Tsu(field, &pairs, rules), || Tsu(plain, &pairs, rules));
            self.print(reading, counts, |tsu::Move { pair, placement }| {
                let column = placement.column();
                let rotation = format!("{:?}", placement.rotation()).to_lowercase();
                let request = json!({
                    "op": "drop",
                    "axis": pair.axis as u8,
                    "child": pair.child as u8,
                    "column": column,
                    "rotation": rotation,
                });
                (format!("{column} {rotation}"), request)
            })?;
        }
        Ok(())
    }

    /// Reads the fields. If no file is named and nothing is piped in, that is the empty one.
    fn tsu_fields(&self, source: &Source) -> Result<Vec<tsu::Entry>> {
        let is_typed = self.file.is_none() && io::stdin().is_terminal();
        let text = if is_typed { Vec::new() } else { source.read_boards()? };
        if self.file.is_none() && text.trim_ascii().is_empty() {
            return Ok(vec![tsu::Entry::of(tsu::Layout::default())]);
        }
        let mut reader = tsu::Reader::new(&text[..]).map_err(|error| source.error(error))?;
        let entries = std::iter::from_fn(|| reader.next_entry().transpose());
        let entries = entries.collect::<Result<_, _>>().map_err(|error| source.error(error))?;
        reading::print_notes(&reader.take_notes(), None);
        Ok(entries)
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
        let usual = || USUAL_PAIRS.parse().map_err(anyhow::Error::msg);
        Ok(self.pairs.clone().map_or_else(usual, Ok)?.0)
    }

    fn announce(&self, reading: Reading, number: usize, count: usize) {
        if !self.json {
            reading.say(number, count);
        }
    }

    /// Counts the sequences that start with each move, in the chosen engine.
    fn divide<Fast: Position, Plain: Position<Move = Fast::Move>>(
        &self,
        fast: impl FnOnce() -> Fast,
        reference: impl FnOnce() -> Plain,
    ) -> Vec<(Fast::Move, u64)> {
        match self.engine {
            _ if self.depth == 0 => Vec::new(),
            EngineChoice::Fast => divide(&fast(), self.depth),
            EngineChoice::Reference => divide(&reference(), self.depth),
        }
    }

    /// Prints one board's counts. `spell` gives a move as a person reads it, and as a request.
    fn print<Move>(
        &self,
        reading: Reading,
        counts: Vec<(Move, u64)>,
        spell: impl Fn(Move) -> (String, Value),
    ) -> Result<()> {
        let total: u64 =
            if self.depth == 0 { 1 } else { counts.iter().map(|(_, nodes)| nodes).sum() };
        let mut result = json!({ "depth": self.depth, "nodes": total });
        let mut lines = String::new();
        if self.divide {
            let mut branches = Vec::new();
            for (first, nodes) in counts {
                let (name, request) = spell(first);
                lines += &format!("{name}: {nodes}\n");
                branches.push(json!({ "move": request, "nodes": nodes }));
            }
            result["divide"] = branches.into();
        }
        let gap = if lines.is_empty() { "" } else { "\n" };
        terminal::print(if self.json {
            reading.json_line(result)
        } else {
            format!("{lines}{gap}{total}\n")
        })
    }
}

/// Returns a cell as the protocol writes it.
fn from_top(grid: &Grid, cell: Cell) -> Value {
    json!([grid.height() - 1 - cell.row, cell.column])
}

//! The cases of our own properties, fitted to an outside engine's limits and written as requests.

use std::cell::OnceCell;

use tilefall_core::link::Query;
use tilefall_core::puyo::Target;
use tilefall_core::shisen::Deal;
use tilefall_core::tsu::{Event, GARBAGE, Layout};
use tilefall_core::{EMPTY, Position, Step, Tiles};

use super::game::{Move, Start};
use super::message::Request;
use super::options::{Options, Variant};
use super::reference;
use crate::games::{puyo, samegame, shisen, tsu};
use crate::generate::Choices;
use crate::harness::Case;

/// One game, as a case of the property that checks our own engine on it.
#[derive(Clone)]
enum Source {
    Samegame(samegame::Script),
    Tsu(tsu::Round),
    Puyo(puyo::Replay),
    Link(shisen::Script),
}

/// A game that keeps to the options.
#[derive(Clone)]
pub(super) struct Sample {
    start: Start,
    moves: Vec<Move>,
    /// The same game in the form that shrinks, once that is needed.
    source: OnceCell<Source>,
}

impl Sample {
    /// Returns the case with this number. A few boards miss the limits, and are drawn again.
    pub(super) fn numbered(options: &Options, case: u64) -> Option<Self> {
        let choices = &mut Choices::seeded(options.seed, case);
        (0..100).find_map(|_| Self::generate(options, choices))
    }

    pub(super) fn generate(options: &Options, choices: &mut Choices<'_>) -> Option<Self> {
        let bounds = options.bounds();
        let source = match options.variant {
            Variant::Samegame | Variant::Popstar => {
                Source::Samegame(samegame::within(choices, &bounds, options.samegame_rules()))
            }
            Variant::Tsu => {
                let colours = bounds.colours(choices.pick(&[4, 2, 3, 5, 5]));
                Source::Tsu(tsu::within(choices, colours, !options.no_garbage))
            }
            Variant::Puyo => Source::Puyo(puyo::within(choices, &bounds)),
            Variant::Link => Source::Link(shisen::within(choices, &bounds, options.link_rules())),
        };
        source.fit(options)
    }

    pub(super) fn requests(&self) -> impl Iterator<Item = Request> {
        let moves = self.moves.iter().map(|&step| self.start.request_of(step));
        [self.start.to_request()].into_iter().chain(moves)
    }

    /// Drops the moves after this many requests.
    pub(super) fn truncate(&mut self, requests: usize) {
        self.moves.truncate(requests.saturating_sub(1));
        self.source.take();
    }

    /// Lists smaller games that keep to the options, with the boldest change first.
    pub(super) fn shrinks<'a>(&'a self, options: &'a Options) -> impl Iterator<Item = Self> + 'a {
        // Fitting can undo a change, as by padding a board back to its size.
        let smaller = self
            .source
            .get_or_init(|| self.to_source())
            .shrinks()
            .filter_map(|source| source.fit(options));
        let weight = self.weight();
        smaller.filter(move |smaller| smaller.weight() < weight)
    }

    fn weight(&self) -> (usize, usize, usize, u64) {
        let grid = self.start.tiles().to_grid();
        let colours = grid.rows().flatten().map(|&colour| u64::from(colour)).sum();
        // A removal only ever comes with its query.
        let moves = self.moves.iter().filter(|step| !matches!(step, Move::Remove(_))).count();
        (moves, grid.tile_count(), grid.width() * grid.height(), colours)
    }

    fn to_source(&self) -> Source {
        let moves = self.moves.iter();
        match &self.start {
            Start::Samegame(position, rules) => {
                let clicks = Vec::from_iter(moves.filter_map(|&step| {
                    if let Move::Click(cell) = step { Some(cell) } else { None }
                }));
                Source::Samegame(samegame::Script::of_clicks(position.clone(), *rules, &clicks))
            }
            Start::Tsu(layout) => {
                let moves = moves.filter_map(|&step| {
                    if let Move::Tsu(dropped) = step { Some(dropped) } else { None }
                });
                Source::Tsu(tsu::Round::new(*layout, moves.collect()))
            }
            Start::Puyo(target) => {
                let pairs =
                    moves.filter_map(
                        |&step| if let Move::Puyo(pair) = step { Some(pair) } else { None },
                    );
                Source::Puyo(puyo::Replay { start: target.clone(), pairs: pairs.collect() })
            }
            Start::Link(deal) => {
                let pairs = Vec::from_iter(moves.filter_map(|&step| {
                    if let Move::Query(pair) = step { Some(pair) } else { None }
                }));
                Source::Link(shisen::Script::of_pairs(deal.clone(), &pairs))
            }
        }
    }

    #[cfg(test)]
    pub(super) fn cover(&self, session: &mut crate::harness::Session) {
        let verdict = match self.to_source() {
            Source::Samegame(case) => case.verify("samegame-play", session),
            Source::Tsu(case) => case.verify("tsu", session),
            Source::Puyo(case) => case.verify("puyo-drops", session),
            Source::Link(case) => case.verify("shisen", session),
        };
        verdict.unwrap();
    }
}

impl Source {
    fn shrinks(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        match self {
            Self::Samegame(case) => Box::new(case.shrinks().map(Self::Samegame)),
            Self::Tsu(case) => Box::new(case.shrinks().map(Self::Tsu)),
            Self::Puyo(case) => Box::new(case.shrinks().map(Self::Puyo)),
            Self::Link(case) => Box::new(case.shrinks().map(Self::Link)),
        }
    }

    /// Returns the game within the options, without the moves that they or the protocol rule out. It
    /// returns nothing if the board cannot be made to fit.
    fn fit(&self, options: &Options) -> Option<Sample> {
        let bounds = options.bounds();
        let (start, wanted): (Start, Vec<Move>) = match self {
            Self::Samegame(script) => {
                let grid = bounds.fit(script.board.grid()).filter(|grid| grid.tile_count() > 0)?;
                let click = |step: &_| match *step {
                    samegame::Move::Click(cell) if grid.contains(cell) => Some(Move::Click(cell)),
                    _ => None,
                };
                let clicks = script.moves.iter().filter_map(click).collect();
                (Start::Samegame(Position::new(grid).ok()?, script.rules), clicks)
            }
            Self::Tsu(round) => {
                let mut field = tilefall_reference::tsu::Field::new(&round.layout);
                field.resolve();
                let is_allowed = |&colour: &_| {
                    colour <= bounds.colours || colour == GARBAGE && !options.no_garbage
                };
                let fits = !field.is_lost() && field.grid().rows().flatten().all(is_allowed);
                let moves = round.events.iter().filter_map(|&event| {
                    if let Event::Move(dropped) = event { Some(Move::Tsu(dropped)) } else { None }
                });
                (Start::Tsu(Layout::of(field.grid()).filter(|_| fits)?), moves.collect())
            }
            Self::Puyo(replay) => {
                let target =
                    Target::new(bounds.fit(replay.start.grid())?, replay.start.colours()).ok()?;
                (Start::Puyo(target), replay.pairs.iter().copied().map(Move::Puyo).collect())
            }
            Self::Link(script) => {
                let grid = bounds.fit(script.deal.grid())?;
                let pairs = script.pairs().filter(|pair| {
                    pair.from != pair.to && grid.contains(pair.from) && grid.contains(pair.to)
                });
                let moves =
                    pairs.flat_map(|pair| [Move::Query(pair), Move::Remove(pair)]).collect();
                let deal = Deal::new(grid, script.deal.rules())
                    .ok()
                    .filter(|deal| deal.rules() == options.link_rules())?;
                (Start::Link(deal), moves)
            }
        };
        let mut game = reference::Game::new(&start);
        let moves =
            wanted.into_iter().filter(|&step| play_if_allowed(&mut game, step, options)).collect();
        Some(Sample { start, moves, source: OnceCell::new() })
    }
}

/// Plays a move and returns true, unless the options or the protocol rule it out.
fn play_if_allowed(game: &mut reference::Game, step: Move, options: &Options) -> bool {
    let tiles = game.tiles();
    let is_allowed = match step {
        Move::Click(cell) if options.legal => samegame::generate::is_legal_click(tiles, cell),
        Move::Query(Query { from, to }) if options.legal => {
            tiles.get(from) != EMPTY && tiles.get(from) == tiles.get(to)
        }
        Move::Tsu(_) if options.legal => {
            let before = tiles.to_grid().tile_count();
            holds_on_landing(game, step, |landed| landed.to_grid().tile_count() == before + 2)
        }
        Move::Puyo(_) if options.size.or(options.max_size).is_some() => {
            holds_on_landing(game, step, |landed| landed.height() <= options.bounds().largest.1)
        }
        _ => true,
    };
    is_allowed && game.play(step, tilefall_core::unwatched).is_ok()
}

/// Tries a drop on a copy of the game, and tests the field on which the pair has just landed.
fn holds_on_landing(game: &reference::Game, step: Move, test: impl Fn(&dyn Tiles) -> bool) -> bool {
    let mut holds = false;
    _ = game.clone().play(step, |step, tiles| holds |= step == Step::Land && test(tiles));
    holds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::Session;

    #[test]
    fn the_cases_reach_what_real_engines_get_wrong() {
        for (variant, points) in [
            (
                Variant::Samegame,
                &["several columns closed", "cleared board", "score past 16 bits"][..],
            ),
            (
                Variant::Tsu,
                &[
                    "garbage spared in row 13",
                    "puyo spared in row 13",
                    "garbage popped",
                    "half a pair vanished",
                    "game lost",
                    "chain of 10 or more",
                    "3 colours",
                    "all clear",
                    "group bonus of 10 or more",
                ],
            ),
            (Variant::Puyo, &["above the top row", "chain of 10 or more"]),
            (Variant::Link, &["path in the margin", "tiles fell", "refused pair", "cleared board"]),
        ] {
            let mut options = Options::new(variant);
            options.gravity = variant == Variant::Link;
            let mut session = Session::default();
            let samples = (0..Options::CASES).filter_map(|case| Sample::numbered(&options, case));
            samples.for_each(|sample| sample.cover(&mut session));
            assert!(session.tally.cases == Options::CASES, "{variant}");
            let missed = Vec::from_iter(
                points.iter().filter(|point| !session.tally.events.contains_key(*point)),
            );
            assert!(missed.is_empty(), "{variant} misses {missed:?}");
        }
    }
}

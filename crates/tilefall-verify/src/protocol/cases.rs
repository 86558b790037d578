//! The cases of our own properties, fitted to an outside engine's limits and written as requests.

use std::cell::OnceCell;

use tilefall_core::link::Query;
use tilefall_core::puyo::Target;
use tilefall_core::shisen::Deal;
use tilefall_core::tsu::{Event, GARBAGE, HEIGHT, Layout, Rotation};
use tilefall_core::{Cell, EMPTY, Game, Position, Tiles};
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Property};

use super::game::{Move, Start};
use super::message::Request;
use super::options::Options;
use super::server::LoadedGame;

/// One game, as a case of the property that checks our own engine on it.
#[derive(Clone)]
pub(super) enum Source {
    Samegame(samegame::Script),
    Tsu(tsu::Round),
    Puyo(puyo::Replay),
    Link(shisen::Script),
}

/// One game, as requests that are all valid.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) start: Start,
    /// The `load`, and then the moves.
    pub(super) requests: Vec<Request>,
    source: OnceCell<Source>,
}

impl Sample {
    pub(super) fn new(start: Start, requests: Vec<Request>) -> Self {
        Self { start, requests, source: OnceCell::new() }
    }

    /// Drops all after this many requests.
    pub(super) fn truncate(&mut self, requests: usize) {
        self.requests.truncate(requests);
        self.source.take();
    }

    /// Returns the case with this number. Some boards miss the limits, and are drawn again.
    pub(super) fn numbered(options: &Options, case: u64) -> Option<Self> {
        let choices = &mut Choices::seeded(options.seed, case);
        let own = (case % 8 == 7).then(|| Source::of_property(options.game, choices).fit(options));
        let own = own.flatten().filter(|sample| sample.requests.len() > 1);
        own.or_else(|| (0..100).find_map(|_| Self::generate(options, choices)))
    }

    /// Draws a case that is made for the limits.
    pub(super) fn generate(options: &Options, choices: &mut Choices<'_>) -> Option<Self> {
        let bounds = options.bounds();
        let source = match options.game {
            Game::Samegame | Game::Popstar => Source::Samegame(samegame::generate::within(
                choices,
                &bounds,
                options.samegame_rules(),
            )),
            Game::Tsu => {
                let colours = bounds.colours(choices.pick(&[4, 2, 3, 5, 5]));
                Source::Tsu(tsu::at_rest::within(choices, colours, !options.no_garbage))
            }
            Game::Puyo => Source::Puyo(puyo::generate::within(choices, &bounds)),
            Game::Link => {
                Source::Link(shisen::generate::within(choices, &bounds, options.link_rules()))
            }
        };
        source.fit(options)
    }

    /// Lists smaller games that keep to the options, with the boldest change first.
    pub(super) fn shrinks(&self, options: Options) -> impl Iterator<Item = Self> {
        // Fitting can undo a change, as by padding a board back to its size.
        let weight = self.weight();
        let fitted = self.source().shrinks().filter_map(move |source| source.fit(&options));
        fitted.filter(move |smaller| smaller.weight() < weight)
    }

    fn weight(&self) -> (usize, usize, usize, u64) {
        let grid = self.start.tiles().to_grid();
        let colours = grid.rows().flatten().map(|&colour| u64::from(colour)).sum();
        // A removal only ever comes with its query.
        let moves =
            self.requests.iter().filter(|request| !matches!(request, Request::Remove { .. }));
        (moves.count(), grid.tile_count(), grid.width() * grid.height(), colours)
    }

    /// Returns the same game in the form that is played and shrunk.
    pub(super) fn source(&self) -> &Source {
        self.source.get_or_init(|| self.to_source())
    }

    fn to_source(&self) -> Source {
        let mut source = match self.start.clone() {
            Start::Samegame(position, rules) => {
                Source::Samegame(samegame::Script::of_clicks(position, rules, &[]))
            }
            Start::Tsu(layout) => Source::Tsu(tsu::Round::new(layout, Vec::new())),
            Start::Puyo(start) => Source::Puyo(puyo::Replay { start, pairs: Vec::new() }),
            Start::Link(deal) => Source::Link(shisen::Script::of_pairs(deal, &[])),
        };
        for request in &self.requests[1..] {
            match (&mut source, self.start.move_of(request)) {
                (Source::Samegame(case), Ok(Move::Click(cell))) => {
                    case.moves.push(samegame::Move::Click(cell))
                }
                (Source::Tsu(case), Ok(Move::Tsu(dropped))) => {
                    case.events.push(Event::Move(dropped))
                }
                (Source::Puyo(case), Ok(Move::Puyo(pair))) => case.pairs.push(pair),
                (Source::Link(case), Ok(Move::Query(pair))) => {
                    case.moves.push(shisen::Move::Query(pair))
                }
                (Source::Link(case), Ok(Move::Remove(pair))) => {
                    case.moves.push(shisen::Move::Remove(pair))
                }
                _ => unreachable!("a sample's requests are moves of its game"),
            }
        }
        source
    }
}

impl Source {
    /// Draws a case as for our own engine, whatever the limits are.
    fn of_property(game: Game, choices: &mut Choices<'_>) -> Self {
        match game {
            Game::Samegame | Game::Popstar => Self::Samegame(samegame::FreePlay::generate(choices)),
            Game::Tsu => Self::Tsu(tsu::Chains::generate(choices)),
            Game::Puyo => Self::Puyo(puyo::Drops::generate(choices)),
            Game::Link => Self::Link(shisen::Removals::generate(choices)),
        }
    }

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
        let mut wanted = Vec::new();
        let start = match self {
            Self::Samegame(script) => {
                let grid = bounds.fit(script.board.grid()).filter(|grid| grid.tile_count() > 0)?;
                wanted.extend(script.moves.iter().filter_map(|step| match *step {
                    samegame::Move::Click(cell) if grid.contains(cell) => Some(Move::Click(cell)),
                    _ => None,
                }));
                Start::Samegame(Position::new(grid).ok()?, options.samegame_rules())
            }
            Self::Tsu(round) => {
                let mut field = tilefall_reference::tsu::Field::new(&round.layout);
                field.resolve();
                let is_allowed = |&colour: &_| {
                    colour <= bounds.colours || colour == GARBAGE && !options.no_garbage
                };
                let fits = !field.is_lost() && field.grid().rows().flatten().all(is_allowed);
                wanted.extend(round.events.iter().filter_map(|&event| match event {
                    Event::Move(dropped) => Some(Move::Tsu(dropped)),
                    _ => None,
                }));
                Start::Tsu(Layout::of(field.grid()).filter(|_| fits)?)
            }
            Self::Puyo(replay) => {
                wanted.extend(replay.pairs.iter().copied().map(Move::Puyo));
                Start::Puyo(
                    Target::new(bounds.fit(replay.start.grid())?, replay.start.colours()).ok()?,
                )
            }
            Self::Link(script) => {
                let grid = bounds.fit(script.deal.grid())?;
                let mut pairs =
                    Vec::from_iter(script.moves.iter().filter_map(|&step| match step {
                        shisen::Move::Query(pair) | shisen::Move::Remove(pair) => Some(pair),
                        shisen::Move::Undo | shisen::Move::List => None,
                    }));
                pairs.retain(|pair| {
                    pair.from != pair.to && grid.contains(pair.from) && grid.contains(pair.to)
                });
                pairs.dedup();
                wanted.extend(
                    pairs.into_iter().flat_map(|pair| [Move::Query(pair), Move::Remove(pair)]),
                );
                Start::Link(Deal::new(grid, options.link_rules()).ok()?)
            }
        };
        // The fast engine only chooses the moves. The reference judges them, in lockstep.
        let mut game = LoadedGame::new(&start, false);
        let mut requests = vec![start.to_request()];
        for step in wanted {
            let request = start.request_of(step);
            if is_allowed(game.tiles(), step, &request, options) && game.play(step, None).is_ok() {
                requests.push(request);
            }
        }
        Some(Sample::new(start, requests))
    }
}

/// Whether the options allow a move on this board.
fn is_allowed(tiles: &dyn Tiles, step: Move, request: &Request, options: &Options) -> bool {
    if let Request::Drop { axis, child, column, rotation } = *request {
        let height =
            |column| (0..).take_while(|&row| tiles.get(Cell::new(column, row)) != EMPTY).count();
        let top = match rotation {
            Rotation::Up | Rotation::Down => height(column) + 2,
            Rotation::Right => height(column).max(height(column + 1)) + 1,
            Rotation::Left => height(column).max(height(column - 1)) + 1,
        };
        let fits = match options.game {
            Game::Tsu => !options.legal || top <= HEIGHT,
            _ => options.size.or(options.max_size).is_none_or(|(_, most)| top <= most),
        };
        return fits && axis.max(child) <= options.bounds().colours;
    }
    match step {
        Move::Click(cell) if options.legal => samegame::generate::is_legal_click(tiles, cell),
        Move::Query(Query { from, to }) if options.legal => {
            tiles.get(from) != EMPTY && tiles.get(from) == tiles.get(to)
        }
        _ => true,
    }
}

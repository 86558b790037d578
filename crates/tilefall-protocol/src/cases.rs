//! The cases of our own properties, fitted to an outside engine's limits and written as requests.

use std::time::Instant;

use tilefall_core::link::Query;
use tilefall_core::puyo::Target;
use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, Rotation};
use tilefall_core::{Cell, EMPTY, Game, Position, Tiles};
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::generate::{Bounds, Choices};
use tilefall_lockstep::harness::Property;

use crate::directed;
use crate::message::{Load, Request, rows_of};
use crate::options::Options;
use crate::script::{Move, Script};
use crate::server::LoadedGame;

/// One game whose moves are all valid, as lockstep plays it and as the engine is sent it.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) script: Script,
    /// The `load`, and then a request for each move of the script.
    pub(crate) requests: Vec<Request>,
}

/// Lists the games of a run, each with its number from 0: the directed ones, and then random ones.
pub(crate) fn numbered(
    options: Options,
    cases: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (u64, Sample)> {
    let directed = directed::games(&options);
    cases.filter_map(move |case| {
        let sample = directed.get(case as usize).cloned();
        Some((case, sample.or_else(|| Sample::random(&options, case))?))
    })
}

/// Lists as many of those as the options ask for, or as are started in their time.
pub(crate) fn of_run(options: Options) -> impl Iterator<Item = (u64, Sample)> {
    let start = Instant::now();
    let count =
        options.cases.unwrap_or(if options.time.is_some() { u64::MAX } else { Options::CASES });
    let in_time =
        move |&case: &u64| case == 0 || options.time.is_none_or(|time| start.elapsed() < time);
    numbered(options, (0..count).take_while(in_time))
}

impl Sample {
    /// Draws the case with this number. Some boards miss the limits, and are drawn again.
    pub(crate) fn random(options: &Options, case: u64) -> Option<Self> {
        let choices = &mut Choices::seeded(options.seed, case);
        if case % 8 == 7
            && let Some(sample) = Self::fit_new(of_property(options.game, choices), options)
            && sample.requests.len() > 1
        {
            return Some(sample);
        }
        (0..100).find_map(|_| Self::generate(options, choices))
    }

    /// Draws a case that is made for the limits.
    pub(crate) fn generate(options: &Options, choices: &mut Choices<'_>) -> Option<Self> {
        let bounds = options.bounds();
        let script = match options.game {
            Game::Samegame | Game::Popstar => {
                let rules = options.samegame_rules();
                Script::Samegame(samegame::generate::within(choices, &bounds, rules))
            }
            Game::Tsu => {
                let colours = bounds.colours(choices.pick(&[4, 2, 3, 5, 5]));
                Script::Tsu(tsu::at_rest::within(choices, colours, !options.no_garbage))
            }
            Game::Puyo => Script::Puyo(puyo::generate::within(choices, &bounds)),
            Game::Link => {
                Script::Link(shisen::generate::within(choices, &bounds, options.link_rules()))
            }
        };
        Self::fit_new(script, options)
    }

    /// Returns the game up to this many requests.
    pub(crate) fn truncated(self, requests: usize, options: &Options) -> Self {
        let moves = self.script.moves().into_iter().take(requests - 1).collect();
        Self::fit(&self.script, moves, options).unwrap_or(self)
    }

    /// Returns the game under other options, if its board can be brought within them.
    pub(crate) fn refitted(&self, options: &Options) -> Option<Self> {
        Self::fit(&self.script, self.script.moves(), options)
    }

    /// Lists smaller games that keep to the options, with the boldest change first.
    pub(crate) fn shrinks(&self, options: Options, end: Instant) -> impl Iterator<Item = Self> {
        // On a large board, it can take minutes to pass over the games that do not fit.
        let in_time = self.script.shrinks().take_while(move |_| Instant::now() < end);
        let fitted = in_time.filter_map(move |script| Self::fit(&script, script.moves(), &options));
        // A long game has too many shorter ones to try, and seldom needs its first moves.
        let moves = self.script.moves().len();
        let skips = [moves.saturating_sub(1), moves / 2].into_iter().filter(|&skip| skip > 1);
        let later = skips.filter_map(move |skip| self.started_later(skip, &options));
        // Fitting can undo a change, as by padding a board back to its size.
        let weight = self.weight();
        later.chain(fitted).filter(move |smaller| smaller.weight() < weight)
    }

    /// Returns the rest of the game, loaded at the position after so many moves.
    fn started_later(&self, skip: usize, options: &Options) -> Option<Self> {
        let Request::Load(load) = self.script.to_load() else { return None };
        let mut game = LoadedGame::new(&self.script, false);
        let mut moves = self.script.moves();
        for step in moves.drain(..skip) {
            _ = game.play(step, None).ok()?;
        }
        let later = Script::of(&Load { board: rows_of(game.tiles()), ..*load }).ok()?;
        Self::fit(&later, moves, options)
    }

    fn weight(&self) -> (usize, usize, usize, u64) {
        let grid = self.script.board().to_grid();
        let colours = grid.rows().flatten().map(|&colour| u64::from(colour)).sum();
        (self.requests.len(), grid.tile_count(), grid.width() * grid.height(), colours)
    }

    /// Fits a game that has just been drawn. Only a linked pair may be removed, so each is asked about first.
    pub(crate) fn fit_new(script: Script, options: &Options) -> Option<Self> {
        let mut moves = Vec::new();
        for step in script.moves() {
            if let Move::Remove(pair) = step {
                moves.push(Move::Query(pair));
            }
            moves.push(step);
        }
        Self::fit(&script, moves, options)
    }

    /// Returns the game of these moves on a script's board, without those that the options or the
    /// protocol rule out. It returns nothing if the board cannot be made to fit.
    fn fit(script: &Script, moves: Vec<Move>, options: &Options) -> Option<Self> {
        let mut script = fit_board(script, options)?;
        let mut requests = vec![script.to_load()];
        // The fast engine only chooses the moves. The reference judges them, in lockstep.
        let mut game = LoadedGame::new(&script, false);
        for step in moves {
            if let Some(request) = script.request_of(step)
                && is_allowed(game.tiles(), step, &request, options)
                && game.play(step, None).is_ok()
            {
                script.push(step);
                requests.push(request);
            }
        }
        Some(Self { script, requests })
    }
}

/// Draws a case as for our own engine, whatever the limits are.
fn of_property(game: Game, choices: &mut Choices<'_>) -> Script {
    match game {
        Game::Samegame | Game::Popstar => Script::Samegame(samegame::FreePlay::generate(choices)),
        Game::Tsu => Script::Tsu(tsu::Chains::generate(choices)),
        Game::Puyo => Script::Puyo(puyo::Drops::generate(choices)),
        Game::Link => Script::Link(shisen::Removals::generate(choices)),
    }
}

/// Returns the game with no moves on a script's board, if that can be brought within the options.
fn fit_board(script: &Script, options: &Options) -> Option<Script> {
    let bounds = options.bounds();
    Some(match script {
        Script::Samegame(script) => {
            let grid = bounds.fit(script.board.grid()).filter(|grid| grid.tile_count() > 0)?;
            Script::samegame(Position::new(grid).ok()?, options.samegame_rules())
        }
        Script::Tsu(round) => {
            let mut field = tilefall_reference::tsu::Field::new(&round.layout);
            field.resolve_under(&options.tsu_rules);
            let is_allowed =
                |&colour: &_| colour <= bounds.colours || colour == GARBAGE && !options.no_garbage;
            let fits = !field.is_lost() && field.grid().rows().flatten().all(is_allowed);
            Script::tsu(Layout::of(field.grid()).filter(|_| fits)?, options.tsu_rules)
        }
        Script::Puyo(replay) => {
            let grid = bounds.fit(replay.start.grid())?;
            Script::puyo(Target::new(grid, replay.start.colours()).ok()?)
        }
        Script::Link(script) => {
            let rules = options.link_rules();
            let colours = rules.wall.unwrap_or(bounds.colours);
            let grid = Bounds { colours, ..bounds }.fit(script.deal.grid())?;
            Script::Link(shisen::Script::on(&grid, rules, Vec::new()))
        }
    })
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
            options.link_rules().is_tile(tiles.get(from)) && tiles.get(from) == tiles.get(to)
        }
        _ => true,
    }
}

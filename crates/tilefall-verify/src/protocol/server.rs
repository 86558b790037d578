//! Answers the protocol with one of our own engines.

use serde_json::json;
use tilefall_core::{Step, Tiles};
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::harness::{Player, Watch};
use {tilefall_engine as fast, tilefall_reference as reference};

use super::game::{Move, Start};
use super::keys::{Keys, describe};
use super::message::{Reply, Request};

/// Answers requests, a line of JSON at a time. This is `tilefall serve`.
///
/// # Examples
///
/// ```
/// use tilefall_verify::protocol::Server;
///
/// let mut server = Server::fast();
/// server.answer(br#"{"op":"load","game":"link","board":[[1,2,1]]}"#);
/// assert_eq!(server.answer(br#"{"op":"query","from":[0,0],"to":[0,2]}"#), r#"{"linked":false}"#);
/// assert!(server.answer(b"{}").starts_with(r#"{"error":"#));
/// ```
pub struct Server {
    is_reference: bool,
    game: Option<(Start, LoadedGame)>,
}

impl Server {
    /// Returns a server that plays with the optimized engine.
    pub fn fast() -> Self {
        Self { is_reference: false, game: None }
    }

    /// Returns a server that plays with the reference. Its replies have no `path`.
    pub fn reference() -> Self {
        Self { is_reference: true, game: None }
    }

    /// Returns the reply to a request, without a line break. A bad request gets `{"error":"..."}`.
    /// The game goes on after a bad move, and none is loaded after a bad `load`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let reply = match serde_json::from_slice(request) {
            Ok(request) => self.reply(&request),
            Err(error) => {
                // Moves for the game that failed to load must not be played on the one before it.
                let fields = serde_json::from_slice::<serde_json::Value>(request);
                if fields.is_ok_and(|fields| fields["op"] == "load") {
                    self.game = None;
                }
                Err(format!("not a request: {error}"))
            }
        };
        reply.map_or_else(|error| json!({ "error": error }).to_string(), |reply| reply.to_string())
    }

    pub(super) fn reply(&mut self, request: &Request) -> Result<Reply, String> {
        if let Request::Load(load) = request {
            self.game = None;
            let start = Start::of(load)?;
            let game = LoadedGame::new(&start, self.is_reference);
            return Ok(self.game.insert((start, game)).1.describe(Reply::new()));
        }
        let (start, game) = self.game.as_mut().ok_or("no game is loaded")?;
        let step = start.move_of(request)?;
        let reply = game.play(step, None)?;
        Ok(if matches!(step, Move::Query(_)) { reply } else { game.describe(reply) })
    }
}

/// A game in one of our engines, which is played just as it is in lockstep.
pub(super) enum LoadedGame {
    Samegame(Box<dyn Player<samegame::Move>>),
    Tsu(Box<dyn Player<tsu::Turn>>),
    Puyo(Box<dyn Player<puyo::DropMove>>),
    Link(Box<dyn Player<shisen::Turn>>),
}

impl LoadedGame {
    pub(super) fn new(start: &Start, is_reference: bool) -> Self {
        match start {
            Start::Samegame(position, rules) if is_reference => {
                Self::Samegame(Box::new(reference::samegame::Game::new(position, *rules)))
            }
            Start::Samegame(position, rules) => {
                Self::Samegame(Box::new(fast::samegame::Board::new(position).with_rules(*rules)))
            }
            Start::Tsu(layout) if is_reference => {
                Self::Tsu(Box::new(reference::tsu::Field::new(layout)))
            }
            Start::Tsu(layout) => Self::Tsu(Box::new(fast::tsu::Field::new(layout))),
            Start::Puyo(target) if is_reference => {
                Self::Puyo(Box::new(reference::puyo::Field::from_target(target)))
            }
            Start::Puyo(target) => Self::Puyo(Box::new(fast::puyo::Field::from_target(target))),
            Start::Link(deal) if is_reference => Self::Link(Box::new(shisen::Undoable::new(deal))),
            Start::Link(deal) => Self::Link(Box::new(fast::shisen::Board::new(deal))),
        }
    }

    pub(super) fn tiles(&self) -> &dyn Tiles {
        match self {
            Self::Samegame(player) => player.tiles(),
            Self::Tsu(player) => player.tiles(),
            Self::Puyo(player) => player.tiles(),
            Self::Link(player) => player.tiles(),
        }
    }

    fn describe(&mut self, reply: Reply) -> Reply {
        match self {
            Self::Samegame(player) => describe(reply, &mut **player, None),
            Self::Tsu(player) => describe(reply, &mut **player, None),
            Self::Puyo(player) => describe(reply, &mut **player, None),
            Self::Link(player) => describe(reply, &mut **player, None),
        }
    }

    /// Plays a move, and returns the keys that describe it. An error leaves the game as it was.
    pub(super) fn play(
        &mut self,
        step: Move,
        watch: Option<Watch<'_>>,
    ) -> Result<Reply, &'static str> {
        let height = self.tiles().height();
        // The margin matters only to the check of a path, which is not made here.
        let link = |step| shisen::Turn { step, height, margin: false };
        match (self, step) {
            (Self::Samegame(player), Move::Click(cell)) => {
                play(&mut **player, samegame::Move::Click(cell), watch).ok_or("that is no click")
            }
            (Self::Tsu(player), Move::Tsu(dropped)) => {
                let is_lost = player.play(&tsu::Turn::Look, None).is_lost;
                let reply = if is_lost {
                    None
                } else {
                    play(&mut **player, tsu::Turn::Drop(dropped), watch)
                };
                reply.ok_or("the game is lost, so no move can be made")
            }
            (Self::Puyo(player), Move::Puyo(pair)) => {
                play(&mut **player, puyo::DropMove(pair), watch).ok_or("the pair misses the field")
            }
            (Self::Link(player), Move::Query(pair)) => {
                play(&mut **player, link(shisen::Move::Query(pair)), watch)
                    .ok_or("that is no query")
            }
            (Self::Link(player), Move::Remove(pair)) => {
                play(&mut **player, link(shisen::Move::Remove(pair)), watch)
                    .ok_or("the two cells are not a linked pair")
            }
            _ => Err("the game that is loaded has no such move"),
        }
    }
}

/// Plays every step of a move, and returns its keys unless it is refused.
fn play<A: Keys>(
    player: &mut dyn Player<A>,
    mut action: A,
    mut watch: Option<Watch<'_>>,
) -> Option<Reply> {
    loop {
        let watch = watch.as_mut().map(|watch| &mut **watch as &mut dyn FnMut(Step, &dyn Tiles));
        let answer = player.play(&action, watch);
        match A::next_step(&answer) {
            Some(next) => action = next,
            None => return action.move_keys(&answer),
        }
    }
}

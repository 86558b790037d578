//! Answers the protocol with one of our own engines.

use serde_json::json;
use tilefall_core::{Step, Tiles};
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::harness::{Player, Watch};
use {tilefall_engine as fast, tilefall_reference as reference};

use crate::keys::{Keys, describe};
use crate::message::{Reply, Request};
use crate::script::{Move, Script};

/// Answers requests, a line of JSON at a time. This is `tilefall serve`.
///
/// # Examples
///
/// ```
/// use tilefall_protocol::Server;
///
/// let mut server = Server::fast();
/// server.answer(br#"{"op":"load","game":"link","board":[[1,2,1]]}"#);
/// assert_eq!(server.answer(br#"{"op":"query","from":[0,0],"to":[0,2]}"#), r#"{"linked":false}"#);
/// assert!(server.answer(b"{}").starts_with(r#"{"error":"#));
/// ```
pub struct Server {
    is_reference: bool,
    game: Option<(Script, LoadedGame)>,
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

    pub(crate) fn reply(&mut self, request: &Request) -> Result<Reply, String> {
        if let Request::Load(load) = request {
            self.game = None;
            let script = Script::of(load)?;
            let mut game = LoadedGame::new(&script, self.is_reference);
            let reply = game.describe(Reply::new());
            self.game = Some((script, game));
            return Ok(reply);
        }
        let (script, game) = self.game.as_mut().ok_or("no game is loaded")?;
        let step = script.move_of(request)?;
        let reply = game.play(step, None)?;
        Ok(if matches!(step, Move::Query(_)) { reply } else { game.describe(reply) })
    }
}

/// A game in one of our engines, which is played just as it is in lockstep.
pub(crate) enum LoadedGame {
    Samegame(Box<dyn Player<samegame::Move>>),
    Tsu(Box<dyn Player<tsu::Turn>>),
    Puyo(Box<dyn Player<puyo::DropMove>>),
    Link(Box<dyn Player<shisen::Turn>>),
}

impl LoadedGame {
    /// Loads a script's board, and plays none of its moves.
    pub(crate) fn new(script: &Script, is_reference: bool) -> Self {
        match script {
            Script::Samegame(script) => Self::Samegame(match is_reference {
                true => Box::new(reference::samegame::Game::new(&script.board, script.rules)),
                false => {
                    Box::new(fast::samegame::Board::new(&script.board).with_rules(script.rules))
                }
            }),
            Script::Tsu(round) => Self::Tsu(match is_reference {
                true => {
                    Box::new(tsu::Ruled(reference::tsu::Field::new(&round.layout), round.rules))
                }
                false => Box::new(tsu::Ruled(fast::tsu::Field::new(&round.layout), round.rules)),
            }),
            Script::Puyo(replay) => Self::Puyo(match is_reference {
                true => Box::new(reference::puyo::Field::from_target(&replay.start)),
                false => Box::new(fast::puyo::Field::from_target(&replay.start)),
            }),
            Script::Link(script) => Self::Link(match is_reference {
                true => Box::new(shisen::Undoable::new(&script.deal)),
                false => Box::new(fast::shisen::Board::new(&script.deal)),
            }),
        }
    }

    pub(crate) fn tiles(&self) -> &dyn Tiles {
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
    pub(crate) fn play(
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
                if player.play(&tsu::Turn::Look, None).is_lost {
                    return Err("the game is lost, so no move can be made");
                }
                play(&mut **player, tsu::Turn::Drop(dropped), watch).ok_or("that is no drop")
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

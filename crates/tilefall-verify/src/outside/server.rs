//! Answers the protocol with one of our own engines.

use serde_json::json;
use tilefall_core::unwatched;

use super::game::{Move, Start};
use super::message::{Reply, Request};
use super::{fast, reference};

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
    game: Option<(Start, Game)>,
}

enum Game {
    Fast(fast::Game),
    Reference(reference::Game),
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
            let game = match self.is_reference {
                true => Game::Reference(reference::Game::new(&start)),
                false => Game::Fast(fast::Game::new(&start)),
            };
            return Ok(self.game.insert((start, game)).1.describe(Reply::new()));
        }
        let (start, game) = self.game.as_mut().ok_or("no game is loaded")?;
        let step = start.move_of(request)?;
        let reply = match game {
            Game::Fast(game) => game.play(step)?,
            Game::Reference(game) => game.play(step, unwatched)?,
        };
        Ok(if matches!(step, Move::Query(_)) { reply } else { game.describe(reply) })
    }
}

impl Game {
    fn describe(&self, reply: Reply) -> Reply {
        match self {
            Self::Fast(game) => game.describe(reply),
            Self::Reference(game) => game.describe(reply),
        }
    }
}

//! Requests in files: test vectors to write, and saved requests to read.

use tilefall_core::Game;
use tilefall_core::text::{is_fence, read_text};

use crate::cases::{Sample, numbered};
use crate::message::Request;
use crate::options::{CheckError, Options};
use crate::script::Script;
use crate::server::Server;

/// Lists the games that a [`Check`](super::Check) with these options would play, with their right
/// replies. Each request is a line of JSON, as `{"request":{...},"reply":{...}}`.
///
/// The replies are the reference's. They have no `path`, since many paths are right.
///
/// # Errors
///
/// It fails if the options are at odds.
///
/// # Examples
///
/// ```
/// use tilefall_protocol::{Options, vectors};
///
/// let first = vectors(Options::new(tilefall_core::Game::Tsu))?.next().unwrap();
/// assert!(first.starts_with(r#"{"request":{"op":"load","version":1,"game":"tsu""#));
/// # Ok::<(), tilefall_protocol::CheckError>(())
/// ```
pub fn vectors(options: Options) -> Result<impl Iterator<Item = String>, CheckError> {
    options.validate()?;
    let cases = 0..options.cases.unwrap_or(Options::CASES);
    let samples = numbered(options, cases).map(|(_, sample)| sample);
    let mut server = Server::reference();
    let line = move |request: Request| {
        let reply = server.answer(request.to_string().as_bytes());
        format!(r#"{{"request":{request},"reply":{reply}}}"#)
    };
    Ok(samples.flat_map(|sample| sample.requests).map(line))
}

/// Reads saved requests, and checks that they are valid games of this kind.
pub(crate) fn read_games(text: &[u8], game: Game) -> Result<Vec<Sample>, CheckError> {
    let text = read_text(text).map_err(|error| CheckError::Io(std::io::Error::other(error)))?;
    let loaded_as = if game == Game::Popstar { Game::Samegame } else { game };
    let mut server = Server::fast();
    let mut games: Vec<Sample> = Vec::new();
    let lines = (1..).zip(text.lines());
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty() && !is_fence(line)) {
        let invalid = |why| CheckError::Request(number, why);
        let request =
            read_request(line).map_err(|error| invalid(format!("not a request: {error}")))?;
        if let Request::Load(load) = &request {
            if ![Ok(game), Ok(loaded_as)].contains(&load.game.parse()) {
                return Err(invalid(format!("the game is `{}`, and not {game}", load.game)));
            }
            let script = Script::of(load).map_err(invalid)?;
            games.push(Sample { script, requests: Vec::new() });
        }
        // The server refuses a move that cannot be made, and one before the first `load`.
        _ = server.reply(&request).map_err(invalid)?;
        if let Some(Sample { script, requests }) = games.last_mut() {
            if let Ok(step) = script.move_of(&request) {
                script.push(step);
            }
            requests.push(request);
        }
    }
    if games.is_empty() {
        return Err(CheckError::NothingCompared("the file has no request".to_owned()));
    }
    Ok(games)
}

/// Reads a line that is a request, or a test vector that has one.
fn read_request(line: &str) -> serde_json::Result<Request> {
    let mut fields: serde_json::Value = serde_json::from_str(line)?;
    let request = fields.get_mut("request").map(serde_json::Value::take);
    serde_json::from_value(request.unwrap_or(fields))
}

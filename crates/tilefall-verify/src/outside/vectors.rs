//! Requests in files: test vectors to write, and saved requests to read.

use std::io;

use tilefall_core::text::to_utf8;

use super::cases::Sample;
use super::check::CheckError;
use super::message::Request;
use super::options::{Options, Variant};
use super::server::Server;

/// Requests with their right replies, a line of JSON each, as `{"request":{...},"reply":{...}}`.
///
/// The replies are the reference's. They have no `path`, since many paths are right.
///
/// # Examples
///
/// ```
/// use tilefall_verify::protocol::{Options, Variant, Vectors};
///
/// let first = Vectors::new(Options::new(Variant::Tsu))?.next().unwrap();
/// assert!(first.starts_with(r#"{"request":{"op":"load","version":1,"game":"tsu""#));
/// # Ok::<(), tilefall_verify::protocol::CheckError>(())
/// ```
pub struct Vectors(Box<dyn Iterator<Item = String>>);

impl Vectors {
    /// Starts the vectors of the games that a [`Check`](super::Check) with these options would play.
    ///
    /// # Errors
    ///
    /// It fails if the options are at odds.
    pub fn new(options: Options) -> Result<Self, CheckError> {
        options.validate().map_err(CheckError::Options)?;
        let cases = 0..options.cases.unwrap_or(Options::CASES);
        let samples = cases.filter_map(move |case| Sample::numbered(&options, case));
        let mut server = Server::reference();
        let line = move |request: Request| {
            let reply = server.answer(request.to_string().as_bytes());
            format!(r#"{{"request":{request},"reply":{reply}}}"#)
        };
        Ok(Self(Box::new(samples.flat_map(|sample| Vec::from_iter(sample.requests())).map(line))))
    }
}

impl Iterator for Vectors {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.next()
    }
}

/// Reads saved requests, and checks that they are games of this variant.
pub(super) fn read_requests(text: &[u8], variant: Variant) -> Result<Vec<Request>, CheckError> {
    let mut decoded = Vec::new();
    io::Read::read_to_end(&mut to_utf8(Box::new(text))?, &mut decoded)?;
    let text = String::from_utf8_lossy(&decoded).replace("\r\n", "\n");
    let mut server = Server::fast();
    let game = if variant == Variant::Popstar { Variant::Samegame } else { variant };
    let lines = (1..)
        .zip(text.trim_end_matches('\x1a').split(['\n', '\r']))
        .filter(|(_, line)| !line.trim().is_empty());
    let read = |(number, line): (usize, &str)| {
        let request = serde_json::from_str(line).and_then(|mut fields: serde_json::Value| {
            let request = fields.get_mut("request").map(serde_json::Value::take);
            serde_json::from_value(request.unwrap_or(fields))
        });
        let request =
            request.map_err(|error| format!("not a request: {error}")).and_then(|request| {
                match &request {
                    Request::Load(load)
                        if load.game != game.name() && load.game != variant.name() =>
                    {
                        Err(format!("the game is `{}`, and not {variant}", load.game))
                    }
                    _ => server.reply(&request).map(|_| request),
                }
            });
        request.map_err(|why| CheckError::Request(number, why))
    };
    let requests: Vec<Request> = lines.map(read).collect::<Result<_, _>>()?;
    if requests.is_empty() {
        Err(CheckError::NothingCompared("the file has no request".to_owned()))
    } else {
        Ok(requests)
    }
}

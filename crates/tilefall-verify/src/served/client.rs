//! Sends each line to both servers, compares their replies with the expected one, and reports.

use std::collections::VecDeque;

use serde_json::Value;
use tilefall_lockstep::harness::{Failure, Mismatch, Session, catch_panic};

use super::{LONG_GAME, MANY_GAMES, MANY_REFUSALS, Played};
use tilefall_protocol::Server;

/// The requests after the latest `load` that a report shows.
const LATEST_REQUESTS: usize = 12;
/// The characters of a `load` that a report shows.
const LOAD_LENGTH: usize = 1500;
/// The characters of any other request, or of a value, that a report shows.
const VALUE_LENGTH: usize = 200;

const FAST: &str = "serve";
const REFERENCE: &str = "serve --engine reference";

/// What is wrong with a reply: the place in it, the expected value and the actual one.
struct Wrong(String, String, String);

pub(super) struct Client<'a> {
    pub(super) session: &'a mut Session,
    servers: [(&'static str, Server); 2],
    requests: usize,
    games: usize,
    /// The latest `load`, and the counts and the last requests since.
    load: String,
    since_load: usize,
    refusals: usize,
    latest: VecDeque<String>,
}

impl<'a> Client<'a> {
    /// Starts two servers, and lets `play` use them.
    pub(super) fn run(
        job: &'static str,
        session: &'a mut Session,
        play: impl FnOnce(&mut Self) -> Played,
    ) -> Result<(), Box<Failure>> {
        session.begin_case();
        let mut client = Self {
            session,
            servers: [(FAST, Server::fast()), (REFERENCE, Server::reference())],
            requests: 0,
            games: 0,
            load: String::new(),
            since_load: 0,
            refusals: 0,
            latest: VecDeque::new(),
        };
        let played = catch_panic(|| play(&mut client)).unwrap_or_else(|(place, message)| {
            Err(Mismatch::new(FAST, format!("a panic{place}"), "no panic", message))
        });
        played.map_err(|mismatch| Box::new(Failure::new(job, client.transcript(), mismatch)))
    }

    /// Starts a game, whose position must have just these keys and values.
    pub(super) fn load(&mut self, request: &Value, expected: &Value) -> Played {
        self.games += 1;
        self.session.cover_if(self.games > 255, MANY_GAMES);
        self.send(request.to_string(), true, |_, reply| compare(expected, reply))
    }

    /// Plays a move, whose reply must have just these keys and values.
    pub(super) fn play(&mut self, request: &Value, expected: &Value) -> Played {
        self.session.tally.moves += 1;
        self.send(request.to_string(), false, |_, reply| compare(expected, reply))
    }

    /// Sends a query. Only the optimized engine gives a path, which `walk` checks.
    pub(super) fn query(
        &mut self,
        request: &Value,
        is_linked: bool,
        walk: impl Fn(&Value) -> Result<(), &'static str>,
    ) -> Played {
        self.session.tally.moves += 1;
        let mut expected = serde_json::json!({ "linked": is_linked });
        self.send(request.to_string(), false, |server, reply| {
            let path = &reply["path"];
            if server == FAST && is_linked && reply["linked"] == true {
                walk(path).map_err(|rule| Wrong("`path`".into(), rule.into(), shown(path)))?;
                expected["path"] = path.clone();
            } else if let Some(keys) = expected.as_object_mut() {
                keys.remove("path");
            }
            compare(&expected, reply)
        })
    }

    /// Sends a bad line, which must get nothing but an error that has the words of `cause`.
    pub(super) fn refused(&mut self, line: impl ToString, cause: &str) -> Played {
        self.refusals += 1;
        self.session.cover_if(self.refusals > 255, MANY_REFUSALS);
        self.send(line.to_string(), false, |_, reply| {
            let has_one_key = reply.as_object().is_some_and(|keys| keys.len() == 1);
            match reply["error"].as_str() {
                Some(error) if has_one_key && error.contains(cause) => Ok(()),
                _ => {
                    Err(Wrong("the error".into(), format!("one that says `{cause}`"), shown(reply)))
                }
            }
        })
    }

    /// Records how many moves changed the board in the game that is over.
    pub(super) fn end_game(&mut self, moves: usize) {
        self.session.cover_if(moves > 255, LONG_GAME);
    }

    fn send(
        &mut self,
        line: String,
        is_load: bool,
        mut check: impl FnMut(&str, &Value) -> Result<(), Wrong>,
    ) -> Played {
        let line = respelled(line, self.requests);
        self.record(&line, is_load);
        for (name, server) in &mut self.servers {
            let text = server.answer(line.as_bytes());
            let checked = match serde_json::from_str(&text) {
                Ok(reply) if !text.contains('\n') => check(name, &reply),
                _ => {
                    Err(Wrong("the text".into(), "a line of JSON".into(), cut(&text, VALUE_LENGTH)))
                }
            };
            self.session.compared(checked.is_ok());
            if let Err(Wrong(place, expected, actual)) = checked {
                let step = format!("{place} in the reply to the last request");
                return Err(Mismatch::new(name, step, expected, actual));
            }
        }
        Ok(())
    }

    fn record(&mut self, line: &str, is_load: bool) {
        self.requests += 1;
        if is_load {
            self.load = cut(line, LOAD_LENGTH);
            self.since_load = 0;
            self.refusals = 0;
            self.latest.clear();
            return;
        }
        self.since_load += 1;
        if self.latest.len() == LATEST_REQUESTS {
            self.latest.pop_front();
        }
        self.latest.push_back(cut(line, VALUE_LENGTH));
    }

    fn transcript(&self) -> String {
        let mut lines = vec![format!(
            "(game {} of this server, up to its request {})",
            self.games, self.requests
        )];
        lines.push(self.load.clone());
        if self.since_load > self.latest.len() {
            lines.push(format!("({} requests are left out)", self.since_load - self.latest.len()));
        }
        lines.extend(self.latest.iter().cloned());
        lines.join("\n")
    }
}

/// Writes a request in one of the ways in which programs write JSON. A long or unreadable one stays.
fn respelled(line: String, turn: usize) -> String {
    const TURNS: usize = 7;
    let is_respelled = turn % TURNS < 3 && line.len() <= LOAD_LENGTH;
    let Some(Ok(Value::Object(keys))) = is_respelled.then(|| serde_json::from_str(&line)) else {
        return line;
    };
    let written = |colon| keys.iter().map(move |(key, value)| format!("{key:?}{colon}{value}"));
    match turn % TURNS {
        0 => format!("{{{}}}", Vec::from_iter(written(": ")).join(", ").replace("],[", "], [")),
        1 => format!("\t{{ {} }}\r", Vec::from_iter(written(" : ").rev()).join(" ,")),
        _ => line.replace(r#""op""#, r#""\u006fp""#).replace(r#""load""#, r#""l\u006fad""#),
    }
}

/// Finds the first key that differs and, in a board, the first cell.
fn compare(expected: &Value, actual: &Value) -> Result<(), Wrong> {
    if expected == actual {
        return Ok(());
    }
    let keys =
        [expected, actual].into_iter().filter_map(Value::as_object).flat_map(|keys| keys.keys());
    let mut differing = keys.filter(|&key| expected.get(key) != actual.get(key));
    let Some(key) = differing.next().filter(|_| actual.get("error").is_none()) else {
        return Err(Wrong("the keys".into(), shown(expected), shown(actual)));
    };
    let mut place = format!("`{key}`");
    let mut expected = &expected[key];
    let mut actual = &actual[key];
    while let (Value::Array(ours), Value::Array(theirs)) = (expected, actual) {
        let Some(index) = ours.iter().zip(theirs).position(|(one, other)| one != other) else {
            let place = format!("the length of {place}");
            return Err(Wrong(place, ours.len().to_string(), theirs.len().to_string()));
        };
        place += &format!("[{index}]");
        expected = &ours[index];
        actual = &theirs[index];
    }
    Err(Wrong(place, shown(expected), shown(actual)))
}

fn shown(value: &Value) -> String {
    cut(&value.to_string(), VALUE_LENGTH)
}

/// Keeps both ends of a long line, since the keys of a `load` stand on both sides of its board.
fn cut(line: &str, length: usize) -> String {
    let ends = line.get(..length / 2).zip(line.get(line.len().saturating_sub(length / 2)..));
    match ends {
        Some((start, end)) if line.len() > length => format!("{start} ... {end}"),
        _ => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn report(play: impl FnOnce(&mut Client<'_>) -> Played) -> String {
        Client::run("serve", &mut Session::default(), play).unwrap_err().to_string()
    }

    #[test]
    fn a_long_game_has_a_short_report_that_names_the_cell() {
        let mut row = [1, 2].repeat(1000);
        let report = report(|client| {
            let load = json!({ "op": "load", "game": "puyo", "board": [row] });
            client.load(&load, &json!({ "board": [row] }))?;
            (0..300).try_for_each(|_| client.refused("{}", "not a request"))?;
            let drop =
                json!({ "op": "drop", "axis": 3, "child": 4, "column": 0, "rotation": "right" });
            let mut top = vec![0; row.len()];
            top[..2].copy_from_slice(&[3, 4]);
            row[1500] = 9;
            client.play(&drop, &json!({ "chains": 0, "board": [top, row] }))
        });
        assert!(report.len() < 8000 && report.contains("`board`[1][1500]"), "{report}");
    }

    #[test]
    fn a_missing_key_an_extra_one_and_a_wrong_cause_all_fail() {
        let load = json!({ "op": "load", "game": "link", "board": [[1]] });
        let more = json!({ "board": [[1]], "pairs": 0, "lost": false });
        assert!(report(|client| client.load(&load, &more)).contains("`lost`"));
        assert!(
            report(|client| client.load(&load, &json!({ "board": [[1]] }))).contains("`pairs`")
        );
        assert!(report(|client| client.refused("{}", "off the board")).contains("not a request"));
    }
}

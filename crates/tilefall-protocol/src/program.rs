//! An engine in another process, and the ways in which one fails to speak the protocol.

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};
use tilefall_core::text::{cut, quote};
use tilefall_process::{Dialogue, Ending, TimeLimit};

use crate::message::{Reply, Request};
use crate::responder::{Answer, Cause, Fault, Responder};

/// How long an engine has to write its last and exit, once its input has ended.
const GRACE: TimeLimit =
    TimeLimit { processor: Duration::from_secs(1), idle: Duration::from_secs(1) };
/// The least time that is allowed for the first reply, which includes starting up.
const START_TIME: Duration = Duration::from_secs(5);
/// The lines that are read after the last reply, in wait for the engine's exit.
const MOST_LAST_LINES: usize = 1000;
const ONLY_REPLIES: &str = "Anything but replies belongs on standard error";

pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    time_limit: Duration,
    ignored: Vec<String>,
    running: Option<Dialogue>,
    /// The replies that the running process has given.
    replies: u64,
    slowest: Duration,
    has_timed_out: bool,
    /// The standard error of the latest process that has ended.
    stderr: String,
}

impl Program {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>, time_limit: Duration) -> Self {
        Self {
            name,
            arguments,
            time_limit,
            ignored: Vec::new(),
            running: None,
            replies: 0,
            slowest: Duration::ZERO,
            has_timed_out: false,
            stderr: String::new(),
        }
    }

    /// Returns the time for the next reply. Shrinking a hang waits it out many times, so from then on
    /// it is only a multiple of the slowest reply so far.
    fn limit(&self) -> TimeLimit {
        let limit = TimeLimit::new(self.time_limit);
        if self.replies == 0 {
            return TimeLimit {
                processor: limit.processor.max(START_TIME),
                idle: limit.idle.max(START_TIME),
            };
        }
        if !self.has_timed_out {
            return limit;
        }
        let usual = 4 * self.slowest + Duration::from_millis(100);
        TimeLimit { processor: limit.processor.min(usual), idle: limit.idle.min(usual) }
    }

    fn explain(&mut self, engine: &mut Dialogue, ending: Ending) -> io::Result<Fault> {
        let partial = String::from_utf8_lossy(engine.unread().trim_ascii()).into_owned();
        self.has_timed_out |= matches!(ending, Ending::OutOfTime | Ending::Idle);
        Ok(match ending {
            Ending::Flooded => Cause::Flood
                .fault("the engine floods its output: it wrote 16 MB with no reply on a line"),
            Ending::OutOfMemory => Cause::Flood.fault("the engine's memory grew past 4 GB"),
            Ending::OutOfTime | Ending::Idle if !partial.is_empty() => Cause::Malformed
                .fault(format!("the engine wrote {} and no line break after it", quote(&partial))),
            Ending::Idle if self.replies == 0 && engine.close(GRACE)?.is_ok() => Cause::NoFlush.fault(
                "the engine replied only once its input had ended: it must read a line at a time, \
                and flush its output after each reply",
            ),
            Ending::Idle => Cause::Timeout.fault(
                "the engine hangs: it sleeps or waits, and gives no reply. If it has one ready, it \
                must flush its output",
            ),
            Ending::OutOfTime => Cause::Timeout.fault(format!(
                "the engine hangs: it gave no reply within {:?} of processor time",
                self.time_limit
            )),
            Ending::Exited(0) => Cause::Crash.fault(
                "the engine exited with code 0 and no reply; it must go on until its input ends",
            ),
            _ => Cause::Crash.fault(format!("the engine crashed with no reply: {ending}")),
        })
    }
}

impl Responder for Program {
    fn ask(&mut self, request: &Request) -> io::Result<Result<Answer, Fault>> {
        let mut engine = match self.running.take() {
            Some(engine) => engine,
            None => Dialogue::start(&self.name, &self.arguments)?,
        };
        let start = Instant::now();
        let answer = match engine.exchange(format!("{request}\n").as_bytes(), self.limit())? {
            Ok(line) => read_reply(&line, self.replies == 0, &self.ignored)
                .and_then(|answer| extra_output(engine.unread()).map(|()| answer)),
            Err(ending) => Err(self.explain(&mut engine, ending)?),
        };
        self.running = Some(engine);
        if answer.is_ok() {
            self.replies += 1;
            self.slowest = self.slowest.max(start.elapsed());
        } else {
            self.restart();
        }
        Ok(answer)
    }

    fn ignore(&mut self, key: &str) {
        self.ignored.push(key.to_owned());
    }

    fn restart(&mut self) {
        if let Some(engine) = self.running.take() {
            self.stderr = engine.into_stderr();
        }
        self.replies = 0;
    }

    fn finish(&mut self) -> Result<Option<String>, Fault> {
        let Some(engine) = &mut self.running else { return Ok(None) };
        let result = see_out(engine);
        self.restart();
        result
    }

    fn stderr(&mut self) -> String {
        self.restart();
        self.stderr.clone()
    }
}

/// Ends an engine's input, and waits for it to exit. It returns something to warn of, or a fault.
fn see_out(engine: &mut Dialogue) -> Result<Option<String>, Fault> {
    let mut warning = None;
    for _ in 0..MOST_LAST_LINES {
        match engine.close(GRACE) {
            Ok(Ok(line)) if line.trim_ascii_start().starts_with(b"{") => extra_output(&line)?,
            Ok(Ok(_)) => warning = Some("the engine wrote more after its last reply"),
            Ok(Err(Ending::Exited(0))) | Err(_) => break,
            Ok(Err(Ending::OutOfTime | Ending::Idle)) => {
                warning = Some("the engine did not exit at the end of its input, and was killed");
                break;
            }
            Ok(Err(ending)) => {
                let message = format!("the engine crashed at the end of its input: {ending}");
                return Err(Cause::Crash.fault(message));
            }
        }
    }
    Ok(warning.map(str::to_owned))
}

fn extra_output(unread: &[u8]) -> Result<(), Fault> {
    let extra = String::from_utf8_lossy(unread.trim_ascii());
    let Some(line) = extra.lines().next() else { return Ok(()) };
    let (cause, what) = if unread.len() > 4096 {
        (Cause::Flood, "floods its output")
    } else {
        (Cause::Malformed, "wrote more than one line for a request")
    };
    let line = quote(line);
    Err(cause.fault(format!("the engine {what}: its reply is followed by {line}. {ONLY_REPLIES}")))
}

fn read_reply(line: &[u8], is_first: bool, ignored: &[String]) -> Result<Answer, Fault> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.starts_with(b"{")
        && let Ok(reply) = serde_json::from_slice(line)
    {
        return Ok((reply, Vec::new()));
    }
    let shown = quote(String::from_utf8_lossy(line));
    let advice =
        if is_first { "A banner or a prompt belongs on standard error" } else { ONLY_REPLIES };
    let mut fields: Map<String, Value> = serde_json::from_slice(line).map_err(|error| {
        Cause::Malformed.fault(match line {
            b"{" => "the engine's reply is JSON on several lines, and must be on one".to_owned(),
            [b'{', ..] => format!("the engine's reply is broken JSON ({error}): {shown}"),
            _ => format!("the engine wrote {shown}, which is not a JSON object. {advice}"),
        })
    })?;
    fields.retain(|key, _| key == "error" || !ignored.contains(key));
    read_fields(fields)
}

/// Reads a reply that has an error, an unknown key, or a value in an unusual form.
fn read_fields(mut fields: Map<String, Value>) -> Result<Answer, Fault> {
    fields.retain(|_, value| !value.is_null());
    if let Some(error) = fields.get("error") {
        let text = error.as_str().map_or_else(|| error.to_string(), str::to_owned);
        return Err(
            Cause::Error.fault(format!("the engine answered with an error: {}", cut(&text, 500)))
        );
    }
    let mut known = Map::new();
    for &key in Reply::KEYS {
        let Some(mut value) = fields.remove(key) else { continue };
        make_integers(&mut value);
        let alone = Map::from_iter([(key.to_owned(), value.clone())]);
        if let Err(error) = serde_json::from_value::<Reply>(alone.into()) {
            let fault = Cause::WrongValue.fault(format!("`{key}` has the wrong form: {error}"));
            return Err(Fault { key: Some((key, value)), ..fault });
        }
        known.insert(key.to_owned(), value);
    }
    let unknown = fields.into_iter().map(|(key, _)| key).collect();
    Ok((serde_json::from_value(known.into()).unwrap_or_default(), unknown))
}

/// Some languages write every number as `4.0`.
fn make_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_integers),
        Value::Number(number) if number.is_f64() => {
            let whole =
                number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
            *value = whole.map_or_else(|| value.clone(), |whole| (whole as i64).into());
        }
        _ => {}
    }
}

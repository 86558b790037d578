//! `tilefall serve`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

use anyhow::Result;
use tilefall_core::text::to_utf8;
use tilefall_verify::protocol::Server;

use crate::files::Source;
use crate::options::EngineChoice;
use crate::terminal;

const LONGEST_REQUEST: u64 = 64 << 20;
const TOO_LONG: &str = r#"{"error":"a request is at most 64 MB long"}"#;

/// Answer the engine protocol, as a simulator for any language
///
/// Each line of standard input is a request in JSON, and gets one line in reply, at once. A bad
/// request gets `{"error": "..."}`.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  > {\"op\":\"load\",\"game\":\"samegame\",\"board\":[[1,1,2]]}\n  > {\"op\":\"click\",\"cell\":[0,0]}"
)]
pub struct Args {
    /// The engine that answers
    #[arg(long, value_enum, default_value = "fast")]
    engine: EngineChoice,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut server = match self.engine {
            EngineChoice::Fast => Server::fast(),
            EngineChoice::Reference => Server::reference(),
        };
        let mut input = BufReader::new(to_utf8(Source::StandardInput.open()?));
        let mut output = io::stdout().lock();
        let mut line = Vec::new();
        while input.by_ref().take(LONGEST_REQUEST).read_until(b'\n', &mut line)? > 0 {
            let request = line.strip_suffix(b"\x1a").unwrap_or(&line).trim_ascii();
            let reply = if line.len() as u64 == LONGEST_REQUEST && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                Some(TOO_LONG.to_owned())
            } else {
                (!request.is_empty()).then(|| server.answer(request))
            };
            if let Some(reply) = reply {
                let written = output.write_all((reply + "\n").as_bytes());
                if !terminal::is_still_read(written.and_then(|()| output.flush()))? {
                    break;
                }
            }
            line.clear();
        }
        Ok(ExitCode::SUCCESS)
    }
}

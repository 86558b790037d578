//! `cargo xtask record`.

use std::fmt::Write;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use tilefall::print_line;
use tilefall_judge::{Engine, InputSpec, Scope};
use tilefall_lockstep::generate::Choices;
use tilefall_process::Ending;

use crate::options::{self, GameCommand};
use crate::workspace;

/// A recording grows to this size, and takes no input that is longer than a twentieth of it.
const BYTES: usize = 80_000;
const MOST_INPUTS_TRIED: u64 = 10_000;

/// Record a compiled original's answers to generated inputs, for every verify run to check
///
/// Each replaces crates/tilefall-verify/recorded/GAME.txt.
#[derive(clap::Args)]
pub struct Args {
    /// An original program. May be repeated
    #[arg(long, required = true, value_name = "GAME=COMMAND", value_parser = options::game_command)]
    original: Vec<GameCommand>,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        for command in &self.original {
            let (text, runs) =
                record(command).with_context(|| format!("cannot record `{}`", command.program))?;
            let path = workspace::root()
                .join(format!("crates/tilefall-verify/recorded/{}.txt", command.game));
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            print_line(format_args!("recorded {runs} runs in {}", workspace::display_path(&path)))?;
        }
        Ok(true)
    }
}

fn record(command: &GameCommand) -> Result<(String, usize)> {
    let problem = command.problem;
    let program = command.to_program();
    let mut text = format!(
        "What the original {problem} program printed. `cargo xtask record` wrote this file.\n"
    );
    let mut runs = 0;
    for number in 0..MOST_INPUTS_TRIED {
        let choices = &mut Choices::seeded(1, number);
        let boards = (problem.description().has_many_boards && number % 4 == 3).then_some(2);
        let spec = InputSpec { scope: Scope::Wide, boards, ..InputSpec::default() };
        let input = problem.generate(&spec, choices).to_string();
        // Where the C++ is undefined, what it prints depends on the compiler.
        if input.len() > BYTES / 20
            || problem.run(Engine::Literal, input.as_bytes(), io::sink()).is_err()
        {
            continue;
        }
        let run = program.run(input.as_bytes())?;
        let output = String::from_utf8(run.stdout)?;
        ensure!(run.ending == Ending::Exited(0), "on input {number}, {}", run.ending);
        ensure!(
            output.ends_with('\n'),
            "on input {number}, its output does not end with a line break"
        );
        write!(text, "--- input\n{input}--- output\n{output}")?;
        runs += 1;
        if text.len() >= BYTES {
            break;
        }
    }
    ensure!(text.len() >= BYTES, "literal mode is undefined on nearly every input");
    Ok((text, runs))
}

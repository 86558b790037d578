//! `tilefall check`.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tilefall_verify::judge::{ProblemId, Rejection, RunError};

use crate::files::Source;
use crate::{options, reading, terminal};

/// testlib's code for a fault on the judge's side.
pub const CANNOT_JUDGE: u8 = 3;

/// Judge one output
///
/// Exits as a testlib checker does: 0 right, 1 wrong, 2 malformed, 3 bad input. So it also serves
/// as `oj test --judge-command 'tilefall check GAME'`.
#[derive(clap::Args)]
#[command(override_usage = "tilefall check <GAME> <INPUT> <OUTPUT> [ANSWER]\n       \
    tilefall check <GAME> --protocol icpc <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT")]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: ProblemId,
    /// The judge's input
    input: PathBuf,
    /// The output to judge, or `-` for standard input
    output: PathBuf,
    /// The setter's answer. It is not needed, but it is checked too
    answer: Option<PathBuf>,
    /// Whose arguments and exit codes to use
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Protocol {
    /// INPUT OUTPUT \[ANSWER\]; exits with 0, 1, 2 or 3
    #[value(help = "INPUT OUTPUT [ANSWER]; exits with 0, 1, 2 or 3")]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input; exits with 42 or 43
    Icpc,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.protocol == Protocol::Testlib {
            let verdict = self.judge(&self.output, self.answer.as_deref())?;
            terminal::say(describe(&verdict));
            return Ok(verdict.map_or_else(|why| 1 + u8::from(why.malformed), |()| 0).into());
        }
        let folder =
            self.answer.as_ref().context("the icpc protocol takes INPUT ANSWER FEEDBACK_DIR")?;
        let verdict = self.judge("-".as_ref(), Some(&self.output))?;
        let path = folder.join("judgemessage.txt");
        (OpenOptions::new().create(true).append(true).open(&path))
            .and_then(|mut file| writeln!(file, "{}", describe(&verdict)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(ExitCode::from(if verdict.is_ok() { 42 } else { 43 }))
    }

    fn judge(&self, output: &Path, answer: Option<&Path>) -> Result<Result<(), Rejection>> {
        let piped =
            [&*self.input, output].into_iter().chain(answer).filter(|&path| path == Path::new("-"));
        ensure!(piped.count() < 2, "only one file can come from standard input");
        let source = Source::new(Some(&self.input));
        let input = source.read()?;
        reading::note_left_out_of(self.problem, &input);
        let check = |output: &[u8]| match self.problem.check(&input, output) {
            Err(RunError::Read(error)) => Err(source.error(error)),
            verdict => Ok(verdict?),
        };
        if let Some(answer) = answer.map(|path| Source::new(Some(path))) {
            let text = answer.read()?;
            // Judges pass an empty file where the setter gave no answer.
            if let (false, Err(why)) = (text.trim_ascii().is_empty(), check(&text)?) {
                bail!("the answer in {} is itself wrong: {why}", answer.name());
            }
        }
        check(&Source::new(Some(output)).read()?)
    }
}

fn describe(verdict: &Result<(), Rejection>) -> String {
    match verdict {
        Ok(()) => "ok".to_owned(),
        Err(why) if why.malformed => format!("wrong output format: {why}"),
        Err(why) => format!("wrong answer: {why}"),
    }
}

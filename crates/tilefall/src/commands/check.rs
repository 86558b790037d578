//! `tilefall check`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tilefall_core::text::escape;
use tilefall_judge::{Problem, Rejection, RunError};

use crate::files::Source;
use crate::options::{Protocol, TestLabels};
use crate::{options, reading, saving, terminal};

/// testlib's code for a fault on the judge's side.
pub const CANNOT_JUDGE: u8 = 3;

/// Judge one output
///
/// Exits as a testlib checker does: 0 right, 1 wrong, 2 malformed or missing, 3 bad input. So it also
/// serves as `oj test --judge-command 'tilefall check GAME'`. Under the ICPC protocol it exits with
/// 42 or 43, and writes judgemessage.txt.
#[derive(clap::Args)]
#[command(
    override_usage = "tilefall check <GAME> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]\n       \
    tilefall check <GAME> --protocol icpc <INPUT> <ANSWER> <FEEDBACK_DIR> [FLAGS]... < OUTPUT"
)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
    /// The judge's input
    input: PathBuf,
    /// The output to judge, or `-` for standard input
    output: PathBuf,
    /// The setter's answer. It is not needed, but it is checked too
    answer: Option<PathBuf>,
    /// A new or empty file for the verdict, or an earlier report. It is XML if `-appes` follows
    #[arg(allow_hyphen_values = true)]
    report: Option<OsString>,
    // This is apart from the rest so that options may follow it, as testlib allows.
    #[arg(hide = true, allow_hyphen_values = true)]
    report_format: Option<OsString>,
    #[arg(hide = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,
    /// Whose arguments and exit codes to use
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
    #[command(flatten)]
    labels: TestLabels,
}

/// A verdict, in each of testlib's forms.
#[derive(Clone, Copy, PartialEq)]
struct Outcome {
    code: u8,
    words: &'static str,
    xml: &'static str,
}

const ACCEPTED: Outcome = Outcome { code: 0, words: "ok", xml: "accepted" };
const WRONG: Outcome = Outcome { code: 1, words: "wrong answer", xml: "wrong-answer" };
const MALFORMED: Outcome =
    Outcome { code: 2, words: "wrong output format", xml: "presentation-error" };
const FAILED: Outcome = Outcome { code: CANNOT_JUDGE, words: "FAIL", xml: "fail" };

const XML_START: &str = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "#;

struct Verdict {
    outcome: Outcome,
    reason: String,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let extras =
            Vec::from_iter(self.report.iter().chain(&self.report_format).chain(&self.rest));
        match self.protocol {
            Protocol::Testlib => self.run_testlib(&extras),
            Protocol::Icpc => self.run_icpc(&extras),
        }
    }

    fn run_testlib(&self, extras: &[&OsString]) -> Result<ExitCode> {
        let is_xml = extras.get(1).is_some_and(|&word| word == "-appes" || word == "-APPES");
        let is_path = extras.first().is_some_and(|word| !word.as_encoded_bytes().starts_with(b"-"));
        if let Some(word) = extras.get(if is_path { 1 + usize::from(is_xml) } else { 0 }) {
            bail!("unexpected argument `{}`; only REPORT and -appes follow ANSWER", word.display());
        }
        let report = extras.first().map(Path::new);
        report.map_or(Ok(()), |report| self.check_replaceable(report))?;

        let verdict = self.judge(&self.output, self.answer.as_deref(), false);
        let failure = verdict.as_ref().err().map(|error| escape(&format!("{error:#}")));
        let failure = Verdict { outcome: FAILED, reason: failure.unwrap_or_default() };
        if let Some(path) = report {
            let verdict = verdict.as_ref().unwrap_or(&failure);
            fs::write(path, if is_xml { verdict.xml() } else { verdict.line() } + "\n")
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let verdict = verdict?;
        terminal::say(verdict.line());
        Ok(verdict.outcome.code.into())
    }

    fn run_icpc(&self, flags: &[&OsString]) -> Result<ExitCode> {
        options::refuse_unused("the ICPC protocol", &self.labels.given())?;
        let folder =
            self.answer.as_ref().context("the icpc protocol takes INPUT ANSWER FEEDBACK_DIR")?;
        // A Puyo plan has no one layout to compare with. Case always matters.
        let is_spacing =
            |flag: &OsString| flag == "space_change_sensitive" && self.problem.has_one_answer();
        let checks_spacing = flags.iter().any(|flag| is_spacing(flag));
        let verdict = self.judge("-".as_ref(), Some(&self.output), checks_spacing)?;

        let mut message = verdict.line();
        let unused = flags.iter().filter(|&&flag| flag != "case_sensitive" && !is_spacing(flag));
        let unused = Vec::from_iter(unused.map(|flag| escape(&flag.to_string_lossy())));
        if !unused.is_empty() {
            message += &format!("\nnote: these flags have no effect: {}", unused.join(" "));
        }
        saving::append(&folder.join("judgemessage.txt"), &(message + "\n"))?;
        Ok(self.protocol.exit_code(verdict.outcome == ACCEPTED))
    }

    fn judge(&self, output: &Path, answer: Option<&Path>, checks_spacing: bool) -> Result<Verdict> {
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
        let mut model = None;
        if let Some(answer) = answer.map(|path| Source::new(Some(path))) {
            // Judges pass an empty file where the setter gave no answer.
            model = Some(answer.read()?).filter(|text| !text.trim_ascii().is_empty());
            if let Some(Err(why)) = model.as_deref().map(check).transpose()? {
                bail!("the answer in {} is itself wrong: {why}", answer.name());
            }
        }
        if output != Path::new("-") && matches!(output.try_exists(), Ok(false)) {
            // A bad input is the judge's fault, whatever became of the output.
            _ = check(b"")?;
            let reason = format!("there is no output file {}", output.display());
            return Ok(Verdict { outcome: MALFORMED, reason: escape(&reason) });
        }
        let output = Source::new(Some(output)).read()?;
        let verdict = Verdict::from(check(&output)?);
        if verdict.outcome != ACCEPTED || !checks_spacing {
            return Ok(verdict);
        }
        let model = match model {
            Some(model) => model,
            None => self.problem.answer(&*self.problem.read(&input)?)?.into(),
        };
        Ok(if output == model { verdict } else { Verdict::of_spacing(&model, &output) })
    }

    /// testlib replaces the report file. One argument too many must not cost anyone a file, though.
    fn check_replaceable(&self, report: &Path) -> Result<()> {
        let real_path = fs::canonicalize(report).ok().filter(|path| path.is_file());
        let mut given = [&self.input, &self.output].into_iter().chain(&self.answer);
        ensure!(
            real_path.is_none() || !given.any(|path| fs::canonicalize(path).ok() == real_path),
            "{} is one of the files to read, so it is left alone",
            report.display()
        );
        saving::check_replaceable(report, "an earlier report", is_report)
            .context("the fourth file is where the report goes")
    }
}

/// Whether a text is just what `check` writes to a report file.
fn is_report(text: &str) -> bool {
    let Some((line, "")) = text.split_once('\n') else { return false };
    let is_rejection = |outcome: &Outcome| line.starts_with(&format!("{}: ", outcome.words));
    line == ACCEPTED.words
        || [WRONG, MALFORMED, FAILED].iter().any(is_rejection)
        || line.starts_with(XML_START)
}

impl From<Result<(), Rejection>> for Verdict {
    fn from(verdict: Result<(), Rejection>) -> Self {
        match verdict {
            Ok(()) => Self { outcome: ACCEPTED, reason: String::new() },
            Err(why) if why.malformed => Self { outcome: MALFORMED, reason: why.message },
            Err(why) => Self { outcome: WRONG, reason: why.message },
        }
    }
}

impl Verdict {
    /// Makes the verdict on an output that has the words of `model`, but not its bytes.
    fn of_spacing(model: &[u8], output: &[u8]) -> Self {
        let same = model.iter().zip(output).take_while(|(a, b)| a == b);
        let line = 1 + same.filter(|&(&byte, _)| byte == b'\n').count();
        let reason = format!("line {line}: the white space differs from the answer's");
        Self { outcome: MALFORMED, reason }
    }

    fn line(&self) -> String {
        let separator = if self.reason.is_empty() { "" } else { ": " };
        format!("{}{separator}{}", self.outcome.words, self.reason)
    }

    /// Writes testlib's XML. It is all ASCII, so testlib's own label for the encoding holds.
    fn xml(&self) -> String {
        let text = self.reason.chars().map(|character| match character {
            '&' => "&amp;".to_owned(),
            '<' => "&lt;".to_owned(),
            '>' => "&gt;".to_owned(),
            '"' => "&quot;".to_owned(),
            ' '..='~' => character.to_string(),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => ".".to_owned(),
            _ => format!("&#{};", u32::from(character)),
        });
        let outcome = self.outcome.xml;
        let text = String::from_iter(text);
        format!(r#"{XML_START}"{outcome}">{text}</result>"#)
    }
}

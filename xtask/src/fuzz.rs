//! `cargo xtask fuzz`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tilefall::{PERCENT_DONE, count, print_line, progress_bar};
use tilefall_lockstep::harness::AnyProperty;
use tilefall_verify::PROPERTIES;
use xshell::{Shell, cmd};

use crate::{options, workspace};

/// A case that takes this many seconds is reported as a hang.
const HANG_SECONDS: &str = "-timeout=30";

/// Run the fuzz targets in turn
///
/// Each starts from fuzz/seeds/TARGET, and keeps what it learns in fuzz/corpus/TARGET.
#[derive(clap::Args)]
pub struct Args {
    /// Only this target
    #[arg(value_parser = options::property())]
    target: Option<AnyProperty>,
    /// Seconds for each target
    #[arg(long, value_name = "S", default_value = "30", value_parser = tilefall::seconds::parse)]
    time: Duration,
    /// Use nightly Rust with AddressSanitizer, which is several times slower
    #[arg(long)]
    nightly: bool,
    /// Afterwards, and after a finding too, drop from the corpus what adds no coverage
    #[arg(long)]
    minimize: bool,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let shell = workspace::shell()?;
        require_fuzzer(&shell)?;
        if self.nightly {
            // `cargo xtask` has set this to the toolchain that it runs on.
            shell.set_var("RUSTUP_TOOLCHAIN", "nightly");
            let version = cmd!(shell, "rustup run nightly rustc --version").quiet().output();
            ensure!(
                version.is_ok(),
                "nightly Rust is missing; run `rustup toolchain install nightly`"
            );
        }
        let sanitizer = self.sanitizer();
        let name = self.target.map(|property| property.name);
        cmd!(shell, "cargo fuzz build --sanitizer {sanitizer} {name...}").run()?;

        let mut passed = true;
        for property in
            PROPERTIES.iter().filter(|property| name.is_none_or(|name| name == property.name))
        {
            passed &= self.fuzz(&shell, property.name)?;
            if self.minimize {
                self.minimize_corpus(&shell, property.name)?;
            }
        }
        Ok(passed)
    }

    fn sanitizer(&self) -> &'static str {
        if self.nightly { "address" } else { "none" }
    }

    fn minimize_corpus(&self, shell: &Shell, name: &str) -> Result<()> {
        let files = || shell.read_dir(format!("fuzz/corpus/{name}")).map(|files| files.len());
        let before = files()?;
        let sanitizer = self.sanitizer();
        let merge = cmd!(shell, "cargo fuzz cmin --sanitizer {sanitizer} {name} -- {HANG_SECONDS}");
        let output = merge.ignore_status().output()?;
        // cargo-fuzz exits with 0 even if the merge fails.
        if !output.status.success() || String::from_utf8_lossy(&output.stdout).contains("Failed") {
            tilefall::say(String::from_utf8_lossy(&output.stderr));
            bail!("the corpus of {name} could not be minimized");
        }
        print_line(format_args!("{name}: the corpus keeps {} of {before} inputs", files()?))
    }

    fn fuzz(&self, shell: &Shell, name: &str) -> Result<bool> {
        let seconds = self.time.as_secs_f64().ceil().min(i32::MAX.into()) as u64;
        let sanitizer = self.sanitizer();
        let time = format!("-max_total_time={seconds}");
        // The target finds its seeds itself, as it does for anyone who types this.
        let run = cmd!(shell, "cargo fuzz run --sanitizer {sanitizer} {name}");
        let mut command = Command::from(run.args(["--", &time, HANG_SECONDS]));
        let mut fuzzer = command.stderr(Stdio::piped()).spawn()?;

        let bar = progress_bar(seconds, PERCENT_DONE);
        let mut start = Instant::now();
        let mut cases = 0;
        let mut edges = 0;
        let mut first_inputs = 0;
        let mut said = Vec::new();
        for line in BufReader::new(fuzzer.stderr.take().context("no pipe")?).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            first_inputs = corpus_size(&line).unwrap_or(first_inputs);
            match status(&line) {
                Some(numbers) => {
                    (cases, edges) = numbers;
                    said.clear();
                    bar.set_position(start.elapsed().as_secs());
                    bar.set_message(format!("{name}: {} cases", count(cases)));
                }
                None if line.starts_with("INFO: Seed:") => start = Instant::now(),
                None => said.push(line),
            }
        }
        bar.finish_and_clear();
        if fuzzer.wait()?.success() {
            ensure!(cases > 0, "the fuzzer for {name} ran no case");
            let seeds = shell.read_dir(format!("fuzz/seeds/{name}")).map_or(0, |seeds| {
                // libFuzzer does not count an empty file.
                seeds.iter().filter(|seed| seed.metadata().is_ok_and(|file| file.len() > 0)).count()
            });
            ensure!(first_inputs >= seeds, "the fuzzer for {name} did not start from its seeds");
            let rate = count((cases as f64 / start.elapsed().as_secs_f64()) as u64);
            let cases = count(cases);
            let edges = count(edges);
            print_line(format_args!(
                "{name}: ok, {cases} cases at {rate} a second, {edges} edges"
            ))?;
            return Ok(true);
        }
        let marker = "Test unit written to ";
        let Some((_, crash)) = said.iter().find_map(|line| line.split_once(marker)) else {
            tilefall::say(said.join("\n"));
            bail!("the fuzzer for {name} could not run");
        };
        // What follows the finding is libFuzzer's stack and its dump of the bytes.
        let finding = said.iter().skip_while(|line| !line.contains("fails on this input"));
        let finding: Vec<_> =
            finding.take_while(|line| !line.starts_with("To keep")).cloned().collect();
        print_line(format_args!("{name}: FAILED\n"))?;
        print_line(if finding.is_empty() { said.join("\n") } else { finding.join("\n") })?;
        print_line(format_args!(
            "keep it: cargo xtask regression {}",
            workspace::display_path(crash.as_ref())
        ))?;
        Ok(false)
    }
}

/// Fails with the remedy, unless cargo-fuzz and a C++ compiler are there.
pub fn require_fuzzer(shell: &Shell) -> Result<()> {
    workspace::require(shell, "fuzz")?;
    let compiler = shell.var("CXX").unwrap_or("c++".to_owned());
    ensure!(
        cmd!(shell, "{compiler} --version").quiet().output().is_ok(),
        "libFuzzer needs a C++ compiler; install g++ or clang, or set CXX"
    );
    Ok(())
}

/// Reads the cases run and the edges covered, from a line such as `#512 NEW cov: 90 ft: 120`.
fn status(line: &str) -> Option<(u64, u64)> {
    let number = |text: &str| text.split_whitespace().next()?.parse().ok();
    Some((number(line.strip_prefix('#')?)?, number(line.split_once("cov: ")?.1)?))
}

/// Reads how many inputs the fuzzer starts from.
fn corpus_size(line: &str) -> Option<usize> {
    line.strip_prefix("INFO: seed corpus: files: ")?.split(' ').next()?.parse().ok()
}

#[test]
fn reads_status_lines() {
    assert_eq!(corpus_size("INFO: seed corpus: files: 17 min: 1b max: 90b"), Some(17));
    assert_eq!(status("#512\tNEW    cov: 90 ft: 120 corp: 5/9b"), Some((512, 90)));
    assert_eq!(status("    #1 0x55d0 in main"), None);
}

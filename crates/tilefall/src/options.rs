//! Parsers for the values that several commands take.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use tilefall_core::text::letter_of;
use tilefall_core::tsu::{Pair, Puyo};
use tilefall_core::{Colour, Game};
use tilefall_judge::{PROBLEMS, Problem, problem_named};
use tilefall_solve::Budget;

use crate::seconds;

/// Makes a parser for one of `choices`, which the help lists by name.
pub fn one_of<T>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice))).try_map(move |given| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("unknown")
    })
}

/// Makes a parser for one of `games`, by any of its names. Any other word gets an error that lists them.
pub fn game(games: &[Game]) -> impl TypedValueParser<Value = Game> + use<> {
    let values = games.iter().map(|game| named(game.name(), game.aliases()));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

/// Makes a parser for a judge's problem, by any of its names.
pub fn problem() -> impl TypedValueParser<Value = &'static dyn Problem> {
    let values =
        PROBLEMS.iter().map(|&problem| named(problem.name(), problem.description().aliases));
    PossibleValuesParser::new(values).try_map(|name| problem_named(&name).ok_or("unknown"))
}

/// Makes a value whose help lists its other names.
fn named(name: &'static str, aliases: &[&'static str]) -> PossibleValue {
    let value = PossibleValue::new(name).aliases(aliases);
    if aliases.is_empty() { value } else { value.help(format!("Also {}", aliases.join(", "))) }
}

/// The ways in which judges call checkers and validators.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// As Polygon and Codeforces call them; 0 means right
    Testlib,
    /// As Kattis and DOMjudge call them; 42 means right, and 43 wrong
    Icpc,
}

impl Protocol {
    pub fn exit_code(self, is_right: bool) -> ExitCode {
        ExitCode::from(match self {
            Self::Testlib => u8::from(!is_right),
            Self::Icpc => 42 + u8::from(!is_right),
        })
    }
}

/// What testlib's callers say about a test.
#[derive(clap::Args)]
pub struct TestLabels {
    /// The test's set, as testlib takes it. Every set is judged alike
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    testset: Option<String>,
    /// The test's group, as testlib takes it. Every group is judged alike
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

impl TestLabels {
    /// Lists each option, and whether it was given.
    pub fn given(&self) -> [(&'static str, bool); 2] {
        [("--testset", self.testset.is_some()), ("--group", self.group.is_some())]
    }
}

/// Reads the `NAME` of `NAME.in` and `NAME.out`, with or without one of those endings.
pub fn file_stem(text: &str) -> Result<String, &'static str> {
    let stem = text.strip_suffix(".in").or(text.strip_suffix(".out")).unwrap_or(text);
    let is_name = !stem.is_empty() && !stem.contains('/');
    is_name.then(|| stem.to_owned()).ok_or("expected a file's name, with no folder")
}

/// Reads megabytes, or a number with `M` or `G` after it, and returns bytes.
pub fn megabytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.strip_suffix('B').unwrap_or(&text);
    let (number, unit) = match text.strip_suffix('G') {
        Some(number) => (number, 1024.0),
        None => (text.strip_suffix('M').unwrap_or(text), 1.0),
    };
    let megabytes = number.trim().parse().map(|number: f64| number * unit).ok();
    let megabytes = megabytes.filter(|megabytes| (1.0..1e9).contains(megabytes));
    megabytes
        .map(|megabytes| (megabytes * 1048576.0) as u64)
        .ok_or("expected megabytes from 1, such as 256 or 2G")
}

/// Reads `WIDTHxHEIGHT`, or one number for a square.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("expected WIDTHxHEIGHT, such as 15x10")
}

/// One or more Tsu pairs, each as the letters of its axis and its child. Commas and spaces mean nothing.
#[derive(Clone)]
pub struct Pairs(pub Vec<Pair>);

impl FromStr for Pairs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let puyo = |given: char| {
            let letter = Some(given.to_ascii_uppercase());
            Puyo::ALL.into_iter().find(|&puyo| letter_of(puyo as Colour) == letter)
        };
        let letters = text.chars().filter(|&letter| letter != ',' && !letter.is_whitespace());
        match letters.map(puyo).collect::<Option<Vec<_>>>().as_deref().map(<[_]>::as_chunks) {
            Some((pairs @ [_, ..], [])) => {
                Ok(Self(pairs.iter().map(|&[axis, child]| Pair { axis, child }).collect()))
            }
            _ => Err("expected two of the letters RGBYP for each pair, as in RG,BY"),
        }
    }
}

/// The `--threads` option.
#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Returns the number that was given, or else that of the cores.
    pub fn count(&self) -> NonZeroUsize {
        let given = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        given.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// Sizes the global pool.
    pub(crate) fn start_pool(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.count().get()).build_global()?)
    }
}

/// How long a solver may search.
#[derive(clap::Args)]
pub struct BudgetOptions {
    /// Seconds for each board
    #[arg(long, value_name = "S", default_value = "2", value_parser = seconds::parse)]
    time: Duration,
    /// Positions to look at, in place of a time. The answer is then the same on every run of one release
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl BudgetOptions {
    pub fn get(&self) -> Budget {
        self.nodes.map_or(Budget::Time(self.time), Budget::Nodes)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum EngineChoice {
    /// The optimized engine
    Fast,
    /// The naive one
    Reference,
}

/// Fails on the first option that was given, of some that `mode` has no use for.
pub fn refuse_unused(mode: impl Display, options: &[(&str, bool)]) -> Result<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => bail!("{name} does not apply to {mode}"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_quantities() {
        assert_eq!(
            ["32", "32mb", "1.5G"].map(megabytes),
            [Ok(32 << 20), Ok(32 << 20), Ok(1536 << 20)]
        );
        assert!(["0", "12K", "G"].iter().all(|text| megabytes(text).is_err()));
        assert_eq!(["18x8", "5"].map(size), [Ok((18, 8)), Ok((5, 5))]);
    }
}

//! Goals in words, both ways.

use std::fmt;
use std::str::FromStr;

use super::{Comparison, Goal, GoalError, Kind, Measure, Target};
use crate::text::quote;

/// The adjective for each of [`Kind::ALL`].
const KINDS: [&str; 8] = ["", "garbage", "coloured", "red", "green", "blue", "yellow", "purple"];
/// Words that change no goal's meaning.
const FILLERS: [&str; 7] = ["make", "pop", "a", "the", "of", "puyo", "puyos"];

/// Returns the adjective with a space after it, or nothing for any puyo.
fn adjective(kind: Kind) -> String {
    let named = Kind::ALL.into_iter().zip(KINDS).skip(1).find(|&(other, _)| other == kind);
    named.map(|(_, word)| format!("{word} ")).unwrap_or_default()
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = match self.comparison {
            Comparison::Exactly => format!("exactly {}", self.number),
            Comparison::AtLeast => format!("at least {}", self.number),
        };
        let kind = adjective(self.measure.kind());
        let s = if self.number == 1 { "" } else { "s" };
        match self.measure {
            Measure::Chain => write!(f, "make a chain of {amount}"),
            Measure::ColoursAtOnce => write!(f, "pop {amount} colour{s} at once"),
            Measure::PuyosAtOnce(_) => write!(f, "pop {amount} {kind}puyo{s} at once"),
            Measure::GroupsAtOnce(_) => write!(f, "pop {amount} {kind}group{s} at once"),
            Measure::GroupSize(_) => write!(f, "pop a {kind}group of {amount}"),
            Measure::TotalColours => write!(f, "pop {amount} colour{s} in all"),
            Measure::TotalPuyos(_) => write!(f, "pop {amount} {kind}puyo{s} in all"),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.target().map(|target| target.to_string());
        let clear = self.clear().map(|kind| format!("clear all {}puyos", adjective(kind)));
        f.write_str(&Vec::from_iter(target.into_iter().chain(clear)).join(" and "))
    }
}

/// A goal parses from what it prints, in either case. It may leave out `make`, `pop`, `a`, `of`,
/// `puyos` and `exactly`, and may have `5+` or `5 or more` for `at least 5`.
impl FromStr for Goal {
    type Err = GoalError;

    fn from_str(text: &str) -> Result<Self, GoalError> {
        let unknown = || GoalError::Words(quote(text.trim()));
        let spelled = text.to_lowercase().replace("color", "colour").replace('+', " or more ");
        let spelled = spelled.replace("-chain", " chain").replace("all-clear", "all clear");
        let words = spelled.split_whitespace().filter(|word| !FILLERS.contains(word));
        let words = Vec::from_iter(words);
        let mut target = None;
        let mut clear = None;
        for clause in words.split(|&word| word == "and") {
            let mut clause = clause.to_vec();
            let mut kinds = Kind::ALL.into_iter().zip(KINDS).skip(1);
            let kind = kinds.find(|&(_, word)| take(&mut clause, &[word]));
            let kind = kind.map_or(Kind::Any, |(kind, _)| kind);
            let is_repeated = match clause[..] {
                ["clear"] | ["clear", "all"] | ["all", "clear"] => clear.replace(kind).is_some(),
                _ => target.replace(target_of(clause, kind).ok_or_else(unknown)?).is_some(),
            };
            if is_repeated {
                return Err(unknown());
            }
        }
        Self::new(target, clear)
    }
}

/// Removes a phrase from the words, and returns whether it was there.
fn take(words: &mut Vec<&str>, phrase: &[&str]) -> bool {
    let start = words.windows(phrase.len()).position(|window| window == phrase);
    start.map(|start| words.drain(start..start + phrase.len())).is_some()
}

fn target_of(mut words: Vec<&str>, kind: Kind) -> Option<Target> {
    let comparison = if take(&mut words, &["at", "least"]) || take(&mut words, &["or", "more"]) {
        Comparison::AtLeast
    } else {
        take(&mut words, &["exactly"]);
        Comparison::Exactly
    };
    let place = words.iter().position(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
    let number = words.remove(place).parse().unwrap_or(u16::MAX);
    let measure = match (place, &words[..]) {
        (_, ["chain"]) => Measure::Chain,
        (0, ["colour" | "colours", "at", "once"]) => Measure::ColoursAtOnce,
        (0, ["at", "once"]) => Measure::PuyosAtOnce(kind),
        (0, ["group" | "groups", "at", "once"]) => Measure::GroupsAtOnce(kind),
        (1, ["group"]) => Measure::GroupSize(kind),
        (0, ["colour" | "colours", "in", "all" | "total"]) => Measure::TotalColours,
        (0, ["in", "all" | "total"]) => Measure::TotalPuyos(kind),
        _ => return None,
    };
    // There is no such goal as a red chain.
    (measure.kind() == kind).then_some(Target { measure, comparison, number })
}

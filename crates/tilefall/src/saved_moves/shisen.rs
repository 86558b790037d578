//! Reads Shisen-Sho moves, and the rules and the answer that `solve link` saves with them.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tilefall_core::shisen::{Direction, Rules};
use tilefall_core::text::{Scanner, escape};
use tilefall_core::{MAX_SIDE, ReadError};

use super::optional;
use crate::files::Source;

/// What the text of `solve link --hint` says of its move, and how this module knows a hint.
pub const HINT_REMARK: &str = "this move keeps the game winnable";

/// The moves of one game, with what was saved about them.
#[derive(Default)]
pub struct SavedPairs {
    /// Each is `[row, column, row, column]`, from 1 at the top left.
    pub moves: Vec<[usize; 4]>,
    pub margin: Option<bool>,
    /// The inner value is the direction, if tiles fall.
    pub gravity: Option<Option<Direction>>,
    /// Whether the board has walls, so that its `#` must be read as one.
    pub has_walls: bool,
    /// The answer, if this is what `solve` printed.
    pub status: Option<Status>,
    /// Whether a single move may be just the start of the line that solves the board.
    pub may_be_hint: bool,
    /// These three claim what `replay` prints under the same keys.
    pub remaining: Option<usize>,
    pub pairs: Option<usize>,
    pub finished: Option<bool>,
}

/// An answer of `solve link`.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Solved,
    Unsolvable,
    Unknown,
}

impl Status {
    fn named(name: &str) -> Option<Self> {
        match name.trim_start().to_ascii_lowercase().as_str() {
            "solved" => Some(Self::Solved),
            "unsolvable" => Some(Self::Unsolvable),
            "unknown" => Some(Self::Unknown),
            _ => None,
        }
    }

    fn of_line(line: &str) -> Option<Self> {
        Self::named(line.split_once(':')?.0)
    }
}

/// Writes the rules as the text of `solve link` has them, and as this module reads them.
pub fn describe(rules: Rules) -> String {
    let state = |is_on| if is_on { "on" } else { "off" };
    let gravity = match rules.gravity {
        Some(direction) if direction != Direction::Down => direction.name(),
        gravity => state(gravity.is_some()),
    };
    let walls = if rules.wall.is_some() { ", walls on" } else { "" };
    format!("margin {}, gravity {gravity}{walls}", state(rules.margin))
}

/// Adds the rules to a JSON object, as this module reads them.
pub fn with_rules(mut object: Value, rules: Rules) -> Value {
    object["margin"] = json!(rules.margin);
    object["gravity"] = json!(rules.gravity.is_some());
    object["direction"] = json!(rules.gravity.map(Direction::name));
    object["walls"] = json!(rules.wall.is_some());
    object
}

/// Reads the moves of each game in a source. There is at least one game.
pub fn read_pairs(source: &Source) -> Result<Vec<SavedPairs>> {
    super::read_games(source, from_text, from_json)
}

fn from_json(mut object: Value) -> Result<SavedPairs> {
    let moves = object.get_mut("moves").map(Value::take).unwrap_or_default();
    let status = optional(&object, "status")?.map(|name: String| {
        Status::named(&name).with_context(|| {
            format!("expected `status` as solved, unsolvable or unknown, found `{}`", escape(&name))
        })
    });
    Ok(SavedPairs {
        moves: serde_json::from_value(moves)
            .context("expected `moves` as a list of [row, column, row, column]")?,
        margin: optional(&object, "margin")?,
        gravity: gravity_in(&object)?,
        has_walls: optional(&object, "walls")?.unwrap_or(false),
        status: status.transpose()?,
        // Earlier releases did not mark their hints.
        may_be_hint: optional(&object, "hint")?.unwrap_or(object.get("version").is_some()),
        remaining: optional(&object, "remaining")?,
        pairs: optional(&object, "pairs")?,
        finished: optional(&object, "finished")?,
    })
}

/// Reads the rules that [`with_rules`] wrote, other than the wall. What is missing is the default.
pub fn rules_in(object: &Value) -> Result<Rules> {
    let rules = Rules::default().with_gravity_towards(gravity_in(object)?.flatten());
    Ok(rules.with_margin(optional(object, "margin")?.unwrap_or(rules.margin)))
}

/// Reads [`SavedPairs::gravity`].
fn gravity_in(object: &Value) -> Result<Option<Option<Direction>>> {
    let direction = optional(object, "direction")?.map(|name: String| {
        name.parse().with_context(|| {
            format!("expected `direction` as down, up, left or right, found `{}`", escape(&name))
        })
    });
    Ok(match (optional(object, "gravity")?, direction.transpose()?) {
        (Some(false), Some(_)) => bail!("expected no `direction` where `gravity` is false"),
        (_, Some(direction)) => Some(Some(direction)),
        (is_on, None) => is_on.map(down_if),
    })
}

/// Reads a status line and the moves under it for each game, or else the whole text as moves.
fn from_text(text: &str, source: &Source) -> Result<Vec<SavedPairs>> {
    let lines: Vec<&str> = text.lines().collect();
    let is_status = |&index: &usize| Status::of_line(lines[index]).is_some();
    let starts: Vec<usize> = (0..lines.len()).filter(is_status).collect();
    let moves =
        |first, end| read_moves(first, &lines[first..end]).map_err(|error| source.error(error));
    if starts.is_empty() {
        return Ok(vec![SavedPairs { moves: moves(0, lines.len())?, ..SavedPairs::default() }]);
    }
    let game = |(&start, &end): (&usize, &usize)| {
        let option = |name| {
            read_option(lines[start], name)
                .with_context(|| format!("{}: line {}", source.name(), start + 1))
        };
        let gravity = match word_after(lines[start], "gravity").map(|word| word.parse()) {
            Some(Ok(direction)) => Some(Some(direction)),
            _ => option("gravity")?.map(down_if),
        };
        Ok(SavedPairs {
            margin: option("margin")?,
            gravity,
            has_walls: option("walls")?.unwrap_or(false),
            moves: moves(start + 1, end)?,
            status: Status::of_line(lines[start]),
            may_be_hint: lines[start].to_ascii_lowercase().contains(HINT_REMARK),
            ..SavedPairs::default()
        })
    };
    starts.iter().zip(starts[1..].iter().chain([&lines.len()])).map(game).collect()
}

fn starts_with(line: &str, prefixes: &[&str]) -> bool {
    let line = line.trim_start().to_ascii_lowercase();
    prefixes.iter().any(|prefix| line.starts_with(prefix))
}

fn down_if(is_on: bool) -> Option<Direction> {
    is_on.then_some(Direction::Down)
}

/// Returns the word after `name` in lower case, which may be empty, if the line has `name`.
fn word_after(line: &str, name: &str) -> Option<String> {
    let line = line.to_ascii_lowercase();
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = words.skip_while(|&word| word != name);
    words.next().map(|_| words.next().unwrap_or_default().to_owned())
}

fn read_option(status: &str, name: &str) -> Result<Option<bool>> {
    Ok(match word_after(status, name).as_deref() {
        None => None,
        Some("on") => Some(true),
        Some("off") => Some(false),
        Some(word) => bail!("expected `on` or `off` after `{name}`, found `{}`", escape(word)),
    })
}

/// Reads the moves in the lines that follow the first `skipped` of a text.
fn read_moves(skipped: usize, lines: &[&str]) -> Result<Vec<[usize; 4]>, ReadError> {
    // What is not a move is blanked and not removed, so that errors give the right place.
    let mut text = "\n".repeat(skipped);
    for line in lines {
        // These are the other lines that `solve` prints.
        if !starts_with(line, &["game ", "read ", "note:", "wrote "]) {
            text += &line.replace(['[', ']', '(', ')', '"'], " ");
        }
        text.push('\n');
    }
    let mut scanner = Scanner::new(text.as_bytes())?;
    let mut moves = Vec::new();
    while !scanner.at_end()? {
        let number = moves.len() + 1;
        let mut next =
            |part| scanner.count(0..=MAX_SIDE, format_args!("the {part} of move {number}"));
        moves.push([
            next("first row")?,
            next("first column")?,
            next("second row")?,
            next("second column")?,
        ]);
    }
    Ok(moves)
}

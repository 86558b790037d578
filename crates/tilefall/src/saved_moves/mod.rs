//! Reads the moves that `replay` plays: a bare list, or all that `solve` printed, as text or as JSON.
//! It also reads what was claimed of them, which `replay` holds against their result.

mod samegame;
mod shisen;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tilefall_core::text::{is_fence, read_text};

pub use self::samegame::{Claim, SavedMoves, read};
pub use self::shisen::{
    HINT_REMARK, SavedPairs, Status, describe, read_pairs, rules_in, with_rules,
};
use crate::files::Source;

/// Returns where the moves for a board come from: a file, or the arguments themselves.
pub fn source(board: &Path, arguments: &[PathBuf]) -> Result<Source> {
    ensure!(
        board != Path::new("-") || arguments[0] != board,
        "only one file can come from standard input"
    );
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let joined = words.join(" ");
    let is_moves = joined.contains([',', ' ']) && !joined.contains(char::is_alphabetic);
    Ok(match words.len() > 1 || is_moves && !arguments[0].exists() {
        true => Source::argument("the moves", &joined),
        false => Source::new(Some(&arguments[0])),
    })
}

/// Fails unless there is one line of moves for each board.
pub fn check_count(boards: &Source, count: usize, lines: usize) -> Result<()> {
    ensure!(count == lines, "{} has {count} game(s), and the moves are for {lines}", boards.name());
    Ok(())
}

/// Fails if a value that was saved with the moves is not the one that they give.
pub fn check_claim<T: PartialEq + Display>(name: &str, saved: T, actual: T) -> Result<()> {
    ensure!(saved == actual, "the saved {name} is {saved}, but the moves give {actual}");
    Ok(())
}

/// Reads a key that may be missing or null. A value of another type is an error.
fn optional<T: DeserializeOwned>(object: &Value, key: &str) -> Result<Option<T>> {
    serde_json::from_value(object[key].clone()).with_context(|| format!("cannot read `{key}`"))
}

/// Reads each game in a source with one of two readers. There is at least one game.
fn read_games<T>(
    source: &Source,
    from_text: fn(&str, &Source) -> Result<Vec<T>>,
    from_json: fn(Value) -> Result<T>,
) -> Result<Vec<T>> {
    let text = read_text(&source.read_boards()?[..]).map_err(|error| source.error(error))?;
    let text = without_fences(&text);
    let Some(objects) = json_objects(&text) else { return from_text(text.trim_end(), source) };
    let games = objects.and_then(|objects| objects.into_iter().map(from_json).collect());
    games.with_context(|| source.name())
}

/// Blanks the code fences. They are not removed, so that errors give the right line.
pub fn without_fences(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| if is_fence(line) { "" } else { line })).join("\n")
}

/// Reads the objects of a text, which follow one another or are in one list. It returns `None` if the
/// text has none.
pub fn json_objects(text: &str) -> Option<Result<Vec<Value>>> {
    let mut start = 0;
    // Notes may come first, where standard error was saved too.
    let skipped = text.split_inclusive('\n').position(|line| {
        let rest = text[start..].trim_start_matches([' ', '\t']);
        let opens = rest.strip_prefix('[').map_or(rest, str::trim_start).starts_with('{');
        start += if opens { 0 } else { line.len() };
        opens
    })?;
    let json = "\n".repeat(skipped) + &text[start..];
    let mut objects = Vec::new();
    for value in serde_json::Deserializer::from_str(&json).into_iter() {
        match value {
            Ok(Value::Array(list)) => objects.extend(list),
            Ok(object) => objects.push(object),
            Err(error) => return Some(Err(error.into())),
        }
    }
    Some(Ok(objects))
}

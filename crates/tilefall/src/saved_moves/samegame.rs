//! Reads SameGame moves, and the rules and the score that `solve samegame` saves with them.

use anyhow::{Context, Result};
use serde_json::Value;
use tilefall_core::Cell;
use tilefall_core::samegame::{Rules, read_moves};

use crate::files::Source;

/// The moves of one game, with what was saved about them.
#[derive(Default)]
pub struct SavedMoves {
    pub moves: Vec<Cell>,
    pub rules: Option<Rules>,
    pub score: Option<i64>,
}

/// Reads the moves of each game in a source. There is at least one game.
pub fn read(source: &Source) -> Result<Vec<SavedMoves>> {
    super::read_games(source, read_text, from_json)
}

fn from_json(mut object: Value) -> Result<SavedMoves> {
    let moves = object.get_mut("moves").map(Value::take).unwrap_or_default();
    let pairs: Vec<[usize; 2]> =
        serde_json::from_value(moves).context("expected `moves` as a list of [column, row]")?;
    let name = |rules: &Value| rules.as_str().map_or_else(|| rules.to_string(), str::to_owned);
    Ok(SavedMoves {
        moves: pairs.into_iter().map(|[column, row]| Cell::new(column, row)).collect(),
        rules: object
            .get("rules")
            .filter(|rules| !rules.is_null())
            .map(|rules| rules_named(&name(rules)))
            .transpose()?,
        score: object["score"].as_i64(),
    })
}

fn rules_named(name: &str) -> Result<Rules> {
    let rules = Rules::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(name.trim()));
    rules.copied().with_context(|| {
        format!("the moves were saved under the rules `{name}`, which are unknown")
    })
}

/// Reads `score:`, `rules:` and `moves:` lines for each game, or else the whole text as moves.
fn read_text(text: &str, source: &Source) -> Result<Vec<SavedMoves>> {
    let (mut games, mut game) = (Vec::new(), SavedMoves::default());
    let mut lines = text.lines().enumerate().peekable();
    while let Some((index, line)) = lines.next() {
        let Some((label, value)) = line.split_once([':', '：']) else { continue };
        let word = value
            .split([',', ' ', '\t', '\u{a0}'])
            .find(|word| !word.is_empty())
            .unwrap_or_default();
        match label.trim().to_ascii_lowercase().as_str() {
            "score" => game.score = word.parse().ok(),
            "rules" => {
                game.rules = Some(
                    rules_named(word)
                        .with_context(|| format!("{}: line {}", source.name(), index + 1))?,
                )
            }
            "moves" => {
                // The list may be wrapped. What comes before it is blank, so that errors give the right place.
                let mut list = "\n".repeat(index) + &" ".repeat(label.chars().count() + 1) + value;
                let is_wrapped = |&(_, line): &(usize, &str)| {
                    !line.trim_start().starts_with(char::is_alphabetic)
                        || line.contains(',') && !line.contains(':')
                };
                while let Some((_, more)) = lines.next_if(is_wrapped) {
                    list.extend(["\n", more]);
                }
                game.moves = read_moves(list.as_bytes()).map_err(|error| source.error(error))?;
                games.push(std::mem::take(&mut game));
            }
            _ => {}
        }
    }
    if games.is_empty() {
        let moves = read_moves(text.as_bytes()).map_err(|error| source.error(error))?;
        games.push(SavedMoves { moves, ..SavedMoves::default() });
    }
    Ok(games)
}

//! Reads SameGame moves, and the rules and the result that `solve samegame` saves with them.

use anyhow::{Context, Result};
use serde_json::Value;
use tilefall_core::Cell;
use tilefall_core::samegame::{Rules, read_moves};
use tilefall_core::text::escape;

use super::optional;
use crate::files::Source;

/// The moves of one game, with what was saved about them.
pub struct SavedMoves {
    pub moves: Vec<Cell>,
    pub about: About,
}

/// What was saved about a game's moves.
#[derive(Default, PartialEq)]
pub struct About {
    pub rules: Option<Rules>,
    pub claims: Vec<Claim>,
    /// Whether a single move may be just the start of the line that the claims are about.
    pub may_be_hint: bool,
    /// Whether `solve` wrote it, which the greedy score shows.
    pub is_from_solve: bool,
}

/// A statement about the end of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Score(i64),
    TilesLeft(i64),
    Finished(bool),
}

impl About {
    pub fn score(&self) -> Option<i64> {
        self.claims.iter().find_map(|claim| match claim {
            Claim::Score(score) => Some(*score),
            _ => None,
        })
    }

    /// Takes in a line `label: value`. Other labels than those of `solve` say nothing.
    fn read_line(&mut self, label: &str, value: &str) -> Result<()> {
        match label {
            "score" => {
                self.claims.push(Claim::Score(number_after(label, value)?));
                self.is_from_solve |= value.contains("(greedy:");
            }
            "tiles left" => self.claims.push(Claim::TilesLeft(number_after(label, value)?)),
            "rules" => {
                let mut words = value.split([',', ' ', '\t']);
                let name = words.find(|word| !word.is_empty()).unwrap_or_default();
                let options = value.find("--").map_or("", |start| &value[start..]);
                let options = options.trim_end_matches([',', ';', ' ', '\t']);
                self.rules = Some(rules_named(&format!("{name} {options}"))?);
            }
            "hint" => self.may_be_hint = true,
            _ => {}
        }
        Ok(())
    }
}

/// Reads the moves of each game in a source. There is at least one game.
pub fn read(source: &Source) -> Result<Vec<SavedMoves>> {
    super::read_games(source, read_text, from_json)
}

fn from_json(mut object: Value) -> Result<SavedMoves> {
    let moves = object.get_mut("moves").map(Value::take).unwrap_or_default();
    let pairs: Vec<[usize; 2]> =
        serde_json::from_value(moves).context("expected `moves` as a list of [column, row]")?;
    let rules: Option<String> = optional(&object, "rules")?;
    let claims = [
        optional(&object, "score")?.map(Claim::Score),
        optional(&object, "remaining")?.map(Claim::TilesLeft),
        optional(&object, "finished")?.map(Claim::Finished),
    ];
    let is_from_solve = object.get("greedy_score").is_some();
    Ok(SavedMoves {
        moves: pairs.into_iter().map(|[column, row]| Cell::new(column, row)).collect(),
        about: About {
            rules: rules.as_deref().map(rules_named).transpose()?,
            claims: claims.into_iter().flatten().collect(),
            // Earlier releases did not mark their hints.
            may_be_hint: optional(&object, "hint")?.unwrap_or(is_from_solve),
            is_from_solve,
        },
    })
}

/// Reads the number that a value starts with. It may have commas, and a remark may follow it.
fn number_after(label: &str, value: &str) -> Result<i64> {
    let value = value.trim();
    let word = value.split(|c: char| c.is_whitespace() || c == ';' || c == '(').next();
    let digits = word.unwrap_or_default().trim_end_matches('.').replace(',', "");
    digits.parse().ok().with_context(|| {
        format!("expected a whole number after `{label}:`, found `{}`", escape(value))
    })
}

fn rules_named(text: &str) -> Result<Rules> {
    let name = || escape(text.trim());
    text.parse().with_context(|| {
        format!("the moves were saved under the rules `{}`, which are unknown", name())
    })
}

/// Reads a `moves:` line and the labelled lines around it for each game, or else the whole text as moves.
fn read_text(text: &str, source: &Source) -> Result<Vec<SavedMoves>> {
    let mut lists = Vec::new();
    // What stands before each list.
    let mut abouts = Vec::new();
    let mut about = About::default();
    let mut lines = text.lines().enumerate().peekable();
    while let Some((index, line)) = lines.next() {
        let Some((label, value)) = line.split_once(':') else { continue };
        let name = label.trim().to_ascii_lowercase();
        if name != "moves" {
            let place = || format!("{}: line {}", source.name(), index + 1);
            about.read_line(&name, value).with_context(place)?;
            continue;
        }
        // The list may be wrapped. What comes before it is blank, so that errors give the right place.
        let mut list = "\n".repeat(index) + &" ".repeat(label.chars().count() + 1) + value;
        let is_wrapped = |&(_, line): &(usize, &str)| {
            !line.trim_start().starts_with(char::is_alphabetic)
                || line.contains(',') && !line.contains(':')
        };
        while let Some((_, more)) = lines.next_if(is_wrapped) {
            list.extend(["\n", more]);
        }
        lists.push(read_moves(list.as_bytes()).map_err(|error| source.error(error))?);
        abouts.push(std::mem::take(&mut about));
    }
    match &mut abouts[..] {
        [] => {
            lists.push(read_moves(text.as_bytes()).map_err(|error| source.error(error))?);
            abouts.push(about);
        }
        // In this text each game's moves come first, and their result after them.
        [first, ..] if *first == About::default() && about != About::default() => {
            abouts.remove(0);
            abouts.push(about);
        }
        [.., last] => {
            last.rules = last.rules.or(about.rules);
            last.claims.extend(about.claims);
        }
    }
    Ok(lists.into_iter().zip(abouts).map(|(moves, about)| SavedMoves { moves, about }).collect())
}

//! Shisen-Sho levels as JSON: what `deal link --json` writes, and the other commands read back.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tilefall_core::text::{Symbols, escape};
use tilefall_core::{Colour, Grid};
use tilefall_solve::shisen::{Level, WinRate};

use crate::puzzle::{self, ShisenBoard};
use crate::reading::Reading;
use crate::saved_moves;

/// The keys that give the board. The rest are those of saved moves.
#[derive(Deserialize)]
struct SavedBoard {
    board: Vec<Vec<Colour>>,
    wall: Option<Colour>,
    #[serde(default)]
    symbols: Symbols,
}

/// Writes a level as one line. `symbols` has the user's own tokens, if there are any.
pub fn json_line(Level { deal, line }: &Level, symbols: &Symbols, seed: u64) -> String {
    let grid = deal.grid();
    let moves = Vec::from_iter(line.iter().map(|pair| pair.judge_numbers(grid.height())));
    let mut object = json!({
        "seed": seed,
        "board": Vec::from_iter(grid.rows()),
        "wall": deal.rules().wall,
        "status": "solved",
        "hint": false,
        "moves": moves,
    });
    if !symbols.is_empty() {
        object["symbols"] = json!(symbols);
    }
    let object = with_win_rate(object, WinRate::of(deal));
    Reading::of(&puzzle::tiles_of(deal)).json_line(saved_moves::with_rules(object, deal.rules()))
}

/// Adds a board's difficulty to a JSON object.
pub fn with_win_rate(mut object: Value, rate: WinRate) -> Value {
    object["difficulty"] = json!(rate.difficulty().name());
    object["random_wins"] = json!(rate.wins);
    object["random_games"] = json!(rate.games);
    object
}

/// Reads every level of a text, or returns `None` if it is not one of levels.
pub fn read(text: &str) -> Option<Result<Vec<ShisenBoard>>> {
    if !(text.contains("\"board\"") && text.contains("\"wall\"")) {
        return None;
    }
    let level = |(number, object)| from_json(object).with_context(|| format!("level {number}"));
    let objects = saved_moves::json_objects(&saved_moves::without_fences(text))?;
    Some(objects.and_then(|objects| (1..).zip(objects).map(level).collect()))
}

fn from_json(object: Value) -> Result<ShisenBoard> {
    let version = object.get("version").cloned().unwrap_or(json!(1));
    ensure!(version == 1, "expected `version` 1, found {}", escape(&version.to_string()));
    let rules = saved_moves::rules_in(&object)?;
    let SavedBoard { board, wall, mut symbols } = serde_json::from_value(object)
        .context("expected `board` as rows of numbers, and `wall` as a number or null")?;
    let grid = Grid::from_rows(board).context("cannot read `board`")?;
    ensure!(grid.width() > 0, "`board` has no cells");
    symbols.extend(wall.map(|wall| (wall, "#".to_owned())));
    for (kind, _) in grid.colour_counts() {
        symbols.entry(kind).or_insert_with(|| kind.to_string());
    }
    Ok(ShisenBoard { grid, symbols, rules: rules.with_wall(wall) })
}

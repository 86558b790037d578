//! Gives each of a board's tokens a colour.

use foldhash::{HashMap, HashSet};

use super::Game;
use super::lines::Line;
use super::tokens::{Counts, Kind, Token, Tokens};
use crate::Colour;
use crate::text::{ReadError, colour_named, colour_of, quote};

/// The tokens that are as often an empty cell as a colour.
const ZEROS: [&str; 4] = ["0", "⬜", "⬛", "□"];

/// Returns the token that may be an empty cell or a colour, if the board has one.
pub(super) fn zero(counts: &Counts, tokens: &Tokens) -> Option<Token> {
    let mut found = ZEROS
        .iter()
        .filter_map(|text| tokens.find(text))
        .filter(|token| counts.contains_key(token));
    let first = found.next()?;
    // Black and white squares together are two colours.
    (tokens.text(first) == "0" || found.next().is_none()).then_some(first)
}

/// Returns the colour of each of a board's different tiles.
pub(super) fn colours(tiles: &[Token], game: Game, tokens: &Tokens) -> Vec<Colour> {
    if let Some(numbers) = tiles.iter().map(|&token| tokens.kind(token).number()).collect() {
        return numbers;
    }
    let texts = || tiles.iter().map(|&token| tokens.text(token));
    let letter = |text: &str| if let [byte] = *text.as_bytes() { colour_of(byte) } else { None };
    let are_letters = texts().all(|text| letter(text).is_some());
    let key =
        |text: &str| if game == Game::Shisen { text.to_owned() } else { text.to_ascii_uppercase() };

    // A tile that names a colour gets that one, so that drawings show it so.
    let mut by_key = HashMap::default();
    let mut used = HashSet::default();
    for text in texts() {
        let own = if are_letters { letter(text) } else { colour_named(text) };
        if let Some(colour) = own.filter(|&colour| used.insert(colour)) {
            by_key.insert(key(text), colour);
        }
    }
    let mut unused = (1..).filter(|colour| !used.contains(colour));
    let mut next = || unused.next().unwrap_or(Colour::MAX);
    texts().map(|text| *by_key.entry(key(text)).or_insert_with(&mut next)).collect()
}

/// Refuses what is likelier a slip or prose than a tile: a token that occurs once, and is a number
/// among letters, a letter among numbers, the only word, or one of mostly such words.
pub(super) fn check_tiles(
    rows: &[Line<'_>],
    counts: &Counts,
    tokens: &Tokens,
) -> Result<(), ReadError> {
    let total = |test: &dyn Fn(Kind, usize) -> bool| -> usize {
        let tiles = counts.iter().map(|(&token, &count)| (tokens.kind(token), count));
        tiles
            .filter(|&(kind, count)| kind != Kind::Number(0) && test(kind, count))
            .map(|(_, count)| count)
            .sum()
    };
    let tiles = total(&|_, _| true);
    let numbers = total(&|kind, _| kind.number().is_some());
    let words = total(&|kind, _| kind == Kind::Word);
    let is_prose = 2 * total(&|kind, count| kind == Kind::Word && count == 1) > tiles;
    // A board that really mixes numbers with other tiles has some of the rarer sort that recur.
    let is_rarer = |kind: Kind| kind.number().is_some() == (2 * numbers < tiles);
    let is_mixed = total(&|kind, count| is_rarer(kind) && count > 1) > 0;
    let is_stray = |token: &Token| {
        let kind = tokens.kind(*token);
        counts.get(token) == Some(&1)
            && kind != Kind::Number(0)
            && (is_rarer(kind) && !is_mixed || kind == Kind::Word && (is_prose || words == 1))
    };
    if !counts.keys().any(is_stray) {
        return Ok(());
    }
    rows.iter().try_for_each(|row| {
        let Some(&token) = row.cells.iter().find(|token| is_stray(token)) else { return Ok(()) };
        let text = tokens.text(token);
        let found = format!("{}, which occurs only once", quote(text));
        Err(ReadError::at(row.place_of(text), "a tile like the board's others", found))
    })
}

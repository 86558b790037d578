//! Tells text from rows, and checks that no text is a damaged row. There is no list of words: the
//! tiles of a board recur, and the words of a title do not.

use foldhash::{HashMap, HashSet};

use super::rows::{Grammar, Role, Row, count};
use crate::text::cells::{DELIMITERS, EMPTY_MARKS, Token, UNDECODED, characters, is_letter};
use crate::text::{ReadError, colour_named, quote};

/// Gives the role of a title to each line that has punctuation, or words which are no tiles.
pub(super) fn mark(rows: &mut [Row<'_>], grammar: Grammar) {
    for row in rows.iter_mut().filter(|row| row.role == Role::Loose) {
        let text = row.line.text.trim_start();
        let is_numbers = !text.contains(is_letter) && text.contains(|c: char| c.is_ascii_digit());
        if row.invalid_cell().is_some() && (!is_numbers || text.starts_with(['#', '/'])) {
            row.role = Role::Title;
        }
    }
    let has_tiles = |row: &&mut Row<'_>| row.is_row() && row.cells.iter().any(Token::is_tile);
    let mut rows = Vec::from_iter(rows.iter_mut().filter(has_tiles));
    let has_names = |row: &Row<'_>| row.cells.iter().any(|cell| matches!(cell, Token::Name(_)));
    let is_alone = rows.len() == 1;
    let runs = rows.chunk_by_mut(|a, b| a.matches(b) && has_names(a) == has_names(b));
    for run in runs.filter(|run| run.iter().any(|row| row.line.text.contains(is_letter))) {
        let counts = count(run.iter().map(|row| &**row));
        let is_text = |row: &Row<'_>| match has_names(row) {
            true => has_lone_names(row, &counts),
            false => grammar != Grammar::Exact && is_word(row, run, &counts),
        };
        let texts = Vec::from_iter(run.iter().map(|row| row.role == Role::Loose && is_text(row)));
        // Letters in a rectangle, or on the only line, are the title of nothing.
        if has_names(run[0]) || texts.contains(&false) || run.len() == 1 && !is_alone {
            for (row, is_text) in run.iter_mut().zip(texts) {
                row.role = if is_text { Role::Title } else { row.role };
            }
        }
    }
}

/// Returns whether half of a line's names occur only once among the lines of its shape.
fn has_lone_names(row: &Row<'_>, counts: &HashMap<Token<'_>, usize>) -> bool {
    let names = || row.cells.iter().filter(|cell| matches!(cell, Token::Name(_)));
    let is_lone =
        |name: &&Token<'_>| counts[*name] == 1 && colour_named(&name.to_string()).is_none();
    2 * names().filter(is_lone).count() >= names().count()
}

/// Returns whether a line is a capitalized word, or mostly letters that the rest of its run lacks.
fn is_word(row: &Row<'_>, run: &[&mut Row<'_>], counts: &HashMap<Token<'_>, usize>) -> bool {
    let text = row.line.text.trim();
    let case = |text: &str| (text.contains(char::is_lowercase), text.contains(char::is_uppercase));
    let tail = text.strip_prefix(char::is_uppercase).unwrap_or_default();
    if row.is_packed && tail.matches(char::is_lowercase).count() > 1 && !case(tail).1 {
        return true;
    }
    let mut new = count([row]);
    new.retain(|tile, own| counts[tile] == *own && tile.to_string().contains(is_letter));
    // A few letters in the case of the other rows spell a word by chance.
    let alike = run.iter().filter(|other| case(other.line.text) == case(text));
    new.len() >= if text.is_ascii() { 3 } else { 2 }
        && 2 * new.values().sum::<usize>() >= row.cells.len()
        && new.values().any(|&own| own == 1)
        && new.keys().any(|tile| colour_named(&tile.to_string()).is_none())
        && (row.span > 4 || !text.is_ascii() || alike.take(2).count() < 2)
}

/// Fails if a title could be a row of the board beside it, with a slip, with cells missing or with a
/// remark.
pub(super) fn refuse_damaged(
    titles: &[&Row<'_>],
    board: &[Row<'_>],
    width: usize,
) -> Result<(), ReadError> {
    let class = |c: char| (c.is_numeric(), c.is_lowercase(), c.is_uppercase());
    let tiles = HashSet::from_iter(count(board).into_keys().map(|tile| tile.to_string()));
    let characters_used = tiles.iter().flat_map(|tile| tile.matches(char::is_alphanumeric));
    let classes = HashSet::from_iter(characters_used.flat_map(str::chars).map(class));
    let strangers = |text: &str| {
        let is_stranger = |&c: &char| c.is_alphanumeric() && !classes.contains(&class(c));
        HashSet::from_iter(text.chars().filter(is_stranger)).len() + text.matches(UNDECODED).count()
    };
    let fits = |cell: &&str| match Token::of(cell) {
        Token::Empty(_) => true,
        Token::Number(_) => classes.contains(&class('0')),
        _ => tiles.contains(*cell) || matches!(*cell, "R" | "G" | "B" | "Y" | "P"),
    };
    for title in titles {
        let text = title.line.text.trim();
        let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"._-".contains(c);
        let words =
            Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()).take(1 << 16));
        let cells = if board[0].is_packed { characters(text) } else { words.clone() };
        let fitting = cells.iter().copied().filter(fits).count();
        let is_as_long =
            [title.cells.len(), title.span, cells.len()].iter().any(|n| n.abs_diff(width) < 2);
        let has_empty_word = EMPTY_MARKS.iter().any(|mark| mark.len() > 2 && text.contains(mark));
        let is_record = text.contains(DELIMITERS) && title.span >= width && fitting > 1;
        let has_slip = strangers(text) <= 2 || has_empty_word || is_record || tiles.is_empty();
        let is_mostly_tiles =
            2 * fitting > cells.len() && (fits(&cells[0]) || fitting + 1 >= width);
        let is_row = |word: &&str| characters(word).len() == width && strangers(word) == 0;
        let has_row = if board[0].is_packed { words.iter().any(is_row) } else { fitting >= width };
        if is_as_long && has_slip || is_mostly_tiles || has_row {
            let odd = title.invalid_cell().map(|cell| match cell {
                "#" => " with a stray `#`, or a Shisen-Sho wall that needs `--walls`".to_owned(),
                _ => format!(" with a stray {}", quote(cell)),
            });
            let readings = format!("a title or a row of {width} cells{}", odd.unwrap_or_default());
            let edit = "delete it, correct it, or put the size, `WxH`, right above the top row";
            return Err(title.line.ambiguous(readings, edit));
        }
    }
    Ok(())
}

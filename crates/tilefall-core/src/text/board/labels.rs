//! Takes off the row and column numbers that spreadsheets, data frames and printouts put round a board.

use super::lines::Line;
use super::tokens::{Kind, Token, Tokens};
use super::{Notes, blocks};
use crate::text::ReadError;

/// Counting numbers alone are evidence from this many on. Fewer are often just tiles.
const CONVINCING: usize = 5;

/// Returns whether the cells count up from 0 or 1.
fn counts_up<'a>(cells: impl IntoIterator<Item = &'a Token>, tokens: &Tokens) -> bool {
    let mut numbers = cells.into_iter().map(|&token| tokens.kind(token).number()).peekable();
    let Some(&Some(start @ 0..=1)) = numbers.peek() else { return false };
    numbers.zip(start..).all(|(number, expected)| number == Some(expected))
}

fn are_numbered(rows: &[Line<'_>], tokens: &Tokens) -> bool {
    let firsts = || rows.iter().map(|row| &row.cells[0]);
    rows.len() > 1
        && rows.iter().all(|row| !row.is_packed && row.cells.len() > 1)
        && (counts_up(firsts(), tokens) || counts_up(firsts().rev(), tokens))
}

/// Returns whether a line names the columns of numbered rows, and leaves the corner over the numbers.
fn heads_numbered(line: &Line<'_>, rows: &[Line<'_>], tokens: &Tokens) -> bool {
    let names = match &line.cells[..] {
        [corner, names @ ..] if tokens.kind(*corner) == Kind::Blank => names,
        names => names,
    };
    let initial = |token: &Token| {
        tokens.text(*token).chars().next().filter(|_| tokens.kind(*token) != Kind::Character)
    };
    let has_corner = names.len() < line.cells.len();
    let are_alike = names.iter().all(|name| initial(name) == initial(&names[0]));
    !line.is_packed
        && names.len() > 1
        && are_numbered(rows, tokens)
        && names.len() + 1 == rows[0].cells.len()
        && (counts_up(names, tokens)
            || line.is_title && (has_corner || are_alike && rows.len() >= CONVINCING))
}

/// Removes the labels of two or more rows, and returns whether they had any. `title` is the line above.
pub(super) fn remove(
    rows: &mut Vec<Line<'_>>,
    title: Option<&Line<'_>>,
    tokens: &Tokens,
    notes: &mut Notes,
) -> bool {
    let last = rows.len() - 1;
    let ruler = [(0, &rows[1..]), (last, &rows[..last])]
        .into_iter()
        .find(|&(at, rest)| heads_numbered(&rows[at], rest, tokens))
        .map(|(at, _)| at);
    if ruler.is_some() || title.is_some_and(|title| heads_numbered(title, rows, tokens)) {
        if let Some(line) = ruler.map(|at| rows.remove(at)) {
            notes.leave_out(line.place.line, line.text);
        }
        for row in rows {
            row.cells.remove(0);
        }
        notes.add("the first column is read as row numbers".to_owned());
        return true;
    }
    false
}

/// Looks for a size, column numbers or row numbers that have the shape of tiles. It refuses those that
/// are likely, and notes those that are only possible.
pub(super) fn check_doubtful(
    rows: &[Line<'_>],
    tokens: &Tokens,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let last = rows.len() - 1;
    let first = &rows[0];
    let width = rows[0].cells.len();
    let height = rows.len();
    let could_be_size = !first.is_packed
        && height > 2
        && blocks::size_in(first, tokens)
            .is_some_and(|size| size == [width, last] || size == [last, width]);
    let could_be_ruler =
        !first.is_packed && height > 2 && width > 2 && counts_up(&first.cells, tokens);
    let could_be_numbered = height >= CONVINCING && are_numbered(rows, tokens);
    if !could_be_size && !could_be_ruler && !could_be_numbered || rows[1].shape() != first.shape() {
        return Ok(());
    }
    // A number that no tile has, or that spoils a set of pairs, is not meant as a tile.
    let counts = tokens.count(rows.iter().flat_map(|row| &row.cells));
    let are_strangers = |labels: &[Token]| {
        let count = |token| counts.get(token).copied().unwrap_or(0);
        let unique = labels.iter().filter(|token| count(token) == 1).count();
        let are_rare = 3 * unique >= labels.len() && 3 * counts.len() <= width * height;
        let odd = counts.values().filter(|&&count| count % 2 == 1).count();
        let spoil_pairs = odd == labels.len()
            && labels.iter().all(|token| count(token) % 2 == 1)
            && counts.len() > CONVINCING + 2;
        labels.len() >= CONVINCING && (are_rare || spoil_pairs)
    };
    let size_edit = format!("or put the size, `{width}x{height}`, on a line above it");
    if could_be_numbered && are_strangers(&Vec::from_iter(rows.iter().map(|row| row.cells[0]))) {
        let edit = format!("delete the column of numbers, {size_edit}");
        return Err(first.ambiguous("a numbered row or a row of tiles", &edit));
    }
    let highest = counts.iter().max_by_key(|&(&token, _)| tokens.kind(token).number());
    let has_stranger =
        highest.is_some_and(|(token, &count)| count == 1 && first.cells.contains(token));
    let has_blank =
        |row: &Line<'_>| row.cells.iter().any(|&token| tokens.kind(token) == Kind::Blank);
    let is_padded = has_blank(first) && !rows[1..].iter().any(has_blank);
    let (reading, is_likely) = match (could_be_size, could_be_ruler) {
        (true, _) => ("the board's size", width == 2 || has_stranger && last > 3 || is_padded),
        (_, true) => ("column numbers", are_strangers(&first.cells)),
        _ => return Ok(()),
    };
    if is_likely {
        return Err(first
            .ambiguous(&format!("{reading} or the top row"), &format!("delete it, {size_edit}")));
    }
    if could_be_size || width >= CONVINCING || tokens.kind(first.cells[0]) == Kind::Number(0) {
        notes.add(format!(
            "line {} is read as tiles, though it could be {reading}",
            first.place.line
        ));
    }
    Ok(())
}

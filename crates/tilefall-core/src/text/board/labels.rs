//! The row and column numbers that spreadsheets, data frames and printouts put round a board, and the
//! other rows that could be something besides tiles.

use super::blocks::{Block, numbers_in};
use super::rows::{Grammar, Role, Row, count};
use crate::text::cells::Token;
use crate::text::{Notes, ReadError};

/// Returns the highest of two or more cells, if they count from 0 or 1, up or down.
fn highest_label(cells: &[Token<'_>]) -> Option<u32> {
    let last = (cells.len() as u32).checked_sub(1).filter(|&last| last > 0)?;
    [0, 1].into_iter().map(|first| first..=first + last).find_map(|labels| {
        let up = labels.clone().map(Token::Number);
        let counts = up.clone().eq(cells.iter().copied()) || up.rev().eq(cells.iter().copied());
        counts.then_some(*labels.end())
    })
}

fn first_column<'a>(rows: &[Row<'a>]) -> Vec<Token<'a>> {
    rows.iter().map(|row| row.cells.first().copied().unwrap_or(Token::BLANK)).collect()
}

/// Takes the column labels off a block whose rows are numbered too, and returns whether it has both.
pub(super) fn remove(block: &mut Block<'_, '_>, notes: &mut Notes) -> Result<bool, ReadError> {
    let title = block.above.last().filter(|line| line.role == Role::Title);
    let places = [block.rows.split_first(), block.rows.split_last(), title.zip(Some(block.rows))];
    let indent = |row: &Row<'_>| row.line.text.len() - row.line.text.trim_start().len();
    let is_number = |cell: &Token<'_>| matches!(cell, Token::Number(_));
    for (ruler, rows) in places.into_iter().flatten().filter(|_| !block.is_sized) {
        let labels = ruler.cells.strip_prefix(&[Token::BLANK]);
        let indented =
            Some(&ruler.cells[..]).filter(|_| indent(ruler) > rows.first().map_or(0, indent));
        if let Some(labels) = labels.or(indented).filter(|_| !ruler.is_packed)
            && (ruler.role == Role::Title && !labels.iter().any(is_number)
                || highest_label(labels).is_some())
            && highest_label(&first_column(rows)).is_some()
            && labels.len() + 1 == rows[0].span
        {
            // So few numbers count by chance.
            if labels.len() + rows.len() < 6 {
                return Err(ruler.line.ambiguous("column labels or a row", "delete the labels"));
            }
            notes.leave_out(ruler.line);
            notes.remarks.push("the first column is read as row numbers".to_owned());
            block.above =
                &block.above[..block.above.len() - usize::from(ruler.role == Role::Title)];
            block.rows = rows;
            return Ok(true);
        }
    }
    Ok(false)
}

/// Refuses a block in which some cells could as well be a size, labels or packed rows.
pub(super) fn refuse_doubtful(block: &Block<'_, '_>, grammar: Grammar) -> Result<(), ReadError> {
    let first = &block.rows[0];
    if block.is_sized || first.is_packed || first.role != Role::Loose || grammar == Grammar::Exact {
        return Ok(());
    }
    let width = block.width();
    let below = block.rows.len() - 1;
    // Four numbers seldom count by chance, unless the highest is a tile like any other.
    let are_labels = |cells: &[Token<'_>]| {
        let times = highest_label(cells).map(|highest| count(block.rows)[&Token::Number(highest)]);
        let is_odd = |times| times == 1 || grammar.is_shisen() && times % 2 == 1;
        cells.len() >= 4 && times.is_some_and(is_odd)
    };
    let are_words = |cells: &[Token<'_>]| {
        let length = |cell: &Token<'_>| cell.to_string().chars().count();
        let is_long = |cell: &Token<'_>| matches!(cell, Token::Name(_) | Token::Number(100..));
        !cells.is_empty() && cells.iter().all(|c| is_long(c) && length(c) == length(&cells[0]))
    };
    let column = first_column(block.rows);
    let is_size = |size: Vec<usize>| size == [width, below] || size == [below, width];
    let has_numbered_words =
        width == 2 && highest_label(&column).is_some() && are_words(&first.cells[1..]);
    let readings = if are_labels(&column) || has_numbered_words {
        "a numbered row or a row of tiles"
    } else if below > 1 && are_labels(&first.cells) {
        "column numbers or the top row"
    } else if below > 1 && numbers_in(first).is_some_and(is_size) {
        "the board's size or the top row"
    } else if (below == 0 || width == 1) && are_words(&first.cells) {
        "tiles, or rows with a character for each cell"
    } else {
        return Ok(());
    };
    let edit = "write only rows, one to a line, or put their size, `WxH`, above them";
    Err(first.line.ambiguous(readings, edit))
}

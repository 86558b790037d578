//! The reader of a list of SameGame moves.

use crate::text::{Scanner, is_fence, read_text};
use crate::{Cell, MAX_SIDE, ReadError};

/// Reads a list of moves, each written `column,row` and counted from 0 at the bottom left.
///
/// A title, brackets, quotes and code fences are ignored, so a JSON list is accepted too. If a line
/// starts with `moves:`, everything before the end of that label is skipped.
///
/// # Errors
///
/// Fails if a word is not a number from 0 to [`MAX_SIDE`], or if the last move lacks its row.
pub fn read_moves(source: &[u8]) -> Result<Vec<Cell>, ReadError> {
    const LABEL: &str = "moves:";
    let text = read_text(source)?;
    let first = text.lines().position(|line| line.trim_start().starts_with(LABEL));
    // Skipped text is blanked instead of removed, so that errors give the right line and column.
    let mut numbers = String::new();
    for (index, line) in text.lines().enumerate() {
        if Some(index) >= first && !is_fence(line) {
            let labels = usize::from(Some(index) == first);
            let line = line.replacen(LABEL, &" ".repeat(LABEL.len()), labels);
            numbers += &line.replace(['[', ']', '(', ')', '`', '"'], " ");
        }
        numbers.push('\n');
    }
    let mut scanner = Scanner::new(numbers.trim_end().as_bytes())?;
    let mut moves = Vec::new();
    while !scanner.at_end()? {
        let number = moves.len() + 1;
        let column = scanner.count(0..=MAX_SIDE, format_args!("the column of move {number}"))?;
        moves.push(Cell::new(
            column,
            scanner.count(0..=MAX_SIDE, format_args!("the row of move {number}"))?,
        ));
    }
    Ok(moves)
}

//! Groups rows into boards, by their sizes and by the lines and gaps between them.

use std::ops::Range;

use super::rows::{Role, Row};
use super::titles;
use crate::text::cells::Token;
use crate::text::{Notes, ReadError, quote};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The rows of one board.
pub(super) struct Block<'r, 'a> {
    /// The lines between the board before and this one.
    pub(super) above: &'r [Row<'a>],
    pub(super) rows: &'r [Row<'a>],
    /// Whether a line gives its size, which leaves no doubt about which lines are its rows.
    pub(super) is_sized: bool,
}

impl Block<'_, '_> {
    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    fn is_under(&self, role: Role) -> bool {
        self.above.iter().any(|line| line.role == role)
    }
}

/// Returns the numbers of a line that has up to three and nothing else, as `3 2` and `3x2` have.
pub(super) fn numbers_in(row: &Row<'_>) -> Option<Vec<usize>> {
    let is_gap = |c| " \t,;\"".contains(c) || TIMES.contains(&c);
    let words = row.line.text.split(is_gap).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
    let numbers: Vec<usize> = words.take(4).map(number).collect::<Option<_>>()?;
    (row.role == Role::Loose && (1..=3).contains(&numbers.len())).then_some(numbers)
}

/// Returns the blocks, and the lines under the last.
pub(super) fn split<'r, 'a>(lines: &'r [Row<'a>]) -> (Vec<Block<'r, 'a>>, &'r [Row<'a>]) {
    let pairs = || lines.windows(2).filter(|pair| pair[0].is_row() && pair[1].is_row());
    let alike = pairs().filter(|pair| pair[0].matches(&pair[1])).map(|pair| pair[1].gap).min();
    // The rows of a double-spaced text have a gap of 1.
    let spacing = alike.or(pairs().map(|pair| pair[1].gap).min()).unwrap_or(0);
    let continues = |row: &Row<'_>| row.is_row() && row.gap <= spacing;
    let mut blocks = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let [line, rest @ ..] = &lines[at..] {
        let sized = sized_rows(line, rest, continues);
        if sized.is_none() && (!line.is_row() || is_board_number(line, rest)) {
            at += 1;
            continue;
        }
        let is_sized = sized.is_some();
        let unsized_rows = || 0..1 + rest.iter().take_while(|row| continues(row)).count();
        let rows = sized.unwrap_or_else(unsized_rows);
        blocks.push(Block { above: &lines[start..at], rows: &lines[at..][rows.clone()], is_sized });
        at += rows.end;
        start = at;
    }
    // One row is no board of its own, so blank lines that set off only single rows are stray ones.
    if let [first, rest @ ..] = &blocks[..]
        && !first.is_sized
        && blocks.iter().filter(|block| block.rows.len() > 1).count() <= 1
        && rest.iter().all(|block| block.above.is_empty() && !block.is_sized)
    {
        blocks = vec![Block { rows: &lines[first.above.len()..start], ..*first }];
    }
    (blocks, &lines[start..])
}

/// If a line is the size of the board under it, returns how far below it the rows lie.
fn sized_rows(
    line: &Row<'_>,
    rest: &[Row<'_>],
    continues: impl Fn(&Row<'_>) -> bool,
) -> Option<Range<usize>> {
    let numbers = numbers_in(line)?;
    let edges = rest.iter().take(4).take_while(|row| row.role == Role::Edge).count();
    let rows = &rest[edges..];
    let first = rows.first()?;
    let is_like_first =
        |row: &Row<'_>| row.matches(first) && !matches!(row.role, Role::Rule | Role::Edge);
    let is_numeric = |cell: &Token<'_>| matches!(cell, Token::Number(_) | Token::Empty(_));
    let is_written_out = |row: &Row<'_>| row.line.text.contains(TIMES) && numbers_in(row).is_some();
    let has_shape_of_row = is_like_first(line) && !is_written_out(line);
    let goes_on = |next: &Row<'_>| is_like_first(next) && continues(next) && !is_written_out(next);
    let sides = match numbers[..] {
        [a, b] => [[a, b], [b, a]],
        // The third number is that of the colours.
        [a, b, _] if first.cells.len() > 4 => [[a, b], [b, a]],
        _ => return None,
    };
    sides.into_iter().find_map(|[width, height]| {
        let (board, below) = rows.split_at_checked(height).filter(|_| height > 0)?;
        let fits = |row| is_like_first(row) && (row.cells.len()..=row.span).contains(&width);
        let is_size = board.iter().all(fits)
            && !below.first().is_some_and(goes_on)
            && !(has_shape_of_row && board.iter().flat_map(|row| &row.cells).all(is_numeric));
        is_size.then_some(edges + 1..edges + 1 + height)
    })
}

/// Returns whether a line is one number over rows of another shape.
fn is_board_number(line: &Row<'_>, rest: &[Row<'_>]) -> bool {
    let next = rest.iter().find(|next| next.is_row() || next.role == Role::Rule);
    numbers_in(line).is_some_and(|numbers| numbers.len() == 1 && line.cells.len() <= 4)
        && next.is_some_and(|next| next.is_row() && !next.matches(line))
}

/// Leaves out the lines around the blocks, and fails at one that could be part of a board.
pub(super) fn leave_out(
    blocks: &[Block<'_, '_>],
    tail: &[Row<'_>],
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let is_left_out = |line: &&Row<'_>| matches!(line.role, Role::Title | Role::Loose);
    let ends_in_title = tail.iter().any(|line| line.role == Role::Title);
    for (index, block) in blocks.iter().enumerate() {
        let width = block.width();
        let below = blocks.get(index + 1).map_or(tail, |next| next.above);
        let titles = block.above.iter().chain(below).filter(|line| line.role == Role::Title);
        let titles = Vec::from_iter(titles);
        let first = &block.rows[0];
        if !block.is_sized && first.role == Role::Loose && !titles.is_empty() {
            titles::refuse_damaged(&titles, block.rows, width)?;
            // A lone row over text is as likely the heading of rows that were taken for text.
            if block.rows.len() == 1 && ends_in_title && index + 1 == blocks.len() {
                return Err(first
                    .line
                    .ambiguous("a board or a heading", "delete the text under it"));
            }
        }
        for row in block.above.iter().filter(|line| line.role == Role::Loose) {
            let number = numbers_in(row).unwrap_or_default()[0];
            let is_true = (index..=index + 1).contains(&number)
                || index == 0 && number == blocks.len()
                || number == width && number == block.rows.len();
            let is_short_row = !block.is_sized
                && row.cells.len() + 1 >= width
                && !first.line.text.contains(|c: char| c.is_ascii_uppercase());
            if !is_true || is_short_row {
                let count = blocks.len();
                let expected = format!("a row of {width} cells, or the number of boards, {count}");
                return Err(row.line.error(expected, quote(row.line.text.trim())));
            }
        }
    }
    let lines = blocks.iter().flat_map(|block| block.above).chain(tail);
    lines.filter(is_left_out).for_each(|row| notes.leave_out(row.line));
    Ok(())
}

/// Checks that two blocks are surely two boards, and not one with a stray line in it or with its
/// moves under it.
pub(super) fn check_separate(
    upper: &Block<'_, '_>,
    lower: &Block<'_, '_>,
) -> Result<(), ReadError> {
    let is_announced = lower.is_sized || lower.is_under(Role::Rule) || lower.is_under(Role::Loose);
    let are_headed =
        lower.is_under(Role::Edge) || upper.is_under(Role::Title) && lower.is_under(Role::Title);
    let are_tall = upper.rows.len().min(lower.rows.len()) > 1;
    let is_as_wide = upper.width() == lower.width();
    let first = &lower.rows[0];
    let is_stray = |line: &Row<'_>| {
        line.line.text.matches(|c: char| c.is_alphanumeric() || c == '#').count() < 2
    };
    let has_stray = lower.above.iter().any(|line| line.role == Role::Title && is_stray(line));
    // A move is two numbers in SameGame, and four in Shisen-Sho.
    let could_be_moves = !first.is_packed
        && matches!(lower.width(), 2 | 4)
        && !first.line.text.contains(char::is_alphabetic)
        && lower.rows.len() != lower.width();
    let readings = match is_as_wide && upper.rows.len() == lower.rows.len() {
        _ if is_announced => return Ok(()),
        true if (are_tall || are_headed) && !has_stray => return Ok(()),
        false if could_be_moves || !are_tall && !is_as_wide => "a new board, or moves".to_owned(),
        false if are_tall && (are_headed && !has_stray || !is_as_wide) => return Ok(()),
        _ => format!("a new board, or row {} of the board above", upper.rows.len() + 1),
    };
    Err(first.line.ambiguous(readings, "put `===` above a new board, and else join or delete it"))
}

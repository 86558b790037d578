//! Splits the pieces of a text into rows of tokens, and finds the lines that only separate them.

use foldhash::HashMap;

use crate::MAX_SIDE;
use crate::text::cells::{self, DELIMITERS, Token};
use crate::text::{Line, ReadError, is_fence};

/// The most cells in a text, which leaves room for labels around the largest board.
const MOST_CELLS: usize = MAX_SIDE * (MAX_SIDE + 16);

/// What a board is read for, which decides what some marks can mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grammar {
    /// Tiles fall, so nothing empty lies under one. `r` and `R` are one colour.
    Samegame,
    /// Any cell may be empty. `a` and `A` are different tiles.
    Shisen,
    /// The same, and `#` is a wall.
    Walled,
    /// A program parses a [`Grid`](crate::Grid), so a line that can be a row is one.
    Exact,
}

impl Grammar {
    pub(super) fn is_shisen(self) -> bool {
        matches!(self, Self::Shisen | Self::Walled)
    }
}

/// The part that a line plays in its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A row that only line breaks set off.
    Loose,
    /// A row in quotes or between slashes, which can be nothing else.
    Enclosed,
    /// A row of a nested list, whose items are never packed.
    Listed,
    Title,
    /// A code fence, or the bracket at either end of a board.
    Edge,
    /// A line of `=` or `-` between boards.
    Rule,
}

pub(super) type Piece<'a> = (Line<'a>, Role);

/// A line that has something on it.
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    pub(super) role: Role,
    /// The cells up to the last that is not blank.
    pub(super) cells: Vec<Token<'a>>,
    /// The number of cells, with the blank ones at the end.
    pub(super) span: usize,
    delimiter: Option<char>,
    /// Whether it is one word, in which each character is a cell.
    pub(super) is_packed: bool,
    /// The number of blank lines above it.
    pub(super) gap: usize,
}

impl<'a> Row<'a> {
    pub(super) fn is_row(&self) -> bool {
        matches!(self.role, Role::Loose | Role::Enclosed | Role::Listed)
    }

    /// Returns whether both could be rows of one board.
    pub(super) fn matches(&self, other: &Self) -> bool {
        (self.is_packed, self.delimiter) == (other.is_packed, other.delimiter)
            && self.cells.len().max(other.cells.len()) <= self.span.min(other.span)
    }

    pub(super) fn invalid_cell(&self) -> Option<&'a str> {
        self.cells
            .iter()
            .find_map(|cell| if let Token::Invalid(s) = cell { Some(*s) } else { None })
    }
}

/// Counts how often each tile occurs in some rows.
pub(super) fn count<'r, 'a: 'r>(
    rows: impl IntoIterator<Item = &'r Row<'a>>,
) -> HashMap<Token<'a>, usize> {
    let mut counts = HashMap::default();
    for &tile in rows.into_iter().flat_map(|row| &row.cells).filter(|cell| cell.is_tile()) {
        *counts.entry(tile).or_default() += 1;
    }
    counts
}

pub(super) fn split(
    mut pieces: Vec<Piece<'_>>,
    grammar: Grammar,
) -> Result<Vec<Row<'_>>, ReadError> {
    // `|-|-|` is a row of empty cells, unless it is the rule under the first row of a Markdown table.
    let table =
        Vec::from_iter(pieces.iter().map(|(line, _)| line.text).filter(|t| t.contains(['|', '+'])));
    let has_one_rule =
        table.iter().map(|line| line.contains('-')).eq((0..table.len()).map(|at| at == 1));
    pieces.retain(|(line, _)| !is_markup(line.text.trim(), has_one_rule));
    let delimiters = Vec::from_iter(DELIMITERS.into_iter().filter(|&d| is_delimiter(d, &pieces)));
    let mut rows = Vec::new();
    let mut gap = 0;
    let mut cell_count = 0;
    for (line, role) in pieces {
        let (delimiter, mut texts) = cells::split(line.text, &delimiters);
        let is_packed = texts.len() == 1 && role != Role::Listed;
        if is_packed {
            texts = cells::characters(texts[0]);
        }
        let span = texts.len();
        cell_count += span;
        if cell_count > MOST_CELLS {
            return Err(line.error(format_args!("at most {MAX_SIDE} x {MAX_SIDE} cells"), "more"));
        }
        let role = match texts[..] {
            [] => {
                gap += 1;
                continue;
            }
            ["=", "=", "=", ..] if texts.iter().all(|&text| text == "=") => Role::Rule,
            _ if is_fence(line.text) => Role::Edge,
            _ => role,
        };
        let filled = texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
        let token = |&text| match (text, grammar) {
            ("#", Grammar::Walled) => Token::Wall,
            _ => Token::of(text),
        };
        let cells = texts[..filled].iter().map(token).collect();
        rows.push(Row {
            line,
            role,
            cells,
            span,
            delimiter,
            is_packed,
            gap: std::mem::take(&mut gap),
        });
    }
    Ok(rows)
}

/// Returns whether a line is a table's border, such as `+---+`, or names a spreadsheet's delimiter.
fn is_markup(line: &str, has_one_rule: bool) -> bool {
    let has_edge = ["---", ":-", "-:", "+-"].iter().any(|edge| line.contains(edge))
        || line.contains("|-|") && has_one_rule;
    let is_border = line.chars().all(|c| "+-=|: ".contains(c) || cells::is_drawn(c))
        && (line.contains(cells::is_drawn) || has_edge && line.contains(['+', '|']));
    is_border || line.trim_start_matches('"').starts_with("sep=")
}

/// Returns whether a character puts cells in different columns, and does not just indent or end lines.
fn is_delimiter(delimiter: char, pieces: &[Piece<'_>]) -> bool {
    let lines = pieces.iter().map(|(line, _)| line.text).filter(|line| line.contains(delimiter));
    let fields = lines.flat_map(|line| line.split(delimiter).enumerate());
    let mut columns = fields.filter(|(_, field)| !field.trim().is_empty()).map(|(at, _)| at);
    columns.next().is_some_and(|first| columns.any(|column| column != first))
}

/// Where no other lines make a board, the slashes of one line, as in `RG/RB`, set off its rows.
pub(super) fn split_at_slashes(rows: &mut Vec<Row<'_>>, grammar: Grammar) -> Result<(), ReadError> {
    let others = rows.iter().filter(|row| row.is_row() && row.invalid_cell().is_none()).count();
    let has_slashes = |&index: &usize| rows[index].line.text.trim_matches([' ', '/']).contains('/');
    if others < 2
        && let [index] = Vec::from_iter((0..rows.len()).filter(has_slashes))[..]
    {
        let line = rows[index].line;
        let parts = line.text.split('/').filter(|part| !part.trim().is_empty()).take(MAX_SIDE + 1);
        let pieces = parts.map(|part| (line.part(part), Role::Enclosed)).collect();
        rows.splice(index..=index, split(pieces, grammar)?);
    }
    Ok(())
}

/// A line of blank cells or of dashes is a row where other rows write empty cells so, and it fits the
/// board beside it. Otherwise it is a blank line or a rule.
pub(super) fn settle_fillers(
    rows: Vec<Row<'_>>,
    grammar: Grammar,
) -> Result<Vec<Row<'_>>, ReadError> {
    let filler = |row: &Row<'_>| match row.cells[..] {
        _ if row.role != Role::Loose => None,
        [] => Some(""),
        [Token::Empty("-"), _, _, ..] if row.line.text.trim_matches([' ', '-']).is_empty() => {
            Some("-").filter(|_| row.is_packed)
        }
        _ => None,
    };
    let filled = || rows.iter().filter(|row| row.is_row() && filler(row).is_none());
    let has_dashes = filled().any(|row| row.cells.contains(&Token::Empty("-")));
    let has_blanks =
        filled().any(|row| row.cells.contains(&Token::BLANK) || row.span > row.cells.len() + 1);
    let mut kept: Vec<Row<'_>> = Vec::new();
    let mut gap = 0;
    let mut fillers_below = 0_usize;
    let mut rows = rows.into_iter();
    while let Some(mut row) = rows.next() {
        row.gap += std::mem::take(&mut gap);
        if let Some(mark) = filler(&row) {
            let fits = |other: &Row<'_>| other.is_row() && other.matches(&row);
            let count_below = || rows.as_slice().iter().map_while(filler).count();
            fillers_below = fillers_below.checked_sub(1).unwrap_or_else(count_below);
            let is_over = rows.as_slice().get(fillers_below).is_some_and(fits);
            let above = kept.last().filter(|above| fits(above) && row.gap == 0);
            let is_used = if mark.is_empty() { has_blanks } else { has_dashes };
            match grammar {
                Grammar::Samegame
                    if is_used && is_over && above.is_none_or(|a| filler(a).is_some()) => {}
                Grammar::Shisen | Grammar::Walled | Grammar::Exact
                    if is_used && (is_over || above.is_some() && mark == "-") => {}
                Grammar::Shisen | Grammar::Walled | Grammar::Exact
                    if is_over && (above.is_some() || kept.is_empty()) =>
                {
                    let readings = "a row of empty cells or a line between two boards";
                    return Err(row.line.ambiguous(readings, "write `.` in its cells, or `===`"));
                }
                _ if mark == "-" => row.role = Role::Rule,
                _ => {
                    gap = row.gap + 1;
                    continue;
                }
            }
        }
        kept.push(row);
    }
    Ok(kept)
}

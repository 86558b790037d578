//! Turns a text into lines of tokens. Fences, borders and padding go, and what is left of them and
//! of blank lines is the gap before each line.

use super::Game;
use super::cells::Splitter;
use super::lists::{self, Piece};
use super::tokens::{Kind, Token, Tokens};
use crate::MAX_SIDE;
use crate::text::{Place, ReadError, quote};

/// The most cells in a text, which leaves room for labels around the largest board.
const MOST_CELLS: usize = MAX_SIDE * (MAX_SIDE + 16);

/// A line that has something on it.
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) place: Place,
    pub(super) cells: Vec<Token>,
    /// Whether it is one word, in which each character is a cell.
    pub(super) is_packed: bool,
    pub(super) is_title: bool,
    pub(super) gap: Gap,
}

/// What lies between a line and the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) blank_lines: usize,
    /// Whether there is a rule, a code fence or the edge of a list, which always parts boards.
    pub(super) is_boundary: bool,
}

/// The number of cells in a line, and whether they are packed. The rows of a board share it.
pub(super) type Shape = (usize, bool);

impl Line<'_> {
    pub(super) fn shape(&self) -> Shape {
        (self.cells.len(), self.is_packed)
    }

    /// Returns whether this line stands right under one of the same shape.
    pub(super) fn continues(&self, previous: &Self) -> bool {
        self.gap == Gap::default() && self.shape() == previous.shape()
    }

    /// Returns the cells as numbers, if they all are.
    pub(super) fn numbers(&self, tokens: &Tokens) -> Option<Vec<usize>> {
        let number = |&token| Some(tokens.kind(token).number()? as usize);
        match self.is_packed {
            true => Some(vec![
                self.text
                    .trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c))
                    .parse()
                    .ok()?,
            ]),
            false => self
                .cells
                .iter()
                .filter(|&&token| tokens.kind(token) != Kind::Blank)
                .map(number)
                .collect(),
        }
    }

    /// Returns where a token first stands in the line, or else where the line's text starts.
    pub(super) fn place_of(&self, token: &str) -> Place {
        let start = self.text.len() - self.text.trim_start().len();
        let before =
            &self.text[..self.text.find(token).filter(|_| !token.is_empty()).unwrap_or(start)];
        let skipped = if before.contains('\n') { 0 } else { before.chars().count() };
        Place { column: self.place.column + skipped as u64, ..self.place }
    }

    /// Creates the error for a line that has two readings.
    pub(super) fn ambiguous(&self, readings: &str, edit: &str) -> ReadError {
        let found = format!("{}, which could be {readings}; {edit}", quote(self.text.trim()));
        ReadError::at(self.place_of(""), "a text with one reading", found)
    }

    fn trailing_blanks(&self, tokens: &Tokens) -> usize {
        self.cells.iter().rev().take_while(|&&token| tokens.kind(token) == Kind::Blank).count()
    }

    fn is_blank(&self, tokens: &Tokens) -> bool {
        self.trailing_blanks(tokens) == self.cells.len()
    }

    fn is_dashes(&self) -> bool {
        self.text.trim().len() >= 3
            && self.text.trim().bytes().all(|byte| matches!(byte, b'-' | b'_'))
    }
}

pub(super) fn read<'a>(
    text: &'a str,
    game: Game,
    tokens: &mut Tokens,
) -> Result<Vec<Line<'a>>, ReadError> {
    let mut pieces = lists::pieces(text)?;
    // A spreadsheet may name its delimiter, which the rows show anyway.
    pieces.retain(|piece| {
        !is_border(piece.text) && !piece.text.trim_start_matches('"').starts_with("sep=")
    });
    // A quotation in Markdown or in a mail starts each of its lines with `>`.
    let is_quoted = |piece: &Piece<'_>| piece.text.starts_with("> ");
    if pieces.iter().any(is_quoted)
        && pieces
            .iter()
            .filter(|piece| piece.text.contains('>'))
            .all(|piece| piece.text.rfind('>') == Some(0))
    {
        for piece in pieces.iter_mut().filter(|piece| piece.text.starts_with('>')) {
            piece.text = &piece.text[1..];
            piece.place.column += 1;
        }
    }
    let mut splitter = Splitter::new(pieces.iter().map(|piece| piece.text));
    let mut lines = Vec::new();
    let mut gap = Gap::default();
    let mut cell_count = 0;
    for Piece { text, place, is_listed, starts_board } in pieces {
        gap.is_boundary |= starts_board;
        let bare = text.trim();
        if bare.starts_with("```")
            || bare.starts_with("~~~")
            || bare.len() >= 3 && bare.bytes().all(|byte| byte == b'=')
        {
            gap.is_boundary = true;
            continue;
        }
        let mut split = splitter.split(text);
        if is_listed && split.is_packed && !matches!(Kind::of(bare), Kind::Word | Kind::Invalid) {
            split.cells = vec![bare];
            split.is_packed = false;
        }
        cell_count += split.cells.len();
        if cell_count > MOST_CELLS {
            return Err(ReadError::at(
                place,
                format!("at most {MAX_SIDE} x {MAX_SIDE} cells in all"),
                "more",
            ));
        }
        if split.cells.is_empty() {
            gap.blank_lines += 1;
            continue;
        }
        let cells = split.cells.iter().map(|cell| tokens.add(cell)).collect();
        let gap = std::mem::take(&mut gap);
        lines.push(Line { text, place, cells, is_packed: split.is_packed, is_title: false, gap });
    }
    drop_closing_delimiters(&mut lines, tokens);
    drop_empty_separators(lines, game, tokens)
}

/// Returns whether a line is part of a table's frame, such as `+---+` or `|:--|`.
fn is_border(line: &str) -> bool {
    let is_drawn = |c: char| ('─'..='╿').contains(&c);
    let is_frame = line.trim().chars().all(|c| "+-=|: ".contains(c) || is_drawn(c));
    let has_edge = line.contains("---")
        || line.contains(":-")
        || line.contains("-:")
        || line.contains("|-|")
        || line.trim().starts_with("+-") && line.trim().ends_with("-+");
    is_frame && (line.contains(is_drawn) || has_edge && line.contains(['+', '|']))
}

/// Many programs end every row with a delimiter. That is no blank cell, unless a full row is as long,
/// or the text has blank cells elsewhere.
fn drop_closing_delimiters(lines: &mut [Line<'_>], tokens: &Tokens) {
    let filled = || lines.iter().filter(|line| !line.is_blank(tokens));
    let closed: Vec<_> = filled().filter(|line| line.trailing_blanks(tokens) > 0).collect();
    let Some(padding) = closed.iter().map(|line| line.trailing_blanks(tokens)).min() else {
        return;
    };
    let widths: foldhash::HashSet<Shape> = closed.iter().map(|line| line.shape()).collect();
    let padded_alike = closed.iter().filter(|line| line.trailing_blanks(tokens) == padding).count();
    let shows_blank_cells = |line: &Line<'_>| match line.trailing_blanks(tokens) {
        0 => widths.contains(&line.shape()),
        blanks => {
            line.cells.iter().rev().skip(blanks).any(|&token| tokens.kind(token) == Kind::Blank)
        }
    };
    if 2 * padded_alike > closed.len() && !filled().any(shows_blank_cells) {
        for line in lines.iter_mut().filter(|line| line.trailing_blanks(tokens) >= padding) {
            line.cells.truncate(line.cells.len() - padding);
        }
    }
}

/// A line of blank cells or of dashes is either a row of empty cells, or stands between boards.
fn drop_empty_separators<'a>(
    lines: Vec<Line<'a>>,
    game: Game,
    tokens: &Tokens,
) -> Result<Vec<Line<'a>>, ReadError> {
    let is_separator = |line: &Line<'_>| line.is_dashes() || line.is_blank(tokens);
    // A title in a spreadsheet's first column is padded with blanks, which say nothing of the rows.
    let is_padded_title = |line: &Line<'_>| {
        line.trailing_blanks(tokens) + 1 == line.cells.len()
            && matches!(tokens.kind(line.cells[0]), Kind::Word | Kind::Invalid)
    };
    if !lines.iter().any(is_separator) {
        return Ok(lines);
    }
    let rows = lines.iter().filter(|line| !is_separator(line) && !is_padded_title(line));
    let marks: foldhash::HashSet<Token> = rows.flat_map(|line| &line.cells).copied().collect();
    let mut next_shapes = vec![None; lines.len()];
    for index in (1..lines.len()).rev() {
        let line = &lines[index];
        next_shapes[index - 1] =
            if is_separator(line) { next_shapes[index] } else { Some(line.shape()) };
    }

    let (mut kept, mut gap): (Vec<Line<'a>>, _) = (Vec::new(), Gap::default());
    for (mut line, next_shape) in lines.into_iter().zip(next_shapes) {
        line.gap.blank_lines += gap.blank_lines;
        line.gap.is_boundary |= gap.is_boundary;
        gap = Gap::default();
        if is_separator(&line) {
            let above =
                kept.last().filter(|above| line.continues(above) && !is_padded_title(above));
            let is_under_tiles = above.is_some_and(|above| !is_separator(above));
            let fits_next = next_shape == Some(line.shape());
            let is_the_empty_mark = line.cells.first().is_some_and(|token| marks.contains(token));
            let is_on_top = fits_next && kept.last().is_none_or(is_separator);
            let is_row = match game {
                Game::Samegame => is_the_empty_mark && fits_next && !is_under_tiles,
                _ if is_the_empty_mark => fits_next || above.is_some(),
                _ if is_under_tiles && fits_next => {
                    let edit = "write `.` in its cells, or replace it with `===`";
                    return Err(
                        line.ambiguous("a row of empty cells or a line between two boards", edit)
                    );
                }
                _ => is_on_top,
            };
            if !is_row {
                gap = Gap {
                    blank_lines: line.gap.blank_lines + 1,
                    is_boundary: line.gap.is_boundary || line.is_dashes(),
                };
                continue;
            }
        }
        kept.push(line);
    }
    Ok(kept)
}

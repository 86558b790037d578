//! Cuts a text into the pieces that may be rows: its lines, and the innermost lists of any nested
//! list, as JSON, Python, numpy, C and MATLAB write them.

use crate::text::{Place, ReadError, quote};

/// A list of boards is three deep, and nothing needs more.
const DEEPEST: usize = 4;
const MOST_PIECES: usize = 1 << 20;

/// A line, or the inside of a list.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) place: Place,
    pub(super) is_listed: bool,
    /// Whether a list of rows starts or ends just before it.
    pub(super) starts_board: bool,
}

struct Cutter<'a> {
    rest: &'a str,
    place: Place,
    pieces: Vec<Piece<'a>>,
    at_boundary: bool,
}

pub(super) fn pieces(text: &str) -> Result<Vec<Piece<'_>>, ReadError> {
    let place = Place { line: 1, column: 1 };
    let mut cutter = Cutter { rest: text, place, pieces: Vec::new(), at_boundary: false };
    let is_only_list = text.matches(['[', '{', '(']).nth(1).is_none();
    while !cutter.rest.is_empty() {
        let mut line = cutter.line();
        let mut has_list = false;
        while let Some(start) = list_start(line, cutter.rest, has_list) {
            let before = cutter.rest.len();
            cutter.advance(start);
            cutter.list(0, is_only_list)?;
            line = line.get(before - cutter.rest.len()..).unwrap_or_else(|| cutter.line());
            has_list = true;
        }
        if !has_list {
            cutter.push(line, false)?;
        } else if !line.trim().is_empty()
            && !line.trim().starts_with([',', ';', ')', '}', '#', '/'])
        {
            return Err(ReadError::at(
                cutter.place,
                "the end of the line after a list",
                quote(line),
            ));
        }
        cutter.advance(cutter.rest.len().min(line.len() + 1));
    }
    Ok(cutter.pieces)
}

/// Finds where a list opens in a line, which `rest` starts with. A list stands alone, or after a
/// name that it is assigned or passed to.
fn list_start(line: &str, rest: &str, follows_list: bool) -> Option<usize> {
    line.match_indices(['[', '{', '(']).take(16).map(|(at, _)| at).find(|&at| {
        let before = line[..at].trim_end();
        let inside = rest[at + 1..].trim_start();
        let is_value = matches!(before.trim_start(), "" | "-")
            || before.ends_with(['=', ':'])
            || follows_list && before.trim_start() == ",";
        let is_subscript = line[..at].ends_with(|c: char| c.is_alphanumeric() || c == ']');
        let first_item =
            inside.find([',', '[', '{', '}', '\n']).map_or(inside, |end| &inside[..end]);
        match line.as_bytes()[at] {
            b'[' => !is_subscript && (is_value || before.ends_with(['(', '!', '&'])),
            // A key makes it an object, whose lists are found in their turn.
            b'{' => (is_value || before.ends_with(']')) && !first_item.contains([':', '=']),
            _ => is_value && inside[first_item.len()..].starts_with(','),
        }
    })
}

impl<'a> Cutter<'a> {
    fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes);
        let last_line = passed.rsplit('\n').next().unwrap_or_default();
        if last_line.len() < passed.len() {
            self.place =
                Place { line: self.place.line + passed.matches('\n').count() as u64, column: 1 };
        }
        self.place.column += last_line.chars().count() as u64;
        self.rest = rest;
    }

    fn push(&mut self, text: &'a str, is_listed: bool) -> Result<(), ReadError> {
        if self.pieces.len() == MOST_PIECES {
            return Err(ReadError::at(self.place, format!("at most {MOST_PIECES} lines"), "more"));
        }
        let starts_board = std::mem::take(&mut self.at_boundary);
        self.pieces.push(Piece { text, place: self.place, is_listed, starts_board });
        Ok(())
    }

    /// Skips the spaces, commas and comments between two lists.
    fn skip_between(&mut self) {
        loop {
            self.advance(
                self.rest.len() - self.rest.trim_start_matches([' ', '\t', '\n', ',']).len(),
            );
            if !self.rest.starts_with('#') && !self.rest.starts_with("//") {
                return;
            }
            self.advance(self.line().len());
        }
    }

    /// Reads the list whose opening bracket comes next.
    fn list(&mut self, depth: usize, is_only_list: bool) -> Result<(), ReadError> {
        let opened = self.place;
        let closer = match self.rest.as_bytes()[0] {
            b'[' => ']',
            b'{' => '}',
            _ => ')',
        };
        self.advance(1);
        let next = self.rest.find(['[', '{', '(', ']', '}', ')']).unwrap_or(self.rest.len());
        if self.rest[next..].starts_with(closer) {
            self.rows(next, depth, is_only_list)?;
        } else {
            self.at_boundary = true;
            self.skip_between();
            while self.rest.starts_with(['[', '{', '(']) && depth < DEEPEST {
                self.list(depth + 1, false)?;
                self.skip_between();
            }
            self.at_boundary = true;
        }
        if !self.rest.starts_with(closer) {
            let expected =
                format!("a row, or the `{closer}` of the list that opens on line {}", opened.line);
            let found = if self.rest.is_empty() {
                "the end of the input".into()
            } else {
                quote(self.line())
            };
            return Err(ReadError::at(self.place, expected, found));
        }
        self.advance(1);
        Ok(())
    }

    /// Reads the inside of an innermost list. Inside another list that is one row. On its own it may
    /// be several, on separate lines, between semicolons or as strings of equal length.
    fn rows(&mut self, length: usize, depth: usize, is_only_list: bool) -> Result<(), ReadError> {
        let inside = &self.rest[..length];
        let items = || inside.split(',').map(str::trim).filter(|item| !item.is_empty());
        let first = items().next().map_or(0, |item| item.chars().count());
        let is_string = |item: &str| item.starts_with(['"', '\'']) && item.chars().count() == first;
        let ends: &[char] = match depth {
            0 if is_only_list && first > 3 && items().all(is_string) => &[','],
            0 => &['\n', ';'],
            _ => &[],
        };
        for row in inside.split_inclusive(ends) {
            let text = row.trim_end_matches(ends).trim_end();
            if !text.trim().is_empty() {
                self.push(text.strip_suffix(',').unwrap_or(text), true)?;
            }
            self.advance(row.len());
        }
        Ok(())
    }
}

//! Boards that a judge writes with one character for each cell.

use std::io::Read;

use super::cells::unquote;
use super::scanner::is_separator;
use super::title::looks_like_row;
use super::{Place, ReadError, Scanner, quote};
use crate::{Colour, EMPTY, Grid, MAX_SIDE};

/// The most bytes in a drawn row. The widest board fits, with room to spare.
const LONGEST_ROW: usize = 4 * MAX_SIDE;

/// Returns the index of a character among the symbols, in upper or lower case.
fn colour_among(symbols: &str, character: char) -> Option<Colour> {
    let index = symbols.chars().position(|symbol| symbol.eq_ignore_ascii_case(&character));
    index.map(|index| index as Colour)
}

impl<'a> Scanner<'a> {
    /// Works like [`Scanner::new`], for a text whose data starts with a row of `symbols` and not
    /// with a number.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`] does.
    pub fn starting_with_rows(source: impl Read + 'a, symbols: &str) -> Result<Self, ReadError> {
        Self::under_titles(source, |line| looks_like_row(line, symbols))
    }

    /// Reads a field with a character for each cell, on which nothing floats. A cell's colour is its
    /// index in `symbols`, so the first of them is the empty cell. The cells may be spaced out.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a row is not `width` of the symbols on one line, if there are
    /// fewer rows than `height`, or if a tile floats.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_core::text::Scanner;
    ///
    /// let mut scanner = Scanner::starting_with_rows("Input\n..R\ng . R\n".as_bytes(), ".RG")?;
    /// assert_eq!(scanner.packed_field(3, 2, ".RG")?, "001\n201".parse()?);
    /// # Ok::<(), tilefall_core::ReadError>(())
    /// ```
    pub fn packed_field(
        &mut self,
        width: usize,
        height: usize,
        symbols: &str,
    ) -> Result<Grid, ReadError> {
        let mut colours = Vec::new();
        for row in 1..=height {
            let expected = format_args!("{width} of `{symbols}` as row {row} of {height}");
            let start = colours.len();
            while colours.len() - start < width {
                let word = String::from_utf8_lossy(self.word()?).into_owned();
                let word = unquote(&word);
                let before = colours.len();
                colours.extend(word.chars().map_while(|cell| colour_among(symbols, cell)));
                let cells = colours.len() - before;
                let length = colours.len() - start;
                if cells == 0 || cells < word.chars().count() {
                    return Err(self.unexpected(expected));
                }
                // Among spaced-out digits, `12` could be one cell or two.
                let is_number = word.starts_with(|cell: char| cell.is_ascii_digit());
                if length > width || is_number && cells != 1 && cells != width {
                    return Err(self.unexpected(expected));
                }
                let floats = |&at: &usize| {
                    at >= width && colours[at] == EMPTY && colours[at - width] != EMPTY
                };
                if let Some(at) = (before..colours.len()).find(floats) {
                    let expected = format!("a tile in column {}", at - start + 1);
                    return Err(self.refuse(expected, "an empty cell under a floating tile"));
                }
                // A short row must not take cells from the next line.
                let place = self.place();
                if length < width && self.at_line_end()? {
                    let found = format_args!("{length} on this line");
                    return Err(ReadError::at(place, expected, found));
                }
            }
        }
        Ok(Grid::from_reading_order(width, height, colours))
    }

    /// Returns the place and the text of the line on which the next word starts, from that word on.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::word`] does, or if the line is far longer than any row.
    pub fn peek_line(&mut self) -> Result<(Place, String), ReadError> {
        self.skip_separators()?;
        let line = self.next_line()?.unwrap_or_default().1;
        Ok((self.place(), line))
    }

    /// Works like [`Scanner::expect_end`] after a field of `height` rows of `symbols`. One more row
    /// would pass for a title there.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::expect_end`] does.
    pub fn expect_end_of_field(&mut self, height: usize, symbols: &str) -> Result<(), ReadError> {
        if self.left_out().is_none() && looks_like_row(&self.peek_line()?.1, symbols) {
            self.word()?;
            return Err(self.unexpected(format_args!("the end of the field after {height} row(s)")));
        }
        self.expect_end(format_args!("the {height} row(s)"))
    }

    /// Reads a board from the `height` lines below the latest word. Each has `tile` for a tile, which
    /// gets colour 1, and a space or `.` for an empty cell. A row may be short or blank.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text ends early, or if a row has another character or a
    /// tile past `width`. It also fails where a tab or a blank line leaves the tiles' places in doubt.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_core::text::Scanner;
    ///
    /// let mut scanner = Scanner::new("3\n X\n\nX X\n".as_bytes())?;
    /// let side = scanner.count(1..=9, "the side")?;
    /// assert_eq!(scanner.drawn_board(side, side, 'X')?, "010\n000\n101".parse()?);
    /// # Ok::<(), tilefall_core::ReadError>(())
    /// ```
    pub fn drawn_board(
        &mut self,
        width: usize,
        height: usize,
        tile: char,
    ) -> Result<Grid, ReadError> {
        self.finish_line()?;
        let mut colours = Vec::new();
        let mut blank_start = None;
        for row in 1..=height {
            let expected = format_args!("`{tile}` or a space in row {row} of {height}");
            let Some((place, line)) = self.line()? else {
                return Err(ReadError::at(self.place(), expected, "the end of the input"));
            };
            let indent = self.source.prefix.len();
            let line = line.get(indent..).unwrap_or_default();
            blank_start = blank_start.or((row == 1 && line.is_empty()).then_some(place));
            // A tab may stand for several spaces, unless the row is full without that.
            let is_full = line.chars().count() == width;
            let end = colours.len() + width;
            for (index, cell) in line.trim_end().chars().enumerate() {
                let place = Place { column: (indent + index) as u64 + 1, ..place };
                colours.push(match cell {
                    ' ' => EMPTY,
                    '\t' if is_full => EMPTY,
                    '\t' => return Err(ReadError::at(place, expected, "a tab of unknown width")),
                    _ if cell != '.' && !cell.eq_ignore_ascii_case(&tile) => {
                        return Err(ReadError::at(place, expected, quote(line.trim())));
                    }
                    _ if index >= width => {
                        let expected = format_args!("at most {width} cell(s) in row {row}");
                        return Err(ReadError::at(place, expected, "one more"));
                    }
                    _ => Colour::from(cell != '.'),
                });
            }
            colours.resize(end, EMPTY);
        }
        if let Some(place) = blank_start
            && self.next_line()?.is_some_and(|(_, line)| line.trim().is_empty())
        {
            let found = "a blank line both before and after them, either of which could be a row";
            return Err(ReadError::at(place, format_args!("{height} row(s)"), found));
        }
        Ok(Grid::from_reading_order(width, height, colours))
    }

    /// Returns the number of columns that a comment's or a quotation's prefix takes on each line.
    pub fn indent(&self) -> u64 {
        self.source.prefix.len() as u64
    }

    /// Moves to the start of the line below the latest word, which must be the last of its own.
    fn finish_line(&mut self) -> Result<(), ReadError> {
        // The fast paths take the separator along with the word.
        if self.buffer[..self.at].last().is_none_or(|&byte| byte == b'\n') {
            return Ok(());
        }
        match self.line()? {
            Some((place, rest)) if !rest.bytes().all(is_separator) => {
                Err(ReadError::at(place, "a line break before the board", quote(rest.trim())))
            }
            _ => Ok(()),
        }
    }

    /// Reads the rest of the line with its spaces, and returns that with its place.
    fn line(&mut self) -> Result<Option<(Place, String)>, ReadError> {
        let Some((length, line)) = self.next_line()? else { return Ok(None) };
        self.consume(length);
        Ok(Some((self.place(), line)))
    }

    /// Returns the length of the rest of the line with its line break, and its text.
    fn next_line(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        self.word_start = self.at;
        let ahead = self.look_ahead(LONGEST_ROW + 1)?;
        let end = memchr::memchr(b'\n', ahead).unwrap_or(ahead.len());
        if end > LONGEST_ROW {
            return Err(ReadError::at(self.place(), "a row of the board", "a far longer line"));
        }
        let line = String::from_utf8_lossy(&ahead[..end]).into_owned();
        Ok((!ahead.is_empty()).then(|| (ahead.len().min(end + 1), line)))
    }
}

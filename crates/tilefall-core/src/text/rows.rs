//! Boards that a judge writes with one character for each cell.

use std::io::Read;

use super::scanner::is_ascii_separator;
use super::title::{LONGEST_TITLE, first_line, is_title};
use super::{Place, ReadError, Scanner, normalize, quote};
use crate::{Colour, EMPTY, Grid, MAX_SIDE};

/// The most bytes in a drawn row. The widest board fits, even in full-width characters.
const LONGEST_ROW: usize = 4 * MAX_SIDE;

/// Returns the index of a character among the symbols, in upper or lower case.
fn colour_among(symbols: &str, character: char) -> Option<Colour> {
    let index = symbols.chars().position(|symbol| symbol.eq_ignore_ascii_case(&character));
    index.map(|index| index as Colour)
}

/// Returns whether a line is mostly these symbols, so that a row with a slip in it is no title.
fn looks_like_row(line: &str, symbols: &str) -> bool {
    let marks = || line.chars().filter(|&c| !u8::try_from(c).is_ok_and(is_ascii_separator));
    let cells = marks().filter(|&mark| colour_among(symbols, mark).is_some()).count();
    cells > 0 && 3 * cells >= 2 * marks().count()
}

impl<'a> Scanner<'a> {
    /// Works like [`Scanner::new`], for a text whose data starts with a row of `symbols` and not
    /// with a number.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`] does.
    pub fn starting_with_rows(source: impl Read + 'a, symbols: &str) -> Result<Self, ReadError> {
        let mut scanner = Self::without_headings(source)?;
        scanner.is_lenient = true;
        scanner.skip_separators()?;
        let ahead = scanner.look_ahead(LONGEST_TITLE)?;
        let mut length = 0;
        while length < ahead.len() {
            let (bytes, line) = first_line(&ahead[length..]);
            if looks_like_row(&line, symbols) || !is_title(&line) {
                scanner.consume(length);
                break;
            }
            length += bytes;
        }
        Ok(scanner)
    }

    /// Reads a field with a character for each cell, on which nothing floats. A cell's colour is its
    /// index in `symbols`, so the first of them is the empty cell. The cells may be spaced out.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a row is not `width` of the symbols on one line, if there are
    /// more or fewer rows than `height`, or if a tile floats.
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
                let word = normalize(self.word()?);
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
        // Rows without numbers would otherwise pass for a title, and be left out.
        self.skip_separators()?;
        if looks_like_row(&first_line(self.look_ahead(LONGEST_ROW)?).1, symbols) {
            self.word()?;
            return Err(self.unexpected(format_args!("the end of the field after {height} row(s)")));
        }
        Ok(Grid::from_reading_order(width, height, colours))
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
            blank_start = blank_start.or((row == 1 && line.is_empty()).then_some(place));
            // A tab may stand for several spaces, unless the row is full without that.
            let is_full = line.chars().count() == width;
            let end = colours.len() + width;
            for (index, cell) in line.trim_end().chars().enumerate() {
                let place = Place { column: index as u64 + 1, ..place };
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

    /// Moves to the start of the line below the latest word, which must be the last of its own.
    fn finish_line(&mut self) -> Result<(), ReadError> {
        // The fast paths take the separator along with the word.
        if self.buffer[..self.at].last().is_none_or(|&byte| byte == self.line_break) {
            return Ok(());
        }
        match self.line()? {
            Some((place, rest)) if !rest.bytes().all(is_ascii_separator) => {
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
        let line_break = self.line_break;
        let ahead = self.look_ahead(LONGEST_ROW + 1)?;
        let end = memchr::memchr(line_break, ahead).unwrap_or(ahead.len());
        if end > LONGEST_ROW {
            return Err(ReadError::at(self.place(), "a row of the board", "a far longer line"));
        }
        let line = normalize(&ahead[..end]).trim_end_matches('\n').to_owned();
        Ok((!ahead.is_empty()).then(|| (ahead.len().min(end + 1), line)))
    }
}

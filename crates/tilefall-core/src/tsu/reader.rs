//! The reader of Tsu fields. A text holds one field as rows, or any number of fields, one to a
//! line.

use std::io::Read;
use std::str::FromStr;

use super::{Chain, GARBAGE, HEIGHT, Layout, Move, WIDTH, share};
use crate::ReadError;
use crate::text::{Scanner, colour_of};

const CELLS: usize = WIDTH * HEIGHT;

/// A field, and whatever else its line or URL gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The field.
    pub layout: Layout,
    /// The moves that a puyop URL plays on the field.
    pub moves: Vec<Move>,
    /// Whether the field came from an Ishikawa URL that also holds moves, which are not decoded.
    pub has_unread_steps: bool,
    /// The expected chain and final field, if the line gives them after the field.
    pub answer: Option<(Chain, Layout)>,
}

impl Entry {
    /// Creates an entry that has only a field.
    pub fn of(layout: Layout) -> Self {
        Self { layout, moves: Vec::new(), has_unread_steps: false, answer: None }
    }
}

/// A streaming reader of fields.
///
/// A text takes one of two forms. It is either one field, as up to 13 rows of 6 cells of which the
/// last is the bottom row, or a list in which each line is a share URL or all 78 cells of a field.
/// Cells are written top row first, as `RGBYP` for the colours, `O` for garbage and `.` for empty.
///
/// # Examples
///
/// ```
/// use tilefall_core::tsu::Reader;
///
/// let mut reader = Reader::new("https://www.puyop.com/s/a00".as_bytes())?;
/// assert_eq!(reader.next_entry()?.unwrap().layout, "RG....".parse()?);
/// assert!(reader.next_entry()?.is_none());
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    fields: usize,
}

impl<'a> Reader<'a> {
    /// Starts reading a text.
    ///
    /// # Errors
    ///
    /// Returns [`ReadError::Io`] if the source fails.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self { scanner: Scanner::without_headings(source)?, fields: 0 })
    }

    /// Reads the next field, or returns `None` after the last one.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text has no field at all, if a row or a field has the
    /// wrong number of cells or an unknown letter, if an answer is malformed, or if a URL cannot be
    /// decoded.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if self.fields > 0 && self.scanner.at_end()? {
            return Ok(None);
        }
        self.fields += 1;
        let word = String::from_utf8_lossy(self.scanner.word()?).into_owned();
        if share::is_share_url(&word) {
            return share::decode(&word)
                .map(Some)
                .map_err(|(expected, found)| self.scanner.refuse(expected, found));
        }
        let (place, mut cells) = (self.scanner.place(), Vec::new());
        self.read_cells(&mut cells, CELLS)?;
        match cells.len() {
            CELLS => Ok(Some(Entry {
                answer: self.read_answer()?,
                ..Entry::of(Layout::from_last_cells(&cells))
            })),
            WIDTH if self.fields == 1 => {
                self.read_remaining_rows(cells).map(|layout| Some(Entry::of(layout)))
            }
            count if self.fields == 1 => {
                Err(ReadError::at(place, "a row of 6 cells, or a whole field of 78", count))
            }
            count => Err(ReadError::at(place, "a whole field of 78 cells", count)),
        }
    }

    /// Adds the cells of the latest word and of the rest of its line to `cells`. It stops early
    /// once `cells` is at least `enough` long.
    fn read_cells(&mut self, cells: &mut Vec<u8>, enough: usize) -> Result<(), ReadError> {
        loop {
            let code = |&letter: &u8| match letter {
                b'.' => Some(0),
                _ => {
                    colour_of(letter).filter(|&colour| colour <= GARBAGE).map(|colour| colour as u8)
                }
            };
            let codes: Option<Vec<u8>> = self.scanner.latest_word().iter().map(code).collect();
            match codes.filter(|codes| !codes.is_empty()) {
                Some(codes) => cells.extend(codes),
                None => {
                    return Err(self
                        .scanner
                        .unexpected("a link, or cells of `RGBYP`, `O` for garbage and `.`"));
                }
            }
            if cells.len() >= enough || self.scanner.at_line_end()? {
                return Ok(());
            }
            self.scanner.word()?;
        }
    }

    /// Reads the rest of a field that is written as rows. `cells` holds its first row.
    fn read_remaining_rows(&mut self, mut cells: Vec<u8>) -> Result<Layout, ReadError> {
        while !self.scanner.word()?.is_empty() {
            let (place, before) = (self.scanner.place(), cells.len());
            self.read_cells(&mut cells, before + CELLS)?;
            if cells.len() != before + WIDTH {
                return Err(ReadError::at(place, "a row of 6 cells", cells.len() - before));
            }
            if cells.len() > CELLS {
                return Err(ReadError::at(place, "at most 13 rows", "more"));
            }
        }
        Ok(Layout::from_last_cells(&cells))
    }

    /// Reads the chain length, the score and the final field, if the line goes on after its field.
    fn read_answer(&mut self) -> Result<Option<(Chain, Layout)>, ReadError> {
        if self.scanner.at_line_end()? {
            return Ok(None);
        }
        let length =
            self.scanner.number(0..=99, "the end of the line, or the field's number of chains")?
                as u32;
        let score = self.scanner.number(0..=u32::MAX.into(), "the field's score")? as u32;
        self.scanner.word()?;
        let (place, mut cells) = (self.scanner.place(), Vec::new());
        self.read_cells(&mut cells, CELLS)?;
        match cells.len() {
            CELLS => Ok(Some((Chain { links: length, score }, Layout::from_last_cells(&cells)))),
            count => Err(ReadError::at(place, "a final field of 78 cells", count)),
        }
    }
}

/// A layout parses from one field in any form that [`Reader`] accepts. A URL's moves are ignored.
impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes())?;
        let layout = reader.next_entry()?.map(|entry| entry.layout).unwrap_or_default();
        reader.scanner.expect_end("the field").map(|()| layout)
    }
}

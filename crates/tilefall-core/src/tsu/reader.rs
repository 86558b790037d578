//! Fields in a text: one field as rows, or any number with a line each.

use std::io::Read;
use std::str::FromStr;

use super::{Chain, GARBAGE, HEIGHT, Layout, Move, WIDTH, share};
use crate::ReadError;
use crate::text::{Scanner, colour_of};

const CELLS: usize = WIDTH * HEIGHT;

/// A field, and what came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The field.
    pub layout: Layout,
    /// The moves of a puyop link.
    pub moves: Vec<Move>,
    /// Whether it is an Ishikawa link with steps, which are not decoded.
    pub has_unread_steps: bool,
    /// The chain and the final field, where the line goes on to give them.
    pub answer: Option<(Chain, Layout)>,
}

impl Entry {
    /// The field alone.
    pub fn of(layout: Layout) -> Self {
        Self { layout, moves: Vec::new(), has_unread_steps: false, answer: None }
    }
}

/// Reads a text a field at a time.
///
/// The text is up to 13 rows of 6 cells, which rest on the floor; or lines, each a link or 78
/// cells. The cells are `RGBYP`, `O` for garbage and `.`, top row first.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    fields: usize,
}

impl<'a> Reader<'a> {
    /// Starts on a text.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self { scanner: Scanner::without_headings(source)?, fields: 0 })
    }

    /// The next field. A text must have at least one.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if self.fields > 0 && self.scanner.at_end()? {
            return Ok(None);
        }
        self.fields += 1;
        let word = String::from_utf8_lossy(self.scanner.word()?).into_owned();
        if share::is_link(&word) {
            return share::decode(&word)
                .map(Some)
                .map_err(|(expected, found)| self.scanner.refuse(expected, found));
        }
        let (place, mut cells) = (self.scanner.place(), Vec::new());
        self.read_cells(&mut cells, CELLS)?;
        match cells.len() {
            CELLS => {
                Ok(Some(Entry { answer: self.answer()?, ..Entry::of(Layout::ending_in(&cells)) }))
            }
            WIDTH if self.fields == 1 => {
                self.other_rows(cells).map(|layout| Some(Entry::of(layout)))
            }
            count if self.fields == 1 => {
                Err(ReadError::at(place, "a row of 6 cells, or a whole field of 78", count))
            }
            count => Err(ReadError::at(place, "a whole field of 78 cells", count)),
        }
    }

    /// Adds the latest word and the rest of its line, but stops once `cells` has `enough`.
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

    fn other_rows(&mut self, mut cells: Vec<u8>) -> Result<Layout, ReadError> {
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
        Ok(Layout::ending_in(&cells))
    }

    /// `chains score final`, if the line goes on.
    fn answer(&mut self) -> Result<Option<(Chain, Layout)>, ReadError> {
        if self.scanner.at_line_end()? {
            return Ok(None);
        }
        let links =
            self.scanner.number(0..=99, "the end of the line, or the field's number of chains")?
                as u32;
        let score = self.scanner.number(0..=u32::MAX.into(), "the field's score")? as u32;
        self.scanner.word()?;
        let (place, mut cells) = (self.scanner.place(), Vec::new());
        self.read_cells(&mut cells, CELLS)?;
        match cells.len() {
            CELLS => Ok(Some((Chain { links, score }, Layout::ending_in(&cells)))),
            count => Err(ReadError::at(place, "a final field of 78 cells", count)),
        }
    }
}

/// Reads one field, in any form that [`Reader`] does, and leaves out a link's moves.
impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes())?;
        let layout = reader.next_entry()?.map(|entry| entry.layout).unwrap_or_default();
        reader.scanner.expect_end("the field").map(|()| layout)
    }
}

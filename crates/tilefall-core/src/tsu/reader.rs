//! The reader of Tsu fields, which may be written as rows, on one line or as URLs.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::row::{self, Mark, Row};
use super::{Chain, Event, HEIGHT, Layout, Move, WIDTH, share};
use crate::ReadError;
use crate::text::board::Notes;
use crate::text::{Place, Symbols, normalize, quote, to_utf8};

/// The longest line, which holds a game of thousands of moves.
const LONGEST_LINE: usize = 1 << 16;

/// A field, and whatever else its line or URL gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The field.
    pub layout: Layout,
    /// All that a URL has happen on the field, in order.
    pub events: Vec<Event>,
    /// The pairs that are dropped among those events.
    pub moves: Vec<Move>,
    /// Whether garbage falls among the events, so that the moves alone do not play the game.
    pub has_unread_steps: bool,
    /// The expected chain and final field, if the line gives them after the field.
    pub answer: Option<(Chain, Layout)>,
    /// The token that the text uses for each colour, where that is not a digit.
    pub symbols: Symbols,
    /// What a person should be told about the reading, such as that a title was left out.
    pub notes: Vec<String>,
}

impl Entry {
    /// Creates an entry that has only a field.
    pub fn of(layout: Layout) -> Self {
        Self::with_events(layout, Vec::new())
    }

    /// Creates an entry for a game on a field.
    pub fn with_events(layout: Layout, events: Vec<Event>) -> Self {
        let as_move =
            |event: &Event| if let Event::Move(dropped) = event { Some(*dropped) } else { None };
        Self {
            layout,
            moves: events.iter().filter_map(as_move).collect(),
            has_unread_steps: events.iter().any(|event| matches!(event, Event::Garbage(_))),
            events,
            answer: None,
            symbols: Symbols::new(),
            notes: Vec::new(),
        }
    }

    /// Returns the puyop URL that shows the field and plays its events.
    pub fn puyop_url(&self) -> String {
        share::encode(&self.layout, self.events.iter().copied())
    }
}

/// A streaming reader of fields. It reads no further than it must to know that a field has ended.
///
/// A field is a share URL, a line of all its cells, or up to 13 rows of 6 cells that rest on the
/// floor. Blank lines and titles part such fields. Cells are written top row first, as `RGBYP` for
/// the colours, `O`, `@` or `#` for garbage, and `.` or a space for empty.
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
    source: BufReader<Box<dyn Read + 'a>>,
    /// The number of the latest line, and whether it ended in a carriage return.
    line: u64,
    after_return: bool,
    /// Lines that have been read, and belong to a later field.
    ahead: VecDeque<Line>,
    has_yielded: bool,
}

struct Line {
    number: u64,
    text: String,
    row: Row,
}

impl Line {
    fn error(&self, at: &str, expected: &str, found: impl ToString) -> ReadError {
        let column = self.text[..self.text.find(at).unwrap_or(0)].chars().count() as u64 + 1;
        ReadError::at(Place { line: self.number, column }, expected, found)
    }

    fn is_one_row(&self) -> bool {
        matches!(&self.row, Row::Cells(cells, _) if cells.len() == WIDTH)
    }
}

impl<'a> Reader<'a> {
    /// Starts reading a text.
    ///
    /// # Errors
    ///
    /// Returns [`ReadError::Io`] if the source fails.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let source = BufReader::with_capacity(1024, to_utf8(Box::new(source))?);
        Ok(Self {
            source,
            line: 0,
            after_return: false,
            ahead: VecDeque::new(),
            has_yielded: false,
        })
    }

    /// Reads the next field, or returns `None` after the last one.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text has no field at all, if a row or a field has the
    /// wrong number of cells or an unknown letter, if an answer is malformed, or if a URL cannot be
    /// decoded.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut notes = Notes::default();
        let mut title = None::<Line>;
        let entry = loop {
            let Some(mut line) = self.next_line()? else {
                let expected = "a URL, or cells of `RGBYP`, `O` for garbage and `.`";
                return match title {
                    _ if self.has_yielded => Ok(None),
                    Some(line) => Err(line.error("", expected, quote(line.text.trim()))),
                    None => Err(ReadError::at(
                        Place { line: self.line.max(1), column: 1 },
                        expected,
                        "the end of the input",
                    )),
                };
            };
            match std::mem::replace(&mut line.row, Row::Blank) {
                Row::Blank | Row::Boundary => {}
                Row::Title => {
                    notes.leave_out(line.number, &line.text);
                    title = title.or(Some(line));
                }
                Row::Urls(mut urls) => {
                    let url = urls.remove(0);
                    let entry = share::decode(&url)
                        .map_err(|(expected, found)| line.error(&url, expected, found))?;
                    if !urls.is_empty() {
                        self.ahead.push_front(Line { row: Row::Urls(urls), ..line });
                    }
                    break entry;
                }
                Row::Cells(mut cells, answer) => {
                    if cells.len() == WIDTH {
                        self.read_further_rows(&mut cells)?;
                    }
                    break Entry { answer, ..entry_of(&cells, &line)? };
                }
            }
        };
        self.has_yielded = true;
        Ok(Some(Entry { notes: notes.finish(), ..entry }))
    }

    /// Adds the rows under a field's first. If a blank line follows that, the field is double spaced,
    /// unless the next two rows stand together.
    fn read_further_rows(&mut self, cells: &mut Vec<Mark>) -> Result<(), ReadError> {
        let is_blank = |line: &Line| matches!(line.row, Row::Blank);
        let is_double_spaced = self.peek(0, true)?.is_some_and(is_blank)
            && self.peek(1, false)?.is_some_and(Line::is_one_row)
            && !self.peek(2, true)?.is_some_and(Line::is_one_row);
        let gap = usize::from(is_double_spaced);
        while (gap == 0 || self.peek(0, true)?.is_some_and(is_blank))
            && self.peek(gap, gap == 0)?.is_some_and(Line::is_one_row)
        {
            let Some(line) = self.ahead.drain(..=gap).next_back() else { break };
            if cells.len() > HEIGHT * WIDTH {
                return Err(line.error(
                    "",
                    "at most 13 rows, or a blank line before the next field",
                    "more",
                ));
            }
            if let Row::Cells(row, _) = line.row {
                cells.extend(row);
            }
        }
        // A row of twelve cells among rows of six is a slip, and not a field of two rows.
        match self.peek(0, true)? {
            Some(line @ Line { row: Row::Cells(cells, _), .. }) if cells.len() > WIDTH => {
                Err(line.error("", "a row of 6 cells", cells.len()))
            }
            _ => Ok(()),
        }
    }

    fn peek(&mut self, index: usize, in_field: bool) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= index
            && let Some(line) = self.read_line(in_field)?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        self.peek(0, false)?;
        Ok(self.ahead.pop_front())
    }

    fn read_line(&mut self, in_field: bool) -> Result<Option<Line>, ReadError> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = buffer.len();
            bytes.extend_from_slice(&buffer[..end.unwrap_or(length)]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.source.consume(end.map_or(length, |end| end + 1));
            if end.is_some() || length == 0 || bytes.len() > LONGEST_LINE {
                break;
            }
        }
        self.line += 1;
        let line = Line { number: self.line, text: normalize(&bytes), row: Row::Blank };
        if bytes.len() > LONGEST_LINE {
            return Err(line.error("", "a line of at most 64 KB", "a longer one"));
        }
        match row::read(line.text.trim_end_matches('\x1a'), in_field) {
            Ok(row) => Ok(Some(Line { row, ..line })),
            Err((at, expected, found)) => Err(line.error(&at, expected, found)),
        }
    }
}

/// Makes the entry of a field's cells. It may have a 14th row if that is empty, as ama prints it.
fn entry_of(cells: &[Mark], first: &Line) -> Result<Entry, ReadError> {
    let colours =
        row::colours(cells).map_err(|(expected, found)| first.error("", expected, found))?;
    let layout = share::layout_on_floor(&colours)
        .map_err(|(expected, found)| first.error("", expected, found))?;
    let named = colours
        .iter()
        .zip(cells)
        .filter(|(_, mark)| matches!(mark.meaning, row::Meaning::Colour(1..)));
    let symbols = named.map(|(&colour, mark)| (colour.into(), mark.text.to_string())).collect();
    Ok(Entry { symbols, ..Entry::of(layout) })
}

/// A layout parses from one field in any form that [`Reader`] accepts. A URL's moves are ignored.
impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes())?;
        let layout = reader.next_entry()?.map(|entry| entry.layout).unwrap_or_default();
        match reader.next_entry()? {
            Some(_) => Err(ReadError::at(
                Place { line: reader.line, column: 1 },
                "one field",
                "the end of a second",
            )),
            None => Ok(layout),
        }
    }
}

//! The reader of Tsu fields, which may be written as rows, on one line or as URLs.

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

use super::row::{self, Cells, Row};
use super::{Entry, HEIGHT, Layout, WIDTH, share};
use crate::ReadError;
use crate::nazo::Goal;
use crate::text::{Line, Notes, Place, Source, quote};

/// The longest line, which holds a game of thousands of moves.
const LONGEST_LINE: usize = 1 << 16;
/// `#` is garbage, so it starts a comment only with a space after it.
const PREFIXES: &[&str] = &["# ", "//", ">"];

/// A streaming reader of fields. It reads no further than it must to know that a field has ended.
///
/// A field is a share URL, a line of all its cells, or up to 13 rows of 6 cells that rest on the
/// floor. Blank lines and titles separate such fields. Cells are written top row first, as `RGBYP` for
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
    source: Source<'a>,
    /// The text that has arrived, of which `taken` bytes have been split into lines.
    text: Vec<u8>,
    taken: usize,
    /// The number of the latest line.
    line: u64,
    /// The number of the line on which the latest field starts.
    pub(crate) line_of_entry: u64,
    /// Lines that have been read, and belong to a later field.
    ahead: VecDeque<Parsed>,
    /// What has been left out since the latest field.
    notes: Notes,
    has_yielded: bool,
}

/// A line, and what it holds.
struct Parsed {
    number: u64,
    text: String,
    row: Row,
}

impl Parsed {
    fn line(&self) -> Line<'_> {
        Line::new(&self.text, self.number)
    }

    fn is_blank(&self) -> bool {
        matches!(self.row, Row::Blank)
    }

    fn is_one_row(&self) -> bool {
        matches!(&self.row, Row::Cells(cells) if cells.marks.len() <= WIDTH)
    }

    fn ambiguous_title(&self) -> ReadError {
        self.line().ambiguous("a title or a short row with a slip", "delete or correct it")
    }
}

impl<'a> Reader<'a> {
    /// Starts reading a text.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`](crate::text::Scanner::new) does.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self {
            source: Source::new(source, PREFIXES)?,
            text: Vec::new(),
            taken: 0,
            line: 0,
            line_of_entry: 0,
            ahead: VecDeque::new(),
            notes: Notes::default(),
            has_yielded: false,
        })
    }

    /// Reads the next field, or returns `None` after the last one.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text has no field at all, if a row or a field has the
    /// wrong number of cells or an unknown letter, if an answer is malformed, if a URL cannot be
    /// decoded, or if the text has two readings.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(mut entry) = self.next_field()? else { return Ok(None) };
        entry.notes.splice(..0, self.take_notes());
        Ok(Some(entry))
    }

    /// Returns the notes that no entry has had. After the last field, they name the lines under it.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes).finish()
    }

    fn next_field(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut title = None::<Parsed>;
        let entry = loop {
            self.peek(0)?;
            let Some(mut parsed) = self.ahead.pop_front() else {
                let end = Place { line: self.line.max(1), column: 1 };
                return match title {
                    _ if self.has_yielded => Ok(None),
                    Some(title) => Err(title.line().error(row::EXPECTED, quote(title.text.trim()))),
                    None => Err(ReadError::at(end, row::EXPECTED, "the end of the input")),
                };
            };
            self.line_of_entry = parsed.number;
            match std::mem::replace(&mut parsed.row, Row::Blank) {
                Row::Blank | Row::Boundary => {}
                row @ Row::Title { .. } => {
                    self.notes.leave_out(parsed.line());
                    title = Some(Parsed { row, ..parsed });
                }
                Row::Urls(mut urls) => {
                    let url = urls.remove(0);
                    let entry = entry_of_url(&url, parsed.line())?;
                    if !urls.is_empty() {
                        self.ahead.push_front(Parsed { row: Row::Urls(urls), ..parsed });
                    }
                    break entry;
                }
                Row::Cells(cells) => {
                    parsed.row = Row::Cells(cells);
                    let above = title.filter(|title| title.number + 1 == parsed.number);
                    break self.read_rows(parsed, above.as_ref())?;
                }
            }
        };
        self.has_yielded = true;
        Ok(Some(entry))
    }

    /// Reads the field that starts with this line. If a blank line follows that, the field is double
    /// spaced, unless the next two rows stand together.
    fn read_rows(&mut self, first: Parsed, above: Option<&Parsed>) -> Result<Entry, ReadError> {
        let mut lines = vec![first];
        if lines[0].is_one_row() {
            let is_double_spaced = self.peek(0)?.is_some_and(Parsed::is_blank)
                && self.peek(1)?.is_some_and(Parsed::is_one_row)
                && !self.peek(2)?.is_some_and(Parsed::is_one_row);
            let gap = usize::from(is_double_spaced);
            while (gap == 0 || self.peek(0)?.is_some_and(Parsed::is_blank))
                && self.peek(gap)?.is_some_and(Parsed::is_one_row)
            {
                lines.extend(self.ahead.drain(..=gap).next_back());
                // A 14th row may be there if it is empty, as ama prints it.
                if let Some(extra) = lines.get(HEIGHT + 1) {
                    let expected = "at most 13 rows, or a blank line before the next field";
                    return Err(extra.line().error(expected, "more"));
                }
            }
            match self.peek(0)? {
                // A row of twelve cells among rows of six is a slip, and not a field of two rows.
                Some(below @ Parsed { row: Row::Cells(cells), .. }) if !below.is_one_row() => {
                    return Err(below.line().error("a row of 6 cells", cells.marks.len()));
                }
                Some(below @ Parsed { row: Row::Title { could_be_row: true }, .. }) => {
                    return Err(below.ambiguous_title());
                }
                _ => {}
            }
        }
        let rows = Vec::from_iter(lines.iter().filter_map(|parsed| match &parsed.row {
            Row::Cells(cells) => Some((parsed.line(), cells)),
            _ => None,
        }));
        let has_room_for_prefix =
            |cells: &Cells| cells.marks.len() <= WIDTH - 2 && !cells.has_dots();
        if self.source.prefix == "# " && rows.iter().all(|(_, cells)| has_room_for_prefix(cells)) {
            let readings = "in a comment, or follow garbage and an empty cell";
            return Err(rows[0].0.ambiguous(readings, "write `O` for garbage and `.` for empty"));
        }
        let is_trimmed = rows.iter().any(|(_, cells)| cells.is_short() || cells.has_spaces());
        match above {
            Some(title @ Parsed { row: Row::Title { could_be_row: true }, .. }) if is_trimmed => {
                Err(title.ambiguous_title())
            }
            _ => entry_of_rows(&rows),
        }
    }

    fn peek(&mut self, index: usize) -> Result<Option<&Parsed>, ReadError> {
        while self.ahead.len() <= index
            && let Some(text) = self.read_line()?
        {
            let row = row::read(Line::new(&text, self.line), self.source.prefix.len())?;
            self.ahead.push_back(Parsed { number: self.line, text, row });
        }
        Ok(self.ahead.get(index))
    }

    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        let length = loop {
            let rest = &self.text[self.taken..];
            let length = memchr::memchr(b'\n', rest);
            if length.unwrap_or(rest.len()) > LONGEST_LINE {
                let place = Place { line: self.line + 1, column: 1 };
                return Err(ReadError::at(place, "a line of at most 64 KB", "a longer one"));
            }
            if let Some(length) = length {
                break length;
            }
            self.text.drain(..std::mem::take(&mut self.taken));
            if !self.source.append_to(&mut self.text)? {
                if self.text.is_empty() {
                    return Ok(None);
                }
                self.text.push(b'\n');
            }
        };
        let line = String::from_utf8_lossy(&self.text[self.taken..][..length]).into_owned();
        self.taken += length + 1;
        self.line += 1;
        Ok(Some(line))
    }
}

fn entry_of_url(url: &str, line: Line<'_>) -> Result<Entry, ReadError> {
    let shared =
        share::decode(url).map_err(|(expected, found)| line.at(url).error(expected, found))?;
    let notes = Vec::from_iter(shared.goal.as_ref().map(|goal| match goal {
        Ok(goal) => note_on_goal(*goal),
        Err((expected, found)) => {
            format!("the URL's goal is ignored: expected {expected}, found {found}")
        }
    }));
    let goal = shared.goal.and_then(Result::ok);
    Ok(Entry { goal, notes, ..Entry::with_events(shared.layout, shared.events) })
}

pub(crate) fn note_on_goal(goal: Goal) -> String {
    format!("the URL's goal is ignored: {goal}")
}

fn entry_of_rows(rows: &[(Line<'_>, &Cells)]) -> Result<Entry, ReadError> {
    let (first, cells) = rows[0];
    let marks = row::fill_rows(rows)?;
    let fault = |(expected, found): share::Mismatch| first.error(expected, found);
    let colours = row::colours(&marks).map_err(fault)?;
    let layout = share::layout_on_floor(&colours).map_err(fault)?;
    let named = colours.iter().zip(&marks).filter(|(_, mark)| mark.names_colour());
    let symbols = named.map(|(&colour, mark)| (colour.into(), mark.text.to_string())).collect();
    Ok(Entry { symbols, answer: cells.answer, ..Entry::of(layout) })
}

/// A layout parses from one field in any form that [`Reader`] accepts. It has no room for a title, or
/// for the pairs, garbage or goal of a URL, so those are refused.
impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes())?;
        let entry = reader.next_field()?.unwrap_or_else(|| Entry::of(Self::default()));
        let place = Place { line: reader.line, column: 1 };
        if !entry.events.is_empty() || !entry.notes.is_empty() {
            let found = "a URL with pairs, garbage or a goal, which `tsu::Reader` reads";
            return Err(ReadError::at(place, "only a field", found));
        }
        if reader.next_field()?.is_some() {
            let place = Place { line: reader.line, column: 1 };
            return Err(ReadError::at(place, "one field", "the end of a second"));
        }
        reader.notes.refuse_left_out().map(|()| entry.layout)
    }
}

//! The tokenizer, which splits a stream into words in a fixed amount of memory.
//!
//! Lines and columns are counted only when a place is asked for or the buffer is refilled, so the
//! fast paths do no bookkeeping.

use std::fmt::Display;
use std::io::{self, Read};

use super::decode;
use super::display::escape;
use super::error::{Excerpt, InputError, Place, ReadError};

const BUFFER_BYTES: usize = 64 * 1024;
/// The first buffer is small, since most inputs are.
const FIRST_BUFFER_BYTES: usize = 1024;
/// The length at which a word is cut short. It is longer than any row of a board, and short enough
/// to fit the buffer.
const LONGEST_WORD: usize = 2 * crate::MAX_SIDE;
/// The number of bytes that an error quotes on either side of the wrong word.
const CONTEXT_BYTES: usize = 36;
/// The mark with which DOS programs end a text file.
const CTRL_Z: u8 = 0x1A;

/// A reader of words and numbers. Any mix of white space, commas and semicolons separates them.
///
/// # Examples
///
/// ```
/// use tilefall_core::text::Scanner;
///
/// let mut scanner = Scanner::new("Sample Input\n3, 12".as_bytes())?;
/// assert_eq!(scanner.count(1..=10, "the width")?, 3);
///
/// let error = scanner.count(1..=10, "the height").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 4: expected the height (1 to 10), found `12`");
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    source_ended: bool,
    pub(super) buffer: Vec<u8>,
    /// The index in `buffer` of the next unread byte.
    pub(super) at: usize,
    /// The index in `buffer` at which the latest word starts.
    pub(super) word_start: usize,
    /// The byte that ends a line. It is `\n`, unless the start of the text has only `\r`.
    pub(super) line_break: u8,
    /// The line and column of `buffer[known_place_offset]`.
    known_place: Place,
    known_place_offset: usize,
    /// Whether the text is a person's, who may paste a sample's output or write `4.0` for 4.
    pub(super) is_lenient: bool,
    /// Whether the text starts with titles that no data follows.
    pub(super) has_only_titles: bool,
    pub(super) left_out: Option<Place>,
}

impl<'a> Scanner<'a> {
    /// Starts reading a text in UTF-8 or UTF-16, and skips its title. That is any leading lines
    /// without numbers, or with one number after a word, if numbers follow them.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if the text starts with a Ctrl-Z and goes on after it.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Self::without_headings(source)?;
        scanner.is_lenient = true;
        scanner.skip_titles()?;
        Ok(scanner)
    }

    /// Starts reading a text without skipping a title. Use it for text that a program wrote, where
    /// a title, or a number in any but its plain form, is a mistake.
    ///
    /// # Errors
    ///
    /// Returns [`ReadError::Io`] if the source fails.
    pub fn without_headings(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Self {
            source: decode::to_utf8(Box::new(source))?,
            source_ended: false,
            buffer: Vec::new(),
            at: 0,
            word_start: 0,
            line_break: b'\n',
            known_place: Place { line: 1, column: 1 },
            known_place_offset: 0,
            is_lenient: false,
            has_only_titles: false,
            left_out: None,
        };
        scanner.look_ahead(1)?;
        if scanner.buffer.contains(&b'\r') && !scanner.buffer.contains(&b'\n') {
            scanner.line_break = b'\r';
        }
        Ok(scanner)
    }

    /// Returns the unread bytes in the buffer. They may stop short of the end of the text.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    /// Marks bytes of [`Scanner::buffered`] as read.
    #[inline]
    pub(crate) fn consume(&mut self, bytes: usize) {
        self.word_start = self.at;
        self.at += bytes;
    }

    /// Returns at least `bytes` unread bytes, unless the text ends first.
    #[inline]
    pub(super) fn look_ahead(&mut self, bytes: usize) -> io::Result<&[u8]> {
        while self.buffer.len() - self.at < bytes && !self.source_ended {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let done = self.word_start.saturating_sub(CONTEXT_BYTES);
        self.advance_place_to(done);
        let room = (4 * self.buffer.len()).clamp(FIRST_BUFFER_BYTES, BUFFER_BYTES);
        let kept = self.buffer.len() - done;
        self.buffer.copy_within(done.., 0);
        self.at -= done;
        self.word_start -= done;
        self.known_place_offset -= done;

        self.buffer.resize(room, 0);
        let mut filled = kept;
        let result = loop {
            match self.source.read(&mut self.buffer[filled..]) {
                Ok(0) => break Ok(true),
                Ok(bytes) => filled += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => break Err(error),
            }
            if filled == room {
                break Ok(false);
            }
        };
        self.buffer.truncate(filled);
        self.source_ended = result?;
        Ok(())
    }

    /// Counts the lines and columns up to `offset` in the buffer, unless they are already counted.
    fn advance_place_to(&mut self, offset: usize) {
        let Some(mut bytes) = self.buffer.get(self.known_place_offset..offset) else { return };
        if let Some(last) = memchr::memrchr(self.line_break, bytes) {
            self.known_place.line += memchr::memchr_iter(self.line_break, bytes).count() as u64;
            self.known_place.column = 1;
            bytes = &bytes[last + 1..];
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.known_place.column += bytes.iter().filter(starts_character).count() as u64;
        self.known_place_offset = offset;
    }

    /// Moves to the next word or to the end of the text, and returns whether it crossed a line
    /// break.
    pub(crate) fn skip_separators(&mut self) -> Result<bool, ReadError> {
        let mut new_line = false;
        let follows_comma = self.at > 0 && self.buffer[self.at - 1] == b',';
        let mut commas = usize::from(follows_comma);
        loop {
            self.word_start = self.at;
            let ahead = self.look_ahead(3)?;
            let length = separator_length(ahead);
            match ahead.first() {
                Some(&CTRL_Z) => return self.skip_closing_ctrl_z().map(|()| true),
                Some(b'\n' | b'\r') => (new_line, commas) = (true, 0),
                Some(b',') if !new_line => commas += 1,
                // Dropping the cell would move every number after it.
                Some(_) if length == 0 && commas > 1 => {
                    return Err(ReadError::at(
                        self.place(),
                        "a number, or 0 for an empty cell",
                        "a blank cell before this one",
                    ));
                }
                _ if length == 0 => return Ok(new_line),
                _ => {}
            }
            self.at += length;
        }
    }

    fn skip_closing_ctrl_z(&mut self) -> Result<(), ReadError> {
        let place = self.place();
        loop {
            self.word_start = self.at;
            match self.look_ahead(1)?.first() {
                None => return Ok(()),
                Some(&byte) if byte == CTRL_Z || byte.is_ascii_whitespace() => self.at += 1,
                Some(_) => return Err(ReadError::at(place, "nothing after a Ctrl-Z", "more text")),
            }
        }
    }

    /// Reads the next word. The word is empty at the end of the text.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if more text follows a Ctrl-Z, which marks the end of a file.
    pub fn word(&mut self) -> Result<&[u8], ReadError> {
        self.skip_separators()?;
        while self.at - self.word_start < LONGEST_WORD {
            let ahead = self.look_ahead(3)?;
            let Some(&first) = ahead.first() else { break };
            if first == CTRL_Z || separator_length(ahead) > 0 {
                break;
            }
            // Whole characters are taken, or else the last byte of one could pass for a separator.
            let tail = ahead[1..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count();
            self.at += 1 + tail.min((first.leading_ones() as usize).saturating_sub(1));
        }
        Ok(self.latest_word())
    }

    pub(crate) fn latest_word(&self) -> &[u8] {
        let word = &self.buffer[self.word_start..self.at];
        // The fast paths take the separator along with the word.
        word.split(|&byte| is_ascii_separator(byte)).next().unwrap_or_default()
    }

    /// Moves to the next word, and returns whether the latest one was the last of its line.
    pub(crate) fn at_line_end(&mut self) -> Result<bool, ReadError> {
        Ok(self.skip_separators()? || self.at_end()?)
    }

    /// Returns whether no word is left.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::word`] does.
    pub fn at_end(&mut self) -> Result<bool, ReadError> {
        Ok(self.peek()?.is_none())
    }

    /// Returns the first byte of the next word without consuming it, or `None` at the end of the
    /// text.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::word`] does.
    pub fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        self.skip_separators()?;
        Ok(self.buffered().first().copied())
    }

    /// Checks that the text ends here. `last` describes what was read last, for the error message.
    /// After [`Scanner::new`], a title such as `Sample Output` and the text under it are left out.
    ///
    /// # Errors
    ///
    /// Fails if another word follows, or where [`Scanner::word`] does.
    pub fn expect_end(&mut self, last: impl Display) -> Result<(), ReadError> {
        if self.at_end_of_input(false)? {
            return Ok(());
        }
        self.word()?;
        Err(self.unexpected(format_args!("the end of the input after {last}")))
    }

    /// Returns the place where the latest word starts.
    pub fn place(&mut self) -> Place {
        self.advance_place_to(self.word_start);
        self.known_place
    }

    /// Creates the error for a latest word that is not what was `expected`. The error quotes the
    /// word.
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> ReadError {
        ReadError::Input(self.input_error(expected))
    }

    /// Creates the same error as [`Scanner::unexpected`], but with the caller's description of what
    /// was `found`.
    #[cold]
    pub fn refuse(&mut self, expected: impl Display, found: impl Display) -> ReadError {
        let mut error = self.input_error(expected);
        error.found = found.to_string();
        ReadError::Input(error)
    }

    /// Describes the latest word as wrong, with an excerpt of its line.
    pub(super) fn input_error(&mut self, expected: impl Display) -> Box<InputError> {
        let show = |bytes: &[u8]| escape(&String::from_utf8_lossy(bytes).replace('\t', " "));
        let whole = self.latest_word();
        if whole.is_empty() {
            return Box::new(InputError::new(self.place(), expected, "the end of the input"));
        }
        let cut = whole.len() > CONTEXT_BYTES;
        let word = show(&whole[..whole.len().min(CONTEXT_BYTES)]) + if cut { "..." } else { "" };

        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = &self.buffer[self.word_start.saturating_sub(CONTEXT_BYTES)..self.word_start];
        let before = show(before.rsplit(is_break).next().unwrap_or_default());
        let after = &self.buffer[self.word_start + whole.len()..];
        let after = &after[..if cut { 0 } else { after.len().min(CONTEXT_BYTES) }];
        let after = show(after.split(is_break).next().unwrap_or_default());

        let mut error = InputError::new(self.place(), expected, format!("`{word}`"));
        let span = before.len()..before.len() + word.len();
        error.excerpt = Some(Excerpt { text: format!("{before}{word}{after}"), span });
        Box::new(error)
    }
}

#[inline]
pub(crate) fn is_ascii_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b',' | b';')
}

/// Returns the length of the separator that `bytes` starts with, or 0 if there is none.
#[inline]
fn separator_length(bytes: &[u8]) -> usize {
    match *bytes {
        [byte @ ..0x80, ..] => usize::from(is_ascii_separator(byte)),
        // These two are the no-break space, in Latin-1 and in UTF-8.
        [0xA0, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        // These are the typographic spaces, the full-width space and comma, and the byte-order mark
        // that is left inside a text when two files are joined.
        [0xE2, 0x80, 0x80..=0x8A | 0xAF, ..]
        | [0xE3, 0x80, 0x80, ..]
        | [0xEF, 0xBC, 0x8C, ..]
        | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

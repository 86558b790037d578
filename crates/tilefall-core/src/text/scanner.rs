//! The tokenizer, which splits a stream into words in a fixed amount of memory.
//!
//! Lines and columns are counted only when a place is asked for or the buffer is refilled, so the
//! fast paths do no bookkeeping.

use std::fmt::Display;
use std::io::{self, Read};

use super::display::escape;
use super::error::{Excerpt, InputError, Place, ReadError};
use super::source::{PREFIXES, Source};
use super::title::{LONGEST_TITLE, Titles, count_numbers};

/// The length at which a word is cut short. It is longer than any row of a board, and short enough
/// to fit the buffer.
const LONGEST_WORD: usize = 2 * crate::MAX_SIDE;
/// The number of bytes that an error quotes on either side of the wrong word.
const CONTEXT_BYTES: usize = 36;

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
    pub(super) source: Source<'a>,
    source_ended: bool,
    pub(super) buffer: Vec<u8>,
    /// The index in `buffer` of the next unread byte.
    pub(super) at: usize,
    /// The index in `buffer` at which the latest word starts.
    pub(super) word_start: usize,
    /// The line and column of `buffer[known_place_offset]`.
    known_place: Place,
    known_place_offset: usize,
    /// Whether the text is a person's, who may paste a sample's output or write `4.0` for 4.
    pub(super) is_lenient: bool,
    /// Whether the text starts with titles that no data follows.
    has_only_titles: bool,
    left_out: Option<Place>,
}

impl<'a> Scanner<'a> {
    /// Starts reading a text, and skips its title. That is any leading lines without numbers, or with
    /// one number after a word, if numbers follow them.
    ///
    /// # Errors
    ///
    /// Fails where [`read_text`](super::read_text) does, though the text may be of any length.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Self::under_titles(source, |_| false)
    }

    /// Works like [`Scanner::new`], where a line that `is_data` is no title.
    pub(super) fn under_titles(
        source: impl Read + 'a,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<Self, ReadError> {
        let mut scanner = Self::without_headings(source)?;
        scanner.is_lenient = true;
        if scanner.peek()?.is_some_and(|byte| !byte.is_ascii_digit()) {
            match scanner.titles(is_data)? {
                Titles { bytes, next: Some(_), .. } => scanner.consume(bytes),
                // They stay, so that an error shows them.
                Titles { next: None, .. } => scanner.has_only_titles = true,
            }
        }
        Ok(scanner)
    }

    /// Starts reading a text without skipping a title. Use it for text that a program wrote, where
    /// a title, or a number in any but its plain form, is a mistake.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`] does.
    pub fn without_headings(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self {
            source: Source::new(source, PREFIXES)?,
            source_ended: false,
            buffer: Vec::new(),
            at: 0,
            word_start: 0,
            known_place: Place { line: 1, column: 1 },
            known_place_offset: 0,
            is_lenient: false,
            has_only_titles: false,
            left_out: None,
        })
    }

    fn titles(&mut self, is_data: impl Fn(&str) -> bool) -> io::Result<Titles> {
        let ahead = self.look_ahead(LONGEST_TITLE)?;
        Ok(Titles::of(&ahead[..ahead.len().min(LONGEST_TITLE)], is_data))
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
        self.buffer.drain(..done);
        self.at -= done;
        self.word_start -= done;
        self.known_place_offset -= done;
        self.source_ended = !self.source.append_to(&mut self.buffer)?;
        Ok(())
    }

    /// Counts the lines and columns up to `offset` in the buffer, unless they are already counted.
    fn advance_place_to(&mut self, offset: usize) {
        let Some(mut bytes) = self.buffer.get(self.known_place_offset..offset) else { return };
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.known_place.line += memchr::memchr_iter(b'\n', bytes).count() as u64;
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
        let is_delimiter = |byte: &u8| matches!(byte, b',' | b';');
        let mut delimiters = usize::from(self.buffer[..self.at].last().is_some_and(is_delimiter));
        loop {
            self.word_start = self.at;
            match self.look_ahead(1)?.first() {
                Some(b'\n') => (new_line, delimiters) = (true, 0),
                Some(byte) if is_delimiter(byte) && !new_line => delimiters += 1,
                Some(&byte) if is_separator(byte) => {}
                // Dropping the cell would move every number after it.
                Some(_) if delimiters > 1 => {
                    let expected = "a number, or 0 for an empty cell";
                    let found = "a blank cell before this one";
                    return Err(ReadError::at(self.place(), expected, found));
                }
                _ => return Ok(new_line),
            }
            self.at += 1;
        }
    }

    /// Reads the next word. The word is empty at the end of the text.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if two delimiters leave a blank cell before the word.
    pub fn word(&mut self) -> Result<&[u8], ReadError> {
        self.skip_separators()?;
        while self.at - self.word_start < LONGEST_WORD
            && self.look_ahead(1)?.first().is_some_and(|&byte| !is_separator(byte))
        {
            self.at += 1;
        }
        Ok(self.latest_word())
    }

    pub(crate) fn latest_word(&self) -> &[u8] {
        let word = &self.buffer[self.word_start..self.at];
        // The fast paths take the separator along with the word.
        word.split(|&byte| is_separator(byte)).next().unwrap_or_default()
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

    /// Returns whether a judge's input ends here, between two cases or after its last.
    ///
    /// It also ends at a closing code fence or at a title, such as `Sample Output`. If `may_go_on`,
    /// the title must have text under it, which does not start like a case, with several numbers.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::word`] does.
    pub fn at_end_of_input(&mut self, may_go_on: bool) -> Result<bool, ReadError> {
        match self.peek()? {
            _ if self.left_out.is_some() => return Ok(true),
            None => return Ok(true),
            Some(byte) if byte.is_ascii_digit() || !self.is_lenient => return Ok(false),
            Some(_) => {}
        }
        let Titles { bytes, lines, next } = self.titles(|_| false)?;
        if lines == 0 && next.is_none() {
            return Ok(true);
        }
        let is_fenced = self.buffered().starts_with(b"```") || self.buffered().starts_with(b"~~~");
        let could_be_case = match next {
            Some(line) => count_numbers(&line) > 1,
            None => lines == 1 && !is_fenced,
        };
        let is_trailer = bytes > 0 && !self.has_only_titles && !(may_go_on && could_be_case);
        if is_trailer {
            self.left_out = Some(self.place());
        }
        Ok(is_trailer)
    }

    /// Returns where text starts that followed a complete input, and was left out.
    pub fn left_out(&self) -> Option<Place> {
        self.left_out
    }

    /// Leaves out the rest of the text, which the caller has found to be an answer, from this place on.
    pub fn leave_out_from(&mut self, place: Place) {
        self.left_out = Some(place);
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

        let is_break = |byte: &u8| *byte == b'\n';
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
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b',' | b';')
}

//! Splits a stream into words, in a fixed amount of memory.
//!
//! Lines and columns are counted only when a place is asked for or the buffer moves on, so the
//! fast paths do no bookkeeping.

use std::fmt::Display;
use std::io::{self, Read};

use super::error::{Excerpt, InputError, Place, ReadError, escape};
use super::{decode, heading};

const BUFFER_BYTES: usize = 64 * 1024;
/// The first buffer is small, since most inputs are.
const FIRST_BUFFER_BYTES: usize = 1024;
/// A word is cut here: longer than any row of a board, and short enough to fit the buffer.
const LONGEST_WORD: usize = 2 * crate::MAX_SIDE;
const LONGEST_HEADING: usize = 200;
/// How much of a line an error quotes on either side of the wrong word.
const CONTEXT_BYTES: usize = 36;
const CTRL_Z: u8 = 0x1A;

/// A reader of words and numbers. Any mix of white space, commas and semicolons separates them.
pub struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    source_ended: bool,
    pub(super) buffer: Vec<u8>,
    /// The next unread byte of `buffer`.
    pub(super) at: usize,
    /// Where the latest word starts in `buffer`.
    pub(super) word_start: usize,
    /// `\r` in a text that has no `\n`.
    line_break: u8,
    /// The place of `buffer[counted_to]`.
    counted: Place,
    counted_to: usize,
}

impl<'a> Scanner<'a> {
    /// Starts on a text in UTF-8 or UTF-16, and passes over headings such as `Sample Input`.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Self::without_headings(source)?;
        while scanner.skip_heading()? {}
        Ok(scanner)
    }

    /// Like [`Scanner::new`], for text that a program wrote: a heading there is a mistake.
    pub fn without_headings(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Self {
            source: decode::to_utf8(Box::new(source))?,
            source_ended: false,
            buffer: Vec::new(),
            at: 0,
            word_start: 0,
            line_break: b'\n',
            counted: Place { line: 1, column: 1 },
            counted_to: 0,
        };
        scanner.look_ahead(1)?;
        if scanner.buffer.contains(&b'\r') && !scanner.buffer.contains(&b'\n') {
            scanner.line_break = b'\r';
        }
        Ok(scanner)
    }

    fn skip_heading(&mut self) -> Result<bool, ReadError> {
        self.skip_separators()?;
        let ahead = self.look_ahead(LONGEST_HEADING)?;
        let length = memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len());
        let skip = length < LONGEST_HEADING
            && heading::is_heading(&String::from_utf8_lossy(&ahead[..length]));
        if skip {
            self.at += length;
        }
        Ok(skip)
    }

    /// The unread bytes at hand. They may stop short of the end of the text.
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

    /// At least `bytes` unread bytes, unless the text ends first.
    #[inline]
    fn look_ahead(&mut self, bytes: usize) -> io::Result<&[u8]> {
        while self.buffer.len() - self.at < bytes && !self.source_ended {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let done = self.word_start.saturating_sub(CONTEXT_BYTES);
        self.count_to(done);
        let room = (4 * self.buffer.len()).clamp(FIRST_BUFFER_BYTES, BUFFER_BYTES);
        let kept = self.buffer.len() - done;
        self.buffer.copy_within(done.., 0);
        self.at -= done;
        self.word_start -= done;
        self.counted_to -= done;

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

    fn count_to(&mut self, offset: usize) {
        let Some(mut bytes) = self.buffer.get(self.counted_to..offset) else { return };
        if let Some(last) = memchr::memrchr(self.line_break, bytes) {
            self.counted.line += memchr::memchr_iter(self.line_break, bytes).count() as u64;
            self.counted.column = 1;
            bytes = &bytes[last + 1..];
        }
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        self.counted.column += bytes.iter().filter(starts_character).count() as u64;
        self.counted_to = offset;
    }

    /// Moves to the next word, or the end. Returns whether that crossed a line break.
    pub(crate) fn skip_separators(&mut self) -> Result<bool, ReadError> {
        let mut new_line = false;
        loop {
            self.word_start = self.at;
            let ahead = self.look_ahead(3)?;
            let length = separator_length(ahead);
            match ahead.first() {
                Some(&CTRL_Z) => return self.skip_closing_ctrl_z().map(|()| true),
                Some(b'\n' | b'\r') => new_line = true,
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

    /// The next word, which is empty at the end of the text.
    pub fn word(&mut self) -> Result<&[u8], ReadError> {
        self.skip_separators()?;
        while self.at - self.word_start < LONGEST_WORD {
            let ahead = self.look_ahead(3)?;
            let Some(&first) = ahead.first() else { break };
            if first == CTRL_Z || separator_length(ahead) > 0 {
                break;
            }
            // A whole character at a time, or its last byte could pass for a separator.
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

    /// Moves to the next word, and says whether the latest one was the last of its line.
    pub(crate) fn at_line_end(&mut self) -> Result<bool, ReadError> {
        Ok(self.skip_separators()? || self.at_end()?)
    }

    /// Whether no word is left.
    pub fn at_end(&mut self) -> Result<bool, ReadError> {
        Ok(self.peek()?.is_none())
    }

    /// The first byte of the next word.
    pub fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        self.skip_separators()?;
        Ok(self.buffered().first().copied())
    }

    /// Fails unless the text ends here, after `last`.
    pub fn expect_end(&mut self, last: impl Display) -> Result<(), ReadError> {
        if self.word()?.is_empty() {
            return Ok(());
        }
        Err(self.unexpected(format_args!("the end of the input after {last}")))
    }

    /// Where the latest word starts.
    pub fn place(&mut self) -> Place {
        self.count_to(self.word_start);
        self.counted
    }

    /// The error for a latest word that is not `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> ReadError {
        ReadError::Input(self.describe(expected))
    }

    /// Like [`Scanner::unexpected`], with the reader's own words for what it found.
    #[cold]
    pub fn refuse(&mut self, expected: impl Display, found: impl Display) -> ReadError {
        let mut error = self.describe(expected);
        error.found = found.to_string();
        ReadError::Input(error)
    }

    pub(super) fn describe(&mut self, expected: impl Display) -> Box<InputError> {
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

/// The length of the separator that `bytes` starts with, or 0.
#[inline]
fn separator_length(bytes: &[u8]) -> usize {
    match *bytes {
        [byte @ ..0x80, ..] => usize::from(is_ascii_separator(byte)),
        // A no-break space, in Latin-1 and in UTF-8.
        [0xA0, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        // The typographic spaces; the full-width space and comma; the mark of a joined file.
        [0xE2, 0x80, 0x80..=0x8A | 0xAF, ..]
        | [0xE3, 0x80, 0x80, ..]
        | [0xEF, 0xBC, 0x8C, ..]
        | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

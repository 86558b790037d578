//! The front end of every reader. It decodes a text, normalizes it, and blanks the prefix that a
//! comment or a quotation puts on each line.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use super::line::is_fence;
use super::{Place, ReadError};

/// The marks that may start every line of a text.
pub(crate) const PREFIXES: &[&str] = &["#", "//", ">"];
/// The most that is held of a text at once. The largest board in the longest numbers fits.
const LARGEST_TEXT: usize = 200 << 20;
const LARGEST_PIECE: usize = 64 << 10;
const START: Place = Place { line: 1, column: 1 };
/// The mark with which DOS programs end a text file.
const CTRL_Z: char = '\x1a';

/// Wraps a source so that it yields UTF-8 with no byte-order mark. UTF-16 that has one is converted,
/// and any other bytes pass through unchanged.
pub fn to_utf8(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Decodes a program's output, in which nothing else is forgiven.
///
/// # Errors
///
/// Fails if it is UTF-16 without a byte-order mark.
pub fn read_output(output: &[u8]) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    to_utf8(output).read_to_end(&mut bytes)?;
    refuse_unmarked_utf16(&bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_end_matches(|c: char| c.is_whitespace() || c == CTRL_Z).to_owned())
}

/// Reads a whole text through the front end. Every character keeps its line and column.
///
/// # Errors
///
/// Fails if the source fails, or if the text is over 200 MB or is UTF-16 without a byte-order mark.
pub fn read_text(source: impl Read) -> Result<String, ReadError> {
    read_whole(Source::new(source, PREFIXES)?)
}

/// Works like [`read_text`] on a text in which `#` is a cell, and so no prefix.
pub(crate) fn read_text_with_hashes(source: impl Read) -> Result<String, ReadError> {
    read_whole(Source::new(source, &["//", ">"])?)
}

fn read_whole(mut source: Source<'_>) -> Result<String, ReadError> {
    let mut text = Vec::new();
    while source.append_to(&mut text)? {
        refuse_too_large(&text)?;
    }
    Ok(String::from_utf8(text).map_err(io::Error::other)?)
}

/// A text that arrives in pieces of normalized UTF-8, which are whole lines unless those are very long.
pub(crate) struct Source<'a> {
    decoder: Box<dyn Read + 'a>,
    /// What was read to find the prefix, and has not been passed on.
    head: Vec<u8>,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// It starts small, since most texts are.
    piece_bytes: usize,
    has_ended: bool,
    /// What started each line, and has been replaced with as many spaces.
    pub(crate) prefix: String,
}

impl<'a> Source<'a> {
    /// Reads up to the first line that none of the `prefixes` starts, or else the whole text.
    pub(crate) fn new(source: impl Read + 'a, prefixes: &[&str]) -> Result<Self, ReadError> {
        let mut source = Self {
            decoder: Box::new(to_utf8(source)),
            head: Vec::new(),
            unfinished: Vec::new(),
            piece_bytes: 1024,
            has_ended: false,
            prefix: String::new(),
        };
        let mut head = Vec::new();
        let mut is_prefixed = true;
        while is_prefixed && !source.has_ended {
            let start = head.len();
            source.append_to(&mut head)?;
            refuse_unmarked_utf16(&head)?;
            refuse_too_large(&head)?;
            let has_prefix = |line: &str| {
                let line = line.trim_start();
                prefixes.iter().any(|&prefix| line.starts_with(prefix) || line == prefix.trim())
            };
            let piece = String::from_utf8_lossy(&head[start..]);
            is_prefixed = piece.lines().all(|line| has_prefix(line) || needs_no_prefix(line));
        }
        if is_prefixed {
            source.prefix = blank_prefix(&mut head);
        }
        source.head = head;
        Ok(source)
    }

    /// Appends the next piece to `text`, and returns whether there was one.
    pub(crate) fn append_to(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let start = text.len();
        if !self.head.is_empty() {
            text.extend(std::mem::take(&mut self.head));
            return Ok(true);
        }
        text.append(&mut self.unfinished);
        while !self.has_ended {
            let filled = text.len();
            text.resize(filled + self.piece_bytes, 0);
            let read = self.decoder.read(&mut text[filled..]);
            text.truncate(filled + read.as_ref().unwrap_or(&0));
            match read {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => self.has_ended = read? == 0,
            }
            self.piece_bytes = LARGEST_PIECE.min(2 * self.piece_bytes);
            if let Some(end) = end_of_piece(&text[start..]) {
                self.unfinished.extend(text.drain(start + end..));
                break;
            }
        }
        normalize(text, start);
        Ok(text.len() > start || !self.has_ended)
    }
}

/// Returns the end of the last whole line, or in a very long line the start of its last character.
fn end_of_piece(bytes: &[u8]) -> Option<usize> {
    let last_character = || bytes.iter().rposition(|byte| byte & 0xC0 != 0x80).filter(|&at| at > 0);
    match memchr::memrchr(b'\n', bytes) {
        Some(line_break) => Some(line_break + 1),
        None => (bytes.len() > LARGEST_PIECE).then(|| last_character().unwrap_or(bytes.len())),
    }
}

/// Puts `text[start..]` in NFKC, with `\n` for each line break and ` ` for each space but the tab.
/// Bytes that are not UTF-8 become U+FFFD.
fn normalize(text: &mut Vec<u8>, start: usize) {
    let piece = &text[start..];
    let has_marks = memchr::memchr2(b'\r', CTRL_Z as u8, piece).is_some();
    if !piece.is_ascii() || has_marks && memchr::memchr(CTRL_Z as u8, piece).is_some() {
        let normal: String = String::from_utf8_lossy(piece).nfkc().filter_map(as_typed).collect();
        text.splice(start.., normal.into_bytes());
    }
    if has_marks {
        let mut kept = start;
        let mut read = start;
        while let Some(length) = memchr::memchr(b'\r', &text[read..]) {
            text[read + length] = b'\n';
            text.copy_within(read..=read + length, kept);
            read += length + 1;
            // A CRLF that is written in text mode on Windows gets a second CR.
            let has_break = matches!(text[read..], [b'\n', ..] | [b'\r', b'\n', ..]);
            kept += length + usize::from(!has_break);
        }
        text.drain(kept..read);
    }
}

/// Undoes what word processors and input methods do to ASCII, where NFKC does not.
fn as_typed(character: char) -> Option<char> {
    Some(match character {
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{fe0f}' => return None,
        '−' => '-',
        '、' => ',',
        '│' | '┃' | '║' => '|',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        CTRL_Z | '\u{feff}' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        _ => character,
    })
}

/// Returns whether a line may stand outside a quotation, as `You wrote:` does.
fn needs_no_prefix(line: &str) -> bool {
    line.trim().is_empty() || is_fence(line) || line.trim_end().ends_with(':')
}

/// Replaces the marks that start every line with spaces, and returns them with the space after them.
fn blank_prefix(text: &mut [u8]) -> String {
    let copy = String::from_utf8_lossy(text).into_owned();
    let is_mark = |c: char| "#/> \t".contains(c);
    let marks_of = |line: &str| line.len() - line.trim_start_matches(is_mark).len();
    let lines = || copy.lines().filter(|line| !needs_no_prefix(&line[marks_of(line)..]));
    let Some(first) = lines().next() else { return String::new() };
    let shared = |line: &str| first.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
    let common = &first[..lines().map(shared).fold(marks_of(first), usize::min)];
    let prefix = common.trim_end();
    // A `#` at both ends of every line is a frame or a wall.
    if prefix.is_empty() || lines().all(|line| line.trim_end().ends_with('#')) {
        return String::new();
    }
    for line in text.split_mut(|&byte| byte == b'\n') {
        if line.starts_with(prefix.as_bytes()) {
            line[..prefix.len()].fill(b' ');
        }
    }
    common[..common.len().min(prefix.len() + 1)].to_owned()
}

fn refuse_unmarked_utf16(text: &[u8]) -> Result<(), ReadError> {
    let found = "NUL bytes, as in UTF-16 without a byte-order mark; save the file as UTF-8";
    let has_nul = text.iter().take(64).any(|&byte| byte == 0);
    if has_nul { Err(ReadError::at(START, "text", found)) } else { Ok(()) }
}

fn refuse_too_large(text: &[u8]) -> Result<(), ReadError> {
    let fits = text.len() <= LARGEST_TEXT;
    if fits { Ok(()) } else { Err(ReadError::at(START, "at most 200 MB of text", "more")) }
}

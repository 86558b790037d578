//! The conversion of input to UTF-8, and of the characters that stand for ASCII to ASCII.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Place, ReadError};

/// The most that is read of a text that is held whole. The largest board in the longest numbers fits.
const LARGEST_TEXT: usize = 200 << 20;

/// Wraps a source so that it yields UTF-8 with no byte-order mark. UTF-16 is converted, and any
/// other bytes pass through unchanged.
///
/// # Errors
///
/// Returns the source's error if its first bytes cannot be read.
pub fn to_utf8<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    // Version 1 files may be UTF-16 with no byte-order mark, which the decoder has to be told.
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unmarked = match start[..] {
        [1..=0xFF, 0] => Some(encoding_rs::UTF_16LE),
        [0, 1..=0xFF] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(io::Cursor::new(start).chain(source))))
}

/// Reads a whole text, and [normalizes](normalize) it.
pub(crate) fn read_text(source: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    to_utf8(Box::new(source))?.take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_TEXT {
        return Err(ReadError::at(Place { line: 1, column: 1 }, "at most 200 MB of text", "more"));
    }
    let mut text = normalize(&bytes);
    text.truncate(text.trim_end_matches(['\x1a', '\n']).len());
    Ok(text)
}

/// Turns every line break into `\n`, every space but the tab into ` `, and full-width forms and
/// typographic quotes into ASCII. Bytes that are not UTF-8 become U+FFFD.
pub(crate) fn normalize(bytes: &[u8]) -> String {
    if bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    let mut previous = '\0';
    for chunk in bytes.utf8_chunks() {
        let invalid = match chunk.invalid() {
            [] => None,
            // This is the no-break space of Latin-1.
            [0xA0] => Some(' '),
            _ => Some(char::REPLACEMENT_CHARACTER),
        };
        for character in chunk.valid().chars().chain(invalid) {
            match character {
                '\n' if previous == '\r' => {}
                '\r' => text.push('\n'),
                ' '..='~' | '\n' | '\t' => text.push(character),
                '\u{200b}' => {}
                '！'..='～' => text.push(char::from((character as u32 - 0xFEE0) as u8)),
                '−' => text.push('-'),
                '、' => text.push(','),
                '│' | '┃' | '║' => text.push('|'),
                '“' | '”' => text.push('"'),
                '‘' | '’' => text.push('\''),
                _ if character.is_whitespace() || character == '\u{feff}' => text.push(' '),
                _ => text.push(character),
            }
            previous = character;
        }
    }
    text
}

//! The conversion of input to UTF-8.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Wraps a source so that it yields UTF-8 with no byte-order mark. UTF-16 is converted, and any
/// other bytes pass through unchanged.
///
/// # Errors
///
/// Returns the source's error if its first bytes cannot be read.
pub fn to_utf8<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = match start[..] {
        // A NUL among the first two bytes reveals UTF-16 that has no byte-order mark.
        [0xFF, 0xFE] | [1..=0xFF, 0] => Some(encoding_rs::UTF_16LE),
        [0xFE, 0xFF] | [0, 1..=0xFF] => Some(encoding_rs::UTF_16BE),
        [0xEF, 0xBB] => None,
        _ => return Ok(Box::new(io::Cursor::new(start).chain(source))),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(io::Cursor::new(start).chain(source))))
}

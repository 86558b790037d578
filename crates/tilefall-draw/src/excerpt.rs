//! Fits a text of any size into a report.

use tilefall_core::text::{abridge, escape};

/// A report shows this many bytes of a value, or of a line of its input.
pub(super) const LONGEST_LINE: usize = 420;
/// An input is shown whole up to this many lines, and this many bytes.
const MOST_LINES: usize = 40;
const MOST_BYTES: usize = 3200;
const GAP: &str = " ... ";

/// Shows a text safely on one line of a report. A long one loses its middle.
pub fn one_line(text: &str) -> String {
    both_ends(&escape(text), LONGEST_LINE)
}

/// Returns the first and last lines of an input, each without its middle, if all of it is too much
/// for a report.
pub fn abridged(input: &str) -> Option<String> {
    let lines = input.lines().count();
    let is_narrow = input.lines().all(|line| line.len() <= LONGEST_LINE);
    if lines <= MOST_LINES && input.len() <= MOST_BYTES && is_narrow {
        return None;
    }
    let narrowed = |line| both_ends(&escape(line), MOST_BYTES / MOST_LINES) + "\n";
    let narrow: String = input.lines().map(narrowed).collect();
    Some(if lines <= MOST_LINES { narrow } else { abridge(&narrow) })
}

/// Shows the part of a line around this byte.
pub(super) fn around(line: &str, at: usize) -> String {
    const AT_EACH_SIDE: usize = 40;
    let start = boundary(line, at.saturating_sub(AT_EACH_SIDE));
    let end = boundary(line, at + AT_EACH_SIDE);
    let before = if start > 0 { "..." } else { "" };
    let after = if end < line.len() { "..." } else { "" };
    format!("{before}{}{after}", &line[start..end])
}

/// Keeps about `most` bytes.
pub(super) fn both_ends(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    let kept = (most - GAP.len()) / 2;
    format!("{}{GAP}{}", &text[..boundary(text, kept)], &text[boundary(text, text.len() - kept)..])
}

/// Returns the start of the character that holds this byte, or the end of the text.
pub(super) fn boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

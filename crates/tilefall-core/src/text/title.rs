//! The titles that come along when a judge's input is copied.

use super::line::is_fence;

/// How far ahead the end of a title is looked for.
pub(super) const LONGEST_TITLE: usize = 16 * 1024;

/// The lines at the start of a text that hold no data.
pub(super) struct Titles {
    pub(super) bytes: usize,
    /// The number of those lines that are neither blank nor a code fence.
    pub(super) lines: usize,
    /// The line under them.
    pub(super) next: Option<String>,
}

impl Titles {
    /// Finds the titles in `text`, which also end at a line that `is_data`.
    pub(super) fn of(text: &[u8], is_data: impl Fn(&str) -> bool) -> Self {
        let mut titles = Self { bytes: 0, lines: 0, next: None };
        for bytes in text.split_inclusive(|&byte| byte == b'\n') {
            let line = String::from_utf8_lossy(bytes);
            if !is_fence(&line) && (is_data(&line) || !is_title(&line)) {
                titles.next = Some(line.into_owned());
                break;
            }
            titles.bytes += bytes.len();
            titles.lines += usize::from(!is_fence(&line) && !line.trim().is_empty());
        }
        titles
    }
}

pub(super) fn count_numbers(line: &str) -> usize {
    line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

/// Returns whether a line has no number, or a word and then one number, as in `Input #2:`. Only a
/// comment may have more after its word, since any other such line could be data.
fn is_title(line: &str) -> bool {
    let before_number = line.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let has_word = before_number.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).count() > 1;
    let is_comment = line.trim_start().starts_with(['#', '/']);
    // The rows of a SameGame input have no numbers either.
    !looks_like_row(line, "RGB")
        && (has_word && is_comment || count_numbers(line) <= usize::from(has_word))
}

/// Returns whether a line is mostly these symbols, so that a row with a slip in it is no title.
pub(super) fn looks_like_row(line: &str, symbols: &str) -> bool {
    let marks = || line.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
    let cells = marks().filter(|mark| symbols.contains(mark.to_ascii_uppercase())).count();
    cells > 0 && 3 * cells >= 2 * marks().count()
}

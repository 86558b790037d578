//! The text that comes along when a judge's input is copied: titles before it, and the sample's
//! output after it.

use std::io;

use super::{Place, ReadError, Scanner, normalize};

/// How far ahead the end of a title is looked for.
pub(super) const LONGEST_TITLE: usize = 16 * 1024;

/// Returns the length of the first line with its line break, and its text.
pub(super) fn first_line(bytes: &[u8]) -> (usize, String) {
    let end = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    (bytes.len().min(end + 1), normalize(&bytes[..end]))
}

fn count_numbers(line: &str) -> usize {
    line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

/// Returns whether a line has no number, or only one that follows a word, as in `Input #2:`. A line
/// with more than that could be data, which must never be skipped silently.
pub(super) fn is_title(line: &str) -> bool {
    let before_number = line.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let letters = before_number.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).count();
    !is_row_of_letters(line) && count_numbers(line) <= usize::from(letters >= 2)
}

/// The rows of a SameGame input have no numbers either.
fn is_row_of_letters(line: &str) -> bool {
    let letters = || line.chars().filter(char::is_ascii_alphabetic);
    let colours = letters().filter(|letter| "RGBrgb".contains(*letter)).count();
    colours > 0 && 4 * colours >= 3 * letters().count()
}

impl Scanner<'_> {
    /// Returns the length of the titles that come next, and the line after them.
    fn measure_titles(&mut self) -> io::Result<(usize, Option<String>)> {
        let ahead = self.look_ahead(LONGEST_TITLE)?;
        let mut length = 0;
        while length < ahead.len() {
            let (bytes, line) = first_line(&ahead[length..]);
            if !is_title(&line) {
                return Ok((length, Some(line)));
            }
            length += bytes;
        }
        Ok((length, None))
    }

    /// Skips the titles that come next. If no data follows they stay, so that an error shows them.
    pub(super) fn skip_titles(&mut self) -> Result<(), ReadError> {
        if self.peek()?.is_some_and(|byte| !byte.is_ascii_digit()) {
            match self.measure_titles()? {
                (length, Some(_)) => self.consume(length),
                (_, None) => self.has_only_titles = true,
            }
        }
        Ok(())
    }

    /// Returns whether a judge's input ends here, between two cases or after its last.
    ///
    /// It also ends at a title with more text under it, such as `Sample Output`, or at a closing code
    /// fence. If `may_go_on`, that text must not start like a case, with several numbers on a line.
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
        let (length, next) = self.measure_titles()?;
        let titles = normalize(&self.buffered()[..length]);
        let lines =
            titles.lines().filter(|line| line.contains(|c: char| !" \t`\x1a".contains(c))).count();
        let is_fence = lines == 0 && next.is_none();
        let starts_case = may_go_on && next.as_ref().is_some_and(|line| count_numbers(line) > 1);
        let has_text_under_title = lines > 1 || (lines == 1 && next.is_some());
        let is_trailer = has_text_under_title && !starts_case && !self.has_only_titles;
        if is_trailer {
            self.left_out = Some(self.place());
        }
        Ok(is_fence || is_trailer)
    }

    /// Returns where text starts that followed a complete input, and was left out.
    pub fn left_out(&self) -> Option<Place> {
        self.left_out
    }
}

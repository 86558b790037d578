//! Shows text that may be anything, such as a user's file or a program's output, on a terminal.

use std::fmt::Write;

/// Replaces control characters, line breaks and invisible characters with escape sequences, so that
/// the text can neither control a terminal nor hide anything.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let invisible = matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        if character.is_control() || invisible {
            let _ = write!(escaped, "{}", character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Returns the start of a text, with `...` if it has more than `most` characters.
pub fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Quotes the start of some text safely, for a message.
pub fn quote(text: impl ToString) -> String {
    let start = cut(&text.to_string(), 40);
    format!("`{}`", escape(&start.replace(['\t', '\n'], " ")))
}

/// Shows the first and last lines of a text safely, each with a line break after it.
///
/// A short text keeps its spaces and blank lines, so that it can be copied from the terminal.
pub fn abridge(text: &str) -> String {
    const LINES_AT_EACH_END: usize = 15;
    const LONGEST_LINE: usize = 400;
    let show = |line: &str| escape(&cut(line, LONGEST_LINE).replace('\t', " ")) + "\n";
    let hidden = text.lines().count().saturating_sub(2 * LINES_AT_EACH_END);
    let mut lines = text.lines();
    let mut shown: String = lines.by_ref().take(LINES_AT_EACH_END).map(show).collect();
    if hidden > 0 {
        let _ = writeln!(shown, "... {hidden} more line(s) ...");
    }
    shown.extend(lines.skip(hidden).map(show));
    shown
}

//! Cuts a text into the pieces that may be rows: its lines, and the innermost lists of any nested
//! list, as JSON, Python, numpy and C write them.

use super::rows::{Piece, Role};
use crate::text::{Line, ReadError, quote};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const MOST_PIECES: usize = 1 << 20;

fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

pub(super) fn pieces(text: Line<'_>) -> Result<Vec<Piece<'_>>, ReadError> {
    let mut pieces = Vec::new();
    let mut rest = text.text;
    let mut first_list = None;
    while !rest.is_empty() && pieces.len() <= MOST_PIECES {
        if let Some(start) = list_start(rest) {
            let list = text.part(&rest[start..]);
            rest = read_list(list, first_list.is_none(), &mut pieces)?;
            first_list.get_or_insert(list);
            continue;
        }
        let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
        // The code around a list, as in `array([1, 2], dtype=int)`, belongs to it.
        if text.part(line).starts_line() {
            pieces.push((text.part(line), Role::Loose));
        } else if !may_follow_list(line) {
            return Err(text.part(line).error("the end of the line after a list", quote(line)));
        }
        rest = below;
    }
    let is_balanced = || text.text.matches(OPENERS).count() == text.text.matches(CLOSERS).count();
    match first_list {
        _ if pieces.len() > MOST_PIECES => Err(text.error("at most 1048576 lines", "more")),
        Some(list) if !is_balanced() => Err(list.error("brackets in pairs", "one too many")),
        _ => Ok(pieces),
    }
}

fn may_follow_list(text: &str) -> bool {
    text.trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| ",;)}#/\n".contains(c))
}

/// Finds where a list opens in the first line of a text. A list stands alone, or after a name that it
/// is assigned or passed to. One that words follow, as in `[info] grid`, is part of a title.
fn list_start(text: &str) -> Option<usize> {
    let marks = text.match_indices(['[', '{', '(', '\n']).take_while(|&(_, mark)| mark != "\n");
    marks.take(16).find_map(|(at, opener)| {
        let before = text[..at].trim();
        let after = &text[at + 1..];
        let (inside, rest) = after.split_at(after.find(is_bracket).unwrap_or(after.len()));
        let is_value = matches!(before, "" | "-" | ",") || before.ends_with(['=', ':']);
        let opens = match opener {
            "[" => is_value || before.ends_with(['(', '!', '&']) || after.starts_with('['),
            // A key makes it an object, whose lists are found in their turn.
            "{" => (is_value || before.ends_with(']')) && !inside.contains([':', '=']),
            _ => is_value && (inside.contains(',') || inside.trim().is_empty()),
        };
        (opens && rest.strip_prefix(CLOSERS).is_none_or(may_follow_list)).then_some(at)
    })
}

/// Reads the list that a text starts with, and returns what follows it.
fn read_list<'a>(
    text: Line<'a>,
    is_first: bool,
    pieces: &mut Vec<Piece<'a>>,
) -> Result<&'a str, ReadError> {
    let mut depth = 0;
    let mut start = 0;
    for (at, bracket) in text.text.match_indices(is_bracket).take(4 * MOST_PIECES) {
        let between = text.part(&text.text[start..at]);
        let opens = bracket.starts_with(OPENERS);
        let follows_opener = text.text[..start].ends_with(OPENERS);
        depth = if opens { depth + 1 } else { depth - 1 };
        start = at + 1;
        if follows_opener && !opens {
            // A list that stands alone may hold several rows, as strings or between semicolons.
            let is_string = |item: &str| item.contains(['"', '\'']) && item.trim().len() > 3;
            let after = text.text[start..].trim_start_matches([',', ' ', '\n']);
            let is_only = is_first && !after.starts_with(OPENERS);
            let (ends, role): (&[char], _) = match depth {
                0 if is_only && between.text.split(',').any(is_string) => (&[','], Role::Enclosed),
                0 => (&['\n', ';'], Role::Loose),
                _ => (&[], Role::Listed),
            };
            let rows = between.text.split(ends).filter(|row| !row.trim().is_empty());
            pieces.extend(rows.take(MOST_PIECES).map(|row| (text.part(row.trim()), role)));
        } else if !between.text.trim_matches([' ', '\t', '\n', ',']).is_empty() {
            return Err(between.error("a row in brackets", quote(between.text.trim())));
        } else if follows_opener == opens {
            pieces.push((text.part(bracket), Role::Edge));
        }
        if depth == 0 {
            return Ok(&text.text[start..]);
        }
    }
    Err(text.error("a bracket that closes this list", "the end of the input"))
}

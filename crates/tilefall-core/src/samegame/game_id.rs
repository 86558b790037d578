//! The game IDs and permalinks of Simon Tatham's Same Game.

use percent_encoding::percent_decode_str;

use super::Rules;
use crate::text::{Line, Notes, Scanner, is_fence};
use crate::{Colour, Grid, MAX_SIDE, Position, ReadError};

/// What comes before the ID in a permalink.
const PAGE: &str = "samegame.html#";

/// Reads the IDs of a text, one to a line. It returns none if the text has no ID.
pub(super) fn read_all(text: &str, notes: &mut Notes) -> Result<Vec<(Position, Rules)>, ReadError> {
    if !text.lines().any(|line| id_start(line).is_some()) {
        return Ok(Vec::new());
    }
    // Other text is blanked instead of removed, so that errors give the right line and column.
    let mut ids = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(start) = id_start(line) {
            ids += &" ".repeat(line[..start].chars().count());
            ids += percent_decode_str(&line[start..])
                .decode_utf8_lossy()
                .replace(['\n', '\r'], " ")
                .trim_end()
                .trim_end_matches(['>', ')', '"', '`']);
        } else if is_fence(line) {
            // A fence is neither data nor a title.
        } else if line.contains(|c: char| c.is_alphabetic() || "`=".contains(c)) {
            let line = Line::new(line, number);
            if line.text.matches(',').count() > 2 {
                return Err(line.ambiguous("a title or a damaged game ID", "delete or correct it"));
            }
            notes.leave_out(line);
        } else {
            ids += line;
        }
        ids.push('\n');
    }
    let mut scanner = Scanner::without_headings(ids.trim_end().as_bytes())?;
    let mut games = Vec::new();
    while !scanner.word()?.is_empty() {
        games.push(read_game_id(&mut scanner)?);
    }
    Ok(games)
}

/// Finds the ID in a line. It follows the address in a permalink, and otherwise starts a word.
fn id_start(line: &str) -> Option<usize> {
    if let Some(page) = line.find(PAGE) {
        return Some(page + PAGE.len());
    }
    let mut marks = line.match_indices([':', '#', '%']).take(4);
    marks.find_map(|(at, mark)| {
        let before =
            line[..at].trim_end_matches(|c: char| c.is_ascii_digit() || "xcsr".contains(c));
        let settings = &line[before.len()..at];
        let rest = line[at + 1..].trim();
        let is_named =
            settings.contains('c') || settings.contains('x') && (mark != ":" || rest.contains(','));
        // A bare side could as well be a time, or the number of a row.
        let is_square = before.trim().is_empty()
            && settings
                .parse::<u16>()
                .is_ok_and(|side| side > 1 && rest.split(',').count() == usize::from(side).pow(2));
        let starts_word = before.is_empty() || before.ends_with([' ', '\t', '"', '`']);
        (starts_word
            && settings.starts_with(|c: char| c.is_ascii_digit())
            && (is_named || is_square))
            .then_some(before.len())
    })
}

/// Reads a game ID, which is `WxHcCsS:` and then the colours. The letters stand for the width, the
/// height, the number of colours and the scoring, and a square may give one side. The scanner has just read the ID's first word.
fn read_game_id(scanner: &mut Scanner<'_>) -> Result<(Position, Rules), ReadError> {
    let word = String::from_utf8_lossy(scanner.latest_word()).into_owned();
    let place = scanner.place();
    let Some((settings, first)) = word.split_once(':') else {
        let expected = "a game ID with its colours, such as `3x1c2s2:1,1,2`";
        return Err(match word.contains('#') {
            true => scanner.refuse(expected, "a random seed, which only that game can expand"),
            false => scanner.unexpected(expected),
        });
    };
    // A closing `r` only says how the board was made.
    let settings = settings.strip_suffix('r').unwrap_or(settings);
    let (settings, scoring) = settings.split_once('s').unwrap_or((settings, "2"));
    let (size, colours) = settings.split_once('c').unwrap_or((settings, "9"));
    let side = |side: &str| side.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    let size = side(width).zip(side(height));
    let rules = [("1", Rules::TathamS1), ("2", Rules::Tatham)]
        .into_iter()
        .find(|&(name, _)| name == scoring);
    let (Some((width, height)), Ok(highest), Some((_, rules))) =
        (size, colours.parse::<Colour>(), rules)
    else {
        return Err(scanner.unexpected("`WxHcCsS:`, with sides from 1 to 4096 and S as 1 or 2"));
    };

    let mut colours = Vec::new();
    if !first.is_empty() {
        let colour = first.parse().ok().filter(|&colour| colour <= highest);
        colours.push(colour.ok_or_else(|| {
            scanner.unexpected(format_args!("a colour from 0 to {highest} after the `:`"))
        })?);
    }
    for cell in colours.len()..width * height {
        let name = format_args!("colour {} of {}", cell + 1, width * height);
        colours.push(scanner.number(0..=highest.into(), name)? as Colour);
    }
    if !scanner.at_line_end()? {
        scanner.word()?;
        return Err(scanner
            .unexpected(format_args!("the end of the line after {} colours", width * height)));
    }
    let position = Position::new(Grid::from_reading_order(width, height, colours));
    let position = position
        .map_err(|fault| ReadError::at(place, "a board at rest", format!("that {fault}")))?;
    Ok((position, rules))
}

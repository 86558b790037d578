//! Readers for SameGame boards in the formats that people have them in, and for lists of moves.

use std::io::Read;

use super::{Reader, Rules};
use crate::text::{PlainGrid, Scanner, Zero, to_utf8};
use crate::{Cell, Colour, Grid, MAX_SIDE, Position, ReadError};

/// A board to solve, with what else its text said about it.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::{Puzzle, Rules};
///
/// let puzzles = Puzzle::read_all(b"3x1c2s2:1,1,2", None)?;
/// assert_eq!(puzzles[0].position.grid().width(), 3);
/// assert_eq!(puzzles[0].rules, Some(Rules::Tatham));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The board.
    pub position: Position,
    /// The rule set, if the text was a game ID from Simon Tatham's puzzle collection.
    pub rules: Option<Rules>,
    /// The meaning that the reader gave to `0`, if it had to guess.
    pub guessed_zero: Option<Zero>,
}

impl Puzzle {
    /// Reads a plain grid, a Tatham game ID, or the boards of a judge's input.
    ///
    /// `zero` says what `0` means in a plain grid. If it is `None`, the reader guesses from where
    /// the zeros lie.
    ///
    /// # Errors
    ///
    /// Fails if the text is in none of these formats, if a board is not at rest, or if the meaning
    /// of `0` has to be guessed and is unclear.
    pub fn read_all(text: &[u8], zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        let from_position = |position| Self { position, rules: None, guessed_zero: None };
        let mut scanner = Scanner::new(text)?;
        let first = scanner.word()?;
        let digits = first.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 && first.get(digits) == Some(&b'x') {
            return Ok(vec![read_game_id(&mut scanner)?]);
        }
        if digits > 0
            && digits == first.len()
            && scanner.at_line_end()?
            && has_letters_next(&mut scanner)?
        {
            let mut reader = Reader::new(text)?;
            let games = std::iter::from_fn(|| reader.next_game().transpose());
            return games.map(|game| Ok(from_position(game?.1))).collect();
        }
        let grid = PlainGrid::read(text)?;
        let guessed_zero = if zero.is_none() { grid.guess_zero()? } else { None };
        let position = grid.into_position(zero.or(guessed_zero).unwrap_or(Zero::Empty))?;
        Ok(vec![Self { guessed_zero, ..from_position(position) }])
    }
}

/// Returns whether one of the next two words starts with a letter. It looks at two because a count
/// of games may come between a count of blocks and the first row.
fn has_letters_next(scanner: &mut Scanner<'_>) -> Result<bool, ReadError> {
    let mut is_letter =
        || Ok::<_, ReadError>(scanner.word()?.first().is_some_and(u8::is_ascii_alphabetic));
    Ok(is_letter()? || is_letter()?)
}

/// Reads a game ID, which is `WxHcCsS:` and then the colours. The letters stand for the width, the
/// height, the number of colours and the scoring. The scanner has just read the ID's first word.
fn read_game_id(scanner: &mut Scanner<'_>) -> Result<Puzzle, ReadError> {
    let (word, place) =
        (String::from_utf8_lossy(scanner.latest_word()).into_owned(), scanner.place());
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
    let size = size.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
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
    scanner.expect_end(format_args!("the {} colours", width * height))?;
    let position = Position::new(Grid::from_reading_order(width, height, colours));
    let position = position
        .map_err(|fault| ReadError::at(place, "a board at rest", format!("that {fault}")))?;
    Ok(Puzzle { position, rules: Some(rules), guessed_zero: None })
}

/// Reads a list of moves, each written `column,row` and counted from 0 at the bottom left.
///
/// Brackets are ignored, so a JSON list is accepted too. If a line starts with `moves:`, everything
/// before the end of that label is skipped.
///
/// # Errors
///
/// Fails if a word is not a number from 0 to [`MAX_SIDE`], or if the last move lacks its row.
pub fn read_moves(source: &[u8]) -> Result<Vec<Cell>, ReadError> {
    const LABEL: &[u8] = b"moves:";
    let mut text = Vec::new();
    to_utf8(Box::new(source))?.read_to_end(&mut text)?;
    let is_break = |byte: u8| matches!(byte, b'\n' | b'\r');
    let label =
        memchr::memmem::find_iter(&text, LABEL).find(|&at| at == 0 || is_break(text[at - 1]));
    let start = label.map_or(0, |at| at + LABEL.len());
    // Skipped text is blanked instead of removed, so that errors give the right line and column.
    for (at, byte) in text.iter_mut().enumerate() {
        if at < start && !is_break(*byte) || b"[]()".contains(byte) {
            *byte = b' ';
        }
    }
    let (mut scanner, mut moves) = (Scanner::without_headings(&text[..])?, Vec::new());
    while !scanner.at_end()? {
        let number = moves.len() + 1;
        let column = scanner.count(0..=MAX_SIDE, format_args!("the column of move {number}"))?;
        moves.push(Cell::new(
            column,
            scanner.count(0..=MAX_SIDE, format_args!("the row of move {number}"))?,
        ));
    }
    Ok(moves)
}

//! Readers for SameGame boards in the formats that people have them in, and for lists of moves.

use super::{JUDGE_WIDTH, Reader, Rules, game_id};
use crate::text::board::{self, Game, Notes};
use crate::text::{PlainGrid, Scanner, Symbols, Zero, letter_of, read_text};
use crate::{Cell, MAX_SIDE, Position, ReadError};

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
pub struct Puzzle {
    /// The board.
    pub position: Position,
    /// The rule set, if the text was a game ID from Simon Tatham's puzzle collection.
    pub rules: Option<Rules>,
    /// The meaning that the reader gave to `0`, if it had to guess.
    pub guessed_zero: Option<Zero>,
    /// The token that the text uses for each colour.
    pub symbols: Symbols,
    /// What a person should be told about the reading, such as that a title was left out. The first
    /// puzzle has the notes of the whole text.
    pub notes: Vec<String>,
}

impl Puzzle {
    /// Reads any number of plain grids, of Tatham game IDs or permalinks, or the boards of a judge's
    /// input.
    ///
    /// `zero` says what `0` means in a plain grid. If it is `None`, the reader guesses from where
    /// the zeros lie.
    ///
    /// # Errors
    ///
    /// Fails if the text is in none of these formats, if a board is not at rest, or if the text has
    /// two readings, as when the meaning of `0` has to be guessed and is unclear.
    pub fn read_all(text: &[u8], zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        let text = read_text(text)?;
        let mut notes = Notes::default();
        let ids = game_id::read_all(&text, &mut notes)?;
        let (mut puzzles, notes) = if !ids.is_empty() {
            let with_rules = |(position, rules)| Self { rules: Some(rules), ..Self::of(position) };
            (ids.into_iter().map(with_rules).collect(), notes.finish())
        } else if is_judge_input(&text)? {
            read_judge_input(&text)?
        } else {
            let (grids, notes) = board::read(&text, Game::Samegame)?;
            (read_grids(grids, zero)?, notes)
        };
        if let Some(first) = puzzles.first_mut() {
            first.notes = notes;
        }
        Ok(puzzles)
    }

    fn of(position: Position) -> Self {
        let colours = position.grid().colour_counts().into_iter();
        let symbols = colours.map(|(colour, _)| (colour, colour.to_string())).collect();
        Self { position, rules: None, guessed_zero: None, symbols, notes: Vec::new() }
    }
}

/// Returns whether a text starts with a count on its own line, perhaps a second, and then a row of
/// the judge's fifteen letters. Such a text is held to the judge's format, so that a cut-off copy is
/// noticed.
fn is_judge_input(text: &str) -> Result<bool, ReadError> {
    let mut scanner = Scanner::new(text.as_bytes())?;
    let is_count = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_digit);
    if !is_count(scanner.word().unwrap_or_default()) || !scanner.at_line_end().unwrap_or(false) {
        return Ok(false);
    }
    let lines = text.lines().skip(scanner.place().line as usize - 1).map(str::trim);
    let row = lines.filter(|line| !line.is_empty()).take(2).find(|line| !is_count(line.as_bytes()));
    let letters = || row.unwrap_or_default().chars().filter(|c| !" \t,;".contains(*c));
    let has_other_colours = text
        .lines()
        .skip_while(|line| Some(line.trim()) != row)
        .take(10)
        .any(|line| line.contains(['Y', 'P', '.']));
    Ok(letters().count() == JUDGE_WIDTH
        && letters().all(|c| "RGBrgb".contains(c))
        && !has_other_colours)
}

fn read_judge_input(text: &str) -> Result<(Vec<Puzzle>, Vec<String>), ReadError> {
    let mut reader = Reader::new(text.as_bytes())?;
    let mut puzzles = Vec::new();
    while let Some((_, position)) = reader.next_game()? {
        let mut puzzle = Puzzle::of(position);
        puzzle
            .symbols
            .iter_mut()
            .for_each(|(&colour, symbol)| *symbol = letter_of(colour).into_iter().collect());
        puzzles.push(puzzle);
    }
    let note =
        reader.left_out().map(|place| format!("line {} and all after it is left out", place.line));
    Ok((puzzles, note.into_iter().collect()))
}

fn read_grids(grids: Vec<PlainGrid>, zero: Option<Zero>) -> Result<Vec<Puzzle>, ReadError> {
    let guessed_zero = if zero.is_none() { guess_zero(&grids)? } else { None };
    let zero = zero.or(guessed_zero).unwrap_or(Zero::Empty);
    let puzzle = |grid: PlainGrid| {
        let symbols = grid.symbols(zero);
        Ok(Puzzle {
            position: grid.into_position(zero)?,
            rules: None,
            guessed_zero,
            symbols,
            notes: Vec::new(),
        })
    };
    grids.into_iter().map(puzzle).collect()
}

/// `0` has one meaning in a text, so a board that shows it settles it for those that do not.
fn guess_zero(grids: &[PlainGrid]) -> Result<Option<Zero>, ReadError> {
    let mut meaning = None;
    let mut doubt = None;
    for grid in grids {
        match grid.guess_zero() {
            Ok(Some(zero)) if *meaning.get_or_insert(zero) != zero => {
                let expected = "`.` for empty cells, or to be told whether 0 is a colour or empty";
                let found =
                    "zeros that lie like a colour on one board, and like empty cells on another";
                return Err(ReadError::at(grid.start(), expected, found));
            }
            Ok(_) => {}
            Err(error) => doubt = doubt.or(Some(error)),
        }
    }
    doubt.filter(|_| meaning.is_none()).map_or(Ok(meaning), Err)
}

/// Reads a list of moves, each written `column,row` and counted from 0 at the bottom left.
///
/// Brackets, quotes and code fences are ignored, so a JSON list is accepted too. If a line starts with `moves:`, everything
/// before the end of that label is skipped.
///
/// # Errors
///
/// Fails if a word is not a number from 0 to [`MAX_SIDE`], or if the last move lacks its row.
pub fn read_moves(source: &[u8]) -> Result<Vec<Cell>, ReadError> {
    const LABEL: &[u8] = b"moves:";
    let mut text = read_text(source)?.into_bytes();
    let is_break = |byte: u8| byte == b'\n';
    let label =
        memchr::memmem::find_iter(&text, LABEL).find(|&at| at == 0 || is_break(text[at - 1]));
    let start = label.map_or(0, |at| at + LABEL.len());
    // Skipped text is blanked instead of removed, so that errors give the right line and column.
    for (at, byte) in text.iter_mut().enumerate() {
        if at < start && !is_break(*byte) || b"[]()`\"".contains(byte) {
            *byte = b' ';
        }
    }
    let mut scanner = Scanner::without_headings(&text[..])?;
    let mut moves = Vec::new();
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

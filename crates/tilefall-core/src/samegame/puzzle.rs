//! The reader of SameGame boards in the formats that people have them in.

use super::{JUDGE_HEIGHT, JUDGE_WIDTH, Reader, Rules, game_id};
use crate::text::board::{self, Grammar, PlainGrid};
use crate::text::{Line, Notes, Scanner, Symbols, Zero, escape, is_fence, letter_of, read_text};
use crate::{Position, ReadError};

/// The key under which a test file of CodinGame has its board.
const TEST_INPUT: &str = "testIn";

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
    /// The meaning that the reader gave to `0`, if it was not told.
    pub inferred_zero: Option<Zero>,
    /// The token that the text uses for each colour.
    pub symbols: Symbols,
    /// What a person should be told about the reading, such as that a title was left out. The first
    /// puzzle has the notes of the whole text.
    pub notes: Vec<String>,
}

impl Puzzle {
    /// Reads any number of plain grids or of Tatham game IDs, the boards of a judge's input, or a
    /// test file of CodinGame.
    ///
    /// `zero` says what `0` means in a plain grid. If it is `None`, the boards must show that.
    ///
    /// # Errors
    ///
    /// Fails if the text is in none of these formats, if a board is not at rest, or if the text has
    /// two readings.
    pub fn read_all(text: &[u8], zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        let text = read_text(text)?;
        let mut notes = Notes::default();
        let ids = game_id::read_all(&text, &mut notes)?;
        let mut puzzles = if !ids.is_empty() {
            let with_rules = |(position, rules)| Self { rules: Some(rules), ..Self::of(position) };
            ids.into_iter().map(with_rules).collect()
        } else if text.contains(&format!("\"{TEST_INPUT}\"")) {
            read_test_file(Line::new(&text, 1), zero, &mut notes)?
        } else if is_judge_input(&text)? {
            read_judge_input(&text, &mut notes)?
        } else {
            read_grids(&text, zero, &mut notes)?
        };
        if let Some(first) = puzzles.first_mut() {
            first.notes = notes.finish();
        }
        Ok(puzzles)
    }

    fn of(position: Position) -> Self {
        let colours = position.grid().colour_counts().into_iter();
        let symbols = colours.map(|(colour, _)| (colour, colour.to_string())).collect();
        Self { position, rules: None, inferred_zero: None, symbols, notes: Vec::new() }
    }
}

/// Reads the board in the JSON object of a CodinGame test, where `0` is a colour.
fn read_test_file(
    file: Line<'_>,
    zero: Option<Zero>,
    notes: &mut Notes,
) -> Result<Vec<Puzzle>, ReadError> {
    let expected = format!("a JSON object with a board as the string `{TEST_INPUT}`");
    let start = file.text.find('{').unwrap_or(0);
    let end = start + file.text[start..].rfind('}').map_or(0, |last| last + 1);
    let key = file.at(TEST_INPUT);
    let test: serde_json::Value = serde_json::from_str(&file.text[start..end])
        .map_err(|error| key.error(&expected, escape(&error.to_string())))?;
    let board = test[TEST_INPUT].as_str().ok_or_else(|| key.error(&expected, "another value"))?;
    let around = file.text[..start].lines().chain(file.text[end..].lines());
    for line in around.filter(|line| !line.trim().is_empty() && !is_fence(line)) {
        notes.leave_out(file.part(line));
    }
    read_text(board.as_bytes())
        .and_then(|board| read_grids(&board, zero.or(Some(Zero::Colour)), notes))
        .map_err(|error| key.error(&expected, format_args!("one with a fault at its {error}")))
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
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    lines.next_if(|line| is_count(line.as_bytes()));
    let first = lines.peek().copied().unwrap_or_default();
    let letters = || first.chars().filter(|c| !" \t,;".contains(*c));
    Ok(letters().count() == JUDGE_WIDTH
        && letters().all(|c| "RGBrgb".contains(c))
        && !lines.take(JUDGE_HEIGHT).any(|line| line.contains(['Y', 'P', '.'])))
}

fn read_judge_input(text: &str, notes: &mut Notes) -> Result<Vec<Puzzle>, ReadError> {
    let whole = Line::new(text, 1);
    let is_count = |line: &str| line.trim_matches([' ', '\t', ',', ';']).parse::<u64>().is_ok();
    let titles = text.lines().take_while(|line| !is_count(line));
    for title in titles.filter(|line| !line.trim().is_empty() && !is_fence(line)) {
        notes.leave_out(whole.part(title));
    }
    let mut reader = Reader::new(text.as_bytes())?;
    let mut puzzles = Vec::new();
    while let Some((_, position)) = reader.next_game()? {
        let mut puzzle = Puzzle::of(position);
        for (&colour, symbol) in &mut puzzle.symbols {
            *symbol = letter_of(colour).into_iter().collect();
        }
        puzzles.push(puzzle);
    }
    let line = reader.left_out().map(|place| place.line);
    notes.remarks.extend(line.map(|line| format!("line {line} and all after it is left out")));
    Ok(puzzles)
}

fn read_grids(text: &str, zero: Option<Zero>, notes: &mut Notes) -> Result<Vec<Puzzle>, ReadError> {
    let boards = board::read(text, Grammar::Samegame, notes)?;
    let inferred_zero = match zero {
        Some(_) => None,
        None => board::meaning_of_zero(&boards, Grammar::Samegame)?,
    };
    let puzzle = |board: &PlainGrid<'_>| {
        let (position, symbols) =
            board.to_position(zero.or(inferred_zero).unwrap_or(Zero::Empty))?;
        Ok(Puzzle { position, rules: None, inferred_zero, symbols, notes: Vec::new() })
    };
    boards.iter().map(puzzle).collect()
}

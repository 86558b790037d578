//! Checks that one slip in a board's text is refused or changes one cell, and never the board's size.

use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{Colour, Game, Grid, ReadError};
use tilefall_lockstep::generate::bytes::record;
use tilefall_lockstep::generate::{Choices, boards};
use tilefall_lockstep::harness::{Case, Mismatch, Property, Session};

use super::forms::{Boards, Form};

/// The least width and height.
const SIDES: [usize; 2] = [2, 3];
const LONGEST_SIDE: usize = 9;
const MOST_COLOURS: Colour = 12;
/// What an edit types, with the characters that mean something to a reader twice as likely.
const TYPED: &str = concat!(
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABEGOPRXY[\\]^_`abeinorx{|}~",
    " ,-./0123#:;[]|\t\x1a\u{a0}\u{301}\u{feff}é東🍎１│",
);

const REFUSED: &str = "an edit that is refused";
const HARMLESS: &str = "an edit that changes nothing";
const ONE_CELL: &str = "an edit that changes one cell";

/// A board, a form and an edit. Its text is the form, the edit and the size, and then the rows.
#[derive(Clone, Debug)]
pub struct EditedBoard {
    form: Form,
    /// The number of the character at which the edit is made, which wraps round in a short text.
    at: usize,
    deletes: bool,
    types: Option<char>,
    grid: Grid,
}

/// The property that a board of three rows or more with one character changed, inserted or deleted is
/// refused, or is read with the same size and one other cell at most.
pub struct OneEdit;

impl Property for OneEdit {
    type Case = EditedBoard;
    const NAME: &'static str = "one-edit";
    const GAME: Option<Game> = None;
    const CASES: u64 = 10_000;
    const GENERATE: fn(&mut Choices<'_>) -> EditedBoard = generate;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> EditedBoard = from_bytes;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = starting_bytes;

    fn coverage_points() -> Vec<&'static str> {
        Form::all_names().chain([REFUSED, HARMLESS, ONE_CELL]).collect()
    }
}

fn generate(choices: &mut Choices<'_>) -> EditedBoard {
    from_bytes(&mut Unstructured::new(&starting_bytes(choices)))
}

/// Reads the form, the edit and the board's sides, and then a byte for each cell.
fn from_bytes(bytes: &mut Unstructured<'_>) -> EditedBoard {
    let form = Form::of(record(bytes).unwrap_or_default());
    let at = u16::from_le_bytes(record(bytes).unwrap_or_default()).into();
    let [kind, typed, width, height, settles] = record(bytes).unwrap_or_default().map(usize::from);
    let colour = |_| record(bytes).map_or(1, |[byte]| Colour::from(byte) % (MOST_COLOURS + 1));
    let grid = Grid::from_fn(side(width, SIDES[0]), side(height, SIDES[1]), colour);
    EditedBoard {
        form,
        at,
        deletes: kind % 3 != 1,
        types: TYPED.chars().cycle().nth(typed).filter(|_| kind % 3 != 0),
        grid: if settles % 2 == 1 { boards::settled(&grid).grid().clone() } else { grid },
    }
}

fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
    let mut bytes = Vec::from_iter((0..10).map(|_| choices.below(256) as u8));
    // Small boards in few colours are the likeliest to look like something else.
    if choices.one_in(2) {
        bytes[7..9].fill_with(|| choices.below(3) as u8);
    }
    let lowest = choices.below(2);
    let highest = choices.pick(&[2, 3, 5, MOST_COLOURS as usize]);
    let cells = side(bytes[7].into(), SIDES[0]) * side(bytes[8].into(), SIDES[1]);
    bytes.extend((0..cells).map(|_| choices.within(lowest..=highest) as u8));
    bytes
}

fn side(byte: usize, least: usize) -> usize {
    least + byte % (LONGEST_SIDE + 1 - least)
}

impl EditedBoard {
    /// Returns the edited text, and the edited line as it was and as it is.
    fn apply(&self, text: &str) -> (String, [String; 2]) {
        // Typing between a CR and its LF would add a line break.
        let is_editable = |&(at, c): &(usize, char)| match self.deletes {
            true => !matches!(c, '\n' | '\r'),
            false => !text[..at].ends_with('\r'),
        };
        let places = Vec::from_iter(text.char_indices().filter(is_editable));
        let (at, old) = places[self.at % places.len()];
        let end = if self.deletes { at + old.len_utf8() } else { at };
        let edited = format!("{}{}{}", &text[..at], String::from_iter(self.types), &text[end..]);
        let number = text[..at].matches('\n').count();
        let lines = [text, &edited].map(|text| text.lines().nth(number).unwrap_or("").to_owned());
        (edited, lines)
    }

    /// Returns whether the edit is one of those that give another well-formed text, which
    /// `docs/formats.md` lists.
    fn is_excused(&self, lines: &[String; 2], after: &Boards) -> bool {
        if self.grid.width() == 2 && (lines[0].contains("nan") || lines[1].ends_with("---")) {
            return true;
        }
        let [board] = &after[..] else { return false };
        let old = (self.grid.width(), self.grid.height());
        let new = (board[0].len(), board.len());
        let is_size = |line: &String, (width, height): (usize, usize)| {
            let words = line.split(|c: char| !c.is_ascii_digit());
            let numbers: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
            numbers == [width, height] || numbers == [height, width]
        };
        let firsts = Vec::from_iter(self.grid.rows().map(|row| row[0]));
        let counts = |rows: &[Colour]| rows.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
        let is_numbered = counts(&firsts[1..]) || counts(&firsts[..new.1.min(old.1)]);
        new == (old.0, old.1 - 1) && is_size(&lines[1], new)
            || new == (old.0, old.1 + 1) && is_size(&lines[0], old)
            || new == (old.0 - 1, old.1 - 1) && is_numbered
    }
}

/// Returns the number of cells in which two texts differ, if each is one board of the same size.
fn changed_cells(before: &Boards, after: &Boards) -> Option<usize> {
    let ([before], [after]) = (&before[..], &after[..]) else { return None };
    let cells = before.iter().flatten().zip(after.iter().flatten());
    let is_same_size = before.len() == after.len() && before[0].len() == after[0].len();
    is_same_size.then(|| cells.filter(|(old, new)| old != new).count())
}

impl Case for EditedBoard {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::without_headings(text)?;
        let form = Form::named(&String::from_utf8_lossy(scanner.word()?));
        let form = form.ok_or_else(|| scanner.unexpected("a form"))?;
        let at = scanner.count(0..=usize::MAX, "the place of the edit")?;
        let deletes = scanner.count(0..=1, "whether a character is deleted")? == 1;
        let code = scanner.count(0..=char::MAX as usize, "the code of what is typed, or 0")?;
        let types = char::from_u32(code as u32).filter(|&c| c != '\0');
        if matches!(types, Some('\n' | '\r')) {
            return Err(ReadError::at(Place { line: 1, column: 1 }, "an edit", "a line break"));
        }
        let width = scanner.count(SIDES[0]..=LONGEST_SIDE, "the number of columns")?;
        let height = scanner.count(SIDES[1]..=LONGEST_SIDE, "the number of rows")?;
        Ok(Self { form, at, deletes, types, grid: scanner.grid(width, height)? })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let width = self.grid.width();
        let height = self.grid.height();
        let sizes = [(width - 1, height), (width, height - 1)].into_iter();
        let sizes = sizes.filter(|&(width, height)| width >= SIDES[0] && height >= SIDES[1]);
        // The edit may have to move with the cells that go.
        sizes.flat_map(move |(width, height)| {
            let grid = Grid::from_fn(width, height, |cell| self.grid[cell]);
            (0..100).map(move |at| Self { at, grid: grid.clone(), ..*self })
        })
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        let Some((text, readers)) = self.form.write(&self.grid) else { return Ok(()) };
        let (edited, lines) = self.apply(&text);
        session.work += text.len();
        for read in readers {
            // A board whose own text has two readings promises nothing.
            let Ok(before) = read(text.as_bytes()) else { continue };
            if let Form::Plain { .. } = self.form {
                let sizes = Vec::from_iter(before.iter().map(|rows| (rows[0].len(), rows.len())));
                let size = vec![(self.grid.width(), self.grid.height())];
                session.expect_equal(
                    "the parser",
                    format_args!("reading {text:?}"),
                    &size,
                    &sizes,
                )?;
            }
            self.form.names().into_iter().for_each(|name| session.cover(name));
            let Ok(after) = read(edited.as_bytes()) else {
                session.compared(true);
                session.cover(REFUSED);
                continue;
            };
            let changed = changed_cells(&before, &after);
            session.cover_if(changed == Some(0), HARMLESS);
            session.cover_if(changed == Some(1), ONE_CELL);
            if !session.compared(matches!(changed, Some(0 | 1)) || self.is_excused(&lines, &after))
            {
                let step = format!("reading {edited:?}, which may change one cell at most");
                return Err(Mismatch::of_values("the parser", step, &before, &after));
            }
        }
        Ok(())
    }
}

impl fmt::Display for EditedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { form, at, deletes, types, grid } = self;
        writeln!(f, "{form} {at} {} {}", u8::from(*deletes), types.map_or(0, u32::from))?;
        write!(f, "{} {}\n{grid}", grid.width(), grid.height())
    }
}

//! The ways in which people write boards, and the check that the board reader gives those boards back.

use std::fmt;

use tilefall_core::text::{Zero, letter_of};
use tilefall_core::{Colour, EMPTY, Grid, Position, ReadError, samegame, shisen};

use tilefall_lockstep::harness::{Mismatch, Session};

pub(super) type Named<T> = (&'static str, T);
pub(super) type Cells = [Vec<String>];
pub(super) type Token = fn(Colour) -> Option<String>;
pub(super) type Rows = fn(&Cells) -> String;
type Frame = fn(usize, &Grid, &str) -> String;

/// Larger boards show nothing more, and are slow to write.
const MOST_CELLS: usize = 20_000;
const TWO_READINGS: &str = "a board with two readings";

/// Ways to write a colour from 1, or an empty cell as 0. Each gives nothing for a colour that it lacks.
pub(super) const TOKENS: &[Named<Token>] = &[
    ("numbers", |colour| Some(if colour == EMPTY { ".".into() } else { colour.to_string() })),
    ("from-zero", |colour| Some((i64::from(colour) - 1).to_string())),
    ("decimals", |colour| Some(if colour == EMPTY { "nan".into() } else { format!("{colour}.0") })),
    ("letters", |colour| letter_of(colour).or((colour == EMPTY).then_some('.')).map(String::from)),
    ("words", |colour| Some(if colour == EMPTY { "-".into() } else { format!("tile{colour}") })),
    ("han", |colour| character(colour, '一', 2000)),
    ("emoji", |colour| character(colour, '🐀', 60)),
];

fn character(colour: Colour, first: char, count: Colour) -> Option<String> {
    match colour {
        EMPTY => Some("・".into()),
        _ => char::from_u32(u32::from(first) + colour - 1)
            .filter(|_| colour <= count)
            .map(String::from),
    }
}

/// Ways to write the rows of a board.
pub(super) const ROWS: &[Named<Rows>] = &[
    ("spaces", |rows| lines(rows, |row| row.join(" "))),
    ("packed", |rows| {
        let is_packable = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
        lines(rows, |row| row.join(if is_packable { "" } else { " " }))
    }),
    ("csv", |rows| lines(rows, |row| format!("\"{}\"\r", row.join("\";\"")))),
    ("tsv", |rows| lines(rows, |row| row.join("\t"))),
    ("markdown", |rows| lines(rows, |row| format!("| {} |", row.join(" | ")))),
    ("list", |rows| format!("[{}]\n", lines(rows, |row| format!("[{}],", row.join(", "))))),
];

pub(super) fn lines(rows: &Cells, line: impl Fn(&[String]) -> String) -> String {
    rows.iter().map(|row| line(row) + "\n").collect()
}

/// Ways to set off a board's text, given its number and the board.
const FRAMES: &[Named<Frame>] = &[
    ("rules", |_, _, rows| format!("{rows}===\n")),
    ("titles", |number, _, rows| format!("\nPuzzle number {number}:\n{rows}")),
    ("sizes", |_, grid, rows| format!("{}x{}\n{rows}", grid.width(), grid.height())),
    ("fences", |_, _, rows| format!("```\n{rows}```\n")),
    ("double-spaced", |_, _, rows| format!("===\n{}", rows.replace('\n', "\n\n"))),
];

/// A choice of tokens, rows and frames. It prints as their three names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Notation([usize; 3]);

impl Notation {
    pub(super) const COUNT: usize = TOKENS.len() * ROWS.len() * FRAMES.len();

    pub(super) fn numbered(number: usize) -> Self {
        let tokens = number % TOKENS.len();
        let rest = number / TOKENS.len();
        Self([tokens, rest % ROWS.len(), rest / ROWS.len() % FRAMES.len()])
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        (0..Self::COUNT).map(Self::numbered).find(|notation| notation.to_string() == name)
    }

    fn names(self) -> [&'static str; 3] {
        [TOKENS[self.0[0]].0, ROWS[self.0[1]].0, FRAMES[self.0[2]].0]
    }

    pub(super) fn coverage_points() -> impl Iterator<Item = &'static str> {
        let tokens = TOKENS.iter().map(|tokens| tokens.0);
        tokens.chain(ROWS.iter().map(|rows| rows.0)).chain(FRAMES.iter().map(|frames| frames.0))
    }

    /// Writes boards, unless there are too many colours for the tokens.
    pub(super) fn write(self, boards: &[Grid]) -> Option<String> {
        let [tokens, rows, frame] = self.0;
        let board = |(number, grid): (usize, &Grid)| {
            let row = |row: &[Colour]| row.iter().map(|&colour| TOKENS[tokens].1(colour)).collect();
            let cells: Vec<Vec<String>> = grid.rows().map(row).collect::<Option<_>>()?;
            Some(FRAMES[frame].1(number, grid, &ROWS[rows].1(&cells)))
        };
        (1..).zip(boards).map(board).collect()
    }

    /// Checks that both games' readers give back the boards that are written so. They may instead
    /// say that the text has two readings, but never give other boards.
    pub(super) fn check(self, boards: &[&Grid], session: &mut Session) -> Result<(), Mismatch> {
        let boards: Vec<Grid> = boards
            .iter()
            .filter(|grid| is_recognizable(grid))
            .map(|grid| grid.renumbered())
            .collect();
        let Some(text) = self.write(&boards).filter(|text| !text.is_empty()) else { return Ok(()) };
        session.work += text.len();
        let zero = Some(Zero::Colour);
        let as_shisen = shisen::Puzzle::read_all(text.as_bytes(), zero);
        self.compare(
            &text,
            &boards,
            as_shisen.map(|all| all.iter().map(|puzzle| puzzle.grid.renumbered()).collect()),
            session,
        )?;
        if boards.iter().all(|grid| Position::new(grid.clone()).is_ok()) {
            let as_samegame = samegame::Puzzle::read_all(text.as_bytes(), zero);
            let read = as_samegame
                .map(|all| all.iter().map(|puzzle| puzzle.position.grid().renumbered()).collect());
            self.compare(&text, &boards, read, session)?;
        }
        Ok(())
    }

    fn compare(
        self,
        text: &str,
        boards: &[Grid],
        read: Result<Vec<Grid>, ReadError>,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        match &read {
            Ok(read) if session.compared(read == boards) => {
                self.names().into_iter().for_each(|name| session.cover(name))
            }
            Err(error) if is_doubt(error) => session.cover(TWO_READINGS),
            _ => {
                let step = format!("reading {text:?}");
                return Err(match read {
                    Ok(read) => Mismatch::of_values("the parser", step, &boards, &read),
                    Err(error) => Mismatch::new("the parser", step, "the same boards", error),
                });
            }
        }
        Ok(())
    }
}

/// Returns whether an error says that a text has two readings.
pub(super) fn is_doubt(error: &ReadError) -> bool {
    ["which could be", "which occurs only once"]
        .iter()
        .any(|cause| error.to_string().contains(cause))
}

/// Returns whether a board can be told from a title or a number, by having two rows, two columns and
/// tiles that mostly recur.
fn is_recognizable(grid: &Grid) -> bool {
    let lone = || grid.colour_counts().iter().filter(|&&(_, count)| count == 1).count();
    grid.width().min(grid.height()) > 1
        && grid.width() * grid.height() <= MOST_CELLS
        && 2 * lone() < grid.tile_count()
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names().join("/"))
    }
}

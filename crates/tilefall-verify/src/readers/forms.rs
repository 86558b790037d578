//! Every form in which one board can be written, with the readers that take it.

use std::fmt;

use tilefall_core::text::{Symbols, Zero, letter_of};
use tilefall_core::{Colour, Grid, Position, ReadError, Tiles, samegame, shisen, tsu};

use super::notation::{Cells, Named, ROWS, Rows, TOKENS, lines};

/// The boards of a text, with each cell as the token that stands for it.
pub(super) type Boards = Vec<Vec<Vec<String>>>;
pub(super) type Reader = fn(&[u8]) -> Result<Boards, ReadError>;
type Frame = fn(&Grid, &str) -> String;

/// Ways to write the rows of a board that stands alone, besides those of [`ROWS`].
const MORE_ROWS: &[Named<Rows>] = &[
    ("commas", |rows| lines(rows, |row| row.join(","))),
    ("slashes", |rows| packed(rows, "/") + "\n"),
    ("strings", |rows| format!("[\"{}\"]\n", packed(rows, "\", \""))),
    ("numpy", |rows| format!("[{}]\n", lines(rows, |row| format!(" [{}]", row.join(" "))).trim())),
    ("row-lists", |rows| lines(rows, |row| format!("[{}]", row.join(", ")))),
    ("boxed", |rows| {
        format!("+---+\n{}", lines(rows, |row| format!("|{}|\n+---+", row.join("|"))))
    }),
];

fn packed(rows: &Cells, between: &str) -> String {
    let is_packable = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
    let rows = rows.iter().map(|row| row.join(if is_packable { "" } else { " " }));
    Vec::from_iter(rows).join(between)
}

const FRAMES: &[Named<Frame>] = &[
    ("bare", |_, rows| rows.to_owned()),
    ("titled", |_, rows| format!("What I could not solve on Monday:\n{rows}")),
    ("sized", |grid, rows| format!("{}x{}\n{rows}", grid.width(), grid.height())),
    ("fenced", |_, rows| format!("```\n{rows}```\n")),
    ("commented", |_, rows| rows.lines().map(|line| format!("# {line}\n")).collect()),
    ("spaced-out", |_, rows| rows.replace('\n', "\n\n")),
];

/// A form that one game has of its own.
type Own = (fn(&Grid) -> Option<String>, Reader);

const OWN_FORMS: &[Named<Own>] = &[
    ("game-id", (game_id, read_samegame)),
    ("test-file", (test_file, read_samegame)),
    ("tsu-line", (|grid| Some(format!("{}\n", field(grid))), read_tsu)),
    ("tsu-rows", (|grid| Some(field_rows(grid, "", "", "")), read_tsu)),
    ("tsu-spaced", (|grid| Some(field_rows(grid, "", " ", "")), read_tsu)),
    ("tsu-table", (|grid| Some(field_rows(grid, "", ",", "")), read_tsu)),
    ("tsu-strings", (|grid| Some(field_rows(grid, "  \"", "", "\",")), read_tsu)),
];

fn game_id(grid: &Grid) -> Option<String> {
    let cells = Vec::from_iter(grid.rows().flatten().map(Colour::to_string)).join(",");
    is_at_rest(grid).then(|| format!("{}x{}c99s2:{cells}\n", grid.width(), grid.height()))
}

fn test_file(grid: &Grid) -> Option<String> {
    let cell = |&colour: &Colour| (i64::from(colour) - 1).to_string();
    let rows = grid.rows().map(|row| Vec::from_iter(row.iter().map(cell)).join(" "));
    let board = Vec::from_iter(rows).join("\\n");
    is_at_rest(grid).then(|| format!("{{\"testIn\": \"{board}\"}}\n"))
}

/// Returns the Tsu field that has a grid's first five columns. A row that is full to its end cannot
/// be told from one that ends early once it has lost a cell.
fn field(grid: &Grid) -> tsu::Layout {
    let cells =
        Grid::from_fn(tsu::WIDTH - 1, tsu::HEIGHT, |cell| grid.get(cell) % (tsu::GARBAGE + 1));
    tsu::Layout::of(&cells).unwrap_or_default()
}

fn field_rows(grid: &Grid, before: &str, between: &str, after: &str) -> String {
    let field = field(grid).to_grid();
    let letter = |&colour: &Colour| letter_of(colour).unwrap_or('.').to_string();
    let rows = field.rows().skip(tsu::HEIGHT.saturating_sub(grid.height()));
    let rows = rows.map(|row| Vec::from_iter(row.iter().map(letter)).join(between));
    rows.map(|row| format!("{before}{row}{after}\n")).collect()
}

fn is_at_rest(grid: &Grid) -> bool {
    Position::new(grid.clone()).is_ok()
}

fn tokens(grid: &Grid, symbols: &Symbols) -> Vec<Vec<String>> {
    let token = |colour| symbols.get(colour).cloned().unwrap_or_default();
    grid.rows().map(|row| row.iter().map(token).collect()).collect()
}

fn read_shisen(text: &[u8]) -> Result<Boards, ReadError> {
    let puzzles = shisen::Puzzle::read_all(text, Some(Zero::Colour))?;
    Ok(puzzles.iter().map(|puzzle| tokens(&puzzle.grid, &puzzle.symbols)).collect())
}

fn read_samegame(text: &[u8]) -> Result<Boards, ReadError> {
    let board = |mut puzzle: samegame::Puzzle| {
        puzzle.symbols.values_mut().for_each(|symbol| symbol.make_ascii_uppercase());
        tokens(puzzle.position.grid(), &puzzle.symbols)
    };
    Ok(samegame::Puzzle::read_all(text, Some(Zero::Colour))?.into_iter().map(board).collect())
}

fn read_tsu(text: &[u8]) -> Result<Boards, ReadError> {
    let mut reader = tsu::Reader::new(text)?;
    let symbols = (1..=tsu::GARBAGE).map(|colour| (colour, colour.to_string())).collect();
    let entries = std::iter::from_fn(|| reader.next_entry().transpose());
    entries.map(|entry| Ok(tokens(&entry?.layout.to_grid(), &symbols))).collect()
}

/// A way to write a board. It prints as its names, less that of a bare frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Plain { tokens: usize, rows: usize, frame: usize },
    Own(usize),
}

fn all_rows() -> impl Iterator<Item = &'static Named<Rows>> {
    ROWS.iter().chain(MORE_ROWS)
}

impl Form {
    /// Returns the form that three bytes stand for.
    pub(super) fn of(bytes: [u8; 3]) -> Self {
        let [tokens, rows, frame] = bytes.map(usize::from);
        match tokens % (TOKENS.len() + 1) {
            tokens if tokens == TOKENS.len() => Self::Own(rows % OWN_FORMS.len()),
            tokens => {
                Self::Plain { tokens, rows: rows % all_rows().count(), frame: frame % FRAMES.len() }
            }
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let bytes =
            (0..=0xFFF_u16).map(|bits| [bits >> 8, bits >> 4 & 15, bits & 15].map(|n| n as u8));
        bytes.map(Self::of).find(|form| form.to_string() == name)
    }

    pub(super) fn names(self) -> Vec<&'static str> {
        match self {
            Self::Plain { tokens, rows, frame } => {
                let rows = all_rows().nth(rows).map_or("", |rows| rows.0);
                vec![TOKENS[tokens].0, rows, FRAMES[frame].0]
            }
            Self::Own(index) => vec![OWN_FORMS[index].0],
        }
    }

    pub(super) fn all_names() -> impl Iterator<Item = &'static str> {
        let plain = TOKENS.iter().map(|tokens| tokens.0).chain(all_rows().map(|rows| rows.0));
        plain.chain(FRAMES.iter().map(|frame| frame.0)).chain(OWN_FORMS.iter().map(|own| own.0))
    }

    /// Writes a board, unless this form has no way to, and returns the readers of that text.
    pub(super) fn write(self, grid: &Grid) -> Option<(String, Vec<Reader>)> {
        match self {
            Self::Plain { tokens, rows, frame } => {
                let row = |row: &[Colour]| row.iter().map(|&c| TOKENS[tokens].1(c)).collect();
                let cells: Vec<Vec<String>> = grid.rows().map(row).collect::<Option<_>>()?;
                let text = FRAMES[frame].1(grid, &all_rows().nth(rows)?.1(&cells));
                let mut readers: Vec<Reader> = vec![read_shisen];
                if is_at_rest(grid) {
                    readers.push(read_samegame);
                }
                Some((text, readers))
            }
            Self::Own(index) => {
                let (write, reader) = OWN_FORMS[index].1;
                Some((write(grid)?, vec![reader]))
            }
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().join("/").trim_end_matches("/bare"))
    }
}

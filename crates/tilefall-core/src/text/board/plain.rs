//! Reads the boards of a text, and gives their tiles colours.

use std::collections::BTreeMap;
use std::mem::discriminant;

use foldhash::{HashMap, HashSet};

use super::blocks::{self, Block};
use super::rows::{self, Grammar, Role, Row, count};
use super::{labels, lists, titles};
use crate::text::cells::{Token, UNDECODED};
use crate::text::{Line, Notes, ReadError, colour_named, colour_of, quote};
use crate::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Position, Unsettled};

/// The token that a text uses for each colour, so that a drawing can use it too.
pub type Symbols = BTreeMap<Colour, String>;

/// The meaning of `0` in a plain grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// It stands for an empty cell.
    Empty,
    /// It stands for a colour, which gets the lowest number that the grid does not use.
    Colour,
}

/// A board whose `0` has no meaning yet.
pub(crate) struct PlainGrid<'a> {
    /// `0` is a colour here.
    pub(super) grid: Grid,
    pub(super) zero: Option<Colour>,
    /// The colour of its walls, if it has any.
    pub(crate) wall: Option<Colour>,
    symbols: Symbols,
    /// The number of empty cells that are written so that `0` is not needed for them.
    pub(super) empty_marks: usize,
    pub(super) rows: Vec<Line<'a>>,
}

/// Reads every board of a text that has been through the front end. There is at least one.
pub(crate) fn read<'a>(
    text: &'a str,
    grammar: Grammar,
    notes: &mut Notes,
) -> Result<Vec<PlainGrid<'a>>, ReadError> {
    let text = Line::new(text, 1);
    let mut lines = rows::split(lists::pieces(text)?, grammar)?;
    titles::mark(&mut lines, grammar);
    rows::split_at_slashes(&mut lines, grammar)?;
    let lines = rows::settle_fillers(lines, grammar)?;
    let (mut blocks, tail) = blocks::split(&lines);
    if blocks.is_empty() {
        let mut titles = lines.iter().filter(|line| line.role == Role::Title);
        titles.clone().try_for_each(refuse_invalid)?;
        return Err(match titles.next() {
            Some(row) => row.line.ambiguous("a title or a row", "write only the rows of a board"),
            None => text.error("a row of the board", "the end of the input"),
        });
    }
    let mut grids = Vec::new();
    for block in &mut blocks {
        let has_labels = labels::remove(block, notes)?;
        check_rows(block)?;
        if !has_labels {
            labels::refuse_doubtful(block, grammar)?;
            refuse_slips(block.rows)?;
        }
        grids.push(PlainGrid::of(block, usize::from(has_labels), grammar, notes));
    }
    blocks::leave_out(&blocks, tail, notes)?;
    blocks.windows(2).try_for_each(|pair| blocks::check_separate(&pair[0], &pair[1]))?;
    Ok(grids)
}

fn refuse_invalid(row: &Row<'_>) -> Result<(), ReadError> {
    let Some(cell) = row.invalid_cell() else { return Ok(()) };
    let found = match cell {
        "#" => "`#`, which could be a frame, a wall or an empty cell; for the walls of \
            Shisen-Sho give `--walls` (`walls=True` in Python)"
            .to_owned(),
        "*" => "`*`, which could be a frame, a wall or an empty cell".to_owned(),
        _ if cell.contains(UNDECODED) => "bytes in another encoding; save it as UTF-8".to_owned(),
        _ => quote(cell),
    };
    let expected = "a whole number up to 4294967295, a letter, a word, an emoji or `.` for empty";
    Err(row.line.at(cell).error(expected, found))
}

/// Checks that the cells are valid, and that the rows are equally long.
fn check_rows(block: &Block<'_, '_>) -> Result<(), ReadError> {
    let rows = block.rows;
    let width = block.width();
    rows.iter().try_for_each(refuse_invalid)?;
    if width.max(rows.len()) > MAX_SIDE {
        return Err(rows[0].line.error("at most 4096 rows and 4096 columns", "more"));
    }
    // The first row may be the odd one, as a size that does not fit is.
    let model = rows.windows(2).find(|pair| pair[0].matches(&pair[1])).unwrap_or(rows);
    let odd = rows.iter().find(|row| !row.matches(&model[0]));
    let Some(odd) = odd.or(rows.iter().find(|row| row.span < width)) else { return Ok(()) };
    let expected = format!("{} cells, as in the other rows, or their size", model[0].span);
    Err(odd.line.error(expected, quote(odd.line.text.trim())))
}

/// Refuses a number, a character or a name that occurs once, among tiles of the other sorts.
fn refuse_slips<'a>(rows: &[Row<'a>]) -> Result<(), ReadError> {
    let counts = count(rows);
    let recurring = counts.iter().filter(|&(_, &times)| times > 1);
    let sorts = HashSet::from_iter(recurring.map(|(tile, _)| discriminant(tile)));
    let is_other_sort =
        |tile: &&Token<'a>| !sorts.is_empty() && !sorts.contains(&discriminant(tile));
    for row in rows {
        let mut tiles =
            row.cells.iter().filter(|cell| cell.is_tile() && **cell != Token::Number(0));
        if let Some(slip) = tiles.find(is_other_sort).map(Token::to_string) {
            let found = format!("{}, which occurs only once", quote(&slip));
            return Err(row.line.at(&slip).error("a tile like the others, and no labels", found));
        }
    }
    Ok(())
}

/// Returns the colour of each tile. Numbers are their own colours, and letters have those of
/// `letter_of`. On any other board a tile that names a colour gets that one, so that drawings show it.
fn palette<'a>(tiles: &[Token<'a>], grammar: Grammar) -> HashMap<Token<'a>, Colour> {
    let own = |tile: &Token<'_>| match *tile {
        Token::Number(number) => Some(number),
        Token::Character(text) if text.len() == 1 => colour_of(text.as_bytes()[0]),
        _ => None,
    };
    let others = Vec::from_iter(tiles.iter().filter(|&&tile| tile != Token::Number(0)));
    let is_plain =
        others.iter().all(|t| own(t).is_some() && discriminant(*t) == discriminant(others[0]));
    // Tiles with one key match, as all mahjong flowers do, and all seasons.
    let key = |tile: &Token<'_>| match (grammar, *tile) {
        (Grammar::Samegame, _) => tile.to_string().to_ascii_uppercase(),
        (_, Token::Character("🀢" | "🀣" | "🀤" | "🀥")) => "🀢".to_owned(),
        (_, Token::Character("🀦" | "🀧" | "🀨" | "🀩")) => "🀦".to_owned(),
        (Grammar::Shisen | Grammar::Walled, _) => tile.to_string(),
        (Grammar::Exact, _) => tile.to_string().to_ascii_uppercase(),
    };
    let mut by_key = HashMap::default();
    let mut used = HashSet::default();
    for &tile in &others {
        let colour = if is_plain { own(tile) } else { colour_named(&tile.to_string()) };
        by_key
            .extend(colour.filter(|&colour| used.insert(colour)).map(|colour| (key(tile), colour)));
    }
    let mut unused = (1..).filter(|colour| !used.contains(colour));
    let mut next = || unused.next().unwrap_or(Colour::MAX);
    tiles.iter().map(|tile| (*tile, *by_key.entry(key(tile)).or_insert_with(&mut next))).collect()
}

impl<'a> PlainGrid<'a> {
    /// Makes the board of a block, without its first `skipped` columns.
    fn of(block: &Block<'_, 'a>, skipped: usize, grammar: Grammar, notes: &mut Notes) -> Self {
        let columns = skipped..block.width().max(skipped + 1);
        let cell = |row: &Row<'a>, column| row.cells.get(column).copied().unwrap_or(Token::BLANK);
        let cells =
            || block.rows.iter().flat_map(|row| columns.clone().map(move |at| cell(row, at)));
        let mut seen = HashSet::default();
        let tiles = Vec::from_iter(cells().filter(|&cell| cell.is_tile() && seen.insert(cell)));
        let mut colours = palette(&tiles, grammar);
        let mut symbols =
            Symbols::from_iter(tiles.iter().rev().map(|t| (colours[t], t.to_string())));
        if symbols.len() < tiles.len() && grammar == Grammar::Samegame {
            notes.remarks.push("upper and lower case are read as the same colour".to_owned());
        }
        let has_walls = grammar == Grammar::Walled && cells().any(|cell| cell == Token::Wall);
        let wall = (1..).find(|colour| !symbols.contains_key(colour)).filter(|_| has_walls);
        if let Some(wall) = wall {
            colours.insert(Token::Wall, wall);
            symbols.insert(wall, Token::Wall.to_string());
        }
        // A lone kind of square is an empty cell as often as `0` is.
        let squares =
            ["⬜", "⬛", "□"].iter().filter_map(|text| colours.get(&Token::Character(text)));
        let square = squares.clone().next().filter(|_| squares.count() == 1);
        // Shisen-Sho boards often have both `.` and `0` for empty cells.
        let is_dot = |cell| grammar.is_shisen() && cell == Token::Empty(".");
        let grid = cells().map(|cell| colours.get(&cell).copied().unwrap_or(EMPTY)).collect();
        Self {
            grid: Grid::from_reading_order(columns.len(), block.rows.len(), grid),
            zero: colours.get(&Token::Number(0)).or(square).copied(),
            wall,
            symbols,
            empty_marks: cells().filter(|&c| matches!(c, Token::Empty(_)) && !is_dot(c)).count(),
            rows: block.rows.iter().map(|row| row.line).collect(),
        }
    }

    /// Returns the board and the token of each colour, with `0` read as `zero` says.
    pub(crate) fn to_grid(&self, zero: Zero) -> (Grid, Symbols) {
        let emptied = self.zero.filter(|_| zero == Zero::Empty).unwrap_or(EMPTY);
        let cells = self.grid.rows().flatten().map(|&c| if c == emptied { EMPTY } else { c });
        let mut symbols = self.symbols.clone();
        symbols.remove(&emptied);
        (Grid::from_reading_order(self.grid.width(), self.grid.height(), cells.collect()), symbols)
    }

    /// Works like [`PlainGrid::to_grid`], and fails at the row where the board is not at rest.
    pub(crate) fn to_position(&self, zero: Zero) -> Result<(Position, Symbols), ReadError> {
        let (grid, symbols) = self.to_grid(zero);
        let position = Position::new(grid).map_err(|fault| {
            let row = if let Unsettled::Floating(Cell { row, .. }) = fault { row } else { 0 };
            self.rows[self.rows.len() - 1 - row].error("a board at rest", format!("that {fault}"))
        })?;
        Ok((position, symbols))
    }
}

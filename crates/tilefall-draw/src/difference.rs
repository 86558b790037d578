//! Finds the first place in which two values, texts or boards differ, and says so in a few words.

use std::fmt::Debug;

use tilefall_core::text::escape;
use tilefall_core::{Cell, EMPTY, Grid};

use crate::counted;
use crate::excerpt::{self, LONGEST_LINE, one_line};
use crate::outline::{self, Outline};
use crate::scene::{Scene, Style};

/// A value of up to this many bytes can be read at a glance.
const SHORT: usize = 120;

/// Where two things first differ, and what each has there. Each text fits on a line, whatever
/// their size.
#[derive(Clone, Debug, Default)]
pub struct Difference {
    /// The way there, such as `game 3` and then `score`. Items, lines and rows count from 1.
    path: Vec<String>,
    /// What should be there.
    pub expected: String,
    /// What is.
    pub actual: String,
    /// Whether the way leads into a list.
    pub is_in_list: bool,
    /// The cells that are named nearest to the place, on either side.
    pub cells: Vec<Cell>,
    /// The expected board and the actual one, if the place is on a board.
    pub boards: Option<[Grid; 2]>,
}

impl Difference {
    /// Compares two values by their `Debug` forms. Boards in them are written in `style`.
    pub fn of_values(style: Style, expected: &dyn Debug, actual: &dyn Debug) -> Self {
        Self::of_debug_texts(style, &format!("{expected:?}"), &format!("{actual:?}"))
    }

    /// Compares two texts that are `Debug` forms.
    pub fn of_debug_texts(style: Style, expected: &str, actual: &str) -> Self {
        let mut difference = Self::default();
        difference.descend(style, expected, actual);
        difference
    }

    /// Compares two descriptions. If each fits on a line, they are kept as they are.
    pub fn of_texts(expected: &str, actual: &str) -> Self {
        let mut difference = Self::default();
        if expected.len().max(actual.len()) <= LONGEST_LINE && !expected.contains('\n') {
            difference.found(expected, actual);
        } else {
            difference.descend(Style::default(), expected, actual);
        }
        difference
    }

    /// Compares the sizes of two boards, and then their cells in reading order.
    pub fn of_boards(style: Style, expected: &Grid, actual: &Grid) -> Self {
        let mut difference = Self::default();
        difference.compare_boards(style, expected.clone(), actual.clone());
        difference
    }

    /// Names the place within `whole`, as in `the playouts, game 3, score`.
    pub fn place_in(&self, whole: &str) -> String {
        match self.path[..] {
            [] => one_line(whole),
            _ => {
                let path = excerpt::both_ends(&escape(&self.path.join(", ")), SHORT);
                format!("{}, {path}", one_line(whole))
            }
        }
    }

    fn found(&mut self, expected: &str, actual: &str) {
        self.expected = one_line(expected);
        self.actual = one_line(actual);
    }

    fn descend(&mut self, style: Style, expected: &str, actual: &str) {
        self.note_cells(expected, actual);
        let (Some(left), Some(right)) = (Outline::of(expected), Outline::of(actual)) else {
            return self.compare_texts(expected, actual);
        };
        if let (Some(expected), Some(actual)) = (left.board(), right.board()) {
            return self.compare_boards(style, expected, actual);
        }
        let is_alike = (left.name, left.bracket) == (right.name, right.bracket);
        // Half of a cell says less than the whole.
        let has_parts = is_alike && !matches!(left.name, "Cell" | "Point");
        let most = left.parts.len().max(right.parts.len());
        let index = (0..most).find(|&index| left.parts.get(index) != right.parts.get(index));
        let Some(index) = index.filter(|_| has_parts) else {
            return self.compare_texts(expected, actual);
        };
        if let (Some((name, expected)), Some((other, actual))) =
            (left.field(index), right.field(index))
            && name == other
        {
            self.path.push(name.replace('_', " "));
            return self.descend(style, expected, actual);
        }

        let [expected, actual] = [&left, &right].map(|side| side.parts.get(index).copied());
        let kind = expected.or(actual).and_then(Outline::of).and_then(|part| noun(&part));
        if left.bracket != '(' {
            self.enter_list(kind, index);
        } else if most > 1 {
            self.path.push(kind.unwrap_or_else(|| format!("part {}", index + 1)));
        }
        let is_as_long = left.parts.len() == right.parts.len();
        match (expected, actual) {
            (Some(expected), Some(actual)) if is_as_long || expected.len() > SHORT => {
                self.descend(style, expected, actual);
            }
            _ => {
                let [expected, actual] = [expected, actual].map(|part| part.unwrap_or("nothing"));
                self.note_cells(expected, actual);
                self.compare_texts(expected, actual);
            }
        }
        if !is_as_long {
            self.expected =
                one_line(&format!("{}, in a list of {}", self.expected, left.parts.len()));
            self.actual = one_line(&format!("{}, in a list of {}", self.actual, right.parts.len()));
        }
    }

    /// Names an item after its list, so that `groups` becomes `group 3`, or else after its type.
    fn enter_list(&mut self, kind: Option<String>, index: usize) {
        let singular = self.path.pop_if(|list| list.ends_with('s')).map(|mut list| {
            list.pop();
            list
        });
        let noun = singular.or(kind).unwrap_or_else(|| "item".to_owned());
        self.path.push(format!("{noun} {}", index + 1));
        self.is_in_list = true;
    }

    fn note_cells(&mut self, expected: &str, actual: &str) {
        let short = [expected, actual].into_iter().filter(|text| text.len() <= SHORT);
        let cells: Vec<Cell> = short.flat_map(outline::cells).collect();
        if !cells.is_empty() {
            self.cells = cells;
        }
    }

    fn compare_texts(&mut self, expected: &str, actual: &str) {
        let common = expected.bytes().zip(actual.bytes()).take_while(|(a, b)| a == b).count();
        let at = excerpt::boundary(expected, common);
        let start = expected[..at].rfind('\n').map_or(0, |end| end + 1);
        let mut texts = [expected, actual];
        if texts.iter().all(|text| text.contains('\n')) {
            self.path.push(format!("line {}", expected[..at].matches('\n').count() + 1));
            texts =
                texts.map(|text| text[start..].split_inclusive('\n').next().unwrap_or("no line"));
        }
        // Two texts that part early may be about different things, and are shown from their starts.
        if at - start < SHORT / 2 {
            return self.found(texts[0], texts[1]);
        }
        self.path.push(format!("character {}", expected[start..at].chars().count() + 1));
        let [expected, actual] = texts.map(|line| excerpt::around(line, at - start));
        self.found(&expected, &actual);
    }

    fn compare_boards(&mut self, style: Style, expected: Grid, actual: Grid) {
        let boards = [&expected, &actual];
        let [size, other_size] = boards.map(|board| {
            format!("{} x {}", counted(board.width(), "column"), counted(board.height(), "row"))
        });
        let first = (0..expected.height())
            .rev()
            .flat_map(|row| (0..expected.width()).map(move |column| Cell::new(column, row)))
            .find(|&cell| expected.get(cell) != actual.get(cell));
        match first.filter(|_| size == other_size) {
            Some(cell) => {
                let row = style.row_number(cell.row as isize, expected.height());
                self.path.push(format!("row {row}, column {}", cell.column + 1));
                let scene = Scene { style, ..Scene::default() };
                [self.expected, self.actual] = boards.map(|board| match board.get(cell) {
                    EMPTY => "an empty cell".to_owned(),
                    colour => format!("a tile of colour {}", scene.symbol(colour)),
                });
            }
            None => {
                self.path.push("size".to_owned());
                self.found(&size, &other_size);
            }
        }
        self.boards = Some([expected, actual]);
    }
}

/// What to call a value of a struct.
fn noun(value: &Outline<'_>) -> Option<String> {
    match value.name {
        "Grid" | "Layout" => Some("board".to_owned()),
        name => (value.bracket == '{' && !name.is_empty()).then(|| name.to_lowercase()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug)]
    struct Game {
        clicks: Vec<Cell>,
        final_score: Option<i64>,
        end: (u8, Grid),
    }

    fn said(difference: &Difference) -> String {
        format!("{}: {} | {}", difference.place_in("it"), difference.expected, difference.actual)
    }

    fn after(change: impl FnOnce(&mut Game)) -> Difference {
        let clicks = (0..500).map(|column| Cell::new(column, 2)).collect();
        let game = Game { clicks, final_score: Some(70_000), end: (1, Grid::new(90, 80)) };
        let expected = vec![game; 4];
        let mut actual = expected.clone();
        change(&mut actual[2]);
        Difference::of_values(Style::Numbers, &expected, &actual)
    }

    #[test]
    fn names_the_way_to_the_first_value_that_differs() {
        let score = after(|game| game.final_score = Some(4464));
        assert_eq!(said(&score), "it, game 3, final score: 70000 | 4464");
        let none = after(|game| game.final_score = None);
        assert_eq!(said(&none), "it, game 3, final score: Some(70000) | None");
        assert_eq!(said(&after(|game| game.end.0 = 2)), "it, game 3, end, part 1: 1 | 2");
    }

    #[test]
    fn a_list_that_ends_early_names_what_it_lacks() {
        let short = after(|game| _ = game.clicks.pop());
        assert_eq!(
            said(&short),
            "it, game 3, click 500: Cell { column: 499, row: 2 }, in a list of 500 \
            | nothing, in a list of 499"
        );
        assert_eq!(short.cells, [Cell::new(499, 2)]);
    }

    #[test]
    fn a_board_within_a_value_is_compared_as_a_board() {
        let tile = after(|game| game.end.1[Cell::new(60, 9)] = 7);
        assert_eq!(
            said(&tile),
            "it, game 3, end, board, row 10, column 61: an empty cell | a tile of colour 7"
        );
        assert!(tile.boards.is_some());
        let size = after(|game| game.end.1 = Grid::new(90, 3));
        assert!(said(&size).ends_with("size: 90 columns x 80 rows | 90 columns x 3 rows"));
    }

    #[test]
    fn texts_are_shown_where_they_part() {
        let text = |middle: &str| format!("a\nb\n{0}{middle}{0}\nc\n", "é".repeat(5000));
        let side = "é".repeat(20);
        let rest = "é".repeat(19);
        assert_eq!(
            said(&Difference::of_texts(&text("à"), &text("è"))),
            format!("it, line 3, character 5001: ...{side}à{rest}... | ...{side}è{rest}...")
        );
        assert_eq!(said(&Difference::of_texts("a\nb\n", "a\n")), "it, line 2: b\\n | no line");
        assert_eq!(said(&Difference::of_texts("yes", "no\u{1b}")), "it: yes | no\\u{1b}");
    }
}

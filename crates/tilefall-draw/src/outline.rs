//! Takes a value's `Debug` text apart, a level at a time. Every value that an oracle compares has
//! that text, so none needs code of its own to say where two of them differ.

use tilefall_core::{Cell, Colour, Grid};

/// A struct, a tuple or a list, as its text shows it.
pub(super) struct Outline<'a> {
    /// The type or the variant. A list and a plain tuple have none.
    pub(super) name: &'a str,
    /// The opening bracket.
    pub(super) bracket: char,
    /// What stands between its commas.
    pub(super) parts: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    /// Returns `None` for a number, a string, or any other text that has no parts.
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let open = text.find(['(', '[', '{'])?;
        let name = text[..open].trim_end();
        if !name.chars().all(|character| character.is_alphanumeric() || character == '_') {
            return None;
        }
        let mut parts = Vec::new();
        let mut start = open + 1;
        let mut depth = 0;
        let mut quote = None;
        let mut characters = text.char_indices().skip_while(|&(at, _)| at <= open);
        while let Some((at, character)) = characters.next() {
            match (quote, character) {
                (Some(_), '\\') => _ = characters.next(),
                (Some(opening), _) if opening == character => quote = None,
                (Some(_), _) => {}
                (None, '"' | '\'') => quote = Some(character),
                (None, '(' | '[' | '{') => depth += 1,
                (None, ')' | ']' | '}') if depth > 0 => depth -= 1,
                (None, ')' | ']' | '}') => {
                    parts.extend(Some(text[start..at].trim()).filter(|part| !part.is_empty()));
                    let bracket = char::from(text.as_bytes()[open]);
                    return (at + 1 == text.len()).then_some(Self { name, bracket, parts });
                }
                (None, ',') if depth == 0 => {
                    parts.push(text[start..at].trim());
                    start = at + 1;
                }
                (None, _) => {}
            }
        }
        None
    }

    /// Returns the name and the value of a part, if it is a field or an entry of a map.
    pub(super) fn field(&self, index: usize) -> Option<(&'a str, &'a str)> {
        let (name, value) = self.parts.get(index)?.split_once(": ")?;
        (self.bracket == '{' && !name.contains(['(', '[', '{'])).then_some((name, value))
    }

    /// Returns the board that it stands for, if it is a `Grid` or a Tsu `Layout`.
    pub(super) fn board(&self) -> Option<Grid> {
        match self.name {
            "Grid" => {
                let width = self.field(0)?.1.parse().ok()?;
                let height = self.field(1)?.1.parse().ok()?;
                match colours(self.field(2)?.1)? {
                    colours if width > 0 && height > 0 => {
                        Grid::from_rows(colours.chunks(width)).ok()
                    }
                    _ => Some(Grid::new(width, height)),
                }
            }
            "Layout" => {
                let rows = Self::of(self.parts.first()?)?.parts.into_iter().map(colours);
                Grid::from_rows(rows.collect::<Option<Vec<_>>>()?).ok()
            }
            _ => None,
        }
    }
}

fn colours(list: &str) -> Option<Vec<Colour>> {
    Outline::of(list)?.parts.iter().map(|colour| colour.parse().ok()).collect()
}

/// Lists the cells that a value names.
pub(super) fn cells(text: &str) -> impl Iterator<Item = Cell> {
    text.split("Cell { column: ").skip(1).filter_map(|rest| {
        let (column, rest) = rest.split_once(", row: ")?;
        let (row, _) = rest.split_once(" }")?;
        Some(Cell::new(column.parse().ok()?, row.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use tilefall_core::Tiles;
    use tilefall_core::tsu::Layout;

    use super::*;

    #[test]
    fn brackets_and_commas_in_quotes_divide_nothing() {
        let text = format!("{:?}", ("a\", ]", '\'', [(1, 2)], ')'));
        let parts = Outline::of(&text).unwrap().parts;
        assert_eq!(parts, [r#""a\", ]""#, r"'\''", "[(1, 2)]", "')'"]);
        for text in ["12", "two words (and more)", "[1] [2]", "[1, 2", "\"[1]\""] {
            assert!(Outline::of(text).is_none(), "{text}");
        }
    }

    /// This fails if one of these types gets another `Debug` form.
    #[test]
    fn boards_and_cells_are_read_back() {
        let board = |text: String| Outline::of(&text).unwrap().board();
        let grid: Grid = "1..\n23.".parse().unwrap();
        let layout = Layout::of(&grid).unwrap();
        assert_eq!(board(format!("{layout:?}")), Some(layout.to_grid()));
        for grid in [grid, Grid::new(0, 3), Grid::new(3, 0)] {
            assert_eq!(board(format!("{grid:?}")), Some(grid));
        }
        let both = [Cell::new(3, 40), Cell::new(0, 1)];
        assert_eq!(Vec::from_iter(cells(&format!("{both:?}"))), both);
    }
}

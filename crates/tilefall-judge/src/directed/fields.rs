//! Fields whose chains have just the length that is asked for.

use tilefall_core::{Cell, Colour, EMPTY, Grid, unwatched};
use tilefall_lockstep::games::chain::{Field, PUYO_COLOURS, PUYO_GROUP, PUYO_SIZE};
use tilefall_lockstep::generate::Choices;
use tilefall_reference::chain::Field as Reference;

/// The letters of the five colours, and of garbage.
const LETTERS: &str = "RGBYPO";
/// The most steps that a field of 6 by 12 has room for.
pub(crate) const LONGEST_CHAIN: usize = 18;
/// A field with such a chain. Finding one takes a long search, which may fail.
const LONGEST: &str =
    "BBGGYYRYRYGR/GRBRYGYBRYBG/GRBYGBGRGYGR/RYRGBGRYGRGB/RBRGGRYGYGBY/RRBYYYRYYGRY";

/// The colours that the letters `RGBYP` stand for. `O` is always garbage.
pub struct Palette([Colour; 6]);

impl Palette {
    /// Shuffles the first `colours` colours, and leaves the others as they are.
    pub fn shuffled(choices: &mut Choices<'_>, colours: usize) -> Self {
        let mut palette = [1, 2, 3, 4, 5, 6];
        for last in 1..colours.min(PUYO_COLOURS) {
            palette.swap(last, choices.below(last + 1));
        }
        Self(palette)
    }

    /// Returns the colour of a letter. Any other character is an empty cell.
    pub fn colour(&self, letter: char) -> Colour {
        LETTERS.find(letter).map_or(EMPTY, |index| self.0[index])
    }

    /// Makes a grid of its columns, which are written from the bottom up with `/` between them.
    pub fn paint(&self, columns: &str, (width, height): (usize, usize)) -> Grid {
        let letter = |cell: Cell| columns.split('/').nth(cell.column)?.chars().nth(cell.row);
        Grid::from_fn(width, height, |cell| {
            letter(cell).map_or(EMPTY, |letter| self.colour(letter))
        })
    }
}

/// Makes a field of 6 by 12 with a chain of up to [`LONGEST_CHAIN`] steps, by playing the rest first.
pub(crate) fn chain_of(steps: usize, choices: &mut Choices<'_>) -> Field {
    let longest = Palette::shuffled(choices, PUYO_COLOURS).paint(LONGEST, PUYO_SIZE);
    let mut field = Reference::new(&longest, PUYO_GROUP);
    for _ in steps..LONGEST_CHAIN {
        field.step(unwatched);
    }
    Field { grid: field.grid().clone(), min_group: PUYO_GROUP }
}

/// Makes one column that pops from the middle outwards, with a step for every `min_group` rows.
pub(crate) fn tower((width, height): (usize, usize), min_group: usize) -> Field {
    let colours = (0..height / min_group).map(|step| 1 + step as Colour % 2);
    let below = colours.clone().rev().flat_map(|colour| vec![colour; min_group - 1]);
    let column = Vec::from_iter(below.chain(colours));
    let colour = |cell: Cell| column.get(cell.row).copied().filter(|_| cell.column == 0);
    Field { grid: Grid::from_fn(width, height, |cell| colour(cell).unwrap_or(EMPTY)), min_group }
}

//! Builds fields that hold long chains, which random fields never do.
//!
//! A chain is built from its last step backwards. A new group is pushed into the field so that it
//! splits the group that popped first until then. It is kept if it is then the only group that
//! pops, because popping it gives the field before back. A beam search keeps the flattest fields,
//! which have the most room left. This uses neither engine, and the oracle counts how long each
//! chain really is.

use tilefall_core::tsu::{GARBAGE, HEIGHT, WIDTH};
use tilefall_core::{Cell, Colour, Grid};

use crate::generate::{Choices, boards};

/// The hidden row joins no group.
const VISIBLE: usize = HEIGHT - 1;
/// The random groups that are tried on each field of the beam.
const TRIES: usize = 100;

#[derive(Clone, Copy, Default)]
struct Draft {
    columns: [[u8; HEIGHT]; WIDTH],
    heights: [usize; WIDTH],
    /// Four cells of the group that pops first.
    trigger: [Cell; 4],
}

/// Makes a field with a chain of `steps` steps, or as many as a beam of this width finds.
pub(super) fn build(choices: &mut Choices<'_>, colours: usize, steps: usize, width: usize) -> Grid {
    let trigger = [Cell::new(choices.below(WIDTH), 0); 4];
    let mut beam = vec![Draft { trigger, ..Draft::default() }];
    // Groups of five earn a bonus, where there is room for them.
    let mut spare_cells = (WIDTH * HEIGHT).saturating_sub(4 * steps + 4);
    for _ in 0..steps {
        let size = 4 + usize::from(spare_cells > 0 && choices.one_in(4));
        spare_cells -= size - 4;
        let mut longer = Vec::new();
        for draft in beam.iter().cycle().take(TRIES * width) {
            longer.extend(draft.extended(choices, colours, size));
        }
        longer.sort_by_key(|draft| {
            (draft.heights.iter().map(|height| height * height).sum::<usize>(), draft.trigger)
        });
        longer.dedup_by_key(|draft| draft.trigger);
        longer.truncate(width);
        if !longer.is_empty() {
            beam = longer;
        }
    }
    let Draft { columns, heights, .. } = choices.pick(&beam);
    // Whatever lies on top falls with the chain, and may join it.
    let topping = choices.pick(&[0, 0, GARBAGE, 1]);
    Grid::from_fn(WIDTH, HEIGHT, |Cell { column, row }| match row == heights[column] {
        true => topping,
        false => Colour::from(columns[column][row]),
    })
}

fn is_visible(cell: Cell) -> bool {
    cell.column < WIDTH && cell.row < VISIBLE
}

impl Draft {
    /// Tries one random group of `size` cells as the new first step.
    fn extended(&self, choices: &mut Choices<'_>, colours: usize, size: usize) -> Option<Self> {
        let start = choices.pick(&self.trigger);
        let mut cells = [Cell::new(start.column, start.row.saturating_sub(choices.below(2))); 5];
        for count in 1..size {
            let from = choices.pick(&cells[..count]);
            let around = boards::neighbours(from);
            let first = choices.below(4);
            let mut around = (first..first + 4).map(|way| around[way % 4]);
            cells[count] =
                around.find(|&cell| is_visible(cell) && !cells[..count].contains(&cell))?;
        }
        let group = &mut cells[..size];
        group.sort_unstable();

        let mut next = *self;
        let colour = choices.within(1..=colours) as u8;
        for &Cell { column, row } in &*group {
            if row > next.heights[column] || next.heights[column] == HEIGHT {
                return None;
            }
            next.columns[column].copy_within(row..HEIGHT - 1, row + 1);
            next.columns[column][row] = colour;
            next.heights[column] += 1;
        }
        // Any other group of four would hold a puyo that has just been lifted.
        for lowest in group.chunk_by(|a, b| a.column == b.column).map(|cells| cells[0]) {
            for row in lowest.row..next.heights[lowest.column].min(VISIBLE) {
                let cell = Cell::new(lowest.column, row);
                if next.group_size(cell) > if group.contains(&cell) { size } else { 3 } {
                    return None;
                }
            }
        }
        next.trigger = std::array::from_fn(|index| group[index]);
        Some(next)
    }

    /// Counts the group of the puyo at `start`, but stops at six.
    fn group_size(&self, start: Cell) -> usize {
        let colour = |cell: Cell| self.columns[cell.column][cell.row];
        boards::group_size::<6>(start, |cell| is_visible(cell) && colour(cell) == colour(start))
    }
}

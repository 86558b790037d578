//! Finds the drop to blame for a plan that does not build its target.
//!
//! A plan may have millions of drops, so each one is followed only in the columns that it changes.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::{Cell, EMPTY, Grid, Tiles};
use tilefall_engine::puyo::Field;

use crate::errors::RunError;

/// Returns how often a plan may make a tile fall. The limit keeps its time in step with its length.
pub(super) fn most_falls(plan: &[Pair]) -> u64 {
    10_000_000 + 100 * plan.len() as u64
}

/// The index of a drop, and what it does wrong.
type Blame = (usize, &'static str);

/// How one column of the field compares with the target's.
#[derive(Clone, Copy, Default)]
struct Column {
    height: usize,
    /// How many of its tiles, from the bottom, are the target's.
    right: usize,
    /// The latest drop that popped some of those, unless the column has been finished since.
    lost_tiles_at: Option<usize>,
}

impl Column {
    /// Whether another tile lies on the target's.
    fn is_spoilt(&self) -> bool {
        self.height > self.right
    }

    /// Whether some of the tiles that it counts have left column `number` of the field.
    fn has_popped(&self, number: usize, field: &impl Tiles) -> bool {
        self.height > 0 && field.get(Cell::new(number, self.height - 1)) == EMPTY
    }

    /// Catches up with the field after a drop. The height must count the tiles that landed.
    fn update(&mut self, number: usize, field: &impl Tiles, target: &Grid, drop: usize) {
        let before = self.right;
        while self.has_popped(number, field) {
            self.height -= 1;
            self.right = 0;
        }
        let at = |row| Cell::new(number, row);
        while self.right < self.height && field.get(at(self.right)) == target.get(at(self.right)) {
            self.right += 1;
        }
        let lost_tiles_at = if self.right < before { Some(drop) } else { self.lost_tiles_at };
        self.lost_tiles_at = lost_tiles_at.filter(|_| target.get(at(self.right)) != EMPTY);
    }
}

/// Compares a field with the target, drop by drop.
struct Comparison<'a> {
    target: &'a Grid,
    columns: Vec<Column>,
    spoilt_columns: usize,
    /// The drop from which some column has always been spoilt.
    spoilt_since: Option<usize>,
}

impl<'a> Comparison<'a> {
    fn new(target: &'a Grid) -> Self {
        let columns = vec![Column::default(); target.width()];
        Self { target, columns, spoilt_columns: 0, spoilt_since: None }
    }

    /// Takes in a pair that has been dropped, with the field that it left.
    fn add_drop(&mut self, drop: usize, pair: Pair, field: &impl Tiles) {
        let landed = match pair {
            Pair::Horizontal { column, .. } => [column, column + 1],
            Pair::Vertical { column, .. } => [column, column],
        };
        // Every group that pops holds a tile that has moved, so the columns that change are adjacent.
        let has_popped = |&number: &usize| self.columns[number].has_popped(number, field);
        let first = (0..landed[0]).rev().take_while(has_popped).last().unwrap_or(landed[0]);
        let last = (landed[1] + 1..self.columns.len()).take_while(has_popped).last();
        for number in first..=last.unwrap_or(landed[1]) {
            let column = &mut self.columns[number];
            self.spoilt_columns -= usize::from(column.is_spoilt());
            column.height += landed.iter().filter(|&&landed| landed == number).count();
            column.update(number, field, self.target, drop);
            self.spoilt_columns += usize::from(column.is_spoilt());
        }
        self.spoilt_since = self.spoilt_since.or(Some(drop)).filter(|_| self.spoilt_columns > 0);
    }
}

/// Plays a plan, and finds the drop to blame if it fails: the one from which the field always has a
/// tile that the target lacks, or else the last to pop a finished tile of an unfinished column.
pub(super) fn replay(target: &Target, plan: &[Pair]) -> Result<(Field, Option<Blame>), RunError> {
    let grid = target.grid();
    let mut field = Field::new(grid.width(), grid.height());
    let mut comparison = Comparison::new(grid);
    let limit = most_falls(plan);
    let mut falls_left = limit;
    for (index, &pair) in plan.iter().enumerate() {
        match field.drop_pair_within(pair, &mut falls_left) {
            Ok(Some(_)) => comparison.add_drop(index, pair, &field),
            Ok(None) => return Err(RunError::TooManyFalls { drop: index + 1, limit }),
            // The reader gives only pairs that fit.
            Err(_) => {}
        }
    }
    let lost = comparison.columns.iter().filter_map(|column| column.lost_tiles_at).min();
    let blames = [
        comparison.spoilt_since.map(|index| (index, "leaves a tile that the target lacks")),
        lost.map(|index| (index, "pops tiles that the target needs")),
    ];
    Ok((field, blames.into_iter().flatten().min()))
}

#[cfg(test)]
mod tests {
    use tilefall_core::Colour;

    use super::*;
    use tilefall_lockstep::games::puyo::{Replay, generate};
    use tilefall_lockstep::generate::{Choices, Shape, boards};

    #[test]
    fn every_column_is_up_to_date_after_every_drop() {
        for number in 0..300 {
            let choices = &mut Choices::seeded(1, number);
            let target = generate::target(choices, 6, 5, 3);
            let mut plan = Replay::of_plan(&target, tilefall_engine::puyo::plan(&target));
            generate::add_drops(choices, &mut plan, 40);
            let mut field = Field::new(6, 5);
            let mut comparison = Comparison::new(target.grid());
            for (index, &pair) in plan.pairs.iter().enumerate() {
                field.drop_pair(pair).unwrap();
                comparison.add_drop(index, pair, &field);
                let stacks = boards::stacks(&field.to_grid());
                let wanted = boards::stacks(target.grid());
                for ((column, stack), wanted) in comparison.columns.iter().zip(stacks).zip(wanted) {
                    let right = stack.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
                    assert_eq!((column.height, column.right), (stack.len(), right));
                }
                let is_spoilt = comparison.columns.iter().any(Column::is_spoilt);
                assert_eq!(comparison.spoilt_since.is_some(), is_spoilt);
            }
        }
    }

    #[test]
    fn the_falls_that_are_counted_are_those_of_the_reference() {
        let mut all_falls = 0;
        for number in 0..300 {
            let replay = generate::replay(&mut Choices::seeded(1, number));
            let mut reference = tilefall_reference::puyo::Field::from_target(&replay.start);
            let mut field = Field::from_target(&replay.start);
            for &pair in &replay.pairs {
                let mut falls = 0;
                let chain = reference.drop_pair(pair, |_, tiles| {
                    let grid = tiles.to_grid();
                    let is_hole = |column, row| grid[Cell::new(column, row)] == EMPTY;
                    let floats = |cell: &Cell| (0..cell.row).any(|row| is_hole(cell.column, row));
                    falls += grid.tiles().filter(floats).count() as u64;
                });
                all_falls += falls;
                if falls > 0 {
                    assert_eq!(field.clone().drop_pair_within(pair, &mut (falls - 1)), Ok(None));
                }
                assert_eq!(field.drop_pair_within(pair, &mut falls), chain.map(Some));
                assert_eq!(falls, 0);
            }
        }
        assert!(all_falls > 100);
    }

    /// A field that counts the cells that are read.
    struct Counted<'a>(&'a Field, &'a std::cell::Cell<usize>);

    impl Tiles for Counted<'_> {
        fn width(&self) -> usize {
            self.0.width()
        }

        fn height(&self) -> usize {
            self.0.height()
        }

        fn get(&self, cell: Cell) -> Colour {
            self.1.update(|reads| reads + 1);
            self.0.get(cell)
        }
    }

    #[test]
    fn a_drop_reads_few_cells_and_a_pop_only_its_columns() {
        let pattern = Shape::Checker.paint(&mut Choices::seeded(1, 0), 100, 100, 2);
        let target = Target::new(pattern, 3).unwrap();
        let mut field = Field::new(100, 100);
        let mut comparison = Comparison::new(target.grid());
        let mut reads_for = |plan: &[Pair]| {
            let reads = 0.into();
            for &pair in plan {
                field.drop_pair(pair).unwrap();
                comparison.add_drop(0, pair, &Counted(&field, &reads));
            }
            reads.get() / plan.len()
        };
        assert!(reads_for(&tilefall_engine::puyo::plan(&target)) < 10);
        assert!(reads_for(&[Pair::Vertical { column: 50, top: 3, bottom: 3 }; 100]) < 100);
    }
}

//! The original Puyo program. Its only function is `main`, which is [`plan`] here.
//!
//! It builds each column from vertical pairs. A column of odd height ends with a pair whose top
//! half is one tile too many, so four more tiles of that filler colour go on top, and all five pop.
//! The odd columns are built first, from the shortest up, so that no finished neighbour is tall
//! enough to touch the filler. The even columns follow.
//!
//! The original's `node` is a [`Pair`] here. Its rows count from the top, and these count from the
//! bottom.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::{Cell, EMPTY};

use crate::{Errata, Erratum, Undefined};

/// The side of the original's square array, `mp`.
const ARRAY_SIDE: usize = 25;

/// Returns the drops that the original prints for this target. This is the original's `main`.
///
/// # Errors
///
/// In literal mode, returns [`Undefined`] if a side of the target is longer than 24 cells, or if
/// the number of colours does not fit an `int`. In corrected mode it accepts every target.
///
/// # Examples
///
/// ```
/// use tilefall_core::puyo::Target;
/// use tilefall_core::{Tiles, unwatched};
/// use tilefall_reference::puyo::{Field, plan};
/// use tilefall_reference::{Errata, Mode};
///
/// let target = Target::new("2.\n13".parse()?, 3)?;
/// let mut field = Field::new(2, 2);
/// for pair in plan(&target, &mut Errata::new(Mode::Corrected))? {
///     field.drop_pair(pair, unwatched)?;
/// }
/// assert_eq!(&field.to_grid(), target.grid());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan(target: &Target, errata: &mut Errata) -> Result<Vec<Pair>, Undefined> {
    // The original reads the target into `mp`, and counts each column's tiles in `num`.
    let grid = target.grid();
    errata.check_grid(grid, ARRAY_SIDE)?;
    errata.check_int(target.colours().into())?;
    let tile = |column, row| grid[Cell::new(column, row)];
    let heights: Vec<usize> = (0..grid.width())
        .map(|column| (0..grid.height()).filter(|&row| tile(column, row) != EMPTY).count())
        .collect();

    // Erratum: both loops over the columns run to the number of rows, `l`, instead of to `r`. Any
    // columns that this adds are empty, so it matters only for a target that is wider than tall.
    let mut columns = grid.height().min(grid.width());
    let leaves_out_tiles = heights[columns..].iter().any(|&height| height != 0);
    if leaves_out_tiles && errata.fix(Erratum::PuyoColumnCount) {
        columns = grid.width();
    }

    // This is the multiset `qq`. Like a stable sort, it keeps columns of equal height in order.
    let mut odd_columns: Vec<usize> =
        (0..columns).filter(|&column| heights[column] % 2 == 1).collect();
    odd_columns.sort_by_key(|&column| heights[column]);

    // This is the queue `q`. The original repeats the loop of `whole_pairs` in both places.
    let mut drops = Vec::new();
    let whole_pairs = |column: usize| {
        (0..heights[column] / 2).map(move |pair| Pair::Vertical {
            column,
            top: tile(column, 2 * pair + 1),
            bottom: tile(column, 2 * pair),
        })
    };
    for column in odd_columns {
        drops.extend(whole_pairs(column));
        // With one colour the filler would match the last tile, but a `Target` has at least two.
        let last = tile(column, heights[column] - 1);
        let filler = if last == target.colours() { 1 } else { target.colours() };
        drops.push(Pair::Vertical { column, top: filler, bottom: last });
        drops.push(Pair::Vertical { column, top: filler, bottom: filler });
        drops.push(Pair::Vertical { column, top: filler, bottom: filler });
    }
    for column in (0..columns).filter(|&column| heights[column].is_multiple_of(2)) {
        drops.extend(whole_pairs(column));
    }
    Ok(drops)
}

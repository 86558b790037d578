//! This module finds the placements that can start a chain, for all columns at once.
//!
//! A puyo pops where the groups beside and under it have three puyos between them. Two neighbours
//! of a cell are never adjacent, so they share a group only if that has three already. It is enough,
//! then, to know which neighbours are in groups of at least one, two and three.

use super::{FLOOR, Placements, bits_of, landing_cells, spread_bit};
use crate::Colour;
use crate::plane::{EqualNeighbours, Isa, Plane};
use crate::tsu::{Pair, Puyo};

const VISIBLE: u128 = FLOOR * 0x0FFF;

/// The visible cells in which a puyo would join at least one, two and three of its colour.
struct Joins<P> {
    one: P,
    two: P,
    three: P,
}

/// Returns the cells to the left of some cells, to their right and above them.
#[inline(always)]
fn beside_or_above<P: Plane>(cells: P) -> P {
    cells.left() | cells.right() | cells.up()
}

#[inline(always)]
fn joins<I: Isa>(
    isa: I,
    [a, b, c]: [I::Plane; 3],
    equal: EqualNeighbours<I::Plane>,
    puyo: Puyo,
) -> Joins<I::Plane> {
    let visible = isa.load(&bits_of(VISIBLE));
    let colour = puyo as Colour;
    let others = (a ^ spread_bit(isa, colour, 0))
        | (b ^ spread_bit(isa, colour, 1))
        | (c ^ spread_bit(isa, colour, 2));
    let own = visible & !others;
    let left = own.left();
    let right = own.right();
    let up = own.up();
    let two_neighbours = left & right | (left | right) & up;
    let by_a_pair = beside_or_above(own & equal.in_twos());
    let by_a_triple = beside_or_above(own & equal.in_threes());
    Joins {
        one: visible & (left | right | up),
        two: visible & (two_neighbours | by_a_pair),
        three: visible & (by_a_triple | by_a_pair & two_neighbours | left & right & up),
    }
}

/// Returns a bit for each column that has a cell. None may be in the top row of the plane.
#[inline(always)]
fn columns<P: Plane>(cells: P) -> u32 {
    // Only an empty column borrows from its top bit.
    let mut is_empty = cells.minus_one();
    for _ in 0..15 {
        is_empty = is_empty.down();
    }
    !is_empty.bottom_row() & 0x3F
}

#[inline(always)]
pub(super) fn find<I: Isa>(isa: I, planes: [I::Plane; 3], pair: Pair) -> Placements {
    let [a, b, c] = planes;
    let coloured = isa.load(&bits_of(VISIBLE)) & !(b & c);
    let equal = EqualNeighbours::new([a & coloured, b & coloured, c & coloured]);
    if !equal.in_fours().is_empty() {
        return Placements::ALL;
    }
    let lower = landing_cells(isa, planes);
    let upper = lower.up();
    let axis = joins(isa, planes, equal, pair.axis);
    if pair.axis == pair.child {
        // The halves may be joined, and then need only two more between them.
        let upright =
            columns(axis.two & (lower | upper) | axis.one & upper & (axis.one & lower).up());
        let one = columns(axis.one & lower);
        let two = columns(axis.two & lower);
        let flat = two | two >> 1 | one & one >> 1;
        return Placements::by_rotation([upright, flat, upright, flat << 1]);
    }
    let child = joins(isa, planes, equal, pair.child);
    let axis_low = columns(axis.three & lower);
    let child_low = columns(child.three & lower);
    Placements::by_rotation([
        axis_low | columns(child.three & upper),
        axis_low | child_low >> 1,
        child_low | columns(axis.three & upper),
        axis_low | child_low << 1,
    ])
}

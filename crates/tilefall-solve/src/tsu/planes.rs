//! A field as masks, on which a placement is tried and its groups are counted without the engine.

use tilefall_engine::Colour;
use tilefall_engine::tsu::{Field, Puyo};

/// A mask has bit `16 * column + row` for each cell, so this shift moves it by a column.
pub(super) const COLUMN: usize = 16;
/// The twelve rows in which puyos can pop.
pub(super) const VISIBLE: u128 = 0x0FFF_0FFF_0FFF_0FFF_0FFF_0FFF;

/// Returns the mask of one cell.
#[inline(always)]
pub(super) fn cell(column: usize, row: usize) -> u128 {
    1 << (COLUMN * column + row)
}

/// Returns the cells that touch these.
#[inline(always)]
pub(super) fn beside(cells: u128) -> u128 {
    cells << 1 | cells >> 1 | cells << COLUMN | cells >> COLUMN
}

#[inline(always)]
pub(super) fn count(cells: u128) -> i32 {
    cells.count_ones() as i32
}

/// The coloured puyos of the visible rows, as a mask for each bit of a colour's number.
#[derive(Clone, Copy)]
pub(super) struct Planes([u128; 3]);

impl Planes {
    #[inline(always)]
    pub(super) fn of(field: &Field) -> Self {
        let mut planes = Self([0; 3]);
        for puyo in Puyo::ALL {
            planes.add(field.mask(puyo as Colour), puyo);
        }
        planes
    }

    /// Fills empty cells. Any above the visible rows are left out.
    #[inline(always)]
    pub(super) fn add(&mut self, cells: u128, puyo: Puyo) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= if puyo as usize >> bit & 1 == 1 { cells & VISIBLE } else { 0 };
        }
    }

    #[inline(always)]
    pub(super) fn puyos(&self) -> u128 {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Returns the colour of the first of these cells, which must hold a puyo.
    #[inline(always)]
    pub(super) fn first_colour(&self, cells: u128) -> Puyo {
        let first = cells & cells.wrapping_neg();
        let bit = |bit: usize| usize::from(self.0[bit] & first != 0) << bit;
        Puyo::ALL[bit(0) + bit(1) + bit(2) - 1]
    }

    /// Returns the puyos that have the colour of the cell this many bits further on.
    #[inline(always)]
    pub(super) fn equal_at(&self, offset: usize) -> u128 {
        let [a, b, c] = self.0;
        self.puyos() & !((a ^ a >> offset) | (b ^ b >> offset) | (c ^ c >> offset))
    }

    #[inline(always)]
    pub(super) fn links(&self) -> Links {
        Links { up: self.equal_at(1), right: self.equal_at(COLUMN) }
    }
}

/// The puyos that have the colour of the one above, and of the one to the right.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub(super) up: u128,
    pub(super) right: u128,
}

impl Links {
    /// Returns the puyos that are linked to these.
    #[inline(always)]
    fn linked_to(self, puyos: u128) -> u128 {
        let Self { up, right } = self;
        (puyos & up) << 1 | puyos >> 1 & up | (puyos & right) << COLUMN | puyos >> COLUMN & right
    }

    /// Returns the whole groups of these puyos, on a field where no group has more than three.
    #[inline(always)]
    pub(super) fn groups_of(self, puyos: u128) -> u128 {
        let near = puyos | self.linked_to(puyos);
        near | self.linked_to(near)
    }

    /// Returns the puyos with both a vertical and a horizontal link, and those with two links in
    /// a line. A group of three has exactly one of either.
    #[inline(always)]
    pub(super) fn middles(self) -> (u128, u128) {
        let Self { up, right } = self;
        let corners = (up | up << 1) & (right | right << COLUMN);
        (corners, up & up << 1 | right & right << COLUMN)
    }

    /// Returns whether a group has four puyos: one with three links, or two linked ones with two.
    #[inline(always)]
    pub(super) fn pops(self) -> bool {
        let (corners, lines) = self.middles();
        let two = corners | lines;
        corners & lines | two & (two >> 1 & self.up | two >> COLUMN & self.right) != 0
    }
}

#[test]
fn the_masks_say_that_a_group_pops_just_when_the_engine_does() {
    let mut rng = tilefall_engine::Rng::new(1);
    let mut field = Field::default();
    let mut pops = 0;
    for _ in 0..20_000 {
        if !field.drop_puyo(rng.below(6), Puyo::ALL[rng.below(5)]) {
            field = Field::default();
            field.drop_garbage(std::array::from_fn(|_| rng.below(12) as u8));
        }
        let said = Planes::of(&field).links().pops();
        assert_eq!(said, field.resolve_count() > 0);
        pops += usize::from(said);
    }
    assert!(pops > 100);
}

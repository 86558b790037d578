//! This module has sets of placements, and the ones that a pair can be steered to.

use std::ops::BitAnd;
use std::sync::LazyLock;

use crate::tsu::{Field, Pair, Placement, Rotation, WIDTH};

/// The placements that can be reached, for two bits of each column's height: at most 10, or 11, 12
/// or 13. The fields that it is made from have nothing in row 14.
static REACHABLE: LazyLock<Vec<Placements>> = LazyLock::new(|| {
    let reachable = |index: usize| {
        let mut field = Field::default();
        let height = |column| [0, 11, 12, 13][index >> (2 * column) & 3];
        field.drop_garbage(std::array::from_fn(height));
        let bit = |to: Placement| 1 << (8 * to.rotation() as usize + to.column());
        Placements(field.reachable().map(bit).sum())
    };
    (0..1 << (2 * WIDTH)).map(reachable).collect()
});

/// A set of placements, which yields them in their own order: by rotation, and then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placements(u32);

impl Placements {
    /// All 22.
    pub const ALL: Self = Self::by_rotation([0b11_1111; 4]);

    /// Takes a bit for each column of the axis, for each of [`Rotation::ALL`].
    #[inline(always)]
    pub(super) const fn by_rotation([up, right, down, left]: [u32; 4]) -> Self {
        Self(up & 0x3F | (right & 0x1F) << 8 | (down & 0x3F) << 16 | (left & 0x3E) << 24)
    }

    /// Returns all 22, or the 11 that differ if the pair's two colours are equal.
    #[inline]
    pub(super) fn different(pair: Pair) -> Self {
        if pair.axis == pair.child { Self(Self::ALL.0 & 0xFFFF) } else { Self::ALL }
    }

    /// Returns those that can be reached on a field with these cells filled.
    #[inline]
    pub(super) fn reachable(occupied: u128) -> Self {
        if occupied & super::FLOOR << 11 == 0 {
            return Self::ALL;
        }
        let class = |column: usize| {
            let top_rows = (occupied >> (16 * column + 10)) as usize & 0b111;
            (top_rows + 1).trailing_zeros() as usize
        };
        REACHABLE[(0..WIDTH).map(|column| class(column) << (2 * column)).sum::<usize>()]
    }
}

impl BitAnd for Placements {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        /// The placement of each bit. Looking it up spares a branch on the rotation.
        static BY_BIT: LazyLock<[Option<Placement>; 32]> = LazyLock::new(|| {
            std::array::from_fn(|bit| Placement::new(bit % 8, Rotation::ALL[bit / 8]))
        });
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0.checked_sub(1)?;
        BY_BIT[bit]
    }
}

//! This module finds the placements that a pair can be steered to, on masks with a bit for each
//! column.

use super::{Field, Placement, Rotation, WIDTH};

/// The column in which a pair appears.
const START: u32 = 2;

impl Field {
    /// Returns those of the 22 placements that a player can steer a pair to, in the order of
    /// [`placements`](super::placements). A [lost](Field::is_lost) field has none.
    ///
    /// A pair appears in column 3, counted from 1, and must pass over every column up to the
    /// farthest that it lands in. It cannot pass a column 13 high. It can climb one 12 high only if
    /// columns 2 and 4 are both at least 12 high, or if it can first get to a column 11 high. The
    /// axis cannot rest in row 14.
    ///
    /// This takes row 14 to be empty, as it always is in Nazo Puyo. In a match, use
    /// [`MatchField::reachable`](super::MatchField::reachable).
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::tsu::Field;
    ///
    /// let mut field = Field::default();
    /// assert_eq!(field.reachable().count(), 22);
    ///
    /// field.drop_garbage([0, 13, 0, 0, 0, 0]);
    /// assert!(field.reachable().all(|placement| placement.column() >= 2));
    /// ```
    #[inline]
    pub fn reachable(&self) -> impl Iterator<Item = Placement> + use<> {
        let heights = self.heights();
        let at_least = |height| {
            (0..WIDTH).map(|column| u32::from(heights[column] >= height) << column).sum::<u32>()
        };
        let [eleven, twelve, thirteen] = [11, 12, 13].map(at_least);
        let without_climbing = open_columns(twelve);
        let can_climb = twelve & 0b1010 == 0b1010 || without_climbing & eleven != 0;
        let open =
            if can_climb && !self.is_lost() { open_columns(thirteen) } else { without_climbing };
        // A byte for each rotation holds the columns of its axis.
        let columns = [open, open & open >> 1, open & !twelve, open & open << 1];
        let mut rest = u32::from_le_bytes(columns.map(|columns| columns as u8));
        std::iter::from_fn(move || {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Placement::new(bit % 8, Rotation::ALL[bit / 8])
        })
    }
}

/// Returns the unbroken run of columns around the start that has none of the `walls`.
#[inline]
fn open_columns(walls: u32) -> u32 {
    let end = ((walls + (1 << WIDTH)) >> START << START).trailing_zeros();
    let first = u32::BITS - (walls % (2 << START)).leading_zeros();
    ((1 << end) - 1) >> first << first
}

//! This module adds row 14 to a field, as a match does.

use super::{Chain, Field, HEIGHT, Pair, Placement, Rotation, WIDTH};

/// A field in a match, which remembers row 14.
///
/// A half of a pair that lands in row 14 stays there for good. It never falls or pops, and no
/// second one can be placed in row 14 of that column. A plain [`Field`] forgets it, as Nazo Puyo
/// does. Garbage with no room vanishes from both.
///
/// # Examples
///
/// ```
/// use tilefall_engine::tsu::{Field, MatchField, Placement, Rotation, esports_pairs};
///
/// let mut field = Field::default();
/// field.drop_garbage([12, 11, 0, 0, 0, 0]);
/// let upright = Placement::new(0, Rotation::Up).unwrap();
///
/// let mut first = MatchField::from(field);
/// assert!(first.reachable().any(|placement| placement == upright));
/// first.drop_pair(esports_pairs(1)[0], upright);
///
/// // Even once the column is 12 high again, there is no room for a second.
/// let second = MatchField::new(field, first.row_14());
/// assert!(second.reachable().all(|placement| placement != upright));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MatchField {
    /// Rows 1 to 13, on which chains and garbage act.
    pub field: Field,
    row_14: [bool; WIDTH],
}

impl MatchField {
    /// Creates a field with a puyo in row 14 of each column that is marked.
    pub fn new(field: Field, row_14: [bool; WIDTH]) -> Self {
        Self { field, row_14 }
    }

    /// Returns whether each column has a puyo in row 14.
    pub fn row_14(&self) -> [bool; WIDTH] {
        self.row_14
    }

    /// Returns those of [`Field::reachable`] that put no second puyo in a cell of row 14.
    #[inline]
    pub fn reachable(&self) -> impl Iterator<Item = Placement> + use<> {
        // Steering gets a half to row 14 only as the child of an upright pair.
        let is_barred: [bool; WIDTH] = std::array::from_fn(|column| {
            self.row_14[column] && self.field.column_height(column) == HEIGHT - 1
        });
        self.field
            .reachable()
            .filter(move |at| at.rotation() != Rotation::Up || !is_barred[at.column()])
    }

    /// Lands a pair, whether or not the placement is reachable. Nothing pops yet.
    #[inline]
    pub fn drop_pair(&mut self, pair: Pair, placement: Placement) {
        let axis = placement.column();
        let child = match placement.rotation() {
            Rotation::Up | Rotation::Down => axis,
            Rotation::Right => axis + 1,
            Rotation::Left => axis - 1,
        };
        let halves = 1 + usize::from(axis == child);
        for column in [axis, child] {
            self.row_14[column] |= self.field.column_height(column) + halves > HEIGHT;
        }
        self.field.drop_pair(pair, placement);
    }

    /// Lands a pair, and plays the whole chain.
    #[inline]
    pub fn play(&mut self, pair: Pair, placement: Placement) -> Chain {
        self.drop_pair(pair, placement);
        self.field.resolve()
    }
}

/// Row 14 starts empty.
impl From<Field> for MatchField {
    fn from(field: Field) -> Self {
        Self::new(field, [false; WIDTH])
    }
}

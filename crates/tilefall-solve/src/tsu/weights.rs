//! What each feature of a field is worth, where a step of its chain is worth 1,000.
//!
//! An evolution strategy fitted these numbers, for the score that a narrow beam gets from a known
//! sequence of pairs. It used none of the benchmark's seeds.

/// With up to this many puyos a field has the first value of each weight.
const EARLY: i32 = 16;
/// With this many or more it has the second. In between, the two are blended.
const LATE: i32 = 64;

/// The weights for fields that are about equally full.
pub(super) struct Weights {
    /// The [`patterns`](super::evaluation::patterns) of a field.
    pub(super) patterns: [i32; 12],
    /// The patterns of what its chain would leave.
    pub(super) leftovers: [i32; 12],
    /// What the patterns of a field promise for its chain, before that is tried.
    pub(super) hopes: [i32; 12],
    /// A row by which a column is below both of its neighbours.
    pub(super) well: i32,
    /// A row by which a column is above both.
    pub(super) bump: i32,
    /// A row between neighbouring columns.
    pub(super) step: i32,
    /// A puyo in each column.
    pub(super) height: [i32; 6],
    /// Each column's height above the mean, scaled by how full the field is.
    pub(super) height_when_full: [i32; 6],
    /// The variance of the heights.
    pub(super) variance: i32,
    /// A row above the ninth in the column where a pair appears.
    pub(super) crowded_start: i32,
    /// An empty cell that a wall cuts off.
    pub(super) walled_off: i32,
    /// Having a chain of two steps or more.
    pub(super) any_chain: i32,
    /// Needing one, two or three puyos to set it off.
    pub(super) added: [i32; 3],
    /// A row under its trigger.
    pub(super) trigger_height: i32,
    /// A row above the ninth that those puyos reach.
    pub(super) trigger_near_top: i32,
    /// Each column that the trigger may be in.
    pub(super) trigger_column: [i32; 6],
    /// A column beside the trigger that is no higher, in which the chain can grow.
    pub(super) trigger_room: i32,
    /// A puyo that is needed, scaled by how little room is left.
    pub(super) added_when_full: i32,
    /// Before a field's chain is tried: a half that landed on its parent's trigger.
    pub(super) covered_trigger: i32,
    /// Likewise, the sixty-fourths of its parent's potential that it is taken to keep.
    pub(super) inherited: i32,
    /// Likewise, having popped something.
    pub(super) popped: i32,
    /// Another trigger for a chain that is at most one step shorter.
    pub(super) other_trigger: i32,
    /// Before a field's chain is tried: a half that landed next to its parent's trigger.
    pub(super) beside_trigger: i32,
    /// A row between neighbouring columns of what the chain would leave.
    pub(super) leftover_step: i32,
}

impl Weights {
    /// Returns the weights for a field with this many puyos.
    pub(super) fn at(puyos: usize) -> Self {
        let progress = (puyos as i32).clamp(EARLY, LATE) - EARLY;
        let one = |early: i32, late: i32| early + (late - early) * progress / (LATE - EARLY);
        Self {
            patterns: each(
                one,
                [60, 261, 419, -25, 23, 15, -47, 63, 49, -15, -14, -77],
                [-73, 408, 198, -20, -67, 18, -26, 82, 19, -13, 30, -35],
            ),
            leftovers: each(
                one,
                [-77, 124, 343, 54, 83, 62, -13, 10, -15, 6, -78, -26],
                [-253, 145, 171, 77, 153, 28, -36, 7, 24, -10, -62, 18],
            ),
            hopes: each(
                one,
                [11, 82, 11, 49, 36, -18, 18, 10, 22, -40, -58, -19],
                [106, 26, -30, 39, 100, -20, -24, 43, 4, 42, -45, -30],
            ),
            well: one(-199, -59),
            bump: one(-27, 11),
            step: one(-82, -93),
            height: each(one, [-24, -114, -108, -72, -66, 231], [63, -44, -109, -68, -88, 192]),
            height_when_full: each(one, [-66, -92, 13, 7, -7, 44], [54, -65, -5, -20, 66, 112]),
            variance: one(-29, -42),
            crowded_start: one(-115, -147),
            walled_off: one(-233, -102),
            any_chain: one(1118, 690),
            added: each(one, [-264, -145, -157], [-512, -163, -146]),
            trigger_height: one(395, 426),
            trigger_near_top: one(-47, -100),
            trigger_column: each(
                one,
                [-96, 170, -103, -135, -266, -91],
                [-61, 54, -119, -343, -38, -1],
            ),
            trigger_room: one(157, 273),
            added_when_full: one(-5, -54),
            covered_trigger: one(85, 122),
            inherited: one(49, 51),
            popped: one(-96, 40),
            other_trigger: one(85, 161),
            beside_trigger: one(71, 57),
            leftover_step: one(8, -29),
        }
    }
}

fn each<const N: usize>(
    one: impl Fn(i32, i32) -> i32,
    early: [i32; N],
    late: [i32; N],
) -> [i32; N] {
    std::array::from_fn(|index| one(early[index], late[index]))
}

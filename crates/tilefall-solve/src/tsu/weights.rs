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
                [1, 256, 399, -25, 3, 5, -59, 64, 50, -3, -70, -100],
                [-47, 395, 81, 12, -58, 59, -21, 28, 24, -7, 7, -104],
            ),
            leftovers: each(
                one,
                [-65, 87, 370, 12, 137, 100, 3, -19, -34, 6, -93, -6],
                [-288, 175, 199, 64, 108, 26, -37, 5, 21, -7, -109, 16],
            ),
            hopes: each(
                one,
                [-45, 68, -10, 105, 58, -32, 32, 13, 40, -75, -62, -18],
                [78, -50, -49, 22, 128, -40, -38, 1, 9, 79, -73, -69],
            ),
            well: one(-201, -98),
            bump: one(-34, -10),
            step: one(-80, -98),
            height: each(one, [-62, -133, -112, -66, -109, 228], [27, -38, -92, -70, -105, 191]),
            height_when_full: each(one, [-47, -81, -2, 44, 21, 59], [54, -69, 0, -9, 54, 126]),
            variance: one(-13, -40),
            crowded_start: one(-90, -91),
            walled_off: one(-288, -35),
            any_chain: one(888, 706),
            added: each(one, [-286, -143, -96], [-474, -110, -1]),
            trigger_height: one(406, 520),
            trigger_near_top: one(-150, -112),
            trigger_column: each(
                one,
                [-109, 149, -93, 18, -236, -111],
                [-108, 62, -70, -280, 29, -108],
            ),
            trigger_room: one(156, 263),
            added_when_full: one(11, -102),
            covered_trigger: one(79, 44),
            inherited: one(59, 50),
            popped: one(-136, -103),
            other_trigger: one(65, 168),
            beside_trigger: one(65, 162),
            leftover_step: one(23, -13),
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

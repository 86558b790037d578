//! This module finds what pops in a chain step.

use crate::plane::{Bits, EqualNeighbours, Isa, Plane};

/// The twelve rows in which puyos can pop.
static VISIBLE: Bits = Bits([0x0FFF_0FFF_0FFF_0FFF; 4]);
/// The visible rows that have another visible row above them.
static BELOW_TOP_VISIBLE_ROW: Bits = Bits([0x07FF_07FF_07FF_07FF; 4]);

/// The cells that pop in one chain step.
#[derive(Clone, Copy)]
pub struct Popping<P> {
    /// The equal neighbours among the visible coloured puyos.
    pub equal: EqualNeighbours<P>,
    /// The coloured puyos in groups of four or more.
    pub puyos: P,
    /// The visible garbage beside them.
    pub garbage: P,
}

impl<P: Plane> Popping<P> {
    /// Returns `None` if nothing pops.
    #[inline(always)]
    pub fn find<I: Isa<Plane = P>>(isa: I, planes @ [_, b, c]: [P; 3]) -> Option<Self> {
        // Only garbage has both of the high bits.
        let all = EqualNeighbours::new(planes);
        let garbage = b & c;
        let visible = isa.load(&VISIBLE);
        let equal = EqualNeighbours {
            up: all.up & !garbage & isa.load(&BELOW_TOP_VISIBLE_ROW),
            right: all.right & !garbage & visible,
        };
        let puyos = equal.in_fours();
        if puyos.is_empty() {
            return None;
        }
        // A field without garbage stays so, which makes this predictable. Its fall starts sooner.
        if garbage.is_empty() {
            return Some(Self { equal, puyos, garbage });
        }
        let beside = puyos.up() | puyos.down() | puyos.left() | puyos.right();
        Some(Self { equal, puyos, garbage: garbage & visible & beside })
    }

    /// Returns every cell that the step empties.
    #[inline(always)]
    pub fn holes(self) -> P {
        self.puyos | self.garbage
    }
}

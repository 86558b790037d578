//! This module finds the largest group on bitboards.
//!
//! Only groups of four or more need a flood fill. Groups of different colours can share one, since
//! their colours tell them apart afterwards. So the colours are split into three classes, and each
//! fill takes the next group of every class. It ends when no class has enough tiles left to matter.

use tilefall_core::unwatched;

use super::Group;
use super::small::Small;
use crate::backend::dispatch;
use crate::plane::{Bits, EqualNeighbours, Isa, Plane, cell_at, code_at};

const CLASSES: usize = 3;

impl Small {
    pub(super) fn largest_group(&self) -> Option<Group> {
        dispatch!(self.level, isa => {
            let (anchor, tiles) = find_largest_group(isa, isa.load_three(&self.planes))?;
            Some(self.group(anchor, tiles.count()))
        })
    }

    #[inline]
    pub(super) fn play_largest(&mut self) -> Option<Group> {
        // These three come back in a register, where a `Group` would go through memory.
        let (anchor, code, size) = dispatch!(self.level, isa => {
            let (anchor, tiles) = find_largest_group(isa, isa.load_three(&self.planes))?;
            let code = code_at(&self.planes, anchor) as u8;
            self.settle(isa, tiles, &mut unwatched);
            Some((anchor, code, tiles.count() as u16))
        })?;
        let colour = self.palette[usize::from(code)];
        Some(Group { anchor: cell_at(anchor), size: size.into(), colour })
    }
}

/// Returns the anchor and the tiles of the first of the largest groups.
#[inline(always)]
fn find_largest_group<I: Isa>(isa: I, planes @ [a, b, _]: [I::Plane; 3]) -> Option<(u8, I::Plane)> {
    let equal = EqualNeighbours::new(planes);
    let fours = equal.in_fours();
    if fours.is_empty() {
        return first_small_group(isa, equal);
    }
    let mut unseen: [_; CLASSES] = [fours & !b, fours & b & !a, fours & b & a];
    let mut unseen_tiles = [unseen[0].count(), unseen[1].count(), unseen[2].count()];
    // A rank is a size and then an inverted anchor, so the highest belongs to the answer. A branch
    // on that would often be mispredicted, so every group is stored: the best so far in slot 1.
    let mut best = 0_u32;
    let mut slots = [Bits::default(); 2];
    loop {
        let most_unseen = unseen_tiles[0].max(unseen_tiles[1]).max(unseen_tiles[2]);
        if most_unseen < best >> u8::BITS {
            return Some((!(best as u8), isa.load(&slots[1])));
        }
        let mut anchors = [0; CLASSES];
        let mut starts = isa.load(&Bits::default());
        for class in 0..CLASSES {
            // The last cell stands in for the anchor of a class that has no group left.
            anchors[class] = (unseen[class] | isa.single_cell(u8::MAX)).first();
            starts = starts | isa.single_cell(anchors[class]) & unseen[class];
        }
        // Fewer than eight tiles cannot be two groups of four.
        let groups = match most_unseen {
            ..8 => fours,
            _ => equal.flood_fill(equal.spread(equal.head_start(starts))),
        };
        for class in 0..CLASSES {
            let group = groups & unseen[class];
            let size = group.count();
            let rank = u32::from(!anchors[class]) + (size << u8::BITS);
            slots[usize::from(rank > best)] = group.bits();
            best = best.max(rank);
            unseen[class] = unseen[class] ^ group;
            unseen_tiles[class] -= size;
        }
    }
}

/// Returns the first group of three, or else of two, on a board that has no larger one.
#[inline(always)]
fn first_small_group<I: Isa>(isa: I, equal: EqualNeighbours<I::Plane>) -> Option<(u8, I::Plane)> {
    let threes = equal.in_threes();
    let tiles = if threes.is_empty() { equal.in_twos() } else { threes };
    if tiles.is_empty() {
        return None;
    }
    let anchor = tiles.first();
    Some((anchor, equal.flood_fill_from(isa.single_cell(anchor))))
}

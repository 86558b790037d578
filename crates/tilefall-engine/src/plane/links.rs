//! Which neighbours are equal: two planes, from which every question about groups is answered.

use super::{Plane, occupied};

#[derive(Clone, Copy)]
pub(crate) struct Links<P> {
    /// The tiles that equal the one above.
    pub(crate) up: P,
    /// The tiles that equal the one to the right.
    pub(crate) right: P,
}

impl<P: Plane> Links<P> {
    #[inline(always)]
    pub(crate) fn new(planes: [P; 3]) -> Self {
        let [a, b, c] = planes;
        let tiles = occupied(planes);
        Self {
            up: tiles & !((a ^ a.down()) | (b ^ b.down()) | (c ^ c.down())),
            right: tiles & !((a ^ a.left()) | (b ^ b.left()) | (c ^ c.left())),
        }
    }

    /// The equal neighbours of these tiles.
    #[inline(always)]
    fn neighbours(self, tiles: P) -> P {
        (tiles & self.up).up()
            | tiles.down() & self.up
            | (tiles & self.right).right()
            | tiles.left() & self.right
    }

    /// One round of a flood fill. Adding a tile to its run of upward links carries to the run's
    /// top, so a round climbs any distance.
    #[inline(always)]
    pub(crate) fn spread(self, tiles: P) -> P {
        let climbed = (tiles & self.up).plus(self.up) ^ self.up;
        tiles
            | climbed
            | tiles.down() & self.up
            | (tiles & self.right).right()
            | tiles.left() & self.right
    }

    /// The groups that these tiles are in.
    #[inline(always)]
    pub(crate) fn flood(self, mut tiles: P) -> P {
        loop {
            // Two rounds between tests, since a wrong guess at the branch costs more than a round.
            // The round that confirms the result is off the path to it.
            tiles = self.spread(tiles);
            let further = self.spread(tiles);
            if (further ^ tiles).is_empty() {
                return tiles;
            }
            tiles = further;
        }
    }

    /// [`Links::flood`] from one tile, and quickest from an anchor: most of a group lies up and to
    /// the right of that, and rounds that look only there are half as long.
    #[inline(always)]
    pub(crate) fn flood_from(self, anchor: P) -> P {
        let (below, left) = (self.up.up(), self.right.right());
        let mut tiles = anchor;
        for _ in 0..2 {
            tiles = tiles | tiles.up() & below | tiles.right() & left;
        }
        self.flood(tiles)
    }

    /// The tiles with an equal neighbour.
    #[inline(always)]
    pub(crate) fn in_twos(self) -> P {
        self.up | self.up.up() | self.right | self.right.right()
    }

    /// The tiles with at least two equal neighbours, and those with at least three.
    #[inline(always)]
    fn degrees(self) -> (P, P) {
        let (down, left) = (self.up.up(), self.right.right());
        let (both_upright, one_upright) = (self.up & down, self.up | down);
        let (both_level, one_level) = (self.right & left, self.right | left);
        (
            both_upright | both_level | one_upright & one_level,
            both_upright & one_level | both_level & one_upright,
        )
    }

    /// The tiles in groups of three or more: each has two equal neighbours, or is next to one that
    /// has.
    #[inline(always)]
    pub(crate) fn in_threes(self) -> P {
        let (two, _) = self.degrees();
        two | self.neighbours(two)
    }

    /// The tiles in groups of four or more. Such a group has a tile with three equal neighbours, or
    /// two adjacent tiles with two each, and is no more than one step from those seeds.
    #[inline(always)]
    pub(crate) fn in_fours(self) -> P {
        let (two, three) = self.degrees();
        let seeds = three | two & self.neighbours(two);
        seeds | self.neighbours(seeds)
    }
}

//! This module finds groups on bit planes.
//!
//! Two planes record which tiles equal the tile above, and which equal the tile to the right. They
//! are the edges of a graph whose connected components are the groups. So they answer every
//! question about groups, for all colours at once, with no further look at the colours.
//!
//! A flood fill adds equal neighbours until a round adds none. A round adds only connected tiles,
//! and a set that no round changes is closed under "equal neighbour", so the result is whole
//! groups. Whether a group has at least two, three or four tiles shows within a few cells of each
//! tile, so those tests need no loop.
//!
//! The tests neither tell groups apart nor give their sizes. That takes a flood fill for each
//! group, whose time grows with the length of the group's paths.

use super::{Plane, occupied};

/// The pairs of adjacent tiles that have the same colour.
#[derive(Clone, Copy)]
pub struct EqualNeighbours<P> {
    /// The tiles that equal the one above.
    pub up: P,
    /// The tiles that equal the one to the right.
    pub right: P,
}

impl<P: Plane> EqualNeighbours<P> {
    #[inline(always)]
    pub fn new(planes: [P; 3]) -> Self {
        let [a, b, c] = planes;
        let tiles = occupied(planes);
        Self {
            up: tiles & !((a ^ a.down()) | (b ^ b.down()) | (c ^ c.down())),
            right: tiles & !((a ^ a.left()) | (b ^ b.left()) | (c ^ c.left())),
        }
    }

    /// Returns the equal neighbours of these tiles.
    #[inline(always)]
    fn neighbours_of(self, tiles: P) -> P {
        (tiles & self.up).up()
            | tiles.down() & self.up
            | (tiles & self.right).right()
            | tiles.left() & self.right
    }

    /// Runs one round of a flood fill. Adding a tile's bit to `up` carries to the top of its
    /// vertical run of equal tiles, so one round climbs any distance.
    #[inline(always)]
    pub fn spread(self, tiles: P) -> P {
        let climbed = (tiles & self.up).plus(self.up) ^ self.up;
        tiles
            | climbed
            | tiles.down() & self.up
            | (tiles & self.right).right()
            | tiles.left() & self.right
    }

    /// Returns every tile of the groups that these tiles are in.
    #[inline(always)]
    pub fn flood_fill(self, mut tiles: P) -> P {
        loop {
            // A mispredicted branch costs more than a round, so two rounds run between tests. The
            // second only confirms the result, so the code that follows need not wait for it.
            tiles = self.spread(tiles);
            let further = self.spread(tiles);
            if (further ^ tiles).is_empty() {
                return tiles;
            }
            tiles = further;
        }
    }

    /// Works like [`Self::flood_fill`] from any one tile, and is quickest from a group's anchor.
    #[inline(always)]
    pub fn flood_fill_from(self, anchor: P) -> P {
        self.flood_fill(self.head_start(anchor))
    }

    /// Returns a part of a tile's group. Most of a group lies above its anchor and to the right,
    /// and a round that looks only there costs half as much.
    #[inline(always)]
    pub fn head_start(self, anchor: P) -> P {
        let below = self.up.up();
        let left = self.right.right();
        let mut tiles = anchor;
        for _ in 0..2 {
            tiles = tiles | tiles.up() & below | tiles.right() & left;
        }
        tiles
    }

    /// Returns the tiles in groups of two or more, which are those with an equal neighbour.
    #[inline(always)]
    pub fn in_twos(self) -> P {
        self.up | self.up.up() | self.right | self.right.right()
    }

    /// Returns the tiles with at least two equal neighbours, and those with at least three.
    #[inline(always)]
    fn neighbour_counts(self) -> (P, P) {
        let down = self.up.up();
        let left = self.right.right();
        let both_vertical = self.up & down;
        let any_vertical = self.up | down;
        let both_horizontal = self.right & left;
        let any_horizontal = self.right | left;
        (
            both_vertical | both_horizontal | any_vertical & any_horizontal,
            both_vertical & any_horizontal | both_horizontal & any_vertical,
        )
    }

    /// Returns the tiles in groups of three or more. Each has two equal neighbours, or is next to a
    /// tile that has.
    #[inline(always)]
    pub fn in_threes(self) -> P {
        let (two, _) = self.neighbour_counts();
        two | self.neighbours_of(two)
    }

    /// Returns the tiles in groups of four or more. Such a group has seeds: a tile with three equal
    /// neighbours, or two adjacent tiles with two each. Each of its tiles is a seed or next to one.
    #[inline(always)]
    pub fn in_fours(self) -> P {
        let (_, three) = self.neighbour_counts();
        let down = self.up.up();
        let left = self.right.right();
        let vertical = self.up | down;
        let horizontal = self.right | left;
        // These are the first tiles of the pairs in which each tile has a further equal neighbour.
        let upright = self.up & (down | horizontal) & (self.up | horizontal).down();
        let flat = self.right & (left | vertical) & (self.right | vertical).left();
        let seeds = three | upright | upright.up() | flat | flat.right();
        seeds | self.neighbours_of(seeds)
    }
}

//! The rows of a board, or its columns, each in one word, with what a query needs kept ready.

/// Parallel lines. A *place* is a position along a line, and place `p` is bit `p + 1`, so that the
/// margin has a bit at each end.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    places: usize,
    /// The bits that a path may use.
    usable: u64,
    tiles: Vec<u64>,
    /// For each tile, the bits that it can reach along its line, its own included.
    spans: Vec<u64>,
    /// For each two lines, the bits at which a path can cross from one to the other.
    crossings: Vec<u64>,
}

/// A line and a place on it.
pub(super) type Spot = (usize, usize);

impl Lines {
    pub(super) fn new(
        lines: usize,
        places: usize,
        margin: bool,
        holds_tile: impl Fn(Spot) -> bool,
    ) -> Self {
        let inside: u64 = (1 << (places + 1)) - 2;
        let bits = |line| {
            (0..places).map(|place| u64::from(holds_tile((line, place))) << (place + 1)).sum()
        };
        let mut all = Self {
            places,
            usable: if margin { 2 * inside + 3 } else { inside },
            tiles: (0..lines).map(bits).collect(),
            spans: vec![0; lines * places],
            crossings: vec![0; lines * lines],
        };
        for line in 0..lines {
            all.find_spans(line);
            all.find_crossings(line, line + 1);
        }
        all
    }

    /// Empties a full cell, or fills an empty one.
    pub(super) fn flip(&mut self, (line, place): Spot) {
        self.tiles[line] ^= 2 << place;
        self.find_spans(line);
        (0..line).for_each(|first| self.find_crossings(first, line + 1));
    }

    pub(super) fn tile_count(&self, line: usize) -> usize {
        self.tiles[line].count_ones() as usize
    }

    /// A tile's span runs from just past the tile before it to just short of the next.
    fn find_spans(&mut self, line: usize) {
        let (mut rest, mut past_previous) = (self.tiles[line], u64::MAX);
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let short_of_next = !rest & rest.wrapping_sub(1);
            self.spans[line * self.places + bit - 1] = past_previous & short_of_next & self.usable;
            past_previous = u64::MAX << (bit + 1);
        }
    }

    /// The crossings from line `first` to each line from `start` on. Those to earlier lines hold.
    fn find_crossings(&mut self, first: usize, start: usize) {
        let lines = self.tiles.len();
        let mut open = if start == first + 1 {
            u64::MAX
        } else {
            self.crossings[first * lines + start - 1] & !self.tiles[start - 1]
        };
        for second in start..lines {
            self.crossings[first * lines + second] = open;
            self.crossings[second * lines + first] = open;
            open &= !self.tiles[second];
        }
    }

    /// The bits at which a path that leaves two tiles along their lines can cross between them.
    #[inline(always)]
    pub(super) fn open(&self, from: Spot, to: Spot) -> u64 {
        let span = |(line, place): Spot| self.spans[line * self.places + place];
        span(from) & span(to) & self.crossings[from.0 * self.tiles.len() + to.0]
    }

    /// The best of those as a place: a tile's own, which saves a turn, or else the nearest.
    pub(super) fn crossing(&self, from: Spot, to: Spot) -> Option<isize> {
        let open = self.open(from, to);
        let places = (0..u64::BITS as isize).filter(|bit| open >> bit & 1 == 1).map(|bit| bit - 1);
        places
            .min_by_key(|place| place.abs_diff(from.1 as isize).min(place.abs_diff(to.1 as isize)))
    }
}

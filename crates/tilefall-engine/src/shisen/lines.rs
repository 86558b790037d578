//! These tables answer a Shisen-Sho query.
//!
//! Each row, and each column, is one word with a bit for each tile or wall. One table holds each tile's
//! free span along its line. Another holds, for each two lines, the offsets at which no line
//! between them has a tile. A path leaves two tiles along their lines and crosses between them, so
//! it exists exactly where two spans and one crossing entry share a bit.
//!
//! A change to one cell alters only the spans of its line and the crossings that pass over that
//! line, so only those are worked out again.
//!
//! A line and its margin must fit in a word, which limits a side to 62 cells. The span of an empty
//! cell is stale, so the caller must ask only about tiles.

/// A set of parallel lines, either all the rows or all the columns. An *offset* is a position along
/// a line. Offset `n` is bit `n + 1`, so that the margin has a bit at each end.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    length: usize,
    /// The bits that a path may use.
    usable: u64,
    tiles: Vec<u64>,
    /// For each tile, the bits that it can reach along its line, its own included.
    spans: Vec<u64>,
    /// For each two lines, the bits at which a path can cross from one to the other.
    crossings: Vec<u64>,
}

/// A cell, given as its line and its offset along that line.
pub(super) type LineAndOffset = (usize, usize);

impl Lines {
    pub(super) fn new(
        lines: usize,
        length: usize,
        margin: bool,
        holds_tile: impl Fn(LineAndOffset) -> bool,
    ) -> Self {
        let inside: u64 = (1 << (length + 1)) - 2;
        let bits = |line| {
            (0..length).map(|offset| u64::from(holds_tile((line, offset))) << (offset + 1)).sum()
        };
        let mut all = Self {
            length,
            usable: if margin { 2 * inside + 3 } else { inside },
            tiles: (0..lines).map(bits).collect(),
            spans: vec![0; lines * length],
            crossings: vec![0; lines * lines],
        };
        for line in 0..lines {
            all.update_spans(line);
            all.update_crossings(line, line + 1);
        }
        all
    }

    /// Empties a full cell, or fills an empty one.
    pub(super) fn toggle(&mut self, (line, offset): LineAndOffset) {
        self.tiles[line] ^= 2 << offset;
        self.update_spans(line);
        (0..line).for_each(|first| self.update_crossings(first, line + 1));
    }

    /// A tile's span runs from just past the tile before it to just short of the next.
    fn update_spans(&mut self, line: usize) {
        let mut rest = self.tiles[line];
        let mut past_previous = u64::MAX;
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let short_of_next = !rest & rest.wrapping_sub(1);
            self.spans[line * self.length + bit - 1] = past_previous & short_of_next & self.usable;
            past_previous = u64::MAX << (bit + 1);
        }
    }

    /// Works out the crossings from line `first` to each line from `start` on. Those to earlier
    /// lines must be up to date.
    fn update_crossings(&mut self, first: usize, start: usize) {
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

    /// Returns the bits at which a path that leaves two tiles along their lines can cross between
    /// them.
    #[inline(always)]
    pub(super) fn open_crossings(&self, from: LineAndOffset, to: LineAndOffset) -> u64 {
        let span = |(line, offset): LineAndOffset| self.spans[line * self.length + offset];
        span(from) & span(to) & self.crossings[from.0 * self.tiles.len() + to.0]
    }

    /// Returns the best offset among [`Lines::open_crossings`]. That is a tile's own, which saves a
    /// turn, or else the nearest to one. The margin is at -1 and at the line's length.
    pub(super) fn crossing(&self, from: LineAndOffset, to: LineAndOffset) -> Option<isize> {
        let open = self.open_crossings(from, to);
        let offsets = (0..u64::BITS as isize).filter(|bit| open >> bit & 1 == 1).map(|bit| bit - 1);
        offsets.min_by_key(|offset| {
            offset.abs_diff(from.1 as isize).min(offset.abs_diff(to.1 as isize))
        })
    }
}

//! This module holds the rows of a board, or its columns, as bitsets of the cells that have tiles.

use std::ops::Range;

use crate::{Colour, EMPTY, Grid};

const WORD: usize = 64;

/// A set of parallel lines, either all the rows or all the columns. An *offset* is a position along
/// a line.
///
/// Each word of 64 offsets has a segment tree over the lines, in which a node is the union of its
/// two children. So the tiles of any range of lines are the union of a few nodes.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    lines: usize,
    length: usize,
    /// The trees, one after another. In each, node `n` has children `2n` and `2n + 1`, and the
    /// leaves, one for each line, are the second half.
    nodes: Vec<u64>,
}

impl Lines {
    fn empty(lines: usize, length: usize) -> Self {
        Self { lines, length, nodes: vec![0; 2 * lines * length.div_ceil(WORD)] }
    }

    pub(super) fn of_rows(grid: &Grid) -> Self {
        let mut rows = Self::empty(grid.height(), grid.width());
        for (row, colours) in grid.rows().rev().enumerate() {
            for (word, colours) in colours.chunks(WORD).enumerate() {
                rows.leaves_mut(word)[row] = tile_bits(colours);
            }
        }
        rows.with_inner_nodes()
    }

    /// Returns the columns of the board whose rows these are.
    pub(super) fn transposed(&self) -> Self {
        let mut columns = Self::empty(self.length, self.lines);
        for word in 0..self.length.div_ceil(WORD) {
            for (line_word, leaves) in self.tree(word)[self.lines..].chunks(WORD).enumerate() {
                let mut block = [0; WORD];
                block[..leaves.len()].copy_from_slice(leaves);
                transpose(&mut block);
                for (leaf, bits) in
                    columns.leaves_mut(line_word)[word * WORD..].iter_mut().zip(block)
                {
                    *leaf = bits;
                }
            }
        }
        columns.with_inner_nodes()
    }

    fn with_inner_nodes(mut self) -> Self {
        for tree in self.nodes.chunks_mut((2 * self.lines).max(1)) {
            for node in (1..self.lines).rev() {
                tree[node] = tree[2 * node] | tree[2 * node + 1];
            }
        }
        self
    }

    #[inline]
    fn tree(&self, word: usize) -> &[u64] {
        &self.nodes[2 * self.lines * word..][..2 * self.lines]
    }

    fn leaves_mut(&mut self, word: usize) -> &mut [u64] {
        &mut self.nodes[(2 * word + 1) * self.lines..][..self.lines]
    }

    /// Returns an offset at which a path can cross from the line of one tile to that of another.
    /// Each tile is given as (line, offset). The tiles' own offsets are tried first, since they
    /// save a turn.
    #[inline]
    pub(super) fn crossing(&self, from: (usize, usize), to: (usize, usize)) -> Option<usize> {
        if from.0 == to.0 {
            return None;
        }
        let first = self.free_span(from);
        let second = self.free_span(to);
        let shared = first.start.max(second.start)..first.end.min(second.end);
        let between = from.0.min(to.0) + 1..from.0.max(to.0);
        let open = |word, offsets| self.open_offsets(word, offsets, between.clone());

        let is_open = |&offset: &usize| open(offset / WORD, 1 << (offset % WORD)) != 0;
        let own = [from.1, to.1].into_iter().filter(|offset| shared.contains(offset)).find(is_open);
        own.or_else(|| {
            (shared.start / WORD..shared.end.div_ceil(WORD)).find_map(|word| {
                let below = |offset: usize| low_bits(offset.saturating_sub(word * WORD));
                let open = open(word, below(shared.end) & !below(shared.start));
                (open != 0).then(|| word * WORD + open.trailing_zeros() as usize)
            })
        })
    }

    /// Returns those of a word's `offsets` at which none of the `lines` has a tile.
    #[inline]
    fn open_offsets(&self, word: usize, mut offsets: u64, lines: Range<usize>) -> u64 {
        let tree = self.tree(word);
        let mut low = self.lines + lines.start;
        let mut high = self.lines + lines.end;
        // Taking both end nodes at every level needs no branch, and repeats do not change a union.
        while low < high && offsets != 0 {
            offsets &= !(tree[low] | tree[high - 1]);
            low = low.div_ceil(2);
            high /= 2;
        }
        offsets
    }

    /// Returns the offsets that a tile can reach along its line, including its own.
    #[inline]
    fn free_span(&self, (line, offset): (usize, usize)) -> Range<usize> {
        let own_word = offset / WORD;
        let own_bit = offset % WORD;
        let tiles = |word, side: u64| {
            let tiles = self.tree(word)[self.lines + line];
            Some(if word == own_word { tiles & side } else { tiles }).filter(|&tiles| tiles != 0)
        };
        let start = (0..=own_word).rev().find_map(|word| {
            Some((word + 1) * WORD - tiles(word, low_bits(own_bit))?.leading_zeros() as usize)
        });
        let end = (own_word..self.length.div_ceil(WORD)).find_map(|word| {
            Some(word * WORD + tiles(word, !low_bits(own_bit + 1))?.trailing_zeros() as usize)
        });
        start.unwrap_or(0)..end.unwrap_or(self.length)
    }
}

/// Returns a mask of the lowest `count` bits, or of all 64 if `count` is larger.
#[inline]
fn low_bits(count: usize) -> u64 {
    if count < WORD { (1 << count) - 1 } else { u64::MAX }
}

/// Returns a bit for each of up to 64 cells, which is set if the cell holds a tile.
#[inline]
fn tile_bits(colours: &[Colour]) -> u64 {
    let mut flags = [0; WORD];
    for (flag, &colour) in flags.iter_mut().zip(colours) {
        *flag = u8::from(colour != EMPTY);
    }
    // The multiplication carries the low bits of eight bytes into the top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|byte| gather(flags.as_chunks().0[byte])))
}

/// Mirrors a 64x64 block of bits in its diagonal, by exchanging the two off-diagonal quarters of
/// ever smaller squares.
fn transpose(block: &mut [u64; WORD]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for square in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & mask;
                *lower ^= differences;
                *upper ^= differences << half;
            }
        }
    }
}

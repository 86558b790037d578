//! What the network sees of a board: counts that say how each colour lies, the commonest first.
//!
//! Thirty-two boards are measured at once, each in its own lane. A neighbouring column is then
//! just another register, and no count needs a sum across lanes.

use fearless_simd::prelude::*;

use super::mass::{self, OF_THE_MASS};

/// The boards in a batch.
pub(super) const LANES: usize = 32;
/// The colours that are told apart. Any rarer ones are added to the last.
pub(super) const COLOURS: usize = 5;
/// The counts for each colour. The first is its number of tiles.
pub(super) const PER_COLOUR: usize = 23;
const OF_THE_BOARD: usize = 12;
pub(super) const FEATURES: usize = MASS + OF_THE_MASS;
/// The feature that counts the tiles with an equal neighbour, and so is 0 once the game is over.
pub(super) const MOVABLE: usize = COLOURS * PER_COLOUR;

/// The feature that is the size of the commonest colour's largest group.
pub(super) const MASS: usize = MOVABLE + OF_THE_BOARD;

pub(super) const SIDE: usize = 16;
const CODES: usize = 7;

/// A number for each board of a batch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Counts(pub(super) [u16; LANES]);

/// Boards, by bit of the colour's code, then by lane, then by column.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Batch([[[u16; SIDE]; LANES]; 3]);

/// A number for as many boards as fit a register.
pub(super) type Lanes<S> = <S as Simd>::u16s;
/// The three planes of those boards, by column.
type Columns<S> = [[Lanes<S>; SIDE]; 3];

impl Batch {
    #[inline]
    pub(super) fn set(&mut self, lane: usize, planes: &[[u16; SIDE]; 3]) {
        for (boards, plane) in self.0.iter_mut().zip(planes) {
            boards[lane % LANES] = *plane;
        }
    }

    #[inline(always)]
    pub(super) fn measure<S: Simd>(&self, simd: S, features: &mut [Counts; FEATURES]) {
        features.fill(Counts::default());
        for first in (0..LANES).step_by(Lanes::<S>::LEN) {
            let lanes = first..first + Lanes::<S>::LEN;
            let [a, b, c] = &self.0;
            let planes = [
                transposed(simd, &a[lanes.clone()]),
                transposed(simd, &b[lanes.clone()]),
                transposed(simd, &c[lanes.clone()]),
            ];
            measure(
                simd,
                &planes,
                #[inline(always)]
                |feature, count| {
                    let sum = &mut features[feature].0[lanes.clone()];
                    (Lanes::<S>::from_slice(simd, sum) + count).store_slice(sum);
                },
            );
        }
    }
}

/// Sorting the even places from the odd, four times over, turns boards into columns.
#[inline(always)]
fn transposed<S: Simd>(simd: S, boards: &[[u16; SIDE]]) -> [Lanes<S>; SIDE] {
    let mut vectors = [Lanes::<S>::splat(simd, 0); SIDE];
    for (vector, numbers) in
        vectors.iter_mut().zip(boards.as_flattened().chunks_exact(Lanes::<S>::LEN))
    {
        *vector = Lanes::<S>::from_slice(simd, numbers);
    }
    for _ in 0..SIDE.ilog2() {
        let before = vectors;
        for at in 0..SIDE / 2 {
            (vectors[at], vectors[at + SIDE / 2]) = before[2 * at].deinterleave(before[2 * at + 1]);
        }
    }
    vectors
}

#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    planes @ [a, b, c]: &Columns<S>,
    mut add: impl FnMut(usize, Lanes<S>),
) {
    let zero = Lanes::<S>::splat(simd, 0);
    // Each list of columns has an empty one at both ends.
    let (mut tiles, mut width) = ([zero; SIDE + 2], 0);
    while width < SIDE {
        tiles[width + 1] = a[width] | b[width] | c[width];
        if tiles[width + 1].simd_eq(0).all_true() {
            break;
        }
        width += 1;
    }

    let (mut main, mut own, mut movable) = ([zero; SIDE + 2], [zero; SIDE + 2], zero);
    let (mut last_tiles, mut last_pairs) = (zero, zero);
    for (rank, key) in ranked_codes(simd, planes, width).into_iter().enumerate() {
        if (key >> 3).simd_eq(0).all_true() {
            break;
        }
        // All ones where the code's bit is 0, to flip that plane.
        let flips = [(key & 1) - 1, (key >> 1 & 1) - 1, (key >> 2 & 1) - 1];
        for at in 0..width {
            own[at + 1] = (a[at] ^ flips[0]) & (b[at] ^ flips[1]) & (c[at] ^ flips[2]);
        }
        if rank == 0 {
            main = own;
        }
        let counts = of_colour::<S>(&own[..width + 2], &main[..width + 2], &tiles[..width + 2]);
        movable += counts[0] - counts[1];
        last_tiles += flag::<S>(counts[0].simd_eq(1), zero);
        last_pairs += flag::<S>((counts[0] | 1).simd_eq(3), zero) & counts[1].min(1);
        for (at, count) in counts.into_iter().enumerate() {
            add(rank.min(COLOURS - 1) * PER_COLOUR + at, count);
        }
    }
    // A colour's last tile rules out clearing the board, so it is made to stand out.
    let endings = [movable, last_tiles.min(1) << 5, last_pairs << 3];
    let mass = mass::measure::<S>(&main, &tiles, width);
    let outline = of_board::<S>(&main[..width + 2], &tiles[..width + 2]);
    for (at, count) in endings.into_iter().chain(outline).chain(mass).enumerate() {
        add(MOVABLE + at, count);
    }
}

/// 8 x tiles + code for each code, sorted in each lane with the commonest first.
#[inline(always)]
fn ranked_codes<S: Simd>(simd: S, [a, b, c]: &Columns<S>, width: usize) -> [Lanes<S>; CODES] {
    let mut keys = [Lanes::<S>::splat(simd, 0); CODES];
    for ((&a, &b), &c) in a.iter().zip(b).zip(c).take(width) {
        let (low, high) = ([!a & !b, a & !b, !a & b, a & b], [!c, c]);
        for code in 1..CODES + 1 {
            keys[code - 1] += (low[code % 4] & high[code / 4]).count_ones();
        }
    }
    for code in 1..CODES + 1 {
        keys[code - 1] = (keys[code - 1] << 3) + code as u16;
        for at in (1..code).rev() {
            (keys[at - 1], keys[at]) = (keys[at - 1].max(keys[at]), keys[at - 1].min(keys[at]));
        }
    }
    keys
}

/// 1 where the mask is set.
#[inline(always)]
fn flag<S: Simd>(mask: <Lanes<S> as SimdBase<S>>::Mask, zero: Lanes<S>) -> Lanes<S> {
    mask.select(zero + 1, zero)
}

/// `main` holds the commonest colour, which is mostly kept to the end and so walls the others in.
#[inline(always)]
fn of_colour<S: Simd>(
    own: &[Lanes<S>],
    main: &[Lanes<S>],
    all: &[Lanes<S>],
) -> [Lanes<S>; PER_COLOUR] {
    let zero = own[0];
    let mut sums = [zero; PER_COLOUR - 4];
    let (mut linked, mut adjacent, mut two_back, mut one_back) = (zero, zero, zero, zero);
    let (mut gap, mut seen, mut left_hull) = (zero, zero, zero);
    let [mut most_linked, mut most_adjacent, mut densest, mut widest_gap] = [zero; 4];
    for at in 1..own.len() - 1 {
        let (left, here, right) = (own[at - 1], own[at], own[at + 1]);
        let (below, above, beside) = (here << 1, here >> 1, left | right);
        let count = here.count_ones();
        let present = count.min(1);
        let singles = here & !(below | above | beside);
        let near = beside << 1 | beside >> 1 | here << 2 | here >> 2;
        let runs = (here & !below).count_ones();
        let joins = here & right;
        let stranded = flag::<S>(beside.simd_eq(0), zero);
        let walls = main[at] | !all[at];
        let bridged = present * gap;
        // The cells under the column's lowest tile of this colour, and those from there to its highest.
        let under = (here - 1) & !here;
        let hull = smear::<S>(here);
        let (under, hull) = (under & hull, hull & !under);
        let is_apart = flag::<S>((hull & left_hull).simd_eq(0), zero) & present & left.min(1);
        left_hull = hull;
        let terms = [
            count,
            singles.count_ones(),
            // Groups, but for any ring: each upright run is one, and each touch joins two.
            runs - (joins & !(joins << 1)).count_ones(),
            runs,
            (singles & !(near | beside << 2 | beside >> 2)).count_ones(),
            stranded & flag::<S>(count.simd_eq(1), zero),
            present,
            present & flag::<S>(left.simd_eq(0), zero),
            bridged,
            (here & !right & (right << 1 & !below | right >> 1 & !above)).count_ones(),
            (here & !above & here >> 2 & !(main[at] >> 1)).count_ones(),
            (below & above & here | here & left & right | here & (below | above) & beside)
                .count_ones(),
            (here & !(here + 1)).count_ones(),
            (singles & !(all[at] >> 2)).count_ones(),
            singles.min(1) & flag::<S>(count.simd_eq(1), zero),
            (singles & (walls << 1 | 1) & walls >> 1).count_ones(),
            under.count_ones(),
            (hull ^ here).count_ones(),
            is_apart,
        ];
        for (sum, &term) in sums.iter_mut().zip(&terms) {
            *sum += term;
        }

        // How large a group the colour has, and could get with and without closing columns.
        linked = (here & left).simd_eq(0).select(zero, linked) + count - terms[1];
        adjacent = (adjacent + count) * present;
        (most_linked, most_adjacent) = (most_linked.max(linked), most_adjacent.max(adjacent));
        densest = densest.max(two_back + one_back + count);
        (two_back, one_back) = (one_back, count);
        widest_gap = widest_gap.max(bridged);
        seen |= present;
        gap = (gap + all[at].count_ones()) * (seen - present);
    }
    // Rings can take the count of groups below that of lone tiles.
    sums[2] = (sums[2] - sums[1] + 256).saturating_sub(256);
    let mut counts = [zero; PER_COLOUR];
    counts[..sums.len()].copy_from_slice(&sums);
    counts[sums.len()..].copy_from_slice(&[most_linked, most_adjacent, densest, widest_gap]);
    counts
}

/// The outline of the board, and how the tiles that are not of the commonest colour lie together.
#[inline(always)]
fn of_board<S: Simd>(main: &[Lanes<S>], all: &[Lanes<S>]) -> [Lanes<S>; OF_THE_BOARD - 3] {
    let zero = all[0];
    let mut sums = [zero; OF_THE_BOARD - 3];
    for at in 1..all.len() - 1 {
        let [left, here, right] =
            [all[at - 1] ^ main[at - 1], all[at] ^ main[at], all[at + 1] ^ main[at + 1]];
        let (count, beside) = (here.count_ones(), left | right);
        let terms = [
            all[at].min(1),
            all[at].count_ones(),
            (all[at] ^ all[at + 1]).count_ones(),
            (all[at] & !(all[at - 1] | all[at + 1])).count_ones(),
            count.min(1),
            flag::<S>(count.simd_eq(1), zero),
            (here & !(here << 1)).count_ones(),
            (here & !(here << 1 | here >> 1 | beside)).count_ones(),
            (here & right).count_ones(),
        ];
        for (sum, &term) in sums.iter_mut().zip(&terms) {
            *sum += term;
        }
    }
    sums
}

/// A column's highest tile, and every cell under it.
#[inline(always)]
pub(super) fn smear<S: Simd>(mut tiles: Lanes<S>) -> Lanes<S> {
    for shift in [1, 2, 4, 8] {
        tiles |= tiles >> shift;
    }
    tiles
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::Rng;
    use tilefall_engine::samegame::Board;

    use super::*;
    use crate::samegame::planes_of;

    fn measured(batch: &Batch, level: Level) -> [[u16; LANES]; FEATURES] {
        let mut features = [Counts::default(); FEATURES];
        dispatch!(level, simd => batch.measure(simd, &mut features));
        features.map(|counts| counts.0)
    }

    #[test]
    fn counts_are_the_same_in_any_lane_and_register() {
        let board = Board::new(&"1.1.2..\n1131211\n1122314".parse().unwrap());
        let mut batch = Batch::default();
        for lane in 0..LANES {
            let mut other = board.clone();
            if lane % 2 == 1 {
                other.playout(&mut Rng::new(lane as u64));
            }
            batch.set(lane, &planes_of(&other));
        }
        let features = measured(&batch, Level::new());
        assert_eq!(features, measured(&batch, Level::baseline()));
        for lane in (0..LANES).step_by(2) {
            let counts = [0, 1, PER_COLOUR, MOVABLE, MASS, MASS + 1].map(|at| features[at][lane]);
            assert_eq!(counts, [10, 2, 4, 12, 5, 3]);
        }
    }
}

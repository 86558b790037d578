//! The largest group of the commonest colour, which most of a good game's points come from, and how
//! that colour's other tiles lie around it. As in `features`, each board has its own lane.

use fearless_simd::prelude::*;

use super::features::{Lanes, SIDE, smear};

/// The counts about the group. The first is its size.
pub(super) const OF_THE_MASS: usize = 8;

/// Columns, with an empty one at both ends.
type Tiles<S> = [Lanes<S>; SIDE + 2];

#[inline(always)]
pub(super) fn measure<S: Simd>(
    main: &Tiles<S>,
    all: &Tiles<S>,
    width: usize,
) -> [Lanes<S>; OF_THE_MASS] {
    let (zero, mut rest) = (main[0], *main);
    let (first, first_size) = take_group::<S>(&mut rest, width);
    let (mut mass, second_size) = take_group::<S>(&mut rest, width);
    for at in 1..=width {
        mass[at] = first_size.simd_ge(second_size).select(first[at], mass[at]);
    }

    let mut sums = [zero; OF_THE_MASS];
    (sums[0], sums[1]) = (first_size.max(second_size), first_size.min(second_size));
    for at in 1..=width {
        let (here, beside, strays) = (mass[at], mass[at - 1] | mass[at + 1], main[at] ^ mass[at]);
        let (count, under) = (strays.count_ones(), smear::<S>(here));
        let terms = [
            count,
            (strays & (beside << 1 | beside >> 1 | here << 2 | here >> 2)).count_ones(),
            here.simd_eq(0).select(count, zero),
            (here | beside).simd_eq(0).select(count, zero),
            (under & all[at] & !main[at]).count_ones(),
            (strays & under).count_ones(),
        ];
        for (sum, &term) in sums[2..].iter_mut().zip(&terms) {
            *sum += term;
        }
    }
    sums
}

/// Takes away the group that lies where the tiles are thickest, and returns it with its size.
#[inline(always)]
fn take_group<S: Simd>(tiles: &mut Tiles<S>, width: usize) -> (Tiles<S>, Lanes<S>) {
    let zero = tiles[0];
    let (mut group, mut thickest) = ([zero; SIDE + 2], zero);
    for at in 1..=width {
        let (left, here, right) = (tiles[at - 1], tiles[at], tiles[at + 1]);
        let (upright, level) = (here & (here << 1 | here >> 1), here & (left | right));
        let knots = upright & level | here & left & right;
        let seeds = knots.simd_eq(0).select(upright | level, knots);
        // The lowest of them.
        group[at] = seeds & (zero - seeds);
        let thickness =
            upright.count_ones() + (here & left).count_ones() + (here & right).count_ones();
        thickest = thickest.max((thickness << 5) + at as u16);
    }
    for (at, seed) in (1..).zip(&mut group[1..=width]) {
        *seed = (thickest & 31).simd_eq(at).select(*seed, zero);
    }
    // Two sweeps each way reach all of any group that does not wind.
    for _ in 0..2 {
        for at in 1..=width {
            group[at] = fill::<S>(group[at] | group[at - 1], tiles[at]);
        }
        for at in (1..=width).rev() {
            group[at] = fill::<S>(group[at] | group[at + 1], tiles[at]);
        }
    }
    let mut size = zero;
    for at in 1..=width {
        tiles[at] ^= group[at];
        size += group[at].count_ones();
    }
    (group, size)
}

/// The upright runs of `tiles` that hold a seed, to seven cells below it.
#[inline(always)]
fn fill<S: Simd>(seeds: Lanes<S>, tiles: Lanes<S>) -> Lanes<S> {
    let seeds = seeds & tiles;
    let (mut filled, mut open) = (((seeds + tiles) ^ tiles) & tiles | seeds, tiles);
    for shift in [1, 2, 4] {
        filled |= filled >> shift & open;
        open &= open >> shift;
    }
    filled
}

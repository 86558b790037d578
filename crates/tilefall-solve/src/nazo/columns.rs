//! What one colour can still do, judged only by the columns that its puyos are in.
//!
//! A puyo never changes its column, and leaves the field only by popping. A group has a puyo in
//! every column between its ends. So it lies within a run of columns that all have the colour, or
//! will have. The puyos still to come are taken to land wherever they help most, or nowhere.

use tilefall_core::tsu::WIDTH;

/// With this many puyos to come, a colour could make more groups than a field holds.
const PLENTY: u32 = 100;

/// The number of puyos of one colour in each column, in four bits for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Census(pub(super) u32);

/// The best that a colour could do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prospect {
    /// The most groups that it could pop.
    pub(super) groups: u32,
    /// Whether all its puyos on the field could pop.
    pub(super) can_clear: bool,
}

impl Census {
    /// Counts the cells of a mask, which has 16 bits for each column.
    #[inline]
    pub(super) fn of(mask: u128) -> Self {
        let count = |column: usize| ((mask >> (16 * column)) as u16).count_ones() << (4 * column);
        Self((0..WIDTH).map(count).sum())
    }

    /// Adds a puyo to a column that has room for it.
    #[inline]
    pub(super) fn add(&mut self, column: usize) {
        self.0 += 1 << (4 * column);
    }

    fn get(self, column: usize) -> u32 {
        self.0 >> (4 * column) & 0xF
    }

    pub(super) fn total(self) -> u32 {
        (0..WIDTH).map(|column| self.get(column)).sum()
    }

    /// Tries every set of gaps that the puyos to come could bridge.
    pub(super) fn prospect(self, coming: u32) -> Prospect {
        let coming = coming.min(PLENTY);
        let filled: u32 = (0..WIDTH).map(|column| u32::from(self.get(column) > 0) << column).sum();
        let is_inside =
            |column: &usize| filled >> column != 0 && !filled.is_multiple_of(1 << column);
        let gaps = (0..WIDTH).filter(is_inside).map(|column| 1 << column).sum::<u32>() & !filled;
        let mut best = Prospect { groups: 0, can_clear: false };
        for bridges in (0..=gaps).filter(|bridges| bridges & !gaps == 0) {
            if let Some(spare) = coming.checked_sub(bridges.count_ones()) {
                let prospect = prospect_of_runs(self.runs(bridges), spare);
                best.groups = best.groups.max(prospect.groups);
                best.can_clear |= prospect.can_clear;
            }
        }
        best
    }

    /// Returns the puyos in each run of columns, with one in each bridge. The rest are zeros.
    fn runs(self, bridges: u32) -> [u32; WIDTH] {
        let mut runs = [0; WIDTH];
        let mut start = 0;
        for column in 0..WIDTH {
            match self.get(column) + (bridges >> column & 1) {
                0 => start = column + 1,
                puyos => runs[start] += puyos,
            }
        }
        runs
    }
}

fn prospect_of_runs(runs: [u32; WIDTH], mut spare: u32) -> Prospect {
    let lacking = runs.iter().filter(|&&puyos| puyos > 0).map(|&puyos| 4_u32.saturating_sub(puyos));
    let can_clear = lacking.sum::<u32>() <= spare;
    let mut groups: u32 = runs.iter().map(|puyos| puyos / 4).sum();
    // The runs that lack the fewest for one more group are filled first.
    for lacking in 1..4 {
        let short = runs.iter().filter(|&&puyos| puyos % 4 == 4 - lacking).count() as u32;
        let filled = short.min(spare / lacking);
        groups += filled;
        spare -= filled * lacking;
    }
    Prospect { groups: groups + spare / 4, can_clear }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every column for every puyo to come, and leaving it out.
    fn by_trial(counts: [u32; WIDTH], coming: u32) -> Prospect {
        let runs = || counts.split(|&count| count == 0).map(|run| run.iter().sum::<u32>());
        let mut best = Prospect {
            groups: runs().map(|puyos| puyos / 4).sum(),
            can_clear: runs().all(|puyos| puyos == 0 || puyos >= 4),
        };
        for column in (0..WIDTH).filter(|_| coming > 0) {
            let mut more = counts;
            more[column] += 1;
            let next = by_trial(more, coming - 1);
            best.groups = best.groups.max(next.groups);
            best.can_clear |= next.can_clear;
        }
        best
    }

    #[test]
    fn a_prospect_is_the_best_of_all_ways_to_land() {
        for index in 0..5_u32.pow(6) {
            let counts: [u32; WIDTH] = std::array::from_fn(|c| index / 5_u32.pow(c as u32) % 5);
            let mask = (0..WIDTH).map(|c| ((1_u128 << counts[c]) - 1) << (16 * c)).sum();
            let most = if counts.iter().sum::<u32>() <= 4 { 5 } else { 2 };
            for coming in 0..=most {
                let prospect = Census::of(mask).prospect(coming);
                assert_eq!(prospect, by_trial(counts, coming), "{counts:?} and {coming}");
            }
        }
    }
}

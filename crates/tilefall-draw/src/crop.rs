//! Chooses the rows or the columns of a large board that a picture shows.

use std::collections::BTreeSet;
use std::ops::Range;

/// Returns, in order, the `most` numbers of `all` that are nearest to those in `focus`.
pub(super) fn around(all: Range<isize>, focus: &[isize], most: usize) -> Vec<isize> {
    if all.len() <= most {
        return all.collect();
    }
    let focus = if focus.is_empty() { &[0] } else { focus };
    let mut kept = BTreeSet::new();
    for distance in 0.. {
        for centre in focus.iter().map(|&centre| centre.clamp(all.start, all.end - 1)) {
            for line in [centre - distance, centre + distance] {
                if all.contains(&line) && kept.len() < most {
                    kept.insert(line);
                }
            }
        }
        if kept.len() == most {
            break;
        }
    }
    kept.into_iter().collect()
}

/// Writes sorted numbers as ranges, such as `1-8, 93-100`.
pub(super) fn describe(numbers: &[isize]) -> String {
    let stretch = |run: &[isize]| format!("{}-{}", run[0], run[run.len() - 1]);
    numbers.chunk_by(|a, b| a + 1 == *b).map(stretch).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_of_a_long_path() {
        assert_eq!(describe(&around(0..1000, &[1, 900], 9)), "0-3, 898-902");
        assert_eq!(describe(&around(0..5, &[4], 9)), "0-4");
        assert_eq!(describe(&around(0..50, &[99], 3)), "47-49");
    }
}

//! Checks a SameGame engine of your own. This one forgets to close empty columns, so it fails.

use tilefall_verify::protocol::{Check, Reply, Rows, Rules, SameGameEngine};

struct Mine(Rows);

impl SameGameEngine for Mine {
    fn load(board: Rows, _: Rules) -> Self {
        Self(board)
    }

    fn click(&mut self, row: usize, column: usize) -> Reply {
        let colour = self.0[row][column];
        let mut group = vec![(row, column)];
        let mut next = 0;
        while let Some(&(y, x)) = group.get(next).filter(|_| colour != 0) {
            for (y, x) in [(y + 1, x), (y.wrapping_sub(1), x), (y, x + 1), (y, x.wrapping_sub(1))] {
                let tile = self.0.get(y).and_then(|row| row.get(x));
                group.extend((tile == Some(&colour) && !group.contains(&(y, x))).then_some((y, x)));
            }
            next += 1;
        }
        group.sort();
        group.truncate(if group.len() > 1 { usize::MAX } else { 0 });
        for &(y, x) in &group {
            (0..=y).rev().for_each(|y| self.0[y][x] = if y > 0 { self.0[y - 1][x] } else { 0 });
        }
        Reply::new().removed(group.len() as u64).board(self.0.clone())
    }
}

// This would be a `#[test]`. A fuzz target calls `assert_agrees_on(bytes)` instead.
fn main() {
    Check::samegame::<Mine>().with(|options| options.max_size = Some((15, 15))).assert_agrees();
}

//! SameGame as the original plays it: a breadth-first scan for the largest area, a breadth-first
//! delete, and two compaction loops. The original has no faults, so there is one mode.

use std::collections::{BTreeMap, VecDeque};

use tilefall_core::samegame::{Group, Outcome, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Step, Tiles};

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    map: Grid,
    rules: Rules,
    score: i64,
}

impl Game {
    /// A game on this board.
    pub fn new(board: &Position, rules: Rules) -> Self {
        Self { map: board.grid().clone(), rules, score: 0 }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.map
    }

    /// Every group, in the order that the scan meets them: by column, then from the bottom.
    pub fn groups(&self) -> Vec<Group> {
        let mut visited = vec![vec![false; self.map.width()]; self.map.height()];
        let mut groups = Vec::new();
        for cell in self.map.cells() {
            if !visited[cell.row][cell.column] && self.map[cell] != EMPTY {
                let size = self.area(cell, &mut visited).len();
                if size > 1 {
                    groups.push(Group { anchor: cell, size, colour: self.map[cell] });
                }
            }
        }
        groups
    }

    /// The group that the greedy strategy takes: the first of the largest.
    pub fn largest_group(&self) -> Option<Group> {
        let mut largest: Option<Group> = None;
        for group in self.groups() {
            if largest.is_none_or(|largest| group.size > largest.size) {
                largest = Some(group);
            }
        }
        largest
    }

    /// The tiles connected to the one at `cell`, itself included, sorted.
    pub fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        if self.map.get(cell) == EMPTY {
            return Vec::new();
        }
        let mut cells =
            self.area(cell, &mut vec![vec![false; self.map.width()]; self.map.height()]);
        cells.sort();
        cells
    }

    fn area(&self, start: Cell, visited: &mut [Vec<bool>]) -> Vec<Cell> {
        visited[start.row][start.column] = true;
        let mut queue = vec![start];
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            for next in neighbours(cell) {
                if self.map.get(next) == self.map[start] && !visited[next.row][next.column] {
                    visited[next.row][next.column] = true;
                    queue.push(next);
                }
            }
        }
        queue
    }

    /// Plays a click on any cell.
    pub fn click(&mut self, cell: Cell, watch: impl FnMut(Step, &dyn Tiles)) -> Outcome {
        match self.group_cells(cell)[..] {
            [] => Outcome::Empty,
            [_] => Outcome::Single,
            ref cells @ [anchor, ..] => {
                let group = Group { anchor, size: cells.len(), colour: self.map[anchor] };
                self.play(group, watch);
                Outcome::Removed(group)
            }
        }
    }

    /// Plays the greedy strategy's move, if there is one.
    pub fn play_largest(&mut self, watch: impl FnMut(Step, &dyn Tiles)) -> Option<Group> {
        let group = self.largest_group()?;
        self.play(group, watch);
        Some(group)
    }

    fn play(&mut self, group: Group, watch: impl FnMut(Step, &dyn Tiles)) {
        self.map[group.anchor] = EMPTY;
        let mut queue = VecDeque::from([group.anchor]);
        while let Some(cell) = queue.pop_front() {
            for next in neighbours(cell) {
                if self.map.get(next) == group.colour {
                    self.map[next] = EMPTY;
                    queue.push_back(next);
                }
            }
        }
        self.compact(watch);

        let n = group.size as i64;
        self.score += match self.rules {
            Rules::Popstar => 5 * n * n,
            Rules::TathamS1 => (n - 1) * (n - 1),
            _ => (n - 2) * (n - 2),
        };
    }

    /// Takes any tiles off the board, for no points, and lets the rest settle.
    pub fn remove(&mut self, cells: &[Cell], watch: impl FnMut(Step, &dyn Tiles)) {
        for &cell in cells {
            if self.map.contains(cell) {
                self.map[cell] = EMPTY;
            }
        }
        self.compact(watch);
    }

    fn compact(&mut self, mut watch: impl FnMut(Step, &dyn Tiles)) {
        watch(Step::Pop, &self.map);
        let mut empty = Vec::new();
        for column in 0..self.map.width() {
            let mut filled: Vec<bool> = (0..self.map.height())
                .map(|row| self.map[Cell::new(column, row)] != EMPTY)
                .collect();
            empty.push(!filled.contains(&true));
            close_gaps(&mut filled, |from, to| {
                self.map[Cell::new(column, to)] = self.map[Cell::new(column, from)];
                self.map[Cell::new(column, from)] = EMPTY;
            });
        }
        watch(Step::Fall, &self.map);

        let mut filled: Vec<bool> = empty.iter().map(|empty| !empty).collect();
        close_gaps(&mut filled, |from, to| {
            for row in 0..self.map.height() {
                self.map[Cell::new(to, row)] = self.map[Cell::new(from, row)];
                self.map[Cell::new(from, row)] = EMPTY;
            }
        });
        watch(Step::Shift, &self.map);
    }

    /// The points of the moves so far.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The score if the game ended now.
    pub fn final_score(&self) -> i64 {
        let left = self.map.tile_count() as i64;
        self.score
            + match self.rules {
                Rules::Standard | Rules::Schadd if left == 0 => 1000,
                Rules::Schadd => -self.penalty_by_colour(),
                Rules::Popstar => (2000 - 20 * left * left).max(0),
                _ => 0,
            }
    }

    fn penalty_by_colour(&self) -> i64 {
        let mut counts: BTreeMap<Colour, i64> = BTreeMap::new();
        for cell in self.map.tiles() {
            *counts.entry(self.map[cell]).or_default() += 1;
        }
        counts.values().map(|count| (count - 2).max(0).pow(2)).sum()
    }
}

/// The loop that the original runs on each column's rows and then on the columns: note where a
/// gap starts, move the next filled place there, and go on from the place just filled.
fn close_gaps(filled: &mut [bool], mut carry: impl FnMut(usize, usize)) {
    let mut gap = None;
    let mut at = 0;
    while at < filled.len() {
        if !filled[at] {
            gap.get_or_insert(at);
        } else if let Some(start) = gap.take() {
            carry(at, start);
            filled.swap(at, start);
            at = start;
        }
        at += 1;
    }
}

/// Up, down, left, right. A step off the low side wraps to far off the board.
pub(crate) fn neighbours(Cell { column, row }: Cell) -> [Cell; 4] {
    [
        Cell::new(column, row + 1),
        Cell::new(column, row.wrapping_sub(1)),
        Cell::new(column.wrapping_sub(1), row),
        Cell::new(column + 1, row),
    ]
}

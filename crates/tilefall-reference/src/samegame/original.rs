//! The original SameGame program, function for function. It has no errata.
//!
//! | Original | Here |
//! | --- | --- |
//! | `Area` | [`area`] |
//! | `SearchArea` | [`search_area`] |
//! | `DelArea` | [`del_area`] |
//! | `NewMap` | [`new_map`] |
//! | `main`, for each move | [`play_move`] and [`move_score`] |
//! | `main`, at the end of a game | [`end_bonus`] |
//!
//! An area is a set of connected tiles of one colour, and may be a single tile. The original's
//! `map[i][j]` is row `i` from the bottom and column `j`. Its board has 10 rows and 15 columns, and
//! this one may have any size.

use std::collections::VecDeque;

use tilefall_core::samegame::Group;
use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};

use crate::cells::{CellMap, neighbours};

/// `Area`: finds the area of the tile at `start` by a breadth-first search, marks it in `visited`
/// (`vis`), and returns its size. Afterwards `queue` (`que`) holds exactly the area's cells.
pub(super) fn area(
    map: &Grid,
    start: Cell,
    visited: &mut CellMap<bool>,
    queue: &mut Vec<Cell>,
) -> usize {
    queue.clear();
    queue.push(start);
    visited[start] = true;
    let colour = map[start];
    let mut head = 0;
    while let Some(&cell) = queue.get(head) {
        head += 1;
        for next in neighbours(cell) {
            if map.get(next) == colour && !visited[next] {
                queue.push(next);
                visited[next] = true;
            }
        }
    }
    queue.len()
}

/// `SearchArea`: returns the largest area, or `None` if the board is empty.
///
/// The scan goes from left to right and up each column, and the first of equal areas wins. The
/// original leaves the result in `MaxR`, `MaxC`, `Maxsize` and `Maxcolor`.
pub(super) fn search_area(map: &Grid) -> Option<Group> {
    let mut visited = CellMap::new(map, false);
    let mut queue = Vec::new();
    let mut largest: Option<Group> = None;
    for column in 0..map.width() {
        for row in 0..map.height() {
            let cell = Cell::new(column, row);
            if !visited[cell] && map[cell] != EMPTY {
                let size = area(map, cell, &mut visited, &mut queue);
                if largest.is_none_or(|largest| size > largest.size) {
                    largest = Some(Group { anchor: cell, size, colour: map[cell] });
                }
            }
        }
    }
    largest
}

/// `DelArea`: empties the area of the tile at `start` (`MaxR`, `MaxC`) by a second breadth-first
/// search. It needs no visited marks, because a cell is emptied as soon as it is found.
pub(super) fn del_area(map: &mut Grid, start: Cell) {
    let mut queue = VecDeque::from([start]);
    let colour = map[start];
    map[start] = EMPTY;
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(cell) {
            if map.get(next) == colour {
                map[next] = EMPTY;
                queue.push_back(next);
            }
        }
    }
}

/// `NewMap`: lets the tiles fall, and then closes the empty columns to the left.
///
/// Both halves work alike. They note where a gap starts, move the next tile or column there, and
/// carry on from the place that they have just filled. `watch` sees the board as it arrives, with
/// its holes, and again after each half.
pub(super) fn new_map(map: &mut Grid, mut watch: impl FnMut(Step, &dyn Tiles)) {
    watch(Step::Pop, map);
    let width = map.width();
    let height = map.height();

    let mut is_empty = Vec::with_capacity(width);
    for column in 0..width {
        // The original calls these two `ti` and `flag`.
        let mut gap = None;
        let mut has_tile = false;
        let mut row = 0;
        while row < height {
            if map[Cell::new(column, row)] != EMPTY {
                has_tile = true;
                if let Some(gap_row) = gap.take() {
                    map[Cell::new(column, gap_row)] = map[Cell::new(column, row)];
                    map[Cell::new(column, row)] = EMPTY;
                    row = gap_row;
                }
            } else {
                // The original skips the rest of the gap in an inner loop, to the same effect.
                gap.get_or_insert(row);
            }
            row += 1;
        }
        is_empty.push(!has_tile);
    }
    watch(Step::Fall, map);

    // The original calls this gap `tj`.
    let mut gap = None;
    let mut column = 0;
    while column < width {
        if !is_empty[column] {
            if let Some(gap_column) = gap.take() {
                for row in 0..height {
                    map[Cell::new(gap_column, row)] = map[Cell::new(column, row)];
                    map[Cell::new(column, row)] = EMPTY;
                }
                is_empty[column] = true;
                column = gap_column;
            }
        } else {
            gap.get_or_insert(column);
        }
        column += 1;
    }
    watch(Step::Shift, map);
}

/// `main`, one pass of its `while` loop: removes the largest area and returns it. It returns `None`
/// where the original leaves the loop, which is when no area has two tiles.
pub(super) fn play_move(map: &mut Grid, watch: impl FnMut(Step, &dyn Tiles)) -> Option<Group> {
    let largest = search_area(map)?;
    if largest.size == 1 {
        return None;
    }
    del_area(map, largest.anchor);
    new_map(map, watch);
    Some(largest)
}

/// `main`, its variable `score`: returns the points for removing `size` tiles.
pub(super) fn move_score(size: i64) -> i64 {
    (size - 2) * (size - 2)
}

/// `main`, after its loop: returns the bonus for ending with `remaining` tiles (`Balls`).
pub(super) fn end_bonus(remaining: i64) -> i64 {
    if remaining == 0 { 1000 } else { 0 }
}

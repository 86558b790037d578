//! PopStar and SameGame, gone wrong.

use tilefall_core::popstar::Answer;
use tilefall_core::samegame::Group;
use tilefall_core::{Cell, EMPTY, Grid, Position, Step, Tiles};
use tilefall_formats::popstar::{Input, write_answer};
use tilefall_formats::samegame::Line;
use tilefall_lockstep::games::popstar::{Clicks, Move};
use tilefall_lockstep::games::samegame::{Games, GreedyGames, GreedyMove, GreedyReply};
use tilefall_lockstep::harness::{Player, Watch};

use self::Bug::*;
use crate::{and_none, assert_caught, assert_suite_catches, only};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    TilesFallDuringTheSearch,
    StaleColumnIndices,
    RowsSlideLeft,
    ColumnsNeverClose,
    DiagonalsJoin,
    TilesFallOneCell,
    LoneTilesPop,
    RowsCountFromTheTop,
    ColoursAreBytes,
    TieGoesToTheLowest,
    TieGoesToTheLast,
    MoveNamedByItsLowestTile,
    BonusMissed,
    PairsLeftOnTheBoard,
    ScoreIsNotSquared,
}

struct Wrong {
    grid: Grid,
    bug: Option<Bug>,
    score: i64,
}

impl Wrong {
    fn new(board: &Position, bug: Option<Bug>) -> Self {
        Self { grid: board.grid().clone(), bug, score: 0 }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    /// Empties the group at `start` in `grid`, and lists it.
    fn take(&self, grid: &mut Grid, start: Cell) -> Vec<Cell> {
        let mask = if self.has(ColoursAreBytes) { 0xFF } else { u32::MAX };
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let colour = grid.get(start);
        let mut pending = vec![start];
        let mut group = Vec::new();
        while let Some(cell) = pending.pop() {
            if grid.get(cell) != EMPTY && grid[cell] & mask == colour & mask {
                grid[cell] = EMPTY;
                group.push(cell);
                if self.has(TilesFallDuringTheSearch) {
                    self.fall(grid);
                }
                for &(right, up) in &steps[..if self.has(DiagonalsJoin) { 8 } else { 4 }] {
                    let column = cell.column.wrapping_add_signed(right);
                    let row = cell.row.wrapping_add_signed(up);
                    pending.push(Cell::new(column, row));
                }
            }
        }
        group
    }

    fn fall(&self, grid: &mut Grid) {
        for _ in 0..if self.has(TilesFallOneCell) { 1 } else { grid.height() } {
            for cell in grid.cells().filter(|cell| cell.row > 0) {
                let below = Cell::new(cell.column, cell.row - 1);
                if grid[below] == EMPTY {
                    grid[below] = std::mem::take(&mut grid[cell]);
                }
            }
        }
    }

    fn shift(&mut self) {
        let grid = &self.grid;
        let kept = |row| {
            let row = if self.has(RowsSlideLeft) { row } else { 0 };
            let mut columns: Vec<usize> = (0..grid.width()).collect();
            let mut stale = 0;
            for gone in (0..grid.width()).filter(|&column| grid[Cell::new(column, row)] == EMPTY) {
                let at = if self.has(StaleColumnIndices) { gone } else { gone - stale };
                if at < columns.len() && !self.has(ColumnsNeverClose) {
                    columns.remove(at);
                    stale += 1;
                }
            }
            columns
        };
        let kept: Vec<_> = (0..grid.height()).map(kept).collect();
        self.grid = Grid::from_fn(grid.width(), grid.height(), |Cell { column, row }| {
            kept[row].get(column).map_or(EMPTY, |&column| grid[Cell::new(column, row)])
        });
    }

    fn remove(&mut self, cell: Cell, watch: Option<Watch<'_>>) {
        let mut ignore = tilefall_core::unwatched;
        let watch = watch.map_or(&mut ignore as Watch<'_>, |watch| watch);
        let mut grid = self.grid.clone();
        self.take(&mut grid, cell);
        watch(Step::Pop, &grid);
        self.fall(&mut grid);
        watch(Step::Fall, &grid);
        self.grid = grid;
        self.shift();
        watch(Step::Shift, &self.grid);
    }
}

impl Player<Move> for Wrong {
    fn play(&mut self, &Move(mut click): &Move, watch: Option<Watch<'_>>) -> Answer {
        if self.has(RowsCountFromTheTop) {
            click.row = (self.grid.height() as i64 + 1).saturating_sub(click.row);
        }
        let Some(cell) = click.cell() else { return Answer::Empty };
        match self.take(&mut self.grid.clone(), cell).len() {
            0 => Answer::Empty,
            1 if !self.has(LoneTilesPop) => Answer::Single,
            size => {
                self.remove(cell, watch);
                Answer::Removed(size)
            }
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.grid
    }
}

impl Player<GreedyMove> for Wrong {
    fn play(&mut self, _: &GreedyMove, watch: Option<Watch<'_>>) -> GreedyReply {
        let mut unseen = self.grid.clone();
        let mut groups: Vec<_> =
            self.grid.cells().map(|cell| self.take(&mut unseen, cell)).collect();
        groups.retain(|group| group.len() > 1 + usize::from(self.has(PairsLeftOnTheBoard)));
        match self.bug {
            Some(TieGoesToTheLowest) => groups.sort_by_key(|group| group[0].row),
            Some(TieGoesToTheLast) => groups.reverse(),
            _ => {}
        }
        let Some(cells) = groups.iter().rev().max_by_key(|group| group.len()) else {
            let remaining = self.grid.tile_count();
            let bonus = if remaining == 0 && !self.has(BonusMissed) { 1000 } else { 0 };
            return GreedyReply::Ended { score: self.score + bonus, remaining };
        };
        let lowest = cells.iter().copied().min_by_key(|cell| (cell.row, cell.column));
        let anchor = lowest.filter(|_| self.has(MoveNamedByItsLowestTile)).unwrap_or(cells[0]);
        let group = Group { anchor, size: cells.len(), colour: self.grid[anchor] };
        let points = (group.size as i64 - 2).pow(if self.has(ScoreIsNotSquared) { 1 } else { 2 });
        self.score += points;
        self.remove(anchor, watch);
        GreedyReply::Took { group, points }
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.grid
    }
}

#[test]
fn wrong_popstar_engines_are_caught() {
    for bug in and_none(&[
        TilesFallDuringTheSearch,
        StaleColumnIndices,
        RowsSlideLeft,
        ColumnsNeverClose,
        DiagonalsJoin,
        TilesFallOneCell,
        LoneTilesPop,
        RowsCountFromTheTop,
        ColoursAreBytes,
    ]) {
        let engines = move |board: &Position| only(Wrong::new(board, bug));
        assert_caught::<Clicks>(bug, &engines, |input| input.0[0].board.grid());
        assert_suite_catches("popstar", bug, |input: &Input| {
            let mut game = Wrong::new(&input.0[0].board, bug);
            let mut output = Vec::new();
            for &click in &input.0[0].clicks {
                write_answer(game.play(&Move(click), None), &mut output);
            }
            output
        });
    }
}

#[test]
fn wrong_samegame_engines_are_caught() {
    for bug in and_none(&[
        TieGoesToTheLowest,
        TieGoesToTheLast,
        MoveNamedByItsLowestTile,
        BonusMissed,
        PairsLeftOnTheBoard,
        ScoreIsNotSquared,
    ]) {
        let engines = move |board: &Position| only(Wrong::new(board, bug));
        assert_caught::<GreedyGames>(bug, &engines, |games| games.0[0].grid());
        assert_suite_catches("samegame", bug, |games: &Games| {
            let mut output = Vec::new();
            for (number, board) in (1..).zip(&games.0) {
                Line::Game(number).write(&mut output);
                let mut game = Wrong::new(board, bug);
                for number in 1.. {
                    match game.play(&GreedyMove, None) {
                        GreedyReply::Took { group, points } => {
                            Line::Move { number, group, points }.write(&mut output)
                        }
                        GreedyReply::Ended { score, remaining } => {
                            Line::End { score, remaining }.write(&mut output);
                            break;
                        }
                    }
                }
            }
            output
        });
    }
}

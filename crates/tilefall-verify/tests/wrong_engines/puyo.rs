//! Puyo planners and simulators, gone wrong. Only a planner prints what a judge could fail.

use tilefall_core::puyo::{Chain, Pair, Target};
use tilefall_core::{Cell, Colour, EMPTY, Step, Tiles};
use tilefall_formats::puyo::write_plan;
use tilefall_lockstep::games::puyo::{DropMove, DropReply, Drops, Plans};
use tilefall_lockstep::generate::boards;
use tilefall_lockstep::harness::{Player, Watch};

use self::Bug::*;
use crate::{and_none, assert_caught, assert_suite_catches, only};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    TopAndBottomSwapped,
    FillerHasTheTilesColour,
    FillerPopsAFinishedNeighbour,
    GravityAfterEachGroup,
    OnlyFourOfAGroupPop,
    ChainsStopAfterOneLink,
    NothingPopsAboveTheTopRow,
}

/// Builds each run from the left, and spends the fillers on its first tile or, wrongly, its last.
fn plan(target: &Target, bug: Option<Bug>) -> Vec<Pair> {
    let grid = target.grid();
    let mut drops = Vec::new();
    let tiles: Vec<Cell> = grid.tiles().collect();
    for run in tiles.chunk_by(|a, b| b.column <= a.column + 1) {
        let odd = run.len() % 2;
        let late = bug == Some(FillerPopsAFinishedNeighbour);
        let (early_odd, rest) = run.split_at(if late { 0 } else { odd });
        for tiles in early_odd.chunks(1).chain(rest.chunks(2)) {
            let column = tiles[0].column;
            let bottom = grid[tiles[0]];
            let vertical = |top, bottom| match bug {
                Some(TopAndBottomSwapped) => Pair::Vertical { column, top: bottom, bottom: top },
                _ => Pair::Vertical { column, top, bottom },
            };
            let filler = if bottom == 1 && bug != Some(FillerHasTheTilesColour) { 2 } else { 1 };
            match *tiles {
                [_, next] if next.column == column => drops.push(vertical(grid[next], bottom)),
                [_, next] => {
                    drops.push(Pair::Horizontal { column, left: bottom, right: grid[next] })
                }
                _ => drops.extend([bottom, filler, filler].map(|bottom| vertical(filler, bottom))),
            }
        }
    }
    drops
}

struct Wrong {
    columns: Vec<Vec<Colour>>,
    rows: usize,
    bug: Option<Bug>,
}

impl Wrong {
    fn new(start: &Target, bug: Option<Bug>) -> Self {
        Self { columns: boards::stacks(start.grid()), rows: start.grid().height(), bug }
    }

    fn popping(&self) -> Vec<Cell> {
        let mut unseen = self.to_grid();
        let mut popping = Vec::new();
        let ceiling =
            if self.bug == Some(NothingPopsAboveTheTopRow) { self.rows } else { usize::MAX };
        for start in unseen.cells() {
            let colour = unseen[start];
            let mut pending = vec![start];
            let mut group = Vec::new();
            while let Some(cell) = pending.pop() {
                if colour != EMPTY && unseen.get(cell) == colour && cell.row < ceiling {
                    unseen[cell] = EMPTY;
                    group.push(cell);
                    pending.extend(boards::neighbours(cell));
                }
            }
            if group.len() >= 4 && (popping.is_empty() || self.bug != Some(GravityAfterEachGroup)) {
                group.truncate(if self.bug == Some(OnlyFourOfAGroupPop) { 4 } else { usize::MAX });
                popping.extend(group);
            }
        }
        popping
    }
}

impl Player<DropMove> for Wrong {
    fn play(&mut self, &DropMove(pair): &DropMove, watch: Option<Watch<'_>>) -> DropReply {
        let watch = watch.unwrap();
        let mut chain = Chain::default();
        match pair {
            Pair::Vertical { column, top, bottom } => self.columns[column].extend([bottom, top]),
            Pair::Horizontal { column, left, right } => {
                self.columns[column].push(left);
                self.columns[column + 1].push(right);
            }
        }
        watch(Step::Land, self);
        loop {
            let popping = self.popping();
            if popping.is_empty() || chain.links == 1 && self.bug == Some(ChainsStopAfterOneLink) {
                return DropReply(Ok(chain));
            }
            chain = Chain { links: chain.links + 1, popped: chain.popped + popping.len() };
            popping.iter().for_each(|cell| self.columns[cell.column][cell.row] = EMPTY);
            watch(Step::Pop, self);
            self.columns.iter_mut().for_each(|tiles| tiles.retain(|&colour| colour != EMPTY));
            watch(Step::Fall, self);
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

impl Tiles for Wrong {
    fn width(&self) -> usize {
        self.columns.len()
    }

    fn height(&self) -> usize {
        let tops = self.columns.iter().filter_map(|tiles| tiles.iter().rposition(|&c| c != EMPTY));
        tops.map(|row| row + 1).fold(self.rows, usize::max)
    }

    fn get(&self, cell: Cell) -> Colour {
        self.columns.get(cell.column).and_then(|tiles| tiles.get(cell.row)).map_or(EMPTY, |&c| c)
    }
}

#[test]
fn wrong_planners_are_caught() {
    for bug in
        and_none(&[TopAndBottomSwapped, FillerHasTheTilesColour, FillerPopsAFinishedNeighbour])
    {
        assert_caught::<Plans>(bug, &move |target| plan(target, bug), Target::grid);
        assert_suite_catches("puyo", bug, |target: &Target| {
            let mut output = Vec::new();
            write_plan(&plan(target, bug), &mut output);
            output
        });
    }
}

#[test]
fn wrong_simulators_are_caught() {
    for bug in and_none(&[
        GravityAfterEachGroup,
        OnlyFourOfAGroupPop,
        ChainsStopAfterOneLink,
        NothingPopsAboveTheTopRow,
    ]) {
        let engines = move |start: &Target| only(Wrong::new(start, bug));
        assert_caught::<Drops>(bug, &engines, |replay| replay.start.grid());
    }
}

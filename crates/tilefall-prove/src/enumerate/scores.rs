//! This module compares the engine's scores with their specifications.

use tilefall_core::tsu::{Attack, Chain, GARBAGE, HEIGHT, Layout, Pop, Puyo, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid, MAX_SIDE};
use tilefall_engine::internals::{SIDE, SimdLevel, end_points, penalty};
use tilefall_engine::samegame::{Rules, points};
use tilefall_engine::tsu::{Field, attack};

use crate::cells::Board;
use crate::picture;
use crate::proof::claim::Kernel;
use crate::spec::{self, LONGEST_CHAIN, VISIBLE_ROWS};
use crate::verdict::{Counterexample, Failure};

fn refuted(what: &str, board: &Board, confirmed_on: Vec<&'static str>) -> Failure {
    let board = picture::alone(&board.0);
    let difference = format!("{what}\n\n{board}");
    Failure::Refuted(Counterexample { board, difference, confirmed_on })
}

/// Checks a move of every size, and an ending with every number of tiles of one colour, up to the
/// largest board. It also checks every split of up to 256 tiles into two to seven colours in which
/// all but the first have equal counts.
pub(crate) fn samegame(kernel: Kernel) -> Result<u64, Failure> {
    let mut cases = 0;
    for &rules in Rules::ALL {
        let mut compare = |what: &str, counts: &[usize], actual: i64, expected: i64| {
            cases += 1;
            if actual == expected {
                Ok(())
            } else {
                Err(wrong_points(rules, what, counts, actual, expected))
            }
        };
        for size in 2..=MAX_SIDE * MAX_SIDE {
            let given = match kernel {
                Kernel::Shipped => size,
                Kernel::Wrong => size % 256,
            };
            compare("Removing", &[size], points(rules, given), spec::move_points(rules, size))?;
        }
        let mut ending = |counts: &[usize]| {
            let actual = end_points(rules, counts.iter().sum(), || penalty(counts.iter().copied()));
            let expected = spec::end_points(rules, counts);
            compare("Ending with", counts, actual, expected)
        };
        (0..=MAX_SIDE * MAX_SIDE).try_for_each(|left| ending(&[left]))?;
        for (others, first) in
            (1..7).flat_map(|others| (0..=SIDE * SIDE).map(move |first| (others, first)))
        {
            for each in 0..=(SIDE * SIDE - first) / others {
                ending(&[first, each, each, each, each, each, each][..=others])?;
            }
        }
    }
    Ok(cases)
}

#[cold]
fn wrong_points(rules: Rules, what: &str, counts: &[usize], actual: i64, expected: i64) -> Failure {
    let what = format!(
        "{what} {counts:?} tiles of each colour scores {actual} under the `{}` rules, not {expected}. \
        This board has them, or the first 256.",
        rules.name()
    );
    let mut tiles =
        (1..).zip(counts).flat_map(|(colour, &count)| std::iter::repeat_n(colour, count));
    refuted(&what, &Board::constant(|_| tiles.next().unwrap_or(EMPTY)), Vec::new())
}

/// A Tsu field in which some groups pop. Garbage fills the rest, so nothing floats.
#[derive(Clone)]
struct Groups {
    grid: Grid,
    sizes: Vec<usize>,
    colours: Vec<Colour>,
}

impl Groups {
    fn none() -> Self {
        let grid = Grid::from_fn(WIDTH, HEIGHT, |_| GARBAGE);
        Self { grid, sizes: Vec::new(), colours: Vec::new() }
    }

    /// Adds a group that touches no other of its colour, if it finds room for one. It takes the
    /// first free cells along a line that winds through the visible rows.
    fn with(&self, colour: Colour, size: usize) -> Option<Self> {
        let line = (0..WIDTH * VISIBLE_ROWS).map(|n| {
            let row = n / WIDTH;
            let along = n % WIDTH;
            Cell::new(if row.is_multiple_of(2) { along } else { WIDTH - 1 - along }, row)
        });
        let is_free = |&cell: &Cell| {
            self.grid[cell] == GARBAGE && spec::neighbours(cell).all(|c| self.grid.get(c) != colour)
        };
        let free: Vec<Cell> = line.filter(is_free).collect();
        let cells = free.iter().find_map(|&start| {
            let mut cells = vec![start];
            while cells.len() < size {
                let joins = |cell: &&Cell| {
                    !cells.contains(cell) && spec::neighbours(**cell).any(|c| cells.contains(&c))
                };
                cells.push(*free.iter().find(joins)?);
            }
            Some(cells)
        })?;
        let mut more = self.clone();
        cells.into_iter().for_each(|cell| more.grid[cell] = colour);
        more.sizes.push(size);
        if !more.colours.contains(&colour) {
            more.colours.push(colour);
        }
        Some(more)
    }

    /// Visits every way to add groups that are no smaller than the last. `next_colour` gives a
    /// group's colour from the number of groups before it.
    fn extend<E>(
        &self,
        next_colour: &dyn Fn(usize) -> Option<Colour>,
        visit: &mut dyn FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(colour) = next_colour(self.sizes.len()) else { return Ok(()) };
        for more in (*self.sizes.last().unwrap_or(&4)..).map_while(|size| self.with(colour, size)) {
            visit(&more)?;
            more.extend(next_colour, visit)?;
        }
        Ok(())
    }

    /// Visits every list of sizes for one to five groups of different colours. Then, in each colour,
    /// it visits every list of sizes that it finds room for.
    fn for_each<E>(mut visit: impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        let colours = Puyo::ALL.map(|puyo| puyo as Colour);
        Self::none().extend(&|before| colours.get(before).copied(), &mut visit)?;
        colours
            .into_iter()
            .try_for_each(|colour| Self::none().extend(&|_| Some(colour), &mut visit))
    }

    /// Returns what this field should score as step number `step` of a chain, for any `step`.
    fn expected(&self) -> impl Fn(u32) -> Pop {
        let is_puyo = |cell| ![EMPTY, GARBAGE].contains(&self.grid.get(cell));
        let pops = |&cell: &Cell| {
            cell.row < VISIBLE_ROWS && !is_puyo(cell) && spec::neighbours(cell).any(is_puyo)
        };
        let garbage = self.grid.cells().filter(pops).count();
        move |step| spec::tsu_step(step, &self.sizes, self.colours.len(), garbage)
    }

    fn layout(&self) -> Layout {
        Layout::of(&self.grid).expect("the grid is a Tsu field")
    }
}

/// Plays each field of [`Groups::for_each`] as every step of a chain, on every back end.
pub(crate) fn tsu(kernel: Kernel) -> Result<u64, Failure> {
    const EARLIER_POINTS: u32 = 100_000;
    let mut cases = 0;
    Groups::for_each(|groups| {
        let layout = groups.layout();
        let expected = groups.expected();
        for backend in SimdLevel::available().map(|level| level.backend()) {
            let field = Field::with_backend(&layout, backend).expect("the back end is available");
            for step in 1..=LONGEST_CHAIN {
                let links = match kernel {
                    Kernel::Shipped => step - 1,
                    Kernel::Wrong => (step - 1).min(LONGEST_CHAIN - 2),
                };
                let mut chain = Chain { links, score: EARLIER_POINTS };
                let actual = { field }.pop(&mut chain);
                let pop = expected(step);
                let after = Chain { links: step, score: EARLIER_POINTS + pop.score };
                if (actual, chain) != (Some(pop), after) {
                    let what = format!(
                        "Step {step} of a chain is scored wrongly on this field, where {GARBAGE} is \
                        garbage.\nexpected: {:?}, {after:?}\nactual:   {actual:?}, {chain:?}",
                        Some(pop)
                    );
                    let board = Board::constant(|cell| groups.grid.get(cell));
                    return Err(refuted(&what, &board, vec![backend.name()]));
                }
                cases += 1;
            }
        }
        Ok(())
    })?;
    // No chain can score more than every puyo at the highest bonus.
    for score in 0..=(10 * WIDTH * HEIGHT * 999) as u64 {
        let Attack { garbage, leftover } = attack(score);
        if leftover >= 70 || 70 * garbage + leftover != score {
            let difference =
                format!("{score} points send {garbage} garbage and leave {leftover}.\n");
            let found = Counterexample { board: String::new(), difference, confirmed_on: vec![] };
            return Err(Failure::Refuted(found));
        }
        cases += 1;
    }
    Ok(cases)
}

#[test]
fn the_fields_have_every_list_of_sizes_for_different_colours() {
    fn lists(groups: usize, smallest: usize, room: usize) -> usize {
        let longer = |size| 1 + lists(groups - 1, size, room - size);
        if groups == 0 { 0 } else { (smallest..=room).map(longer).sum() }
    }
    let mut visited = 0;
    let colours = |before| (before < 5).then_some(before as Colour + 1);
    let counted: Result<(), ()> = Groups::none().extend(&colours, &mut |_| {
        visited += 1;
        Ok(())
    });
    assert_eq!((counted, visited), (Ok(()), lists(5, 4, 72)));
}

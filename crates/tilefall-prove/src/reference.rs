//! This module tests the specifications against the reference on random boards, which ties the
//! proofs to the originals.

use std::fmt::Debug;

use tilefall_core::samegame::Rules;
use tilefall_core::tsu::{self, Chain, GARBAGE, Layout};
use tilefall_core::{Cell, EMPTY, Grid, Position, Rng, Step, Tiles};
use tilefall_reference::samegame::{Game, move_score};
use tilefall_reference::tsu::Field;

use crate::cells::{Board, Cells, Input, every_cell};
use crate::symbolic::Bit;
use crate::verdict::Failure;
use crate::{samples, spec};

const BOARDS: u64 = 200;
const FIELDS: u64 = 400;

pub(crate) fn check() -> Result<u64, Failure> {
    let rng = &mut Rng::new(2);
    (0..BOARDS).try_for_each(|_| check_samegame(rng))?;
    (0..FIELDS).try_for_each(|_| check_tsu(rng))?;
    Ok(BOARDS + FIELDS)
}

fn agree<T: PartialEq + Debug>(
    name: &str,
    grid: &Grid,
    spec: T,
    reference: T,
) -> Result<(), Failure> {
    if spec == reference {
        return Ok(());
    }
    Err(Failure::Unproved(format!(
        "`spec::{name}` and the reference differ on this board:\n\n{grid}"
    )))
}

fn set(has: impl Fn(Cell) -> bool) -> Cells {
    Cells::from_fn(|cell| Bit::from(has(cell)))
}

fn board_of(tiles: &dyn Tiles) -> Board {
    Board::constant(|cell| tiles.get(cell))
}

fn check_samegame(rng: &mut Rng) -> Result<(), Failure> {
    let (grid, Input { board, marked }) = &samples::random_input(rng);
    let position = Position::new(grid.clone()).expect("a sample is at rest");
    let mut game = Game::new(&position, Rules::Standard);
    let groups: Vec<_> = every_cell().map(|cell| (cell, game.group_cells(cell))).collect();
    let whose_group = |test: &dyn Fn(Cell, &[Cell]) -> bool| {
        let mut answers = groups.iter().map(|(cell, group)| test(*cell, group));
        Cells::from_fn(|_| Bit::from(answers.next() == Some(true)))
    };

    for side in [spec::above, spec::right_of] {
        let expected = whose_group(&|cell, group| group.contains(&side(cell)));
        agree("equal_to", grid, spec::equal_to(board, side), expected)?;
    }
    for size in 2..=4 {
        let expected = whose_group(&|_, group| group.len() >= size);
        agree("in_groups_of", grid, spec::in_groups_of(board, size), expected)?;
    }
    let filled = whose_group(&|cell, group| {
        marked.contains(cell) || group.iter().any(|&c| marked.contains(c))
    });
    agree("groups_of", grid, spec::groups_of(board, marked), filled)?;

    let holes: Vec<Cell> = every_cell().filter(|&cell| marked.contains(cell)).collect();
    let mut fallen = None;
    game.remove(&holes, |step, tiles| {
        if step == Step::Fall {
            fallen = Some(board_of(tiles));
        }
    });
    let after_fall = spec::fall(board, marked);
    agree("fall", grid, Some(after_fall), fallen)?;
    agree("close_columns", grid, spec::close_columns(&after_fall), board_of(game.grid()))?;

    // Few tiles are left on the second board, and none on the third.
    let few = samples::settled_grid(rng, 4, 3, 7);
    for grid in [grid, &few, &Grid::new(1, 1)] {
        let position = Position::new(grid.clone()).expect("a sample is at rest");
        let counts: Vec<usize> = grid.colour_counts().into_iter().map(|(_, count)| count).collect();
        for &rules in Rules::ALL {
            let ending = Game::new(&position, rules).final_score();
            let size = 2 + grid.tile_count();
            agree("end_points", grid, spec::end_points(rules, &counts), ending)?;
            agree("move_points", grid, spec::move_points(rules, size), move_score(rules, size))?;
        }
    }
    Ok(())
}

fn check_tsu(rng: &mut Rng) -> Result<(), Failure> {
    let grid = &samples::settled_grid(rng, tsu::WIDTH, tsu::HEIGHT, GARBAGE);
    let step = 1 + rng.below(spec::LONGEST_CHAIN as usize) as u32;
    let field = board_of(grid);
    let layout = Layout::of(grid).expect("the grid is a Tsu field");
    let mut popped = set(|_| false);
    let pop = Field::new(&layout).pop(&mut Chain { links: step - 1, score: 0 }, |step, tiles| {
        if step == Step::Pop {
            popped = set(|cell| grid.get(cell) != EMPTY && tiles.get(cell) == EMPTY);
        }
    });
    let puyos = spec::popping_puyos(&field);
    let garbage = spec::popping_garbage(&field, &puyos);
    let [popped_puyos, popped_garbage] = [false, true]
        .map(|is| set(|cell| popped.contains(cell) && (grid.get(cell) == GARBAGE) == is));
    agree("popping_puyos", grid, puyos, popped_puyos)?;
    agree("popping_garbage", grid, garbage, popped_garbage)?;

    let count = |cells: &Cells| every_cell().filter(|&cell| cells.contains(cell)).count();
    let popping = Board::from_fn(|cell| field.at(cell).only_if(puyos.has(cell)));
    let mut unseen = puyos;
    let mut sizes = Vec::new();
    let mut colours = Vec::new();
    while let Some(first) = every_cell().find(|&cell| unseen.contains(cell)) {
        let group = spec::groups_of(&popping, &set(|cell| cell == first));
        unseen = set(|cell| unseen.contains(cell) && !group.contains(cell));
        sizes.push(count(&group));
        if !colours.contains(&grid[first]) {
            colours.push(grid[first]);
        }
    }
    let scored =
        (!sizes.is_empty()).then(|| spec::tsu_step(step, &sizes, colours.len(), count(&garbage)));
    agree("tsu_step", grid, scored, pop)
}

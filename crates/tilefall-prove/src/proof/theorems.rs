//! The theorems. Each names a shipped kernel, what it should return, and a wrong use of it.

use tilefall_core::{Cell, Colour, tsu};
use tilefall_engine::internals::{
    Bits, ColumnShifts, EqualNeighbours, Isa, Plane, Popping, Round, SIDE, cells_with_code,
    close_columns, close_lowest_holes, close_lowest_runs, fall_by_runs, occupied, without,
};

use super::claim::{Claim, Theorem};
use crate::cells::{Board, Cells, Input, every_cell};
use crate::spec;
use crate::symbolic::path::{assume, known_value, learn};
use crate::symbolic::{Bit, Symbolic, SymbolicPlane, any};

type Planes<I> = [<I as Isa>::Plane; 3];

pub(crate) struct Colours;

impl Theorem for Colours {
    const HOLDS_BY_IDENTITY: bool = true;

    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, _: I::Plane) -> Vec<I::Plane> {
        let by_code = (0..8).map(|code| cells_with_code(board, code));
        by_code.chain([occupied(board)]).collect()
    }

    /// It reads the planes in the wrong order.
    fn wrong<I: ColumnShifts>(isa: I, [a, b, c]: Planes<I>, marked: I::Plane) -> Vec<I::Plane> {
        Self::kernel(isa, [a, c, b], marked)
    }

    fn claims(Input { board, .. }: &Input, output: &[Cells]) -> Vec<Claim> {
        let by_code = (0..8).map(|code| {
            let expected = Cells::from_fn(|cell| board.at(cell).is(code as Colour));
            Claim::set(&format!("the cells with code {code}"), output[code], expected)
        });
        let tiles = Cells::from_fn(|cell| board.at(cell).is_tile());
        by_code.chain([Claim::set("the tiles", output[8], tiles)]).collect()
    }
}

pub(crate) struct Neighbours;

impl Theorem for Neighbours {
    const HOLDS_BY_IDENTITY: bool = true;

    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, _: I::Plane) -> Vec<I::Plane> {
        let equal = EqualNeighbours::new(board);
        vec![equal.up, equal.right]
    }

    /// It ignores a bit of the colour.
    fn wrong<I: ColumnShifts>(isa: I, [a, b, _]: Planes<I>, marked: I::Plane) -> Vec<I::Plane> {
        Self::kernel(isa, [a, b, b], marked)
    }

    fn claims(Input { board, .. }: &Input, output: &[Cells]) -> Vec<Claim> {
        let [up, right] = [spec::above, spec::right_of].map(|side| spec::equal_to(board, side));
        vec![
            Claim::set("the tiles that equal the one above", output[0], up),
            Claim::set("the tiles that equal the one to the right", output[1], right),
        ]
    }
}

pub(crate) struct GroupsOf<const SIZE: usize>;

impl<const SIZE: usize> Theorem for GroupsOf<SIZE> {
    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, _: I::Plane) -> Vec<I::Plane> {
        let tests =
            [EqualNeighbours::in_twos, EqualNeighbours::in_threes, EqualNeighbours::in_fours];
        vec![tests[SIZE - 2](EqualNeighbours::new(board))]
    }

    /// It loses the top row.
    fn wrong<I: ColumnShifts>(isa: I, board: Planes<I>, marked: I::Plane) -> Vec<I::Plane> {
        vec![Self::kernel(isa, board, marked)[0].up().down()]
    }

    fn claims(Input { board, .. }: &Input, output: &[Cells]) -> Vec<Claim> {
        let name = format!("the tiles in groups of {SIZE} or more");
        vec![Claim::set(&name, output[0], spec::in_groups_of(board, SIZE))]
    }
}

/// Returns a bound for the groups of the marked cells. For constants it is those groups. Otherwise
/// it is any closed set that has the marked cells, and the groups are one such set.
fn any_closed_set(input @ Input { board, marked }: &Input) -> Cells {
    if input.is_constant() {
        return spec::groups_of(board, marked);
    }
    let set = Cells::unknown();
    let grown = spec::grow(board, &set);
    every_cell()
        .for_each(|cell| assume((marked.has(cell) | grown.has(cell)).implies(set.has(cell))));
    set
}

pub(crate) struct FillRound;

impl Theorem for FillRound {
    const MARKED: &str = "start";

    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, start: I::Plane) -> Vec<I::Plane> {
        let equal = EqualNeighbours::new(board);
        vec![equal.spread(start), equal.head_start(start)]
    }

    /// It also takes the cell above, whatever that holds.
    fn wrong<I: ColumnShifts>(isa: I, board: Planes<I>, start: I::Plane) -> Vec<I::Plane> {
        Self::kernel(isa, board, start | start.up())
    }

    fn claims(input @ Input { board, marked }: &Input, output: &[Cells]) -> Vec<Claim> {
        let groups = any_closed_set(input);
        vec![
            Claim::between("the cells after a round", output[0], spec::grow(board, marked), groups),
            Claim::between("the cells after the head start", output[1], *marked, groups),
        ]
    }
}

/// The whole loop of `flood_fill`, or of `flood_fill_from`. It rests on [`FillRound`].
pub(crate) struct FloodFill<const HEAD_START: bool>;

/// Each round that changes the set adds a cell to it, so no more rounds than this can.
const CHANGING_ROUNDS: usize = SIDE * SIDE;

impl<const HEAD_START: bool> Theorem for FloodFill<HEAD_START> {
    const MARKED: &str = "start";
    const LOOP_BOUND: usize = CHANGING_ROUNDS + 1;
    const IS_INDUCTIVE: bool = true;
    const HOLDS_BY_IDENTITY: bool = true;

    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, start: I::Plane) -> Vec<I::Plane> {
        let equal = EqualNeighbours::new(board);
        vec![if HEAD_START { equal.flood_fill_from(start) } else { equal.flood_fill(start) }]
    }

    /// It stops after two rounds, which the induction must not accept.
    fn wrong<I: ColumnShifts>(_: I, board: Planes<I>, start: I::Plane) -> Vec<I::Plane> {
        let equal = EqualNeighbours::new(board);
        vec![equal.spread(equal.spread(if HEAD_START { equal.head_start(start) } else { start }))]
    }

    fn claims(input @ Input { board, marked }: &Input, output: &[Cells]) -> Vec<Claim> {
        let filled = output[0];
        let groups = any_closed_set(input);
        // A closed set that has the start has its groups.
        let either = Cells::from_fn(|cell| marked.has(cell) | filled.has(cell));
        let at_least = if input.is_constant() { groups } else { spec::grow(board, &either) };
        vec![Claim::between("the filled cells", filled, at_least, groups)]
    }

    fn induction(
        board: [SymbolicPlane; 3],
        start: SymbolicPlane,
    ) -> impl Fn(&[SymbolicPlane]) -> bool {
        let equal = EqualNeighbours::new(board);
        let first = if HEAD_START { equal.head_start(start) } else { start };
        // A loop may run several rounds between tests, and so a few more than it needs.
        let sets = std::iter::successors(Some(first), |&set| Some(equal.spread(set)));
        let sets: Vec<_> = sets.take(CHANGING_ROUNDS + 8).collect();
        let is_fixed: Vec<Bit> = sets.windows(2).map(|two| (two[0] ^ two[1]).emptiness()).collect();
        is_fixed[CHANGING_ROUNDS..].iter().copied().for_each(learn);
        move |output| {
            let fixed = is_fixed.iter().position(|&bit| known_value(bit) == Some(true));
            fixed.is_some_and(|rounds| sets[rounds..].contains(&output[0]))
        }
    }
}

/// `Isa::fall` as most back ends have it, which rests on [`CellRound`], or `fall_by_runs`, which
/// rests on [`RunRound`].
pub(crate) struct Fall<const BY_RUNS: bool>;

impl<const BY_RUNS: bool> Theorem for Fall<BY_RUNS> {
    const MARKED: &str = "holes";
    /// A column has at most 16 holes, in at most 8 runs.
    const LOOP_BOUND: usize = if BY_RUNS { SIDE / 2 } else { SIDE };
    const IS_INDUCTIVE: bool = true;
    /// Sixteen rounds shift every hole out, so its bound needs no solver.
    const HOLDS_BY_IDENTITY: bool = !BY_RUNS;

    fn admit(input: &Input) -> Input {
        Input { board: spec::without_floating_tiles(&input.board), ..*input }
    }

    fn kernel<I: ColumnShifts>(isa: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        if BY_RUNS { fall_by_runs(isa, board, holes) } else { isa.fall(board, holes) }.to_vec()
    }

    /// It misses a hole in the top row.
    fn wrong<I: ColumnShifts>(isa: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        Self::kernel(isa, board, holes.up().down())
    }

    fn claims(Input { board, marked }: &Input, output: &[Cells]) -> Vec<Claim> {
        vec![Claim::board("the board after the fall", output, spec::fall(board, marked))]
    }

    fn induction(
        board: [SymbolicPlane; 3],
        holes: SymbolicPlane,
    ) -> impl Fn(&[SymbolicPlane]) -> bool {
        let play = |planes, holes| {
            if BY_RUNS {
                return close_lowest_runs(Symbolic, planes, holes);
            }
            let (planes, holes) = close_lowest_holes(planes, holes);
            Round { planes, higher: holes, holes }
        };
        let first = play(if BY_RUNS { board } else { without(board, holes) }, holes);
        let rounds = std::iter::successors(Some(first), |last| Some(play(last.planes, last.holes)));
        // A loop may run several rounds between tests, and so a few more than it needs.
        let rounds: Vec<_> = rounds.take(Self::LOOP_BOUND + 8).collect();
        move |output| {
            let is_last =
                |round: &&Round<SymbolicPlane>| known_value(round.higher.emptiness()) == Some(true);
            rounds.iter().filter(is_last).any(|round| round.planes == output)
        }
    }
}

/// One round of the default `Isa::fall`, after the holes are emptied. It leaves a board that it would
/// accept again, with empty holes that lead to the same end.
pub(crate) struct CellRound;

impl Theorem for CellRound {
    const MARKED: &str = "holes";

    fn admit(input @ Input { board, marked }: &Input) -> Input {
        Input { board: spec::resting_on_holes(board, marked), ..*input }
    }

    fn kernel<I: ColumnShifts>(_: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        let ([a, b, c], holes) = close_lowest_holes(without(board, holes), holes);
        vec![a, b, c, holes]
    }

    /// It does not empty the holes.
    fn wrong<I: ColumnShifts>(_: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        let ([a, b, c], holes) = close_lowest_holes(board, holes);
        vec![a, b, c, holes]
    }

    fn claims(Input { board, marked }: &Input, output: &[Cells]) -> Vec<Claim> {
        let after = Board([output[0], output[1], output[2]]);
        let holes = output[3];
        let end = spec::fall(board, marked);
        let done = |board: Board| {
            Board::from_fn(|cell| board.at(cell).only_if(!any(holes.0[cell.column])))
        };
        let emptied = Board::from_fn(|cell| after.at(cell).only_if(!holes.has(cell)));
        vec![
            Claim::board("the holes being empty", &after.0, emptied),
            Claim::board(
                "the tiles being held up",
                &after.0,
                spec::resting_on_holes(&after, &holes),
            ),
            Claim::board("the columns that a round finishes", &done(after).0, done(end)),
            Claim::board("the end that a round leads to", &spec::fall(&after, &holes).0, end),
        ]
    }
}

/// One round of `fall_by_runs`. It leaves a board at rest, with holes that lead to the same end.
pub(crate) struct RunRound;

impl Theorem for RunRound {
    const MARKED: &str = "holes";

    fn admit(input: &Input) -> Input {
        Fall::<true>::admit(input)
    }

    fn kernel<I: ColumnShifts>(isa: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        let Round { planes: [a, b, c], higher, holes } = close_lowest_runs(isa, board, holes);
        vec![a, b, c, higher, holes]
    }

    /// It leaves the higher holes where they were.
    fn wrong<I: ColumnShifts>(isa: I, board: Planes<I>, holes: I::Plane) -> Vec<I::Plane> {
        let Round { planes: [a, b, c], higher, .. } = close_lowest_runs(isa, board, holes);
        vec![a, b, c, higher, higher]
    }

    fn claims(Input { board, marked }: &Input, output: &[Cells]) -> Vec<Claim> {
        let after = Board([output[0], output[1], output[2]]);
        let higher = output[3];
        let holes = output[4];
        let end = spec::fall(board, marked);
        let done = |board: Board| {
            Board::from_fn(|cell| board.at(cell).only_if(!any(higher.0[cell.column])))
        };
        vec![
            Claim::board("the columns that a round finishes", &done(after).0, done(end)),
            Claim::board("the board being at rest", &after.0, spec::without_floating_tiles(&after)),
            Claim::board("the end that a round leads to", &spec::fall(&after, &holes).0, end),
        ]
    }
}

pub(crate) struct CloseColumns;

impl Theorem for CloseColumns {
    const HOLDS_BY_IDENTITY: bool = true;

    /// A column with no tile on the floor is empty.
    fn admit(input: &Input) -> Input {
        let columns = spec::standing_columns(&input.board);
        let stands: [Bit; SIDE] = std::array::from_fn(|column| columns.contains(&column).into());
        let board = Board::from_fn(|cell| input.board.at(cell).only_if(stands[cell.column]));
        Input { board, ..*input }
    }

    fn kernel<I: ColumnShifts>(isa: I, board: Planes<I>, _: I::Plane) -> Vec<I::Plane> {
        close_columns(isa, board).to_vec()
    }

    /// It loses the last column.
    fn wrong<I: ColumnShifts>(isa: I, board: Planes<I>, marked: I::Plane) -> Vec<I::Plane> {
        Self::kernel(isa, board.map(|plane| plane.right().left()), marked)
    }

    fn claims(Input { board, .. }: &Input, output: &[Cells]) -> Vec<Claim> {
        vec![Claim::board("the board after closing", output, spec::close_columns(board))]
    }
}

/// A chain step, on whole planes as the portable back end has them, or on narrow ones.
pub(crate) struct TsuStep<const NARROW: bool>;

impl<const NARROW: bool> Theorem for TsuStep<NARROW> {
    const IS_NARROW: bool = NARROW;

    /// The field is 6x13, nothing has the code 7, and nothing floats.
    fn admit(input: &Input) -> Input {
        let board = Board::from_fn(|cell| {
            let code = input.board.at(cell);
            let is_inside = cell.column < tsu::WIDTH && cell.row < tsu::HEIGHT;
            code.only_if(Bit::from(is_inside) & !code.is(7))
        });
        Input { board: spec::without_floating_tiles(&board), ..*input }
    }

    /// The last plane has a cell if there is a step.
    fn kernel<I: ColumnShifts>(isa: I, field: Planes<I>, _: I::Plane) -> Vec<I::Plane> {
        match Popping::find(isa, field) {
            Some(step @ Popping { puyos, garbage, equal, .. }) => {
                let up = equal.up & puyos;
                let right = equal.right & puyos;
                vec![puyos, garbage, step.holes(), up, right, isa.load(&Bits([1, 0, 0, 0]))]
            }
            None => vec![isa.load(&Bits::default()); 6],
        }
    }

    /// It also pops garbage in the hidden row.
    fn wrong<I: ColumnShifts>(isa: I, field: Planes<I>, marked: I::Plane) -> Vec<I::Plane> {
        let hidden = isa.load(&Bits::from_columns([1 << spec::VISIBLE_ROWS; SIDE]));
        let mut output = Self::kernel(isa, field, marked);
        output[1] = output[1] | output[0].up() & hidden & field[1] & field[2];
        output
    }

    fn claims(Input { board: field, .. }: &Input, output: &[Cells]) -> Vec<Claim> {
        let puyos = spec::popping_puyos(field);
        // The later claims build on the output that the earlier ones prove right.
        let garbage = spec::popping_garbage(field, &output[0]);
        let holes = Cells::from_fn(|cell| output[0].has(cell) | output[1].has(cell));
        let [up, right] = [spec::above, spec::right_of].map(|side| {
            let equal = spec::equal_to(field, side);
            Cells::from_fn(|cell| output[0].has(cell) & output[0].has(side(cell)) & equal.has(cell))
        });
        let pops = any(every_cell().map(|cell| output[0].has(cell)));
        let is_step = Cells::from_fn(|cell| pops & Bit::from(cell == Cell::new(0, 0)));
        vec![
            Claim::set("the puyos that pop", output[0], puyos),
            Claim::set("the garbage that pops", output[1], garbage),
            Claim::set("the holes", output[2], holes),
            Claim::set("the popping puyos that are joined to the one above", output[3], up),
            Claim::set(
                "the popping puyos that are joined to the one to the right",
                output[4],
                right,
            ),
            Claim::set("whether there is a step, as one cell", output[5], is_step),
        ]
    }
}

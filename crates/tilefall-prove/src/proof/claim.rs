//! What a theorem consists of: two kernels, and claims about their output.

use tilefall_engine::internals::{ColumnShifts, SIDE};

use crate::cells::{Board, Cells, Input};
use crate::symbolic::{Bit, SymbolicPlane};

/// A claim about one kernel on every input.
pub(crate) trait Theorem: 'static {
    /// What [`Input::marked`] is to the kernel.
    const MARKED: &str = "marked";
    /// The number of times that the kernel may test one plane for being empty.
    const LOOP_BOUND: usize = SIDE;
    /// Whether [`Theorem::induction`] should cover every path.
    const IS_INDUCTIVE: bool = false;
    /// Whether the shipped kernel gives the very circuit that is expected, so that the solver is not
    /// asked. Any other theorem fails without a certificate.
    const HOLDS_BY_IDENTITY: bool = false;
    /// Whether the kernel runs on the planes of eight columns that `Isa::narrow` may give.
    const IS_NARROW: bool = false;

    /// Turns any input into one that the kernel accepts, and leaves those that it accepts as they
    /// are. The theorem is about all of those.
    fn admit(input: &Input) -> Input {
        *input
    }

    /// Calls the shipped code.
    fn kernel<I: ColumnShifts>(isa: I, board: [I::Plane; 3], marked: I::Plane) -> Vec<I::Plane>;

    /// Calls the shipped code in a way that the theorem must refute.
    fn wrong<I: ColumnShifts>(isa: I, board: [I::Plane; 3], marked: I::Plane) -> Vec<I::Plane>;

    /// Says what the kernel's output should be.
    fn claims(input: &Input, output: &[Cells]) -> Vec<Claim>;

    /// Returns a test of whether an output on this path is right by induction on other theorems.
    fn induction(
        _board: [SymbolicPlane; 3],
        _marked: SymbolicPlane,
    ) -> impl Fn(&[SymbolicPlane]) -> bool {
        |_| false
    }
}

/// A claim that some planes lie between two bounds. There is one plane for a set, or three for a board.
pub(crate) struct Claim {
    pub(super) name: String,
    pub(super) actual: Vec<Cells>,
    pub(super) at_least: Vec<Cells>,
    pub(super) at_most: Vec<Cells>,
}

impl Claim {
    pub(super) fn between(name: &str, actual: Cells, at_least: Cells, at_most: Cells) -> Self {
        let name = name.to_owned();
        Self { name, actual: vec![actual], at_least: vec![at_least], at_most: vec![at_most] }
    }

    pub(super) fn set(name: &str, actual: Cells, expected: Cells) -> Self {
        Self::between(name, actual, expected, expected)
    }

    pub(super) fn board(name: &str, actual: &[Cells], Board(expected): Board) -> Self {
        let at_least = expected.to_vec();
        let at_most = expected.to_vec();
        Self { name: name.to_owned(), actual: actual.to_vec(), at_least, at_most }
    }

    /// Returns the bits that must all be true, a column at a time.
    pub(super) fn goals(&self) -> impl Iterator<Item = Vec<Bit>> {
        let is_evident = self.actual == self.at_least && self.actual == self.at_most;
        (0..SIDE).filter(move |_| !is_evident).map(|column| {
            let goal = |row: usize, plane: usize| {
                let [low, bit, high] = [&self.at_least, &self.actual, &self.at_most]
                    .map(|planes| planes[plane].0[column][row]);
                low.implies(bit) & bit.implies(high)
            };
            let planes = || 0..self.at_least.len();
            (0..SIDE).flat_map(|row| planes().map(move |plane| goal(row, plane))).collect()
        })
    }

    /// Returns whether a claim about constants is true.
    pub(super) fn holds(&self) -> bool {
        self.goals().flatten().all(|goal| goal == Bit::TRUE)
    }
}

/// Which of a theorem's two kernels to run.
#[derive(Clone, Copy)]
pub(crate) enum Kernel {
    Shipped,
    Wrong,
}

impl Kernel {
    pub(super) fn run<T: Theorem, I: ColumnShifts>(
        self,
        isa: I,
        board: [I::Plane; 3],
        marked: I::Plane,
    ) -> Vec<I::Plane> {
        match self {
            Self::Shipped => T::kernel(isa, board, marked),
            Self::Wrong => T::wrong(isa, board, marked),
        }
    }
}

pub(super) fn cells(planes: &[SymbolicPlane]) -> Vec<Cells> {
    planes.iter().map(|plane| Cells(plane.columns())).collect()
}

//! A back end for the engine whose planes hold symbolic bits.
//!
//! This is the meaning that the proofs give to each operation. The `operations` check holds it to
//! the same definitions as the real back ends.

use std::array::from_fn;
use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::panic::Location;

use foldhash::HashMap;
use tilefall_engine::internals::{Bits, ColumnShifts, Isa, Plane, SIDE};

use super::circuit::{Bit, all, any};
use super::guesses;
use super::path::{self, Stop, decide};

/// The number of columns in a narrow plane.
pub(crate) const NARROW: usize = 8;

/// The bits of a column, from the floor up.
type Column = [Bit; SIDE];
const EMPTY: Column = [Bit::FALSE; SIDE];

/// A name for a column. The paths through a kernel repeat most of each other's work, and names make
/// that work a look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Lane {
    Constant(u16),
    Stored(u32),
}

#[derive(Default)]
struct Lanes {
    columns: Vec<Column>,
    names: HashMap<Column, Lane>,
    results: HashMap<(Operation, Lane, Lane), Lane>,
}

thread_local! {
    static LANES: RefCell<Lanes> = RefCell::default();
}

impl Lanes {
    fn name(&mut self, column: Column) -> Lane {
        let constant = |number, bit: &Bit| Some(2 * number + u16::from(bit.value()?));
        if let Some(number) = column.iter().rev().try_fold(0, constant) {
            return Lane::Constant(number);
        }
        *self.names.entry(column).or_insert_with(|| {
            self.columns.push(column);
            Lane::Stored(self.columns.len() as u32 - 1)
        })
    }

    fn column(&self, lane: Lane) -> Column {
        match lane {
            Lane::Constant(number) => from_fn(|row| Bit::from(number >> row & 1 == 1)),
            Lane::Stored(index) => self.columns[index as usize],
        }
    }

    fn apply(&mut self, operation: Operation, a: Lane, b: Lane) -> Lane {
        if let Some(&result) = self.results.get(&(operation, a, b)) {
            return result;
        }
        let result = self.name(operation.apply(self.column(a), self.column(b)));
        // There are too many pairs of constants to keep.
        if !matches!((a, b), (Lane::Constant(_), Lane::Constant(_))) {
            self.results.insert((operation, a, b), result);
        }
        result
    }
}

/// The operations that work on each column by itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And,
    Or,
    Xor,
    Up,
    Down,
    /// The sum as numbers, modulo 2^16.
    Add,
    /// Whether the sum overflows, in the floor's bit.
    Overflow,
    /// The mean as numbers, rounded up.
    Average,
    Count,
    /// Whether the column is empty, in the floor's bit.
    IsEmpty,
    DownBy,
}

impl Operation {
    fn apply(self, a: Column, b: Column) -> Column {
        match self {
            Self::And => from_fn(|row| a[row] & b[row]),
            Self::Or => from_fn(|row| a[row] | b[row]),
            Self::Xor => from_fn(|row| a[row] ^ b[row]),
            Self::Up => from_fn(|row| bit_at(&a, row.wrapping_sub(1))),
            Self::Down => from_fn(|row| bit_at(&a, row + 1)),
            Self::Add => add(a, b).0,
            Self::Overflow => number(add(a, b).1),
            Self::Average => {
                let (sum, carry) = add_with_carry(a, b, Bit::TRUE);
                from_fn(|row| sum.get(row + 1).copied().unwrap_or(carry))
            }
            Self::Count => total(&a.map(number)),
            Self::IsEmpty => number(!any(a)),
            // Bit `n` of the distance moves the column down by 2^n rows.
            Self::DownBy => (0..SIDE)
                .fold(a, |a, n| from_fn(|row| b[n] & bit_at(&a, row + (1 << n)) | !b[n] & a[row])),
        }
    }
}

fn bit_at(column: &Column, row: usize) -> Bit {
    column.get(row).copied().unwrap_or(Bit::FALSE)
}

/// Returns the number 0 or 1.
fn number(bit: Bit) -> Column {
    from_fn(|row| if row == 0 { bit } else { Bit::FALSE })
}

/// Returns the sum and the carry.
fn add(a: Column, b: Column) -> (Column, Bit) {
    add_with_carry(a, b, Bit::FALSE)
}

fn add_with_carry(a: Column, b: Column, mut carry: Bit) -> (Column, Bit) {
    let mut sum = EMPTY;
    for row in 0..SIDE {
        sum[row] = a[row] ^ b[row] ^ carry;
        carry = a[row] & b[row] | (a[row] | b[row]) & carry;
    }
    (sum, carry)
}

/// Adds up numbers in a balanced tree, which keeps the high bits of the sum constant.
fn total(numbers: &[Column]) -> Column {
    match numbers.split_at(numbers.len() / 2) {
        ([], only) => only[0],
        (low, high) => add(total(low), total(high)).0,
    }
}

/// Returns the value that a number has on this path.
fn decide_number(bits: &[Bit]) -> u32 {
    bits.iter().rev().fold(0, |number, &bit| 2 * number + u32::from(decide(bit)))
}

#[derive(Clone, Copy)]
pub(crate) struct Symbolic;

/// Two planes are equal if they are the same formulas, and then they agree on every input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SymbolicPlane {
    lanes: [Lane; SIDE],
    /// The number of columns that it has. The lanes beyond them stay empty.
    width: usize,
}

impl SymbolicPlane {
    pub(crate) fn new(columns: [Column; SIDE]) -> Self {
        LANES.with_borrow_mut(|lanes| Self::from_fn(SIDE, |column| lanes.name(columns[column])))
    }

    fn from_fn(width: usize, mut lane: impl FnMut(usize) -> Lane) -> Self {
        let lanes = from_fn(|column| if column < width { lane(column) } else { Lane::Constant(0) });
        Self { lanes, width }
    }

    /// Returns the plane as a narrow instruction set holds it. Whatever is made from it is narrow too.
    pub(crate) fn narrow(self) -> Self {
        Self::from_fn(NARROW, |column| self.lanes[column])
    }

    pub(crate) fn columns(self) -> [Column; SIDE] {
        LANES.with_borrow(|lanes| self.lanes.map(|lane| lanes.column(lane)))
    }

    /// Returns the bit that [`Plane::is_empty`] decides.
    pub(crate) fn emptiness(self) -> Bit {
        all(self.empty_columns())
    }

    fn empty_columns(self) -> [Bit; SIDE] {
        let wide = Self { width: SIDE, ..self };
        wide.apply(Operation::IsEmpty, wide).columns().map(|column| column[0])
    }

    fn splat(number: u16) -> Self {
        Self::from_fn(SIDE, |_| Lane::Constant(number))
    }

    fn apply(self, operation: Operation, other: Self) -> Self {
        path::count_operation();
        LANES.with_borrow_mut(|lanes| {
            Self::from_fn(self.width.min(other.width), |column| {
                lanes.apply(operation, self.lanes[column], other.lanes[column])
            })
        })
    }

    fn lane(self, column: usize) -> Lane {
        self.lanes.get(column).copied().unwrap_or(Lane::Constant(0))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $operation:ident),*) => {$(
        impl $operator for SymbolicPlane {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.apply(Operation::$operation, other)
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Not for SymbolicPlane {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::splat(u16::MAX)
    }
}

impl Plane for SymbolicPlane {
    #[track_caller]
    fn bits(self) -> Bits {
        let mut numbers = [0; SIDE];
        for (number, lane) in numbers.iter_mut().zip(self.lanes) {
            let Lane::Constant(constant) = lane else {
                let site = Location::caller();
                let is_right = |guess: &Bits| decide((self ^ Symbolic.load(guess)).emptiness());
                let guess = guesses::near(site).into_iter().find(is_right);
                return guess.unwrap_or_else(|| path::stop(Stop::ReadsBits(site)));
            };
            *number = constant;
        }
        Bits::from_columns(numbers)
    }

    fn up(self) -> Self {
        self.apply(Operation::Up, self)
    }

    fn down(self) -> Self {
        self.apply(Operation::Down, self)
    }

    fn left(self) -> Self {
        Self::from_fn(self.width, |column| self.lane(column + 1))
    }

    fn right(self) -> Self {
        Self::from_fn(self.width, |column| self.lane(column.wrapping_sub(1)))
    }

    /// No sum may overflow, since the back ends differ on what then happens. A path on which one
    /// does has to be impossible.
    #[track_caller]
    fn plus(self, other: Self) -> Self {
        let overflows = self.apply(Operation::Overflow, other);
        if overflows.lanes != Self::splat(0).lanes && !decide(overflows.emptiness()) {
            path::stop(Stop::Misuse(Location::caller()));
        }
        self.apply(Operation::Add, other)
    }

    fn minus_one(self) -> Self {
        self.apply(Operation::Add, Self::splat(u16::MAX))
    }

    fn average(self, other: Self) -> Self {
        self.apply(Operation::Average, other)
    }

    #[track_caller]
    fn is_empty(self) -> bool {
        path::decide_loop_test(&self.empty_columns(), Location::caller())
    }

    fn bottom_row(self) -> u32 {
        decide_number(&LANES.with_borrow(|lanes| self.lanes.map(|lane| lanes.column(lane)[0])))
    }

    fn count(self) -> u32 {
        decide_number(&total(&Symbolic.count_per_column(self).columns()))
    }

    #[track_caller]
    fn first(self) -> u8 {
        let index = self.columns().into_iter().flatten().position(decide);
        let site = Location::caller();
        index.unwrap_or_else(|| path::stop(Stop::Misuse(site))) as u8
    }
}

impl Isa for Symbolic {
    type Plane = SymbolicPlane;

    fn load(self, bits: &Bits) -> SymbolicPlane {
        let columns = bits.columns();
        SymbolicPlane::from_fn(SIDE, |column| Lane::Constant(columns[column]))
    }

    fn narrow(self) -> impl Isa {
        NarrowSymbolic
    }
}

#[derive(Clone, Copy)]
struct NarrowSymbolic;

impl Isa for NarrowSymbolic {
    type Plane = SymbolicPlane;

    fn load(self, bits: &Bits) -> SymbolicPlane {
        Symbolic.load(bits).narrow()
    }
}

impl ColumnShifts for Symbolic {
    fn plus_one(self, plane: SymbolicPlane) -> SymbolicPlane {
        plane.apply(Operation::Add, SymbolicPlane::splat(1))
    }

    fn count_per_column(self, plane: SymbolicPlane) -> SymbolicPlane {
        plane.apply(Operation::Count, plane)
    }

    fn down_by(self, plane: SymbolicPlane, distances: SymbolicPlane) -> SymbolicPlane {
        plane.apply(Operation::DownBy, distances)
    }
}

//! This module holds each back end's operations to their definitions on plain 16-bit numbers.
//!
//! The symbolic plane is held to the same definitions, and that carries a proof over to the real
//! back ends. They come from `Backend::available`, so a new one is checked with no change here.

use std::array::from_fn;

use tilefall_core::Cell;
use tilefall_engine::dispatch;
use tilefall_engine::internals::{
    Bits, ColumnShifts, Isa, Plane, SIDE, SimdLevel, code_at, index_of, store_three,
};

use crate::cells::Cells;
use crate::picture::{self, Picture};
use crate::proof::claim::Kernel;
use crate::symbolic::{NARROW, Symbolic};
use crate::verdict::{Counterexample, Failure};

type Columns = [u16; SIDE];

/// An operation's wrong result.
struct Mismatch {
    what: String,
    operands: Vec<(&'static str, Vec<Columns>)>,
    /// The expected and the actual planes, unless the result is a number.
    results: Vec<Vec<Columns>>,
}

type Checked = Result<(), Box<Mismatch>>;

impl Mismatch {
    fn on(self, backend: &'static str) -> Failure {
        let cells =
            |planes: &Vec<Columns>| Vec::from_iter(planes.iter().map(|&p| Cells::from(pack(p))));
        let results = ["expected", "actual"].into_iter().zip(self.results);
        let planes: Vec<_> =
            self.operands.into_iter().chain(results).map(|(title, p)| (title, cells(&p))).collect();
        let pictures: Vec<Picture> =
            planes.iter().map(|(title, cells)| (*title, &cells[..])).collect();
        Failure::Refuted(Counterexample {
            board: picture::alone(pictures[0].1).replace('#', "1"),
            difference: format!("{}.\n\n{}", self.what, picture::side_by_side(&pictures)),
            confirmed_on: vec![backend],
        })
    }
}

/// This is apart from `Bits::from_columns`, which is under test.
#[inline(always)]
fn pack(columns: Columns) -> Bits {
    let mut bytes = [[0; 2]; SIDE];
    for n in 0..SIDE {
        bytes[n] = columns[n].to_le_bytes();
    }
    let words = bytes.as_flattened().as_chunks().0;
    let word = u64::from_le_bytes;
    Bits([word(words[0]), word(words[1]), word(words[2]), word(words[3])])
}

#[cold]
fn mismatch(what: String, operands: &[Columns], results: &[Columns]) -> Checked {
    let operands = ["plane", "other plane"].into_iter().zip(operands.iter().map(|&p| vec![p]));
    let results = results.iter().map(|&plane| vec![plane]).collect();
    Err(Box::new(Mismatch { what, operands: operands.collect(), results }))
}

/// Compares a plane with the one whose columns `expected` gives.
#[inline(always)]
fn same_plane(
    name: &str,
    operands: &[Columns],
    actual: impl Plane,
    expected: impl FnMut(usize) -> u16,
) -> Checked {
    let actual = actual.bits();
    let expected = from_fn(expected);
    if actual == pack(expected) {
        return Ok(());
    }
    mismatch(format!("`{name}` is wrong"), operands, &[expected, actual.columns()])
}

#[inline(always)]
fn same_number(name: &str, operand: Columns, actual: u32, expected: u32) -> Checked {
    if actual == expected {
        return Ok(());
    }
    mismatch(format!("`{name}` gives {actual}, not {expected}"), &[operand], &[])
}

/// Returns a plane whose columns differ. As `value` takes every value, so does each column.
#[inline(always)]
fn mixed(value: u16, salt: u16) -> Columns {
    from_fn(|n| (value ^ salt).wrapping_mul(0x9E37 + 0x2F6 * n as u16).rotate_left(n as u32))
}

/// Returns the planes that have `value` in one column, with all the others empty or all full. They
/// show a carry or a borrow that leaves its column, and a column that a test overlooks.
fn alone(value: u16) -> impl Iterator<Item = Columns> {
    let plane = move |column, rest| from_fn(|n| if n == column { value } else { rest });
    (0..SIDE).flat_map(move |column| [plane(column, 0), plane(column, u16::MAX)])
}

/// Returns a plane whose bottom row is `value`.
fn with_bottom_row(value: u16) -> Columns {
    let rest = mixed(value, 1);
    from_fn(|n| rest[n] & !1 | value >> n & 1)
}

#[inline(always)]
fn check_two_planes<I: Isa>(isa: I, kernel: Kernel, a: Columns, b: Columns) -> Checked {
    let x = isa.load(&pack(a));
    let y = isa.load(&pack(b));
    same_plane("&", &[a, b], x & y, |n| a[n] & b[n])?;
    same_plane("|", &[a, b], x | y, |n| a[n] | b[n])?;
    same_plane("^", &[a, b], x ^ y, |n| a[n] ^ b[n])?;
    let mean = |n: usize| (u32::from(a[n]) + u32::from(b[n])).div_ceil(2) as u16;
    same_plane("average", &[a, b], x.average(y), mean)?;
    // No sum may overflow.
    let b: Columns = from_fn(|n| b[n].min(u16::MAX - a[n]));
    let y = isa.load(&pack(b));
    same_plane("plus", &[a, b], plus(kernel, x, y), |n| a[n] + b[n])
}

/// The wrong sum never carries.
#[inline(always)]
fn plus<P: Plane>(kernel: Kernel, x: P, y: P) -> P {
    match kernel {
        Kernel::Shipped => x.plus(y),
        Kernel::Wrong => x ^ y,
    }
}

/// Returns the number of columns that the planes of `isa.narrow()` have: all, or else eight.
#[inline(always)]
fn narrow_width(isa: impl Isa) -> usize {
    if isa.narrow().single_cell(u8::MAX).is_empty() { NARROW } else { SIDE }
}

#[inline(always)]
fn cut_to(width: usize, columns: Columns) -> Columns {
    from_fn(|n| if n < width { columns[n] } else { 0 })
}

/// Checks the whole planes of an instruction set, and its narrow ones if they differ.
#[inline(always)]
fn check_planes<I: Isa>(isa: I, kernel: Kernel, a: Columns, b: Columns) -> Checked {
    check_width(isa, SIDE, kernel, a, b)?;
    if narrow_width(isa) == SIDE { Ok(()) } else { check_width(isa.narrow(), NARROW, kernel, a, b) }
}

#[inline(always)]
fn check_width<I: Isa>(isa: I, width: usize, kernel: Kernel, a: Columns, b: Columns) -> Checked {
    let x = isa.load(&pack(a));
    let y = isa.load(&pack(b));
    let a = cut_to(width, a);
    let b = cut_to(width, b);
    let inside = cut_to(width, [u16::MAX; SIDE]);
    let column = |n: usize| a.get(n).copied().unwrap_or(0);
    same_plane("load", &[a], x, |n| a[n])?;
    same_plane("from_columns", &[a], Bits::from_columns(a), |n| a[n])?;
    same_plane("columns", &[a], pack(pack(a).columns()), |n| a[n])?;
    same_plane("!", &[a], !x, |n| !a[n] & inside[n])?;
    same_plane("up", &[a], x.up(), |n| a[n] << 1)?;
    same_plane("down", &[a], x.down(), |n| a[n] >> 1)?;
    same_plane("left", &[a], x.left(), |n| column(n + 1))?;
    same_plane("right", &[a], x.right(), |n| column(n.wrapping_sub(1)) & inside[n])?;
    same_plane("minus_one", &[a], x.minus_one(), |n| a[n].wrapping_sub(1) & inside[n])?;
    same_plane("blend", &[a, b], x.blend(y, x.up()), |n| a[n] & b[n] | a[n] << 1 & !b[n])?;
    same_number("is_empty", a, x.is_empty().into(), (a == [0; SIDE]).into())?;
    same_number(
        "bottom_row",
        a,
        x.bottom_row(),
        (0..SIDE).map(|n| u32::from(a[n] & 1) << n).sum(),
    )?;
    same_number("count", a, x.count(), a.iter().map(|column| column.count_ones()).sum())?;
    if let Some(n) = a.iter().position(|&column| column != 0) {
        same_number("first", a, x.first().into(), (SIDE * n) as u32 + a[n].trailing_zeros())?;
    }
    check_two_planes(isa, kernel, a, b)
}

#[inline(always)]
fn check_tables<I: Isa>(isa: I) -> Checked {
    for index in 0..=u8::MAX {
        let column = usize::from(index) / SIDE;
        let row = usize::from(index) % SIDE;
        let cell: Columns = from_fn(|n| u16::from(n == column) << row);
        same_plane("single_cell", &[cell], isa.single_cell(index), |n| cell[n])?;
        let before = |n: usize| if n < column { u16::MAX } else { cell[n].saturating_sub(1) };
        same_plane("cells_before", &[cell], isa.cells_before(index), before)?;
        let bits = pack(cell);
        let place = Cell::new(column, row);
        same_number("index_of", cell, index_of(place).map_or(u32::MAX, u32::from), index.into())?;
        same_number("cells", cell, bits.cells().eq([place]).into(), 1)?;
        for code in 0..8 {
            let planes = from_fn(|bit| if code >> bit & 1 == 1 { bits } else { !bits });
            let stored = store_three(isa.load_three(&planes));
            same_number("code_at", cell, code_at(&stored, index) as u32, code)?;
        }
        let left = isa.left_of(column as u32);
        same_plane("left_of", &[cell], left, |n| if n < column { u16::MAX } else { 0 })?;
    }
    Ok(())
}

/// Checks every rank in the word that the first four columns make.
#[inline(always)]
fn check_nth_set_bit<I: Isa>(isa: I, columns: Columns) -> Checked {
    let word = pack(columns).0[0];
    for (rank, position) in (0..).zip((0..64).filter(|bit| word >> bit & 1 == 1)) {
        same_number("nth_set_bit", columns, isa.nth_set_bit(word, rank), position)?;
    }
    Ok(())
}

/// Runs `$check` for each 16-bit `$value` on each real back end, and adds up its counts of cases.
macro_rules! for_every_value {
    ($isa:ident, $value:ident => $check:expr) => {
        SimdLevel::available().try_fold(0, |cases, level| {
            let counted = (0..=u16::MAX).map(|$value| -> Result<u64, Box<Mismatch>> {
                dispatch!(level, $isa => $check)
            });
            match counted.sum::<Result<u64, _>>() {
                Ok(more) => Ok(cases + more),
                Err(mismatch) => Err(mismatch.on(level.backend().name())),
            }
        })
    };
}

/// Checks every operation of the real back ends, except the fall.
pub(crate) fn real(kernel: Kernel) -> Result<u64, Failure> {
    for_every_value!(isa, value => {
        if value == 0 {
            check_tables(isa)?;
        }
        let mut cases = 0;
        for plane in alone(value).chain([mixed(value, 0), with_bottom_row(value)]) {
            check_planes(isa, kernel, plane, mixed(value, cases as u16 + 2))?;
            cases += 1;
        }
        for plane in alone(value).take(8).step_by(2).chain([mixed(value, 0)]) {
            check_nth_set_bit(isa, plane)?;
        }
        Ok(cases)
    })
}

/// Checks `plus` on every pair of values that does not overflow, in every column.
pub(crate) fn pairs(kernel: Kernel) -> Result<u64, Failure> {
    for_every_value!(isa, value => {
        let x = isa.load(&pack([value; SIDE]));
        for other in 0..=u16::MAX - value {
            let y = isa.load(&pack([other; SIDE]));
            if plus(kernel, x, y).bits() != pack([value + other; SIDE]) {
                let operands = [[value; SIDE], [other; SIDE]];
                same_plane("plus", &operands, plus(kernel, x, y), |_| value + other)?;
            }
        }
        Ok(u64::from(u16::MAX - value) + 1)
    })
}

/// Checks the symbolic plane, on constants. All its columns run the same code, so each value is
/// tried in one of them.
pub(crate) fn symbolic(kernel: Kernel) -> Result<u64, Failure> {
    let every_value = (0..=u16::MAX).step_by(SIDE).map(|first| from_fn(|n| first + n as u16));
    let others = (0..1024).flat_map(|value| [mixed(value, 0), with_bottom_row(value)]);
    let mut planes = every_value.chain(others).chain([0, 1, 0x8000].into_iter().flat_map(alone));
    let checked = check_tables(Symbolic).and_then(|()| {
        planes.try_fold(0, |cases, a| {
            let b = mixed(cases as u16, 2);
            check_planes(Symbolic, kernel, a, b)?;
            let x = Symbolic.load(&pack(a));
            let distances = b.map(|n| n >> (n % 16));
            same_plane("plus_one", &[a], Symbolic.plus_one(x), |n| a[n].wrapping_add(1))?;
            let counts = Symbolic.count_per_column(x);
            same_plane("count_per_column", &[a], counts, |n| a[n].count_ones() as u16)?;
            let moved = Symbolic.down_by(x, Symbolic.load(&pack(distances)));
            same_plane("down_by", &[a, distances], moved, |n| {
                a[n].unbounded_shr(distances[n].into())
            })?;
            Ok(cases + 1)
        })
    });
    checked.map_err(|mismatch| mismatch.on("symbolic"))
}

/// Two full columns, as their three planes. Between them, their colours tell all 16 rows apart.
const NUMBERED_COLUMNS: [[u16; 3]; 2] = [[0xAAAA, 0xCCCC, 0xFFFF], [0xFFFF, 0xF0F0, 0xFF00]];

#[inline(always)]
fn check_fall<I: Isa>(
    isa: I,
    kernel: Kernel,
    board: [Columns; 3],
    holes: Columns,
    expected: [Columns; 3],
) -> Checked {
    let given = match kernel {
        Kernel::Shipped => isa.load(&pack(holes)),
        Kernel::Wrong => isa.load(&pack(holes)).up().down(),
    };
    let actual = store_three(isa.fall(isa.load_three(&board.map(pack)), given));
    if actual == expected.map(pack) {
        return Ok(());
    }
    Err(Box::new(Mismatch {
        what: "`fall` is wrong".to_owned(),
        operands: vec![("board", board.to_vec()), ("holes", vec![holes])],
        results: vec![expected.to_vec(), actual.map(|bits| bits.columns()).to_vec()],
    }))
}

/// Checks the fall that each real back end uses, for every set of holes in every column.
pub(crate) fn falls(kernel: Kernel) -> Result<u64, Failure> {
    let fallen = |column: u16, holes: u16| -> u16 {
        let left = (0..SIDE).filter(|row| holes >> row & 1 == 0);
        left.enumerate().map(|(to, from)| (column >> from & 1) << to).sum()
    };
    let table = |column| Vec::from_iter((0..=u16::MAX).map(|holes| fallen(column, holes)));
    let tables = NUMBERED_COLUMNS.map(|planes| planes.map(table));
    for_every_value!(isa, value => {
        let mut cases = 0;
        for holes in alone(value).step_by(2).chain([mixed(value, 0)]) {
            for (column, tables) in NUMBERED_COLUMNS.iter().zip(&tables) {
                let board = column.map(|plane| [plane; SIDE]);
                let expected = tables.each_ref().map(|table| holes.map(|holes| table[usize::from(holes)]));
                check_fall(isa, kernel, board, holes, expected)?;
                if narrow_width(isa) == NARROW {
                    let expected = expected.map(|plane| cut_to(NARROW, plane));
                    check_fall(isa.narrow(), kernel, board, holes, expected)?;
                }
                cases += 1;
            }
        }
        Ok(cases)
    })
}

#[test]
fn every_column_of_the_mixed_planes_takes_every_value() {
    for column in 0..SIDE {
        let mut values = Vec::from_iter((0..=u16::MAX).map(|value| mixed(value, 0)[column]));
        values.sort_unstable();
        assert!(values.into_iter().eq(0..=u16::MAX), "column {column}");
    }
}

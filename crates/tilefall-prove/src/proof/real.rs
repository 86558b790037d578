//! This module runs a theorem's kernel on a real back end.

use std::time::Duration;

use tilefall_engine::dispatch;
use tilefall_engine::internals::{Bits, ColumnShifts, Isa, Plane, SimdLevel};

use super::claim::{Kernel, Theorem};
use crate::cells::{Cells, Input};
use crate::timeout::within;

/// A kernel takes microseconds, so one that has run for this long is taken never to end.
const PATIENCE: Duration = Duration::from_secs(2);

/// Returns the kernel's output on a constant input, or `None` if it panics or does not end.
pub(super) fn run<T: Theorem>(
    kernel: Kernel,
    level: SimdLevel,
    input: &Input,
) -> Option<Vec<Cells>> {
    let board = input.board.0.map(|cells| cells.bits());
    let marked = input.marked.bits();
    let run = move || {
        dispatch!(level, isa => match T::IS_NARROW {
            true => run_on::<T>(isa.narrow(), kernel, &board, &marked),
            false => run_on::<T>(isa, kernel, &board, &marked),
        })
    };
    within(PATIENCE, || true, run).ok()
}

#[inline(always)]
fn run_on<T: Theorem>(
    isa: impl Isa,
    kernel: Kernel,
    board: &[Bits; 3],
    marked: &Bits,
) -> Vec<Cells> {
    let output = kernel.run::<T, _>(Real(isa), isa.load_three(board), isa.load(marked));
    output.into_iter().map(|plane| plane.bits().into()).collect()
}

/// A back end's planes, with the generic fall and with [`ColumnShifts`] done a column at a time. So
/// either form of the fall can run on any processor.
#[derive(Clone, Copy)]
struct Real<I>(I);

impl<I: Isa> Real<I> {
    fn by_column(self, a: I::Plane, b: I::Plane, operation: fn(u16, u16) -> u16) -> I::Plane {
        let a = a.bits().columns();
        let b = b.bits().columns();
        self.load(&Bits::from_columns(std::array::from_fn(|n| operation(a[n], b[n]))))
    }
}

impl<I: Isa> Isa for Real<I> {
    type Plane = I::Plane;

    fn load(self, bits: &Bits) -> I::Plane {
        self.0.load(bits)
    }
}

impl<I: Isa> ColumnShifts for Real<I> {
    fn plus_one(self, plane: I::Plane) -> I::Plane {
        self.by_column(plane, plane, |column, _| column.wrapping_add(1))
    }

    fn count_per_column(self, plane: I::Plane) -> I::Plane {
        self.by_column(plane, plane, |column, _| column.count_ones() as u16)
    }

    fn down_by(self, plane: I::Plane, distances: I::Plane) -> I::Plane {
        self.by_column(plane, distances, |column, rows| column.unbounded_shr(rows.into()))
    }
}

//! The bitboard kernels and back ends, which the `internals` feature exports for the prover. They
//! may change in any release.

#[cfg(target_arch = "x86_64")]
pub use fearless_simd::Simd;

pub use crate::backend::SimdLevel;
pub use crate::plane::runs::{ColumnShifts, Round, close_lowest_runs, fall_by_runs};
pub use crate::plane::{
    Bits, EqualNeighbours, Isa, Plane, Portable, SIDE, cells_with_code, close_lowest_holes,
    code_at, index_of, occupied, store_three, without,
};
pub use crate::samegame::score::{end_points, penalty};
pub use crate::samegame::small::close_columns;
pub use crate::tsu::popping::Popping;

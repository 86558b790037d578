//! The engine's source files, compiled as modules of this crate.
//!
//! That gives the proofs the private kernels, while the engine exports nothing for them and never
//! depends on the solver.

#![allow(dead_code, unused_imports)]

#[path = "../../../tilefall-engine/src/backend.rs"]
pub(crate) mod backend;
#[path = "../../../tilefall-engine/src/plane/mod.rs"]
pub(crate) mod plane;
pub(crate) mod samegame;
#[path = "../../../tilefall-engine/src/tsu/mod.rs"]
pub(crate) mod tsu;

use self::backend::{Backend, SimdLevel};

/// Returns every bitboard back end that this processor can run.
pub(crate) fn levels() -> impl Iterator<Item = SimdLevel> {
    Backend::available().filter_map(|backend| SimdLevel::for_backend(backend).ok())
}

//! This module plays the judge's Puyo Puyo. It has a field of any width with no ceiling, and a
//! planner that builds a target on it.
//!
//! ```
//! use tilefall_engine::Tiles;
//! use tilefall_engine::puyo::{Field, Target, plan};
//!
//! let target = Target::new("1..\n221".parse()?, 3)?;
//! let mut field = Field::new(3, 2);
//! for pair in plan(&target) {
//!     field.drop_pair(pair)?;
//! }
//! assert_eq!(&field.to_grid(), target.grid());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod field;
mod plan;

pub use field::Field;
pub use plan::plan;
pub use tilefall_core::puyo::{BadPair, BadTarget, Chain, Pair, Target};

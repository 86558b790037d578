//! Boards that are made to reach what random ones seldom do, whatever the seed.
//!
//! The judge's problems and the checks of whole engines both play them.

mod corridors;
mod fields;

pub use corridors::{Corridor, Edge, Heading, shapes};
pub use fields::Palette;
pub(crate) use fields::{LONGEST_CHAIN, chain_of, tower};

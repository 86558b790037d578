//! What every game's generators are made of: random choices, boards, and a fuzzer's bytes.

pub(crate) mod boards;
mod bounds;
pub(crate) mod bytes;
mod choices;
pub(crate) mod large;

pub use boards::Shape;
pub(crate) use bounds::Bounds;
pub use choices::Choices;

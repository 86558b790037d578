//! What every game's generators are made of: random choices, boards, and a fuzzer's bytes.

pub mod boards;
mod bounds;
pub mod bytes;
mod choices;
pub(crate) mod large;

pub use boards::Shape;
pub(crate) use boards::Size;
pub use bounds::Bounds;
pub use choices::Choices;

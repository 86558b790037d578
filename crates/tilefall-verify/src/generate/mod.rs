//! What every game's generator is made of: a source of choices, and boards.

pub(crate) mod boards;
mod choices;

pub use boards::Shape;
pub use choices::Choices;

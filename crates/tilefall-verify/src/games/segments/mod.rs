//! Paths with any number of turns: every count of segments, every path by walking it, and the judge
//! problem over them.

mod fuzz;
mod generate;
mod large;
mod oracle;
pub(crate) mod uva710;

pub(crate) use self::large::LARGE_CASES;
pub use self::oracle::FewestSegments;
pub use self::uva710::Input;

//! The path queries of the judge problem HDU 1175 (Lianliankan), answered as the original does.
//!
//! A query asks whether two equal tiles are joined by a path that crosses only empty cells, stays
//! on the board and turns at most twice. [`shisen`](crate::shisen) plays the real game with the
//! same search.

mod original;

pub use original::{check_board, is_joined};

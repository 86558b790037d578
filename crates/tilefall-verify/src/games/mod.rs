//! All that is particular to one game, in a folder for each.
//!
//! In each folder, `generate` makes cases, `problem` or a file with a problem's name is a judge's
//! format, and `shrink` lists a case's smaller forms where that takes much code. The other files
//! hold the oracles, which play a case in lockstep, and their helpers. `value` has the checks of
//! equality, hashing and text that the games share.

pub(crate) mod chain;
pub(crate) mod link;
pub(crate) mod popstar;
pub(crate) mod puyo;
pub(crate) mod samegame;
pub(crate) mod segments;
pub(crate) mod shisen;
pub(crate) mod tsu;
mod value;

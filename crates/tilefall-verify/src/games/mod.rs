//! All that is particular to one game, in a folder for each.
//!
//! In each folder, `generate` makes cases, `problem` is the judge's format, and the other files are
//! oracles, which play a case in lockstep and list its smaller forms.

pub(crate) mod link;
pub(crate) mod popstar;
pub(crate) mod puyo;
pub(crate) mod samegame;
pub(crate) mod shisen;
pub(crate) mod tsu;

//! The grammar of boards as people write them, which "Boards" in `docs/formats.md` states.
//!
//! `lists` cuts a text into lines, `rows` splits those into cells, `titles` tells text from rows,
//! `blocks` groups the rows into boards, `labels` finds row numbers, and `plain` gives the colours.
//! Where a text has two readings, the stage that meets them refuses it.

mod blocks;
mod labels;
mod lists;
mod parse;
mod plain;
mod rows;
mod titles;
mod zero;

pub(crate) use parse::parse;
pub(crate) use plain::{PlainGrid, read};
pub use plain::{Symbols, Zero};
pub(crate) use rows::Grammar;
pub(crate) use zero::meaning_of_zero;

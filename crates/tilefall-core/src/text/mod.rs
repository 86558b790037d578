//! The tools on which every reader is built. They accept text as people have it after copying and
//! saving, and their errors say where it is wrong.
//!
//! Every text goes through one front end, `source`. The judges' formats then read it with a
//! [`Scanner`], and boards with the grammar in `board`.

pub(crate) mod board;
pub(crate) mod cells;
mod display;
mod error;
mod letters;
mod line;
mod number;
mod pair;
mod rows;
mod scanner;
mod source;
mod title;

pub use board::{Symbols, Zero};
pub use display::{abridge, cut, escape, quote};
pub use error::{Excerpt, InputError, Place, ReadError};
pub use letters::letter_of;
pub use line::is_fence;
pub use scanner::Scanner;
pub(crate) use source::read_text_with_hashes;
pub use source::{read_output, read_text, to_utf8};

pub(crate) use letters::{colour_named, colour_of};
pub(crate) use line::{Line, Notes};
pub(crate) use source::Source;

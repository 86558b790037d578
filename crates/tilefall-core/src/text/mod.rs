//! The tools on which every reader is built. They accept text as people have it after copying and
//! saving, and their errors say where it is wrong.

pub(crate) mod board;
mod decode;
mod display;
mod error;
mod letters;
mod number;
mod rows;
mod scanner;
mod title;

pub use board::{PlainGrid, Symbols, Zero};
pub use decode::to_utf8;
pub use display::{abridge, cut, escape, quote};
pub use error::{Excerpt, InputError, Place, ReadError};
pub use letters::letter_of;
pub use scanner::Scanner;

pub(crate) use decode::{normalize, read_text};
pub(crate) use letters::{colour_named, colour_of};

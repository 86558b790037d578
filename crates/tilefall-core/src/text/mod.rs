//! The tools on which every reader is built. They accept text as people have it after copying and
//! saving, and their errors say where it is wrong.

pub(crate) mod board;
mod decode;
mod error;
mod letters;
mod number;
mod rows;
mod scanner;
mod title;

pub use board::{PlainGrid, Symbols, Zero};
pub use decode::to_utf8;
pub use error::{Excerpt, InputError, Place, ReadError, escape};
pub use letters::letter_of;
pub use scanner::Scanner;

pub(crate) use decode::{normalize, read_text};
pub(crate) use error::quote;
pub(crate) use letters::{colour_named, colour_of};

/// Appends a number without going through `fmt`, which would take most of a run's time.
#[inline(always)]
pub(crate) fn push_number<N: itoa::Integer + TryInto<u8>>(out: &mut Vec<u8>, number: N) {
    let Ok(small @ ..100) = number.try_into() else {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    };
    // Writing two digits and dropping one avoids a branch that would often be mispredicted.
    let is_one_digit = small < 10;
    let first = if is_one_digit { small } else { small / 10 };
    out.extend_from_slice(&[b'0' + first, b'0' + small % 10]);
    out.truncate(out.len() - usize::from(is_one_digit));
}

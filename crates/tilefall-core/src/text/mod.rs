//! The tools on which every reader is built. They accept text as people have it after copying and
//! saving, and their errors say where it is wrong.

mod decode;
mod error;
mod heading;
mod number;
mod plain;
mod scanner;

pub use decode::to_utf8;
pub use error::{Excerpt, InputError, Place, ReadError, escape};
pub use plain::{PlainGrid, Zero, letter_of};
pub use scanner::Scanner;

pub(crate) use plain::colour_of;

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

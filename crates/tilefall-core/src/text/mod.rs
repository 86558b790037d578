//! Reading text as people really have it, and saying where it is wrong.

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
#[inline]
pub(crate) fn push_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    // Byte by byte, since a call to `memcpy` costs more than these few digits.
    for &digit in itoa::Buffer::new().format(number).as_bytes() {
        out.push(digit);
    }
}

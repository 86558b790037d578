//! The properties of the text formats: the parsers on any bytes, and printing followed by parsing.

pub(crate) mod large;
mod mangling;
mod notation;
mod parsers;
mod round_trip;

pub use parsers::Parsers;
pub use round_trip::RoundTrip;

//! The properties of the text formats: the parsers on any bytes, printing followed by parsing, and
//! the same with one slip in between.

mod forms;
pub(crate) mod large;
mod mangling;
mod notation;
mod one_edit;
mod parsers;
mod round_trip;

pub use one_edit::OneEdit;
pub use parsers::Parsers;
pub use round_trip::RoundTrip;

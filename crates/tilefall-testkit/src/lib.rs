//! What the tests of the `tilefall` command and of `cargo xtask` share.

#![expect(clippy::missing_panics_doc, reason = "a panic is how each of these fails its test")]

mod folder;
mod json;
mod usage;

pub use folder::{Folder, Ran};
pub use json::{Same, assert_kept, json_lines};
pub use usage::assert_accepted;

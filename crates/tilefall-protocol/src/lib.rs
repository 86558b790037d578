//! Checks anyone's engine against the reference, and answers the engine protocol. Users have this crate as
//! `tilefall_verify::protocol`.
//!
//! A Rust engine implements one of [`SameGameEngine`], [`PuyoEngine`] and [`LinkEngine`], and is
//! handed to a [`Check`]. An engine in any other language speaks JSON lines, as `docs/engines.md`
//! describes.
//!
//! **The idea.** Such an engine takes the place of our back ends in the property that checks them on
//! its game. So it meets the same generators, oracle, coverage points and shrinker. Each move is sent
//! as a request, and every key of the reply must have the reference's value, but for a path, which
//! is walked. Every case, shrunk ones too, is first fitted to the user's limits.
//!
//! **What it cannot see.** A key that the engine never gives is not checked, and neither are the steps
//! inside a move. The report therefore says how often each key was compared.

// The requests and replies, what they mean, and our own engines' answers.
mod keys;
mod message;
mod rules;
mod script;
mod server;
mod vectors;

// The engine under test: in this process or in another, and its place in lockstep.
mod client;
mod compare;
mod native;
mod owed;
#[cfg(unix)]
mod program;
mod responder;
mod spelling;

// A whole run: its limits, its cases, and its report.
mod advice;
mod cases;
mod check;
mod difference;
mod directed;
mod minimize;
mod options;
mod picture;
mod reach;
mod report;
mod sum;
mod variants;

pub use check::Check;
pub use difference::Difference;
pub use directed::DirectedJob;
pub use message::{Reply, Rows};
pub use native::{LinkEngine, PuyoEngine, SameGameEngine};
pub use options::{CheckError, Options};
pub use reach::Reached;
pub use report::Report;
pub use server::Server;
pub use tilefall_core::samegame::Rules;
pub use tilefall_core::tsu::{Rotation, Rules as TsuRules};
pub use vectors::vectors;

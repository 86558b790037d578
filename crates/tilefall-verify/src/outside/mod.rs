//! Checks an engine from outside this workspace, through requests and replies.
//!
//! **The idea.** A case comes from the generator of the property that checks our own engine on that
//! game, and is turned into requests: a `load`, and then moves. The reference answers each request,
//! and so does the engine under test. Every key of its reply must have the reference's value, but
//! for a path, which is walked. A case that fails is shrunk by that property's own shrinker.
//!
//! **Why that is enough.** A wrong board shows at once if the engine reports its board, and otherwise
//! as soon as it changes a score or a count. Every case, shrunk ones too, is first fitted to the
//! user's limits, so a failure is never one of a game that the engine did not claim to play.
//!
//! **What it cannot see.** A key that the engine leaves out is not checked, and neither are the steps
//! inside a move. The report therefore says how often each key was compared.
//!
//! | File | Its job |
//! | --- | --- |
//! | `message`, `game` | The requests and replies, and what they mean |
//! | `reference`, `fast`, `server` | Our two engines behind the protocol |
//! | `options`, `cases` | The user's limits, and the cases that keep to them |
//! | `responder`, `native`, `program` | The engine under test: in this process, or in another |
//! | `compare`, `check`, `minimize` | The oracle, a whole run, and shrinking |
//! | `report`, `picture` | A run's result, and its failing game drawn |
//! | `vectors` | Requests in files |

mod cases;
mod check;
mod compare;
mod fast;
mod game;
mod message;
mod minimize;
mod native;
mod options;
mod picture;
#[cfg(unix)]
mod program;
mod reference;
mod report;
mod responder;
mod server;
mod vectors;

pub use check::{Check, CheckError};
pub use message::{Reply, Rows};
pub use native::{LinkEngine, PuyoEngine, SameGameEngine};
pub use options::{Options, Variant};
pub use report::{Difference, Report};
pub use server::Server;
pub use vectors::Vectors;

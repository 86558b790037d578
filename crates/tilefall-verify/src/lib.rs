//! The machinery that holds Tilefall's engine, or anyone's program, against the reference.
//!
//! Each [`Property`] has a generator, a shrinker and one oracle, which is the function that decides
//! whether a case passes. The fuzz targets, the property tests, the exhaustive sweeps, the
//! snapshots and the regressions all call that oracle.
//!
//! # Examples
//!
//! ```
//! use tilefall_verify::{Case, Session, popstar};
//!
//! let case = popstar::Input::parse(b"2 1  1 2  1 2  1 1")?;
//! let mut session = Session::default();
//! assert!(case.verify("popstar", &mut session).is_ok());
//! assert_eq!(session.tally.events["column shift"], 1);
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

#![cfg_attr(
    not(unix),
    allow(dead_code, reason = "some items serve only the code that runs programs")
)]

// The layers, from the bottom. Each imports only from those before it, which a test in xtask
// checks. The blank lines keep rustfmt from sorting them.

mod game;

mod draw;

mod generate;

mod harness;

mod process;

mod problem;

mod games;

mod registry;

mod any_problem;

mod formats;

mod outside;

mod recorded;

mod oracles;

mod runner;

mod compat;

// The public paths. They are all listed here, so that the files above are free to move.

pub use compat::Dice;
pub use game::{Game, UnknownGame};
pub use generate::{Choices, Shape};
pub use harness::{
    Case, Failure, Fuzzed, Mismatch, Oracle, Property, Session, Tally, quiet_caught_panics,
};
pub use oracles::ORACLES;

/// A whole verification run, as `cargo xtask verify` makes it.
pub mod campaign {
    pub use crate::compat::Finding;
    pub use crate::harness::JobFailure;
    pub use crate::runner::{Campaign, Progress, Row};
}

/// The judge problems: whole inputs, whole outputs, and the limits that the statements give.
pub mod judge {
    pub use crate::any_problem::{Schedule, UnknownProblem};
    pub use crate::compat::{check, run, suite, validate};
    pub use crate::problem::{
        BadRecipe, Engine, Recipe, Rejection, RunError, RunNotes, Scope, StoryError, TooManyFalls,
    };
    pub use crate::registry::{Input, ProblemId};
}

/// Runs other people's programs under limits. Only Unix has this module.
#[cfg(unix)]
pub mod program {
    pub use crate::any_problem::{Report, Stress, StressFailure, compare_with_literal};
    pub use crate::compat::{Found, take_charge};
    pub use crate::problem::stress::{Attempt, Progress, Verdict};
    pub use crate::process::{
        Ending, Limits, Program, Run, on_termination, set_up_judging, stop_all,
    };
}

/// Checks anyone's engine against the reference, and answers the engine protocol.
///
/// A Rust engine implements one of [`SameGameEngine`](protocol::SameGameEngine),
/// [`PuyoEngine`](protocol::PuyoEngine) and [`LinkEngine`](protocol::LinkEngine), and is handed to a
/// [`Check`](protocol::Check). An engine in any other language speaks JSON lines, as
/// `docs/engines.md` describes.
pub mod protocol {
    pub use tilefall_core::samegame::Rules;
    pub use tilefall_core::tsu::Rotation;

    pub use crate::outside::{
        Check, CheckError, Difference, LinkEngine, Options, PuyoEngine, Reply, Report, Rows,
        SameGameEngine, Server, Variant, Vectors,
    };
}

/// What an engine implements to be played in lockstep with the reference.
pub mod lockstep {
    pub use crate::harness::lockstep::{Action, Contender, Lineup, Player, Watch};
}

/// Games as pictures. Snapshots, failure reports and the replay page are all drawn from these.
pub mod story {
    pub use crate::draw::{Marks, Panel, Scene, Spot, Story, Style};
}

/// PopStar: every click's answer, pop, fall and column shift.
pub mod popstar {
    pub use crate::games::popstar::{Clicks, Input, Move};
}

/// SameGame: greedy games as the judge plays them, free play under every rule set, and gravity.
pub mod samegame {
    pub use crate::compat::{Greedy, Survey};
    pub use crate::games::samegame::{
        FreePlay, Games, Gravity, GreedyGames, GreedyMove, GreedyReply, Move, MoveReply, Script,
    };
}

/// Puyo on the judge's field: both simulators on any drops, and both planners by replay.
pub mod puyo {
    pub use crate::compat::Drop;
    pub use crate::games::puyo::{DropMove, DropReply, Drops, Plans, Replay};
}

/// Puyo Puyo Tsu: every landing and every step of a chain, with its bonuses.
pub mod tsu {
    pub use crate::compat::Status;
    pub use crate::games::tsu::{Chains, Round, Turn, TurnReply};
}

/// Chains with any group size: the pop and the fall of every step.
pub mod chain {
    pub use crate::games::chain::{AnyGroupSize, Field, GroupsOfFour};
}

/// Paths with any number of turns: every count of segments, and every path by walking it.
pub mod segments {
    pub use crate::games::segments::{FewestSegments, Input};
}

/// Lianliankan queries: every answer, and every path by an independent checker.
pub mod link {
    pub use crate::compat::{Ask, Joined};
    pub use crate::games::link::{BadPath, Input, Queries, QueryMove, QueryReply, check_path};
}

/// Shisen-Sho: every removal with its path and its fall, every undo, and every list of pairs.
pub mod shisen {
    pub use crate::games::shisen::{Removals, Reply, Script, Turn};
}

/// The text formats: the parsers on any bytes, and printing followed by parsing.
pub mod text {
    pub use crate::compat::{Mess, Messy};
    pub use crate::formats::{Bytes, MangledInput, Mangling, Parsers, RoundTrip};
}

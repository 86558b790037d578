//! The judge problems, a file for each.

mod boj11559;
mod chain;
mod link;
mod mooyo;
mod popstar;
mod puyo;
mod samegame;
#[cfg(test)]
mod tests;
mod uva710;

use crate::problem::Problem;

/// Every problem. Each command, and each test over all problems, takes them from here.
pub const PROBLEMS: &[&dyn Problem] = &[
    &popstar::Popstar,
    &samegame::Poj1027,
    &puyo::Gym101806P,
    &link::Hdu1175,
    &boj11559::Boj11559,
    &mooyo::Mooyo,
    &uva710::Uva710,
];

/// Returns the problem with this name or alias. That of a game is the problem that its original program solves.
pub fn problem_named(name: &str) -> Option<&'static dyn Problem> {
    let is_named = |problem: &&'static dyn Problem| {
        problem.name() == name || problem.description().aliases.contains(&name)
    };
    PROBLEMS.iter().copied().find(is_named)
}

//! A C++17 solution of each problem. The package format requires one, and sets the time limit by it.

use tilefall_judge::Problem;

/// Returns the source of a problem's solution, if there is one.
pub fn of(problem: &'static dyn Problem) -> Option<&'static str> {
    Some(match problem.name() {
        "popstar" => include_str!("popstar.cpp"),
        "samegame" => include_str!("samegame.cpp"),
        "puyo" => include_str!("puyo.cpp"),
        "link" => include_str!("link.cpp"),
        "boj11559" => concat!(include_str!("chain.cpp"), include_str!("boj11559.cpp")),
        "mooyo" => concat!(include_str!("chain.cpp"), include_str!("mooyo.cpp")),
        "uva710" => include_str!("uva710.cpp"),
        _ => return None,
    })
}

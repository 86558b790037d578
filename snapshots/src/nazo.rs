use tilefall_lockstep::harness::Case;
use tilefall_verify::nazo::Riddle;

use crate::lines;

snapshots! {
    chain_of_two: solved("chain of 2 / RG / G..... / RR.... / RGG...");
    start_waits_for_the_first_pair: solved("group of 6 / RR / RRRR..");
    garbage_falls_between_pairs: solved("clear all / RR,o0_1_0_0_0_0o,RR / ......");
    no_answer: solved("clear all / RG / RRR...");
    vanished_puyo_is_gone: solved(&format!("clear blue / RB / {}", TOWER.join(" / ")));
}

/// Column 4 is 12 high, so a child that is stood on it lands in row 14.
const TOWER: [&str; 12] = [
    "...O..", "..OO..", "..OO..", "..OO..", "..OO..", "..OO..", "..OO..", "..OO..", "..OO..",
    "..OO..", "..OO..", "RRRO..",
];

/// A puzzle, its answers, and the moves of the first. Solvers that disagree leave no snapshot.
fn solved(input: &str) -> String {
    let input = lines(input);
    let riddle = Riddle::parse(input.as_bytes()).unwrap();
    let story = riddle.story(0..usize::MAX).unwrap();
    let answers = tilefall_solve::nazo::Solver::new().solve(&riddle.0).unwrap();
    let first: String = answers.solutions.iter().map(|line| format!("{line}\n")).collect();
    format!("{riddle}\nanswers: {}\n{first}\n{story}", answers.count)
}

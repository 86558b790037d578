//! The situations that the generated puzzles must reach.

use tilefall_core::Colour;
use tilefall_core::nazo::{Comparison, Line, Measure, Puzzle, Step};
use tilefall_core::tsu::{HEIGHT, Rotation};
use tilefall_lockstep::harness::Session;
use tilefall_reference::nazo::Game;
use tilefall_reference::tsu::Field;
use tilefall_solve::nazo::Answers;
use tilefall_solve::nazo::internals::{Cut, cuts};

/// For each of [`Measure::all`]: an answer for exactly N, one for at least N, and its bound pruning.
const BY_MEASURE: [[&str; 3]; 7] = [
    ["exact chain", "chain or more", "too few groups for the chain"],
    ["exact colours at once", "colours or more at once", "too few colours at once"],
    ["exact puyos at once", "puyos or more at once", "too few puyos at once"],
    ["exact groups at once", "groups or more at once", "too few groups at once"],
    ["exact group size", "group size or more", "too few puyos for the group"],
    ["exact colours in all", "colours or more in all", "too few colours in all"],
    ["exact puyos in all", "puyos or more in all", "too few puyos in all"],
];
const CUTS: [(Cut, &str); 5] = [
    (Cut::Stranded, "puyo that cannot be cleared"),
    (Cut::Overshot, "total passed"),
    (Cut::NoTrigger, "last pair cannot pop"),
    (Cut::KnownDead, "equal position with no answer"),
    (Cut::KnownCount, "equal position with answers"),
];
const CLEARED: &str = "cleared";
const CLEARED_BY_CHAIN: [&str; 2] = ["exact chain that clears", "chain or more that clears"];
const NO_ANSWER: &str = "no answer";
const START_POPS: &str = "start that would pop";
const EARLY: &str = "answer with steps left";
const GARBAGE_FALLS: &str = "answer with garbage";
const VANISHES: &str = "answer that clears a puyo by vanishing";
const WINS_LOST: &str = "answer that fills column 3";
/// The answers of a puzzle that are looked at for those points.
const ANSWERS_SEEN: usize = 8;

pub(super) fn points() -> Vec<&'static str> {
    let others = [CLEARED, NO_ANSWER, START_POPS, EARLY, GARBAGE_FALLS, VANISHES, WINS_LOST];
    let cuts = CUTS.map(|(_, point)| point);
    [BY_MEASURE.as_flattened(), &cuts, &CLEARED_BY_CHAIN, &others].concat()
}

fn points_of(measure: Measure) -> Option<[&'static str; 3]> {
    let mut rows = Measure::all(measure.kind()).into_iter().zip(BY_MEASURE);
    rows.find(|&(other, _)| other == measure).map(|(_, points)| points)
}

pub(super) fn cover_cuts(puzzle: &Puzzle, answers: &Answers, session: &mut Session) {
    for (cut, point) in CUTS {
        session.cover_if(cuts(answers, cut) > 0, point);
    }
    if let Some([.., too_few]) = puzzle.goal().target().and_then(|aim| points_of(aim.measure)) {
        session.cover_if(cuts(answers, Cut::TooFew) > 0, too_few);
    }
}

pub(super) fn cover_answers(puzzle: &Puzzle, answers: &[Line], session: &mut Session) {
    if answers.is_empty() {
        return session.cover(NO_ANSWER);
    }
    session.cover_if(Field::new(puzzle.layout()).resolve().links > 0, START_POPS);
    session.cover_if(answers.iter().any(|line| line.0.len() < puzzle.steps().len()), EARLY);
    session.cover_if(answers.iter().any(|line| line.0.contains(&None)), GARBAGE_FALLS);
    let goal = puzzle.goal();
    match goal.target() {
        None => session.cover(CLEARED),
        Some(target) => {
            let index = usize::from(target.comparison == Comparison::AtLeast);
            if target.measure == Measure::Chain && goal.clear().is_some() {
                session.cover(CLEARED_BY_CHAIN[index]);
            } else if let Some(points) = points_of(target.measure) {
                session.cover(points[index]);
            }
        }
    }
    let mut has_vanished = false;
    let mut has_lost = false;
    for line in answers.iter().step_by(answers.len().div_ceil(ANSWERS_SEEN)) {
        let mut game = Game::new(puzzle);
        for (&choice, step) in line.0.iter().zip(puzzle.steps()) {
            if let (Some(to), Step::Pair(pair)) = (choice, step)
                && goal.clear().is_some_and(|kind| kind.includes(pair.child as Colour))
            {
                let height = Field::new(game.layout()).heights()[to.column()];
                has_vanished |= to.rotation() == Rotation::Up && height == HEIGHT - 1;
            }
            has_lost |= game.play(choice).is_lost;
        }
    }
    session.cover_if(has_vanished, VANISHES);
    session.cover_if(has_lost, WINS_LOST);
}

//! What can be done with an input of any problem.

use std::fmt;
use std::ops::Range;

use tilefall_core::Grid;

use crate::draw::Story;
use crate::game::Game;
use crate::harness::{Failure, Session};
use crate::problem::{Engine, Problem, RunError, StoryError, check, show};
use crate::registry::{Input, Registered, with_input};

impl Input {
    /// Returns the game that it is played by.
    pub fn game(&self) -> Game {
        self.problem().game()
    }

    /// Lists its boards, as they stand before any move. Puyo's one board is its target.
    pub fn boards(&self) -> Vec<&Grid> {
        with_input!(self, P, input => P::boards(input))
    }

    /// Returns the fast engine's output for it.
    ///
    /// # Errors
    ///
    /// It fails if the input was put together by hand, and the judge's format cannot hold it.
    pub fn answer(&self) -> Result<String, RunError> {
        let mut output = Vec::new();
        self.problem().run(Engine::Fast, self.to_string().as_bytes(), &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// Plays it in both engines, in lockstep.
    ///
    /// # Errors
    ///
    /// If they disagree, the input is shrunk and returned with its first difference.
    pub fn verify(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        with_input!(self, P, input => P::verify(input, session))
    }

    /// Does what [`Input::verify`] does, and then checks the printed outputs against `known`.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree with each other, or with the known output.
    pub fn verify_answer(&self, known: &[u8], session: &mut Session) -> Result<(), Box<Failure>> {
        with_input!(self, P, input => check::verify_answer::<P>(input, known, session))
    }

    /// Draws the moves with these numbers, from 0. Where several outputs are right, as with Puyo's
    /// plans, the moves are those of `plan` if that is given, and otherwise the engine's.
    ///
    /// Both engines play the moves that are drawn. The fast one alone plays those before them, and
    /// all on a board of more than 4,096 cells, except in `mooyo`.
    ///
    /// # Errors
    ///
    /// It fails if the plan is malformed or makes too many tiles fall, or if the engines disagree.
    pub fn story(&self, plan: Option<&[u8]>, moves: Range<usize>) -> Result<Story, StoryError> {
        with_input!(self, P, input => show::story::<P>(input, plan, moves))
    }

    /// Lists smaller inputs that the judge's format can hold.
    pub(crate) fn shrinks(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        with_input!(self, P, input => Box::new(P::shrinks(input).map(P::wrap)))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_input!(self, P, input => <<P as Problem>::Input as fmt::Display>::fmt(input, f))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::draw::{Scene, Spot};
    use crate::generate::{Choices, Shape};
    use crate::problem::{Recipe, Scope};
    use crate::registry::ProblemId;

    #[test]
    fn any_moves_are_drawn_as_in_the_whole_game() {
        for (&problem, number) in ProblemId::ALL.iter().flat_map(|id| [(id, 47), (id, 49)]) {
            let mut schedule = problem.schedule(1);
            // A small Puyo field grows for a while, and a later start draws it at that height.
            schedule.scope = if problem.has_one_answer() { Scope::Wide } else { Scope::Statement };
            let input = schedule.input(number);
            let mut session = Session::drawing(0..usize::MAX);
            input.verify(&mut session).unwrap();
            let whole = session.into_story();
            let texts = |scenes: &[crate::draw::Scene]| {
                Vec::from_iter(scenes.iter().map(|scene| (scene.opens_case, scene.to_string())))
            };
            for first in (0..whole.moves()).step_by(7) {
                let moves = first..whole.moves().min(first + 9);
                let part = input.story(None, moves.clone()).unwrap();
                assert_eq!(part.moves(), whole.moves());
                assert_eq!(texts(part.scenes()), texts(&whole.scenes()[moves]), "{problem}");
            }
        }
    }

    /// Lists the cells that a scene shows, by their panel, its label, their column and their row.
    fn spots(scene: &Scene) -> HashMap<(usize, &str, isize, isize), Spot> {
        let mut spots = HashMap::new();
        for (index, panel) in scene.panels.iter().enumerate() {
            for (line, &row) in panel.spots.iter().zip(&scene.rows) {
                for (&spot, &column) in line.iter().zip(&scene.columns) {
                    spots.insert((index, &*panel.label, column, row), spot);
                }
            }
        }
        spots
    }

    #[test]
    fn a_large_board_is_drawn_without_the_reference_and_as_in_lockstep() {
        for problem in [ProblemId::Popstar, ProblemId::Puyo, ProblemId::Link, ProblemId::Uva710] {
            let square = Recipe::of_size(66, 66);
            let recipe = match problem {
                ProblemId::Puyo => square.with_shape(Shape::Noise, 4),
                ProblemId::Uva710 => square.with_moves(200),
                _ => square.with_shape(Shape::Blobs, 3).with_moves(200),
            };
            let input = problem.generate(&recipe, &mut Choices::seeded(1, 0)).unwrap();
            let mut lockstep = Session::drawing(50..200);
            input.verify(&mut lockstep).unwrap();
            let mut alone = Session::drawing(50..200);
            with_input!(&input, P, input => P::play_for_drawing(input, None, &mut alone)).unwrap();
            assert_eq!(alone.tally.moves, 0, "{problem}");

            let expected = lockstep.into_story();
            let actual = alone.into_story();
            assert_eq!(actual.scenes().len(), 150, "{problem}");
            for (expected, actual) in expected.scenes().iter().zip(actual.scenes()) {
                assert_eq!(actual.caption, expected.caption);
                assert_eq!(actual.score, expected.score);
                // Lockstep centres on all that changes, so the two windows may only overlap.
                let expected_spots = spots(expected);
                let mut shared = spots(actual);
                shared.retain(|place, _| expected_spots.contains_key(place));
                assert!(shared.iter().all(|(place, spot)| expected_spots[place] == *spot));
                let shows_move = spots(actual).values().any(|spot| spot.marked);
                assert!(shows_move && !shared.is_empty(), "{expected}\n{actual}");
            }
        }
    }

    #[test]
    fn one_move_costs_the_reference_one_move_or_one_small_game() {
        for &problem in ProblemId::ALL {
            let recipe = match problem {
                ProblemId::Samegame => Recipe::of_boards(50),
                ProblemId::Puyo => Recipe::of_size(60, 60),
                ProblemId::Boj11559 | ProblemId::Mooyo => Recipe::default().with_moves(8),
                _ => Recipe::of_size(60, 60).with_boards(2).with_moves(600),
            };
            let (recipe, first) = match problem {
                ProblemId::Boj11559 | ProblemId::Mooyo => (recipe, 1),
                ProblemId::Uva710 => (recipe, 900),
                _ => (recipe.with_shape(Shape::Noise, 3), 900),
            };
            let choices = &mut Choices::seeded(1, 0);
            let input = problem.generate(&recipe, choices).unwrap();
            let mut session = Session::drawing(first..first + 1);
            with_input!(&input, P, input => P::play_for_drawing(input, None, &mut session))
                .unwrap();
            let most = if problem == ProblemId::Samegame { 76 } else { 1 };
            assert!(session.tally.moves <= most, "{problem}: {}", session.tally.moves);
            assert_eq!(session.into_story().scenes().len(), 1, "{problem}");
        }
    }
}

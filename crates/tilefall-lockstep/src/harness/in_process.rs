//! An engine under test that shows its whole board, after every step of a move.

use std::fmt::{Debug, Display};

use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};
use tilefall_draw::{Difference, Style};

use super::action::{Action, Player, Watch};
use super::lockstep::{EngineUnderTest, ReferenceGame};
use super::mismatch::Mismatch;
use super::session::Session;

/// A [`Player`] under test, with the name that reports give it.
pub struct InProcess<A> {
    name: &'static str,
    is_watched: bool,
    player: Box<dyn Player<A>>,
}

impl<A: Action> InProcess<A> {
    /// Puts a player under test, with its every step compared.
    pub fn watched(
        name: &'static str,
        player: impl Player<A> + 'static,
    ) -> Box<dyn EngineUnderTest<A>> {
        Box::new(Self { name, is_watched: true, player: Box::new(player) })
    }

    /// Enters the player twice, with a watcher and without. The form without is other code, and
    /// is the one that users run.
    pub(crate) fn watched_and_unwatched(
        name: &'static str,
        player: impl Player<A> + OtherGame + 'static,
    ) -> Vec<Box<dyn EngineUnderTest<A>>> {
        let watched = Self::watched(name, player.clone());
        let player = Box::new(Cloning { player, spare: None, moves: 0 });
        vec![watched, Box::new(Self { name, is_watched: false, player })]
    }
}

impl<A: Action> EngineUnderTest<A> for InProcess<A> {
    fn start(
        &mut self,
        game: &mut ReferenceGame<'_, A>,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        self.player.tiles().copy_into(&mut game.scratch);
        game.check_loaded(self.name, session)?;
        if self.is_watched {
            session.cover(self.name);
            return Ok(());
        }
        check_outside(self.name, self.player.tiles(), session)
    }

    fn follow(
        &mut self,
        action: &A,
        expected: &A::Reply,
        game: &mut ReferenceGame<'_, A>,
        session: &mut Session,
    ) -> Result<Option<A::Reply>, Mismatch> {
        let ReferenceGame { style, moves, before, steps, boards, after, scratch, .. } = game;
        let name = self.name;
        let differ = |at: usize, step: Option<&Step>, board: &Grid| {
            let expected_step = steps.get(at);
            let place = format!("move {moves} ({action}), at {}", step_name(expected_step));
            let earlier = boards[..at.min(steps.len())].last().unwrap_or(before);
            let right = if expected_step.is_some() { &boards[at] } else { &*after };
            if expected_step == step {
                return Mismatch::of_boards(name, place, *style, [earlier, right, board]);
            }
            Mismatch::new(name, place, step_name(expected_step), step_name(step))
                .with_boards(*style, earlier, right, board)
        };

        let mut seen = 0;
        let mut fault = None;
        let mut watch = |step, tiles: &dyn Tiles| {
            tiles.copy_into(scratch);
            let agrees =
                steps.get(seen) == Some(&step) && session.same_boards(&boards[seen], scratch);
            if !agrees && fault.is_none() {
                fault = Some(differ(seen, Some(&step), scratch));
            }
            seen += 1;
        };
        let reply = self.player.play(action, self.is_watched.then_some(&mut watch));
        if let Some(mismatch) = fault {
            return Err(mismatch);
        }

        if A::CHANGES_BOARD {
            self.player.tiles().copy_into(scratch);
        }
        let board = if A::CHANGES_BOARD { &*scratch } else { &*after };
        let fault = action.fault(before, expected, &reply);
        session.compared(fault.is_none());
        if let Some(fault) = fault {
            let difference = between_replies(*style, expected, &reply, &fault);
            let mismatch = Mismatch::of(name, format!("move {moves} ({action})"), difference);
            let mismatch = mismatch.with_boards(*style, before, after, board);
            return Err(mismatch.with_marks(action.marks_of_fault(before, expected, &reply)));
        }
        if self.is_watched && seen < steps.len() {
            return Err(differ(seen, None, board));
        }
        if A::CHANGES_BOARD && !session.same_boards(after, board) {
            return Err(differ(steps.len(), None, board));
        }
        Ok(Some(reply))
    }

    fn is_excused(&self) -> bool {
        self.player.is_excused()
    }
}

/// Says in the replies' own words how they differ, unless those only sum up the part that does.
#[cold]
fn between_replies<R: Debug + Display>(
    style: Style,
    expected: &R,
    actual: &R,
    fault: &str,
) -> Difference {
    let wanted = expected.to_string();
    let in_values = Difference::of_values(style, expected, actual);
    if wanted == fault || (in_values.is_in_list && fault == actual.to_string()) {
        return in_values;
    }
    let mut in_words = Difference::of_texts(&wanted, fault);
    in_words.cells = in_values.cells;
    in_words
}

/// Checks that cells off the board read as empty, also where an index cut to fewer bits would be on it.
fn check_outside(engine: &str, tiles: &dyn Tiles, session: &mut Session) -> Result<(), Mismatch> {
    let outside =
        |side: usize| [0, 16, 1 << 8, 1 << 16, usize::MAX / 2 + 1].map(|far| far.max(side));
    let right = outside(tiles.width()).map(|column| Cell::new(column, 0));
    let above = outside(tiles.height()).map(|row| Cell::new(0, row));
    let filled = right.into_iter().chain(above).find(|&cell| tiles.get(cell) != EMPTY);
    session.expect_equal(engine, "a tile off the board", &None, &filled)
}

fn step_name(step: Option<&Step>) -> &'static str {
    match step {
        Some(Step::Land) => "the landing",
        Some(Step::Pop) => "the pop",
        Some(Step::Fall) => "the fall",
        Some(Step::Shift) => "the shift",
        None => "the end of the move",
    }
}

/// An engine's board that can be copied over another.
pub(crate) trait OtherGame: Clone {
    /// Returns an unrelated game, part of the way through, on the same back end.
    fn other_game(&self) -> Self;
}

/// A player that makes each move on a fresh copy of itself, as a search does, to show up state
/// that a copy leaves stale.
struct Cloning<P> {
    player: P,
    /// What the next `clone_from` overwrites: at first another game, and then an earlier position.
    spare: Option<P>,
    moves: usize,
}

impl<A: Action, P: Player<A> + OtherGame> Player<A> for Cloning<P> {
    fn play(&mut self, action: &A, watch: Option<Watch<'_>>) -> A::Reply {
        self.moves += 1;
        if self.moves.is_multiple_of(2) {
            let spare = self.spare.get_or_insert_with(|| self.player.other_game());
            spare.clone_from(&self.player);
            std::mem::swap(spare, &mut self.player);
        } else {
            self.player = self.player.clone();
        }
        self.player.play(action, watch)
    }

    fn tiles(&self) -> &dyn Tiles {
        self.player.tiles()
    }
}

//! What a game must have to be played in lockstep: moves, and engines that play them.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};

use tilefall_core::{Grid, Step, Tiles};

use tilefall_draw::{Marks, Scene};

/// A callback that is given each step of a move, with the board after that step.
pub type Watch<'a> = &'a mut dyn FnMut(Step, &dyn Tiles);

/// A move of some game. It prints as its name in reports.
pub trait Action: Display + 'static {
    /// What an engine answers.
    type Reply: PartialEq + Debug + Display;

    /// Whether it can change the board, which is then compared after it.
    const CHANGES_BOARD: bool = true;

    /// Says what is wrong with a reply, if anything is. By default it must equal the expected one,
    /// so a move that has several right replies overrides this.
    fn fault(&self, _board: &Grid, expected: &Self::Reply, actual: &Self::Reply) -> Option<String> {
        (expected != actual).then(|| actual.to_string())
    }

    /// Returns what to highlight in the picture. The path is always drawn, and the cells are where
    /// the move changes nothing.
    fn marks(&self, _reply: &Self::Reply) -> Marks {
        Marks::default()
    }

    /// Returns what to highlight in the report of a wrong reply, on the board before the move.
    fn marks_of_fault(
        &self,
        _board: &Grid,
        _expected: &Self::Reply,
        actual: &Self::Reply,
    ) -> Marks {
        self.marks(actual)
    }

    /// Says what the move did, as a sentence without its capital and its full stop.
    fn sentence(&self, reply: &Self::Reply) -> String {
        format!("the answer to \"{self}\" is {reply}")
    }
}

/// An engine with a game in progress.
pub trait Player<A: Action> {
    /// Plays a move, and shows its steps if there is a watcher.
    fn play(&mut self, action: &A, watch: Option<Watch<'_>>) -> A::Reply;

    /// Returns its board.
    fn tiles(&self) -> &dyn Tiles;

    /// Whether it may differ from here on, as the literal reference may once an erratum has fired.
    fn is_excused(&self) -> bool {
        false
    }
}

/// A player that only answers questions, about a grid which it may own or borrow.
pub(crate) struct Answerer<G, F> {
    pub(crate) grid: G,
    pub(crate) answer: F,
}

impl<A: Action, G: Borrow<Grid>, F: Fn(&A) -> A::Reply> Player<A> for Answerer<G, F> {
    fn play(&mut self, question: &A, _: Option<Watch<'_>>) -> A::Reply {
        (self.answer)(question)
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid.borrow()
    }
}

/// Turns an optional watcher into the callback that the reference always takes.
pub(crate) fn or_no_op(mut watch: Option<Watch<'_>>) -> impl FnMut(Step, &dyn Tiles) {
    move |step, tiles| {
        if let Some(watch) = &mut watch {
            watch(step, tiles);
        }
    }
}

/// Says in a scene what the move with this number, from 1, did.
pub(super) fn add_captions<A: Action>(
    scene: &mut Scene,
    number: usize,
    action: &A,
    reply: &A::Reply,
) {
    scene.caption = format!("{number}. {action}: {reply}");
    scene.sentence = format!("Step {number}: {}.", action.sentence(reply));
    scene.opens_case = number == 1;
}

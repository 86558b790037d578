//! PopStar is SameGame with other scoring: play it on a [`Board`] under
//! [`Rules::Popstar`](crate::samegame::Rules::Popstar). This module answers the judge's clicks.

pub use tilefall_core::popstar::{Answer, Click};

use crate::samegame::{Board, Outcome};
use crate::{Step, Tiles};

/// Plays a judge's click, and returns the judge's answer to it.
#[inline]
pub fn click(board: &mut Board, click: Click) -> Answer {
    answer(click.cell().map(|cell| board.click(cell)))
}

/// Works like [`click`], and shows each step to `watch`.
pub fn click_with(board: &mut Board, click: Click, watch: impl FnMut(Step, &dyn Tiles)) -> Answer {
    answer(click.cell().map(|cell| board.click_with(cell, watch)))
}

#[inline]
fn answer(outcome: Option<Outcome>) -> Answer {
    match outcome {
        None | Some(Outcome::Empty) => Answer::Empty,
        Some(Outcome::Single) => Answer::Single,
        Some(Outcome::Removed(group)) => Answer::Removed(group.size),
    }
}

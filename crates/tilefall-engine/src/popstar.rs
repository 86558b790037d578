//! PopStar is SameGame with other scoring: play it on a [`Board`] under
//! [`Rules::Popstar`](crate::samegame::Rules::Popstar). This module answers the judge's clicks.

pub use tilefall_core::popstar::{Answer, Click};

use crate::samegame::{Board, Outcome};
use crate::{Step, Tiles};

/// Plays a judge's click, and returns the judge's answer to it.
#[inline(always)]
pub fn click(board: &mut Board, click: Click) -> Answer {
    let Some(cell) = click.cell() else { return Answer::Empty };
    answer(board.click(cell))
}

/// Works like [`click`], and shows each step to `watch`.
pub fn click_with(board: &mut Board, click: Click, watch: impl FnMut(Step, &dyn Tiles)) -> Answer {
    click.cell().map_or(Answer::Empty, |cell| answer(board.click_with(cell, watch)))
}

#[inline]
fn answer(outcome: Outcome) -> Answer {
    match outcome {
        Outcome::Empty => Answer::Empty,
        Outcome::Single => Answer::Single,
        Outcome::Removed(group) => Answer::Removed(group.size),
    }
}

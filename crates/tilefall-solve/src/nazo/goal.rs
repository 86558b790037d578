//! The goals, tested on bitboards.

use tilefall_core::Colour;
use tilefall_core::nazo::{Comparison, Goal, Kind, Measure, Target};
use tilefall_core::tsu::{GARBAGE, Pair, Placement, Puyo};
use tilefall_engine::nazo::{Board, Puyos};

/// All that a goal remembers of earlier moves: a bit for each colour that has popped, or a number
/// of puyos. It is 0 for a goal that remembers nothing, so that more positions are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Total(u16);

impl Total {
    #[inline]
    pub(super) fn value(self, measure: Measure) -> u32 {
        if measure == Measure::TotalColours { self.0.count_ones() } else { self.0.into() }
    }

    /// Returns whether it has passed a number that it must equal. It never falls.
    #[inline]
    pub(super) fn overshoots(self, goal: Goal) -> bool {
        goal.target().is_some_and(|Target { measure, comparison, number }| {
            comparison == Comparison::Exactly && self.value(measure) > u32::from(number)
        })
    }
}

/// A move, once its chain has ended.
pub(super) struct Played {
    pub(super) board: Board,
    pub(super) total: Total,
    pub(super) has_popped: bool,
    pub(super) is_won: bool,
}

#[inline]
fn fits(target: Target, value: u32) -> bool {
    match target.comparison {
        Comparison::Exactly => value == u32::from(target.number),
        Comparison::AtLeast => value >= u32::from(target.number),
    }
}

#[inline]
fn cells(puyos: &Puyos, kind: Kind) -> u128 {
    match kind {
        Kind::Any => puyos.occupied(),
        Kind::Garbage => puyos.mask(GARBAGE),
        Kind::Coloured => puyos.occupied() ^ puyos.mask(GARBAGE),
        Kind::Only(puyo) => puyos.mask(puyo as Colour),
    }
}

#[inline]
fn is_cleared(goal: Goal, board: &Board) -> bool {
    goal.clear().is_none_or(|kind| cells(board.puyos(), kind) == 0)
}

/// Returns whether the goal holds on this field after a step in which nothing pops.
#[inline]
pub(super) fn holds_without_a_pop(goal: Goal, board: &Board, total: Total) -> bool {
    let is_on_target = goal.target().is_none_or(|target| match target.measure {
        Measure::Chain => fits(target, 0),
        Measure::TotalColours | Measure::TotalPuyos(_) => fits(target, total.value(target.measure)),
        _ => false,
    });
    is_on_target && is_cleared(goal, board)
}

#[inline]
pub(super) fn play(goal: Goal, board: &Board, total: Total, pair: Pair, to: Placement) -> Played {
    let mut total = total;
    let mut is_on_target = false;
    let (board, links) = match goal.target().filter(|target| target.measure != Measure::Chain) {
        Some(target) => {
            board.play(pair, to, |popped| is_on_target |= watch(target, &popped, &mut total))
        }
        None => board.play(pair, to, |_| {}),
    };
    let is_on_target = goal.target().is_none_or(|target| match target.measure {
        Measure::Chain => fits(target, links),
        Measure::TotalColours | Measure::TotalPuyos(_) => fits(target, total.value(target.measure)),
        _ => is_on_target,
    });
    Played { board, total, has_popped: links > 0, is_won: is_on_target && is_cleared(goal, &board) }
}

/// Adds one step of a chain to the total, or returns whether that step alone fits the target.
#[inline]
fn watch(target: Target, popped: &Puyos, total: &mut Total) -> bool {
    let kind = target.measure.kind();
    let colours = || {
        let bit = |puyo| u16::from(popped.mask(puyo as Colour) != 0) << puyo as u16;
        Puyo::ALL.into_iter().map(bit).sum::<u16>()
    };
    let puyos = || cells(popped, kind).count_ones();
    match target.measure {
        Measure::ColoursAtOnce => return fits(target, colours().count_ones()),
        Measure::PuyosAtOnce(_) => return fits(target, puyos()),
        Measure::GroupsAtOnce(_) => return fits(target, group_sizes(popped, kind).count() as u32),
        Measure::GroupSize(_) => return group_sizes(popped, kind).any(|size| fits(target, size)),
        Measure::TotalColours => total.0 |= colours(),
        // All totals past the number are alike.
        Measure::TotalPuyos(_) => total.0 = (total.0 + puyos() as u16).min(target.number + 1),
        Measure::Chain => {}
    }
    false
}

fn group_sizes(popped: &Puyos, kind: Kind) -> impl Iterator<Item = u32> {
    let colours = Puyo::ALL.into_iter().map(|puyo| puyo as Colour);
    colours.filter(move |&colour| kind.includes(colour)).flat_map(|colour| {
        let mut rest = popped.mask(colour);
        std::iter::from_fn(move || {
            let mut group = 0;
            let mut grown = rest & rest.wrapping_neg();
            while grown != group {
                group = grown;
                grown = rest & (group | group << 1 | group >> 1 | group << 16 | group >> 16);
            }
            rest ^= group;
            (group != 0).then(|| group.count_ones())
        })
    })
}

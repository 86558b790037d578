//! The goals in Ishikawa's links, and the writing of such links. `tsu::share` reads the rest.

use super::{Comparison, Goal, Kind, Measure, Target};
use crate::text::quote;
use crate::tsu::share::{Mismatch, field_numbers};
use crate::tsu::{Event, Layout, Move, Pair, WIDTH};

const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
/// The character for exactly N of each of [`Measure::all`]. The next one is for at least N.
const MEASURES: &[u8; 7] = b"uEGIQac";
/// The same for a chain that also clears.
const CLEARING_CHAIN: u8 = b'w';
const CLEAR: u8 = b'2';
/// The character for each of [`Kind::ALL`].
const KINDS: &[u8; 8] = b"06712345";
const EXPECTED: &str = "a goal of three characters after `__`, such as `u05`";

pub(crate) fn decode_goal(code: &str) -> Result<Goal, Mismatch> {
    let unknown = || (EXPECTED, quote(code));
    // The end of a sentence may follow a link.
    let &[what, kind, number, ref rest @ ..] = code.as_bytes() else { return Err(unknown()) };
    if !rest.iter().all(|byte| b".:!?)]|*".contains(byte)) {
        return Err(unknown());
    }
    let kind = Kind::ALL[KINDS.iter().position(|&known| known == kind).ok_or_else(unknown)?];
    let number = DIGITS.iter().position(|&known| known == number).ok_or_else(unknown)? as u16;
    let target = |first: u8, measure| {
        let comparison = match what.checked_sub(first)? {
            0 => Comparison::Exactly,
            1 => Comparison::AtLeast,
            _ => return None,
        };
        Some(Target { measure, comparison, number })
    };
    let goal = if what == CLEAR {
        Goal::new(None, Some(kind))
    } else if let Some(chain) = target(CLEARING_CHAIN, Measure::Chain) {
        Goal::new(Some(chain), Some(kind))
    } else {
        let mut measures = MEASURES.iter().zip(Measure::all(kind));
        let target = measures.find_map(|(&first, measure)| target(first, measure));
        Goal::new(Some(target.ok_or_else(unknown)?), None)
    };
    goal.map_err(|error| ("a goal of Nazo Puyo", error.to_string()))
}

fn encode_goal(goal: Goal) -> Option<[u8; 3]> {
    let code = |kind| Some(KINDS[Kind::ALL.iter().position(|&known| known == kind)?]);
    let Some(Target { measure, comparison, number }) = goal.target() else {
        return Some([CLEAR, code(goal.clear()?)?, b'0']);
    };
    let (first, kind) = match (measure, goal.clear()) {
        (_, None) => (MEASURES[measure.index()], measure.kind()),
        (Measure::Chain, Some(kind)) => (CLEARING_CHAIN, kind),
        (_, Some(_)) => return None,
    };
    let what = first + u8::from(comparison == Comparison::AtLeast);
    Some([what, code(kind)?, *DIGITS.get(usize::from(number))?])
}

fn encode_step(event: Event) -> Option<[usize; 2]> {
    let colours = |pair: Pair| 2 * (pair.axis as usize - 1 + 6 * (pair.child as usize - 1));
    match event {
        Event::Move(Move { pair, placement }) => {
            Some([colours(pair), 2 * (placement.column() + WIDTH * placement.rotation() as usize)])
        }
        Event::Unplaced(pair) => Some([colours(pair), 1]),
        // Up to four whole rows, and a bit for one more puyo in each column.
        Event::Garbage(counts) => {
            let rows = counts.into_iter().max()?.saturating_sub(1);
            let mut columns = 0;
            for count in counts {
                columns = 2 * columns + usize::from(count.checked_sub(rows)?);
            }
            (rows <= 4).then_some([10 + 12 * usize::from(rows), columns])
        }
    }
}

/// Returns `None` if the site has no code for the goal or for a step.
pub(super) fn encode(layout: &Layout, events: &[Event], goal: Goal) -> Option<String> {
    let digit = |number: usize| char::from(DIGITS[number]);
    let mut url = "https://ishikawapuyo.net/simu/pn.html?".to_owned();
    url.extend(field_numbers(layout).map(digit));
    url.push('_');
    for &event in events {
        url.extend(encode_step(event)?.map(digit));
    }
    url.push_str("__");
    url.extend(encode_goal(goal)?.map(char::from));
    Some(url)
}

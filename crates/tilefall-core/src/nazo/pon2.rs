//! The links of pon2's studio, both ways.

use super::line::{notation, placement_named};
use super::{Comparison, Goal, Kind, Measure, Step, Target};
use crate::text::quote;
use crate::tsu::share::{Mismatch, PLAIN_CELLS, Shared, layout_on_floor};
use crate::tsu::{Event, Layout, Move, Pair, Puyo, WIDTH};

pub(crate) const HOST: &str = "24ik.github.io";
/// The letter of each colour, indexed by the colour.
const CELLS: &str = ".rgbypo";
const TSU: &str = "the rules of Tsu";

pub(crate) fn decode(query: &str) -> Result<Shared, Mismatch> {
    let value = |key: &str| {
        let settings = query.split('&').filter_map(|setting| setting.split_once('='));
        match Vec::from_iter(settings.filter(|setting| setting.0 == key))[..] {
            [] => Ok(None),
            [(_, value)] => Ok(Some(value)),
            _ => Err(("each part of the link once", format!("`{key}=` again"))),
        }
    };
    let field = value("field")?.ok_or(("`field=` in the link", "none".to_owned()))?;
    let layout = decode_field(field)?;
    let events = decode_steps(value("steps")?.unwrap_or_default())?;
    // The end of a sentence may follow a link.
    let goal = value("goal")?.map(|code| code.trim_end_matches(['.', ':', '!', '?', ')', '|']));
    let goal = goal.filter(|code| !["", "_"].contains(code)).map(decode_goal);
    Ok(Shared { layout, events, goal })
}

fn decode_field(code: &str) -> Result<Layout, Mismatch> {
    let cells = match code.split_once('_') {
        Some(("0", cells)) => cells,
        Some(("1", _)) => return Err((TSU, "the Spinner rule".to_owned())),
        Some(("2", _)) => return Err((TSU, "the Cross Spinner rule".to_owned())),
        Some(("3", _)) => return Err((TSU, "the Water rule".to_owned())),
        _ => return Err(("`0_` and the cells after `field=`", quote(code))),
    };
    let colour = |letter| match CELLS.find(letter) {
        Some(colour) => Ok(colour as u8),
        None if letter == 'h' => Err((PLAIN_CELLS, "`h`, a hard puyo".to_owned())),
        None => Err(("only `rgbypo.` in the link's field", quote(letter))),
    };
    layout_on_floor(&cells.chars().map(colour).collect::<Result<Vec<_>, _>>()?)
}

pub(super) fn decode_steps(mut code: &str) -> Result<Vec<Event>, Mismatch> {
    let mut events = Vec::new();
    while !code.is_empty() {
        let Some((event, rest)) = garbage_step(code).or_else(|| pair_step(code)) else {
            let (expected, found) = match code.as_bytes()[0] {
                b'h' => ("only pairs and garbage to fall", "hard puyos".to_owned()),
                b'R' | b'C' => (TSU, "a turn of the field, from the Spinner rules,".to_owned()),
                _ => ("a pair like `rg` or `rg3N`, or garbage like `o1_0_0_2_0_0o`", quote(code)),
            };
            return Err((expected, format!("{found} as step {}", events.len() + 1)));
        };
        events.push(event);
        code = rest;
    }
    Ok(events)
}

fn garbage_step(code: &str) -> Option<(Event, &str)> {
    let (counts, rest) = code.strip_prefix('o')?.split_once('o')?;
    let counts: Vec<u8> =
        counts.split('_').map(|count| count.parse().ok()).collect::<Option<_>>()?;
    Some((Event::Garbage(<[u8; WIDTH]>::try_from(counts).ok()?), rest))
}

fn pair_step(code: &str) -> Option<(Event, &str)> {
    let puyo = |letter| Puyo::ALL.get(CELLS.find(letter)?.checked_sub(1)?).copied();
    let mut letters = code.chars();
    let pair = Pair { axis: puyo(letters.next()?)?, child: puyo(letters.next()?)? };
    let rest = letters.as_str();
    Some(match rest.get(..2).and_then(placement_named) {
        Some(placement) => (Event::Move(Move { pair, placement }), &rest[2..]),
        None => (Event::Unplaced(pair), rest),
    })
}

fn decode_goal(code: &str) -> Result<Goal, Mismatch> {
    let (target, clear) =
        parts_of_goal(code).ok_or_else(|| ("a goal such as `0_0_5_0_` or `_0`", quote(code)))?;
    Goal::new(target, clear).map_err(|error| ("a goal of Nazo Puyo", error.to_string()))
}

fn parts_of_goal(code: &str) -> Option<(Option<Target>, Option<Kind>)> {
    fn nth<T: Copy>(options: &[T], number: &str) -> Option<T> {
        options.get(number.parse::<usize>().ok()?).copied()
    }
    let (target, clear) = code.rsplit_once('_')?;
    let target = match Vec::from_iter(target.split('_'))[..] {
        [""] => None,
        [measure, kind, number, comparison] => Some(Target {
            measure: nth(&Measure::all(nth(&Kind::ALL, kind)?), measure)?,
            comparison: nth(&[Comparison::Exactly, Comparison::AtLeast], comparison)?,
            number: number.parse().ok()?,
        }),
        _ => return None,
    };
    Some((target, if clear.is_empty() { None } else { Some(nth(&Kind::ALL, clear)?) }))
}

pub(super) fn encode(layout: &Layout, events: &[Event], goal: Goal) -> String {
    let letter = |puyo: Puyo| &CELLS[puyo as usize..][..1];
    let letters = |pair: Pair| [letter(pair.axis), letter(pair.child)].concat();
    let step = |event: &Event| match *event {
        Event::Move(Move { pair, placement }) => letters(pair) + &notation(placement),
        Event::Unplaced(pair) => letters(pair),
        Event::Garbage(counts) => Step::Garbage(counts).to_string(),
    };
    let code = |kind| Kind::ALL.iter().take_while(|&&other| other != kind).count().to_string();
    let target = goal.target().map(|Target { measure, comparison, number }| {
        let is_at_least = u8::from(comparison == Comparison::AtLeast);
        format!("{}_{}_{number}_{is_at_least}", measure.index(), code(measure.kind()))
    });
    format!(
        "https://{HOST}/pon2/stable/studio/?field=0_{}&steps={}&goal={}_{}",
        layout.to_string().trim_start_matches('.').to_ascii_lowercase(),
        String::from_iter(events.iter().map(step)),
        target.unwrap_or_default(),
        goal.clear().map(code).unwrap_or_default(),
    )
}

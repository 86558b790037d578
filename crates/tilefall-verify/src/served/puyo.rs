//! The judge's Puyo field, which has any width and no top.

use serde_json::{Value, json};
use tilefall_core::puyo::{Pair, Target};
use tilefall_core::tsu::Rotation;
use tilefall_core::{Colour, Game, Grid, Tiles, unwatched};
use tilefall_lockstep::games::puyo::{generate, large};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::LargeCases;
use tilefall_reference::puyo::Field;

use super::tsu::ROTATIONS;
use super::{
    Client, HIGH_COLOUR, LONG_GAME, MANY_GAMES, MANY_REFUSALS, Played, TALL, WIDE, any_numbering,
    load_of, refusals, renumbered, rows,
};

const LONG_CHAIN: &str = "chain of over 255 steps";
const GROWN: &str = "field grown by over 255 rows";
const SHRUNK: &str = "field lower again";

pub(super) const JOB: LargeCases = LargeCases {
    name: "serve-puyo",
    game: Some(Game::Puyo),
    cases: 8,
    coverage_points: &[
        MANY_GAMES,
        LONG_GAME,
        MANY_REFUSALS,
        WIDE,
        TALL,
        HIGH_COLOUR,
        LONG_CHAIN,
        GROWN,
        SHRUNK,
    ],
    check: |number, choices, session| {
        Client::run(JOB.name, session, |client| {
            let (width, height, colours, drops) = match number % 8 {
                0 => return (0..260).try_for_each(|_| short(client, choices)),
                1 => return staircase(client, choices),
                2 => (1, 1, 300, 150),
                3 => (6, 6, 2, 1200),
                4 => (300, 1, 3, 60),
                5 => (2, 300, 4, 40),
                6 => (4096, 1, 3, 3),
                _ => (18, 18, 4, 60),
            };
            let start = generate::target(choices, width, height, colours);
            let drops = any_drops(choices, width, colours, drops, |colour| colour);
            play(client, choices, start.grid(), &drops)?;
            short(client, choices)
        })
    },
};

/// A drop, as the protocol gives it.
#[derive(Clone, Copy)]
struct Drop {
    axis: Colour,
    child: Colour,
    column: usize,
    rotation: (&'static str, Rotation),
}

impl Drop {
    fn request(self) -> Value {
        let Self { axis, child, column, rotation: (name, _) } = self;
        json!({ "op": "drop", "axis": axis, "child": child, "column": column, "rotation": name })
    }

    /// Returns the pair as the judge gives it. Its column is off any field if the child is.
    fn pair(self) -> Pair {
        let Self { axis, child, column, rotation: (_, rotation) } = self;
        match rotation {
            Rotation::Up => Pair::Vertical { column, bottom: axis, top: child },
            Rotation::Down => Pair::Vertical { column, bottom: child, top: axis },
            Rotation::Right => Pair::Horizontal { column, left: axis, right: child },
            Rotation::Left => {
                Pair::Horizontal { column: column.wrapping_sub(1), left: child, right: axis }
            }
        }
    }
}

pub(super) fn short(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let width = choices.within(1..=7);
    let height = choices.within(1..=5);
    let colours = choices.pick(&[2, 3, 3, 8]);
    let numbering = any_numbering(choices);
    let start = renumbered(generate::target(choices, width, height, colours).grid(), numbering);
    (0..choices.pick(&[1, 1, 1, 2])).try_for_each(|_| {
        let count = choices.within(1..=10);
        let drops = any_drops(choices, width, colours, count, numbering);
        play(client, choices, &start, &drops)
    })
}

fn staircase(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let replay = large::longest_staircase(choices);
    let [Pair::Vertical { column, top, bottom }] = replay.pairs[..] else {
        unreachable!("one upright pair sets the stairs off")
    };
    let trigger = Drop { axis: bottom, child: top, column, rotation: ROTATIONS[0] };
    play(client, choices, replay.start.grid(), &[trigger, trigger])
}

/// Picks drops, many of them at an edge. Some miss the field, and some lack a colour.
fn any_drops(
    choices: &mut Choices<'_>,
    width: usize,
    colours: Colour,
    count: usize,
    numbering: fn(Colour) -> Colour,
) -> Vec<Drop> {
    let colour = |choices: &mut Choices<'_>| match choices.one_in(40) {
        true => 0,
        false => numbering(1 + choices.below(colours as usize) as Colour),
    };
    let mut drop = |_| Drop {
        axis: colour(choices),
        child: colour(choices),
        column: match choices.below(16) {
            0 => choices.pick(&[width, width, width.next_multiple_of(256), 1 << 16, usize::MAX]),
            1 | 2 => width - 1,
            3 => 0,
            _ => choices.below(width),
        },
        rotation: choices.pick(&ROTATIONS),
    };
    // On a single column, half of the rotations miss.
    (0..if width == 1 { 3 * count } else { count }).map(&mut drop).collect()
}

fn play(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    start: &Grid,
    drops: &[Drop],
) -> Played {
    let target = Target::new(start.clone(), Colour::MAX).expect("the field is at rest");
    let mut field = Field::from_target(&target);
    let load = load_of(choices, "puyo", start, client);
    client.load(&load, &json!({ "board": rows(start) }))?;

    let mut moves = 0;
    for drop in drops {
        if choices.one_in(6) {
            refusals::bad_request(client, choices, &["drop"])?;
        }
        let height = field.height();
        let Ok(chain) = field.drop_pair(drop.pair(), unwatched) else {
            // A pair with no colour may miss the field as well, and either cause is right.
            let cause = if drop.axis.min(drop.child) == 0 { "pair" } else { "misses the field" };
            client.refused(drop.request(), cause)?;
            continue;
        };
        let mut expected = json!({ "chains": chain.links });
        expected["board"] = rows(&field.to_grid());
        client.play(&drop.request(), &expected)?;
        client.session.cover_if(chain.links > 255, LONG_CHAIN);
        client.session.cover_if(field.height() > start.height() + 255, GROWN);
        client.session.cover_if(field.height() < height, SHRUNK);
        moves += 1;
    }
    client.end_game(moves);
    Ok(())
}

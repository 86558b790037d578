//! Checks what a bot asks of each back end: masks, steering, single drops, equality and hashing, and
//! a match with its pairs and its garbage.

use std::fmt::Debug;

use tilefall_core::tsu::{
    Chain, Event, Exchange, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Puyo, WIDTH,
};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Rng, Tiles};
use tilefall_draw::Style;
use tilefall_engine::{Backend, tsu as engine};
use tilefall_reference::tsu as reference;

use super::layouts::layout_of;
use crate::games::value;
use crate::harness::{Failure, Mismatch, Session, Verdict};

pub(super) const COVERAGE: [&str; 7] = [
    "placement out of reach",
    "column of 12 climbed",
    "garbage cancelled",
    "garbage sent",
    "garbage left waiting",
    "all-clear bonus spent",
    "eSports pairs",
];

/// Every colour of a field, and some that a narrower number would take for one.
const COLOURS: [Colour; 10] = [EMPTY, 1, 2, 3, 4, 5, GARBAGE, 7, 9, 257];
/// Every column of a field, and some that a narrower index would take for the first.
const COLUMNS: [usize; 9] = [0, 1, 2, 3, 4, 5, WIDTH, 16, 256];

fn fields(layout: &Layout) -> impl Iterator<Item = (&'static str, engine::Field)> {
    let field_on = |backend| engine::Field::with_backend(layout, backend).ok();
    Backend::available().filter_map(move |backend| Some((backend.name(), field_on(backend)?)))
}

/// Checks a round's first field, and the one that its events leave in a match.
pub(super) fn check(
    layout: &Layout,
    events: &[Event],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let mut field = reference::Field::new(layout);
    // The field fixes the random choices, so that the case's text is all that a failure needs.
    let colours = field.grid().rows().flatten();
    let rng = &mut Rng::new(colours.fold(0, |seed: u64, &c| seed.wrapping_mul(7) ^ u64::from(c)));
    let mut fields = Vec::from_iter(fields(layout));
    check_queries(&field, &fields, rng, session)?;
    play_match(events, &mut field, &mut fields, rng, session)?;
    check_queries(&field, &fields, rng, session)?;
    check_identity(&field, &fields, rng, session)?;
    if rng.below(16) == 0 {
        let seed = rng.next_u64() as u32;
        let expected = reference::esports_pairs(seed);
        let actual = engine::esports_pairs(seed);
        session.cover("eSports pairs");
        session.expect_equal("engine", format!("the pairs of seed {seed}"), &expected, &actual)?;
        super::versus::check(layout, rng, session)?;
    }
    Ok(())
}

#[derive(Debug, PartialEq)]
struct Answers {
    heights: [usize; WIDTH],
    masks: [u128; COLOURS.len()],
    reachable: Vec<Placement>,
    /// Whether a puyo landed in each column in turn, and the field after them all.
    drops: ([bool; COLUMNS.len()], Layout),
}

fn check_queries(
    field: &reference::Field,
    fields: &[(&str, engine::Field)],
    rng: &mut Rng,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let drops = COLUMNS.map(|column| (column, Puyo::ALL[rng.below(Puyo::ALL.len())]));
    let mut after = field.clone();
    let expected = Answers {
        heights: field.heights(),
        masks: COLOURS.map(|colour| field.mask(colour)),
        reachable: field.reachable(),
        drops: (drops.map(|(column, puyo)| after.drop_puyo(column, puyo)), layout_of(after.grid())),
    };
    let is_climbed = |placement: &Placement| expected.heights[placement.column()] == 12;
    session.cover_if((1..22).contains(&expected.reachable.len()), "placement out of reach");
    session.cover_if(expected.reachable.iter().any(is_climbed), "column of 12 climbed");
    let drawn = |mismatch: Mismatch| mismatch.on_board(Style::Letters, field.grid());
    fields.iter().try_for_each(|&(name, mut field)| {
        let actual = Answers {
            heights: field.heights(),
            masks: COLOURS.map(|colour| field.mask(colour)),
            reachable: field.reachable().collect(),
            drops: (drops.map(|(column, puyo)| field.drop_puyo(column, puyo)), field.layout()),
        };
        session
            .expect_equal(name, "what a search asks of the field", &expected, &actual)
            .map_err(drawn)
    })
}

fn check_identity(
    field: &reference::Field,
    fields: &[(&str, engine::Field)],
    rng: &mut Rng,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let mut repainted = field.grid().clone();
    let cell = Cell::new(rng.below(WIDTH), rng.below(HEIGHT));
    repainted[cell] = rng.below(GARBAGE as usize + 1) as Colour;
    let repainted = layout_of(&repainted);
    let is_unchanged = reference::Field::new(&repainted) == *field;
    let others = [
        ("a new field of its cells", engine::Field::new(&layout_of(field.grid())), true),
        ("a field with one cell repainted", engine::Field::new(&repainted), is_unchanged),
        ("the default field", engine::Field::default(), field.grid().tile_count() == 0),
        ("what it saves and loads as", value::reloaded(fields[0].0, &fields[0].1)?, true),
        ("what its text parses as", value::reparsed(fields[0].0, &fields[0].1)?, true),
    ];
    fields.iter().try_for_each(|(name, field)| value::check_identity(name, field, &others, session))
}

/// Plays the round's moves while an opponent sends garbage. A last turn starts from the first field
/// again, so that a chain can follow an all clear.
fn play_match(
    events: &[Event],
    field: &mut reference::Field,
    fields: &mut [(&str, engine::Field)],
    rng: &mut Rng,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let moves = events.iter().filter_map(|event| match event {
        Event::Move(dropped) => Some(Some(*dropped)),
        Event::Garbage(_) | Event::Unplaced(_) => None,
    });
    let turns = Vec::from_iter([None].into_iter().chain(moves).map(|dropped| {
        let most = [1, 1, 7, 40, 400][rng.below(5)];
        (dropped, rng.below(most) as u64, rng.next_u64())
    }));
    let mut tray = reference::GarbageTray::default();
    let mut first_again = field.clone();
    let mut play = |field: &mut reference::Field, &(dropped, received, seed): &MatchTurn| {
        dropped.inspect(|&Move { pair, placement }| field.drop_pair(pair, placement));
        tray.receive(received);
        let chain = field.resolve();
        let has_bonus = tray.carried_points() >= 2100;
        let exchange = tray.end_turn(field, chain, &mut Rng::new(seed));
        session.cover_if(exchange.cancelled > 0, "garbage cancelled");
        session.cover_if(exchange.sent > 0, "garbage sent");
        session.cover_if(chain.links == 0 && tray.waiting() > 0, "garbage left waiting");
        session.cover_if(chain.links > 0 && has_bonus, "all-clear bonus spent");
        let field = field.grid().clone();
        MatchReply {
            chain,
            exchange,
            waiting: tray.waiting(),
            carried: tray.carried_points(),
            field,
        }
    };
    let mut expected: Vec<MatchReply> = turns.iter().map(|turn| play(field, turn)).collect();
    expected.push(play(&mut first_again, &turns[0]));

    fields.iter_mut().try_for_each(|(name, field)| {
        let mut tray = engine::GarbageTray::default();
        let mut first_again = *field;
        let mut play = |field: &mut engine::Field, &(dropped, received, seed): &MatchTurn| {
            dropped.inspect(|&Move { pair, placement }| field.drop_pair(pair, placement));
            tray.receive(received);
            let chain = field.resolve();
            let exchange = tray.end_turn(field, chain, &mut Rng::new(seed));
            let field = field.to_grid();
            MatchReply {
                chain,
                exchange,
                waiting: tray.waiting(),
                carried: tray.carried_points(),
                field,
            }
        };
        let mut actual: Vec<MatchReply> = turns.iter().map(|turn| play(field, turn)).collect();
        actual.push(play(&mut first_again, &turns[0]));
        let at = (0..actual.len()).find(|&at| expected[at] != actual[at]).unwrap_or(0);
        let step = format!("turn {} of a match", at + 1);
        session.expect_equal(name, step, &expected[at], &actual[at])
    })
}

/// A move, the garbage that arrives with it, and the seed of the columns that garbage falls in.
type MatchTurn = (Option<Move>, u64, u64);

#[derive(Debug, PartialEq)]
struct MatchReply {
    chain: Chain,
    exchange: Exchange,
    /// The garbage that waits in the tray, and the points that are carried over.
    waiting: u64,
    carried: u64,
    field: Grid,
}

/// Verifies that both engines steer to just these placements, over columns of these heights.
///
/// # Errors
///
/// It fails if either engine disagrees with the known answer.
pub fn verify_reachable(
    heights: [u8; WIDTH],
    known: &[Placement],
    session: &mut Session,
) -> Verdict {
    let mut field = reference::Field::new(&Layout::default());
    field.drop_garbage(heights);
    let layout = layout_of(field.grid());
    let answers = fields(&layout).map(|(name, field)| (name, field.reachable().collect()));
    let answers = answers.chain([("reference", field.reachable())]);
    verify_known(format!("{layout:#}"), "the reachable placements", known, answers, session)
}

/// Verifies that both engines deal these pairs for an eSports seed.
///
/// # Errors
///
/// It fails if either engine disagrees with the known answer.
pub fn verify_pairs(seed: u32, known: &[Pair], session: &mut Session) -> Verdict {
    let answers = [
        ("engine", engine::esports_pairs(seed).to_vec()),
        ("reference", reference::esports_pairs(seed).to_vec()),
    ];
    verify_known(format!("seed {seed}"), "the pairs", known, answers, session)
}

fn verify_known<T: PartialEq + Debug>(
    case: String,
    what: &str,
    known: &[T],
    answers: impl IntoIterator<Item = (&'static str, Vec<T>)>,
    session: &mut Session,
) -> Verdict {
    session.begin_case();
    let mut answers = answers.into_iter();
    answers
        .try_for_each(|(name, answer)| session.expect_equal(name, what, &known, &&answer[..]))
        .map_err(|mismatch| Box::new(Failure::new("tsu", case, mismatch)))
}

/// Steering cannot tell columns of 10 or less apart, so these are all the fields that differ.
#[test]
fn steering_agrees_on_all_heights() {
    let mut session = Session::default();
    for number in 0..4_u32.pow(WIDTH as u32) {
        let heights = std::array::from_fn(|column| 10 + (number >> (2 * column)) as u8 % 4);
        let mut field = reference::Field::new(&Layout::default());
        field.drop_garbage(heights);
        verify_reachable(heights, &field.reachable(), &mut session).unwrap();
    }
    assert!(verify_reachable([0; WIDTH], &[], &mut session).is_err());
}

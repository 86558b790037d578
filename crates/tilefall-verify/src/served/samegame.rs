//! SameGame and PopStar, under every rule set and under formulas.

use serde_json::{Value, json};
use tilefall_core::samegame::{Group, Outcome, Polynomial, Rules};
use tilefall_core::{Colour, Game, Grid, unwatched};
use tilefall_lockstep::generate::{Choices, boards};
use tilefall_lockstep::harness::LargeCases;
use tilefall_reference::samegame::Game as Reference;

use super::{
    Client, HIGH_COLOUR, LONG_GAME, MANY_GAMES, MANY_REFUSALS, Played, TALL, WIDE, any_cell,
    any_numbering, load_of, maybe_twice, noise, off_board, place, refusals, renumbered, rows,
};

const MANY_GROUPS: &str = "over 255 groups";
const LARGE_GROUP: &str = "group of over 255 tiles";
const HUGE_GROUP: &str = "group of over 65,535 tiles";
const HUGE_SCORE: &str = "score past 32 bits";
const NEGATIVE_TOTAL: &str = "total below 0";
const CLEARED: &str = "cleared board";
const FINISHED_WHEN_LOADED: &str = "finished when loaded";

const NAMED: [(&str, Rules); 5] = [
    ("standard", Rules::Standard),
    ("schadd", Rules::Schadd),
    ("tatham", Rules::Tatham),
    ("tatham-s1", Rules::TathamS1),
    ("popstar", Rules::Popstar),
];
const FORMULAS: [&str; 7] = ["n^2-3n+4", "n(n-1)/2", "0", "3n", "5-2n^3", "(n-2)^2", "32767n^2"];

pub(super) const JOB: LargeCases = LargeCases {
    name: "serve-samegame",
    game: Some(Game::Samegame),
    cases: 14,
    coverage_points: &[
        MANY_GAMES,
        LONG_GAME,
        MANY_REFUSALS,
        WIDE,
        TALL,
        HIGH_COLOUR,
        MANY_GROUPS,
        LARGE_GROUP,
        HUGE_GROUP,
        HUGE_SCORE,
        NEGATIVE_TOTAL,
        CLEARED,
        FINISHED_WHEN_LOADED,
    ],
    check: |number, choices, session| {
        Client::run(JOB.name, session, |client| {
            let plain = |width, height| Grid::from_fn(width, height, |_| 1);
            let mut variant = Variant::any(choices);
            let (grid, clicks) = match number % 14 {
                0 => return (0..400).try_for_each(|_| short(client, choices)),
                // Each pair has its own colour, so there are as many groups and moves.
                1 => (Grid::from_fn(270, 2, |cell| cell.column as Colour + 1), 900),
                2 => (Grid::from_fn(2, 270, |cell| cell.row as Colour + 1), 900),
                3 => (noise(choices, 34, 34, 5), 60),
                4 => (noise(choices, 16, 16, 7), 300),
                5 => (noise(choices, 17, 17, 8), 300),
                6 => (noise(choices, 24, 24, 2), 300),
                7 => (plain(16, 16), 3),
                8 => (plain(20, 20), 3),
                9 => (noise(choices, 4096, 1, 3), 6),
                10 => (noise(choices, 1, 4096, 3), 6),
                11 => (noise(choices, 15, 15, 5), 300),
                12 => {
                    variant = Variant { game: "popstar", keys: Vec::new(), rules: Rules::Popstar };
                    (plain(257, 256), 1)
                }
                _ => (noise(choices, 6, 6, 3), 1200),
            };
            play(client, choices, &grid, &variant, clicks)?;
            short(client, choices)
        })
    },
};

/// A way to ask for some rules, and the rules that it means.
struct Variant {
    game: &'static str,
    keys: Vec<(&'static str, Value)>,
    rules: Rules,
}

impl Variant {
    fn any(choices: &mut Choices<'_>) -> Self {
        let (game, mut rules) =
            choices.pick(&[("samegame", Rules::Standard), ("popstar", Rules::Popstar)]);
        let mut keys = Vec::new();
        if !choices.one_in(3) {
            let (name, named) = choices.pick(&NAMED);
            keys.push(("rules", json!(name)));
            rules = named;
        }
        let formula = |text: &str| text.parse::<Polynomial>().expect("it is a formula");
        if choices.one_in(3) {
            let score = choices.pick(&FORMULAS);
            keys.push(("score", json!(score)));
            rules = rules.with_score(formula(score));
        }
        if choices.one_in(3) {
            let bonus = choices.pick(&[0, 0, 200, 1000, -77, 70_000, 999_999_999]);
            keys.push(("clear_bonus", json!(bonus)));
            rules = rules.with_clear_bonus(bonus);
        }
        if choices.one_in(3) {
            let penalty = choices.pick(&FORMULAS);
            keys.push(("leftover_penalty", json!(penalty)));
            rules = rules.with_leftover_penalty(formula(penalty));
        }
        Self { game, keys, rules }
    }
}

/// Plays on a small board, which may have gaps, and mostly to the end.
pub(super) fn short(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let width = choices.within(1..=6);
    let height = choices.within(1..=5);
    let colours = choices.within(1..=4);
    let mut grid = renumbered(&noise(choices, width, height, colours), any_numbering(choices));
    let gaps = choices.pick(&[0, 0, 0, 300, 900]);
    boards::remove_random_tiles(choices, &mut grid, gaps);
    maybe_twice(choices, Variant::any, |choices, variant| {
        let clicks = choices.within(1..=12);
        play(client, choices, &grid, variant, clicks)
    })
}

/// Plays up to this many clicks. A short game stops soon after it is finished.
fn play(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    grid: &Grid,
    variant: &Variant,
    clicks: usize,
) -> Played {
    let board = boards::settled(grid);
    let mut game = Reference::new(&board, variant.rules);
    let mut groups = game.groups();
    let mut load = load_of(choices, variant.game, board.grid(), client);
    for (key, value) in &variant.keys {
        load[key] = value.clone();
    }
    client.session.cover_if(groups.is_empty(), FINISHED_WHEN_LOADED);
    client.session.cover_if(groups.len() > 255, MANY_GROUPS);
    client.load(&load, &position(&game, &groups))?;

    let mut moves = 0;
    for click in 0..clicks {
        match choices.below(8) {
            0 => refusals::bad_request(client, choices, &["click"])?,
            1 => {
                let request = json!({ "op": "click", "cell": off_board(choices, grid) });
                client.refused(request, "off the board")?;
            }
            _ => {}
        }
        let cell = if groups.is_empty() || choices.one_in(6) {
            any_cell(choices, grid)
        } else {
            let anchor = choices.pick(&groups).anchor;
            choices.pick(&game.group_cells(anchor))
        };
        let was_finished = groups.is_empty();
        let before = game.score();
        let removed = match game.click(cell, unwatched) {
            Outcome::Removed(group) => group.size,
            Outcome::Empty | Outcome::Single => 0,
        };
        moves += usize::from(removed > 0);
        groups = game.groups();
        let mut expected = position(&game, &groups);
        expected["removed"] = json!(removed);
        expected["score"] = json!(game.score() - before);
        client.play(&json!({ "op": "click", "cell": place(grid, cell) }), &expected)?;
        client.session.cover_if(removed > 255, LARGE_GROUP);
        client.session.cover_if(removed > 65_535, HUGE_GROUP);
        client.session.cover_if((game.score() - before) >> 32 > 0, HUGE_SCORE);
        // Only the longest script goes on clicking a finished board, to pile up refusals.
        if was_finished && click > 0 && clicks < 1000 {
            break;
        }
    }
    client.session.cover_if(game.grid().tile_count() == 0 && moves > 0, CLEARED);
    client.session.cover_if(groups.is_empty() && game.final_score() < 0, NEGATIVE_TOTAL);
    client.end_game(moves);
    Ok(())
}

fn position(game: &Reference, groups: &[Group]) -> Value {
    let total = if groups.is_empty() { game.final_score() } else { game.score() };
    let mut keys = json!({ "moves": groups.len(), "finished": groups.is_empty(), "total": total });
    keys["board"] = rows(game.grid());
    keys
}

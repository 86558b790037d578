//! Link, with and without the margin, gravity in each direction and walls.

use serde_json::{Value, json};
use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Game, Grid, unwatched};
use tilefall_lockstep::generate::{Choices, boards};
use tilefall_lockstep::harness::{LargeCases, Mismatch};
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::shisen::{Dealer, Level};

use super::path::walk;
use super::{
    Client, HIGH_COLOUR, LONG_GAME, MANY_GAMES, MANY_REFUSALS, Played, any_cell, any_numbering,
    load_of, maybe_twice, noise, off_board, place, refusals, renumbered, rows, set_flag,
};

const MANY_PAIRS: &str = "over 255 pairs";
const MANY_KINDS: &str = "over 255 kinds";
const LARGEST: &str = "62x62 board";
const WALLS: &str = "removal among walls";
const NOT_LINKED: &str = "removal refused";

/// After a `load`, every linked pair is queried, unless there are more than this.
const MOST_PAIRS_QUERIED: usize = 200;

const DIRECTIONS: [(&str, Direction); 4] = [
    ("down", Direction::Down),
    ("up", Direction::Up),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

pub(super) const JOB: LargeCases = LargeCases {
    name: "serve-link",
    game: Some(Game::Link),
    cases: 11,
    coverage_points: &[
        MANY_GAMES,
        LONG_GAME,
        MANY_REFUSALS,
        HIGH_COLOUR,
        MANY_PAIRS,
        MANY_KINDS,
        LARGEST,
        WALLS,
        NOT_LINKED,
        "down",
        "up",
        "left",
        "right",
    ],
    check: |number, choices, session| {
        Client::run(JOB.name, session, |client| {
            let mut rules = any_rules(choices, 2);
            let (mut grid, gaps, removals) = match number % 11 {
                0 | 1 => return (0..260).try_for_each(|_| short(client, choices)),
                2 => return long(client, choices, rules.with_wall(None)),
                3 => (noise(choices, 62, 62, 400), 750, 2),
                4 => (noise(choices, 62, 4, 30), 300, 12),
                5 => (noise(choices, 4, 62, 30), 300, 12),
                6 => (noise(choices, 18, 8, 24), 100, 60),
                7 => (noise(choices, 17, 17, 40), 500, 20),
                10 => return edges(client, choices),
                side => {
                    // Any two tiles of a line are joined through the margin.
                    rules = rules.with_margin(true).with_wall(None);
                    let (width, height) = if side == 8 { (26, 1) } else { (1, 26) };
                    (noise(choices, width, height, 1), 0, 13)
                }
            };
            boards::remove_random_tiles(choices, &mut grid, gaps);
            play(client, choices, &grid, rules, removals, &[])?;
            short(client, choices)
        })
    },
};

fn any_rules(choices: &mut Choices<'_>, wall: Colour) -> Rules {
    let gravity = (!choices.one_in(3)).then(|| choices.pick(&DIRECTIONS).1);
    let rules = Rules::default().with_margin(choices.one_in(2)).with_gravity_towards(gravity);
    rules.with_wall(choices.one_in(3).then_some(wall))
}

pub(super) fn short(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let width = choices.within(1..=6);
    let height = choices.within(1..=5);
    let kinds = choices.within(1..=5);
    let numbering = any_numbering(choices);
    let mut grid = renumbered(&noise(choices, width, height, kinds), numbering);
    let gaps = choices.pick(&[0, 0, 200, 500]);
    boards::remove_random_tiles(choices, &mut grid, gaps);
    let wall = numbering(choices.pick(&[1, 2, 3, 43]));
    maybe_twice(
        choices,
        |choices| any_rules(choices, wall),
        |choices, &rules| {
            let removals = choices.within(1..=5);
            play(client, choices, &grid, rules, removals, &[])
        },
    )
}

/// Clears a board of over 255 pairs. Random play would get stuck, so the dealer gives the moves.
fn long(client: &mut Client<'_>, choices: &mut Choices<'_>, rules: Rules) -> Played {
    let Level { deal, line } = Dealer::rectangle(26, 20, rules)
        .and_then(|dealer| dealer.deal(choices.magnitude()))
        .map_err(|error| Mismatch::new("the dealer", "the board to play on", "a deal", error))?;
    play(client, choices, deal.grid(), rules, line.len(), &line)
}

/// Plays on thin boards of the longest side, under every margin and gravity. Their corners are
/// equal, so that paths run along each side of the margin.
fn edges(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let gravities = DIRECTIONS.map(|(_, direction)| Some(direction));
    for gravity in gravities.into_iter().chain([None]) {
        for margin in [false, true] {
            for (width, height) in [(62, 3), (3, 62)] {
                let mut grid = noise(choices, width, height, 40);
                for column in [0, width - 1] {
                    grid[Cell::new(column, 0)] = 1;
                    grid[Cell::new(column, height - 1)] = 1;
                }
                let rules = any_rules(choices, 2).with_margin(margin).with_gravity_towards(gravity);
                play(client, choices, &grid, rules, 3, &[])?;
            }
        }
    }
    Ok(())
}

/// Lets the tiles fall as the rules say.
fn settled(grid: &Grid, rules: Rules) -> Deal {
    let mut grid = grid.clone();
    loop {
        if let Ok(deal) = Deal::new(grid.clone(), rules) {
            return deal;
        }
        let direction = rules.gravity.expect("only gravity can refuse these boards");
        for cell in grid.cells() {
            let next = direction.moved(cell, 1);
            if rules.is_tile(grid[cell]) && grid.contains(next) && grid[next] == EMPTY {
                grid[next] = std::mem::replace(&mut grid[cell], EMPTY);
            }
        }
    }
}

/// Makes up to this many removals, which are those of `line` as far as it goes.
fn play(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    grid: &Grid,
    rules: Rules,
    removals: usize,
    line: &[Query],
) -> Played {
    let deal = settled(grid, rules);
    let mut game = Reference::new(&deal);
    let mut pairs = game.pairs();
    let name = choices.pick(&["link", "link", "shisen"]);
    let mut load = load_of(choices, name, deal.grid(), client);
    set_flag(choices, &mut load, "margin", rules.margin);
    set_flag(choices, &mut load, "gravity", rules.gravity.is_some());
    let direction = DIRECTIONS.into_iter().find(|&(_, side)| rules.gravity == Some(side));
    if let Some((name, _)) = direction.filter(|&(name, _)| name != "down" || choices.one_in(2)) {
        load["direction"] = json!(name);
    }
    if let Some(wall) = rules.wall {
        load["wall"] = json!(wall);
    }
    client.load(&load, &position(&game, &pairs))?;
    client.session.cover_if(pairs.len() > 255, MANY_PAIRS);
    client.session.cover_if(deal.kind_counts().len() > 255, MANY_KINDS);
    client.session.cover_if(grid.width().min(grid.height()) == 62, LARGEST);

    if pairs.len() <= MOST_PAIRS_QUERIED {
        for &pair in &pairs {
            query(client, &game, rules, either_way(choices, pair))?;
        }
    }

    let mut moves = 0;
    while moves < removals {
        // A query is cheap beside a count of the pairs, so large boards get many.
        for _ in 0..if grid.width().max(grid.height()) > 6 { 8 } else { 3 } {
            probe(client, choices, &game, rules, &pairs)?;
        }
        if pairs.is_empty() {
            break;
        }
        let pair = line.get(moves).copied().unwrap_or_else(|| choices.pick(&pairs));
        let pair = either_way(choices, pair);
        game.remove(pair, unwatched);
        pairs = game.pairs();
        client.play(&request("remove", grid, pair), &position(&game, &pairs))?;
        client.session.cover_if(game.remaining() < game.grid().tile_count(), WALLS);
        direction.into_iter().for_each(|(name, _)| client.session.cover(name));
        moves += 1;
    }
    client.end_game(moves);
    Ok(())
}

/// Sends a request that must leave the game as it is: a query, or one that is refused.
fn probe(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    game: &Reference,
    rules: Rules,
    pairs: &[Query],
) -> Played {
    let grid = game.grid();
    let from = any_cell(choices, grid);
    let pair = match choices.below(4) {
        0 => Query { from, to: any_cell(choices, grid) },
        1 | 2 if !pairs.is_empty() => choices.pick(pairs),
        _ => {
            let equal = Vec::from_iter(grid.cells().filter(|&cell| grid[cell] == grid[from]));
            Query { from, to: choices.pick(&equal) }
        }
    };
    let pair = either_way(choices, pair);

    let op = choices.pick(&["query", "remove"]);
    let mut asked = request(op, grid, pair);
    match choices.below(12) {
        _ if pair.from == pair.to => client.refused(asked, "same cell"),
        0 => refusals::bad_request(client, choices, &["query", "remove"]),
        1 => {
            asked[choices.pick(&["from", "to"])] = off_board(choices, grid);
            client.refused(asked, "off the board")
        }
        _ if op == "remove" && !game.is_legal(pair) => {
            client.session.cover(NOT_LINKED);
            client.refused(asked, "not a linked pair")
        }
        _ => query(client, game, rules, pair),
    }
}

fn query(client: &mut Client<'_>, game: &Reference, rules: Rules, pair: Query) -> Played {
    let asked = request("query", game.grid(), pair);
    client.query(&asked, game.is_legal(pair), |path| walk(game.grid(), rules.margin, &asked, path))
}

fn either_way(choices: &mut Choices<'_>, Query { from, to }: Query) -> Query {
    if choices.one_in(2) { Query { from, to } } else { Query { from: to, to: from } }
}

fn request(op: &str, grid: &Grid, pair: Query) -> Value {
    json!({ "op": op, "from": place(grid, pair.from), "to": place(grid, pair.to) })
}

fn position(game: &Reference, pairs: &[Query]) -> Value {
    let mut keys = json!({ "pairs": pairs.len() });
    keys["board"] = rows(game.grid());
    keys
}

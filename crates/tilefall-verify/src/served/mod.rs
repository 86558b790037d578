//! Checks `tilefall serve` through its text, with both engines, as a client sees it.
//!
//! The two servers share all their code but the engine, so neither can check the other. Requests
//! and expected replies are therefore written here from the manual and the reference crate, with
//! nothing from [`crate::protocol`] but the server itself. A case is one server's whole life.

mod client;
mod link;
mod path;
mod puyo;
mod refusals;
mod samegame;
mod tsu;

use serde_json::{Value, json};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{LargeCases, Mismatch};

use self::client::Client;

pub(crate) const JOBS: &[LargeCases] = &[MIXED, samegame::JOB, tsu::JOB, puyo::JOB, link::JOB];

const MANY_GAMES: &str = "over 255 games in a server";
const LONG_GAME: &str = "over 255 moves";
const MANY_REFUSALS: &str = "over 255 refusals in a game";
const WIDE: &str = "over 255 columns";
const TALL: &str = "over 255 rows";
const HIGH_COLOUR: &str = "colour past 16 bits";

type Played = Result<(), Mismatch>;

/// Short games of every kind in one server, with bad loads between them.
const MIXED: LargeCases = LargeCases {
    name: "serve",
    game: None,
    cases: 4,
    coverage_points: &[MANY_GAMES, refusals::BAD_LOAD, refusals::BAD_REQUEST],
    check: |_, choices, session| {
        Client::run(MIXED.name, session, |client| {
            let games = [samegame::short, tsu::short, puyo::short, link::short];
            refusals::expect_no_game(client)?;
            for (load, cause) in refusals::bad_loads() {
                for _ in 0..3 {
                    choices.pick(&games)(client, choices)?;
                }
                refusals::bad_load(client, &load, cause)?;
            }
            (0..100).try_for_each(|_| choices.pick(&games)(client, choices))
        })
    },
};

/// Writes a board as its rows, top row first.
fn rows(grid: &Grid) -> Value {
    let row = |row| Value::from_iter((0..grid.width()).map(|column| grid[Cell::new(column, row)]));
    (0..grid.height()).rev().map(row).collect()
}

/// Writes a cell as `[row, column]`, from the top left.
fn place(grid: &Grid, cell: Cell) -> Value {
    json!([grid.height() - 1 - cell.row, cell.column])
}

fn any_cell(choices: &mut Choices<'_>, grid: &Grid) -> Cell {
    Cell::new(choices.below(grid.width()), choices.below(grid.height()))
}

/// Picks a place just off the board, or one that would be on it in a narrower integer.
fn off_board(choices: &mut Choices<'_>, grid: &Grid) -> Value {
    let axis = choices.below(2);
    let side = [grid.height(), grid.width()][axis] as u64;
    let mut place = place(grid, any_cell(choices, grid));
    let wrapped = side.next_multiple_of(256);
    place[axis] = json!(choices.pick(&[side, side, side + 1, wrapped, 1 << 16, 1 << 32, u64::MAX]));
    place
}

/// Picks a way to number colours, some of which make them all equal in a narrower integer.
fn any_numbering(choices: &mut Choices<'_>) -> fn(Colour) -> Colour {
    match choices.below(8) {
        0 => |colour| colour << 8,
        1 => |colour| colour << 16,
        2 => |colour| colour.wrapping_neg(),
        _ => |colour| colour,
    }
}

/// Makes a full board of the colours from 1 to `colours`.
fn noise(choices: &mut Choices<'_>, width: usize, height: usize, colours: usize) -> Grid {
    Grid::from_fn(width, height, |_| 1 + choices.below(colours) as Colour)
}

fn renumbered(grid: &Grid, numbering: fn(Colour) -> Colour) -> Grid {
    Grid::from_fn(grid.width(), grid.height(), |cell| numbering(grid[cell]))
}

/// Starts a `load`. Its version is optional, and a key that the server does not know is ignored.
fn load_of(choices: &mut Choices<'_>, game: &str, grid: &Grid, client: &mut Client<'_>) -> Value {
    client.session.cover_if(grid.width() > 255, WIDE);
    client.session.cover_if(grid.height() > 255, TALL);
    let highest = grid.rows().flatten().copied().fold(EMPTY, Colour::max);
    client.session.cover_if(highest > 65_535, HIGH_COLOUR);
    let mut load = json!({ "op": "load", "game": game, "board": rows(grid) });
    match choices.below(4) {
        0 => load["version"] = json!(1),
        1 => load["comment"] = json!("load"),
        _ => {}
    }
    load
}

/// Sets a key that is off by default. Off is written as false, as null or not at all.
fn set_flag(choices: &mut Choices<'_>, load: &mut Value, key: &str, is_on: bool) {
    match choices.below(4) {
        0 | 1 if !is_on => {}
        2 if !is_on => load[key] = Value::Null,
        _ => load[key] = json!(is_on),
    }
}

/// Plays once or twice. The second game has the same board, and half of the time the same rules, so
/// that anything kept from the first shows.
fn maybe_twice<Rules>(
    choices: &mut Choices<'_>,
    any_rules: impl Fn(&mut Choices<'_>) -> Rules,
    mut play: impl FnMut(&mut Choices<'_>, &Rules) -> Played,
) -> Played {
    let rules = any_rules(choices);
    play(choices, &rules)?;
    match choices.below(6) {
        0 => play(choices, &rules),
        1 => {
            let other = any_rules(choices);
            play(choices, &other)
        }
        _ => Ok(()),
    }
}

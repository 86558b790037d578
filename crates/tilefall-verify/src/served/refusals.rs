//! Bad requests, after which the game goes on, and bad loads, after which there is none.

use serde_json::{Value, json};
use tilefall_lockstep::generate::Choices;

use super::{Client, Played};

pub(super) const BAD_LOAD: &str = "bad load";
pub(super) const BAD_REQUEST: &str = "bad request in a game";

const UNREADABLE: &str = "not a request";

/// A move of each kind, by its `op`.
const MOVES: [(&str, &str); 4] = [
    ("click", r#"{"op":"click","cell":[0,0]}"#),
    ("drop", r#"{"op":"drop","axis":1,"child":2,"column":0,"rotation":"up"}"#),
    ("query", r#"{"op":"query","from":[0,0],"to":[0,1]}"#),
    ("remove", r#"{"op":"remove","from":[0,0],"to":[0,1]}"#),
];

/// Lines that are no request in any game. Some have the word `load`, and are no load.
const UNREADABLE_LINES: &[&str] = &[
    "{}",
    "[]",
    "null",
    "load",
    r#""load""#,
    r#"{"op":"undo"}"#,
    r#"{"op":"reload"}"#,
    r#"{"op":7}"#,
    r#"{"game":"samegame","board":[[1,1]]}"#,
    r#"{"op":"click","comment":"load"}"#,
    r#"{"op":"click","after":{"op":"load"}}"#,
    r#"{"op":"click","cell":[0,0]"#,
    r#"{"op":"click","cell":[0,0]} {}"#,
    r#"{"op":"click","cell":[0]}"#,
    r#"{"op":"click","cell":[0,0,0]}"#,
    r#"{"op":"click","cell":[-1,0]}"#,
    r#"{"op":"click","cell":[0,0.5]}"#,
    r#"{"op":"drop","axis":1,"child":2,"column":0}"#,
    r#"{"op":"drop","axis":1,"child":2,"column":-1,"rotation":"right"}"#,
    r#"{"op":"drop","axis":1,"child":2,"column":1,"rotation":"over"}"#,
    r#"{"op":"drop","axis":4294967297,"child":2,"column":1,"rotation":"up"}"#,
    r#"{"op":"query","from":[0,0]}"#,
    r#"{"op":"remove","to":[0,0]}"#,
];

/// Sends a line that is no request, or a move of a game that has none of these `ops`.
pub(super) fn bad_request(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    ops: &[&str],
) -> Played {
    client.session.cover(BAD_REQUEST);
    match choices.pick(&MOVES) {
        (op, line) if !ops.contains(&op) && choices.one_in(2) => {
            client.refused(line, "no such move")
        }
        _ => client.refused(choices.pick(UNREADABLE_LINES), UNREADABLE),
    }
}

pub(super) fn expect_no_game(client: &mut Client<'_>) -> Played {
    client.refused("{}", UNREADABLE)?;
    MOVES.iter().try_for_each(|(_, line)| client.refused(line, "no game is loaded"))
}

pub(super) fn bad_load(client: &mut Client<'_>, load: &Value, cause: &str) -> Played {
    client.session.cover(BAD_LOAD);
    client.refused(load, cause)?;
    expect_no_game(client)
}

/// Lists loads that have one fault each, with words that the error must have.
pub(super) fn bad_loads() -> Vec<(Value, &'static str)> {
    let row = json!([[1, 2, 3, 4, 5, 1]]);
    let with = |game: &str, key: &str, value: Value| {
        let mut load = json!({ "op": "load", "game": game, "board": row });
        load[key] = value;
        load
    };
    let board = |game, rows| with(game, "board", rows);
    let falling = |direction: &str, rows: Value| json!({ "op": "load", "game": "link", "gravity": true, "direction": direction, "board": rows });
    let mut overflowing = board("samegame", json!(vec![vec![1; 190]; 190]));
    overflowing["score"] = json!("32767n^3");
    overflowing["leftover_penalty"] = json!("32767n^3");
    let mut loads = vec![
        (json!({ "op": "load" }), UNREADABLE),
        (json!({ "op": "load", "game": "tsu" }), UNREADABLE),
        (with("chess", "version", json!(1)), "`chess` is no game"),
        (with("samegame", "version", json!(0)), "version 0"),
        (with("puyo", "version", json!(2)), "version 2"),
        (with("link", "version", json!(257)), "version 257"),
        (with("samegame", "rules", json!("nobody's")), "not known"),
        (with("popstar", "rules", json!("")), "not known"),
        (with("samegame", "score", json!("n^4")), "in `score`"),
        (with("samegame", "score", json!("n/2")), "in `score`"),
        (with("popstar", "leftover_penalty", json!("3n+")), "in `leftover_penalty`"),
        (with("samegame", "clear_bonus", json!(1_u64 << 32)), UNREADABLE),
        (overflowing, "overflow on a board of 36100 tiles"),
        (board("samegame", json!([[1], [0]])), ""),
        (board("samegame", json!([[0, 1]])), ""),
        (board("samegame", json!(vec![[1]; 4097])), "1 to 4096"),
        (board("puyo", json!([vec![0; 4097]])), "1 to 4096"),
        (board("puyo", json!([[1], [0]])), ""),
        (board("puyo", json!([[7, 7], [7, 7]])), ""),
        (board("tsu", json!([[1, 2, 3, 4, 5]])), "13 rows of 6"),
        (board("tsu", json!([[1, 2, 3, 4, 5, 0, 0]])), "13 rows of 6"),
        (board("tsu", json!(vec![[0; 6]; 14])), "13 rows of 6"),
        (board("tsu", json!([[7, 0, 0, 0, 0, 0]])), "0 to 6"),
        (board("tsu", json!([[257, 0, 0, 0, 0, 0]])), "0 to 6"),
        (board("tsu", json!([[0, 0, 0, 0, 0, 6], [1, 0, 0, 0, 0, 0]])), "floats"),
        (board("tsu", json!([[0, 0, 5, 5, 5, 5]])), "would pop"),
        (with("tsu", "chain_power", json!([])), "1 to 24"),
        (with("tsu", "colour_bonus", json!(vec![1; 25])), "1 to 24"),
        (with("tsu", "group_bonus", json!([])), "1 to 24"),
        (with("tsu", "group_bonus", json!([65_536])), UNREADABLE),
        (with("tsu", "hidden_garbage_pops", json!(1)), UNREADABLE),
        (board("link", json!([vec![1; 63]])), "62"),
        (board("link", json!(vec![[1]; 63])), "62"),
        (with("link", "wall", json!(0)), "wall"),
        (with("link", "margin", json!("yes")), UNREADABLE),
        (with("link", "direction", json!("down")), "needs `gravity`"),
        (with("link", "direction", json!("left")), "needs `gravity`"),
        (falling("inwards", row.clone()), "inwards"),
        (falling("down", json!([[1], [0]])), "gravity"),
        (falling("up", json!([[0], [1]])), "gravity"),
        (falling("left", json!([[0, 1]])), "gravity"),
        (falling("right", json!([[1, 0]])), "gravity"),
    ];
    for game in ["samegame", "tsu", "puyo", "link"] {
        loads.push((board(game, json!([])), "1 to 4096"));
        loads.push((board(game, json!([[]])), "1 to 4096"));
        loads.push((board(game, json!([[0, 0, 0, 0, 0, 0], [1]])), "row 2"));
        loads.push((board(game, json!([[-1]])), UNREADABLE));
    }
    loads
}

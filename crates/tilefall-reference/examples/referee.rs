//! Plays Tsu matches in the reference, for the tests of the Python package to compare with.
//!
//! It reads a command from each line, and answers each with a line of JSON: the `turn`, which is
//! null unless a move was played, the `loser` and both `players`.
//!
//! | Command | Meaning |
//! | --- | --- |
//! | `new SEED` | Starts an eSports match on empty fields |
//! | `field SIDE CELLS ROW_14` | Sets a field to 78 letters, and its row 14 to six of `0` and `1` |
//! | `pair INDEX AXIS CHILD` | Replaces a pair of both players. Colours count from 1 |
//! | `play SIDE COLUMN ROTATION` | Plays a move, if it is legal. Rotations count clockwise from 0 for up |

use std::error::Error;

use tilefall_core::Rng;
use tilefall_core::tsu::{Layout, Pair, Placement, Puyo, Rotation};
use tilefall_reference::tsu::{Field, Match, MatchField, Player, esports_pairs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn start(seed: u32) -> Match {
    let field = MatchField { field: Field::new(&Layout::default()), row_14: [false; 6] };
    let player = Player::new(field, esports_pairs(seed));
    Match { players: [player.clone(), player], rng: Rng::new(seed.into()) }
}

/// Obeys a command, and returns the turn that it played.
fn obey(game: &mut Match, line: &str) -> Result<Option<String>> {
    let number = str::parse::<usize>;
    match Vec::from_iter(line.split(' '))[..] {
        ["new", seed] => *game = start(seed.parse()?),
        ["field", side, cells, row_14] => {
            let field = Field::new(&cells.parse()?);
            let row_14 = std::array::from_fn(|column| row_14.as_bytes()[column] == b'1');
            game.players[number(side)?].field = MatchField { field, row_14 };
        }
        ["pair", index, axis, child] => {
            let axis = Puyo::ALL[number(axis)? - 1];
            let child = Puyo::ALL[number(child)? - 1];
            for player in &mut game.players {
                player.pairs[number(index)?] = Pair { axis, child };
            }
        }
        ["play", side, column, rotation] => {
            let side = number(side)?;
            let placement = Placement::new(number(column)?, Rotation::ALL[number(rotation)?]);
            let turn = game.play(side, placement.ok_or("the pair misses the field")?);
            let all_clear = game.players[side].field.field.grid().tile_count() == 0;
            return Ok(turn.map(|(chain, exchange)| {
                format!(
                    "[{},{},{all_clear},{},{},{:?}]",
                    chain.links, chain.score, exchange.cancelled, exchange.sent, exchange.fallen
                )
            }));
        }
        _ => return Err(format!("unknown command: {line}").into()),
    }
    Ok(None)
}

fn json_of(Player { field, pairs, moves, tray }: &Player) -> String {
    let rows = Vec::from_iter(field.field.grid().rows());
    let row_14 = field.row_14;
    let reachable = field.reachable().into_iter().map(|at| [at.column(), at.rotation() as usize]);
    let reachable = Vec::from_iter(reachable);
    let pairs = pairs.iter().take(3).map(|pair| [pair.axis as u8, pair.child as u8]);
    let pairs = Vec::from_iter(pairs);
    let waiting = tray.waiting();
    let carried_points = tray.carried_points();
    format!(
        "{{\"rows\":{rows:?},\"row_14\":{row_14:?},\"reachable\":{reachable:?},\
         \"pairs\":{pairs:?},\"moves\":{moves},\"waiting\":{waiting},\
         \"carried_points\":{carried_points}}}"
    )
}

fn main() -> Result<()> {
    let mut game = start(0);
    for line in std::io::stdin().lines() {
        let turn = obey(&mut game, &line?)?.unwrap_or("null".into());
        let loser = game.loser().map_or("null".into(), |side| side.to_string());
        let [first, second] = game.players.each_ref().map(json_of);
        println!(r#"{{"turn":{turn},"loser":{loser},"players":[{first},{second}]}}"#);
    }
    Ok(())
}

//! Every command takes every name of the games that make sense for it, and lists those for any other.

use tilefall_core::Game::{self, Link, Popstar, Puyo, Samegame, Tsu};

use crate::folder_with;

const PUZZLES: &[Game] = &[Popstar, Samegame, Link];
const JUDGED: &[Game] = &[Popstar, Samegame, Puyo, Link];

/// Each command, with `GAME` for the name, and the games that it takes.
const COMMANDS: &[(&str, &[Game])] = &[
    ("verify GAME --shard 1/1000", Game::ALL),
    ("verify --game GAME --shard 1/1000", Game::ALL),
    #[cfg(unix)]
    ("verify GAME --cases 3 -- $TILEFALL serve", Game::ALL),
    ("vectors GAME --cases 1", Game::ALL),
    ("perft GAME board --depth 1", &[Popstar, Samegame, Tsu, Link]),
    ("solve GAME board --nodes 100 PAIRS", &[Popstar, Samegame, Link, Tsu]),
    ("replay GAME board moves", PUZZLES),
    ("deal GAME", PUZZLES),
    ("gen GAME", JUDGED),
    ("validate GAME in", JUDGED),
    ("run GAME in", JUDGED),
    ("check GAME in out", JUDGED),
    ("show GAME in --limit 1", JUDGED),
    #[cfg(unix)]
    ("stress GAME --small --cases 1 -- $TILEFALL run GAME", JUDGED),
];

#[test]
fn every_command_takes_every_name_of_its_games() {
    let mut faults = Vec::new();
    for &game in Game::ALL {
        let moves = if game == Link { "1 1 1 2" } else { "0,0" };
        let pairs = if game == Tsu { " --pairs RG" } else { "" };
        let folder = folder_with(&[("board", "RRGGBB\n"), ("moves", moves)]);
        if JUDGED.contains(&game) {
            folder.write("in", &folder.out(&format!("gen {game}")));
            folder.write("out", &folder.out(&format!("run {game} in")));
        }
        for name in [game.name()].iter().chain(game.aliases()) {
            for (command, games) in COMMANDS {
                let line = command.replace("GAME", name).replace(" PAIRS", pairs);
                let ran = folder.run(&line);
                let is_right = if games.contains(&game) {
                    ran.code == 0
                } else {
                    ran.code >= 2 && games.iter().all(|game| ran.err.contains(game.name()))
                };
                if !is_right {
                    faults.push(format!("{line}: {}", ran.err));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_command_that_takes_a_game_is_in_the_table() {
    let help = folder_with(&[]).out("--help");
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let (list, _) = list.split_once("\n\n").unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let is_listed = |name: &str| COMMANDS.iter().any(|(command, _)| command.starts_with(name));
    let others = Vec::from_iter(names.filter(|name| !is_listed(name)));
    assert_eq!(others, ["serve", "chain", "completions", "help"]);
}

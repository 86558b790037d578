//! `solve`, `replay`, `deal` and `chain`.

use serde_json::json;
use tilefall_testkit::json_lines;

use crate::folder_with;

#[test]
fn every_board_format_gives_the_same_game() {
    for board in [
        "RGR\nRGR\nBBB\n",
        "1 2 1\r\n1 2 1\r\n3 3 3",
        "121\n121\n000\n",
        "3x3c3s2:1,2,1,1,2,1,3,3,3",
    ] {
        let solved =
            folder_with(&[("stdin", board)]).json("solve samegame --rules standard --json");
        assert_eq!(
            [&solved["score"], &solved["remaining"], &solved["proven"]],
            [&json!(1005), &json!(0), &json!(true)]
        );
    }
}

#[test]
fn a_game_id_brings_its_rules() {
    let folder = folder_with(&[("stdin", "3x1c2s1:1,1,1")]);
    assert_eq!(folder.json("solve samegame --json")["score"], 4);
    assert_eq!(folder.json("solve samegame --json --rules popstar")["score"], 2045);
}

#[test]
fn a_doubtful_zero_is_not_guessed() {
    let folder = folder_with(&[("stdin", "00\n11\n")]);
    folder.says("solve samegame", 2, "--zero");
    let moves = |zero| {
        folder.json(&format!("solve samegame --json --zero {zero}"))["moves"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["empty", "colour"].map(moves), [1, 2]);
}

#[test]
fn replay_scores_whatever_solve_printed() {
    let folder = folder_with(&[]);
    folder.write("board", &folder.out("gen samegame --boards 1 --shape noise"));
    let solve = "solve samegame board --nodes 20000 --rules schadd";
    let score = folder.json(&format!("{solve} --json"))["score"].clone();
    for flag in ["--json", "--html page.html"] {
        folder.write("line", &folder.out(&format!("{solve} {flag}")));
        assert_eq!(folder.json("replay samegame board line --rules schadd --json")["score"], score);
    }
}

#[test]
fn replay_names_an_illegal_move() {
    let folder = folder_with(&[("board", "RRRGB")]);
    assert_eq!(folder.out("replay samegame board 1,0"), "score: 1\ntiles left: 2\n");
    folder.says(
        "replay samegame board 1,0 0,0",
        1,
        "move 2 (0,0) is not legal: the tile there has no equal",
    );
    folder.says("replay samegame board '[[9, 0]]'", 1, "off the board");
    folder.says("replay samegame board 1,0 2", 2, "the row of move 2");
}

#[test]
fn shisen_is_solved_refuted_or_hinted() {
    let folder = folder_with(&[("stdin", "1 2 1 2\n"), ("floating", "1 1\n. .\n")]);
    let refuted = folder.json("solve link --no-margin --json");
    assert_eq!([&refuted["status"], &refuted["moves"]], [&json!("unsolvable"), &json!([])]);
    assert_eq!(
        folder.json("solve link --margin --json")["moves"],
        json!([[1, 1, 1, 3], [1, 2, 1, 4]])
    );
    assert_eq!(folder.json("solve link --margin --hint --json")["moves"], json!([[1, 1, 1, 3]]));
    folder.says("solve link floating --gravity", 2, "floats");

    folder.write("stdin", &folder.out("deal link --size 14x6 --margin --gravity"));
    assert!(
        folder
            .out("solve link --margin --gravity --nodes 1000000 --html page.html")
            .starts_with("solved")
    );
    assert_eq!(folder.json("solve link --margin --gravity --nodes 3 --json")["status"], "unknown");
    assert!(folder.out("solve link --margin --gravity --nodes 3").contains("--nodes"));
    folder.says("deal link --size 3x3", 2, "even");
}

#[test]
fn the_margin_is_on_unless_it_is_turned_off() {
    let folder = folder_with(&[("row", "1 2 1 2\n")]);
    assert!(folder.out("solve shisen row").starts_with("solved"));
    assert_eq!(folder.json("replay shisen row 1 1 1 3 --json")["margin"], true);
    assert_eq!(folder.out("perft shisen row --depth 2"), "2\n");
    for command in ["deal shisen", "perft link row --depth 2", "vectors link --cases 3"] {
        let default = folder.out(command);
        assert_eq!(default, folder.out(&format!("{command} --margin")), "{command}");
        assert_ne!(default, folder.out(&format!("{command} --no-margin")), "{command}");
        folder.says(&format!("{command} --margin --no-margin"), 2, "cannot be used with");
    }
    // The judge's statement keeps the path on the board.
    folder.write("stdin", "1 4\n1 2 1 2\n1\n1 1 1 3\n0 0\n");
    assert_eq!(folder.out("run link"), "NO\n");
}

#[test]
fn each_game_is_dealt_at_its_own_size() {
    let folder = folder_with(&[]);
    for (game, side) in [("popstar", 10), ("samegame", 15), ("popstar --size 12", 12)] {
        let board = folder.out(&format!("deal {game}"));
        let widths = board.lines().map(|row| row.matches(char::is_numeric).count());
        assert_eq!(Vec::from_iter(widths), vec![side; side], "{game}");
    }
}

#[test]
fn a_dealt_samegame_board_is_cleared_and_hinted() {
    let folder = folder_with(&[]);
    folder.write("board", &folder.out("deal samegame --size 5x4 --colours 4 --seed 3"));
    let solve = "solve samegame board --nodes 100000 --threads 1";
    let solved = folder.json(&format!("{solve} --json"));
    assert_eq!([&solved["remaining"], &solved["width"], &solved["height"]], [0, 5, 4]);

    let hinted = folder.json(&format!("{solve} --json --hint"));
    assert_eq!(
        [&hinted["score"], &hinted["moves"]],
        [&solved["score"], &json!([solved["moves"][0]])]
    );
    folder.write("hint", &folder.out(&format!("{solve} --hint")));
    assert_eq!(folder.json("replay samegame board hint --json")["finished"], false);
    folder.says("deal samegame --colours 2", 2, "3 to 9 colours");
}

#[test]
fn popstar_names_its_rules_and_shisen_is_link() {
    let folder = folder_with(&[("stdin", "1111\n")]);
    assert_eq!(folder.json("solve popstar --json")["score"], 2080);
    assert_eq!(folder.json("solve popstar --json --rules standard")["score"], 1004);
    assert_eq!(folder.json("replay popstar - 0,0 --json")["score"], 2080);
    assert_eq!(folder.json("replay popstar - 0,0 --json --rules standard")["score"], 1004);
    assert_eq!(folder.out("solve shisen"), folder.out("solve link"));
}

#[test]
fn replay_link_plays_whatever_solve_printed_under_its_rules() {
    let folder = folder_with(&[]);
    let deal = |seed| folder.out(&format!("deal link --size 6x4 --margin --gravity --seed {seed}"));
    for (boards, count) in [(deal(1), 1), (format!("{}\n{}", deal(1), deal(2)), 2)] {
        folder.write("boards", &boards);
        for flag in ["", "--json"] {
            let solved = folder.run(&format!("solve link boards --margin --gravity {flag}"));
            folder.write("line", &(solved.err + &solved.out));
            let out = folder.out("replay link boards line --json");
            assert_eq!(out.lines().count(), count);
            for game in json_lines(&out) {
                assert_eq!([&game["margin"], &game["gravity"], &game["finished"]], [true; 3]);
                assert_eq!([&game["remaining"], &game["width"]], [0, 6]);
            }
        }
    }
    folder.says("replay link boards line", 0, "read board 2 of 2: 6 wide, 4 high");
    folder.says("replay link boards 1 1 1 2", 2, "has 2 game(s), and the moves are for 1");
}

#[test]
fn replay_link_names_an_illegal_move() {
    let folder = folder_with(&[
        ("board", "1212\n"),
        ("off", "solved: yes (margin off, gravity off)\n1 1 1 3\n1 2 1 4\n"),
        ("on", "solved: yes (margin on, gravity off)\n1 1 1 3\n1 2 1 4\n"),
        ("unknown", "solved: yes (margin maybe)\n1 1 1 3\n"),
        ("unsaid", "solved: yes\n1 1 1 3\n1 2 1 4\n"),
        ("slip", "solved: yes\n1 1 1 3\nl 2 1 4\n"),
    ]);
    let out = folder.out("replay shisen board 1 1 1 3 --html page.html");
    assert_eq!(out, "tiles left: 2\npairs that can be removed: 1\n");
    for (moves, code, message) in [
        ("1 1 1 3 --no-margin", 1, "move 1 (1 1 1 3) is not legal: no path"),
        ("1 1 1 2", 1, "the tiles differ"),
        ("1 1 1 1", 1, "one cell twice"),
        ("0 1 1 3", 1, "off the board"),
        ("'[[1,1,1,3],[1,1,1,2]]' --margin", 1, "move 2 (1 1 1 2) is not legal: a cell is empty"),
        ("1 1 1", 2, "the second column of move 1"),
        ("off", 1, "no path"),
        ("off --margin", 0, "`--margin` overrides that"),
        ("unknown", 2, "`on` or `off` after `margin`"),
        ("on --no-margin", 1, "`--no-margin` overrides that"),
        ("unsaid", 0, "read a board"),
        ("unsaid --no-margin", 1, "no path"),
        ("slip", 2, "the first row of move 2"),
    ] {
        folder.says(&format!("replay link board {moves}"), code, message);
    }
}

#[test]
fn every_link_gives_the_same_field() {
    let folder = folder_with(&[("stdin", "BRG...\nBBRG..\nRRGG..\n")]);
    let field = folder.json("chain --json");
    assert_eq!(field["link"], "https://www.puyop.com/s/pg0ra09i0");
    for link in [
        "https://www.puyop.com/s/pg0ra09i0",
        "https://ishikawapuyo.net/simu/pe.html?pg0ra09i0",
        "https://puyonexus.com/chainsim/?w=6&h=12&chain=547000554700447700",
    ] {
        assert_eq!(folder.json(&format!("chain --json '{link}'")), field);
    }
    folder.says("chain https://puyonexus.com/chainsim/chain/abc", 2, "cannot be read offline");
}

#[test]
fn chain_plays_moves_and_batches_in_either_engine() {
    let line = |rows: &str| format!("{rows:.>78}");
    let folder = folder_with(&[(
        "stdin",
        &format!("{}\n{}\n", line("G.....RRRR..GGGB.."), line("R...........")),
    )]);
    for engine in ["fast", "reference"] {
        let ran = folder.run(&format!("chain --json --engine {engine}"));
        let fields = json_lines(&ran.out);
        let told =
            ["chains", "score", "garbage", "leftover", "final"].map(|key| fields[0][key].clone());
        assert_eq!(told, [json!(2), json!(360), json!(5), json!(10), json!(line("...B.."))]);
        assert!(fields.len() == 2 && ran.err.contains("field 2 has floating puyos"), "{ran:?}");

        let played =
            folder.json(&format!("chain --json --engine {engine} https://www.puyop.com/s/_1oda"));
        assert_eq!(played["final"], line("..G...BYR..."));
    }
}

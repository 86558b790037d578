//! What the commands make of people's files, and what they say about it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use tilefall_testkit::json_lines;

use crate::folder_with;

#[test]
fn every_command_says_what_it_read() {
    let folder = folder_with(&[("board", "Mine\n🍎🍎🍋\n🍇🍇🍋"), ("field", "RG@")]);
    for (command, expected) in [
        ("solve samegame board", [3, 2, 3]),
        ("solve link board", [3, 2, 3]),
        ("replay samegame board 0,0", [3, 2, 3]),
        ("chain field", [6, 13, 2]),
    ] {
        let result = folder.json(&format!("{command} --json"));
        assert_eq!(
            ["width", "height", "colours"].map(|key| &result[key]),
            expected.map(Value::from).each_ref()
        );
        let [width, height, colours] = expected;
        folder.says(command, 0, &format!("{width} wide, {height} high, {colours} colours"));
    }
    folder.says("solve link board --html page.html", 0, "line 1, `Mine`, is not read as tiles");
    assert!(folder.read("page.html").contains("🍇"));
}

#[test]
fn the_tokens_do_not_change_the_answer() {
    let folder = folder_with(&[("words", "red,east,east\nred,9,9"), ("numbers", "5 2 2\n5 1 1")]);
    for command in ["solve link", "solve samegame --threads 1"] {
        let solve = |file| folder.json(&format!("{command} {file} --nodes 1000 --json"));
        assert_eq!(solve("words"), solve("numbers"));
    }
}

#[test]
fn saved_moves_replay_under_their_own_rules() {
    let folder = folder_with(&[("board", "RRR\nGGB\n"), ("boards", "RRR\nGGB\n\nRRR\nRRR\n")]);
    let scores = |output: String| {
        Vec::from_iter(json_lines(&output).iter().map(|game| game["score"].clone()))
    };
    for form in ["", "--json"] {
        folder.write("line", &folder.out(&format!("solve samegame boards --rules popstar {form}")));
        assert_eq!(
            scores(folder.out("replay samegame boards line --json")),
            [json!(2045), json!(2180)]
        );
        assert_eq!(
            scores(folder.out("replay samegame boards line --json --rules standard")),
            [json!(1), json!(1016)]
        );
        folder.says("replay samegame board line", 2, "has 1 game(s), and the moves are for 2");
    }
    // Version 1 saved text without the rules.
    folder.write("line", "score: 2045 (greedy: 2045)\ntiles left: 1\nmoves: 0,1 0,0\n");
    assert_eq!(folder.json("replay samegame board line --json")["rules"], "popstar");
    folder.write("line", "rules: chess\nmoves: 0,1");
    folder.says(
        "replay samegame board line",
        2,
        "line 1: the moves were saved under the rules `chess`",
    );
}

#[test]
fn a_deal_reads_back_though_its_top_row_looks_like_its_size() {
    let folder = folder_with(&[]);
    let mut deals = (1..200).map(|seed| folder.out(&format!("deal link --size 2x3 --seed {seed}")));
    folder.write("stdin", &deals.find(|deal| deal.starts_with("2x3\n2 2\n")).unwrap());
    assert_eq!(folder.json("solve link --json")["height"], 3);
}

#[test]
fn a_pasted_output_is_left_out_with_a_note() {
    let folder =
        folder_with(&[("in", "1 2\n7 7\n1\n1 1 1 2\n0 0\nOutput:\nYES\n"), ("out", "YES")]);
    assert_eq!(folder.out("run link in"), "YES\n");
    for command in ["run link in", "show link in", "check link in out"] {
        folder.says(command, 0, "complete before line 6");
    }
}

#[test]
fn an_answer_under_a_field_is_left_out_with_a_note() {
    let field = "......\n".repeat(11) + "YYYY..\n";
    let rows = "0000000002\n5550000001\n";
    let answer = "0000000002\n0000000001\n";
    let folder = folder_with(&[]);
    for (problem, input, below, output) in [
        ("boj11559", field.clone(), "1\n", "1\n"),
        ("boj11559", field, "\nAnswer: 1\n", "1\n"),
        ("mooyo", format!("2 3\n{rows}"), answer, answer),
        ("mooyo", format!("2 3\n{rows}"), &format!("\n{rows}"), answer),
    ] {
        folder.write("in", &(input + below));
        assert_eq!(folder.out(&format!("run {problem} in")), output);
        folder.says(&format!("run {problem} in"), 0, "the rest is left out");
    }
    // These could be rows that N fails to count.
    for below in [rows, "\n5550000001\n"] {
        folder.write("in", &format!("2 3\n{rows}{below}"));
        folder.says("run mooyo in", 2, "the end of the field after 2 row(s)");
    }
}

#[test]
fn flowers_and_seasons_match_in_every_command() {
    let folder = folder_with(&[("board", "🀤 🀥 🀨 🀩")]);
    folder.write("line", &folder.out("solve link board --html page.html"));
    assert_eq!(folder.json("replay link board line --json")["remaining"], 0);
    assert_eq!(folder.out("perft link board --depth 2"), "2\n");
}

#[test]
fn moves_and_outputs_are_decoded_as_boards_are() {
    let folder = folder_with(&[("board", "1 1 2 2"), ("in", "1 1\n7\n1 1\n")]);
    folder.write("line", "~~~\n> ０，０\n> ０，０\n~~~");
    assert_eq!(folder.json("replay samegame board line --json")["remaining"], 0);
    folder.write("line", "// 1 1 1 2\r\n// 1 3 1 4\r\n\x1a");
    assert_eq!(folder.json("replay link board line --json")["remaining"], 0);
    folder.write("line", "sep=;\n1.0;1.0;1.0;2.0\n1E+00;3;1;4");
    assert_eq!(folder.json("replay link board line --json")["remaining"], 0);
    folder.write("line", "1\0,\x001\0");
    folder.says("replay samegame board line", 2, "UTF-16 without a byte-order mark");
    assert!(folder.run("check popstar in line").err.contains("UTF-16 without a byte-order mark"));
}

#[test]
fn a_shared_game_is_played_with_its_garbage() {
    let folder = folder_with(&[]);
    for engine in ["fast", "reference"] {
        let played = folder
            .json(&format!("chain --json --engine {engine} ips.karou.jp/simu/ps.html?_02aw02q1"));
        let told = ["chains", "final"].map(|key| played[key].clone());
        assert_eq!(told, [json!(1), json!(".".repeat(78))]);
        assert_eq!(played["steps"][0]["garbage"], 1);
        assert_eq!(folder.json(&format!("chain --json {}", played["link"])), played);
    }
}

#[test]
fn chain_answers_each_line_of_a_pipe_before_the_next() {
    let folder = folder_with(&[]);
    let mut child = folder
        .command("chain --json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = child.stdout.take().unwrap();
    let mut answers = BufReader::new(output).lines();
    for (field, score) in
        [("puyop.com/s/990\n", 40), ("R.....RRRR..\r\n", 100), ("G.....\nGGG...\n\n", 40)]
    {
        input.write_all(field.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap().parse::<Value>().unwrap()["score"], score);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

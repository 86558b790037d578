//! `serve`, `vectors` and `perft`.

use serde_json::json;
use tilefall_testkit::json_lines;

use crate::folder_with;

#[test]
fn serve_answers_each_request_and_survives_bad_ones() {
    let load = r#"{"op":"load","version":1,"game":"samegame","rules":"popstar","board":[[1,2],[1,2],[3,3]]}"#;
    let requests = [
        (r#"{"op":"click","cell":[0,0]}"#, "no game is loaded"),
        (load, ""),
        ("nonsense", "not a request"),
        (r#"{"op":"click","cell":[3,0]}"#, "off the board"),
        (r#"{"op":"query","from":[0,0],"to":[1,0]}"#, "no such move"),
        (r#"{"op":"click","cell":[0,1]}"#, ""),
        (r#"{"op":"load","game":"samegame","board":[[1],[0]]}"#, "floats"),
        (r#"{"op":"click","cell":[0,0]}"#, "no game is loaded"),
        (r#"{"op":"load","game":"tsu","board":[[1,1,1,1,0,0]]}"#, "would pop"),
        (r#"{"op":"load","version":2,"game":"link","board":[[1]]}"#, "version 2"),
        (r#"{"op":"load","game":"puyo","board":[[0,0]]}"#, ""),
        (r#"{"op":"drop","axis":1,"child":1,"column":0,"rotation":"left"}"#, "misses the field"),
    ];
    let text: String = requests.iter().map(|(request, _)| format!("{request}\r\n\n")).collect();
    for engine in ["fast", "reference"] {
        let replies =
            json_lines(&folder_with(&[("stdin", &text)]).out(&format!("serve --engine {engine}")));
        assert_eq!(replies.len(), requests.len());
        for (reply, (_, error)) in replies.iter().zip(requests) {
            let given = reply["error"].as_str().unwrap_or_default();
            assert!(given.contains(error) && given.is_empty() == error.is_empty(), "{reply}");
        }
        let board = [[1, 0], [1, 0], [3, 3]];
        assert_eq!(
            replies[5],
            json!({ "removed": 2, "score": 20, "total": 20, "finished": false, "moves": 2, "board": board })
        );
    }
}

#[test]
fn a_load_that_does_not_name_the_margin_has_none() {
    let folder = folder_with(&[("stdin", r#"{"op":"load","game":"link","board":[[1,2,1,2]]}"#)]);
    assert_eq!(folder.json("serve")["pairs"], 0);
}

#[test]
fn the_engine_gives_the_replies_of_the_vectors() {
    for game in ["samegame --rules schadd", "popstar", "tsu", "puyo", "link --margin --gravity"] {
        let folder = folder_with(&[]);
        let vectors = json_lines(&folder.out(&format!("vectors {game} --cases 140")));
        folder.write(
            "stdin",
            &vectors.iter().map(|line| format!("{}\n", line["request"])).collect::<String>(),
        );
        let replies = json_lines(&folder.out("serve"));
        assert!(replies.len() == vectors.len() && vectors.len() > 90, "{game}");
        for (mut reply, vector) in replies.into_iter().zip(vectors) {
            reply.as_object_mut().unwrap().remove("path");
            assert!(reply == vector["reply"] && reply.get("error").is_none(), "{vector}: {reply}");
        }
    }
}

#[test]
fn vectors_keep_to_the_limits() {
    let folder = folder_with(&[]);
    for vector in json_lines(&folder.out("vectors samegame --size 5x4 --colours 3 --full --legal"))
    {
        if let Ok(rows) = serde_json::from_value::<[[u8; 5]; 4]>(vector["request"]["board"].clone())
        {
            assert!(rows.as_flattened().iter().all(|colour| (1..=3).contains(colour)), "{vector}");
        } else {
            assert!(vector["reply"]["removed"].as_u64() >= Some(2), "{vector}");
        }
    }
    assert!(!folder.out("vectors tsu --no-garbage --colours 4").contains(",6,"));
    folder.says("vectors tsu --margin", 2, "--margin does not apply to tsu");
    folder.says("vectors link --size 63x2", 2, "from 1 to 62");
}

/// Every row of the table in the manual is what both engines count.
#[test]
fn the_published_perft_table_is_right() {
    let manual = include_str!("../../../../docs/engines.md");
    let rows = Vec::from_iter(manual.lines().filter(|line| line.starts_with("| `perft ")));
    assert!(rows.len() >= 6);
    for row in rows {
        let cells = Vec::from_iter(
            row.split('|')
                .map(|cell| cell.trim().trim_matches('`'))
                .filter(|cell| !cell.is_empty()),
        );
        let folder = folder_with(&[("stdin", &cells[1].replace('/', "\n").replace("empty", ""))]);
        for (depth, nodes) in (1..).zip(&cells[2..]) {
            let nodes = nodes.replace(',', "") + "\n";
            // The reference takes too long over the largest counts.
            for engine in
                ["fast", "reference"].into_iter().take(if nodes.len() > 6 { 1 } else { 2 })
            {
                assert_eq!(
                    folder.out(&format!("{} --depth {depth} --engine {engine}", cells[0])),
                    nodes,
                    "{row}"
                );
            }
        }
    }
}

#[test]
fn perft_divides_by_the_first_move() {
    let folder = folder_with(&[("board", "RGR\nRGR\nBBB")]);
    assert_eq!(
        folder.out("perft samegame board --depth 2 --divide"),
        "[2,0]: 3\n[1,0]: 3\n[1,1]: 3\n[1,2]: 3\n\n12\n"
    );
    assert_eq!(folder.out("perft samegame board --depth 0"), "1\n");
    let divided = folder.json("perft tsu --pairs RR,GB --depth 2 --divide --json");
    assert_eq!((&divided["nodes"], divided["divide"].as_array().unwrap().len()), (&json!(242), 11));
    folder.says("perft tsu --pairs RX --depth 1", 2, "two of the letters");
}

#[test]
fn verify_alone_checks_our_own_engine() {
    let folder = folder_with(&[]);
    let result = folder.json("verify --only tsu --case 3 --json");
    assert!(result["passed"] == true && result["moves"].as_u64() > Some(0), "{result}");
    folder.says("verify link --margin", 2, "give its command after `--`");
}

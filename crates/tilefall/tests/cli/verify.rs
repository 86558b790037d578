//! `verify`, on the example engines, on broken copies of them, and on scripts that misbehave.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Folder, TILEFALL, folder_with, has};

pub const SAMEGAME: (&str, &str) = ("python3", include_str!("../../examples/engines/samegame.py"));
const TSU: (&str, &str) = ("node", include_str!("../../examples/engines/tsu.js"));

pub fn verify(folder: &Folder, options: &str, command: &str) -> Value {
    let ran = folder.run(&format!("verify {options} --json -- {command}"));
    let report = ran.json();
    assert_eq!(ran.code, i32::from(report["passed"] != true), "{ran:?}");
    report
}

fn tiles(failure: &Value) -> usize {
    let rows: Vec<Vec<u32>> =
        serde_json::from_value(failure["requests"][0]["board"].clone()).unwrap();
    rows.concat().into_iter().filter(|&colour| colour != 0).count()
}

/// Each fault is the right text, the wrong one, the key that shows it and the most tiles that it needs.
fn assert_caught(
    game: &str,
    (interpreter, source): (&str, &str),
    faults: &[(&str, &str, &str, usize)],
) {
    let folder = folder_with(&[("engine", source)]);
    let command = format!("{interpreter} engine");
    let right = verify(&folder, &format!("{game} --cases 150"), &command);
    assert!(right["passed"] == true && right["compared"]["board"].as_u64() > Some(300), "{right}");
    for &(right, wrong, key, most_tiles) in faults {
        assert!(source.contains(right), "{right}");
        folder.write("engine", &source.replace(right, wrong));
        let failure = &verify(&folder, game, &command)["failure"];
        assert!(failure["key"] == key && tiles(failure) <= most_tiles, "{wrong}: {failure}");
    }
}

#[test]
fn wrong_samegame_engines_are_caught_and_shrunk() {
    if has(SAMEGAME.0) {
        assert_caught(
            "samegame",
            SAMEGAME,
            &[
                ("for stack in kept if stack]", "for stack in kept]", "total", 3),
                ("(0 if self.columns else 1000)", "0", "total", 2),
                ("(removed - 2) ** 2", "(removed - 1) ** 2", "score", 2),
                ("(x, y - 1):", "(x, y - 1), (x + 1, y + 1):", "removed", 3),
                (
                    "0 <= x < len(self.columns)",
                    "-len(self.columns) <= x < len(self.columns)",
                    "removed",
                    3,
                ),
            ],
        );
    }
}

#[test]
fn wrong_tsu_engines_are_caught_and_shrunk() {
    if has(TSU.0) {
        assert_caught(
            "tsu",
            TSU,
            &[
                (
                    "(cell) => visible(cell) === GARBAGE",
                    "([x, y]) => columns[x]?.[y] === GARBAGE",
                    "board",
                    40,
                ),
                ("(y < VISIBLE &&", "(y < 13 &&", "chains", 40),
                ("halves.reverse()", "halves", "board", 0),
                ("Math.max(1, bonus)", "bonus", "score", 3),
                ("8 * step", "4 * step", "score", 9),
            ],
        );
    }
}

#[test]
fn serve_passes_every_game() {
    for game in [
        "samegame --rules tatham-s1",
        "popstar",
        "tsu",
        "puyo",
        "link",
        "link --no-margin",
        "link --gravity",
    ] {
        let report = verify(
            &folder_with(&[]),
            &format!("{game} --cases 140"),
            &format!("'{TILEFALL}' serve"),
        );
        assert!(report["passed"] == true && report["warnings"] == Value::Array(vec![]), "{report}");
        assert!(report["compared"].as_object().unwrap().len() >= 2, "{report}");
    }
}

#[test]
fn an_engine_of_one_size_sees_no_other_even_in_shrinking() {
    if !has(SAMEGAME.0) {
        return;
    }
    let narrow = SAMEGAME.1.replace("Game([[0]])", "None").replace(
        "len(rows[0]), len(rows), 0\n",
        "6, 5, 0\n        assert [len(row) for row in rows if all(row)] == [6] * 5\n",
    );
    let folder = folder_with(&[("engine", &narrow)]);
    let options = "samegame --size 6x5 --full";
    assert_eq!(
        verify(&folder, &format!("{options} --cases 100"), "python3 engine")["passed"],
        true
    );
    assert_eq!(verify(&folder, "samegame", "python3 engine")["failure"]["cause"], "crash");
    folder.write("engine", &narrow.replace("** 2", "** 3"));
    let failure = &verify(&folder, options, "python3 engine")["failure"];
    assert!(
        failure["key"] == "score" && tiles(failure) == 30 && failure["stderr"] == "",
        "{failure}"
    );
}

#[test]
fn a_failure_is_saved_replayed_and_drawn() {
    let folder =
        folder_with(&[("engine", r#""$TILEFALL" serve | sed -u 's/"removed":3/"removed":4/'"#)]);
    let ran = folder.run("verify samegame --html page.html -- sh engine");
    assert!(ran.code == 1 && ran.out.contains("`removed` is 4, and should be 3"), "{ran:?}");
    assert!(
        ran.out.contains("tilefall verify samegame --replay test/samegame-1.jsonl -- sh engine")
    );
    assert_eq!(folder.read("test/samegame-1.jsonl").lines().count(), 2);
    assert!(folder.read("page.html").contains(r#""outputs":["{\"removed\":3"#));

    let replay = "samegame --replay test/samegame-1.jsonl";
    let failure = &verify(&folder, replay, "sh engine")["failure"];
    assert!(failure["expected"] == 3 && failure["actual"] == 4 && tiles(failure) == 3, "{failure}");
    assert_eq!(verify(&folder, replay, &format!("'{TILEFALL}' serve"))["moves"], 1);
    folder.says(
        "verify tsu --replay test/samegame-1.jsonl -- sh engine",
        2,
        "line 1: the game is `samegame`",
    );
}

#[test]
fn a_link_engine_gets_the_margin_by_default_and_the_printed_command_names_it() {
    let forced =
        |margin| format!(r#"sed -u 's/"margin":[a-z]*/"margin":{margin}/' | "$TILEFALL" serve"#);
    let folder = folder_with(&[("inside", &forced(false)), ("outside", &forced(true))]);
    assert_eq!(verify(&folder, "link --cases 20", "sh outside")["passed"], true);
    assert_eq!(verify(&folder, "link --cases 20 --no-margin", "sh inside")["passed"], true);
    for (words, ending) in [
        ("link -- sh inside", " --margin -- sh inside"),
        ("link --no-margin -- sh outside", " --no-margin -- sh outside"),
    ] {
        let ran = folder.run(&format!("verify {words}"));
        assert!(ran.code == 1 && ran.out.contains(ending), "{ran:?}");
        for label in ["replay:", "find again:"] {
            let line = ran.out.lines().find(|line| line.starts_with(label)).unwrap();
            assert_eq!(folder.run(line.split_once("tilefall ").unwrap().1).code, 1, "{line}");
        }
    }
}

#[test]
fn state_from_an_earlier_game_is_replayed_too() {
    let script = r#"n=0; while read -r line; do case $line in *load*) n=$((n + 1)); echo '{}';; *) [ $n -gt 1 ] && echo '{"score":-1}' || echo '{}';; esac; done"#;
    let failure = &verify(&folder_with(&[("engine", script)]), "samegame", "sh engine")["failure"];
    let ops = Vec::from_iter(
        failure["requests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|request| request["op"].as_str().unwrap()),
    );
    assert_eq!((ops, &failure["unsteady"]), (vec!["load", "load", "click"], &false.into()));
}

#[test]
fn a_shrunk_crash_also_comes_in_a_fresh_process() {
    let script = r#"n=0; while read -r line; do case $line in *click*) n=$((n + 1));; esac; [ $n -gt 6 ] && exit 3; echo '{}'; done"#;
    let folder = folder_with(&[("engine", script)]);
    for seed in 1..=4 {
        let failure = &verify(&folder, &format!("samegame --seed {seed}"), "sh engine")["failure"];
        let replay = format!("samegame --replay {}", failure["requests_file"].as_str().unwrap());
        assert_eq!(verify(&folder, &replay, "sh engine")["failure"]["cause"], "crash", "{failure}");
    }
}

#[test]
fn a_replayed_load_gains_no_key() {
    let load = r#"{"op":"load","game":"puyo","board":[[0]]}"#;
    let folder = folder_with(&[("requests", load), ("engine", r#"tee sent | "$TILEFALL" serve"#)]);
    assert_eq!(verify(&folder, "puyo --replay requests", "sh engine")["passed"], true);
    assert_eq!(folder.read("sent").trim(), load);
}

#[test]
fn each_way_to_misbehave_is_named() {
    let after_load =
        |then: &str| format!("echo why >&2; read -r line; echo '{{}}'; read -r line; {then}");
    for (script, cause, message) in [
        (after_load("kill -SEGV $$"), "crash", "SIGSEGV"),
        (after_load("exit 0"), "crash", "must go on until its input ends"),
        (after_load("sleep 600 & echo $! > child; wait"), "timeout", "hangs"),
        (after_load("cat /dev/zero"), "flood", "floods its output"),
        (after_load("echo \"{'chains': 0}\"; read -r line"), "malformed", "broken JSON"),
        (after_load("printf '{}\\n{}\\n'; read -r line"), "malformed", "more than one line"),
        (
            after_load(r#"echo '{"error":"no \u001b[2J"}'; read -r line"#),
            "error",
            "answered with an error",
        ),
        (
            after_load(r#"echo '{"chains":"0"}'; read -r line"#),
            "wrong-value",
            "`chains` has the wrong form",
        ),
        ("echo why >&2; echo Engine v1; cat > /dev/null".to_owned(), "malformed", "A banner"),
    ] {
        let folder = folder_with(&[
            ("engine", &script),
            ("child", ""),
            (
                "requests",
                concat!(
                    r#"{"op":"load","game":"puyo","board":[[0]]}"#,
                    "\n",
                    r#"{"op":"drop","axis":1,"child":1,"column":0,"rotation":"up"}"#
                ),
            ),
        ]);
        let limit = if cause == "timeout" { 0.2 } else { 60.0 };
        let failure =
            &verify(&folder, &format!("puyo --replay requests --time-limit {limit}"), "sh engine")
                ["failure"];
        assert!(
            failure["cause"] == cause && failure["message"].as_str().unwrap().contains(message),
            "{script}: {failure}"
        );
        assert_eq!(failure["stderr"], "why\n");
        let is_left = Command::new("sh")
            .args(["-c", "kill -0 $0 2>&-", folder.read("child").trim()])
            .status()
            .unwrap()
            .success();
        assert!(!is_left, "{script}");
    }
}

#[test]
fn an_engine_that_does_not_flush_is_told_so() {
    let folder = folder_with(&[("engine", "cat > /dev/null; echo '{}'")]);
    assert_eq!(
        verify(&folder, "tsu --time-limit 0.1", "sh engine")["failure"]["cause"],
        "no-flush"
    );
}

#[test]
fn comparing_nothing_is_an_error_and_an_unknown_key_is_noticed() {
    let folder = folder_with(&[]);
    folder.says("verify tsu --cases 3 -- sed -u s/.*/{}/", 2, "nothing was compared");
    folder.says(r#"verify tsu --cases 3 -- sed -u 's/.*/{"steps":0,"score":null}/'"#, 2, "`steps`");
    folder.write("engine", r#""$TILEFALL" serve | sed -u s/chains/steps/"#);
    let ran = folder.run("verify tsu --cases 5 -- sh engine");
    assert!(ran.code == 0 && ran.err.matches("`steps` is unknown").count() == 1, "{ran:?}");
    folder.says("verify link --cases 3 -- cat", 2, "only gave back the boards");
    folder.says("verify tsu -- ./absent", 2, "cannot run `./absent`");
}

#[test]
fn an_interrupted_run_is_no_pass() {
    let folder = folder_with(&[("engine", "kill -INT $PPID; sleep 600")]);
    let output = folder
        .command("verify link --time-limit 600 --json -- sh engine")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        output.status.code() == Some(130)
            && report["passed"] == false
            && report["interrupted"] == true,
        "{report}"
    );
}

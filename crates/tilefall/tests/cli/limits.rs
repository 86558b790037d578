//! Right programs pass under the limits, whatever their language and however busy the machine is.

use crate::stress::stress;
use crate::{folder_with, has};

/// Each program recurses as deep as its argument says, and then has `tilefall` do the work.
const JAVA: &str = r#"public class Deep {
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] words) throws Exception {
        depth(Integer.parseInt(words[0]));
        String script = "\"$TILEFALL\" " + words[1];
        new ProcessBuilder("sh", "-c", script).inheritIO().start().waitFor();
    }
}"#;
const NODE: &str = r#"const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
depth(Number(process.argv[2]));
require("child_process").execSync(`"$TILEFALL" ${process.argv[3]}`, { stdio: "inherit" });"#;

#[test]
fn java_and_node_get_a_judge_s_stack() {
    let folder = folder_with(&[("Deep.java", JAVA), ("deep.js", NODE)]);
    folder.write("java.sh", "java Deep.java \"$@\"");
    for (runtime, command) in [("java", "sh java.sh"), ("node", "node deep.js")] {
        if has(runtime) {
            let options = "--cases 1 --time-limit 60 --";
            folder.out(&format!("stress popstar {options} {command} 200000 'run popstar'"));
            folder.out(&format!("verify samegame {options} {command} 200000 serve"));
        }
    }
}

#[test]
fn a_stack_overflow_is_named_and_not_taken_for_a_race() {
    let trace = "echo 'Exception in thread \"main\" java.lang.StackOverflowError' >&2
        yes '\tat Main.fill(Main.java:9)' | head -n 1024 >&2; echo the end >&2; exit 1";
    // Near the limit, the same input may overflow the stack only sometimes.
    let script = format!("mkdir once || exec \"$TILEFALL\" run puyo; {trace}");
    let folder = folder_with(&[("program.sh", &script)]);
    let report = folder.run("stress puyo --cases 1 -- sh program.sh").out;
    assert!(report.starts_with("RE") && report.contains("recursion went too deep"), "{report}");
    assert!(report.contains("Exception in thread") && report.contains("the end"), "{report}");
    assert!(!report.contains("race"), "{report}");
}

#[test]
fn time_without_a_processor_does_not_count() {
    let folder = folder_with(&[]);
    let script = "sleep 1; \"$TILEFALL\" run puyo";
    assert_eq!(stress(&folder, "puyo --cases 1 --time-limit 0.5", script)["verdict"], "AC");

    let load = r#"{"op":"load","game":"puyo","board":[[0]]}"#;
    let drop = r#"{"op":"drop","axis":1,"child":1,"column":0,"rotation":"up"}"#;
    folder.write("requests", &format!("{load}\n{drop}\n"));
    folder.write("engine", r#"read -r l; echo '{}'; read -r l; sleep 1; echo '{"chains":0}'"#);
    folder.out("verify puyo --replay requests --time-limit 0.5 -- sh engine");
    folder.write("engine", "read -r l; echo '{}'; while :; do :; done");
    let report = folder.run("verify puyo --replay requests --time-limit 0.1 -- sh engine").out;
    assert!(report.contains("no reply within 100ms of processor time"), "{report}");
}

#[test]
fn a_large_memory_limit_leaves_room_for_threads() {
    if has("python3") {
        let script = "python3 -c 'import threading; threading.Thread().start()' || exit
            \"$TILEFALL\" run puyo";
        let report = stress(&folder_with(&[]), "puyo --cases 1 --memory-limit 999999", script);
        assert_eq!(report["verdict"], "AC", "{report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_worker_whose_parent_has_ended_is_timed_too() {
    let script = "(while :; do :; done &) | cat";
    let report = stress(&folder_with(&[]), "puyo --cases 1 --time-limit 0.1", script);
    let message = report["failure"]["message"].as_str().unwrap();
    assert!(message.contains("more processor time"), "{report}");
}

//! Verify says what it did not check, and fails if that is everything.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tilefall_engine::Backend;

const LINK: &str = "1 2\n7 7\n1\n1 1 1 2\n0 0\n";

/// Runs one case of verify among these files. Returns its exit code, its list of skips and its errors.
fn verify(files: &[(&str, &str)], options: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let line = format!("verify --json --only link --case 0 {options}");
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.args(line.split_whitespace()).current_dir(&folder).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let errors = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), report["skipped"].to_string(), errors)
}

#[test]
fn misnamed_cases_are_named() {
    let files = [
        ("cases/link/a.in", LINK),
        ("cases/link/a.out", "YES\n"),
        ("cases/link/b.IN", LINK),
        ("cases/Puyo/c.in", ""),
        ("cases/popstar/notes.md", ""),
    ];
    let (code, skipped, errors) = verify(&files, "--cases cases");
    assert_eq!(code, 0, "{errors}");
    for name in ["cases/link/b.IN", "cases/Puyo", "cases/popstar"] {
        assert!(skipped.contains(name) && errors.contains(name), "{name}: {skipped}");
    }
    assert!(!skipped.contains("a.in") && !skipped.contains("a.out"), "{skipped}");
}

#[test]
fn known_answers_that_check_nothing_fail() {
    assert_eq!(verify(&[("cases/links/a.in", LINK)], "--cases cases").0, 2);
    assert_eq!(verify(&[("tsu/fields.csv", "")], "--tsu tsu").0, 2);
    assert_eq!(
        verify(&[("cases/link/a.in", "0 0\n"), ("cases/link/a.out", "")], "--cases cases").0,
        1
    );
}

#[test]
fn what_game_leaves_out_is_named() {
    let (code, skipped, _) = verify(&[], "--game link --tsu fields --original popstar=true");
    assert_eq!(code, 0);
    assert!(skipped.contains("--tsu fields") && skipped.contains("popstar=true"), "{skipped}");
}

#[test]
fn back_ends_that_cannot_run_are_named() {
    let (_, skipped, _) = verify(&[], "");
    for backend in [Backend::Avx512, Backend::Avx2, Backend::Neon] {
        let can_run = Backend::available().any(|other| other == backend);
        assert_eq!(skipped.contains(backend.name()), !can_run, "{skipped}");
    }
}

#[test]
fn tsu_tables_are_checked_or_named() {
    let steering =
        |line| verify(&[("tsu/reachable.tsv", line), ("tsu/other.tsv", "")], "--tsu tsu");
    let (code, skipped, errors) = steering("0 13 0 13 0 0\t0010000000000100000000\n");
    assert!(code == 0 && skipped.contains("other.tsv"), "{errors}");
    assert_eq!(steering("0 0 0 0 0 0\t0010000000000100000000\n").0, 1);
    assert_eq!(steering("").0, 2);
    let (code, _, errors) = steering("0 0 0\t1\n");
    assert!(code == 2 && errors.contains("line 1: expected six heights"), "{errors}");
    let all_red = format!("1\t{}\n", "0".repeat(256));
    assert_eq!(verify(&[("tsu/sequences.tsv", &all_red)], "--tsu tsu").0, 1);
}

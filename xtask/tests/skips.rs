//! Verify says what it did not check, and fails if that is everything.

use tilefall_engine::Backend;
use tilefall_testkit::{Folder, Ran};

const LINK: &str = "1 2\n7 7\n1\n1 1 1 2\n0 0\n";

/// Runs one case of verify among these files. It must exit with `code`.
#[track_caller]
fn verify(files: &[(&str, &str)], options: &str, code: i32) -> Ran {
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), files);
    folder.exits(&format!("verify --json --only link --case 0 {options}"), code)
}

fn skips(ran: &Ran) -> String {
    ran.json()["skipped"].to_string()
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
    let ran = verify(&files, "--answers cases", 0);
    let skipped = skips(&ran);
    for name in ["cases/link/b.IN", "cases/Puyo", "cases/popstar"] {
        assert!(skipped.contains(name) && ran.err.contains(name), "{name}: {skipped}");
    }
    assert!(!skipped.contains("a.in") && !skipped.contains("a.out"), "{skipped}");
}

#[test]
fn known_answers_that_check_nothing_fail() {
    verify(&[("cases/links/a.in", LINK)], "--answers cases", 2);
    verify(&[("tsu/fields.csv", "")], "--tsu tsu", 2);
    verify(&[("cases/link/a.in", "0 0\n"), ("cases/link/a.out", "")], "--answers cases", 1);
}

#[test]
fn what_game_leaves_out_is_named() {
    let skipped = skips(&verify(&[], "--game link --tsu fields --original popstar=true", 0));
    assert!(skipped.contains("--tsu fields") && skipped.contains("popstar=true"), "{skipped}");
}

#[test]
fn back_ends_that_cannot_run_are_named() {
    let skipped = skips(&verify(&[], "", 0));
    for backend in [Backend::Avx512, Backend::Avx2, Backend::Neon] {
        let can_run = Backend::available().any(|other| other == backend);
        assert_eq!(skipped.contains(backend.name()), !can_run, "{skipped}");
    }
}

#[test]
fn tsu_tables_are_checked_or_named() {
    let steering = |line, code| {
        verify(&[("tsu/reachable.tsv", line), ("tsu/other.tsv", "")], "--tsu tsu", code)
    };
    assert!(skips(&steering("0 13 0 13 0 0\t0010000000000100000000\n", 0)).contains("other.tsv"));
    steering("0 0 0 0 0 0\t0010000000000100000000\n", 1);
    steering("", 2);
    assert!(steering("0 0 0\t1\n", 2).err.contains("line 1: expected six heights"));
    let all_red = format!("1\t{}\n", "0".repeat(256));
    verify(&[("tsu/sequences.tsv", &all_red)], "--tsu tsu", 1);
}

#[test]
fn every_name_of_a_game_is_verified() {
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &[]);
    for game in tilefall_core::Game::ALL {
        for name in [game.name()].iter().chain(game.aliases()) {
            let report = folder.report(&format!("verify --json --shard 1/1000 --game {name}"), 0);
            assert!(report["moves"].as_u64() > Some(0), "{name}");
        }
    }
}

#[test]
fn a_disagreement_is_reported_with_the_jobs_that_it_kept_from_running() {
    let files = [("cases/link/a.in", LINK), ("cases/link/a.out", "NO\n")];
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &files);
    let ran = folder.exits("verify --answers cases --junit a.xml --summary a.md", 1);
    let summary = folder.read("a.md");
    assert!(summary.contains("**Failed**: 0 passed, 1 failed"), "{summary}");
    assert!(
        summary.contains(ran.out.trim_end()) && summary.contains("`the other jobs`"),
        "{summary}"
    );
    let xml = folder.read("a.xml");
    assert!(xml.contains(r#"<testcase name="cases-link""#) && xml.contains("<failure"), "{xml}");
}

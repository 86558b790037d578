//! An option that a mode does not use is refused by name, even with its default value.

use crate::folder_with;

/// Puts each option in place of the `@` of a command.
#[track_caller]
fn assert_refused(command: &str, options: &[&str]) {
    let folder = folder_with(&[("id", "3x1c2s2:1,1,0")]);
    for option in options {
        let name = option.split(' ').next().unwrap();
        let ran = folder.run(&command.replace('@', option));
        let message = ran.err.split("Usage:").next().unwrap();
        assert!(ran.code == 2 && message.contains(name), "{command} with {option}: {ran:?}");
    }
}

const LINK_RULES: &[&str] = &["--margin", "--no-margin", "--gravity"];
const TSU_RULES: &[&str] =
    &["--hidden-garbage-pops", "--chain-power 0", "--colour-bonus 0,3,6,12,24", "--group-bonus 0"];
const LIMITS: &[&str] = &[
    "--size 4x4",
    "--max-size 18x18",
    "--min-size 2x2",
    "--colours 42",
    "--full",
    "--legal",
    "--rules standard",
    "--no-garbage",
];

#[test]
fn verify_of_our_own_engine_takes_no_option_of_an_outside_one() {
    let own = "verify --only tsu --case 0 @";
    assert_refused(own, LIMITS);
    assert_refused(own, TSU_RULES);
    assert_refused(own, LINK_RULES);
    assert_refused(
        own,
        &["--cases 2000", "--time-limit 5", "--save test", "--replay f", "--html f", "--ignore k"],
    );
    assert_refused(own, &["--deep", "--time 1", "--partial", "--threads 1", "--shard 1/1"]);
    assert_refused("verify tsu --only tsu --case 0 @", &["--game link"]);
}

#[cfg(unix)]
#[test]
fn verify_of_an_outside_engine_takes_only_what_it_uses() {
    assert_refused(
        "verify tsu @ -- true",
        &["--threads 7", "--case 5", "--game puyo", "--only tsu", "--deep", "--shard 1/1"],
    );
    assert_refused("verify tsu @ -- true", LINK_RULES);
    let replay = "verify link --replay requests @ -- true";
    assert_refused(replay, LIMITS);
    assert_refused("verify tsu --replay requests @ -- true", TSU_RULES);
    assert_refused(replay, LINK_RULES);
    assert_refused(replay, &["--seed 1", "--cases 1", "--time 1", "--partial", "--save test"]);
}

#[test]
fn a_game_takes_no_option_of_another() {
    for game in ["samegame", "popstar", "tsu"] {
        assert_refused(&format!("vectors {game} @"), LINK_RULES);
        assert_refused(&format!("perft {game} --depth 1 @"), LINK_RULES);
    }
    assert_refused("vectors puyo @", TSU_RULES);
    assert_refused("perft link --depth 1 @", TSU_RULES);
    assert_refused("vectors puyo @", &["--legal", "--no-garbage", "--full", "--no-margin"]);
    assert_refused("vectors link @", &["--rules standard", "--no-garbage"]);
    assert_refused("vectors link --size 4x4 @", &["--max-size 18x18"]);
    assert_refused("perft tsu --depth 1 @", &["--zero empty"]);
    assert_refused("perft link --depth 1 @", &["--pairs RG", "--rules standard"]);
    assert_refused("solve samegame id @", &["--zero colour"]);
}

#[test]
fn an_icpc_validator_takes_no_option_of_testlib() {
    assert_refused(
        "validate link --protocol icpc @",
        &["--testset tests", "--group 1", "--testOverviewLogFileName log"],
    );
}

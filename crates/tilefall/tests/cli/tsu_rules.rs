//! The options that change the rules of Tsu, in each command that takes them.

use crate::folder_with;

/// Four reds under garbage in row 13.
const HIDDEN: &str = "O.....\nR.....\nR.....\nR.....\nR.....\nB.....\nG.....\nB.....\nG.....\nB.....\nG.....\nB.....\nG.....\n";

#[test]
fn chain_plays_under_the_rules_in_both_engines() {
    let folder = folder_with(&[("two", "G.....\nRRRRR.\nGGGBY.\n"), ("hidden", HIDDEN)]);
    for engine in ["fast", "reference"] {
        let tables = "--chain-power 4,12 --colour-bonus 1 --group-bonus 2,3";
        let ran = folder.run(&format!("chain two --engine {engine} {tables}"));
        // 50 x (4 + 1 + 3) and 40 x (12 + 1 + 2).
        assert!(ran.out.contains("score: 1000\n"), "{ran:?}");
        for (option, pops) in [("", false), (" --hidden-garbage-pops", true)] {
            let ran = folder.run(&format!("chain hidden --engine {engine}{option}"));
            assert_eq!(ran.out.contains("4 puyos and 1 garbage pop"), pops, "{ran:?}");
        }
    }
}

#[test]
fn perft_counts_under_the_rules_in_both_engines() {
    // Garbage that stays leaves the third column 9 high, and not 8, so two pairs can fill it.
    let field = String::from_iter(HIDDEN.lines().map(|row| format!("..{}\n", &row[..4])));
    let folder = folder_with(&[("field", &field)]);
    let count = |options: &str| folder.run(&format!("perft tsu field --depth 3 {options}")).out;
    let popped = count("--hidden-garbage-pops");
    assert_ne!(popped, count("--engine fast"));
    assert_eq!(popped, count("--hidden-garbage-pops --engine reference"));
}

#[test]
fn a_load_has_only_the_rules_that_differ() {
    let folder = folder_with(&[]);
    let ran = folder.run("vectors tsu --cases 1 --colour-bonus 0,3,6,12,24 --group-bonus 1,2,2");
    assert!(ran.out.contains(r#""game":"tsu","group_bonus":[1,2],"board""#), "{ran:?}");
}

#[test]
fn a_table_that_could_overflow_is_refused() {
    let ran = folder_with(&[]).run("vectors tsu --chain-power 0,4294967295");
    assert!(ran.code == 2 && ran.err.contains("from 0 to 65535"), "{ran:?}");
}

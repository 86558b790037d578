//! Nazo Puyo's goals and links.

use tilefall_core::nazo::{Goal, GoalError, Line, Puzzle, Site, parse_steps, read};

const ISHIKAWA: &str = "https://ishikawapuyo.net/simu/pn.html?";
const PON2: &str = "https://24ik.github.io/pon2/stable/studio/?";

fn puzzle(site: &str, query: &str) -> Puzzle {
    format!("{site}{query}").parse().unwrap()
}

#[test]
fn each_goal_has_its_code_on_both_sites_and_its_words() {
    for (short, long, words) in [
        ("200", "_0", "clear all puyos"),
        ("260", "_1", "clear all garbage puyos"),
        ("270", "_2", "clear all coloured puyos"),
        ("250", "_7", "clear all purple puyos"),
        ("a03", "5_0_3_0_", "pop exactly 3 colours in all"),
        ("b01", "5_0_1_1_", "pop at least 1 colour in all"),
        ("c1i", "6_3_18_0_", "pop exactly 18 red puyos in all"),
        ("d6-", "6_1_63_1_", "pop at least 63 garbage puyos in all"),
        ("u05", "0_0_5_0_", "make a chain of exactly 5"),
        ("v0c", "0_0_12_1_", "make a chain of at least 12"),
        ("w24", "0_0_4_0_4", "make a chain of exactly 4 and clear all green puyos"),
        ("x04", "0_0_4_1_0", "make a chain of at least 4 and clear all puyos"),
        ("E02", "1_0_2_0_", "pop exactly 2 colours at once"),
        ("F02", "1_0_2_1_", "pop at least 2 colours at once"),
        ("G0.", "2_0_62_0_", "pop exactly 62 puyos at once"),
        ("H7b", "2_2_11_1_", "pop at least 11 coloured puyos at once"),
        ("I32", "3_5_2_0_", "pop exactly 2 blue groups at once"),
        ("J02", "3_0_2_1_", "pop at least 2 groups at once"),
        ("Q47", "4_6_7_0_", "pop a yellow group of exactly 7"),
        ("R07", "4_0_7_1_", "pop a group of at least 7"),
    ] {
        let short = format!("a00_c1__{short}");
        let long = format!("field=0_rg....&steps=rg&goal={long}");
        let read = puzzle(ISHIKAWA, &short);
        assert_eq!(read, puzzle(PON2, &long));
        assert_eq!(read.goal().to_string(), words);
        assert_eq!(words.parse(), Ok(read.goal()));
        assert_eq!(read.link(Site::Ishikawa, &Line::default()), format!("{ISHIKAWA}{short}"));
        assert_eq!(read.link(Site::Pon2, &Line::default()), format!("{PON2}{long}"));
    }
}

#[test]
fn goals_may_be_short_but_not_vague() {
    for (short, full) in [
        ("5-Chain", "make a chain of exactly 5"),
        ("chain 5 or more", "make a chain of at least 5"),
        ("all clear and 2+ colors at once", "pop at least 2 colours at once and clear all puyos"),
        ("20 garbage in total", "pop exactly 20 garbage puyos in all"),
    ] {
        assert_eq!(short.parse::<Goal>().unwrap().to_string(), full);
    }
    let vague = ["", "5", "chain", "12 puyos", "2 groups", "red 5 chain", "clear red and blue"];
    let doubled =
        ["chain 2 and chain 3", "clear red green", "exactly at least 2 chain", "-2 chain"];
    for text in vague.into_iter().chain(doubled).chain(["at most 3 chain"]) {
        assert!(matches!(text.parse::<Goal>(), Err(GoalError::Words(_))), "{text}");
    }
    assert_eq!("chain of 70000".parse::<Goal>(), Err(GoalError::TooLarge));
    assert_eq!("garbage group of 4".parse::<Goal>(), Err(GoalError::GarbageGroups));
}

#[test]
fn an_answer_is_the_link_with_its_placements() {
    let puzzle = puzzle(ISHIKAWA, "_c1awc1__200");
    assert_eq!(puzzle.steps(), parse_steps("RG, o1_0_0_0_0_0o rg").unwrap());
    let line = puzzle.parse_line("3s,21").unwrap();
    assert_eq!(line.to_string(), "3S .. 21");
    assert_eq!(puzzle.link(Site::Ishikawa, &line), format!("{ISHIKAWA}_csawcC__200"));
    assert!(puzzle.link(Site::Pon2, &line).ends_with("steps=rg3So1_0_0_0_0_0org21&goal=_0"));
    assert!(["3S 21 1N", "13", "7N", "67"].iter().all(|text| puzzle.parse_line(text).is_err()));
}

#[test]
fn what_ishikawa_cannot_hold_gets_a_link_of_pon2() {
    for rest in ["o2_0_0_0_0_0orr&goal=_0", "rr&goal=2_0_64_0_", "rr&goal=1_0_2_0_0"] {
        let query = format!("field=0_&steps={rest}");
        let link = puzzle(PON2, &query).link(Site::Ishikawa, &Line::default());
        assert_eq!(link, format!("{PON2}{query}"));
    }
}

#[test]
fn what_is_not_plain_tsu_is_refused_by_name() {
    let long = format!("_{}__200", "01".repeat(201));
    for (site, query, name) in [
        (ISHIKAWA, "~19_01__200", "a hard puyo"),
        (ISHIKAWA, "8000_01__200", "a floating puyo in column 5, row 2"),
        (ISHIKAWA, "a00_01", "no goal"),
        (ISHIKAWA, "a00___200", "no pairs"),
        (ISHIKAWA, "a00_01__z03", "`z03`"),
        (ISHIKAWA, "a00_01__u0", "`u0`"),
        (ISHIKAWA, "a00_01__u031", "`u031`"),
        (ISHIKAWA, "a00_01__I62", "groups of garbage"),
        (ISHIKAWA, &long, "more than 200 steps"),
        (PON2, "field=0_h&steps=rr&goal=_0", "a hard puyo"),
        (PON2, "field=0_&steps=rrh1_0_0_0_0_0h&goal=_0", "hard puyos as step 2"),
        (PON2, "field=0_&steps=rrR&goal=_0", "Spinner"),
        (PON2, "field=1_&steps=rr&goal=_0", "the Spinner rule"),
        (PON2, "field=2_&steps=rr&goal=_0", "the Cross Spinner rule"),
        (PON2, "field=3_~r&steps=rr&goal=_0", "the Water rule"),
        (PON2, "field=0_&steps=rr&steps=gg&goal=_0", "`steps=` again"),
        (PON2, "field=0_&steps=rré&goal=_0", "as step 2"),
    ] {
        let error = read(format!("Mine\n  {site}{query}").as_bytes(), None, None).unwrap_err();
        let error = error.to_string();
        assert!(error.starts_with("line 2, column 3") && error.contains(name), "{error}");
    }
}

#[test]
fn links_are_found_among_other_words() {
    let link = format!("{ISHIKAWA}a00_c1__u02");
    let text =
        format!("\u{feff}Puzzles\r\n\r\n1,\"{link}\",easy\r\n- [two]({link})\r\nTry {link}.");
    let read = read(text.as_bytes(), None, None).unwrap();
    assert_eq!(Vec::from_iter(read.entries.iter().map(|entry| entry.line)), [3, 4, 5]);
    assert!(read.entries.iter().all(|entry| entry.puzzle == link.parse().unwrap()));
    assert_eq!(read.notes, ["line 1, `Puzzles`, has no link"]);
}

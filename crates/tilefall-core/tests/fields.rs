//! Tsu fields and games, as players and their programs write them.

use tilefall_core::tsu::{Entry, Event, Layout, Reader};

fn entries(text: &str) -> Result<Vec<Entry>, String> {
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    let entries = std::iter::from_fn(|| reader.next_entry().transpose());
    entries.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

fn fields(text: &str) -> String {
    let rows = |entry: &Entry| format!("{:#}", entry.layout).trim_end().replace('\n', "/");
    entries(text).map_or_else(
        |error| error,
        |entries| entries.iter().map(rows).collect::<Vec<_>>().join(" "),
    )
}

#[track_caller]
fn assert_all(expected: &str, texts: &[&str]) {
    let wrong: Vec<_> = texts
        .iter()
        .map(|text| (text, fields(text)))
        .filter(|(_, read)| read != expected)
        .collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
}

#[test]
fn a_field_is_read_in_every_form() {
    let as_ama_prints = "......\n".repeat(12) + ".Y....\nRG#.B.\n\n";
    assert_all(
        ".Y..../RGO.B.",
        &[
            ".Y....\nRGO.B.",
            "  .y....\r\n  rgo.b.\r\n\x1a",
            " Y    \nRG@ B ",
            " Y\nRG@ B",
            &as_ama_prints,
            ". Y . . . .\nR G O . B .",
            ",Y,,,,\nR,G,O,,B,",
            "\tY\t\t\t\t\nR\tG\tO\t\tB\t",
            "\"\",\"Y\",\"\",\"\",\"\",\"\"\n\"R\",\"G\",\"O\",\"\",\"B\",\"\"",
            "\".Y....\"\n\"RG@.B.\"",
            "CoreField f(\n  \" Y    \"\n  \"RG@ B \");",
            ".Y....RGO.B.",
            " Y    RG@ B ",
            "060000471050",
            "060000\n471050",
            "[[0,4,0,0,0,0],\n [1,2,6,0,3,0]]",
            "[[0, 4, 0, 0, 0, 0], [1, 2, 6, 0, 3, 0]]",
            "⬛🟡⬛⬛⬛⬛\n🔴🟢⚪⬛🔵⬛",
            "・黄・・・・\n赤緑＠・青・",
            "My GTR:\n```\n.Y....\nRGO.B.\n```",
            ".Y....\n\nRGO.B.\n\n",
            ".Y\nRGO.B",
            ".Y..../RGO.B.",
            ".Y....\nRGO.B.\nmove 1: drop R in column 3 with G above",
            "# Saved: 2031-04-05\n.Y....\nRGO.B.",
            "# .Y....\n# RGO.B.",
            "// ．Ｙ．．．．\n// ＲＧＯ．Ｂ．",
            "> Mine\n>  Y\n> RG@ B",
            "~~~\n.Y....\nRGO.B.\n~~~",
            "[info] field:\n.Y....\nRGO.B.",
            "rows = \"\"\".Y....\nRGO.B.\"\"\"",
            "rows = \"\"\"\\\n    .Y....\n    RGO.B.\n\"\"\"",
            "http://www.inosendo.com/puyo/rensim/??60000471050",
            "|.Y....|\n|RGO.B.|",
            "https://www.puyop.com/s/400aMo",
            "see [this](https://puyop.com/s/400aMo).",
            "<www.puyop.com/s/=40000126030>",
            "http://ips.karou.jp/simu/pv.html?400aMo__200",
            "https://ishikawapuyo.net/simu/pe.html?~04.12603.",
            "https://ishikawapuyo.net/simu/pe.html?%7E040000126030",
            "https://puyonexus.com/chainsim/??(6,12)60000471050",
            "http://www.puyonexus.net/chainsim/??60000471050",
            "https://puyonexus.com/chainsim/chainimage.php?w=6&h=12&hr=1&chain=60000471050",
            "https://puyonexus.com/chainsim/chainimage.php?chain=%286%2C12%2C1%2960000471050",
            "http://puyonexus.net/chainsim/chainimage.php/60000471050.png",
        ],
    );
}

#[test]
fn blank_lines_and_titles_separate_fields() {
    assert_all(
        "R...../RG.... BB....",
        &[
            "R.....\nRG....\n\nBB....",
            "Field 1\nR.....\nRG....\nField 2\nBB....",
            "R.....\n\nRG....\n\n\nBB....",
            "R.....\nRG....\n---\nBB....",
            "puyop.com/s/800a00, puyop.com/s/r00",
        ],
    );
}

#[test]
fn a_faulty_field_is_refused_with_its_cause() {
    for (text, cause) in [
        ("R.....\nRGX...", "line 2, column 3"),
        ("R.....\nRG...", "one that has lost cells"),
        ("R.....\nRGB", "one that has lost cells"),
        ("  G\n.RRG", "one that has lost cells"),
        ("RXG\nRRG\nYYGB", "a short row with a slip"),
        ("G..... # the trigger\nRRRR..", "line 1"),
        ("G . . . . . (fire it from here)\nR R R R . .", "line 1"),
        ("# RR\n# G GB", "in a comment, or follow garbage"),
        ("4700\n471050", "expected a row of 6 cells"),
        ("pndsng.com/puyo/index.html?a70b4", "78 cells, found 74"),
        ("pndsng.com/puyo/index.html?a77z", "`z`"),
        ("R.....\nRG....RG....", "line 2, column 1: expected a row of 6 cells, found 12"),
        (&"R.....\n".repeat(14), "at most 13 rows"),
        ("111100", "puyoai's, where 1 is garbage"),
        ("nothing here", "`nothing here`"),
        ("", "the end of the input"),
        ("puyonexus.com/chainsim/??(3,6)444", "w=6, h=12"),
        ("puyop.com/s/_0o0", "one as move 2"),
        ("puyop.com/s/_0S0e", "columns 1 to 6, found something else as move 2"),
        ("ips.karou.jp/simu/ps.html?~19", "`9`"),
    ] {
        assert!(fields(text).contains(cause), "{text:?}: {}", fields(text));
    }
    assert!("R.....\nR.....\n\nGG....".parse::<Layout>().is_err());
}

#[test]
fn pndsng_gives_runs_of_cells() {
    assert_all("..P.../RRGBY.", &["https://www.pndsng.com/puyo/index.html?a68fa3b2ecda"]);
}

#[test]
fn garbage_down_the_left_is_no_comment() {
    assert_all("O...../OORG..", &["#.....\n##RG.."]);
}

#[test]
fn nothing_is_dropped_in_silence() {
    let goal = "ips.karou.jp/simu/pn.html?a00___200";
    assert_eq!(entries(goal).unwrap()[0].notes, ["the URL's goal is ignored: clear all puyos"]);
    let mut reader = Reader::new(&b"RG....\nand so it ends"[..]).unwrap();
    while reader.next_entry().unwrap().is_some() {}
    assert_eq!(reader.take_notes(), ["line 2, `and so it ends`, is not read as tiles"]);

    assert!("puyop.com/s/a00".parse::<Layout>().is_ok());
    for text in [goal, "puyop.com/s/a00_1o", "puyop.com/s/a00_10", "Mine\nRG....", "RG....\nMine"] {
        assert!(text.parse::<Layout>().is_err(), "{text}");
    }
}

#[test]
fn both_sites_give_the_same_game() {
    let [puyop, ishikawa] = ["puyop.com/s/_1q]U5U70", "ishikawapuyo.net/simu/ps.html?_cgmEq1"]
        .map(|url| entries(url).unwrap().remove(0));
    let told = puyop.events.iter().map(Event::to_string).collect::<Vec<_>>();
    assert_eq!(
        told,
        [
            "drop R in column 3 with G to its right",
            "garbage falls, by column: 2 1 2 1 1 1",
            "the pair GB is not placed"
        ]
    );
    assert_eq!(puyop, ishikawa);
    assert_eq!(puyop.moves.len(), 1);
    assert_eq!(ishikawa.puyop_url(), "https://www.puyop.com/s/_1q]U5U70");
}

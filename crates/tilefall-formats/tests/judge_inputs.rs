//! What comes along when a judge's input is copied.

use tilefall_core::{ReadError, samegame};
use tilefall_formats::{link, popstar};

/// Returns the cases of a PopStar input, and the line from which text was left out.
fn popstar(text: &[u8]) -> Result<(String, Option<u64>), ReadError> {
    let mut reader = popstar::Reader::new(text)?;
    let mut cases = String::new();
    while let Some(board) = reader.next_board()? {
        let clicks = std::iter::from_fn(|| reader.next_click().transpose());
        cases += &popstar::Case { board, clicks: clicks.collect::<Result<_, _>>()? }.to_string();
    }
    Ok((cases, reader.left_out().map(|place| place.line)))
}

const CASE: &str = "1 1\n7\n1 1\n";

#[test]
fn lines_without_numbers_are_a_title() {
    for title in [
        &b"Entrada"[..],
        b"Test #12:",
        b"```text",
        b"\x93\xfc\x97\xcd\x97\xe1 1",
        b"Stars\n\n(from the forum)",
    ] {
        assert_eq!(
            popstar(&[title, b"\n", CASE.as_bytes()].concat()).unwrap(),
            (CASE.into(), None)
        );
    }
    for no_title in ["Input: 1 1\n7\n1 1", "l 1\n7\n1 1", "only words"] {
        assert!(
            popstar(no_title.as_bytes()).unwrap_err().to_string().starts_with("line 1, column 1")
        );
    }
}

#[test]
fn a_text_without_numbers_is_not_an_empty_input() {
    let long_prose = "Some words.\n".repeat(2000) + CASE;
    for text in ["two lines\nof words\n", "XYXY\nYXYX\n", "-\n-\n", &long_prose] {
        let by_link = link::Input::read(text.as_bytes());
        for error in [popstar(text.as_bytes()).unwrap_err(), by_link.unwrap_err()] {
            assert!(error.to_string().starts_with("line 1, column 1: expected"), "{error}");
        }
    }
    assert_eq!(popstar(b"```\n```\n").unwrap(), (String::new(), None));
}

#[test]
fn numbers_may_be_written_as_spreadsheets_do() {
    for text in [
        "１　１\n７\n１，１",
        "\"1\",\"1\"\n\"7\",\n\"1\",\"1\"",
        "1.0 1.0\n7.0\n1.0 1.0",
        "1,1,,\n7,,,\n1,1,,\n",
    ] {
        assert_eq!(popstar(text.as_bytes()).unwrap().0, CASE);
    }
    let error = popstar(b"3 0\n1,,1\n1,1,1\n1,1,1\n1 1 1 1").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 4: expected a number, or 0"), "{error}");
}

#[test]
fn every_reader_has_the_same_front_end() {
    for text in ["# 1 1\n# 7\n# 1 1", "//1 1\n//7\n//1 1\n//", "~~~\n> 1；1\n> 7E+00\n> 1、1\n~~~"]
    {
        assert_eq!(popstar(text.as_bytes()).unwrap(), (CASE.into(), None), "{text}");
    }
    let error = popstar(b"# 1 1\n# x\n# 1 1").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 3"), "{error}");
    // A mark on only some lines is no prefix.
    assert!(popstar(b"1 2\n7\n# 1 1\n1 1").is_err());

    let game = "1\n".to_owned() + &"ＲＧＢｒｇｂＲＧＢＲＧＢＲＧＢ\n".repeat(10);
    let (_, board) = samegame::Reader::new(game.as_bytes()).unwrap().next_game().unwrap().unwrap();
    assert_eq!(board.grid().colour_counts(), [(1, 50), (2, 50), (3, 50)]);
}

#[test]
fn a_line_may_be_longer_than_the_buffer() {
    let clicks = "１　１　".repeat(30_000);
    let (read, _) = popstar(format!("1 30000 7 {clicks}").as_bytes()).unwrap();
    assert_eq!(read, "1 30000\n7\n".to_owned() + &"1 1\n".repeat(30_000));
}

#[test]
fn a_pasted_output_is_left_out_but_a_case_never_is() {
    for (after, line) in
        [("Output\n4\nempty!\n2", Some(4)), ("```\n", None), ("\n出力例 1\nonly one!", Some(5))]
    {
        assert_eq!(popstar(format!("{CASE}{after}").as_bytes()).unwrap(), (CASE.into(), line));
    }
    for after in ["stray", "Case 2:\n1 1\n7\n1 1"] {
        assert!(popstar(format!("{CASE}{after}").as_bytes()).is_err(), "{after}");
    }

    let mut reader = link::Reader::new(&b"0 0\nExpected\nNO\n"[..]).unwrap();
    assert!(reader.next_board().unwrap().is_none() && reader.left_out().is_some());

    let two_games_as_one = "1\n".to_owned() + &"RGBRGBRGBRGBRGB\n".repeat(20);
    let mut reader = samegame::Reader::new(two_games_as_one.as_bytes()).unwrap();
    assert!(reader.next_game().is_ok() && reader.next_game().is_err());
}

#[test]
fn clicks_that_are_answered_in_batches_stay_with_their_boards() {
    use tilefall_core::popstar::{Answer, Click};

    let answer = |Click { row, column }| match row {
        1 => Answer::Empty,
        2 => Answer::Single,
        _ => Answer::Removed(column as usize),
    };
    let mut text = String::new();
    let mut expected = String::new();
    // A board's own lines look like clicks, and a column of seven digits needs the slow path.
    for clicks in [0, 1, 511, 512, 513, 3000] {
        text += &format!("2 {clicks}\n1 2\n1 2\n");
        for number in 0..clicks {
            let row = if number < 1200 { 1 } else { 1 + number % 3 };
            let column = if number % 700 == 650 { 1_234_567 } else { 1 + number / 600 * 30 };
            text += &format!("{row} {column}\n");
            expected += &format!("{}\n", answer(Click { row, column }));
        }
        expected += "end\n";
    }
    let mut reader = popstar::Reader::new(text.as_bytes()).unwrap();
    let mut out = Vec::new();
    while reader.next_board().unwrap().is_some() {
        while reader.answer_clicks(&mut out, answer).unwrap() {}
        out.extend(b"end\n");
    }
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

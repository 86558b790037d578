//! Boards as people and their tools write them give the right tiles, or an error with the cause.

use tilefall_core::samegame::{Puzzle, Rules};
use tilefall_core::text::{Symbols, Zero};
use tilefall_core::{Grid, Position, Rng, shisen};

/// Writes boards with their tiles lettered in order of appearance, `/` between rows and ` ` between boards.
fn pattern<'a>(grids: impl Iterator<Item = &'a Grid>) -> String {
    let board = |grid: &Grid| {
        let mut seen = vec![0];
        let mut letter = |colour: &u32| {
            if !seen.contains(colour) {
                seen.push(*colour);
            }
            char::from(
                b".abcdefghijklmnopqrstuvwxyz"[seen.iter().position(|c| c == colour).unwrap()],
            )
        };
        grid.rows()
            .map(|row| row.iter().map(&mut letter).collect())
            .collect::<Vec<String>>()
            .join("/")
    };
    grids.map(board).collect::<Vec<_>>().join(" ")
}

fn samegame(text: &str) -> String {
    match Puzzle::read_all(text.as_bytes(), None) {
        Ok(puzzles) => pattern(puzzles.iter().map(|puzzle| puzzle.position.grid())),
        Err(error) => format!("error: {error}"),
    }
}

fn shisen(text: &str) -> String {
    match shisen::Puzzle::read_all(text.as_bytes(), None) {
        Ok(puzzles) => pattern(puzzles.iter().map(|puzzle| &puzzle.grid)),
        Err(error) => format!("error: {error}"),
    }
}

#[track_caller]
fn assert_all(readers: &[fn(&str) -> String], expected: &str, texts: &[&str]) {
    let read = texts.iter().flat_map(|text| readers.iter().map(move |read| (text, read(text))));
    let wrong: Vec<_> = read.filter(|(_, read)| read != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
}

#[track_caller]
fn assert_refused(read: fn(&str) -> String, cases: &[(&str, &str)]) {
    let read = cases.iter().map(|(text, cause)| (text, cause, read(text)));
    let wrong: Vec<_> = read
        .filter(|(_, cause, read)| !read.starts_with("error") || !read.contains(*cause))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const BOTH: &[fn(&str) -> String] = &[samegame, shisen];

#[test]
fn any_token_is_a_cell() {
    assert_all(
        BOTH,
        "abbc/aacb",
        &[
            "1223\n1132",
            "7 20 20 3\n7 7 3 20",
            "RGGB\nRRBG",
            "r g g b\nr r b g",
            "1.0 2.0 2 3.00\n1 01 3 +2",
            "１２２３\n１１３２",
            "１　２　２　３\n１　１　３　２",
            "１，２，２，３\n１、１、３、２",
            "梅兰兰竹\n梅梅竹兰",
            "一万 二条 二条 发\n一万 一万 发 二条",
            "🍎🍇🍇🍋\n🍎🍎🍋🍇",
            "❤️ 👨‍👩‍👧 👨‍👩‍👧 🇯🇵\n❤ ❤️ 🇯🇵 👨‍👩‍👧",
            "1m 9p 9p E\n1m 1m E 9p",
            "A991\nAA19",
            "red dragon,east wind,east wind,plum\nred dragon,red dragon,plum,east wind",
            "Red Green Green Blue\nRed Red Blue Green",
            "1.000000000000000000e+00 2.000000000000000000e+00 2e0 3e0\n1e0 1e0 3e0 2e0",
        ],
    );
}

#[test]
fn rows_may_be_tables_or_lists() {
    assert_all(
        BOTH,
        "abbc/aacb",
        &[
            "1,2,2,3\r\n1,1,3,2\r\n",
            "1,2,2,3,\n1,1,3,2,\n",
            "1, 2, 2, 3,\n1, 1, 3, 2",
            "1\t2\t2\t3\t\n1\t1\t3\t2\t\n",
            "sep=|\n1|2|2|3\n1|1|3|2",
            "\"R\",\"G\",\"G\",\"B\"\n\"R\",\"R\",\"B\",\"G\"",
            "1,2,2,3;\n1,1,3,2;",
            "1;2;2;3;;\n1;1;3;2;;\n;;;;;\n",
            "\t1223\n\t1132",
            "1223,\n1132,",
            "\"RGGB\",\n\"RRBG\"",
            "1,2,2,3\n1,1,3,2\n,,,\n,,,",
            "[[1,2,2,3],[1,1,3,2]]",
            "[1, 2, 2, 3]\n[1, 1, 3, 2]",
            "[[1. 2. 2. 3.]\n [1. 1. 3. 2.]]",
            "[1 2 2 3; 1 1 3 2]",
            "array([[1, 2, 2, 3],\n       [1, 1, 3, 2]], dtype=int8)",
            "[['R' 'G' 'G' 'B']\n ['R' 'R' 'B' 'G']]",
            "[\n  [\n    1,\n    2,\n    2,\n    3\n  ],\n  [\n    1,\n    1,\n    3,\n    2\n  ]\n]",
            "((1, 2, 2, 3), (1, 1, 3, 2))",
            "int board[2][4] = {\n  {1, 2, 2, 3},\n  {1, 1, 3, 2},\n};",
            "let b = vec![[1,2,2,3],[1,1,3,2]];",
            "[\"RGGB\", \"RRBG\"]",
            "char *rows[] = {\"RGGB\", \"RRBG\"};",
            "[\"red\", \"tan\", \"tan\", \"sky\"]\n[\"red\", \"red\", \"sky\", \"tan\"]",
            "board = [\n  'RGGB',\n  'RRBG',\n]",
            "{\"width\": 4, \"board\": [[1,2,2,3],[1,1,3,2]]}",
            "{\n  \"name\": \"mine\",\n  \"board\": [\n    [1,2,2,3],\n    [1,1,3,2]\n  ]\n}",
            "board:\n  - [1, 2, 2, 3]\n  - [1, 1, 3, 2]",
            "```text\nRGGB\nRRBG\n```",
            "| 1 | 2 | 2 | 3 |\n|---|---|---|---|\n| 1 | 1 | 3 | 2 |",
            "+---+---+---+---+\n| R | G | G | B |\n+---+---+---+---+\n| R | R | B | G |\n+---+---+---+---+",
            "|1|2|2|3|\n|-|-|-|-|\n|1|1|3|2|",
            "┌────┐\n│RGGB│\n│RRBG│\n└────┘",
        ],
    );
}

#[test]
fn titles_sizes_and_labels_are_not_tiles() {
    assert_all(
        BOTH,
        "abbc/aacb",
        &[
            "My board\n1 2 2 3\n1 1 3 2",
            "Level 7\n\nRGGB\nRRBG",
            "Puzzle\n------\nRGGB\nRRBG\n\nScore: 120",
            "# seed 12\n1223\n1132",
            "Demo\n1223\n1132",
            "width 4\nheight 2\n1223\n1132",
            "You wrote:\n> RGGB\n> RRBG",
            "第一关\n🍎🍇🍇🍋\n🍎🍎🍋🍇",
            "[Level 1]\n1 2 2 3\n1 1 3 2",
            "The one I lost\n1 2 2 3\n1 1 3 2",
            "4 2\n1 2 2 3\n1 1 3 2",
            "2 4\nRGGB\nRRBG",
            "4x2\n1223\n1132",
            "4 2\n\n1,2,2,3\n1,1,3,2",
            "[info] grid:\n[[1 2 2 3]\n [1 1 3 2]]",
            "[12:30:05] [warn] stuck at\n1 2 2 3\n1 1 3 2",
            "Demo\nRGGB\nRRBG",
            "# Saved: 2031-04-05\n1,2,2,3\n1,1,3,2",
            "4x2\nRGGB/RRBG",
            "Game 3\n2 x 4\n1 2 2 3\n1 1 3 2",
            "1\nRGGB\nRRBG",
            "Today,,,\n,,,\n1,2,2,3\n1,1,3,2",
            "A,B,C,D\n1,2,2,3\n1,1,3,2",
            ",0,1,2,3\n0,1,2,2,3\n1,1,1,3,2",
            "   0  1  2  3\n0  1  2  2  3\n1  1  1  3  2",
            "2  R G G B\n1  R R B G\n   1 2 3 4",
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,2,2,3\n\"2\",1,1,3,2",
            "1223\n\n1132\n\n",
            "Level 1\n\n1 2 2 3\r\r\n1 1 3 2\r\r\n",
        ],
    );
}

#[test]
fn empty_cells_keep_their_place() {
    assert_all(
        BOTH,
        "a../abb",
        &[
            "1,,\n1,2,2",
            "1\t\t\n1\t2\t2",
            "\"R\";\"\";\"\"\n\"R\";\"G\";\"G\"",
            "0 -1 -1\n0 1 1",
            "R--\nRGG",
            "R__\nRGG",
            "[[0, null, null], [0, 4, 4]]",
            "[[1., nan, nan],\n [1., 2., 2.]]",
            "| R |   |   |\n| R | G | G |",
            "0.0,-1.0,-1.0\n0.0,1.0,1.0",
        ],
    );
    assert_all(BOTH, ".../a../abb", &[",,\n1,,\n1,2,2", "---\nR--\nRGG"]);
    assert_all(&[shisen], ".a/a.", &[",1\n1,", "\t1\n1\t", ".1\n10"]);
    assert_all(
        &[shisen],
        "a.a/.../bb.",
        &["1,,1\n,,\n2,2,", "A-A\n---\nBB-", "|A|-|A|\n|-|-|-|\n|B|B|-|"],
    );
    assert_all(&[shisen], ".aa/.bb", &[",1,1\n,2,2"]);
}

#[test]
fn slashes_set_off_rows() {
    assert_all(
        BOTH,
        "aba/aba/ccc",
        &["YBY/YBY/PPP", "1 2 1 / 1 2 1 / 3 3 3", "Try this\n121/121/333/"],
    );
    assert_all(BOTH, "a../abb", &["Y../YBB"]);
}

#[test]
fn a_prefix_on_every_line_comes_off() {
    assert_all(
        BOTH,
        "abbc/aacb",
        &[
            "# 1 2 2 3\n# 1 1 3 2",
            "#1223\n#1132",
            "    // My test\n    //\n    // RGGB\n    // RRBG",
            "/// [[1, 2, 2, 3],\n///  [1, 1, 3, 2]]",
            "> > 1,2,2,3\n> > 1,1,3,2",
            "~~~py\n# RGGB\n# RRBG\n~~~",
        ],
    );
    assert_refused(samegame, &[("// 1 2\n// 1 ?", "line 2, column 6")]);
}

#[test]
fn a_row_may_spell_a_word() {
    assert_all(BOTH, "abc/dde/dee", &["ICE\nRRG\nRGG", "JCF\nRRG\nRGG", "ice\nrrg\nrgg"]);
    assert_all(BOTH, "abcd/aabb/ccdd", &["FACE\nFFAA\nCCEE"]);
}

#[test]
fn frames_and_walls_are_not_tiles() {
    for read in BOTH {
        let cause = "which could be a frame, a wall or an empty cell";
        assert_refused(
            *read,
            &[
                ("####\n#YB#\n#YB#\n####", cause),
                ("# # # #\n# 1 2 #\n# 1 2 #\n# # # #", cause),
                ("1 * 1\n2 * 2", cause),
                ("A#A\nB#B", cause),
                ("A#A\nBCC\nBDD", "a stray `#`"),
                ("* * *\n1 1 2\n3 3 2", "a stray `*`"),
            ],
        );
    }
}

#[test]
fn flowers_match_each_other_and_so_do_seasons() {
    let text = "🀥 🀩 🀤 🀐\n🀨 🀢 🀣 🀐";
    assert_eq!(shisen(text), "abac/baac");
    assert_eq!(pattern([text.parse::<shisen::Deal>().unwrap().grid()].into_iter()), "abac/baac");
    assert_eq!(pattern([&text.parse::<Grid>().unwrap()].into_iter()), "abac/baac");
}

#[test]
fn kinds_numbered_from_zero_never_vanish() {
    for seed in 0..50 {
        let mut tiles = Vec::from_iter((0..144).map(|tile| tile / 4));
        Rng::new(seed).shuffle(&mut tiles);
        let text = Grid::from_rows(tiles.chunks(18)).unwrap().to_string();
        assert_refused(shisen, &[(&text, "`--zero colour` or `--zero empty`")]);
        let told = shisen::Puzzle::read_all(text.as_bytes(), Some(Zero::Colour)).unwrap();
        assert_eq!(told[0].grid.tile_count(), 144);
    }
}

#[test]
fn zeros_are_empty_where_the_board_shows_it() {
    assert_all(&[shisen], "a.b/b.a", &["4 0 5\n5 0 4"]);
    assert_all(&[shisen], "..ab/abbb", &["0 0 1 2\n1 2 2 2"]);
    assert_all(&[shisen], "aab/b.c/cdd", &["112\n203\n344"]);
    let played = "10000000\n".to_owned() + &"12121212\n".repeat(7);
    assert!(samegame(&played).starts_with("a......./abab"));
    assert_all(&[samegame], "ab/ba", &["0 1\n1 0"]);
    // One slip does not turn every empty cell into a tile.
    for slip in [played.replacen("10", "1.", 1), played.replacen("00\n12", "00\n02", 1)] {
        assert_refused(samegame, &[(&slip, "whether 0 is a colour or empty")]);
    }
}

#[test]
fn a_test_file_of_codingame_gives_its_board() {
    let file = r#"{"isValidator": false, "testIn": "0 -1 -1\n0 4 4", "title": {"2": "Corner"}}"#;
    assert_all(&[samegame], "a../abb", &[file, &format!("```json\n{file}\n```")]);
    assert_all(&[samegame], "aa/bb", &[r#"{"testIn": "0 0\r\n1 1"}"#]);
    assert_refused(
        samegame,
        &[(r#"{"testIn": "0 1\n0 1 1"}"#, "a fault at its line 2"), (r#"{"testIn": 4}"#, "string")],
    );
}

#[test]
fn parsing_leaves_no_line_out() {
    for text in ["Mine\n1 2\n1 2", "1 2\n1 2\nscore: lots", "# a note\n1 2\n1 2"] {
        assert!(text.parse::<Grid>().is_err(), "{text}");
        assert!(text.parse::<Position>().is_err(), "{text}");
        assert!(text.parse::<shisen::Deal>().is_err(), "{text}");
        assert_eq!(samegame(text), "ab/ab");
    }
}

#[test]
fn utf_16_needs_its_byte_order_mark() {
    let read = |text: &str| {
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        Puzzle::read_all(&bytes, None)
    };
    assert_eq!(read("\u{feff}12\r\n12").unwrap()[0].position, "12\n12".parse().unwrap());
    assert!(read("12\r\n12").unwrap_err().to_string().contains("without a byte-order mark"));
}

#[test]
fn a_cut_off_judge_input_is_noticed() {
    let game = "RGBRGBRGBRGBRGB\n".repeat(10);
    assert_eq!(samegame(&format!("2\n{game}{game}")).split(' ').count(), 2);
    assert_refused(samegame, &[(&format!("2\n{game}{}", &game[..64]), "row 5 of game 2 of 2")]);
}

#[test]
fn several_boards_stay_apart() {
    assert_all(
        BOTH,
        "aab/bba abb/aab",
        &[
            "112\n221\n\n122\n112",
            "Board 1\nRRG\nGGR\nBoard 2\nRGG\nRRG",
            "1 1 2\n2 2 1\n---\n1 2 2\n1 1 2",
            "[[[1,1,2],[2,2,1]],[[1,2,2],[1,1,2]]]",
            "[[1,1,2],[2,2,1]]\n[[1,2,2],[1,1,2]]",
            "112\n\n221\n\n\n122\n\n112",
            "3 2\n1 1 2\n2 2 1\n3 2\n1 2 2\n1 1 2",
            "1\n1 1 2\n2 2 1\n\n2\n1 2 2\n1 1 2",
            "2\n2 3\n1 1 2\n2 2 1\n2 3\n1 2 2\n1 1 2",
            "2\n\nRRG\nGGR\n\nRGG\nRRG",
            "Game no 1\n1 1 2\n2 2 1\nGame no 2\n1 2 2\n1 1 2",
            "```\nRRG\nGGR\n```\nand then\n```\nRGG\nRRG\n```",
        ],
    );
    assert_all(
        BOTH,
        "aa/bb abb/aab/ccc",
        &["11\n22\n\n122\n112\n333", "Easy one\n1 1\n2 2\nHard one\n1 2 2\n1 1 2\n3 3 3"],
    );
    assert_all(
        &[samegame],
        "aab/bba abb/aab",
        &["1,1,2\n2,2,1\n,,\n1,2,2\n1,1,2", "3x2c2s2:1,1,2,2,2,1\n3x2c2s1:1,2,2,1,1,2"],
    );
    assert_eq!(samegame(&"1 2\n1 2\n\n".repeat(250)), ["ab/ab"; 250].join(" "));
}

#[test]
fn a_stray_blank_line_separates_nothing() {
    assert_all(BOTH, "aab/bba/abb", &["112\n\n221\n122", "1,1,2\n2,2,1\n  \n1,2,2"]);
}

#[test]
fn case_matters_only_in_shisen_sho() {
    assert_eq!([shisen("bBBb"), samegame("bBBb")], ["abba", "aaaa"]);
    assert_eq!("rgb".parse::<Grid>().unwrap().to_string(), "1 2 3\n");
}

#[test]
fn rows_that_look_like_labels_stay_rows() {
    assert_all(BOTH, "ab/ba", &["2 1\n1 2", "1 2\n2 1", "AB\nBA"]);
    assert_all(BOTH, "aa/bb/cc", &["2x3\n2 2\n1 1\n3 3", "east east\n1 1\n2 2"]);
    assert_all(BOTH, "abcd/eeee/eeee", &["RGBY\nPPPP\nPPPP", "1 2 4 3\n5 5 5 5\n5 5 5 5"]);
    assert_all(BOTH, "a/a/b", &["1\n1\n2", "R\nR\nG", "[[10],[10],[12]]"]);
}

#[test]
fn a_grid_parses_back_from_what_it_prints() {
    for text in ["1 2 3 4 5 6\n1 1 1 1 1 1\n1 1 1 1 1 1\n", "2 5\n1 2\n1 2\n3 3\n2 1\n1 1\n"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), text);
    }
    assert_eq!("Main\nRGGB\nRRBG".parse::<Grid>().unwrap().height(), 3);
}

#[test]
fn two_readings_are_refused_with_both() {
    let numbered: String = (1..=8).map(|row| format!("{row} 1 2 1 2\n")).collect();
    let ruled = "0,1,2,3,4,5,6,7\n".to_owned() + &"1,2,1,2,3,3,1,1\n".repeat(3);
    for read in BOTH {
        assert_refused(
            *read,
            &[
                ("BOARD\nRGGBR\nRRBGG", "a title or a row of 5 cells; delete it"),
                ("2 2\n. .\n3 3", "the board's size or the top row"),
                ("2 2\n1 1\n3 3", "the board's size or the top row"),
                ("麻将\n東東\n南南", "a title or a row"),
                ("YBY,YBY,PPP", "tiles, or rows with a character for each cell"),
                ("112 112 333", "tiles, or rows with a character for each cell"),
                ("1 YBY\n2 YBY\n3 PPG", "which could be"),
                ("1 112\n2 122\n3 333", "a numbered row or a row of tiles"),
                (",1,2\n1,1,2\n2,2,1", "column labels or a row"),
                ("1 1 2\n2 2 1\nmoves:\n[0, 1, 1, 0]", "a new board, or moves"),
                ("1 1 2\n2 2 1\nplayed\n0 1\n1 0\n0 0", "a new board, or moves"),
                ("11\n22\n?\n22\n11", "which could be"),
                (
                    "112\n221\n\n122\n112\n333",
                    "a new board, or row 3 of the board above; put `===`",
                ),
                ("112\n221\n# half way\n122", "a new board, or row 3"),
                ("2 5\n1 2\n1 2\n3 3\n2 1\n1 1", "the board's size or the top row"),
                ("4,2,,\n1,2,2,3\n1,1,3,2", "the board's size or the top row"),
                (&numbered, "a numbered row or a row of tiles"),
                (&ruled, "column numbers or the top row"),
            ],
        );
    }
    assert_refused(shisen, &[("1,2\n,\n2,1", "a row of empty cells or a line between two boards")]);
    assert_refused(samegame, &[("level\nrrggy\nryggy", "a title or a row")]);
    assert_refused(samegame, &[("00\n11", "whether 0 is a colour or empty")]);
    // The edits that the messages name do settle it.
    assert_all(&[shisen], "abcd/effg/eegf", &["4x3\nDemo\nRGGB\nRRBG"]);
    assert_all(BOTH, "aab/bba abb/aab/ccc", &["112\n221\n===\n122\n112\n333"]);
}

#[test]
fn a_faulty_row_is_never_dropped() {
    for read in BOTH {
        assert_refused(
            *read,
            &[
                ("1 2 2\n1 2\n1 1 2", "line 2, column 1: expected 3 cells"),
                ("RG\nRGB\nRGB", "line 1, column 1: expected 3 cells"),
                ("RGB\nRGB\nYP", "line 3"),
                ("AA\nBCCB", "line 2"),
                ("5,6,6,5O\n7,8,8,7", "`5,6,6,5O`"),
                ("YBY // highest\nYBY\nPPP", "line 1"),
                ("YBY\nYBY\nPPP <- the floor", "line 3"),
                ("4 4 5 (the top, I think)\n4 5 5\n6 6 6", "line 1"),
                ("# YBY\nYBY\nPPP", "line 1"),
                ("「YB」\n「YB」", "`「`"),
                ("1: Y B\n2: Y B", "`1:`"),
                ("1 Y B\n2 Y B\n3 P P", "no labels"),
                ("Y/B/Y\nY/B/Y", "`/`"),
                ("Colours\n4\n\nTiles\n1 2 2\n1 1 2", "the number of boards"),
                ("infinity,2,1\n1,2,2\n1,1,2", "`infinity`"),
                ("#N/A,2,1\n1,2,2\n1,1,2", "line 1"),
                ("1 x\n2", "line "),
                ("1 2 2\n1 1 2\n1 2 2 oops", "line 3"),
                (
                    "1 2 2\n1 l 2\n1 1 2",
                    "line 2, column 3: expected a tile like the others, and no labels, found `l`",
                ),
                ("1 2 2\n1 1 2\n1 2 2.5", "`2.5`"),
                ("1 2\n1 -2", "`-2`"),
                ("10 11\n12", "line 2"),
                ("3 3\n1 2 2\n1 1 2", "or their size, found `3 3`"),
                ("3\n\nRG\nRG\n\nGG\nRR", "the number of boards, 2"),
                ("[[1,2],\n [1,2],\n [1,", "a bracket that closes this list"),
                ("[[1 2 ... 1]\n [1 2 ... 2]]", "`...`"),
                ("east west\neast\nwest west", "line "),
                ("no board is in here", "a title or a row"),
                ("1 \x1b[2J\n1 1", "\\u{1b}"),
                ("", "the end of the input"),
                (&"1\n".repeat(4097), "at most 4096 rows"),
            ],
        );
    }
}

#[test]
fn what_is_left_out_is_noted_and_tokens_are_kept() {
    let puzzles =
        Puzzle::read_all("Day 1\n🟦🍎\n🟦🍎\n\nDay 2\n🟦🟦\n🟦🟦".as_bytes(), None).unwrap();
    assert_eq!(puzzles[0].notes, ["line 1, `Day 1`, and 1 more are not read as tiles"]);
    assert_eq!(puzzles[0].symbols, Symbols::from([(1, "🍎".into()), (3, "🟦".into())]));
}

#[test]
fn a_title_may_be_in_any_encoding() {
    let read = |text: &[u8]| {
        Puzzle::read_all(text, None).map(|puzzles| puzzles[0].position.grid().to_string())
    };
    assert_eq!(read(b"\xb5\xda\xd2\xbb\xb9\xd8\n1 2\n1 2").unwrap(), "1 2\n1 2\n");
    assert!(
        read(b"\xb6\xab \xc4\xcf\n\xb6\xab \xc4\xcf").unwrap_err().to_string().contains("UTF-8")
    );
}

#[test]
fn tathams_ids_come_in_every_form() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/samegame.html#";
    let links =
        [format!("{page}2x2c3s2:1,2,1,3"), format!("Try this:\n<{page}2c3s2%3A1%2C2%2C1%2C3>")];
    assert_all(
        &[samegame],
        "ab/ac",
        &[&links[0], &links[1], "2c3s2:1,2,1,3", "2:1,2,1,3", "Game ID: 2x2c3s2:1,2,\n1,3"],
    );
    assert_eq!(Puzzle::read_all(b"2c3s1:1,2,1,3", None).unwrap()[0].rules, Some(Rules::TathamS1));
    assert_refused(
        samegame,
        &[
            (&format!("{page}5x5c3s2%23123"), "a random seed"),
            ("5c3s2#123", "a random seed"),
            ("2x2c3s2:1,2,1,3,3", "after 4 colours"),
        ],
    );
}

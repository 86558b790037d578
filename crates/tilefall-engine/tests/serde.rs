//! The saved form of each board, and what loading one refuses.

use serde_json::{Value, from_value, json, to_value};
use tilefall_engine::{Cell, samegame, shisen, tsu};

#[test]
fn a_samegame_board_keeps_its_rules_and_its_score() {
    let board: samegame::Board = "12\n13".parse().unwrap();
    let mut board = board.with_rules(samegame::Rules::Popstar);
    board.click(Cell::new(0, 0));
    let saved = json!({ "board": [[2, 0], [3, 0]], "rules": "popstar", "score": 20 });
    assert_eq!(to_value(&board).unwrap(), saved);
    let loaded: samegame::Board = from_value(saved).unwrap();
    assert_eq!((&loaded, loaded.score()), (&board, 20));
}

#[test]
fn a_shisen_board_keeps_its_rules() {
    let rules = shisen::Rules::default().with_margin(true);
    let board = shisen::Board::new(&shisen::Deal::new("1.\n.1".parse().unwrap(), rules).unwrap());
    let saved = json!({ "board": [[1, 0], [0, 1]], "margin": true, "gravity": false });
    assert_eq!(to_value(&board).unwrap(), saved);
    assert_eq!(from_value::<shisen::Board>(saved).unwrap(), board);
}

#[test]
fn a_parsed_shisen_board_has_the_margin_and_one_saved_without_it_has_not() {
    let parsed: shisen::Board = "1 2 1 2".parse().unwrap();
    assert_eq!(parsed.pairs().len(), 2);
    let saved = json!({ "board": [[1, 2, 1, 2]], "margin": false, "gravity": false });
    assert_eq!(from_value::<shisen::Board>(saved).unwrap().pairs(), []);
}

#[test]
fn boards_keep_rules_of_their_own() {
    let saved = json!({ "board": [[1, 1]], "rules": "tatham --score n^2+1", "score": 0 });
    let mut board: samegame::Board = from_value(saved.clone()).unwrap();
    assert_eq!(to_value(&board).unwrap(), saved);
    board.click(Cell::new(0, 0));
    assert_eq!(board.final_score(), 5);

    let saved = json!({
        "board": [[0, 1, 7, 1]], "margin": true, "gravity": true, "direction": "right", "wall": 7
    });
    let board: shisen::Board = from_value(saved.clone()).unwrap();
    assert_eq!((board.rules().gravity, board.remaining()), (Some(shisen::Direction::Right), 2));
    assert_eq!(to_value(&board).unwrap(), saved);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&board).unwrap()), Ok(board));
}

#[test]
fn a_format_without_field_names_keeps_the_three_fields_of_a_shisen_board() {
    let first_form = (vec![vec![1_u32, 1]], false, true);
    let bytes = postcard::to_allocvec(&[first_form.clone(), first_form]).unwrap();
    let boards: [shisen::Board; 2] = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(boards[1].rules(), shisen::Rules::default().with_margin(false).with_gravity(true));
    assert_eq!(postcard::to_allocvec(&boards).unwrap(), bytes);
}

#[test]
fn a_tsu_field_is_its_text() {
    let field = "RGO...".parse::<tsu::Field>().unwrap();
    let saved = json!(format!("{:.>78}", "RGO..."));
    assert_eq!(to_value(field).unwrap(), saved);
    assert_eq!(from_value::<tsu::Field>(saved).unwrap(), field);
}

#[test]
fn what_is_no_board_is_refused() {
    let refusal = |board: Value, rules, score| {
        let saved = json!({ "board": board, "rules": rules, "score": score });
        from_value::<samegame::Board>(saved).unwrap_err().to_string()
    };
    assert!(refusal(json!([[1], [0]]), "standard", 0).contains("floats"));
    assert!(refusal(json!([[1], [1, 1]]), "standard", 0).contains("has 2 cells"));
    assert!(refusal(json!([[1]]), "chess", 0).contains("chess"));
    let large = json!(vec![vec![1; 256]; 256]);
    assert!(refusal(large, "standard --score 30000n^3", 0).contains("overflow"));
    assert!(refusal(json!([[1]]), "standard", i64::MAX).contains("score"));
    let floating = json!({ "board": [[1], [0]], "margin": false, "gravity": true });
    assert!(from_value::<shisen::Board>(floating).is_err());
    assert!(from_value::<tsu::Field>(json!("")).is_err());
}

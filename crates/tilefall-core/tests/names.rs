//! Names and orders that saved files, command lines and other crates depend on.

use tilefall_core::samegame::Rules;
use tilefall_core::tsu::{self, Layout, Puyo, Rotation};

#[test]
fn rule_sets_have_their_command_line_names() {
    let names: Vec<_> = Rules::ALL.iter().map(|rules| rules.name()).collect();
    assert_eq!(names, ["standard", "schadd", "tatham", "tatham-s1", "popstar"]);
}

#[test]
fn colours_and_rotations_are_in_the_order_that_share_urls_use() {
    assert_eq!(Puyo::ALL, [Puyo::Red, Puyo::Green, Puyo::Blue, Puyo::Yellow, Puyo::Purple]);
    assert_eq!(Rotation::ALL, [Rotation::Up, Rotation::Right, Rotation::Down, Rotation::Left]);
}

#[test]
fn a_share_url_is_told_from_a_field() {
    let field: Layout = "RG....".parse().unwrap();
    let url = tsu::puyop_url(&field, &[]);
    assert_eq!(url, "https://www.puyop.com/s/a00");
    assert!(tsu::is_share_url(&url));
    assert!(!tsu::is_share_url("RG...."));
}

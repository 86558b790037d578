//! This module guesses the planes that some code may treat specially, as a fuzzer's dictionary does.
//!
//! Code that reads all the bits of a plane cannot be proved. The guesses only give that failure a
//! chance to come with a board.

use std::array::from_fn;
use std::path::Path;

use tilefall_engine::internals::{Bits, SIDE};

use super::path::Site;

/// Returns planes that are made of the hexadecimal numbers in a source file.
pub(super) fn near(site: Site) -> Vec<Bits> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(site.file());
    from_source(&std::fs::read_to_string(file).unwrap_or_default())
}

fn from_source(source: &str) -> Vec<Bits> {
    let number = |text: &str| {
        let digits: String = text.chars().take_while(char::is_ascii_hexdigit).collect();
        u64::from_str_radix(&digits, 16).ok()
    };
    let words: Vec<u64> = source.replace('_', "").split("0x").skip(1).filter_map(number).collect();
    let in_a_row = words.windows(4).map(|four| Bits([four[0], four[1], four[2], four[3]]));
    let repeated = words.iter().chain(&[u64::MAX, 0]).map(|&word| Bits([word; 4]));
    let columns: Vec<u16> = words.iter().filter_map(|&word| word.try_into().ok()).collect();
    let in_columns = columns.windows(SIDE).map(|sixteen| from_fn(|column| sixteen[column]));
    let in_columns = in_columns.chain(columns.iter().map(|&column| [column; SIDE]));
    in_a_row.chain(repeated).chain(in_columns.map(Bits::from_columns)).collect()
}

#[test]
fn finds_a_plane_that_is_spelled_out_or_repeated() {
    let guesses = from_source("x == Bits([0x1, 0x2_0, 0x3u64, 0xF]) || y == Bits([0xAB; 4])");
    assert!(guesses.contains(&Bits([1, 0x20, 3, 15])) && guesses.contains(&Bits([0xAB; 4])));
    assert!(guesses.contains(&Bits::from_columns([0xAB; SIDE])));
}

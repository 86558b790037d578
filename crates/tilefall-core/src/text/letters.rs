//! The letters, words and emoji that name the colours.

use crate::Colour;

/// The letters of colours 1 to 26. The first six are the ones that the games use.
const LETTERS: &[u8; 26] = b"RGBYPOACDEFHIJKLMNQSTUVWXZ";

/// Other names of colours 1 to 5.
const NAMES: [&[&str]; 5] = [
    &["red", "🟥", "🔴", "❤", "赤", "红", "紅"],
    &["green", "🟩", "🟢", "💚", "緑", "绿", "綠"],
    &["blue", "🟦", "🔵", "💙", "青", "蓝", "藍"],
    &["yellow", "🟨", "🟡", "💛", "黄", "黃"],
    &["purple", "🟪", "🟣", "💜", "紫"],
];

/// Returns the letter that stands for a colour in a plain grid, or `None` if the colour is not from
/// 1 to 26. The first six are `R`, `G`, `B`, `Y`, `P` and `O`, and the rest are in alphabetical
/// order.
#[inline]
pub fn letter_of(colour: Colour) -> Option<char> {
    LETTERS.get(colour.checked_sub(1)? as usize).map(|&letter| char::from(letter))
}

/// Returns the colour that a letter stands for, in upper or lower case.
pub(crate) fn colour_of(letter: u8) -> Option<Colour> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(index as Colour + 1)
}

/// Returns the colour from 1 to 6 that a letter, a word or an emoji names.
pub(crate) fn colour_named(name: &str) -> Option<Colour> {
    if let [letter] = *name.as_bytes() {
        return colour_of(letter).filter(|&colour| colour <= 6);
    }
    let has_name = |names: &&[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    NAMES.iter().position(has_name).map(|index| index as Colour + 1)
}

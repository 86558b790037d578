//! Parts of sentences that the captions of several games share.

use tilefall_core::{Colour, EMPTY};

use crate::scene::Style;

/// Writes a number with its noun, as in `1 tile` and `2 tiles`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Gives the reason why two cells with these colours are not linked, once that is known.
pub fn why_not_linked(ends: [Colour; 2], style: Style) -> String {
    match (ends, ends.map(|colour| style == Style::Walled(colour))) {
        ([EMPTY, EMPTY], _) => "both cells are empty".to_owned(),
        ([EMPTY, _], _) => "the first cell is empty".to_owned(),
        ([_, EMPTY], _) => "the second cell is empty".to_owned(),
        (_, [true, _] | [_, true]) => "a wall is not a tile".to_owned(),
        ([first, second], _) if first != second => format!("the tiles {first} and {second} differ"),
        _ => "every line with at most two turns is blocked".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_pair_has_its_reason() {
        for (ends, reason) in [
            ([0, 0], "both cells are empty"),
            ([0, 1], "the first cell is empty"),
            ([1, 0], "the second cell is empty"),
            ([9, 9], "a wall is not a tile"),
            ([1, 9], "a wall is not a tile"),
            ([1, 2], "the tiles 1 and 2 differ"),
            ([1, 1], "every line with at most two turns is blocked"),
        ] {
            assert_eq!(why_not_linked(ends, Style::Walled(9)), reason);
        }
    }
}

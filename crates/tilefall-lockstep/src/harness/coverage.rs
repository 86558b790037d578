//! The coverage points for sizes and magnitudes, which every game shares.

use tilefall_core::{Cell, EMPTY, Grid};

/// A number that an engine might keep in too narrow an integer, with a coverage point for each.
#[derive(Clone, Copy)]
pub struct Quantity {
    pub(crate) past_8_bits: &'static str,
    /// The point for a value of 65,536 or more.
    pub past_16_bits: &'static str,
    pub(crate) past_32_bits: &'static str,
}

macro_rules! quantities {
    ($($visibility:vis $constant:ident $name:literal,)*) => {$(
        #[doc = concat!("The points for the ", $name, ".")]
        $visibility const $constant: Quantity = Quantity {
            past_8_bits: concat!($name, " past 8 bits"),
            past_16_bits: concat!($name, " past 16 bits"),
            past_32_bits: concat!($name, " past 32 bits"),
        };
    )*};
}

quantities! {
    pub(crate) WIDTH "width",
    pub(crate) HEIGHT "height",
    pub(crate) COLOUR "colour",
    pub(crate) COLOUR_COUNT "number of colours",
    pub(crate) GROUP "group",
    pub(crate) GROUP_COUNT "number of groups",
    pub(crate) SCORE "score",
    pub(crate) MOVES "number of moves",
    pub(crate) CHAIN "chain",
    pub(crate) POPPED "tiles popped",
    pub(crate) PATH "path",
    pub BYTES "input",
}

pub(crate) const FULL_BITBOARD: &str = "16x16 board";
pub(crate) const WIDEST: &str = "4096 columns";
pub(crate) const TALLEST: &str = "4096 rows";
pub(crate) const LARGEST: &str = "4096x4096 board";

/// Shows a fuzzer that a move was made on a board whose tiles reach a boundary of the engine's: a
/// bitboard's side, Shisen-Sho's limit, a 64-bit word or a byte.
///
/// The engine has no branch at most of these, so code coverage alone gives no reason to keep such a board.
pub(crate) fn mark_boundaries(board: &Grid) {
    let width = board.width();
    let height = board.height();
    if (0..height).any(|row| board.get(Cell::new(width.wrapping_sub(1), row)) != EMPTY) {
        mark_side::<false>(width);
    }
    if board.rows().next().is_some_and(|top| top.iter().any(|&colour| colour != EMPTY)) {
        mark_side::<true>(height);
    }
}

fn mark_side<const IS_HEIGHT: bool>(side: usize) {
    /// Each instance is a function of its own, and so an edge of its own.
    #[inline(never)]
    fn mark<const IS_HEIGHT: bool, const SIDE: usize>() {
        std::hint::black_box((IS_HEIGHT, SIDE));
    }
    macro_rules! sides {
        ($($side:literal)*) => {
            match side {
                $($side => mark::<IS_HEIGHT, $side>(),)*
                _ => {}
            }
        };
    }
    sides!(15 16 17 61 62 63 64 65 128 129 255 256 257);
}

//! Other names for public items, kept so that code which uses them goes on compiling. Each is
//! re-exported from the module of the item that it stands for.

use crate::tsu::{Layout, Move, is_share_url, puyop_url};

/// Another name for [`is_share_url`].
pub fn is_link(text: &str) -> bool {
    is_share_url(text)
}

/// Another name for [`puyop_url`].
pub fn puyop_link(layout: &Layout, moves: &[Move]) -> String {
    puyop_url(layout, moves)
}

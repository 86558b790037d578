//! The fields, pairs and chains of Puyo Puyo Tsu, as text and as the URLs that players share.
//!
//! ```
//! use tilefall_core::tsu::{Layout, puyop_url};
//!
//! let field: Layout = "BRG...\nBBRG..\nRRGG..".parse()?;
//! assert_eq!(puyop_url(&field, &[]), "https://www.puyop.com/s/pg0ra09i0");
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

mod entry;
mod reader;
mod row;
mod rules;
pub(crate) mod share;
mod types;

pub use entry::Entry;
pub use reader::Reader;
pub(crate) use reader::note_on_goal;
pub use rules::{Bonus, Rules, RulesError, Table};
pub use share::{is_share_url, puyop_url};
pub use types::{
    Attack, Chain, Event, Exchange, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Pop, Puyo,
    Rotation, WIDTH,
};

//! The requests and replies of the protocol, as they are written.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tilefall_core::tsu::Rotation;
use tilefall_core::{Colour, Tiles};

pub(crate) const VERSION: u32 = 1;

/// A board as rows, top row first, with 0 for an empty cell.
pub type Rows = Vec<Vec<Colour>>;

pub(crate) fn rows_of(tiles: &dyn Tiles) -> Rows {
    tiles.to_grid().rows().map(<[_]>::to_vec).collect()
}

/// A request. A cell is `[row, column]`, from 0 at the top left of the board that was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(crate) enum Request {
    Load(Box<Load>),
    Click {
        cell: [usize; 2],
    },
    Drop {
        axis: Colour,
        child: Colour,
        column: usize,
        #[serde(with = "RotationName")]
        rotation: Rotation,
    },
    Query {
        from: [usize; 2],
        to: [usize; 2],
    },
    Remove {
        from: [usize; 2],
        to: [usize; 2],
    },
}

impl Request {
    /// Returns its kind.
    pub(crate) fn op(&self) -> &'static str {
        match self {
            Self::Load(_) => "load",
            Self::Click { .. } => "click",
            Self::Drop { .. } => "drop",
            Self::Query { .. } => "query",
            Self::Remove { .. } => "remove",
        }
    }
}

/// The request that starts a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Load {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<u32>,
    pub(crate) game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clear_bonus: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) leftover_penalty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) margin: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gravity: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) direction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) wall: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hidden_garbage_pops: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chain_power: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) colour_bonus: Option<Vec<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) group_bonus: Option<Vec<u16>>,
    pub(crate) board: Rows,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rotation", rename_all = "lowercase")]
enum RotationName {
    Up,
    Right,
    Down,
    Left,
}

/// Writes a value as one line of JSON. The protocol's types have no map, so that cannot fail.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json_line(self))
    }
}

/// Defines [`Reply`] from its keys, in the order in which they are compared.
macro_rules! reply {
    ($($(#[$doc:meta])* $key:ident: $type:ty,)*) => {
        /// An engine's answer to a request. Every key is optional, and those that are set are compared.
        /// A key that is set for one request must be set for all of its kind.
        ///
        /// # Examples
        ///
        /// ```
        /// use tilefall_protocol::Reply;
        ///
        /// let reply = Reply::new().removed(2).board(vec![vec![0, 1]]);
        /// assert_eq!(reply.to_string(), r#"{"removed":2,"board":[[0,1]]}"#);
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[must_use]
        pub struct Reply {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub(crate) $key: Option<$type>,)*
        }

        impl Reply {
            pub(crate) const KEYS: &[&str] = &[$(stringify!($key)),*];

            $(
                $(#[$doc])*
                pub fn $key(self, $key: $type) -> Self {
                    Self { $key: Some($key), ..self }
                }
            )*

            /// Whether a key is set.
            pub(crate) fn has(&self, key: &str) -> bool {
                match key {
                    $(stringify!($key) => self.$key.is_some(),)*
                    _ => false,
                }
            }

            /// Unsets a key.
            pub(crate) fn remove(&mut self, key: &str) {
                match key {
                    $(stringify!($key) => self.$key = None,)*
                    _ => {}
                }
            }

            /// Lists the keys that are set, each with whether `other` has it and has the same value.
            pub(crate) fn against(&self, other: &Self) -> impl Iterator<Item = (&'static str, Option<bool>)> {
                let keys = [$(self.$key.as_ref().map(|own| {
                    (stringify!($key), other.$key.as_ref().map(|other| own == other))
                })),*];
                keys.into_iter().flatten()
            }
        }
    };
}

reply! {
    /// Sets whether the two cells of a query can be removed as a pair.
    linked: bool,
    /// Sets the ends and corners of a line that joins them. The margin is -1 and the board's size.
    path: Vec<[i64; 2]>,
    /// Sets the number of tiles that a click removed, which is 0 where it was no move.
    removed: u64,
    /// Sets the number of steps in the chain that a drop set off.
    chains: u64,
    /// Sets the board, once all has come to rest. Empty rows on top are not compared.
    board: Rows,
    /// Sets the points of this click or this chain.
    score: i64,
    /// Sets whether a Tsu game is lost.
    lost: bool,
    /// Sets the number of SameGame groups of two or more.
    moves: u64,
    /// Sets the number of pairs that can be removed in link.
    pairs: u64,
    /// Sets whether a SameGame has no move left.
    finished: bool,
    /// Sets the SameGame score so far, with the closing bonus or penalty once it is finished.
    total: i64,
}

impl Reply {
    /// Returns the reply with no keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the value of a key, or null.
    pub(crate) fn get(&self, key: &str) -> Value {
        json!(self)[key].take()
    }
}

/// A reply prints as its line of JSON.
impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json_line(self))
    }
}

//! The evaluation function, which predicts the reward that is still to come from a position.
//!
//! It is an n-tuple network with a few small dense layers on top. Whether a tile will find a group
//! depends mostly on the columns near it, so most of the network looks at one column's surroundings
//! at a time. That also makes it fast, because a move changes few columns and the rest are cached.
//!
//! The network does no look-ahead, and sees distant columns only through sums and tile counts. It
//! can misjudge a position badly, so it ranks the positions in a beam and has no part in a proof.
//!
//! | File | What it does |
//! | --- | --- |
//! | `strategy.rs` | Holds the preferred tabu colour and the stuck penalty |
//! | `features.rs` | Extracts the tile counts, and the window around each column |
//! | `ntuples.rs` | Turns a window into table indices for each tile |
//! | `network.rs` | Holds the weights, and runs the forward pass |
//! | `evaluator.rs` | Evaluates a board, with a cache of column outputs |
//! | `vectors.rs` | Does the SIMD arithmetic |

mod evaluator;
mod features;
pub(super) mod network;
pub(super) mod ntuples;
mod strategy;
pub(super) mod vectors;

pub(super) use self::evaluator::Evaluator;
pub(super) use self::features::{ColumnHashes, Features, WINDOW_RADIUS, column_hashes};
pub(super) use self::network::Network;
pub(super) use self::strategy::{MOVE_COST, Strategy};

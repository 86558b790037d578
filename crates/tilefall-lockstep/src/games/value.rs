//! Checks that an engine's boards compare, hash, print, parse and serialize as the positions that they hold.

use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::harness::{Mismatch, Session};

/// All that a value gives a hasher, and in what pieces. Two values that give the same are hashed
/// equally by every hasher, and two that do not collide only by chance.
#[derive(Default, PartialEq)]
struct HashInput {
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl HashInput {
    fn of(value: &impl Hash) -> Self {
        let mut input = Self::default();
        value.hash(&mut input);
        input
    }
}

impl Hasher for HashInput {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.lengths.push(bytes.len());
    }

    fn finish(&self) -> u64 {
        unreachable!("a value only writes to its hasher")
    }
}

/// Another board, with what it is, and whether the reference takes it for the same position.
pub(super) type Other<T> = (&'static str, T, bool);

/// Checks that `board` equals each of the others, and hashes as it does, exactly where it should.
pub(super) fn check_identity<T: Eq + Hash>(
    engine: &str,
    board: &T,
    others: &[Other<T>],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let input = HashInput::of(board);
    let fault = others.iter().find_map(|(what, other, is_same)| {
        let answers = [board == other, other == board, input == HashInput::of(other)];
        (answers != [*is_same; 3]).then(|| {
            let step = format!("comparing with {what}, as [a == b, b == a, equal hashes]");
            Mismatch::new(engine, step, format!("{:?}", [is_same; 3]), format!("{answers:?}"))
        })
    });
    session.compared(fault.is_none());
    fault.map_or(Ok(()), Err)
}

/// Returns the board that `board`'s own text parses as.
pub(super) fn reparsed<T>(engine: &str, board: &T) -> Result<T, Mismatch>
where
    T: Display + FromStr<Err: Display>,
{
    let text = board.to_string();
    let step = || format!("parsing the printed board, {text:?}");
    text.parse().map_err(|error| Mismatch::new(engine, step(), "the same board", error))
}

/// Returns the board that loads from what `board` saves.
pub(super) fn reloaded<T>(engine: &str, board: &T) -> Result<T, Mismatch>
where
    T: Serialize + DeserializeOwned,
{
    let loaded = serde_json::to_vec(board).and_then(|saved| serde_json::from_slice(&saved));
    loaded.map_err(|error| Mismatch::new(engine, "saving and loading", "the same board", error))
}

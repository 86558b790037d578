//! Tells a misspelt key from one of the engine's own.

use tilefall_core::text::quote;

use crate::message::{Reply, Request};
use crate::responder::{Cause, Fault};
use crate::script::Script;

/// Returns the fault of an unknown key that is nearly one which the reply could have, and lacks.
pub(crate) fn near_miss(
    unknown: &str,
    script: &Script,
    request: &Request,
    reply: &Reply,
) -> Option<Fault> {
    let meant = script.keys_of(request).find(|key| !reply.has(key) && is_near(unknown, key))?;
    Some(Cause::Malformed.fault(format!(
        "the key {} is unknown, and is nearly `{meant}`. Rename it, or leave it out with `--ignore`",
        quote(unknown)
    )))
}

/// Whether a word is the key but for its case, its punctuation, a leading `is` and one slip.
fn is_near(word: &str, key: &str) -> bool {
    let mut word = word.to_lowercase();
    word.retain(char::is_alphanumeric);
    let word = word.strip_prefix("is").unwrap_or(&word).as_bytes();
    let key = key.as_bytes();
    let same = word.iter().zip(key).take_while(|(a, b)| a == b).count();
    match (&word[same..], &key[same..]) {
        ([], []) => true,
        ([_, word @ ..], key) | (key, [_, word @ ..]) if word == key => true,
        ([a, b, word @ ..], [c, d, key @ ..]) if (a, b) == (d, c) => word == key,
        // One other letter makes another word of a short key, as `cost` of `lost`.
        ([_, word @ ..], [_, rest @ ..]) => key.len() > 4 && word == rest,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_near_and_another_word_is_not() {
        for word in ["Total", "TOTAL", "totals", "totl", "totla", "tatal", "_total", "isTotal"] {
            assert!(is_near(word, "total"), "{word}");
        }
        for (word, key) in [("time", "total"), ("", "lost"), ("cost", "lost"), ("nodes", "moves")] {
            assert!(!is_near(word, key), "{word}");
        }
    }
}

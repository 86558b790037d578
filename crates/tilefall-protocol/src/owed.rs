//! Holds an engine to the keys that it has once given.
//!
//! The first reply to each kind of request settles which keys that kind has. So a key that comes
//! only sometimes is caught whichever comes first, a reply with it or one without.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::cases::Sample;
use crate::message::{Reply, Request};
use crate::responder::{Cause, Fault};

/// The first reply that could have had a key.
struct Precedent {
    is_given: bool,
    game: Rc<Sample>,
    /// The index of its request in that game.
    request: usize,
}

/// The precedent for each key of each kind of request.
#[derive(Default)]
pub(crate) struct Ledger {
    precedents: BTreeMap<(&'static str, &'static str), Precedent>,
    /// The game whose precedent was broken, and the number of its requests up to that one.
    pub(crate) broken: Option<(Rc<Sample>, usize)>,
}

impl Ledger {
    /// Checks that the reply to a game's request has the same keys as the first of its kind.
    pub(crate) fn check(
        &mut self,
        game: &Rc<Sample>,
        request: usize,
        actual: &Reply,
        is_linked: bool,
    ) -> Option<Fault> {
        let sent = &game.requests[request];
        let op = sent.op();
        let keys = game.script.keys_of(sent);
        // Cells that are not linked have no path to give.
        for key in keys.filter(|&key| key != "path" || is_linked) {
            let is_given = actual.has(key);
            let new = || Precedent { is_given, game: game.clone(), request };
            let first = self.precedents.entry((op, key)).or_insert_with(new);
            if first.is_given != is_given {
                self.broken = Some((first.game.clone(), first.request + 1));
                let fault = Cause::MissingKey.fault(message(key, sent, is_given));
                return Some(Fault { key: Some((key, actual.get(key))), ..fault });
            }
        }
        None
    }
}

fn message(key: &str, request: &Request, is_given: bool) -> String {
    let op = request.op();
    let linked = if key == "path" { " of linked cells" } else { "" };
    let (now, earlier) = if is_given { ("has", "lacks") } else { ("lacks", "has") };
    format!(
        "this reply {now} `{key}`, and the reply to an earlier `{op}`{linked} {earlier} it. \
        Give it every time, or leave it out with `--ignore {key}`"
    )
}

//! `cargo xtask corpus`: a few short inputs for each target that together meet all its coverage points.
//!
//! Choosing by those, and not by code coverage, needs no fuzzer and gives the same files everywhere.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, anyhow, ensure};
use tilefall_verify::{Choices, ORACLES, Oracle, Session};

use crate::report::print_line;
use crate::workspace;

const CANDIDATES: u64 = 4000;
/// Only files named so are ours to replace.
const PREFIX: &str = "seed-";

type Events = BTreeSet<&'static str>;

pub fn run() -> Result<bool> {
    for oracle in ORACLES {
        let seeds = choose(oracle)?;
        let folder = workspace::root().join("fuzz/seeds").join(oracle.name);
        fs::create_dir_all(&folder)?;
        for old in workspace::entries(&folder)? {
            if old.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX)) {
                fs::remove_file(old)?;
            }
        }
        for (number, seed) in (1..).zip(&seeds) {
            fs::write(folder.join(format!("{PREFIX}{number:02}")), seed)?;
        }
        print_line(format_args!(
            "{}: {} seed(s), {} bytes",
            oracle.name,
            seeds.len(),
            seeds.concat().len()
        ));
    }
    Ok(true)
}

fn events(oracle: &Oracle, bytes: &[u8]) -> Result<Events> {
    let mut session = Session::default();
    (oracle.fuzzed)(bytes, &mut session)
        .map_err(|_| anyhow!("{} fails; `cargo xtask verify` shows how", oracle.name))?;
    Ok(session.tally.events.into_keys().collect())
}

/// Takes the candidate that meets the most unmet events, cuts it as short as keeps them, and repeats.
fn choose(oracle: &Oracle) -> Result<Vec<Vec<u8>>> {
    let mut candidates = Vec::new();
    for number in 0..CANDIDATES {
        let bytes = (oracle.starting_bytes)(&mut Choices::seeded(0, number));
        candidates.push((events(oracle, &bytes)?, bytes));
    }
    let (mut unmet, mut seeds) = (Events::from_iter((oracle.coverage_points)()), Vec::new());
    while !unmet.is_empty() {
        let gains = candidates.iter().map(|(events, bytes)| (events & &unmet, bytes));
        let best = gains.max_by_key(|(gain, bytes)| (gain.len(), std::cmp::Reverse(bytes.len())));
        let (gain, bytes) = best.ok_or(anyhow!("there are no candidates"))?;
        ensure!(!gain.is_empty(), "no input of {} meets {unmet:?}", oracle.name);
        let keeps = |length: &usize| {
            events(oracle, &bytes[..*length]).is_ok_and(|met| met.is_superset(&gain))
        };
        seeds.push(bytes[..(1..bytes.len()).find(keeps).unwrap_or(bytes.len())].to_vec());
        unmet = &unmet - &gain;
    }
    Ok(seeds)
}

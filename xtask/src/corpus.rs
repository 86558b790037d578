//! `cargo xtask corpus`: the seeds that each fuzz target starts from.
//!
//! Each candidate spells out a whole generated case. libFuzzer keeps a small set of them that covers
//! every edge that they all do, and a few more are added for any coverage point that those miss.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use tilefall::print_line;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{AnyProperty, Session};
use tilefall_verify::PROPERTIES;
use xshell::{Shell, cmd};

use crate::{fuzz, workspace};

const CANDIDATES: u64 = 4000;
/// A fuzzer makes inputs up to the length of its longest seed, or this if that is more.
const LONGEST_SEED: usize = 4096;
/// Only files named so are ours to replace.
const PREFIX: &str = "seed-";

type Points = BTreeSet<&'static str>;

pub fn run() -> Result<bool> {
    let shell = workspace::shell()?;
    let fuzzer = fuzz::require_fuzzer(&shell);
    match &fuzzer {
        Ok(()) => cmd!(shell, "cargo fuzz build --sanitizer none").run()?,
        Err(why) => {
            print_line(format_args!("These seeds are not chosen by code coverage, since {why}"))?;
        }
    }
    for property in PROPERTIES {
        let candidate = |number| (property.starting_bytes)(&mut Choices::seeded(0, number));
        let candidates: Vec<_> =
            (0..CANDIDATES).map(candidate).filter(|bytes| bytes.len() <= LONGEST_SEED).collect();
        let mut seeds =
            if fuzzer.is_ok() { cover_edges(&shell, property, &candidates)? } else { Vec::new() };
        cover_points(property, &candidates, &mut seeds)?;
        seeds.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));

        let folder = workspace::root().join("fuzz/seeds").join(property.name);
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
            property.name,
            seeds.len(),
            seeds.concat().len()
        ))?;
    }
    Ok(true)
}

/// Has libFuzzer choose a small set that covers all the edges of the candidates that it would keep.
fn cover_edges(
    shell: &Shell,
    property: &AnyProperty,
    candidates: &[Vec<u8>],
) -> Result<Vec<Vec<u8>>> {
    let all = tempfile::tempdir()?;
    let kept = tempfile::tempdir()?;
    let all = all.path();
    let kept = kept.path();
    let target = property.name;
    for (number, bytes) in candidates.iter().filter(|bytes| (property.is_kept)(bytes)).enumerate() {
        fs::write(all.join(number.to_string()), bytes)?;
    }
    cmd!(shell, "cargo fuzz run --sanitizer none {target} {kept} {all} -- -set_cover_merge=1 -use_counters=0").output()?;
    let seeds = workspace::entries(kept)?
        .iter()
        .map(|path| workspace::read(path))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!seeds.is_empty(), "libFuzzer kept no seed for {target}");
    Ok(seeds)
}

/// Adds the candidate that reaches the most coverage points that the seeds miss, until none is missed.
fn cover_points(
    property: &AnyProperty,
    candidates: &[Vec<u8>],
    seeds: &mut Vec<Vec<u8>>,
) -> Result<()> {
    let points = |bytes: &Vec<u8>| -> Result<Points> {
        let mut session = Session::default();
        (property.fuzzed)(bytes, &mut session).map_err(|failure| anyhow!("{failure}"))?;
        Ok(session.tally.coverage.into_keys().collect())
    };
    let mut missed = Points::from_iter((property.coverage_points)());
    for seed in &*seeds {
        missed = &missed - &points(seed)?;
    }
    let reached = candidates.iter().map(points).collect::<Result<Vec<_>>>()?;
    while !missed.is_empty() {
        let gains = reached.iter().map(|points| points & &missed).zip(candidates);
        let best = gains
            .filter(|(gain, _)| !gain.is_empty())
            .min_by_key(|(gain, bytes)| (missed.len() - gain.len(), bytes.len()));
        let (gain, bytes) =
            best.with_context(|| format!("no input of {} reaches {missed:?}", property.name))?;
        seeds.push(bytes.clone());
        missed = &missed - &gain;
    }
    Ok(())
}

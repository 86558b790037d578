//! What a check leaves behind: counts of what it compared and covered, and its story if asked for.
//!
//! A coverage point is a named situation that the cases ought to reach, such as "several columns
//! closed". The oracles count them, and a full run fails if one of them was never reached.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::draw::{Scene, Story};

/// Counts of what was compared and covered.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Cases checked.
    pub cases: u64,
    /// Clicks, moves, drops and queries that the reference played.
    pub moves: u64,
    /// Times that one engine's step or answer was compared with the reference's.
    pub steps: u64,
    /// How often each coverage point was reached.
    pub events: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub(crate) fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.moves += other.moves;
        self.steps += other.steps;
        for (point, count) in other.events {
            *self.events.entry(point).or_default() += count;
        }
    }
}

/// The record of any number of checks.
#[derive(Debug, Default)]
pub struct Session {
    /// The counts so far.
    pub tally: Tally,
    pub(crate) story: Option<Story>,
    pub(crate) skips_shrinking: bool,
}

impl Session {
    /// Starts a session that also draws the moves with these numbers, from 0.
    pub fn drawing(moves: Range<usize>) -> Self {
        Self { story: Some(Story::of(moves)), ..Self::default() }
    }

    /// Starts a session that reports a failure at once, without shrinking it.
    pub fn without_shrinking() -> Self {
        Self { skips_shrinking: true, ..Self::default() }
    }

    /// Returns what was drawn.
    pub fn into_story(self) -> Story {
        self.story.unwrap_or_default()
    }

    pub(crate) fn begin_case(&mut self) {
        self.tally.cases += 1;
    }

    /// Counts a coverage point as reached once more.
    pub(crate) fn cover(&mut self, point: &'static str) {
        *self.tally.events.entry(point).or_default() += 1;
    }

    pub(crate) fn cover_if(&mut self, happened: bool, point: &'static str) {
        if happened {
            self.cover(point);
        }
    }

    /// The scene of the latest move, if it was drawn.
    pub(crate) fn latest_scene(&mut self) -> Option<&mut Scene> {
        self.story.as_mut()?.latest()
    }

    /// Runs a check that is counted, but is left out of the story.
    pub(crate) fn without_drawing<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let story = self.story.take();
        let result = check(self);
        self.story = story;
        result
    }
}

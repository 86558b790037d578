//! What a check leaves behind: counts of what it compared and met, and its story if asked for.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::story::{Scene, Story};

/// Counts of what was compared and met.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Cases checked.
    pub cases: u64,
    /// Clicks, moves, drops and queries that the reference played.
    pub moves: u64,
    /// Times that one engine's step or answer was compared with the reference's.
    pub steps: u64,
    /// How often each rare event was met.
    pub events: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub(crate) fn absorb(&mut self, other: Self) {
        self.cases += other.cases;
        self.moves += other.moves;
        self.steps += other.steps;
        for (event, count) in other.events {
            *self.events.entry(event).or_default() += count;
        }
    }
}

/// The record of any number of checks.
#[derive(Debug, Default)]
pub struct Session {
    /// The counts so far.
    pub tally: Tally,
    pub(crate) story: Option<Story>,
    pub(crate) hasty: bool,
}

impl Session {
    /// A session that also draws the moves with these numbers, from 0.
    pub fn telling(moves: Range<usize>) -> Self {
        Self { story: Some(Story::of(moves)), ..Self::default() }
    }

    /// A session that reports a failure at once, without shrinking it.
    pub fn hasty() -> Self {
        Self { hasty: true, ..Self::default() }
    }

    /// What was drawn.
    pub fn into_story(self) -> Story {
        self.story.unwrap_or_default()
    }

    pub(crate) fn begin_case(&mut self) {
        self.tally.cases += 1;
    }

    pub(crate) fn meet(&mut self, event: &'static str) {
        *self.tally.events.entry(event).or_default() += 1;
    }

    pub(crate) fn meet_if(&mut self, happened: bool, event: &'static str) {
        if happened {
            self.meet(event);
        }
    }

    /// The scene of the latest move, if it was drawn.
    pub(crate) fn latest_scene(&mut self) -> Option<&mut Scene> {
        self.story.as_mut()?.latest()
    }

    /// Runs a check that counts, but is no part of the story.
    pub(crate) fn untold<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let story = self.story.take();
        let result = check(self);
        self.story = story;
        result
    }
}

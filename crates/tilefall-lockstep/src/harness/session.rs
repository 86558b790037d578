//! What a check leaves behind: counts of what it compared and covered, and its story if asked for.
//!
//! A coverage point is a named situation that the cases ought to reach, such as "several columns
//! closed". The oracles count them, and a full run fails if one of them was never reached.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::ops::Range;

use tilefall_core::{Grid, MAX_SIDE};

use super::coverage::{
    COLOUR, COLOUR_COUNT, FULL_BITBOARD, HEIGHT, LARGEST, Quantity, TALLEST, WIDEST, WIDTH,
};
use super::mismatch::Mismatch;
use crate::generate::boards;
use tilefall_draw::{Scene, Story};

/// What a comparison costs apart from its cells.
const STEP_WORK: usize = 20;

/// Counts of what was compared and covered.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    /// Cases checked.
    pub cases: u64,
    /// Clicks, moves, drops and queries that the reference played.
    pub moves: u64,
    /// The comparisons made. Each step and each reply counts once for every back end that gave it.
    pub steps: u64,
    /// How often each coverage point was reached.
    #[serde(rename = "events")]
    pub coverage: BTreeMap<&'static str, u64>,
}

impl Tally {
    /// Adds the counts of another run.
    pub fn add(&mut self, other: Self) {
        self.cases += other.cases;
        self.moves += other.moves;
        self.steps += other.steps;
        for (point, count) in other.coverage {
            *self.coverage.entry(point).or_default() += count;
        }
    }
}

/// The record of any number of checks.
#[derive(Debug, Default)]
pub struct Session {
    /// The counts so far.
    pub tally: Tally,
    pub(crate) story: Option<Story>,
    /// Whether a failure is reported at once, without shrinking it.
    pub skips_shrinking: bool,
    /// Whether the engine under test is someone else's, so that our own library is not checked beside it.
    pub is_outside_engine: bool,
    /// A fuzzer has its own coverage, so the coverage points are not counted for it.
    pub(crate) is_fuzzing: bool,
    /// A measure of the time taken that is the same on every machine, in about cells compared.
    pub work: usize,
}

impl Session {
    /// Starts a session that also draws the moves with these numbers, from 0.
    pub fn drawing(moves: Range<usize>) -> Self {
        Self { story: Some(Story::of_moves(moves)), ..Self::default() }
    }

    /// Returns what was drawn.
    pub fn into_story(self) -> Story {
        self.story.unwrap_or_default()
    }

    /// Counts one more case.
    pub fn begin_case(&mut self) {
        self.tally.cases += 1;
    }

    /// Counts one comparison, and passes on its result. Nothing else adds to the steps.
    pub fn compared(&mut self, is_right: bool) -> bool {
        self.tally.steps += 1;
        self.work += STEP_WORK;
        is_right
    }

    /// Compares two whole boards, and counts that.
    pub(crate) fn same_boards(&mut self, expected: &Grid, actual: &Grid) -> bool {
        self.work += expected.width() * expected.height();
        self.compared(expected == actual)
    }

    /// Compares what `engine` gave for `what` with the expected value.
    ///
    /// # Errors
    ///
    /// It fails if they differ, and names the first part that does, as [`Mismatch::of_values`] says.
    pub fn expect_equal<T: PartialEq + Debug>(
        &mut self,
        engine: &str,
        what: impl Display,
        expected: &T,
        actual: &T,
    ) -> Result<(), Mismatch> {
        if self.compared(expected == actual) {
            return Ok(());
        }
        Err(Mismatch::of_values(engine, what, expected, actual))
    }

    /// Counts each integer width that a value is too large for.
    pub fn cover_bits(&mut self, quantity: Quantity, value: impl TryInto<u64>) {
        let value = value.try_into().unwrap_or(0);
        self.cover_if(value >> 8 != 0, quantity.past_8_bits);
        self.cover_if(value >> 16 != 0, quantity.past_16_bits);
        self.cover_if(value >> 32 != 0, quantity.past_32_bits);
    }

    /// Counts the size and the colours of a board that a game starts on.
    pub(crate) fn cover_board(&mut self, board: &Grid) {
        let width = board.width();
        let height = board.height();
        self.cover_bits(WIDTH, width);
        self.cover_bits(HEIGHT, height);
        self.cover_if(width == 16 && height == 16, FULL_BITBOARD);
        self.cover_if(width == MAX_SIDE, WIDEST);
        self.cover_if(height == MAX_SIDE, TALLEST);
        self.cover_if(width == MAX_SIDE && height == MAX_SIDE, LARGEST);
        let highest = boards::highest_colour(board);
        self.cover_bits(COLOUR, highest);
        if highest > 255 && width * height > 255 {
            self.cover_bits(COLOUR_COUNT, board.colour_counts().len());
        }
    }

    /// Counts a coverage point as reached once more.
    pub fn cover(&mut self, point: &'static str) {
        if !self.is_fuzzing {
            *self.tally.coverage.entry(point).or_default() += 1;
        }
    }

    /// Counts a coverage point if it `happened`.
    pub fn cover_if(&mut self, happened: bool, point: &'static str) {
        if happened {
            self.cover(point);
        }
    }

    /// The scene of the latest move, if it was drawn.
    pub(crate) fn latest_scene(&mut self) -> Option<&mut Scene> {
        self.story.as_mut()?.latest()
    }

    /// Adds a board of this many moves to the story. Lockstep is slow on a large board, so `play` is
    /// called only if some of them are wanted, and is told which. It may stop after those, and
    /// start at them if it calls [`Session::skip_moves`] first.
    ///
    /// # Errors
    ///
    /// It fails where `play` does.
    pub fn draw_board<E>(
        &mut self,
        moves: usize,
        play: impl FnOnce(Range<usize>, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let story = self.story.get_or_insert_default();
        let wanted = story.wanted_of(moves);
        let end = story.moves() + moves;
        let result = if wanted.is_empty() { Ok(()) } else { play(wanted, self) };
        self.story.get_or_insert_default().end_board(end);
        result
    }

    /// Says that the next lockstep starts this many moves into its game, with this score.
    pub fn skip_moves(&mut self, moves: usize, score: i64) {
        self.story.get_or_insert_default().skip(moves, score);
    }

    /// Adds the next move to the story, when it has been drawn outside lockstep.
    pub fn add_scene(&mut self, scene: Scene) {
        self.story.get_or_insert_default().add_move(|| scene);
    }

    /// Runs a check that is counted, but is left out of the story.
    pub(crate) fn without_drawing<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let story = self.story.take();
        let result = check(self);
        self.story = story;
        result
    }
}

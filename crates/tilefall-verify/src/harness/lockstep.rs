//! Plays one game in the reference and in the engines under test together, a move at a time.
//!
//! **The idea.** The reference plays each move first, and a copy of its board is kept after every
//! step of the move: the landing, the pop, the fall and the column shift. Each engine under test,
//! called a contender, then plays the same move. Its steps must be the same ones in the same order,
//! its board must equal the reference's after each, and its reply must be right.
//!
//! **Why that is enough.** All players are checked to start from the same board, and to hold the
//! same board after every move. So the first difference is caught at the step that made it, before
//! a later step can hide it, and the report can draw that step alone. An engine runs other code when
//! nobody watches its steps, so each one plays twice, with a watcher and without. The second is also
//! copied before every move.
//!
//! **What it cannot see.** It sees only the board and the replies. Hidden state that has gone wrong
//! is found only if a later move or question depends on it. A mistake that the reference shares is
//! not found at all, and neither is one that no generated case triggers.

use std::fmt::{Debug, Display};

use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};

use super::coverage::{self, MOVES};
use super::recloned::Recloned;
use super::{Mismatch, OtherGame, Session};
use crate::draw::{Marks, Scene, Style};

/// A callback that is given each step of a move, with the board after that step.
pub type Watch<'a> = &'a mut dyn FnMut(Step, &dyn Tiles);

/// A move of some game. It prints as its name in reports.
pub trait Action: Display {
    /// What an engine answers.
    type Reply: PartialEq + Debug + Display;

    /// Whether it can change the board, which is then compared after it.
    const CHANGES_BOARD: bool = true;

    /// Says what is wrong with a reply, if anything is. By default it must equal the expected one,
    /// so a move that has several right replies overrides this.
    fn fault(&self, _board: &Grid, expected: &Self::Reply, actual: &Self::Reply) -> Option<String> {
        (expected != actual).then(|| actual.to_string())
    }

    /// Returns what to highlight in the picture. The path is always drawn, and the cells are where
    /// the move changes nothing.
    fn marks(&self, _reply: &Self::Reply) -> Marks {
        Marks::default()
    }

    /// Says what the move did, as a sentence without its capital and its full stop.
    fn sentence(&self, reply: &Self::Reply) -> String {
        format!("the answer to \"{self}\" is {reply}")
    }
}

/// An engine with a game in progress.
pub trait Player<A: Action> {
    /// Plays a move, and shows its steps if there is a watcher.
    fn play(&mut self, action: &A, watch: Option<Watch<'_>>) -> A::Reply;

    /// Returns its board.
    fn tiles(&self) -> &dyn Tiles;

    /// Whether it may differ from here on, as the literal reference may once an erratum has fired.
    fn is_excused(&self) -> bool {
        false
    }
}

/// An engine under test, with the name that reports give it.
pub struct Contender<A> {
    name: &'static str,
    watched: bool,
    player: Box<dyn Player<A>>,
}

/// A function that starts every engine under test on a board.
pub type Lineup<Board, A> = dyn Fn(&Board) -> Vec<Contender<A>>;

impl<A: Action> Contender<A> {
    /// Makes a contender whose every step is compared.
    pub fn new(name: &'static str, player: impl Player<A> + 'static) -> Self {
        Self { name, watched: true, player: Box::new(player) }
    }

    /// Enters the player twice, with a watcher and without. The form without is other code, and
    /// is the one that users run.
    pub(crate) fn watched_and_unwatched(
        name: &'static str,
        player: impl Player<A> + OtherGame + 'static,
    ) -> [Self; 2] {
        [
            Self::new(name, player.clone()),
            Self { watched: false, ..Self::new(name, Recloned::new(player)) },
        ]
    }
}

/// Turns an optional watcher into the callback that the reference always takes.
pub(crate) fn or_no_op(mut watch: Option<Watch<'_>>) -> impl FnMut(Step, &dyn Tiles) {
    move |step, tiles| {
        if let Some(watch) = &mut watch {
            watch(step, tiles);
        }
    }
}

/// Says in a scene what the move with this number, from 1, did.
pub(super) fn add_captions<A: Action>(
    scene: &mut Scene,
    number: usize,
    action: &A,
    reply: &A::Reply,
) {
    scene.caption = format!("{number}. {action}: {reply}");
    scene.sentence = format!("Step {number}: {}.", action.sentence(reply));
    scene.opens_case = number == 1;
}

/// A game being played by the reference and its contenders.
pub(crate) struct Lockstep<'a, A: Action> {
    pub(crate) session: &'a mut Session,
    reference: &'a mut dyn Player<A>,
    contenders: Vec<Contender<A>>,
    style: Style,
    moves: usize,
    /// The reference's latest move.
    trace: Trace,
    scratch: Grid,
}

/// The boards that the reference went through in one move.
#[derive(Default)]
struct Trace {
    before: Grid,
    steps: Vec<Step>,
    /// The board after each step. Further boards are kept only to reuse their memory.
    boards: Vec<Grid>,
    after: Grid,
}

impl Trace {
    fn record(&mut self, step: Step, tiles: &dyn Tiles) {
        if self.boards.len() == self.steps.len() {
            self.boards.push(Grid::default());
        }
        tiles.copy_into(&mut self.boards[self.steps.len()]);
        self.steps.push(step);
    }

    fn frames(&self) -> impl Iterator<Item = (Step, &Grid)> {
        self.steps.iter().copied().zip(&self.boards)
    }

    /// The board before the step with this index.
    fn before(&self, index: usize) -> &Grid {
        index.min(self.steps.len()).checked_sub(1).map_or(&self.before, |last| &self.boards[last])
    }
}

/// Checks that cells off the board read as empty, also where an index cut to fewer bits would be on it.
fn check_outside(engine: &str, tiles: &dyn Tiles, session: &mut Session) -> Result<(), Mismatch> {
    let outside =
        |side: usize| [0, 16, 1 << 8, 1 << 16, usize::MAX / 2 + 1].map(|far| far.max(side));
    let right = outside(tiles.width()).map(|column| Cell::new(column, 0));
    let above = outside(tiles.height()).map(|row| Cell::new(0, row));
    let filled = right.into_iter().chain(above).find(|&cell| tiles.get(cell) != EMPTY);
    session.expect_equal(engine, "a tile off the board", &None, &filled)
}

fn step_name(step: Option<&Step>) -> &'static str {
    match step {
        Some(Step::Land) => "the landing",
        Some(Step::Pop) => "the pop",
        Some(Step::Fall) => "the fall",
        Some(Step::Shift) => "the shift",
        Some(_) => "a step",
        None => "the end of the move",
    }
}

impl<'a, A: Action> Lockstep<'a, A> {
    /// Checks that everyone starts from `board`.
    pub(crate) fn new(
        board: &Grid,
        style: Style,
        reference: &'a mut dyn Player<A>,
        contenders: Vec<Contender<A>>,
        session: &'a mut Session,
    ) -> Result<Self, Mismatch> {
        if contenders.is_empty() {
            return Err(Mismatch::new(
                "the lineup",
                "loading the board",
                "an engine to compare",
                "none",
            ));
        }
        let mut scratch = Grid::default();
        let players = contenders.iter().map(|contender| (contender.name, &*contender.player));
        for (name, player) in players.chain([("reference", &*reference)]) {
            player.tiles().copy_into(&mut scratch);
            if !session.same_boards(board, &scratch) {
                let mismatch =
                    Mismatch::new(name, "loading the board", "the input", "another board");
                return Err(mismatch.with_boards(style, board, [board, &scratch]));
            }
        }
        for contender in &contenders {
            match contender.watched {
                true => session.cover(contender.name),
                false => check_outside(contender.name, contender.player.tiles(), session)?,
            }
        }
        if !session.is_fuzzing {
            coverage::cover_board(session, board);
        }
        let trace = Trace { before: board.clone(), after: board.clone(), ..Trace::default() };
        Ok(Self { session, reference, contenders, style, moves: 0, trace, scratch })
    }

    /// The board as it stands.
    pub(crate) fn board(&self) -> &Grid {
        &self.trace.after
    }

    /// The board before the latest move.
    pub(crate) fn board_before(&self) -> &Grid {
        &self.trace.before
    }

    /// The boards after the steps of the latest move.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (Step, &Grid)> {
        self.trace.frames()
    }

    /// Adds the score to the latest move's scene, if that was drawn.
    pub(crate) fn add_score_to_scene(&mut self, score: i64) {
        let earlier = self.session.story.as_ref().map_or(0, |story| story.skipped.1);
        if let Some(scene) = self.session.latest_scene() {
            scene.score = Some(earlier + score);
        }
    }

    /// Plays a move everywhere, and draws it if the session wants that. Returns the first
    /// contender's reply, which may have more detail than the reference's, such as a path.
    pub(crate) fn play(&mut self, action: &A) -> Result<A::Reply, Mismatch> {
        self.moves += 1;
        self.session.tally.moves += 1;
        self.session.cover_if(self.moves == 256, MOVES.past_8_bits);
        let trace = &mut self.trace;
        trace.steps.clear();
        let expected =
            self.reference.play(action, Some(&mut |step, tiles| trace.record(step, tiles)));
        if A::CHANGES_BOARD {
            std::mem::swap(&mut trace.before, &mut trace.after);
            self.reference.tiles().copy_into(&mut trace.after);
        }

        self.session.work += trace.after.width() * trace.after.height();
        if self.session.is_fuzzing && (!A::CHANGES_BOARD || trace.before != trace.after) {
            coverage::mark_boundaries(&trace.before);
        }

        let mut first = None;
        for index in 0..self.contenders.len() {
            match self.compare_contender(index, action, &expected) {
                Ok(reply) => first = first.or(Some(reply)),
                Err(_) if self.contenders[index].player.is_excused() => {}
                Err(mismatch) => return Err(mismatch),
            }
        }
        self.contenders.retain(|contender| !contender.player.is_excused());

        let reply = first.unwrap_or(expected);
        if let Some(story) = &mut self.session.story {
            let number = story.skipped.0 + self.moves;
            story.add_move(|| {
                let frames: Vec<_> = self.trace.frames().collect();
                let board = if frames.is_empty() { &self.trace.after } else { &self.trace.before };
                let mut scene = Scene::of_move(self.style, board, &frames, action.marks(&reply));
                add_captions(&mut scene, number, action, &reply);
                scene
            });
        }
        Ok(reply)
    }

    /// Plays the move in one contender, and compares all that it does with the trace.
    fn compare_contender(
        &mut self,
        index: usize,
        action: &A,
        expected: &A::Reply,
    ) -> Result<A::Reply, Mismatch> {
        let Self { trace, scratch, style, moves, session, .. } = self;
        let Contender { name, watched, player } = &mut self.contenders[index];
        let differ = |at: usize, step: Option<&Step>, board: &Grid| {
            let expected_step = trace.steps.get(at);
            let (wanted, got) = match expected_step == step {
                true => ("the board marked `expected`", "a board that differs in the marked cells"),
                false => (step_name(expected_step), step_name(step)),
            };
            let place = format!("move {moves} ({action}), at {}", step_name(expected_step));
            let right = if expected_step.is_some() { &trace.boards[at] } else { &trace.after };
            Mismatch::new(*name, place, wanted, got).with_boards(
                *style,
                trace.before(at),
                [right, board],
            )
        };

        let mut seen = 0;
        let mut fault = None;
        let mut watch = |step, tiles: &dyn Tiles| {
            tiles.copy_into(scratch);
            let agrees = trace.steps.get(seen) == Some(&step)
                && session.same_boards(&trace.boards[seen], scratch);
            if !agrees && fault.is_none() {
                fault = Some(differ(seen, Some(&step), scratch));
            }
            seen += 1;
        };
        let reply = player.play(action, watched.then_some(&mut watch));
        if let Some(mismatch) = fault {
            return Err(mismatch);
        }

        if A::CHANGES_BOARD {
            player.tiles().copy_into(scratch);
        }
        let board = if A::CHANGES_BOARD { &*scratch } else { &trace.after };
        let fault = action.fault(&trace.before, expected, &reply);
        if let (false, Some(mut actual)) = (session.compared(fault.is_none()), fault) {
            let mut wanted = expected.to_string();
            if wanted == actual {
                wanted = format!("{expected:?}");
                actual = format!("{reply:?}");
            }
            let mismatch = Mismatch::new(*name, format!("move {moves} ({action})"), wanted, actual);
            return Err(mismatch.with_boards(*style, &trace.before, [&trace.after, board]));
        }
        if *watched && seen < trace.steps.len() {
            return Err(differ(seen, None, board));
        }
        if A::CHANGES_BOARD && !session.same_boards(&trace.after, board) {
            return Err(differ(trace.steps.len(), None, board));
        }
        Ok(reply)
    }
}

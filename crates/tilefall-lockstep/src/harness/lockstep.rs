//! Plays one game in the reference and in the engines under test together, a move at a time.
//!
//! **The idea.** The reference plays each move first, and a copy of its board is kept after every
//! step of the move: the landing, the pop, the fall and the column shift. Each engine under test
//! then plays the same move. Its steps must be the same ones in the same order, its board must equal
//! the reference's after each, and its reply must be right.
//!
//! **Why that is enough.** All players are checked to start from the same board, and to hold the
//! same board after every move. So the first difference is caught at the step that made it, before
//! a later step can hide it, and the report can draw that step alone. An engine runs other code when
//! nobody watches its steps, so each one plays twice, with a watcher and without. The second is also
//! copied before every move. An engine behind the protocol shows less, and is held to what it shows.
//!
//! **What it cannot see.** It sees only the board and the replies. Hidden state that has gone wrong
//! is found only if a later move or question depends on it. A mistake that the reference shares is
//! not found at all, and neither is one that no generated case triggers.

use tilefall_core::{Grid, Step, Tiles};

use super::action::{Action, Player, add_captions};
use super::coverage::{self, MOVES};
use super::mismatch::Mismatch;
use super::session::Session;
use tilefall_draw::{Scene, Style};

/// The step at which a game that starts wrongly is reported.
const LOADING: &str = "loading the board";

/// Anything that is held against the reference: one of our back ends, a Rust engine or a process.
pub trait EngineUnderTest<A: Action> {
    /// Checks that it starts from the reference's board.
    ///
    /// # Errors
    ///
    /// It returns the first difference.
    fn start(
        &mut self,
        game: &mut ReferenceGame<'_, A>,
        session: &mut Session,
    ) -> Result<(), Mismatch>;

    /// Plays the move to which the reference has just given the `expected` reply. Returns its own
    /// reply, if it gives a whole one.
    ///
    /// # Errors
    ///
    /// It returns the first difference.
    fn follow(
        &mut self,
        action: &A,
        expected: &A::Reply,
        game: &mut ReferenceGame<'_, A>,
        session: &mut Session,
    ) -> Result<Option<A::Reply>, Mismatch>;

    /// Whether it may differ from here on, and so leaves the game.
    fn is_excused(&self) -> bool {
        false
    }
}

/// A function that makes every engine under test for a game that begins at `Start`.
pub type Engines<Start, A> = dyn Fn(&Start) -> Vec<Box<dyn EngineUnderTest<A>>>;

/// The reference's side of a game, with the boards that it went through in its latest move.
pub struct ReferenceGame<'a, A> {
    /// The reference. It may be asked questions, but must not be made to move.
    pub player: &'a mut dyn Player<A>,
    pub(super) style: Style,
    pub(super) moves: usize,
    pub(super) before: Grid,
    pub(super) steps: Vec<Step>,
    /// The board after each step. Further boards are kept only to reuse their memory.
    pub(super) boards: Vec<Grid>,
    pub(super) after: Grid,
    /// Room for the board of an engine under test.
    pub(super) scratch: Grid,
}

impl<A: Action> ReferenceGame<'_, A> {
    fn play(&mut self, action: &A) -> A::Reply {
        self.moves += 1;
        self.steps.clear();
        let mut record = |step, tiles: &dyn Tiles| {
            if self.boards.len() == self.steps.len() {
                self.boards.push(Grid::default());
            }
            tiles.copy_into(&mut self.boards[self.steps.len()]);
            self.steps.push(step);
        };
        let reply = self.player.play(action, Some(&mut record));
        if A::CHANGES_BOARD {
            std::mem::swap(&mut self.before, &mut self.after);
            self.player.tiles().copy_into(&mut self.after);
        }
        reply
    }

    /// Checks that the board in `scratch`, which an engine has loaded, is the one to start from.
    pub(super) fn check_loaded(&self, engine: &str, session: &mut Session) -> Result<(), Mismatch> {
        if session.same_boards(&self.after, &self.scratch) {
            return Ok(());
        }
        Err(Mismatch::of_boards(
            engine,
            LOADING,
            self.style,
            [&self.after, &self.after, &self.scratch],
        ))
    }
}

/// A game being played by the reference and the engines under test.
pub(crate) struct Lockstep<'a, A: Action> {
    pub(crate) session: &'a mut Session,
    reference: ReferenceGame<'a, A>,
    engines: Vec<Box<dyn EngineUnderTest<A>>>,
}

impl<'a, A: Action> Lockstep<'a, A> {
    /// Checks that everyone starts from `board`.
    pub(crate) fn new(
        board: &Grid,
        style: Style,
        player: &'a mut dyn Player<A>,
        mut engines: Vec<Box<dyn EngineUnderTest<A>>>,
        session: &'a mut Session,
    ) -> Result<Self, Mismatch> {
        if engines.is_empty() {
            return Err(Mismatch::new("the test", LOADING, "an engine to compare", "none"));
        }
        let mut reference = ReferenceGame {
            scratch: player.tiles().to_grid(),
            player,
            style,
            moves: 0,
            before: board.clone(),
            steps: Vec::new(),
            boards: Vec::new(),
            after: board.clone(),
        };
        reference.check_loaded("reference", session)?;
        for engine in &mut engines {
            engine.start(&mut reference, session)?;
        }
        if !session.is_fuzzing {
            session.cover_board(board);
        }
        session.story.iter_mut().for_each(|story| story.start_board(style, board));
        Ok(Self { session, reference, engines })
    }

    /// The board as it stands.
    pub(crate) fn board(&self) -> &Grid {
        &self.reference.after
    }

    /// The board before the latest move.
    pub(crate) fn board_before(&self) -> &Grid {
        &self.reference.before
    }

    /// The board after the first such step of the latest move, if it had one.
    pub(crate) fn board_after(&self, step: Step) -> Option<&Grid> {
        let index = self.reference.steps.iter().position(|&taken| taken == step)?;
        Some(&self.reference.boards[index])
    }

    /// Adds the score to the latest move's scene, if that was drawn.
    pub(crate) fn add_score_to_scene(&mut self, score: i64) {
        let earlier = self.session.story.as_ref().map_or(0, |story| story.skipped_points);
        if let Some(scene) = self.session.latest_scene() {
            scene.score = Some(earlier + score);
        }
    }

    /// Plays a move everywhere, and draws it if the session wants that. Returns the first
    /// engine's reply, which may have more detail than the reference's, such as a path.
    pub(crate) fn play(&mut self, action: &A) -> Result<A::Reply, Mismatch> {
        let Self { session, reference, engines } = self;
        let expected = reference.play(action);
        session.tally.moves += 1;
        session.cover_if(reference.moves == 256, MOVES.past_8_bits);
        session.work += reference.after.width() * reference.after.height();
        if session.is_fuzzing && (!A::CHANGES_BOARD || reference.before != reference.after) {
            coverage::mark_boundaries(&reference.before);
        }

        let mut first = None;
        for engine in engines.iter_mut() {
            match engine.follow(action, &expected, reference, session) {
                Ok(reply) => first = first.or(reply),
                Err(_) if engine.is_excused() => {}
                Err(mismatch) => return Err(mismatch),
            }
        }
        engines.retain(|engine| !engine.is_excused());

        let reply = first.unwrap_or(expected);
        if let Some(story) = &mut session.story {
            let number = story.skipped_moves + reference.moves;
            story.add_move(|| {
                let frames: Vec<_> =
                    reference.steps.iter().copied().zip(&reference.boards).collect();
                let board = if frames.is_empty() { &reference.after } else { &reference.before };
                let mut scene =
                    Scene::of_move(reference.style, board, &frames, action.marks(&reply));
                add_captions(&mut scene, number, action, &reply);
                scene
            });
        }
        Ok(reply)
    }
}

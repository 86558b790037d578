//! Compares every PopStar click in lockstep: its answer, the pop, the fall and the column shift.

use std::fmt;

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Grid, Position, ReadError, Tiles};
use tilefall_engine::popstar as engine;
use tilefall_engine::samegame::{Board, points};
use tilefall_formats::popstar::{self as format, Input};
use tilefall_reference::Mode;
use tilefall_reference::popstar::Game as Reference;
use tilefall_reference::samegame::move_score;

use crate::games::samegame::backends::{self, cover_gravity};
use crate::generate::boards;
use crate::harness::coverage::{GROUP, SCORE};
use crate::harness::shrink::{self, Cut};
use crate::harness::{
    Action, Case, Engines, InProcess, Lockstep, Mismatch, Player, Session, Watch, or_no_op, solo,
};
use tilefall_draw::{Marks, Scene, Style, Window};

/// A click, as a move in lockstep.
pub struct Move(pub Click);

impl Case for Input {
    type Subject = Engines<Position, Move>;
    const SHIPPED: &'static Self::Subject = &|board| backends::engines(board, Rules::Popstar);

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        Self::read(text)
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        shrink::list(&self.0, shrink_case).map(Self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let mut reference =
            ReferencePlayer { game: Reference::new(Mode::Corrected), undefined: false };
        for (index, format::Case { board, clicks }) in self.0.iter().enumerate() {
            reference.undefined = reference.game.load(board).is_err();
            let mut engines = engines(board);
            // The original never clears its board, so literal mode is right on the first one only.
            let literal = ReferencePlayer::start(Mode::Literal, board).filter(|_| index == 0);
            engines.extend(literal.map(|literal| InProcess::watched("literal", literal)));
            let mut game =
                Lockstep::new(board.grid(), Style::Numbers, &mut reference, engines, session)?;
            let mut score = 0;
            for &click in clicks {
                match game.play(&Move(click))? {
                    Answer::Empty => game.session.cover("empty cell"),
                    Answer::Single => game.session.cover("lone tile"),
                    Answer::Removed(size) => {
                        // The judge prints no score, but the story shows one.
                        let expected = move_score(Rules::Popstar, size);
                        let actual = points(Rules::Popstar, size);
                        let what = format_args!("the points for {size} tiles");
                        game.session.expect_equal("engine", what, &expected, &actual)?;
                        score += expected;
                        game.session.cover_bits(GROUP, size);
                    }
                }
                cover_gravity(&mut game);
                game.add_score_to_scene(score);
            }
            session.cover_bits(SCORE, score);
        }
        reference.game.errata().fired().for_each(|erratum| session.cover(erratum.name()));
        Ok(())
    }
}

fn shrink_case(case: &format::Case) -> impl Iterator<Item = format::Case> {
    let format::Case { board, clicks } = case;
    let with = |grid: &Grid, clicks| format::Case { board: boards::settled(grid), clicks };
    let grid = board.grid();
    let fewer = shrink::sublists(clicks).map(move |clicks| with(grid, clicks));
    let first_played = clicks.split_first().and_then(|(&first, rest)| {
        let mut game = ReferencePlayer::start(Mode::Corrected, board)?;
        game.play(&Move(first), None);
        Some(with(&game.tiles().to_grid(), rest.to_vec()))
    });
    let smaller = Cut::square(grid.width()).map(move |cut| {
        let moved = |&click: &Click| click.cell().map_or(click, |cell| cut.map_cell(cell).into());
        with(&cut.apply(grid), clicks.iter().map(moved).collect())
    });
    let simpler = shrink::repaints(grid).map(move |grid| with(&grid, clicks.clone()));
    fewer.chain(first_played).chain(smaller).chain(simpler)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "click row {}, column {}", self.0.row, self.0.column)
    }
}

impl Action for Move {
    type Reply = Answer;

    fn marks(&self, _: &Answer) -> Marks {
        let near = |cell: &Cell| cell.column.max(cell.row) < tilefall_core::MAX_SIDE;
        Marks::new(self.0.cell().filter(near), &[])
    }

    fn sentence(&self, answer: &Answer) -> String {
        let result = match *answer {
            Answer::Empty => "finds no tile".to_owned(),
            Answer::Single => "finds a lone tile, which stays".to_owned(),
            Answer::Removed(size) => format!("removes {size} tiles"),
        };
        format!("a click on row {}, column {} {result}", self.0.row, self.0.column)
    }
}

impl Move {
    /// Plays it in the fast engine alone, and draws the board around the click.
    pub(crate) fn draw_alone(&self, board: &mut Board, number: usize) -> Scene {
        let window = Window::around(&[&self.marks(&Answer::Empty)], board.width(), board.height());
        let mut scene = solo::draw_move(board, self, number, &window);
        scene.score = Some(board.score());
        scene
    }
}

impl Player<Move> for Board {
    fn play(&mut self, &Move(click): &Move, watch: Option<Watch<'_>>) -> Answer {
        match watch {
            Some(watch) => engine::click_with(self, click, watch),
            None => engine::click(self, click),
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

/// The reference, in either mode, as a player in lockstep.
pub(super) struct ReferencePlayer {
    game: Reference,
    /// Whether it has met input that the C++ has no answer for.
    undefined: bool,
}

impl ReferencePlayer {
    pub(super) fn start(mode: Mode, board: &Position) -> Option<Self> {
        let mut game = Reference::new(mode);
        game.load(board).ok().map(|()| Self { game, undefined: false })
    }
}

impl Player<Move> for ReferencePlayer {
    fn play(&mut self, &Move(click): &Move, watch: Option<Watch<'_>>) -> Answer {
        let answer = self.game.click(click, or_no_op(watch));
        self.undefined |= answer.is_err();
        // No engine ever removes no tiles, so this cannot pass for an answer.
        answer.unwrap_or(Answer::Removed(0))
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.game
    }

    fn is_excused(&self) -> bool {
        self.undefined || self.game.errata().fired().next().is_some()
    }
}

/// Draws the clicks that the session wants. The fast engine alone plays those before them.
///
/// # Errors
///
/// It fails if the engines disagree.
pub fn draw(input: &Input, session: &mut Session) -> Result<(), Mismatch> {
    for format::Case { board, clicks } in &input.0 {
        session.draw_board(clicks.len(), |wanted, session| {
            let mut game = Board::new(board).with_rules(Rules::Popstar);
            for &click in &clicks[..wanted.start] {
                engine::click(&mut game, click);
            }
            session.skip_moves(wanted.start, game.score());
            if solo::is_large(&game) {
                for index in wanted {
                    session.add_scene(Move(clicks[index]).draw_alone(&mut game, index + 1));
                }
                return Ok(());
            }
            let board = boards::settled(&game.to_grid());
            // Each engine holds copies of the board, so only the one that users run plays.
            let engine = |board: &Position| {
                vec![InProcess::watched("engine", Board::new(board).with_rules(Rules::Popstar))]
            };
            Input(vec![format::Case { board, clicks: clicks[wanted].to_vec() }])
                .check(&engine, session)
        })?;
    }
    Ok(())
}

//! Compares the judge's game, which always takes the largest group: its tie-break, its points and
//! the bonus.

use std::fmt;

use tilefall_core::samegame::{Group, JUDGE_COLOURS, JUDGE_HEIGHT, JUDGE_WIDTH, Reader, Rules};
use tilefall_core::text::Scanner;
use tilefall_core::{Position, ReadError, Tiles, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_formats::samegame as format;
use tilefall_reference::samegame::Game as Reference;

use super::backends::{self, cover_gravity};
use super::text::{read_board, write_board};
use super::turn::ending;
use crate::generate::boards;
use crate::harness::coverage::{GROUP, SCORE};
use crate::harness::shrink::{self, Cut};
use crate::harness::{Action, Case, Engines, Lockstep, Mismatch, Player, Session, Watch, or_no_op};
use tilefall_draw::{Style, counted};

/// Boards to be played greedily. They print as a judge's input if they all fit that format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games(pub Vec<Position>);

/// Takes the largest group, or ends the game.
pub struct GreedyMove;

/// What a [`GreedyMove`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub enum GreedyReply {
    /// It took a group.
    Took { group: Group, points: i64 },
    /// There was none to take.
    Ended { score: i64, remaining: usize },
}

impl Games {
    /// Reads a judge's input.
    ///
    /// # Errors
    ///
    /// It fails, naming the place, if the text is not in that format.
    pub fn read_judge_input(text: &[u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text)?;
        let games = std::iter::from_fn(|| reader.next_game().transpose());
        games.map(|game| Ok(game?.1)).collect::<Result<_, _>>().map(Self)
    }

    /// Lists the shrinks that keep every board full, and so in the judge's format.
    pub fn judge_shrinks(&self) -> impl Iterator<Item = Self> {
        let simpler =
            |board| shrink::repaints(Position::grid(board)).map(|grid| boards::settled(&grid));
        shrink::list(&self.0, move |board| simpler(board).filter(fits_the_judge)).map(Self)
    }
}

fn fits_the_judge(board: &Position) -> bool {
    (board.grid().width(), board.grid().height()) == (JUDGE_WIDTH, JUDGE_HEIGHT)
        && board.grid().rows().flatten().all(|colour| (1..=JUDGE_COLOURS).contains(colour))
}

impl Case for Games {
    type Subject = Engines<Position, GreedyMove>;
    const SHIPPED: &'static Self::Subject = &|board| backends::engines(board, Rules::Standard);

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(text)?;
        if scanner.peek()? != Some(b'b') {
            return Self::read_judge_input(text);
        }
        let mut games = Vec::new();
        while !scanner.at_end()? {
            games.push(read_board(&mut scanner)?);
        }
        Ok(Self(games))
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        shrink::list(&self.0, smaller_boards).map(Self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        for board in &self.0 {
            let for_judge = fits_the_judge(board);
            session.cover_if(for_judge, "judge's board");
            let style = if for_judge { Style::Letters } else { Style::Numbers };
            let mut reference = Reference::new(board, Rules::Standard);
            let largest = reference.largest_group().map(|group| group.size);
            let tied = reference.groups().into_iter().filter(|group| Some(group.size) == largest);
            session.cover_if(tied.count() > 1, "tie");

            let mut game =
                Lockstep::new(board.grid(), style, &mut reference, engines(board), session)?;
            let mut score = 0;
            while let GreedyReply::Took { group, points } = game.play(&GreedyMove)? {
                score += points;
                game.session.cover_bits(GROUP, group.size);
                cover_gravity(&mut game);
                game.add_score_to_scene(score);
            }
            session.cover_bits(SCORE, score);
            if let Some(scene) = session.latest_scene() {
                scene.score = Some(reference.final_score());
            }
        }
        Ok(())
    }
}

fn smaller_boards(board: &Position) -> impl Iterator<Item = Position> {
    let mut game = Reference::new(board, Rules::Standard);
    let first_played = game.play_largest(unwatched).map(|_| game.grid().clone());
    let smaller = Cut::all(board.grid()).map(|cut| cut.apply(board.grid()));
    let grids = first_played.into_iter().chain(smaller).chain(shrink::repaints(board.grid()));
    grids.map(|grid| boards::settled(&grid))
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(fits_the_judge) {
            return write!(f, "{}", format::Input(&self.0));
        }
        self.0.iter().try_for_each(|board| write_board(f, board))
    }
}

impl Action for GreedyMove {
    type Reply = GreedyReply;

    fn sentence(&self, reply: &GreedyReply) -> String {
        match *reply {
            GreedyReply::Took { group, points } => {
                let points = counted(points, "point");
                format!("the largest group has {} tiles, and scores {points}", group.size)
            }
            GreedyReply::Ended { score, remaining } => {
                format!("no group is left, so {}", ending(score, remaining))
            }
        }
    }
}

impl fmt::Display for GreedyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("largest group")
    }
}

impl fmt::Display for GreedyReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Took { group: Group { anchor, size, .. }, points } => {
                let row = anchor.row + 1;
                let column = anchor.column + 1;
                write!(f, "{size} tiles at row {row}, column {column}, for {points} points")
            }
            Self::Ended { score, remaining } => {
                write!(f, "none, so the game ends on {score} with {remaining} left")
            }
        }
    }
}

impl Player<GreedyMove> for Reference {
    fn play(&mut self, _: &GreedyMove, watch: Option<Watch<'_>>) -> GreedyReply {
        let before = self.score();
        match self.play_largest(or_no_op(watch)) {
            Some(group) => GreedyReply::Took { group, points: self.score() - before },
            None => GreedyReply::Ended {
                score: self.final_score(),
                remaining: self.grid().tile_count(),
            },
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}

impl Player<GreedyMove> for Board {
    fn play(&mut self, _: &GreedyMove, watch: Option<Watch<'_>>) -> GreedyReply {
        let before = self.score();
        let group = match watch {
            Some(watch) => self.largest_group().inspect(|group| {
                self.click_with(group.anchor, watch);
            }),
            None => self.play_largest(),
        };
        match group {
            Some(group) => GreedyReply::Took { group, points: self.score() - before },
            None => GreedyReply::Ended { score: self.final_score(), remaining: self.remaining() },
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

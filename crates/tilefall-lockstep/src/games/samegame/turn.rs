//! A move of SameGame in lockstep, and all that each engine is asked after it.

use std::cmp::Reverse;
use std::fmt;

use tilefall_core::samegame::{Group, Outcome};
use tilefall_core::{Cell, Step, Tiles};
use tilefall_engine::samegame::Board;
use tilefall_reference::samegame::Game as Reference;

use crate::harness::shrink::Cut;
use crate::harness::{Action, Player, Watch, or_no_op};
use tilefall_draw::{Marks, counted};

/// A move of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// A click on any cell.
    Click(Cell),
    /// The removal of any cells.
    Remove(Vec<Cell>),
}

/// All that an engine can say about a move and the board after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReply {
    /// The tiles connected to a clicked cell, and what the click did.
    pub click: Option<(Vec<Cell>, Outcome)>,
    /// The points of this move.
    pub points: i64,
    /// The groups of two or more.
    pub groups: Vec<Group>,
    largest: Option<Group>,
    /// Whether no move is left.
    pub is_over: bool,
    remaining: usize,
    pub(super) score: i64,
    final_score: i64,
}

impl MoveReply {
    /// Returns the score so far, with the closing bonus or penalty once the game is over.
    pub fn total(&self) -> i64 {
        if self.is_over { self.final_score } else { self.score }
    }
}

impl Move {
    /// Returns its verb in a script's text, and its cells.
    pub(super) fn parts(&self) -> (&'static str, &[Cell]) {
        match self {
            Self::Click(cell) => ("click", std::slice::from_ref(cell)),
            Self::Remove(cells) => ("remove", cells),
        }
    }

    pub(super) fn moved(&self, cut: &Cut) -> Self {
        match self {
            Self::Click(cell) => Self::Click(cut.map_cell(*cell)),
            Self::Remove(cells) => Self::Remove(cells.iter().map(|&at| cut.map_cell(at)).collect()),
        }
    }

    pub(super) fn apply(
        &self,
        game: &mut Reference,
        watch: impl FnMut(Step, &dyn Tiles),
    ) -> Option<(Vec<Cell>, Outcome)> {
        match self {
            Self::Click(cell) => return Some((game.group_cells(*cell), game.click(*cell, watch))),
            Self::Remove(cells) => game.remove(cells, watch),
        }
        None
    }
}

impl Action for Move {
    type Reply = MoveReply;

    fn marks(&self, _: &MoveReply) -> Marks {
        Marks::new(self.parts().1.iter().copied(), &[])
    }

    fn sentence(&self, reply: &MoveReply) -> String {
        let cells = self.parts().1;
        let left = counted(reply.remaining, "tile");
        let click = |result: &str| {
            format!("a click on row {}, column {} {result}", cells[0].row + 1, cells[0].column + 1)
        };
        let done = match reply.click {
            Some((_, Outcome::Removed(group))) => click(&format!("removes {} tiles", group.size)),
            Some(_) => click("removes nothing"),
            None => format!("the move empties {}", counted(cells.len(), "cell")),
        };
        if reply.is_over {
            return format!("{done}, and {}", ending(reply.final_score, reply.remaining));
        }
        format!("{done}, which leaves {left} and {}", counted(reply.groups.len(), "group"))
    }
}

/// Says how a game ends, as part of a sentence.
pub(super) fn ending(score: i64, remaining: usize) -> String {
    format!("the game ends on {} with {} left", counted(score, "point"), counted(remaining, "tile"))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Click(cell) => {
                write!(f, "click row {}, column {}", cell.row + 1, cell.column + 1)
            }
            Self::Remove(cells) => write!(f, "remove {} cell(s)", cells.len()),
        }
    }
}

impl fmt::Display for MoveReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.click {
            Some((_, Outcome::Empty)) => write!(f, "no tile; ")?,
            Some((_, Outcome::Single)) => write!(f, "a lone tile; ")?,
            Some((_, Outcome::Removed(group))) => write!(f, "{} tiles; ", group.size)?,
            None => {}
        }
        match self.is_over {
            true => write!(f, "the game ends on {} with {} left", self.final_score, self.remaining),
            false => write!(f, "{} left, with {} group(s)", self.remaining, self.groups.len()),
        }
    }
}

impl Player<Move> for Reference {
    fn play(&mut self, step: &Move, watch: Option<Watch<'_>>) -> MoveReply {
        let before = self.score();
        let click = step.apply(self, or_no_op(watch));
        let groups = self.groups();
        MoveReply {
            click,
            points: self.score() - before,
            is_over: groups.is_empty(),
            largest: groups.iter().copied().min_by_key(|group| Reverse(group.size)),
            groups,
            remaining: self.grid().tile_count(),
            score: self.score(),
            final_score: self.final_score(),
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}

impl Player<Move> for Board {
    fn play(&mut self, step: &Move, watch: Option<Watch<'_>>) -> MoveReply {
        let before = self.score();
        let mut click = None;
        match (step, watch) {
            (&Move::Click(cell), None) => click = Some((self.group_cells(cell), self.click(cell))),
            (&Move::Click(cell), Some(watch)) => {
                click = Some((self.group_cells(cell), self.click_with(cell, watch)));
            }
            (Move::Remove(cells), None) => self.remove(cells),
            (Move::Remove(cells), Some(watch)) => self.remove_with(cells, watch),
        }
        MoveReply {
            click,
            points: self.score() - before,
            groups: self.groups().collect(),
            largest: self.largest_group(),
            is_over: self.is_over(),
            remaining: self.remaining(),
            score: self.score(),
            final_score: self.final_score(),
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

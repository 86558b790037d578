//! Compares any clicks or removals, under any rules. After each move both engines are asked all
//! that a bot can ask, and at the end a random game may be played out.

use std::cmp::Reverse;
use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::samegame::{Group, Outcome, Rules};
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Grid, Position, ReadError, Tiles, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_reference::samegame::Game as Reference;

use super::fuzz;
use super::{common_coverage, cover_gravity, read_board, solver_api, write_board};
use crate::harness::coverage::{GROUP, GROUP_COUNT, SCORE};

use super::generate;
use crate::draw::{Marks, Story, Style, counted};
use crate::game::Game;
use crate::games::popstar;
use crate::generate::{Choices, boards};
use crate::harness::lockstep::{Action, Lineup, Lockstep, Player, Watch, or_no_op};
use crate::harness::shrink::{self, Cut};
use crate::harness::{Case, Mismatch, Property, Session, solo};

/// A board and moves on it. Its text is the rules' name, the board, and a line for each move, with
/// cells as `row column`, from 1 at the bottom left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub(crate) rules: Rules,
    pub(crate) board: Position,
    pub(crate) moves: Vec<Move>,
    /// The seed of a random game to play after the moves.
    pub(super) playout: Option<u64>,
}

/// A move of a [`Script`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    click: Option<(Vec<Cell>, Outcome)>,
    groups: Vec<Group>,
    largest: Option<Group>,
    is_over: bool,
    remaining: usize,
    score: i64,
    final_score: i64,
}

/// The property that both engines agree on any play, under every rule set.
pub struct FreePlay;

/// The property that both engines settle any set of holes alike, groups or not.
pub struct Gravity;

impl Property for FreePlay {
    type Case = Script;
    const NAME: &'static str = "samegame-play";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 15_000;
    const MOST_FUZZ_WORK: usize = 7_000;

    fn coverage_points() -> Vec<&'static str> {
        let rules = Rules::ALL.iter().map(|rules| rules.name());
        common_coverage().chain(rules).chain(["playout"]).collect()
    }

    fn generate(choices: &mut Choices<'_>) -> Script {
        generate::free_play(choices)
    }

    fn from_bytes(bytes: &[u8]) -> Script {
        fuzz::free_play(&mut Unstructured::new(bytes))
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::free_play_seed(choices)
    }
}

impl Property for Gravity {
    type Case = Script;
    const NAME: &'static str = "gravity";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 30_000;
    const MOST_FUZZ_WORK: usize = 7_000;

    fn coverage_points() -> Vec<&'static str> {
        common_coverage().collect()
    }

    fn generate(choices: &mut Choices<'_>) -> Script {
        generate::removals(choices)
    }

    fn from_bytes(bytes: &[u8]) -> Script {
        fuzz::removals(&mut Unstructured::new(bytes))
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::removals_seed(choices)
    }
}

impl Script {
    /// Makes the script of these clicks on a board.
    pub fn of_clicks(board: Position, rules: Rules, clicks: &[Cell]) -> Self {
        Self {
            rules,
            board,
            moves: clicks.iter().copied().map(Move::Click).collect(),
            playout: None,
        }
    }

    /// Draws these clicks on a board. Both engines play them, unless the board has more than 4,096
    /// cells. The fast one alone then does, so that a click costs little more than its picture.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree.
    pub fn story_of_clicks(
        board: &Position,
        rules: Rules,
        clicks: &[Cell],
    ) -> Result<Story, Mismatch> {
        if !solo::is_large(board.grid()) {
            return Self::of_clicks(board.clone(), rules, clicks).story(0..usize::MAX);
        }
        let mut game = Board::new(board).with_rules(rules);
        let mut scenes = Vec::new();
        for (number, &cell) in (1..).zip(clicks) {
            scenes.push(popstar::Move(cell.into()).draw_alone(&mut game, number));
        }
        if let Some(last) = scenes.last_mut().filter(|_| game.is_over()) {
            let points = counted(game.final_score(), "point");
            let left = counted(game.remaining(), "tile");
            last.sentence += &format!(" The game ends on {points} with {left} left.");
            last.score = Some(game.final_score());
        }
        Ok(Story::of_scenes(scenes))
    }
}

impl Case for Script {
    type Subject = Lineup<(Position, Rules), Move>;
    const SHIPPED: &'static Self::Subject = &|(board, rules)| super::contenders(board, *rules);

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::without_headings(text)?;
        let name = scanner.word()?;
        let rules = Rules::ALL.iter().copied().find(|rules| rules.name().as_bytes() == name);
        let rules = rules.ok_or_else(|| scanner.unexpected("the name of the rules"))?;
        let mut script = Self::of_clicks(read_board(&mut scanner)?, rules, &[]);
        let cell = |scanner: &mut Scanner<'_>| {
            let row = scanner.count(1..=usize::MAX, "a row")? - 1;
            Ok::<_, ReadError>(Cell::new(scanner.count(1..=usize::MAX, "a column")? - 1, row))
        };
        loop {
            match scanner.word()? {
                b"" => return Ok(script),
                b"click" => script.moves.push(Move::Click(cell(&mut scanner)?)),
                b"remove" => {
                    let mut cells = Vec::new();
                    while scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
                        cells.push(cell(&mut scanner)?);
                    }
                    script.moves.push(Move::Remove(cells));
                }
                b"playout" => {
                    script.playout = Some(scanner.number(0..=i64::MAX, "a seed")? as u64);
                    return scanner.expect_end("the playout").map(|()| script);
                }
                _ => return Err(scanner.unexpected("`click`, `remove` or `playout`")),
            }
        }
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let with =
            |grid: &Grid, moves| Self { board: boards::settled(grid), moves, ..self.clone() };
        let grid = self.board.grid();
        let shorter = self.playout.map(|_| Self { playout: None, ..self.clone() });
        let fewer = shrink::sublists(&self.moves).map(move |moves| with(grid, moves));
        let first_played = self.moves.split_first().map(|(first, rest)| {
            let mut game = Reference::new(&self.board, self.rules);
            first.apply(&mut game, unwatched);
            with(game.grid(), rest.to_vec())
        });
        let smaller = Cut::all(grid).map(move |cut| {
            with(&cut.apply(grid), self.moves.iter().map(|step| step.moved(&cut)).collect())
        });
        let fewer_holes = shrink::list(&self.moves, |step| {
            let cells = if let Move::Remove(cells) = step { &cells[..] } else { &[] };
            shrink::sublists(cells).map(Move::Remove)
        });
        let simpler = shrink::repaints(grid).map(move |grid| with(&grid, self.moves.clone()));
        (shorter.into_iter().chain(fewer).chain(first_played).chain(smaller))
            .chain(fewer_holes.map(move |moves| with(grid, moves)))
            .chain(simpler)
    }

    fn compare(&self, lineup: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        session.cover(self.rules.name());
        let mut reference = Reference::new(&self.board, self.rules);
        let contenders = lineup(&(self.board.clone(), self.rules));
        let mut game =
            Lockstep::new(self.board.grid(), Style::Numbers, &mut reference, contenders, session)?;
        for step in &self.moves {
            let reply = game.play(step)?;
            cover_gravity(&mut game);
            game.session.cover_bits(GROUP, reply.click.as_ref().map_or(0, |click| click.0.len()));
            game.session.cover_bits(GROUP_COUNT, reply.groups.len());
            game.session.cover_bits(SCORE, reply.score);
            game.add_score_to_scene(if reply.is_over { reply.final_score } else { reply.score });
        }
        self.playout.map_or(Ok(()), |seed| solver_api::check(self, &reference, seed, session))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.rules.name())?;
        write_board(f, &self.board)?;
        for step in &self.moves {
            let (verb, cells) = step.parts();
            let cells: Vec<_> =
                cells.iter().map(|cell| format!(" {} {}", cell.row + 1, cell.column + 1)).collect();
            writeln!(f, "{verb}{}", cells.join(","))?;
        }
        self.playout.iter().try_for_each(|seed| writeln!(f, "playout {seed}"))
    }
}

impl Move {
    fn parts(&self) -> (&'static str, &[Cell]) {
        match self {
            Self::Click(cell) => ("click", std::slice::from_ref(cell)),
            Self::Remove(cells) => ("remove", cells),
        }
    }

    fn moved(&self, cut: &Cut) -> Self {
        match self {
            Self::Click(cell) => Self::Click(cut.map_cell(*cell)),
            Self::Remove(cells) => {
                Self::Remove(cells.iter().map(|&cell| cut.map_cell(cell)).collect())
            }
        }
    }

    pub(super) fn apply(
        &self,
        game: &mut Reference,
        watch: impl FnMut(tilefall_core::Step, &dyn Tiles),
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
        match reply.is_over {
            true => format!(
                "{done}, and the game ends on {} with {left} left",
                counted(reply.final_score, "point")
            ),
            false => {
                format!("{done}, which leaves {left} and {}", counted(reply.groups.len(), "group"))
            }
        }
    }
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
        let click = step.apply(self, or_no_op(watch));
        let groups = self.groups();
        MoveReply {
            click,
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

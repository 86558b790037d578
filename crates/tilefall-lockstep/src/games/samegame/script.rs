//! Compares any clicks or removals, under any rules. After each move both engines are asked all
//! that a bot can ask, and at the end a random game may be played out.

use std::fmt;

use tilefall_core::samegame::Rules;
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Grid, Position, ReadError, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_reference::samegame::Game as Reference;

use super::backends::{self, cover_gravity};
use super::text::{read_board, write_board};
use super::turn::Move;
use super::{rules, solver_api};
use crate::games::popstar;
use crate::generate::boards;
use crate::harness::coverage::{GROUP, GROUP_COUNT, SCORE};
use crate::harness::shrink::{self, Cut};
use crate::harness::{Case, Engines, Lockstep, Mismatch, Session, solo};
use tilefall_draw::{Story, Style, counted};

/// A board and moves on it. Its text is the rules, the board, and a line for each move, with
/// cells as `row column`, from 1 at the bottom left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// How it is scored.
    pub rules: Rules,
    /// The board at the start.
    pub board: Position,
    /// The moves.
    pub moves: Vec<Move>,
    /// The seed of a random game to play after the moves.
    pub(super) playout: Option<u64>,
}

impl Script {
    /// Makes the script of these clicks on a board.
    pub fn of_clicks(board: Position, rules: Rules, clicks: &[Cell]) -> Self {
        let moves = clicks.iter().copied().map(Move::Click).collect();
        Self { rules, board, moves, playout: None }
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
    type Subject = Engines<(Position, Rules), Move>;
    const SHIPPED: &'static Self::Subject = &|(board, rules)| backends::engines(board, *rules);

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::without_headings(text)?;
        let name = scanner.word()?;
        let rules = Rules::ALL.iter().copied().find(|rules| rules.name().as_bytes() == name);
        let mut text =
            rules.ok_or_else(|| scanner.unexpected("the name of the rules"))?.to_string();
        let place = scanner.place();
        while scanner.peek()? == Some(b'-') {
            for _ in 0..2 {
                text += &format!(" {}", String::from_utf8_lossy(scanner.word()?));
            }
        }
        let refuse = |error| ReadError::at(place, "rules", format!("that {error}"));
        let rules: Rules = text.parse().map_err(refuse)?;
        let mut script = Self::of_clicks(read_board(&mut scanner)?, rules, &[]);
        rules.check_tiles(script.board.grid().tile_count()).map_err(refuse)?;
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
        // A cut may take away the tile that was clicked, where another would show the fault as well.
        let is_tiny = matches!(self.moves[..], [Move::Click(_)]) && grid.tile_count() <= 12;
        let clicked_elsewhere = Cut::all(grid).filter(move |_| is_tiny).flat_map(move |cut| {
            let grid = cut.apply(grid);
            Vec::from_iter(grid.tiles().map(|cell| with(&grid, vec![Move::Click(cell)])))
        });
        let fewer_holes = shrink::list(&self.moves, |step| {
            let cells = if let Move::Remove(cells) = step { &cells[..] } else { &[] };
            shrink::sublists(cells).map(Move::Remove)
        });
        let simpler = shrink::repaints(grid).map(move |grid| with(&grid, self.moves.clone()));
        let fewer_holes = fewer_holes.map(move |moves| with(grid, moves));
        let named = Some(self.rules.base()).filter(|&named| named != self.rules);
        let named = named.map(|rules| Self { rules, ..self.clone() });
        let boldest = shorter.into_iter().chain(named).chain(fewer).chain(first_played);
        boldest.chain(smaller).chain(fewer_holes).chain(simpler).chain(clicked_elsewhere)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let mut is_over = false;
        let mut reference = Reference::new(&self.board, self.rules);
        let engines = engines(&(self.board.clone(), self.rules));
        let mut game =
            Lockstep::new(self.board.grid(), Style::Numbers, &mut reference, engines, session)?;
        for step in &self.moves {
            let reply = game.play(step)?;
            cover_gravity(&mut game);
            game.session.cover_bits(GROUP, reply.click.as_ref().map_or(0, |click| click.0.len()));
            game.session.cover_bits(GROUP_COUNT, reply.groups.len());
            game.session.cover_bits(SCORE, reply.score);
            game.add_score_to_scene(reply.total());
            is_over = reply.is_over;
        }
        rules::cover(self.rules, is_over.then(|| reference.grid().tile_count()), session);
        let Some(seed) = self.playout else { return Ok(()) };
        solver_api::check(&self.board, self.rules, &self.moves, &reference, seed, session)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.rules)?;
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

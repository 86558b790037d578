//! Compares every Shisen-Sho removal with its path and its fall, every undo, and every list of pairs.

use std::fmt;

use tilefall_core::link::{Path, Query};
use tilefall_core::shisen::{Deal, Direction, MAX_SIDE, Rules};
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Colour, EMPTY, Grid, ReadError, Step, unwatched};
use tilefall_engine::shisen::Board;
use tilefall_reference::shisen::Game as Reference;

use super::turn::{Move, Reply, Turn, Undoable};
use crate::games::link::oracle::TURNS_COVERAGE;
use crate::games::link::path::is_in_margin;
use crate::games::value;
use crate::harness::shrink::{self, Cut};
use crate::harness::{Case, Engines, InProcess, Lockstep, Mismatch, Session};
use tilefall_draw::Style;

pub(super) const LARGEST: &str = "62x62 board";
/// The coverage point for taking back a removal while 256 or more are on record.
pub(super) const DEEP_UNDO: &str = "undo after 256 removals";

/// These are in the order of [`Direction::ALL`].
pub(super) const FALLS: [&str; 4] =
    ["tiles fell down", "tiles fell up", "tiles fell left", "tiles fell right"];
/// The coverage points of walls.
pub const WALL_COVERAGE: [&str; 3] =
    ["wall in the way", "two walls refused", "tile fell on a wall"];

/// What may follow the grid in a script's text.
const KEYWORDS: &str =
    "`margin`, `gravity`, a direction, `wall`, `query`, `remove`, `undo` or `list`";

/// A deal and moves on it. Its text is `board ROWS COLUMNS`, the grid, `margin` and `gravity` if
/// they are on, a direction other than down, `wall COLOUR` if it has one, and a line for each move, with cells as `row column`, from 1 at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The board and the rules.
    pub deal: Deal,
    /// The moves, of which any may be refused.
    pub moves: Vec<Move>,
}

impl Script {
    /// Makes the script that removes these pairs from a deal.
    pub fn of_pairs(deal: Deal, pairs: &[Query]) -> Self {
        Self { deal, moves: pairs.iter().copied().map(Move::Remove).collect() }
    }

    /// Checks how the engine's board compares, hashes and prints once the moves have left `end`.
    fn check_identity(&self, end: &Grid, session: &mut Session) -> Result<(), Mismatch> {
        let mut board = Board::new(&self.deal);
        for &step in &self.moves {
            match step {
                Move::Remove(pair) => _ = board.remove(pair),
                Move::Undo => _ = board.undo(),
                Move::Query(_) | Move::List => {}
            }
        }
        let rules = self.deal.rules();
        let parsed = value::reparsed("engine", &board)?;
        // The text gives a wall no number.
        let shown = |grid: &Grid, rules: Rules| {
            let colours =
                grid.rows().map(|row| row.iter().map(|&c| (Some(c) != rules.wall).then_some(c)));
            Vec::from_iter(colours.map(Vec::from_iter))
        };
        let expected = ((shown(end, rules), Rules::default()), rules);
        let parsed_rules = parsed.rules().with_wall(None);
        let actual = ((shown(parsed.grid(), parsed.rules()), parsed_rules), board.rules());
        let is_parsed_alike = (parsed.grid(), parsed.rules()) == (end, rules);
        session.expect_equal("engine", "the parsed text, and the rules", &expected, &actual)?;
        let new = |rules| Board::new(&deal_of(end, rules));
        let others = [
            ("a new board of its tiles", new(rules), true),
            ("the board before the moves", Board::new(&self.deal), self.deal.grid() == end),
            ("a board with the other margin", new(rules.with_margin(!rules.margin)), false),
            ("what it saves and loads as", value::reloaded("engine", &board)?, true),
            ("what its text parses as", parsed, is_parsed_alike),
        ];
        value::check_identity("engine", &board, &others, session)
    }

    /// Makes the script of these moves on a grid. With gravity, the grid falls first.
    pub fn on(grid: &Grid, rules: Rules, moves: Vec<Move>) -> Self {
        Self { deal: deal_of(grid, rules), moves }
    }
}

fn deal_of(grid: &Grid, rules: Rules) -> Deal {
    let mut grid = grid.clone();
    if let Some(direction) = rules.gravity {
        let mut cells = Vec::from_iter(grid.cells());
        if matches!(direction, Direction::Up | Direction::Right) {
            cells.reverse();
        }
        for mut cell in cells {
            while let next = direction.moved(cell, 1)
                && rules.is_tile(grid[cell])
                && grid.contains(next)
                && grid[next] == EMPTY
            {
                grid[next] = std::mem::take(&mut grid[cell]);
                cell = next;
            }
        }
    }
    Deal::new(grid, rules).expect("the grid is small enough, and has fallen")
}

impl Case for Script {
    type Subject = Engines<Deal, Turn>;
    const SHIPPED: &'static Self::Subject =
        &|deal| InProcess::watched_and_unwatched("engine", Board::new(deal));

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::without_headings(text)?;
        if scanner.word()? != b"board" {
            return Err(scanner.unexpected("`board`"));
        }
        let place = scanner.place();
        let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
        let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
        let grid = scanner.grid(width, height)?;
        // The text names each option that is on.
        let mut rules = Rules::default().with_margin(false);
        let mut moves = Vec::new();
        let cell = |scanner: &mut Scanner<'_>| {
            let row = height - scanner.count(1..=height, "a row")?;
            Ok::<_, ReadError>(Cell::new(scanner.count(1..=width, "a column")? - 1, row))
        };
        let pair = |scanner: &mut Scanner<'_>| {
            Ok::<_, ReadError>(Query { from: cell(scanner)?, to: cell(scanner)? })
        };
        loop {
            match scanner.word()? {
                b"" => break,
                b"margin" => rules.margin = true,
                b"gravity" => rules.gravity = Some(Direction::Down),
                b"up" => rules.gravity = Some(Direction::Up),
                b"left" => rules.gravity = Some(Direction::Left),
                b"right" => rules.gravity = Some(Direction::Right),
                b"wall" => {
                    let colours = 1..=Colour::MAX.into();
                    rules.wall = Some(scanner.number(colours, "a colour")? as Colour);
                }
                b"query" => moves.push(Move::Query(pair(&mut scanner)?)),
                b"remove" => moves.push(Move::Remove(pair(&mut scanner)?)),
                b"undo" => moves.push(Move::Undo),
                b"list" => moves.push(Move::List),
                _ => return Err(scanner.unexpected(KEYWORDS)),
            }
        }
        let deal = Deal::new(grid, rules)
            .map_err(|fault| ReadError::at(place, "a deal", format!("that {fault}")))?;
        Ok(Self { deal, moves })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let grid = self.deal.grid();
        let rules = self.deal.rules();
        let fewer = shrink::sublists(&self.moves).map(move |moves| Self::on(grid, rules, moves));
        let first_played = self.moves.split_first().map(|(&first, rest)| {
            let mut game = Undoable::new(&self.deal);
            game.apply(first, unwatched);
            Self::on(game.latest().grid(), rules, rest.to_vec())
        });
        let plainer = [rules.with_gravity(false), rules.with_margin(false), rules.with_wall(None)]
            .into_iter();
        let plainer = plainer
            .filter(move |&plainer| plainer != rules)
            .map(|rules| Self::on(grid, rules, self.moves.clone()));
        let smaller = Cut::all(grid).map(move |cut| {
            let moved = |step: &Move| step.moved(|cell| cut.map_cell(cell));
            Self::on(&cut.apply(grid), rules, self.moves.iter().map(moved).collect())
        });
        let simpler =
            shrink::repaints(grid).map(move |grid| Self::on(&grid, rules, self.moves.clone()));
        fewer.chain(first_played).chain(plainer).chain(smaller).chain(simpler)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let grid = self.deal.grid();
        let mut reference = Undoable::new(&self.deal);
        session.cover_if(grid.width().max(grid.height()) == MAX_SIDE, "longest side");
        session.cover_if(grid.width().min(grid.height()) == MAX_SIDE, LARGEST);
        let rules = self.deal.rules();
        let engines = engines(&self.deal);
        let tiles = reference.latest().remaining();
        let style = rules.wall.map_or(Style::NumbersFromTop, Style::Walled);
        let mut game = Lockstep::new(grid, style, &mut reference, engines, session)?;
        for &step in &self.moves {
            let mut reply =
                game.play(&Turn { step, height: grid.height(), margin: rules.margin })?;
            game.session.work += reply.pairs.as_ref().map_or(0, |_| tiles * tiles);
            // The reference gives no path, so for an engine that gives none our own says what kind it is.
            if let (Move::Query(pair), None, true) = (step, reply.path, reply.done) {
                reply.path = Board::new(&deal_of(game.board(), rules)).path(pair);
            }
            cover(&mut game, step, &reply, tiles);
            cover_variants(&mut game, step, &reply, rules);
        }
        if session.is_outside_engine {
            return Ok(());
        }
        self.check_identity(reference.latest().grid(), session)
    }
}

/// Counts what the latest move did, in a game that was dealt this many tiles.
fn cover(game: &mut Lockstep<'_, Turn>, step: Move, reply: &Reply, tiles: usize) {
    let fell = game.board_after(Step::Pop).is_some_and(|popped| popped != game.board());
    let mut points = reply.path.iter().flat_map(Path::points);
    let is_outside = points.any(|&point| is_in_margin(game.board(), point));
    let session = &mut game.session;
    session.cover_if(fell, "tiles fell");
    session.cover_if(is_outside, "path in the margin");
    session.cover_if(reply.done && reply.remaining == 0, "cleared board");
    match (step, reply.path) {
        (_, Some(path)) => session.cover(TURNS_COVERAGE[path.turns()]),
        (Move::Query(_) | Move::Remove(_), None) => session.cover_if(!reply.done, "refused pair"),
        (Move::Undo, None) => {
            session.cover_if(reply.done, "undo");
            session.cover_if(reply.done && tiles - reply.remaining >= 2 * 255, DEEP_UNDO);
        }
        (Move::List, None) => session.cover_if(reply.pairs == Some(Vec::new()), "no pair left"),
    }
}

/// Counts which way the tiles fell, and what the walls did.
fn cover_variants(game: &mut Lockstep<'_, Turn>, step: Move, reply: &Reply, rules: Rules) {
    let [in_the_way, refused, landed] = WALL_COVERAGE;
    let board = game.board();
    let is_wall = |cell| rules.wall == Some(board.get(cell));
    let mut points = Vec::new();
    if let Some(direction) = rules.gravity
        && let Some(popped) = game.board_after(Step::Pop).filter(|&popped| popped != board)
    {
        points.push(FALLS[direction as usize]);
        let has_landed = |cell| popped[cell] != board[cell] && is_wall(direction.moved(cell, 1));
        points.extend((rules.wall.is_some() && board.cells().any(has_landed)).then_some(landed));
    }
    if let Some(pair) = step.pair().filter(|_| rules.wall.is_some() && !reply.done) {
        points.extend(
            (pair.from != pair.to && is_wall(pair.from) && is_wall(pair.to)).then_some(refused),
        );
        let open = |cell| if is_wall(cell) { EMPTY } else { board[cell] };
        let open = Grid::from_fn(board.width(), board.height(), open);
        let game = Reference::new(&deal_of(&open, rules.with_gravity(false)));
        points.extend(game.is_legal(pair).then_some(in_the_way));
    }
    points.into_iter().for_each(|point| game.session.cover(point));
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.deal.grid();
        let rules = self.deal.rules();
        write!(f, "board {} {}\n{grid}", grid.height(), grid.width())?;
        f.write_str(if rules.margin { "margin\n" } else { "" })?;
        match rules.gravity {
            Some(Direction::Down) => writeln!(f, "gravity")?,
            Some(direction) => writeln!(f, "gravity {direction}")?,
            None => {}
        }
        rules.wall.iter().try_for_each(|colour| writeln!(f, "wall {colour}"))?;
        self.moves.iter().try_for_each(|step| match step {
            Move::Query(pair) | Move::Remove(pair) => {
                let verb = if matches!(step, Move::Query(_)) { "query" } else { "remove" };
                let [row1, column1, row2, column2] = pair.judge_numbers(grid.height());
                writeln!(f, "{verb} {row1} {column1}, {row2} {column2}")
            }
            Move::Undo => writeln!(f, "undo"),
            Move::List => writeln!(f, "list"),
        })
    }
}

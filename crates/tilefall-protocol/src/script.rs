//! What requests mean in the engines' own types, and the way back.

use tilefall_core::link::Query;
use tilefall_core::puyo::{self, Target};
use tilefall_core::samegame::Rules;
use tilefall_core::shisen::Deal;
use tilefall_core::tsu::{self, Event, Layout, Placement, Puyo, Rotation};
use tilefall_core::{Cell, Colour, Game, Grid, MAX_SIDE, Position, Tiles};
use tilefall_lockstep::games;
use tilefall_lockstep::harness::Case;

use crate::message::{Load, Request, VERSION, rows_of};

/// A board and moves on it, as a case of the property that checks our own engine on its game.
#[derive(Clone)]
pub(crate) enum Script {
    Samegame(games::samegame::Script),
    Tsu(games::tsu::Round),
    Puyo(games::puyo::Replay),
    Link(games::shisen::Script),
}

/// A move that the protocol has a request for.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Click(Cell),
    Tsu(tsu::Move),
    Puyo(puyo::Pair),
    Query(Query),
    Remove(Query),
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

impl Script {
    pub(crate) fn samegame(board: Position, rules: Rules) -> Self {
        Self::Samegame(games::samegame::Script::of_clicks(board, rules, &[]))
    }

    pub(crate) fn tsu(layout: Layout, rules: tsu::Rules) -> Self {
        Self::Tsu(games::tsu::Round::new(layout, Vec::new()).under(rules))
    }

    pub(crate) fn puyo(start: Target) -> Self {
        Self::Puyo(games::puyo::Replay { start, pairs: Vec::new() })
    }

    pub(crate) fn link(deal: Deal) -> Self {
        Self::Link(games::shisen::Script::of_pairs(deal, &[]))
    }

    /// Reads a `load` as a game with no moves yet, or says why it starts none.
    pub(crate) fn of(load: &Load) -> Result<Self, String> {
        if let Some(version) = load.version.filter(|&version| version != VERSION) {
            return Err(format!("version {version} is not known; this is version {VERSION}"));
        }
        let grid = Grid::from_rows(&load.board).map_err(text)?;
        if ![grid.width(), grid.height()].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("a board has 1 to {MAX_SIDE} rows and columns"));
        }
        let game =
            load.game.parse().map_err(|known| format!("`{}` is no game: {known}", load.game))?;
        match game {
            Game::Samegame | Game::Popstar => {
                let own = if game == Game::Popstar { Rules::Popstar } else { Rules::Standard };
                let rules = load.samegame_rules(own)?;
                rules.check_tiles(grid.tile_count()).map_err(text)?;
                Ok(Self::samegame(Position::new(grid).map_err(text)?, rules))
            }
            Game::Tsu => {
                let fits = grid.width() == tsu::WIDTH && grid.height() <= tsu::HEIGHT;
                let layout = Layout::of(&grid)
                    .filter(|_| fits)
                    .ok_or("a Tsu board has 13 rows of 6 cells, from 0 to 6")?;
                let mut field = tilefall_reference::tsu::Field::new(&layout);
                let is_at_rest = *field.grid() == layout.to_grid() && field.resolve().links == 0;
                if !is_at_rest {
                    return Err("a puyo on the board floats or would pop".into());
                }
                Ok(Self::tsu(layout, load.tsu_rules().map_err(text)?))
            }
            Game::Puyo => Ok(Self::puyo(Target::new(grid, Colour::MAX).map_err(text)?)),
            Game::Link => Ok(Self::link(Deal::new(grid, load.link_rules()?).map_err(text)?)),
        }
    }

    /// Returns the board before the first move.
    pub(crate) fn board(&self) -> &dyn Tiles {
        match self {
            Self::Samegame(script) => script.board.grid(),
            Self::Tsu(round) => &round.layout,
            Self::Puyo(replay) => replay.start.grid(),
            Self::Link(script) => script.deal.grid(),
        }
    }

    /// Lists the keys that the reply to a request of this game may have.
    pub(crate) fn keys_of(&self, request: &Request) -> impl Iterator<Item = &'static str> + use<> {
        let (of_move, of_position): (&[_], &[_]) = match self {
            Self::Samegame(_) => (&["removed", "score"], &["board", "moves", "finished", "total"]),
            Self::Tsu(_) => (&["chains", "score"], &["board", "lost"]),
            Self::Puyo(_) => (&["chains"], &["board"]),
            Self::Link(_) => (&["linked", "path"], &["board", "pairs"]),
        };
        let has_move_keys = !matches!(request, Request::Load(_) | Request::Remove { .. });
        of_move.iter().filter(move |_| has_move_keys).chain(of_position).copied()
    }

    /// Whether it is a SameGame whose board has no move from the start.
    pub(crate) fn is_finished_when_loaded(&self) -> bool {
        let Self::Samegame(script) = self else { return false };
        let grid = script.board.grid();
        !grid.tiles().any(|cell| games::samegame::generate::is_legal_click(grid, cell))
    }

    /// Lists its moves, without those that the protocol lacks, such as an undo.
    pub(crate) fn moves(&self) -> Vec<Move> {
        let click = |step: &_| match *step {
            games::samegame::Move::Click(cell) => Some(Move::Click(cell)),
            games::samegame::Move::Remove(_) => None,
        };
        let dropped = |event: &_| match *event {
            Event::Move(dropped) => Some(Move::Tsu(dropped)),
            _ => None,
        };
        let pair = |step: &_| match *step {
            games::shisen::Move::Query(pair) => Some(Move::Query(pair)),
            games::shisen::Move::Remove(pair) => Some(Move::Remove(pair)),
            games::shisen::Move::Undo | games::shisen::Move::List => None,
        };
        match self {
            Self::Samegame(script) => script.moves.iter().filter_map(click).collect(),
            Self::Tsu(round) => round.events.iter().filter_map(dropped).collect(),
            Self::Puyo(replay) => replay.pairs.iter().copied().map(Move::Puyo).collect(),
            Self::Link(script) => script.moves.iter().filter_map(pair).collect(),
        }
    }

    /// Adds a move, which must be one of its game.
    pub(crate) fn push(&mut self, step: Move) {
        use games::samegame::Move::Click;
        use games::shisen::Move::{Query, Remove};
        match (self, step) {
            (Self::Samegame(script), Move::Click(cell)) => script.moves.push(Click(cell)),
            (Self::Tsu(round), Move::Tsu(dropped)) => round.events.push(Event::Move(dropped)),
            (Self::Puyo(replay), Move::Puyo(pair)) => replay.pairs.push(pair),
            (Self::Link(script), Move::Query(pair)) => script.moves.push(Query(pair)),
            (Self::Link(script), Move::Remove(pair)) => script.moves.push(Remove(pair)),
            _ => unreachable!("the move is of another game"),
        }
    }

    pub(crate) fn shrinks(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        match self {
            Self::Samegame(case) => Box::new(case.shrinks().map(Self::Samegame)),
            Self::Tsu(case) => Box::new(case.shrinks().map(Self::Tsu)),
            Self::Puyo(case) => Box::new(case.shrinks().map(Self::Puyo)),
            Self::Link(case) => Box::new(case.shrinks().map(Self::Link)),
        }
    }

    /// Writes the request that starts it.
    pub(crate) fn to_load(&self) -> Request {
        let load = |game: Game| Load {
            version: Some(VERSION),
            game: game.name().into(),
            board: rows_of(self.board()),
            ..Load::default()
        };
        Request::Load(Box::new(match self {
            Self::Samegame(script) => load(Game::Samegame).with_samegame_rules(script.rules),
            Self::Tsu(round) => load(Game::Tsu).with_tsu_rules(&round.rules),
            Self::Puyo(_) => load(Game::Puyo),
            Self::Link(script) => load(Game::Link).with_link_rules(script.deal.rules()),
        }))
    }

    /// Reads a request as a move of this game, or says why it is none.
    pub(crate) fn move_of(&self, request: &Request) -> Result<Move, String> {
        let width = self.board().width();
        let height = self.board().height();
        let cell = |[row, column]: [usize; 2]| match row < height && column < width {
            true => Ok(Cell::new(column, height - 1 - row)),
            false => Err(format!(
                "[{row},{column}] is off the board of {height} rows and {width} columns"
            )),
        };
        let pair = |from, to| match from == to {
            true => Err("`from` and `to` are the same cell".to_owned()),
            false => Ok(Query { from: cell(from)?, to: cell(to)? }),
        };
        let misses = || "the pair misses the field".to_owned();
        match (self, request) {
            (Self::Samegame(_), &Request::Click { cell: at }) => cell(at).map(Move::Click),
            (Self::Link(_), &Request::Query { from, to }) => pair(from, to).map(Move::Query),
            (Self::Link(_), &Request::Remove { from, to }) => pair(from, to).map(Move::Remove),
            (Self::Tsu(_), &Request::Drop { axis, child, column, rotation }) => {
                let puyo = |colour| Puyo::ALL.into_iter().find(|&puyo| puyo as Colour == colour);
                let (Some(axis), Some(child)) = (puyo(axis), puyo(child)) else {
                    return Err("a pair has the colours 1 to 5".into());
                };
                let placement = Placement::new(column, rotation).ok_or_else(misses)?;
                Ok(Move::Tsu(tsu::Move { pair: tsu::Pair { axis, child }, placement }))
            }
            (Self::Puyo(_), &Request::Drop { axis, child, column, rotation }) => {
                let reach = column.checked_add(usize::from(rotation == Rotation::Right));
                let leftmost = column.checked_sub(usize::from(rotation == Rotation::Left));
                let column = leftmost
                    .filter(|_| reach.is_some_and(|reach| reach < width))
                    .ok_or_else(misses)?;
                Ok(Move::Puyo(match rotation {
                    _ if axis.min(child) == 0 => return Err("a pair has colours from 1".into()),
                    Rotation::Up => puyo::Pair::Vertical { column, top: child, bottom: axis },
                    Rotation::Down => puyo::Pair::Vertical { column, top: axis, bottom: child },
                    Rotation::Right => puyo::Pair::Horizontal { column, left: axis, right: child },
                    Rotation::Left => puyo::Pair::Horizontal { column, left: child, right: axis },
                }))
            }
            _ => Err("the game that is loaded has no such move".into()),
        }
    }

    /// Writes a move of this game as a request, unless it is off the board or names one cell twice.
    pub(crate) fn request_of(&self, step: Move) -> Option<Request> {
        let board = self.board();
        let cell = |Cell { column, row }| {
            let is_inside = column < board.width() && row < board.height();
            is_inside.then(|| [board.height() - 1 - row, column])
        };
        Some(match step {
            Move::Click(clicked) => Request::Click { cell: cell(clicked)? },
            Move::Query(pair) | Move::Remove(pair) if pair.from == pair.to => return None,
            Move::Query(Query { from, to }) => Request::Query { from: cell(from)?, to: cell(to)? },
            Move::Remove(Query { from, to }) => {
                Request::Remove { from: cell(from)?, to: cell(to)? }
            }
            Move::Tsu(tsu::Move { pair, placement }) => Request::Drop {
                axis: pair.axis as Colour,
                child: pair.child as Colour,
                column: placement.column(),
                rotation: placement.rotation(),
            },
            Move::Puyo(pair) => drop_of(pair),
        })
    }
}

/// Writes the drop of a pair on the judge's field.
fn drop_of(pair: puyo::Pair) -> Request {
    use puyo::Pair::{Horizontal, Vertical};
    // Either half may be the axis. The colours choose, so that shrinking keeps the choice.
    let is_axis = |half: Colour, other: Colour| (half ^ (other >> 1)) % 2 == 1;
    let drop = |axis, child, column, rotation| Request::Drop { axis, child, column, rotation };
    match pair {
        Vertical { column, top, bottom } if is_axis(bottom, top) => {
            drop(bottom, top, column, Rotation::Up)
        }
        Vertical { column, top, bottom } => drop(top, bottom, column, Rotation::Down),
        Horizontal { column, left, right } if is_axis(left, right) => {
            drop(left, right, column, Rotation::Right)
        }
        Horizontal { column, left, right } => drop(right, left, column + 1, Rotation::Left),
    }
}

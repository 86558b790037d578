//! What requests mean in the engines' own types, and the way back.

use tilefall_core::link::Query;
use tilefall_core::puyo::{self, Target};
use tilefall_core::samegame::Rules;
use tilefall_core::shisen::{self, Deal};
use tilefall_core::tsu::{self, Layout, Placement, Puyo, Rotation};
use tilefall_core::{Cell, Colour, Game, Grid, MAX_SIDE, Position, Tiles};

use super::message::{Load, Request, VERSION, rows_of};

/// A game before its first move.
#[derive(Clone)]
pub(super) enum Start {
    Samegame(Position, Rules),
    Tsu(Layout),
    Puyo(Target),
    Link(Deal),
}

/// A move that fits its game's board.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Click(Cell),
    Tsu(tsu::Move),
    Puyo(puyo::Pair),
    Query(Query),
    Remove(Query),
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

impl Start {
    /// Reads a `load`, or says why it starts no game.
    pub(super) fn of(load: &Load) -> Result<Self, String> {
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
                let name = load.rules.as_deref().unwrap_or(own.name());
                let rules = Rules::ALL.iter().find(|rules| rules.name() == name);
                let rules = rules.ok_or_else(|| format!("the rules `{name}` are not known"))?;
                Ok(Self::Samegame(Position::new(grid).map_err(text)?, *rules))
            }
            Game::Tsu => {
                let fits = grid.width() == tsu::WIDTH && grid.height() <= tsu::HEIGHT;
                let layout = Layout::of(&grid)
                    .filter(|_| fits)
                    .ok_or("a Tsu board has 13 rows of 6 cells, from 0 to 6")?;
                let mut field = tilefall_reference::tsu::Field::new(&layout);
                let is_at_rest = *field.grid() == layout.to_grid() && field.resolve().links == 0;
                is_at_rest
                    .then_some(Self::Tsu(layout))
                    .ok_or_else(|| "a puyo on the board floats or would pop".into())
            }
            Game::Puyo => Ok(Self::Puyo(Target::new(grid, Colour::MAX).map_err(text)?)),
            Game::Link => {
                // In the protocol an option that is left out is off, whatever the default rules are.
                let [margin, gravity] = [load.margin, load.gravity].map(Option::unwrap_or_default);
                let rules = shisen::Rules::default().with_margin(margin).with_gravity(gravity);
                Ok(Self::Link(Deal::new(grid, rules).map_err(text)?))
            }
        }
    }

    pub(super) fn tiles(&self) -> &dyn Tiles {
        match self {
            Self::Samegame(position, _) => position.grid(),
            Self::Tsu(layout) => layout,
            Self::Puyo(target) => target.grid(),
            Self::Link(deal) => deal.grid(),
        }
    }

    pub(super) fn to_request(&self) -> Request {
        let load = |game: Game| Load {
            version: Some(VERSION),
            game: game.name().into(),
            board: rows_of(self.tiles()),
            ..Load::default()
        };
        Request::Load(match self {
            Self::Samegame(_, rules) => {
                Load { rules: Some(rules.name().into()), ..load(Game::Samegame) }
            }
            Self::Tsu(_) => load(Game::Tsu),
            Self::Puyo(_) => load(Game::Puyo),
            Self::Link(deal) => {
                let rules = deal.rules();
                Load {
                    margin: Some(rules.margin),
                    gravity: Some(rules.gravity),
                    ..load(Game::Link)
                }
            }
        })
    }

    /// Reads a request as a move of this game, or says why it is none.
    pub(super) fn move_of(&self, request: &Request) -> Result<Move, String> {
        let width = self.tiles().width();
        let height = self.tiles().height();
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
            (Self::Samegame(..), &Request::Click { cell: clicked }) => {
                cell(clicked).map(Move::Click)
            }
            (Self::Link(_), &Request::Query { from, to }) => pair(from, to).map(Move::Query),
            (Self::Link(_), &Request::Remove { from, to }) => pair(from, to).map(Move::Remove),
            (Self::Tsu(_), &Request::Drop { axis, child, column, rotation }) => {
                let puyo = |colour| {
                    Puyo::ALL
                        .into_iter()
                        .find(|&puyo| puyo as Colour == colour)
                        .ok_or("a pair has the colours 1 to 5")
                };
                let pair = tsu::Pair { axis: puyo(axis)?, child: puyo(child)? };
                Ok(Move::Tsu(tsu::Move {
                    pair,
                    placement: Placement::new(column, rotation).ok_or_else(misses)?,
                }))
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

    /// Writes a move of this game as a request. Its cells must be on the board.
    pub(super) fn request_of(&self, step: Move) -> Request {
        let cell = |cell: Cell| [self.tiles().height() - 1 - cell.row, cell.column];
        match step {
            Move::Click(clicked) => Request::Click { cell: cell(clicked) },
            Move::Query(Query { from, to }) => Request::Query { from: cell(from), to: cell(to) },
            Move::Remove(Query { from, to }) => Request::Remove { from: cell(from), to: cell(to) },
            Move::Tsu(tsu::Move { pair, placement }) => Request::Drop {
                axis: pair.axis as Colour,
                child: pair.child as Colour,
                column: placement.column(),
                rotation: placement.rotation(),
            },
            Move::Puyo(pair) => {
                let (column, axis, child, [first, turned], width) = match pair {
                    puyo::Pair::Vertical { column, top, bottom } => {
                        (column, bottom, top, [Rotation::Up, Rotation::Down], 0)
                    }
                    puyo::Pair::Horizontal { column, left, right } => {
                        (column, left, right, [Rotation::Right, Rotation::Left], 1)
                    }
                };
                // Either half may be the axis. The colours choose, so that shrinking keeps the choice.
                match (axis ^ child >> 1) % 2 {
                    1 => Request::Drop { axis, child, column, rotation: first },
                    _ => Request::Drop {
                        axis: child,
                        child: axis,
                        column: column + width,
                        rotation: turned,
                    },
                }
            }
        }
    }
}

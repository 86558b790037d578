//! Makes a judge's input to order.

use tilefall_core::puyo::Target;
use tilefall_core::samegame::{JUDGE_HEIGHT, JUDGE_WIDTH};
use tilefall_core::{Colour, Grid, MAX_SIDE};

use super::limits::{LARGEST_INT, LINK_QUERIES};
use super::{Input, Scope};
use crate::link::layouts;
use crate::puyo::targets;
use crate::samegame::Games;
use crate::{Dice, Game, Shape, boards, link, popstar};

/// The most cells and moves that one input is made with, over all its boards.
const MOST_CELLS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MOST_MOVES: usize = 10_000_000;

/// What an input should be like. Whatever is `None` is left to the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Whether the dice may go beyond the statement.
    pub scope: Scope,
    /// Columns and rows.
    pub size: Option<(usize, usize)>,
    /// The colours are 1 to this.
    pub colours: Option<Colour>,
    /// How the colours are laid out.
    pub shape: Option<Shape>,
    /// Clicks or queries on each board.
    pub moves: Option<usize>,
    /// Boards in the input.
    pub boards: Option<usize>,
}

/// A recipe that the game's format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecipe(&'static str);

impl Recipe {
    /// Makes a valid input.
    pub fn make(&self, game: Game, dice: &mut Dice<'_>) -> Result<Input, BadRecipe> {
        self.check(game)?;
        Ok(self.make_checked(game, dice))
    }

    pub(super) fn make_checked(&self, game: Game, dice: &mut Dice<'_>) -> Input {
        let boards = 0..self.boards.unwrap_or(1);
        match game {
            Game::Popstar => {
                Input::Popstar(popstar::Input(boards.map(|_| self.popstar(dice)).collect()))
            }
            Game::Samegame => Input::Samegame(Games(boards.map(|_| self.samegame(dice)).collect())),
            Game::Puyo => Input::Puyo(self.puyo(dice)),
            Game::Link => Input::Link(link::Input(boards.map(|_| self.link(dice)).collect())),
        }
    }

    fn check(&self, game: Game) -> Result<(), BadRecipe> {
        let (width, height) = self.size.unwrap_or(match game {
            Game::Samegame => (JUDGE_WIDTH, JUDGE_HEIGHT),
            _ => (20, 20),
        });
        let (colours, boards) = (self.colours.unwrap_or(3), self.boards.unwrap_or(1));
        let problem = match game {
            _ if width.min(height) == 0 || width.max(height) > MAX_SIDE => {
                "a side is from 1 to 4096"
            }
            _ if colours == 0 || boards == 0 => "an input has at least one colour and one board",
            _ if boards > MOST_CELLS / (width * height) => "an input has at most 67,108,864 cells",
            _ if self.moves.unwrap_or(0) > MOST_MOVES / boards => {
                "an input has at most 10,000,000 moves"
            }
            Game::Popstar if width != height => "a popstar board is square",
            Game::Samegame if (width, height) != (JUDGE_WIDTH, JUDGE_HEIGHT) => {
                "a samegame board is 15x10"
            }
            Game::Samegame if colours > 3 => "a samegame board has at most 3 colours",
            Game::Puyo if width.max(height) > tilefall_core::puyo::MAX_SIDE => {
                "a puyo side is at most 256"
            }
            Game::Puyo if colours < 2 => "a puyo target has at least 2 colours",
            Game::Puyo if boards > 1 => "a puyo input has one board",
            Game::Samegame | Game::Puyo if self.moves.is_some() => {
                "only popstar and link inputs have moves"
            }
            _ => return Ok(()),
        };
        Err(BadRecipe(problem))
    }

    /// A full grid, if a shape or a number of colours was asked for.
    fn painted(&self, dice: &mut Dice<'_>, (width, height): (usize, usize)) -> Option<Grid> {
        let is_asked = self.shape.is_some() || self.colours.is_some();
        let (shape, colours) = (self.shape.unwrap_or(Shape::Noise), self.colours.unwrap_or(3));
        is_asked.then(|| shape.paint(dice, width, height, colours as usize))
    }

    fn popstar(&self, dice: &mut Dice<'_>) -> tilefall_core::popstar::Case {
        let wide = self.scope == Scope::Wide;
        let side = self.size.map_or_else(|| boards::side(dice), |(side, _)| side);
        let painted = self.painted(dice, (side, side));
        let mut grid = painted.unwrap_or_else(|| boards::full(dice, side, side, LARGEST_INT));
        if wide && dice.one_in(3) {
            boards::thin(dice, &mut grid, 300);
        }
        let board = boards::at_rest(&grid);
        let count = self.moves.unwrap_or_else(|| (side * side / 2 + dice.within(1..=4)).min(1000));
        let mut clicks = popstar::clicks(dice, &board, count, wide);
        for click in &mut clicks {
            (click.row, click.column) =
                (click.row.clamp(-5000, 5000), click.column.clamp(-5000, 5000));
        }
        tilefall_core::popstar::Case { board, clicks }
    }

    fn samegame(&self, dice: &mut Dice<'_>) -> tilefall_core::Position {
        let painted = self.painted(dice, (JUDGE_WIDTH, JUDGE_HEIGHT));
        painted.map_or_else(|| Games::judge_board(dice), |grid| boards::at_rest(&grid))
    }

    fn puyo(&self, dice: &mut Dice<'_>) -> Target {
        let wide = self.scope == Scope::Wide;
        let (width, height) = self.size.unwrap_or_else(|| match wide {
            true => (dice.within(1..=20), dice.within(1..=20)),
            false => dice.pick(&[(4, 4), (20, 20)]),
        });
        let colours =
            self.colours.unwrap_or_else(|| dice.within(if wide { 2..=9 } else { 3..=6 }) as Colour);
        match self.shape {
            Some(shape) => {
                let wishes = shape.paint(dice, width, height, colours as usize);
                targets::stable(&wishes, &vec![height; width], colours)
            }
            None => targets::any(dice, width, height, colours),
        }
    }

    fn link(&self, dice: &mut Dice<'_>) -> tilefall_core::link::Case {
        let size = self.size.unwrap_or_else(|| match (boards::side(dice), boards::side(dice)) {
            (1, 1) => (2, 1),
            size => size,
        });
        let twice = self.scope == Scope::Wide || size == (1, 1);
        let count = self.moves.unwrap_or(LINK_QUERIES.min(size.0 * size.1 * 2));
        let Some(mut grid) = self.painted(dice, size) else {
            return layouts::case(dice, size, count, LARGEST_INT, twice);
        };
        // A full board has no paths to speak of. A pattern loses one colour, and noise any cells.
        match self.shape {
            Some(Shape::Solid) => {}
            Some(Shape::Noise) | None => {
                let per_mille = dice.pick(&[500, 700, 900, 990]);
                boards::thin(dice, &mut grid, per_mille);
            }
            Some(shape) => {
                let pattern =
                    shape.paint(dice, size.0, size.1, self.colours.unwrap_or(1) as usize + 1);
                grid = Grid::from_fn(size.0, size.1, |cell| pattern[cell].wrapping_sub(1));
            }
        }
        tilefall_core::link::Case { queries: layouts::queries(dice, &grid, count, twice), grid }
    }
}

//! Every small case, not a sample. A case's number spells out its board, so a sweep can be split
//! and resumed anywhere.

use tilefall_core::link::{self as link_format, Query};
use tilefall_core::puyo::Target;
use tilefall_core::samegame::Rules;
use tilefall_core::{Colour, EMPTY, Grid, Position, popstar as popstar_format};

use crate::samegame::{FreePlay, Games, GreedyGames, Script};
use crate::{Case, Failure, Game, Property, Session, boards, link, popstar, puyo};

/// The event that counts the boards of a sweep.
pub(crate) const BOARDS: &str = "boards";

/// Columns, rows and colours.
type Frame = (usize, usize, Colour);

/// All the boards of one game up to some sizes.
pub(crate) struct Sweep {
    game: Game,
    /// The default run's frames come first, so a case has the same number in a deep run.
    frames: Vec<Frame>,
    default_frames: usize,
}

impl Sweep {
    pub(crate) fn of(game: Game) -> Self {
        let (default, deep): (&[Frame], &[Frame]) = match game {
            Game::Popstar | Game::Samegame => {
                (&[(4, 3, 2), (3, 4, 2), (3, 3, 3)], &[(4, 4, 2), (4, 3, 3), (3, 4, 3)])
            }
            Game::Puyo => (&[(3, 3, 3)], &[(4, 3, 3), (3, 4, 3), (4, 4, 2)]),
            Game::Link => (&[(4, 4, 1)], &[(5, 4, 1), (4, 5, 1)]),
        };
        let mut frames = Vec::new();
        let mut add = |limits: &[Frame]| {
            for &(widest, tallest, colours) in limits {
                for frame in (1..=widest).flat_map(|w| (1..=tallest).map(move |h| (w, h, colours)))
                {
                    if !frames.contains(&frame) {
                        frames.push(frame);
                    }
                }
            }
            frames.len()
        };
        let default_frames = add(default);
        add(deep);
        Self { game, frames, default_frames }
    }

    /// How many case numbers it has. Some stand for no valid board, or for a renamed one.
    pub(crate) fn length(&self, deep: bool) -> u64 {
        let frames = if deep { &self.frames[..] } else { &self.frames[..self.default_frames] };
        frames.iter().map(|&frame| self.size(frame)).sum()
    }

    fn size(&self, (width, height, colours): Frame) -> u64 {
        match self.game {
            Game::Link => 1 << (width * height),
            _ => stack_count(height, colours).pow(width as u32),
        }
    }

    /// The grid with this number, unless it is a renaming of another.
    fn grid(&self, mut number: u64) -> Option<(Grid, Colour)> {
        for &frame @ (width, height, colours) in &self.frames {
            if number >= self.size(frame) {
                number -= self.size(frame);
            } else if self.game == Game::Link {
                let bit =
                    |cell: tilefall_core::Cell| number >> (cell.row * width + cell.column) & 1;
                return Some((Grid::from_fn(width, height, |cell| bit(cell) as Colour), colours));
            } else {
                let base = stack_count(height, colours);
                let stacks: Vec<_> = (0..width)
                    .map(|at| stack(number / base.pow(at as u32) % base, colours))
                    .collect();
                let in_order = |highest: Colour, &colour: &Colour| {
                    (colour <= highest + 1).then_some(highest.max(colour))
                };
                stacks.iter().flatten().try_fold(EMPTY, in_order)?;
                return Some((boards::from_stacks(&stacks, width, height), colours));
            }
        }
        None
    }

    pub(crate) fn verify(&self, number: u64, session: &mut Session) -> Result<(), Box<Failure>> {
        let Some((grid, colours)) = self.grid(number) else { return Ok(()) };
        match self.game {
            Game::Popstar => {
                let side = grid.width().max(grid.height());
                let Ok(board) = Position::new(Grid::from_fn(side, side, |cell| grid.get(cell)))
                else {
                    return Ok(());
                };
                for cell in grid.cells() {
                    let case =
                        popstar_format::Case { board: board.clone(), clicks: vec![cell.into()] };
                    popstar::Input(vec![case]).verify(popstar::Clicks::NAME, session)?;
                }
            }
            Game::Samegame => {
                let Ok(board) = Position::new(grid) else { return Ok(()) };
                for (cell, &rules) in board.grid().cells().zip(Rules::ALL.iter().cycle()) {
                    Script::of_clicks(board.clone(), rules, &[cell])
                        .verify(FreePlay::NAME, session)?;
                }
                Games(vec![board]).verify(GreedyGames::NAME, session)?;
            }
            Game::Puyo => {
                let Ok(target) = Target::new(grid, colours) else { return Ok(()) };
                target.verify(puyo::Plans::NAME, session)?;
            }
            Game::Link => {
                // The ends are tiles too, so this is every layout around every pair of cells.
                let pairs =
                    grid.tiles().flat_map(|from| grid.tiles().map(move |to| Query { from, to }));
                let case = link_format::Case { queries: pairs.collect(), grid };
                link::Input(vec![case]).verify(link::Queries::NAME, session)?;
            }
        }
        session.meet(BOARDS);
        Ok(())
    }
}

/// The number of columns of up to `height` tiles.
fn stack_count(height: usize, colours: Colour) -> u64 {
    (0..=height as u32).map(|tiles| u64::from(colours).pow(tiles)).sum()
}

/// The column with this number: its digits in bijective base `colours`.
fn stack(mut number: u64, colours: Colour) -> Vec<Colour> {
    let mut tiles = Vec::new();
    while let Some(rest) = number.checked_sub(1) {
        tiles.push((rest % u64::from(colours)) as Colour + 1);
        number = rest / u64::from(colours);
    }
    tiles
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn grids(game: Game, frame: Frame) -> Vec<Grid> {
        let sweep = Sweep { game, frames: vec![frame], default_frames: 1 };
        let grids: Vec<Grid> =
            (0..sweep.length(false)).filter_map(|n| Some(sweep.grid(n)?.0)).collect();
        assert_eq!(grids.iter().collect::<HashSet<_>>().len(), grids.len(), "no board comes twice");
        grids
    }

    #[test]
    fn positions_come_once_for_each_renaming() {
        // A column has 2 + 4 + 8 fillings, and exchanging the colours pairs off all but the empty board.
        let positions = grids(Game::Samegame, (3, 3, 2))
            .into_iter()
            .filter_map(|grid| Position::new(grid).ok());
        assert_eq!(positions.count(), 1 + (14 + 14 * 14 + 14 * 14 * 14) / 2);
    }

    #[test]
    fn link_layouts_are_all_there() {
        assert_eq!(grids(Game::Link, (3, 2, 1)).len(), 64);
    }
}

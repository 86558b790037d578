//! Compares a whole chain on any field, with any group size: the pop and the fall of every step.

use std::fmt;

use tilefall_core::text::Scanner;
use tilefall_core::{Cell, EMPTY, Grid, MAX_SIDE, ReadError, Step, Tiles, unwatched};
use tilefall_engine::chain::Field as Fast;
use tilefall_reference::Mode;
use tilefall_reference::chain::Field as Reference;

use crate::games::puyo::drops::chain_coverage;
use crate::generate::{Size, boards};
use crate::harness::coverage::{CHAIN, POPPED};
use crate::harness::shrink::{self, Cut};
use crate::harness::{
    Action, Case, Engines, InProcess, Lockstep, Mismatch, OtherGame, Player, Session, Watch,
    or_no_op,
};
use tilefall_draw::Style;

/// The size of the real game's field.
pub const PUYO_SIZE: Size = (6, 12);
/// The number of its colours.
pub const PUYO_COLOURS: usize = 5;
/// The size of a group that pops on it.
pub const PUYO_GROUP: usize = 4;

pub(super) const NO_CHAIN: &str = "nothing pops";
pub(super) const EMPTIED: &str = "emptied field";
pub(super) const TOP_ROW: &str = "pop in the top row";
pub(super) const TWO_COLOURS: &str = "two colours pop at once";
pub(super) const TWO_GAPS: &str = "two gaps in one column";
pub(super) const LONE_TILES: &str = "lone tiles pop";
pub(super) const LARGE_GROUPS: &str = "only groups of 10 or more pop";

/// A field on which nothing floats, and the size of a group that pops.
///
/// Its text is the numbers of columns and rows and that size, and then the rows as numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The tiles.
    pub grid: Grid,
    /// The size of a group that pops.
    pub min_group: usize,
}

/// A chain step with this group size, as a move in lockstep.
pub struct ChainStep(usize);

/// The number of tiles that a [`ChainStep`] popped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Popped(usize);

impl Field {
    /// Plays the whole chain, in the reference if there is a mode and otherwise in the fast engine.
    /// Returns its length and the field that it leaves.
    pub fn resolve(&self, mode: Option<Mode>) -> (usize, Grid) {
        let mut length = 0;
        if mode.is_some() {
            let mut field = Reference::new(&self.grid, self.min_group);
            while field.step(unwatched) > 0 {
                length += 1;
            }
            return (length, field.grid().clone());
        }
        let mut field = Fast::new(&self.grid, self.min_group);
        while field.step() > 0 {
            length += 1;
        }
        (length, field.to_grid())
    }

    /// Returns the field cut or filled out to this size, at the top and on the right.
    pub fn resized(&self, (width, height): Size) -> Self {
        Self { grid: boards::resized(&self.grid, width, height), ..*self }
    }

    /// Draws the steps that the session wants. The last move is the one in which nothing pops.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree.
    pub fn draw(&self, session: &mut Session) -> Result<(), Mismatch> {
        session.draw_board(self.resolve(None).0 + 1, |wanted, session| {
            let mut field = Fast::new(&self.grid, self.min_group);
            for _ in 0..wanted.start {
                field.step();
            }
            session.skip_moves(wanted.start, 0);
            let rest = Self { grid: field.to_grid(), ..*self };
            rest.play(wanted.len(), self.style(), Self::SHIPPED, session)
        })
    }

    /// The real game's field is drawn in its letters.
    fn style(&self) -> Style {
        let is_puyo = (self.grid.width(), self.grid.height()) == PUYO_SIZE
            && self.min_group == PUYO_GROUP
            && boards::highest_colour(&self.grid) as usize <= PUYO_COLOURS;
        if is_puyo { Style::Letters } else { Style::Numbers }
    }

    /// Plays up to `most` moves in lockstep.
    fn play(
        &self,
        most: usize,
        style: Style,
        engines: &Engines<Self, ChainStep>,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        let mut reference = Reference::new(&self.grid, self.min_group);
        let mut game = Lockstep::new(&self.grid, style, &mut reference, engines(self), session)?;
        let mut length = 0;
        while length < most
            && let Popped(popped @ 1..) = game.play(&ChainStep(self.min_group))?
        {
            length += 1;
            game.session.cover_bits(POPPED, popped);
            // A few steps of each chain are enough to reach these.
            if length <= 3 {
                cover_pop(&mut game);
            }
        }
        let is_emptied = game.board().tile_count() == 0;
        session.cover(chain_coverage(length).unwrap_or(NO_CHAIN));
        session.cover_bits(CHAIN, length);
        session.cover_if(length > 0 && is_emptied, EMPTIED);
        session.cover_if(length > 0 && self.min_group == 1, LONE_TILES);
        session.cover_if(length > 0 && self.min_group >= 10, LARGE_GROUPS);
        Ok(())
    }
}

fn cover_pop(game: &mut Lockstep<'_, ChainStep>) {
    let Some(after) = game.board_after(Step::Pop) else { return };
    let before = game.board_before();
    let popped: Vec<Cell> = before.tiles().filter(|&cell| after[cell] == EMPTY).collect();
    let is_in_top_row = popped.iter().any(|cell| cell.row + 1 == before.height());
    let has_two_colours = popped.windows(2).any(|pair| before[pair[0]] != before[pair[1]]);
    let is_gap = |pair: &[Cell]| pair[0].column == pair[1].column && pair[0].row + 1 < pair[1].row;
    game.session.cover_if(is_in_top_row, TOP_ROW);
    game.session.cover_if(has_two_colours, TWO_COLOURS);
    game.session.cover_if(popped.windows(2).any(is_gap), TWO_GAPS);
}

impl Case for Field {
    type Subject = Engines<Self, ChainStep>;
    const SHIPPED: &'static Self::Subject = &|field| {
        InProcess::watched_and_unwatched("engine", Fast::new(&field.grid, field.min_group))
    };

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(text)?;
        let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
        let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
        let min_group = scanner.count(1..=usize::MAX, "the size of a group that pops")?;
        let grid = scanner.grid(width, height)?;
        if grid != boards::fallen(&grid) {
            return Err(scanner.refuse("a field at rest", "a floating tile"));
        }
        scanner.expect_end("the field").map(|()| Self { grid, min_group })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let Self { grid, min_group } = self;
        let mut field = Reference::new(grid, *min_group);
        let first_played = (field.step(unwatched) > 0).then(|| field.grid().clone());
        let cuts = Cut::all(grid).map(|cut| cut.apply(grid));
        let grids = cuts.chain(first_played).chain(shrink::repaints(grid));
        let sizes = [2, min_group / 2, min_group - 1].into_iter();
        let sizes = sizes.filter(move |size| (1..*min_group).contains(size));
        (grids.map(|grid| Self { grid: boards::fallen(&grid), ..*self }))
            .chain(sizes.map(|min_group| Self { grid: grid.clone(), min_group }))
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        self.play(usize::MAX, self.style(), engines, session)?;
        // A case has no floating tile, so both engines also load it upside down.
        let Self { grid, min_group } = self;
        let hanging = Grid::from_fn(grid.width(), grid.height(), |cell| {
            grid[Cell { row: grid.height() - 1 - cell.row, ..cell }]
        });
        let expected = Reference::new(&hanging, *min_group);
        let actual = Fast::new(&hanging, *min_group);
        session.expect_equal("engine", "loading it upside down", expected.grid(), &actual.to_grid())
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, min_group } = self;
        write!(f, "{} {} {min_group}\n{grid}", grid.width(), grid.height())
    }
}

impl Action for ChainStep {
    type Reply = Popped;

    fn sentence(&self, reply: &Popped) -> String {
        match reply.0 {
            0 => format!("there are no {self}, so the chain is over"),
            _ => format!("{reply}, in {self}"),
        }
    }
}

impl fmt::Display for ChainStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "groups of {} or more", self.0)
    }
}

impl fmt::Display for Popped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("none, so the chain is over"),
            1 => f.write_str("1 tile pops"),
            tiles => write!(f, "{tiles} tiles pop"),
        }
    }
}

impl Player<ChainStep> for Reference {
    fn play(&mut self, _: &ChainStep, watch: Option<Watch<'_>>) -> Popped {
        Popped(self.step(or_no_op(watch)))
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}

impl OtherGame for Fast {
    fn other_game(&self) -> Self {
        let mut other = Self::new(&Grid::from_fn(1, 6, |cell| 900 + cell.row as u32 % 5 / 3), 2);
        other.step();
        other
    }
}

impl Player<ChainStep> for Fast {
    fn play(&mut self, _: &ChainStep, watch: Option<Watch<'_>>) -> Popped {
        Popped(match watch {
            Some(watch) => self.step_with(watch),
            None => self.step(),
        })
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

//! The rules of Puyo Puyo Tsu, applied one cell at a time.

mod placement;
mod player;
mod versus;

use std::collections::BTreeSet;

use tilefall_core::tsu::{
    Attack, Bonus, Chain, GARBAGE, HEIGHT, Layout, Pair, Placement, Pop, Puyo, Rotation, Rules,
    WIDTH,
};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Step, Tiles, unwatched};

use self::placement::every_placement;
pub use self::player::{Match, MatchField, Player};
pub use self::versus::{GarbageTray, esports_pairs};
use crate::cells::neighbours;
use crate::puyo::groups_of_four;

/// The top row. A puyo there falls, but it neither joins a group nor pops.
const HIDDEN_ROW: usize = HEIGHT - 1;

/// A Puyo Puyo Tsu field on which nothing floats.
///
/// # Examples
///
/// ```
/// use tilefall_core::tsu::{Chain, Pair, Placement, Puyo, Rotation};
/// use tilefall_reference::tsu::Field;
///
/// let mut field = Field::new(&"RR....".parse()?);
/// let pair = Pair { axis: Puyo::Red, child: Puyo::Red };
/// field.drop_pair(pair, Placement::new(2, Rotation::Up).unwrap());
/// assert_eq!(field.resolve(), Chain { links: 1, score: 40 });
/// assert_eq!(field.grid().tile_count(), 0);
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field(Grid);

impl Field {
    /// Creates a field from a layout, and lets any floating puyos fall. Nothing pops yet.
    pub fn new(layout: &Layout) -> Self {
        let mut field = Self(layout.to_grid());
        field.fall();
        field
    }

    /// Returns the field as it stands.
    pub fn grid(&self) -> &Grid {
        &self.0
    }

    fn fall(&mut self) {
        let before = std::mem::replace(&mut self.0, Grid::new(WIDTH, HEIGHT));
        for cell in before.tiles() {
            self.stack(cell.column, before[cell]);
        }
    }

    /// Puts a puyo in the lowest empty cell of a column. If the column is full, the puyo vanishes.
    fn stack(&mut self, column: usize, colour: Colour) {
        let mut cells = (0..HEIGHT).map(|row| Cell::new(column, row));
        if let Some(cell) = cells.find(|&cell| self.0[cell] == EMPTY) {
            self.0[cell] = colour;
        }
    }

    /// Lands one puyo, and returns whether its column is in the field and had room for it.
    pub fn drop_puyo(&mut self, column: usize, puyo: Puyo) -> bool {
        let before = self.0.tile_count();
        if column < WIDTH {
            self.stack(column, puyo as Colour);
        }
        self.0.tile_count() > before
    }

    /// Returns the number of puyos in each column.
    pub fn heights(&self) -> [usize; WIDTH] {
        let mut heights = [0; WIDTH];
        for cell in self.0.tiles() {
            heights[cell.column] += 1;
        }
        heights
    }

    /// Returns the cells that hold a colour, with bit `16 * column + row` for each.
    pub fn mask(&self, colour: Colour) -> u128 {
        let cells = self.0.cells().filter(|&cell| self.0[cell] == colour);
        cells.map(|cell| 1 << (16 * cell.column + cell.row)).sum()
    }

    /// Lands a pair. Nothing pops yet.
    pub fn drop_pair(&mut self, pair: Pair, placement: Placement) {
        let column = placement.column();
        let axis = pair.axis as Colour;
        let child = pair.child as Colour;
        let halves = match placement.rotation() {
            Rotation::Up => [(column, axis), (column, child)],
            Rotation::Right => [(column, axis), (column + 1, child)],
            Rotation::Down => [(column, child), (column, axis)],
            Rotation::Left => [(column, axis), (column - 1, child)],
        };
        for (column, colour) in halves {
            self.stack(column, colour);
        }
    }

    /// Lands this many garbage puyos in each column.
    pub fn drop_garbage(&mut self, counts: [u8; WIDTH]) {
        for (column, count) in counts.into_iter().enumerate() {
            for _ in 0..count {
                self.stack(column, GARBAGE);
            }
        }
    }

    /// Plays the next step of a chain, and adds it to `chain`. It returns `None` if nothing pops.
    /// `watch` sees the field after the pop and after the fall.
    pub fn pop(&mut self, chain: &mut Chain, watch: impl FnMut(Step, &dyn Tiles)) -> Option<Pop> {
        self.pop_under(&Rules::default(), chain, watch)
    }

    /// Works like [`Field::pop`] under these rules.
    pub fn pop_under(
        &mut self,
        rules: &Rules,
        chain: &mut Chain,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Option<Pop> {
        let visible = Grid::from_fn(WIDTH, HIDDEN_ROW, |cell| self.0[cell]);
        let mut groups = groups_of_four(&visible);
        groups.retain(|group| visible[group[0]] != GARBAGE);
        if groups.is_empty() {
            return None;
        }
        let puyos = groups.concat();
        let beside = puyos.iter().flat_map(|&cell| neighbours(cell));
        let in_reach = if rules.hidden_garbage_pops { &self.0 } else { &visible };
        let garbage: BTreeSet<Cell> =
            beside.filter(|&cell| in_reach.get(cell) == GARBAGE).collect();
        let colours: BTreeSet<Colour> = puyos.iter().map(|&cell| visible[cell]).collect();

        let mut pop =
            Pop { puyos: puyos.len() as u32, garbage: garbage.len() as u32, ..Pop::default() };
        pop.chain_power = match (rules.table(Bonus::ChainPower), chain.links) {
            (Some(table), earlier_steps) => table.get(earlier_steps as usize),
            (None, 0) => 0,
            (None, 1) => 8,
            (None, 2) => 16,
            (None, earlier_steps) => (earlier_steps - 2).saturating_mul(32),
        };
        pop.colour_bonus = match rules.table(Bonus::Colour) {
            Some(table) => table.get(colours.len() - 1),
            None => [0, 3, 6, 12, 24][colours.len() - 1],
        };
        for group in &groups {
            pop.group_bonus += match rules.table(Bonus::Group) {
                Some(table) => table.get(group.len() - 4),
                None => *[0, 2, 3, 4, 5, 6, 7].get(group.len() - 4).unwrap_or(&10),
            };
        }
        let bonus = pop.chain_power.saturating_add(pop.colour_bonus + pop.group_bonus);
        pop.score = 10 * pop.puyos * bonus.clamp(1, 999);
        chain.links = chain.links.saturating_add(1);
        chain.score = chain.score.saturating_add(pop.score);

        for cell in puyos.into_iter().chain(garbage) {
            self.0[cell] = EMPTY;
        }
        watch(Step::Pop, &self.0);
        self.fall();
        watch(Step::Fall, &self.0);
        Some(pop)
    }

    /// Plays chain steps until nothing pops, and returns the whole chain.
    pub fn resolve(&mut self) -> Chain {
        self.resolve_under(&Rules::default())
    }

    /// Works like [`Field::resolve`] under these rules.
    pub fn resolve_under(&mut self, rules: &Rules) -> Chain {
        let mut chain = Chain::default();
        while self.pop_under(rules, &mut chain, unwatched).is_some() {}
        chain
    }

    /// Returns whether the game is lost, which it is when the cell in column 3 and row 12, both
    /// counted from 1, is filled.
    pub fn is_lost(&self) -> bool {
        self.0[Cell::new(2, 11)] != EMPTY
    }
}

/// Returns one placement for each different field that the pair can make on an empty one. There are
/// 22 for a pair of two colours, and 11 for a pair of one.
pub fn placements(pair: Pair) -> Vec<Placement> {
    let mut placements = Vec::new();
    let mut fields = Vec::new();
    for placement in every_placement() {
        let mut field = Field::new(&Layout::default());
        field.drop_pair(pair, placement);
        if !fields.contains(&field) {
            fields.push(field);
            placements.push(placement);
        }
    }
    placements
}

/// Converts a score to the garbage that it sends, which is one puyo for every 70 points.
pub fn attack(score: u64) -> Attack {
    Attack { garbage: score / 70, leftover: score % 70 }
}

//! This back end holds a board of up to 16x16 and 7 colours as three [bit planes](crate::plane).
//!
//! A move is a flood fill, a fall, and the closing of empty columns. A palette turns the three-bit
//! codes back into the caller's colours.

use super::{Group, Outcome};
use crate::backend::{SimdLevel, dispatch};
use crate::plane::{self, Bits, EqualNeighbours, Isa, Plane, SIDE, cell_at, code_at, index_of};
use crate::{Cell, Colour, EMPTY, Grid, Step, Tiles};

const CODES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Small {
    pub(super) planes: [Bits; 3],
    pub(super) level: SimdLevel,
    /// The colour of each code. Code 0 is an empty cell.
    pub(super) palette: [Colour; CODES],
    width: u8,
    height: u8,
}

impl Small {
    /// Returns `None` if the grid is too large for planes, or has too many colours.
    pub(super) fn new(grid: &Grid, level: SimdLevel) -> Option<Self> {
        if grid.width() > SIDE || grid.height() > SIDE {
            return None;
        }
        let mut palette = [0, 1, 2, 3, 4, 5, 6, 7];
        // Colours below 8 serve as their own codes, which saves a search for each cell.
        let colours_are_codes =
            grid.rows().flatten().fold(0, |bits, colour| bits | colour) < CODES as u32;
        let mut used = 1;
        let mut rows = [[0; SIDE]; SIDE];
        for (codes, row) in rows.iter_mut().zip(grid.rows()) {
            for (code, &colour) in codes.iter_mut().zip(row) {
                *code = if colours_are_codes {
                    colour as u16
                } else {
                    code_for_colour(&mut palette, &mut used, colour)?
                };
            }
        }
        // This loop is apart because loading a row as a vector stalls just after its cells are stored.
        let mut columns = [[0_u16; SIDE]; 3];
        for codes in &rows[..grid.height()] {
            for (bit, columns) in columns.iter_mut().enumerate() {
                for (column, code) in columns.iter_mut().zip(codes) {
                    *column = 2 * *column + (code >> bit & 1);
                }
            }
        }
        let width = grid.width() as u8;
        let height = grid.height() as u8;
        Some(Self { planes: columns.map(Bits::from_columns), level, palette, width, height })
    }

    #[inline(always)]
    fn equal_neighbours<I: Isa>(&self, isa: I) -> EqualNeighbours<I::Plane> {
        EqualNeighbours::new(isa.load_three(&self.planes))
    }

    #[inline(always)]
    pub(super) fn group(&self, anchor: u8, size: u32) -> Group {
        let colour = self.palette[code_at(&self.planes, anchor)];
        Group { anchor: cell_at(anchor), size: size as usize, colour }
    }

    fn index_of_tile(&self, cell: Cell) -> Option<u8> {
        index_of(cell).filter(|&index| code_at(&self.planes, index) != 0)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> {
        let (up, right, mut unseen) = dispatch!(self.level, isa => {
            let equal = self.equal_neighbours(isa);
            (equal.up.bits(), equal.right.bits(), equal.in_twos().bits())
        });
        std::iter::from_fn(move || {
            dispatch!(self.level, isa => {
                let tiles = isa.load(&unseen);
                if tiles.is_empty() {
                    return None;
                }
                let anchor = tiles.first();
                let equal = EqualNeighbours { up: isa.load(&up), right: isa.load(&right) };
                let group = equal.flood_fill_from(isa.single_cell(anchor));
                unseen = (tiles ^ group).bits();
                Some(self.group(anchor, group.count()))
            })
        })
    }

    #[inline]
    pub(super) fn for_each_child(&self, mut visit: impl FnMut(Group, [Bits; 3])) {
        dispatch!(self.level, isa => {
            let planes = isa.load_three(&self.planes);
            let equal = EqualNeighbours::new(planes);
            let mut unseen = equal.in_twos();
            while !unseen.is_empty() {
                let anchor = unseen.first();
                let tiles = equal.flood_fill_from(isa.single_cell(anchor));
                let child = close_columns(isa, isa.fall(planes, tiles));
                unseen = tiles ^ unseen;
                visit(self.group(anchor, tiles.count()), plane::store_three(child));
            }
        });
    }

    pub(super) fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        let Some(index) = self.index_of_tile(cell) else { return Vec::new() };
        let group = dispatch!(self.level, isa => {
            self.equal_neighbours(isa).flood_fill_from(isa.single_cell(index)).bits()
        });
        group.cells().collect()
    }

    pub(super) fn is_over(&self) -> bool {
        dispatch!(self.level, isa => self.equal_neighbours(isa).in_twos().is_empty())
    }

    pub(super) fn click<W>(&mut self, cell: Cell, watch: &mut W) -> Outcome
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        let Some(index) = self.index_of_tile(cell) else { return Outcome::Empty };
        dispatch!(self.level, isa => {
            let tiles = self.equal_neighbours(isa).flood_fill_from(isa.single_cell(index));
            let size = tiles.count();
            if size == 1 {
                return Outcome::Single;
            }
            let group = self.group(tiles.first(), size);
            self.settle(isa, tiles, watch);
            Outcome::Removed(group)
        })
    }

    pub(super) fn remove(&mut self, cells: &[Cell], watch: &mut dyn FnMut(Step, &dyn Tiles)) {
        let mut holes = Bits::default();
        for index in cells.iter().copied().filter_map(index_of) {
            holes.insert(index);
        }
        dispatch!(self.level, isa => self.settle(isa, isa.load(&holes), watch));
    }

    /// Removes the `holes`, lets the tiles fall and closes the empty columns.
    #[inline(always)]
    pub(super) fn settle<I: Isa, W>(&mut self, isa: I, holes: I::Plane, watch: &mut W)
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        let planes = isa.load_three(&self.planes);
        self.planes = plane::store_three(plane::without(planes, holes));
        watch(Step::Pop, self);
        let fallen = isa.fall(planes, holes);
        self.planes = plane::store_three(fallen);
        watch(Step::Fall, self);
        self.planes = plane::store_three(close_columns(isa, fallen));
        watch(Step::Shift, self);
    }

    pub(super) fn remaining(&self) -> usize {
        dispatch!(self.level, isa => plane::occupied(isa.load_three(&self.planes)).count() as usize)
    }

    pub(super) fn colour_counts(&self) -> impl Iterator<Item = usize> {
        (1..CODES).map(|code| plane::cells_with_code(self.planes, code).count() as usize)
    }
}

/// Returns the code of a colour. A new colour is added to the palette, or gives `None` if the
/// palette is full.
fn code_for_colour(palette: &mut [Colour; CODES], used: &mut usize, colour: Colour) -> Option<u16> {
    let code = palette[..*used].iter().position(|&known| known == colour).unwrap_or(*used);
    *palette.get_mut(code)? = colour;
    *used = (*used).max(code + 1);
    Some(code as u16)
}

/// Closes the empty columns, the leftmost first. The tiles must already have fallen.
#[inline(always)]
pub fn close_columns<I: Isa>(isa: I, mut planes: [I::Plane; 3]) -> [I::Plane; 3] {
    loop {
        let floor = plane::occupied(planes).bottom_row();
        // Adding 1 clears an unbroken run of columns from the left, and leaves any beyond a gap.
        if floor & (floor + 1) == 0 {
            return planes;
        }
        let stays = isa.left_of(floor.trailing_ones());
        for plane in &mut planes {
            *plane = plane.blend(stays, plane.left());
        }
    }
}

impl Tiles for Small {
    fn width(&self) -> usize {
        self.width.into()
    }

    fn height(&self) -> usize {
        self.height.into()
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        index_of(cell).map_or(EMPTY, |index| self.palette[code_at(&self.planes, index)])
    }
}

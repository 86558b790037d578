//! Boards up to 16x16 with up to 7 colours, as three planes: one for each bit of a cell's code.

use super::{Group, Outcome};
use crate::backend::{Unit, dispatch};
use crate::plane::{self, Bits, Isa, Links, Plane, SIDE, cell_at, code_at, index_of};
use crate::{Cell, Colour, EMPTY, Grid, Step, Tiles};

const CODES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Small {
    pub(super) planes: [Bits; 3],
    pub(super) unit: Unit,
    /// The colour of each code. Code 0 is an empty cell.
    palette: [Colour; CODES],
    width: u8,
    height: u8,
}

impl Small {
    pub(super) fn new(grid: &Grid, unit: Unit) -> Option<Self> {
        if grid.width() > SIDE || grid.height() > SIDE {
            return None;
        }
        let mut palette = [0, 1, 2, 3, 4, 5, 6, 7];
        // Low colours are their own codes, which saves a search for each cell.
        let own_codes = grid.rows().flatten().fold(0, |bits, colour| bits | colour) < CODES as u32;
        let mut used = 1;
        let mut columns = [[0_u16; SIDE]; 3];
        for row in grid.rows() {
            let mut codes = [0; SIDE];
            for (code, &colour) in codes.iter_mut().zip(row) {
                *code = if own_codes {
                    colour as u16
                } else {
                    encode(&mut palette, &mut used, colour)?
                };
            }
            for (bit, columns) in columns.iter_mut().enumerate() {
                for (column, code) in columns.iter_mut().zip(codes) {
                    *column = 2 * *column + (code >> bit & 1);
                }
            }
        }
        let (width, height) = (grid.width() as u8, grid.height() as u8);
        Some(Self { planes: columns.map(Bits::from_columns), unit, palette, width, height })
    }

    #[inline(always)]
    fn links<I: Isa>(&self, isa: I) -> Links<I::Plane> {
        Links::new(isa.load_three(&self.planes))
    }

    #[inline(always)]
    fn group(&self, anchor: u8, size: u32) -> Group {
        let colour = self.palette[code_at(&self.planes, anchor)];
        Group { anchor: cell_at(anchor), size: size as usize, colour }
    }

    fn index_of_tile(&self, cell: Cell) -> Option<u8> {
        index_of(cell).filter(|&index| code_at(&self.planes, index) != 0)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> {
        let (up, right, mut unseen) = dispatch!(self.unit, isa => {
            let links = self.links(isa);
            (links.up.bits(), links.right.bits(), links.in_twos().bits())
        });
        std::iter::from_fn(move || {
            dispatch!(self.unit, isa => {
                let tiles = isa.load(&unseen);
                if tiles.is_empty() {
                    return None;
                }
                let anchor = tiles.first();
                let links = Links { up: isa.load(&up), right: isa.load(&right) };
                let group = links.flood_from(isa.single(anchor));
                unseen = (tiles ^ group).bits();
                Some(self.group(anchor, group.count()))
            })
        })
    }

    #[inline]
    pub(super) fn for_each_child(&self, mut visit: impl FnMut(Group, [Bits; 3])) {
        dispatch!(self.unit, isa => {
            let planes = isa.load_three(&self.planes);
            let links = Links::new(planes);
            let mut unseen = links.in_twos();
            while !unseen.is_empty() {
                let anchor = unseen.first();
                let tiles = links.flood_from(isa.single(anchor));
                let child = close_columns(isa, isa.fall(planes, tiles));
                unseen = tiles ^ unseen;
                visit(self.group(anchor, tiles.count()), plane::store_three(child));
            }
        });
    }

    pub(super) fn largest_group(&self) -> Option<Group> {
        let (anchor, size) = dispatch!(self.unit, isa => largest(isa, self.links(isa)))?;
        Some(self.group(anchor, size))
    }

    pub(super) fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        let Some(index) = self.index_of_tile(cell) else { return Vec::new() };
        dispatch!(self.unit, isa => self.links(isa).flood_from(isa.single(index)).bits())
            .cells()
            .collect()
    }

    pub(super) fn is_over(&self) -> bool {
        dispatch!(self.unit, isa => self.links(isa).in_twos().is_empty())
    }

    pub(super) fn click<W>(&mut self, cell: Cell, watch: &mut W) -> Outcome
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        let Some(index) = self.index_of_tile(cell) else { return Outcome::Empty };
        dispatch!(self.unit, isa => {
            let tiles = self.links(isa).flood_from(isa.single(index));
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
        dispatch!(self.unit, isa => self.settle(isa, isa.load(&holes), watch));
    }

    #[inline(always)]
    fn settle<I: Isa, W>(&mut self, isa: I, holes: I::Plane, watch: &mut W)
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        let planes @ [a, b, c] = isa.load_three(&self.planes);
        self.planes = plane::store_three([a & !holes, b & !holes, c & !holes]);
        watch(Step::Pop, self);
        let fallen = isa.fall(planes, holes);
        self.planes = plane::store_three(fallen);
        watch(Step::Fall, self);
        self.planes = plane::store_three(close_columns(isa, fallen));
        watch(Step::Shift, self);
    }

    pub(super) fn remaining(&self) -> usize {
        dispatch!(self.unit, isa => plane::occupied(isa.load_three(&self.planes)).count() as usize)
    }

    pub(super) fn colour_counts(&self) -> impl Iterator<Item = usize> {
        (1..CODES).map(|code| plane::with_code(self.planes, code).count() as usize)
    }
}

/// The code of a colour, which is added to the palette if it is new and there is room.
fn encode(palette: &mut [Colour; CODES], used: &mut usize, colour: Colour) -> Option<u16> {
    let code = palette[..*used].iter().position(|&known| known == colour).unwrap_or(*used);
    *palette.get_mut(code)? = colour;
    *used = (*used).max(code + 1);
    Some(code as u16)
}

/// The anchor and the size of the first of the largest groups.
///
/// Only groups of four or more need a flood, and only while enough tiles are unseen to beat the
/// best. Without any, the first tile in a group of three, or else of two, is the answer.
#[inline(always)]
fn largest<I: Isa>(isa: I, links: Links<I::Plane>) -> Option<(u8, u32)> {
    let mut unseen = links.in_fours();
    let (mut unseen_tiles, mut best) = (unseen.count(), (0, 0));
    if unseen_tiles == 0 {
        let (threes, twos) = (links.in_threes(), links.in_twos());
        let (tiles, size) = if threes.is_empty() { (twos, 2) } else { (threes, 3) };
        return if tiles.is_empty() { None } else { Some((tiles.first(), size)) };
    }
    while unseen_tiles > best.1 {
        let anchor = unseen.first();
        let group = links.flood_from(isa.single(anchor));
        let size = group.count();
        if size > best.1 {
            best = (anchor, size);
        }
        unseen = unseen ^ group;
        unseen_tiles -= size;
    }
    Some(best)
}

/// Closes the empty columns of a fallen board, the leftmost first.
#[inline(always)]
pub(super) fn close_columns<I: Isa>(isa: I, mut planes: [I::Plane; 3]) -> [I::Plane; 3] {
    loop {
        let floor = plane::occupied(planes).floor();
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

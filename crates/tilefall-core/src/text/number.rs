//! Reads numbers: eight bytes at a time where the text is plain, and word by word elsewhere.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::scanner::is_ascii_separator;
use super::{ReadError, Scanner};
use crate::{Cell, Colour, EMPTY, Grid};

const EACH_BYTE: u64 = u64::MAX / 0xFF;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;

/// The top bit of each byte that is not a digit: adding 118 to its value sets that for any above 9.
/// Only a byte that is not ASCII can carry into the next.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let values = bytes ^ ZEROS;
    (values | values.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 0x80)
}

/// Joins neighbouring digits into pairs, and those into a four-digit number in each half.
#[inline(always)]
fn join_fours(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF
}

impl Scanner<'_> {
    /// The next number, which must lie in `range`. Errors call it `name`.
    #[inline]
    pub fn number(
        &mut self,
        range: RangeInclusive<i64>,
        name: impl Display,
    ) -> Result<i64, ReadError> {
        match self.short_number() {
            Some(number) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.bad_number(&range, &name, true)),
            None => self.any_number(&range, &name),
        }
    }

    /// [`Scanner::number`] for a size or a count.
    #[inline]
    pub fn count(
        &mut self,
        range: RangeInclusive<usize>,
        name: impl Display,
    ) -> Result<usize, ReadError> {
        let limit = |bound: &usize| i64::try_from(*bound).unwrap_or(i64::MAX);
        Ok(self.number(limit(range.start())..=limit(range.end()), name)? as usize)
    }

    /// Takes up to seven digits and the separator after them, if that is what comes next.
    #[inline(always)]
    fn short_number(&mut self) -> Option<i64> {
        // One more separator is let through, for the second half of a CRLF or of ", ".
        if is_ascii_separator(*self.buffered().first()?) {
            self.at += 1;
        }
        let bytes = u64::from_le_bytes(*self.buffered().first_chunk()?);
        let length = non_digits(bytes).trailing_zeros() / 8;
        if !(1..8).contains(&length) || !is_ascii_separator((bytes >> (8 * length)) as u8) {
            return None;
        }
        self.consume(length as usize + 1);
        let fours = join_fours((bytes ^ ZEROS) << (64 - 8 * length));
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    }

    /// Takes a line of two numbers with a space between, if it fits eight bytes: most clicks.
    #[inline(always)]
    pub(crate) fn short_pair(&mut self) -> Option<(i64, i64)> {
        let bytes = u64::from_le_bytes(*self.buffered().first_chunk()?);
        let others = non_digits(bytes);
        let space = others.trailing_zeros() / 8;
        let end = (others & others.wrapping_sub(1)).trailing_zeros() / 8;
        let byte = |at: u32| bytes.wrapping_shr(8 * at) as u8;
        let fits = (1..=4).contains(&space) && (space + 2..=7.min(space + 5)).contains(&end);
        if !fits || byte(space) != b' ' || byte(end) != b'\n' {
            return None;
        }
        self.consume(end as usize + 1);
        // Each number goes to the top of one half, so both are joined at once.
        let digits = bytes ^ ZEROS;
        let first = (digits as u32) << (32 - 8 * space);
        let second = ((digits >> (8 * space + 8)) as u32) << (32 - 8 * (end - space - 1));
        let fours = join_fours(u64::from(first) | u64::from(second) << 32);
        Some((i64::from(fours as u32), (fours >> 32) as i64))
    }

    #[inline(never)]
    fn any_number(
        &mut self,
        range: &RangeInclusive<i64>,
        name: &dyn Display,
    ) -> Result<i64, ReadError> {
        let word = str::from_utf8(self.word()?).unwrap_or_default();
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        let well_formed = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        match word.parse() {
            // A word this long was cut, and its rest would pass for the next number.
            Ok(number) if range.contains(&number) && word.len() < crate::MAX_SIDE => Ok(number),
            _ => Err(self.bad_number(range, name, well_formed)),
        }
    }

    #[cold]
    fn bad_number(
        &mut self,
        range: &RangeInclusive<i64>,
        name: &dyn Display,
        well_formed: bool,
    ) -> ReadError {
        let mut error = self.describe(match (*range.start(), *range.end()) {
            (i64::MIN, i64::MAX) => format!("{name} (a 64-bit integer)"),
            (low, i64::MAX) => format!("{name} ({low} or more)"),
            (low, high) => format!("{name} ({low} to {high})"),
        });
        error.out_of_range = well_formed;
        ReadError::Input(error)
    }

    /// A grid of any colours, top row first. Memory grows only as the rows arrive.
    pub fn grid(&mut self, width: usize, height: usize) -> Result<Grid, ReadError> {
        self.checked_grid((width, height), Colour::MAX, |_| Some(0), |_, _, _, _| Ok(()))
    }

    /// A grid of colours up to `most` on which no tile floats. `inspect` sees each cell with the
    /// colour to its left: all of them in the lowest `inspected_rows`, and some in the others.
    pub(crate) fn supported_grid(
        &mut self,
        (width, height): (usize, usize),
        most: Colour,
        inspected_rows: usize,
        mut inspect: impl FnMut(&mut Self, Colour, Option<Colour>, Cell) -> Result<(), ReadError>,
    ) -> Result<Grid, ReadError> {
        // Only an empty cell can leave a tile floating, so tiles need no look.
        let unchecked_from = |row| (row >= inspected_rows && most >= 9).then_some(1);
        self.checked_grid((width, height), most, unchecked_from, |scanner, cell, colour, before| {
            let above = before.len().checked_sub(width).map_or(EMPTY, |index| before[index]);
            if colour == EMPTY && above != EMPTY {
                return Err(scanner.refuse("a tile", "an empty cell under a floating tile"));
            }
            inspect(scanner, colour, before.last().copied().filter(|_| cell.column > 0), cell)
        })
    }

    /// `check` sees each cell with the colours read before it, but may miss the digits from
    /// `unchecked_from(row)` up.
    fn checked_grid(
        &mut self,
        (width, height): (usize, usize),
        most: Colour,
        unchecked_from: impl Fn(usize) -> Option<u16>,
        mut check: impl FnMut(&mut Self, Cell, Colour, &[Colour]) -> Result<(), ReadError>,
    ) -> Result<Grid, ReadError> {
        let mut colours = Vec::new();
        for row in 0..height {
            let (lowest, mut column) = (unchecked_from(height - 1 - row), 0);
            while column < width {
                column +=
                    lowest.map_or(0, |low| self.single_digits(low, width - column, &mut colours));
                // The next eight are not plain, so a new try before their end would be wasted.
                for column in column..width.min(column + 8) {
                    let colour = self.number(0..=most.into(), CellName { row, column })? as Colour;
                    check(self, Cell::new(column, height - 1 - row), colour, &colours)?;
                    colours.push(colour);
                }
                column += 8;
            }
        }
        Ok(Grid::from_reading_order(width, height, colours))
    }

    /// Takes runs of eight digits from `lowest` up, each with a space after it: most of a large
    /// board.
    #[inline]
    fn single_digits(&mut self, lowest: u16, most: usize, colours: &mut Vec<Colour>) -> usize {
        // What is left of a CRLF would put every pair out of step.
        if self.buffered().first() == Some(&b'\n') {
            self.consume(1);
        }
        let value = |pair: [u8; 2]| u16::from_le_bytes(pair).wrapping_sub(0x2030); // "0 "
        let (pairs, _) = self.buffered().as_chunks::<2>();
        let (eights, _) = pairs[..most.min(pairs.len())].as_chunks::<8>();
        let is_plain = |eight: &&[[u8; 2]; 8]| {
            let is_digit = |pair| value(pair).wrapping_sub(lowest) < 10 - lowest;
            eight.iter().fold(true, |plain, &pair| plain & is_digit(pair))
        };
        let taken = 8 * eights.iter().take_while(is_plain).count();
        colours.extend(pairs[..taken].iter().map(|&pair| Colour::from(value(pair))));
        self.consume(2 * taken);
        taken
    }
}

/// A cell as an error names it: in reading order, from 0.
struct CellName {
    row: usize,
    column: usize,
}

impl Display for CellName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "colour {} of board row {}", self.column + 1, self.row + 1)
    }
}

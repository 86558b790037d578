//! Reads numbers: eight bytes at a time where the text is plain, and word by word elsewhere.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::scanner::is_ascii_separator;
use super::{ReadError, Scanner};
use crate::{Cell, Colour, Grid};

const EACH_BYTE: u64 = u64::MAX / 0xFF;
const ANY_COLOUR: RangeInclusive<i64> = 0..=Colour::MAX as i64;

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
    #[inline]
    fn short_number(&mut self) -> Option<i64> {
        // One more separator is let through, for the second half of a CRLF or of ", ".
        if is_ascii_separator(*self.buffered().first()?) {
            self.at += 1;
        }
        let bytes = u64::from_le_bytes(*self.buffered().first_chunk()?);
        let digits = bytes ^ (EACH_BYTE * u64::from(b'0'));
        // Adding 118 sets the top bit of every byte above 9. A carry only spoils later bytes.
        let others = (digits | digits.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 0x80);
        let length = others.trailing_zeros() / 8;
        if !(1..8).contains(&length) || !is_ascii_separator((bytes >> (8 * length)) as u8) {
            return None;
        }
        self.consume(length as usize + 1);
        // Right-align the digits, then join neighbours: into pairs, into fours, into all eight.
        let digits = digits << (64 - 8 * length);
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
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
        let mut colours = Vec::new();
        for row in 0..height {
            let mut column = 0;
            while column < width {
                let digits = self.single_digits(width - column, &mut colours);
                column += digits;
                if digits == 0 {
                    colours.push(self.number(ANY_COLOUR, CellName { row, column })? as Colour);
                    column += 1;
                }
            }
        }
        Ok(Grid::from_reading_order(width, height, colours))
    }

    /// Takes runs of eight one-digit numbers, each with a space after it: most of a large board.
    #[inline]
    fn single_digits(&mut self, most: usize, colours: &mut Vec<Colour>) -> usize {
        let value = |pair: [u8; 2]| u16::from_le_bytes(pair).wrapping_sub(0x2030); // "0 "
        let (pairs, _) = self.buffered().as_chunks::<2>();
        let (eights, _) = pairs[..most.min(pairs.len())].as_chunks::<8>();
        let is_plain = |eight: &&[[u8; 2]; 8]| {
            eight.iter().fold(true, |plain, &pair| plain & (value(pair) < 10))
        };
        let taken = 8 * eights.iter().take_while(is_plain).count();
        colours.extend(pairs[..taken].iter().map(|&pair| Colour::from(value(pair))));
        self.consume(2 * taken);
        taken
    }

    /// A grid of colours up to `most` on which no tile floats. `inspect` sees each cell as it is
    /// read, with the colour to its left.
    pub(crate) fn supported_grid(
        &mut self,
        (width, height): (usize, usize),
        most: Colour,
        mut inspect: impl FnMut(&mut Self, Cell, Colour, Option<Colour>) -> Result<(), ReadError>,
    ) -> Result<Grid, ReadError> {
        let mut colours: Vec<Colour> = Vec::new();
        for row in 0..height {
            for column in 0..width {
                let colour = self.number(0..=i64::from(most), CellName { row, column })? as Colour;
                if colour == crate::EMPTY && row > 0 && colours[colours.len() - width] != colour {
                    return Err(self.refuse("a tile", "an empty cell under a floating tile"));
                }
                let left = colours.last().copied().filter(|_| column > 0);
                inspect(self, Cell::new(column, height - 1 - row), colour, left)?;
                colours.push(colour);
            }
        }
        Ok(Grid::from_reading_order(width, height, colours))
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

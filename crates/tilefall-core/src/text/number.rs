//! The [`Scanner`] methods that read numbers and grids of numbers.
//!
//! Most input is short numbers with one separator between them. The functions named `_fast` handle
//! just that case, several bytes at a time in one machine word. When they meet anything else they
//! decline, and the general path reads word by word and reports the errors.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::scanner::is_separator;
use super::{ReadError, Scanner};
use crate::{Cell, Colour, EMPTY, Grid, Position};

const MOST_RESERVED_CELLS: usize = 1 << 20;
/// A word with 1 in each byte. Multiplying it by a byte repeats that byte eight times.
pub(super) const EACH_BYTE: u64 = u64::MAX / 0xFF;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;

/// Returns a mask with the top bit set in each byte that is not a digit.
///
/// The XOR turns the digits into 0 to 9, and adding 118 sets the top bit of any greater value. Only
/// a byte that is not ASCII can carry into the next one.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let values = bytes ^ ZEROS;
    (values | values.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 0x80)
}

/// Takes eight digit values, one in each byte, and returns a four-digit number in each half of the
/// word. It first combines neighbouring digits into pairs, and then neighbouring pairs.
#[inline(always)]
fn combine_four_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF
}

/// Takes off the quotes, the `.0` and the exponent that spreadsheets write.
fn plain_number(word: &str) -> Cow<'_, str> {
    let word = word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
    match (word.split_once('.'), word.parse::<f64>()) {
        // `1.000` may be a thousand.
        (Some((whole, "0" | "00")), _) => whole.into(),
        (_, Ok(number)) if word.contains(['e', 'E']) && number.abs() < 1e15 => {
            number.to_string().into()
        }
        _ => word.into(),
    }
}

impl Scanner<'_> {
    /// Reads the next number, which must lie in `range`. An error message refers to it as `name`.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text has ended, or if the next word is not an integer in
    /// `range`.
    #[inline]
    pub fn number(
        &mut self,
        range: RangeInclusive<i64>,
        name: impl Display,
    ) -> Result<i64, ReadError> {
        match self.number_fast() {
            Some(number) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.bad_number(&range, &name, true)),
            None => self.number_slow(&range, &name),
        }
    }

    /// Reads a size or a count, which must lie in `range`. An error message refers to it as `name`.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::number`] does.
    #[inline]
    pub fn count(
        &mut self,
        range: RangeInclusive<usize>,
        name: impl Display,
    ) -> Result<usize, ReadError> {
        let limit = |bound: &usize| i64::try_from(*bound).unwrap_or(i64::MAX);
        Ok(self.number(limit(range.start())..=limit(range.end()), name)? as usize)
    }

    /// Reads up to seven digits and the separator after them, if that is what comes next.
    #[inline(always)]
    fn number_fast(&mut self) -> Option<i64> {
        // One leading space is skipped, which covers the second half of ", ".
        if self.buffered().first()?.is_ascii_whitespace() {
            self.at += 1;
        }
        let bytes = u64::from_le_bytes(*self.buffered().first_chunk()?);
        let length = non_digits(bytes).trailing_zeros() / 8;
        if !(1..8).contains(&length) || !is_separator((bytes >> (8 * length)) as u8) {
            return None;
        }
        self.consume(length as usize + 1);
        let fours = combine_four_digits((bytes ^ ZEROS) << (64 - 8 * length));
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    }

    /// Reads a number in any form, and reports what is wrong if there is none.
    #[inline(never)]
    fn number_slow(
        &mut self,
        range: &RangeInclusive<i64>,
        name: &dyn Display,
    ) -> Result<i64, ReadError> {
        let is_lenient = self.is_lenient;
        let word = str::from_utf8(self.word()?).unwrap_or_default();
        let is_plain = !is_lenient || word.bytes().all(|byte| byte.is_ascii_digit());
        let word = if is_plain { word.into() } else { plain_number(word) };
        let digits = word.strip_prefix(['+', '-']).unwrap_or(&word);
        let well_formed = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        match word.parse() {
            // A very long word may have been cut short, and its rest would pass for the next
            // number.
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
        let mut error = self.input_error(match (*range.start(), *range.end()) {
            (i64::MIN, i64::MAX) => format!("{name} (a 64-bit integer)"),
            (low, i64::MAX) => format!("{name} ({low} or more)"),
            (low, high) => format!("{name} ({low} to {high})"),
        });
        error.out_of_range = well_formed;
        ReadError::Input(error)
    }

    /// Reads `height` rows of `width` numbers, top row first. Memory beyond 4 MB is allocated only
    /// as the rows arrive, so a false size in a header costs little.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if the text ends early, or if a word is not a number that fits a
    /// [`Colour`].
    pub fn grid(&mut self, width: usize, height: usize) -> Result<Grid, ReadError> {
        self.checked_grid((width, height), Colour::MAX, |_| Some(0), |_, _, _, _| Ok(()))
    }

    /// Reads `height` rows of `width` numbers, top row first, as a position.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::grid`] does, or if the board is not at rest.
    pub fn position(&mut self, width: usize, height: usize) -> Result<Position, ReadError> {
        let grid = self.grid_without_floating_tiles(
            (width, height),
            Colour::MAX,
            1,
            |scanner, colour, left, cell| {
                if cell.row == 0 && colour != EMPTY && left == Some(EMPTY) {
                    return Err(scanner.refuse("0", "a tile to the right of an empty column"));
                }
                Ok(())
            },
        )?;
        Ok(Position(grid))
    }

    /// Reads a grid of colours up to `max_colour`, and fails if a tile floats.
    ///
    /// `inspect` is called with a colour, the colour to its left and its cell. It sees every cell
    /// in the lowest `inspected_rows` rows. In the other rows it may miss tiles that the fast path
    /// reads.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::grid`] or `inspect` does, or if a tile floats.
    pub fn grid_without_floating_tiles(
        &mut self,
        (width, height): (usize, usize),
        max_colour: Colour,
        inspected_rows: usize,
        mut inspect: impl FnMut(&mut Self, Colour, Option<Colour>, Cell) -> Result<(), ReadError>,
    ) -> Result<Grid, ReadError> {
        // Only an empty cell can leave a tile floating, so the digits from 1 up need no check.
        let unchecked_from = |row| (row >= inspected_rows && max_colour >= 9).then_some(1);
        self.checked_grid(
            (width, height),
            max_colour,
            unchecked_from,
            |scanner, cell, colour, before| {
                let above = before.len().checked_sub(width).map_or(EMPTY, |index| before[index]);
                if colour == EMPTY && above != EMPTY {
                    return Err(scanner.refuse("a tile", "an empty cell under a floating tile"));
                }
                inspect(scanner, colour, before.last().copied().filter(|_| cell.column > 0), cell)
            },
        )
    }

    /// Reads a grid of colours up to `max_colour`, and calls `check` with each cell, its colour and
    /// the colours read before it.
    ///
    /// If `unchecked_from(row)` is a digit, the fast path may read that digit and higher ones in
    /// that row without calling `check`.
    fn checked_grid(
        &mut self,
        (width, height): (usize, usize),
        max_colour: Colour,
        unchecked_from: impl Fn(usize) -> Option<u16>,
        mut check: impl FnMut(&mut Self, Cell, Colour, &[Colour]) -> Result<(), ReadError>,
    ) -> Result<Grid, ReadError> {
        let mut colours = Vec::with_capacity((width * height).min(MOST_RESERVED_CELLS));
        for row in 0..height {
            let lowest = unchecked_from(height - 1 - row);
            let mut column = 0;
            while column < width {
                column += lowest
                    .map_or(0, |low| self.single_digits_fast(low, width - column, &mut colours));
                // The fast path cannot take the next eight cells, so it is not tried among them.
                for column in column..width.min(column + 8) {
                    let colour =
                        self.number(0..=max_colour.into(), CellName { row, column })? as Colour;
                    check(self, Cell::new(column, height - 1 - row), colour, &colours)?;
                    colours.push(colour);
                }
                column += 8;
            }
        }
        Ok(Grid::from_reading_order(width, height, colours))
    }

    /// Reads one-digit colours from `lowest` up, each followed by a space, in runs of eight. It
    /// returns how many it read, which is at most `max_cells`. Most of a large board is read this
    /// way.
    #[inline]
    fn single_digits_fast(
        &mut self,
        lowest: u16,
        max_cells: usize,
        colours: &mut Vec<Colour>,
    ) -> usize {
        // The line break after a row's last space would misalign every pair of a digit and its space.
        if self.buffered().first() == Some(&b'\n') {
            self.consume(1);
        }
        let value =
            |pair: [u8; 2]| u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
        let (pairs, _) = self.buffered().as_chunks::<2>();
        let (eights, _) = pairs[..max_cells.min(pairs.len())].as_chunks::<8>();
        let all_digits = |eight: &&[[u8; 2]; 8]| {
            let is_digit = |pair| value(pair).wrapping_sub(lowest) < 10 - lowest;
            eight.iter().fold(true, |so_far, &pair| so_far & is_digit(pair))
        };
        let taken = 8 * eights.iter().take_while(all_digits).count();
        colours.extend(pairs[..taken].iter().map(|&pair| Colour::from(value(pair))));
        self.consume(2 * taken);
        taken
    }
}

/// The name of a cell in an error message. The fields count from 0 at the top left, and print from
/// 1.
struct CellName {
    row: usize,
    column: usize,
}

impl Display for CellName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "colour {} of board row {}", self.column + 1, self.row + 1)
    }
}

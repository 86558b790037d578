//! Reads short lines of two numbers, each from one machine word. Most PopStar clicks are such lines.
//!
//! The places of the space and the line break choose a [`Shape`], whose constants check and convert
//! the whole line at once.

use super::Scanner;
use super::number::EACH_BYTE;

const MOST_DIGITS: usize = 4;
const SHORTEST_LINE: usize = "1 1\n".len();
/// Multiplying by this adds ten times each digit to the one after it.
const JOIN_DIGITS: u32 = 10 << 8 | 1;

/// The constants for the lines whose two numbers have given lengths.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shape {
    /// The line with 0 for each digit. XOR with it leaves the digits' values, and 0 for the rest.
    zeros: u64,
    /// Adding this to those values sets the top bit of each that is too great.
    headroom: u64,
    /// The top bit of each byte of the line.
    top_bits: u64,
    /// Multiplying by this moves the first number to the top of the low half, and joins its digits.
    first_scale: u32,
    /// The bytes of the second number.
    second: u64,
    /// Multiplying by this does the same for them, in the high half.
    second_scale: u64,
}

impl Shape {
    /// No line has this shape: its first byte has the top bit either before or after the addition.
    const NONE: Self = Self {
        zeros: 0,
        headroom: 0x80,
        top_bits: 0x80,
        first_scale: 0,
        second: 0,
        second_scale: 0,
    };

    const fn new(space: usize, end: usize) -> Self {
        let mut zeros = [b'0'; 8];
        let mut headroom = [0x7F - 9; 8];
        zeros[space] = b' ';
        zeros[end] = b'\n';
        headroom[space] = 0x7F;
        headroom[end] = 0x7F;
        Self {
            zeros: u64::from_le_bytes(zeros),
            headroom: u64::from_le_bytes(headroom),
            top_bits: (EACH_BYTE * 0x80) >> (8 * (7 - end)),
            first_scale: JOIN_DIGITS << (8 * (4 - space)),
            second: (1 << (8 * end)) - (1 << (8 * (space + 1))),
            second_scale: (JOIN_DIGITS as u64) << (8 * (8 - end)),
        }
    }
}

/// The shape for each place of the space and of the line break. Place 8 means that there is none.
/// The sizes are powers of two, which makes the look-up shorter.
static SHAPES: [[Shape; 16]; 9] = {
    let mut table = [[Shape::NONE; 16]; 9];
    let mut space = 1;
    while space <= MOST_DIGITS {
        let mut end = space + 2;
        while end < 8 && end <= space + 1 + MOST_DIGITS {
            table[space][end] = Shape::new(space, end);
            end += 1;
        }
        space += 1;
    }
    table
};

/// Returns the two numbers of the line that `bytes` start with, and the line's length.
#[inline(always)]
fn read_pair(bytes: [u8; 8]) -> Option<((i64, i64), usize)> {
    let bytes = u64::from_le_bytes(bytes);
    // A digit has bits 4 and 5, a space only bit 5, and a line break neither.
    let first_without = |bit: u64| (!bytes & (EACH_BYTE << bit)).trailing_zeros() as usize / 8;
    let end = first_without(5);
    let shape = &SHAPES[first_without(4)][end];
    let values = bytes ^ shape.zeros;
    if (values | values.wrapping_add(shape.headroom)) & shape.top_bits != 0 {
        return None;
    }
    let first = (values as u32).wrapping_mul(shape.first_scale);
    let second = (values & shape.second).wrapping_mul(shape.second_scale);
    let twos = (u64::from(first) | second) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1);
    Some(((i64::from((fours >> 16) as u16), (fours >> 48) as i64), end + 1))
}

impl Scanner<'_> {
    /// Reads up to `most` lines of two numbers with one space between them, and passes each pair to
    /// `visit`. Returns how many it read. It stops at a line that does not fit in eight bytes, and
    /// may stop at any other.
    #[inline(always)]
    pub fn number_pairs_fast(&mut self, most: usize, mut visit: impl FnMut(i64, i64)) -> usize {
        let text = self.buffered();
        let mut at = 0;
        let mut count = 0;
        // With this limit, one test serves for the end of the text and for the count.
        let text = &text[..text.len().min(most.saturating_mul(SHORTEST_LINE).saturating_add(7))];
        while let Some(bytes) = text[at..].first_chunk() {
            let Some(((first, second), length)) = read_pair(*bytes) else { break };
            at += length;
            count += 1;
            visit(first, second);
        }
        // No word of these lines is wrong, so an error need not quote one.
        self.at += at;
        self.word_start = self.at;
        count
    }
}

#[test]
fn exactly_the_short_lines_of_two_numbers_are_read() {
    fn plainly(bytes: [u8; 8]) -> Option<((i64, i64), usize)> {
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let (first, second) = str::from_utf8(&bytes[..end]).ok()?.split_once(' ')?;
        let number = |word: &str| {
            let is_short = word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
            word.parse().ok().filter(|_| is_short)
        };
        Some(((number(first)?, number(second)?), end + 1))
    }
    // Every byte is tried at every place, in lines with the space and the break at any two places.
    let mut lines_read = 0;
    for places in 0..8 * 8 * 8 {
        for byte in 0..=u8::MAX {
            let mut line = *b"91827364";
            line[places % 8] = b' ';
            line[places / 8 % 8] = b'\n';
            line[places / 64] = byte;
            assert_eq!(read_pair(line), plainly(line), "{}", line.escape_ascii());
            lines_read += usize::from(read_pair(line).is_some());
        }
    }
    assert!(lines_read > 1000, "{lines_read}");
}

//! Writes a judge's output without going through `fmt`, which would take most of a run's time.

/// The room for one line. The longest is a SameGame move with five numbers of 20 characters.
const LONGEST_LINE: usize = 160;

/// A line that is being written in place, at the end of the output.
pub(crate) struct LineWriter<'a> {
    room: &'a mut [u8; LONGEST_LINE],
    length: usize,
}

/// Appends the line that `write` makes. Making room for it once is faster than for each piece.
#[inline(always)]
pub(crate) fn push_line(out: &mut Vec<u8>, write: impl FnOnce(LineWriter<'_>) -> LineWriter<'_>) {
    let start = out.len();
    out.extend_from_slice(&[0; LONGEST_LINE]);
    let room = out.last_chunk_mut().expect("the room was just added");
    let end = start + write(LineWriter { room, length: 0 }).length;
    out.truncate(end);
}

impl LineWriter<'_> {
    #[inline(always)]
    pub(crate) fn text(mut self, text: &[u8]) -> Self {
        self.room[self.length..][..text.len()].copy_from_slice(text);
        self.length += text.len();
        self
    }

    #[inline(always)]
    pub(crate) fn number<N: itoa::Integer + TryInto<usize>>(self, number: N) -> Self {
        let Some(entry) = number.try_into().ok().and_then(|n| SMALL_NUMBERS.get(n)) else {
            return self.text(itoa::Buffer::new().format(number).as_bytes());
        };
        // Writing too much and taking some back avoids a branch that would often be mispredicted.
        Self { length: self.length + usize::from(entry[3]), ..self.text(entry) }
    }
}

/// The digits of each number below 1000, padded to three, and then how many there are.
static SMALL_NUMBERS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < table.len() {
        let last = b'0' + (number % 10) as u8;
        table[number] = if number < 10 { [0; 4] } else { table[number / 10] };
        table[number][table[number][3] as usize] = last;
        table[number][3] += 1;
        number += 1;
    }
    table
};

#[test]
fn numbers_are_written_as_fmt_writes_them() {
    for number in (-2..1002).chain([i64::MIN, i64::MAX]) {
        let mut out = b"before ".to_vec();
        push_line(&mut out, |line| line.number(number).text(b"."));
        assert_eq!(out, format!("before {number}.").as_bytes());
    }
}

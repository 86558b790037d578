//! Groups rows into boards, by their titles, their size lines and the blank lines between them.

use std::collections::VecDeque;

use super::lines::{Gap, Line};
use super::tokens::{Kind, Tokens};
use super::{Game, Notes, cells, labels};
use crate::MAX_SIDE;
use crate::text::{Place, ReadError, quote};

/// Rows that stand together.
struct Block<'a> {
    rows: Vec<Line<'a>>,
    /// The title right above them, which may name their columns.
    title: Option<Line<'a>>,
    /// Whether a boundary, a size or a number says that they start a board.
    is_announced: bool,
}

/// Returns the two sides that a line gives, in either order, if it could be a size line.
pub(super) fn size_in(line: &Line<'_>, tokens: &Tokens) -> Option<[usize; 2]> {
    let text = line.text.trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
    if let Some((first, second)) = text.split_once(['x', 'X', '×', '*']) {
        return Some([first.trim().parse().ok()?, second.trim().parse().ok()?]);
    }
    let is_short = line.is_packed || line.cells.len() <= 3 || text.len() < 16;
    match Some(line).filter(|_| is_short)?.numbers(tokens)?[..] {
        [side] => Some([side; 2]),
        // The third number is that of the colours.
        [first, second] | [first, second, _] => Some([first, second]),
        _ => None,
    }
}

/// Returns the rows of each board. They are all equally long.
pub(super) fn split<'a>(
    lines: Vec<Line<'a>>,
    game: Game,
    tokens: &mut Tokens,
    notes: &mut Notes,
) -> Result<Vec<Vec<Line<'a>>>, ReadError> {
    let last_place = lines.last().map_or(Place { line: 1, column: 1 }, |line| line.place);
    let (mut blocks, count) = gather(lines.into(), tokens, notes);
    join_stray_rows(&mut blocks, notes);
    for block in &mut blocks {
        // Rows under their own size or number have no labels.
        if block.rows.len() > 1 && !(block.is_announced && block.title.is_some()) {
            let had_labels = labels::remove(&mut block.rows, block.title.as_ref(), tokens, notes);
            if !had_labels && game != Game::Unknown {
                labels::check_doubtful(&block.rows, tokens, notes)?;
            }
        }
        even_out(&mut block.rows, tokens)?;
    }
    check_parted(&blocks)?;
    match count {
        _ if blocks.is_empty() => {
            Err(ReadError::at(last_place, "a row of the board", "the end of the input"))
        }
        Some((place, count)) if count != blocks.len() => Err(ReadError::at(
            place,
            format!("the board's size, or the number of boards, {}", blocks.len()),
            count,
        )),
        _ => Ok(blocks.into_iter().map(|block| block.rows).collect()),
    }
}

/// Cuts the lines into blocks. It also returns the number of boards, if the text starts with that.
fn gather<'a>(
    mut lines: VecDeque<Line<'a>>,
    tokens: &Tokens,
    notes: &mut Notes,
) -> (Vec<Block<'a>>, Option<(Place, usize)>) {
    let spacing = row_spacing(lines.make_contiguous());
    let is_next_row = |line: &Line<'_>| {
        let is_size = line.cells.len() < 10
            && size_in(line, tokens).is_some()
            && line.numbers(tokens).is_none();
        !line.is_title && !is_size && !line.gap.is_boundary && line.gap.blank_lines <= spacing
    };
    let mut blocks = Vec::<Block<'a>>::new();
    let mut count = None;
    let mut title = None;
    let mut is_announced = false;
    while let Some(line) = lines.pop_front() {
        is_announced |= line.gap.is_boundary;
        let rest = &*lines.make_contiguous();
        let size = size_in(&line, tokens);
        let height = size.and_then(|size| height_under(&line, size, rest, is_next_row, tokens));
        let number = size.filter(|_| is_lone_number(&line, rest, tokens)).map(|[number, _]| number);
        let is_ordinal =
            number.is_some_and(|number| number == blocks.len() || number == blocks.len() + 1);
        let is_count = number.is_some() && blocks.is_empty() && count.is_none() && !is_announced;
        if height.is_some() || line.is_title || is_ordinal || is_count {
            notes.leave_out(line.place.line, line.text);
            if is_count && height.is_none() && !is_ordinal {
                count = number.map(|number| (line.place, number));
            }
            is_announced |= is_ordinal;
            title = Some(line);
            if let Some(height) = height {
                blocks.push(Block {
                    rows: lines.drain(..height).collect(),
                    title: title.take(),
                    is_announced: true,
                });
                is_announced = false;
            }
            continue;
        }
        let height = rest.iter().take_while(|line| is_next_row(line)).count();
        let rows = [line].into_iter().chain(lines.drain(..height)).collect();
        blocks.push(Block {
            rows,
            title: title.take(),
            is_announced: std::mem::take(&mut is_announced),
        });
    }
    (blocks, count)
}

/// One row is no board of its own, so blank lines that set off only single rows are stray ones.
fn join_stray_rows(blocks: &mut Vec<Block<'_>>, notes: &mut Notes) {
    let [first, rest @ ..] = &mut blocks[..] else { return };
    let is_loose = |block: &Block<'_>| {
        !block.is_announced
            && block.title.is_none()
            && block.rows[0].shape() == first.rows[0].shape()
    };
    let tall = rest.iter().filter(|block| block.rows.len() > 1).count()
        + usize::from(first.rows.len() > 1);
    if !rest.is_empty()
        && tall <= 1
        && rest.iter().all(is_loose)
        && !(first.is_announced && first.title.is_some())
    {
        notes.add(format!(
            "the blank line before line {} is not read as parting two boards",
            rest[0].rows[0].place.line
        ));
        rest.iter_mut().for_each(|block| first.rows.append(&mut block.rows));
        blocks.truncate(1);
    }
}

/// Returns the number of blank lines between the rows of a board, which is 1 if it is double spaced.
fn row_spacing(lines: &[Line<'_>]) -> usize {
    let pairs = lines.windows(2).filter(|pair| !pair[0].is_title && !pair[1].is_title);
    let (alike, others): (Vec<_>, Vec<_>) =
        pairs.partition(|pair| pair[0].shape() == pair[1].shape());
    let gaps = if alike.is_empty() { others } else { alike }.into_iter().map(|pair| pair[1].gap);
    gaps.filter(|gap| !gap.is_boundary)
        .map(|Gap { blank_lines, .. }| blank_lines)
        .min()
        .unwrap_or(0)
}

/// Returns the height of the board under a size line, if the rows there have that size.
fn height_under(
    line: &Line<'_>,
    size: [usize; 2],
    rest: &[Line<'_>],
    is_next_row: impl Fn(&Line<'_>) -> bool,
    tokens: &Tokens,
) -> Option<usize> {
    let first = rest.first()?;
    let is_like_first = |row: &Line<'_>| row.shape() == first.shape();
    let has_numbers = first.cells.iter().any(|&token| tokens.kind(token).number().is_some());
    let is_written_out = line.numbers(tokens).is_none();
    // Numbers that have the shape of a row of numbers are left to `labels`.
    if is_like_first(line) && has_numbers && !is_written_out
        || is_part_of_packed(line, first, tokens)
    {
        return None;
    }
    let height = [size[1], size[0]][size.iter().position(|&side| side == first.cells.len())?];
    // Three numbers over one row are likelier a row themselves.
    if height == 1 && line.cells.len() > 2 && !is_written_out {
        return None;
    }
    // A size line vouches for its rows, and holds them together across blank lines.
    let is_inside = |row: &Line<'_>| is_like_first(row) && !row.gap.is_boundary;
    let is_whole = rest.get(1..height)?.iter().all(is_inside);
    let goes_on = rest.get(height).is_some_and(|next| is_like_first(next) && is_next_row(next));
    (is_whole && !goes_on).then_some(height)
}

/// Returns whether a line of digits is as long as the packed row of digits under it.
fn is_part_of_packed(line: &Line<'_>, next: &Line<'_>, tokens: &Tokens) -> bool {
    line.is_packed
        && line.cells.len() == next.cells.len()
        && line.numbers(tokens).is_some()
        && next.cells.iter().all(|&token| !tokens.has_letter(token))
}

/// Returns whether a line is one number that stands over something other than rows like itself. Right
/// above wider rows of numbers it could be a short row, so a blank line must come before or after it.
fn is_lone_number(line: &Line<'_>, rest: &[Line<'_>], tokens: &Tokens) -> bool {
    let Some(next) = rest.first() else { return false };
    let is_over_numbers = !next.is_title
        && next.cells.iter().all(|&token| !tokens.has_letter(token))
        && next.gap == Gap::default();
    let is_one_of_several = || {
        let is_number = |line: &Line<'_>| {
            line.is_packed && line.cells.len() != next.cells.len() && line.gap != Gap::default()
        };
        line.gap != Gap::default()
            || size_in(next, tokens).is_some()
                && next.shape() != rest.get(1).map_or(next.shape(), Line::shape)
            || rest.iter().take(MAX_SIDE + 1).any(is_number)
    };
    let digits = line.cells.len();
    // Several digits could be a packed row, if they start with 0 or are about as long as the next.
    let could_be_row = digits > 1
        && (tokens.text(line.cells[0]) == "0" || next.is_packed && digits + 2 >= next.cells.len());
    let is_cut_off = next.gap.is_boundary && (next.is_packed == line.is_packed || digits > 1);
    line.numbers(tokens).is_some_and(|numbers| numbers.len() == 1)
        && digits < 8
        && !could_be_row
        && !is_cut_off
        && rest.iter().take(3).any(|next| line.shape() != next.shape())
        && (!is_over_numbers || is_one_of_several())
}

/// Checks that the cells are valid, and that the rows are equally long.
fn even_out(rows: &mut [Line<'_>], tokens: &mut Tokens) -> Result<(), ReadError> {
    let is_packed = rows[0].is_packed;
    for row in rows.iter_mut().filter(|row| is_packed && !row.is_packed) {
        row.cells = cells::characters(row.text).into_iter().map(|cell| tokens.add(cell)).collect();
        row.is_packed = true;
    }
    let (width, _) = rows[0].shape();
    for (index, row) in rows.iter().enumerate() {
        if let Some(&token) = row.cells.iter().find(|&&token| tokens.kind(token) == Kind::Invalid) {
            let text = tokens.text(token);
            let found = match text.contains(char::REPLACEMENT_CHARACTER) {
                true => "bytes in another encoding; save the file as UTF-8".to_owned(),
                false => quote(text),
            };
            let expected =
                "a whole number up to 4294967295, a character or a word, or `.` for an empty cell";
            return Err(ReadError::at(row.place_of(text), expected, found));
        }
        if row.cells.len() > MAX_SIDE || index == MAX_SIDE {
            let limit = format!("at most {MAX_SIDE} rows and {MAX_SIDE} columns");
            return Err(ReadError::at(row.place_of(""), limit, "more"));
        }
        let length = if row.is_packed && !is_packed { 1 } else { row.cells.len() };
        if length != width || row.is_packed != is_packed && row.cells.len() > 1 {
            return Err(uneven(rows, index, length, tokens));
        }
    }
    Ok(())
}

fn uneven(rows: &[Line<'_>], index: usize, length: usize, tokens: &Tokens) -> ReadError {
    let first = &rows[0];
    let width = rows[0].cells.len();
    let rest_is_even =
        index == 1 && rows.len() > 2 && rows[2..].iter().all(|row| row.shape() == rows[1].shape());
    if !rest_is_even {
        let expected = format!("{width} cells, as in the first row, with `.` for an empty one");
        return ReadError::at(rows[index].place_of(""), expected, length);
    }
    let width = rows[1].cells.len();
    let height = rows.len() - 1;
    let or_size = if size_in(first, tokens).is_some() {
        format!(", or their size, {width}x{height}")
    } else {
        String::new()
    };
    let expected = format!("{width} cells, as in the rows below{or_size}");
    ReadError::at(first.place_of(""), expected, quote(first.text.trim()))
}

/// Checks that two blocks in a row are surely two boards, and not one with a stray line in it.
fn check_parted(blocks: &[Block<'_>]) -> Result<(), ReadError> {
    for [above, block] in blocks.windows(2).filter_map(<[_]>::first_chunk) {
        let [upper, lower] =
            [above, block].map(|block| (block.rows[0].cells.len(), block.rows.len()));
        let both_have_titles = above.title.is_some() && block.title.is_some();
        if block.is_announced
            || both_have_titles
            || upper.1.min(lower.1) > 1 && (upper == lower || upper.0 != lower.0)
        {
            continue;
        }
        let first = &block.rows[0];
        if upper.0 != lower.0 {
            let expected =
                format!("{} cells, as in the row above, or `===` before a new board", upper.0);
            return Err(ReadError::at(first.place_of(""), expected, lower.0));
        }
        let readings =
            format!("the first row of a new board, or row {} of the board above", upper.1 + 1);
        return Err(first.ambiguous(&readings, "put `===` above it, or remove the gap"));
    }
    Ok(())
}

//! What `0` stands for, where the reader has not been told.

use super::plain::{PlainGrid, Zero};
use super::rows::Grammar;
use crate::{Colour, EMPTY, Grid, Position, ReadError};

/// Returns the meaning that the boards of a text show for `0`, or `None` if they have no `0`. It has
/// one meaning in a text, so a board that shows it settles it for those that do not.
pub(crate) fn meaning_of_zero(
    boards: &[PlainGrid<'_>],
    grammar: Grammar,
) -> Result<Option<Zero>, ReadError> {
    let with_zeros = || boards.iter().filter_map(|board| board.zero.map(|zero| (board, zero)));
    let Some((first, _)) = with_zeros().next() else { return Ok(None) };
    let mut meanings = with_zeros().filter_map(|(board, zero)| {
        let zeros = board.grid.rows().flatten().filter(|&&colour| colour == zero).count();
        let emptied = board.to_grid(Zero::Empty).0;
        let shown = match grammar {
            Grammar::Samegame => in_samegame(emptied, zeros),
            _ => in_shisen(&emptied, zeros, board.wall),
        };
        match board.empty_marks {
            0 => shown,
            // The one mark could be a slip.
            1 if shown == Some(Zero::Empty) => None,
            _ => Some(Zero::Colour),
        }
    });
    match meanings.next() {
        Some(meaning) if meanings.all(|other| other == meaning) => Ok(Some(meaning)),
        _ => Err(first.rows[0].error(
            "to be told whether 0 is a colour or empty",
            "zeros which could be either; give `--zero colour` or `--zero empty` (`zero=` in Python)",
        )),
    }
}

/// Empty cells lie above the tiles. On a small board a few tiles of a colour may do so too.
fn in_samegame(emptied: Grid, zeros: usize) -> Option<Zero> {
    let is_large = emptied.width() * emptied.height() >= 64 || zeros >= 10;
    let stacked = emptied.rows().flatten().zip(emptied.rows().skip(1).flatten());
    let floating = stacked.filter(|&(&upper, &lower)| upper != EMPTY && lower == EMPTY).count();
    match Position::new(emptied) {
        Ok(_) => is_large.then_some(Zero::Empty),
        // The one fault could be a slip.
        Err(_) if is_large && floating <= 1 => None,
        Err(_) => Some(Zero::Colour),
    }
}

/// Zeros are empty cells where a deal could not have them as one of its kinds.
fn in_shisen(emptied: &Grid, zeros: usize, wall: Option<Colour>) -> Option<Zero> {
    let mut counts = emptied.colour_counts();
    counts.retain(|&(kind, _)| Some(kind) != wall);
    let commonest = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let highest = counts.last().map_or(0, |&(kind, _)| kind as usize);
    let are_removed_tiles = highest.saturating_mul(commonest) == emptied.width() * emptied.height();
    let has_empty_row = emptied.rows().any(|row| row.iter().all(|&colour| colour == EMPTY));
    let is_empty_column = |column| emptied.rows().all(|row| row[column] == EMPTY);
    let fill_a_line = has_empty_row || (0..emptied.width()).any(is_empty_column);
    (zeros % 2 == 1 || zeros > 2 * commonest || are_removed_tiles || fill_a_line)
        .then_some(Zero::Empty)
}

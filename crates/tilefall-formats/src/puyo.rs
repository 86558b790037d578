//! Puyo Puyo: Codeforces Gym 101806 P and Baekjoon 15769. The input is a [`Target`], and the output a plan.

use tilefall_core::puyo::{BadTarget, MAX_SIDE, Pair, Target};
use tilefall_core::text::Scanner;
use tilefall_core::{Colour, ReadError, Unsettled};

use crate::writer::push_line;

/// Reads a whole input.
///
/// # Errors
///
/// Fails where [`scan_target`] does, or if more text follows the target.
pub fn read_target(scanner: &mut Scanner<'_>) -> Result<Target, ReadError> {
    let target = scan_target(scanner)?;
    scanner.expect_end("the target")?;
    Ok(target)
}

/// Reads a target that other text may follow.
///
/// # Errors
///
/// Fails if the source fails, if a number is missing, malformed or out of range, if a tile
/// floats, or if a group would pop. Each side must be from 1 to [`MAX_SIDE`].
pub fn scan_target(scanner: &mut Scanner<'_>) -> Result<Target, ReadError> {
    let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
    let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
    let colours = scanner.number(2..=Colour::MAX.into(), "the number of colours")? as Colour;
    let mut places = Vec::new();
    let note_place = |scanner: &mut Scanner<'_>, _, _, _| {
        places.push(scanner.place());
        Ok(())
    };
    let grid = scanner.grid_without_floating_tiles((width, height), colours, height, note_place)?;
    Target::new(grid.clone(), colours).map_err(|fault| match fault {
        BadTarget::Unsettled(Unsettled::WouldPop(cell)) => {
            let place = places[(height - 1 - cell.row) * width + cell.column];
            let found =
                format!("a group of four or more of colour {}, which would pop", grid[cell]);
            ReadError::at(place, "a stable target", found)
        }
        _ => ReadError::at(scanner.place(), "a stable target", fault),
    })
}

/// Appends a plan to `out` in the judge's format: the number of drops, and then a line for each.
pub fn write_plan(plan: &[Pair], out: &mut Vec<u8>) {
    push_line(out, |line| line.number(plan.len()).text(b"\n"));
    for &pair in plan {
        let (direction, column, first, second) = match pair {
            Pair::Horizontal { column, left, right } => (b"0 ", column, left, right),
            Pair::Vertical { column, top, bottom } => (b"1 ", column, top, bottom),
        };
        push_line(out, |line| {
            let line = line.text(direction).number(column.saturating_add(1)).text(b" ");
            line.number(first).text(b" ").number(second).text(b"\n")
        });
    }
}

/// Reads a plan, which must run to the end of the text. It does not check that the plan builds the
/// target.
///
/// # Errors
///
/// Fails if the source fails, if a number is missing or malformed, if a pair is outside the
/// target's columns or colours, or if more text follows the last drop.
pub fn read_plan(scanner: &mut Scanner<'_>, target: &Target) -> Result<Vec<Pair>, ReadError> {
    let drops = scanner.count(0..=usize::MAX, "the number of drops")?;
    let mut plan = Vec::new();
    for drop in 1..=drops {
        let vertical = scanner.number(0..=1, format_args!("the direction of drop {drop}"))? == 1;
        let last_column = target.grid().width().saturating_sub(usize::from(!vertical));
        let column = scanner.count(1..=last_column, format_args!("the column of drop {drop}"))? - 1;
        let mut colour = || {
            let name = format_args!("a colour of drop {drop}");
            scanner.number(1..=target.colours().into(), name).map(|colour| colour as Colour)
        };
        plan.push(match vertical {
            true => Pair::Vertical { column, top: colour()?, bottom: colour()? },
            false => Pair::Horizontal { column, left: colour()?, right: colour()? },
        });
    }
    scanner.expect_end(format_args!("the {drops} drop(s) that the plan announces"))?;
    Ok(plan)
}

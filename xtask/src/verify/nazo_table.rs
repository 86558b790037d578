//! The table of known answers that `--nazo` checks.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilefall_core::nazo::{Line, Puzzle};
use tilefall_core::text::read_text;
use tilefall_lockstep::harness::Session;
use tilefall_verify::campaign::JobFailure;
use tilefall_verify::nazo::verify_known;

use super::tsu_tables::failure_in;
use crate::workspace;

/// A finding's case is its line, from 1.
pub fn check(path: &Path, session: &mut Session) -> Result<Option<JobFailure>> {
    let name = path.display();
    let text = read_text(&workspace::read(path)?[..]).with_context(|| name.to_string())?;
    let mut rows = (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty());
    let header = rows.next().map_or("", |(_, header)| header);
    let column = |title| {
        let index = header.split('\t').position(|cell| cell.trim() == title);
        index.with_context(|| format!("{name} has no column `{title}` in its first line"))
    };
    let columns = [column("url")?, column("answers")?, column("lines")?];
    for (number, row) in rows {
        let cells = columns.map(|column| row.split('\t').nth(column).unwrap_or_default());
        let (puzzle, count, lines) =
            known(cells).with_context(|| format!("{name}: line {number}"))?;
        if let Err(failure) = verify_known(&puzzle, count, &lines, session) {
            return Ok(Some(failure_in(path, number, *failure)));
        }
    }
    ensure!(session.tally.cases > 0, "{name} has no puzzle to check");
    Ok(None)
}

fn known([url, count, lines]: [&str; 3]) -> Result<(Puzzle, u64, Vec<Line>)> {
    let lines = lines.split('|').filter(|line| !line.trim().is_empty());
    Ok((
        url.parse().context("in `url`")?,
        count.trim().parse().context("expected a number in `answers`")?,
        lines.map(str::parse).collect::<Result<_, _>>().context("in `lines`")?,
    ))
}

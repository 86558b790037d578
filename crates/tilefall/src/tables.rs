//! Numbers and tables, as a person reads them.

use indicatif::HumanCount;

/// Writes a number with its thousands marked.
pub fn count(number: u64) -> String {
    HumanCount(number).to_string()
}

/// Lines up rows, with the first column to the left and the others to the right.
pub fn table<const COLUMNS: usize>(heading: [&str; COLUMNS], rows: &[[String; COLUMNS]]) -> String {
    let heading = heading.map(str::to_owned);
    let rows = || [&heading].into_iter().chain(rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count()).fold(0, usize::max);
    let line = |row: &[String; COLUMNS]| {
        let rest = (1..COLUMNS).map(|column| format!("  {:>1$}", row[column], width(column)));
        format!("{:2$}{}", row[0], rest.collect::<String>(), width(0)).trim_end().to_owned()
    };
    rows().map(line).collect::<Vec<_>>().join("\n")
}

//! Tables, numbers and progress bars. `xtask` includes this file too.

use std::fmt::Display;
use std::io::Write;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Prints a line. A closed pipe is no error, since the exit code still tells.
pub fn print_line(text: impl Display) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// A number with its thousands marked.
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

/// A bar on standard error, which is only drawn on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

//! A run as Markdown. Every text but our own labels is set as code, where no markup is read.

use std::time::Duration;

use super::{Outcome, Status};

/// How each run's part of a summary starts.
const MARK: &str = "<!-- Tilefall summary -->";

pub fn is_own(start: &str) -> bool {
    start.trim_start().starts_with(MARK)
}

/// The line break in front ends whatever another program has written.
pub fn heading(title: &str) -> String {
    format!("\n{MARK}\n### {}\n", code(title))
}

/// Writes what follows the heading: the verdict, any failure, what was skipped and what passed.
pub fn section(outcomes: &[Outcome], time: Duration) -> String {
    let with = |status| Vec::from_iter(outcomes.iter().filter(|outcome| outcome.status == status));
    let passed = with(Status::Passed);
    let failed = with(Status::Failed);
    let skipped = with(Status::Skipped);
    let unfinished = with(Status::Unfinished);
    let verdict = if !failed.is_empty() {
        "Failed"
    } else if !unfinished.is_empty() || passed.is_empty() {
        "No verdict"
    } else {
        "Passed"
    };
    let mut text = format!(
        "\n**{verdict}**: {} passed, {} failed and {} skipped, in {:.1} s\n",
        passed.len(),
        failed.len(),
        skipped.len(),
        time.as_secs_f64()
    );
    for outcome in failed.iter().chain(&unfinished) {
        text += &format!("\n{}: {}\n", code(&outcome.name), code(&outcome.message));
        if !outcome.details.is_empty() {
            let fence = backticks(&outcome.details, 3);
            text += &format!("\n{fence}text\n{}\n{fence}\n", outcome.details);
        }
    }
    if !skipped.is_empty() {
        text += &format!("\nSkipped:\n\n{}", list(&skipped));
    }
    if !passed.is_empty() {
        text += &format!("\n<details><summary>Passed</summary>\n\n{}\n</details>\n", list(&passed));
    }
    text + "\n"
}

/// Neighbours with the same message share an item.
fn list(outcomes: &[&Outcome]) -> String {
    let item = |alike: &[&Outcome]| {
        let names = Vec::from_iter(alike.iter().map(|outcome| code(&outcome.name)));
        format!("- {}: {}\n", names.join(", "), code(&alike[0].message))
    };
    outcomes.chunk_by(|a, b| a.message == b.message).map(item).collect()
}

fn code(line: &str) -> String {
    let quote = backticks(line, 1);
    let space = if line.is_empty() || line.contains('`') { " " } else { "" };
    format!("{quote}{space}{line}{space}{quote}")
}

/// Returns a run of backticks that nothing in the text can close.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

#[test]
fn no_text_closes_its_own_quotes() {
    assert_eq!(code("<b>"), "`<b>`");
    assert_eq!(code("`a``"), "``` `a`` ```");
    let failed = Outcome::failed("a", "b", "````\n<b>");
    assert!(section(&[failed], Duration::ZERO).contains("\n`````text\n````\n<b>\n`````\n"));
}

#[test]
fn a_run_that_checked_nothing_has_not_passed() {
    assert!(section(&[Outcome::skipped("a", "b")], Duration::ZERO).contains("**No verdict**"));
}

//! A run as JUnit XML: one suite, with a test case for each check.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Outcome, Status};

/// The name of every report. Only a file that has it is ever replaced.
const NAME: &str = "Tilefall checks";

pub fn is_own(start: &str) -> bool {
    let root = format!(r#"<testsuites name="{NAME}" "#);
    start.lines().nth(1).is_some_and(|line| line.starts_with(&root))
}

pub fn document(title: &str, outcomes: &[Outcome], time: Duration) -> Result<String> {
    let mut suite = TestSuite::new(title);
    suite.set_time(time).add_test_cases(outcomes.iter().map(|outcome| test_case(title, outcome)));
    let mut report = Report::new(NAME);
    report.set_time(time).add_test_suite(suite);
    Ok(report.to_string()?)
}

fn test_case(title: &str, outcome: &Outcome) -> TestCase {
    let mut status = match outcome.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Skipped => TestCaseStatus::skipped(),
        Status::Unfinished => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(&outcome.message);
    if !outcome.details.is_empty() {
        status.set_description(&outcome.details);
    }
    let mut case = TestCase::new(&outcome.name, status);
    case.set_classname(title);
    case.time = outcome.time;
    // JUnit has no message for a pass.
    if outcome.status == Status::Passed {
        case.set_system_out(&outcome.message);
    }
    case
}

//! What a run compared and found, as the checks of a report for CI.

use std::time::Duration;

use tilefall_verify::campaign::JobReport;

use super::Summary;
use crate::ci_report::Outcome;
use crate::tables::count;

const STOPPED: &str = "the run stopped at the first failure";

impl Summary {
    /// Lists a check for each job, and one for each thing that was left out.
    pub(super) fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let mut rows = Vec::from_iter(&self.rows);
        let mut is_before_campaign = false;
        if let Some((_, found)) = &self.failure {
            // A failure of known answers names its file. Its row is the last, as nothing runs after it.
            let own_row = rows.iter().position(|row| row.name == found.job);
            is_before_campaign = own_row.is_none();
            let row = own_row.or(rows.len().checked_sub(1)).map(|index| rows.remove(index));
            let name = row.map_or(&found.job, |row| &row.name);
            let message = format!("disagreement in {}, case {}", found.job, found.case);
            outcomes.push(Outcome::failed(name, &message, self.to_text()));
        }
        outcomes.extend(rows.into_iter().map(|row| self.outcome_of(row)));
        outcomes.extend(is_before_campaign.then(|| Outcome::skipped("the other jobs", STOPPED)));
        let reason = format!("left out by {}", self.filter);
        outcomes.extend(self.left_out.iter().map(|job| Outcome::skipped(job, &reason)));
        outcomes.extend(self.skipped.iter().map(|what| Outcome::skipped(what, "not checked")));
        outcomes
    }

    fn outcome_of(&self, row: &JobReport) -> Outcome {
        let tally = &row.tally;
        let covered = format!("{} cases, {} moves", count(tally.cases), count(tally.moves));
        let outcome = if self.falls_short(row) {
            let details = format!("{covered}\nnever reached: {}", row.unmet.join(", "));
            Outcome::failed(&row.name, "too little was reached", details)
        } else if self.failure.is_some() && row.cases_left > 0 {
            Outcome::skipped(&row.name, STOPPED)
        } else if tally.cases == 0 {
            Outcome::skipped(&row.name, "it got no case")
        } else {
            Outcome::passed(&row.name, &covered)
        };
        outcome.taking(Duration::from_secs_f64(row.core_seconds))
    }
}

#[test]
fn a_job_that_a_failure_cut_short_has_not_passed() {
    use tilefall_lockstep::harness::{Failure, Mismatch, Tally};
    use tilefall_verify::campaign::JobFailure;

    let mut summary = Summary::new(1);
    summary.skipped.clear();
    for (name, cases_left) in [("whole", 0), ("wrong", 5), ("begun", 5)] {
        let tally = Tally { cases: 1, ..Tally::default() };
        let row = JobReport::new(name.to_owned(), None, tally, Duration::ZERO);
        summary.rows.push(JobReport { cases_left, ..row });
    }
    let failure = Failure::new("link", "1 1".to_owned(), Mismatch::new("avx2", "a pop", "1", "2"));
    let found = JobFailure { job: "wrong".to_owned(), case: 7, failure };
    summary.failure = Some(("again".to_owned(), found));
    let expected = [
        Outcome::failed("wrong", "disagreement in wrong, case 7", summary.to_text()),
        Outcome::passed("whole", "1 cases, 0 moves").taking(Duration::ZERO),
        Outcome::skipped("begun", STOPPED).taking(Duration::ZERO),
    ];
    assert_eq!(summary.outcomes(), expected);
}

//! `--junit` and `--summary`.

use quick_junit::{Report, TestCaseStatus};

use crate::{Folder, folder_with};

const FILES: &str = "--junit out.xml --summary out.md";
/// A run that passes for each kind of command, with `@` for more options.
const PASSES: [&str; 3] = [
    "verify --only tsu --case 0 @",
    "verify tsu --cases 3 @ -- $TILEFALL serve",
    "stress puyo --cases 3 @ -- $TILEFALL run puyo",
];

/// Reads the XML, and returns its counts of passes, failures, errors and skips.
fn counts(folder: &Folder) -> [usize; 4] {
    let report = Report::deserialize_from_str(&folder.read("out.xml")).unwrap();
    let passes = report.tests - report.failures - report.errors - report.skipped;
    [passes, report.failures, report.errors, report.skipped]
}

fn failure(folder: &Folder) -> String {
    let report = Report::deserialize_from_str(&folder.read("out.xml")).unwrap();
    match &report.test_suites[0].test_cases[0].status {
        TestCaseStatus::NonSuccess { description: Some(text), .. } => text.as_str().to_owned(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_pass_replaces_the_xml_and_is_appended_to_the_summary() {
    let folder = folder_with(&[("out.md", "earlier text")]);
    for (runs, line) in (1..).zip(PASSES) {
        folder.out(&line.replace('@', FILES));
        let [passes, failures, errors, skips] = counts(&folder);
        assert_eq!([passes, failures, errors], [1, 0, 0], "{line}");
        assert_eq!(skips > 0, line.starts_with("verify"), "{line}");
        let summary = folder.read("out.md");
        assert!(summary.starts_with("earlier text\n"), "{summary}");
        assert_eq!(summary.matches("**Passed**: 1 passed").count(), runs, "{summary}");
    }
}

#[test]
fn each_job_that_is_left_out_is_skipped() {
    let folder = folder_with(&[]);
    let report = folder.report(&format!("verify --only tsu --case 0 --json {FILES}"), 0);
    let left_out = report["left_out"].as_array().unwrap();
    assert!(!left_out.is_empty());
    let xml = Report::deserialize_from_str(&folder.read("out.xml")).unwrap();
    for job in left_out.iter().map(|job| job.as_str().unwrap()) {
        let case = xml.test_suites[0].test_cases.iter().find(|case| case.name.as_str() == job);
        assert!(matches!(case.unwrap().status, TestCaseStatus::Skipped { .. }), "{job}");
        assert!(folder.read("out.md").contains(&format!("`{job}`")), "{job}");
    }
}

#[test]
fn a_failure_is_shown_shrunk_and_its_output_stays_text() {
    let hostile = r"\033[31m\001\357\277\277</failure>]]>&\n````\n<script>\n";
    let program = format!("printf '{hostile}' >&2; printf '{hostile}'; cat >/dev/null");
    for command in ["stress puyo", "verify tsu"] {
        let folder = folder_with(&[("<b>`.sh", &program)]);
        let ran = folder.exits(&format!("{command} {FILES} -- sh '<b>`.sh'"), 1);
        assert_eq!(counts(&folder), [0, 1, 0, 0]);
        let text = failure(&folder);
        assert_eq!(text, ran.out.trim_end().replace('\u{ffff}', r"\u{ffff}"));
        assert!(text.contains(r"\u{1b}[31m\u{1}\u{ffff}</failure>]]>&"), "{text}");
        assert!(text.contains("find again: tilefall "), "{text}");
        let summary = folder.read("out.md");
        let block = format!("\n`````text\n{text}\n`````\n");
        assert!(summary.contains("**Failed**") && summary.contains(&block), "{summary}");
        assert!(summary.contains("\n`` sh '<b>`.sh' ``: "), "{summary}");
    }
}

#[test]
fn an_error_or_a_signal_leaves_no_earlier_pass() {
    for (command, code) in [
        ("stress puyo @ -- ./absent", Some(2)),
        ("verify tsu @ -- ./absent", Some(2)),
        ("verify --game link --only tsu @", Some(2)),
        ("verify --cases 1 @", Some(2)),
        ("stress puyo --threads 1 @ -- sh -c 'kill -INT $PPID; sleep 600'", Some(130)),
        ("verify tsu @ -- sh -c 'kill -INT $PPID; sleep 600'", Some(130)),
        ("stress puyo --threads 1 @ -- sh -c 'kill -KILL $PPID'", None),
    ] {
        let folder = folder_with(&[]);
        folder.out(&PASSES[2].replace('@', FILES));
        let output = folder.command(&command.replace('@', FILES)).output().unwrap();
        assert_eq!(output.status.code(), code, "{command}");
        assert_eq!(counts(&folder)[..3], [0, 0, 1], "{command}");
        let summary = folder.read("out.md");
        let (_, last) = summary.rsplit_once("### ").unwrap();
        assert!(!last.contains("Passed"), "{summary}");
        assert_eq!(last.contains("**No verdict**"), code.is_some(), "{summary}");
    }
}

#[test]
fn no_other_file_is_harmed() {
    let theirs = "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\" tests=\"1\"/>\n";
    let folder = folder_with(&[("theirs.xml", theirs)]);
    for line in PASSES {
        for (options, message) in [
            ("--junit theirs.xml", "left alone"),
            ("--summary theirs.xml", "left alone"),
            ("--junit .", "left alone"),
            ("--summary absent/out.md", "no such folder"),
            ("--junit both.md --summary ./both.md", "both name"),
        ] {
            let ran = folder.exits(&line.replace('@', options), 2);
            assert!(ran.out.is_empty() && ran.err.contains(message), "{options}: {ran:?}");
        }
    }
    assert_eq!(folder.read("theirs.xml"), theirs);
}

#[test]
fn the_step_summary_is_written_only_when_it_is_named() {
    let folder = folder_with(&[("step", "from another program\n")]);
    for (options, is_written) in [("", false), ("--summary step", true)] {
        let mut command = folder.command(&PASSES[2].replace('@', options));
        let output = command.env("GITHUB_STEP_SUMMARY", folder.path("step")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(folder.read("step").contains("**Passed**"), is_written);
    }
}

#[test]
fn a_pipe_gets_one_document() {
    let ran = folder_with(&[]).exits(&PASSES[2].replace('@', "--junit /dev/stderr"), 0);
    assert_eq!(Report::deserialize_from_str(&ran.err).unwrap().errors, 0);
}

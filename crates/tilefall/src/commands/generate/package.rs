//! Writes a problem package, in the ICPC's format.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use tilefall_judge::{InputSpec, Problem, Schedule};
use tilefall_lockstep::generate::Choices;
use uuid::Uuid;

use super::solutions;
use crate::saving::NewFiles;

/// What differs between the versions of the format.
#[derive(PartialEq)]
pub struct Format {
    /// The lines of `problem.yaml` that only this version has.
    metadata: &'static str,
    /// The folder of the statement.
    pub statement: &'static str,
    /// The folder of the output validator's scripts.
    output_validator: &'static str,
    /// The folders whose `test_group.yaml` must say that case matters. BAPCtools takes the word of
    /// `valid_output` for it, and would otherwise want `yes` to pass for `YES`.
    groups: &'static [&'static str],
}

/// The only version that BAPCtools reads.
pub const CURRENT: Format = Format {
    metadata: "problem_format_version: 2025-09\ntype: pass-fail\n",
    statement: "statement",
    output_validator: "output_validator",
    groups: &["sample", "secret", "valid_output"],
};

/// The version for problemtools, which refuses 2025-09.
pub const LEGACY: Format = Format {
    metadata: "validation: custom\n",
    statement: "problem_statement",
    output_validator: "output_validators/tilefall",
    groups: &[],
};

/// The settings for a problem whose inputs have spaces as data.
const BAPCTOOLS_SETTINGS: &str = "# Spaces are empty cells here, and BAPCtools would warn of each run of them.\n\
    no_test_case_sanity_checks: true\n";

/// Writes the package into a folder that is new or empty, and returns the number of tests.
pub fn write(
    problem: &'static dyn Problem,
    seed: u64,
    format: &Format,
    folder: &Path,
) -> Result<usize> {
    let shown = folder.display();
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Ok(false) => bail!("{shown} is not empty, so nothing was written; choose another folder"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(format!("cannot write {shown}")),
    }
    let mut package = Package { folder, files: NewFiles::default() };
    // An archive takes two packages with one UUID for one problem, so the seed must not fix it.
    let uuid = Uuid::new_v4();
    package.text("problem.yaml", &format!("{}name: {problem}\nuuid: {uuid}\n", format.metadata))?;
    package.text(&format!("{}/problem.en.tex", format.statement), &statement(problem))?;
    let solution = solutions::of(problem).context("Tilefall has no solution of this problem")?;
    package.text("submissions/accepted/solution.cpp", solution)?;
    for group in format.groups {
        let path = format!("data/{group}/test_group.yaml");
        package.text(&path, "output_validator_args: [case_sensitive]\n")?;
    }
    // Flags for an input validator would pass for files, and every test has the same limits.
    package
        .validator("input_validators/tilefall", &format!("validate {problem} --protocol icpc"))?;
    package.validator(
        format.output_validator,
        &format!("check {problem} --protocol icpc -- \"$@\""),
    )?;

    let sample = problem.example(InputSpec::default(), &mut Choices::seeded(seed, 0))?;
    let secret = Schedule::new(problem, seed).suite().map(|(kind, input)| ("secret", kind, input));
    let mut written = HashSet::new();
    for (group, kind, input) in [("sample", "example", sample)].into_iter().chain(secret) {
        let text = input.to_string();
        if !written.contains(&text) {
            let name = format!("data/{group}/{:02}-{kind}", written.len());
            package.text(&format!("{name}.in"), &text)?;
            package.text(&format!("{name}.ans"), &problem.answer(&*input)?)?;
            written.insert(text);
        }
    }
    if *format == CURRENT && written.iter().any(|input| input.contains("  ")) {
        package.text(".bapctools.yaml", BAPCTOOLS_SETTINGS)?;
    }
    package.files.keep();
    Ok(written.len())
}

/// Whether the format allows this folder's name, which becomes the problem's short name.
pub fn has_allowed_name(folder: &Path) -> bool {
    let folder = fs::canonicalize(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn statement(problem: &'static dyn Problem) -> String {
    format!(
        "\\problemname{{{problem}}}\n\n% Write the statement here. The sample is added from data/sample.\n\n\
        \\section*{{Input}}\n\n\\section*{{Output}}\n"
    )
}

struct Package<'a> {
    folder: &'a Path,
    files: NewFiles,
}

impl Package<'_> {
    fn text(&mut self, name: &str, text: &str) -> Result<()> {
        self.files.file(&self.folder.join(name), text)
    }

    /// Writes a validator: its two scripts and a copy of this program, since a judge runs validators
    /// where nothing else is installed.
    fn validator(&mut self, folder: &str, arguments: &str) -> Result<()> {
        let folder = self.folder.join(folder);
        let run = format!(
            "#!/bin/sh\n\
            # This runs the tilefall in this folder, or else the one that is installed.\n\
            PATH=\"$(dirname \"$0\"):$PATH\"\n\
            exec tilefall {arguments}\n"
        );
        // The format makes `build` optional, but problemtools finds no validator without it.
        let build = "#!/bin/sh\n# An archive may have lost the permissions.\nchmod +x ./*\n";
        self.files.executable(&folder.join("run"), run)?;
        self.files.executable(&folder.join("build"), build)?;
        // A Windows program would be of no use to the script.
        if cfg!(unix) {
            let program = std::env::current_exe().and_then(fs::read);
            self.files
                .executable(&folder.join("tilefall"), program.context("cannot read tilefall")?)?;
        }
        Ok(())
    }
}

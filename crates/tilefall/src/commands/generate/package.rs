//! Writes a problem package, in the ICPC's legacy format, which Kattis and DOMjudge both read.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use tilefall_judge::{InputSpec, Problem, Schedule};
use tilefall_lockstep::generate::Choices;

use crate::saving::NewFiles;

/// Writes the package into a folder that is new or empty, and returns the number of tests.
pub fn write(problem: &'static dyn Problem, seed: u64, folder: &Path) -> Result<usize> {
    let shown = folder.display();
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Ok(false) => bail!("{shown} is not empty, so nothing was written; choose another folder"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(format!("cannot write {shown}")),
    }
    let mut package = Package { folder, files: NewFiles::default() };
    package.text("problem.yaml", &format!("name: {problem}\nvalidation: custom\n"))?;
    package.text("problem_statement/problem.en.tex", &statement(problem))?;
    package.files.folder(&folder.join("submissions/accepted"))?;
    // Flags for an input validator would pass for files, and every test has the same limits.
    package.validator("input_validators", &format!("validate {problem} --protocol icpc"))?;
    package
        .validator("output_validators", &format!("check {problem} --protocol icpc -- \"$@\""))?;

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
    fn validator(&mut self, kind: &str, arguments: &str) -> Result<()> {
        let folder = self.folder.join(kind).join("tilefall");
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

//! Writes a problem package, in the ICPC's legacy format, which Kattis and DOMjudge both read.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use tilefall_verify::Choices;
use tilefall_verify::judge::{ProblemId, Recipe, Scope};

/// Writes the package into a folder that is new or empty, and returns the number of tests.
pub fn write(problem: ProblemId, seed: u64, folder: &Path) -> Result<usize> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Ok(false) => {
            bail!(
                "{} is not empty, so nothing was written; choose another folder",
                folder.display()
            )
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(format!("cannot write {}", folder.display())),
    }
    let package = Package(folder);
    package.text("problem.yaml", &format!("name: {problem}\nvalidation: custom\n"))?;
    package.text("problem_statement/problem.en.tex", &statement(problem))?;
    package.create("submissions/accepted", |path| fs::create_dir(path))?;
    // Flags for an input validator would pass for files, and every test has the same limits.
    package.validator("input_validators", &format!("validate {problem} --protocol icpc"))?;
    package
        .validator("output_validators", &format!("check {problem} --protocol icpc -- \"$@\""))?;

    let sample = problem.example(&Recipe::default(), &mut Choices::seeded(seed, 0))?;
    let secret = problem.suite(seed, Scope::Statement).map(|(kind, input)| ("secret", kind, input));
    let mut written = HashSet::new();
    for (group, kind, input) in [("sample", "example", sample)].into_iter().chain(secret) {
        let text = input.to_string();
        if !written.contains(&text) {
            let name = format!("data/{group}/{:02}-{kind}", written.len());
            package.text(&format!("{name}.in"), &text)?;
            package.text(&format!("{name}.ans"), &input.answer()?)?;
            written.insert(text);
        }
    }
    Ok(written.len())
}

/// Whether the format allows this folder's name, which becomes the problem's short name.
pub fn has_allowed_name(folder: &Path) -> bool {
    let folder = fs::canonicalize(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn statement(problem: ProblemId) -> String {
    format!(
        "\\problemname{{{problem}}}\n\n% Write the statement here. The sample is added from data/sample.\n\n\
        \\section*{{Input}}\n\n\\section*{{Output}}\n"
    )
}

struct Package<'a>(&'a Path);

impl Package<'_> {
    /// Calls `make` with the path of a name in the package, once its folder exists.
    fn create(&self, name: &str, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        let path = self.0.join(name);
        (path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| make(&path)))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn text(&self, name: &str, text: &str) -> Result<()> {
        self.create(name, |path| fs::File::create_new(path)?.write_all(text.as_bytes()))
    }

    /// Writes a validator: its two scripts and a copy of this program, since a judge runs validators
    /// where nothing else is installed.
    fn validator(&self, kind: &str, arguments: &str) -> Result<()> {
        let mut executable = OpenOptions::new();
        executable.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut executable, 0o777);
        let run = format!(
            "#!/bin/sh\n\
            # This runs the tilefall in this folder, or else the one that is installed.\n\
            PATH=\"$(dirname \"$0\"):$PATH\"\n\
            exec tilefall {arguments}\n"
        );
        // The format makes `build` optional, but problemtools finds no validator without it.
        let build = "#!/bin/sh\n# An archive may have lost the permissions.\nchmod +x ./*\n";
        for (name, script) in [("run", &*run), ("build", build)] {
            self.create(&format!("{kind}/tilefall/{name}"), |path| {
                executable.open(path)?.write_all(script.as_bytes())
            })?;
        }
        // A Windows program would be of no use to the script.
        if cfg!(unix) {
            self.create(&format!("{kind}/tilefall/tilefall"), |path| {
                let mut program = fs::File::open(std::env::current_exe()?)?;
                io::copy(&mut program, &mut executable.open(path)?).map(drop)
            })?;
        }
        Ok(())
    }
}

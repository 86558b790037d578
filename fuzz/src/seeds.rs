//! Has a plain `cargo fuzz run TARGET` start from the seeds.
//!
//! cargo-fuzz gives a target only `fuzz/corpus/TARGET`, which libFuzzer also writes to. So that folder
//! cannot be the seeds' own, or a link to it. The target copies them in, before libFuzzer reads it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Copies the target's seeds into its usual corpus, if this run was given that and is no merge.
pub fn copy_into_corpus(target: &str) -> io::Result<()> {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
    let is_merge = |word: &PathBuf| {
        ["-merge=1", "-set_cover_merge=1"].iter().any(|flag| word.as_os_str() == *flag)
    };
    let usual = Path::new("corpus").join(target);
    let Some(corpus) = arguments.iter().find(|path| path.ends_with(&usual)) else { return Ok(()) };
    let Some(fuzz) = corpus.ancestors().nth(2) else { return Ok(()) };
    let seeds = fuzz.join("seeds").join(target);
    if arguments.iter().any(is_merge) || !corpus.is_dir() || !seeds.is_dir() {
        return Ok(());
    }
    for seed in fs::read_dir(seeds)? {
        let seed = seed?;
        let bytes = fs::read(seed.path())?;
        let copy = corpus.join(seed.file_name());
        // Another fuzzer may be reading a copy that is already right.
        if fs::read(&copy).ok().as_ref() != Some(&bytes) {
            fs::write(copy, bytes)?;
        }
    }
    Ok(())
}

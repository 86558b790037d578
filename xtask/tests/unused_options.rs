//! An option that a task does not use is refused by name, even with its default value.

use tilefall_testkit::Folder;

#[test]
fn an_unused_option_is_refused() {
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &[]);
    for (task, option) in [
        ("bench deals", "--baseline link=true"),
        ("bench deals", "--boards folder"),
        ("bench solver", "--tsu file"),
        ("bench library", "--time 2"),
        ("bench growth", "--threads 1"),
        ("bench", "--popstar"),
        ("bench process", "--baseline puyo=true"),
        ("prove --only equal-neighbours", "--deep"),
        ("mutants --planted", "--allow-empty"),
        ("verify --only link --case 0", "--shard 1/2"),
    ] {
        let errors = folder.exits(&format!("{task} {option}"), 2).err;
        let name = option.split(' ').next().unwrap();
        let is_named = errors.lines().next().is_some_and(|line| line.contains(name));
        assert!(is_named, "{task} {option}: {errors}");
    }
}

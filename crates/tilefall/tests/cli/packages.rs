//! `gen --package`, with its validators run as an ICPC judge runs them.

use std::fs;

use tilefall_judge::PROBLEMS;
use uuid::Uuid;

use crate::{Folder, folder_with, has};

fn exit_code(folder: &Folder, script: &str) -> i32 {
    folder.shell(&format!("cd p && {script}")).output().unwrap().status.code().unwrap()
}

#[test]
fn a_package_s_validators_judge_its_data_in_either_format() {
    let mut uuids = Vec::new();
    for (option, metadata, statement, check) in [
        ("", "problem_format_version: 2025-09\ntype: pass-fail", "statement", "output_validator"),
        ("--legacy", "validation: custom", "problem_statement", "output_validators/tilefall"),
    ] {
        let folder = folder_with(&[]);
        folder.says(&format!("gen puyo --package p {option}"), 0, &format!("in {statement}/"));
        let yaml = folder.read("p/problem.yaml");
        let uuid = yaml.strip_prefix(&format!("{metadata}\nname: puyo\nuuid: ")).expect(&yaml);
        uuids.push(Uuid::parse_str(uuid.trim_end()).unwrap());
        assert!(folder.read(&format!("p/{statement}/problem.en.tex")).contains("{puyo}"));
        for group in ["sample", "secret", "valid_output"] {
            let settings = folder.path(&format!("p/data/{group}/test_group.yaml"));
            assert_eq!(settings.exists(), option.is_empty());
        }
        for test in ["data/sample/00-example", "data/secret/01-tiny"] {
            let check = format!("{check}/run {test}.in {test}.ans ./ case_sensitive");
            for (script, code) in [
                (format!("input_validators/tilefall/run < {test}.in"), 42),
                (format!("input_validators/tilefall/run < {test}.ans"), 43),
                (format!("{check} < {test}.ans"), 42),
                (format!("{check} < {test}.in"), 43),
            ] {
                assert_eq!(exit_code(&folder, &script), code, "{script}");
            }
        }
        folder.write("p/problem.yaml", "mine");
        folder.says("gen puyo --package p", 2, "nothing was written");
        assert_eq!(folder.read("p/problem.yaml"), "mine");
    }
    assert_ne!(uuids[0], uuids[1]);
}

#[test]
fn only_a_package_has_a_legacy_format() {
    for options in ["", "--suite tests", "--size 4"] {
        folder_with(&[]).says(&format!("gen puyo --legacy {options}"), 2, "--legacy");
    }
}

#[test]
fn each_package_s_solution_passes_all_its_tests() {
    if !has("c++") {
        return;
    }
    for problem in PROBLEMS {
        let folder = folder_with(&[]);
        let report = folder.out(&format!("gen {problem} --package p"));
        assert_eq!(folder.path("p/.bapctools.yaml").exists(), problem.name() == "uva710");
        assert_eq!(exit_code(&folder, "c++ -std=c++17 submissions/accepted/solution.cpp"), 0);
        let script = "for test in data/*/*.in; do ./a.out < $test > ${test%in}out || exit; done";
        assert_eq!(exit_code(&folder, script), 0, "{problem}");
        let files =
            ["p/data/sample", "p/data/secret"].map(|group| fs::read_dir(folder.path(group)));
        let mut tests = 0;
        for path in files.into_iter().flat_map(Result::unwrap).map(|file| file.unwrap().path()) {
            if path.extension() == Some("in".as_ref()) {
                let output = fs::read(path.with_extension("out")).unwrap();
                let verdict = problem.check(&fs::read(&path).unwrap(), &output).unwrap();
                assert!(verdict.is_ok(), "{problem}, {}: {verdict:?}", path.display());
                tests += 1;
            }
        }
        assert!(report.contains(&format!("with {tests} tests")), "{report}");
    }
}

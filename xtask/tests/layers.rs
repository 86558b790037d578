//! Imports point only downwards, in the verifier and in the command.
//!
//! A crate's root declares its modules from the lowest layer to the highest. A module may name only
//! those before it, and never reaches an item through the root's re-exports.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Some(path.with_extension("rs")).into_iter().filter(|path| path.exists()).collect()
        }
    }
}

/// The first name of every path that starts with `crate::`, outside comments.
fn imported_modules(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let name = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => items(list),
        None => vec![rest],
    });
    paths.map(name).filter(|name: &String| !name.is_empty()).collect()
}

/// The items of a list whose opening brace has been read. An inner list stays within its item.
fn items(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut start = 0;
    let mut items = Vec::new();
    for (index, character) in list.char_indices() {
        if depth == 0 && matches!(character, ',' | '}') {
            items.push(list[start..index].trim());
            start = index + 1;
        }
        depth += i32::from(character == '{') - i32::from(character == '}');
        if depth < 0 {
            break;
        }
    }
    items
}

fn assert_layered(root: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(root);
    let text = fs::read_to_string(&root).unwrap();
    let declared =
        |line| str::trim_start_matches(line, "pub ").strip_prefix("mod ")?.strip_suffix(';');
    let layers: Vec<&str> = text.lines().filter_map(declared).collect();
    let mut imports = 0;
    for (index, layer) in layers.iter().enumerate() {
        for path in sources(&root.with_file_name(layer)) {
            for module in imported_modules(&fs::read_to_string(&path).unwrap()) {
                assert!(
                    layers[..=index].contains(&&*module),
                    "{} imports {module}",
                    path.display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > layers.len(), "too few imports were found under {}", root.display());
}

#[test]
fn the_verifier_is_layered() {
    assert_layered("tilefall-verify/src/lib.rs");
}

#[test]
fn the_command_is_layered() {
    assert_layered("tilefall/src/main.rs");
}

#[test]
fn imports_are_found_in_every_form() {
    let source = "// crate::a\nuse crate::{b, c::{D, E},\n e};\nfn f() { crate::g::h() }";
    assert_eq!(imported_modules(source), ["b", "c", "e", "g"]);
}

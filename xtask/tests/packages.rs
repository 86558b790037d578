//! What the published packages hold.

use std::fs;
use std::path::Path;

/// Each is a symbolic link, which `cargo package` replaces with the text.
#[test]
fn every_package_carries_the_licence() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let licence = fs::read_to_string(root.join("LICENSE")).unwrap();
    let packages: Vec<_> = fs::read_dir(root.join("crates")).unwrap().map(Result::unwrap).collect();
    assert!(!packages.is_empty());
    for package in packages {
        let path = package.path().join("LICENSE");
        assert_eq!(fs::read_to_string(&path).ok().as_ref(), Some(&licence), "{}", path.display());
    }
}

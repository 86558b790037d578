//! What the command says about itself.

use tilefall_engine::samegame::Board;

use crate::folder_with;

#[test]
fn the_version_has_its_own_line_and_then_the_back_end_in_use() {
    let first_line = format!("tilefall {}\n", env!("CARGO_PKG_VERSION"));
    let backend = Board::new(&"RG\nRG".parse().unwrap()).backend().name();
    let folder = folder_with(&[]);
    assert_eq!(folder.out("--version"), format!("{first_line}back end: {backend}\n"));
    assert_eq!(folder.out("-V"), first_line);
}

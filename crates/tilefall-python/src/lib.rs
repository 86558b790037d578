//! The native part of the `tilefall` Python package.
//!
//! The doc comments on classes and methods are Python's docstrings. Their types are in
//! `python/tilefall/_native.pyi`, and a test holds the two together.
//!
//! Python sees a cell as `(row, column)` from the top left, as NumPy and the engine protocol do. The
//! engine counts rows from the bottom, and `convert` translates.

mod batch;
mod convert;
mod nazo;
mod package;
mod samegame;
mod search;
mod shisen;
mod tsu;
mod versus;

// PyO3 puts a class's fields in memory from Python's allocator, which may align it to as little as
// 8 bytes. Bitboards need 32, so the classes box them.
const _: () = {
    assert!(align_of::<nazo::Nazo>() <= 8 && align_of::<versus::TsuMatch>() <= 8);
    assert!(align_of::<batch::Batch>() <= 8 && align_of::<samegame::SameGame>() <= 8);
    assert!(align_of::<shisen::Shisen>() <= 8 && align_of::<tsu::Tsu>() <= 8);
};

/// The native part of Tilefall. Import its names from `tilefall`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::nazo::Nazo;
    #[pymodule_export]
    use crate::samegame::{SameGame, samegame_rules};
    #[pymodule_export]
    use crate::shisen::Shisen;
    #[pymodule_export]
    use crate::tsu::{Tsu, esports_pairs};
    #[pymodule_export]
    use crate::versus::TsuMatch;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

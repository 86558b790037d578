//! The back ends, and the choice between them at run time.

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx512, Level};

#[cfg(target_arch = "x86_64")]
use crate::plane::Avx2Isa;

/// A way to hold a board. All give the same answers, and the constructors pick the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// Bitboards in AVX-512 registers: up to 16x16 and 7 colours.
    Avx512,
    /// Bitboards in AVX2 registers: up to 16x16 and 7 colours.
    Avx2,
    /// Bitboards in 64-bit words, for any processor: up to 16x16 and 7 colours.
    Portable,
    /// Arrays, for any size and any number of colours.
    Large,
}

/// The back end cannot hold this board, or cannot run on this processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} back end cannot hold this board on this processor", .0.name())]
pub struct Unsupported(pub(crate) Backend);

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        UNITS.iter().map(|unit| unit.backend()).chain([Self::Large])
    }

    /// Returns the name that reports use.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::Backend::{Avx2, Avx512, Large, Portable};
    ///
    /// let names = [Avx512, Avx2, Portable, Large].map(|backend| backend.name());
    /// assert_eq!(names, ["avx512", "avx2", "portable", "large"]);
    /// ```
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A bitboard back end, with the proof that this processor runs it.
#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to dispatch on than one packed into a variant's flag.
#[repr(u8)]
pub(crate) enum Unit {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2Isa),
    Portable,
}

static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    #[cfg(target_arch = "x86_64")]
    let detected = Level::new();
    let units = [
        #[cfg(target_arch = "x86_64")]
        detected.as_avx512().map(Unit::Avx512),
        #[cfg(target_arch = "x86_64")]
        detected.as_avx2().map(Avx2Isa::detect).map(Unit::Avx2),
        Some(Unit::Portable),
    ];
    units.into_iter().flatten().collect()
});

impl Unit {
    pub(crate) fn fastest() -> Self {
        UNITS[0]
    }

    pub(crate) fn of(backend: Backend) -> Result<Self, Unsupported> {
        UNITS.iter().copied().find(|unit| unit.backend() == backend).ok_or(Unsupported(backend))
    }

    pub(crate) fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            Self::Portable => Backend::Portable,
        }
    }
}

/// Compiles `$body` once for each unit, with `$isa` as its [`Isa`](crate::plane::Isa).
///
/// Only inlined code gets the unit's instructions, so all that the body calls on planes is
/// `#[inline(always)]`.
macro_rules! dispatch {
    ($unit:expr, $isa:ident => $body:expr) => {
        match $unit {
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Unit::Avx512($isa) => fearless_simd::Simd::vectorize(
                $isa,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Unit::Avx2($isa) => fearless_simd::Simd::vectorize(
                $isa.token,
                #[inline(always)]
                || $body,
            ),
            $crate::backend::Unit::Portable => {
                let $isa = $crate::plane::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch;

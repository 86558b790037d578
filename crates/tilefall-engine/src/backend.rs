//! This module lists the back ends, and chooses between them at run time.

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use fearless_simd::{Level, Neon};

#[cfg(target_arch = "x86_64")]
use crate::plane::{Avx2Isa, Avx512Isa};

/// A way to hold a board. All back ends give the same answers, and a board's `new` picks the
/// fastest that fits.
///
/// # Examples
///
/// ```
/// use tilefall_engine::Backend;
/// use tilefall_engine::samegame::Board;
///
/// let position = "RGG\nRGB\nBBB".parse()?;
/// for backend in Backend::available() {
///     let board = Board::with_backend(&position, backend)?;
///     assert_eq!((board.backend(), board.groups().count()), (backend, 3));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Backend {
    /// Bitboards in AVX-512 registers, for boards of up to 16x16 and 7 colours.
    Avx512,
    /// Bitboards in AVX2 registers, for boards of up to 16x16 and 7 colours.
    Avx2,
    /// Bitboards in 64-bit words, for boards of up to 16x16 and 7 colours on any processor.
    Portable,
    /// Arrays, for any size and any number of colours.
    Large,
    /// Bitboards in NEON registers on 64-bit Arm, for boards of up to 16x16 and 7 colours.
    Neon,
}

/// The back end cannot hold this board, or cannot run on this processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} back end cannot hold this board on this processor", .0.name())]
pub struct Unsupported(pub(crate) Backend);

impl Backend {
    /// Returns the back ends that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        SimdLevel::available().map(SimdLevel::backend).chain([Self::Large])
    }

    /// Returns the name that reports use.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::Backend::{Avx2, Avx512, Large, Neon, Portable};
    ///
    /// let names = [Avx512, Avx2, Neon, Portable, Large].map(|backend| backend.name());
    /// assert_eq!(names, ["avx512", "avx2", "neon", "portable", "large"]);
    /// ```
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A bitboard back end, with the token that proves that this processor can run it.
#[derive(Clone, Copy, Debug)]
// A separate tag spares each dispatch from decoding one that shares a byte with a variant's flag.
#[repr(u8)]
pub enum SimdLevel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512Isa),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2Isa),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
    Portable,
}

/// The levels that this processor has, fastest first. This is the only place that examines the
/// processor, and it does so once. A board keeps a copy of its level.
static LEVELS: LazyLock<Vec<SimdLevel>> = LazyLock::new(|| {
    #[cfg(target_arch = "x86_64")]
    let avx2 = Level::new().as_avx2();
    let levels = [
        #[cfg(target_arch = "x86_64")]
        avx2.and_then(Avx512Isa::detect).map(SimdLevel::Avx512),
        #[cfg(target_arch = "x86_64")]
        avx2.map(Avx2Isa::detect).map(SimdLevel::Avx2),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Level::new().as_neon().map(SimdLevel::Neon),
        Some(SimdLevel::Portable),
    ];
    levels.into_iter().flatten().collect()
});

impl SimdLevel {
    pub(crate) fn fastest() -> Self {
        LEVELS[0]
    }

    /// Returns the levels that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        LEVELS.iter().copied()
    }

    pub(crate) fn for_backend(backend: Backend) -> Result<Self, Unsupported> {
        Self::available().find(|level| level.backend() == backend).ok_or(Unsupported(backend))
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => Backend::Neon,
            Self::Portable => Backend::Portable,
        }
    }
}

/// Compiles `$body` once for each SIMD level, with `$isa` as its [`Isa`](crate::plane::Isa), and
/// runs the copy for `$level`.
///
/// Only inlined code is compiled with the level's instructions, so every function that the body
/// calls on planes must be `#[inline(always)]`.
#[cfg_attr(feature = "internals", macro_export)]
macro_rules! dispatch {
    ($level:expr, $isa:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::internals::SimdLevel::Avx512($isa) => $isa.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::internals::SimdLevel::Avx2($isa) => $crate::internals::Simd::vectorize(
                $isa.token,
                #[inline(always)]
                || $body,
            ),
            // Every function may use NEON, so there is nothing to enable.
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::internals::SimdLevel::Neon($isa) => $body,
            $crate::internals::SimdLevel::Portable => {
                let $isa = $crate::internals::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch;

//! The polynomials by which SameGames are scored, as data.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::formula::{self, Fraction};

/// Why a text is no [`Polynomial`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolynomialError {
    /// The text does not follow the grammar.
    #[error("expected {expected} at character {place} of the formula, as in n^2-3n+4")]
    Syntax {
        /// The character, counted from 1.
        place: usize,
        /// What could stand there.
        expected: &'static str,
    },
    /// It has a power above the third.
    #[error("a formula goes up to n^3, so that no score overflows")]
    Degree,
    /// A coefficient is too large.
    #[error("a coefficient is from -32767 to 32767, so that no score overflows")]
    TooLarge,
    /// Some n gives no whole number.
    #[error("a formula must give a whole number for every n")]
    NotWhole,
}

/// A polynomial in n, up to the third power, whose values are whole numbers.
///
/// It parses from a formula with `+`, `-`, `*`, `/`, `^` and brackets, and prints multiplied out.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::Polynomial;
///
/// assert_eq!("(n - 2)^2 + n".parse::<Polynomial>()?.to_string(), "n^2-3n+4");
/// assert_eq!("n(n-1)/2".parse::<Polynomial>()?.to_string(), "(n^2-n)/2");
/// assert!("n/2".parse::<Polynomial>().is_err());
/// # Ok::<(), tilefall_core::samegame::PolynomialError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// Without padding, the rules fit the spare bytes of the engine's board.
#[repr(Rust, packed)]
pub struct Polynomial {
    coefficients: [i16; 4],
    divisor: NonZeroU8,
}

impl Polynomial {
    /// Creates the polynomial with these coefficients of 1, n, n² and n³.
    pub const fn new(coefficients: [i16; 4]) -> Self {
        Self { coefficients, divisor: NonZeroU8::MIN }
    }

    /// Creates the polynomial with these coefficients of 1, n, n² and n³, all over `divisor`.
    ///
    /// # Errors
    ///
    /// It fails if a value is no whole number, or if a coefficient is too large in lowest terms.
    pub fn over(coefficients: [i128; 4], divisor: i128) -> Result<Self, PolynomialError> {
        let Fraction { coefficients, divisor } = Fraction::new(coefficients, divisor)?;
        // A cubic that is whole at four numbers in a row is whole at all of them.
        let is_whole_at = |n| coefficients.iter().rfold(0, |sum, c| sum * n + c) % divisor == 0;
        let divisor = u8::try_from(divisor).ok().and_then(NonZeroU8::new);
        let divisor = divisor.filter(|_| (0..4).all(is_whole_at));
        let divisor = divisor.ok_or(PolynomialError::NotWhole)?;
        if coefficients.iter().any(|coefficient| coefficient.abs() > i16::MAX.into()) {
            return Err(PolynomialError::TooLarge);
        }
        Ok(Self { coefficients: coefficients.map(|coefficient| coefficient as i16), divisor })
    }

    /// Returns the coefficients of 1, n, n² and n³, before the division.
    #[inline]
    pub fn coefficients(self) -> [i64; 4] {
        self.coefficients.map(i64::from)
    }

    /// Returns the number by which the sum of the terms is divided, which leaves no remainder.
    #[inline]
    pub fn divisor(self) -> i64 {
        self.divisor.get().into()
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sum = String::new();
        let terms = self.coefficients().into_iter().zip(["", "n", "n^2", "n^3"]).rev();
        for (coefficient, power) in terms.filter(|&(coefficient, _)| coefficient != 0) {
            sum.push(if coefficient < 0 { '-' } else { '+' });
            if coefficient.abs() != 1 || power.is_empty() {
                sum += &coefficient.abs().to_string();
            }
            sum += power;
        }
        match (sum.trim_start_matches('+'), self.divisor()) {
            ("", _) => f.write_str("0"),
            (sum, 1) => f.write_str(sum),
            (sum, divisor) => write!(f, "({sum})/{divisor}"),
        }
    }
}

impl fmt::Debug for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Polynomial {
    type Err = PolynomialError;

    fn from_str(text: &str) -> Result<Self, PolynomialError> {
        let Fraction { coefficients, divisor } = formula::parse(text)?;
        Self::over(coefficients, divisor)
    }
}

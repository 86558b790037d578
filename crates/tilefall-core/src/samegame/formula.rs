//! Reads a formula in n, and multiplies it out.
//!
//! ```text
//! sum     = ["+" | "-"] product {("+" | "-") product}
//! product = power {"*" power | "/" number | power that starts with no digit}
//! power   = (number | "n" | "(" sum ")") ["^" number]
//! ```

use super::PolynomialError;

/// The most characters in a formula, which also bounds how deep its brackets go.
const LONGEST: usize = 200;
/// No number on the way is larger, so the products of two cannot overflow.
const LARGEST: i128 = 1 << 60;

type Result<T> = std::result::Result<T, PolynomialError>;

/// The coefficients of 1, n, n² and n³ over a positive divisor, in lowest terms.
#[derive(Clone, Copy)]
pub(super) struct Fraction {
    pub(super) coefficients: [i128; 4],
    pub(super) divisor: i128,
}

impl Fraction {
    pub(super) fn new(coefficients: [i128; 4], divisor: i128) -> Result<Self> {
        if divisor == 0 {
            return Err(PolynomialError::NotWhole);
        }
        if !coefficients.iter().chain([&divisor]).all(|part| (-LARGEST..LARGEST).contains(part)) {
            return Err(PolynomialError::TooLarge);
        }
        let common = coefficients.into_iter().fold(divisor, gcd).abs() * divisor.signum();
        Ok(Self { coefficients: coefficients.map(|part| part / common), divisor: divisor / common })
    }

    fn constant(number: i128) -> Self {
        Self { coefficients: [number, 0, 0, 0], divisor: 1 }
    }

    fn plus(self, sign: i128, other: Self) -> Result<Self> {
        let sum = std::array::from_fn(|power| {
            self.coefficients[power] * other.divisor
                + sign * other.coefficients[power] * self.divisor
        });
        Self::new(sum, self.divisor * other.divisor)
    }

    fn times(self, other: Self) -> Result<Self> {
        let mut product = [0; 7];
        for (left, a) in self.coefficients.into_iter().enumerate() {
            for (right, b) in other.coefficients.into_iter().enumerate() {
                product[left + right] += a * b;
            }
        }
        match product {
            [a, b, c, d, 0, 0, 0] => Self::new([a, b, c, d], self.divisor * other.divisor),
            _ => Err(PolynomialError::Degree),
        }
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(super) fn parse(text: &str) -> Result<Fraction> {
    let mut parser = Parser { characters: text.chars().take(LONGEST + 1).collect(), at: 0 };
    if parser.characters.len() > LONGEST {
        return Err(PolynomialError::Syntax { place: LONGEST + 1, expected: "the end" });
    }
    let sum = parser.sum()?;
    parser.peek().map_or(Ok(sum), |_| Err(parser.expected("`+`, `-`, `*`, `/` or the end")))
}

struct Parser {
    characters: Vec<char>,
    at: usize,
}

impl Parser {
    fn peek(&mut self) -> Option<char> {
        self.at += self.characters[self.at..].iter().take_while(|c| c.is_whitespace()).count();
        self.characters.get(self.at).copied()
    }

    /// Passes over the first of these spellings that comes next, and returns whether one did.
    fn take(&mut self, spellings: &[&str]) -> bool {
        self.peek();
        let rest = String::from_iter(&self.characters[self.at..]);
        let found = spellings.iter().find(|&spelling| rest.starts_with(spelling));
        self.at += found.map_or(0, |spelling| spelling.chars().count());
        found.is_some()
    }

    fn expected(&self, expected: &'static str) -> PolynomialError {
        PolynomialError::Syntax { place: self.at + 1, expected }
    }

    fn sign(&mut self) -> Option<i128> {
        if self.take(&["-", "−", "–"]) { Some(-1) } else { self.take(&["+"]).then_some(1) }
    }

    fn sum(&mut self) -> Result<Fraction> {
        let mut sum = Fraction::constant(0);
        let mut next = self.sign().or(Some(1));
        while let Some(sign) = next {
            sum = sum.plus(sign, self.product()?)?;
            next = self.sign();
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Fraction> {
        let mut product = self.power()?;
        loop {
            let factor = if self.take(&["/"]) {
                Fraction::new([1, 0, 0, 0], self.number("a whole number")?)?
            } else if self.take(&["*", "×", "·"]) || matches!(self.peek(), Some('n' | 'N' | '('))
            {
                self.power()?
            } else {
                return Ok(product);
            };
            product = product.times(factor)?;
        }
    }

    fn power(&mut self) -> Result<Fraction> {
        let base = if self.take(&["n", "N"]) {
            Fraction { coefficients: [0, 1, 0, 0], divisor: 1 }
        } else if self.take(&["("]) {
            let sum = self.sum()?;
            self.take(&[")"]).then_some(sum).ok_or_else(|| self.expected("`)`"))?
        } else {
            Fraction::constant(self.number("a whole number, `n` or `(`")?)
        };
        let exponent = if self.take(&["^", "**"]) {
            self.number("a whole number")?
        } else {
            [("²", 2), ("³", 3)].into_iter().find(|(mark, _)| self.take(&[mark])).map_or(1, |m| m.1)
        };
        // Only the powers of 0, 1 and -1 get this far without an error.
        if exponent > 64 {
            return Err(PolynomialError::Degree);
        }
        (0..exponent).try_fold(Fraction::constant(1), |power, _| power.times(base))
    }

    fn number(&mut self, expected: &'static str) -> Result<i128> {
        self.peek();
        let digits = self.characters[self.at..].iter().take_while(|c| c.is_ascii_digit());
        let digits = String::from_iter(digits);
        if digits.is_empty() {
            return Err(self.expected(expected));
        }
        self.at += digits.len();
        digits.parse().ok().filter(|&number| number < LARGEST).ok_or(PolynomialError::TooLarge)
    }
}

//! Makes the rules of a SameGame case, for the generator and the fuzzer alike.

use tilefall_core::samegame::{Polynomial, Rules};

use crate::generate::Choices;
use crate::harness::Session;

/// The coverage points of a user's own rules.
pub(super) const COVERAGE: [&str; 4] =
    ["own score", "own clear bonus", "own leftover penalty", "formula with a divisor"];

/// Chooses a named rule set, and now and then replaces parts of it.
pub fn any(choices: &mut Choices<'_>) -> Rules {
    let named = choices.pick(Rules::ALL);
    if !choices.one_in(4) {
        return named;
    }
    with_parts(named, std::array::from_fn(|_| choices.below(256) as u8))
}

/// Replaces the parts that the low bits of the first byte choose. Four bytes make each formula, and
/// one the bonus.
pub fn with_parts(mut rules: Rules, bytes: [u8; 10]) -> Rules {
    let [parts, a, b, c, d, bonus, e, f, g, h] = bytes;
    if parts & 1 != 0 {
        rules = rules.with_score(polynomial([a, b, c, d]));
    }
    if parts & 2 != 0 {
        rules = rules.with_clear_bonus(i32::from(bonus as i8) << (parts / 8 % 25));
    }
    if parts & 4 != 0 {
        rules = rules.with_leftover_penalty(polynomial([e, f, g, h]));
    }
    rules
}

/// Makes a sum of multiples of 1, n, n(n-1)/2 and n(n-1)(n-2)/6. Every cubic with whole values is one.
fn polynomial(bytes: [u8; 4]) -> Polynomial {
    let multiple = |byte: u8| match byte {
        0x00..0x40 => 0,
        0x40..0xE0 => i128::from(byte % 16) - 6,
        _ => (i128::from(byte) - 0xF0) * 90,
    };
    let [a, b, c, d] = bytes.map(multiple);
    Polynomial::over([6 * a, 6 * b - 3 * c + 2 * d, 3 * c - 3 * d, d], 6)
        .expect("the values are whole, and the multiples are small")
}

/// Counts the rules of a game, with an ending's part only if the game has that ending.
pub(super) fn cover(rules: Rules, ending: Option<usize>, session: &mut Session) {
    let [score, bonus, penalty, divisor] = COVERAGE;
    session.cover(rules.name());
    session.cover_if(rules.score().is_some(), score);
    session.cover_if(rules.clear_bonus().is_some() && ending == Some(0), bonus);
    session.cover_if(rules.leftover_penalty().is_some() && ending > Some(0), penalty);
    session.cover_if(rules.score().is_some_and(|score| score.divisor() > 1), divisor);
}

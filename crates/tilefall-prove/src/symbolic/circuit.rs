//! Symbolic bits, as the wires of one circuit of AND and XOR gates.
//!
//! Constants are folded and equal gates are shared. So code that is given constants simply computes
//! its answer, and doing the same thing twice gives the very same [`Bit`].

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use foldhash::HashMap;

/// The output of a gate, or its negation. The low bit is the negation and the rest is the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bit(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    False,
    Unknown,
    And(Bit, Bit),
    Xor(Bit, Bit),
}

struct Circuit {
    /// Each gate, with a bit for each column of the board whose unknowns it depends on.
    gates: Vec<(Gate, u16)>,
    shared: HashMap<Gate, Bit>,
}

thread_local! {
    static CIRCUIT: RefCell<Circuit> =
        RefCell::new(Circuit { gates: vec![(Gate::False, 0)], shared: HashMap::default() });
}

impl Bit {
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);

    /// Returns a new bit that can have either value, and that belongs to a column of the board.
    pub(crate) fn unknown(column: usize) -> Self {
        CIRCUIT.with_borrow_mut(|circuit| {
            circuit.gates.push((Gate::Unknown, 1 << column));
            Self::of_gate(circuit.gates.len() - 1)
        })
    }

    /// Returns the value of a constant.
    pub(crate) fn value(self) -> Option<bool> {
        (self <= Self::TRUE).then_some(self == Self::TRUE)
    }

    pub(crate) fn equals(self, other: Self) -> Self {
        !(self ^ other)
    }

    pub(crate) fn implies(self, other: Self) -> Self {
        !self | other
    }

    pub(super) fn of_gate(index: usize) -> Self {
        Self(u32::try_from(2 * index).expect("the circuit has fewer than 2^31 gates"))
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize / 2
    }

    /// Returns the literal of a [`Formula`](super::certificate::Formula) with a variable for each gate.
    pub(super) fn literal(self) -> dratify::Lit {
        self.0
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    pub(super) fn gate(self) -> Gate {
        CIRCUIT.with_borrow(|circuit| circuit.gates[self.index()].0)
    }

    /// Returns a bit for each column of the board that this depends on.
    pub(super) fn columns(self) -> u16 {
        CIRCUIT.with_borrow(|circuit| circuit.gates[self.index()].1)
    }
}

#[inline(never)]
fn add_gate(kind: fn(Bit, Bit) -> Gate, a: Bit, b: Bit) -> Bit {
    CIRCUIT.with_borrow_mut(|Circuit { gates, shared }| {
        *shared.entry(kind(a, b)).or_insert_with_key(|&gate| {
            gates.push((gate, gates[a.index()].1 | gates[b.index()].1));
            Bit::of_gate(gates.len() - 1)
        })
    })
}

impl From<bool> for Bit {
    fn from(value: bool) -> Self {
        Self::FALSE.negated_if(value)
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl BitAnd for Bit {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (a, b) if b <= Self::TRUE => Self(a.0 & b.0),
            (a, b) if a == Self::FALSE || a == !b => Self::FALSE,
            (a, b) if a == Self::TRUE || a == b => b,
            (a, b) => add_gate(Gate::And, a, b),
        }
    }
}

impl BitOr for Bit {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Bit {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        let [a, b] = [self.min(other), self.max(other)].map(|bit| Self(bit.0 & !1));
        let plain = match a {
            Self::FALSE => b,
            _ if a == b => Self::FALSE,
            _ => add_gate(Gate::Xor, a, b),
        };
        plain.negated_if(self.is_negated() != other.is_negated())
    }
}

pub(crate) fn all(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::TRUE, Bit::bitand)
}

pub(crate) fn any(bits: impl IntoIterator<Item = Bit>) -> Bit {
    bits.into_iter().fold(Bit::FALSE, Bit::bitor)
}

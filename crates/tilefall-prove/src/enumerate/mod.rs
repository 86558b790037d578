//! The checks that try every value, for the code that the solver cannot follow.
//!
//! Each takes the [`Kernel`] to run, and returns the number of cases that it compared.

pub(crate) mod operations;
pub(crate) mod scores;

use crate::proof::claim::Kernel;
use crate::verdict::{Failure, expect_refuted};

/// Runs a check on the shipped code, and then on wrong code, which it must refute.
pub(crate) fn both(check: fn(Kernel) -> Result<u64, Failure>) -> Result<u64, Failure> {
    let cases = check(Kernel::Shipped)?;
    expect_refuted(check(Kernel::Wrong))?;
    Ok(cases)
}

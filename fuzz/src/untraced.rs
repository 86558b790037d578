//! The empty callback that `build.rs` has the linker put in place of libFuzzer's.
#![cfg(untraced)]
#![allow(unsafe_code)]

// SAFETY: no other symbol has this name, and a bare return is valid for any arguments. It is in
// assembly because a function in Rust would itself be instrumented.
#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn tilefall_untraced() {
    std::arch::naked_asm!("ret")
}

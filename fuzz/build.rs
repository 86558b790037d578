//! Turns off the tracing of integer comparisons, which otherwise takes most of a target's time.
//!
//! cargo-fuzz reports every comparison to libFuzzer, so that it can find magic numbers. Here nearly
//! all are bounds checks on cells, whose values never appear in an input. `--no-trace-compares` does
//! this better, but only for those who remember it. So the linker sends the calls to the empty
//! function in `src/untraced.rs`. Comparisons of strings, which help the parsers, are still traced.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(untraced)");
    // Apple's linker cannot do this, so the targets are slower there.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("-linux-") && (target.starts_with("x86_64") || target.starts_with("aarch64"))
    {
        println!("cargo::rustc-cfg=untraced");
        let widths = [1, 2, 4, 8].into_iter();
        let comparisons =
            widths.flat_map(|bytes| [format!("cmp{bytes}"), format!("const_cmp{bytes}")]);
        for kind in comparisons.chain(["switch".to_owned()]) {
            let callback = format!("__sanitizer_cov_trace_{kind}");
            println!("cargo::rustc-link-arg-bins=-Wl,--wrap={callback}");
            println!("cargo::rustc-link-arg-bins=-Wl,--defsym=__wrap_{callback}=tilefall_untraced");
        }
    }
}

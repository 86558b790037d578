//! The `tilefall` command.

fn main() -> std::process::ExitCode {
    tilefall::main()
}

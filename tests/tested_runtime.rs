//! A game's own runtime, for the tests to export.

fn main() -> std::process::ExitCode {
    hudlight_runtime::main()
}

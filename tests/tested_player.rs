//! The `hudlight` command, for the tests to run.

fn main() -> std::process::ExitCode {
    hudlight::main()
}

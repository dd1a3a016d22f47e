//! The `hudlight` command of a game that has Rust types of its own, for the tests to run.

mod game_types;

fn main() -> std::process::ExitCode {
    hudlight::main()
}

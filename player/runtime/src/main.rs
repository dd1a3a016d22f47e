//! The program that `hudlight export` ships with a game.

fn main() -> std::process::ExitCode {
    hudlight_runtime::main()
}

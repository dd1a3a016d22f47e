//! The `hudlight` command.

fn main() -> std::process::ExitCode {
    hudlight::main()
}

//! The runtime that `export desktop` ships. It is installed beside the command, so that an export builds nothing.

fn main() -> std::process::ExitCode {
    hudlight_runtime::main()
}

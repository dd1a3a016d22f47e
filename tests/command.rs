//! Runs the `hudlight` command, for the test binaries that need it. It also passes on the support crate.

use std::ffi::OsStr;
use std::process::Command;

pub use hudlight_test_support::*;

/// A runtime for `export --runtime`, which spares a test from building one.
#[allow(dead_code, reason = "not every test binary exports")]
pub const RUNTIME: &str = env!("CARGO_BIN_EXE_tested-runtime");

/// The `hudlight` command, with no display.
pub fn player(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    command_of(env!("CARGO_BIN_EXE_tested-player"), arguments)
}

/// A program that calls `hudlight::main`, with no display.
pub fn command_of(program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("DBUS_SESSION_BUS_ADDRESS");
    // Without it, Mesa complains on standard error.
    command.env("XDG_RUNTIME_DIR", std::env::var_os("XDG_RUNTIME_DIR").unwrap_or(std::env::temp_dir().into()));
    command
}

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Outcome {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; tests/run installs what tests need"));
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

/// What a command that must succeed printed.
#[track_caller]
pub fn stdout(command: &mut Command) -> String {
    let outcome = run(command);
    assert_eq!(outcome.code, 0, "{command:?}: {}", outcome.stderr);
    outcome.stdout
}

pub trait PlayerInFolder {
    /// The `hudlight` command, run in this folder. Spaces separate the arguments.
    fn player(&self, arguments: &str) -> Command;
}

impl PlayerInFolder for Project {
    fn player(&self, arguments: &str) -> Command {
        let mut command = player(arguments.split_whitespace());
        command.current_dir(self.folder());
        command
    }
}

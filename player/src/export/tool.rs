//! Runs another program for an export.

use std::process::{Command, Stdio};

use crate::Error;

/// Runs a tool. What it says is shown only if it fails.
pub fn run(command: &mut Command) -> Result<(), Error> {
    run_with(command, Stdio::piped())
}

/// Runs a tool, and shows what it says as it goes.
pub fn run_aloud(command: &mut Command) -> Result<(), Error> {
    run_with(command, Stdio::inherit())
}

fn run_with(command: &mut Command, stderr: Stdio) -> Result<(), Error> {
    let program = command.get_program().to_owned();
    let (status, said) = crate::output::run_to_end(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr))
        .map_err(|cause| Error::file(&program, format!("it cannot be run: {cause}\n")))?;
    let said = String::from_utf8_lossy(&said);
    status.success().then_some(()).ok_or_else(|| Error::file(&program, format!("it failed ({status})\n{said}")))
}

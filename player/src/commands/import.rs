//! `import`.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use hudlight_import::{ImportError, Options};

use super::counted;
use crate::Error;
use crate::cli::ImportOptions;
use crate::output::uninterrupted;

pub fn import(&ImportOptions { ref path, ref output, flatten, overwrite }: &ImportOptions) -> Result<ExitCode, Error> {
    const INTERVAL: Duration = Duration::from_millis(500);
    let (last_told, end) = (Mutex::new(Instant::now()), if std::io::stderr().is_terminal() { '\r' } else { '\n' });
    let progress = |done, all| {
        if let Some(mut last_told) = last_told.try_lock().ok().filter(|last_told| last_told.elapsed() > INTERVAL) {
            eprint!("Converted {done} of {all} files{end}");
            *last_told = Instant::now();
        }
    };
    let failed = |error: ImportError| Error::file(error.path, error.cause);
    let prepared = hudlight_import::prepare(path, output, Options { flatten, overwrite }, &progress).map_err(failed)?;
    let report = uninterrupted(|| prepared.write())?.map_err(failed)?;
    let notes: String = report.notes.iter().map(|note| format!("warning: {note}\n")).collect();
    std::io::stderr().write_all(notes.as_bytes())?;
    if report.scenes.is_empty() {
        return Err(Error::file(path, "no UI, images or fonts in it could be imported"));
    }
    println!(
        "Wrote {} to {}, with {}.",
        counted(report.scenes.len(), "scene"),
        output.display(),
        counted(report.notes.len(), "warning")
    );
    Ok(ExitCode::SUCCESS)
}

//! Ctrl+C and SIGTERM while a command writes. They wait for a file to be whole, and then leave nothing behind.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What an interruption has to clear away.
pub struct Pending {
    pub staging: Option<PathBuf>,
    child: Option<Child>,
    has_handler: bool,
}

static PENDING: Mutex<Pending> = Mutex::new(Pending { staging: None, child: None, has_handler: false });

fn lock() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds off an interruption until the guard is dropped.
pub fn defer() -> io::Result<MutexGuard<'static, Pending>> {
    let mut pending = lock();
    if !pending.has_handler {
        ctrlc::set_handler(clean_up_and_exit).map_err(io::Error::other)?;
        pending.has_handler = true;
    }
    Ok(pending)
}

/// Has an interruption wait for `work`, which clears up after itself.
#[cfg(feature = "import")]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let _uninterrupted = defer()?;
    Ok(work())
}

fn clean_up_and_exit() {
    /// What shells give for a program that Ctrl+C ended.
    const INTERRUPTED: i32 = 130;
    // The lock is held to the end, so that the command makes no more folders.
    let mut pending = lock();
    if let Some(child) = &mut pending.child {
        _ = child.kill().and_then(|()| child.wait());
    }
    if let Some(staging) = &pending.staging {
        // The command may be creating a file in it at this moment, which makes one try fail.
        _ = (0..8).find(|_| std::fs::remove_dir_all(staging).is_ok());
    }
    std::process::exit(INTERRUPTED);
}

/// Waits for a tool, which an interruption ends too. Also gives what it wrote to standard error, if that is piped.
pub fn run_to_end(command: &mut std::process::Command) -> io::Result<(ExitStatus, Vec<u8>)> {
    let stderr = defer()?.child.insert(command.spawn()?).stderr.take();
    let mut said = Vec::new();
    if let Some(mut stderr) = stderr {
        stderr.read_to_end(&mut said)?;
    }
    loop {
        // Not `wait`, which would hold the lock for as long as the tool runs.
        let status = lock().child.as_mut().map(Child::try_wait).transpose()?.flatten();
        match status {
            Some(status) => return Ok((status, said)),
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}

//! Finds or builds the runtime that an export ships.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Error;
use crate::cli::ExportOptions;

/// The name of the runtime's crate, and of its program.
pub const NAME: &str = "hudlight-runtime";

/// The folder of the runtime's crate.
pub fn source(options: &ExportOptions) -> Result<PathBuf, Error> {
    let folder = options.player_source.as_deref().unwrap_or(hudlight_runtime::SOURCE_DIR.as_ref());
    let folder = std::path::absolute(folder).map_err(|cause| Error::file(folder, cause))?;
    find_crate(&folder).ok_or_else(|| {
        let advice =
            "clone it and name it with --player-source, or give a runtime that is already built with --runtime";
        Error::file(folder, format!("Hudlight's source is not here; {advice}"))
    })
}

/// The runtime's crate, given that, Hudlight's repository or its `player` folder.
fn find_crate(folder: &Path) -> Option<PathBuf> {
    let candidates = [folder.join("player/runtime"), folder.join("runtime"), folder.into()];
    candidates.into_iter().find(|candidate| candidate.join("Cargo.toml").is_file())
}

/// A `cargo rustc` of the runtime for `target`, or else for this computer, and the folder that its output will be in.
///
/// `cargo_args` choose what to build. Arguments that are added to the command go to rustc.
pub fn cargo(options: &ExportOptions, target: Option<&str>, cargo_args: &[&str]) -> Result<(Command, PathBuf), Error> {
    let cache = || env::home_dir().unwrap_or_default().join(".cache/hudlight");
    let mut built = env::var_os("CARGO_TARGET_DIR").map_or_else(cache, PathBuf::from);
    let mut command = Command::new(env::var_os("CARGO").unwrap_or(OsString::from("cargo")));
    command.arg("rustc").args(cargo_args).env_remove("CARGO_BUILD_TARGET");
    let source = source(options)?;
    command.arg("--manifest-path").arg(source.join("Cargo.toml")).arg("--target-dir").arg(&built);
    // Only a clone has the profile that makes the runtime small.
    let for_web = target.filter(|target| target.starts_with("wasm")).map(|_| "web.toml");
    let profiles = ["config.toml"].into_iter().chain(for_web).map(|name| source.join("../.cargo").join(name));
    for profile in profiles.filter(|profile| profile.is_file()) {
        command.arg("--config").arg(profile);
    }
    if let Some(target) = target {
        command.args(["--target", target]);
        built.push(target);
    }
    if options.debug {
        command.arg("--");
        built.push("debug");
    } else {
        command.args(["--release", "--", "-Cstrip=symbols"]);
        built.push("release");
    }
    Ok((command, built))
}

/// A desktop's runtime, and the system that it is for: the one that was asked for, or else the one beside this program, or else a
/// new build. The system is named as in [`env::consts::OS`].
pub fn desktop_program(options: &ExportOptions) -> Result<(PathBuf, &'static str), Error> {
    if let Some(runtime) = &options.runtime {
        let os = ["windows", "macos", "linux"].into_iter().find(|os| checked_program(runtime, os).is_ok());
        let os = os.unwrap_or(env::consts::OS);
        return Ok((checked_program(runtime, os)?, os));
    }
    let installed = env::current_exe()?.with_file_name(format!("hudlight-desktop-runtime{}", env::consts::EXE_SUFFIX));
    let asks_for_a_build = options.debug || options.player_source.is_some();
    Ok((if installed.is_file() && !asks_for_a_build { installed } else { build_program(options)? }, env::consts::OS))
}

fn build_program(options: &ExportOptions) -> Result<PathBuf, Error> {
    let (mut command, built) = cargo(options, None, &["--bin", NAME])?;
    eprintln!("Building the runtime. The first time, this takes some minutes.");
    super::tool::run_aloud(&mut command).map_err(|error| {
        Error::Export(format!(
            "{error}The build needs Rust and a C compiler. Or give a runtime that is already built with --runtime"
        ))
    })?;
    Ok(built.join(format!("{NAME}{}", env::consts::EXE_SUFFIX)))
}

/// The absolute path of a `--runtime`, if it is a program for `os`, which is named as in [`env::consts::OS`].
pub fn checked_program(path: &Path, os: &str) -> Result<PathBuf, Error> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).map_err(|cause| Error::file(path, cause))?;
    if !is_program_for(os, &start) {
        return Err(Error::file(path, format!("--runtime needs a program for {os}, and this is not one")));
    }
    std::path::absolute(path).map_err(|cause| Error::file(path, cause))
}

/// Whether a file starts as a PE, a Mach-O (64-bit or universal), a WebAssembly or an ELF file does, whichever `os` runs.
fn is_program_for(os: &str, start: &[u8]) -> bool {
    match os {
        "windows" => start.starts_with(b"MZ"),
        "macos" | "ios" => matches!(start, [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe]),
        "the web" => start == b"\0asm",
        _ => start == b"\x7fELF",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crate_is_found_from_the_repository_the_player_or_itself() -> std::io::Result<()> {
        let root = tempfile::tempdir()?;
        let folders = ["", "player", "player/runtime"].map(|folder| root.path().join(folder));
        assert_eq!(find_crate(root.path()), None);
        for folder in &folders {
            std::fs::create_dir_all(folder)?;
            std::fs::write(folder.join("Cargo.toml"), "")?;
        }
        for folder in &folders {
            assert_eq!(find_crate(folder).as_ref(), Some(&folders[2]));
        }
        Ok(())
    }
}

//! A Mac's `.app` around the runtime.

use std::process::Command;

use super::{App, Output, ios, tool};
use crate::Error;
use crate::cli::ExportOptions;

/// Starts the bundle, and has it signed when it is whole. Returns the names of its program and of its folder of resources.
pub fn bundle(app: &App, options: &ExportOptions, output: &Output) -> Result<(String, String), Error> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    if !std::env::split_paths(&folders).any(|folder| folder.join("codesign").is_file()) {
        return Err(Error::Export("a Mac's app must be signed with `codesign`, so export it on a Mac".into()));
    }
    let name = format!("{}.app", app.slug);
    let keys = [
        ("CFBundleIconFile", "icon".into()),
        ("LSApplicationCategoryType", "public.app-category.games".into()),
        ("NSHighResolutionCapable", true.into()),
    ];
    let info = ios::property_list([&app.name, &app.id, &app.slug], app, keys)?;
    output.write(&format!("{name}/Contents/Info.plist"), info)?;
    output.write(&format!("{name}/Contents/Resources/icon.icns"), app.icon.icns()?)?;

    // macOS calls a downloaded app "damaged", with no way to open it, unless a signature seals its resources.
    let mut codesign = Command::new("codesign");
    codesign.args(["--force", "--sign", options.sign.as_deref().unwrap_or("-")]);
    if options.sign.is_some() {
        // Notarising needs both.
        codesign.args(["--options", "runtime", "--timestamp"]);
    }
    codesign.arg(std::path::absolute(options.output.join(&name))?);
    let program = format!("{name}/Contents/MacOS/{}", app.slug);
    output.rewrite_in_place(&program, move || tool::run(&mut codesign));
    Ok((program, format!("{name}/Contents/Resources/")))
}

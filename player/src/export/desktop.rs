//! The runtime, renamed, with the game's pack where it looks for one.

use hudlight_runtime::{ICON_FILE, PACK_FILE};

use super::{App, Output, fill, macos, runtime, windows};
use crate::Error;
use crate::cli::ExportOptions;

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let (runtime, os) = runtime::desktop_program(options)?;
    let (program, resources) = match os {
        "macos" => macos::bundle(app, options, output)?,
        "windows" => (format!("{}.exe", app.slug), String::new()),
        _ => (app.slug.clone(), String::new()),
    };
    let copy = output.file(&program)?;
    std::fs::copy(&runtime, &copy)
        .map_err(|cause| Error::file(&program, format!("it cannot be copied from {}: {cause}", runtime.display())))?;
    if os == "windows" {
        let image = windows::customize(std::fs::read(&copy)?, app).map_err(|cause| Error::file(&runtime, cause))?;
        std::fs::write(&copy, image)?;
    } else if os != "macos" {
        // Control characters, which a value must also escape, cannot be in a name.
        let name = app.name.replace('\\', "\\\\");
        let entry = fill(
            include_str!("../../templates/game.desktop.in"),
            &[("name", &name), ("program", &program), ("id", &app.id)],
        );
        output.write(&format!("{}.desktop", app.id), entry)?;
    }
    output.write(&format!("{resources}{PACK_FILE}"), &app.pack)?;
    output.write(&format!("{resources}{ICON_FILE}"), app.icon.png(256)?)?;
    output.write(&format!("{resources}{}", super::NOTICES), super::notices())?;
    Ok(format!("Run {program} to play it."))
}

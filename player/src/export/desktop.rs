//! This very program, renamed, with the game's pack where it looks for one.

use super::{App, Output, fill};
use crate::Error;
use crate::shipped::{ICON, PACK};

pub fn export(app: &App, output: &Output) -> Result<String, Error> {
    let bundle = format!("{}.app/Contents", app.slug);
    let (program, resources) = if cfg!(target_os = "macos") {
        output.write(
            &format!("{bundle}/Info.plist"),
            super::ios::property_list(
                app,
                &app.slug,
                [("CFBundleIconFile", "icon".into()), ("NSHighResolutionCapable", true.into())],
            )?,
        )?;
        output.write(&format!("{bundle}/Resources/icon.icns"), app.icon.icns()?)?;
        (format!("{bundle}/MacOS/{}", app.slug), format!("{bundle}/Resources/"))
    } else {
        (format!("{}{}", app.slug, std::env::consts::EXE_SUFFIX), String::new())
    };

    let (own, copy) = (std::env::current_exe()?, output.file(&program)?);
    std::fs::copy(&own, &copy)
        .map_err(|cause| Error::file(&program, format!("it cannot be copied from {}: {cause}", own.display())))?;
    if cfg!(windows) {
        let mut image = std::fs::read(&copy)?;
        open_no_console(&mut image).ok_or_else(|| Error::file(&own, "it is not a Windows program"))?;
        std::fs::write(&copy, image)?;
    } else if !cfg!(target_os = "macos") {
        // Control characters, which a value must also escape, cannot be in a name.
        let name = app.name.replace('\\', "\\\\");
        let entry = fill(
            include_str!("../../templates/game.desktop.in"),
            &[("name", &name), ("program", &program), ("id", &app.id)],
        );
        output.write(&format!("{}.desktop", app.id), entry)?;
    }
    output.write(&format!("{resources}{PACK}"), &app.pack)?;
    output.write(&format!("{resources}{ICON}"), app.icon.png(256)?)?;
    output.write(&format!("{resources}{}", super::NOTICES), super::notices())?;
    Ok(format!("Run {program} to play it."))
}

/// Sets the subsystem in a PE file's optional header to that of a program with windows.
fn open_no_console(image: &mut [u8]) -> Option<()> {
    const WINDOWS_GUI: u8 = 2;
    let header = u32::from_le_bytes(*image.get(0x3c..)?.first_chunk()?) as usize;
    *image.get_mut(header..).filter(|header| header.starts_with(b"PE\0\0"))?.get_mut(0x5c)? = WINDOWS_GUI;
    Some(())
}

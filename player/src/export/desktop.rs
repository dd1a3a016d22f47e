//! The runtime, renamed, with the game's pack where it looks for one.

use hudlight_runtime::{ICON_FILE, PACK_FILE};

use super::{App, Output, fill, runtime};
use crate::Error;
use crate::cli::ExportOptions;

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let runtime = runtime::desktop_program(options)?;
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

    let copy = output.file(&program)?;
    std::fs::copy(&runtime, &copy)
        .map_err(|cause| Error::file(&program, format!("it cannot be copied from {}: {cause}", runtime.display())))?;
    if cfg!(windows) {
        let mut image = std::fs::read(&copy)?;
        open_no_console(&mut image).ok_or_else(|| Error::file(&runtime, "it is not a Windows program"))?;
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
    output.write(&format!("{resources}{PACK_FILE}"), &app.pack)?;
    output.write(&format!("{resources}{ICON_FILE}"), app.icon.png(256)?)?;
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

#[cfg(test)]
mod tests {
    use super::open_no_console;

    #[test]
    fn only_the_subsystem_of_a_pe_file_changes() {
        let mut image = vec![0; 0x100];
        assert_eq!(open_no_console(&mut image), None);
        image[0x3c] = 0x80;
        image[0x80..0x82].copy_from_slice(b"PE");
        let mut expected = image.clone();
        expected[0x80 + 0x5c] = 2;
        assert_eq!(open_no_console(&mut image), Some(()));
        assert_eq!(image, expected);
    }
}

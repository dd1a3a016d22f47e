//! The manifest, the name and the icons, compiled by aapt2.

use std::path::PathBuf;
use std::process::Command;

use hudlight_engine::Orientation;

use super::toolchain::{MIN_SDK, Sdk};
use crate::Error;
use crate::export::tool::run;
use crate::export::{App, Output, fill};

/// Returns two archives of them: in an APK's binary format, and in a bundle's protocol buffers.
pub fn link(app: &App, sdk: &Sdk, output: &Output) -> Result<(PathBuf, PathBuf), Error> {
    let [major, minor, patch] = app.version;
    let manifest = fill(
        include_str!("../../../templates/AndroidManifest.xml.in"),
        &[
            ("id", &app.id),
            ("versionCode", &(major * 1_000_000 + minor * 1000 + patch).max(1).to_string()),
            ("version", &app.version_text()),
            ("minSdk", &MIN_SDK.to_string()),
            (
                "orientation",
                app.orientation.map_or("fullUser", |it| {
                    if it == Orientation::Portrait { "userPortrait" } else { "userLandscape" }
                }),
            ),
        ],
    );
    let values = fill(include_str!("../../../templates/values.xml.in"), &[("name", &resource_string(&app.name))]);
    std::fs::write(output.scratch("app/AndroidManifest.xml")?, manifest)?;
    std::fs::write(output.scratch("app/res/values/values.xml")?, values)?;
    for (density, side) in [("mdpi", 48), ("hdpi", 72), ("xhdpi", 96), ("xxhdpi", 144), ("xxxhdpi", 192)] {
        std::fs::write(output.scratch(&format!("app/res/mipmap-{density}/icon.png"))?, app.icon.png(side)?)?;
    }
    let mut frameworks = vec![sdk.framework.clone()];
    if sdk.is_debians() {
        std::fs::write(output.scratch("newer/AndroidManifest.xml")?, r#"<manifest package="android"/>"#)?;
        let attributes = include_str!("../../../templates/newer-attributes.xml");
        std::fs::write(output.scratch("newer/res/values/attrs.xml")?, attributes)?;
        // aapt2 takes an attribute from the first framework that has it.
        frameworks.insert(0, build(sdk, output.scratch("newer")?, &[])?);
    }
    let (binary, proto) = (build(sdk, output.scratch("app")?, &frameworks)?, output.scratch("proto.apk")?);
    run(Command::new(&sdk.aapt2).args(["convert", "--output-format", "proto", "-o"]).arg(&proto).arg(&binary))?;
    Ok((binary, proto))
}

/// Compiles and links a folder that has a manifest and `res`, and returns the archive.
fn build(sdk: &Sdk, folder: PathBuf, frameworks: &[PathBuf]) -> Result<PathBuf, Error> {
    let (compiled, linked) = (folder.join("compiled.zip"), folder.join("linked.apk"));
    run(Command::new(&sdk.aapt2).args(["compile", "--dir"]).arg(folder.join("res")).arg("-o").arg(&compiled))?;
    let mut link = Command::new(&sdk.aapt2);
    link.arg("link");
    for framework in frameworks {
        link.arg("-I").arg(framework);
    }
    run(link.arg("--manifest").arg(folder.join("AndroidManifest.xml")).arg("-o").arg(&linked).arg(compiled))?;
    Ok(linked)
}

/// Android's `\u` escape hides a character from XML and from its own rules for quotes, spaces, `@` and `?` alike.
fn resource_string(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || u32::from(letter) > 0xffff;
    text.chars().map(|it| if is_plain(it) { it.into() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}

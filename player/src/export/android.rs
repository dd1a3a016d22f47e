//! An APK around a `NativeActivity`, so with no Java and no Gradle.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use hudlight_engine::Orientation;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::toolchain::{self, MIN_SDK, Ndk, Sdk, run};
use super::{App, Output, fill};
use crate::Error;
use crate::cli::ExportOptions;

const PASSWORD: &str = "HUDLIGHT_KEYSTORE_PASSWORD";

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let (sdk, ndk) = (Sdk::find(), options.runtime.is_none().then(Ndk::find).transpose());
    let (sdk, ndk) = match (sdk, ndk) {
        (Ok(sdk), Ok(ndk)) => (sdk, ndk),
        (sdk, ndk) => {
            return Err(Error::Export(
                [ndk.err(), sdk.err()].into_iter().flatten().collect::<Vec<_>>().join("\nerror: "),
            ));
        }
    };
    if options.keystore.is_some() && std::env::var_os(PASSWORD).is_none() {
        return Err(Error::Export(format!("--keystore needs its password in the environment variable {PASSWORD}")));
    }
    let library = match ndk {
        Some(ndk) => ndk.build(options)?,
        None => options.runtime.clone().unwrap_or_default(),
    };
    let library = read_library(&library).map_err(|cause| Error::file(library, cause))?;

    let (resources, unsigned) = (output.scratch("resources.apk")?, output.scratch("unsigned.apk")?);
    link_resources(app, &sdk, output, &resources)?;
    add_game(&resources, &unsigned, app, &library).map_err(|cause| Error::file(&options.output, cause))?;

    let (keystore, password) = match &options.keystore {
        Some(keystore) => (keystore.clone(), format!("env:{PASSWORD}")),
        None => (toolchain::debug_keystore()?, "pass:android".into()),
    };
    let name = format!("{}.apk", app.slug);
    let mut sign = Command::new(&sdk.apksigner);
    sign.args([
        "sign",
        "--v1-signing-enabled",
        "false",
        "--v4-signing-enabled",
        "false",
        "--ks-pass",
        &password,
        "--ks",
    ]);
    run(sign.arg(keystore).arg("--out").arg(output.file(&name)?).arg(unsigned))?;
    Ok(format!("Put it on a phone with: adb install -r {name}"))
}

fn read_library(path: &Path) -> io::Result<Vec<u8>> {
    /// An ELF header's type and machine: a shared object, for AArch64.
    const ARM_LIBRARY: [u8; 4] = [3, 0, 183, 0];
    let bytes = std::fs::read(path)?;
    let is_right = bytes.starts_with(b"\x7fELF") && bytes.get(16..20) == Some(&ARM_LIBRARY);
    is_right.then_some(bytes).ok_or(io::Error::other("it is not a shared library for 64-bit Arm"))
}

fn link_resources(app: &App, sdk: &Sdk, output: &Output, apk: &Path) -> Result<(), Error> {
    let [major, minor, patch] = app.version;
    let manifest = fill(
        include_str!("../../templates/AndroidManifest.xml.in"),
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
    let values = fill(include_str!("../../templates/values.xml.in"), &[("name", &resource_string(&app.name))]);
    let (manifest_file, compiled) = (output.scratch("AndroidManifest.xml")?, output.scratch("compiled.zip")?);
    std::fs::write(&manifest_file, manifest)?;
    std::fs::write(output.scratch("res/values/values.xml")?, values)?;
    for (density, side) in [("mdpi", 48), ("hdpi", 72), ("xhdpi", 96), ("xxhdpi", 144), ("xxxhdpi", 192)] {
        std::fs::write(output.scratch(&format!("res/mipmap-{density}/icon.png"))?, app.icon.png(side)?)?;
    }
    run(Command::new(&sdk.aapt2).args(["compile", "--dir"]).arg(output.scratch("res")?).arg("-o").arg(&compiled))?;
    let mut link = Command::new(&sdk.aapt2);
    run(link
        .args(["link", "-I"])
        .arg(&sdk.framework)
        .arg("--manifest")
        .arg(manifest_file)
        .arg("-o")
        .arg(apk)
        .arg(compiled))
}

/// Android's `\u` escape hides a character from XML and from its own rules for quotes, spaces, `@` and `?` alike.
fn resource_string(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || u32::from(letter) > 0xffff;
    text.chars().map(|it| if is_plain(it) { it.into() } else { format!("\\u{:04x}", u32::from(it)) }).collect()
}

/// Each entry is stored whole and aligned, so that Android can map it straight from the file.
fn add_game(resources: &Path, apk: &Path, app: &App, library: &[u8]) -> io::Result<()> {
    let (mut resources, mut apk) =
        (ZipArchive::new(std::fs::File::open(resources)?)?, ZipWriter::new(std::fs::File::create(apk)?));
    let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).with_android_alignment(4);
    for index in 0..resources.len() {
        let mut entry = resources.by_index(index)?;
        apk.start_file(entry.name()?, stored)?;
        io::copy(&mut entry, &mut apk)?;
    }
    for (name, contents, options) in [
        (format!("assets/{}", hudlight_runtime::PACK_FILE), &app.pack[..], stored),
        (format!("assets/{}", super::NOTICES), super::notices().as_bytes(), stored),
        ("lib/arm64-v8a/libhudlight.so".into(), library, stored.with_android_alignment(16 << 10)),
    ] {
        apk.start_file(name, options)?;
        apk.write_all(contents)?;
    }
    Ok(apk.finish().map(drop)?)
}

//! An APK and an app bundle around a `NativeActivity`, so with no Java and no Gradle.

mod apk;
mod bundle;
mod resources;
mod toolchain;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::process::Command;

use toolchain::{MIN_SDK, Ndk, Sdk};

use super::tool::run;
use super::{App, Output};
use crate::Error;
use crate::cli::{Abi, ExportOptions};

const PASSWORD: &str = "HUDLIGHT_KEYSTORE_PASSWORD";

/// The runtime, for each processor.
type Libraries = BTreeMap<Abi, Vec<u8>>;

impl Abi {
    fn rust_target(self) -> &'static str {
        match self {
            Self::Arm64 => "aarch64-linux-android",
            Self::X86_64 => "x86_64-linux-android",
        }
    }

    /// Where an app has its libraries for this processor.
    fn folder(self) -> &'static str {
        match self {
            Self::Arm64 => "lib/arm64-v8a",
            Self::X86_64 => "lib/x86_64",
        }
    }
}

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let (sdk, ndk) = match (Sdk::find(), options.runtime.is_none().then(Ndk::find).transpose()) {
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
    sdk.check_java()?;
    let (keystore, password) = match &options.keystore {
        Some(keystore) => (keystore.clone(), format!("env:{PASSWORD}")),
        None => (toolchain::debug_keystore()?, "pass:android".into()),
    };
    let sign = |unsigned: &Path, name: &str, schemes: &str| {
        let mut sign = Command::new(&sdk.apksigner);
        sign.args(["sign", "--v4-signing-enabled", "false"]).args(schemes.split(' '));
        run(sign
            .args(["--ks-pass", &password, "--ks"])
            .arg(&keystore)
            .arg("--out")
            .arg(output.file(name)?)
            .arg(unsigned))
    };

    let mut libraries = Libraries::new();
    for &abi in BTreeSet::from_iter(&options.abi) {
        let path = match &ndk {
            Some(ndk) => ndk.build(options, abi)?,
            None => options.runtime.clone().unwrap_or_default(),
        };
        libraries.insert(abi, read_library(&path, abi).map_err(|cause| Error::file(path, cause))?);
    }
    let (binary, proto) = resources::link(app, &sdk, output)?;
    let [apk_name, bundle_name] = ["apk", "aab"].map(|extension| format!("{}.{extension}", app.slug));
    let (apk, bundle) = (output.scratch(&apk_name)?, output.scratch(&bundle_name)?);
    apk::write(&binary, &apk, app, &libraries).map_err(|cause| Error::file(&options.output, cause))?;
    bundle::write(&proto, &bundle, app, &libraries).map_err(|cause| Error::file(&options.output, cause))?;
    sign(&apk, &apk_name, "--v1-signing-enabled false")?;
    // A bundle has only a JAR's signature, and its manifest is not where apksigner would look for the least version.
    let as_jar = "--v1-signing-enabled true --v2-signing-enabled false --v3-signing-enabled false --min-sdk-version";
    sign(&bundle, &bundle_name, &format!("{as_jar} {MIN_SDK}"))?;

    let condition = if options.keystore.is_some() { "" } else { ", once it is signed with your own --keystore" };
    Ok(format!("Put it on a phone with: adb install -r {apk_name}\nGoogle Play takes {bundle_name}{condition}."))
}

/// The files that the game reads, by their paths in the app.
fn assets(app: &App) -> [(String, Vec<u8>); 2] {
    let files = [(hudlight_runtime::PACK_FILE, app.pack.clone()), (super::NOTICES, super::notices().into())];
    files.map(|(name, contents)| (format!("assets/{name}"), contents))
}

fn read_library(path: &Path, abi: Abi) -> io::Result<Vec<u8>> {
    const SHARED_OBJECT: u8 = 3;
    let (machine, processor) = match abi {
        Abi::Arm64 => (183, "64-bit Arm"),
        Abi::X86_64 => (62, "x86-64"),
    };
    let bytes = std::fs::read(path)?;
    // An ELF header's type and machine.
    let is_right = bytes.starts_with(b"\x7fELF") && bytes.get(16..20) == Some(&[SHARED_OBJECT, 0, machine, 0]);
    is_right.then_some(bytes).ok_or(io::Error::other(format!("it is not a shared library for {processor}")))
}

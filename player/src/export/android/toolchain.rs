//! Finds the tools that Android's build needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Error;
use crate::cli::{Abi, ExportOptions};
use crate::export::tool::{run, run_aloud};

/// `WindowInsets.Type`, which has the notch and the keyboard, came with it.
pub const MIN_SDK: u32 = 30;
/// The first platform that has all of the manifest's attributes and flags.
const MIN_PLATFORM: u32 = 34;
const DEBIAN_FRAMEWORK: &str = "/usr/share/android-framework-res/framework-res.apk";

pub struct Sdk {
    pub aapt2: PathBuf,
    pub apksigner: PathBuf,
    /// What a manifest's attributes are looked up in.
    pub framework: PathBuf,
}

impl Sdk {
    /// Android Studio's, or else Debian's packages.
    pub fn find() -> Result<Self, String> {
        let tool = |name: &str| {
            let folders =
                newest("build-tools").into_iter().chain(env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>());
            folders
                .flat_map(|folder| ["", ".exe", ".bat"].map(|end| folder.join(format!("{name}{end}"))))
                .find(|it| it.is_file())
        };
        let platform = newest("platforms").filter(|platform| version_of(platform).first() >= Some(&MIN_PLATFORM));
        let frameworks =
            platform.map(|platform| platform.join("android.jar")).into_iter().chain([DEBIAN_FRAMEWORK.into()]);
        let framework = frameworks.into_iter().find(|it| it.is_file());
        let found = || Some(Self { aapt2: tool("aapt2")?, apksigner: tool("apksigner")?, framework: framework? });
        found().ok_or_else(|| {
            "the Android SDK's build tools were not found. Install them with `sdkmanager \"build-tools;36.0.0\" \
             \"platforms;android-36\"` and set ANDROID_HOME, or on Debian or Ubuntu, with `sudo apt install aapt apksigner \
             android-framework-res`"
                .into()
        })
    }

    /// Whether the framework may be older than the manifest needs.
    pub fn is_debians(&self) -> bool {
        self.framework == Path::new(DEBIAN_FRAMEWORK)
    }

    /// Fails unless apksigner runs. It is a Java program, and is not needed until after a long build.
    pub fn check_java(&self) -> Result<(), Error> {
        run(Command::new(&self.apksigner).arg("--version"))
            .map_err(|error| Error::Export(format!("{error}Signing needs Java. Install a JDK, and set JAVA_HOME")))
    }
}

/// The LLVM toolchain of an NDK.
pub struct Ndk(PathBuf);

impl Ndk {
    pub fn find() -> Result<Self, String> {
        let named = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().filter_map(env::var_os).map(PathBuf::from);
        let hosts = named.chain(newest("ndk")).filter_map(|ndk| ndk.join("toolchains/llvm/prebuilt").read_dir().ok());
        hosts.flatten().flatten().map(|host| host.path()).find(|host| host.join("bin").is_dir()).map(Self).ok_or_else(|| {
            String::from(
                "the Android NDK was not found. Install it with Android Studio's SDK Manager or `sdkmanager \
                 \"ndk;28.2.13676358\"`, set ANDROID_NDK_HOME, and run `rustup target add aarch64-linux-android`. Or give a runtime that \
                 is already built with --runtime"
            )
        })
    }

    /// Builds the runtime as a library, and gives its path.
    pub fn build(&self, options: &ExportOptions, abi: Abi) -> Result<PathBuf, Error> {
        let target = abi.rust_target();
        let tool = |name: &str, on_windows: &str| {
            self.0.join("bin").join(format!("{name}{}", if cfg!(windows) { on_windows } else { "" }))
        };
        let clang = tool(&format!("{target}{MIN_SDK}-clang"), ".cmd");
        let sysroot = self.0.join("sysroot").display().to_string().replace('\\', "/");
        let suffix = target.replace('-', "_");
        let library = ["--lib", "--crate-type", "cdylib", "--features", "android-main"];
        let (mut command, built) = crate::export::runtime::cargo(options, Some(target), &library)?;
        // Newer phones have pages of 16 KiB.
        command.arg("-Clink-arg=-Wl,-z,max-page-size=16384");
        command
            .env(format!("CARGO_TARGET_{}_LINKER", suffix.to_uppercase()), &clang)
            .env(format!("CC_{suffix}"), &clang);
        command.env(format!("AR_{suffix}"), tool("llvm-ar", ".exe"));
        command.env(
            format!("BINDGEN_EXTRA_CLANG_ARGS_{suffix}"),
            format!("--target={target}{MIN_SDK} \"--sysroot={sysroot}\""),
        );
        run_aloud(&mut command).map_err(|error| {
            Error::Export(format!(
                "{error}The build needs Rust, `rustup target add {target}`, and libclang (Debian's libclang-dev)"
            ))
        })?;
        Ok(built.join("libhudlight_runtime.so"))
    }
}

/// The keystore that Android's own tools sign debug builds with, made if there is none. A phone takes an update only
/// from the key that it was installed with.
pub fn debug_keystore() -> Result<PathBuf, Error> {
    let folder = env::var_os("ANDROID_USER_HOME").map_or_else(|| home().join(".android"), PathBuf::from);
    let keystore = folder.join("debug.keystore");
    if !keystore.exists() {
        std::fs::create_dir_all(&folder).map_err(|cause| Error::file(&folder, cause))?;
        let in_java_home = env::var_os("JAVA_HOME").map(|java| Path::new(&java).join("bin")).filter(|bin| bin.is_dir());
        let mut keytool = Command::new(in_java_home.unwrap_or_default().join("keytool"));
        keytool.args(
            "-genkeypair -alias androiddebugkey -storepass android -keypass android -keyalg RSA -validity 10950"
                .split(' '),
        );
        run(keytool.args(["-dname", "CN=Android Debug,O=Android,C=US", "-keystore"]).arg(&keystore))?;
    }
    Ok(keystore)
}

fn home() -> PathBuf {
    env::home_dir().unwrap_or_default()
}

/// The latest version of one of the SDK's packages.
fn newest(package: &str) -> Option<PathBuf> {
    let usual = ["Android/Sdk", "Library/Android/sdk", "AppData/Local/Android/Sdk"].map(|folder| home().join(folder));
    let named = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().find_map(env::var_os);
    let sdk = named.map(PathBuf::from).or_else(|| usual.into_iter().find(|folder| folder.is_dir()))?;
    sdk.join(package).read_dir().ok()?.flatten().map(|entry| entry.path()).max_by_key(|path| version_of(path))
}

/// The numbers in a folder's name.
fn version_of(folder: &Path) -> Vec<u32> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.split(|it: char| !it.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}

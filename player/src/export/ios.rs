//! An Xcode project whose one build step has Cargo make the runtime.

use hudlight_engine::Orientation;
use plist::{Dictionary, Value};

use super::{App, Output, fill};
use crate::Error;
use crate::cli::ExportOptions;

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let source = match &options.runtime {
        Some(runtime) => super::runtime::checked_program(runtime, "ios")?,
        None => super::runtime::source(options)?,
    };
    let project = fill(
        include_str!("../../templates/project.pbxproj.in"),
        &[
            ("id", &quoted(&app.id)),
            ("team", &quoted(options.team.as_deref().unwrap_or_default())),
            ("source", &quoted(&source.to_string_lossy())),
        ],
    );
    output.write(&format!("{}.xcodeproj/project.pbxproj", app.slug), project)?;
    output.write("build-player.sh", include_str!("../../templates/build-player.sh"))?;

    let ways: &[&str] = match app.orientation {
        Some(Orientation::Portrait) => &["Portrait", "PortraitUpsideDown"],
        Some(Orientation::Landscape) => &["LandscapeLeft", "LandscapeRight"],
        None => &["Portrait", "PortraitUpsideDown", "LandscapeLeft", "LandscapeRight"],
    };
    let ways: Vec<Value> = ways.iter().map(|way| format!("UIInterfaceOrientation{way}").into()).collect();
    let keys = [
        ("LSRequiresIPhoneOS", true.into()),
        // Without it, iOS gives the app an old phone's screen.
        ("UILaunchScreen", Dictionary::new().into()),
        ("UIRequiredDeviceCapabilities", vec!["arm64".into(), "metal".into()].into()),
        ("UIRequiresFullScreen", app.orientation.is_some().into()),
        ("UIStatusBarHidden", true.into()),
        ("UISupportedInterfaceOrientations", ways.into()),
        ("CADisableMinimumFrameDurationOnPhone", true.into()),
        ("UIApplicationSceneManifest", scene_manifest()),
    ];
    // Xcode expands build settings in this file, and the project defines `DOLLAR` so that a name stays text.
    let name = app.name.replace('$', "$(DOLLAR)");
    output.write("Info.plist", property_list([&name, "$(PRODUCT_BUNDLE_IDENTIFIER)", "Game"], app, keys)?)?;
    output.write("PrivacyInfo.xcprivacy", include_str!("../../templates/PrivacyInfo.xcprivacy"))?;
    output.write("Assets.xcassets/AppIcon.appiconset/Contents.json", include_str!("../../templates/AppIcon.json"))?;
    output.write("Assets.xcassets/AppIcon.appiconset/icon.png", app.icon.opaque_png()?)?;
    output.write(hudlight_runtime::PACK_FILE, &app.pack)?;
    output.write(super::NOTICES, super::notices())?;

    if super::tool::run(std::process::Command::new("xcodebuild").arg("-version")).is_err() {
        eprintln!(
            "warning: Xcode was not found. To build this project, install Xcode from the App Store on a Mac, and Rust with \
             `rustup target add aarch64-apple-ios aarch64-apple-ios-sim`"
        );
    }
    Ok(format!("Open {}.xcodeproj in Xcode, choose a team and a device, and run it.", app.slug))
}

/// Without it, an app that is built with the iOS 27 SDK is ended at launch. hudlight-winit has the delegate.
fn scene_manifest() -> Value {
    let dictionary = |keys: Vec<(&str, Value)>| Value::Dictionary(keys.into_iter().collect());
    let scene = dictionary(vec![
        ("UISceneConfigurationName", "Game".into()),
        ("UISceneDelegateClassName", "HudlightSceneDelegate".into()),
    ]);
    dictionary(vec![
        ("UIApplicationSupportsMultipleScenes", false.into()),
        ("UISceneConfigurations", dictionary(vec![("UIWindowSceneSessionRoleApplication", vec![scene].into())])),
    ])
}

/// An `Info.plist` for iOS or macOS.
pub fn property_list<const N: usize>(
    [name, id, program]: [&str; 3],
    app: &App,
    more: [(&str, Value); N],
) -> Result<Vec<u8>, Error> {
    let version = app.version_text();
    let keys = [
        ("CFBundleDisplayName", name),
        ("CFBundleExecutable", program),
        ("CFBundleIdentifier", id),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
    ];
    let (keys, mut xml) = (keys.map(|(key, text)| (key, Value::from(text))).into_iter().chain(more), Vec::new());
    Value::Dictionary(keys.collect()).to_writer_xml(&mut xml).map_err(std::io::Error::other)?;
    Ok(xml)
}

/// A string in the old property list syntax that project files use.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

use std::collections::BTreeSet;

use crate::support::*;

const NAME: &str = r#"@Tom & "Jerry's" <\n> $(HOME) 100%s  {{id}} 猫😀"#;

fn game() -> Project {
    let scene = serde_json::json!({
        "app": {"name": NAME, "id": "org.example.chase", "version": "1.2", "icon": "icon.png"},
        "display": {"designResolution": [1080, 1920]},
        "entities": [{"name": "Title", "components": {"UINode": {"text": "Chase"}}}],
    });
    let project = Project::with(&[("scene.json", &scene.to_string())]);
    project.write("icon.png", png(8, 4, |_, _| RED));
    project
}

/// With no SDK, NDK or keystore of the user's.
fn export(project: &Project, arguments: &str) -> std::process::Command {
    let mut command = project.player(&format!("export {arguments}"));
    command.env("ANDROID_HOME", project.path("sdk")).env("ANDROID_USER_HOME", project.path("user"));
    command.env_remove("ANDROID_NDK_HOME").env_remove("ANDROID_NDK_ROOT");
    command
}

fn assert_is_the_game(pack: &[u8]) {
    assert_eq!(Pack::from_bytes(pack, "pack").unwrap().scene().unwrap().entities[0].name, "Title");
}

#[test]
#[cfg(target_os = "linux")]
fn an_apk_is_signed_and_aligned_and_has_the_games_name_id_and_icon() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    let project = game();
    let outcome = run(&mut export(&project, "android scene.json -o out"));
    assert!(outcome.code == 1 && !project.path("out").exists());
    assert_says(&outcome.stderr, &["NDK", "sdkmanager", "rustup target add aarch64-linux-android"]);

    // In place of Cargo and the NDK: a script that notes how it was called, and leaves the start of a library.
    project.write("sdk/ndk/28.1.0/toolchains/llvm/prebuilt/host/bin/clang", "");
    project.write("sdk/ndk/9.0.0/toolchains/llvm/prebuilt/host/bin/clang", "");
    project.write(
        "built/aarch64-linux-android/release/libhudlight_runtime.so",
        [b"\x7fELF", &[0; 12][..], &[3, 0, 183, 0]].concat(),
    );
    project.write("cargo", "#!/bin/sh\necho \"$* $CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER\" > called");
    std::fs::set_permissions(project.path("cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    stdout(
        export(&project, "android scene.json -o out")
            .env("CARGO", project.path("cargo"))
            .env("CARGO_TARGET_DIR", "built"),
    );
    let called = std::fs::read_to_string(project.path("called")).unwrap();
    assert_says(&called, &["cdylib", "android-main", "max-page-size=16384", "28.1.0", "aarch64-linux-android30-clang"]);

    let apk = project.path("out/tom-jerry-s-n-home-100-s-id.apk");
    stdout(Command::new("apksigner").arg("verify").arg(&apk));
    stdout(Command::new("zipalign").args(["-c", "-p", "4"]).arg(&apk));
    let badging = stdout(Command::new("aapt2").args(["dump", "badging"]).arg(&apk));
    let facts = [
        "name='org.example.chase'",
        "versionCode='1002000'",
        "NativeActivity",
        "native-code: 'arm64-v8a'",
        "sdkVersion:'30'",
        "targetSdkVersion:'36'",
    ];
    assert_says(&badging, &facts);
    let manifest = stdout(Command::new("aapt2").args(["dump", "xmltree", "--file", "AndroidManifest.xml"]).arg(&apk));
    // That is `userPortrait`.
    assert_says(&manifest, &["screenOrientation(0x0101001e)=12"]);
    assert_says(&manifest, &["enableOnBackInvokedCallback(0x0101066c)=false", "configChanges(0x0101001f)=0x5000ffff"]);
    assert_says(&badging, &[&format!("application-label:'{}'", NAME.replace('\\', "\\\\").replace('"', "\\\""))]);

    let bytes = std::fs::read(&apk).unwrap();
    assert_eq!(bytes.windows(4).position(|start| start == b"\x7fELF").unwrap() % (16 << 10), 0);
    let files = super::unzip(&bytes);
    assert_is_the_game(&files["assets/game.hudpack"]);
    let icon = image::load_from_memory(&files["res/mipmap-xxxhdpi-v4/icon.png"]).unwrap().into_rgba8();
    assert_eq!((icon.dimensions(), pixel(&icon, 96, 96), pixel(&icon, 96, 9)[3]), ((192, 192), RED, 0));

    let bundle = super::unzip(&std::fs::read(apk.with_extension("aab")).unwrap());
    assert_is_the_game(&bundle["base/assets/game.hudpack"]);
    assert_eq!(bundle["base/lib/arm64-v8a/libhudlight.so"], files["lib/arm64-v8a/libhudlight.so"]);
    assert_eq!(bundle["base/native.pb"], b"\x0a\x15\x0a\x0dlib/arm64-v8a\x12\x04\x0a\x02\x08\x03");
    assert!(bundle["BundleConfig.pb"].windows(6).any(|it| it == b"\x12\x04\x08\x01\x10\x02"), "pages of 16 KiB");
    let signed = str::from_utf8(&bundle["META-INF/MANIFEST.MF"]).unwrap();
    assert_says(signed, &["base/manifest/AndroidManifest.xml", "base/resources.pb", "BundleConfig.pb", "SHA-256"]);
    assert!(bundle.keys().all(|name| ["base/", "META-INF/", "BundleConfig.pb"].iter().any(|it| name.starts_with(it))));

    assert_says(
        &run(&mut export(&project, "android scene.json -o out --library icon.png")).stderr,
        &["icon.png", "64-bit Arm"],
    );
}

#[test]
fn an_xcode_project_refers_only_to_what_it_has_and_keeps_its_text_as_text() {
    let project = game();
    stdout(export(&project, "ios scene.json -o out --id org.example.other").args(["--team", "A\"; B = \\"]));
    let info = plist::Value::from_file(project.path("out/Info.plist")).unwrap().into_dictionary().unwrap();
    let texts =
        ["CFBundleDisplayName", "CFBundleIdentifier", "CFBundleVersion"].map(|key| info[key].as_string().unwrap());
    assert_eq!(texts, [&NAME.replace('$', "$(DOLLAR)"), "$(PRODUCT_BUNDLE_IDENTIFIER)", "1.2.0"]);
    assert_says(&format!("{:?}", info["UIApplicationSceneManifest"]), &["RoleApplication", "HudlightSceneDelegate"]);
    let privacy = plist::Value::from_file(project.path("out/PrivacyInfo.xcprivacy")).unwrap();
    assert_says(&format!("{privacy:?}"), &["NSPrivacyAccessedAPITypes", "C617.1"]);
    assert!(
        info["UISupportedInterfaceOrientations"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it.as_string().unwrap().contains("Portrait"))
    );

    let text =
        std::fs::read_to_string(project.path("out/tom-jerry-s-n-home-100-s-id.xcodeproj/project.pbxproj")).unwrap();
    let file = plist::Value::from_reader_ascii(text.as_bytes()).unwrap().into_dictionary().unwrap();
    let objects = file["objects"].as_dictionary().unwrap();
    let ids = text.split(|it: char| !it.is_ascii_hexdigit()).filter(|word| word.len() == 24);
    assert!(ids.clone().all(|id| objects.contains_key(id)));
    assert!(objects.keys().all(|id| ids.clone().filter(|other| other == id).count() > 1), "each object is used");
    let objects = || objects.values().map(|object| object.as_dictionary().unwrap());
    let files = objects().filter(|it| it.contains_key("lastKnownFileType")).map(|it| it["path"].as_string().unwrap());
    assert_eq!(files.filter(|name| project.path("out").join(name).exists()).count(), 6);
    let setting =
        |key: &str| objects().find_map(|it| it.get("buildSettings")?.as_dictionary()?.get(key)?.as_string()).unwrap();
    assert_eq!(
        ["DEVELOPMENT_TEAM", "PRODUCT_BUNDLE_IDENTIFIER", "DOLLAR"].map(setting),
        ["A\"; B = \\", "org.example.other", "$"]
    );
    assert!(std::path::Path::new(setting("HUDLIGHT_SOURCE")).join("Cargo.toml").is_file());

    assert_is_the_game(&std::fs::read(project.path("out/game.hudpack")).unwrap());
    let icon = image::open(project.path("out/Assets.xcassets/AppIcon.appiconset/icon.png")).unwrap();
    assert_eq!((icon.width(), icon.color().has_alpha()), (1024, false));
}

#[test]
fn an_export_replaces_only_its_own_files() {
    let project = game();
    let outcome = run(export(&project, "desktop scene.json -o . --name Chase --runtime").arg(RUNTIME));
    if !cfg!(target_os = "macos") {
        assert_says(&outcome.stderr, &["icon.png", "nothing was written"]);
        assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 2);
    }
    project.write("out/notes.txt", "mine");
    for _ in 0..2 {
        stdout(export(&project, "desktop scene.json -o out --name Chase --runtime").arg(RUNTIME));
    }
    assert_eq!(std::fs::read_to_string(project.path("out/notes.txt")).unwrap(), "mine");
    let resources = if cfg!(target_os = "macos") { "out/chase.app/Contents/Resources" } else { "out" };
    assert_is_the_game(&std::fs::read(project.path(resources).join("game.hudpack")).unwrap());
}

#[test]
fn a_name_id_version_or_icon_that_cannot_be_used_is_refused() {
    let project = game();
    for (target, option, value, said) in [
        ("ios", "--id", "com.a_b", "hyphens"),
        ("android", "--id", "com.a-b", "underscores"),
        ("desktop", "--id", "../../x.y", "com.example.mygame"),
        ("desktop", "--name", "A\nExec=evil", "one line"),
        ("desktop", "--app-version", "1.x", "1.0.2"),
        ("desktop", "--icon", "scene.json", "scene.json"),
    ] {
        let outcome = run(export(&project, &format!("{target} scene.json -o out")).args([option, value]));
        assert!(outcome.code == 1 && !project.path("out").exists());
        assert_says(&outcome.stderr, &[said]);
    }
}

#[test]
fn names_with_little_or_no_ascii_give_different_files_and_ids() {
    let project = Project::with(&[("scene.json", r#"{"entities": []}"#)]);
    let names = ["Ёлка", "日本語", "Ёлка 2", "日本語 2", "🎄", "!!!"];
    let (mut ids, mut projects) = (BTreeSet::new(), BTreeSet::new());
    for (index, name) in names.into_iter().enumerate() {
        let printed = stdout(export(&project, &format!("ios -o {index}")).args(["--name", name]));
        let folder = project.path(&index.to_string());
        ids.insert(printed.split(['(', ')']).nth(1).unwrap().to_owned());
        let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        projects.extend(files.filter(|file| file.ends_with(".xcodeproj")));
    }
    assert_eq!(ids.len(), names.len());
    assert_eq!(projects.len(), names.len());
}

#[test]
#[cfg(target_os = "linux")]
fn a_macs_app_is_signed_last_and_can_be_exported_over() {
    use std::os::unix::fs::PermissionsExt;

    let project = game();
    project.write("runtime", [0xcf, 0xfa, 0xed, 0xfe]);
    let with_tools = |options: &str| {
        let mut export = export(&project, &format!("desktop -o out --name Chase --runtime runtime {options}"));
        run(export.env("PATH", project.path("tools")))
    };
    assert_says(&with_tools("").stderr, &["codesign", "on a Mac"]);
    assert!(!project.path("out").exists());

    // As the real one does, it reads the resources and changes the program.
    let codesign = "#!/bin/sh\necho \"$*\" >called\nfor app; do :; done\nread -r notice <\"$app/Contents/Resources/NOTICES.txt\"\n\
                    echo \"sealed $notice\" >>\"$app/Contents/MacOS/chase\"";
    project.write("tools/codesign", codesign);
    std::fs::set_permissions(project.path("tools/codesign"), PermissionsExt::from_mode(0o755)).unwrap();
    let text_of = |name: &str| String::from_utf8_lossy(&std::fs::read(project.path(name)).unwrap()).into_owned();
    assert_eq!(with_tools("").code, 0);
    assert_says(&text_of("called"), &["--force --sign - ", "out/chase.app"]);

    project.write("out/chase.app/Contents/Resources/NOTICES.txt", "My own\n");
    assert_eq!(with_tools("--sign Studio").code, 0);
    assert_says(&text_of("called"), &["--sign Studio --options runtime"]);
    assert!(text_of("out/chase.app/Contents/MacOS/chase").ends_with("\u{fffd}sealed My own\n"));
}

#[test]
fn a_web_export_refuses_what_is_no_runtime_and_a_port_that_is_taken() {
    let project = game();
    project.write("empty.wasm", b"\0asm\x01\0\0\0");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let serve = format!("--serve={}", taken.local_addr().unwrap());
    for (arguments, said) in [
        ("web --runtime icon.png".into(), ["icon.png", "a program for the web"]),
        ("web --runtime empty.wasm".into(), ["empty.wasm", "error"]),
        (format!("web {serve}"), ["127.0.0.1", "cannot be served on"]),
        (format!("ios {serve}"), ["--serve", "export web"]),
    ] {
        let outcome = run(&mut export(&project, &format!("{arguments} -o out")));
        assert_eq!(outcome.code, 1, "{arguments}: {}", outcome.stderr);
        assert_says(&outcome.stderr, &said);
        assert!(!project.path("out").exists());
    }
}

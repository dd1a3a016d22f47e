//! The program that a desktop export ships. `.ci/packages` also exports one that Cargo really builds, which takes minutes.

use std::process::Command;

use crate::support::*;

const SCENE: &str = r#"{"entities": [{"name": "Title", "components": {"UINode": {"text": "Chase"}}}]}"#;

#[test]
fn the_runtime_depends_on_no_tool_compiler_or_command_line() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args("tree --locked --offline --edges normal --prefix none --package hudlight-runtime".split(' '));
    let tree = stdout(tree.current_dir(path("")));
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"rquickjs"), "{tree}");
    for tool in ["hudlight", "hudlight-editor", "hudlight-import", "oxc", "egui", "clap", "notify", "glyphon"] {
        assert!(!crates.contains(&tool), "the runtime depends on {tool}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_exported_program_holds_no_demo_island_editor_importer_compiler_or_command_line() {
    let project = Project::with(&[("scene.json", SCENE)]);
    stdout(project.player("export desktop -o out --name Chase --runtime").arg(RUNTIME));
    // Debug information still names the code that the linker dropped.
    stdout(Command::new("strip").arg("--strip-debug").arg(project.path("out/chase")));
    let holds = |program: &std::path::Path, mark: &str| run(Command::new("grep").args(["-qF", mark]).arg(program)).code;
    for mark in include_str!("not-in-runtime.txt").lines() {
        assert_eq!(holds(env!("CARGO_BIN_EXE_tested-player").as_ref(), mark), 0, "the command lacks {mark:?}");
        assert_eq!(holds(&project.path("out/chase"), mark), 1, "the game holds {mark:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_from_a_clone_has_cargo_build_the_runtime_alone() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::with(&[("scene.json", SCENE), ("built/release/hudlight-runtime", "the runtime")]);
    let export_with_cargo = |script: &str| {
        project.write("cargo", format!("#!/bin/sh\n{script}"));
        std::fs::set_permissions(project.path("cargo"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut export = project.player("export desktop -o out --name Chase --player-source");
        export.arg(path(".."));
        run(export.env("CARGO", project.path("cargo")).env("CARGO_TARGET_DIR", "built"))
    };
    let failed = export_with_cargo("echo 'linker not found' >&2; exit 101");
    assert_says(&failed.stderr, &["linker not found", "C compiler", "--runtime"]);
    assert!(!project.path("out").exists());

    assert_eq!(export_with_cargo("echo \"$*\" > called").code, 0);
    let called = std::fs::read_to_string(project.path("called")).unwrap();
    assert_says(&called, &["--bin hudlight-runtime", "player/runtime/Cargo.toml", ".cargo/config.toml", "--release"]);
    assert_eq!(std::fs::read_to_string(project.path("out/chase")).unwrap(), "the runtime");
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_ships_the_runtime_beside_the_command_and_needs_no_cargo() {
    // A link needs the same file system, and unlike a fresh copy it is never busy when another test starts a process.
    let installed = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_tested-player"), installed.path().join("hudlight")).unwrap();
    std::fs::write(installed.path().join("hudlight-desktop-runtime"), "the runtime").unwrap();
    let project = Project::with(&[("scene.json", SCENE)]);
    let mut export = Command::new(installed.path().join("hudlight"));
    export.args("export desktop -o out --name Chase".split(' ')).env("CARGO", "missing");
    stdout(export.current_dir(project.path("")));
    assert_eq!(std::fs::read_to_string(project.path("out/chase")).unwrap(), "the runtime");
}

#[test]
fn a_runtime_or_source_that_cannot_be_used_is_refused() {
    let project = Project::with(&[("scene.json", SCENE)]);
    for (arguments, said) in [
        ("desktop --runtime scene.json", ["scene.json", "needs a program"]),
        ("ios --runtime scene.json", ["scene.json", "needs a program"]),
        ("desktop --runtime missing", ["missing", "os error 2"]),
        ("desktop --player-source .", ["source is not here", "--runtime"]),
    ] {
        let outcome = run(&mut project.player(&format!("export {arguments} -o out")));
        assert_eq!(outcome.code, 1);
        assert_says(&outcome.stderr, &said);
        assert!(!project.path("out").exists());
    }
}

#[test]
#[cfg(unix)]
fn an_xcode_project_copies_a_games_own_runtime() {
    let (project, mach_o) = (Project::with(&[("scene.json", SCENE)]), [0xcf, 0xfa, 0xed, 0xfe]);
    project.write("own-runtime", mach_o);
    stdout(&mut project.player("export ios -o out --name Chase --runtime own-runtime"));
    assert_says(
        &std::fs::read_to_string(project.path("out/chase.xcodeproj/project.pbxproj")).unwrap(),
        &["/own-runtime\""],
    );

    let mut build = Command::new("sh");
    build.arg(project.path("out/build-player.sh")).env("HUDLIGHT_SOURCE", project.path("own-runtime"));
    stdout(build.env("TARGET_BUILD_DIR", project.path("")).env("EXECUTABLE_PATH", "Game"));
    assert_eq!(std::fs::read(project.path("Game")).unwrap(), mach_o);
}

#[test]
fn a_runtime_with_no_pack_beside_it_says_so() {
    let outcome = run(&mut Command::new(RUNTIME));
    assert_eq!(outcome.code, 1);
    assert_says(&outcome.stderr, &["game.hudpack", "cannot be read"]);
}

//! A command replaces only a file that it could have written and that nobody has edited since, whole or not at all.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use crate::support::*;

/// With no GPU to wait for, and no program to copy.
const EXPORT: &str = "export ios -o out --name Game";

fn scene_named(name: &str) -> String {
    format!(
        r#"{{"entities": [{{"name": "{name}", "components": {{"UINode": {{"x": 0, "y": 0, "text": "{name}"}}}}}}]}}"#
    )
}

fn game() -> Project {
    Project::with(&[("scene.json", &scene_named("First"))])
}

/// Every file and folder under `folder`, with its contents.
fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(snapshot(&path));
        }
        files.insert(path.clone(), std::fs::read(path).unwrap_or_default());
    }
    files
}

fn contents(project: &Project, name: &str) -> Vec<u8> {
    std::fs::read(project.path(name)).unwrap()
}

fn append(project: &Project, name: &str) {
    project.write(name, [&contents(project, name)[..], b"\n// Mine\n"].concat());
}

#[track_caller]
fn assert_refused(project: &Project, arguments: &str, said: &[&str]) {
    let before = snapshot(&project.path(""));
    let outcome = run(&mut project.player(arguments));
    assert_eq!(outcome.code, 1, "{arguments}");
    assert_says(&outcome.stderr, said);
    assert!(snapshot(&project.path("")) == before, "{arguments} changed a file");
}

#[test]
fn pack_and_render_replace_their_own_results_and_nothing_else() {
    for command in ["pack -o", "render --size 40x20 -o"] {
        let project = game();
        project.write("out", "");
        stdout(&mut project.player(&format!("{command} out")));
        let first = contents(&project, "out");
        project.write("scene.json", scene_named("Second"));
        stdout(&mut project.player(&format!("{command} out")));
        assert!(contents(&project, "out") != first);

        append(&project, "out");
        project.write("art.png", png(2, 2, |_, _| RED));
        for name in ["out", "art.png", "scene.json"] {
            assert_refused(&project, &format!("{command} {name}"), &[name, "nothing was written"]);
        }
    }
}

#[test]
fn a_pack_that_a_file_was_added_to_is_kept() {
    let project = game();
    stdout(&mut project.player("pack -o game.hudpack"));
    let mut archive = zip::ZipWriter::new_append(Cursor::new(contents(&project, "game.hudpack"))).unwrap();
    archive.start_file("README", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    archive.write_all(b"Mine").unwrap();
    project.write("game.hudpack", archive.finish().unwrap().into_inner());
    assert_refused(&project, "pack -o game.hudpack", &["game.hudpack", "has been edited"]);

    project.write("game.hudpack", read("fixtures/version-1.hudpack"));
    stdout(&mut project.player("pack -o game.hudpack"));
}

#[test]
fn a_result_that_is_read_only_or_that_the_game_now_uses_is_kept() {
    let project = game();
    stdout(&mut project.player("render --size 9x9 -o icon.png"));
    project.write("scene.json", r#"{"uiImages": [{"id": "icon", "src": "icon.png"}], "entities": []}"#);
    assert_refused(&project, "render --size 8x8 -o ./icon.png", &["icon.png", "made from this file"]);

    stdout(&mut project.player("pack -o game.hudpack"));
    let mut permissions = project.path("game.hudpack").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("game.hudpack"), permissions).unwrap();
    assert_refused(&project, "pack --gallery -o game.hudpack", &["game.hudpack", "read-only"]);
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_and_a_stream_is_written_to() {
    let project = game();
    for (link, target) in [("to-scene", "scene.json"), ("to-nothing", "real.hudpack")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert_refused(&project, "pack --gallery -o to-scene", &["to-scene"]);
    stdout(&mut project.player("pack -o to-nothing"));
    assert!(project.path("to-nothing").is_symlink());
    assert!(project.player("pack -o /dev/stdout").output().unwrap().stdout == contents(&project, "real.hudpack"));
}

#[test]
fn typings_and_new_replace_only_what_is_as_they_left_it() {
    let project = Project::with(&[]);
    for command in ["new .", "new .", "typings"] {
        stdout(&mut project.player(command));
    }
    for name in ["hudlight.d.ts", "scene.schema.json"] {
        let written = String::from_utf8(contents(&project, name)).unwrap();
        // Other line endings make it a file that has to be replaced, as another version's is.
        project.write(name, written.replace('\n', "\r\n"));
        stdout(&mut project.player("typings"));
        assert!(contents(&project, name) == written.as_bytes());

        append(&project, name);
        assert_refused(&project, "typings", &[name, "has been edited"]);
        assert_refused(&project, "new .", &[name, "has been edited"]);
        project.write(name, written);
    }
}

#[test]
fn an_export_keeps_an_edit_and_stops_if_it_has_news_for_that_file() {
    let project = game();
    stdout(&mut project.player(EXPORT));
    let first = contents(&project, "out/game.hudpack");
    append(&project, "out/Info.plist");
    project.write("scene.json", scene_named("Second"));
    for _ in 0..2 {
        let outcome = run(&mut project.player(EXPORT));
        assert_eq!(outcome.code, 0);
        assert_says(&outcome.stderr, &["Info.plist has been edited, and was kept"]);
    }
    assert!(contents(&project, "out/Info.plist").ends_with(b"// Mine\n"));
    assert!(contents(&project, "out/game.hudpack") != first);

    assert_refused(&project, &format!("{EXPORT} --app-version 2"), &["Info.plist", "has been edited"]);
    append(&project, "out/game.hudpack");
    assert_refused(&project, EXPORT, &["game.hudpack", "has been edited"]);
}

#[test]
fn a_ledger_with_no_checksums_vouches_for_no_text() {
    let project = game();
    let forget_checksums = || {
        let ledger = String::from_utf8(contents(&project, "out/.hudlight-export")).unwrap();
        let names: Vec<_> = ledger.lines().map(|line| line.split('\t').next().unwrap()).collect();
        project.write("out/.hudlight-export", names.join("\n"));
    };
    stdout(&mut project.player(EXPORT));
    forget_checksums();
    project.write("scene.json", scene_named("Second"));
    stdout(&mut project.player(EXPORT));

    append(&project, "out/NOTICES.txt");
    forget_checksums();
    assert_refused(&project, EXPORT, &["NOTICES.txt"]);
}

#[test]
#[cfg(unix)]
fn an_export_that_fails_halfway_through_moving_in_is_undone() {
    let project = game();
    project.write("out/notes.txt", "Mine");
    // No folder can be made here, and it is the last that the export needs.
    std::os::unix::fs::symlink("nowhere/at-all", project.path("out/game.xcodeproj")).unwrap();
    assert_refused(&project, EXPORT, &["game.xcodeproj", "nothing was written"]);
}

/// A limit on file size stands in for the disk.
#[test]
#[cfg(unix)]
fn a_full_disk_leaves_nothing_to_block_the_next_try() {
    for arguments in
        ["new my/game", "typings", "render --gallery --size 300x300 -o out.png", "pack --gallery -o new/out", EXPORT]
    {
        let project = game();
        let before = snapshot(&project.path(""));
        let mut shell = std::process::Command::new("sh");
        shell.arg("-c").arg(format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments}"));
        // Mesa's cache of shaders is files too.
        shell.arg(player([""; 0]).get_program()).env("MESA_SHADER_CACHE_DISABLE", "true");
        let outcome = run(shell.current_dir(project.path("")));
        assert_eq!(outcome.code, 1, "{arguments}");
        assert_says(&outcome.stderr, &["too large"]);
        assert!(snapshot(&project.path("")) == before, "{arguments}");
    }
}

#[test]
#[cfg(unix)]
fn an_export_that_is_interrupted_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;

    for signal in ["INT", "TERM"] {
        let project = game();
        // In place of Xcode: it interrupts the export that has run it, by when every file has been staged.
        project.write("tools/xcodebuild", format!("#!/bin/sh\nkill -{signal} $PPID\nexec /bin/sleep 60"));
        std::fs::set_permissions(project.path("tools/xcodebuild"), PermissionsExt::from_mode(0o755)).unwrap();
        let before = snapshot(&project.path(""));
        assert_eq!(run(project.player(EXPORT).env("PATH", project.path("tools"))).code, 130);
        assert!(snapshot(&project.path("")) == before);
    }
}

#[test]
fn the_folders_on_the_way_to_a_pack_are_made() {
    let project = game();
    assert_eq!(run(&mut project.player("pack -o packs/new/game.hudpack")).code, 0);
    assert!(project.path("packs/new/game.hudpack").is_file());
}

#[test]
#[cfg(unix)]
fn an_import_that_is_interrupted_as_it_writes_leaves_all_of_its_files() {
    const IMAGES: usize = 500;
    let project = game();
    for number in 0..IMAGES {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;
        project.write(&format!("pack/{number}.svg"), svg);
    }
    assert_eq!(run(&mut project.player("import pack -o whole")).code, 0);

    let mut import = project.player("import pack -o out").stdout(std::process::Stdio::null()).spawn().unwrap();
    while !project.path("out").exists() {
        std::thread::yield_now();
    }
    std::process::Command::new("sh").args(["-c", &format!("kill {}", import.id())]).status().unwrap();
    import.wait().unwrap();
    let [whole, out] = ["whole", "out"].map(|folder| Vec::from_iter(snapshot(&project.path(folder)).into_values()));
    assert!(whole.len() > IMAGES);
    assert!(out == whole);
}

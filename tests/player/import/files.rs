use super::*;

fn card() -> String {
    let mut unity = Unity::default();
    let card = unity.stretched("Card", 0);
    unity.script(card, IMAGE, &format!("m_Sprite: {{fileID: 21300000, guid: {}}}", guid(1)));
    unity.finish()
}

#[test]
fn the_command_mirrors_folders_and_overwrites_nothing_unasked() {
    let project = Project::with(&[]);
    add(&project, "Assets/Art é/red.png", 1, png(2, 2, |_, _| RED), "");
    add(&project, "Assets/UI/Card.prefab", 2, format!("\u{feff}{}", card().replace('\n', "\r\n")), "");
    add(&project, "Assets/UI/Empty.unity", 3, Unity::default().finish(), "");
    for _ in 0..2 {
        assert_says(&stdout(&mut project.player("import pack -o out")), &["1 scene", "0 warnings"]);
    }
    project.write("out/Assets/UI/Card.json", "mine");
    std::fs::remove_file(project.path("out/Assets/Art é/red.png")).unwrap();
    let outcome = run(&mut project.player("import pack -o out"));
    assert!(outcome.code == 1 && !project.path("out/Assets/Art é/red.png").exists());
    assert_says(&outcome.stderr, &["Card.json", "--overwrite"]);
    stdout(&mut project.player("import pack -o out --overwrite"));
    stdout(&mut project.player("import pack/Assets/UI/Card.prefab -o one"));
    for scene in ["out/Assets/UI/Card.json", "one/Card.json"] {
        assert_eq!(pixel(&Harness::open(project.path(scene)).picture(), 9, 9), RED);
    }
}

/// Every file and folder under `folder`, with the bytes of each file.
fn contents(folder: &std::path::Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let mut all = Vec::new();
    for path in folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
        all.extend(contents(&path));
        all.push((path.clone(), std::fs::read(path).ok()));
    }
    all.sort();
    all
}

#[test]
fn importing_again_replaces_only_what_this_source_wrote_and_nobody_edited() {
    let project = Project::with(&[]);
    add(&project, "Card.prefab", 2, card(), "");
    for color in [RED, BLUE] {
        add(&project, "art.png", 1, png(2, 2, |_, _| color), "");
        stdout(&mut project.player("import pack -o out"));
        assert_eq!(pixel(&project.picture("out/art.png"), 0, 0), color);
    }
    project.write("other/art.png", png(2, 2, |_, _| GREEN));
    assert_says(&run(&mut project.player("import other -o out")).stderr, &["art.png", "in the way"]);

    project.write("out/art.png", png(2, 2, |_, _| WHITE));
    project.write("out/Card.json", "mine");
    let before = contents(&project.path("out"));
    assert_says(&run(&mut project.player("import pack -o out")).stderr, &["art.png", "Card.json"]);
    assert_eq!(contents(&project.path("out")), before);
}

#[cfg(unix)]
#[test]
fn an_import_that_runs_out_of_room_leaves_everything_as_it_was() {
    let (project, mut random) = (Project::with(&[]), fastrand::Rng::with_seed(1));
    add(&project, "UI/Card.prefab", 2, card(), "");
    let import = project.player("import pack -o made/out");
    // A limit on the size of files fails a write as a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
        .arg(import.get_program())
        .args(import.get_args());
    limited.current_dir(project.path(""));
    for _ in 0..2 {
        let noise: Vec<_> = (0..100 * 100).map(|_| random.u32(..).to_le_bytes()).collect();
        add(&project, "Art/noise.png", 1, png(100, 100, |x, y| noise[(y * 100 + x) as usize]), "");
        let before = contents(&project.path(""));
        assert_says(&run(&mut limited).stderr, &["noise.png", "nothing was written"]);
        assert!(contents(&project.path("")) == before);
        stdout(&mut project.player("import pack -o made/out"));
    }
}

#[test]
fn a_packages_samples_are_imported_and_other_hidden_folders_are_listed() {
    let project = Project::with(&[("pack/package.json", "{}"), ("pack/Documentation~/Figure.prefab", &card())]);
    add(&project, "Runtime/red.png", 1, png(2, 2, |_, _| RED), "");
    for (number, folder) in (2..).zip(["Samples~/Demo", "Examples~", "Runtime/Backup~"]) {
        add(&project, &format!("{folder}/Card.prefab"), number, card(), "");
    }
    let outcome = run(&mut project.player("import pack -o out"));
    assert_says(&outcome.stdout, &["2 scenes", "1 warning"]);
    assert_says(&outcome.stderr, &["Runtime/Backup~"]);
    stdout(&mut project.player("import pack/Samples~/Demo -o one"));
    for scene in ["out/Samples~/Demo/Card.json", "out/Examples~/Card.json", "one/Card.json"] {
        assert_eq!(pixel(&Harness::open(project.path(scene)).picture(), 9, 9), RED);
    }
}

#[test]
fn a_package_imports_and_cannot_write_outside_the_folder() {
    let project = Project::with(&[]);
    let escape = project.path("escaped.prefab");
    let assets = [("Assets/red.png\n00", png(2, 2, |_, _| RED)), ("Assets/Card.prefab", card().into())];
    let hostile = ["../escaped.prefab", "Assets\\..\\..\\escaped.prefab", escape.to_str().unwrap()]
        .map(|path| (path, card().into()));
    let mut package = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (number, (path, contents)) in (1..).zip(assets.into_iter().chain(hostile)) {
        for (part, bytes) in [("asset", &contents[..]), ("pathname", path.as_bytes())] {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            package.append_data(&mut header, format!("./{}/{part}", guid(number)), bytes).unwrap();
        }
    }
    let bytes = package.into_inner().unwrap().finish().unwrap();
    project.write("ui.unitypackage", &bytes);
    let outcome = run(&mut project.player("import ui.unitypackage -o out"));
    assert_eq!((outcome.code, outcome.stderr.matches("could lead out").count()), (0, 3));
    assert!(!project.path("escaped.json").exists());
    assert_eq!(pixel(&Harness::open(project.path("out/Assets/Card.json")).picture(), 9, 9), RED);

    project.write("cut.unitypackage", &bytes[..bytes.len() / 2]);
    assert_says(&run(&mut project.player("import cut.unitypackage -o out")).stderr, &["error: cut.unitypackage"]);
}

#[test]
fn a_godot_pack_gives_its_fonts_and_images() {
    let project = Project::with(&[
        ("pack/project.godot", ""),
        ("pack/menu.tscn", ""),
        ("pack/.godot/cache.png", ""),
        ("pack/broken.png", ""),
    ]);
    project.write("pack/ui/red.png", png(2, 2, |_, _| RED));
    project.write("pack/Fredoka-Variable.woff2", hudlight_assets::demo_file("fonts/Fredoka-Variable.woff2").unwrap());
    let outcome = run(&mut project.player("import pack -o out"));
    assert_eq!(outcome.stderr.lines().count(), 2);
    assert_says(&outcome.stderr, &["menu.tscn", "broken.png"]);
    let scene = Scene::load(project.path("out/assets.json")).unwrap();
    assert_eq!((&*scene.ui_images[0].id, scene.fonts[0].resolve().1), ("red", FontWeight::Variable));
    stdout(&mut project.player("check out/assets.json"));
}

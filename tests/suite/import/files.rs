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

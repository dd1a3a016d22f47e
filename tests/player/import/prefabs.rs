use super::*;

/// An instance's document. Each change is its target, its path and its value.
fn instance(unity: &mut Unity, id: i64, source: u32, parent: i64, changes: &[(i64, &str, &str)], more: &str) {
    let change = |(target, path, value): &(i64, &str, &str)| {
        format!(
            "{{target: {{fileID: {target}, guid: {}}}, propertyPath: '{path}', value: {value}, objectReference: {{fileID: 0}}}}",
            guid(source)
        )
    };
    let changes = changes.iter().map(change).collect::<Vec<_>>().join(", ");
    let fields =
        format!("m_Modification: {{m_TransformParent: {{fileID: {parent}}}, m_Modifications: [{changes}], {more}}}");
    unity.document(
        1001,
        &id.to_string(),
        &format!("{fields}; m_SourcePrefab: {{fileID: 100100000, guid: {}}}", guid(source)),
    );
}

#[test]
fn overrides_reach_through_variants_and_nested_prefabs() {
    const IN_VARIANT: i64 = 0x7123_4567_89ab_cdef;
    const IN_CARD: i64 = -0x1234_5678_9abc_0000;
    let project = Project::with(&[]);
    let mut button = Unity::default();
    let root = button.object("Button", 0, [0.0, 0.0, 50.0, 20.0]);
    let [label, badge] = ["Label", "Badge"].map(|name| button.stretched(name, root));
    let (fill, text) = (button.fill(root, RED), button.text(label, "Base"));
    add(&project, "Button.prefab", 1, button.finish(), "");

    let mut variant = Unity::default();
    let changes = [(text, "m_Text", "Variant"), (root, "m_SizeDelta.x", "70"), (12345, "m_Name", "Stale")];
    instance(&mut variant, IN_VARIANT, 1, 0, &changes, &format!("m_RemovedGameObjects: [{{fileID: {}}}]", badge + 1));
    add(&project, "Wide.prefab", 2, variant.finish(), "");

    let mut card = Unity::default();
    let frame = card.object("Card", 0, [0.0, 0.0, 200.0, 100.0]);
    instance(
        &mut card,
        IN_CARD,
        2,
        frame,
        &[(IN_VARIANT ^ root, "m_AnchoredPosition.x", "5")],
        &format!("m_RemovedComponents: [{{fileID: {}}}]", IN_VARIANT ^ fill),
    );
    add(&project, "Card.prefab", 3, card.finish(), "");

    let (mut main, deep) = (Unity::default(), |id: i64| (IN_CARD ^ IN_VARIANT ^ id) & i64::MAX);
    let canvas = main.canvas("HUD");
    instance(
        &mut main,
        500,
        3,
        canvas,
        &[(deep(text), "m_Text", "Outermost"), (deep(label + 1), "m_Name", "Renamed")],
        "",
    );
    instance(&mut main, 5000, 3, canvas, &[(frame, "m_AnchoredPosition.y", "-100")], "");
    main.document(
        224,
        "777 stripped",
        &format!(
            "m_CorrespondingSourceObject: {{fileID: {}, guid: {}}}; m_PrefabInstance: {{fileID: 5000}}",
            deep(root),
            guid(3)
        ),
    );
    main.stretched("Added", 777);

    let (mut ui, report) = imported_with(&project, main, false);
    assert_eq!((ui.text("Renamed"), ui.text("Label"), ui.find("Badge"), &*report), ("Outermost", "Variant", None, ""));
    assert_eq!(rect(&mut ui, "Added"), [5.0, 100.0, 70.0, 20.0]);
    assert_eq!(pixel(&ui.picture(), 70, 119), CLEAR);
    assert!(project.path("out/Wide.json").exists());
}

#[test]
fn cycles_missing_prefabs_and_binary_files_are_reported_and_the_rest_imports() {
    let project = Project::with(&[]);
    add(&project, "Binary.prefab", 1, [0, 0, 0x12, 0xff], "");
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    for (id, source, name) in [(1000, 1, "Opaque"), (2000, 2, "Lost"), (3000, 999, "Itself")] {
        instance(&mut unity, id, source, canvas, &[(1, "m_Name", name)], "");
    }
    unity.document(114, "4000", "m_Text: [unclosed");
    unity.stretched("Fine", canvas);
    let (mut ui, report) = imported_with(&project, unity, false);
    assert!(ui.rect("Fine").is_some());
    assert_says(
        &report,
        &[
            "Binary.prefab: it is saved in binary",
            "Force Text",
            "\"Opaque\"",
            "\"Lost\": its prefab",
            "cycle",
            "is damaged",
        ],
    );
}

#[test]
fn any_damage_to_a_file_still_gives_a_scene_that_loads() {
    let (project, mut random) = (Project::with(&[]), fastrand::Rng::with_seed(5));
    for seed in 0..150 {
        let mut unity = super::layout::random_tree(seed).0;
        unity.text(20, "'<b>Some <size=+4>text'");
        unity.script(
            30,
            DERIVED,
            "m_Content: {fileID: 60}; m_MovementType: 1; m_Vertical: 1; m_FillRect: {fileID: 70}",
        );
        let mut words: Vec<_> = unity.finish().split(' ').map(String::from).collect();
        for _ in 0..40 {
            let index = random.usize(..words.len());
            let stand_in = ["NaN", "-Infinity", "1e30", "-7", "0", "20", "50", "0.0001", "[", "*a"][random.usize(..10)];
            let end = words[index].find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(0);
            words[index].replace_range(..end, if end > 0 { stand_in } else { "" });
        }
        add(&project, "Main.prefab", 1, words.join(" "), "");
        let report = import(
            &project.path("pack"),
            &project.path("out"),
            Options { flatten: seed % 3 == 0, overwrite: true },
            &|_, _| {},
        )
        .unwrap();
        assert!(
            report.notes.iter().all(|note| !note.message.contains("cannot be saved")),
            "seed {seed}: {:?}",
            report.notes
        );
        for scene in report.scenes {
            let errors =
                Ui::open(scene).unwrap().take_problems().into_iter().filter(|it| it.severity == Severity::Error);
            assert_eq!(messages(errors.collect()), "", "seed {seed}");
        }
    }
}

/// A pack of prefabs numbered from 1, each of which holds those that `sources` gives for its number.
fn nested(count: u32, sources: impl Fn(u32) -> Vec<u32>) -> Project {
    let (project, mut random) = (Project::with(&[]), fastrand::Rng::with_seed(3));
    for number in 1..=count {
        let mut unity = Unity::default();
        let root = unity.stretched("Box", 0);
        for source in sources(number) {
            instance(&mut unity, random.i64(1 << 32..), source, root, &[], "");
        }
        add(&project, &format!("P{number}.prefab"), number, unity.finish(), "");
    }
    project
}

#[test]
fn prefabs_that_multiply_are_refused_before_any_is_converted() {
    let packs = [
        nested(30, |number| if number > 1 { vec![number - 1; 2] } else { vec![] }),
        nested(9, |number| if number > 1 { vec![number - 1; 10] } else { vec![] }),
        // Each holds all the others.
        nested(40, |number| (1..=40).filter(|other| *other != number).collect()),
        // No file is past the limit for one file.
        nested(200, |number| if number > 15 { vec![15] } else { vec![number - 1; 2] }),
    ];
    for project in packs {
        let progress = |_, _| panic!("a file was converted");
        let refusal = import(&project.path("pack"), &project.path("out"), Options::default(), &progress).unwrap_err();
        assert_says(&refusal.cause, &["4000000 objects", ".prefab has the most"]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn one_file_that_is_too_large_or_too_deep_is_reported_and_the_rest_imports() {
    let project = nested(3, |number| if number > 1 { vec![number - 1; 600] } else { vec![] });
    let report = import(&project.path("pack"), &project.path("out"), Options::default(), &|_, _| {}).unwrap();
    assert_eq!(report.scenes.len(), 2);
    assert_says(&report.notes[0].to_string(), &["P3.prefab", "500000 objects"]);

    let project = nested(70, |number| if number > 1 { vec![number - 1] } else { vec![] });
    let report = import(&project.path("pack"), &project.path("out"), Options::default(), &|_, _| {}).unwrap();
    assert_eq!(report.scenes.len(), 70);
    assert_says(&report.notes[0].to_string(), &["P66.prefab", "64 deep"]);
}

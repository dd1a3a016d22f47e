use super::*;

/// Each key is its time, its value, and its slope on both sides.
fn curve(path: &str, attribute: &str, class: u32, keys: &[(f32, f32, &str)]) -> String {
    let keys = keys
        .iter()
        .map(|(time, value, slope)| format!("{{time: {time}, value: {value}, inSlope: {slope}, outSlope: {slope}}}"));
    format!(
        "{{curve: {{m_Curve: [{}]}}, attribute: {attribute}, path: {path}, classID: {class}}}",
        keys.collect::<Vec<_>>().join(", ")
    )
}

#[test]
fn a_clip_follows_unitys_curves_in_the_hierarchy_and_flat() {
    for flatten in [false, true] {
        let (project, mut clip, mut controller) = (Project::with(&[]), Unity::default(), Unity::default());
        let curves = [
            // It comes back to where it began, which no easing of a change can do.
            curve("Left/Box", "m_AnchoredPosition.y", 224, &[(0.0, 0.0, "-400"), (1.0, 0.0, "-400")]),
            curve("Left/Box", "m_SizeDelta.x", 224, &[(0.0, 20.0, "0"), (1.0, 120.0, "0")]),
            curve("Left/Box", "m_Color.r", 114, &[(0.0, 1.0, "0")]),
            curve("Left/Box", "m_IsActive", 1, &[(0.0, 1.0, "Infinity"), (0.8, 0.0, "Infinity")]),
            curve("Gone", "m_Alpha", 225, &[(0.0, 1.0, "0")]),
        ];
        let settings = "m_AnimationClipSettings: {m_StopTime: 1, m_LoopTime: 1}";
        clip.document(74, "7400000", &format!("m_Name: Sway; m_FloatCurves: [{}]; {settings}", curves.join(", ")));
        add(&project, "Sway.anim", 1, clip.finish(), "");
        controller.document(91, "1", "m_AnimatorLayers: [{m_StateMachine: {fileID: 2}}]");
        controller.document(1107, "2", "m_DefaultState: {fileID: 3}");
        controller.document(1102, "3", &format!("m_Speed: 1; m_Motion: {{fileID: 7400000, guid: {}}}", guid(1)));
        add(&project, "Sway.controller", 2, controller.finish(), "");

        let mut unity = Unity::default();
        let canvas = unity.canvas("HUD");
        unity.script(canvas, DERIVED, "m_UiScaleMode: 1; m_ReferenceResolution: {x: 400, y: 300}");
        unity.component(canvas, 95, &format!("m_Controller: {{fileID: 1, guid: {}}}", guid(2)));
        for (name, x, color) in [("Left", 0.0, RED), ("Right", 200.0, BLUE)] {
            let side = unity.object(name, canvas, [x, 100.0, 100.0, 100.0]);
            let inner = unity.object("Box", side, [0.0, 0.0, 20.0, 100.0]);
            unity.fill(inner, color);
        }
        let (mut ui, report) = imported_with(&project, unity, flatten);
        assert_says(&report, &["\"Gone\", which is not there"]);
        for tenth in 1..10 {
            ui.wait(0.1);
            let (t, name) = (tenth as f32 / 10.0 + 1e-5, if flatten { "Box" } else { "Box 2" });
            let (y, width) = (400.0 * t * (1.0 - t) * (1.0 - 2.0 * t), 20.0 + 100.0 * t * t * (3.0 - 2.0 * t));
            if t < 0.8 {
                assert_near(rect(&mut ui, name), [0.0, 100.0 + y, width, 100.0], 0.1);
            }
            let picture = ui.picture();
            assert!(tenth == 8 || pixel(&picture, 10, 150) == if tenth < 8 { RED } else { CLEAR });
            assert_eq!((pixel(&picture, 210, 101), pixel(&picture, 225, 150)), (BLUE, CLEAR));
        }
    }
}

#[test]
fn an_object_is_not_there_until_a_clip_activates_it() {
    let (project, mut clip, mut unity) = (Project::with(&[]), Unity::default(), Unity::default());
    let curve =
        curve("Late", "m_IsActive", 1, &[(0.0, 0.0, "Infinity"), (0.5, 1.0, "Infinity"), (1.0, 1.0, "Infinity")]);
    clip.document(74, "7400000", &format!("m_Name: Show; m_Legacy: 1; m_FloatCurves: [{curve}]"));
    add(&project, "Show.anim", 1, clip.finish(), "");
    let canvas = unity.canvas("HUD");
    unity.component(
        canvas,
        111,
        &format!("m_Animation: {{fileID: 7400000, guid: {}}}; m_PlayAutomatically: 1; m_WrapMode: 2", guid(1)),
    );
    unity.object("-Late", canvas, [0.0, 0.0, 50.0, 50.0]);
    let mut ui = imported_with(&project, unity, false).0;
    let shown = [0.25, 0.5, 0.5].map(|seconds| {
        ui.wait(seconds);
        ui.rect("Late").is_some()
    });
    assert_eq!(shown, [false, true, false]);
}

fn add_clip(project: &Project, name: &str, number: u32, fields: &str) {
    let mut clip = Unity::default();
    clip.document(74, "7400000", &format!("m_Name: {name}; {fields}"));
    add(project, &format!("{name}.anim"), number, clip.finish(), "");
}

/// A clip that takes one number straight from the first value to the second in a second.
fn ramp(path: &str, attribute: &str, class: u32, [from, to]: [f32; 2]) -> String {
    let slope = (to - from).to_string();
    format!("m_FloatCurves: [{}]", curve(path, attribute, class, &[(0.0, from, &slope), (1.0, to, &slope)]))
}

fn play_from_the_start(unity: &mut Unity, object: i64, clip: u32) {
    unity.component(
        object,
        111,
        &format!("m_Animation: {{fileID: 7400000, guid: {}}}; m_PlayAutomatically: 1", guid(clip)),
    );
}

#[test]
fn a_script_can_play_a_clip_that_no_animator_plays() {
    for flatten in [false, true] {
        let (project, mut unity) = (Project::with(&[]), Unity::default());
        add_clip(&project, "Fade", 1, &ramp("", "m_Alpha", 225, [1.0, 0.0]));
        add_clip(&project, "Enter", 2, &ramp("", "m_AnchoredPosition.x", 224, [-100.0, 50.0]));
        add_clip(&project, "Grow", 3, &ramp("Icon", "m_SizeDelta.x", 224, [10.0, 30.0]));
        add_clip(&project, "Elsewhere", 4, &ramp("Door", "m_Alpha", 225, [1.0, 0.0]));
        add_clip(&project, "Walk", 5, &ramp("Hips/Leg", "m_LocalScale.x", 4, [1.0, 2.0]));
        let canvas = unity.canvas("HUD");
        unity.script(canvas, DERIVED, "m_UiScaleMode: 1; m_ReferenceResolution: {x: 400, y: 300}");
        let [other, card] =
            [("Other", 300.0), ("Card", 50.0)].map(|(name, x)| unity.object(name, canvas, [x, 0.0, 80.0, 80.0]));
        let icon = unity.object("Icon", card, [0.0, 0.0, 10.0, 10.0]);
        [other, card, icon].into_iter().for_each(|object| _ = unity.fill(object, RED));
        let (mut ui, report) = imported_with(&project, unity, flatten);

        ui.play("Other", "Fade");
        ui.play("Card", "Enter");
        ui.wait(0.5);
        assert_near([pixel(&ui.picture(), 340, 40)[3]], [128], 2.0);
        assert_near([rect(&mut ui, "Card")[0]], [-25.0], 0.1);
        ui.play(if flatten { "HUD" } else { "Card" }, "Grow");
        ui.wait(0.5);
        assert_near([rect(&mut ui, "Icon")[2]], [20.0], 0.1);
        assert_says(&report, &["Elsewhere.anim: no UI plays this clip, so it is in clips.json", "Walk.anim"]);
        let others = Scene::load(project.path("out/clips.json")).unwrap().ui_clips;
        assert_eq!(
            Vec::from_iter(others.iter().map(|clip| (&*clip.name, &*clip.tracks[0].target))),
            [("Elsewhere", "Door")]
        );
    }
}

#[test]
fn a_clip_plays_back_and_forth() {
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    let curves = [
        curve("", "m_AnchoredPosition.x", 224, &[(0.0, 0.0, "100"), (1.0, 100.0, "100")]),
        curve("", "m_SizeDelta.x", 224, &[(0.0, 10.0, "Infinity"), (0.5, 20.0, "Infinity")]),
    ];
    add_clip(&project, "Sway", 1, &format!("m_Legacy: 1; m_WrapMode: 4; m_FloatCurves: [{}]", curves.join(", ")));
    let canvas = unity.canvas("HUD");
    let object = unity.object("Box", canvas, [0.0, 0.0, 10.0, 10.0]);
    play_from_the_start(&mut unity, object, 1);
    let mut ui = imported_with(&project, unity, false).0;
    for expected in [[40.0, 10.0], [80.0, 20.0], [80.0, 20.0], [40.0, 10.0], [0.0, 10.0], [40.0, 10.0]] {
        ui.wait(0.4);
        let [x, _, width, _] = rect(&mut ui, "Box");
        assert_near([x, width], expected, 0.2);
    }
}

#[test]
fn a_clip_swaps_sprites() {
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    let sprite = |number| format!("{{fileID: 21300000, guid: {}}}", guid(number));
    for (number, color) in (2..).zip([RED, GREEN, BLUE]) {
        // Half of each is clear, which would show any other frame under it.
        add(
            &project,
            &format!("{number}.png"),
            number,
            png(20, 2, |x, _| if x / 10 == number % 2 { color } else { CLEAR }),
            "",
        );
    }
    let keys = [(0, 3), (1, 4), (2, 3)].map(|(time, number)| format!("{{time: {time}, value: {}}}", sprite(number)));
    let swaps =
        format!("m_PPtrCurves: [{{curve: [{}], attribute: m_Sprite, path: Flame, classID: 114}}]", keys.join(", "));
    add_clip(&project, "Burn", 1, &format!("{swaps}; m_AnimationClipSettings: {{m_StopTime: 3}}"));
    let canvas = unity.canvas("HUD");
    play_from_the_start(&mut unity, canvas, 1);
    let flame = unity.object("Flame", canvas, [0.0, 0.0, 100.0, 10.0]);
    unity.script(flame, IMAGE, &format!("m_Sprite: {}", sprite(2)));
    let (mut ui, report) = imported_with(&project, unity, false);
    assert_eq!(report, "");
    for expected in [[CLEAR, GREEN], [BLUE, CLEAR], [CLEAR, GREEN]] {
        ui.wait(0.9);
        assert_eq!([25, 75].map(|x| pixel(&ui.picture(), x, 5)), expected);
    }
}

#[test]
fn an_animator_above_a_canvas_moves_what_is_on_it() {
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    add_clip(&project, "Slide", 1, &ramp("HUD/Box", "m_AnchoredPosition.x", 224, [0.0, 100.0]));
    let holder = unity.stretched("Holder", 0);
    play_from_the_start(&mut unity, holder, 1);
    let canvas = unity.stretched("HUD", holder);
    unity.component(canvas, 223, "m_RenderMode: 0");
    unity.object("Box", canvas, [0.0, 0.0, 10.0, 10.0]);
    add(&project, "Level.unity", 2, unity.finish(), "");
    import(&project.path("pack"), &project.path("out"), Options::default(), &|_, _| {}).unwrap();
    let mut ui = Harness::open(project.path("out/Level.json"));
    ui.wait(0.5);
    assert_near([rect(&mut ui, "Box")[0]], [50.0], 0.1);
}

#[test]
fn a_clip_starts_when_its_object_is_shown() {
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    add_clip(&project, "Enter", 1, &ramp("", "m_AnchoredPosition.x", 224, [0.0, 100.0]));
    let canvas = unity.canvas("HUD");
    let toast = unity.object("-Toast", canvas, [0.0, 0.0, 10.0, 10.0]);
    play_from_the_start(&mut unity, toast, 1);
    let mut ui = imported_with(&project, unity, false).0;
    ui.wait(2.0);
    ui.show("Toast");
    ui.wait(0.5);
    assert_near([rect(&mut ui, "Toast")[0]], [50.0], 2.0);
}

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

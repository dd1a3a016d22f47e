//! Unity packs that are added in the editor.

use hudlight_editor::Id;
use hudlight_editor::egui::{Key, Modifiers};
use serde_json::json;

use super::driver::Driver;
use crate::import::{DERIVED, IMAGE, Unity, add, guid};
use crate::support::*;

/// Adds a pack's prefab `Main` to the scene, saves that, and opens it in a view of that height.
fn add_to(driver: &mut Driver, pack: &Project, height: f32) -> Harness {
    driver.editor.drop_file(&pack.path("pack"));
    driver.send([]);
    driver.click("Main");
    driver.press(Modifiers::COMMAND, Key::S);
    Harness::open(driver.project.path("scene.json")).with_view(View::new(height * 16.0 / 9.0, height))
}

#[test]
fn a_pack_is_the_size_that_it_was_made_at() {
    let blended = "m_UiScaleMode: 1; m_ReferenceResolution: {x: 960, y: 540}; m_MatchWidthOrHeight: 0.5";
    for (own_height, scaler, saved_height, width) in
        [(0, None, 1080, 50.0), (720, None, 720, 50.0), (0, Some(blended), 1080, 100.0)]
    {
        let (pack, mut unity) = (Project::with(&[]), Unity::default());
        let parent = scaler.map_or(0, |fields| {
            let canvas = unity.canvas("HUD");
            unity.script(canvas, DERIVED, fields);
            canvas
        });
        unity.object("Card", parent, [0.0, 0.0, 100.0, 100.0]);
        add(&pack, "Main.prefab", 1, unity.finish(), "");
        let mut driver =
            Driver::of(&json!({"renderSettings": {"uiReferenceHeight": own_height}, "entities": []}).to_string());
        assert_eq!(rect(&mut add_to(&mut driver, &pack, 540.0), "Card")[2], width);
        let saved = driver.editor.document().get(Id::SCENE, &["renderSettings", "uiReferenceHeight"]);
        assert_eq!(saved, Some(&json!(saved_height)));
    }
}

#[test]
fn a_pack_and_the_scene_each_keep_their_own_image_font_and_clip() {
    let (pack, mut unity, mut clip) = (Project::with(&[]), Unity::default(), Unity::default());
    add(&pack, "coin.png", 1, png(2, 2, |_, _| RED), "");
    add(&pack, "Title.ttf", 2, read("conformance/assets/fonts/Fredoka-Regular.ttf"), "");
    let curve = "{curve: {m_Curve: [{time: 0, value: 300}]}, attribute: m_AnchoredPosition.x, classID: 224}";
    clip.document(74, "1", &format!("m_Name: Slide; m_FloatCurves: [{curve}]"));
    add(&pack, "Slide.anim", 3, clip.finish(), "");
    let card = unity.object("Card", 0, [0.0, 0.0, 100.0, 100.0]);
    unity.script(card, IMAGE, &format!("m_Sprite: {{fileID: 21300000, guid: {}}}", guid(1)));
    unity.component(card, 111, &format!("m_Animation: {{fileID: 1, guid: {}}}; m_PlayAutomatically: 1", guid(3)));
    let label = unity.object("Label", card, [0.0, 200.0, 100.0, 100.0]);
    unity.script(label, DERIVED, &format!("m_Text: Hi; m_FontData: {{m_Font: {{fileID: 1, guid: {}}}}}", guid(2)));
    add(&pack, "Main.prefab", 4, unity.finish(), "");

    let node = json!({"kind": "image", "image": "coin", "x": 0, "y": 0, "w": 100, "h": 100, "opacity": 1});
    let scene = json!({
        "uiImages": [{"id": "coin", "src": "coin.png"}],
        "fonts": [{"src": "Title.ttf"}],
        "uiClips": [{"name": "Slide", "duration": 1}],
        "entities": [{"name": "Mine", "components": {"UINode": node}}]
    });
    let project = Project::with(&[("scene.json", &scene.to_string())]);
    project.write("coin.png", png(2, 2, |_, _| BLUE));
    project.write("Title.ttf", hudlight_assets::demo_file("fonts/NotoSansArabic-SemiBold.ttf").unwrap());
    let mut ui = add_to(&mut Driver::open(project), &pack, 540.0);
    ui.wait(0.1);
    assert_eq!([25, 175].map(|x| pixel(&ui.picture(), x, 25)), [BLUE, RED]);
    assert_eq!(ui.node("Label").unwrap().font, "Title 2");
    let fonts = Vec::from_iter(ui.to_scene().fonts.iter().map(|face| format!("{} in {}", face.resolve().0, face.src)));
    assert_eq!(fonts, ["Title in Title.ttf", "Title 2 in imported/pack/Title.ttf"]);
}

#[test]
fn a_pack_of_images_alone_hides_none_and_leaves_hud_scaling_off() {
    let pack = Project::with(&[]);
    pack.write("pack/coin.png", png(2, 2, |_, _| RED));
    let mut driver = Driver::of(r#"{"uiImages": [{"id": "coin", "src": "coin.png"}], "entities": []}"#);
    driver.editor.drop_file(&pack.path("pack"));
    let document = driver.editor.document();
    let added = json!({"id": "coin 2", "src": "imported/pack/coin.png"});
    assert_eq!(document.get(Id::SCENE, &["uiImages", "1"]), Some(&added));
    assert_eq!(document.get(Id::SCENE, &["renderSettings"]), None);
}

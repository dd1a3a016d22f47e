//! Reading and writing scene files.

use serde_json::{Value, json};

use crate::support::*;

fn saved(ui: &Ui) -> Value {
    serde_json::from_str(&ui.to_scene().to_json().unwrap()).unwrap()
}

fn with_node(fields: &str) -> String {
    format!("{{\"entities\": [\n{{\"name\": \"Coin\", \"components\": {{\"UINode\": {{{fields}}}}}}}]}}")
}

#[test]
fn fields_at_their_defaults_are_left_out() {
    let ui = scene(&with_node(
        r##""kind": "text", "x": 20, "y": 0.1, "opacity": 0.5, "bg": "#ff0000", "textVAlign": "top""##,
    ));
    let node = json!({"y": 0.1, "bg": [1, 0, 0], "textVAlign": "top"});
    assert_eq!(saved(&ui), json!({"version": 1, "entities": [{"name": "Coin", "components": {"UINode": node}}]}));
}

#[test]
fn what_is_not_ours_is_saved_back_unchanged() {
    let original = json!({
        "version": 1, "physics": {"gravity": -9.81}, "renderSettings": {"bloom": true},
        "fonts": [{"src": "gone.ttf", "license": "OFL"}], "uiImages": [{"id": "a", "src": "gone.png", "guid": "0042"}],
        "entities": [{"name": "Crate", "id": 18_446_744_073_709_551_615_u64, "components": {"Body": {"mass": 0.300_000_000_000_000_04, "tags": [null, {}]}},
                      "children": [{"components": {"UINode": {}, "Tween": []}}]}],
    });
    let mut ui = scene(&original.to_string());
    ui.edit_world(|_| {});
    assert_eq!(saved(&ui), original);
}

#[test]
fn saving_keeps_comments_and_the_layout_of_what_did_not_change() {
    let original = "{\n  \"version\": 1,\n  \"entities\": [\n    // The score\n    {\"name\": \"Score\", \"components\": {\"UINode\": {\"text\": \"0\" /* at first */}}},\n  ],\n}\n";
    let project = Project::with(&[("hud.json", original)]);
    let mut ui = Harness::open(project.path("hud.json"));
    ui.set_text("Score", "10");
    ui.to_scene().save(project.path("hud.json")).unwrap();
    assert_eq!(std::fs::read_to_string(project.path("hud.json")).unwrap(), original.replace("\"0\"", "\"10\""));
}

#[test]
fn a_scene_that_cannot_be_written_leaves_the_old_file() {
    let project = Project::with(&[("hud.json", &with_node(""))]);
    let mut ui = Harness::open(project.path("hud.json"));
    ui.edit("Coin", |coin| coin.x = f32::NAN);
    assert_says(&ui.to_scene().save(project.path("hud.json")).unwrap_err().to_string(), &["Coin", "UINode.x"]);
    assert_eq!(std::fs::read_to_string(project.path("hud.json")).unwrap(), with_node(""));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let messy = "\u{feff}// HUD\r\n{\"uiImages\": [{\"id\": \"coin\", \"src\": \"my art\\\\pièce.png\"},],\r\n\"entities\": [{\"name\": \"Coin\", \"components\": {\"UINode\": {\"kind\": \"Image\", \"anchor\": \"TopLeft\", \"image\": \"coin\", \"w\": 9, \"h\": 9, \"opacity\": 1,}}}]}\r\n";
    let project = Project::with(&[("hud.json", messy)]);
    project.write("my art/pièce.png", png(1, 1, |_, _| RED));
    let mut ui = Harness::open(project.path("hud.json"));
    assert_eq!((pixel(&ui.picture(), 24, 24), ui.check()), (RED, vec![]));
}

#[test]
fn a_mistake_is_refused_with_its_file_line_element_and_cause() {
    for (fields, cause) in [
        (r#""fontsize": 9"#, r#"did you mean "fontSize""#),
        (r#""anchor": "centre""#, r#"did you mean "center""#),
        (r#""x": 1, "x": 2"#, r#"UINode: "x" is given twice"#),
        (r#""width": 9"#, r#"did you mean "w""#),
        (r#""x": null"#, "expected a number, and found null"),
        (r#""x": true"#, "expected a number"),
        (r#""w": "wide""#, "UINode.w"),
        (r#""bg": "blurple""#, "not a CSS colour"),
        (r#""bg": [0, 0, 0, 0.5]"#, "not opaque"),
    ] {
        let project = Project::with(&[("hud.json", &with_node(fields))]);
        assert_says(
            &Scene::load(project.path("hud.json")).unwrap_err().to_string(),
            &["hud.json:2:", "element \"Coin\"", cause],
        );
    }
    for (text, cause) in [
        (r#"{"version": 2, "entities": []}"#, "update Hudlight"),
        (r#"{"entities": [{"components": {"UINode": {"new": 1}}}], "version": 2}"#, "update Hudlight"),
        (r#"{"password": "entities"}"#, "missing field"),
        (r#"{"entities": [{"components": {"Script": {"src": "a.ts", "src": "b.ts"}}}]}"#, "given twice"),
        (r#"{"entities": [{"overrides": {"": {"x": 1}, "": {"y": 1}}}]}"#, "given twice"),
        (r#"{"entities": [{"components": {"RectTransform": {"pivot": [0, 1, 2]}}}]}"#, "2 numbers"),
        ("{}", "entities"),
        ("", "the file is empty"),
        (" // To do\n", "the file is empty"),
        ("{“entities”: []}", "straight double quotes"),
        (&"[".repeat(100_000), "scene:1:"),
    ] {
        assert_says(&Scene::from_json(text).unwrap_err().to_string(), &[cause]);
    }
    assert_says(
        &messages(scene(&with_node(r#""bg": [255, 128, 0]"#)).take_problems()),
        &["Coin", "UINode.bg", "rgb(r, g, b)"],
    );
}

#[test]
fn a_missing_font_or_image_is_reported_and_the_rest_draws() {
    let mut ui = scene(
        r#"{"fonts": [{"src": "Gone-Bold.ttf"}, {"family": "Bad", "src": "data:,not a font"}],
        "uiImages": [{"id": "gone", "src": "gone.png"}, {"id": "bad", "src": "data:,not an image"}], "entities": []}"#,
    );
    put(&mut ui, "label", flat("Hi").font("Gone"));
    put(&mut ui, "skinned", block([100.0, 0.0, 9.0, 9.0]).image("gone"));
    put(&mut ui, "broken", stretched("bad", [200.0, 0.0, 9.0, 9.0]));
    let picture = ui.picture();
    assert!(pixels(&picture, 0..50, 0..30).any(|pixel| pixel == WHITE));
    assert_eq!([pixel(&picture, 104, 4), pixel(&picture, 204, 4)], [WHITE, CLEAR]);
    assert_says(
        &messages(ui.take_problems()),
        &["Gone-Bold.ttf", "not a TTF", "gone.png", "\"label\"", "\"skinned\"", "\"broken\""],
    );
}

#[test]
fn a_fonts_family_and_weight_are_guessed_from_its_name() {
    use FontWeight::{Fixed, Variable};
    for (src, family, weight) in [
        ("fonts/Fredoka-Bold.ttf", "Fredoka", Fixed(700)),
        ("Open Sans Semi Bold Italic.otf", "Open Sans", Fixed(600)),
        ("a\\RobotoExtraLight.woff", "Roboto", Fixed(200)),
        ("Moonlight.ttf", "Moonlight", Fixed(400)),
        ("Inter[opsz,wght].ttf", "Inter", Variable),
        ("Fredoka-VariableFont_wght.ttf", "Fredoka", Variable),
    ] {
        let (guessed_family, guessed_weight, _) = FontFace::new(src).resolve();
        assert_eq!((guessed_family.as_str(), guessed_weight), (family, weight));
    }
}

#[test]
fn the_manual_lists_every_field() {
    let manual = String::from_utf8(read("../docs/scenes.md")).unwrap();
    for field in [UINode::FIELDS, UIScreen::FIELDS, UIAnimator::FIELDS].concat() {
        assert!(manual.contains(&format!("| `{field}` |")), "docs/scenes.md lacks {field}");
    }
}

#[test]
fn what_would_be_silently_misread_is_told_on_loading() {
    let entity = |keys: &str| format!(r#""entities": [{{"name": "A", {keys}}}]"#);
    for (body, said) in [
        (entity(r#""components": {"UINoed": {}}"#), r#"did you mean "UINode""#),
        (entity(r#""components": {"UIButton": {}}"#), "a UINode's kind"),
        (entity(r#""components": {"text": "Hi"}"#), r#"inside "UINode""#),
        (entity(r#""components": {"children": []}"#), r#"beside "components""#),
        (entity(r#""anchor": "top""#), r#"inside "UINode""#),
        (entity(r#""overrides": {"": {"x": 1}}"#), "no template"),
        (r#""entities": [], "uiReferenceHeight": 720"#.into(), r#"inside "renderSettings""#),
        (r#""entities": [], "designResolution": [640, 360]"#.into(), r#"inside "display""#),
        (r#""entities": [], "packaging": {"orientation": "portrait"}"#.into(), r#""display", as "orientation""#),
        (
            r#""entities": [], "features": {"rendering": {"cameraScaleMode": "expand"}}"#.into(),
            r#""display", as "cameraScaleMode""#,
        ),
        (r#""entities": [], "imports": ["theme.json"]"#.into(), r#"did you mean "uiImages""#),
        (r#""entities": [], "uiImages": [{"id": "a", "src": "art/Coin.png"}]"#.into(), r#"did you mean "coin.png""#),
        (r#""entities": [], "uiImages": [{"id": "a", "src": "arts/coin.png"}]"#.into(), r#"did you mean "art""#),
    ] {
        let text = format!(r#"{{"//": "a note", "//": "another", {body}}}"#);
        let project = Project::with(&[("hud.json", &text), ("theme.json", r#"{"uiImage": []}"#), ("art/coin.png", "")]);
        let problems = messages(Ui::open(project.path("hud.json")).unwrap().take_problems());
        // Where the file system ignores case, the file is found.
        assert!(
            problems.contains(said) || (body.contains("Coin") && project.path("art/Coin.png").exists()),
            "{body}: {problems}"
        );
    }
}

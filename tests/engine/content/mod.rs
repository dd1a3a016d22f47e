//! Templates, imports and translations.

mod arguments;
mod messages;
mod numbers;

use serde_json::json;

use crate::support::*;

const KIT: &str = r#"{"uiImages": [{"id": "dot", "src": "art/dot.png"}], "imports": ["../scene.json", "kit.json"], "templates": [
  {"name": "Button", "components": {"UINode": {"kind": "button", "w": 100, "h": 40, "opacity": 1}}, "children": [
    {"name": "Icon", "components": {"UINode": {"kind": "image", "image": "dot", "x": 0, "y": 0, "w": 9, "h": 9, "opacity": 1, "followParent": true}}}]},
  {"name": "Wide", "template": "Button", "components": {"UINode": {"w": 300}}}]}"#;

fn with_kit(entities: &str) -> (Project, Harness) {
    let scene = format!(r#"{{"imports": ["kits\\kit.json"], "entities": [{entities}]}}"#);
    let project = Project::with(&[("scene.json", &scene), ("kits/kit.json", &format!("\u{feff}{KIT}"))]);
    project.write("kits/art/dot.png", png(1, 1, |_, _| WHITE));
    let ui = Harness::open(project.path("scene.json"));
    (project, ui)
}

#[test]
fn an_instance_lays_its_fields_over_an_imported_template() {
    let (_project, mut ui) = with_kit(
        r#"{"components": {"UINode": {"text": "Play", "h": 0}, "UITooltip": {}}, "template": "Wide", "name": "Play",
            "overrides": {"Icon": {"tint": "red"}}, "children": [{"name": "Badge"}]},
           {"template": "Button", "components": {"UINode": {"y": 200, "text": ""}}}"#,
    );
    assert_near(rect(&mut ui, "Play"), [20.0, 20.0, 300.0, 44.8], 0.01);
    assert_eq!(
        ui.entities().map(|entity| ui.name(entity).unwrap()).collect::<Vec<_>>(),
        ["Play", "Icon", "Badge", "Button", "Icon"]
    );
    assert_eq!([24, 204].map(|y| pixel(&ui.picture(), 24, y)), [RED, WHITE]);
    assert_eq!(messages(ui.check()), "");
}

#[test]
fn an_instance_is_saved_as_what_differs_or_else_in_full() {
    let (project, mut ui) = with_kit("");
    let [kept, broken] = ["Kept", "Broken"].map(|name| ui.spawn(Element::instance(name, "Wide").set("", "w", 0)));
    ui.set_text(kept, "Hi");
    let [moved, gone] = [kept, broken].map(|copy| ui.find_in(copy, "Icon").unwrap());
    ui.edit(moved, |icon| icon.x = 5.0);
    ui.destroy(gone);

    let saved = serde_json::to_value(ui.to_scene().entities).unwrap();
    let overrides = json!({"Icon": {"x": 5}});
    assert_eq!(
        saved[0],
        json!({"name": "Kept", "template": "Wide", "components": {"UINode": {"w": 0.0, "text": "Hi"}}, "overrides": overrides})
    );
    assert_eq!((&saved[1]["template"], &saved[1]["components"]["UINode"]["kind"]), (&json!(null), &json!("button")));
    ui.to_scene().save(project.path("scene.json")).unwrap();
    let again = Harness::open(project.path("scene.json"));
    assert_eq!([again.element("Kept"), again.element("Broken")], [ui.element(kept), ui.element(broken)]);
}

#[test]
fn a_bad_instance_is_named_and_kept() {
    let mut ui = Ui::new();
    ui.add_template(Element::group("Loop").child(Element::instance("", "Loop")));
    ui.add_template(Element::group("Level 0").child(Element::group("Leaf")));
    for level in 1..30 {
        ui.add_template(
            Element::group(format!("Level {level}"))
                .children([0; 9].map(|_| Element::instance("", format!("Level {}", level - 1)))),
        );
    }
    let of = |template| Element::instance("It", template);
    for (element, cause) in [
        (of("Lop"), "did you mean \"Loop\""),
        (of("Loop"), "contains itself"),
        (of("Level 29"), "too many elements"),
        (of("Level 0").set("Lef", "x", 1), "no element named \"Lef\"; did you mean \"Leaf\""),
        (of("Level 0").set("Leaf", "UISlider.valu", 1), "did you mean \"value\""),
    ] {
        assert_says(&ui.try_spawn(None, element.clone()).unwrap_err().to_string(), &[cause]);
        assert_eq!(ui.entity_count(), 0);
        ui.spawn(element.clone());
        assert_says(&messages(ui.take_problems()), &["\"It\"", cause]);
        assert_eq!(Scene::from_json(&ui.to_scene().to_json().unwrap()).unwrap().entities, [element]);
        ui.destroy("It");
    }
}

const ENGLISH: &str = "\u{feff}coins = { $count ->\r\n  [one] One coin\r\n *[other] { $count } coins\r\n}\r\nhello = <b>Hello</b>, { $name }\r\nbye = Bye\r\nsize =\r\n  .big = Big\r\n  .small = Small\r\n";
const RUSSIAN: &str = "coins = { $count ->\n [one] { $count } монета\n [few] { $count } монеты\n *[many] { $count } монет\n}\nsize =\n  .big = Большой\n";

fn translated() -> Harness {
    let mut ui = sized(300.0, 100.0);
    [("en", ENGLISH), ("ru", RUSSIAN), ("ar", "bye = وداعا")]
        .into_iter()
        .for_each(|(locale, text)| ui.add_translation(locale, text).unwrap());
    ui
}

#[test]
fn messages_follow_the_locale_with_its_plurals_and_fall_back() {
    let mut ui = translated();
    for (name, key, count) in [("One", "coins", 1), ("Many", "coins", 22), ("Bye", "bye", 0)] {
        put(&mut ui, name, flat(""));
        ui.localize(name, key, [("count".into(), count.into())].into());
    }
    let texts = |ui: &Harness| ["One", "Many", "Bye"].map(|name| ui.text(name).to_owned());
    assert_eq!((ui.locale(), texts(&ui)), ("en", ["One coin", "22 coins", "Bye"].map(String::from)));
    ui.set_locale("ru-RU");
    assert_eq!(texts(&ui), ["1 монета", "22 монеты", "Bye"]);
    ui.spawn(
        Element::group("Size")
            .with(UIDropdown::default().options(["big".into()]))
            .with(UILocalized::default().key("size")),
    );
    assert_eq!(ui.text("Size"), "Большой");
    ui.set_text("One", "Mine");
    ui.set_locale("en");
    assert_eq!(texts(&ui), ["Mine", "22 coins", "Bye"]);
    ui.assert_no_problems();
    assert_says(
        &messages(ui.check()),
        &[
            "\"bye\" has no translation in ru",
            "\"coins\" has no translation in ar",
            "\"size.small\" has no translation in ru",
            "U+0648",
        ],
    );
}

#[test]
fn a_rich_message_keeps_its_arguments_as_text() {
    let mut ui = translated();
    let message = UILocalized::default().key("hello").rich(true).args([("name".into(), "<i>Al</i>".into())].into());
    ui.spawn(Element::group("Hello").with(message));
    assert_eq!(ui.text("Hello"), "Hello, <i>Al</i>");
}

#[test]
fn a_count_may_be_written_with_a_point() {
    let read = |columns| {
        Scene::from_json(&format!(r#"{{"entities": [{{"components": {{"UIContainer": {{"columns": {columns}}}}}}}]}}"#))
    };
    assert_eq!(read("2.0").unwrap(), read("2").unwrap());
    assert_says(&read("2.5").unwrap_err().to_string(), &["UIContainer.columns", "2.5 is not a whole number"]);
}

#[test]
fn a_name_does_not_turn_its_sentence_around() {
    let mut ui = translated();
    put(&mut ui, "Line", flat(""));
    ui.set_rich_text(
        "Line",
        "<color={ink}>{name}</color> وجد",
        [("name".into(), "Bob".into()), ("ink".into(), "red".into())].into(),
    );
    assert_eq!(ui.text("Line"), "\u{2068}Bob\u{2069} وجد");
}

#[test]
fn a_repeated_message_and_a_bad_tag_are_refused() {
    let mut ui = translated();
    assert_says(&ui.add_translation("de", "twice = A\ntwice = B").unwrap_err().to_string(), &["twice"]);
    ui.set_locale("!!");
    assert_eq!(ui.locale(), "en");
    assert_says(&messages(ui.take_problems()), &["not a language tag"]);
}

#[test]
fn a_right_to_left_locale_mirrors_containers_at_once() {
    let mut ui = translated();
    let row = Element::new("Row", block([0.0, 0.0, 300.0, 40.0])).with(UIContainer::hstack(0.0));
    ui.spawn(row.child(Element::group("Volume").with(UISlider::default())));
    ui.set_locale("ar-EG");
    assert_eq!(rect(&mut ui, "Volume")[0], 80.0);
    ui.click_at([82.0, 20.0]);
    ui.key("ArrowRight");
    assert_eq!(ui.value("Volume"), Some(0.95.into()));
}

#[test]
fn broken_translations_are_reported_and_the_rest_still_shows() {
    let scene = r#"{"translations": [{"locale": "en", "src": "en.ftl"}, {"locale": "fr", "src": "fr.ftl"}, {"locale": "?", "src": "en.ftl"}],
      "entities": [{"name": "Good", "components": {"UILocalized": {"key": "good"}}}, {"name": "Lost", "components": {"UILocalized": {"key": "lost"}}}]}"#;
    let project = Project::with(&[("scene.json", scene), ("en.ftl", "# A note\nbad = {!}\ngood = Fine\n")]);
    let mut ui = Harness::open(project.path("scene.json"));
    assert_eq!([ui.text("Good"), ui.text("Lost")], ["Fine", "lost"]);
    assert_says(
        &messages(ui.take_problems()),
        &["en.ftl: line ", "fr.ftl", "not a language tag", "\"Lost\": the message \"lost\""],
    );
}

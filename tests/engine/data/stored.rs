use super::*;

fn game(data: Value, stored: Value) -> Harness {
    scene(&json!({"uiData": data, "uiStored": stored, "entities": []}).to_string())
}

#[test]
fn only_the_listed_paths_are_stored() {
    let open = || game(json!({"settings": {"music": 1}, "gold": 0}), json!(["settings"]));
    let mut today = open();
    today.take_data_to_store();
    today.set_data("gold", &5).unwrap();
    assert!(!today.has_data_to_store());
    today.set_data("settings.music", &0.5).unwrap();
    assert!(today.has_data_to_store());

    let mut tomorrow = open();
    tomorrow.restore_data(&today.take_data_to_store()).unwrap();
    assert!(!today.has_data_to_store());
    assert_eq!([tomorrow.data("settings.music"), tomorrow.data("gold")], [Some(&json!(0.5)), Some(&json!(0))]);
}

#[test]
fn a_later_version_of_the_game_brings_its_defaults_and_keeps_the_players_choices() {
    let mut old = game(json!({"own": {"chosen": 1, "left": 1, "sold": 1}}), json!(["own"]));
    old.set_data("own", &json!({"chosen": 5, "left": 1})).unwrap();
    let mut new = game(json!({"own": {"chosen": 2, "left": 2, "sold": 2, "added": 2}}), json!(["own"]));
    new.restore_data(&old.take_data_to_store()).unwrap();
    assert_eq!(new.data("own"), Some(&json!({"chosen": 5, "left": 2, "added": 2})));
}

#[test]
fn a_scene_does_not_lose_what_another_stored() {
    let shop = || Scene::from_json(r#"{"uiData": {"gold": 0}, "uiStored": ["gold"], "entities": []}"#).unwrap();
    let mut first = Harness::of(shop());
    first.set_data("gold", &7).unwrap();
    let mut title = Harness::new();
    title.restore_data(&first.take_data_to_store()).unwrap();
    let mut third = Harness::new();
    third.restore_data(&title.take_data_to_store()).unwrap();
    third.load(shop());
    assert_eq!(third.data("gold"), Some(&json!(7)));
}

#[test]
fn damaged_or_newer_text_is_refused() {
    for text in ["", "{\"version\": 1, \"paths\": {\"a\":", "[]", r#"{"version": 2, "paths": {}}"#] {
        assert_says(&Ui::new().restore_data(text).unwrap_err().to_string(), &["stored data cannot be read"]);
    }
}

#[test]
fn version_1_is_read() {
    let mut ui = game(json!({"music": 1}), json!(["music"]));
    let text = r#"{"version":1,"paths":{"$storage":{"value":{"best":9}},"music":{"value":0.5,"default":1}}}"#;
    ui.restore_data(text).unwrap();
    assert_eq!([ui.data("music"), ui.data("$storage.best")], [Some(&json!(0.5)), Some(&json!(9))]);
}

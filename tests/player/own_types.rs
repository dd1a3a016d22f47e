//! The commands of a game that has Rust types of its own.

use serde_json::{Value, json};

use crate::support::*;

fn game(project: &Project, arguments: &str) -> Outcome {
    let mut command = command_of(env!("CARGO_BIN_EXE_tested-game"), arguments.split_whitespace());
    // An export that got as far as building a runtime would take minutes.
    run(command.current_dir(project.folder()).env("CARGO", project.path("no-cargo")))
}

fn project_with(components: Value) -> Project {
    Project::with(&[("scene.json", &json!({"entities": [{"name": "Slot", "components": components}]}).to_string())])
}

#[test]
fn check_validates_the_games_components() {
    let good = project_with(json!({"Loot": {"sort": "potion", "wear": 0.5, "price": {"asked": 3}}, "Lives": {}}));
    let outcome = game(&good, "check");
    assert_eq!(outcome.code, 0, "{}{}", outcome.stdout, outcome.stderr);

    for (components, fault) in [
        (json!({"Loot": {"wear": 2}}), "Loot.wear must be a number from 0 to 1"),
        (json!({"Loot": {"waer": 1}}), r#"did you mean "wear"?"#),
        (json!({"Loot": {"sort": "hat"}}), "weapon, potion"),
        (json!({"Loot": {"price": {"asked": 1000}}}), "Price.asked"),
        (json!({"Lives": {"count": 10}}), "Lives.count"),
    ] {
        let outcome = game(&project_with(components), "check");
        assert_eq!(outcome.code, 1, "{fault}");
        assert_says(&(outcome.stdout + &outcome.stderr), &["scene.json", fault]);
    }
}

#[test]
fn the_schema_keeps_a_games_keyword_apart_from_a_standard_one_of_its_name() {
    let project = Project::with(&[]);
    assert_eq!(game(&project, "typings .").code, 0);
    let schema: Value = serde_json::from_slice(&std::fs::read(project.path("scene.schema.json")).unwrap()).unwrap();
    let first_word = |component: &str, key: &str| {
        let field = &schema["definitions"][component]["properties"][key]["anyOf"][0];
        let reference = field["$ref"].as_str().or(field["allOf"][0]["$ref"].as_str()).unwrap();
        schema.pointer(&reference[1..]).unwrap()["enum"][0].clone()
    };
    assert_eq!(first_word("Loot", "sort"), "weapon");
    assert_eq!(first_word("UINode", "kind"), "text");
}

#[test]
fn the_typings_declare_the_games_components() {
    let project = Project::with(&[]);
    assert_eq!(game(&project, "typings .").code, 0);
    let typings = std::fs::read_to_string(project.path("hudlight.d.ts")).unwrap();
    assert_says(
        &typings,
        &["  Lives: {", r#"sort: "weapon" | "potion";"#, "price: { asked?: number; isFixed?: boolean };"],
    );
}

#[test]
fn export_refuses_the_stock_runtime_wherever_the_games_types_are_used() {
    let row = json!({"name": "Row", "components": {"Loot": {}}});
    let clip = json!({"name": "Wear", "duration": 1, "tracks": [{"prop": "Loot.wear", "keys": [{"t": 0, "v": 0}]}]});
    let instance = json!({"name": "Copy", "template": "Plain", "overrides": {"": {"Loot.wear": 1}}});
    let other = json!({"templates": [row], "entities": []}).to_string();
    for (scene, place) in [
        (json!({"entities": [{"children": [row]}]}), r#"element "Row" of scene.json"#),
        (json!({"entities": [], "uiClips": [clip]}), r#"clip "Wear" of scene.json"#),
        (json!({"entities": [instance], "templates": [{"name": "Plain"}]}), r#"element "Copy" of scene.json"#),
        (json!({"entities": [], "imports": ["other.json"]}), r#"element "Row" of other.json"#),
        (json!({"entities": [], "alwaysInclude": ["other.json"]}), r#"element "Row" of other.json"#),
    ] {
        let project = Project::with(&[("scene.json", &scene.to_string()), ("other.json", &other)]);
        let outcome = game(&project, "export desktop -o out");
        assert_eq!(outcome.code, 1);
        assert_says(&outcome.stderr, &["stock runtime", "Loot", place, "--runtime"]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn export_takes_the_games_own_runtime_and_needs_none_for_standard_types() {
    let project = project_with(json!({"Lives": {"count": 5}}));
    std::fs::copy(RUNTIME, project.path("runtime")).unwrap();
    let outcome = game(&project, "export desktop -o out --runtime runtime");
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);

    // An Xcode project builds its runtime later, so this export runs no Cargo.
    let outcome = game(&project_with(json!({"UISlider": {}, "Health": {}})), "export ios -o out");
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
}

//! `hudlight.d.ts` against the components, and against what scripts really find.

use std::fmt::Write;

use super::*;

const MARK: &str = "// The rest is generated from the components.\n";

fn typescript(field: &Value, definitions: &Value) -> String {
    let Some(name) = field["allOf"][0]["$ref"].as_str().and_then(|path| path.rsplit('/').next()) else {
        return field["type"].as_str().unwrap().into();
    };
    let words = definitions[name]["enum"].as_array();
    words.map_or(name.into(), |words| words.iter().map(Value::to_string).collect::<Vec<_>>().join(" | "))
}

#[test]
fn the_typings_have_the_fields_of_the_components() {
    let (written, _) = hudlight_script::TYPINGS.split_once(MARK).unwrap();
    let (mut expected, definitions) = (format!("{written}{MARK}"), &Scene::json_schema()["definitions"]);
    for component in Components::NAMES {
        writeln!(expected, "\ninterface {component} {{").unwrap();
        for (key, field) in definitions[component]["properties"].as_object().unwrap() {
            let (doc, default) = (field["description"].as_str().unwrap(), &field["default"]);
            writeln!(expected, "  /** {doc} Default: `{default}`. */\n  {key}: {};", typescript(field, definitions))
                .unwrap();
        }
        expected += "}\n";
    }
    let file = path("../script/hudlight.d.ts");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&file, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == expected, "hudlight.d.ts is stale; run with UPDATE_SNAPSHOTS=1");
}

#[test]
fn the_typings_declare_exactly_what_the_api_has() {
    let mut game = Game::of(
        "onStart(api) { for (const part of [api, api.ui, api.input, api.texture]) {
            const names = [part, Object.getPrototypeOf(part)].filter((it) => it != Object.prototype).flatMap(Object.getOwnPropertyNames);
            api.emit('', names.sort());
        } }",
    );
    let declared = ["ScriptApi", "UiApi", "InputApi", "TextureApi"].map(|name| {
        let body = hudlight_script::TYPINGS
            .split(&format!("interface {name} {{\n"))
            .nth(1)
            .unwrap()
            .split("\n}")
            .next()
            .unwrap();
        let members = body
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.trim_start_matches("readonly ").split(['(', ':', '<']).next());
        members.filter(|name| name.starts_with(char::is_lowercase)).collect::<std::collections::BTreeSet<_>>()
    });
    assert_eq!(game.emitted(), json!(declared));
}

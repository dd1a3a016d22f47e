//! `hudlight.d.ts` against the components, and against what scripts really find.

use std::fmt::Write;

use super::*;

const MARK: &str = "// The rest is generated from the components.\n";

fn typescript(field: &Value, definitions: &Value) -> String {
    let either = |options: Vec<String>| options.join(" | ");
    if let Some(options) = field["allOf"].as_array().or(field["anyOf"].as_array()) {
        return either(options.iter().map(|option| typescript(option, definitions)).collect());
    }
    if let Some(name) = field["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return match definitions[name]["enum"].as_array() {
            Some(words) => either(words.iter().map(Value::to_string).collect()),
            None if name == "Rgba" => "Color".into(),
            None if name == "StateLook" => "Partial<StateLook>".into(),
            None => name.into(),
        };
    }
    let kinds = field["type"].as_array().cloned().unwrap_or_else(|| vec![field["type"].clone()]);
    let name = |kind: &Value| match kind.as_str().unwrap() {
        "integer" => "number".into(),
        "object" => "Args".into(),
        "array" => format!("readonly {}[]", typescript(&field["items"], definitions)),
        other => other.into(),
    };
    either(kinds.iter().map(name).collect())
}

/// Each field's name, type, default and description.
fn fields(component: &str) -> Vec<[String; 4]> {
    let definitions = &Scene::json_schema()["definitions"];
    let describe = |(key, field): (&String, &Value)| {
        let doc = field["description"]
            .as_str()
            .unwrap()
            .replace("[`", "`")
            .replace("`]", "`")
            .replace("(crate::UIStates)", "");
        let default =
            field["default"].as_array().filter(|_| typescript(field, definitions) == "Color").map(|channels| {
                channels.iter().fold("\"#".to_owned(), |hex, it| {
                    format!("{hex}{:02x}", (it.as_f64().unwrap() * 255.0).round() as u8)
                }) + "\""
            });
        [key.clone(), typescript(field, definitions), default.unwrap_or(field["default"].to_string()), doc]
    };
    definitions[component]["properties"].as_object().unwrap().iter().map(describe).collect()
}

/// Checks that what follows `mark` in a file is `generated`.
fn assert_generated(file: &str, mark: &str, generated: &str) {
    let text = std::fs::read_to_string(path(file)).unwrap();
    let expected = format!("{}{mark}{generated}", text.split_once(mark).unwrap().0);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return std::fs::write(path(file), expected).unwrap();
    }
    assert!(text == expected, "{file} is stale; run with UPDATE_SNAPSHOTS=1");
}

#[test]
fn the_typings_have_the_fields_of_the_components() {
    let mut typings = "\ninterface Extras {\n".to_owned();
    Components::NAMES[3..].iter().for_each(|name| writeln!(typings, "  {name}: {name};").unwrap());
    typings += "}\n";
    for component in Components::NAMES.iter().chain(&["StateLook"]) {
        writeln!(typings, "\ninterface {component} {{").unwrap();
        for [key, kind, default, doc] in fields(component) {
            writeln!(typings, "  /** {doc} Default: `{default}`. */\n  {key}: {kind};").unwrap();
        }
        typings += "}\n";
    }
    assert_generated("../script/hudlight.d.ts", MARK, &typings);
}

#[test]
fn the_reference_has_the_fields_of_the_extra_components() {
    let mut reference = String::new();
    for component in Components::NAMES[3..].iter().chain(&["StateLook"]) {
        writeln!(reference, "\n## {component}\n\n| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |")
            .unwrap();
        for [key, kind, default, doc] in fields(component) {
            let kind = kind
                .replace("readonly ", "")
                .replace(" | ", ", ")
                .replace('"', "")
                .replace("Partial<StateLook>", "StateLook");
            writeln!(reference, "| `{key}` | {kind} | `{default}` | {doc} |").unwrap();
        }
    }
    assert_generated("../docs/components.md", "<!-- The rest is generated from the components. -->\n", &reference);
}

#[test]
fn the_typings_declare_exactly_what_the_api_has() {
    let mut game = Game::of(
        "onStart(api) { for (const part of [api, api.ui, api.input, api.texture, api.world, api.screen]) {
            const names = [part, Object.getPrototypeOf(part)].filter((it) => it != Object.prototype).flatMap(Object.getOwnPropertyNames);
            api.emit('', names.sort());
        } }",
    );
    let declared = ["ScriptApi", "UiApi", "InputApi", "TextureApi", "WorldApi", "ScreenApi"].map(|name| {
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

//! `hudlight.d.ts` against the components, and against what scripts really find.

use std::fmt::Write;

use hudlight_engine::component::ComponentType;
use hudlight_script::typings::{Field, Schema, declare};

use super::*;

const RECORDS: [&str; 3] = ["StateLook", "GroupLook", "TableColumn"];
const MARK: &str = "// The rest is generated from the components.\n";

/// Hudlight's own components, of which the first three say what an entity is, and the records that they hold.
fn standard() -> Vec<&'static str> {
    ComponentType::all().iter().filter(|kind| kind.is_standard()).map(|kind| kind.name).chain(RECORDS).collect()
}

fn is_map(name: &str) -> bool {
    ComponentType::named(name).is_some_and(|kind| kind.is_map())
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
    let (schema, names, mut typings) = (Schema::new(), standard(), "\ninterface RustExtras {\n".to_owned());
    for name in &names[3..names.len() - RECORDS.len()] {
        writeln!(typings, "  {name}: {name};").unwrap();
    }
    typings += "}\n";
    for name in names {
        let members = match is_map(name) {
            true => "  [key: string]: string;\n".into(),
            false => declare(&schema.fields(name), "  "),
        };
        write!(typings, "\ninterface {name} {{\n{members}}}\n").unwrap();
    }
    assert_generated("../script/hudlight.d.ts", MARK, &typings);
}

#[test]
fn the_reference_has_the_fields_of_the_extra_components() {
    let (schema, mut reference) = (Schema::new(), String::new());
    for component in standard()[3..].iter().filter(|name| !is_map(name)) {
        writeln!(reference, "\n## {component}\n\n| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |")
            .unwrap();
        for Field { key, typescript, default, doc, .. } in schema.fields(component) {
            let kind = typescript
                .replace("readonly ", "")
                .replace(" | ", ", ")
                .replace('"', "")
                .replace("Partial<", "")
                .replace("Look>", "Look");
            writeln!(reference, "| `{key}` | {kind} | `{default}` | {doc} |").unwrap();
        }
    }
    assert_generated("../docs/components.md", "<!-- The rest is generated from the components. -->\n", &reference);
}

#[test]
fn the_typings_declare_exactly_what_the_api_has() {
    let mut game = Game::of(
        "onStart(api) { for (const part of [api, api.ui, api.input, api.texture, api.world, api.screen, api.data, api.storage, api.sound]) {
            const names = [part, Object.getPrototypeOf(part)].filter((it) => it != Object.prototype).flatMap(Object.getOwnPropertyNames);
            api.emit('', names.sort());
        } }",
    );
    let declared =
        ["ScriptApi", "UiApi", "InputApi", "TextureApi", "WorldApi", "ScreenApi", "DataApi", "StorageApi", "SoundApi"]
            .map(|name| {
                let body = hudlight_script::TYPINGS
                    .split(&format!("interface {name} {{\n"))
                    .nth(1)
                    .unwrap()
                    .split("\n}")
                    .next()
                    .unwrap();
                let members = body.lines().filter_map(|line| {
                    line.strip_prefix("  ")?.trim_start_matches("readonly ").split(['(', ':', '<']).next()
                });
                members.filter(|name| name.starts_with(char::is_lowercase)).collect::<std::collections::BTreeSet<_>>()
            });
    assert_eq!(game.emitted(), json!(declared));
}

hudlight_engine::keyword! {
    /// What a tank holds.
    Grade {
        /// The usual.
        Petrol = "petrol",
        /// For lorries.
        Diesel = "diesel",
    }
}

hudlight_engine::component! {
    /// A game's own, written in Rust.
    Tank {
        /// How full it is.
        level: f32 = 1.0, in 0.0..=1.0;
        /// What it holds.
        grade: Grade = Grade::Petrol;
    }
}

#[test]
fn a_component_that_a_game_declares_in_rust_is_typed() {
    let typings = hudlight_script::typings::with_own_components();
    let own = typings.strip_prefix(&hudlight_script::TYPINGS.replace('\r', "")).unwrap();
    assert_says(own, &["interface RustExtras {", "  Tank: {", "level: number;", r#"grade: "petrol" | "diesel";"#]);
}

#[test]
fn a_component_that_a_game_declares_in_rust_is_scripted() {
    let mut game = Game::of(
        "onStart({ ui, emit }) {
            ui.add('Go', 'Tank', { grade: 'diesel' });
            emit('', ui.get('Go', 'Tank.grade'));
            ui.tween('Go', { 'Tank.level': 0 }, 1, 'linear');
        }",
    );
    game.wait(0.5);
    assert_eq!(game.emitted(), json!(["diesel"]));
    assert!((game.get::<Tank>("Go").unwrap().level - 0.5).abs() < 0.01);
}

#[test]
fn the_typings_list_the_kinds_of_event_that_scripts_can_listen_for() {
    let words = |alias: &str| {
        let body =
            hudlight_script::TYPINGS.split(&format!("type {alias} =")).nth(1).unwrap().split(';').next().unwrap();
        body.split('"').skip(1).step_by(2).collect::<Vec<_>>()
    };
    let unknown = serde_json::from_value::<UiEventKind>(json!("")).unwrap_err().to_string();
    let is_for_listeners = |name: &&str| !serde_json::from_value::<UiEventKind>(json!(name)).unwrap().is_for_widgets();
    let mut known: Vec<_> = unknown.split('`').skip(3).step_by(2).filter(is_for_listeners).collect();
    let mut declared = [words("HandlerKind"), words("EventKind")].concat();
    known.sort_unstable();
    declared.sort_unstable();
    assert_eq!(declared, known);
}

//! An operation for each field of each component in the registry, so that a new one is swept with no edit here.

use std::hint::black_box;
use std::sync::LazyLock;

use hudlight_engine::component::{AnyComponent, ComponentType};
use hudlight_engine::{Component, Scene, UINode, Ui};
use peer_common::Result;
use serde_json::{Value, json};

use super::operation::{Family, Operation, Work};
use super::stage::SAMPLE;
use super::subject::Subject;

/// The components and fields that can change the size of everything under their element. Any other is taken to be local.
const RESIZING: &[&str] = &[
    "Camera",
    "Canvas",
    "RectTransform",
    "SafeArea",
    "UIContainer",
    "UILayoutItem",
    "UINode.h",
    "UINode.w",
    "UIScreen.designHeight",
    "UIScreen.designWidth",
    "UISurface",
];

/// What a field is set to, and then set back to.
#[derive(Default)]
pub struct FieldChange {
    component: &'static str,
    key: &'static str,
    pub values: [Value; 2],
}

pub fn families() -> impl Iterator<Item = Family> {
    // The entries of a `UIBind` or a `UIOn` are no fields. The table of data verbs has them.
    ComponentType::all().iter().copied().filter(|kind| !kind.is_map()).map(|kind| Family {
        name: kind.name,
        component: Some(kind),
        // Every element has a node, and few have any one of the others.
        rarity: if kind == UINode::registered() { 1 } else { 2 },
        operations: (0..kind.fields.len()).map(|field| operation(kind, field)).collect(),
    })
}

fn operation(kind: &ComponentType, field: usize) -> Operation {
    let (component, key) = (kind.name, kind.fields[field].key);
    let name = format!("{component}.{key}");
    let resizes = RESIZING.contains(&component) || RESIZING.contains(&name.as_str());
    let operation = Operation::new(name, |ui, it, on| {
        let FieldChange { component, key, values } = &it.change;
        _ = black_box(ui.set_field(it, component, key, &values[usize::from(!on)]));
    });
    Operation { field: Some(field), ..operation }
        .script(format!("api.setField({component:?}, {key:?}, it.values[on ? 0 : 1], it.target)"))
        .work(if resizes { Work::Subtree } else { Work::Nothing })
}

/// Finds a new value of a field for each subject, near to the one that it has.
pub fn plan_changes(ui: &Ui, kind: &'static ComponentType, field: usize, subjects: &mut [Subject]) -> Result<()> {
    let key = kind.fields[field].key;
    let mut last: Option<[Value; 2]> = None;
    for subject in subjects {
        let current = ui.field(subject.entity, kind.name, key)?.ok_or("a subject has lost its component")?;
        let values = match last.take() {
            Some(values) if values[1] == current => values,
            _ => [other_value(kind, field, &current).ok_or("no other value is known for it")?, current],
        };
        last = Some(values.clone());
        subject.change = FieldChange { component: kind.name, key, values };
    }
    Ok(())
}

/// The first candidate that the field accepts and that differs from `current`.
fn other_value(kind: &ComponentType, field: usize, current: &Value) -> Option<Value> {
    let key = kind.fields[field].key;
    let with = |value: &Value| {
        let mut component = kind.defaults().to_shared();
        <dyn AnyComponent>::make_mut(&mut component).set_field(key, value).ok().map(|()| component)
    };
    let before = with(current)?;
    let is_other = |value: &Value| with(value).is_some_and(|after| after.is_valid() && *after != *before);
    let near = NUDGES.map(|nudge| nudged(current, nudge));
    near.iter().chain(&*CANDIDATES).find(|value| is_other(value)).cloned()
}

/// One for a length, one for a fraction, and one for a count.
const NUDGES: [fn(f64) -> Value; 3] = [
    |length| json!(if length == 0.0 { 24.0 } else { length * 1.25 }),
    |fraction| json!(if fraction == 0.0 { 0.5 } else { fraction * 0.75 }),
    |count| json!(count as u64 + 1),
];

fn nudged(value: &Value, nudge: fn(f64) -> Value) -> Value {
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::Array(items) => items.iter().map(|item| nudged(item, nudge)).collect(),
        _ => value.as_f64().map_or_else(|| value.clone(), nudge),
    }
}

/// A value of each form that a field can have, and then every word of every enum in the scene's schema.
static CANDIDATES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let color = "#ff8000";
    let mut candidates =
        vec![json!(SAMPLE), json!(color), json!(8), json!(1), json!([SAMPLE]), json!([color, "#0080ff"])];
    candidates.extend([json!([40, 40]), json!([2, 2, 8, 8]), json!({"bg": color}), json!({"scale": 0.5})]);
    candidates.extend([
        json!(["tnum"]),
        json!([[0, 0], [40, 40]]),
        json!([1, 3, 2]),
        json!([{"title": SAMPLE}]),
        json!(true),
    ]);
    add_words(&Scene::json_schema_of_values(), &mut candidates);
    candidates
});

fn add_words(schema: &Value, words: &mut Vec<Value>) {
    words.extend(schema["enum"].as_array().into_iter().flatten().cloned());
    match schema {
        Value::Array(items) => items.iter().for_each(|item| add_words(item, words)),
        Value::Object(entries) => entries.values().for_each(|entry| add_words(entry, words)),
        _ => {}
    }
}

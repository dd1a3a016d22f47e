//! The game's data, and the elements that follow it.

mod bindings;
mod costs;
mod repeats;
mod stored;

use serde_json::{Value, json};

use crate::support::*;

/// What a label shows for `expression`, over `data`.
#[track_caller]
fn shown(expression: &str, data: &Value) -> String {
    let mut ui = Harness::new();
    ui.set_data("", data).unwrap();
    ui.spawn(Element::new("Label", flat("")).with(UIBind::new("text", expression)));
    ui.assert_no_problems();
    ui.text("Label").to_owned()
}

/// A stack named `List` with a 30 px row for each of `party`. `list` is its component that lays them out.
fn party(list: Value, members: Value) -> Harness {
    let mut components = json!({"UINode": {"kind": "panel", "x": 0, "y": 0, "w": 200, "h": 300},
        "UIRepeat": {"items": "party", "key": "id", "template": "Member"}});
    components.as_object_mut().unwrap().extend(list.as_object().unwrap().clone());
    let row = json!({"name": "Member", "components": {"UINode": {"kind": "button", "w": 200, "h": 30, "followParent": true},
        "UIBind": {"text": "item.name"}}});
    let file = json!({"uiData": {"party": members}, "templates": [row], "entities": [{"name": "List", "components": components}]});
    scene(&file.to_string())
}

fn stack() -> Value {
    json!({"UIContainer": {"layout": "vstack", "gap": 0}})
}

fn members(ids: impl IntoIterator<Item = u32>) -> Value {
    ids.into_iter().map(|id| json!({"id": id, "name": format!("m{id}")})).collect()
}

/// The rows that are showing, from the top.
fn rows(ui: &mut Harness) -> Vec<Entity> {
    ui.settle();
    let all: Vec<_> = ui.find_all("Member").into_iter().collect();
    let mut rows: Vec<_> = all.into_iter().filter_map(|row| Some((ui.rect(row)?.y, row))).collect();
    rows.sort_by(|one, other| one.0.total_cmp(&other.0));
    rows.into_iter().map(|(_, row)| row).collect()
}

fn labels(ui: &mut Harness) -> Vec<String> {
    rows(ui).into_iter().map(|row| Ui::text(ui, row).unwrap().to_owned()).collect()
}

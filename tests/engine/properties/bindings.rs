//! However the data came to be as it is, the UI is the one that a new UI would make of it.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;

const SCENE: &str = r#"{"uiThemes": {"day": {"--tall": 20}, "night": {"--tall": 26}},
  "uiStyles": {"row": {"kind": "button", "followParent": true, "w": 60, "h": "var(--tall)"}, "big": {"w": 90}},
  "templates": [
    {"name": "Team", "components": {"UINode": {"kind": "panel", "followParent": true}, "UIContainer": {"layout": "hstack"},
      "UITransition": {"enter": {"scale": 0}, "exit": {"offset": [9, 9]}},
      "UIBind": {"visible": "team.n != 3"}, "UIRepeat": {"items": "team.list", "key": "id", "template": "Hero"}}},
    {"name": "Hero", "components": {"UINode": {"class": "row"}, "UITransition": {"exit": {}},
      "UIBind": {"text": "`${team.id}/${index}/${item.n}/${n}`", "class.big": "item.n > n"}}},
    {"name": "Line", "components": {"UINode": {"class": "row"}, "UIBind": {"text": "`${index}:${item.id}:${item.list?.length}`"}}}],
  "entities": [
    {"components": {"UINode": {"kind": "panel"}, "UIContainer": {}, "UIRepeat": {"items": "list", "key": "id", "as": "team", "template": "Team"}}},
    {"components": {"UINode": {"kind": "panel", "x": 700}, "UIContainer": {}, "UIRepeat": {"items": "list.filter(it => it.n >= n)", "template": "Line"}}},
    {"components": {"UINode": {"kind": "panel", "x": 900, "w": 90, "h": 300}, "UIList": {"rowHeight": 30},
      "UIRepeat": {"items": "list", "key": "id", "template": "Line"}}},
    {"name": "Picked", "components": {"UINode": {"y": 600}, "UIBind": {"text": "list[n]?.list[0]?.n ?? list.length"}}}]}"#;

fn list(rng: &mut Rng, depth: u8) -> Value {
    let mut ids: Vec<_> = (0..6).filter(|_| rng.u8(..3) > 0).collect();
    if rng.bool() {
        rng.shuffle(&mut ids);
    }
    let item =
        |id| json!({"id": id, "n": rng.u8(..4), "list": if depth > 0 { list(rng, depth - 1) } else { json!([]) }});
    ids.into_iter().map(item).collect()
}

fn outline(ui: &mut Harness) -> Vec<String> {
    // Rows glide into the room that an exit leaves.
    for _ in 0..3 {
        ui.draw_list();
        ui.wait(1.0);
    }
    ui.exact_draw_list();
    let entities: Vec<_> = ["Hero", "Line", "Picked"].iter().flat_map(|name| ui.find_all(name)).collect();
    let mut lines: Vec<_> =
        entities.into_iter().map(|it| format!("{:?} {:?}", ui.rect(it), Ui::text(ui, it))).collect();
    lines.sort();
    lines
}

#[test]
fn the_ui_depends_on_the_data_and_not_on_its_history() {
    for (seed, mut rng) in seeds(60) {
        let mut ui = scene(SCENE);
        ui.set_data("", &json!({"n": 1, "list": list(&mut rng, 1)})).unwrap();
        for _ in 0..rng.usize(1..25) {
            let count = ui.data("list").and_then(Value::as_array).map_or(0, Vec::len);
            let team = format!("list.{}", rng.usize(..count.max(1)));
            match rng.u8(..9) {
                0 => ui.set_data("n", &rng.u8(..4)).unwrap(),
                1 => ui.set_data("list", &list(&mut rng, 1)).unwrap(),
                2 if count > 0 => ui.set_data(&format!("{team}.list"), &list(&mut rng, 0)).unwrap(),
                3 if count > 0 => ui.set_data(&format!("{team}.n"), &rng.u8(..4)).unwrap(),
                4 if count > 0 => ui.set_data(&format!("{team}.id"), &rng.u32(100..)).unwrap(),
                5 => ui.set_theme(random::pick(&mut rng, &["day", "night"])).unwrap(),
                6 => ui.wait(rng.f64() * 0.2),
                7 => ui.key("Tab"),
                _ => _ = ui.draw_list(),
            }
        }
        let mut fresh = scene(SCENE);
        fresh.set_data("", ui.data("").unwrap()).unwrap();
        assert_eq!(outline(&mut ui), outline(&mut fresh), "seed {seed}");
        assert_eq!(ui.entity_count(), fresh.entity_count(), "seed {seed}");
        ui.assert_no_problems();
    }
}

#[test]
fn any_jumble_of_tokens_is_worked_out_or_refused() {
    let tokens: Vec<_> = "a b list . ?. [ ] ( ) { } , : ? ?? + - * / % ** ! == === < && || => ` ${ ' \" \\ 0 1e308 0.5 é 😀 .map .slice .at \
        .toFixed .padEnd .sort Math.max length null = ;".split(' ').collect();
    let mut ui = Harness::new();
    ui.set_data("", &json!({"a": "é😀", "b": -1.5, "list": [1, "x", null, [2]]})).unwrap();
    let label = put(&mut ui, "Label", flat(""));
    let mut refused = 0;
    for (_, mut rng) in seeds(5000) {
        let source: String = (0..rng.usize(1..8)).map(|_| random::pick(&mut rng, &tokens)).collect();
        ui.insert(label, UIBind::new("text", source.as_str()));
        ui.insert(label, UIOn::new("clicked", source.as_str()));
        refused += usize::from(!ui.take_problems().is_empty());
    }
    assert!(refused > 100);
}

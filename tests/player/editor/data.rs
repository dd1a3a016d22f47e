//! Bindings, themes and units in the editor.

use serde_json::json;

use super::driver::Driver;
use crate::support::*;

fn open() -> Driver {
    Driver::exact(
        r#"{"uiData": {"gold": 12, "list": [1, 2, 3]}, "uiThemes": {"day": {"--far": 200}},
        "uiStyles": {"card": {"kind": "panel", "x": "var(--far)", "y": 100, "h": 80, "UITransition": {"exit": {}}}},
        "templates": [{"name": "Row", "components": {"UINode": {}, "UIBind": {"text": "item"}}}],
        "entities": [
          {"name": "Card", "components": {"UIBind": {"text": "gold"}, "UINode": {"class": "card", "w": "120px"}}},
          {"name": "List", "components": {"UIContainer": {}, "UIRepeat": {"items": "list", "template": "Row"}}}]}"#,
    )
}

#[test]
fn sample_data_fills_the_stage_and_is_not_saved_into_elements() {
    let mut driver = open();
    assert_eq!((driver.ui().count("Row"), driver.ui().text("Card")), (3, Some("12")));
    driver.pick("Card");
    let middle = driver.middle("Card");
    driver.drag_by(middle, [30.0, 0.0]);
    assert_eq!(driver.saved("Card", "UINode"), json!({"class": "card", "w": "120px", "x": 230}));
    assert!(!driver.text().contains("children"));
}

#[test]
fn a_size_keeps_its_unit_when_it_is_dragged() {
    let mut driver = open();
    driver.pick("Card");
    let handle = driver.spot("Card", [1.0, 0.5]);
    driver.drag_by(handle, [30.0, 0.0]);
    assert_eq!(driver.saved("Card", "UINode")["w"], "150px");
}

#[test]
fn a_variable_or_a_unit_can_be_typed_into_a_number() {
    let mut driver = open();
    driver.pick("Card");
    driver.fill("H", "10%");
    driver.fill("Y", "var(--far)");
    let node = driver.saved("Card", "UINode");
    assert_eq!([&node["h"], &node["y"]], ["10%", "var(--far)"]);
    assert_eq!(rect(driver.ui(), "Card")[1], 200.0);
}

#[test]
fn a_binding_is_added_and_edited() {
    let mut driver = open();
    driver.pick("Card");
    driver.move_to(driver.find("UINode"));
    driver.scroll(-2000.0);
    driver.fill("Add", "y");
    assert_eq!(driver.saved("Card", "UIBind"), json!({"text": "gold", "y": "null"}));
}

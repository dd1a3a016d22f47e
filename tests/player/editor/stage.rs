//! Picking, moving and resizing.

use hudlight_editor::egui::{Key, Modifiers, vec2};
use serde_json::{Value, json};

use super::driver::{Driver, menu, panel};
use crate::support::random::pick;
use crate::support::random::seeds;
use crate::support::*;

fn fields<const N: usize>(driver: &Driver, name: &str, keys: [&str; N]) -> [f64; N] {
    keys.map(|key| driver.saved(name, "UINode")[key].as_f64().unwrap_or_default())
}

fn with_children(mut parent: Value, children: Value) -> Value {
    parent["children"] = children;
    parent
}

#[test]
fn whatever_the_anchor_a_handle_moves_its_own_edges_and_a_drag_is_one_step() {
    for (seed, mut rng) in seeds(40) {
        let [w, h] = [0; 2].map(|_| pick(&mut rng, &[0.3, 120.0]));
        let inner = panel("Box", [20.0, 20.0, w, h], json!({"anchor": pick(&mut rng, Anchor::ALL)}));
        let children = if rng.bool() {
            inner
        } else {
            with_children(panel("Card", [60.0, 60.0, 500.0, 400.0], json!({})), json!([inner]))
        };
        let mut driver = Driver::exact(&menu(json!({}), json!([children])));
        let (shares, by) = (
            [0; 2].map(|_| pick(&mut rng, &[0.0, 0.5, 1.0])),
            [0; 2].map(|_| f32::from(rng.i8(10..30)) * pick(&mut rng, &[-1.0, 1.0])),
        );
        driver.pick("Box");
        let (mut expected, spot) = (rect(driver.ui(), "Box"), driver.spot("Box", shares));
        driver.drag_by(spot, by);
        for axis in 0..2 {
            expected[axis] += if shares[axis] == 0.0 || shares == [0.5; 2] { by[axis] } else { 0.0 };
            expected[axis + 2] += (shares[axis] * 2.0 - 1.0) * by[axis];
        }
        assert_near(rect(driver.ui(), "Box"), expected, 0.1);
        assert_eq!(fields(&driver, "Box", ["w", "h"]).map(|side| side <= 1.0), [w <= 1.0, h <= 1.0], "seed {seed}");
        driver.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(driver.text(), driver.file(), "seed {seed}");
    }
}

#[test]
fn a_drag_is_divided_by_the_ui_scale_and_the_zoom_and_an_auto_side_stays_auto() {
    let label =
        panel("Label", [200.0, 100.0, 0.0, 0.0], json!({"kind": "button", "text": "A caption", "fontSize": 40}));
    let mut driver = Driver::of(&menu(json!({"designHeight": 360}), json!([label])));
    driver.click_through(["Snap", "50%"]);
    let before = rect(driver.ui(), "Label");
    driver.click("200%");
    assert_eq!(rect(driver.ui(), "Label"), before);
    let middle = driver.middle("Label");
    driver.drag_by(middle, [40.0, -20.0]);
    assert_eq!(fields(&driver, "Label", ["x", "y", "w", "h"]), [210.0, 95.0, 0.0, 0.0]);
    driver.click("50%");
    let edge = driver.spot("Label", [1.0, 0.5]);
    driver.drag_by(edge, [30.0, 15.0]);
    assert_near(fields(&driver, "Label", ["x", "w", "h"]), [210.0, f64::from(before[2]) / 2.0 + 30.0, 0.0], 0.5);
}

#[test]
fn a_turned_box_and_a_rect_transform_keep_their_opposite_corner() {
    let mut stretched = panel("Stretched", [0.0; 4], json!({}));
    stretched["components"]["RectTransform"] =
        json!({"anchorMin": [0.5, 0], "anchorMax": [1, 0.5], "offsetMin": [40, 40], "offsetMax": [-90, -40]});
    let mut fitted = panel("Fitted", [0.0; 4], json!({"text": "Some words"}));
    fitted["components"]["RectTransform"] =
        json!({"anchorMin": [0.5, 0.7], "anchorMax": [1, 0.8], "autoWidth": true, "autoHeight": true});
    let mut driver = Driver::exact(&menu(
        json!({}),
        json!([panel("Turned", [100.0, 200.0, 160.0, 90.0], json!({"rotation": 30})), fitted, stretched]),
    ));
    for name in ["Turned", "Stretched", "Fitted"] {
        driver.pick(name);
        let [fixed, held] = [[0.0, 0.0], [1.0, 1.0]].map(|corner| driver.spot(name, corner));
        driver.drag_by(held, [25.0, 40.0]);
        assert_near(<[f32; 2]>::from(driver.spot(name, [0.0, 0.0])), fixed.into(), 1.0);
        assert_near(<[f32; 2]>::from(driver.spot(name, [1.0, 1.0])), (held + vec2(25.0, 40.0)).into(), 1.0);
    }
    assert_eq!(driver.saved("Stretched", "RectTransform")["offsetMax"], json!([-65, 0]));
}

#[test]
fn a_click_picks_the_higher_z_and_then_the_smaller_box_though_it_draws_nothing() {
    let mut driver = Driver::exact(&menu(
        json!({"visible": false}),
        json!([
            panel("Clear", [120.0, 120.0, 40.0, 40.0], json!({"opacity": 0})),
            panel("Buried", [330.0, 120.0, 20.0, 20.0], json!({})),
            panel("Large", [100.0, 100.0, 300.0, 200.0], json!({})),
            panel("High", [300.0, 100.0, 400.0, 300.0], json!({"z": 1})),
        ]),
    ));
    for (clicked, picked) in [("Clear", "Clear"), ("Buried", "High"), ("Large", "Large")] {
        driver.pick(clicked);
        assert_eq!(driver.selected(), [picked]);
    }
}

#[test]
fn edges_snap_keys_nudge_and_several_are_aligned() {
    let boxes = [("A", [100.0, 50.0]), ("B", [203.0, 130.0]), ("C", [300.0, 400.0])];
    let mut driver = Driver::exact(&menu(
        json!({}),
        boxes.iter().map(|&(name, [x, y])| panel(name, [x, y, 80.0, 40.0], json!({}))).collect(),
    ));
    driver.click("Snap");
    let middle = driver.middle("B");
    driver.drag_by(middle, [-99.0, 0.0]);
    assert_eq!(fields(&driver, "B", ["x", "y"]), [100.0, 130.0]);
    driver.press(Modifiers::NONE, Key::ArrowRight);
    driver.press(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(fields(&driver, "B", ["x", "y"]), [101.0, 120.0]);

    let [from, to] = [driver.spot("A", [-0.5, -0.5]), driver.spot("B", [1.5, 1.5])];
    driver.drag(from, to);
    driver.holding(Modifiers::SHIFT, |driver| driver.pick("C"));
    assert_eq!(driver.selected(), ["A", "B", "C"]);
    driver.click_through(["Align", "Right", "Align", "Space down"]);
    assert_eq!(
        ["A", "B", "C"].map(|name| fields(&driver, name, ["x", "y"])),
        [[300.0, 50.0], [300.0, 225.0], [300.0, 400.0]]
    );
}

#[test]
fn escape_gives_up_a_drag() {
    let mut driver = Driver::exact(&menu(json!({}), json!([panel("A", [100.0, 50.0, 80.0, 40.0], json!({}))])));
    let from = driver.middle("A");
    driver.move_to(from);
    driver.button(from, true);
    driver.move_to(from + vec2(50.0, 0.0));
    assert_eq!(rect(driver.ui(), "A")[0], 150.0);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.button(from + vec2(50.0, 0.0), false);
    assert_eq!((rect(driver.ui(), "A")[0], driver.text()), (100.0, driver.file()));
}

#[test]
fn an_item_of_a_stack_is_reordered_and_a_sprite_moves_in_the_world() {
    let items = ["A", "B", "C"].iter().map(|name| panel(name, [0.0, 0.0, 80.0, 40.0], json!({}))).collect();
    let mut stack = with_children(panel("Stack", [20.0, 20.0, 0.0, 0.0], json!({})), items);
    stack["components"]["UIContainer"] = json!(UIContainer::vstack(10.0));
    let mut driver = Driver::exact(&menu(json!({}), json!([stack])));
    let [from, to] = ["A", "C"].map(|name| driver.middle(name));
    driver.drag(from, to);
    assert_eq!(["B", "C", "A"].map(|name| rect(driver.ui(), name)[1]), [20.0, 70.0, 120.0]);

    let centre = driver.editor.views().next().unwrap().1.center().round();
    driver.click_at(centre);
    driver.click_through(["Create", "2D", "Shape 2D"]);
    driver.drag_by(centre, [60.0, -30.0]);
    let ui = driver.ui();
    let place = ui.world_matrix(ui.find("Shape 2D").unwrap()).unwrap().translation;
    assert_near((ui.world_to_screen(place).unwrap() - ui.view().size / 2.0).to_array(), [60.0, -30.0], 1.0);
}

#[test]
fn each_device_shows_its_own_variant_inside_its_safe_area() {
    let mut driver = Driver::of(&menu(json!({}), json!([panel("Score", [0.0, 0.0, 80.0, 40.0], json!({}))])));
    driver.click_through(["…", "Add variant"]);
    driver.click_through(["Create", "UI", "Button", "9:16", "Side by side"]);
    let shown =
        |(ui, _): (&mut Ui, _)| (ui.rect("Button").is_some(), ui.rect("Score").unwrap().y == ui.view().safe_area.top);
    assert_eq!(
        Vec::from_iter(driver.editor.views().map(shown)),
        [(true, true), (true, true), (false, true), (false, true)]
    );
}

#[test]
fn dragging_one_of_many_lays_out_only_that_one() {
    let boxes = (0..400).map(|index| {
        panel(
            &format!("Box {index}"),
            [f64::from(index % 20) * 30.0, f64::from(index / 20) * 25.0, 28.0, 22.0],
            json!({"text": "Hi"}),
        )
    });
    let mut driver = Driver::exact(&menu(json!({}), boxes.collect()));
    let (from, before) = (driver.middle("Box 50"), driver.ui().stats());
    driver.drag_by(from, [100.0, 33.0]);
    let work = driver.ui().stats() - before;
    assert_eq!(fields(&driver, "Box 50", ["x", "y"]), [400.0, 83.0]);
    assert!(work.placed < 40 && work.shaped == 0, "{work:?}");
}

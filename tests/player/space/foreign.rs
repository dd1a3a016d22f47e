//! Components that have our names, and another engine's fields.

use serde_json::{Value, json};

use super::*;

#[test]
fn they_load_and_are_saved_as_they_were_written() {
    let components = json!({
        "Transform": {"position": {"x": 1, "y": 2, "z": 3}, "rotation": [0, 0, 1, 0], "scale": [1, 1, 1]},
        "Camera": {"projection": 1, "clearFlags": "sky", "fov": 60},
        "Sprite": "hero.png",
        "Canvas": {"designResolution": {"x": 640, "y": 360}, "scaleMode": 1, "backgroundColor": {"r": 0, "g": 0, "b": 0, "a": 0}},
    });
    let mut ui = scene(&json!({"entities": [{"name": "Hero", "components": components}]}).to_string());
    let saved = |ui: &Ui| {
        serde_json::from_str::<Value>(&ui.to_scene().to_json().unwrap()).unwrap()["entities"][0]["components"].take()
    };
    ui.assert_no_problems();
    assert_eq!((saved(&ui), ui.scale("Hero")), (components.clone(), Some(2.0)));
    assert_near(ui.world_matrix("Hero").unwrap().transform_point3(Vec3::X).into(), [0.0, 2.0, 3.0], 1e-5);
    assert_says(
        &messages(ui.check()),
        &["warning: element \"Hero\": this is kept but not used: Camera has no field \"clearFlags\""],
    );

    ui.modify("Hero", |camera: &mut Camera| camera.fov = 45.0);
    assert_eq!(saved(&ui)["Camera"], json!({"projection": 1, "clearFlags": "sky", "fov": 45}));
}

#[test]
fn one_that_shares_only_our_name_does_nothing() {
    let components = json!({"UINode": {}, "Canvas": {"renderMode": 0}, "Shape2D": {"kind": "circle"}, "Camera": 5});
    let mut ui = scene(&json!({"entities": [{"name": "Hero", "components": components}]}).to_string());
    ui.assert_no_problems();
    assert_eq!((ui.scale("Hero"), ui.figures().count(), ui.camera()), (Some(1.0), 0, None));
    assert_eq!(ui.check().len(), 3);
}

#[test]
fn a_mistake_in_one_of_ours_is_an_error() {
    let mut ui = scene(
        r#"{"entities": [{"name": "Eye", "components": {"Camera": {"orthosize": 5}, "Transform": {"position": [1]}}}]}"#,
    );
    assert_says(
        &messages(ui.take_problems()),
        &["error: element \"Eye\"", "did you mean \"orthoSize\"", "Transform.position: it must be [x, y]"],
    );
}

#[test]
fn a_transform_leaves_the_element_beside_it_as_it_is() {
    let [mut with, mut without] = [true, false].map(|has_one| {
        let (mut ui, element) = (sized(90.0, 60.0), Element::new("Go", UINode::button("Go")));
        ui.spawn(if has_one { element.with(Transform::at(5.0, 5.0, 5.0)) } else { element });
        ui
    });
    assert_alike(&without.picture(), &with.picture(), "with a Transform");
    assert_eq!(work_of(&mut with, |ui| move_to(ui, "Go", [9.0; 3])), Stats::default());
}

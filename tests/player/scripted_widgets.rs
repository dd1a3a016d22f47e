//! The commands, on a project with a widget that is written in TypeScript.

use serde_json::{Value, json};

use crate::support::*;

/// A widget that fills the view with `color`.
pub fn swatch(color: &str) -> String {
    format!(
        "export default defineWidget({{ name: 'Swatch', fields: {{ reach: {{ type: 'number', default: 400, max: 500 }} }},
            measure: ({{ reach }}) => ({{ width: reach, height: 200 }}),
            parts: () => [{{ components: {{ UINode: {{ kind: 'panel', text: '', x: 0, y: 0, w: 1, h: 1, opacity: 1, bg: '{color}' }} }} }}],
        }});"
    )
}

pub fn project_with(fields: Value) -> Project {
    let element = json!({"name": "Paint", "components": {"UINode": {"x": 0, "y": 0}, "Swatch": fields}});
    let scene = json!({"uiWidgets": ["swatch.ts"], "entities": [element]});
    Project::with(&[("scene.json", &scene.to_string()), ("swatch.ts", &swatch("red"))])
}

#[test]
fn check_knows_its_fields_and_runs_its_hooks() {
    stdout(&mut project_with(json!({})).player("check"));

    let broken = project_with(json!({}));
    broken.write("swatch.ts", swatch("red").replace("width: reach", "width: raech"));
    for (project, says) in [
        (project_with(json!({"reach": 600})), "Swatch.reach must be"),
        (project_with(json!({"raech": 1})), r#"did you mean "reach"?"#),
        (broken, "swatch.ts:2:"),
    ] {
        let outcome = run(&mut project.player("check"));
        assert_eq!(outcome.code, 1, "{says}");
        assert_says(&(outcome.stdout + &outcome.stderr), &["element \"Paint\"", says]);
    }
}

#[test]
fn it_is_rendered_from_a_pack() {
    let project = project_with(json!({}));
    stdout(&mut project.player("pack -o game.hudpack"));
    std::fs::remove_file(project.path("swatch.ts")).unwrap();
    stdout(&mut project.player("render game.hudpack --size 400x200 -o out.png"));
    assert_eq!(image::open(project.path("out.png")).unwrap().to_rgba8().get_pixel(200, 150).0, [255, 0, 0, 255]);

    let outcome = run(&mut project.player("pack -o other.hudpack"));
    assert_eq!(outcome.code, 1);
    assert_says(&outcome.stderr, &["swatch.ts", "cannot be read"]);
}

//! Many widgets with one name or one group, and things that multiply.

use serde_json::json;

use crate::support::random::seeds;
use crate::support::*;

fn of(scene: serde_json::Value) -> Harness {
    Harness::of(Scene::from_json(&scene.to_string()).unwrap())
}

#[test]
fn a_list_whose_rows_are_itself_stops_at_the_limit() {
    let list = json!({"template": "Rows", "count": 1000, "rowHeight": 2, "columns": 20});
    let rows = json!({"name": "Rows", "components": {"UINode": {"w": 300, "h": 700}, "UIList": list}});
    let mut ui = of(json!({"entities": [{"template": "Rows"}], "templates": [rows]}));
    ui.settle();
    assert!(ui.entity_count() <= 100_000, "{}", ui.entity_count());
    assert_says(&messages(ui.take_problems()), &[r#"element "Rows": it has no room for rows"#]);
}

#[test]
fn a_template_may_have_as_many_elements_as_the_manual_says() {
    let doubled = |level: u32| json!({"name": format!("T{level}"), "children": vec![json!({"template": format!("T{}", level - 1)}); 2]});
    let templates: Vec<_> = (1..=17).map(doubled).chain([json!({"name": "T0"})]).collect();
    let ui = of(json!({"entities": [], "templates": templates}));
    let mut count = 0;
    ui.expand(Element::instance("", "T16")).unwrap().for_each_mut(&mut |_| count += 1);
    assert_eq!(count, 131_071);
    assert_says(&ui.expand(Element::instance("", "T17")).unwrap_err().to_string(), &["too many elements"]);
}

#[test]
fn of_many_checked_radio_buttons_the_last_stays_checked() {
    let radio =
        json!({"name": "Radio", "components": {"UICheckbox": {"checked": true, "group": "all", "look": "none"}}});
    let ui = of(json!({"entities": [{"children": vec![radio; 5000]}]}));
    let radios = ui.find_all("Radio");
    let checked: Vec<_> = radios.iter().filter(|radio| ui.value(**radio) == Some(true.into())).collect();
    assert_eq!(checked, [&radios[4999]]);
}

/// The rule, spelt out slowly: the first slider of that name under the nearest entity above the part that has one.
fn owner(ui: &Ui, part: Entity) -> Option<Entity> {
    let ancestors = |entity| std::iter::successors(Some(entity), |entity| ui.parent(*entity));
    let sliders = ui.find_all("Slider");
    let first_under = |top| sliders.iter().copied().find(|slider| ancestors(*slider).any(|above| above == top));
    ancestors(part).skip(1).find_map(first_under).or(sliders.first().copied())
}

#[test]
fn a_part_follows_the_nearest_widget_that_it_names_through_any_edits() {
    for (seed, mut rng) in seeds(40) {
        let mut ui = Ui::new();
        for step in 0..60 {
            let entities: Vec<_> = ui.entities().collect();
            let (one, other) = (rng.choice(entities.clone()), rng.choice(entities));
            let new = match rng.u8(..8) {
                0 | 1 => Element::group("Slider").with(UISlider::default().value(f32::from(rng.u8(1..)) / 255.0)),
                2 | 3 => Element::group("Fill")
                    .with(UIPart::default().role(PartRole::Fill).of("Slider"))
                    .with(UIProgress::default()),
                _ => Element::group("Group"),
            };
            match (rng.u8(..8), one, other) {
                (0, Some(one), _) => _ = ui.destroy(one),
                (1, Some(one), other) => _ = ui.set_parent(one, other),
                (2, Some(one), Some(other)) => _ = ui.move_before(one, other),
                (3, ..) => _ = ui.spawn(new),
                (_, one, _) => _ = ui.try_spawn(one.map(Target::from), new).unwrap(),
            }
            ui.settle();
            for part in ui.find_all("Fill") {
                if let Some(slider) = owner(&ui, part) {
                    assert_eq!(ui.value(part), ui.value(slider), "seed {seed}, step {step}");
                }
            }
        }
    }
}

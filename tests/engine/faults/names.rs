//! A name that matches nothing is reported once, with the nearest name.

use std::time::Duration;

use serde_json::json;

use crate::support::*;

fn hud() -> Ui {
    let mut ui = Ui::new();
    ui.spawn(Element::screen("Pause", UIScreen::new()).child(Element::new("Score", UINode::button("0"))));
    put(&mut ui, "Enemy 1", UINode::label(""));
    ui.add_template(Element::group("Row").child(Element::new("Points", UINode::label(""))));
    ui
}

#[test]
fn every_verb_reports_a_mistyped_name_once() {
    let verbs: [fn(&mut Ui, &str); 23] = [
        |ui, name| _ = ui.set_text(name, "1"),
        |ui, name| _ = ui.set_image(name, ""),
        |ui, name| _ = ui.show(name),
        |ui, name| _ = ui.hide(name),
        |ui, name| _ = ui.edit(name, |_| {}),
        |ui, name| _ = ui.play(name, ""),
        |ui, name| _ = ui.stop(name),
        |ui, name| _ = ui.tween(name, Prop::X, 1.0, Duration::ZERO, Ease::Linear),
        |ui, name| _ = ui.set_path(name, "x", &json!(1)),
        |ui, name| _ = ui.path(name, "x"),
        |ui, name| _ = ui.set_rich_text(name, "", Args::new()),
        |ui, name| _ = ui.insert(name, UIGroup::default()),
        |ui, name| _ = ui.set_value(name, 1.0),
        |ui, name| _ = ui.value(name),
        |ui, name| _ = ui.focus(name),
        |ui, name| _ = ui.scroll_to(name),
        |ui, name| _ = ui.refresh_rows(name),
        |ui, name| _ = ui.destroy(name),
        |ui, name| _ = ui.fire(name),
        |ui, name| _ = ui.show_screen(name),
        |ui, name| _ = ui.switch_screen(name),
        |ui, name| ui.remove_handlers(name),
        |ui, name| ui.on_click(name, |_, _| {}),
    ];
    for (index, verb) in verbs.into_iter().enumerate() {
        let mut ui = hud();
        verb(&mut ui, "Scroe");
        verb(&mut ui, "Scroe");
        let problems = ui.take_problems();
        assert_eq!(problems.len(), 1, "verb {index}: {problems:?}");
        assert_says(&problems[0].message, &[r#"nothing is named "Scroe""#, r#"did you mean "Score"?"#]);

        verb(&mut ui, "Scroe");
        assert_eq!(ui.take_problems(), [], "verb {index}");
    }
}

#[test]
fn a_verb_on_the_wrong_kind_of_thing_says_so() {
    let mut ui = hud();
    ui.hide("Pause");
    ui.show_screen("Score");
    ui.set_value("Score", 1.0).unwrap();
    let expected =
        [r#""Pause" is not an element, but a screen"#, r#""Score" is not a screen"#, r#""Score" is not a widget"#];
    assert_says(&messages(ui.take_problems()), &expected);
}

#[test]
fn asking_and_planning_ahead_are_not_mistakes() {
    let mut ui = hud();
    assert_eq!(ui.find("Scroe"), None);
    assert_eq!(ui.find_all("Scroe"), []);
    assert_eq!(ui.node("Scroe"), None);
    assert_eq!(ui.rect("Scroe"), None);
    assert!(!ui.screen_visible("Puase"));
    ui.destroy("Toast");
    ui.set_text("Points", "in no row yet");
    for later in ["Boss", "Enemy 2", "Enemy B", "Shire", "Row", "Scores"] {
        ui.on_click(later, |_, _| {});
    }
    put(&mut ui, "Scores", UINode::button(""));
    assert_eq!(ui.take_problems(), []);
}

#[test]
fn a_mistyped_image_is_reported_once_whether_or_not_anything_is_drawn() {
    let mut ui = Harness::new();
    ui.set_texture("coin", [1, 1], vec![255; 4]).unwrap();
    put(&mut ui, "Icon", UINode::sprite("coin"));
    ui.set_image("Icon", "cion");
    ui.settle();
    assert_says(&messages(ui.take_problems()), &[r#""cion"; did you mean "coin"?"#]);
    ui.assert_no_problems();
}

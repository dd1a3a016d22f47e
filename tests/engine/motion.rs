//! Transitions, entrances, exits, glides, and tweens of several steps.

use std::time::Duration;

use serde_json::json;

use crate::support::*;

const SECOND: Duration = Duration::from_secs(1);

fn linear() -> UITransition {
    UITransition::default().duration(1.0).ease(Ease::Linear)
}

/// A UI that has drawn a frame with `element` in it. Nothing moves before that.
fn showing(element: Element) -> Harness {
    let mut ui = sized(400.0, 400.0);
    ui.spawn(element);
    ui.exact_draw_list();
    ui
}

/// Lets time pass as in a game, which draws between one change and the next.
fn play(ui: &mut Harness, seconds: f64) {
    ui.draw_list();
    ui.wait(seconds);
    ui.draw_list();
}

#[test]
fn a_change_takes_at_once_and_is_drawn_on_its_way() {
    let mut ui = showing(Element::new("Box", block([0.0, 0.0, 50.0, 50.0])).with(linear()));
    ui.set_field("Box", "UINode", "x", &json!(100)).unwrap();
    assert_eq!(ui.node("Box").unwrap().x, 100.0);
    play(&mut ui, 0.5);
    assert_near([rect(&mut ui, "Box")[0]], [50.0], 0.1);

    ui.set_field("Box", "UINode", "x", &json!(0)).unwrap();
    play(&mut ui, 0.5);
    assert_near([rect(&mut ui, "Box")[0]], [25.0], 0.1);
    play(&mut ui, 0.6);
    assert_eq!(rect(&mut ui, "Box")[0], 0.0);
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn colours_are_drawn_on_their_way_when_the_theme_switches() {
    let mut ui = scene(
        r#"{"uiThemes": {"day": {"--fill": "white"}, "night": {"--fill": "black"}}, "entities": [{"name": "Box", "components": {
        "UINode": {"kind": "panel", "text": "", "w": 50, "h": 50, "opacity": 1, "bg": "var(--fill)"}, "UITransition": {"duration": 1}}}]}"#,
    );
    ui.exact_draw_list();
    ui.set_theme("night").unwrap();
    play(&mut ui, 0.1);
    assert!(paints_again(&mut ui));
    play(&mut ui, 1.0);
    assert!(!paints_again(&mut ui));
    assert_eq!(pixel(&ui.picture(), 40, 40), [0, 0, 0, 255]);
}

fn paints_again(ui: &mut Harness) -> bool {
    let before = ui.stats().painted;
    play(ui, 0.05);
    ui.stats().painted > before
}

#[test]
fn an_exit_finishes_before_removal_and_takes_no_presses() {
    let leaving = linear().exit(GroupLook::default().offset([100.0, 0.0]));
    let mut ui = showing(Element::new("Toast", button([0.0, 0.0, 200.0, 50.0])).with(leaving));
    let toast = ui.find("Toast").unwrap();
    ui.destroy("Toast");
    play(&mut ui, 0.5);
    assert_near([ui.rect(toast).unwrap().x], [50.0], 0.1);
    assert_eq!((ui.find("Toast"), ui.hit_entity([100.0, 25.0])), (None, None));
    play(&mut ui, 0.6);
    assert_eq!(ui.entity_count(), 0);
    assert_eq!(events(&mut ui, UiEventKind::TransitionEnded)[0].name, "Toast");
}

#[test]
fn a_whole_screen_slides_and_scales_in_and_out() {
    let away = GroupLook::default().offset([0.0, 100.0]).scale(0.5);
    let screen =
        Element::screen("Menu", UIScreen::default().visible(false)).with(linear().enter(away.clone()).exit(away));
    let mut ui = showing(screen.child(Element::new("Card", block([100.0, 100.0, 200.0, 200.0]))));
    ui.show_screen("Menu");
    play(&mut ui, 0.5);
    assert_near(rect(&mut ui, "Card"), [125.0, 175.0, 150.0, 150.0], 0.1);
    play(&mut ui, 0.6);
    assert_eq!(rect(&mut ui, "Card"), [100.0, 100.0, 200.0, 200.0]);

    ui.hide_screen("Menu");
    play(&mut ui, 0.5);
    assert_near(rect(&mut ui, "Card"), [125.0, 175.0, 150.0, 150.0], 0.1);
    play(&mut ui, 0.6);
    assert_eq!(ui.rect("Card"), None);
    ui.assert_no_problems();
}

const ROWS: &str = r#"{"uiData": {"list": ["a", "b", "c"]},
  "templates": [{"name": "Row", "components": {"UINode": {"kind": "panel", "w": 100, "h": 40, "followParent": true},
    "UITransition": {"duration": 1, "ease": "linear", "enter": {"offset": [100, 0]}, "exit": {}}}}],
  "entities": [{"name": "List", "components": {"UINode": {"kind": "panel", "x": 0, "y": 0, "w": 100, "h": 300},
    "UIContainer": {"gap": 0}, "UIRepeat": {"items": "list", "key": "item", "template": "Row"}}}]}"#;

#[test]
fn rows_glide_enter_and_leave() {
    let mut ui = scene(ROWS);
    ui.exact_draw_list();
    let before: Vec<_> = ui.children("List").collect();
    ui.set_data("list", &["c", "b", "a", "d"]).unwrap();
    play(&mut ui, 0.25);
    let new = ui.children("List").last().unwrap();
    let places = [before[0], before[2], new].map(|row| ui.rect(row).unwrap());
    assert_near([places[0].y, places[1].y, places[2].x], [20.0, 60.0, 75.0], 0.1);

    play(&mut ui, 1.0);
    ui.set_data("list", &["a", "d"]).unwrap();
    play(&mut ui, 0.5);
    assert!(ui.rect(before[2]).is_some());
    play(&mut ui, 0.6);
    play(&mut ui, 1.1);
    assert_eq!((ui.rect(before[2]), ui.rect(before[0]).unwrap().y, ui.entity_count()), (None, 0.0, 3));
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn with_reduced_motion_nothing_slides() {
    let mut ui = scene(ROWS);
    ui.set_reduced_motion(true);
    ui.exact_draw_list();
    let first = ui.children("List").next().unwrap();
    ui.set_data("list", &["d", "b", "c", "a"]).unwrap();
    ui.animate("List", &Tween::new(SECOND).to("x", 30)).unwrap();
    play(&mut ui, 0.1);
    let new = ui.children("List").next().unwrap();
    assert_eq!([ui.rect(first).unwrap().y, ui.rect(new).unwrap().x], [120.0, 30.0]);
}

#[test]
fn a_tween_has_delays_steps_a_stagger_and_an_end() {
    let children = ["A", "B"].map(|name| Element::new(name, block([0.0, 0.0, 10.0, 10.0])));
    let mut ui = showing(children.into_iter().fold(Element::group("Group"), Element::child));
    let step = |x: u32| Tween::new(SECOND).to("x", x).ease(Ease::Linear);
    let id =
        ui.animate("Group", &step(100).delay(SECOND).then(step(50).to("bg", "red")).stagger(SECOND / 2).children());
    ui.on_tween_end(id.unwrap(), |ui, is_finished| ui.set_data("finished", &is_finished).unwrap());
    for expected in [[0.0, 0.0], [100.0, 50.0], [50.0, 75.0]] {
        ui.wait(1.0);
        assert_near(["A", "B"].map(|name| ui.node(name).unwrap().x), expected, 0.1);
        assert_eq!(ui.data("finished"), None);
    }
    ui.wait(0.6);
    assert_eq!(ui.data("finished"), Some(&json!(true)));
    assert_eq!(ui.node("B").unwrap().bg, "red".parse().unwrap());
}

#[test]
fn a_tween_that_is_cut_short_says_so() {
    let endings: [fn(&mut Ui, TweenId); 4] = [
        |ui, id| ui.cancel_tween(id),
        |ui, _| _ = ui.stop("Box"),
        |ui, _| _ = ui.destroy("Box"),
        |ui, _| _ = ui.animate("Box", &Tween::new(SECOND).to("x", 5)),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut ui = showing(Element::new("Box", block([0.0, 0.0, 10.0, 10.0])));
        let id = ui.animate("Box", &Tween::new(SECOND).to("x", 100)).unwrap();
        ui.on_tween_end(id, |ui, is_finished| ui.set_data("finished", &is_finished).unwrap());
        end(&mut ui, id);
        ui.wait(0.1);
        assert_eq!(ui.data("finished"), Some(&json!(false)), "{index}");
    }
}

#[test]
fn a_step_with_nothing_to_move_still_takes_its_time() {
    let mut ui = showing(Element::new("Box", block([0.0, 0.0, 10.0, 10.0])));
    let id = ui.animate("Box", &Tween::new(SECOND).to("x", 100).then(Tween::new(SECOND))).unwrap();
    ui.on_tween_end(id, |ui, _| _ = ui.destroy("Box"));
    ui.wait(1.5);
    assert!(ui.find("Box").is_some());
    ui.wait(0.6);
    assert_eq!(ui.find("Box"), None);
}

//! No event is lost without a word.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use crate::support::*;

fn list(list: UIList) -> Harness {
    let mut ui = sized(400.0, 400.0);
    ui.add_template(Element::new("Row", UINode::label("unfilled")));
    ui.spawn(Element::new("List", block([0.0, 0.0, 400.0, 400.0])).with(list.template("Row")));
    ui
}

fn fill(ui: &mut Ui, event: UiEvent) {
    if event.kind == UiEventKind::RowShown {
        assert!(ui.set_text(event.source.unwrap(), "filled"));
    }
}

#[track_caller]
fn assert_filled(ui: &mut Ui) {
    ui.settle();
    let rows = ui.find_all("Row");
    assert!(rows.len() >= 10);
    assert!(rows.into_iter().all(|row| ui.node(row).unwrap().text == "filled"));
}

#[test]
fn rows_that_are_filled_from_events_are_never_drawn_unfilled() {
    let mut ui = list(UIList::default().count(100_000));
    for frame in 0..5 {
        ui.modify("List", |scroll: &mut UIScroll| scroll.y = f64::from(frame) * 5000.0);
        ui.take_events().into_iter().for_each(|event| fill(&mut ui, event));
        assert_filled(&mut ui);
    }
}

#[test]
fn a_loop_over_next_event_hears_of_the_rows_that_it_causes() {
    let mut ui = list(UIList::default());
    put(&mut ui, "Load", button([0.0, 0.0, 9.0, 9.0]));
    ui.fire("Load");
    while let Some(event) = ui.next_event() {
        if event.name == "Load" {
            ui.modify("List", |list: &mut UIList| list.count = 50);
        }
        fill(&mut ui, event);
    }
    assert_filled(&mut ui);
}

#[test]
fn more_rows_than_the_queue_holds_are_all_announced() {
    let mut ui = list(UIList::default().count(5000).columns(50).row_height(4.0));
    ui.take_events().into_iter().for_each(|event| fill(&mut ui, event));
    assert_eq!(ui.find_all("Row").len(), 5000);
    assert_filled(&mut ui);
    assert_eq!(ui.take_problems(), []);
}

#[test]
fn a_game_that_takes_events_is_told_when_some_were_dropped() {
    let mut ui = Ui::new();
    put(&mut ui, "Go", UINode::button(""));
    (0..5000).for_each(|_| _ = ui.fire("Go"));
    assert_eq!(ui.take_problems(), [], "a game with only handlers has lost nothing");
    assert_eq!(ui.take_events().len(), 4096);
    assert_says(&messages(ui.take_problems()), &["events were dropped"]);
}

#[test]
fn handlers_go_on_after_one_has_panicked() {
    let (mut ui, mut calls) = (Harness::new(), 0);
    put(&mut ui, "Go", UINode::button("Go"));
    ui.on_click("Go", move |ui, _| {
        calls += 1;
        assert!(calls > 1, "the game's own fault");
        ui.set_text("Go", "Again");
    });
    assert!(catch_unwind(AssertUnwindSafe(|| ui.click("Go"))).is_err());
    ui.click("Go");
    assert_eq!(ui.text("Go"), "Again");
}

#[test]
fn a_tween_keeps_a_slider_in_its_range() {
    let mut ui = Ui::new();
    ui.spawn(Element::group("Volume").with(UISlider::default()));
    ui.tween("Volume", "UISlider.value".parse().unwrap(), 7.0, Duration::ZERO, Ease::Linear);
    assert_eq!(ui.value("Volume"), Some(1.0.into()));
}

#[test]
fn an_entrance_plays_each_time_its_screen_or_element_shows() {
    let mut ui = scene(
        r#"{"uiClips": [{"name": "in", "duration": 1, "tracks": [{"prop": "x", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": 100}]}]}],
        "entities": [{"name": "Menu", "components": {"UIScreen": {"visible": false}}, "children": [
            {"name": "Entrance", "components": {"UINode": {}, "UIAnimator": {"clip": "in", "restartOnShow": true}}},
            {"name": "Plain", "components": {"UINode": {}, "UIAnimator": {"clip": "in"}}}]}]}"#,
    );
    ui.wait(2.0);
    ui.show_screen("Menu");
    assert_eq!(rect(&mut ui, "Entrance")[0], 0.0);
    ui.wait(0.25);
    assert_eq!(rect(&mut ui, "Entrance")[0], 25.0);
    assert_eq!(rect(&mut ui, "Plain")[0], 100.0);

    ui.hide("Entrance");
    ui.wait(2.0);
    ui.show("Entrance");
    ui.wait(0.5);
    assert_eq!(rect(&mut ui, "Entrance")[0], 50.0);
}

//! How presses are dispatched.

use std::sync::mpsc;

use crate::support::*;

/// A handler that adds `mark` to the label named "log".
fn logs(mark: &'static str) -> impl FnMut(&mut Ui, &UiEvent) + Send {
    move |ui, _| _ = ui.edit("log", |log| log.text = format!("{}{mark}", log.text).into())
}

fn with_a_log() -> Harness {
    let mut ui = Harness::new();
    put(&mut ui, "log", UINode::label(""));
    put(&mut ui, "Go", button([0.0, 0.0, 100.0, 100.0]));
    ui
}

#[test]
fn a_press_runs_on_the_way_down_and_a_click_on_the_way_up() {
    let mut ui = with_a_log();
    ui.on_click("Go", logs("replaced "));
    ui.on_click("Go", logs("click "));
    ui.on_press("Go", logs("press "));
    ui.on_pointer("Go", logs("pointer"));
    ui.input(Input::mouse(Phase::Down, [10.0, 10.0]));
    assert_eq!(ui.text("log"), "press ");
    ui.input(Input::mouse(Phase::Up, [10.0, 10.0]));
    assert_eq!(ui.text("log"), "press click pointer");
    let kinds: Vec<_> = ui
        .take_events()
        .iter()
        .map(|event| event.kind)
        .filter(|kind| matches!(kind, UiEventKind::Pressed | UiEventKind::Released | UiEventKind::Clicked))
        .collect();
    assert_eq!(kinds, [UiEventKind::Pressed, UiEventKind::Released, UiEventKind::Clicked]);
}

#[test]
fn a_panel_is_click_through_until_it_has_a_press_handler_and_never_clicks() {
    let mut ui = with_a_log();
    put(&mut ui, "Backdrop", block([0.0, 0.0, 1.0, 1.0]));
    ui.on_click("Backdrop", logs("never"));
    assert_eq!(ui.hit_test([10.0, 10.0]), Some("Go"));
    ui.on_press("Backdrop", logs("press"));
    ui.click("Backdrop");
    assert_eq!((ui.hit_test([10.0, 10.0]),), (Some("Backdrop"),));
    assert_eq!(ui.text("log"), "press");
    ui.remove_handlers("Backdrop");
    assert_eq!(ui.hit_test([10.0, 10.0]), Some("Go"));
}

#[test]
fn a_button_inside_a_button_fires_alone() {
    let mut ui = with_a_log();
    ui.spawn_in("Go", Element::new("Inner", button([10.0, 10.0, 20.0, 20.0]))).unwrap();
    ui.on_press("Go", logs("outer"));
    ui.on_click("Inner", logs("inner"));
    ui.click("Inner");
    assert_eq!(ui.text("log"), "inner");
}

#[test]
fn a_pointer_handler_is_told_where_through_transforms() {
    let mut ui = Harness::new();
    put(&mut ui, "Pad", block([100.0, 100.0, 200.0, 200.0]).rotation(90.0));
    let (sender, events) = mpsc::channel();
    ui.on_pointer("Pad", move |_, event| sender.send(event.clone()).unwrap());
    ui.click_at([250.0, 120.0]);
    let event = events.try_recv().unwrap();
    assert_eq!((event.position, event.pointer), (Vec2::new(250.0, 120.0), Some(PointerId::Mouse)));
    assert_near(event.local.into(), [0.1, 0.25], 1e-5);
}

#[test]
fn a_press_belongs_to_where_it_began() {
    let mut ui = with_a_log();
    let (on, off) = ([10.0, 10.0], [500.0, 500.0]);
    let mut taken = |steps: [(Phase, [f32; 2]); 3]| steps.map(|(phase, at)| ui.input(Input::mouse(phase, at)));
    assert_eq!(taken([(Phase::Down, on), (Phase::Move, off), (Phase::Up, off)]), [true; 3]);
    assert_eq!(taken([(Phase::Down, off), (Phase::Move, on), (Phase::Up, on)]), [false; 3]);
    assert_eq!(taken([(Phase::Move, off), (Phase::Move, on), (Phase::Move, [f32::NAN; 2])]), [false, true, false]);
    assert!(clicks(&mut ui).is_empty());
}

#[test]
fn hits_follow_a_fills_corners_but_not_a_sprites() {
    let mut ui = with_a_log();
    ui.edit("Go", |go| go.corner_radius = 50.0);
    assert_eq!(ui.hit_test([5.0, 5.0]), None);
    ui.set_texture("skin", [1, 1], CLEAR).unwrap();
    ui.set_image("Go", "skin");
    assert_eq!(ui.hit_test([5.0, 5.0]), Some("Go"));
}

#[test]
fn fire_needs_no_pointer_and_a_click_goes_by_the_current_name() {
    let mut ui = with_a_log();
    ui.on_click("Start", logs("start "));
    assert!(ui.fire("Start") && !ui.fire("Go"));
    let go = ui.find("Go").unwrap();
    ui.edit_world(|world| world.entry(go).unwrap().add_component(Name("Start".into())));
    ui.click("Start");
    assert_eq!(ui.text("log"), "start start ");
}

#[test]
fn a_handler_may_fire_itself_destroy_its_button_or_load_a_scene() {
    let mut ui = with_a_log();
    ui.on_press("Go", |ui, event| _ = ui.destroy(event.entity.unwrap()));
    ui.on_click("Go", |ui, _| _ = ui.fire("Go"));
    ui.click("Go");
    assert!(ui.find("Go").is_none() && ui.fire("Go"));

    let mut ui = with_a_log();
    ui.on_click("Go", |ui, _| ui.load(ui.to_scene()));
    ui.on_pointer("Go", logs("stale"));
    ui.click("Go");
    assert!(!ui.fire("Go"), "loading clears the handlers");
    assert_eq!(ui.text("log"), "");
}

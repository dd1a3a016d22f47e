//! Clips and animators.

use std::time::Duration;

use crate::support::*;

fn sliding() -> Harness {
    let mut ui = Harness::new();
    let clip = UIClip::new("once", 2.0).track("", Prop::X, [(0.5, 0.0), (1.5, 100.0)]).track(
        "part",
        Prop::COLOR_G,
        [(0.0, 1.0), (2.0, 0.0)],
    );
    ui.add_clip(UIClip { name: "loop".into(), ..clip.clone().looping() });
    ui.add_clip(clip);
    let part = || Element::new("part", UINode::label("·"));
    let widget = Element::new("widget", UINode::panel()).child(part()).child(Element::group("").child(part()));
    ui.spawn(Element::screen("HUD", UIScreen::new()).child(widget));
    ui.spawn(part());
    ui
}

fn x_after(ui: &mut Harness, seconds: f64) -> f32 {
    ui.wait(seconds);
    ui.node("widget").unwrap().x
}

#[test]
fn keys_are_sampled_linearly_and_a_clip_ends_at_its_last() {
    let mut ui = sliding();
    ui.play("widget", "once");
    assert_eq!([0.25, 0.5, 0.25].map(|seconds| x_after(&mut ui, seconds)), [0.0, 25.0, 50.0]);
    let greens: Vec<_> = ui
        .entities()
        .filter(|entity| ui.name(*entity) == Some("part"))
        .map(|part| ui.node(part).unwrap().color.g)
        .collect();
    assert_eq!(greens, [0.5, 0.5, 1.0], "every descendant of the name, and no other");
    ui.draw_list();
    assert_eq!(ui.next_frame(), Some(Duration::ZERO));
    assert_eq!(x_after(&mut ui, 9.0), 100.0);
    ui.exact_draw_list();
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn stop_freezes_play_restarts_and_speed_may_be_negative() {
    let mut ui = sliding();
    ui.play("widget", "loop");
    assert_eq!(x_after(&mut ui, 3.0), 50.0);
    ui.stop("widget");
    assert_eq!((x_after(&mut ui, 0.3), ui.animator("widget").unwrap().time), (50.0, 1.0));
    ui.play("widget", "loop");
    assert_eq!(x_after(&mut ui, 0.75), 25.0);
    ui.edit_animator("widget", |animator| animator.speed = -2.0);
    assert_eq!(x_after(&mut ui, 0.75), 75.0);
}

#[test]
fn time_runs_on_for_a_hidden_screen_and_does_not_drift() {
    let mut ui = sliding();
    ui.play("widget", "loop");
    (0..20_000).for_each(|_| ui.wait(0.01));
    ui.hide_screen("HUD");
    ui.wait(1.0);
    ui.show_screen("HUD");
    assert_near([rect(&mut ui, "widget")[0]], [560.0], 0.02);
}

#[test]
fn an_unknown_clip_is_reported_with_a_suggestion() {
    let mut ui = sliding();
    ui.play("widget", "lop");
    ui.wait(1.0);
    assert_says(&messages(ui.take_problems()), &["widget", "\"lop\"", "did you mean \"loop\""]);
}

use super::*;

fn map() -> Harness {
    let mut ui = sized(300.0, 200.0);
    let towns = [("Near", 100.0), ("Far", 900.0)]
        .map(|(name, at)| Element::new(name, button([at, at, 40.0, 40.0]).follow_parent(true)));
    let land = Element::new("Land", block([0.0, 0.0, 1000.0, 1000.0])).children(towns);
    ui.spawn(widget("Map", [0.0, 0.0, 300.0, 200.0], UIPanZoom::default()).child(land));
    ui
}

#[test]
fn a_drag_pans_and_does_not_click_what_it_began_on() {
    let mut ui = map();
    drag_through(&mut ui, &[[120.0, 120.0], [100.0, 100.0], [70.0, 90.0]]);
    assert_eq!((rect(&mut ui, "Near"), clicks(&mut ui).len()), ([50.0, 70.0, 40.0, 40.0], 0));
    drag_through(&mut ui, &[[10.0, 10.0], [290.0, 190.0]]);
    assert_eq!(rect(&mut ui, "Land")[..2], [0.0; 2], "the child stays in sight");
    ui.click("Near");
    assert_eq!(clicks(&mut ui), ["Near"]);
}

#[test]
fn the_wheel_and_a_pinch_zoom_about_where_they_are() {
    let mut ui = map();
    ui.scroll("Near", -400.0);
    assert_near(rect(&mut ui, "Near"), [80.0, 80.0, 80.0, 80.0], 0.1);
    let fingers =
        |phase, reach: f32| [(1, -reach), (2, reach)].map(|(id, by)| Input::touch(id, phase, [120.0 + by, 120.0]));
    ui.send(fingers(Phase::Down, 100.0));
    ui.send(fingers(Phase::Move, 75.0));
    assert_near(rect(&mut ui, "Near"), [90.0, 90.0, 60.0, 60.0], 0.1);
    ui.send(fingers(Phase::Up, 75.0));
    assert_eq!(changes(&mut ui).last(), Some(&1.5.into()));
}

#[test]
fn it_follows_focus_and_zooms_by_triggers_and_screen_readers() {
    let mut ui = map();
    ui.focus("Near");
    ui.pad(PadButton::DpadDown);
    ui.wait(1.0);
    let [x, y, ..] = rect(&mut ui, "Far");
    assert!(ui.focused_name() == Some("Far") && (0.0..260.0).contains(&x) && (0.0..160.0).contains(&y), "{x}, {y}");
    ui.tilt(PadAxis::RightTrigger, 1.0);
    assert!(request_with(&mut ui, Action::Increment, "Map", None));
    assert_near([rect(&mut ui, "Far")[2]], [62.5], 0.1);
    ui.assert_no_problems();
}

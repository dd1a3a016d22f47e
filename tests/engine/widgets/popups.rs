use super::*;

fn dropdown(y: f32) -> Harness {
    let mut ui = sized(300.0, 400.0);
    put(&mut ui, "Under", button([0.0, 0.0, 300.0, 399.0]).opacity(0.0));
    let options = ["Low", "Medium", "High", "Max"].map(SmolStr::new);
    let clip = Element::new("", placed(UINode::label(""), [0.0, y, 200.0, 50.0])).with(UIGroup::default().clip(true));
    ui.spawn(clip.child(widget("Quality", [0.0; 4], UIDropdown::default().options(options))));
    ui
}

#[test]
fn a_list_opens_outside_clips_and_a_press_elsewhere_only_closes_it() {
    let mut ui = dropdown(0.0);
    let closed = ui.entity_count();
    ui.click("Quality");
    ui.click_at([50.0, 160.0]);
    assert_eq!((changes(&mut ui), ui.text("Quality")), (vec![2.0.into()], "High"));
    ui.click("Quality");
    ui.take_events();
    ui.click_at([280.0, 380.0]);
    assert_eq!((clicks(&mut ui).len(), ui.entity_count()), (0, closed));

    ui.click("Quality");
    ui.hide("Quality");
    ui.settle();
    assert_eq!(ui.entity_count(), closed);
}

#[test]
fn a_list_opens_upward_where_there_is_no_room_below() {
    let mut ui = dropdown(350.0);
    ui.click("Quality");
    swipe(&mut ui, &[[50.0, 320.0]]);
    lift(&mut ui, [50.0, 320.0]);
    assert_eq!(ui.text("Quality"), "Max");
}

#[test]
fn options_are_chosen_by_keys_pads_and_screen_readers() {
    let mut ui = dropdown(0.0);
    ui.focus("Quality");
    ["Enter", "ArrowDown", "Escape", "Space", "End", "ArrowUp", "Enter", "Enter"]
        .into_iter()
        .for_each(|key| ui.key(key));
    ui.type_text("m");
    [Navigation::Press, Navigation::Release].into_iter().for_each(|it| ui.navigate(it));
    assert_eq!((changes(&mut ui), ui.focused_name()), (vec![2.0.into(), 3.0.into()], Some("Quality")));
    assert!(request_with(&mut ui, Action::Expand, "Quality", None));
    assert_says(
        &Listener::new(&mut ui).outline(false).join("\n"),
        &["ComboBox Quality", "ListBoxOption High", "*ListBoxOption Max"],
    );
    assert_eq!(ui.set_value("Quality", "Low").map(|_| ui.text("Quality")), Ok("Low"));
}

#[test]
fn a_tooltip_waits_stays_in_view_and_takes_no_presses() {
    let mut ui = sized(300.0, 200.0);
    ui.add_template(Element::new("Tip", button([0.0, 0.0, 100.0, 30.0])));
    ui.spawn(
        Element::new("Icon", button([0.0, 0.0, 20.0, 20.0])).with(UITooltip::default().text("Help").template("Tip")),
    );
    let shows = |ui: &mut Harness| (ui.settle(), ui.rect("Tip").map(<[f32; 4]>::from)).1;
    ui.hover("Icon");
    ui.wait(0.4);
    ui.draw_list();
    assert_eq!((shows(&mut ui), ui.next_frame().map(|wait| wait.as_millis())), (None, Some(100)));
    ui.wait(0.1);
    assert_eq!(
        (shows(&mut ui), ui.text("Tip").to_owned(), ui.hit_test([50.0, 40.0])),
        (Some([0.0, 26.0, 100.0, 30.0]), "Help".into(), None)
    );
    ui.click("Icon");
    ui.wait(1.0);
    assert_eq!(shows(&mut ui), None);

    ui.send([Input::mouse(Phase::Leave, [0.0; 2])]);
    ui.take_events();
    swipe(&mut ui, &[[9.0, 9.0]]);
    ui.wait(0.5);
    assert!(shows(&mut ui).is_some());
    lift(&mut ui, [9.0, 9.0]);
    assert_eq!((shows(&mut ui), clicks(&mut ui).len()), (None, 0));
    ui.key("Tab");
    ui.settle();
    ui.wait(0.5);
    assert!(shows(&mut ui).is_some());
}

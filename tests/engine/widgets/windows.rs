//! Windows and tabs.

use super::*;

fn desktop() -> Harness {
    let mut ui = sized(800.0, 600.0);
    for (name, x) in [("Map", 100.0), ("Log", 200.0)] {
        let content = Element::new(format!("In {name}"), button([10.0, 10.0, 60.0, 30.0]).follow_parent(true));
        ui.spawn(widget(name, [x, x, 300.0, 200.0], UIWindow::default().title(name).closable(true)).child(content));
    }
    ui
}

#[test]
fn a_window_moves_and_resizes_inside_the_view() {
    let mut ui = desktop();
    drag_through(&mut ui, &[[250.0, 180.0], [280.0, 200.0], [300.0, 230.0]]);
    assert_eq!(rect(&mut ui, "Log"), [250.0, 250.0, 300.0, 200.0]);
    swipe(&mut ui, &[[545.0, 445.0], [600.0, 445.0], [645.0, 465.0]]);
    lift(&mut ui, [645.0, 465.0]);
    assert_eq!(rect(&mut ui, "Log"), [250.0, 250.0, 400.0, 220.0]);
    drag_through(&mut ui, &[[250.0, 400.0], [790.0, 400.0]]);
    assert_eq!(rect(&mut ui, "Log"), [530.0, 250.0, 120.0, 220.0], "it has a least size");
    drag_through(&mut ui, &[[550.0, 230.0], [-900.0, -900.0]]);
    assert_eq!(rect(&mut ui, "Log"), [0.0, 34.0, 120.0, 220.0]);

    ui.set_view(View::new(320.0, 250.0));
    assert_eq!(rect(&mut ui, "Map"), [20.0, 50.0, 300.0, 200.0]);
    ui.assert_no_problems();
}

#[test]
fn a_window_comes_to_the_front_and_closes() {
    let mut ui = desktop();
    ui.set_data("isOpen", &true).unwrap();
    ui.insert("Map", UIBind::new("value", "isOpen"));
    ui.click("In Map");
    ui.take_events();
    ui.click_at([230.0, 220.0]);
    assert!(!clicks(&mut ui).contains(&"In Log".into()), "the button of the other window is covered");
    ui.click_at([383.0, 83.0]);
    assert_eq!((ui.rect("In Map"), ui.data("isOpen")), (None, Some(&false.into())));
    ui.focus("In Log");
    ui.pad(PadButton::East);
    assert_eq!(ui.rect("Log"), None);
}

#[test]
fn a_pad_moves_a_window_by_its_title_bar() {
    let mut ui = desktop();
    ui.hide("Map");
    ui.focus("In Log");
    [PadButton::DpadUp, PadButton::South, PadButton::DpadRight, PadButton::DpadDown, PadButton::East]
        .into_iter()
        .for_each(|it| ui.pad(it));
    assert_eq!(rect(&mut ui, "Log"), [216.0, 216.0, 300.0, 200.0]);
    assert_says(
        &Listener::new(&mut ui).outline(false).join("\n"),
        &["Dialog Log", "TitleBar", "Button Close", "Splitter Resize"],
    );
}

#[test]
fn a_window_follows_the_pointer_in_a_mirrored_container() {
    let mut ui = sized(800.0, 600.0);
    let room = widget("", [0.0, 0.0, 1.0, 1.0], UIContainer::default().layout(model::Flow::Absolute));
    ui.spawn(room.child(widget("Log", [100.0, 100.0, 300.0, 200.0], UIWindow::default())));
    read_right_to_left(&mut ui);
    drag_through(&mut ui, &[[500.0, 80.0], [450.0, 80.0]]);
    assert_eq!(rect(&mut ui, "Log"), [350.0, 100.0, 300.0, 200.0]);
    drag_through(&mut ui, &[[350.0, 200.0], [330.0, 200.0]]);
    assert_eq!(rect(&mut ui, "Log"), [330.0, 100.0, 320.0, 200.0]);
}

#[test]
fn tabs_show_one_page_and_switch_every_way() {
    let mut ui = sized(400.0, 300.0);
    let pages = ["Bag", "Map", "Log"];
    ui.spawn(widget("Tabs", [0.0; 4], UITabs::default().options(words(pages)).pages(words(pages))));
    pages.into_iter().for_each(|name| _ = put(&mut ui, name, button([0.0, 100.0, 200.0, 50.0])));
    let shown = |ui: &mut Harness| pages.into_iter().filter(|name| ui.rect(*name).is_some()).collect::<String>();
    assert_eq!(shown(&mut ui), "Bag");
    ui.click("Tabs");
    assert_eq!(shown(&mut ui), "Map");
    ui.focus("Map");
    ui.pad(PadButton::RightBumper);
    assert_eq!((shown(&mut ui), ui.focused_name()), ("Log".into(), Some("Tabs")));
    ui.pad(PadButton::RightBumper);
    ui.key("ArrowRight");
    assert_eq!(changes(&mut ui), [1.0, 2.0, 0.0, 1.0].map(WidgetValue::Number));
    assert_says(&Listener::new(&mut ui).outline(false).join("\n"), &["TabList", "Tab Bag"]);

    read_right_to_left(&mut ui);
    ui.pad(PadButton::RightBumper);
    assert_eq!(shown(&mut ui), "Bag");
    ui.assert_no_problems();
}

//! The AccessKit tree, read through the library that its platform adapters use.

use accesskit::Action;

use crate::support::accessibility::{Listener, request_with};
use crate::support::*;

fn request(ui: &mut Ui, action: Action, name: &str) -> bool {
    request_with(ui, action, name, None)
}

fn menu() -> Harness {
    let mut ui = sized(400.0, 300.0);
    ui.spawn(Element::screen("HUD", UIScreen::new()).children([
        Element::new("Score", UINode::label("12 gems")),
        Element::new("Decoration", UINode::sprite("")),
        Element::new("Portrait", UINode::sprite("").accessible_label("The keeper")),
        Element::new("Pause", button([10.0, 20.0, 30.0, 40.0]).accessible_label("Pause the game")),
        Element::new("Buy", UINode::button("Buy")).child(Element::new("Price", UINode::label("5"))),
        Element::new("Bag", UINode::button("")),
    ]));
    ui.spawn(
        Element::screen("Paused", UIScreen::new().modal(true).visible(false))
            .child(Element::new("Go", UINode::button("Resume"))),
    );
    ui
}

#[test]
fn the_tree_has_roles_names_bounds_and_focus() {
    let mut ui = menu().with_view(View::new(400.0, 300.0).dpr(2.0));
    ui.key("Tab");
    let listener = Listener::new(&mut ui);
    let said = [
        "Window Game",
        " Group HUD",
        "  Label 12 gems",
        "  Image The keeper",
        "  *Button Pause the game",
        "  Button Buy 5",
        "  Button Bag",
    ];
    assert_eq!(listener.outline(false), said);
    assert!(listener.outline(true)[4].ends_with("[20.0, 40.0, 80.0, 120.0]"));
}

#[test]
fn actions_work_buttons_that_are_within_reach() {
    let mut ui = menu();
    let mut listener = Listener::new(&mut ui);
    ui.on_click("Pause", |ui, _| _ = ui.show_screen("Paused"));
    assert!(!request(&mut ui, Action::Click, "Go") && !request(&mut ui, Action::Click, "Score"));
    assert!(request(&mut ui, Action::Focus, "Bag") && ui.focused_name() == Some("Bag"));
    assert!(request(&mut ui, Action::Click, "Pause") && !request(&mut ui, Action::Click, "Buy"));
    listener.catch_up(&mut ui);
    assert_eq!(listener.outline(false), ["Window Game", " Dialog Paused", "  *Button Resume"]);
}

#[test]
fn an_update_holds_only_what_changed() {
    let mut ui = menu();
    (0..500).for_each(|index| _ = put(&mut ui, "", UINode::label(index.to_string())));
    let mut listener = Listener::new(&mut ui);
    ui.edit("Score", |node| node.color = Color::BLACK);
    assert_eq!(listener.catch_up(&mut ui), 0);
    ui.set_text("Price", "8");
    ui.draw_list();
    assert_eq!(listener.catch_up(&mut ui), 1);
    assert!(listener.outline(false).contains(&"  Button Buy 8".into()));
}

#[test]
fn what_is_on_a_surface_is_told_where_it_has_moved_to() {
    let mut ui = sized(300.0, 300.0);
    let go = Element::new("Go", UINode::button("Go"));
    ui.spawn(
        Element::group("Terminal").with(UISurface::default().size([100.0, 60.0])).with(Transform::default()).child(go),
    );
    let mut listener = Listener::new(&mut ui);
    let before = listener.outline(true);
    ui.modify("Terminal", |it: &mut Transform| it.position[0] = 80.0);
    listener.catch_up(&mut ui);
    assert_ne!(listener.outline(true), before);
    assert_eq!(listener.outline(true), Listener::new(&mut ui).outline(true));
}

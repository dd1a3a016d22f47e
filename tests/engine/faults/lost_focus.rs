//! Focus never lands on what is covered, and goes on from where it was.

use crate::support::*;

fn shop(focused: &str) -> Harness {
    let mut ui = sized(400.0, 400.0);
    let rows = (0..7).map(|index| Element::new(format!("Row {index}"), UINode::button("Buy").size(0.0, 40.0)));
    ui.spawn(Element::new("Shop", UINode::label("")).with(UIContainer::vstack(4.0)).children(rows));
    ui.focus(focused);
    ui
}

#[test]
fn keys_go_on_from_a_control_that_was_destroyed_or_hidden() {
    let moves = [
        ("Row 3", Navigation::Down, "Row 4"),
        ("Row 3", Navigation::Up, "Row 2"),
        ("Row 3", Navigation::Next, "Row 4"),
        ("Row 3", Navigation::Previous, "Row 2"),
        ("Row 6", Navigation::Down, "Row 5"),
    ];
    for (gone, navigation, next) in moves {
        for is_destroyed in [true, false] {
            let mut ui = shop(gone);
            assert!(if is_destroyed { ui.destroy(gone) } else { ui.hide(gone) });
            ui.navigate(navigation);
            assert_eq!(ui.focused_name(), Some(next), "{navigation:?} from {gone}, destroyed: {is_destroyed}");
        }
    }
}

#[test]
fn focus_passes_over_what_no_pointer_could_reach() {
    let solid = |rect| Element::new("", block(rect)).with(UIGroup::default().solid(true));
    let covers = [
        (vec![solid([0.0, 0.0, 300.0, 200.0])], false),
        (vec![solid([0.0, 0.0, 70.0, 200.0]), solid([70.0, 0.0, 200.0, 200.0])], false),
        (vec![Element::new("", block([0.0, 0.0, 300.0, 200.0])).with(UIScroll::default())], false),
        (vec![solid([0.0, 0.0, 100.0, 200.0])], true),
        (vec![Element::new("", block([0.0, 0.0, 300.0, 200.0]))], true),
    ];
    for (index, (covers, is_in_reach)) in covers.into_iter().enumerate() {
        let mut ui = sized(640.0, 400.0);
        put(&mut ui, "Under", button([20.0, 20.0, 100.0, 40.0]));
        covers.into_iter().for_each(|cover| _ = ui.spawn(cover));
        put(&mut ui, "Start", button([400.0, 20.0, 100.0, 40.0]));
        for navigation in [Navigation::Left, Navigation::Next, Navigation::Previous] {
            ui.focus("Start");
            ui.navigate(navigation);
            assert_eq!(ui.focused_name() == Some("Under"), is_in_reach, "cover {index}, {navigation:?}");
        }
        assert_eq!(ui.focus("Under"), is_in_reach, "cover {index}");
    }
}

#[test]
fn focus_leaves_a_control_that_a_window_opens_over() {
    let mut ui = shop("Row 0");
    let window = Element::new("", block([0.0, 0.0, 400.0, 400.0])).with(UIGroup::default().solid(true));
    ui.spawn(window.child(Element::new("Close", UINode::button("Close"))));
    assert_eq!(ui.focused_name(), Some("Close"));
}

#[test]
fn a_row_that_is_scrolled_away_under_a_footer_can_still_be_reached() {
    let mut ui = shop("Row 1");
    ui.edit("Shop", |shop| shop.h = 88.0);
    ui.insert("Shop", UIScroll::default());
    ui.spawn(Element::new("", block([0.0, 108.0, 400.0, 292.0])).with(UIGroup::default().solid(true)));
    ui.navigate(Navigation::Down);
    assert_eq!(ui.focused_name(), Some("Row 2"));
}

#[test]
fn a_field_takes_focus_only_when_asked_to() {
    for (autofocus, expected) in [(false, "Send"), (true, "Chat")] {
        let mut ui = Harness::new();
        let field =
            Element::group("Chat").with(UITextField::default()).with(UINavigation::default().autofocus(autofocus));
        ui.spawn(
            Element::screen("", UIScreen::new().modal(true))
                .child(field)
                .child(Element::new("Send", UINode::button(""))),
        );
        assert_eq!(ui.focused_name(), Some(expected));
    }
}

#[test]
fn the_grab_button_clicks_nothing_and_shift_enter_still_does() {
    let mut ui = shop("Row 0");
    assert!(!ui.input(Input::Navigate(Navigation::Grab)));
    assert!(clicks(&mut ui).is_empty());
    ui.key("Shift+Enter");
    assert_eq!(clicks(&mut ui), ["Row 0"]);
}

#[test]
fn an_item_can_be_dropped_on_what_its_old_place_covers() {
    let mut ui = Harness::new();
    ui.spawn(Element::new("Cell", block([80.0, 20.0, 60.0, 60.0])).with(UIDropTarget::default()));
    ui.spawn(Element::new("Item", block([20.0, 20.0, 120.0, 60.0])).with(UIDraggable::default()));
    ui.drag("Item", "Cell");
    assert_eq!(events(&mut ui, UiEventKind::Dropped).len(), 1);
}

#[test]
fn keys_go_on_from_a_row_that_was_destroyed_while_a_card_asked_about_it() {
    for (navigation, next) in [(Navigation::Down, "Row 4"), (Navigation::Up, "Row 2")] {
        let mut ui = shop("Row 3");
        ui.spawn(
            Element::screen("Sell?", UIScreen::new().modal(true)).child(Element::new("Yes", UINode::button("Yes"))),
        );
        assert_eq!(ui.focused_name(), Some("Yes"));
        ui.destroy("Row 3");
        ui.hide_screen("Sell?");
        ui.navigate(navigation);
        assert_eq!(ui.focused_name(), Some(next));
    }
}

#[test]
fn the_row_that_scrolls_into_the_place_of_the_last_is_not_skipped() {
    let mut ui = shop("Row 0");
    ui.edit("Shop", |shop| shop.h = 128.0);
    ui.insert("Shop", UIScroll::default());
    ui.focus("Row 6");
    ui.settle();
    ui.destroy("Row 6");
    ui.navigate(Navigation::Up);
    assert_eq!(ui.focused_name(), Some("Row 5"));
}

#[test]
fn rows_are_scrolled_out_from_under_a_footer_and_one_that_cannot_be_is_passed_over() {
    let mut ui = shop("Row 0");
    ui.edit("Shop", |shop| shop.h = 150.0);
    ui.insert("Shop", UIScroll::default());
    ui.spawn(Element::new("", block([0.0, 118.0, 400.0, 100.0])).with(UIGroup::default().solid(true)));
    for row in [1, 2, 3, 4, 5, 5] {
        let name = format!("Row {row}");
        ui.navigate(Navigation::Down);
        assert_eq!(ui.focused_name(), Some(&*name));
        assert!(rect(&mut ui, &name)[1] < 118.0, "{name} is under the footer");
    }
}

#[test]
fn a_row_that_is_still_sliding_into_its_scroll_view_can_take_focus() {
    let mut ui = shop("Row 0");
    ui.insert("Shop", UIScroll::default());
    ui.insert("Row 2", UILayoutItem::default().offset([-300.0, 0.0]));
    assert!(ui.focus("Row 2"));
}

#[test]
fn back_does_not_click_a_button_under_a_window() {
    let mut ui = Harness::new();
    ui.spawn(Element::new("Quit", button([20.0, 20.0, 100.0, 40.0])).with(UINavigation::default().back(true)));
    ui.spawn(Element::new("Window", block([0.0, 0.0, 300.0, 200.0])).with(UIGroup::default().solid(true)));
    ui.key("Escape");
    assert!(clicks(&mut ui).is_empty());

    ui.destroy("Window");
    ui.key("Escape");
    assert_eq!(clicks(&mut ui), ["Quit"]);
}

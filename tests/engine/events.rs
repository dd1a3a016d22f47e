//! Listeners, propagation, capture and the default actions.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use UiEventKind::*;

use crate::support::*;

/// What listeners have seen, in order.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl Into<String>) {
        self.0.lock().unwrap().push(entry.into());
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// A listener that notes `entry`.
    fn noting(&self, entry: &str) -> impl FnMut(&mut Ui, &mut UiEvent) + Send + use<> {
        let (log, entry) = (self.clone(), entry.to_owned());
        move |_, _| log.push(&entry)
    }

    /// Notes the kind of each such event at `target`.
    fn watch(&self, ui: &mut Ui, target: &str, kinds: &[UiEventKind]) {
        for &kind in kinds {
            ui.add_listener(target, kind, self.noting(&format!("{kind:?}")));
        }
    }
}

/// A panel at (50, 50), 200 by 100, that holds a button at its top left and a label beside that.
fn card() -> Harness {
    let mut ui = sized(400.0, 300.0);
    let card = Element::new("Card", block([50.0, 50.0, 200.0, 100.0]))
        .child(Element::new("OK", button([10.0, 10.0, 60.0, 40.0]).follow_parent(true)))
        .child(Element::new("Title", placed(UINode::label("Title"), [100.0, 10.0, 80.0, 40.0])));
    ui.spawn(Element::screen("Screen", UIScreen::new()).child(card));
    ui
}

const ON_OK: [f32; 2] = [90.0, 80.0];
const ON_TITLE: [f32; 2] = [190.0, 80.0];

fn mouse(ui: &mut Harness, phase: Phase, position: [f32; 2]) -> bool {
    ui.input(Input::mouse(phase, position))
}

fn right_button(ui: &mut Harness, is_down: bool) -> bool {
    ui.input(Input::MouseButton { button: 2, is_down })
}

/// A scroll view, 200 by 100, with a tall child named "Inner".
fn scroller() -> Harness {
    let mut ui = sized(300.0, 300.0);
    let inner = Element::new("Inner", block([0.0, 0.0, 150.0, 1000.0]));
    ui.spawn(Element::new("View", block([0.0, 0.0, 200.0, 100.0])).with(UIScroll::default()).child(inner));
    ui
}

fn scrolled(ui: &Harness) -> f64 {
    ui.get::<UIScroll>("View").unwrap().y
}

#[test]
fn an_event_goes_down_to_its_target_and_back_up() {
    let (mut ui, log) = (card(), Log::default());
    ui.add_global_listener(Clicked, log.noting("global"));
    for name in ["Screen", "Card", "OK"] {
        ui.add_listener(name, Clicked, log.noting(&format!("up {name}")));
        ui.add_capture_listener(name, Clicked, log.noting(&format!("down {name}")));
    }
    ui.add_listener("OK", Clicked, log.noting("second"));
    let for_handler = log.clone();
    ui.on_click("OK", move |_, _| for_handler.push("handler"));
    ui.click("OK");
    let expected =
        ["down Screen", "down Card", "down OK", "up OK", "second", "up Card", "up Screen", "global", "handler"];
    assert_eq!(log.take(), expected);
}

#[test]
fn a_listener_can_stop_an_event() {
    let (mut ui, log) = (card(), Log::default());
    let stop = ui.add_listener("OK", Clicked, |_, event| event.stop_propagation());
    ui.add_listener("OK", Clicked, log.noting("sibling"));
    ui.add_listener("Card", Clicked, log.noting("parent"));
    ui.click("OK");
    assert_eq!(log.take(), ["sibling"]);

    assert!(ui.remove_listener(stop));
    assert!(!ui.remove_listener(stop));
    ui.click("OK");
    assert_eq!(log.take(), ["sibling", "parent"]);

    ui.add_capture_listener("Card", Clicked, |_, event| event.stop_immediate_propagation());
    ui.add_capture_listener("Card", Clicked, log.noting("later"));
    ui.click("OK");
    assert_eq!(log.take(), [""; 0]);
}

#[test]
fn a_listener_sees_the_innermost_target_and_its_own_box() {
    let (mut ui, seen) = (card(), Arc::new(Mutex::new(None)));
    let (card, for_listener) = (ui.find("Card"), Arc::clone(&seen));
    ui.add_listener("Card", PointerDown, move |_, event| *for_listener.lock().unwrap() = Some(event.clone()));
    ui.input(Input::Modifiers(Modifiers::CONTROL));
    assert!(mouse(&mut ui, Phase::Down, ON_TITLE), "a listener makes its element take presses");
    let event = seen.lock().unwrap().take().unwrap();
    assert_eq!(event.name, "Title");
    assert_eq!(event.current_target, card);
    assert_near(event.local.to_array(), [0.7, 0.3], 1e-4);
    assert_near(event.offset.to_array(), [140.0, 30.0], 1e-3);
    assert_eq!(event.modifiers, Modifiers::CONTROL);
    assert_eq!(event.button, 0);
}

#[test]
fn a_press_is_told_in_the_order_of_the_dom() {
    let (mut ui, log) = (card(), Log::default());
    log.watch(
        &mut ui,
        "OK",
        &[Entered, PointerMove, PointerDown, Focused, Pressed, PointerUp, Released, Clicked, DoubleClick],
    );
    mouse(&mut ui, Phase::Move, ON_OK);
    for phase in [Phase::Down, Phase::Up] {
        mouse(&mut ui, phase, ON_OK);
    }
    assert_eq!(
        log.take(),
        ["Entered", "PointerMove", "PointerDown", "Focused", "Pressed", "PointerUp", "Released", "Clicked"]
    );
    for phase in [Phase::Down, Phase::Up] {
        mouse(&mut ui, phase, ON_OK);
    }
    assert_eq!(log.take().last().unwrap(), "DoubleClick");

    ui.advance(Duration::from_secs(1));
    ui.click_at(ON_OK);
    assert_eq!(log.take().last().unwrap(), "Clicked");
}

#[test]
fn the_mouse_is_in_an_element_while_it_is_in_a_child() {
    let (mut ui, log) = (card(), Log::default());
    log.watch(&mut ui, "Card", &[Entered, Left]);
    for position in [ON_OK, ON_TITLE, ON_OK] {
        mouse(&mut ui, Phase::Move, position);
    }
    assert_eq!(log.take(), ["Entered"]);
    mouse(&mut ui, Phase::Move, [390.0, 290.0]);
    assert_eq!(log.take(), ["Left"]);
}

#[test]
fn a_captured_pointer_drags_a_window_however_fast_it_moves() {
    let (mut ui, log) = (card(), Log::default());
    ui.add_listener("Title", PointerDown, |_, event| event.capture_pointer());
    ui.add_listener("Title", PointerMove, |ui, event| {
        if event.is_captured {
            ui.edit("Card", |card| (card.x, card.y) = (card.x + event.delta.x, card.y + event.delta.y));
        }
    });
    log.watch(&mut ui, "Title", &[PointerUp, LostPointerCapture]);
    mouse(&mut ui, Phase::Down, ON_TITLE);
    assert!(mouse(&mut ui, Phase::Move, [300.0, 250.0]));
    assert_eq!(ui.pointer_captor(PointerId::Mouse), ui.find("Title"));
    mouse(&mut ui, Phase::Up, [310.0, 250.0]);
    mouse(&mut ui, Phase::Move, [311.0, 251.0]);
    assert_eq!(rect(&mut ui, "Card"), [170.0, 220.0, 200.0, 100.0]);
    assert_eq!(log.take(), ["PointerUp", "LostPointerCapture"]);
}

#[test]
fn hiding_a_captor_cancels_its_pointer() {
    let (mut ui, log) = (card(), Log::default());
    ui.add_listener("Title", PointerDown, |_, event| event.capture_pointer());
    log.watch(&mut ui, "Title", &[PointerMove, PointerUp, PointerCancel, Clicked]);
    swipe(&mut ui, &[ON_TITLE]);
    ui.hide("Card");
    ui.settle();
    ui.show("Card");
    ui.input(Input::touch(1, Phase::Move, [191.0, 80.0]));
    lift(&mut ui, ON_TITLE);
    assert_eq!(log.take(), ["PointerCancel"]);
}

#[test]
fn a_scroll_view_cancels_a_pointer_unless_that_was_captured() {
    let (mut ui, log) = (scroller(), Log::default());
    log.watch(&mut ui, "Inner", &[PointerDown, PanStart, PointerMove, PointerCancel, PointerUp]);
    swipe(&mut ui, &[[50.0, 90.0], [50.0, 60.0], [50.0, 40.0]]);
    ui.wait(0.2);
    lift(&mut ui, [50.0, 40.0]);
    assert_eq!(log.take(), ["PointerDown", "PanStart", "PointerCancel"]);
    assert_eq!(scrolled(&ui), 50.0);

    ui.add_listener("Inner", PanStart, |_, event| event.capture_pointer());
    swipe(&mut ui, &[[50.0, 90.0], [50.0, 60.0], [50.0, 40.0]]);
    lift(&mut ui, [50.0, 40.0]);
    assert_eq!(log.take(), ["PointerDown", "PanStart", "PointerMove", "PointerMove", "PointerUp"]);
    assert_eq!(scrolled(&ui), 50.0);
}

#[test]
fn preventing_the_wheel_keeps_a_view_still() {
    let mut ui = scroller();
    ui.add_listener("Inner", Wheel, |_, event| {
        if event.modifiers.contains(Modifiers::CONTROL) {
            event.prevent_default();
        }
    });
    mouse(&mut ui, Phase::Move, [50.0, 50.0]);
    ui.input(Input::Wheel(Vec2::new(0.0, 30.0)));
    ui.input(key("Control", KeyState::Down));
    assert!(ui.input(Input::Wheel(Vec2::new(0.0, 30.0))));
    assert_eq!(scrolled(&ui), 30.0);
}

#[test]
fn preventing_keeps_widgets_and_focus_from_acting() {
    let mut ui = sized(300.0, 200.0);
    ui.spawn(Element::new("Box", placed(UINode::label("Box"), [0.0, 0.0, 100.0, 40.0])).with(UICheckbox::default()));
    ui.spawn(Element::new("Name", placed(UINode::label(""), [0.0, 100.0, 200.0, 40.0])).with(UITextField::default()));
    ui.add_listener("Box", Clicked, |_, event| event.prevent_default());
    ui.add_listener("Box", Navigate, |_, event| event.prevent_default());
    ui.click("Box");
    assert_eq!(ui.value("Box"), Some(false.into()));
    ui.key("Tab");
    assert_eq!(ui.focused_name(), Some("Box"));

    ui.add_listener("Name", TextInput, |_, event| {
        if !event.text.chars().all(|letter| letter.is_ascii_digit()) {
            event.prevent_default();
        }
    });
    ui.click("Name");
    for text in ["1", "a", "2"] {
        ui.input(Input::Text(text.into()));
    }
    assert_eq!(ui.value("Name"), Some("12".into()));
}

#[test]
fn keys_bubble_from_the_focused_control_and_reach_global_listeners_without_one() {
    let (mut ui, log) = (card(), Log::default());
    let for_card = log.clone();
    ui.add_listener("Card", KeyDown, move |_, event| {
        for_card.push(format!("{} at {}", event.key.as_ref().unwrap().code, event.name));
        event.prevent_default();
    });
    ui.add_global_listener(KeyDown, log.noting("global"));
    assert!(!ui.input(key("q", KeyState::Down)));
    ui.focus("OK");
    assert!(ui.input(key("q", KeyState::Down)));
    assert!(!ui.input(key("q", KeyState::Up)));
    assert_eq!(log.take(), ["global", "KeyQ at OK", "global"]);
}

#[test]
fn a_context_menu_is_asked_for_by_mouse_finger_key_and_pad() {
    let (mut ui, log) = (card(), Log::default());
    log.watch(&mut ui, "Card", &[ContextMenu, Clicked]);
    mouse(&mut ui, Phase::Move, ON_OK);
    assert!(right_button(&mut ui, true));
    right_button(&mut ui, false);
    assert_eq!(log.take(), ["ContextMenu"]);

    swipe(&mut ui, &[ON_OK]);
    ui.wait(0.5);
    lift(&mut ui, ON_OK);
    assert_eq!(log.take(), ["ContextMenu"], "the press does not also click");

    ui.key("Shift+F10");
    ui.navigate(Navigation::ContextMenu);
    assert_eq!(log.take(), ["ContextMenu"; 2]);
    assert_eq!(events(&mut ui, ContextMenu).len(), 4);
}

#[test]
fn a_long_press_still_clicks_where_there_is_no_menu() {
    let mut ui = card();
    swipe(&mut ui, &[ON_OK]);
    ui.wait(0.5);
    lift(&mut ui, ON_OK);
    assert_eq!(clicks(&mut ui), ["OK"]);
}

#[test]
fn buttons_with_one_name_each_keep_their_own_handler() {
    let (mut ui, log) = (sized(300.0, 300.0), Log::default());
    let party = ui.create_panel(Desc::of("Party", UIContainer::vstack(8.0))).unwrap();
    for member in ["Ana", "Bo", "Cy"] {
        let log = log.clone();
        ui.create_button(Desc::new("Kick").text("Kick").parent(party).on_click(move |_, _| log.push(member))).unwrap();
    }
    for button in ui.find_all("Kick").into_iter().rev() {
        let middle = ui.rect(button).unwrap().center();
        ui.click_at(middle);
    }
    assert_eq!(log.take(), ["Cy", "Bo", "Ana"]);

    assert!(ui.fire("Kick"));
    ui.remove_handlers("Kick");
    ui.click("Kick");
    assert_eq!(log.take(), ["Ana"]);
}

#[test]
fn listeners_go_with_their_entity() {
    let (mut ui, held) = (card(), Arc::new(()));
    let for_listener = Arc::clone(&held);
    ui.add_listener("Title", Clicked, move |_, _| _ = &for_listener);
    ui.destroy("Card");
    assert_eq!(Arc::strong_count(&held), 1);
    put(&mut ui, "Other", block([0.0, 0.0, 400.0, 300.0]));
    assert!(!mouse(&mut ui, Phase::Down, ON_TITLE), "what takes its slot does not take its listeners");
}

#[test]
fn a_listener_can_destroy_its_target_at_any_step() {
    for kind in [Entered, PointerMove, PointerDown, Focused, Pressed, PanStart, PointerUp, Released, Clicked] {
        let (mut ui, log) = (card(), Log::default());
        ui.add_listener("OK", kind, |ui, event| {
            event.capture_pointer();
            ui.destroy("Card");
            put(ui, "New", button([0.0, 0.0, 400.0, 300.0]));
        });
        ui.add_listener("OK", kind, log.noting("gone"));
        for (phase, position) in
            [(Phase::Move, ON_OK), (Phase::Down, ON_OK), (Phase::Move, [99.0, 80.0]), (Phase::Up, ON_OK)]
        {
            mouse(&mut ui, phase, position);
        }
        assert_eq!(ui.count("New"), 1, "{kind:?}");
        assert_eq!(log.take(), [""; 0], "{kind:?}");
        assert!(!ui.state("New").held, "{kind:?}");
    }
}

#[test]
fn a_listener_on_an_icon_leaves_its_button_working() {
    let (mut ui, log) = (card(), Log::default());
    ui.spawn_in("OK", Element::new("Icon", block([0.0, 0.0, 60.0, 40.0]).follow_parent(true))).unwrap();
    log.watch(&mut ui, "Icon", &[Clicked]);
    ui.click_at(ON_OK);
    assert_eq!(log.take(), ["Clicked"]);
    assert_eq!(clicks(&mut ui), ["OK"]);
}

#[test]
fn a_form_hears_the_changes_of_its_widgets_and_a_list_the_clicks_of_its_rows() {
    let (mut ui, log) = (sized(300.0, 300.0), Log::default());
    let form = Element::group("Form").with(UIContainer::vstack(0.0));
    let list =
        Element::new("List", UINode::panel().size(200.0, 120.0)).with(UIList::default().count(50).template("Row"));
    ui.add_template(Element::new("Row", UINode::label("Row")));
    ui.spawn(form.child(Element::new("Music", UINode::label("Music")).with(UICheckbox::default())).child(list));
    let (for_changes, for_clicks) = (log.clone(), log.clone());
    ui.add_listener("Form", Changed, move |_, event| for_changes.push(format!("{} {:?}", event.name, event.value)));
    ui.add_listener("List", Clicked, move |_, event| for_clicks.push(format!("row {:?}", event.row)));
    ui.click("Music");
    let second = ui.rows("List")[1].1;
    let middle = ui.rect(second).unwrap().center();
    ui.click_at(middle);
    assert_eq!(log.take(), ["Music Some(Bool(true))", "row Some(1)"]);
}

#[test]
fn children_are_walked_and_ordered_by_index() {
    let mut ui = sized(300.0, 300.0);
    let list = ui.spawn(Element::group("List").with(UIScroll::default()).children(["a", "b", "c"].map(Element::group)));
    let names = |ui: &Ui| ui.children(list).map(|child| ui.name(child).unwrap()).collect::<String>();
    assert_eq!(names(&ui), "abc", "its scrollbar is its own affair");
    let new = ui.spawn_at(Some(list.into()), 1, Element::group("n")).unwrap();
    assert_eq!(names(&ui), "anbc");
    ui.insert_child(Some(list), 2, new).unwrap();
    assert_eq!(names(&ui), "abnc");
    assert_eq!(ui.child_index(new), Some(2));
    ui.insert_child(None, 0, new).unwrap();
    assert_eq!(ui.roots().collect::<Vec<_>>(), [new, list]);
    assert!(ui.insert_child(Some(list), 0, list).is_err());
}

#[test]
fn problems_reach_the_log() {
    struct Logger(Mutex<Vec<String>>);

    impl log::Log for Logger {
        fn enabled(&self, metadata: &log::Metadata) -> bool {
            metadata.target() == "hudlight"
                && std::thread::current().name().is_some_and(|name| name.ends_with("reach_the_log"))
        }

        fn log(&self, record: &log::Record) {
            if self.enabled(record.metadata()) {
                self.0.lock().unwrap().push(format!("{} {}", record.level(), record.args()));
            }
        }

        fn flush(&self) {}
    }

    static LOGGER: Logger = Logger(Mutex::new(Vec::new()));
    log::set_logger(&LOGGER).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut ui = Ui::new();
    ui.spawn(Element::new("Score", UINode::label("0").opacity(3.0)));
    ui.set_text("Scorr", "1");
    ui.draw_list();
    let expected = [
        r#"ERROR element "Score": UINode.opacity must be a number from 0 to 1"#,
        r#"WARN nothing is named "Scorr", so the call did nothing; did you mean "Score"?"#,
    ];
    assert_eq!(*LOGGER.0.lock().unwrap(), expected);
    assert_eq!(ui.take_problems().len(), 2);
}

#[test]
fn a_press_goes_on_to_what_is_left_when_its_target_is_destroyed() {
    // The label leaves the card pressed, and the button takes the press with it.
    let cases = [("Title", ON_TITLE, &["PointerUp", "Clicked"][..]), ("OK", ON_OK, &["PointerUp"])];
    for (name, position, expected) in cases {
        let (mut ui, log) = (card(), Log::default());
        log.watch(&mut ui, "Card", &[PointerUp, Clicked]);
        ui.add_listener("Card", PointerDown, move |ui, _| assert!(ui.destroy(name)));
        swipe(&mut ui, &[position]);
        lift(&mut ui, position);
        assert_eq!(log.take(), expected, "{name}");
    }
}

#[test]
fn what_is_above_a_destroyed_captor_hears_its_pointer_come_up() {
    let (mut ui, log) = (card(), Log::default());
    log.watch(&mut ui, "Screen", &[PointerUp, PointerCancel]);
    ui.add_listener("OK", PointerDown, |_, event| event.capture_pointer());
    swipe(&mut ui, &[ON_OK]);
    ui.destroy("Card");
    lift(&mut ui, ON_OK);
    assert_eq!(log.take(), ["PointerUp"]);
}

#[test]
fn a_finger_loses_its_capture_where_it_was_lifted() {
    let (mut ui, log) = (card(), Log::default());
    let seen = log.clone();
    ui.add_listener("Card", PointerDown, |_, event| event.capture_pointer());
    ui.add_listener("Card", LostPointerCapture, move |_, event| seen.push(event.position.to_string()));
    swipe(&mut ui, &[ON_TITLE]);
    lift(&mut ui, [7.0, 9.0]);
    assert_eq!(log.take(), ["[7, 9]"]);
}

#[test]
fn a_capture_by_the_right_button_takes_the_left_too_and_ends_outside_the_window() {
    let (mut ui, log) = (card(), Log::default());
    log.watch(&mut ui, "Title", &[PointerDown, PointerUp, LostPointerCapture]);
    ui.add_listener("Title", PointerDown, |_, event| event.capture_pointer());
    mouse(&mut ui, Phase::Move, ON_TITLE);
    right_button(&mut ui, true);
    ui.click_at(ON_OK);
    assert_eq!(log.take(), ["PointerDown", "PointerDown", "PointerUp"]);
    assert!(!clicks(&mut ui).contains(&"OK".into()));
    mouse(&mut ui, Phase::Leave, [0.0, 0.0]);
    right_button(&mut ui, false);
    assert_eq!(log.take(), ["PointerUp", "LostPointerCapture"]);
    assert!(!mouse(&mut ui, Phase::Move, [5.0, 5.0]));
}

#[test]
fn a_press_has_the_modifiers_and_the_count_of_its_click() {
    let mut ui = card();
    ui.input(Input::Modifiers(Modifiers::SHIFT));
    ui.click("OK");
    ui.take_events();
    ui.click("OK");
    let seen: Vec<_> = ui.take_events().iter().map(|event| (event.kind, event.modifiers, event.click_count)).collect();
    assert_eq!(seen, [Pressed, Released, Clicked].map(|kind| (kind, Modifiers::SHIFT, 2)));
}

//! Each widget, by mouse, finger, keys, gamepad and screen reader.

mod dragging;
mod lists;
mod own;
mod pan_zoom;
mod popovers;
mod popups;
mod scrolling;
mod sticks;
mod text_field;
mod windows;

use accesskit::{Action, ActionData};

use crate::support::accessibility::{Listener, request_with};
use crate::support::*;

/// An element at `[x, y, w, h]`, with the widget's default look.
fn widget(name: &str, rect: [f32; 4], component: impl Component) -> Element {
    Element::new(name, placed(UINode::label(""), rect)).with(component)
}

fn changes(ui: &mut Ui) -> Vec<WidgetValue> {
    events(ui, UiEventKind::Changed).into_iter().filter_map(|event| event.value).collect()
}

/// Presses the mouse at the first point, moves it through the others, and lets go.
fn drag_through(ui: &mut Harness, points: &[[f32; 2]]) {
    ui.send([Input::mouse(Phase::Move, points[0]), Input::mouse(Phase::Down, points[0])]);
    points[1..].iter().for_each(|point| ui.send([Input::mouse(Phase::Move, *point)]));
    ui.send([Input::mouse(Phase::Up, points[points.len() - 1])]);
}

fn read_right_to_left(ui: &mut Ui) {
    ui.add_translation("ar", "a = b").unwrap();
    ui.set_locale("ar");
}

fn words<const N: usize>(words: [&str; N]) -> [SmolStr; N] {
    words.map(SmolStr::new)
}

#[test]
fn a_checkbox_toggles_every_way_and_only_the_player_changes_it() {
    let mut ui = sized(200.0, 60.0);
    ui.spawn(Element::new("Music", UINode::label("Music")).with(UICheckbox::default()));
    let unchecked = ui.picture();
    ui.click("Music");
    assert!(Difference::between(&unchecked, &ui.picture(), 2).is_some());
    swipe(&mut ui, &[[30.0, 30.0]]);
    lift(&mut ui, [30.0, 30.0]);
    ui.key("Space");
    ui.navigate(Navigation::Activate);
    assert!(request_with(&mut ui, Action::Click, "Music", None));
    assert_eq!(changes(&mut ui), [true, false, true, false, true].map(WidgetValue::Bool));
    assert_eq!(Listener::new(&mut ui).outline(false)[1], " *CheckBox Music");

    assert_eq!((ui.set_value("Music", false), changes(&mut ui)), (Ok(true), Vec::new()));
    assert_says(&ui.set_value("Music", "loud").unwrap_err().to_string(), &["\"Music\" cannot hold \"loud\""]);
    assert_eq!(
        (ui.entities().count(), ui.to_scene().entities[0].children.len()),
        (1, 0),
        "its parts are its own affair"
    );
}

#[test]
fn a_radio_group_has_one_checked_in_each_layout_variant() {
    let mut ui = sized(300.0, 200.0);
    let radios = || {
        [("Easy", 0.0), ("Hard", 50.0)]
            .map(|(name, y)| widget(name, [0.0, y, 0.0, 0.0], UICheckbox::default().group("mode")))
    };
    ui.spawn(Element::screen("Menu", UIScreen::new().min_aspect(1.0)).children(radios()));
    ui.spawn(Element::screen("Menu", UIScreen::new().max_aspect(1.0)).children(radios()));
    let checked =
        |ui: &Ui| ui.entities().filter_map(|entity| Some(ui.get::<UICheckbox>(entity)?.checked)).collect::<Vec<_>>();
    ui.set_value("Easy", true).unwrap();
    assert_eq!(checked(&ui), [true, false, true, false]);
    ui.click("Hard");
    ui.click("Hard");
    assert_eq!((checked(&ui), changes(&mut ui).len()), (vec![false, true, false, true], 1));
}

#[test]
fn a_slider_follows_a_pointer_and_steps_by_keys() {
    let mut ui = sized(300.0, 100.0);
    ui.spawn(widget("Volume", [0.0, 0.0, 122.0, 30.0], UISlider::default().step(0.1)));
    put(&mut ui, "Below", button([0.0, 50.0, 50.0, 30.0]));
    swipe(&mut ui, &[[42.0, 15.0], [80.0, 90.0], [900.0, 0.0]]);
    lift(&mut ui, [900.0, 0.0]);
    ["ArrowRight", "ArrowLeft", "Home"].into_iter().for_each(|key| ui.key(key));
    ui.navigate(Navigation::Right);
    assert!(request_with(&mut ui, Action::Increment, "Volume", None));
    assert!(request_with(&mut ui, Action::SetValue, "Volume", Some(ActionData::NumericValue(0.64))));
    assert_eq!(changes(&mut ui), [0.3, 0.7, 1.0, 0.9, 0.0, 0.1, 0.2, 0.6].map(WidgetValue::Number));
    ui.key("ArrowDown");
    assert_eq!(ui.focused_name(), Some("Below"));
}

#[test]
fn a_slider_takes_its_fields_as_one_change_and_rests_once_hidden() {
    let mut ui = sized(300.0, 100.0);
    ui.spawn(widget("Volume", [0.0, 0.0, 122.0, 30.0], UISlider::default()));
    let fields = [("UISlider.value", &50.into()), ("UISlider.max", &100.into()), ("UILayoutItem.offsetY", &2.into())];
    ui.set_paths("Volume", fields).unwrap();
    assert_eq!((ui.value("Volume"), rect(&mut ui, "Volume")[1]), (Some(50.0.into()), 2.0));
    swipe(&mut ui, &[[11.0, 15.0]]);
    ui.hide("Volume");
    lift(&mut ui, [100.0, 15.0]);
    assert_eq!(changes(&mut ui), [0.0.into()]);
}

#[test]
fn a_skin_replaces_the_default_parts_and_is_moved_by_the_widget() {
    let mut ui = sized(300.0, 300.0);
    let part = |name, role| Element::new(name, block([0.0, 0.0, 20.0, 10.0])).with(UIPart::default().role(role));
    let slider = widget("Volume", [0.0, 0.0, 120.0, 30.0], UISlider::default().value(0.25));
    ui.spawn(slider.children([
        part("Knob", PartRole::Thumb),
        part("Juice", PartRole::Fill),
        part("Groove", PartRole::Track),
    ]));
    assert_eq!([rect(&mut ui, "Knob"), rect(&mut ui, "Juice")], [[25.0, 0.0, 20.0, 10.0], [0.0, 0.0, 30.0, 10.0]]);
    assert_eq!(ink(&ui.picture()), 450.0, "nothing else is drawn");
    ui.insert("Knob", RectTransform::default().offset_min([-5.0; 2]).offset_max([5.0; 2]));
    assert_eq!(rect(&mut ui, "Knob"), [25.0, 10.0, 10.0, 10.0]);

    ui.spawn(widget("Music", [0.0, 100.0, 50.0, 50.0], UICheckbox::default()).child(part("Tick", PartRole::Mark)));
    assert_eq!(ui.rect("Tick"), None);
    ui.click("Music");
    ui.wait(0.2);
    assert!(ui.rect("Tick").is_some());
}

#[test]
fn states_can_be_read_and_have_handlers() {
    let mut ui = sized(200.0, 100.0);
    ui.spawn(widget("Music", [0.0, 0.0, 50.0, 50.0], UICheckbox::default()));
    put(&mut ui, "Log", block([100.0, 0.0, 50.0, 50.0]));
    for (name, kind) in
        [("Music", UiEventKind::Changed), ("Music", UiEventKind::Released), ("Log", UiEventKind::Entered)]
    {
        ui.on(name, kind, |ui, event| {
            _ = ui.edit("Log", |log| log.text = format!("{} {:?}", log.text, event.kind).into())
        });
    }
    ui.send([Input::mouse(Phase::Down, [9.0, 9.0])]);
    let state = ui.state("Music");
    assert!(state.hovered && state.held && state.focused && !state.clicked);
    ui.send([Input::mouse(Phase::Up, [9.0, 9.0])]);
    let state = ui.state("Music");
    assert!(state.clicked && state.changed && !state.held);
    ui.draw_list();
    assert!(!ui.state("Music").clicked);
    ui.hover("Log");
    assert_eq!((ui.text("Log").to_owned(), ui.hit_test([110.0, 9.0])), (" Released Changed Entered".into(), None));
}

#[test]
fn what_is_disabled_is_dark_swallows_presses_and_passes_focus_on() {
    let mut ui = sized(200.0, 100.0);
    put(&mut ui, "Under", button([0.0, 0.0, 150.0, 50.0]));
    ui.spawn(Element::new("Row", flat("")).child(Element::new("Buy", button([0.0, 0.0, 50.0, 50.0]))));
    ui.key("Shift+Tab");
    ui.edit("Row", |row| row.disabled = true);
    assert_eq!((ui.focused_name().map(String::from), ui.state("Buy").disabled), (Some("Under".into()), true));
    ui.click("Buy");
    assert!(!request_with(&mut ui, Action::Click, "Buy", None));
    assert_eq!(
        (clicks(&mut ui).len(), ui.cursor(), pixel(&ui.picture(), 25, 25)),
        (0, Cursor::Default, [128, 128, 128, 255])
    );
}

#[test]
fn constructors_build_a_working_form_or_say_why_not() {
    let mut ui = sized(600.0, 600.0);
    let form = ui.create_panel(Desc::of("Form", UIContainer::vstack(8.0).padding(10.0))).unwrap();
    ui.create_label(Desc::new("").text("Volume").parent(form)).unwrap();
    ui.create_slider(
        Desc::new("Slider").parent(form).on_change(|ui, event| _ = ui.set_value("Bar", event.value.clone().unwrap())),
    )
    .unwrap();
    ui.create_progress(Desc::new("Bar").parent(form)).unwrap();
    ui.create_checkbox(Desc::new("Music").text("Music").parent(form)).unwrap();
    ui.create_dropdown(Desc::of("Mode", UIDropdown::default().options(["Easy".into()])).parent(form)).unwrap();
    ui.create_text_field(Desc::new("Name").parent(form)).unwrap();
    ui.create_button(Desc::new("Done").text("Done").parent("Form").on_click(|ui, _| _ = ui.hide("Form"))).unwrap();
    let outline = Listener::new(&mut ui).outline(false).join(",");
    assert_says(
        &outline,
        &["Slider Volume, ProgressIndicator Bar, CheckBox Music, ComboBox Mode, TextInput Name, Button Done"],
    );
    ui.click("Slider");
    ui.click("Done");
    assert_eq!((ui.value("Bar"), ui.rect("Form")), (Some(0.5.into()), None));

    let count = ui.entity_count();
    for (refused, cause) in [
        (ui.create_label(Desc::new("A").font("Comic", 12.0)), "no font family is named \"Comic\""),
        (ui.create_button(Desc::new("A").parent("Nowhere")), "named \"Nowhere\""),
        (ui.create_slider(Desc::of("A", UISlider::default().max(f32::NAN))), "UISlider.max must be a number"),
    ] {
        assert_says(&refused.unwrap_err().to_string(), &[cause]);
    }
    assert_eq!(ui.entity_count(), count);
}

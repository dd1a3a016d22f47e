//! Components and widgets that a game declares.

#[path = "../../../player/examples/knob/knob.rs"]
mod knob;

use std::sync::Arc;
use std::time::Duration;

use accesskit::{Action, ActionData};
use hudlight_engine::component::{ComponentType, DynamicField, FieldKind};
use hudlight_engine::widget::{
    EventCx, Grab, NaturalSize, PartPlacement, PopupKind, SyncCx, Widget, WidgetCx, WidgetFlags,
};
use knob::Knob;
use serde_json::json;

use super::{changes, widget};
use crate::support::accessibility::{Listener, request_with};
use crate::support::*;

fn mixer() -> Harness {
    Harness::open(path("../player/examples/knob/scene.json")).with_view(View::new(400.0, 400.0))
}

fn turned(ui: &Harness, name: &str) -> f32 {
    ui.get::<Knob>(name).unwrap().value
}

#[test]
fn the_knob_is_under_a_hundred_lines() {
    assert!(String::from_utf8(read("../player/examples/knob/knob.rs")).unwrap().lines().count() < 100);
}

#[test]
fn a_knob_works_by_mouse_finger_keys_pad_and_screen_reader_in_a_scroll_view() {
    let mut ui = mixer();
    let center = ui.middle("Music");
    assert_eq!(ui.rect("Music").unwrap().size(), Vec2::splat(64.0));
    ui.click_at(center - Vec2::Y * 20.0);
    // Straight up, as would scroll the view.
    let (left, above) = (center - Vec2::X * 20.0, center + Vec2::new(-20.0, -20.0));
    swipe(&mut ui, &[left.into(), above.into()]);
    lift(&mut ui, above.into());
    ui.key("ArrowRight");
    ui.navigate(Navigation::Left);
    assert!(request_with(&mut ui, Action::Increment, "Music", None));
    assert!(request_with(&mut ui, Action::SetValue, "Music", Some(ActionData::NumericValue(7.0))));
    let values: Vec<_> = changes(&mut ui).iter().filter_map(WidgetValue::as_number).collect();
    assert_near(values.try_into().unwrap(), [0.5, 0.1667, 0.3333, 0.3833, 0.3333, 0.3833, 1.0], 1e-3);
    assert_eq!(ui.get::<UIScroll>("Mixer").unwrap().y, 0.0);
    assert_says(&Listener::new(&mut ui).outline(false).join("\n"), &["*Slider Music"]);

    for _ in 0..4 {
        ui.navigate(Navigation::Down);
    }
    assert_eq!(ui.focused_name(), Some("Interface"));
    assert!(ui.get::<UIScroll>("Mixer").unwrap().y > 0.0);
    ui.assert_no_problems();
}

#[test]
fn a_finger_on_the_corner_of_a_round_knob_scrolls() {
    let mut ui = mixer();
    let corner = ui.rect("Effects").unwrap().min() + 2.0;
    swipe(&mut ui, &[corner.into(), (corner - Vec2::Y * 40.0).into()]);
    assert_eq!(turned(&ui, "Effects"), 0.4);
    assert_eq!(ui.get::<UIScroll>("Mixer").unwrap().y, 40.0);
}

#[test]
fn a_knob_is_saved_validated_tweened_and_set_by_path() {
    let mut ui = mixer();
    let (before, count) = (ui.picture(), ui.entity_count());
    ui.tween("Music", "Knob.value".parse().unwrap(), 0.1, Duration::from_secs(1), Ease::Linear);
    ui.advance(Duration::from_millis(500));
    assert_near([turned(&ui, "Music")], [0.4], 1e-5);
    assert!(Difference::between(&before, &ui.picture(), 2).is_some());
    assert_eq!(ui.entity_count(), count);

    ui.stop("Music");
    ui.set_path("Music", "Knob.value", &json!(4)).unwrap();
    assert_says(&messages(ui.take_problems()), &["Music", "Knob.value must be a number from 0 to 1"]);
    assert_says(&ui.set_path("Music", "Knob.valeu", &json!(0)).unwrap_err().to_string(), &["did you mean \"value\""]);
    assert_eq!(json!(ui.element("Music")), json!({"name": "Music", "components": {"Knob": {"value": 1.0}}}));
    let picture = ui.picture();
    assert_alike(&picture, &Harness::of(ui.to_scene()).with_view(ui.view()).picture(), "saved and loaded");
}

#[test]
fn a_scene_can_skin_a_games_widget() {
    let mut ui = sized(100.0, 100.0);
    let cap = Element::new("Cap", block([0.0, 0.0, 64.0, 10.0])).with(UIPart::default().role("cap"));
    ui.spawn(widget("Gain", [0.0, 0.0, 64.0, 64.0], Knob::default().value(0.5 + 1.0 / 3.0)).child(cap));
    assert_near(ui.rect("Cap").unwrap().size().to_array(), [10.0, 64.0], 1e-3);
    assert_eq!(ui.entity_count(), 3, "the default cap and its needle are left out");
    ui.remove::<Knob>("Gain");
    assert_eq!(ui.rect("Cap").unwrap().size(), Vec2::new(64.0, 10.0));
    assert_eq!(ui.entity_count(), 2);
}

#[test]
fn a_games_component_is_in_the_world() {
    let mut ui = mixer();
    let music = ui.find("Music").unwrap();
    ui.edit_world(|world| world.entry(music).unwrap().get_component_mut::<Knob>().unwrap().value = 0.25);
    assert_eq!(ui.value("Music"), Some(0.25.into()));
}

component! {
    /// A number between two buttons and over a slider, all of which are its default parts.
    Stepper: Widget {
        /// Its value.
        count: f32 = 0.0, in 0.0..=10.0;
    }
}

impl Widget for Stepper {
    type State = ();

    fn default_parts(&self, (): &(), _: &dyn WidgetCx) -> Vec<Element> {
        let slider = UISlider::default().max(10.0).step(1.0).value(self.count).thumb_size(0.0);
        vec![
            theme::part("less", button([0.0, 0.0, 40.0, 40.0])),
            theme::part("more", button([60.0, 0.0, 40.0, 40.0])),
            theme::part("slider", placed(UINode::label(""), [0.0, 50.0, 100.0, 30.0])).with(slider),
        ]
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(100.0, 80.0)
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        let Some(part) = event.part else { return };
        match (event.kind, cx.get::<UIPart>(part).map(|part| part.role.word())) {
            (UiEventKind::Clicked, Some("less")) => self.count -= 1.0,
            (UiEventKind::Clicked, Some("more")) => self.count += 1.0,
            (UiEventKind::Changed, Some("slider")) => self.count = cx.get::<UISlider>(part).unwrap().value,
            _ => {}
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.count.into())
    }
}

#[test]
fn a_widget_can_be_made_of_other_widgets() {
    let mut ui = sized(200.0, 200.0);
    ui.spawn(widget("Count", [0.0; 4], Stepper::default()));
    for position in [[80.0, 20.0], [80.0, 20.0], [20.0, 20.0]] {
        ui.click_at(position);
    }
    swipe(&mut ui, &[[50.0, 65.0], [80.0, 65.0]]);
    lift(&mut ui, [80.0, 65.0]);
    let changed = events(&mut ui, UiEventKind::Changed);
    assert!(changed.iter().all(|event| event.name == "Count"), "its parts' own events stay inside it");
    let values: Vec<_> = changed.into_iter().filter_map(|event| event.value).collect();
    assert_eq!(values, [1.0, 2.0, 1.0, 5.0, 8.0].map(WidgetValue::Number));
}

keyword! {
    /// What a [`Faulty`] does wrong.
    Fault {
        InvalidatesItself = "invalidates-itself",
        HoldsItself = "holds-itself",
        NeverSettles = "never-settles",
        AnswersItself = "answers-itself",
        DividesByZero = "divides-by-zero",
    }
}

component! {
    /// A widget with a bug.
    Faulty: Widget {
        /// Which.
        fault: Fault = Fault::DividesByZero;
    }
}

impl Widget for Faulty {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::INPUT;

    fn default_parts(&self, (): &(), _: &dyn WidgetCx) -> Vec<Element> {
        let part = theme::part("thumb", UINode::panel());
        vec![if self.fault == Fault::HoldsItself { part.with(self.clone()) } else { part }]
    }

    fn sync(&mut self, (): &mut (), cx: &mut dyn SyncCx) {
        match self.fault {
            Fault::InvalidatesItself => cx.invalidate(cx.entity()),
            Fault::NeverSettles => cx.observe_layout(true),
            Fault::AnswersItself => cx.emit(cx.new_event(UiEventKind::Submitted, cx.entity(), None)),
            _ => cx.style_parts("thumb", PartPlacement::Slide { x: Some(f32::NAN), y: Some(f32::INFINITY) }),
        }
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(f32::NAN, f32::NEG_INFINITY)
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        if self.fault == Fault::AnswersItself {
            cx.emit(event.clone());
        }
    }

    fn after_layout(&self, (): &mut (), cx: &mut dyn EventCx) {
        cx.modify(cx.entity(), |item: &mut UILayoutItem| item.offset[0] += 1.0);
    }
}

#[test]
fn a_widget_with_a_bug_is_reported_and_never_hangs_the_ui() {
    let expected = [
        (Fault::InvalidatesItself, "invalidated again"),
        (Fault::HoldsItself, "8 deep"),
        (Fault::NeverSettles, "did not settle"),
        (Fault::AnswersItself, "100,000 events"),
        (Fault::DividesByZero, ""),
    ];
    for (fault, message) in expected {
        let mut ui = sized(100.0, 100.0);
        ui.spawn(Element::group("Bad").with(Faulty::default().fault(fault)));
        put(&mut ui, "Good", button([0.0, 0.0, 100.0, 100.0]).z(1.0));
        ui.draw_list();
        assert!(ui.rect("Bad").unwrap().max().is_finite(), "{fault:?}");
        assert_eq!(ui.hit_test([90.0, 90.0]), Some("Good"), "{fault:?}");
        assert_says(&messages(ui.take_problems()), &[message]);
    }
}

fn gauge(max: f32) -> &'static ComponentType {
    let level = DynamicField {
        key: "level".into(),
        doc: String::new(),
        kind: FieldKind::Number,
        default: json!(1),
        range: Some(0.0..=max),
    };
    ComponentType::define("FuelGauge", "", &[level]).unwrap()
}

#[test]
fn a_type_that_is_defined_later_takes_over_what_the_scene_had_as_json() {
    let mut ui = scene(
        r#"{"templates": [{"name": "Tank", "components": {"UINode": {}, "FuelGauge": {"level": 2}}}],
            "uiClips": [{"name": "Drain", "duration": 1, "tracks": [
                {"prop": "FuelGauge.level", "keys": [{"t": 0, "v": 4}, {"t": 1, "v": 0}]}]}],
            "entities": [{"name": "Left", "template": "Tank"}, {"name": "Right", "template": "Tank"}]}"#,
    );
    ui.define(gauge(10.0), None);
    ui.play("Left", "Drain");
    ui.advance(Duration::from_millis(250));
    assert_eq!(ui.path("Left", "FuelGauge.level"), Ok(Some(json!(3))));
    ui.set_path("Right", "FuelGauge.level", &json!(8)).unwrap();
    let saved = json!({"name": "Right", "template": "Tank", "components": {"FuelGauge": {"level": 8.0}}});
    assert_eq!(json!(ui.to_scene().entities[1]), saved);
    ui.assert_no_problems();

    ui.define(gauge(5.0), None::<Arc<_>>);
    assert_eq!(ui.path("Right", "FuelGauge.level"), Ok(Some(json!(5))));
    assert_says(&messages(ui.take_problems()), &["Right", "FuelGauge.level must be a number from 0 to 5"]);
}

component! {
    /// Once clicked, it waits for a mouse button to bind.
    Binding: Widget {
        /// The presses that it has had while waiting.
        presses: u32 = 0;
        /// Whether a pointer or a key holds it down.
        is_held: bool = false;
    }
}

impl Widget for Binding {
    type State = bool;

    fn event(&mut self, is_waiting: &mut bool, cx: &mut dyn EventCx, event: &mut UiEvent) {
        match event.kind {
            UiEventKind::Pressed | UiEventKind::Released => self.is_held = event.kind == UiEventKind::Pressed,
            UiEventKind::Clicked => *is_waiting = cx.set_grab(Some(Grab::default())),
            UiEventKind::PointerDown if *is_waiting => {
                self.presses += 1;
                if event.name == "Quit" {
                    event.prevent_default();
                }
            }
            _ => {}
        }
    }
}

#[test]
fn a_grab_gets_each_press_once_and_can_keep_it_from_what_was_pressed() {
    let mut ui = sized(200.0, 100.0);
    ui.spawn(widget("Fire", [0.0, 0.0, 100.0, 100.0], Binding::default()));
    put(&mut ui, "Quit", button([100.0, 0.0, 100.0, 100.0]));
    ui.click("Fire");
    ui.click("Fire");
    assert_eq!(ui.get::<Binding>("Fire").unwrap().presses, 1);
    ui.take_events();
    ui.click("Quit");
    ui.right_click("Quit");
    assert_eq!(ui.get::<Binding>("Fire").unwrap().presses, 3);
    assert!(clicks(&mut ui).is_empty());
    assert_eq!(ui.focused_name(), Some("Fire"));
}

#[test]
fn a_widget_that_is_disabled_while_it_is_held_hears_the_release() {
    let mut ui = sized(100.0, 100.0);
    ui.spawn(widget("Fire", [0.0, 0.0, 100.0, 100.0], Binding::default()));
    swipe(&mut ui, &[[50.0, 50.0]]);
    assert!(ui.get::<Binding>("Fire").unwrap().is_held);
    ui.edit("Fire", |node| node.disabled = true);
    lift(&mut ui, [50.0, 50.0]);
    assert!(!ui.get::<Binding>("Fire").unwrap().is_held);
}

component! {
    /// Opens a menu around the pointer.
    PieMenu: Widget {
        /// Whether it opens the menu again when that is closed.
        insists: bool = false;
    }
}

impl Widget for PieMenu {
    type State = ();

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        if event.kind == UiEventKind::ContextMenu || (self.insists && event.kind == UiEventKind::PopupClosed) {
            let menu = cx.open_popup(Element::new("Pie", button([0.0; 4])), PopupKind::Menu).unwrap();
            let corner = cx.point_in(None, event.position) - 20.0;
            cx.style_part(menu, PartPlacement::Exact(Rect::between(corner, corner + 40.0)).into());
        }
    }
}

#[test]
fn a_menu_stays_where_its_widget_puts_it_until_any_button_is_pressed_outside() {
    let mut ui = sized(300.0, 300.0);
    ui.spawn(widget("Map", [0.0, 0.0, 100.0, 100.0], PieMenu::default()));
    put(&mut ui, "Other", button([200.0, 200.0, 100.0, 100.0]));
    ui.right_click("Map");
    assert_eq!(rect(&mut ui, "Pie"), [30.0, 30.0, 40.0, 40.0]);
    ui.right_click("Pie");
    ui.click("Pie");
    ui.right_click("Other");
    assert_eq!(ui.find("Pie"), None);
    ui.assert_no_problems();
}

#[test]
fn widgets_that_keep_closing_each_others_menus_are_reported() {
    let mut ui = sized(300.0, 100.0);
    ui.spawn(widget("Left", [0.0, 0.0, 100.0, 100.0], PieMenu::default().insists(true)));
    ui.spawn(widget("Right", [200.0, 0.0, 100.0, 100.0], PieMenu::default().insists(true)));
    ui.right_click("Left");
    ui.right_click("Right");
    ui.draw_list();
    assert_says(&messages(ui.take_problems()), &["did not settle"]);
}

#[test]
fn focus_in_a_widgets_parts_is_the_widgets_to_the_game() {
    let mut ui = sized(200.0, 200.0);
    ui.spawn(widget("Count", [0.0; 4], Stepper::default()));
    for position in [[80.0, 20.0], [20.0, 20.0]] {
        ui.click_at(position);
        assert_eq!(ui.focused_name(), Some("Count"));
        assert!(ui.state("Count").focused);
    }
    ui.click_at([190.0, 190.0]);
    let moves = [UiEventKind::Focused, UiEventKind::Blurred];
    let seen = ui.take_events().into_iter().filter(|event| moves.contains(&event.kind));
    assert_eq!(
        seen.map(|event| (event.kind, event.name)).collect::<Vec<_>>(),
        moves.map(|kind| (kind, "Count".into()))
    );
}

component! {
    /// Asks for every frame.
    Spinner: Widget {
        /// How many it has had.
        frames: u32 = 0;
    }
}

impl Widget for Spinner {
    type State = ();

    fn sync(&mut self, (): &mut (), cx: &mut dyn SyncCx) {
        cx.request_animation_frame();
    }

    fn tick(&mut self, (): &mut (), cx: &mut dyn EventCx, _: Duration) {
        self.frames += 1;
        cx.request_animation_frame();
    }
}

#[test]
fn waiting_gives_an_animated_widget_each_frame_once() {
    let mut ui = sized(100.0, 100.0);
    ui.spawn(widget("Busy", [0.0; 4], Spinner::default()));
    ui.draw_list();
    ui.wait(0.49);
    assert_eq!(ui.get::<Spinner>("Busy").unwrap().frames, 30);
}

//! Pads, the game's actions, rebinding, and local players.

use serde_json::json;

use crate::support::*;

fn game() -> Harness {
    let mut ui = scene(
        r#"{"uiActions": {"jump": ["Space", "pad:south"], "fire": ["mouse:left", "pad:right-trigger"],
          "up": ["KeyW", "pad:left-stick-up"], "save": ["Control+S"]},
        "entities": [{"name": "Prompt", "components": {"UINode": {"y": 600}, "UIBind": {"text": "$prompts.jump"}}}]}"#,
    );
    add_buttons(&mut ui);
    ui
}

fn add_buttons(ui: &mut Harness) {
    for (index, name) in ["A", "B", "C", "D"].into_iter().enumerate() {
        put(ui, name, button([0.0, 50.0 * index as f32, 100.0, 40.0]));
    }
}

fn pad(pad: u32, button: PadButton, is_down: bool) -> Input {
    Input::Pad { pad, event: PadEvent::Button(button, is_down) }
}

#[test]
fn a_stick_steps_once_and_then_repeats() {
    let mut ui = Harness::new();
    add_buttons(&mut ui);
    ui.focus("A");
    for (tilt, expected) in [(0.3, "A"), (0.7, "B"), (0.5, "B"), (0.7, "B")] {
        ui.tilt(PadAxis::LeftY, tilt);
        assert_eq!(ui.focused_name(), Some(expected), "{tilt}");
    }
    ui.wait(0.45);
    assert_eq!(ui.focused_name(), Some("C"));
    ui.tilt(PadAxis::LeftY, 0.0);
    ui.wait(1.0);
    assert_eq!(ui.focused_name(), Some("C"));
}

#[test]
fn a_button_counts_once_and_a_pad_that_is_unplugged_clicks_nothing() {
    let mut ui = Harness::new();
    add_buttons(&mut ui);
    ui.focus("A");
    ui.send([true, true, false, false].map(|is_down| pad(3, PadButton::South, is_down)));
    assert_eq!(clicks(&mut ui), ["A"]);
    ui.send([pad(3, PadButton::South, true), Input::Pad { pad: 3, event: PadEvent::Disconnected }]);
    assert!(clicks(&mut ui).is_empty() && !ui.state("A").held);
}

#[test]
fn an_action_is_pressed_for_one_frame_and_held_until_its_last_control_is_let_go() {
    let mut ui = game();
    let state = |ui: &mut Harness| {
        let ActionState { pressed, held, released, .. } = ui.action("jump");
        [pressed, held, released]
    };
    ui.send([key("Space", KeyState::Down), pad(0, PadButton::South, true)]);
    assert_eq!(state(&mut ui), [true, true, false]);
    ui.send([key("Space", KeyState::Up)]);
    assert_eq!(state(&mut ui), [false, true, false]);
    ui.send([Input::FocusLost]);
    assert_eq!(state(&mut ui), [false, false, true]);
    ui.key("s");
    assert!(!ui.action("save").pressed);
    ui.key("Control+s");
    assert!(ui.action("save").pressed);
}

#[test]
fn sticks_and_triggers_have_values() {
    let mut ui = game();
    ui.tilt(PadAxis::LeftY, -0.1);
    assert_eq!(ui.action("up").value, 0.0);
    ui.tilt(PadAxis::LeftY, -0.575);
    ui.tilt(PadAxis::RightTrigger, 1.0);
    assert_near([ui.action("up").value, ui.action("fire").value], [0.5, 1.0], 0.001);
    assert_eq!(ui.focused(), None, "a HUD's buttons do not take the stick from the game");
}

#[test]
fn what_the_ui_takes_is_not_the_games() {
    let mut ui = game();
    ui.click("A");
    assert!(!ui.action("fire").pressed);
    ui.click_at([600.0, 300.0]);
    assert!(ui.action("fire").pressed);

    ui.key("Tab");
    ui.take_events();
    ui.pad(PadButton::South);
    assert_eq!((clicks(&mut ui).len(), ui.action("jump").pressed), (1, false));

    ui.spawn(Element::new("Name", placed(UINode::label(""), [300.0, 0.0, 100.0, 30.0])).with(UITextField::default()));
    ui.click("Name");
    ui.key("w");
    assert!(!ui.action("up").pressed);
}

#[test]
fn a_consumed_action_is_at_rest_until_it_is_pressed_again() {
    let mut ui = game();
    ui.send([key("Space", KeyState::Down)]);
    assert!(ui.consume_action(0, "jump"));
    assert_eq!(ui.action("jump"), ActionState::default());
    ui.send([key("Space", KeyState::Up), key("Space", KeyState::Down)]);
    assert!(ui.action("jump").pressed);
}

#[test]
fn prompts_follow_the_last_device() {
    let mut ui = game();
    assert_eq!(ui.text("Prompt"), "Space");
    ui.pad(PadButton::North);
    assert_eq!((ui.last_device(), ui.text("Prompt")), (InputDevice::Gamepad, "A"));
    ui.add_theme("other pad", json!({"--prompt-pad:south": "Cross"})).unwrap();
    assert_eq!(ui.text("Prompt"), "Cross");
    ui.key("x");
    assert_eq!(ui.text("Prompt"), "Space");
}

#[test]
fn rebinding_takes_the_next_input_and_that_does_nothing_else() {
    let mut ui = game();
    ui.insert("A", UIOn::new("clicked", "$rebinding = 'jump'"));
    ui.key("Tab");
    for (input, controls) in [("Enter", json!(["Enter", "pad:south"])), ("Escape", json!(["Enter", "pad:south"]))] {
        ui.pad(PadButton::South);
        ui.take_events();
        ui.key(input);
        assert_eq!(ui.take_events().iter().map(|it| it.kind).collect::<Vec<_>>(), [UiEventKind::InputCaptured]);
        assert_eq!(ui.data("$actions.jump"), Some(&controls));
    }
    ui.rebind(Some("jump"));
    ui.pad(PadButton::DpadDown);
    assert_eq!(ui.data("$actions.jump"), Some(&json!(["Enter", "pad:dpad-down"])));
    assert_eq!(ui.focused_name(), Some("A"));
    ui.assert_no_problems();
}

#[test]
fn each_local_player_has_a_focus() {
    let mut ui = sized(200.0, 220.0);
    add_buttons(&mut ui);
    ui.set_player_count(2);
    ui.assign_pad(7, 0);
    assert!(ui.focus_for(0, "A") && ui.focus_for(1, "C"));
    let tap = |id, button| [true, false].map(|is_down| pad(id, button, is_down));
    ui.send([tap(9, PadButton::DpadDown), tap(7, PadButton::DpadDown)].concat());
    assert_eq!([0, 1].map(|player| ui.focused_by(player)), ["B", "D"].map(|name| ui.find(name)));

    ui.send([7, 9].map(|id| pad(id, PadButton::South, true)));
    ui.send([9, 7].map(|id| pad(id, PadButton::South, false)));
    let clicked: Vec<_> = events(&mut ui, UiEventKind::Clicked).into_iter().map(|it| (it.player, it.name)).collect();
    assert_eq!(clicked, [(1, "D".into()), (0, "B".into())]);
    assert!(pixels(&ui.picture(), 100..110, 150..190).any(|it| it == [0xff, 0xc2, 0x47, 255]), "the second's ring");

    ui.destroy("D");
    ui.set_player_count(1);
    assert_eq!(ui.focused_by(1), None);
}

#[test]
fn mistakes_name_the_nearest_word() {
    let mut ui = game();
    ui.action("jmup");
    assert_says(&messages(ui.take_problems()), &["\"jump\""]);
    assert_says(&ui.bind_action("use", &["pad:suoth"]).unwrap_err().to_string(), &["pad:south"]);
    assert_says(
        &messages(scene(r#"{"uiActions": {"use": ["Spcae"]}, "entities": []}"#).check()),
        &["\"use\"", "Spcae"],
    );
}

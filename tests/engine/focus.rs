//! Hover, focus, keys, gamepads and the UI size.

use crate::support::*;

/// Buttons named by row and column, listed down each column, so that scene order is not reading order.
fn grid() -> Harness {
    let mut ui = sized(400.0, 300.0);
    for (column, row) in [0, 1, 2].into_iter().flat_map(|column| [(column, 0), (column, 1)]) {
        // The rows are a little uneven, as hand-placed ones are.
        put(
            &mut ui,
            &format!("{row}{column}"),
            button([20.0 + 100.0 * column as f32, (20 + 60 * row + 2 * column) as f32, 80.0, 40.0]),
        );
    }
    ui
}

fn card(name: &str, screen: UIScreen) -> Element {
    let buttons = [("yes", 200.0), ("no", 250.0)]
        .map(|(word, y)| Element::new(format!("{name} {word}"), button([20.0, y, 80.0, 40.0])));
    Element::screen(name, screen.visible(false))
        .child(Element::new(format!("{name} backdrop"), block([0.0, 0.0, 1.0, 1.0])))
        .children(buttons)
}

/// Where focus is after each of `keys`.
fn walk(ui: &mut Harness, keys: &str) -> String {
    let visit = |key| {
        ui.key(key);
        ui.focused_name().unwrap_or("-").to_owned()
    };
    keys.split(' ').map(visit).collect::<Vec<_>>().join(",")
}

#[test]
fn tab_goes_round_in_scene_order_past_what_cannot_be_used() {
    let mut ui = grid();
    ui.hide("01");
    ui.edit("11", |node| node.x = 900.0);
    ui.modify("02", |navigation: &mut UINavigation| navigation.focusable = false);
    assert_eq!(walk(&mut ui, "Tab Tab Tab Tab Shift+Tab Shift+Tab Alt+Tab"), "00,10,12,00,12,10,10");
}

#[test]
fn arrows_go_by_position_unless_a_name_overrides_them() {
    let mut ui = grid();
    assert_eq!(
        walk(&mut ui, "ArrowUp ArrowRight ArrowDown ArrowDown ArrowRight ArrowUp ArrowRight"),
        "00,01,11,11,12,02,02"
    );
    ui.modify("02", |navigation: &mut UINavigation| *navigation = UINavigation::default().right("10").left("Gone"));
    assert_eq!(walk(&mut ui, "ArrowLeft ArrowRight ArrowRight"), "01,02,10");
}

#[test]
fn enter_clicks_at_once_and_space_on_release() {
    let mut ui = grid();
    assert!(!ui.input(key("Enter", KeyState::Down)), "with no focus, the key is the game's");
    ui.focus("11");
    let states = [KeyState::Down, KeyState::Repeat, KeyState::Up];
    states.into_iter().for_each(|state| _ = ui.input(key("Enter", state)));
    assert_eq!(clicks(&mut ui), ["11"]);

    ui.input(key("Space", KeyState::Down));
    assert_near([rect(&mut ui, "11")[2]], [80.0 * Press::SCALE], 0.01);
    assert!(clicks(&mut ui).is_empty() && ui.input(key("Space", KeyState::Up)));
    assert_eq!(clicks(&mut ui), ["11"]);

    for interruption in [Input::FocusLost, Input::Navigate(Navigation::Up)] {
        ui.send([Input::Navigate(Navigation::Press), interruption, Input::Navigate(Navigation::Release)]);
        assert_eq!((clicks(&mut ui).len(), rect(&mut ui, "11")[2]), (0, 80.0));
    }
}

#[test]
fn the_ring_shows_only_while_keys_are_in_use() {
    let mut ui = grid();
    let plain = ui.picture();
    ui.click("00");
    assert_eq!(ui.focused_name(), Some("00"));
    assert_alike(&plain, &ui.picture(), "after a click");

    let before = ui.stats();
    ui.key("Tab");
    let ringed = ui.picture();
    let dark = [16, 16, 16, 255];
    assert_eq!(Vec::from_iter(pixels(&ringed, 14..21, 100..101)), [CLEAR, dark, WHITE, WHITE, dark, CLEAR, WHITE]);
    assert_eq!(((ui.stats() - before).painted, (ui.stats() - before).measured, ui.frame().draw_calls), (0, 0, 1));
    ui.click_at([399.0, 299.0]);
    assert_alike(&plain, &ui.picture(), "after a click on nothing");
}

#[test]
fn focus_stays_in_a_card_and_returns_when_it_closes() {
    for style in ["modal screen", "backdrop with a handler", "backdrop that is a button"] {
        let mut ui = grid();
        for name in ["A", "B"] {
            ui.spawn(card(name, UIScreen::new().modal(style == "modal screen")));
            let backdrop = format!("{name} backdrop");
            match style {
                "modal screen" => {}
                "backdrop with a handler" => ui.on_press(backdrop, |_, _| {}),
                _ => {
                    ui.edit(&backdrop, |node| node.kind = Kind::Button);
                    ui.modify(&backdrop, |navigation: &mut UINavigation| navigation.focusable = false);
                }
            }
        }
        ui.focus("11");
        ui.show_screen("A");
        assert_eq!(walk(&mut ui, "x Tab Tab ArrowUp Tab"), "A yes,A no,A yes,A yes,A no", "{style}");
        assert!(
            !ui.focus("00")
                && ui.hit_test([30.0, 30.0]) != Some("00")
                && ui.input(Input::mouse(Phase::Move, [30.0, 30.0]))
        );
        ui.show_screen("B");
        assert_eq!(ui.focused_name(), Some("B yes"));
        ui.hide_screen("B");
        assert_eq!(ui.focused_name(), Some("A no"));
        ui.destroy("A");
        assert_eq!(ui.focused_name(), Some("11"));
    }
}

#[test]
fn focus_follows_a_button_into_another_variant_and_not_into_another_screen() {
    let mut ui = sized(400.0, 300.0);
    let screen = |name, screen| {
        Element::screen(name, screen).children(["A", "B"].map(|name| Element::new(name, UINode::button(name))))
    };
    ui.spawn(screen("Menu", UIScreen::new().min_aspect(1.0)));
    ui.spawn(screen("Menu", UIScreen::new().max_aspect(1.0)));
    ui.spawn(screen("HUD", UIScreen::new().visible(false)));
    ui.focus("B");
    let landscape = ui.focused();
    ui.set_view(View::new(300.0, 400.0));
    assert!(ui.focused_name() == Some("B") && ui.focused() != landscape);
    ui.switch_screen("HUD");
    assert_eq!(ui.focused(), None);
    ui.switch_screen("Menu");
    assert_eq!(ui.focused_name(), Some("B"));
}

#[test]
fn autofocus_acts_once_and_back_clicks_its_button_or_tells_the_game() {
    let mut ui = grid();
    ui.spawn(card("A", UIScreen::new().modal(true)));
    ui.modify("A no", |navigation: &mut UINavigation| *navigation = UINavigation::default().autofocus(true).back(true));
    assert!(!ui.input(Input::Navigate(Navigation::Back)));
    assert_eq!(ui.take_events()[0].kind, UiEventKind::Back);
    ui.on_back(|ui, _| _ = ui.show_screen("A"));
    ui.on_click("A no", |ui, _| _ = ui.hide_screen("A"));
    assert_eq!(walk(&mut ui, "Escape Escape Escape"), "A no,-,A no");
    ui.blur();
    ui.hide("A yes");
    assert_eq!(ui.focused(), None);
}

#[test]
fn hover_follows_the_mouse_and_what_moves_under_it() {
    let mut ui = grid();
    let story = |ui: &mut Harness| {
        Vec::from_iter(ui.take_events().iter().map(|it| format!("{:?} {}", it.kind, it.name))).join(",")
    };
    ui.send([Input::touch(1, Phase::Move, [30.0, 30.0])]);
    assert_eq!(ui.cursor(), Cursor::Default);
    ui.hover("00");
    ui.hover("00");
    assert_eq!((ui.cursor(), ui.hovered(), &*story(&mut ui)), (Cursor::Pointer, ui.find("00"), "Entered 00"));
    ui.edit("01", |node| node.x = 20.0);
    ui.draw_list();
    ui.destroy("01");
    ui.draw_list();
    ui.send([Input::mouse(Phase::Leave, [60.0, 40.0])]);
    assert_eq!(story(&mut ui), "Left 00,Entered 01,Left 01,Entered 00,Left 00");
}

#[test]
fn several_fingers_hold_several_buttons() {
    let mut ui = grid();
    let fingers = [(1, "00"), (2, "11"), (3, "12")].map(|(finger, name)| (finger, ui.middle(name)));
    ui.send(fingers.map(|(finger, at)| Input::touch(finger, Phase::Down, at)));
    assert_eq!(["00", "01", "11", "12"].map(|name| rect(&mut ui, name)[2] < 80.0), [true, false, true, true]);
    ui.send(fingers.map(|(finger, at)| Input::touch(finger, Phase::Up, at)));
    assert_eq!(clicks(&mut ui), ["00", "11", "12"]);
}

#[test]
fn the_ui_size_multiplies_every_scale_and_outlasts_scenes() {
    let mut ui = sized(400.0, 300.0);
    ui.set_ui_size(1.5);
    ui.load(Scene::default());
    put(&mut ui, "loose", block([10.0, 10.0, 20.0, 0.5]));
    let screen = UIScreen::new().design_size(200.0, 0.0).inset_top(10.0);
    ui.spawn(Element::screen("HUD", screen).child(Element::new("designed", block([10.0, 10.0, 20.0, 20.0]))));
    ui.set_ui_size(f32::NAN);
    assert_says(&messages(ui.take_problems()), &["UI size must be"]);
    assert_eq!(
        [rect(&mut ui, "loose"), rect(&mut ui, "designed")],
        [[15.0, 15.0, 30.0, 150.0], [30.0, 30.0, 60.0, 60.0]]
    );
    assert_eq!(ui.game_area().y, 30.0);
}

#[test]
fn a_modal_screen_takes_focus_afresh_each_time_it_opens() {
    let mut ui = grid();
    ui.spawn(card("A", UIScreen::new().modal(true)));
    ui.on_back(|ui, _| _ = ui.toggle_screen("A"));
    assert_eq!(walk(&mut ui, "Escape Tab Escape Escape Escape"), "A yes,A no,-,A yes,-");
    ui.modify("A no", |navigation: &mut UINavigation| navigation.autofocus = true);
    assert_eq!(walk(&mut ui, "Escape Tab Escape Escape"), "A no,A yes,-,A no");
}

#[test]
fn focus_keeps_its_row_when_a_list_is_rebuilt() {
    let mut ui = sized(400.0, 300.0);
    let rebuild = |ui: &mut Harness| {
        ui.destroy("Row");
        [0.0, 50.0, 100.0].map(|y| put(ui, "Row", button([0.0, y, 99.0, 40.0])))
    };
    let rows = rebuild(&mut ui);
    ui.focus(rows[1]);
    let rows = rebuild(&mut ui);
    assert_eq!(ui.focused(), Some(rows[1]));
}

#[test]
fn back_clicks_a_button_that_cannot_take_focus() {
    let mut ui = grid();
    ui.modify("11", |it: &mut UINavigation| *it = UINavigation::default().back(true).autofocus(true).focusable(false));
    ui.key("Escape");
    assert_eq!((clicks(&mut ui), ui.focused()), (vec!["11".into()], None));
}

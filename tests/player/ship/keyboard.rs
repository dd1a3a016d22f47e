//! The soft keyboard, and memory warnings, in the engine.

use crate::support::*;

fn form(dpr: f32, field: [f32; 4]) -> Harness {
    let mut ui = Harness::new().with_view(View::new(400.0, 800.0).dpr(dpr));
    ui.spawn(Element::new("Name", block(field)).with(UITextField::default()));
    put(&mut ui, "Send", button([320.0, 700.0, 60.0, 40.0]));
    ui
}

#[test]
fn the_focused_field_slides_clear_of_the_keyboard_and_back_with_no_layout() {
    let mut ui = form(1.0, [0.0, 700.0, 300.0, 40.0]);
    ui.click("Name");
    let work = work_of(&mut ui, |ui| ui.set_keyboard_height(300.0));
    assert_eq!((rect(&mut ui, "Name")[1], rect(&mut ui, "Send")[1], work.measured, work.shaped), (452.0, 452.0, 0, 0));
    assert_eq!((pixel(&ui.picture(), 350, 470), ui.hit_test([350.0, 470.0])), (WHITE, Some("Send")));

    // The keyboard goes as the field loses focus, while the finger is still down.
    swipe(&mut ui, &[[350.0, 470.0]]);
    ui.set_keyboard_height(0.0);
    ui.wait(0.1);
    ui.take_events();
    lift(&mut ui, [350.0, 470.0]);
    assert_eq!((clicks(&mut ui), rect(&mut ui, "Name")[1]), (vec!["Send".into()], 700.0));

    ui.set_keyboard_height(f32::NAN);
    assert_says(&messages(ui.take_problems()), &["keyboard"]);
}

#[test]
fn any_field_ends_up_with_its_caret_in_sight() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (height, keyboard) = (30.0 + random.f32() * 300.0, random.f32() * 500.0);
        let top = 10.0 + random.f32() * (780.0 - height);
        let mut ui = form(1.0 + random.f32() * 2.5, [0.0, top, 300.0, height]);
        ui.focus("Name");
        ui.set_keyboard_height(keyboard);
        let (caret, moved) = (ui.text_input().unwrap().caret, top - rect(&mut ui, "Name")[1]);
        assert!(caret.y >= 0.0 && caret.y + caret.h <= 801.0 - keyboard, "{caret:?} over {keyboard}");
        assert!(moved < 1.0 || top + height + 9.0 > 800.0 - keyboard, "one that was clear has moved");
    }
}

#[test]
fn trimming_frees_what_is_hidden_and_changes_no_pixel() {
    let mut ui = sized(300.0, 300.0);
    for (name, color) in [("Shown", RED), ("Hidden", BLUE)] {
        ui.add_image(name, png(256, 256, |_, _| color));
        put(&mut ui, name, stretched(name, [0.0, 0.0, 256.0, 256.0]));
    }
    put(&mut ui, "Label", flat("Still here"));
    let both = ui.picture();
    ui.hide("Hidden");
    let (one, before) = (ui.picture(), ui.memory().images);
    ui.trim_memory();
    assert_eq!((ui.memory().images, ui.next_frame()), (before / 2, None));
    assert_eq!(ui.picture(), one);
    ui.show("Hidden");
    assert_alike(&both, &ui.picture(), "shown again");
}

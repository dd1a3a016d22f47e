//! What `api` offers.

use super::*;

/// What an expression comes to in `onStart`.
#[track_caller]
fn value_of(expression: &str) -> Value {
    let mut game = Game::of(&format!("onStart(api) {{ const {{ ui }} = api; api.emit('', {expression}); }}"));
    // These expressions try verbs on names that match nothing, on purpose.
    for problem in game.take_problems() {
        assert_says(&problem.message, &["so the call did nothing"]);
    }
    game.emitted()[0].take()
}

#[test]
fn verbs_act_and_say_whether_they_found_anything() {
    let screens = "[ui.screenVisible('Menu'), ui.showScreen('Menu'), ui.screenVisible('Menu'), ui.toggleScreen('Menu'),
        ui.screenVisible('Menu'), ui.switchScreen('None'), ui.switchScreen('Menu'), ui.hideScreen('Menu'), ui.rect('Item')]";
    assert_eq!(value_of(screens), json!([false, true, true, true, false, false, true, true, null]));
    let elements = "[ui.rect('Go'), ui.hitTest(110, 110), ui.hide('Go'), ui.hitTest(110, 110), ui.show('Go'),
        ui.setText('Nobody', ''), ui.setText('Out', '\\ud83d<b>'), ui.get('Out', 'text').slice(-3)]";
    assert_eq!(
        value_of(elements),
        json!([{"x": 100, "y": 100, "w": 100, "h": 50}, "Go", true, null, true, false, true, "<b>"])
    );
}

#[test]
fn fields_are_read_and_set_by_their_names_in_a_scene() {
    let own = "[api.setField('UINode', 'opacity', 0.1), api.getField('UINode', 'opacity'), api.setField('UINode', 'color', 'red'),
        api.getField('UINode', 'color'), api.getField('Script', 'speed'), api.setField('UIScreen', 'pinned', true),
        api.setField('UIScreen', 'pinned', true, 'Menu'), api.getField('UIScreen', 'pinned', 'Menu'), ui.get('Other', 'opacity')]";
    assert_eq!(value_of(own), json!([true, 0.1, true, [1, 0, 0], 3, false, true, true, 0.5]));
    for (call, reason) in [
        ("api.setField('UINode', 'fontsize', 1)", "did you mean \"fontSize\""),
        ("api.setField('UiNode', 'x', 1)", "did you mean \"UINode\""),
        ("api.setField('UINode', 'x', 'far')", "UINode.x: expected a number"),
        ("api.ui.set('Go', {x: 0 / 0})", "NaN is not a finite number"),
        ("api.ui.spawn('New', {anchor: 'middle'})", "\"middle\" is not one of"),
        ("api.ui.spawn('New', {}, 'Nobody')", "no entity named \"Nobody\""),
        ("api.ui.show(undefined)", "a name or an entity"),
        ("api.texture.create('t', 2, 2, [1])", "4 bytes for each pixel"),
        ("api.timeScale = -1", "timeScale must be"),
    ] {
        assert_says(&Game::of(&format!("onStart(api) {{ {call}; }}")).problems(), &["game.ts:1:", reason]);
    }
}

#[test]
fn spawned_elements_show_textures_and_are_destroyed_by_number() {
    let mut game = Game::of(
        "onStart({ ui, texture }) {
            const card = ui.spawn('Card', {kind: 'panel', anchor: 'top-left', x: 300, y: 300, w: 50, h: 50});
            const image = texture.create('green', 1, 1, new Uint8ClampedArray([0, 255, 0, 255]));
            ui.spawn('', {kind: 'image', image, w: 1, h: 1}, card);
            ui.onClick('Go', () => ui.destroy(card));
        }",
    );
    assert_eq!(pixel(&game.picture(), 325, 325), GREEN);
    game.click("Go");
    assert_eq!(pixel(&game.picture(), 325, 325), CLEAR);
    game.assert_no_problems();
}

#[test]
fn showing_an_element_of_a_hidden_screen_warns_once() {
    let mut game = Game::of("onUpdate(api) { api.ui.show('Item'); }");
    game.wait(0.1);
    let problems = game.problems();
    assert_says(&problems, &["warning", "\"Item\"", "show the screen \"Menu\""]);
    game.wait(0.1);
    assert_eq!((problems.lines().count(), game.problems()), (1, String::new()));
}

#[test]
fn the_time_scale_slows_the_step_but_not_clips_or_timers() {
    let mut game = Game::of(
        "sum = 0;
        onStart(api) { api.timeScale = 0.5; api.ui.play('Out', 'slide'); setTimeout(() => api.emit('', this.sum), 500); }
        onUpdate(api, dt) { this.sum += dt; api.ui.setText('Out', api.time.toFixed(3)); }",
    );
    game.wait(0.5);
    assert_eq!(game.text("Out"), "0.250");
    assert_near([game.node("Out").unwrap().x], [50.0], 0.01);
    assert_near([game.emitted()[0].as_f64().unwrap()], [0.25], 0.01);
}

#[test]
fn a_press_on_the_ui_reaches_input_and_no_tap_is_lost() {
    let mut game = Game::of(
        "onStart(api) { api.ui.onPointer('Go', (event) => api.emit('', [event.name, event.u, event.v, event.pointer])); }
        onUpdate({ input, emit }) { if (input.pointerPressed) emit('', [input.pointerX, input.pointerDown, input.presses]); }",
    );
    game.click_at([125.0, 125.0]);
    game.wait(0.1);
    assert_eq!(
        game.emitted(),
        json!([["Go", 0.25, 0.5, -1], [125, false, [{"id": -1, "x": 125, "y": 125, "onUi": true, "button": 0}]]])
    );
}

#[test]
fn input_has_every_finger_the_keys_and_the_safe_area() {
    let mut game = Game::of(
        "onUpdate({ input: i, ui }) {
            const fingers = i.touches.map((touch) => `${touch.id}@${touch.x}`);
            ui.setText('Out', [i.safeArea.top, i.pointerX, i.buttons, fingers, i.keys, i.keyDown('W'), i.keyPressed('Space'), i.text].join(' '));
        }",
    );
    game.set_view(View::new(400.0, 800.0).safe_area(Insets::new(59.0, 0.0, 34.0, 0.0)));
    game.send([
        Input::touch(4, Phase::Down, [10.0, 1.0]),
        Input::touch(9, Phase::Down, [20.0, 1.0]),
        Input::touch(9, Phase::Move, [30.0, 1.0]),
        Input::MouseButton { button: 2, is_down: true },
        key("w", KeyState::Down),
        key(" ", KeyState::Down),
        key(" ", KeyState::Up),
        Input::Text("é".into()),
    ]);
    assert_eq!(game.text("Out"), "59 10 3 4@10,9@30 KeyW true true é");
    game.send([Input::FocusLost]);
    assert_eq!(game.text("Out"), "59 10 0   false false ");
}

#[test]
fn the_console_goes_to_standard_error_as_plain_text() {
    let game = Game::of(
        "onStart() { const loop = {}; loop.loop = loop; console.warn('a\\x1b[2J', 1.5, {b: [2]}, loop, new Error('c')); }",
    );
    let outcome = run(&mut game.project.player("layout game/scene.json"));
    assert_eq!(outcome.stderr, "warning: a\\u{1b}[2J 1.5 {\"b\":[2]} [object Object] Error: c\n");
    serde_json::from_str::<Value>(&outcome.stdout).unwrap();
}

#[test]
fn clicks_of_any_button_and_key_taps_that_are_shorter_than_a_frame_are_kept() {
    let mut game = Game::of(
        "onUpdate({ input: i, emit }) {
            const presses = i.presses.map(({ button, x, onUi }) => [button, x, onUi]);
            emit('', { presses, buttons: [i.buttons, i.buttonsPressed, i.buttonsReleased], keys: [i.keys, i.keysPressed, i.keysReleased] });
        }",
    );
    let idle = game.emitted();
    let click = |button| [true, false].map(|is_down| Input::MouseButton { button, is_down });
    let mut inputs = vec![Input::mouse(Phase::Move, [125.0, 125.0])];
    inputs.extend(click(2));
    inputs.push(Input::mouse(Phase::Move, [600.0, 600.0]));
    inputs.extend(click(1));
    inputs.extend([KeyState::Down, KeyState::Up].map(|state| key("w", state)));
    game.send(inputs);
    let frame = game.emitted()[0].take();
    assert_eq!(frame["presses"], json!([[2, 125, true], [1, 600, false]]));
    assert_eq!(frame["buttons"], json!([0, 6, 6]));
    assert_eq!(frame["keys"], json!([[], ["KeyW"], ["KeyW"]]));
    game.update();
    assert_eq!(game.emitted(), idle);
}

#[test]
fn half_of_a_surrogate_pair_becomes_one_replacement_character_everywhere() {
    for expression in [
        "half",
        "Object.keys({ [half]: 1 })[0]",
        "(ui.setText('Out', half), ui.get('Out', 'text'))",
        "(ui.set('Out', { text: half }), ui.get('Out', 'text'))",
        "(ui.setRichText('Out', '<b>{name}</b>', { name: half }), ui.get('Out', 'text').replace(/[\\u2068\\u2069]/g, ''))",
        "(ui.add('Go', 'UIDropdown', { options: [half] }), ui.get('Go', 'UIDropdown.options')[0])",
        "(ui.set('Out', { ['Script.' + half]: half }), api.getField('Script', 'a\\ufffd'))",
        "api.world.name(ui.spawn(half, {}))",
        "api.world.name(ui.spawn({ name: half }))",
        "api.texture.create(half, 1, 1, [0, 0, 0, 0])",
    ] {
        assert_eq!(
            Game::evaluate(&format!("((half) => {expression})('a😀'.slice(0, 2))")),
            "a\u{fffd}",
            "{expression}"
        );
    }
}

#[test]
fn any_string_crosses_as_its_well_formed_self() {
    const UNITS: [u16; 10] = [0xd83d, 0xde00, 0xd800, 0xdfff, 0xd7ff, 0x5c, 0x75, 0x64, 0x38, 0x22];
    let mut random = fastrand::Rng::with_seed(15);
    let strings: Vec<Vec<u16>> =
        (0..500).map(|_| (0..random.usize(..12)).map(|_| UNITS[random.usize(..UNITS.len())]).collect()).collect();
    let mut game = Game::of(&format!(
        "onStart(api) {{ for (const units of {strings:?}) {{ const text = String.fromCharCode(...units); api.emit(text, {{ [text]: [text] }}); }} }}"
    ));
    let events = game.scripts.take_events();
    assert_eq!(events.len(), strings.len());
    for (event, units) in events.iter().zip(&strings) {
        let text = String::from_utf16_lossy(units);
        assert_eq!(event.name, text);
        assert_eq!(event.data, json!({ &text: [&text] }));
    }
}

#[test]
fn a_timer_passes_on_its_arguments() {
    let mut game = Game::of(
        "onStart(api) {
            setTimeout((a, b) => api.emit('', a + b), 0, 'x', 'y');
            const id = setInterval((a) => { api.emit('', a); clearInterval(id); }, 20, 'z');
        }",
    );
    game.wait(0.1);
    assert_eq!(game.emitted(), json!(["xy", "z"]));
}

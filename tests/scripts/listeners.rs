//! Listeners, an entity's own handlers, and walking the tree.

use super::*;

/// A game in which `Go` is inside `Box`, and `log` emits.
fn game(body: &str) -> Game {
    Game::of(&format!(
        "onStart(api) {{
            const {{ ui }} = api, log = (data) => api.emit('', data), box = ui.spawn({{ name: 'Box' }});
            ui.setParent('Go', box);
            {body}
        }}"
    ))
}

#[test]
fn an_event_goes_down_and_then_up_and_then_to_the_handler() {
    let mut game = game(
        "const note = (word) => (event) => log([word, event.name, event.currentTarget === box]);
        ui.onClick('Go', note('handler'));
        ui.addGlobalListener('clicked', note('global'));
        ui.addListener(box, 'clicked', note('bubble'));
        ui.addListener('Go', 'clicked', note('first'));
        ui.addListener('Go', 'clicked', note('second'));
        ui.addListener(box, 'clicked', note('capture'), { capture: true });",
    );
    game.click("Go");
    let order = ["capture", "first", "second", "bubble", "global", "handler"];
    assert_eq!(game.emitted(), json!(order.map(|word| json!([word, "Go", word == "capture" || word == "bubble"]))));
}

#[test]
fn a_listener_can_stop_an_event() {
    for (method, heard) in [("stopPropagation", json!([1, 2])), ("stopImmediatePropagation", json!([1]))] {
        let mut game = game(&format!(
            "ui.addListener('Go', 'clicked', (event) => {{ log(1); event.{method}(); }});
            ui.addListener('Go', 'clicked', () => log(2));
            ui.addListener(box, 'clicked', () => log(3));"
        ));
        game.click("Go");
        assert_eq!(game.emitted(), heard);
    }
}

#[test]
fn a_listener_can_prevent_what_a_widget_would_do_even_if_it_then_throws() {
    let mut game = game(
        "ui.add('Go', 'UICheckbox');
        ui.addListener('Go', 'clicked', (event) => { event.preventDefault(); throw new Error('late'); });
        ui.addListener(box, 'clicked', (event) => log(event.defaultPrevented));",
    );
    game.click("Go");
    assert_eq!(game.value("Go"), Some(false.into()));
    assert_says(&game.problems(), &["game.ts:5:", "Error: late"]);
    assert_eq!(game.emitted(), json!([true]));
}

#[test]
fn a_listener_runs_when_the_game_gives_input_to_the_ui_itself() {
    let mut game = game("ui.addGlobalListener('keyDown', (event) => event.key === 'w' && event.preventDefault());");
    let mut is_taken = |key| Ui::input(&mut game, Input::Key(KeyEvent::named(key, KeyState::Down).unwrap()));
    assert!(is_taken("w"));
    assert!(!is_taken("s"));
}

#[test]
fn a_captured_pointer_drags_a_window() {
    let mut game = game(
        "ui.addListener('Go', 'pointerDown', (event) => event.capturePointer());
        ui.addListener('Go', 'pointerMove', ({ isCaptured, deltaX, pointer }) => {
            if (isCaptured) ui.set(ui.pointerCaptor(pointer), { x: ui.get('Go', 'x') + deltaX });
        });",
    );
    let steps = [(Phase::Down, 150.0), (Phase::Move, 450.0), (Phase::Up, 450.0), (Phase::Move, 460.0)];
    game.send(steps.map(|(phase, x)| Input::mouse(phase, [x, 120.0])));
    assert_eq!(game.node("Go").unwrap().x, 400.0);
}

#[test]
fn a_pointer_can_be_captured_for_another_entity_and_released() {
    let mut game = game(
        "ui.addListener('Go', 'pointerDown', ({ pointer }) => {
            log([ui.capturePointer('Out', pointer), ui.pointerCaptor(pointer) === ui.find('Out')]);
            ui.releasePointer(pointer);
            log([ui.pointerCaptor(pointer), ui.capturePointer('Out', 7)]);
        });",
    );
    game.send([Input::touch(3, Phase::Down, [150.0, 120.0])]);
    assert_eq!(game.emitted(), json!([[true, true], [null, false]]));
}

#[test]
fn an_event_has_its_pointer_and_its_keys() {
    let mut game = game(
        "ui.addListener('Go', 'pointerDown', (e) => log([e.kind, e.pointer, e.button, e.x, e.u, e.offsetX, e.shiftKey, e.altKey]));
        ui.addListener('Go', 'wheel', (e) => log([e.deltaX, e.deltaY]));
        ui.addListener('Go', 'keyDown', (e) => log([e.key, e.code, e.ctrlKey, e.repeat]));
        ui.addListener('Go', 'navigate', (e) => log(e.navigation));
        ui.addGlobalListener('composition', (e) => log([e.text, e.caret]));
        ui.focus('Go');",
    );
    game.input(Input::Modifiers(Modifiers::SHIFT));
    game.right_click("Go");
    game.input(Input::Modifiers(Modifiers::empty()));
    game.scroll("Go", 30.0);
    game.key("Control+k");
    game.navigate(Navigation::PageUp);
    game.input(Input::Composition { text: "にほ".into(), caret: Some(3) });
    let pointer = json!(["pointerDown", -1, 2, 150, 0.5, 50, true, false]);
    assert_eq!(game.emitted(), json!([pointer, [0, 30], ["k", "KeyK", true, false], "pageUp", ["にほ", 1]]));
}

#[test]
fn a_menu_is_asked_for_by_the_right_button_a_long_press_and_a_pad() {
    let mut game = game("ui.addListener(box, 'contextMenu', (event) => log(event.pointer)); ui.focus('Go');");
    game.right_click("Go");
    game.long_press("Go");
    game.navigate(Navigation::ContextMenu);
    assert_eq!(game.emitted(), json!([-1, 0, null]));
}

#[test]
fn a_long_press_can_be_prevented_as_time_passes() {
    let mut game = game(
        "ui.addListener('Go', 'longPress', (event) => { log('held'); event.preventDefault(); });
        ui.on('Go', 'contextMenu', () => log('menu'));",
    );
    game.long_press("Go");
    assert_eq!(game.emitted(), json!(["held"]));
}

#[test]
fn a_double_click_is_heard_once() {
    let mut game = game("ui.addListener('Go', 'doubleClick', (event) => log(event.clickCount));");
    game.click("Go");
    game.double_click("Go");
    assert_eq!(game.emitted(), json!([2]));
}

#[test]
fn a_listener_can_remove_itself() {
    let mut game = game("const remove = ui.addListener('Go', 'clicked', () => { log('once'); remove(); remove(); });");
    game.click("Go");
    game.click("Go");
    assert_eq!(game.emitted(), json!(["once"]));
}

#[test]
fn listeners_go_with_their_script() {
    let mut game = game(
        "ui.addListener(ui.spawn('Pane', { kind: 'panel', anchor: 'top-left', x: 500, y: 500, w: 50, h: 50 }), 'clicked', () => log('pane'));
        ui.addGlobalListener('clicked', () => log('global'));",
    );
    game.click("Pane");
    assert_eq!(game.emitted(), json!(["pane", "global"]));

    game.destroy("Out");
    game.update();
    game.click("Go");
    assert_eq!(game.emitted(), json!([]));
    assert_eq!(game.hit_test([525.0, 525.0]), None);
}

#[test]
fn what_a_listener_holds_is_freed_with_its_entity() {
    let mut game = game("const big = new Uint8Array(8 << 20); ui.addListener('Go', 'clicked', () => log(big.length));");
    assert!(game.scripts.heap_size() > 8 << 20);
    game.destroy("Go");
    game.update();
    game.scripts.trim_memory();
    assert!(game.scripts.heap_size() < 2 << 20);
}

fn limit_time(game: &mut Game) {
    game.scripts
        .set_limits(hudlight_script::Limits { time: std::time::Duration::from_millis(100), ..Default::default() });
}

#[test]
fn a_listener_that_never_returns_stops_its_script() {
    let mut game = game("ui.addListener('Go', 'pointerDown', () => { log('ran'); for (;;); });");
    limit_time(&mut game);
    game.click("Go");
    game.click("Go");
    assert_says(&game.problems(), &["game.ts:4:", "so this script was stopped"]);
    assert_eq!(game.emitted(), json!(["ran"]));
    game.assert_other_goes_on();
}

#[test]
fn slow_listeners_that_set_each_other_off_share_one_limit() {
    let mut game = game(
        "ui.spawn('Stop', { kind: 'button' }, box);
        ui.addListener(box, 'focused', ({ name }) => {
            for (const end = Date.now() + 20; Date.now() < end;);
            ui.focus(name === 'Go' ? 'Stop' : 'Go');
        });",
    );
    limit_time(&mut game);
    game.key("Tab");
    assert_says(&game.problems(), &["so this script was stopped"]);
    game.assert_other_goes_on();
}

#[test]
fn buttons_with_one_name_each_kick_their_own_member() {
    let mut game = game(
        "const at = (y) => ({ kind: 'button', anchor: 'top-left', x: 400, y, w: 80, h: 40 });
        ['Ash', 'Bo', 'Cy'].forEach((member, row) => ui.spawn('Kick', { ...at(50 * row), onClick: () => log(member) }));
        ui.spawn({ children: [{ name: 'Kick', components: { UINode: at(150) }, onClick: () => log('Di') }] });
        const last = ui.spawn('Kick', at(200));
        ui.onClick(last, () => log('replaced'));
        ui.onClick(last, () => log('Ed'));",
    );
    for row in [1.0, 0.0, 2.0, 3.0, 4.0] {
        game.click_at([420.0, 50.0 * row + 20.0]);
    }
    assert_eq!(game.emitted(), json!(["Bo", "Ash", "Cy", "Di", "Ed"]));
}

#[test]
fn the_tree_is_walked_and_ordered() {
    let mut game = game(
        "const names = (parent) => ui.children(parent).map((child) => api.world.name(child)).join();
        ui.spawn('First', {}, box, 0);
        ui.spawn({ name: 'Last' }, box, 99);
        log([names(box), ui.parent('Go') === box, ui.parent(box), ui.childIndex('Go')]);
        ui.setParent('Last', box, 1);
        ui.setParent('Go', null, 0);
        log([names('Box'), names()]);",
    );
    assert_eq!(game.emitted(), json!([["First,Go,Last", true, null, 1], ["First,Last", "Go,Out,Other,Menu,Box"]]));
}

#[test]
fn mistakes_are_named() {
    for (call, says) in [
        ("ui.addListener('Go', 'pointerdown', log)", "did you mean \"pointerDown\""),
        ("ui.addListener('Go', 'grabLost', log)", "goes only to widgets"),
        ("ui.addListener('Goo', 'clicked', log)", "nothing is named \"Goo\""),
        ("ui.on('Go', 'pointerMove', log)", "use addListener"),
        ("ui.onClick(ui.find('Goo'), log)", "needs a name or an entity"),
        ("ui.onClick(1e9, log)", "there is no entity"),
        ("ui.spawn('New', {}, box, -1)", "an index must be a whole number from 0"),
        ("ui.spawn('New', { onClick: 3 })", "in place of function"),
    ] {
        let mut game = game(call);
        assert_says(&game.problems(), &["game.ts:4:", says]);
        assert_eq!(game.find("New"), None);
    }
}

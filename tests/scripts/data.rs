//! Data, storage, themes, motion, actions and sound, from scripts.

use super::*;

const SHOP: &str = r#"{"uiData": {"gold": 3, "wares": []}, "uiHost": {"price()": 7, "owner": "Bo"},
  "uiThemes": {"day": {"--accent": "red"}, "night": {"--accent": "blue"}}, "uiStyles": {"card": {"kind": "panel", "w": 70}},
  "uiActions": {"jump": ["Space", "pad:south"]},
  "templates": [{"name": "Ware", "components": {"UINode": {"kind": "button", "w": 90, "h": 30, "followParent": true}, "UIBind": {"text": "item.name"}}}],
  "entities": [{"name": "List", "components": {"UINode": {"kind": "panel"}, "UIContainer": {},
    "UIRepeat": {"items": "wares", "key": "name", "template": "Ware"}, "Script": {"src": "game.ts"}}}]}"#;

/// From the body of an `onStart` that can await.
fn shop(body: &str) -> Game {
    let start = "const { ui, data, input, storage, sound } = api, say = (it) => api.emit('', it);";
    let source = format!("export default class {{ async onStart(api) {{ {start} {body} }} }}");
    Game::with(&source, &[("scene.json", SHOP)], |_| {})
}

#[test]
fn a_script_hands_over_data_and_is_told_which_item_was_clicked() {
    let mut game = shop(
        "data.set('', { wares: [{ name: 'axe', cost: 2 }] });
        ui.onClick('Ware', ({ item }) => { say(item); data.set('gold', data.get('gold') - item.value.cost); });
        data.watch('gold', say);",
    );
    game.click("Ware");
    assert_eq!(game.emitted(), json!([{"key": "axe", "path": "wares.0", "value": {"name": "axe", "cost": 2}}, 1]));
    game.set_data("gold", &9).unwrap();
    game.update();
    game.update();
    assert_eq!(game.emitted(), json!([9]));
}

#[test]
fn data_is_what_json_would_keep_of_a_value() {
    let mut game = shop(
        "class Hero { hp = 1 }
        const value = { a: [1.5, undefined, NaN, 'é'], b: undefined, c() {}, d: new Hero(), e: new Date(0), get f() { return data.get('gold'); } };
        data.set('x', value);
        say([data.get('x'), value]);",
    );
    let [[kept, expected]]: [[Value; 2]; 1] = serde_json::from_value(game.emitted()).unwrap();
    assert_eq!(kept, expected);
}

#[test]
fn data_past_the_limits_is_refused() {
    for (code, cause) in [
        ("const a = {}; a.a = a; data.set('x', a);", "holds itself"),
        ("data.set('x', new Array(4e9));", "MB"),
        ("let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; data.set('x', a);", "MB"),
        ("for (let i = 0; ; i++) storage.set(i, 'x'.repeat(500000));", "4 MB"),
        ("data.set('a..b', 1);", "not a path"),
    ] {
        let mut game = shop(&format!("ui.onClick('Ware', () => {{ {code} }}); data.set('wares', [{{ name: 'a' }}]);"));
        game.scripts.set_limits(hudlight_script::Limits { time: std::time::Duration::from_secs(20), memory: 16 << 20 });
        game.click("Ware");
        assert_says(&game.problems(), &[cause]);
    }
}

#[test]
fn a_watcher_that_changes_what_it_watches_does_not_hold_up_the_frame() {
    let mut game = shop("data.watch('gold', (gold) => data.set('gold', gold + 1)); data.set('gold', 4);");
    game.update();
    assert!(game.data("gold").unwrap().as_u64().unwrap() < 1000);
}

#[test]
fn storage_is_among_what_is_stored() {
    let mut today = shop("storage.set('best.score', { points: 9 }); storage.set('gone', 1); storage.remove('gone');");
    let mut tomorrow =
        shop("setTimeout(() => say([storage.keys(), storage.get('best.score'), storage.get('gone') ?? 'none']), 50);");
    tomorrow.restore_data(&today.take_data_to_store()).unwrap();
    tomorrow.wait(0.1);
    assert_eq!(tomorrow.emitted(), json!([[["best.score"], {"points": 9}, "none"]]));
}

#[test]
fn stand_ins_give_way_to_the_games_own() {
    assert_eq!(shop("say([api.host.price('axe'), api.host.owner]);").emitted(), json!([[7, "Bo"]]));
    let source = "export default class { onStart(api) { api.emit('', api.host.price()); } }";
    let mut game = Game::with(source, &[("scene.json", SHOP)], |scripts| scripts.register("price", |()| Ok(1)));
    assert_eq!(game.emitted(), json!([1]));
}

#[test]
fn a_script_switches_the_theme_and_spawns_with_a_class() {
    let mut game = shop(
        "ui.spawn('Card', { class: 'card', bg: 'var(--accent)', h: '10%' }); ui.setTheme('night');
        say([ui.theme, ui.themes, ui.variable('--accent'), ui.get('Card', 'bg'), ui.rect('Card').w, ui.rect('Card').h]);",
    );
    assert_eq!(game.emitted(), json!([["night", ["day", "night", "high-contrast"], "blue", [0, 0, 1], 70, 72]]));
}

#[test]
fn a_tween_can_be_awaited_and_cancelled() {
    let mut game = shop(
        "say(await ui.animate('List', [{ to: { x: 100, bg: 'red' }, duration: 1 }, { to: { x: 50 }, duration: 1, delay: 1 }]));
        say(ui.get('List', 'x'));
        const next = ui.animate('List', { to: { x: 0 }, duration: 9 });
        setTimeout(next.cancel, 100);
        say(await next);",
    );
    game.wait(2.9);
    assert_eq!(game.emitted(), json!([]));
    game.wait(1.0);
    assert_eq!(game.emitted(), json!([true, 50, false]));
}

#[test]
fn a_script_reads_consumes_and_rebinds_actions() {
    let mut game = shop(
        "input.onAction('jump', async ({ player }) => {
            say([player, input.action('jump').held, input.consume('jump'), input.action('jump').held, input.device]);
            say([await input.rebind('jump'), input.prompt('jump')]);
        });",
    );
    game.send([Input::Pad { pad: 0, event: PadEvent::Button(PadButton::South, true) }]);
    game.key("e");
    assert_eq!(game.emitted(), json!([[0, true, true, false, "gamepad"], ["KeyE", "E"]]));
}

#[test]
fn a_script_plays_a_sound_at_the_players_volume() {
    let mut game = shop("sound.setVolume('effects', 0.5); sound.play('coin', sound.volume('effects'));");
    let sounds = game.take_sounds();
    assert_eq!((sounds[0].id.as_str(), sounds[0].volume), ("coin", 0.25));
}

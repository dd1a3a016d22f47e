//! Components and widgets that a scene's `uiWidgets` define.

use std::time::Duration;

use super::*;

const SCENE: &str = r#"{"uiWidgets": ["dial.ts"], "entities": [
    {"name": "Menu", "components": {"UIScreen": {}}, "children": [
        {"name": "Volume", "components": {"UINode": {"w": 100, "h": 100}, "Dial": {"level": 2}}}]},
    {"name": "Game", "components": {"Script": {"src": "game.ts"}}}]}"#;

/// A module with `members` from its second line on.
fn dial(members: &str) -> String {
    format!(
        "export default defineWidget({{ name: 'Dial', fields: {{ level: {{ type: 'number', default: 0, min: 0, max: 10 }} }},
        {members} }});"
    )
}

const COUNTS: &str = "value: ({ level }) => level,
    setValue(fields, value) { if (typeof value !== 'number') return false; fields.level = value; },
    style: ({ fields }) => ({ text: `Level ${fields.level}` }),
    event({ fields }, { kind }) { if (kind === 'clicked') fields.level += 5; },";

fn play(module: &str, on_start: &str) -> Game {
    let script = format!("export default class {{ onStart(api) {{ const {{ ui, emit }} = api; {on_start} }} }}");
    Game::with(&script, &[("scene.json", SCENE), ("dial.ts", module)], |scripts| {
        scripts.set_limits(hudlight_script::Limits { time: Duration::from_millis(500), memory: 16 << 20 });
    })
}

#[test]
fn it_works_and_is_saved_with_no_script_running() {
    let project = Project::with(&[("scene.json", SCENE), ("dial.ts", &dial(COUNTS))]);
    let scene = Scene::load(project.path("scene.json")).unwrap();
    let (mut ui, assets) = (Ui::new(), scene.assets());
    ui.set_view(View::new(1280.0, 720.0));
    ui.load(scene);
    hudlight_script::load_widgets(&mut ui, assets);
    for phase in [Phase::Down, Phase::Up, Phase::Down, Phase::Up] {
        ui.input(Input::mouse(phase, [50.0, 50.0]));
    }
    assert_eq!(ui.text("Volume"), Some("Level 10"));
    assert_eq!(ui.take_problems(), []);
    let saved: Value = serde_json::from_str(&ui.to_scene().to_json().unwrap()).unwrap();
    assert_eq!(saved["uiWidgets"], json!(["dial.ts"]));
    assert_eq!(saved["entities"][0]["children"][0]["components"]["Dial"], json!({"level": 10}));
}

#[test]
fn a_script_gets_sets_tweens_spawns_and_hears_it() {
    let mut game = play(
        &dial(COUNTS),
        "emit('', [ui.get('Volume', 'Dial.level'), ui.setValue('Volume', 3), ui.value('Volume')]);
        ui.onChange('Volume', ({ value }) => emit('', value));
        ui.spawn({ name: 'Bass', components: { UINode: { x: 300 }, Dial: {} } });
        ui.tween('Bass', { 'Dial.level': 4 }, 0.1);",
    );
    game.click("Volume");
    game.wait(0.2);
    game.settle();
    assert_eq!(game.emitted(), json!([[2, true, 3], 8]));
    assert_eq!(game.text("Bass"), "Level 4");
    assert!(game.set_value("Volume", "loud").is_err());
}

#[test]
fn a_component_that_is_only_data_is_checked() {
    let module = "export default defineComponent({ name: 'Dial', fields: {
        level: { type: 'number', default: 0, max: 1 }, mode: { type: ['fine', 'coarse'], default: 'fine' } } });";
    let mut game = play(module, "ui.set('Volume', { 'Dial.mode': 'corse' });");
    assert_says(&game.problems(), &["element \"Volume\": Dial.level", "game.ts:1:", "coarse"]);
    assert_eq!(game.path("Volume", "Dial.mode").unwrap(), Some(json!("fine")));
}

#[test]
fn a_change_of_state_shows_and_each_element_has_its_own() {
    let module = dial(
        "state: { ticks: 0 },
        style: ({ state }) => ({ text: `${state.ticks}` }),
        event({ setTimeout }, { kind }) { if (kind === 'clicked') setTimeout(100); },
        tick({ state, requestAnimationFrame, submit }) { if (++state.ticks < 3) requestAnimationFrame(); else submit(); },",
    );
    let mut game = play(
        &module,
        "ui.spawn({ name: 'Bass', components: { UINode: { x: 300 }, Dial: {} } }); ui.on('Volume', 'submitted', () => emit('', 1));",
    );
    game.click("Volume");
    for _ in 0..10 {
        game.wait(0.06);
    }
    assert_eq!((game.text("Volume"), game.text("Bass")), ("3", "0"));
    assert_eq!(game.emitted(), json!([1]));
    game.frame();
    assert_eq!(game.next_frame(), None);
}

#[test]
fn it_runs_on_the_thread_that_preloads_a_screen() {
    let mut game = play(&format!("import './lib'; {}", dial("style: () => ({ text: word }),")), "");
    assert_says(&game.problems(), &["dial.ts:1:", "\"./lib\" cannot be read"]);

    let module = format!("import {{ word }} from './lib'; {}", dial("style: () => ({ text: word }),"));
    let files = [("scene.json", SCENE), ("dial.ts", &module), ("lib.ts", "export const word: string = 'Quiz';")];
    let mut game = Game::with("export default class { onStart() {} }", &files, |_| {});
    game.hide_screen("Menu");
    game.preload_screen("Menu");
    game.exact_draw_list();
    let before = game.stats().shaped;
    game.show_screen("Menu");
    game.exact_draw_list();
    assert_eq!(game.text("Volume"), "Quiz");
    assert_eq!(game.stats().shaped, before);
}

#[test]
fn an_exception_names_the_file_the_line_and_the_element() {
    for hook in ["parts", "sync", "style", "measure", "hitShape", "event", "value", "setValue", "accessibility"] {
        let value = if hook == "setValue" { "value: () => 0," } else { "" };
        let mut game = play(&dial(&format!("{value} {hook}() {{ throw new Error('broken'); }},")), "");
        game.click("Volume");
        game.accessibility_update("");
        let _ = game.set_value("Volume", 1.0);
        let problems = game.problems();
        assert_says(&problems, &["dial.ts:2:", "element \"Volume\": Error: broken"]);
        assert_eq!(problems.matches("broken").count(), 1, "{hook}");
    }
}

#[test]
fn a_hook_that_passes_a_limit_stops_its_widget_and_not_the_script_that_set_it_off() {
    for (work, cause) in
        [("for (;;);", "it ran for over 50ms"), ("for (;;) kept.push(new Uint8Array(4 << 20));", "16 MB")]
    {
        let module =
            format!("const kept = []; {}", dial(&format!("sync({{ fields }}) {{ if (fields.level > 2) {work} }},")));
        let mut game = play(
            &module,
            "for (let level = 3; level < 10; level++) ui.set('Volume', { 'Dial.level': level }); emit('', 1);",
        );
        assert_says(&game.problems(), &["dial.ts", "element \"Volume\"", cause, "so every Dial was stopped"]);
        assert_eq!(game.emitted(), json!([1]));
    }
}

#[test]
fn mistakes_in_a_module_are_named() {
    let field = |field: &str| format!("export default defineWidget({{ name: 'Dial', fields: {{ level: {field} }} }});");
    for (module, says) in [
        ("export default {};".into(), "must come from defineWidget or defineComponent"),
        ("export default defineWidget({".into(), "SyntaxError"),
        ("for (;;);".into(), "it ran for over 500ms"),
        ("api.ui.hide('Volume');".into(), "api is not defined"),
        (field("3"), "an object with a type and a default"),
        (field("{ type: 'numbr', default: 0 }"), "did you mean \"number\""),
        (field("{ type: 'number', default: 'a' }"), "the default of level"),
        (dial("").replace("'Dial'", "'UISlider'"), "another component has that name"),
        (dial("hitshape() {}"), "did you mean \"hitShape\""),
        (dial("style: () => ({ txt: '' })"), "Dial's style: \"txt\" is not one of"),
        (dial("sync({ fields }) { fields.level = 0 / 0; }"), "NaN is not a finite number"),
        (dial("sync({ fields }) { fields.levl = 1; }"), "did you mean \"level\""),
        (dial("sync({ state }) { state.log = 'a'.repeat(1e5); }"), "its state is past the limit"),
        (dial("style({ fields }) { fields.level = 1; }"), "read-only"),
        (dial("parts: () => [{ components: { Dial: {} } }]"), "\"Dial\" is not one"),
        (dial("parts: () => Array(2000).fill({})"), "up to 1000 parts"),
    ] {
        let mut game = play(&module, "emit('', 1);");
        assert_says(&game.problems(), &["dial.ts", says]);
        assert_eq!(game.emitted(), json!([1]));
    }
}

#[test]
fn a_sync_that_never_settles_ends() {
    let mut game = play(&dial("state: { n: 0 }, sync({ fields, state }) { fields.level = ++state.n % 10; },"), "");
    game.frame();
    assert_says(&game.problems(), &["element \"Volume\"", "invalidated again"]);
}

#[test]
fn an_import_from_another_folder_brings_its_widgets_and_a_pack_keeps_them() {
    let project = Project::with(&[
        ("game/scene.json", r#"{"entities": [{"components": {"Script": {"src": "../start.ts"}}}]}"#),
        ("start.ts", "export default class { onStart(api) { api.loadScene('levels/one.json'); } }"),
        (
            "game/levels/one.json",
            r#"{"imports": ["../../kit/kit.json"], "entities": [{"name": "Volume", "template": "Big"}]}"#,
        ),
        (
            "kit/kit.json",
            r#"{"uiWidgets": ["dial.ts"], "templates": [{"name": "Big", "components": {"Dial": {"level": 7}}}]}"#,
        ),
        (
            "kit/dial.ts",
            &format!(
                "import {{ word }} from './word'; {}",
                dial("style: ({ fields }) => ({ text: word + fields.level }),")
            ),
        ),
        ("kit/word.ts", "export const word: string = 'No. ';"),
    ]);
    let scene = Scene::load(project.path("game/scene.json")).unwrap();
    let pack = hudlight_script::pack(&scene, scene.assets(), Vec::new, &mut |problem| panic!("{problem}")).unwrap();
    for scene in [scene, pack.scene().unwrap()] {
        let mut game = Harness::of(scene);
        game.assert_no_problems();
        assert_eq!(game.text("Volume"), "No. 7");
    }
}

#[test]
fn an_instance_overrides_its_fields_and_a_clip_drives_them() {
    let scene = r#"{"uiWidgets": ["dial.ts"], "templates": [{"name": "Big", "components": {"UINode": {}, "Dial": {"level": 7}}}],
      "uiClips": [{"name": "rise", "duration": 1, "tracks": [{"prop": "Dial.level", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": 9}]}]}],
      "entities": [{"name": "Volume", "template": "Big", "overrides": {"": {"Dial.level": 4}}},
        {"name": "Bass", "template": "Big", "components": {"UIAnimator": {"clip": "rise"}}}]}"#;
    let mut game = Game::with("", &[("scene.json", scene), ("dial.ts", &dial(COUNTS))], |_| {});
    game.wait(2.0);
    game.assert_no_problems();
    assert_eq!((game.text("Volume"), game.text("Bass")), ("Level 4", "Level 9"));
}

#[test]
fn the_rating_in_the_manual_works() {
    let scene =
        r#"{"uiWidgets": ["rating.ts"], "entities": [{"name": "Food", "components": {"Rating": {"stars": 1}}}]}"#;
    let module = std::fs::read_to_string(path("manual/rating.ts")).unwrap();
    let mut game = Game::with("", &[("scene.json", scene), ("rating.ts", &module)], |_| {});
    game.click("Food");
    assert_eq!(game.text("Food"), "★★★☆☆");
    for _ in 0..3 {
        game.key("ArrowRight");
    }
    assert_eq!(game.value("Food"), Some(5.0.into()));
    game.assert_no_problems();
}

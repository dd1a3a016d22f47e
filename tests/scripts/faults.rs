//! Scripts that go wrong, or reach for what is not theirs.

use super::*;

#[test]
fn an_exception_names_its_line_in_the_typescript_once() {
    let source = "import { fail } from './deep (1)/lib';
        interface Gone {
          lines: number;
        }
        export default class {
          onUpdate(api: ScriptApi): void {
            api.ui.onClick('Go', async () => { await 0; fail(); });
            const gone: Gone | null = null;
            gone!.lines++;
          }
        }";
    let lib = "type A = 1;\n\n\nexport function fail(): never {\n  throw new RangeError('no');\n}";
    let mut game = Game::with(source, &[("deep (1)/lib.ts", lib)], |_| {});
    game.wait(0.1);
    let problems = game.problems();
    assert_says(&problems, &["error: ", "game.ts:9:", "element \"Out\": TypeError"]);
    assert_eq!(problems.lines().count(), 1);
    game.click("Go");
    assert_says(&game.problems(), &["deep (1)/lib.ts:5:", "RangeError: no"]);
    game.assert_other_goes_on();
}

#[test]
fn a_script_that_cannot_start_says_why_and_check_fails() {
    for (source, reason) in [
        ("export default class {\n  onStart( {\n}", "game.ts:3:"),
        ("\nimport './gone';", "game.ts:2:9: element \"Out\": the script \"./gone\" cannot be read"),
        ("import './bad.js';", "bad.js:2:"),
        ("import { nothing } from './other.js'; nothing();", "nothing"),
        ("\n\nthrow new Error('early');", "game.ts:3:"),
        ("export default { onStart() {} }", "must be a class"),
        ("export default class {\n@log onStart() {} }", "game.ts:2:1: element \"Out\": decorators"),
        ("await new Promise(() => {});", "awaits"),
        (&format!("let a = {}", "(".repeat(50_000)), "SyntaxError"),
    ] {
        let mut game = Game::with(source, &[("bad.js", "let a;\nlet a;")], |_| {});
        let problems = game.problems();
        assert_says(&problems, &[reason]);
        assert_eq!(problems.lines().count(), 1, "{problems}");
        game.assert_other_goes_on();
        let outcome = run(&mut game.project.player("check game/scene.json"));
        assert_says(&outcome.stderr, &[reason]);
        assert_eq!(outcome.code, 1);
    }
}

#[test]
fn endless_recursion_is_an_error_and_not_a_crash() {
    for (code, reason) in [
        ("const down = () => 1 + down(); down()", "stack"),
        ("api.ui.onClick('Go', () => api.ui.fire('Go')); api.ui.fire('Go')", "without end"),
        (
            "let deep = {}; for (let i = 0; i < 100; i++) deep = {children: [deep]}; api.ui.spawn(deep)",
            "recursion limit",
        ),
    ] {
        let mut game = Game::of(&format!("onStart(api) {{ {code} }}"));
        assert_says(&game.problems(), &[reason]);
        game.assert_other_goes_on();
    }
}

#[test]
fn a_scene_that_loads_itself_as_it_starts_is_reported_and_left_running() {
    for start in ["onStart(api) {", "async onStart(api) { await 0;"] {
        let mut game = Game::of(&format!("{start} api.emit('', 1); api.loadScene('scene.json'); }}"));
        game.update();
        assert_says(&game.problems(), &["game.ts:1:", "\"scene.json\" is not loaded", "without end"]);
        assert_eq!(game.scripts.take_events().len(), 25);
        game.assert_other_goes_on();
        assert_eq!(game.emitted(), json!([]));
    }
}

#[test]
fn a_scene_may_be_loaded_again_any_number_of_times() {
    let mut game =
        Game::of("onStart(api) { api.emit('', 1); api.ui.onClick('Go', () => api.loadScene('scene.json')); }");
    for _ in 0..30 {
        game.click("Go");
    }
    assert_eq!(game.emitted().as_array().unwrap().len(), 31);
}

#[test]
fn throwing_null_is_an_ordinary_exception() {
    for thrown in ["null", "new InternalError('out of memory')"] {
        let mut game = Game::of(&format!("onUpdate(api) {{ api.emit('', 1); throw {thrown}; }}"));
        game.update();
        assert!(!game.problems().contains("stopped"));
        assert_eq!(game.emitted(), json!([1, 1]));
    }
}

#[test]
fn scripts_reach_no_files_or_network() {
    let globals = "['fetch', 'XMLHttpRequest', 'require', 'process', 'std', 'os'].filter((name) => name in globalThis)";
    assert_eq!(Game::of(&format!("onStart(api) {{ api.emit('', {globals}); }}")).emitted(), json!([[]]));

    let files = [("../secret.js", "export default 1;"), ("../secret.json", r#"{"entities": []}"#), ("data.json", "{}")];
    for (code, reason) in [
        ("await import('../secret.js')", "outside the project"),
        ("await import('./a/../../secret.js')", "outside the project"),
        ("await import('./..\\\\secret.js')", "outside the project"),
        ("await import('./data.json')", "cannot be read"),
        ("await import('/secret.js')", "only paths that start with"),
        ("await import('qjs:os')", "only paths that start with"),
        ("api.loadScene('../secret.json')", "outside the project"),
        ("api.ui.spawn({components: {Script: {src: '../secret.js'}}})", "outside the project"),
    ] {
        let mut game =
            Game::with(&format!("export default class {{ async onStart(api) {{ {code}; }} }}"), &files, |_| {});
        assert_says(&game.problems(), &[reason]);
    }
}

#[test]
fn a_scene_may_keep_its_scripts_in_a_folder_beside_its_own() {
    let project = Project::with(&[
        (
            "scenes/a.json",
            r#"{"entities": [{"name": "A", "components": {"UINode": {}, "Script": {"src": "..\\code\\a.ts"}}}]}"#,
        ),
        (
            "code/a.ts",
            "import word from '../words'; export default class { onStart(api) { api.ui.setText('A', word); } }",
        ),
        ("words.ts", "export default 'found';"),
    ]);
    assert_eq!(Harness::open(project.path("scenes/a.json")).text("A"), "found");
}

#[test]
fn faults_through_this_have_their_own_lines_and_messages() {
    let source = "export default class { a = null; n = 0;
        onUpdate(api) {
          if (api.time > 9) console.log('never');
          if (++this.n == 1) {
            const { hp } = this.a.stats;
          }
          for (const item of this.n == 2 ? this.a.items : []) {}
          throw new Error(this.n == 3 ? 'no sword' : 'no shield');
        } }";
    let mut game = Game::with(source, &[], |_| {});
    game.wait(0.2);
    let problems = game.problems();
    assert_says(&problems, &["game.ts:5:", "game.ts:7:", "no sword", "no shield"]);
    assert_eq!(problems.lines().count(), 4);
}

#[test]
fn many_copies_of_a_bad_script_are_stopped_as_quickly_as_a_few() {
    let twins = "for (const _ of [1, 2]) api.ui.spawn({components: {Script: {src: 'game.ts'}}})";
    assert_says(&Game::of(&format!("onStart(api) {{ {twins} }}")).problems(), &["no more can start"]);

    let spawner = "export default class { onStart(api) { for (let i = 0; i < 50; i++) api.ui.spawn({components: {Script: {src: 'hog.js'}}}) } }";
    let hog = "export default class { onUpdate(api) { api.emit('', 1); new ArrayBuffer(1e9) } }";
    let mut game = Game::with(spawner, &[("hog.js", hog)], |_| {});
    game.assert_other_goes_on();
    assert_eq!((game.problems().lines().count(), game.scripts.take_events().len()), (1, 3));
}

#[test]
fn what_find_gives_for_nothing_matches_nothing() {
    let mut game = Game::of(
        "onStart(api) {
            api.emit('', [api.setField('UINode', 'x', 5, api.ui.find('Absent')), api.getField('UINode', 'x', undefined)]);
            api.emit('', api.ui.find('Go', undefined) === api.ui.find('Go'));
        }",
    );
    assert_eq!(game.emitted(), json!([[false, 20], true]));
}

#[test]
fn a_wrong_argument_is_told_by_its_function_and_in_plain_words() {
    for (call, said) in [
        ("api.ui.setText('Go')", "setText was given 1 of the 2 arguments"),
        ("api.ui.hitTest('a', 1)", "hitTest was given a value of type string in place of number"),
        ("api.ui.onClick({}, () => {})", "a name or an entity is needed here"),
        ("api.ui.tween('Go', {x: 1}, -1)", "cannot last -1 seconds"),
    ] {
        assert_says(&Game::of(&format!("onStart(api) {{ {call} }}")).problems(), &["game.ts:1:", said]);
    }
}

#[test]
fn an_error_that_calls_back_into_the_api_is_only_an_error() {
    for call in
        ["api.ui.setParent('Go', 'Absent')", "api.ui.setParent('Menu', 'Item')", "api.ui.spawn('A', {}, 'Absent')"]
    {
        let trap = "globalThis.TypeError = class extends Error { constructor(why) { super(why); api.ui.hide('Go'); } }";
        assert_says(&Game::of(&format!("onStart(api) {{ {trap}; {call} }}")).problems(), &["game.ts:1:"]);
    }
}

#[test]
fn a_runaway_timer_that_was_set_after_an_await_is_stopped_once() {
    let mut game =
        Game::of("async onStart(api) { await 0; setInterval(() => { api.emit('', 1); new ArrayBuffer(1e9) }, 1) }");
    game.wait(0.2);
    assert_eq!((game.problems().lines().count(), game.scripts.take_events().len()), (1, 1));
}

#[test]
fn scripts_are_updated_in_scene_order_after_a_move() {
    let source = "export default class { onUpdate(api) { api.emit('', api.name); api.ui.setParent('Out', null); } }";
    let mut game = Game::with(source, &[("other.js", source)], |_| {});
    game.emitted();
    game.wait(0.01);
    assert_eq!(game.emitted(), json!(["Other", "Out"]));
}

#[test]
fn the_host_hears_the_console_and_sets_the_time_scale() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&heard);
    Game::with("export default class { onStart(api) { console.warn('scale', api.timeScale) } }", &[], |scripts| {
        scripts.on_console(move |level, text| log.borrow_mut().push((level, text.to_owned())));
        scripts.set_time_scale(0.5);
    });
    assert_eq!(*heard.borrow(), [(hudlight_script::Level::Warning, "scale 0.5".into())]);
}

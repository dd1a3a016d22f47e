//! A pack has the scripts and scenes that the game can reach, and no others.

use std::time::Duration;

use hudlight_script::Scripts;
use serde_json::{Value, json};

use crate::support::*;

const LEVELS: &[&str] = &["levels/1.json", "levels/2.json"];
const ENEMIES: &[&str] = &["enemies/bat.ts", "enemies/owl/index.js"];

fn level(name: &str) -> String {
    json!({"entities": [{"name": name, "components": {"UINode": {}}}]}).to_string()
}

/// A project with files that are private, whose script has `top` before its class and runs `start`.
fn project(top: &str, start: &str) -> Project {
    let enemy = "export default class { onStart(api) { api.ui.spawn('Reached', {}); } }";
    let project = Project::with(&[
        ("levels/1.json", &level("Reached")),
        ("levels/2.json", &level("Reached")),
        ("levels/notes.json", r#"{"todo": "PRIVATE"}"#),
        ("levels/drafts/3.json", &level("Draft")),
        ("saves/1.json", &level("PRIVATE")),
        ("enemies/bat.ts", enemy),
        ("enemies/owl/index.js", enemy),
        ("enemies/.secret.js", enemy),
        ("server/admin.ts", "export const key = 'PRIVATE';"),
        ("deploy.js", "export default 'PRIVATE';"),
        (
            "paths.ts",
            "export const FIRST = 'levels/1.json', SAVE = 'saves/1.json'; export default (api, to) => api.loadScene(to);",
        ),
    ]);
    let class = format!("export default class {{ n = 1; async onStart(api) {{ const ui = api.ui; {start} }} }}");
    project.write("game.ts", format!("{top}\n{class}"));
    write_scene(&project, json!({}));
    project
}

fn write_scene(project: &Project, mut scene: Value) {
    let script = json!({"src": "game.ts", "next": "levels/2.json", "backup": "saves/1.json"});
    scene["entities"] = json!([{"name": "Game", "components": {"Script": script}}, {"name": "Spare"}]);
    scene["templates"] = json!([{"name": "Enemy", "components": {"Script": {}}}]);
    project.write("scene.json", scene.to_string());
}

struct Packed {
    pack: Pack,
    /// Its scripts and scenes, but for those that every case has.
    files: Vec<String>,
    problems: String,
}

fn pack(project: &Project) -> Packed {
    let (scene, mut problems) = (Scene::load(project.path("scene.json")).unwrap(), Vec::new());
    let pack = hudlight_script::pack(&scene, scene.assets(), Vec::new, &mut |problem| problems.push(problem)).unwrap();
    let files = pack.entries().filter_map(|(name, _)| Some(name.strip_prefix("files/")?.replace(".ts.js", ".ts")));
    let files = files.filter(|name| name != "game.ts" && name != "paths.ts").collect();
    Packed { pack, files, problems: messages(problems) }
}

/// Whether the game comes to one of the levels or enemies.
fn arrives(scene: Scene) -> bool {
    let (mut scripts, mut ui) = (Scripts::new(scene.assets()), Ui::new());
    scripts.share("choice", "1");
    ui.load(scene);
    for _ in 0..8 {
        scripts.update(&mut ui, Duration::from_millis(20));
    }
    ui.find("Reached").is_some()
}

#[track_caller]
fn assert_packs(top: &str, start: &str, files: &[&str]) {
    let packed = pack(&project(top, start));
    assert_eq!(packed.problems, "", "{top} {start}");
    assert_eq!(packed.files, files, "{top} {start}");
    assert_eq!(arrives(packed.pack.scene().unwrap()), !files.is_empty(), "{top} {start}");
}

#[test]
fn text_that_only_looks_like_a_path_packs_nothing() {
    for start in [
        "ui.setText('Spare', 'v' + api.time + ' - thanks to three.js')",
        "ui.setText('Spare', 'server/admin.ts'); console.log('saves/1.json', `${api.time}.json`)",
        "ui.set('Spare', { [api.host.choice]: 'deploy.js' })",
        "const video = { src: 'deploy.js' }; api.emit('play', video)",
        "const unused = { components: { Script: { src: 'deploy.js' } } }",
        "new (class { loadScene(path) { console.log(path) } })().loadScene('saves/1.json')",
        "const root = Function('return this')(); root.backup = 'saves/1.json'",
        "api.host.loadScene?.('saves/1.json')",
        "ui.spawn(api.host.choice, { text: api.getField('Script', 'backup') })",
        "for (const key of Object.keys(api.host)) ui.set('Spare', { [key && 'text']: api.host[key] })",
    ] {
        assert_packs("", start, &[]);
    }
}

#[test]
fn a_scenes_path_is_followed_to_where_it_is_loaded() {
    let first = &LEVELS[..1];
    for (top, start, files) in [
        ("const DIR = 'levels/';", "api.loadScene(DIR + '1' + '.json')", first),
        ("import go, { FIRST, SAVE } from './paths';", "console.log(SAVE); go(api, FIRST)", first),
        ("import * as paths from './paths.js';", "api.loadScene(paths.FIRST)", first),
        ("", "api.loadScene((await import('./paths')).FIRST)", first),
        ("enum Level { A = 'levels/1.json', B = 'saves/1.json' }", "api.loadScene(Level.A)", first),
        ("const ALL = ['levels/1.json', 'saves/1.json'];", "api.loadScene(ALL[0])", first),
        ("", "let next = ''; next = 'levels/1.json'; if (next) api.loadScene(next)", first),
        ("", "for (const key in api) if (key.endsWith('Scene')) api[key]('levels/1.json')", first),
        ("", "const { loadScene: go } = api; go('levels/1.json')", first),
        ("", "setTimeout(api.loadScene.bind(api, 'levels/1.json'))", first),
        ("", "globalThis.go = () => api.loadScene('levels/1.json'); globalThis.setTimeout(go)", first),
        ("", "api.loadScene(this.n ? 'levels/1.json' : 'levels/2.json')", LEVELS),
        ("const T = { a: { to: '1', save: 'x' }, b: { to: '2' } };", "api.loadScene(`levels/${T[this.n ? 'a' : 'b'].to}.json`)", LEVELS),
        ("", "for (const [label, to] of [['saves/1.json', 'levels/1.json']]) api.loadScene(to)", first),
        ("", "Object.entries({ '1': 0, '2': 0 }).forEach(([name]) => api.loadScene(`levels/${name}.json`))", LEVELS),
        (
            "class A { constructor(private to: string) {} go(api) { api.loadScene(this.path) } get path() { return this.to } }
             class B extends A {}",
            "new B('levels/1.json').go(api)",
            first,
        ),
        (
            "const pick = (list) => list[Math.floor(Math.random() * list.length)];",
            "console.log(pick(['saves/1.json', api.host.choice])); api.loadScene(pick(['levels/1.json']))",
            first,
        ),
        (
            "function join(folder, name) { const path = folder + '/' + name; return path + '.json' }",
            "console.log(join('saves', 2)); api.loadScene(join('levels', '1'))",
            first,
        ),
        ("", "api.loadScene(api.getField('Script', 'next'))", &LEVELS[1..]),
        ("", "api.loadScene(ui.get('Game', 'Script.next'))", &LEVELS[1..]),
        ("", "api.loadScene(`levels/${this.n}.json`)", LEVELS),
        ("", "api.loadScene('./levels/' + Math.max(1, this.n - 1) + '.json')", LEVELS),
        ("", "api.loadScene(`levels/${api.host.choice}.json`)", &[LEVELS[0], LEVELS[1], "levels/drafts/3.json"]),
    ] {
        assert_packs(top, start, files);
    }
}

#[test]
fn a_value_that_has_been_overwritten_packs_nothing() {
    let first = &LEVELS[..1];
    for (start, files) in [
        ("let p = 'saves/1.json'; console.log(p); p = 'levels/1.json'; api.loadScene(p)", first),
        ("let p = 'levels/1.json'; api.loadScene(p); p = 'saves/1.json'", first),
        ("let p = 'saves/1.json'; if (this.n) { p = 'levels/1.json'; api.loadScene(p) }", first),
        ("let p = 'levels/'; p += '1'; p += '.json'; api.loadScene(p)", first),
        ("let p = 'levels/1.json'; if (this.n) p = 'levels/2.json'; api.loadScene(p)", LEVELS),
        ("let p = 'levels/1.json'; for (let n = 0; n < 2; n++) { api.loadScene(p); p = 'levels/2.json' }", LEVELS),
        ("let p = ''; p = 'levels/1.json'; next(); api.loadScene(p); function next() { p = 'levels/2.json' }", LEVELS),
        ("let p = 'levels/1.json'; setTimeout(() => api.loadScene(p)); p = 'levels/2.json'", LEVELS),
        ("let p; try { p = 'levels/1.json'; ui.no(); p = 'levels/2.json' } catch { api.loadScene(p) }", LEVELS),
        ("let p = 'levels/1.json'; switch (1) { case 0: p = 'levels/2.json'; case 1: api.loadScene(p) }", LEVELS),
    ] {
        assert_packs("", start, files);
    }
}

#[test]
fn an_exported_variable_has_the_values_that_it_is_given_later() {
    let project = project("import { next } from './paths';", "api.loadScene(next)");
    project.write("paths.ts", "let next = ''; export { next }; next = 'levels/1.json';");
    assert_eq!(pack(&project).files, LEVELS[..1]);
}

#[test]
fn a_scripts_path_is_followed_to_where_it_is_started() {
    let bat = &ENEMIES[..1];
    for (start, files) in [
        ("ui.spawn({ components: { Script: { src: 'enemies/' + ['bat'][this.n - 1] } } })", bat),
        ("const src = 'enemies/bat.js', Script = { src }; ui.spawn({ children: [{ components: { Script } }] })", bat),
        ("ui.spawn({ template: 'Enemy', overrides: { '': { 'Script.src': 'enemies/bat' } } })", bat),
        ("ui.instantiate('Enemy', '', { '': { ['Script' + '.src']: 'enemies/bat' } })", bat),
        ("ui.spawn({ components: { Script: { ...{ src: 'enemies/bat' }, loot: 'deploy.js' } } })", bat),
        ("ui.set('Game', { 'Script.src': 'enemies/bat' })", bat),
        ("api.setField('Script', 'src', 'enemies/bat')", bat),
        ("import('./enemies/' + 'bat').then((it) => new it.default().onStart(api))", bat),
        ("ui.spawn({ components: { Script: { src: 'enemies/' + 'owl!'.slice(0, 3) } } })", ENEMIES),
        ("new (await import(`./enemies/${'bat!'.slice(0, 3)}.js`)).default().onStart(api)", ENEMIES),
    ] {
        assert_packs("", start, files);
    }
}

#[test]
fn a_copy_of_the_api_is_followed_too() {
    let packed = pack(&project("", "({ ...ui }).spawn({ components: { Script: { src: 'enemies/bat' } } })"));
    assert_eq!(packed.files, ENEMIES[..1]);
}

#[test]
fn a_path_that_cannot_be_known_is_an_error_until_the_scene_lists_its_files() {
    for (start, listed, files) in [
        ("api.loadScene('selevel/1.json'.replace('selevel', 'levels'))", "levels/*.json", LEVELS),
        ("api.loadScene(atob('bGV2ZWxzLzE=') + '.json')", "levels/1.json", &LEVELS[..1]),
        ("api.loadScene(api.host.get('level'))", "levels/*.json", LEVELS),
        ("Function('api', 'api.loadScene(\"levels/1.json\")')(api)", "levels/*.json", LEVELS),
        ("api.loadScene({ toString: () => 'levels/1.json' })", "levels/*.json", LEVELS),
        ("eval('api.loadScene(\"levels/1.json\")')", "**/2.json", &LEVELS[1..]),
        ("await import('./' + api.host.choice + '.js')", "enemies", ENEMIES),
        ("ui.spawn(JSON.parse('{\"components\": {\"Script\": {\"src\": \"enemies/bat\"}}}'))", "enemies/", ENEMIES),
    ] {
        let project = project("", start);
        let refused = pack(&project);
        assert_says(&refused.problems, &["error: ", "game.ts:2:", "alwaysInclude"]);
        assert_eq!(refused.files, [""; 0], "{start}");

        write_scene(&project, json!({"alwaysInclude": [listed]}));
        let packed = pack(&project);
        assert!(!packed.problems.contains("error: "), "{}", packed.problems);
        assert_eq!(packed.files, files, "{start}");
    }
}

#[test]
fn a_file_that_a_script_or_the_list_names_must_be_there() {
    for (start, said) in [
        ("api.loadScene('levels/9.json')", "9.json"),
        ("api.loadScene(['levels/1.json', 'levels/9.json'][this.n])", "9.json"),
        ("api.loadScene(`worlds/${this.n}.json`)", "worlds/*.json"),
        ("api.loadScene(this.n ? 'over.json' : `levels/${this.n}.json`)", "over.json"),
        ("await import('./gone')", "./gone"),
        ("ui.spawn({ components: { Script: { src: 'enemies/rat' } } })", "enemies/rat"),
    ] {
        assert_says(&pack(&project("", start)).problems, &["error: ", "game.ts:2:", said]);
    }
    let project = project("", "");
    for listed in ["worlds/*", "levels/notes.json", "../*.json"] {
        write_scene(&project, json!({"alwaysInclude": [listed]}));
        assert_says(&pack(&project).problems, &["error: ", "alwaysInclude", listed]);
    }
}

#[test]
fn a_path_starts_from_the_scenes_that_its_script_runs_in() {
    let project = project("", "api.loadScene('worlds/hub.json')");
    project.write("worlds/hub.json", r#"{"entities": [{"components": {"Script": {"src": "../hub.ts"}}}]}"#);
    project.write("hub.ts", "export default class { onStart(api) { api.loadScene(`saves/${api.dt ? 1 : 2}.json`); } }");
    project.write("worlds/saves/1.json", level("Reached"));
    let packed = pack(&project);
    assert_eq!(packed.files, ["hub.ts", "worlds/hub.json", "worlds/saves/1.json"]);
    assert!(arrives(packed.pack.scene().unwrap()));
}

/// Each gives back the `@` in it. The analysis has no model of the last few.
const CARRIERS: &[&str] = &[
    "((it) => it)(@)",
    "(function () { return arguments[1] })(0, @)",
    "((...all) => all.pop())(...[0, @])",
    "(({ a: [b = 'x'] }) => b)({ a: [@] })",
    "((it) => { let a, b; [a, { b }] = [0, { b: it }]; return b })(@)",
    "((it) => { const a = {}; a['k' + 1] ??= it; return a.k1 })(@)",
    "((it) => { const a = ['']; a.push(it); a.shift(); return a[0] })(@)",
    "((it) => { const a = { set b(c) { this.d = c } }; a.b = it; return a.d })(@)",
    "((it) => { for (const key in { [it]: 0 }) return key })(@)",
    "new Map([['k', @]]).get('k')",
    "[...new Set([@])].at(0)",
    "[@].map((it) => ({ it })).filter(Boolean).flatMap((it) => [it.it]).find((it) => it)",
    "[@].reduce((sum, it) => it, null)",
    "Array.from([[@]].flat())[0]",
    "Object.values(Object.assign({}, { a: @ }))[0]",
    "new (class extends (class { #a; constructor(a) { this.#a = a } b() { return this.#a } }) { b() { return super.b() } })(@).b()",
    "(function () { return this.a }).call({ a: @ })",
    "((a, b) => b).bind(null, 0)(@)",
    "[...(function* (it) { yield it })(@)][0]",
    "(await Promise.resolve(@).then((it) => it))",
    "(await new Promise(((it) => (resolve) => resolve(it))(@)))",
    "(await new Promise(((it) => (resolve) => setTimeout(resolve, 0, it))(@)))",
    "(await ((it) => { const { promise, resolve } = Promise.withResolvers(); resolve(it); return promise })(@))",
    "(await Promise.race([@]))",
    "new Set([@]).values().next().value",
    "((it) => { let a = ''; const set = () => { a = it }; a = ''; set(); return a })(@)",
    "`${@}`.trim()",
    "[@, ''].join('')",
    "(([[key]]) => key)(new Map([[@, 0]]))",
    "(null ?? (true && @))",
    "((it) => { try { throw it } catch (caught) { return caught } })(@)",
    "((it) => { const a = { b: 'levels/2.json' }; Reflect.set(a, 'b', it); return a.b })(@)",
    "((it) => { const a = []; a.push.apply(a, [it]); return a[0] ?? 'levels/2.json' })(@)",
    "JSON.parse(JSON.stringify(@))",
];
const UNMODELLED: usize = 4;

#[test]
fn a_game_that_plays_from_its_folder_plays_from_its_pack_or_does_not_pack() {
    let mut random = fastrand::Rng::with_seed(15);
    for round in 0..CARRIERS.len() * 3 {
        let mut chosen = vec![round % CARRIERS.len()];
        chosen.extend((0..round / CARRIERS.len() * 2).map(|_| random.usize(..CARRIERS.len())));
        let path = chosen.iter().fold("'levels/1.json'".to_owned(), |path, index| CARRIERS[*index].replace('@', &path));
        let project = project("", &format!("api.loadScene({path})"));
        assert!(arrives(Scene::load(project.path("scene.json")).unwrap()), "{path}");
        let packed = pack(&project);
        assert!(packed.files.iter().all(|file| file.starts_with("levels/")), "{path}");
        if packed.problems.is_empty() {
            assert!(arrives(packed.pack.scene().unwrap()), "{path}");
        } else {
            assert!(chosen.iter().any(|index| *index >= CARRIERS.len() - UNMODELLED), "{path}: {}", packed.problems);
        }
    }
}

#[test]
fn code_that_makes_strings_and_functions_without_end_is_still_packed() {
    let top = "function spin(text, call) { for (;;) { text += text + 'x'; call = call.bind(0, text); [text] = [text].map(call); } }";
    assert_packs(top, "if (!this.n) spin('a', spin); api.loadScene('levels/1.json')", &LEVELS[..1]);
}

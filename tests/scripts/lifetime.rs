//! What a script started ends with it.

use super::*;

/// `tick` is settled by the game's script on every frame, so it outlives whoever waits for it.
const SHARED: &str = "export let tick, settle;
    export function advance(fails) { const old = settle; tick = new Promise((...both) => settle = both); old?.[+fails](); }
    advance(false);
    export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));";
const DRIVER: &str = "import { advance } from './shared'; export default class { onUpdate() { advance(false); } }";

/// A game that can start `pet.js`, whose `onStart` is `code`.
fn with_pet(code: &str) -> Game {
    let pet = format!(
        "import {{ tick, sleep }} from './shared';
        export default class {{ async onStart(api) {{ const beat = () => api.emit('', api.name); {code} }} }}"
    );
    Game::with(DRIVER, &[("shared.js", SHARED), ("pet.js", &pet)], |_| {})
}

/// The names of the scripts that call `beat` in the next tenth of a second.
fn beating(game: &mut Game) -> Vec<String> {
    game.emitted();
    game.wait(0.1);
    let mut names: Vec<String> = serde_json::from_value(game.emitted()).unwrap();
    names.sort();
    names.dedup();
    names
}

#[test]
fn timers_and_promises_end_with_their_script_and_no_other() {
    for code in [
        "for (;;) { await sleep(10); beat(); }",
        "for (;;) { await tick; beat(); }",
        "for (;;) { await tick; await 0; await sleep(0); beat(); }",
        "for (;;) { await Promise.all([tick, Promise.resolve(tick)]); beat(); }",
        "for (;;) { await Promise.race([tick, sleep(1e6)]); beat(); }",
        "for (;;) try { await tick; } finally { beat(); }",
        "const again = () => tick.then(() => { beat(); again(); }); again();",
        "const again = () => tick.finally(() => { beat(); again(); }); again();",
        "async function* ticks() { for (;;) yield tick; } for await (const _ of ticks()) beat();",
        "await 0; setInterval(beat, 10);",
        "await tick; await null; setInterval(beat, 10);",
        "await import('./shared'); setInterval(beat, 10);",
        "queueMicrotask(() => setInterval(beat, 10));",
        "setTimeout(async () => { await sleep(1); setInterval(beat, 10); });",
        "api.ui.onClick('Go', async () => { await tick; setInterval(beat, 10); }); api.ui.fire('Go');",
    ] {
        let mut game = with_pet(code);
        for name in ["A", "B", "C"] {
            game.start(name, "pet.js");
        }
        assert_eq!(beating(&mut game), ["A", "B", "C"], "{code}");
        game.destroy("B");
        assert_eq!(beating(&mut game), ["A", "C"], "{code}");
        game.destroy("A");
        game.destroy("C");
        assert_eq!(beating(&mut game), [""; 0], "{code}");
    }
}

#[test]
fn loading_a_scene_ends_what_its_scripts_were_awaiting() {
    let mut game =
        with_pet("api.ui.onClick('Go', () => api.loadScene('scene.json')); for (;;) { await tick; beat(); }");
    game.start("A", "pet.js");
    assert_eq!(beating(&mut game), ["A"]);
    game.click("Go");
    assert_eq!(beating(&mut game), [""; 0]);
}

#[test]
fn a_script_that_is_destroyed_runs_no_timer_later_in_that_frame() {
    let mut game = with_pet("setTimeout(() => { beat(); api.ui.destroy('A'); api.ui.destroy('B'); }, 10);");
    game.start("A", "pet.js");
    game.start("B", "pet.js");
    assert_eq!(beating(&mut game), ["A"]);
}

#[test]
fn a_script_that_destroys_itself_finishes_its_call() {
    let mut game =
        with_pet("api.ui.destroy(api.entity); await Promise.resolve(); beat(); await tick; await tick; beat();");
    game.start("A", "pet.js");
    game.wait(0.1);
    assert_eq!(game.emitted(), json!(["A"]));
}

#[test]
fn a_modules_top_level_outlasts_the_first_entity_to_use_it() {
    let pet = "setInterval(() => globalThis.beat(), 10); export default class { onStart(api) { globalThis.beat = () => api.emit('', 'top'); } }";
    let mut game = Game::with("export default class { onStart() {} }", &[("pet.js", pet)], |_| {});
    game.start("A", "pet.js");
    game.destroy("A");
    assert_eq!(beating(&mut game), ["top"]);
}

#[test]
fn promises_keep_their_order_their_identity_and_their_unhandled_rejections() {
    let mut game = Game::of(
        "onStart(api) {
            const log = [], done = Promise.resolve();
            class Sub extends Promise {}
            api.emit('', [Promise.resolve(done) === done, done.constructor === Promise, Sub.resolve().then() instanceof Sub]);
            (async () => { await done; log.push(1); await 0; log.push(4); })();
            done.then(() => log.push(2)).then(() => log.push(5)).then(() => api.emit('', log));
            queueMicrotask(() => log.push(3));
            Promise.resolve(Promise.reject(new Error('nobody catches this')));
            Promise.reject(new Error('caught')).finally(() => {}).catch(() => {});
        }",
    );
    let problems = game.problems();
    assert_says(&problems, &["nobody catches this"]);
    assert_eq!(problems.lines().count(), 1);
    assert_eq!(game.emitted(), json!([[true, true, true], [1, 2, 3, 4, 5]]));
}

#[test]
fn a_handler_outlives_its_script_only_while_its_name_does() {
    let mut game = with_pet("api.ui.onClick('Go', async () => { await sleep(10); setInterval(beat, 10); });");
    game.start("A", "pet.js");
    game.destroy("A");
    game.wait(0.1);
    game.click("Go");
    assert_eq!(beating(&mut game), ["A"]);
    game.destroy("Go");
    assert_eq!(beating(&mut game), [""; 0]);
    put(&mut game, "Go", UINode::button(""));
    assert!(!game.fire("Go"));
}

#[test]
fn an_ended_script_takes_no_other_handler_of_the_name_with_it() {
    let mut game = with_pet("api.ui.onPress('Later', beat); api.ui.onClick('Later', beat);");
    game.start("A", "pet.js");
    game.on_click("Later", |ui, _| _ = ui.set_text("Out", "Rust"));
    game.destroy("A");
    game.update();
    put(&mut game, "Later", button([300.0, 300.0, 50.0, 50.0]));
    game.click("Later");
    assert_eq!(game.text("Out"), "Rust");
    assert_eq!(game.emitted(), json!([]));
}

#[test]
fn scripts_that_come_and_go_with_handlers_of_their_own_keep_memory_flat() {
    let pet = "export default class { data = new Array(1000).fill(0);
        onStart(api) { api.ui.onClick(api.name, () => this.data); api.ui.onPointer(`${api.name} badge`, () => this.data); } }";
    let spawner = "export default class { n = 0; onUpdate({ ui }) { for (let i = 0; i < 100; i++, this.n++) {
        ui.spawn({ name: `Pet ${this.n}`, components: { Script: { src: 'pet.js' } } });
        ui.spawn({ name: `Pet ${this.n} badge` });
        ui.destroy(ui.find(`Pet ${this.n - 100}`));
        ui.destroy(ui.find(`Pet ${this.n - 300} badge`));
    } } }";
    let mut game = Game::with(spawner, &[("pet.js", pet)], |_| {});
    let mut heap_after = |frames| {
        (0..frames).for_each(|_| game.update());
        game.scripts.trim_memory();
        game.scripts.heap_size()
    };
    let (early, late) = (heap_after(10), heap_after(30));
    assert!(late < early + early / 4, "{early} bytes became {late}");
    game.assert_no_problems();
}

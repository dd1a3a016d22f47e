//! The limits on time, on memory, and on what scripts put into the UI.

use std::time::Duration;

use hudlight_script::{Limits, Scripts};

use super::*;

const TIME: Duration = Duration::from_millis(100);
const MEMORY: usize = 4 << 20;

fn short_of_time() -> Limits {
    Limits { time: TIME, ..Limits::default() }
}

fn short_of_memory() -> Limits {
    Limits { time: Duration::from_secs(60), memory: MEMORY }
}

/// A game that has run `code` under `limits`, as a handler. Its `onUpdate` emits on every frame from then on.
fn after_running(code: &str, limits: Limits, host: impl FnOnce(&mut Scripts)) -> Game {
    let source = format!(
        "let hoard: any = []; const big = 'x'.repeat(100_000);
        export default class {{ onStart(api) {{ const {{ ui }} = api; ui.onClick('Go', () => {{ {code} }}); }}
        onUpdate(api) {{ api.emit('', 'running'); }} }}"
    );
    let mut game = Game::with(&source, &[], host);
    game.scripts.set_limits(limits);
    game.scripts.take_events();
    game.fire("Go");
    game.update();
    game
}

#[track_caller]
fn assert_stopped(game: &mut Game, cause: &str, code: &str) {
    assert_says(&format!("{code}: {}", game.problems()), &["game.ts", cause, "this script was stopped"]);
    game.scripts.take_events();
    assert!(!game.fire("Go"), "{code}");
    game.assert_other_goes_on();
    assert_eq!(game.emitted(), json!([]), "{code}");
}

#[test]
fn an_endless_loop_is_stopped_and_the_others_go_on() {
    for code in [
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch {} finally { continue }",
        "for (;;) new Promise(() => { for (;;) {} })",
        "for (;;) console.log({ toJSON() { for (;;) {} } })",
        "(async () => { for (;;) await 0; })()",
        "const again = () => { Promise.resolve().then(again) }; again()",
        "const twice = async () => { await 0; twice(); twice(); }; twice()",
        "ui.onClick('Go', () => { for (let n = 0; n < 1e5; n++); ui.fire('Go'); }); ui.fire('Go')",
        "/(a+)+$/.test('a'.repeat(64) + '!')",
        "for (;;) try { ui.destroy(ui.spawn('a', {})) } catch {}",
    ] {
        assert_stopped(&mut after_running(code, short_of_time(), |_| {}), "ran for over", code);
    }
}

#[test]
fn timers_that_multiply_are_stopped() {
    let code = "const twice = () => { for (let n = 0; n < 1000; n++); setTimeout(twice); setTimeout(twice); }; twice()";
    let mut game = after_running(code, short_of_time(), |_| {});
    game.wait(0.5);
    assert_stopped(&mut game, "ran for over", code);
}

#[test]
fn a_loop_around_something_slow_is_stopped_within_a_few_turns() {
    // Each turn takes a millisecond or more. Left to itself, QuickJS would not look at the time for over 2,000 turns.
    for (setup, slow) in [
        ("const list = Array.from({ length: 20_000 }, (_, n) => n * 7919 % 20_011)", "list.toSorted()"),
        ("const list = new Float64Array(8e6)", "list.indexOf(1)"),
        ("const [a, b] = [big.repeat(400), big.repeat(400)]", "a === b"),
        ("const number = 3n ** 100_000n", "number * number"),
        ("const json = JSON.stringify(new Array(50_000).fill({}))", "JSON.parse(json)"),
        ("let n = 0", "ui.setText('Out', `ab ${n++} `.repeat(10_000)); ui.rect('Out')"),
    ] {
        let code = format!("{setup}; for (;;) try {{ api.emit('', 1); {slow}; }} catch {{}}");
        let mut game = after_running(&code, short_of_time(), |_| {});
        let turns = game.scripts.take_events().len();
        assert!(turns < 500, "{slow}: {turns} turns");
        assert_stopped(&mut game, "ran for over", slow);
    }
}

#[test]
fn time_that_the_game_spends_waiting_is_not_the_scripts() {
    let host = |scripts: &mut Scripts| {
        scripts.register("wait", |milliseconds: u64| {
            std::thread::sleep(Duration::from_millis(milliseconds));
            Ok(())
        });
    };
    let mut game = after_running(
        "api.host.wait(300); for (let n = 0; n < 30_000; n++); api.emit('', 'done')",
        short_of_time(),
        host,
    );
    assert_eq!(game.emitted(), json!(["done", "running"]));
    assert_stopped(&mut after_running("for (;;) api.host.wait(1)", short_of_time(), host), "ran for over", "waiting");
}

#[test]
#[cfg(unix)]
fn a_paused_process_stops_no_script() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // It keeps busy in short calls until the clock jumps, so it does not matter when the pause comes.
    let source = "export default class { onUpdate() {
        if (!this.last) { this.last = Date.now(); console.log('started'); }
        for (const start = this.last; !this.wasPaused && this.last - start < 200; ) {
            const now = Date.now();
            if (now - this.last > 1500) {
                this.wasPaused = true;
                for (let step = 0; step < 100_000; step++);
                console.log('finished');
            }
            this.last = now;
        }
    } }";
    let project = Project::with(&[("scene.json", SCENE), ("game.ts", source), ("other.js", OTHER)]);
    let mut player =
        project.player("layout scene.json --time 2").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(player.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "started");
    let pause = format!("kill -STOP {0}; sleep 2; kill -CONT {0}", player.id());
    assert!(Command::new("sh").args(["-c", &pause]).status().unwrap().success());
    assert_eq!(lines.collect::<Vec<_>>(), ["finished"]);
    assert!(player.wait().unwrap().success());
}

#[test]
fn a_runaway_is_stopped_and_not_the_script_that_woke_it() {
    let waiter = |code| format!("export default class {{ async onStart(api) {{ await globalThis.ready; {code} }} }}");
    let waker = "export default class {
        onStart(api) { globalThis.ready = new Promise((wake) => api.ui.onClick('Go', async () => { wake(); await 0; api.emit('', 'waker'); })); }
    }";
    let (runaway, bystander) = (waiter("for (;;) {}"), waiter("api.emit('', 'bystander');"));
    let mut game = Game::with(waker, &[("runaway.js", &runaway), ("bystander.js", &bystander)], |_| {});
    game.start("Runaway", "runaway.js");
    game.start("Bystander", "bystander.js");
    game.scripts.set_limits(short_of_time());
    game.click("Go");
    let problems = game.problems();
    assert_says(&problems, &["runaway.js", "\"Runaway\"", "this script was stopped"]);
    assert_eq!(problems.lines().count(), 1);
    assert_eq!(game.emitted(), json!(["bystander", "waker"]));
}

#[test]
fn a_module_whose_top_level_never_ends_is_stopped_once() {
    let mut game =
        Game::with("export default class {}", &[("stuck.js", "for (;;) {} export default class {}")], |_| {});
    game.scripts.set_limits(short_of_time());
    game.start("A", "stuck.js");
    game.start("B", "stuck.js");
    let problems = game.problems();
    assert_says(&problems, &["stuck.js", "this script was stopped"]);
    assert_eq!(problems.lines().count(), 1);
    game.assert_other_goes_on();
}

#[test]
fn a_script_that_fills_the_memory_is_stopped_and_the_others_go_on() {
    for code in [
        "for (;;) hoard.push(new Array(1e4).fill(0))",
        "for (;;) try { hoard.push(new Array(1e4).fill(0)) } catch {}",
        "for (;;) hoard = { hoard }",
        "(async () => { for (;;) { hoard = { hoard }; await 0; } })()",
        "new ArrayBuffer(1e9)",
    ] {
        assert_stopped(&mut after_running(code, short_of_memory(), |_| {}), "of memory", code);
    }
}

#[test]
fn garbage_does_not_count_toward_the_memory_limit() {
    let code = "hoard = new ArrayBuffer(3e6); for (let n = 0; n < 2000; n++) { const cycle = { data: new ArrayBuffer(1e4) }; cycle.cycle = cycle; }";
    assert_eq!(after_running(code, short_of_memory(), |_| {}).emitted(), json!(["running"]));
}

#[test]
fn the_script_that_holds_the_memory_is_stopped_and_not_the_one_that_asks_for_the_last_of_it() {
    let modest = "export default class { kept = []; onStart(api) { api.ui.onClick('Go', () => {
        for (let n = 0; n < 10; n++) this.kept.push(new ArrayBuffer(1e5));
        api.emit('', this.kept.length);
    }); } }";
    for (instances, bytes) in [(1, 3_400_000), (20, 170_000)] {
        let hog = format!("export default class {{ kept = new ArrayBuffer({bytes}); onUpdate() {{}} }}");
        let mut game = Game::with(modest, &[("hog.js", &hog)], |_| {});
        game.scripts.set_limits(short_of_memory());
        for _ in 0..instances {
            game.start("Hog", "hog.js");
        }
        game.assert_no_problems();
        game.click("Go");
        assert_says(&game.problems(), &["hog.js", "holds the most", "stopped"]);
        game.click("Go");
        assert_eq!(game.emitted(), json!([10, 20]));
    }
}

#[test]
fn whatever_a_script_stores_outside_quickjs_counts_toward_the_limit() {
    let hidden = "ui.spawn('', { visible: false })";
    for store in [
        "ui.spawn('', { visible: false, text: big + n })".into(),
        "ui.spawn(big + n, { visible: false })".into(),
        "ui.spawn({ components: { Inventory: { items: [big] } } })".into(),
        "ui.spawn({ components: { Transform: { note: big } } })".into(),
        "ui.spawn({ components: { Inventory: new Array(10_000).fill(0) } })".into(),
        format!("ui.setText({hidden}, big)"),
        format!("ui.setImage({hidden}, big)"),
        format!("ui.play({hidden}, big)"),
        format!("ui.set({hidden}, {{ label: big }})"),
        format!("ui.setRichText({hidden}, '{{a}}'.repeat(100), {{ a: big.slice(0, 1000) }})"),
        format!("ui.localize({hidden}, 'key', {{ a: big }})"),
        format!("ui.add({hidden}, 'UIDropdown', {{ options: ['', big] }})"),
        "ui.setValue(ui.spawn({ components: { UINode: { visible: false }, UITextField: {} } }), big)".into(),
        "ui.show(ui.spawn('', { visible: false, text: big.slice(0, 5000) }))".into(),
        "api.setField('Script', 'key' + n, big)".into(),
        "api.setField('Script', big + n, 0)".into(),
        "for (let i = 0; i < 25; i++) ui.onClick(big.slice(0, 4000) + [n, i], console.log)".into(),
        "api.emit('', big)".into(),
        "api.texture.create(big + n, 1, 1, [0, 0, 0, 0])".into(),
        "api.texture.create('map' + n, 250, 100, new Uint8Array(100_000))".into(),
    ] {
        let code = format!(
            "let n = 0; try {{ for (; n < 200; n++) {{ {store}; }} }} catch (error) {{ console.log(n, error.message); }}"
        );
        let log = Rc::new(RefCell::new(String::new()));
        let sink = Rc::clone(&log);
        let game = after_running(&code, short_of_memory(), |scripts| {
            scripts.on_console(move |_, text| *sink.borrow_mut() = text.into())
        });
        assert_says(&format!("{store}: {}", log.borrow()), &["would take over 4 MB"]);
        let stored: usize = log.borrow().split(' ').next().unwrap().parse().unwrap();
        assert!((5..=45).contains(&stored), "{store}: {stored}");
        assert!(game.footprint() < MEMORY + 400_000, "{store}: {}", game.footprint());
    }
}

#[test]
fn one_call_counts_once_for_each_element_and_argument() {
    for code in [
        "for (let n = 0; n < 100; n++) ui.spawn('Twin', { visible: false }); ui.setText('Twin', big)",
        "ui.set('Out', Object.fromEntries(Array.from({ length: 100 }, (_, n) => ['Script.' + n, big])))",
        "console.log(...new Array(100).fill(big))",
    ] {
        let mut game = after_running(code, short_of_memory(), |_| {});
        assert_says(&game.problems(), &["game.ts:2:", "would take over 4 MB"]);
        assert!(game.footprint() < 100_000, "{code}");
    }
}

#[test]
fn what_goes_from_the_ui_is_given_back() {
    let code = "for (let n = 0; n < 500; n++) {
            ui.destroy(ui.spawn('', { visible: false, text: big + n }));
            ui.setText('Go', n % 2 ? '' : big);
        }
        try { for (;;) ui.spawn('Note', { visible: false, text: big }); } catch {}
        ui.setText('Note', big.slice(1));
        ui.destroy('Note');
        ui.spawn('Note', { visible: false, text: big });";
    assert_eq!(after_running(code, short_of_memory(), |_| {}).emitted(), json!(["running"]));
}

#[test]
fn a_vast_sparse_array_is_refused_by_the_methods_that_cannot_be_interrupted() {
    for call in [
        "vast.sort()",
        "vast.join('')",
        "`${vast}`",
        "vast.reverse()",
        "vast.shift()",
        "[].concat(vast)",
        "[vast].flat()",
    ] {
        let mut game = Game::of(&format!("onStart() {{ const vast = []; vast[4e9] = 1; {call}; }}"));
        assert_says(&game.problems(), &["game.ts:1:", "RangeError", "use a Map"]);
    }
    let mut game =
        Game::of("onStart(api) { api.emit('', [[3, 1], 2].flat().sort().concat([4], 5).slice(1).join('')); }");
    assert_eq!(game.emitted()[0], "2345");
}

#[test]
fn a_small_value_whose_json_is_vast_is_refused_before_it_is_written_out() {
    for value in ["new Array(4e9)", "Array(40).fill().reduce((list) => [list, list], [])"] {
        let mut game = after_running(&format!("api.emit('', {value})"), short_of_memory(), |_| {});
        assert_says(&game.problems(), &["game.ts", "JSON is past the limit"]);
    }
}

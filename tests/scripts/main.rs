//! Scripts, run through the public harness.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod api;
mod data;
mod faults;
mod intl;
mod lifetime;
mod limits;
mod listeners;
mod names;
mod own_widgets;
mod stick;
#[path = "../command.rs"]
mod support;
mod typings;
mod widgets;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::{Value, json};

use crate::support::*;

const SCENE: &str = r#"{"uiClips": [{"name": "slide", "duration": 1, "tracks": [{"prop": "x", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": 100}]}]}],
  "entities": [
    {"name": "Out", "components": {"UINode": {"text": ""}, "Script": {"src": "game.ts", "speed": 3}}},
    {"name": "Other", "components": {"UINode": {"text": ""}, "Script": {"src": "other.js"}}},
    {"name": "Go", "components": {"UINode": {"kind": "button", "x": 100, "y": 100, "w": 100, "h": 50}}},
    {"name": "Menu", "components": {"UIScreen": {"visible": false}}, "children": [{"name": "Item", "components": {"UINode": {}}}]}
  ]}"#;

/// Shows that it goes on running, whatever the other does.
const OTHER: &str = "export default class { n = 0; onUpdate(api) { api.ui.setText('Other', [++this.n].join()); } }";

/// A game whose `game.ts` is `source`, beside any other `files`.
struct Game {
    harness: Harness,
    project: Project,
}

impl Game {
    fn with(source: &str, files: &[(&str, &str)], host: impl FnOnce(&mut hudlight_script::Scripts)) -> Self {
        let project = Project::with(&[("game/scene.json", SCENE), ("game/game.ts", source), ("game/other.js", OTHER)]);
        files.iter().for_each(|(name, text)| project.write(&format!("game/{name}"), text));
        Self { harness: Harness::hosting(Scene::load(project.path("game/scene.json")).unwrap(), host), project }
    }

    /// From the insides of the class.
    fn of(members: &str) -> Self {
        Self::with(&format!("export default class {{ {members} }}"), &[], |_| {})
    }

    /// What an expression comes to in `onStart`.
    #[track_caller]
    fn evaluate(expression: &str) -> Value {
        Self::of(&format!("onStart(api) {{ const {{ ui }} = api; api.emit('', {expression}); }}")).emitted()[0].take()
    }

    /// Adds an entity that runs the script `src`, and starts it.
    fn start(&mut self, name: &str, src: &str) {
        self.spawn(Element::from_value(&json!({"name": name, "components": {"Script": {"src": src}}})).unwrap());
        self.update();
    }

    #[track_caller]
    fn assert_other_goes_on(&mut self) {
        let before = self.text("Other").to_owned();
        self.update();
        assert_ne!(self.text("Other"), before);
    }

    fn emitted(&mut self) -> Value {
        self.harness.assert_no_problems();
        self.scripts.take_events().into_iter().map(|event| event.data).collect()
    }

    fn problems(&mut self) -> String {
        messages(self.take_problems())
    }
}

impl std::ops::Deref for Game {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.harness
    }
}

impl std::ops::DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.harness
    }
}

#[test]
fn typescript_as_people_write_and_save_it_runs() {
    let source = "\u{feff}import { Kind, type Item } from './lib/items';\r
        import { Shape } from './lib/types.js';\r
        import twice from './lib';\r
        abstract class Base<T> { constructor(protected readonly seed: T) {} }\r
        namespace Units { export const px = 1 satisfies number; }\r
        export default class extends Base<number> implements ScriptBehavior {\r
          constructor() { super(20); }\r
          async onStart(api: ScriptApi): Promise<void> {\r
            const item = { kind: Kind.Sword } as Item, { late } = await import('./lib/late.js');\r
            api.emit('', [twice(this.seed)! + Units.px, Kind[item.kind], late]);\r
          }\r
        }";
    let files = [
        ("lib/items.ts", "export enum Kind { Bow, Sword } export interface Item { kind: Kind }"),
        ("lib/types.ts", "export type Shape = 'round';"),
        ("lib/index.js", "import '../lib/items.ts'; export default (n) => 2 * n;"),
        ("lib/late.ts", "export const late: boolean = true;"),
    ];
    assert_eq!(Game::with(source, &files, |_| {}).emitted(), json!([[41, "Sword", true]]));
}

#[test]
fn a_script_starts_with_its_entity_and_ends_with_it() {
    let mut game = Game::with(
        "export default class { onStart(api) { api.ui.spawn({name: 'Pet', components: {Script: {src: 'pet.js', age: 7}}}); } }",
        &[(
            "pet.js",
            "export default class { onStart(api) { setInterval(() => api.emit('', 'tick'), 10); }
            onUpdate(api) { api.emit('', [api.name, api.getField('Script', 'age')]); } }",
        )],
        |_| {},
    );
    assert_eq!(game.emitted(), json!([["Pet", 7]]));
    game.destroy("Pet");
    game.wait(0.1);
    assert_eq!(game.emitted(), json!([]));
}

#[test]
fn a_timer_does_not_end_with_the_script_that_only_woke_its_own() {
    let waiter = "export let wake; const ready = new Promise((resolve) => wake = resolve);
        export default class { async onStart(api) { await ready; setTimeout(() => api.emit('', 'rang'), 50); } }";
    let waker =
        "import { wake } from './game'; export default class { onStart(api) { wake(); api.ui.destroy(api.entity); } }";
    let mut game = Game::with(waiter, &[("other.js", waker)], |_| {});
    game.wait(0.1);
    assert_eq!(game.emitted(), json!(["rang"]));
}

#[test]
fn loading_a_scene_clears_handlers_and_timers_and_keeps_modules() {
    let level = r#"{"uiImages": [{"id": "dot", "src": "dot.svg"}], "entities": [
        {"name": "Go", "components": {"UINode": {"kind": "button", "image": "dot"}, "Script": {"src": "level.ts"}}}]}"#;
    let mut game = Game::with(
        "import { save } from './save';
        export default class { onStart(api) {
            setTimeout(() => api.emit('', 'late'), 500);
            api.ui.onClick('Go', () => { save.gold += 5; api.loadScene('levels/one.json'); api.emit('', 'clicked'); });
        } }",
        &[
            ("save.ts", "export const save = { gold: 0 };"),
            ("levels/one.json", level),
            ("levels/dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>"),
            (
                "levels/level.ts",
                "import { save } from '../save'; export default class { onStart(api) { api.ui.setText('Go', save.gold); } }",
            ),
        ],
        |_| {},
    );
    game.click("Go");
    assert_eq!((game.text("Go"), game.find("Out")), ("5", None));
    game.click("Go");
    game.wait(1.0);
    assert_eq!((game.emitted(), game.scripts.next_update()), (json!(["clicked"]), None));
}

#[test]
fn the_game_offers_values_and_functions_and_hears_events() {
    let source = "export default class { onUpdate({ host, emit, ui }) {
        ui.setText('Out', `${host.player.health}`);
        ui.onClick('Go', () => {
            emit('bought', [host.buy('potion', 2), host.gold()]);
            for (const wrong of [['sword', 1], ['potion', 'two']]) try { host.buy(...wrong) } catch (e) { emit('', e.message) }
        });
    } }";
    let gold = Rc::new(RefCell::new(10));
    let mut game = Game::with(source, &[], |scripts| {
        let purse = Rc::clone(&gold);
        scripts.share("player", json!({"health": 100}));
        scripts.register("buy", move |(item, count): (String, u32)| {
            if item != "potion" {
                return Err(format!("no {item} is for sale"));
            }
            *purse.borrow_mut() -= 3 * count;
            Ok(true)
        });
        scripts.register("gold", move |()| Ok(*gold.borrow()));
    });
    assert_eq!(game.text("Out"), "100");
    game.scripts.share("player", json!({"health": 80}));
    game.click("Go");
    let events = game.scripts.take_events();
    assert_eq!((game.text("Out"), &*events[0].name, &events[0].data), ("80", "bought", &json!([true, 4])));
    assert_eq!(events[1].data, "buy: no sword is for sale");
    assert_says(events[2].data.as_str().unwrap(), &["buy: invalid type", "two"]);
}

#[test]
fn rust_and_scripts_share_one_table_of_handlers() {
    let mut game = Game::of(
        "onStart(api) { api.ui.onClick('Go', () => api.emit('', 1)); api.ui.onClick('Go', () => api.emit('', 2)); }",
    );
    assert!(game.fire("Go"));
    game.update();
    game.on_click("Go", |ui, _| _ = ui.set_text("Out", "Rust"));
    game.click("Go");
    assert_eq!((game.emitted(), game.text("Out")), (json!([2]), "Rust"));
}

#[test]
fn a_script_that_sets_what_is_already_there_costs_no_work() {
    let mut game = Game::of("onUpdate({ ui }) { ui.setText('Out', 'same'); ui.set('Go', {bg: 'red', x: 100}); }");
    game.destroy("Other");
    game.frame();
    let before = game.stats();
    game.wait(1.0);
    assert_eq!((game.next_frame(), game.frame().uploaded_bytes, game.stats()), (None, 0, before));
}

#[test]
fn the_demo_is_played_by_keys_alone() {
    let mut demo = widgets::demo();
    demo.key("Enter");
    assert!(demo.screen_visible("HUD") && demo.focus("Pulse"));
    demo.key("Space");
    assert_eq!(demo.text("Gems"), "7");
    demo.key("Shift+Tab");
    demo.key("Enter");
    assert_eq!((demo.scripts.time_scale(), demo.focused_name()), (0.0, Some("Buy")));
    demo.key("Enter");
    demo.key("Escape");
    assert_eq!(demo.text("Gems"), "2");
    assert_eq!(demo.focused_name(), Some("Open shop"));
    demo.wait(90.0);
    assert!(demo.screen_visible("Over"));
    demo.assert_no_problems();
}

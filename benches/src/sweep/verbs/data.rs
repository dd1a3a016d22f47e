//! Data, themes, tweens of several steps, actions and sounds.

use std::time::Duration;

use hudlight_engine::{Input, PadButton, PadEvent, Tween, UIBind, UIOn, UITransition, Ui};
use serde_json::json;

use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Work};

pub fn families() -> Vec<Family> {
    vec![
        Family::new("data", data()),
        Family::new("themes", themes()),
        Family::new("motion", motion()).needing::<UITransition>(),
        Family::new("actions and sounds", actions_and_sounds()),
    ]
}

fn data() -> Vec<Op> {
    vec![
        Op::new("set_data, bound", |ui, it, on| {
            let key = format!("label{}", Ui::number(it.entity));
            keep((ui.insert(it, UIBind::new("text", key.as_str())), ui.set_data(&key, &on), ui.data(&key)));
        })
        .script("const key = `label${it.entity}`; ui.add(it.target, 'UIBind', {text: key}); api.data.set(key, on); api.data.get(key)")
        .lasting(),
        Op::new("UIOn", |ui, it, on| keep(ui.insert(it, UIOn::new("clicked", if on { "a = 1" } else { "a = 2" })))).lasting(),
        Op::new("item", |ui, it, _| keep(ui.item(it.entity))).script("api.data.item(it.target)"),
        Op::new("take_data_changes", |ui, _, _| keep((ui.take_data_changes(), ui.data_revision()))).untargeted(),
        Op::named("data.watch").script("api.data.watch('gold', () => {})()").untargeted(),
        Op::new("set_function", |ui, _, _| ui.set_function("one", |_| Ok(1.into()))).whole_scene(),
        Op::new("use_stand_ins", |ui, _, on| keep((ui.use_stand_ins(on), ui.stand_ins().len()))).whole_scene(),
        Op::new("take_data_to_store, restore_data", |ui, _, _| {
            let (text, _) = (ui.take_data_to_store(), ui.data_to_store());
            keep((ui.restore_data(&text), ui.has_data_to_store()));
        })
        .script("api.storage.set('best', on); api.storage.get('best'); api.storage.keys(); api.storage.remove('best')")
        .untargeted(),
    ]
}

fn themes() -> Vec<Op> {
    vec![
        Op::new("set_theme", |ui, _, on| keep(ui.set_theme(if on { "high-contrast" } else { "default" })))
            .script("ui.setTheme(on ? 'high-contrast' : 'default')")
            .whole_scene(),
        Op::new("theme, variable", |ui, _, _| keep((ui.theme(), ui.themes(), ui.variable("--accent"))))
            .script("ui.theme; ui.themes; ui.variable('--accent')")
            .untargeted(),
        Op::new("add_theme", |ui, _, on| keep(ui.add_theme("own", json!({"--on": on})))).whole_scene().lasting(),
        Op::new("add_style", |ui, _, on| keep(ui.add_style("own", json!({"wrap": on})))).whole_scene().lasting(),
        Op::new("computed", |ui, _, _| keep(ui.computed(Default::default()))).untargeted(),
    ]
}

fn motion() -> Vec<Op> {
    vec![
        Op::new("animate", |ui, it, on| {
            let step = Tween::new(Duration::from_secs(1)).to("bg", if on { "red" } else { "blue" });
            if let Ok(id) = ui.animate(it, &step.clone().then(step)) {
                ui.on_tween_end(id, |_, _| {});
                keep(on.then(|| ui.cancel_tween(id)));
            }
        })
        .script("ui.animate(it.target, {to: {bg: on ? 'red' : 'blue'}, duration: 1})")
        .lasting(),
        Op::new("a colour in transition", |ui, it, on| keep(ui.edit(it, |node| node.bg = [f32::from(on); 3].into()))),
        Op::new("hide and show, with a transition", |ui, it, on| keep(if on { ui.hide(it) } else { ui.show(it) }))
            .work(Work::Subtree),
        Op::new("set_reduced_motion", |ui, _, on| keep((ui.set_reduced_motion(on), ui.reduces_motion())))
            .script("ui.reducedMotion = on")
            .untargeted(),
    ]
}

fn actions_and_sounds() -> Vec<Op> {
    vec![
        Op::new("an action", |ui, _, on| {
            keep((ui.bind_action("jump", &["pad:start"]), ui.on_action("jump", |_, _| {})));
            ui.input(Input::Pad { pad: 0, event: PadEvent::Button(PadButton::Start, on) });
            keep((ui.action("jump"), ui.action_of(0, "jump"), ui.consume_action(0, "jump")));
            keep((ui.prompt("jump"), ui.last_device()));
        })
        .script("api.input.bind('jump', ['Space']); api.input.action('jump'); api.input.prompt('jump')")
        .untargeted()
        .lasting(),
        Op::new("rebind", |ui, _, on| ui.rebind(on.then_some(""))).untargeted(),
        Op::new("focus_for", |ui, it, _| {
            keep((ui.set_player_count(2), ui.assign_pad(1, 1), ui.focus_for(1, it), ui.focused_by(1)));
        })
        .lasting(),
        Op::new("play_sound", |ui, _, on| {
            keep((
                ui.set_volume("master", f32::from(on)),
                ui.play_sound("tap", 1.0),
                ui.has_sounds(),
                ui.take_sounds(),
            ));
        })
        .script("api.sound.setVolume('master', Number(on)); api.sound.play('tap', api.sound.volume('master'))")
        .untargeted(),
    ]
}

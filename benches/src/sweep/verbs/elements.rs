//! Reading and changing elements, their components, their animations and their screens.

use std::time::Duration;

use hudlight_engine::{Args, Color, Component, Ease, Prop, UIAnimator, UIGroup, UINode, UIScreen, Ui};
use serde_json::json;

use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Work};
use crate::sweep::stage::{SAMPLE, SCREEN};
use crate::sweep::subject::Subject;

pub fn families() -> Vec<Family> {
    vec![
        Family::new("element queries", queries()),
        Family::new("element edits", edits()),
        Family::new("animation", animation()).needing::<UIAnimator>(),
        Family::new("screens", screens()).needing::<UIScreen>(),
    ]
}

pub fn retitle(ui: &mut Ui, it: &Subject, on: bool) {
    ui.set_text(it, if on { "Changed" } else { &it.text });
}

pub fn hide_and_show(ui: &mut Ui, it: &Subject, on: bool) {
    keep(if on { ui.hide(it) } else { ui.show(it) });
}

fn tint(on: bool) -> Color {
    if on { Color::BLACK } else { Color::WHITE }
}

fn queries() -> Vec<Op> {
    vec![
        Op::new("node", |ui, it, _| keep(ui.node(it))),
        Op::new("node, by a shared name", |ui, it, _| keep(ui.node(&it.name))).script("ui.get(it.name, 'x')"),
        Op::new("text", |ui, it, _| keep(ui.text(it))),
        Op::new("get", |ui, it, _| keep(ui.get::<UIGroup>(it))),
        Op::new("field", |ui, it, _| keep(ui.field(it, "UINode", "x")))
            .script("api.getField('UINode', 'x', it.target)"),
        Op::new("path", |ui, it, _| keep(ui.path(it, "UIGroup.opacity")))
            .script("ui.get(it.target, 'UIGroup.opacity')"),
        Op::new("rect", |ui, it, _| keep(ui.rect(it))).script("ui.rect(it.target)"),
        Op::new("rect, by a shared name", |ui, it, _| keep(ui.rect(&it.name))).script("ui.rect(it.name)"),
        Op::new("placement", |ui, it, _| keep(ui.placement(it.entity))),
        Op::new("scale", |ui, it, _| keep(ui.scale(it))).script("ui.scale(it.target)"),
        Op::new("state", |ui, it, _| keep(ui.state(it))).script("ui.state(it.target)"),
        Op::new("foreign_component", |ui, it, _| keep(ui.foreign_component(it, "Loot"))),
        Op::new("with_foreign_component", |ui, _, _| keep(ui.with_foreign_component("Loot"))).untargeted(),
        Op::new("component_types", |ui, _, _| keep(ui.component_types().count())).untargeted(),
        Op::new("is_widget", |ui, _, _| keep(ui.is_widget(UINode::registered()))).untargeted(),
        Op::new("footprint", |ui, _, _| keep(ui.footprint())).whole_scene(),
        Op::new("footprint_of", |ui, it, _| keep(ui.footprint_of(it))),
        Op::new("footprint_of_subtree", |ui, it, _| keep(ui.footprint_of_subtree(it))).work(Work::Subtree),
        Op::new("footprint_growth", |ui, it, _| keep(ui.footprint_growth(it, 8, Some(8), true))),
        Op::new("footprint_of_json, footprint_of_entry", |_, _, on| {
            keep((Ui::footprint_of_json(&json!(on)), Ui::footprint_of_entry("on", &json!(on))));
        })
        .rare(),
    ]
}

fn edits() -> Vec<Op> {
    vec![
        Op::new("set_text", retitle).script("ui.setText(it.target, on ? 'Changed' : it.text)"),
        Op::new("set_text, to the same", |ui, it, _| retitle(ui, it, false)).script("ui.setText(it.target, it.text)"),
        Op::new("set_rich_text", |ui, it, on| {
            keep(if on {
                ui.set_rich_text(it, "<b>Bold</b> move", Args::new())
            } else {
                ui.set_text(it, it.text.clone())
            });
        })
        .script("on ? ui.setRichText(it.target, '<b>Bold</b> move') : ui.setText(it.target, it.text)"),
        Op::new("localize", |ui, it, on| {
            keep(if on { ui.localize(it, SAMPLE, Args::new()) } else { ui.set_text(it, it.text.clone()) });
        })
        .script("on ? ui.localize(it.target, 'sample') : ui.setText(it.target, it.text)"),
        Op::new("set_image", |ui, it, on| keep(ui.set_image(it, if on { SAMPLE } else { "" })))
            .script("ui.setImage(it.target, on ? 'sample' : '')"),
        Op::new("hide, show", hide_and_show).script("on ? ui.hide(it.target) : ui.show(it.target)"),
        Op::new("edit", |ui, it, on| keep(ui.edit(it, |node| node.color = tint(on)))),
        Op::new("edit, by a shared name", |ui, it, on| keep(ui.edit(&it.name, |node| node.color = tint(on))))
            .script("ui.set(it.name, {color: on ? 'black' : 'white'})")
            .work(Work::Namesakes)
            .rare(),
        Op::new("modify", |ui, it, on| keep(ui.modify(it, |node: &mut UINode| node.color = tint(on)))),
        Op::new("set_field", |ui, it, on| keep(ui.set_field(it, "UINode", "textShadow", &json!(!on))))
            .script("api.setField('UINode', 'textShadow', !on, it.target)"),
        Op::new("set_path", |ui, it, on| keep(ui.set_path(it, "textShadow", &json!(!on)))),
        Op::new("set_paths", |ui, it, on| {
            keep(ui.set_paths(it, [("textShadow", &json!(!on)), ("shadow", &json!(u8::from(on)))]));
        })
        .script("ui.set(it.target, {textShadow: !on, shadow: Number(on)})"),
        Op::new("insert, remove", |ui, it, on| {
            keep(if on { ui.insert(it, UIGroup::default().opacity(0.5)) } else { ui.remove::<UIGroup>(it) });
        })
        .script("on ? ui.add(it.target, 'UIGroup', {opacity: 0.5}) : ui.remove(it.target, 'UIGroup')"),
        Op::new("set_component", |ui, it, on| {
            keep(ui.set_component(it, "UIGroup", on.then_some(&json!({"clip": true}))))
        }),
        Op::new("set_component, take_foreign_changes", |ui, it, on| {
            keep(ui.set_component(it, "Loot", on.then_some(&json!({"gold": 5}))));
            keep(ui.take_foreign_changes());
        }),
        Op::new("set_components", |ui, it, on| {
            let node = ui.node(it.entity).cloned().unwrap_or_default().color(tint(on));
            ui.set_components(it.entity, hudlight_engine::Element::new("", node).components);
        })
        .work(Work::Subtree)
        .lasting(),
    ]
}

fn animation() -> Vec<Op> {
    vec![
        Op::new("play, stop", |ui, it, on| keep(if on { ui.play(it, SAMPLE) } else { ui.stop(it) }))
            .script("on ? ui.play(it.target, 'sample') : ui.stop(it.target)"),
        Op::new("animator", |ui, it, _| keep(ui.animator(it))),
        Op::new("edit_animator", |ui, it, on| keep(ui.edit_animator(it, |animator| animator.playing = on))),
        Op::new("tween, stop", |ui, it, on| {
            keep(if on {
                ui.tween(it, Prop::ROTATION, 90.0, Duration::from_secs(1), Ease::Linear)
            } else {
                ui.stop(it)
            });
        })
        .script("on ? ui.tween(it.target, {rotation: 90}, 1) : ui.stop(it.target)"),
    ]
}

fn screens() -> Vec<Op> {
    vec![
        Op::new("screen", |ui, it, _| keep(ui.screen(it))),
        Op::new("screen_visible", |ui, it, _| keep(ui.screen_visible(it))).script("ui.screenVisible(it.target)"),
        Op::new("game_area", |ui, _, _| keep(ui.game_area())).script("ui.gameArea").untargeted(),
        Op::new("edit_screen", |ui, it, on| keep(ui.edit_screen(it, |screen| screen.modal = on))),
        Op::new("toggle_screen", |ui, it, _| keep(ui.toggle_screen(it))).script("ui.toggleScreen(it.target)"),
        Op::new("hide_screen, show_screen", |ui, it, on| {
            keep(if on { ui.hide_screen(it) } else { ui.show_screen(it) })
        })
        .script("on ? ui.hideScreen(it.target) : ui.showScreen(it.target)")
        .lasting(),
        Op::new("switch_screen", |ui, it, on| keep(if on { ui.switch_screen(it) } else { ui.switch_screen(SCREEN) }))
            .script("ui.switchScreen(on ? it.target : 'Screen')")
            .lasting(),
        Op::new("preload_screen, release_screen", |ui, it, on| {
            if on { keep((ui.preload_screen(&it.name), ui.is_preloading())) } else { ui.release_screen(&it.name) }
        })
        .script("on ? ui.preloadScreen(it.name) : ui.releaseScreen(it.name)")
        .work(Work::Subtree)
        .rare()
        .lasting(),
    ]
}

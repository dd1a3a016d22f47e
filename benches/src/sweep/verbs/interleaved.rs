//! A query after each edit. Either alone can be cheap, while the two in turn redo the whole scene each time.

use hudlight_engine::{Input, Navigation, Phase, Target, Ui};

use super::elements::{hide_and_show, retitle};
use super::hierarchy::{newcomer, swap};
use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Work};
use crate::sweep::subject::{CONTAINER, Subject};

pub fn families() -> Vec<Family> {
    vec![Family::new("interleaved", operations())]
}

fn shift(ui: &mut Ui, it: &Subject, on: bool) {
    ui.edit(it, |node| node.x += if on { 3.0 } else { -3.0 });
}

fn resize(ui: &mut Ui, it: &Subject, on: bool) {
    ui.edit(it, |node| node.h += if on { 40.0 } else { -40.0 });
}

fn operations() -> Vec<Op> {
    vec![
        Op::new("rect after set_text", |ui, it, on| keep((retitle(ui, it, on), ui.rect(it))))
            .script("ui.setText(it.target, on ? 'Changed' : it.text); ui.rect(it.target)"),
        Op::new("rect after a resize", |ui, it, on| keep((resize(ui, it, on), ui.rect(it)))).work(Work::Subtree),
        Op::new("rect after hide", |ui, it, on| keep((hide_and_show(ui, it, on), ui.rect(it.neighbour)))),
        Op::new("scroll_range after set_text", |ui, it, on| keep((retitle(ui, it, on), ui.scroll_range(CONTAINER)))),
        Op::new("state after disabling", |ui, it, on| keep((ui.edit(it, |node| node.disabled = on), ui.state(it)))),
        Op::new("hit_entity after a move", |ui, it, on| keep((shift(ui, it, on), ui.hit_entity(it.point)))),
        Op::new("hit_entity after raising", |ui, it, on| {
            keep((ui.edit(it, |node| node.z = f32::from(on)), ui.hit_entity(it.point)));
        }),
        Op::new("a mouse move after set_text", |ui, it, on| {
            keep((retitle(ui, it, on), ui.input(Input::mouse(Phase::Move, it.point))));
        })
        .lasting(),
        Op::new("Tab after set_text", |ui, it, on| {
            keep((retitle(ui, it, on), ui.input(Input::Navigate(Navigation::Next))))
        })
        .lasting(),
        Op::new("child_index, scene_order and find after move_before", |ui, it, on| {
            swap(ui, it, on);
            keep((ui.child_index(it.entity), ui.scene_order(it.entity), ui.find(&it.name)));
        })
        .lasting(),
        Op::new("rect after move_before", |ui, it, on| keep((swap(ui, it, on), ui.rect(it)))).lasting(),
        Op::new("rect after a spawn", |ui, it, _| {
            keep(ui.try_spawn(it.parent.map(Target::from), newcomer()).map(|new| ui.rect(new)));
        })
        .script("ui.rect(ui.spawn('New', {text: 'New'}, it.parent))")
        .once(),
        Op::new("find and rect after destroy", |ui, it, _| {
            keep((ui.destroy(it.entity), ui.find(&it.name), ui.rect(it.neighbour)));
        })
        .work(Work::Subtree)
        .once(),
    ]
}

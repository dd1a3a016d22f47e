//! Finding, adding, moving and removing entities.

use hudlight_engine::{Element, Target, Ui};

use super::keep;
use crate::rows::label;
use crate::sweep::operation::{Family, Operation as Op, Work};
use crate::sweep::stage::{SAMPLE, SCREEN};
use crate::sweep::subject::{CONTAINER, Subject};

pub fn families() -> Vec<Family> {
    vec![Family::new("hierarchy queries", queries()), Family::new("hierarchy edits", edits())]
}

pub fn newcomer() -> Element {
    Element::new("New", label("New"))
}

/// Swaps the subject with its neighbour, and back.
pub fn swap(ui: &mut Ui, it: &Subject, on: bool) {
    keep(if on { ui.move_before(it.neighbour, it.entity) } else { ui.move_before(it.entity, it.neighbour) });
}

fn queries() -> Vec<Op> {
    vec![
        Op::new("find", |ui, it, _| keep(ui.find(&it.name))).script("ui.find(it.name)"),
        Op::new("find, of an unknown name", |ui, _, _| keep(ui.find("Nobody")))
            .script("ui.find('Nobody')")
            .untargeted(),
        Op::new("find_all", |ui, it, _| keep(ui.find_all(&it.name)))
            .script("ui.findAll(it.name)")
            .work(Work::Namesakes),
        Op::new("find_in, its parent", |ui, it, _| keep(it.parent.map(|parent| ui.find_in(parent, &it.name))))
            .script("ui.find(it.name, it.parent)"),
        Op::new("find_in, the container", |ui, it, _| keep(ui.find_in(CONTAINER, &it.name)))
            .script("ui.find(it.name, 'List')"),
        Op::new("count", |ui, it, _| keep(ui.count(&it.name))),
        Op::new("parent", |ui, it, _| keep(ui.parent(it.entity))).script("ui.parent(it.target)"),
        Op::new("children", |ui, it, _| ui.children(it).for_each(keep))
            .script("ui.children(it.target)")
            .work(Work::Children),
        Op::new("child_index", |ui, it, _| keep(ui.child_index(it.entity))).script("ui.childIndex(it.target)"),
        Op::new("scene_order", |ui, it, _| keep(ui.scene_order(it.entity) < ui.scene_order(it.neighbour))),
        Op::new("name", |ui, it, _| keep(ui.name(it.entity))).script("api.world.name(it.entity)"),
        Op::new("numbered", |ui, it, _| keep(ui.numbered(Ui::number(it.entity)))),
        Op::new("element", |ui, it, _| keep(ui.element(it))).work(Work::Subtree),
        Op::new("expand", |ui, _, _| keep(ui.expand(Element::instance("New", SAMPLE)))).untargeted(),
        Op::new("roots", |ui, _, _| ui.roots().for_each(keep)).script("ui.children()").untargeted(),
        Op::new("entity_count", |ui, _, _| keep(ui.entity_count())).untargeted(),
        Op::new("entities", |ui, _, _| ui.entities().for_each(keep)).whole_scene(),
    ]
}

fn edits() -> Vec<Op> {
    vec![
        Op::new("spawn and destroy, at the top", |ui, _, _| {
            let new = ui.spawn(newcomer());
            ui.destroy(new);
        })
        .script("ui.destroy(ui.spawn('New', {text: 'New'}))")
        .untargeted(),
        Op::new("move_before", swap).lasting(),
        Op::new("insert_child, first", |ui, it, on| {
            keep(ui.insert_child(it.parent, if on { usize::from(it.index == 0) } else { it.index }, it.entity));
        })
        .script("ui.setParent(it.entity, it.parent, on ? Number(it.index == 0) : it.index)")
        .lasting(),
        Op::new("set_parent, the same", |ui, it, _| keep(ui.set_parent(it.entity, it.parent)))
            .script("ui.setParent(it.entity, it.parent)")
            .once(),
        Op::new("set_parent, another", |ui, it, _| keep(ui.set_parent(it.entity, ui.find(SCREEN))))
            .script("ui.setParent(it.entity, 'Screen')")
            .work(Work::Subtree)
            .once(),
        Op::new("spawn_in", |ui, it, _| keep(ui.spawn_in(it, newcomer())))
            .script("ui.spawn('New', {text: 'New'}, it.target)")
            .once(),
        Op::new("spawn_at, before it", |ui, it, _| {
            keep(ui.spawn_at(it.parent.map(Target::from), it.index, newcomer()))
        })
        .script("ui.spawn('New', {text: 'New'}, it.parent, it.index)")
        .once(),
        Op::new("try_spawn, a template's copy", |ui, it, _| {
            keep(
                ui.try_spawn(it.parent.map(Target::from), Element::instance("New", SAMPLE).set("Name", "text", "New")),
            );
        })
        .script("ui.instantiate('sample', 'New', {Name: {text: 'New'}}, it.parent)")
        .once(),
        Op::new("destroy", |ui, it, _| keep(ui.destroy(it.entity)))
            .script("ui.destroy(it.entity)")
            .work(Work::Subtree)
            .once(),
    ]
}

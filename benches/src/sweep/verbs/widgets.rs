//! Making widgets, and the verbs of sliders, text fields, scroll views and lists.

use hudlight_engine::{Desc, Input, UIList, UIScroll, UISlider, UITextField, UITooltip};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op, Verb};
use crate::sweep::subject::{CONTAINER, Subject};

pub fn families() -> Vec<Family> {
    let create = |(name, verb): (&str, Verb)| Op::new(name, verb).untargeted().once();
    vec![
        Family { rarity: 2, ..Family::new("new widgets", CONSTRUCTORS.map(create)) },
        Family::new("sliders", sliders()).needing::<UISlider>(),
        Family::new("text fields", text_fields()).needing::<UITextField>(),
        Family::new("scroll views", scroll_views()).needing::<UIScroll>(),
        Family::new("lists", lists()).needing::<UIList>(),
    ]
}

fn desc<W: Default>(beside: &Subject) -> Desc<'static, W> {
    let desc = Desc::new("New").text("New");
    match beside.parent {
        Some(parent) => desc.parent(parent),
        None => desc.parent(CONTAINER),
    }
}

const CONSTRUCTORS: [(&str, Verb); 9] = [
    ("create_label", |ui, it, _| keep(ui.create_label(desc(it)))),
    ("create_button", |ui, it, _| keep(ui.create_button(desc(it)))),
    ("create_panel", |ui, it, _| keep(ui.create_panel(desc(it)))),
    ("create_checkbox", |ui, it, _| keep(ui.create_checkbox(desc(it)))),
    ("create_slider", |ui, it, _| keep(ui.create_slider(desc(it)))),
    ("create_dropdown", |ui, it, _| keep(ui.create_dropdown(desc(it)))),
    ("create_progress", |ui, it, _| keep(ui.create_progress(desc(it)))),
    ("create_text_field", |ui, it, _| keep(ui.create_text_field(desc(it)))),
    ("create_widget", |ui, it, _| keep(ui.create_widget::<UITooltip>(desc(it)))),
];

fn sliders() -> Vec<Op> {
    vec![
        Op::new("value", |ui, it, _| keep(ui.value(it))).script("ui.value(it.target)"),
        Op::new("set_value", |ui, it, on| keep(ui.set_value(it, f32::from(on))))
            .script("try { ui.setValue(it.target, Number(on)) } catch { /* It is another widget too. */ }"),
    ]
}

fn text_fields() -> Vec<Op> {
    vec![
        Op::new("input, text", |ui, it, _| keep((ui.focus(it), ui.input(Input::Text("a".into()))))),
        Op::new("input, a composition", |ui, it, on| {
            keep((ui.focus(it), ui.input(Input::Composition { text: if on { "ni" } else { "" }.into(), caret: None })));
        }),
    ]
}

fn scroll_views() -> Vec<Op> {
    vec![Op::new("scroll_range", |ui, it, _| keep(ui.scroll_range(it)))]
}

/// A scene has few lists, since each makes rows.
fn lists() -> [Op; 3] {
    [
        Op::new("rows, row_of", |ui, it, _| ui.rows(it).into_iter().for_each(|(_, row)| keep(ui.row_of(row)))),
        Op::new("refresh_rows", |ui, it, _| keep(ui.refresh_rows(it))).script("ui.refreshRows(it.target)"),
        Op::new("scroll_to_row", |ui, it, on| keep(ui.scroll_to_row(it, if on { 90 } else { 0 })))
            .script("ui.scrollToRow(it.target, on ? 90 : 0)"),
    ]
    .map(Op::rare)
}

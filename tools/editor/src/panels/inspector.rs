//! The fields of what is selected, or with nothing selected, the scene's settings.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use hudlight_engine::Components;
use hudlight_engine::component::ComponentType;
use serde_json::{Value, json};

use super::heading;
use crate::document::{Id, to_json};
use crate::fields::{
    Choices, Control, Field, edit, fields_of, fields_of_component, has_variable_or_unit, help_text, rows,
    text_on_commit, type_button,
};
use crate::workspace::Workspace;

pub fn inspector(ui: &mut Ui, workspace: &mut Workspace) {
    let selected = workspace.selection.last().copied();
    heading(
        ui,
        &match workspace.selection.len() {
            0 => "Scene settings".into(),
            1 => "Inspector".into(),
            count => format!("Inspector · {count} selected"),
        },
    );
    ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| match selected {
        // The id keeps a focused field from carrying over to another element.
        Some(id) => _ = ui.push_id(id, |ui| element(ui, workspace, id)),
        None => settings(ui, workspace),
    });
}

fn settings(ui: &mut Ui, workspace: &mut Workspace) {
    for (title, key, definition) in [
        ("HUD scaling", "renderSettings", "RenderSettings"),
        ("Display", "display", "DisplaySettings"),
        ("App", "app", "AppSettings"),
    ] {
        section(
            ui,
            (title, ""),
            |_| {},
            |ui| super::assets::header_fields(ui, workspace, &[key], fields_of(definition)),
        );
    }
}

fn element(ui: &mut Ui, workspace: &mut Workspace, id: Id) {
    let (document, components) = (&workspace.document, workspace.document.element(id).components);
    let is_instance = document.get(id, &["template"]).is_some();
    let own = [("name", Control::Name), ("template", Control::Text)]
        .into_iter()
        .chain(is_instance.then_some(("overrides", Control::Json)));
    let own: Vec<_> = own
        .map(|(key, control)| Field { key: key.into(), help: String::new(), default: control.blank(), control })
        .collect();
    let value_of = |field: &Field| {
        document.get(id, &[&field.key]).map_or((field.default.clone(), false), |value| (value.clone(), true))
    };
    if let Some((key, value)) = rows(ui, &own, &Choices(document), value_of) {
        match value {
            Some(Value::String(name)) if key == "name" => workspace.document.rename_with_variants(id, &name),
            _ => _ = workspace.run(|document| document.set(id, &[key], value.filter(|value| value != ""))),
        }
    }

    if workspace.is_placed_by_clip(id) {
        ui.weak("The open clip places it, whatever these say.");
    }
    let present = json!(components);
    for (name, value) in present.as_object().into_iter().flatten() {
        let (is_own, mut is_removed) = (workspace.document.get(id, &["components", name]).is_some(), false);
        let remover = |ui: &mut Ui| {
            is_removed = ui.add_enabled(is_own, Button::new("×").frame(false)).on_hover_text("Remove").clicked()
        };
        let doc = type_of(&components, name).map_or("", |kind| kind.doc);
        section(ui, (name, doc), remover, |ui| component(ui, workspace, id, (name, value), &components));
        if is_removed {
            for_each_selected(workspace, |document, id| document.set(id, &["components", name], None));
        }
    }

    ui.separator();
    ui.menu_button("Add component", |ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| add_component(ui, workspace, &present))
    });
}

/// Offers each component that is not `present`. The game's own come first, since the standard ones fill the menu.
fn add_component(ui: &mut Ui, workspace: &mut Workspace, present: &Value) {
    let absent = workspace.document.component_types().filter(|kind| present.get(kind.name).is_none());
    let (standard, own): (Vec<_>, Vec<_>) = absent.partition(|kind| kind.is_standard());
    let mut chosen = None;
    for group in [own, standard].into_iter().filter(|group| !group.is_empty()) {
        for kind in group {
            if type_button(ui, kind).clicked() {
                chosen = Some((kind.name, json!({})));
            }
        }
        ui.separator();
    }
    if ui.add_enabled(present.get("Script").is_none(), Button::new("Script")).clicked() {
        chosen = Some(("Script", json!({"src": ""})));
    }
    let Some((name, blank)) = chosen else { return };
    for_each_selected(workspace, |document, id| {
        if document.has_component(id, name) {
            Ok(())
        } else {
            document.set(id, &["components", name], Some(blank.clone()))
        }
    });
}

/// The type of the component `name`. Another engine's has none, and nor has one that does not fit its defined type.
fn type_of(components: &Components, name: &str) -> Option<&'static ComponentType> {
    components.iter().map(|component| component.component_type()).find(|kind| kind.name == name)
}

fn component(ui: &mut Ui, workspace: &mut Workspace, id: Id, (name, value): (&str, &Value), components: &Components) {
    let (document, choices) = (&workspace.document, Choices(&workspace.document));
    let kind = type_of(components, name);
    let is_map = kind.is_some_and(|kind| kind.is_map());
    let typed = kind.filter(|_| !is_map).map(fields_of_component);
    let computed = document.library().ui.computed(components.clone());
    // With no type there is no schema, so each control is picked from its value.
    let foreign = value.as_object().into_iter().flatten().filter(|_| typed.is_none());
    let foreign: Vec<_> = foreign
        .map(|(key, it)| Field {
            key: key.clone(),
            help: String::new(),
            default: it.clone(),
            control: if is_map { Control::Name } else { Control::for_value(it) },
        })
        .collect();
    let value_of = |field: &Field| {
        // A variable or a unit is shown as it was written, and what a class gives as that comes out.
        let written = value.get(&field.key).filter(|it| is_map || has_variable_or_unit(it)).cloned();
        let computed = || computed.path(&format!("{name}.{}", field.key)).map(|value| to_json(&value));
        let value = written.or_else(computed).unwrap_or_else(|| field.default.clone());
        (value, document.get(id, &["components", name, &field.key]).is_some())
    };
    let change = rows(ui, typed.unwrap_or(&foreign), &choices, value_of);
    let added = is_map.then(|| new_entry(ui)).flatten();
    let change = change.or(added.as_deref().map(|key| (key, Some("null".into()))));
    let whole = kind.is_none().then(|| edit(ui, "", &Control::Json, value, &choices)).flatten();
    if let Some((key, value)) = change {
        for_each_selected(workspace, |document, id| match &value {
            _ if !document.has_component(id, name) => Ok(()),
            Some(Value::String(image)) if (name, key) == ("UINode", "image") => {
                super::slices::set_image(document, id, image)
            }
            _ => document.set_field(id, name, key, value.clone()),
        });
    } else if whole.is_some() {
        workspace.run(|document| document.set(id, &["components", name], whole));
    }
}

/// Returns the key that has been typed for a new entry of a `UIBind` or a `UIOn`.
fn new_entry(ui: &mut Ui) -> Option<String> {
    let row = ui.horizontal(|ui| {
        ui.weak("Add").on_hover_text("Type a field's path for a UIBind, or a kind of event for a UIOn");
        text_on_commit(ui, "", f32::INFINITY)
    });
    row.inner
}

fn for_each_selected(workspace: &mut Workspace, edit: impl Fn(&mut crate::Document, Id) -> Result<(), String>) {
    let ids = workspace.selection.clone();
    workspace.run(|document| ids.into_iter().try_for_each(|id| edit(document, id)));
}

/// A collapsible section, which stays open or shut as the selection changes. `doc` is its title's tooltip.
fn section(ui: &mut Ui, (title, doc): (&str, &str), buttons: impl FnOnce(&mut Ui), body: impl FnOnce(&mut Ui)) {
    ui.separator();
    let header = CollapsingState::load_with_default_open(ui.ctx(), egui::Id::unique(("section", title)), true)
        .show_header(ui, |ui| {
            let label = ui.label(RichText::new(title).strong());
            if !doc.is_empty() {
                label.on_hover_text(help_text(doc));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(10.0);
                buttons(ui);
            });
        });
    header.body_unindented(|ui| ui.push_id(title, body));
}

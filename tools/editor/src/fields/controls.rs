//! The inspector's controls. Each function shows a value, and returns the new value in the frame that changes it.

use egui::{Button, ComboBox, DragValue, Label, Response, RichText, Sense, TextEdit, Ui, vec2};
use hudlight_engine::component::{ComponentType, parse_variable};
use hudlight_engine::{Color, Rgba, SizeUnit};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Control, Field, help_text};
use crate::document::{Document, number};
use crate::panels::DraggedAsset;

const LABEL_WIDTH: f32 = 124.0;

/// The names that a field can choose from: the document's images, fonts, clips, shaders and templates.
pub struct Choices<'a>(pub &'a Document);

impl Choices<'_> {
    /// Whether the field called `key` holds the name of an asset or a template.
    fn is_name_field(key: &str) -> bool {
        matches!(key, "image" | "font" | "clip" | "shader") || key.to_lowercase().ends_with("template")
    }

    fn list(&self, key: &str) -> Vec<String> {
        let scene = &self.0.library().scene;
        let mut names: Vec<String> = match key {
            "image" => scene.ui_images.iter().map(|image| image.id.to_string()).collect(),
            "font" => scene.fonts.iter().map(|face| face.resolve().0.into()).collect(),
            "clip" => self.0.clips().iter().chain(&scene.ui_clips).map(|clip| clip.name.to_string()).collect(),
            "shader" => scene.ui_shaders.iter().map(|shader| shader.id.to_string()).collect(),
            _ => scene.templates.iter().map(|template| template.name.to_string()).collect(),
        };
        names.push(String::new());
        names.sort();
        names.dedup();
        names
    }
}

/// Shows a row for each field, and returns the key and new value of one that changed. A new value of `None` is a reset.
/// `value_of` returns a field's value and whether the file sets it.
pub fn rows<'a>(
    ui: &mut Ui,
    fields: impl IntoIterator<Item = &'a Field>,
    choices: &Choices,
    value_of: impl Fn(&Field) -> (Value, bool),
) -> Option<(&'a str, Option<Value>)> {
    let mut change = None;
    for field in fields {
        let (value, is_set) = value_of(field);
        let tooltip = || format!("{}\n{}", field.key, field.help).trim().to_owned();
        let label = |ui: &mut Ui| {
            let name = RichText::new(label_of(&field.key));
            let label = ui.add(
                Label::new(if is_set { name.strong() } else { name })
                    .truncate()
                    .selectable(false)
                    .sense(Sense::click()),
            );
            let mut is_reset = false;
            label
                .on_hover_text(tooltip())
                .context_menu(|ui| is_reset = ui.add_enabled(is_set, Button::new("Reset")).clicked());
            is_reset.then_some(None)
        };
        let changed = ui.push_id(&field.key, |ui| {
            if let Control::Group(_) = field.control {
                let group =
                    ui.collapsing(label_of(&field.key), |ui| edit(ui, &field.key, &field.control, &value, choices));
                group.header_response.on_hover_text(tooltip());
                return group.body_returned?.map(Some);
            }
            let row = ui.horizontal_top(|ui| {
                let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
                let reset = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.set_min_size(size);
                    label(ui)
                });
                edit(ui, &field.key, &field.control, &value, choices).map(Some).or(reset.inner)
            });
            row.inner
        });
        change = changed.inner.map(|value| (field.key.as_str(), value)).or(change);
    }
    change
}

/// A menu's entry for a type of component, with its summary as a tooltip.
pub fn type_button(ui: &mut Ui, kind: &ComponentType) -> Response {
    let button = ui.button(kind.name);
    if kind.summary().is_empty() { button } else { button.on_hover_text(help_text(kind.summary())) }
}

/// Turns a key into a label: `fontSize` becomes `Font size`.
fn label_of(key: &str) -> String {
    let spaced = key.chars().enumerate().flat_map(|(index, letter)| match index {
        0 => [None, Some(letter.to_ascii_uppercase())],
        _ => [letter.is_ascii_uppercase().then_some(' '), Some(letter.to_ascii_lowercase())],
    });
    spaced.flatten().collect::<String>().replace("Ui ", "UI ")
}

pub fn edit(ui: &mut Ui, key: &str, control: &Control, value: &Value, choices: &Choices) -> Option<Value> {
    match (control, value) {
        (_, Value::String(text))
            if has_variable_or_unit(value) && !matches!(control, Control::Text | Control::Name) =>
        {
            text_on_commit(ui, text, f32::INFINITY).map(|text| serde_json::from_str(&text).unwrap_or(text.into()))
        }
        (Control::Flag, &Value::Bool(mut flag)) => ui.checkbox(&mut flag, "").changed().then_some(flag.into()),
        (Control::Number { range, is_whole }, Value::Number(_)) => drag(ui, value, range.clone(), *is_whole, 64.0),
        (Control::Numbers(_), Value::Array(items)) => {
            let width = (ui.available_width() / items.len() as f32 - ui.spacing().item_spacing.x).min(64.0);
            ui.spacing_mut().interact_size.x = 0.0;
            edit_items(ui, items, |ui, item| drag(ui, item, -1e7..=1e7, false, width))
        }
        (Control::Name, Value::String(text)) => text_on_commit(ui, text, f32::INFINITY).map(Value::from),
        (Control::Text, Value::String(text)) if Choices::is_name_field(key) => name(ui, key, text, choices),
        (Control::Text, Value::String(text)) => {
            let mut text = text.clone();
            let has_lines = matches!(key, "text" | "markup" | "path") || text.contains('\n');
            let field = if has_lines {
                TextEdit::multiline(&mut text).desired_rows(1)
            } else {
                TextEdit::singleline(&mut text)
            };
            ui.add(field.desired_width(f32::INFINITY)).changed().then(|| text.into())
        }
        (Control::Choice(values), _) => {
            choose(ui, display_text(value), || values.iter().map(|it| (display_text(it), it.clone())).collect()).0
        }
        (Control::Anchor(values), _) => anchor_grid(ui, values, value),
        (Control::Color { has_alpha }, _) => color(ui, value, *has_alpha),
        (Control::Optional(inner), _) if matches!(**inner, Control::Text) => {
            edit(ui, key, inner, &value.as_str().unwrap_or_default().into(), choices)
                .map(|text| if text == "" { Value::Null } else { text })
        }
        (Control::Optional(inner), _) if let Control::Choice(values) = &**inner => {
            choose(ui, display_text(value), || {
                [&Value::Null].into_iter().chain(values).map(|it| (display_text(it), it.clone())).collect()
            })
            .0
        }
        (Control::Optional(inner), _) => {
            let mut is_set = !value.is_null();
            if ui.checkbox(&mut is_set, "").changed() {
                return Some(if is_set { inner.blank() } else { Value::Null });
            }
            is_set.then(|| edit(ui, key, inner, value, choices))?
        }
        (Control::List(inner), Value::Array(items)) => ui.vertical(|ui| list(ui, key, inner, items, choices)).inner,
        (Control::Group(fields), _) => {
            // A gradient's stop may be only its colour.
            let mut object = if value.is_object() { value.clone() } else { json!({&fields.first()?.key: value}) };
            let value_of = |field: &Field| {
                (object.get(&field.key).unwrap_or(&field.default).clone(), object.get(&field.key).is_some())
            };
            let (key, new) = ui.vertical(|ui| rows(ui, fields, choices, value_of)).inner?;
            match new.filter(|new| !new.is_null()) {
                Some(new) => object[key] = new,
                None => drop(object.as_object_mut()?.shift_remove(key)),
            }
            Some(object)
        }
        _ => text_on_commit(ui, &value.to_string(), f32::INFINITY)
            .map(|text| serde_json::from_str(&text).unwrap_or(text.into())),
    }
}

/// Whether a value, or a part of it, is written as a theme's variable or as a size with its unit.
pub fn has_variable_or_unit(value: &Value) -> bool {
    match value {
        Value::String(text) => parse_variable(text).is_some() || SizeUnit::parse(text).is_some(),
        Value::Array(items) => items.iter().any(has_variable_or_unit),
        Value::Object(fields) => fields.values().any(has_variable_or_unit),
        _ => false,
    }
}

fn display_text(value: &Value) -> String {
    match value {
        Value::Null => "(not set)".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn drag(ui: &mut Ui, value: &Value, range: std::ops::RangeInclusive<f64>, is_whole: bool, width: f32) -> Option<Value> {
    if let Value::String(text) = value {
        return text_on_commit(ui, text, width).map(|text| serde_json::from_str(&text).unwrap_or(text.into()));
    }
    let mut amount = value.as_f64().unwrap_or_default();
    // A fraction or a scale is dragged in hundredths, and a length in px.
    let is_fine = !is_whole && (range.end() - range.start() <= 1.0 || (amount != 0.0 && amount.abs() <= 2.0));
    let field =
        DragValue::new(&mut amount).range(range).clamp_existing_to_range(false).speed(if is_fine { 0.01 } else { 0.5 });
    let field = field.custom_formatter(|amount, _| number(amount).to_string());
    let typed = std::cell::Cell::new(None);
    let field = field.custom_parser(|text| {
        typed.set(Some(Value::from(text.trim())).filter(has_variable_or_unit));
        text.trim().parse().ok()
    });
    let is_changed = ui.add_sized([width, ui.spacing().interact_size.y], field).changed();
    typed.take().or(is_changed.then(|| number(if is_whole { amount.round() } else { amount })))
}

/// Shows a control for each item. If one changes, returns the whole new list.
fn edit_items(ui: &mut Ui, items: &[Value], mut edit: impl FnMut(&mut Ui, &Value) -> Option<Value>) -> Option<Value> {
    let changes: Vec<_> =
        items.iter().enumerate().map(|(index, item)| ui.push_id(index, |ui| edit(ui, item)).inner).collect();
    changes
        .iter()
        .any(Option::is_some)
        .then(|| changes.into_iter().zip(items).map(|(new, old)| new.unwrap_or(old.clone())).collect())
}

fn list(ui: &mut Ui, key: &str, inner: &Control, items: &[Value], choices: &Choices) -> Option<Value> {
    let changed = edit_items(ui, items, |ui, item| {
        let row = ui.horizontal_top(|ui| {
            ui.small_button("×").clicked().then_some(Value::Null).or(edit(ui, key, inner, item, choices))
        });
        row.inner
    });
    let kept =
        changed.map(|items| items.as_array().into_iter().flatten().filter(|item| !item.is_null()).cloned().collect());
    ui.small_button("+").clicked().then(|| items.iter().cloned().chain([inner.blank()]).collect()).or(kept)
}

fn choose(ui: &mut Ui, shown: String, options: impl FnOnce() -> Vec<(String, Value)>) -> (Option<Value>, Response) {
    let picker = ComboBox::from_id_salt("choice")
        .selected_text(&shown)
        .truncate()
        .height(320.0)
        .width(ui.available_width().min(180.0));
    let outcome = picker.show_ui(ui, |ui| {
        options()
            .into_iter()
            .filter(|(name, _)| ui.selectable_label(*name == shown, name).clicked())
            .last()
            .map(|(_, value)| value)
    });
    (outcome.inner.flatten(), outcome.response)
}

/// A dropdown of asset or template names. It also accepts an asset that is dragged onto it.
fn name(ui: &mut Ui, key: &str, name: &str, choices: &Choices) -> Option<Value> {
    let shown = |name: &str| {
        if !name.is_empty() {
            name
        } else if key == "font" {
            "(default)"
        } else {
            "(none)"
        }
        .to_owned()
    };
    let (chosen, response) =
        choose(ui, shown(name), || choices.list(key).into_iter().map(|name| (shown(&name), name.into())).collect());
    chosen.or(response
        .dnd_release_payload::<DraggedAsset>()
        .filter(|asset| asset.key == key)
        .map(|asset| asset.name.as_str().into()))
}

fn anchor_grid(ui: &mut Ui, anchors: &[Value], value: &Value) -> Option<Value> {
    let (rect, _) = ui.allocate_exact_size(vec2(63.0, 48.0), Sense::hover());
    let cell = rect.size() / 3.0;
    let mut clicked = None;
    for (index, anchor) in anchors.iter().enumerate() {
        let place =
            egui::Rect::from_min_size(rect.min + vec2((index % 3) as f32, (index / 3) as f32) * cell, cell).shrink(1.0);
        let response =
            ui.interact(place, ui.make_persistent_id(index), Sense::click()).on_hover_text(display_text(anchor));
        let visuals = ui.style().interact_selectable(&response, anchor == value);
        ui.painter().rect_filled(place, 3.0, visuals.weak_bg_fill);
        ui.painter().circle_filled(place.center(), 1.8, visuals.text_color());
        clicked = response.clicked().then(|| anchor.clone()).or(clicked);
    }
    ui.weak(display_text(value));
    clicked
}

fn color(ui: &mut Ui, value: &Value, has_alpha: bool) -> Option<Value> {
    let channels = <[f32; 4]>::from(Rgba::deserialize(value).unwrap_or(Color::WHITE.into()));
    let old @ [r, g, b, _] = channels.map(|channel| (channel * 255.0).round() as u8);
    let hex = |bytes: &[u8]| bytes.iter().fold("#".to_owned(), |hex, byte| format!("{hex}{byte:02x}"));
    let (mut rgba, mut rgb) = (old, [r, g, b]);
    let picked = match has_alpha {
        true => ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed().then(|| hex(&rgba)),
        false => ui.color_edit_button_srgb(&mut rgb).changed().then(|| hex(&rgb)),
    };
    let typed = text_on_commit(ui, &hex(&old[..3 + usize::from(has_alpha)]), 76.0);
    picked.or(typed).map(Value::from)
}

/// A text field for values that mean nothing half typed. Returns the text when the field loses focus, unless Escape
/// cancelled it.
pub fn text_on_commit(ui: &mut Ui, text: &str, width: f32) -> Option<String> {
    let id = ui.next_auto_id().with("draft");
    let mut draft = ui.data_mut(|data| data.get_temp(id)).unwrap_or_else(|| text.to_owned());
    let response = ui.add(TextEdit::singleline(&mut draft).desired_width(width));
    let has_focus = response.has_focus();
    ui.data_mut(|data| if has_focus { _ = data.insert_temp(id, draft.clone()) } else { data.remove::<String>(id) });
    (response.lost_focus() && draft != text && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(draft)
}

//! Finds the line that a problem is about. Elements do not remember theirs, so that only a mistake pays for this.

use std::cell::OnceCell;

use hudlight_core::Components;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use rustc_hash::FxHashMap;

use super::Problem;
use crate::jsonc::{DIALECT, syntax_tree};

/// Something in the file that a message could name: a field, or an item of a list.
struct SourceValue<'a> {
    key: &'a str,
    /// The value as a message would write it, if it is a string or a number.
    value: Option<String>,
    at: usize,
}

/// An element, or the header.
struct SourceElement<'a> {
    at: Option<usize>,
    values: Vec<SourceValue<'a>>,
    /// The source text of the element's components.
    text: &'a str,
    /// What is said of its values that are out of range.
    faults: OnceCell<Vec<String>>,
}

impl SourceElement<'_> {
    fn has_fault(&self, message: &str) -> bool {
        let find = || {
            let (mut faults, components) =
                (Vec::new(), jsonc_parser::parse_to_serde_value::<Components>(self.text, &DIALECT));
            components.unwrap_or_default().repair(&mut |fault| faults.push(fault));
            faults
        };
        self.faults.get_or_init(find).iter().any(|fault| fault == message)
    }
}

/// The type of [`locate`].
pub(super) type Locate = fn(&str, &mut dyn Iterator<Item = &mut Problem>);

/// Gives each of `problems` a position in `text`, where there is no doubt of which element it means.
pub(super) fn locate(text: &str, problems: &mut dyn Iterator<Item = &mut Problem>) {
    /// Nobody reads further.
    const MAX_LOCATED: usize = 200;
    let mut problems = problems.take(MAX_LOCATED).peekable();
    let Some(root) = problems.peek().and_then(|_| syntax_tree(text)) else { return };
    let (mut owners, mut waiting) = (FxHashMap::<_, Vec<_>>::default(), vec![(None, &root)]);
    while let Some((name, object)) = waiting.pop() {
        let components = object.as_object().and_then(|object| object.get_object("components"));
        let text = components.map_or("", |it| &text[it.start()..it.end()]);
        let mut owner =
            SourceElement { at: name.map(|_| object.start()), values: Vec::new(), text, faults: OnceCell::new() };
        for field in object.as_object().iter().flat_map(|object| &object.properties) {
            match (field.name.as_str(), &field.value) {
                ("entities" | "templates" | "children", Value::Array(list)) => {
                    waiting.extend(list.elements.iter().rev().map(|element| (Some(name_of(element)), element)));
                }
                ("name", _) => {}
                (key, value) => gather(key, field.start(), value, &mut owner.values),
            }
        }
        owners.entry(name).or_default().push(owner);
    }
    for problem in problems {
        let at = owners.get(&problem.element.as_deref()).and_then(|same_name| find(same_name, &problem.message));
        problem.position = at.map(|at| Problem::position_in(text, at));
    }
}

fn name_of<'a>(element: &'a Value) -> &'a str {
    element.as_object().and_then(|object| object.get_string("name")).map_or("", |name| &name.value)
}

fn gather<'a>(key: &'a str, at: usize, value: &'a Value, values: &mut Vec<SourceValue<'a>>) {
    let written = match value {
        Value::StringLit(text) => Some(text.value.to_string()).filter(|text| (1..300).contains(&text.len())),
        Value::NumberLit(number) => number.value.parse::<f32>().ok().map(|number| number.to_string()),
        _ => None,
    };
    values.push(SourceValue { key, value: written, at });
    match value {
        Value::Object(object) => {
            for field in &object.properties {
                gather(field.name.as_str(), field.start(), &field.value, values);
            }
        }
        Value::Array(array) => {
            for item in &array.elements {
                gather(key, item.start(), item, values);
            }
        }
        _ => {}
    }
}

fn find(same_name: &[SourceElement], message: &str) -> Option<usize> {
    let same_name = same_name.iter().find(|owner| owner.has_fault(message)).map_or(same_name, std::slice::from_ref);
    // What it suggests is what the file does not say.
    let message = message.split("did you mean").next().unwrap_or(message);
    let has = |word: &str| {
        let is_apart = |(at, _)| {
            !message[..at].ends_with(char::is_alphanumeric)
                && !message[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        message.match_indices(word).any(is_apart)
    };
    let is_quoted = |text: &str| message.contains(&format!("\"{text}\""));
    let certainty = |SourceValue { key, value, .. }: &SourceValue| match value.as_deref().filter(|value| has(value)) {
        Some(value) if is_quoted(value) || matches!(*key, "src" | "imports") => 3,
        Some(_) if has(key) => 2,
        _ if is_quoted(key) => 2,
        _ => u8::from(same_name.len() == 1 && has(key) && message.contains(&format!(".{key}"))),
    };
    let values = same_name.iter().flat_map(|owner| &owner.values).map(|value| (certainty(value), value.at));
    let best = values
        .filter(|(certainty, _)| *certainty > 0)
        .max_by_key(|(certainty, at)| (*certainty, std::cmp::Reverse(*at)));
    best.map(|(_, at)| at).or(if let [only] = same_name { only.at } else { None })
}

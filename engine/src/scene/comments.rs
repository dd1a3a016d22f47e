//! Saving over a commented file: its syntax tree is edited into the new value, so what did not change stays as typed.

use std::collections::{HashMap, VecDeque};

use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::errors::ParseError;
use serde_json::{Map, Value};

pub(super) fn rewrite(original: &str, value: &Value) -> Result<String, ParseError> {
    let root = CstRootNode::parse(original, &super::read::DIALECT)?;
    if !root.value().is_some_and(|node| update(&node, value)) {
        root.set_value(input(value));
    }
    Ok(root.to_string())
}

/// Makes `node` mean `value`, or returns false if it has to be replaced whole.
fn update(node: &CstNode, value: &Value) -> bool {
    match (node.as_object(), node.as_array(), value) {
        (Some(object), _, Value::Object(fields)) => update_object(&object, fields),
        (_, Some(array), Value::Array(items)) if items.iter().all(Value::is_object) => update_list(&array, items),
        _ => return node.to_serde_value().as_ref() == Some(value),
    }
    true
}

fn update_object(object: &CstObject, fields: &Map<String, Value>) {
    for field in object.properties() {
        match field.decoded_name().and_then(|name| fields.get(&name)) {
            Some(value) if field.value().is_some_and(|node| update(&node, value)) => {}
            Some(value) => field.set_value(input(value)),
            None => field.remove(),
        }
    }
    for (name, value) in fields {
        if object.get(name).is_none() {
            object.append(name, input(value));
        }
    }
}

/// Pairs old and new objects by name, so that comments follow an element when its siblings come and go.
fn update_list(array: &CstArray, items: &[Value]) {
    const NAME_KEYS: [&str; 3] = ["name", "id", "src"];
    let mut unclaimed = HashMap::<_, VecDeque<_>>::new();
    for (index, item) in items.iter().enumerate() {
        let name = NAME_KEYS.iter().find_map(|key| item[key].as_str().map(str::to_owned));
        unclaimed.entry(name).or_default().push_back(index);
    }

    let mut order = Vec::new();
    for node in array.elements() {
        let name = node.as_object().map(|object| {
            NAME_KEYS.iter().find_map(|key| object.get(key)?.value()?.as_string_lit()?.decoded_value().ok())
        });
        match name.and_then(|name| unclaimed.get_mut(&name)?.pop_front()) {
            Some(index) => {
                update(&node, &items[index]);
                order.push(index);
            }
            None => node.remove(),
        }
    }
    let mut added: Vec<_> = unclaimed.into_values().flatten().collect();
    added.sort_unstable();
    for index in added {
        array.append(input(&items[index]));
        order.push(index);
    }
    if !order.is_sorted() {
        let ranks: HashMap<_, _> = array.elements().iter().map(CstNode::child_index).zip(order).collect();
        array.sort_elements().by_key(|node| ranks.get(&node.child_index()).copied());
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}

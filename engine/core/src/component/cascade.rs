//! From a component as it was written to the values that it has under a theme, and back.

use std::sync::Arc;

use serde_json::Value;

use super::json::read_literal;
use super::{AnyComponent, in_plain_words};

/// The name in a value such as `"var(--accent)"` or `"var(--gap, 8)"`, and the text of any fallback.
pub fn parse_variable(text: &str) -> Option<(&str, Option<&str>)> {
    let inside = text.trim().strip_prefix("var(")?.strip_suffix(')')?;
    Some(inside.split_once(',').map_or((inside.trim(), None), |(name, fallback)| (name.trim(), Some(fallback.trim()))))
}

/// Whether `value`, or anything in it, is a `var()`.
pub fn has_variable(value: &Value) -> bool {
    match value {
        Value::String(text) => parse_variable(text).is_some(),
        Value::Array(items) => items.iter().any(has_variable),
        Value::Object(fields) => fields.values().any(has_variable),
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Puts the value of each variable in place of its `var()`, or says why it cannot.
pub type ResolveVariables<'a> = dyn Fn(&Value) -> Result<Value, String> + 'a;

impl dyn AnyComponent {
    /// Gives the fields that are not set the values that are set in `classes`, and works out those that were written with a
    /// `var()`. One that cannot be worked out keeps its default, and is described to `report`.
    ///
    /// With `is_added`, the component is there only for the classes' sake, and they win in every field.
    pub fn compute(
        &mut self,
        classes: Option<&Self>,
        is_added: bool,
        resolve: &ResolveVariables,
        report: &mut dyn FnMut(String),
    ) {
        let (kind, variables) = (self.component_type(), self.specified().variables().to_vec());
        let mut computed = 0;
        for (index, written) in &variables {
            let outcome = resolve(written).and_then(|value| read_literal(self, *index, &value).map_err(in_plain_words));
            if let Err(cause) = outcome {
                report(format!("{}.{} is {written}: {cause}", kind.name, kind.fields[*index].key));
            }
            computed |= 1 << index;
        }
        if let Some(classes) = classes {
            for index in (0..kind.fields.len()).filter(|index| classes.specified().contains(*index)) {
                if is_added || !self.is_specified(index) {
                    self.field_at_mut(index).assign(classes.field_at(index));
                    self.specified_mut().insert_like(index, classes.specified());
                    computed |= 1 << index;
                }
            }
        }
        if !self.is_valid() {
            self.repair(report);
        }
        let values = self.to_shared();
        let origins = self.specified_mut().origins_mut();
        origins.variables = variables;
        origins.computed = computed;
        origins.computed_values = Some(values);
        origins.is_added |= is_added;
    }

    /// Undoes [`compute`](Self::compute) in the fields that nobody has written since. Returns false if the whole component
    /// came from classes, and should go.
    pub fn revert_computed(&mut self) -> bool {
        let Some(origins) = self.specified().origins().filter(|_| self.specified().is_styled()).cloned() else {
            return true;
        };
        let (kind, values) = (self.component_type(), origins.computed_values.as_deref());
        let mut is_untouched = origins.is_added && values.is_some();
        for index in 0..kind.fields.len() {
            let is_computed = origins.computed & 1 << index != 0;
            let is_same = values.is_some_and(|values| self.field_at(index).equals(values.field_at(index)));
            let variable = self.specified().variable(index).cloned();
            is_untouched &= is_same && variable.is_none();
            if is_computed && !is_same {
                let unit = self.specified().unit(index);
                self.specified_mut().insert_with_unit(index, unit);
            } else if is_computed || variable.is_some() {
                self.field_at_mut(index).assign(kind.defaults().field_at(index));
                self.specified_mut().insert(index);
                match variable {
                    Some(written) => self.specified_mut().set_variable(index, written),
                    None => self.specified_mut().remove(index),
                }
            }
        }
        self.specified_mut().origins_mut().computed_values = None;
        !is_untouched
    }

    /// Whether a class added the component, though fields of it may have been written since.
    pub fn is_added_by_class(&self) -> bool {
        self.specified().origins().is_some_and(|origins| origins.is_added)
    }

    /// Sets a field as [`set_field`](AnyComponent::set_field) does, or with a key such as `"hovered.bg"`, one member of a field
    /// that is an object.
    pub fn set_member(&mut self, key: &str, value: &Value) -> Result<(), crate::UiError> {
        let Some((field, member)) = key.split_once('.').filter(|_| !self.component_type().is_map()) else {
            return self.set_field(key, value);
        };
        let mut members = match self.written_value(self.component_type().field_index(field)?) {
            Value::Object(members) => members,
            _ => Default::default(),
        };
        members.insert(member.into(), value.clone());
        self.set_field(field, &members.into())
    }

    /// A copy with one field [set](Self::set_member).
    pub fn with_field(&self, key: &str, value: &Value) -> Result<Arc<Self>, crate::UiError> {
        let mut copy = self.to_shared();
        Self::make_mut(&mut copy).set_member(key, value).map(|()| copy)
    }

    /// The field at `index` as a file would have it: with its unit, if it names one.
    pub fn value_at(&self, index: usize) -> Value {
        let field = self.field_at(index);
        self.specified().unit(index).map_or_else(|| field.to_value(), |unit| unit.format(field.channel(0)).into())
    }

    /// Like [`value_at`](Self::value_at), but a field that was written with a `var()` is given as it was written.
    pub fn written_value(&self, index: usize) -> Value {
        self.specified().variable(index).cloned().unwrap_or_else(|| self.value_at(index))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{Color, UINode};

    fn computed(written: Value, classes: Value) -> UINode {
        let [mut node, classes] =
            [written, classes].map(|it| serde_json::from_value::<UINode>(it).expect("it is a node"));
        let as_any: &mut dyn AnyComponent = &mut node;
        as_any.compute(Some(&classes), false, &|_| Ok(json!("red")), &mut |fault| panic!("{fault}"));
        node
    }

    fn reverted(mut node: UINode) -> Value {
        assert!((&mut node as &mut dyn AnyComponent).revert_computed());
        json!(node)
    }

    #[test]
    fn own_fields_win_and_reverting_gives_back_what_was_written() {
        let written = json!({"x": 3.0, "bg": "var(--accent)"});
        let node = computed(written.clone(), json!({"x": 9, "w": "10%", "bg": "blue"}));
        assert_eq!((node.x, node.w, node.bg), (3.0, 0.1, Color::new(1.0, 0.0, 0.0)));
        assert_eq!(reverted(node), written);
    }

    #[test]
    fn a_field_that_is_written_later_stays() {
        let mut node = computed(json!({"bg": "var(--accent)"}), json!({"x": 9, "y": 9}));
        node.bg = Color::WHITE;
        node = node.y(9.0);
        assert_eq!(reverted(node), json!({"y": 9.0, "bg": [1.0, 1.0, 1.0]}));
    }

    #[test]
    fn text_is_never_a_variable() {
        assert_eq!(computed(json!({"text": "var(--accent)"}), json!({})).text, "var(--accent)");
    }
}

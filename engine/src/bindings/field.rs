//! The field that a binding sets, and what a value must be turned into to suit it.

use hudlight_core::component::{AnyComponent, Component, ComponentType};
use hudlight_core::model::{UINode, UIRichText};
use hudlight_core::{Prop, split_path};
use serde_json::Value;
use smol_str::SmolStr;

use crate::expression::{Evaluator, Expr, Operator, Val};
use crate::text::escape_markup;
use crate::tree::Tree;

#[derive(Clone, PartialEq)]
pub(crate) enum BoundField {
    /// The label, or a text field's value.
    Text,
    /// What a widget holds.
    Value,
    /// Classes beside the element's own, or with a name, that one class while the expression is true.
    Class(Option<SmolStr>),
    /// One number of a field that has several, such as `bgR`.
    Channel(Prop),
    /// Any other. Its key may go on to a member, as `args.count` does.
    Other { kind: &'static ComponentType, key: SmolStr, coercion: Coercion },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coercion {
    Text,
    /// Text in which only what the expression itself spells out is markup.
    Markup,
    Flag,
    None,
}

impl BoundField {
    pub fn parse(path: &str, tree: &Tree) -> Result<Self, String> {
        let (name, key) = split_path(path);
        match (name, key) {
            (UINode::NAME, "text") => return Ok(Self::Text),
            (UINode::NAME, "value") => return Ok(Self::Value),
            (UINode::NAME, "class") => return Ok(Self::Class(None)),
            ("class", class) => return Ok(Self::Class(Some(class.into()))),
            _ => {}
        }
        let kind = tree.type_named(name).ok_or_else(|| ComponentType::unknown(name).to_string())?;
        if kind.is_map() {
            return Err(format!("{name} cannot be bound"));
        }
        let (field, member) = key.split_once('.').map_or((key, None), |(field, member)| (field, Some(member)));
        let index = match kind.field_index(field) {
            Ok(index) => index,
            Err(fault) => {
                let prop = path.parse::<Prop>().and_then(|prop| prop.resolve(tree.defined_types())).ok();
                return prop
                    .filter(|prop| !prop.key_and_suffix().1.is_empty())
                    .map(Self::Channel)
                    .ok_or(fault.to_string());
            }
        };
        let default = kind.defaults().field_at(index);
        let coercion = match default.to_value() {
            Value::Object(_) | Value::Null if member.is_some() => Coercion::None,
            _ if member.is_some() => return Err(format!("{name}.{field} has no members")),
            _ if kind == UIRichText::registered() && field == "markup" => Coercion::Markup,
            Value::String(_) if default.is_text() => Coercion::Text,
            Value::Bool(_) => Coercion::Flag,
            _ => Coercion::None,
        };
        Ok(Self::Other { kind, key: key.into(), coercion })
    }
}

impl Coercion {
    /// `None` if the expression gives nothing that the field could take, as while its data has not come.
    pub fn apply<'a>(self, evaluator: &mut Evaluator<'a>, expression: &'a Expr) -> Result<Option<Value>, String> {
        if self == Self::Markup {
            return Ok(Some(markup(evaluator, expression)?.into()));
        }
        Ok(match (self, evaluator.evaluate(expression)?) {
            (Self::Flag, value) => Some(value.is_truthy().into()),
            (Self::Text, value) => Some(text(&value).as_str().into()),
            (_, value) => Some(value.to_json()).filter(|json| !json.is_null()),
        })
    }
}

pub(crate) fn text(value: &Val) -> SmolStr {
    if value.is_nullish() { SmolStr::default() } else { value.to_text().into() }
}

/// What an expression gives as markup. All that comes from the data is escaped, unless it is passed to `markup()`.
fn markup<'a>(evaluator: &mut Evaluator<'a>, expression: &'a Expr) -> Result<String, String> {
    let value = evaluator.evaluate(expression)?;
    let mut joined = |parts: &'a [Expr]| parts.iter().map(|part| markup(evaluator, part)).collect();
    match expression {
        Expr::Constant(_) => Ok(text(&value).into()),
        Expr::Call(name, _) if name == "markup" => Ok(text(&value).into()),
        Expr::Concatenation(parts) => joined(parts),
        Expr::Binary(Operator::Add, parts) if value.as_str().is_some() => joined(&**parts),
        Expr::Conditional(parts) => {
            let branch = if evaluator.evaluate(&parts[0])?.is_truthy() { 1 } else { 2 };
            markup(evaluator, &parts[branch])
        }
        _ => Ok(escape_markup(&text(&value))),
    }
}

/// The classes in a text, in an array of texts, or among the keys of an object whose values are true.
pub(crate) fn classes(value: &Val) -> SmolStr {
    let names: Vec<_> = match (value.items(), value.entries()) {
        (Some(items), _) => items.iter().filter(|item| item.is_truthy()).map(text).collect(),
        (_, Some(fields)) => {
            fields.iter().filter(|(_, is_on)| is_on.is_truthy()).map(|(name, _)| name.clone()).collect()
        }
        _ => value.is_truthy().then(|| text(value)).into_iter().collect(),
    };
    names.join(" ").into()
}

/// For a binding of a widget that the player has changed to `value`: the place in the data to assign to, and what. Besides a
/// path, the expression may be `!path`, or `path == constant` as for a radio button.
pub(crate) fn invert(expression: &Expr, value: Value) -> Option<(&Expr, Value)> {
    match expression {
        place if place.is_place() => Some((place, value)),
        Expr::Not(inner) => invert(inner, (!value.as_bool()?).into()),
        Expr::Binary(Operator::Equal | Operator::LooselyEqual, pair) if value == true => match &**pair {
            [place, Expr::Constant(constant)] | [Expr::Constant(constant), place] if place.is_place() => {
                Some((place, constant.to_json()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The options of a widget that holds the index of one, as a dropdown does.
pub(crate) fn options(widget: &dyn AnyComponent) -> Option<Value> {
    widget.component_type().fields.iter().any(|field| field.key == "options").then(|| widget.field("options").ok())?
}

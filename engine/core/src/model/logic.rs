//! Components that connect an element to the game: to its data, and to its sounds.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};
use smol_str::SmolStr;

use crate::component;
use crate::component::Field;

/// Expressions by name, in the order that they were given. Copies share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expressions(Arc<[(SmolStr, SmolStr)]>);

impl Expressions {
    /// Each name with its expression.
    pub fn iter(&self) -> impl Iterator<Item = &(SmolStr, SmolStr)> {
        self.0.iter()
    }

    /// The expression for `name`.
    pub fn get(&self, name: &str) -> Option<&SmolStr> {
        self.iter().find(|(own, _)| own == name).map(|(_, expression)| expression)
    }

    /// Adds an expression, in place of any for its name. An empty one removes that.
    pub fn insert(&mut self, name: SmolStr, expression: SmolStr) {
        let others = self.iter().filter(|(own, _)| *own != name).cloned();
        self.0 = others.chain((!expression.is_empty()).then(|| (name.clone(), expression))).collect();
    }

    /// A file may give a number or a flag as itself, and not as the text of one.
    pub(crate) fn read_one(name: &str, value: &Value) -> serde_json::Result<SmolStr> {
        match value {
            Value::String(text) => Ok(text.into()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string().into()),
            _ => Err(de::Error::custom(format_args!("the expression for {name:?} must be in quotes"))),
        }
    }
}

impl Serialize for Expressions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, expression)| (name, expression)))
    }
}

impl<'de> Deserialize<'de> for Expressions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = |(name, value): (String, Value)| Self::read_one(&name, &value).map(|text| (name.into(), text));
        let entries = Map::deserialize(deserializer)?.into_iter().map(entry);
        entries.collect::<Result<_, _>>().map(Self).map_err(de::Error::custom)
    }
}

impl Field for Expressions {
    const IS_TEXT: bool = true;

    #[cfg(feature = "schema")]
    fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "object", "additionalProperties": {"type": "string"}})
    }

    fn heap_bytes(&self) -> usize {
        // The engine keeps each one compiled, and what it depends on.
        self.iter().map(|(name, expression)| 256 + name.len() + 32 * expression.len()).sum()
    }
}

component! {
    /// Has fields follow the game's data. A scene file writes it as one object, from each field's path to an expression.
    UIBind as BIND {
        /// The expression for each field's path, such as `text`, `UISlider.value`, `UILocalized.args.count` or `class.low`.
        entries: Expressions = Expressions::default();
    }
}

impl UIBind {
    /// Has the field at `path` follow `expression`.
    pub fn new(path: impl Into<SmolStr>, expression: impl Into<SmolStr>) -> Self {
        Self::default().and(path, expression)
    }

    /// Binds one more field.
    #[must_use]
    pub fn and(mut self, path: impl Into<SmolStr>, expression: impl Into<SmolStr>) -> Self {
        self.entries.insert(path.into(), expression.into());
        self
    }
}

component! {
    /// Changes the game's data when an event happens. A scene file writes it as one object, from each event's kind to statements.
    UIOn as ON {
        /// The statements for each kind of event, such as `gold -= item.price; menu = null` for `clicked`.
        entries: Expressions = Expressions::default();
    }
}

impl UIOn {
    /// Runs `statements` for each event of the kind that a scene file calls `kind`.
    pub fn new(kind: impl Into<SmolStr>, statements: impl Into<SmolStr>) -> Self {
        Self::default().and(kind, statements)
    }

    /// Handles one more kind of event.
    #[must_use]
    pub fn and(mut self, kind: impl Into<SmolStr>, statements: impl Into<SmolStr>) -> Self {
        self.entries.insert(kind.into(), statements.into());
        self
    }
}

component! {
    /// Keeps a copy of a template under its entity for each item of an array. On a virtual list, it supplies the rows.
    UIRepeat as REPEAT {
        /// An expression that gives the array.
        items: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The path in each item that tells it from the others, such as `id`, or `item` for the item itself. With none, its index does.
        key: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the template for a row. With none, a virtual list's own is used.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// What the expressions in a row call its item. Give an outer repeat another name, to reach its item from an inner one.
        alias "as": SmolStr = SmolStr::new_inline("item"), from impl Into<SmolStr>;
        /// The path in each item that the rows are sorted by. The array keeps its own order, and a table sets this by itself.
        sort_by: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Whether the greatest comes first.
        descending: bool = false;
        /// The path in each item of an array of more items, whose rows follow its own. A tree shows them inside it.
        children: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}

impl UIRepeat {
    /// A row from `template` for each of `items`.
    pub fn new(items: impl Into<SmolStr>, template: impl Into<SmolStr>) -> Self {
        Self::default().items(items).template(template)
    }
}

component! {
    /// Names the sounds of an element or a screen. One that is empty is left to the theme, and `none` is silent.
    UISound as SOUND {
        /// When the mouse comes over it.
        hover: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When keys or a gamepad move focus to it.
        focus: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When it is pressed down.
        press: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When it is clicked.
        click: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When the player changes its value.
        change: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When Enter is pressed in its text.
        submit: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When it is picked up.
        drag: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When something is dropped on it.
        drop: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When it is shown, or its menu opens.
        open: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// When it is hidden, or its menu closes.
        close: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}

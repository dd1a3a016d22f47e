//! A scene's themes and styles, over the built-in ones.

use std::sync::LazyLock;

use hudlight_core::component::parse_variable;
use hudlight_core::spelling::did_you_mean;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::jsonc::is_comment_key;

/// Objects by their names: the variables of each theme, or the fields of each style.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, Map<String, Value>>"))]
pub struct NamedObjects(Map<String, Value>);

impl NamedObjects {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names, in the order that they were given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| self.get(name).is_some())
    }

    /// The object with this name.
    pub fn get(&self, name: &str) -> Option<&Map<String, Value>> {
        self.0.get(name)?.as_object()
    }

    /// Adds an object, in place of any with its name.
    pub fn insert(&mut self, name: impl Into<String>, object: Map<String, Value>) {
        self.0.insert(name.into(), object.into());
    }

    /// Takes the objects of `other`, and for a name that both have, the keys that are missing here.
    pub(crate) fn fill_from(&mut self, other: &Self) {
        for (name, object) in other.names().filter_map(|name| Some((name, other.get(name)?))) {
            let mut merged = object.clone();
            merged.extend(self.get(name).cloned().unwrap_or_default());
            self.insert(name, merged);
        }
    }
}

impl<'de> Deserialize<'de> for NamedObjects {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let objects = Map::deserialize(deserializer)?;
        match objects.iter().find(|(name, value)| !value.is_object() && !is_comment_key(name)) {
            Some((name, _)) => Err(serde::de::Error::custom(format_args!(
                r#"{name:?} must be an object, as in {{"day": {{"--accent": "red"}}}} or {{"card": {{"bg": "red"}}}}"#
            ))),
            None => Ok(Self(objects)),
        }
    }
}

#[derive(Clone, Default, Deserialize)]
pub(crate) struct StyleSheet {
    #[serde(rename = "uiThemes")]
    pub themes: NamedObjects,
    #[serde(rename = "uiStyles")]
    pub styles: NamedObjects,
}

pub(super) static BUILT_IN: LazyLock<StyleSheet> =
    LazyLock::new(|| serde_json::from_str(hudlight_assets::DEFAULT_THEME).expect("the default theme is tested"));

const DEFAULT: &str = "default";

impl StyleSheet {
    pub fn default_theme(&self) -> &str {
        self.themes.names().next().unwrap_or(DEFAULT)
    }

    /// The scene's, and then the built-in ones.
    pub fn theme_names(&self) -> Vec<&str> {
        let is_other = |name: &&str| self.themes.get(name).is_none() && (*name != DEFAULT || self.themes.is_empty());
        self.themes.names().chain(BUILT_IN.themes.names().filter(is_other)).collect()
    }

    /// Where the variables of `theme` are looked for, in order.
    fn scopes<'a>(&'a self, theme: &'a str) -> impl Iterator<Item = &'a Map<String, Value>> {
        let named = [(self, theme), (&BUILT_IN, theme), (self, self.default_theme()), (&BUILT_IN, DEFAULT)];
        named.into_iter().filter_map(|(sheet, name)| sheet.themes.get(name))
    }

    pub fn variable<'a>(&'a self, theme: &'a str, name: &str) -> Option<&'a Value> {
        self.scopes(theme).find_map(|variables| variables.get(name))
    }

    /// `value`, with each `var()` in it replaced by what that is in `theme`.
    pub fn resolve(&self, theme: &str, value: &Value) -> Result<Value, String> {
        /// Variables made of variables can multiply without end.
        const MAX_VALUES: usize = 10_000;
        self.resolve_within(theme, value, 0, &mut { MAX_VALUES })
    }

    fn resolve_within(&self, theme: &str, value: &Value, depth: usize, room: &mut usize) -> Result<Value, String> {
        const MAX_DEPTH: usize = 32;
        *room = room.checked_sub(1).ok_or("its variables come to too many values")?;
        if depth > MAX_DEPTH {
            return Err("its variables stand for each other in a circle".into());
        }
        let mut inner = |value| self.resolve_within(theme, value, depth + 1, room);
        match (value, value.as_str().and_then(parse_variable)) {
            (_, Some((name, fallback))) => match (self.variable(theme, name), fallback) {
                (Some(value), _) => inner(value),
                (None, Some(text)) => self.resolve_within(
                    theme,
                    &serde_json::from_str(text).unwrap_or_else(|_| text.into()),
                    depth + 1,
                    room,
                ),
                (None, None) => {
                    let hint = did_you_mean(name, self.scopes(theme).flat_map(Map::keys).map(String::as_str));
                    Err(format!("the theme {theme:?} has no variable {name}{hint}"))
                }
            },
            (Value::Array(items), _) => items.iter().map(inner).collect(),
            (Value::Object(fields), _) => fields.iter().map(|(key, value)| Ok((key.clone(), inner(value)?))).collect(),
            _ => Ok(value.clone()),
        }
    }

    /// The built-in style with this name, and then the scene's.
    pub fn styles_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Map<String, Value>> {
        [&BUILT_IN, self].into_iter().filter_map(move |sheet| sheet.styles.get(name))
    }

    pub fn style_names(&self) -> impl Iterator<Item = &str> {
        self.styles.names().chain(BUILT_IN.styles.names())
    }
}

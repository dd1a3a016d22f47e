use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use smol_str::SmolStr;

use crate::component::{Component, in_plain_words};
use crate::model::{UIAnimator, UINode, UIScreen};
use crate::{Components, Overrides, UiError, is_default};

/// An entity and everything under it, as a value: what a scene file lists, and what `Ui::spawn` takes.
///
/// ```
/// use hudlight_core::Element;
/// use hudlight_core::model::{UIContainer, UINode};
///
/// let menu = Element::new("Menu", UINode::panel()).with(UIContainer::vstack(8.0));
/// let menu = menu.child(Element::new("Play", UINode::button("Play")));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an entity: an object with \"name\", \"components\" and \"children\"")]
pub struct Element {
    /// What verbs and handlers call it.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub name: SmolStr,
    /// The name of a template that it is a copy of. Its own components and children are laid over that.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub template: SmolStr,
    /// What it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub components: Components,
    /// Changes to the elements that come from its template.
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::overrides::InFile"))]
    pub overrides: Overrides,
    /// In scene order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Element>,
    /// Keys that are not ours.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

impl Serialize for Element {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if !self.name.is_empty() {
            map.serialize_entry("name", &self.name)?;
        }
        if !self.template.is_empty() {
            map.serialize_entry("template", &self.template)?;
        }
        if !is_default(&self.components) {
            map.serialize_entry("components", &self.components.to_save(!self.template.is_empty()))?;
        }
        if !self.overrides.is_empty() {
            map.serialize_entry("overrides", &self.overrides)?;
        }
        if !self.children.is_empty() {
            map.serialize_entry("children", &self.children)?;
        }
        for (key, value) in &self.other {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

impl Element {
    /// An element that draws `node`.
    pub fn new(name: impl Into<SmolStr>, node: UINode) -> Self {
        let mut element = Self::group(name);
        element.components.node = Some(node);
        element
    }

    /// A screen with nothing on it yet.
    pub fn screen(name: impl Into<SmolStr>, screen: UIScreen) -> Self {
        let mut element = Self::group(name);
        element.components.screen = Some(screen);
        element
    }

    /// An entity that only holds others.
    pub fn group(name: impl Into<SmolStr>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A copy of a template. With no `name`, it has the template's.
    pub fn instance(name: impl Into<SmolStr>, template: impl Into<SmolStr>) -> Self {
        Self { template: template.into(), ..Self::group(name) }
    }

    /// From its form in a scene file.
    pub fn from_value(value: &Value) -> Result<Self, UiError> {
        Self::deserialize(value).map_err(|fault| UiError::Field(in_plain_words(fault)))
    }

    /// Adds a last child.
    #[must_use]
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Adds children.
    #[must_use]
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Adds a component, or replaces the one of its type.
    #[must_use]
    pub fn with<T: Component>(mut self, component: T) -> Self {
        self.components.insert(component);
        self
    }

    /// Overrides a field of the element named `part` in its template, or with `""`, of the template's root.
    #[must_use]
    #[inline]
    pub fn set(mut self, part: impl Into<SmolStr>, path: &str, value: impl Into<Value>) -> Self {
        self.overrides.set(part.into(), path, value.into());
        self
    }

    /// Calls `visit` with it and with everything under it, in scene order.
    pub fn for_each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.for_each_mut(visit));
    }

    /// Gives it an animator that plays `clip`.
    #[must_use]
    pub fn playing(mut self, clip: impl Into<SmolStr>) -> Self {
        self.components.animator = Some(UIAnimator::new(clip));
        self
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::SmolStr;

use super::is_default;
use crate::{UIAnimator, UINavigation, UINode, UIScreen};

/// An entity and everything under it, as a value: what a scene file lists, and what [`Ui::spawn`](crate::Ui::spawn)
/// takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an entity: an object with \"name\", \"components\" and \"children\"")]
pub struct Element {
    /// What verbs and handlers call it.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub name: SmolStr,
    /// What it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub components: Components,
    /// In scene order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Element>,
    /// Keys that are not ours.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

/// The components of an [`Element`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "an object of components, by name")]
pub struct Components {
    /// Makes it a screen.
    #[serde(rename = "UIScreen", skip_serializing_if = "Option::is_none")]
    pub screen: Option<UIScreen>,
    /// Makes it draw.
    #[serde(rename = "UINode", skip_serializing_if = "Option::is_none")]
    pub node: Option<UINode>,
    /// Plays a clip on it.
    #[serde(rename = "UIAnimator", skip_serializing_if = "Option::is_none")]
    pub animator: Option<UIAnimator>,
    /// Changes how focus reaches it.
    #[serde(rename = "UINavigation", skip_serializing_if = "Option::is_none")]
    pub navigation: Option<UINavigation>,
    /// Components that are not the engine's, such as `Script`.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

impl Components {
    /// The names of the engine's own.
    pub const NAMES: &[&str] = &["UINode", "UIScreen", "UIAnimator", "UINavigation"];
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

    /// Changes how focus reaches it.
    #[must_use]
    pub fn navigation(mut self, navigation: UINavigation) -> Self {
        self.components.navigation = Some(navigation);
        self
    }

    /// Gives it an animator that plays `clip`.
    #[must_use]
    pub fn playing(mut self, clip: impl Into<SmolStr>) -> Self {
        self.components.animator = Some(UIAnimator::new(clip));
        self
    }
}

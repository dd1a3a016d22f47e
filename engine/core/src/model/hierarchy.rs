use std::collections::BTreeMap;

use legion::Entity;
use serde_json::Value;
use smol_str::SmolStr;

/// What verbs and handlers call an entity. Several may share one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(pub SmolStr);

/// The entity above this one. An entity that gains a parent becomes its last child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent(pub Entity);

/// What a scene file says of an entity that is not ours, kept so that saving loses nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Foreign {
    /// Other engines' components, by name.
    pub components: BTreeMap<String, Value>,
    /// Keys beside `name`, `components` and `children`.
    pub keys: BTreeMap<String, Value>,
}

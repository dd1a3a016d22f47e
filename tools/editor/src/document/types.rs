//! The types of component that a document knows: the registered ones, and those that its scripts define.

use hudlight_engine::component::{ComponentType, in_plain_words};
use hudlight_engine::{Components, Prop, Ui};
use serde::de::DeserializeSeed;
use serde_json::Value;

use super::Document;

/// A type that was given to the stage's UI by [`Ui::define`]. A scene file has its components only as JSON.
#[derive(Clone, Copy, PartialEq)]
pub struct DefinedType {
    kind: &'static ComponentType,
    is_widget: bool,
}

impl Document {
    /// Takes the types that were defined for `ui` as its own, and returns whether they have changed.
    pub(crate) fn learn_types(&mut self, ui: &Ui) -> bool {
        let defined = ui.component_types().skip(ComponentType::all().len());
        let defined: Vec<_> = defined.map(|kind| DefinedType { kind, is_widget: ui.is_widget(kind) }).collect();
        if defined == self.defined_types {
            return false;
        }
        // The library has the scene's own modules already, and lacks what the host defined.
        for DefinedType { kind, .. } in &defined {
            if self.library.ui.component_types().all(|known| known != *kind) {
                self.library.ui.define(kind, None);
            }
        }
        self.defined_types = defined;
        self.revisions.structure += 1;
        true
    }

    fn defined_types(&self) -> impl Iterator<Item = &'static ComponentType> {
        self.defined_types.iter().map(|defined| defined.kind)
    }

    /// Every type that an element can have: the standard ones, and then the game's.
    pub(crate) fn component_types(&self) -> impl Iterator<Item = &'static ComponentType> {
        ComponentType::all().iter().copied().chain(self.defined_types())
    }

    pub(crate) fn component_type(&self, name: &str) -> Option<&'static ComponentType> {
        self.component_types().find(|kind| kind.name == name)
    }

    pub(crate) fn is_widget(&self, kind: &ComponentType) -> bool {
        kind.widget.is_some() || self.defined_types.iter().any(|defined| defined.kind == kind && defined.is_widget)
    }

    /// Every number that a clip can drive.
    pub(crate) fn props(&self) -> impl Iterator<Item = Prop> {
        Prop::all().chain(self.defined_types().flat_map(Prop::all_of))
    }

    /// `prop` as [`props`](Self::props) has it. A file's name for a number of a defined type is read as only a name.
    pub(super) fn resolved(&self, prop: Prop) -> Prop {
        prop.resolve(self.defined_types()).unwrap_or(prop)
    }

    /// Gives a type to each component of a defined type. One that does not fit its type stays JSON, to be mended.
    pub(super) fn read_defined(&self, components: &mut Components) {
        for kind in self.defined_types() {
            if let Some(Ok(component)) = components.other.get(kind.name).map(|json| kind.deserialize(json)) {
                components.insert_any(component);
            }
        }
    }

    /// Refuses a change from an element's `old` JSON to `new` that makes a component of a defined type unreadable.
    pub(super) fn check_defined(&self, old: &Value, new: &Value) -> Result<(), String> {
        for kind in self.defined_types() {
            let fault_in = |fields: &Value| kind.deserialize(fields["components"].get(kind.name)?).err();
            if let (None, Some(fault)) = (fault_in(old), fault_in(new)) {
                return Err(format!("{}: {}", kind.name, in_plain_words(fault)));
            }
        }
        Ok(())
    }
}

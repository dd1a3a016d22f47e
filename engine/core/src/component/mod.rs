//! What a component is: saved fields, each with a default, a valid range and a cost to change.
//!
//! [`component!`](crate::component!) declares one and registers it. Scene files, clips, scripts and the editor then work
//! on it through [`AnyComponent`], in the same way for a game's components as for the engine's.

mod cascade;
mod dynamic;
mod field;
mod json;
mod keyword;
mod macros;
mod mask;
mod raw_json;
mod registry;
#[cfg(feature = "schema")]
mod schema;
mod specified;
mod world;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use cascade::{ResolveVariables, has_variable, parse_variable};
pub use dynamic::{DynamicComponent, DynamicField, FieldKind};
pub use field::{AnyField, Args, Field, ValidRange, json_entry_size, json_heap_size, ranges};
pub(crate) use field::{derived_schema, expected, numbers_of};
pub use json::in_plain_words;
pub(crate) use keyword::Words;
pub use mask::{Change, ComponentMask};
pub use raw_json::RawJson;
pub(crate) use registry::index_of_key;
pub use registry::{ComponentType, FieldInfo};
#[cfg(feature = "schema")]
pub use schema::{allow_variables_and_units, schema_of};
use serde_json::Value;
pub use specified::Specified;
pub use world::{ChangeWatcher, WorldAccess, change_watcher};

use crate::UiError;

/// What the macros expand to. It is not part of the API.
#[doc(hidden)]
pub mod macro_support {
    pub use {inventory, serde, serde_json};

    pub use super::json::{deserialize, serialize};
    pub use super::keyword::Words;
    pub use super::macros::{DeclaredAsWidget, camel_case, camel_case_len, nested_repair, utf8};
    pub use super::registry::Registration;
}

/// A type that [`component!`](crate::component!) declared.
pub trait Component:
    AnyComponent + Clone + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned
{
    /// Its name in a scene file.
    const NAME: &str;
    /// Its fields, in the order that they were declared.
    const FIELD_INFO: &[FieldInfo];
    /// Its bit, if it is one of the engine's own.
    const MASK: ComponentMask;

    /// Its entry in the registry.
    fn registered() -> &'static ComponentType;

    /// What replacing `self` with `new` calls for.
    fn changes(&self, new: &Self) -> Change;

    /// Takes the fields that are set in `over`, and keeps the rest.
    fn overlay(&mut self, over: &Self);
}

/// A component of any type, whose fields are reached by their names in a scene file or by their indices.
///
/// ```
/// use hudlight_core::{component::AnyComponent, model::UIGroup};
///
/// let mut group = UIGroup::default();
/// group.set_field("opacity", &0.5.into()).unwrap();
/// assert_eq!(group.opacity, 0.5);
/// ```
pub trait AnyComponent: Any + Debug + Send + Sync {
    /// Its name and fields.
    fn component_type(&self) -> &'static ComponentType;

    /// A field, by its index in [`ComponentType::fields`].
    fn field_at(&self, index: usize) -> &dyn AnyField;

    /// Like [`field_at`](Self::field_at), to change it.
    fn field_at_mut(&mut self, index: usize) -> &mut dyn AnyField;

    /// A copy, to share.
    fn to_shared(&self) -> Arc<dyn AnyComponent>;

    /// Whether every field is within its range.
    fn is_valid(&self) -> bool;

    #[doc(hidden)]
    fn specified(&self) -> &Specified;

    #[doc(hidden)]
    fn specified_mut(&mut self) -> &mut Specified;

    #[doc(hidden)]
    fn read_json(&mut self, index: usize, value: &Value) -> serde_json::Result<()>;

    #[doc(hidden)]
    fn as_any_component(&self) -> &dyn AnyComponent;

    #[doc(hidden)]
    fn as_any_component_mut(&mut self) -> &mut dyn AnyComponent;

    #[doc(hidden)]
    fn raw_json(&self) -> Option<&RawJson> {
        None
    }

    #[doc(hidden)]
    fn raw_json_mut(&mut self) -> Option<&mut RawJson> {
        None
    }

    /// A field as a scene file would have it.
    fn field(&self, key: &str) -> Result<Value, UiError> {
        json::field(self.as_any_component(), key)
    }

    /// Sets a field from its form in a scene file.
    fn set_field(&mut self, key: &str, value: &Value) -> Result<(), UiError> {
        json::set_field(self.as_any_component_mut(), key, value)
    }

    /// Whether the field at `index` was set, even if to its default.
    fn is_specified(&self, index: usize) -> bool {
        self.specified().contains(index)
            || !self.field_at(index).equals(self.component_type().defaults().field_at(index))
    }

    /// Moves each invalid field to the nearest valid value, and describes the fault to `report`.
    fn repair(&mut self, report: &mut dyn FnMut(String)) {
        let kind = self.component_type();
        for (index, info) in kind.fields.iter().enumerate() {
            if !self.field_at(index).is_within(info.range.clone()) {
                let rule = self.field_at_mut(index).repair(kind.defaults().field_at(index), info.range.clone());
                report(format!("{}.{} {rule}", kind.name, info.key));
            }
        }
    }

    /// The bytes that its texts and lists hold beyond its own size.
    fn heap_size(&self) -> usize {
        let fields = (0..self.component_type().fields.len()).map(|index| self.field_at(index).heap_size());
        fields.sum::<usize>() + self.raw_json().map_or(0, RawJson::heap_size)
    }
}

impl dyn AnyComponent {
    /// The component, if it is a `T`.
    #[inline]
    pub fn downcast_ref<T: AnyComponent>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// The component, if it is a `T`, to change it.
    #[inline]
    pub fn downcast_mut<T: AnyComponent>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// A shared component to change. It is copied first if anything else holds it.
    pub fn make_mut(shared: &mut Arc<Self>) -> &mut Self {
        if Arc::get_mut(shared).is_none() {
            *shared = shared.to_shared();
        }
        Arc::get_mut(shared).expect("nothing else holds a new copy")
    }

    /// The indices of the fields in which it differs from `other`, which must be of the same type.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let indices = 0..self.component_type().fields.len();
        let [own, others] = [self.specified(), other.specified()];
        let is_written_alike =
            move |index| (own.unit(index), own.variable(index)) == (others.unit(index), others.variable(index));
        indices.filter(move |index| !self.field_at(*index).equals(other.field_at(*index)) || !is_written_alike(*index))
    }

    /// Takes the fields that are set in `over`, which must be of the same type, and keeps the rest.
    pub(crate) fn overlay_any(&mut self, over: &Self) {
        let kind = self.component_type();
        if let Some((own, over)) = json::entries_mut(self).zip(json::entries(over)) {
            return over.iter().for_each(|(name, expression)| own.insert(name.clone(), expression.clone()));
        }
        for index in (0..kind.fields.len()).filter(|index| over.is_specified(*index)) {
            self.field_at_mut(index).assign(over.field_at(index));
            self.specified_mut().insert_like(index, over.specified());
        }
        if let Some((own, over)) = self.raw_json_mut().zip(over.raw_json()) {
            *own = own.overlaid(kind, over);
        }
    }
}

impl PartialEq for dyn AnyComponent {
    fn eq(&self, other: &Self) -> bool {
        self.component_type() == other.component_type() && self.differences(other).next().is_none()
    }
}

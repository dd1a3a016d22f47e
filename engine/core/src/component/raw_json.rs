use std::sync::Arc;

use serde_json::Value;

use super::{AnyComponent, ComponentType, json_heap_size};
use crate::spelling::did_you_mean;

/// A component as its file had it.
///
/// Other engines have a `Transform` or a `Camera` too, and their scenes must load and be saved back whole. So such a
/// component takes the fields that it can read, and keeps all that it was given.
#[derive(Clone, Debug, Default)]
pub struct RawJson {
    value: Option<Arc<Value>>,
    /// Whether it has nothing in common with ours but its name.
    is_alien: bool,
}

/// It is how a component was spelt, and no part of its value.
impl PartialEq for RawJson {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl RawJson {
    pub(super) fn new(kind: &ComponentType, value: Value) -> Self {
        let is_object = value.is_object();
        let raw = Self { value: Some(Arc::new(value)), is_alien: false };
        let shares_a_key = raw.fields().any(|(key, _)| kind.fields.iter().any(|own| own.key == key));
        Self { is_alien: !is_object || (!shares_a_key && raw.is_foreign(kind)), ..raw }
    }

    /// Sets the fields of `component` that can be read, and has it keep the rest.
    pub(super) fn give_to(self, component: &mut dyn AnyComponent) {
        for (key, value) in self.fields() {
            _ = component.set_field(key, value);
        }
        if let Some(raw) = component.raw_json_mut() {
            *raw = self;
        }
    }

    /// With the keys of `over` in place of its own, as an instance's go over its template's.
    #[must_use]
    pub fn overlaid(&self, kind: &ComponentType, over: &Self) -> Self {
        match (self.value.as_deref(), over.value.as_deref()) {
            (Some(Value::Object(own)), Some(Value::Object(new))) => {
                Self::new(kind, own.clone().into_iter().chain(new.clone()).collect())
            }
            (_, Some(_)) => over.clone(),
            (_, None) => self.clone(),
        }
    }

    /// Whether `component` is to have no effect: it is another engine's, and has not been edited since it was read.
    #[inline]
    pub fn is_inert(component: &(impl AnyComponent + ?Sized)) -> bool {
        let is_edited = || (0..component.component_type().fields.len()).any(|field| component.is_specified(field));
        component.raw_json().is_some_and(|raw| raw.is_alien) && !is_edited()
    }

    fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.value.iter().filter_map(|value| value.as_object()).flatten()
    }

    pub(super) fn heap_size(&self) -> usize {
        self.value.as_deref().map_or(0, json_heap_size)
    }

    /// What the file said, with the fields that have changed since, and those defaults that must be saved.
    pub(super) fn updated(&self, now: &dyn AnyComponent) -> Value {
        let kind = now.component_type();
        let mut old = kind.defaults().to_shared();
        self.clone().give_to(<dyn AnyComponent>::make_mut(&mut old));
        let mut saved = self.value.as_deref().cloned();
        for (index, info) in kind.fields.iter().enumerate() {
            let value = now.written_value(index);
            if value == old.written_value(index) && (old.is_specified(index) || !now.specified().is_saved(index)) {
                continue;
            }
            let fields = saved.take().filter(Value::is_object);
            saved.insert(fields.unwrap_or_default())[info.key] = value;
        }
        saved.unwrap_or_else(|| Value::Object(Default::default()))
    }

    /// Why each field that is not used is not.
    fn faults(&self, kind: &ComponentType) -> Vec<String> {
        let mut scratch = Arc::clone(kind.defaults());
        let fault = |(key, value): (&String, _)| <dyn AnyComponent>::make_mut(&mut scratch).set_field(key, value).err();
        self.fields().filter_map(fault).map(|fault| fault.to_string()).collect()
    }

    /// Whether it has a field that is not even a misspelling of one of ours, and so was written for another engine.
    fn is_foreign(&self, kind: &ComponentType) -> bool {
        let ours = || kind.fields.iter().map(|field| field.key);
        self.fields().any(|(key, _)| ours().all(|own| own != key) && did_you_mean(key, ours()).is_empty())
    }

    /// What is kept but not used of a component that seems to be another engine's.
    pub fn unused_fields(component: &dyn AnyComponent) -> Vec<String> {
        let (kind, Some(raw)) = (component.component_type(), component.raw_json()) else { return Vec::new() };
        let mut faults = if raw.is_foreign(kind) { raw.faults(kind) } else { Vec::new() };
        if raw.value.as_ref().is_some_and(|value| !value.is_object()) {
            faults.push(format!("{} is not an object", kind.name));
        }
        faults.into_iter().map(|fault| format!("this is kept but not used: {fault}")).collect()
    }

    /// The faults of a component that was meant to be ours.
    pub fn mistakes(component: &dyn AnyComponent) -> Vec<String> {
        let kind = component.component_type();
        component.raw_json().filter(|raw| !raw.is_foreign(kind)).map(|raw| raw.faults(kind)).unwrap_or_default()
    }
}

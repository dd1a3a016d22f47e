use std::sync::Arc;

use serde_json::Value;

use super::{Component, Specified, did_you_mean};

/// A component as its file had it.
///
/// Other engines have a `Transform` or a `Camera` too, and their scenes must load and be saved back whole. So such a
/// component takes the fields that it can read, and keeps all that it was given.
#[derive(Clone, Debug, Default)]
pub struct Given {
    value: Option<Arc<Value>>,
    /// Whether it has nothing in common with ours but its name.
    is_alien: bool,
}

/// It is how a component was spelt, and no part of its value.
impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Given {
    pub(crate) fn new<C: Component>(value: Value) -> Self {
        let is_object = value.is_object();
        let given = Self { value: Some(Arc::new(value)), is_alien: false };
        let shares_a_key = given.fields().any(|(key, _)| C::CHANNELS.iter().any(|(own, _)| own == key));
        Self { is_alien: !is_object || (!shares_a_key && given.is_foreign::<C>()), ..given }
    }

    /// With the keys of `over` in place of its own, as an instance's go over its template's.
    pub(crate) fn overlaid<C: Component>(&self, over: &Self) -> Self {
        match (self.value.as_deref(), over.value.as_deref()) {
            (Some(Value::Object(own)), Some(Value::Object(new))) => {
                Self::new::<C>(own.clone().into_iter().chain(new.clone()).collect())
            }
            (_, Some(_)) => over.clone(),
            (_, None) => self.clone(),
        }
    }

    /// Whether `component` is to have no effect: it is alien, and has not been edited since.
    #[inline]
    pub(crate) fn is_inert<C: Component>(component: &C) -> bool {
        let is_edited = || (0..C::CHANNELS.len()).any(|field| component.is_specified(field));
        component.given().is_some_and(|given| given.is_alien) && !is_edited()
    }

    fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.value.iter().filter_map(|value| value.as_object()).flatten()
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.value.as_deref().map_or(0, crate::Ui::footprint_of_json)
    }

    pub(crate) fn understood<C: Component>(&self) -> C {
        let mut component = C::default();
        self.fields().for_each(|(key, value)| _ = component.set_field(key, value));
        component
    }

    /// What was given, with the fields that have changed since, and those defaults that must be saved.
    pub(crate) fn updated<C: Component>(&self, now: &C, specified: Specified) -> Value {
        let (old, mut saved) = (self.understood::<C>(), self.value.as_deref().cloned());
        for (field, (key, _)) in C::CHANNELS.iter().enumerate() {
            if now.field(key) == old.field(key) && (old.is_specified(field) || !specified.is_saved(field)) {
                continue;
            }
            let fields = saved.take().filter(Value::is_object);
            saved.insert(fields.unwrap_or_default())[key] = now.field(key).unwrap_or_default();
        }
        saved.unwrap_or_else(|| Value::Object(Default::default()))
    }

    /// Why each field that is not used is not.
    fn faults<C: Component>(&self) -> impl Iterator<Item = String> {
        let mut scratch = C::default();
        self.fields().filter_map(move |(key, value)| scratch.set_field(key, value).err())
    }

    /// Whether it has a field that is not even a misspelling of one of ours, and so was written for another engine.
    fn is_foreign<C: Component>(&self) -> bool {
        let ours = || C::CHANNELS.iter().map(|(key, _)| *key);
        self.fields().any(|(key, _)| ours().all(|own| own != key) && did_you_mean(key, ours()).is_empty())
    }

    /// Those of one that seems to be another engine's.
    pub(crate) fn unused<C: Component>(&self) -> impl Iterator<Item = String> {
        let shapeless =
            self.value.iter().filter(|value| !value.is_object()).map(|_| format!("{} is not an object", C::NAME));
        let faults = self.faults::<C>().filter(|_| self.is_foreign::<C>()).chain(shapeless);
        faults.map(|fault| format!("this is kept but not used: {fault}"))
    }

    /// The faults of one that was meant to be ours.
    pub(crate) fn mistakes<C: Component>(&self) -> impl Iterator<Item = String> {
        self.faults::<C>().filter(|_| !self.is_foreign::<C>())
    }
}

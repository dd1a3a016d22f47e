//! Which of a component's fields someone gave a value, and how that was written.

use std::sync::Arc;

use serde_json::Value;

use super::AnyComponent;
use crate::model::SizeUnit;

/// The fields of a component that were set, by a file, a setter or a verb, even if to their defaults.
///
/// A template, a class or a widget's default look supplies the fields that were not, so "0.5, which happens to be the default"
/// has to be told from "not set". A field that differs from its default counts as set without being recorded here.
#[derive(Clone, Default)]
pub struct Specified {
    fields: u64,
    /// Most components have none, and pay only for the pointer.
    origins: Option<Arc<Origins>>,
}

/// What there is to know of some fields besides their values. Each mask has a bit for each field.
#[derive(Clone, Default)]
pub(super) struct Origins {
    /// The fields that were written with a `var()`, as they were written, in order.
    pub variables: Vec<(usize, Value)>,
    pub in_px: u64,
    pub in_percent: u64,
    /// The fields that a class or a variable gave their values.
    pub computed: u64,
    /// The component as it was then, which tells whether a field has been written since.
    pub computed_values: Option<Arc<dyn AnyComponent>>,
    /// Whether a class added the whole component.
    pub is_added: bool,
}

/// Units and variables are part of a component's value. Which fields were set, and by what, is not.
impl PartialEq for Specified {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.has_same_origins(other) || (self.has_same_units(other) && self.variables() == other.variables())
    }
}

/// Components that are equal print alike.
impl std::fmt::Debug for Specified {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.variables(), self.units()) {
            ([], [0, 0]) => formatter.write_str(".."),
            written => written.fmt(formatter),
        }
    }
}

impl Specified {
    /// Has the recorded fields serialised even at their defaults. No component has this many fields.
    const KEEPS_DEFAULTS: u64 = 1 << 63;

    /// Whether the field at this index is recorded.
    #[inline]
    pub fn contains(&self, field: usize) -> bool {
        self.fields & 1 << field != 0
    }

    /// Whether the same fields are recorded in both.
    #[inline]
    pub fn has_same_fields(&self, other: &Self) -> bool {
        self.fields == other.fields
    }

    /// Records that the field at this index was given a plain value, in place of any unit, variable or class's value.
    #[inline]
    pub fn insert(&mut self, field: usize) {
        self.insert_with_unit(field, None);
    }

    #[inline]
    pub(crate) fn insert_with_unit(&mut self, field: usize, unit: Option<SizeUnit>) {
        self.fields |= 1 << field;
        if self.origins.is_some() || unit.is_some() {
            self.replace_origin(field, unit);
        }
    }

    #[inline(never)]
    fn replace_origin(&mut self, field: usize, unit: Option<SizeUnit>) {
        let bit = 1 << field;
        let is_computed = self.origins().is_some_and(|origins| origins.computed & bit != 0);
        if is_computed || self.variable(field).is_some() || self.unit(field) != unit {
            let origins = self.origins_mut();
            origins.computed &= !bit;
            origins.variables.retain(|(own, _)| *own != field);
            origins.set_unit(field, unit);
        }
    }

    pub(crate) fn remove(&mut self, field: usize) {
        self.fields &= !(1 << field);
    }

    /// The unit that the size at this index names.
    #[inline]
    pub fn unit(&self, field: usize) -> Option<SizeUnit> {
        match self.units().map(|fields| fields & 1 << field != 0) {
            [true, _] => Some(SizeUnit::Px),
            [_, true] => Some(SizeUnit::Percent),
            _ => None,
        }
    }

    #[inline]
    fn units(&self) -> [u64; 2] {
        self.origins().map_or([0; 2], |origins| [origins.in_px, origins.in_percent])
    }

    /// Whether each size names the same unit in both.
    #[inline]
    pub fn has_same_units(&self, other: &Self) -> bool {
        self.units() == other.units()
    }

    /// The field at this index as it was written, if that was with a `var()`.
    pub fn variable(&self, field: usize) -> Option<&Value> {
        self.variables().iter().find(|(own, _)| *own == field).map(|(_, written)| written)
    }

    /// The indices of the fields that were written with a `var()`, and how they were written.
    #[inline]
    pub fn variables(&self) -> &[(usize, Value)] {
        self.origins().map_or(&[], |origins| &origins.variables)
    }

    pub(crate) fn set_variable(&mut self, field: usize, written: Value) {
        if self.variable(field) != Some(&written) {
            self.insert_with_unit(field, self.unit(field));
            let variables = &mut self.origins_mut().variables;
            variables.insert(variables.partition_point(|(own, _)| *own < field), (field, written));
        }
    }

    /// Records the field at this index as it is recorded in `other`, whose value it has just been given.
    #[inline]
    pub fn insert_like(&mut self, field: usize, other: &Self) {
        self.insert_with_unit(field, other.unit(field));
        if let Some(written) = other.variable(field) {
            self.set_variable(field, written.clone());
        }
    }

    /// Whether one is a copy of the other in which no field has been given another origin since.
    #[inline]
    pub fn has_same_origins(&self, other: &Self) -> bool {
        self.origins().map(std::ptr::from_ref) == other.origins().map(std::ptr::from_ref)
    }

    /// Whether classes or variables have a say in the component.
    #[inline]
    pub fn is_styled(&self) -> bool {
        self.origins().is_some_and(|origins| origins.computed_values.is_some() || !origins.variables.is_empty())
    }

    #[inline]
    pub(super) fn origins(&self) -> Option<&Origins> {
        self.origins.as_deref()
    }

    pub(super) fn origins_mut(&mut self) -> &mut Origins {
        Arc::make_mut(self.origins.get_or_insert_default())
    }

    pub(crate) fn share_origins_of(&mut self, other: &Self) {
        self.origins.clone_from(&other.origins);
    }

    /// Has the recorded fields that pass `matters` written to a file, though they are at their defaults.
    pub(crate) fn keep_when_saving(&mut self, matters: impl Fn(usize) -> bool) {
        let kept = (0..63).filter(|field| self.contains(*field) && matters(*field));
        self.fields = kept.fold(Self::KEEPS_DEFAULTS, |bits, field| bits | 1 << field);
    }

    #[inline]
    pub(crate) fn is_saved(&self, field: usize) -> bool {
        (self.fields & Self::KEEPS_DEFAULTS != 0 && self.contains(field))
            || self.unit(field).is_some()
            || self.variable(field).is_some()
    }
}

impl Origins {
    pub fn set_unit(&mut self, field: usize, unit: Option<SizeUnit>) {
        for (fields, own) in [(&mut self.in_px, SizeUnit::Px), (&mut self.in_percent, SizeUnit::Percent)] {
            *fields = *fields & !(1 << field) | u64::from(unit == Some(own)) << field;
        }
    }
}

//! The look that a widget gives those fields of its node which nobody has set.

use crate::component::{AnyComponent, Component, index_of_key};
use crate::model::UINode;

impl UINode {
    /// The index of [`text`](field@Self::text), for [`AnyComponent::is_specified`].
    pub const TEXT: usize = index_of_key(Self::FIELDS, "text");
    /// The index of [`opacity`](field@Self::opacity), for [`AnyComponent::is_specified`].
    pub const OPACITY: usize = index_of_key(Self::FIELDS, "opacity");

    /// This node, with the fields that are set in `defaults` in place of those that are not set here.
    #[must_use]
    pub fn over(&self, mut defaults: Self) -> Self {
        defaults.overlay(self);
        defaults.specified.share_origins_of(&self.specified);
        defaults
    }

    /// Runs `edit` on the values that are drawn, so that any it changes count as set, whatever it changes them to.
    /// `defaults_for` gives what the entity's widgets supply to a node.
    #[inline(never)]
    pub fn edit_over_defaults(&mut self, defaults_for: &dyn Fn(&Self) -> Self, edit: &mut dyn FnMut(&mut Self)) {
        let supplied = defaults_for(self);
        let before = self.over(supplied.clone());
        let mut after = before.clone();
        edit(&mut after);
        let still_supplied = defaults_for(&after).specified;
        for field in (0..Self::FIELDS.len()).filter(|field| supplied.specified.contains(*field)) {
            // One that came from the widget, and still does, goes back to following it.
            let is_untouched = !self.is_specified(field) && after.field_at(field).equals(before.field_at(field));
            if is_untouched && still_supplied.contains(field) {
                after.field_at_mut(field).assign(self.field_at(field));
                after.specified.remove(field);
            }
        }
        *self = after;
    }
}

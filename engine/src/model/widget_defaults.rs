//! The look that a widget gives those fields of its node which nobody has set.

use super::component::field_index;
use super::{ACCENT, Color, Component, Has, Kind, UINode};

pub(crate) const FIELD_FILL: Color = Color::hex(0x1a1e2a);
pub(crate) const FIELD_EDGE: Color = Color::hex(0x5a6380);

/// A radius that makes the ends of any bar round.
const PILL_RADIUS: f32 = 1e4;

impl Has {
    /// The widgets that get a box of their own on a text node.
    pub(crate) const DEFAULT_BOX: Self = Self::DROPDOWN.union(Self::TEXT_FIELD).union(Self::PROGRESS);
    /// Those that change some default of the node beside them.
    pub(crate) const OWN_DEFAULTS: Self = Self::DEFAULT_BOX.union(Self::PART);
}

impl UINode {
    pub(crate) const TEXT: usize = field_index(Self::FIELDS, "text");
    pub(crate) const OPACITY: usize = field_index(Self::FIELDS, "opacity");

    /// The values that the components in `has` put in place of this node's defaults. Only those fields are specified.
    pub(crate) fn widget_defaults(&self, has: Has) -> Self {
        let mut defaults = Self::default();
        if has.intersects(Has::PROGRESS | Has::PART) {
            defaults = defaults.text("");
        }
        if self.kind == Kind::Text && has.contains(Has::PROGRESS) {
            defaults = defaults.bg(ACCENT).opacity(1.0).corner_radius(PILL_RADIUS);
        } else if self.kind == Kind::Text && has.intersects(Has::DEFAULT_BOX) {
            defaults = defaults.bg(FIELD_FILL).opacity(1.0);
        }
        defaults
    }

    /// This node, with its [widget's defaults](Self::widget_defaults) in the fields that are not set.
    pub(crate) fn with_widget_defaults(&self, has: Has) -> Self {
        let mut node = self.widget_defaults(has);
        node.overlay(self);
        node
    }

    /// Lets `edit` see the values that are drawn, so that any it changes count as set, whatever it changes them to.
    #[inline(never)]
    pub(crate) fn edit_over_widget_defaults(&mut self, has: Has, edit: &mut dyn FnMut(&mut Self)) {
        let before = self.with_widget_defaults(has);
        let mut after = before.clone();
        edit(&mut after);
        let still_supplied = after.widget_defaults(has);
        for field in 0..Self::FIELDS.len() {
            if self.is_specified(field) || !before.is_specified(field) || !after.specified.contains(field) {
                continue;
            }
            // One that came from the widget, and still does, goes back to following it.
            if still_supplied.is_specified(field) && after.is_same_field(&before, field) {
                after.copy_field(self, field);
                after.specified.remove(field);
            }
        }
        *self = after;
    }
}

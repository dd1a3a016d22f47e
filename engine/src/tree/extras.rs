//! The extra components, and what having them makes an element.

use std::any::Any;

use super::{Slot, Traits, Tree, replace};
use crate::model::{Change, Given, Has, for_each_extra};
use crate::problem::Problems;
use crate::{Extra, Kind, PartRole, Transform, UICheckbox, UIPart, UITextStyle};

impl Tree {
    #[inline]
    pub fn get<T: Extra>(&self, slot: Slot) -> Option<&T> {
        self.links[slot].has.contains(T::BIT).then(|| &T::table(&self.extras)[&slot])
    }

    pub fn set<T: Extra>(&mut self, slot: Slot, component: Option<&T>, problems: &mut Problems) {
        let new = self.repaired(slot, component, problems);
        if Has::OF_WORLD.contains(T::BIT) {
            return self.set_in_world(slot, new, problems);
        }
        let edit = match (self.get::<T>(slot), &new) {
            (old, new) if old == new.as_ref() => return,
            (Some(old), Some(new)) => Some(old.changes(new)),
            _ => None,
        };
        let change = edit.unwrap_or(Change::all() - Change::ORDER);
        if edit.is_none() || T::BIT == Has::PART {
            self.touch_owners(slot);
        }
        if T::BIT == Has::CHECKBOX {
            self.refile_radio(slot, new.as_ref().and_then(|new| (new as &dyn Any).downcast_ref()));
        }
        if edit.is_none() && Has::OWNS_PARTS.contains(T::BIT) && self.links[slot].first_child.is_some() {
            self.hand_over_parts(slot);
        }
        self.links[slot].has.set(T::BIT, new.is_some());
        replace(T::table_mut(&mut self.extras), slot, new);

        // What its widget did for its last role no longer holds.
        if T::BIT == Has::PART && edit.is_some() {
            self.release_part(slot);
        }
        if T::BIT == Has::PART || edit.is_none() {
            self.invalidate_part_owners(slot);
        }
        if Has::SPATIAL.contains(T::BIT) {
            self.tie_to_world::<T>(slot, problems);
        }
        if edit.is_none() {
            self.set_node(slot, self.authored(slot).cloned(), problems);
        } else if change.intersects(Change::WIDGET | Change::STRUCTURE | Change::LAYOUT) {
            self.dress_again(slot);
        }
        if change.contains(Change::STRUCTURE) {
            self.touch_owners(slot);
            self.refresh_subtree(slot);
        }
        if change.intersects(Change::WIDGET) {
            self.stale_widgets.mark(slot, change & (Change::WIDGET | Change::STRUCTURE));
        }
        self.dirty.mark(slot, change - Change::WIDGET - Change::STRUCTURE);
        self.reach_revision += u64::from(T::BIT == Has::NAVIGATION);
        self.mark_unspoken(slot, Change::TEXT);
    }

    /// For a checkbox that is about to become `new`.
    #[inline]
    pub(super) fn refile_radio(&mut self, slot: Slot, new: Option<&UICheckbox>) {
        let group = |checkbox: Option<&UICheckbox>| checkbox.filter(|it| it.checked).map(|it| it.group.clone());
        let (old, new) = (group(self.get(slot)), group(new));
        if old != new {
            let new = new.unwrap_or_default();
            self.checked_radios.refile(slot, &old.unwrap_or_default(), &new);
            self.stale_radio_groups.extend((!new.is_empty()).then_some(new));
        }
    }

    /// The parts under a widget that comes or goes change hands.
    fn hand_over_parts(&mut self, widget: Slot) {
        if let Some(outer) = self.widget_above(widget) {
            self.stale_widgets.mark(outer, Change::STRUCTURE);
        }
        let mut parts: Vec<_> =
            self.links.subtree(widget).filter(|it| self.links[*it].has.contains(Has::PART)).collect();
        parts.retain(|part| !self.links[*part].is(Traits::MADE) && self.owner_of_part(*part) == Some(widget));
        parts.into_iter().for_each(|part| self.release_part(part));
    }

    /// For a component that no element depends on.
    #[inline]
    fn set_in_world<T: Extra>(&mut self, slot: Slot, new: Option<T>, problems: &mut Problems) {
        if !self.links[slot].has.contains(T::BIT) {
            let Some(new) = &new else { return };
            self.report_unread(slot, new, problems);
        }
        let old = self.get::<T>(slot).filter(|_| !self.extras.surface.is_empty());
        self.screens_changed |=
            old.zip(new.as_ref()).map_or(!self.extras.surface.is_empty(), |(old, new)| !old.changes(new).is_empty());
        self.links[slot].has.set(T::BIT, new.is_some());
        if replace(T::table_mut(&mut self.extras), slot, new) {
            self.moved.mark(slot, Change::POSITION);
            self.figure_revision += u64::from(Has::FIGURE.contains(T::BIT));
            self.screens_changed |= T::BIT == Has::CANVAS;
        }
    }

    fn report_unread<T: Extra>(&self, slot: Slot, component: &T, problems: &mut Problems) {
        let (name, Some(given)) = (Some(&self.names[slot]), component.given()) else { return };
        given.mistakes::<T>().for_each(|fault| problems.error(name, fault));
        // What is drawn from only some of its fields is likely to look wrong.
        if Has::FIGURE.contains(T::BIT) && !Given::is_inert(component) {
            given.unused::<T>().for_each(|fault| problems.warn(name, fault));
        }
    }

    /// Whether a `Transform` on it or above it hides it.
    #[inline]
    pub fn is_hidden_in_world(&self, slot: Slot) -> bool {
        self.links.ancestry(slot).any(|above| self.get::<Transform>(above).is_some_and(|it| !it.visible))
    }

    /// For a `UIFollow` or a `UISurface` that has come, gone or changed.
    fn tie_to_world<T: Extra>(&mut self, slot: Slot, problems: &mut Problems) {
        self.space_changed = true;
        if T::BIT == Has::SURFACE {
            self.screens_changed = true;
            // The plain screen that a surface implies goes with it.
            let authored = self.screens.get(&slot).filter(|screen| **screen != crate::UIScreen::new()).cloned();
            self.set_screen(slot, authored.as_ref(), problems);
        } else if !self.links[slot].has.contains(Has::FOLLOW) {
            self.set_drive(slot, None);
        }
    }

    /// The surface that an entity is drawn on, in place of the view.
    #[inline]
    pub fn surface_of(&self, slot: Slot) -> Option<Slot> {
        let mut ancestry = self.links.ancestry(slot).take_while(|above| self.links[*above].is(Traits::ON_SURFACE));
        ancestry.find(|above| self.links[*above].has.contains(Has::SURFACE))
    }

    /// Whether the camera decides where an element is seen.
    #[inline]
    pub fn is_tied_to_world(&self, slot: Slot) -> bool {
        let follows = || self.links.outward(slot).any(|outer| self.links[outer].has.contains(Has::FOLLOW));
        match self.surface_of(slot) {
            Some(surface) => self.links[surface].has.contains(Has::TRANSFORM),
            None => !self.extras.follow.is_empty() && follows(),
        }
    }

    /// The first in scene order to have a component that passes `test`.
    pub fn first_with<T: Extra>(&self, test: impl Fn(&T) -> bool) -> Option<(Slot, &T)> {
        let passing =
            T::table(&self.extras).iter().filter(|(_, component)| test(component) && !Given::is_inert(*component));
        passing.map(|(slot, component)| (*slot, component)).min_by_key(|(slot, _)| self.links.scene_order(*slot))
    }

    /// For an entity that is going.
    #[inline]
    pub(super) fn forget_extras(&mut self, slot: Slot) {
        let has = self.links[slot].has;
        if !self.links[slot].is_plain() || !has.is_empty() {
            self.space_changed |= has.intersects(Has::SPATIAL);
            self.figure_revision += u64::from(has.intersects(Has::FIGURE));
            self.screens_changed |= has.contains(Has::CANVAS);
            for_each_extra!(T => {
                if has.contains(T::BIT) {
                    T::table_mut(&mut self.extras).remove(&slot);
                }
            });
            self.costumes.remove(&slot);
            self.drives.remove(&slot);
        }
        if !self.templates.is_empty() {
            self.templates.remove(&slot);
            self.unused_overrides.remove(&slot);
        }
    }

    pub fn is_button(&self, slot: Slot) -> bool {
        self.nodes[slot].as_ref().is_some_and(|node| node.kind == Kind::Button)
    }

    /// Whether the player works it as a whole.
    #[inline]
    pub fn is_control(&self, slot: Slot) -> bool {
        self.is_button(slot) || self.links[slot].has.intersects(Has::INPUT | Has::DRAGGABLE | Has::DROP_TARGET)
    }

    pub fn is_disabled(&self, slot: Slot) -> bool {
        self.links[slot].is(Traits::DISABLED)
    }

    /// Whether the player can select its text.
    pub fn is_selectable(&self, slot: Slot) -> bool {
        self.links[slot].has.contains(Has::TEXT_FIELD) || self.get::<UITextStyle>(slot).is_some_and(|it| it.selectable)
    }

    /// The axis that it runs along, if it is a scrollbar's thumb.
    pub fn scrollbar_axis(&self, slot: Slot) -> Option<usize> {
        let role = self.get::<UIPart>(slot)?.role;
        [PartRole::HorizontalScrollbar, PartRole::Scrollbar].iter().position(|bar| *bar == role)
    }

    /// Whether it is a default part or a popup, which the game need not know of.
    pub fn is_internal(&self, slot: Slot) -> bool {
        self.links[slot].is(Traits::GENERATED) && self.names[slot].is_empty()
    }
}

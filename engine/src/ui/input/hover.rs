//! What is under the mouse.

use glam::Vec2;
use legion::Entity;

use crate::model::Has;
use crate::tree::Slot;
use crate::{Cursor, PointerId, Ui, UiEventKind};

#[derive(Clone, Copy, Default)]
pub struct Hover {
    /// While it is in the window.
    mouse: Option<Vec2>,
    /// What it would press.
    pub element: Option<Slot>,
    /// That, or something over it that only notices the mouse, as one with a tooltip does.
    pub passive: Option<Slot>,
    /// What those were found for: the mouse, and counts that rise when anything could come under it.
    found_for: (Option<Vec2>, u64, u64),
}

impl Ui {
    /// The element that the mouse would press. Fingers do not hover.
    pub fn hovered(&mut self) -> Option<Entity> {
        self.update_hover();
        self.known_entity(self.interaction.hover.element?)
    }

    /// The cursor for where the mouse is: a hand over a control, and an I-beam over text.
    pub fn cursor(&mut self) -> Cursor {
        self.update_hover();
        match self.interaction.hover.element.filter(|slot| !self.tree.is_disabled(*slot)) {
            _ if self.widgets.drag.is_some() && self.carried_by_focus().is_none() => Cursor::Grabbing,
            Some(slot) if self.tree.is_selectable(slot) => Cursor::Text,
            Some(slot) if self.tree.is_button(slot) || self.tree.links[slot].has.intersects(Has::INPUT) => {
                Cursor::Pointer
            }
            Some(slot) if self.tree.links[slot].has.contains(Has::DRAGGABLE) => Cursor::Grab,
            _ => Cursor::Default,
        }
    }

    pub(in crate::ui) fn is_hovered(&self, slot: Slot) -> bool {
        [self.interaction.hover.element, self.interaction.hover.passive].contains(&Some(slot))
    }

    pub(super) fn move_mouse(&mut self, position: Option<Vec2>) {
        self.interaction.hover.mouse = position;
        self.update_hover();
        if let Some(option) = self.interaction.hover.element.and_then(|slot| self.option_number(slot)) {
            self.highlight(option, false);
        }
    }

    pub(super) fn is_mouse_over_ui(&mut self) -> bool {
        self.hovered().is_some() || self.takes_every_press()
    }

    pub(super) fn wheel(&mut self, by: Vec2) -> bool {
        let is_ours = self.is_mouse_over_ui();
        let by = if self.interaction.is_shift_held && by.x == 0.0 { Vec2::new(by.y, 0.0) } else { by };
        let is_in_reach =
            |slot: &Slot| self.widgets.open.as_ref().is_none_or(|open| self.tree.links.is_within(*slot, open.list));
        if let Some(slot) = self.interaction.hover.element.filter(is_in_reach).filter(|_| by.is_finite()) {
            _ = self.scroll_text(slot, by) || self.scroll_around(slot, by);
        }
        is_ours
    }

    fn notices_mouse(&self, slot: Slot) -> bool {
        let has = self.tree.links[slot].has;
        has.contains(Has::TOOLTIP)
            || (has.contains(Has::STATES) && self.control_of(slot) == slot)
            || self.interaction.handlers.notices_mouse(&self.tree.names[slot])
    }

    /// The topmost element at `position` that takes presses or notices the mouse.
    pub(super) fn hit_passive(&mut self, position: Vec2) -> Option<Slot> {
        self.topmost(position, |ui, slot| ui.takes_presses(slot) || ui.notices_mouse(slot))
    }

    /// Elements move under a still mouse too, so each frame calls this.
    pub(in crate::ui) fn update_hover(&mut self) {
        self.lay_out();
        let old = self.interaction.hover;
        let found_for = (old.mouse, self.tree.reach_revision, self.stats.placed);
        if old.found_for != found_for {
            let element = old.mouse.and_then(|position| self.hit(position));
            let extras = &self.tree.extras;
            let may_differ =
                !extras.tooltip.is_empty() || !extras.states.is_empty() || self.interaction.handlers.has_hover;
            let passive = if may_differ { old.mouse.and_then(|position| self.hit_passive(position)) } else { element };
            let new = Hover { element, passive, found_for, ..old };
            self.interaction.hover = new;

            let pointer = Some((PointerId::Mouse, old.mouse.unwrap_or_default()));
            for (kind, of, other) in [(UiEventKind::Left, old, new), (UiEventKind::Entered, new, old)] {
                let slots = [of.element, of.passive.filter(|_| of.passive != of.element)];
                for slot in
                    slots.into_iter().flatten().filter(|slot| ![other.element, other.passive].contains(&Some(*slot)))
                {
                    self.announce(kind, slot, pointer);
                    self.touch_looks(slot);
                }
            }
        }
        self.update_tooltip();
    }

    pub(super) fn forget_hover(&mut self, slot: Slot) {
        if self.is_hovered(slot) {
            let hover = &mut self.interaction.hover;
            hover.element.take_if(|element| *element == slot);
            hover.passive.take_if(|element| *element == slot);
            let pointer = (PointerId::Mouse, hover.mouse.unwrap_or_default());
            self.announce(UiEventKind::Left, slot, Some(pointer));
        }
    }
}

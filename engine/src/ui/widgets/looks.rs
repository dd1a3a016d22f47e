//! Takes elements from one state's look to another's.

use crate::model::{Change, Has};
use crate::tree::{Drive, Slot, States};
use crate::{PartRole, UICheckbox, UIDropdown, UIStates, Ui};

impl Ui {
    fn has_own_state(&self, slot: Slot) -> bool {
        self.tree.is_control(slot) || self.tree.scrollbar_axis(slot).is_some()
    }

    /// The element whose state `slot` shows: the nearest control, or else itself.
    pub(in crate::ui) fn control_of(&self, slot: Slot) -> Slot {
        self.tree.links.ancestry(slot).find(|above| self.has_own_state(*above)).unwrap_or(slot)
    }

    /// For a control whose state may have changed.
    pub(in crate::ui) fn touch_looks(&mut self, control: impl Into<Option<Slot>>) {
        let extras = &self.tree.extras;
        let are_none = extras.states.is_empty()
            && extras.part.is_empty()
            && extras.text_field.is_empty()
            && extras.dropdown.is_empty();
        let Some(control) = control.into().filter(|_| !are_none) else { return };
        let (mut next, is_control) = (Some(control), self.has_own_state(control));
        while let Some(slot) = next {
            if self.tree.links[slot].has.intersects(Has::STATEFUL) {
                self.tree.stale_looks.mark(slot, Change::WIDGET);
            }
            next =
                self.tree.links.successor(slot, control, is_control && (slot == control || !self.has_own_state(slot)));
        }
    }

    fn states_of(&self, slot: Slot) -> States {
        let (control, drag) = (self.control_of(slot), self.widgets.drag.as_ref());
        let option = self.widgets.open.as_ref().zip(self.option_number(control));
        let is_selected = option.is_some_and(|(open, number)| {
            self.tree.get::<UIDropdown>(open.owner).is_some_and(|it| it.selected == number)
        });
        let is_lit = option.map(|(open, number)| open.highlighted == number);
        let is_editing =
            self.tree.links[control].has.contains(Has::TEXT_FIELD) && self.interaction.focus.current == Some(control);
        let states = [
            is_selected || self.tree.get::<UICheckbox>(control).is_some_and(|checkbox| checkbox.checked),
            self.layout.ringed == Some(control) || is_editing || is_lit == Some(true),
            self.accepts(control),
            is_lit.unwrap_or(drag.map_or(self.is_hovered(control), |drag| drag.over == Some(control))),
            self.is_held(control) || drag.is_some_and(|drag| drag.source == control),
        ];
        let states: States =
            States::all().into_iter().zip(states).filter_map(|(state, is_on)| is_on.then_some(state)).collect();
        if self.tree.is_disabled(slot) { states & States::CHECKED | States::DISABLED } else { states }
    }

    #[inline]
    pub(in crate::ui) fn update_looks(&mut self) {
        if !self.tree.stale_looks.is_empty() {
            while let Some((slot, _)) = self.tree.stale_looks.pop() {
                self.update_look(slot);
            }
        }
    }

    fn update_look(&mut self, slot: Slot) {
        if !self.tree.links[slot].has.intersects(Has::STATEFUL) {
            return;
        }
        let (states, old) = (self.states_of(slot), self.tree.costume(slot).and_then(|costume| costume.states));
        self.tree.edit_costume(slot, |costume| costume.states = Some(states));
        // What comes into sight is already as it should be.
        let is_watched = self.layout.boxes.get(self.control_of(slot)).is_some_and(|placed| placed.shown);
        if self.step_look(slot, if old.is_some() && is_watched { 0.0 } else { f32::INFINITY }) {
            self.widgets.transitions.insert(slot);
        }
    }

    /// Returns whether it has further to go.
    fn step_look(&mut self, slot: Slot, seconds: f32) -> bool {
        let duration = self.tree.states(slot).map_or_else(|| UIStates::default().duration, |states| states.duration);
        let (step, mut is_moving, mut share) = (if duration > 0.0 { seconds / duration } else { 1.0 }, false, 0.0);
        self.tree.edit_costume(slot, |costume| {
            for (progress, state) in costume.progress.iter_mut().zip(States::all()) {
                let goal = f32::from(costume.states.unwrap_or_default().contains(state));
                *progress = goal.clamp(*progress - step, *progress + step);
                is_moving |= *progress != goal;
            }
            share = costume.checkedness();
        });
        let is_knob = |owner: Slot| self.tree.links[owner].has.contains(Has::CHECKBOX);
        if self.role(slot) == Some(PartRole::Thumb) && self.tree.owner_of_part(slot).is_some_and(is_knob) {
            self.tree.drive_part(slot, Some(Drive::Slide { axis: 0, share }));
        }
        is_moving
    }

    pub(super) fn advance_transitions(&mut self, seconds: f32) {
        let mut transitions = std::mem::take(&mut self.widgets.transitions);
        transitions.retain(|slot| self.step_look(*slot, seconds));
        self.widgets.transitions = transitions;
    }

    pub(in crate::ui) fn finish_transitions(&mut self) {
        self.advance_transitions(f32::INFINITY);
        self.lay_out();
    }
}

//! The style pass: takes elements from one state's look to another's.

use hudlight_core::component::ComponentMask;
use hudlight_core::model::UIStates;
use hudlight_core::widget::States;
use rustc_hash::FxHashSet;

use super::{InputPass, Interaction};
use crate::tree::Slot;

/// The elements that are between states.
#[derive(Default)]
pub(super) struct Transitions(FxHashSet<Slot>);

impl Transitions {
    #[inline]
    pub fn forget(&mut self, slot: Slot) {
        if !self.0.is_empty() {
            self.0.remove(&slot);
        }
    }
}

impl Interaction {
    pub fn has_transitions(&self) -> bool {
        !self.transitions.0.is_empty()
    }
}

impl InputPass<'_> {
    fn states_of(&self, slot: Slot) -> States {
        let (control, mut states) = (self.tree.control_of(slot), States::empty());
        let is_typed_in = self.tree.has(control, ComponentMask::TAKES_TEXT)
            && self.interaction.all_focused().any(|focused| focused == control);
        states.set(States::FOCUSED, self.layout.focus_rings().any(|(_, ringed)| ringed == control) || is_typed_in);
        states.set(States::HOVERED, self.interaction.is_hovered(control) && self.interaction.grab.is_none());
        states.set(States::HELD, self.layout.is_held(control));
        if let Some(style) = self.tree.widget_style(control) {
            states = (states | style.states_on) - style.states_off;
        }
        if self.tree.is_disabled(slot) { states & States::CHECKED | States::DISABLED } else { states }
    }

    /// Finds the states of the elements that were marked, and starts their transitions.
    pub fn update_states(&mut self) {
        profiling::scope!("style");
        while let Some((slot, _)) = self.tree.pop_states_dirty() {
            if !self.tree.is_stateful(slot) {
                continue;
            }
            let (states, old) = (self.states_of(slot), self.tree.style_override(slot).and_then(|style| style.states));
            self.tree.edit_style_override(slot, |style| style.states = Some(states));
            // What comes into sight is already as it should be.
            let is_watched = old.is_some() && self.layout.is_shown(self.tree, self.tree.control_of(slot));
            if self.step_transition(slot, if is_watched { 0.0 } else { f32::INFINITY }) {
                self.interaction.transitions.0.insert(slot);
            }
        }
    }

    /// Returns whether it has further to go.
    fn step_transition(&mut self, slot: Slot, seconds: f32) -> bool {
        let duration = self.tree.states(slot).map_or_else(|| UIStates::default().duration, |states| states.duration);
        let (step, mut is_moving) = (if duration > 0.0 { seconds / duration } else { 1.0 }, false);
        self.tree.edit_style_override(slot, |style| {
            for (progress, state) in style.progress.iter_mut().zip(States::all()) {
                let goal = f32::from(style.states.unwrap_or_default().contains(state));
                *progress = goal.clamp(*progress - step, *progress + step);
                is_moving |= *progress != goal;
            }
        });
        is_moving
    }

    pub fn advance_transitions(&mut self, seconds: f32) {
        let mut transitions = std::mem::take(&mut self.interaction.transitions);
        transitions.0.retain(|slot| self.step_transition(*slot, seconds));
        self.interaction.transitions = transitions;
    }
}

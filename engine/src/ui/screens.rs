//! The screen verbs. Each acts on every screen with the name, so that layout variants stay in step.

use super::world::Unwritten;
use super::{Needs, Target, Ui};
use crate::tree::Slot;
use crate::{Rect, UIScreen};

impl Ui {
    /// The fields of `target`, or of the first screen with that name.
    pub fn screen<'a>(&self, target: impl Into<Target<'a>>) -> Option<&UIScreen> {
        self.tree.screens.get(&self.first(target.into(), |slot| self.tree.links[slot].is_screen)?)
    }

    /// Changes any fields of a screen. Like every screen verb, it returns whether there was such a screen.
    pub fn edit_screen<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UIScreen)) -> bool {
        self.apply(target.into(), Needs::Screen, |ui, slot| ui.edit_screen_slot(slot, &mut edit))
    }

    fn edit_screen_slot(&mut self, slot: Slot, edit: impl FnOnce(&mut UIScreen)) -> bool {
        let Some(mut screen) = self.tree.screens.get(&slot).cloned() else { return false };
        edit(&mut screen);
        self.tree.set_screen(slot, Some(&screen), &mut self.problems);
        self.watch.unwritten.mark(slot, Unwritten::REST);
        true
    }

    /// Sets `visible`.
    pub fn show_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.edit_screen(target, |screen| screen.visible = true)
    }

    /// Clears `visible`.
    pub fn hide_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.edit_screen(target, |screen| screen.visible = false)
    }

    /// Sets `visible` to the opposite of the first such screen's.
    pub fn toggle_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let visible = self.screen(target).is_some_and(|first| !first.visible);
        self.edit_screen(target, |screen| screen.visible = visible)
    }

    /// Shows `target`, and hides every other screen that is not pinned. An unknown name does nothing.
    ///
    /// Only the screens in the view, or on the same [surface](crate::UISurface), take turns.
    pub fn switch_screen<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let Some(first) = self.first_for(target, Needs::Screen, |slot| self.tree.links[slot].is_screen) else {
            return false;
        };
        let surface = self.tree.surface_of(first);
        let to_hide: Vec<_> = self
            .tree
            .screens
            .iter()
            .filter(|(slot, screen)| screen.visible && !screen.pinned && self.tree.surface_of(**slot) == surface)
            .map(|(slot, _)| *slot)
            .collect();
        for slot in to_hide.into_iter().filter(|slot| Some(*slot) != surface) {
            self.edit_screen_slot(slot, |screen| screen.visible = false);
        }
        self.show_screen(target)
    }

    /// Whether such a screen is showing at the view's size.
    pub fn screen_visible<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.layout.resolve_screens(&mut self.tree);
        let is_showing = |slot: Slot| self.tree.links[slot].is_screen && self.layout.screens.state(Some(slot)).showing;
        self.slots(target.into()).into_iter().any(is_showing)
    }

    /// The UI scale of an element or screen, or of the first with that name whose screen is showing. Divide a position in
    /// the view by it to get an element's `x` and `y`.
    pub fn scale<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<f32> {
        self.layout.resolve_screens(&mut self.tree);
        let (target, state) = (target.into(), |slot| self.layout.screens.state(self.tree.links[slot].screen));
        let slot = self
            .first(target, |slot| state(slot).showing)
            .or_else(|| self.first_for(target, Needs::Nothing, |_| true))?;
        Some(state(slot).scale as f32)
    }

    /// The part of the view that the safe area and the showing screens' insets leave to the game, in CSS px.
    pub fn game_area(&mut self) -> Rect {
        self.layout.resolve_screens(&mut self.tree);
        let states = self.tree.screens.iter().map(|(slot, screen)| (self.layout.screens.state(Some(*slot)), screen));
        let showing = states.filter(|(state, _)| state.showing && state.surface.is_none());
        crate::game_area(showing.map(|(_, screen)| screen), &self.layout.view, self.layout.scaling)
    }
}

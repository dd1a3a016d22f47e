//! Keeps the focused field above a phone's keyboard. As in a browser, the UI slides up and is not laid out again.

use hudlight_core::geometry::Rect;

use super::InputPass;

/// Between the field and the keyboard, in CSS px.
const GAP: f32 = 8.0;

impl InputPass<'_> {
    /// `caret` is where that is in the view, if the player is in a text that takes typing.
    pub fn avoid_keyboard(&mut self, caret: Option<Rect>) {
        // What is under a finger stays there, or a tap on a button would miss as the keyboard went.
        if self.interaction.is_pressing() {
            return;
        }
        let offset =
            (caret.and_then(|caret| self.wanted_keyboard_offset(caret)).unwrap_or(0.0) * self.layout.view().dpr).ceil();
        // The field is measured where it has been lifted to, so rounding alone must not move it again.
        if (offset - self.layout.keyboard_offset()).abs() > 1.0
            || (offset == 0.0 && self.layout.keyboard_offset() != 0.0)
        {
            self.layout.set_keyboard_offset(self.tree, offset);
        }
    }

    fn wanted_keyboard_offset(&self, caret: Rect) -> Option<f32> {
        let (slot, view, height) = (self.interaction.editing?, self.layout.view(), self.interaction.keyboard_height);
        if self.tree.surface_of(slot).is_some() || self.tree.is_tied_to_world(slot) {
            return None;
        }
        let covered = self.layout.rect(self.tree, slot)?.max().y + GAP - (view.size.y - height);
        // Of a field that is taller than the room, the caret is what must show.
        let headroom = caret.y - view.safe_area.top - GAP;
        Some((covered.min(headroom) + self.layout.keyboard_offset() / view.dpr).clamp(0.0, height))
    }
}

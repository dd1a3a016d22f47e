//! Keeps the focused field above a phone's keyboard. As in a browser, the UI slides up and is not laid out again.

use crate::Ui;
use crate::model::Change;

/// Between the field and the keyboard, in CSS px.
const GAP: f32 = 8.0;

impl Ui {
    /// Says how much of the view's bottom a soft keyboard covers, in CSS px. The UI slides up as far as it must to keep the
    /// focused text field in sight. A negative or non-finite height is reported and refused.
    pub fn set_keyboard_height(&mut self, height: f32) {
        if !(0.0..=1e7).contains(&height) {
            return self.problems.error(None, format!("a keyboard's height must be 0 or more, and not {height}"));
        }
        self.widgets.keyboard_height = height;
    }

    #[inline]
    pub(super) fn clear_keyboard(&mut self) {
        // What is under a finger stays there, or a tap on a button would miss as the keyboard went.
        if (self.widgets.keyboard_height == 0.0 && self.layout.lift == 0.0) || self.interaction.is_pressing() {
            return;
        }
        let lift = (self.wanted_lift().unwrap_or(0.0) * self.layout.view.dpr).ceil();
        // The field is measured where it has been lifted to, so rounding alone must not move it again.
        if (lift - self.layout.lift).abs() > 1.0 || (lift == 0.0 && self.layout.lift != 0.0) {
            self.layout.lift = lift;
            self.tree.mark_all(Change::POSITION);
        }
    }

    fn wanted_lift(&self) -> Option<f32> {
        let (slot, view, height) = (self.widgets.editor.as_ref()?.slot, self.layout.view, self.widgets.keyboard_height);
        if self.tree.surface_of(slot).is_some() || self.tree.is_tied_to_world(slot) {
            return None;
        }
        let (field, caret) = (self.layout.rect(&self.tree, slot)?, self.text_input_now()?.caret);
        let covered = field.max().y + GAP - (view.size.y - height);
        // Of a field that is taller than the room, the caret is what must show.
        let headroom = caret.y - view.safe_area.top - GAP;
        Some((covered.min(headroom) + self.layout.lift / view.dpr).clamp(0.0, height))
    }
}

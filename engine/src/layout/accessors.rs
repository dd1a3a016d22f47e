//! What the rest of the engine may read of the layout, and the setters, which invalidate what depends on what they set.

use hudlight_core::component::Change;
use hudlight_core::view::View;
use hudlight_core::widget::Caret;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{InSight, Label, Layout, LayoutBox, Scaling, Screens};
use crate::tree::{Dirty, Slot, SlotVec, Tree};

/// What is laid out for.
impl Layout {
    /// A layout for the same view, scale and direction, with no boxes.
    pub fn blank_copy(&self) -> Self {
        Self { view: self.view, scaling: self.scaling, is_right_to_left: self.is_right_to_left, ..Self::default() }
    }

    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    #[inline]
    pub fn set_view(&mut self, tree: &mut Tree, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            tree.invalidate_screens();
        }
    }

    #[inline]
    pub fn scaling(&self) -> Scaling {
        self.scaling
    }

    pub fn set_reference_height(&mut self, tree: &mut Tree, height: f32) {
        self.scaling.reference_height = height;
        tree.invalidate_screens();
    }

    pub fn set_ui_size(&mut self, tree: &mut Tree, size: f32) {
        if std::mem::replace(&mut self.scaling.ui_size, size) != size {
            tree.invalidate_screens();
        }
    }

    /// Takes effect as elements are next laid out. A change of locale has them all laid out, since it changes the fonts.
    /// Returns whether that is a change.
    pub fn set_right_to_left(&mut self, is_right_to_left: bool) -> bool {
        std::mem::replace(&mut self.is_right_to_left, is_right_to_left) != is_right_to_left
    }

    pub fn keyboard_offset(&self) -> f32 {
        self.keyboard_offset
    }

    pub fn set_keyboard_offset(&mut self, tree: &mut Tree, offset: f32) {
        self.keyboard_offset = offset;
        tree.mark_all(Change::POSITION);
    }
}

/// The results.
impl Layout {
    #[inline]
    pub fn screens(&self) -> &Screens {
        &self.screens
    }

    /// Each element's box. The root's is the view. One that is not [laid out](Self::is_laid_out) is as it last was.
    #[inline]
    pub fn boxes(&self) -> &SlotVec<LayoutBox> {
        &self.boxes
    }

    /// Where an element is drawn, if it was in sight when that was last [found](Self::update_sight).
    #[inline]
    pub fn in_sight(&self, slot: Slot) -> Option<&InSight> {
        self.sight.get(slot)
    }

    /// Has all that is shown count as in sight. It is for a layout that has no boxes yet.
    pub fn disable_culling(&mut self) {
        self.sight.is_unlimited = true;
    }

    /// An element's text, shaped and broken into lines.
    #[inline]
    pub fn label(&self, slot: Slot) -> Option<&Label> {
        self.labels.get(slot)?.as_ref()
    }

    /// Drops all shaped text. The caller must have every element laid out again.
    pub fn forget_labels(&mut self) {
        self.labels = SlotVec::default();
    }

    /// The elements that have been as large as the view.
    #[inline]
    pub fn backdrops(&self) -> &FxHashSet<Slot> {
        &self.backdrops
    }

    /// Rises whenever a hit test may give another answer.
    #[inline]
    pub fn hit_revision(&self) -> u64 {
        self.hit_revision
    }

    /// For when a hit test may give another answer though no box has moved.
    #[inline]
    pub fn invalidate_hits(&mut self) {
        self.hit_revision += 1;
    }
}

/// What input has done that shows.
impl Layout {
    /// The element whose text the player is in, and what is drawn on that.
    #[inline]
    pub fn caret(&self) -> Option<&(Slot, Caret)> {
        self.caret.as_ref()
    }

    pub fn set_caret(&mut self, caret: Option<(Slot, Caret)>) {
        if caret != self.caret {
            let old = std::mem::replace(&mut self.caret, caret);
            for (slot, _) in old.iter().chain(&self.caret) {
                self.sight.paint_dirty.mark(*slot, Change::PAINT);
            }
        }
    }

    /// The elements that are held down, and for buttons their names, which `pressWith` refers to.
    #[inline]
    pub fn held(&self) -> &[(Slot, SmolStr)] {
        &self.held
    }

    pub fn set_held(&mut self, tree: &mut Tree, held: Vec<(Slot, SmolStr)>) {
        let released = std::mem::replace(&mut self.held, held);
        for (control, name) in released.iter().chain(&self.held) {
            tree.invalidate_press(*control, name);
        }
    }

    /// The controls that are drawn with a focus ring, each after the number of the player whose ring that is.
    #[inline]
    pub fn focus_rings(&self) -> impl Iterator<Item = (usize, Slot)> + use<> {
        self.focus_rings.into_iter().enumerate().filter_map(|(player, control)| Some((player, control?)))
    }

    /// For a new theme.
    pub fn repaint_focus_rings(&mut self) {
        for (_, control) in self.focus_rings() {
            self.sight.paint_dirty.mark(control, Change::PAINT);
        }
    }

    pub fn set_focus_ring(&mut self, tree: &mut Tree, player: u8, new: Option<Slot>) {
        let old = std::mem::replace(&mut self.focus_rings[usize::from(player)], new);
        if old != new {
            for slot in old.into_iter().chain(new) {
                self.sight.paint_dirty.mark(slot, Change::POSITION);
                tree.invalidate_states(slot);
            }
        }
    }
}

/// The work that layout leaves for later passes.
impl Layout {
    /// Has a scroll view's offset applied again. With `PAINT`, its size or its content's may have changed too.
    #[inline]
    pub fn mark_scroll_dirty(&mut self, view: Slot, change: Change) {
        self.scrolls_dirty.mark(view, change);
    }

    #[inline]
    pub fn pop_scroll_dirty(&mut self) -> Option<(Slot, Change)> {
        self.scrolls_dirty.pop()
    }

    /// The next element whose widgets wait to hear that it has been measured.
    #[inline]
    pub fn pop_resized(&mut self) -> Option<Slot> {
        self.resized.pop().map(|(slot, _)| slot)
    }

    /// How far the content of a scroll view is pulled past its end, in its own px.
    #[inline]
    pub fn overscroll(&self, view: Slot) -> glam::Vec2 {
        self.overscrolls.get(&view).copied().unwrap_or_default()
    }

    pub fn set_overscroll(&mut self, tree: &mut Tree, view: Slot, by: glam::Vec2) {
        if self.overscroll(view) != by {
            self.overscrolls.insert(view, by);
            self.overscrolls.retain(|_, by| *by != glam::Vec2::ZERO);
            tree.mark_layout_dirty(view, Change::POSITION);
        }
    }

    /// What painting has yet to see.
    #[inline]
    pub fn paint_dirty(&self) -> &Dirty {
        &self.sight.paint_dirty
    }

    #[inline]
    pub fn mark_paint_dirty(&mut self, slot: Slot, change: Change) {
        self.sight.paint_dirty.mark(slot, change);
    }

    #[inline]
    pub fn pop_paint_dirty(&mut self) -> Option<(Slot, Change)> {
        self.sight.paint_dirty.pop()
    }

    /// The slots of entities that have gone, whose quads painting has yet to drop.
    #[inline]
    pub fn removed(&self) -> &Dirty {
        &self.removed
    }

    #[inline]
    pub fn pop_removed(&mut self) -> Option<(Slot, Change)> {
        self.removed.pop()
    }
}

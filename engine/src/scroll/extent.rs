//! After layout: how far each view can go, and keeping it within that.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::{UIContainer, UIScroll};

use super::ScrollPass;
use crate::tree::{NodeFlags, Slot};

impl ScrollPass<'_> {
    /// In device pixels.
    fn content_size(&self, view: Slot) -> [f64; 2] {
        if self.tree.has(view, ComponentMask::VIRTUAL_SCROLL) {
            let height = self.scrolling.content_heights.get(&view).copied().unwrap_or(0.0);
            return [0.0, height * self.layout.density(self.tree, view)];
        }
        let (width, is_mirrored) =
            (self.layout.boxes()[view].size.x, self.layout.is_mirrored(self.tree, view, NodeFlags::MIRRORS));
        let extent = self.layout.extent(self.tree, view);
        let far =
            [if is_mirrored { f64::from(width - extent.left_edge) } else { extent.far_edges[0] }, extent.far_edges[1]];
        let context = self.layout.context(self.tree, view);
        let padding = self
            .tree
            .get::<UIContainer>(view)
            .map_or(Vec2::ZERO, |it| it.padding.far().map(|side| context.length(side)));
        [0, 1].map(|axis| far[axis].max(0.0) + f64::from(padding[axis]))
    }

    /// Keeps a view that was placed within its content. Returns whether its widgets should hear of it.
    pub fn settle(&mut self, view: Slot, is_resized: bool) -> bool {
        let Some(scroll) = self.tree.get::<UIScroll>(view) else { return false };
        if !self.layout.is_shown(self.tree, view) {
            self.scrolling.anchoring.forget(view);
            return true;
        }
        // Its content has yet to be placed, and what is there now may be too short to keep the offset.
        if self.tree.layout_dirty().peek(view).contains(Change::LAYOUT) {
            return false;
        }
        let (size, density, old) =
            (self.layout.boxes()[view].size, self.layout.density(self.tree, view), self.scrolling.range(view));
        let shift = self.anchor_shift(view);
        let mut offset = [scroll.x + shift[0], scroll.y + shift[1]];
        if is_resized {
            let (content, scrolls) = (self.content_size(view), [scroll.horizontal, scroll.vertical]);
            let spare = |axis: usize| {
                Some(content[axis] - f64::from(size[axis])).filter(|spare| scrolls[axis] && *spare >= 0.5)
            };
            let range = [0, 1].map(|axis| spare(axis).unwrap_or(0.0) / density);
            if scroll.stick_to_end && scroll.y >= old[1] - 1.0 {
                offset[1] = range[1];
            }
            if (range == [0.0; 2]) != (old == [0.0; 2]) {
                self.tree.invalidate_input_scope();
            }
            self.scrolling.ranges.insert(view, range);
        }
        offset = self.scroll_to(view, offset);
        if self.is_anchored(view) {
            self.scrolling.anchoring.note_settled(view, offset, density);
        } else {
            self.scrolling.anchoring.forget(view);
        }
        true
    }
}

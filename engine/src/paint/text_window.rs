//! Which part of a long text is painted: what is in sight, and enough around that for it to scroll a little.

use super::{PaintContext, Painter};
use crate::layout::{Bounds, InSight, Label};
use crate::tree::{NodeFlags, Slot};

/// A text with fewer bytes than this is painted whole.
const LONG_TEXT: usize = 256;
/// How much is painted on each side of what is in sight, as a share of that.
const MARGIN: f32 = 0.12;

/// The part of an element's ink that is in sight, and all of it.
fn seen_ink(cx: &PaintContext, slot: Slot, seen: &InSight) -> (Bounds, Bounds) {
    // The ink of an element that clips leaves out its label.
    let ink = if cx.tree.links()[slot].is(NodeFlags::CLIPS) { Bounds::ENDLESS } else { cx.layout.boxes()[slot].ink };
    (seen.visible_area().intersection(ink), ink)
}

impl Painter {
    /// Chooses what to paint of an element's label, in its box. `None` stands for all of it.
    #[inline]
    pub(super) fn choose_window(
        &mut self,
        cx: &PaintContext,
        slot: Slot,
        seen: &InSight,
        label: &Label,
    ) -> Option<Bounds> {
        (label.text.text().len() >= LONG_TEXT).then(|| {
            let (needed, ink) = seen_ink(cx, slot, seen);
            let window = needed.expanded(needed.size().abs() * MARGIN).intersection(ink);
            self.windows.insert(slot, window);
            window
        })
    }

    /// Whether what was painted covers what is in sight now, and not much more.
    pub(super) fn is_window_fitting(&self, cx: &PaintContext, slot: Slot, seen: &InSight) -> bool {
        let (needed, _) = seen_ink(cx, slot, seen);
        let fits = |window: &Bounds| {
            window.contains(needed) && window.size().cmple(needed.size() * (1.0 + 3.0 * MARGIN)).all()
        };
        self.windows.get(&slot).is_some_and(fits)
    }
}

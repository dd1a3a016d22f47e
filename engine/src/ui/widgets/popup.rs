//! What floats over the scene: a dropdown's list, a tooltip, and what is being dragged.

use glam::Vec2;
use smol_str::SmolStr;

use crate::model::{FIELD_EDGE, FIELD_FILL};
use crate::tree::{Drive, MAX_DEPTH, Slot, Traits};
use crate::{Element, Kind, UIBoxStyle, UINavigation, UINode, Ui};

/// Puts `text` in the first label of a copy of a template, or else in its root.
pub(super) fn fill_label(root: &mut Element, text: &SmolStr) {
    let mut is_done = false;
    for child in &mut root.children {
        child.for_each_mut(&mut |element| {
            let node = element.components.node.as_mut();
            if let Some(node) =
                node.filter(|node| !is_done && node.kind == Kind::Text && element.components.container.is_none())
            {
                (node.text, is_done) = (text.clone(), true);
            }
        });
    }
    if let Some(node) = root.components.node.as_mut().filter(|_| !is_done) {
        node.text = text.clone();
    }
}

/// The default box of a list or a tooltip.
pub(super) fn popup(node: UINode) -> Element {
    let node = node.bg(FIELD_FILL).opacity(1.0).shadow(4.0).shadow_blur(8.0).shadow_opacity(0.4);
    Element::new("", node).with(UIBoxStyle::default().border_width(1.0).border_color(FIELD_EDGE))
}

impl Ui {
    /// How much the elements that `slot` follows enlarge it.
    pub(super) fn zoom_around(&self, slot: Slot) -> Vec2 {
        self.tree.links[slot].container().map_or(Vec2::ONE, |outer| self.layout.zoom(&self.tree, outer))
    }

    /// Adds a popup that belongs to `owner`, and is scaled as it is.
    pub(super) fn float(&mut self, owner: Slot, mut element: Element) -> Option<Slot> {
        element.components.node.as_mut()?.visible = true;
        let has_room = self.tree.links[owner].depth + 8 < MAX_DEPTH;
        let element = element.with(UINavigation::default().focusable(false));
        has_room.then(|| self.spawn_under(owner, None, Traits::MADE | Traits::FLOATS, element).1)
    }

    /// Returns false if its owner is nowhere to be beside.
    pub(super) fn keep_beside(&mut self, owner: Slot, popup: Slot, is_tooltip: bool) -> bool {
        let bounds = self.layout.is_in_sight(&self.tree, owner).then(|| self.layout.bounds_in(&self.tree, owner, None));
        let bounds = bounds.filter(|bounds| bounds.max().is_finite());
        bounds.map(|bounds| self.tree.set_drive(popup, Some(Drive::Beside { bounds, is_tooltip }))).is_some()
    }
}

//! What widgets show over the scene: opening it, keeping it beside its owner, and closing it.

use hudlight_core::event::UiEventKind;
use hudlight_core::model::UINavigation;
use hudlight_core::widget::{Beside, PartPlacement, PopupKind};
use hudlight_core::{Element, MAX_DEPTH};

use super::{Document, WidgetId};
use crate::events::describe;
use crate::tree::{NodeFlags, PlacementOverride, Popup, Slot};

impl Document {
    pub(super) fn open_popup(
        &mut self,
        (owner, widget): WidgetId,
        mut element: Element,
        kind: PopupKind,
    ) -> Option<Slot> {
        element.components.node.as_mut()?.visible = true;
        if self.tree.links()[owner].depth + 8 >= MAX_DEPTH {
            return None;
        }
        if kind == PopupKind::Menu {
            self.tree.close_menu();
            self.input_pass().dismiss_interest();
        }
        // Its owner keeps focus, and works it from there.
        let element = element.with(UINavigation::default().focusable(false));
        let (_, slot) = self.spawn(owner, None, NodeFlags::GENERATED_ROOT | NodeFlags::POPUP, element);
        self.tree.open_popup(slot, kind, widget);
        if kind != PopupKind::Free {
            self.keep_beside(owner, slot, if kind == PopupKind::Hint { Beside::HINT } else { Beside::LIST });
        }
        Some(slot)
    }

    /// Keeps popups beside their owners, and has those closed whose owners are out of sight or out of reach.
    #[inline]
    pub(super) fn place_popups(&mut self) {
        for index in 0..self.tree.top_layer().popups().len() {
            let Popup { slot, kind, .. } = self.tree.top_layer().popups()[index];
            let owner = self.tree.links()[slot].parent;
            let stays = match kind {
                PopupKind::Menu => {
                    let is_covered =
                        self.tree.top_layer().modal().is_some_and(|modal| !self.tree.links().is_within(owner, modal));
                    !self.tree.is_disabled(owner) && !is_covered && self.keep_beside(owner, slot, Beside::LIST)
                }
                PopupKind::Hint => self.keep_beside(owner, slot, Beside::HINT),
                _ => self.layout.is_shown(&self.tree, owner),
            };
            if !stays {
                self.tree.close_popup(slot);
            }
        }
    }

    /// Returns false if its owner is nowhere to be beside. One that its owner has given a box or a side keeps that.
    fn keep_beside(&mut self, owner: Slot, popup: Slot, by_default: Beside) -> bool {
        let is_in_sight = self.layout.is_shown(&self.tree, owner) && self.layout.is_seen_by_camera(&self.tree, owner);
        let bounds = is_in_sight.then(|| self.layout.bounds_in(&self.tree, owner, None));
        let Some(bounds) = bounds.filter(|bounds| bounds.max().is_finite()) else { return false };
        let how = match self.tree.placement(popup) {
            Some(PlacementOverride::Part(PartPlacement::Exact(_))) => return true,
            Some(PlacementOverride::Beside { how, .. }) => how,
            _ => by_default,
        };
        self.tree.set_placement(popup, Some(PlacementOverride::Beside { bounds, how }));
        true
    }

    /// Destroys the popups that are closing, and tells their owners before anything else.
    #[inline]
    pub(super) fn close_popups(&mut self) {
        // An owner may answer by opening a menu, which closes another's, so this could go on for ever.
        for _ in 0..self.tree.top_layer().popups().len() {
            let closing = self.tree.top_layer().popups().iter().find(|popup| popup.is_closing);
            let Some(&Popup { slot, .. }) = closing else { return };
            let owner = self.tree.links()[slot].parent;
            let mut event = describe(&self.tree, &self.layout, UiEventKind::PopupClosed, owner, None);
            event.source = self.tree.entity(slot);
            self.destroy(slot);
            self.deliver(&mut event, &[], None);
        }
    }

    pub(super) fn remove_popups_of(&mut self, (owner, widget): WidgetId) {
        let is_its = |document: &Self, popup: &Popup| {
            popup.widget == widget && document.tree.links()[popup.slot].parent == owner
        };
        while let Some(&Popup { slot, .. }) = self.tree.top_layer().popups().iter().find(|popup| is_its(self, popup)) {
            self.destroy(slot);
        }
    }
}

//! What a player can get at: whatever shows, unless a modal screen or a backdrop is in the way.

use crate::model::Has;
use crate::tree::{OrderKey, Slot, Traits};
use crate::{Rect, UINavigation, Ui};

/// An element that swallows the presses meant for what is under it.
#[derive(PartialEq)]
struct Backdrop {
    slot: Slot,
    bounds: Rect,
    order: OrderKey,
}

#[derive(Default, PartialEq)]
pub struct Reach {
    pub modal: Option<Slot>,
    backdrops: Vec<Backdrop>,
}

impl Ui {
    /// The topmost of the modal screens that are showing.
    pub(in crate::ui) fn modal(&self) -> Option<Slot> {
        self.tree.top_layer.modals.last().copied()
    }

    /// A [`reach`](Self::reach) for moving focus, which also asks what [is covered](Self::is_covered).
    pub(in crate::ui) fn focus_reach(&mut self) -> Reach {
        self.layout.refresh_hits(&self.tree);
        self.reach()
    }

    pub(in crate::ui) fn reach(&self) -> Reach {
        let handled = self.interaction.handlers.names_taking_presses().flat_map(|name| self.tree.by_name.get(name));
        let fills_view = |slot: &Slot| self.layout.boxes[*slot].size.cmpge(self.layout.boxes[Slot::ROOT].size).all();
        let buttons =
            self.layout.backdrops.iter().copied().filter(|slot| self.tree.is_button(*slot) && fills_view(slot));
        let modal = self.modal();
        let backdrops = (handled.filter(|slot| !self.tree.is_control(*slot)).chain(buttons))
            .filter(|slot| !self.tree.links[*slot].is(Traits::CLICK_THROUGH))
            .filter(|slot| modal.is_none_or(|modal| self.tree.links.is_within(*slot, modal)))
            .filter_map(|slot| {
                Some(Backdrop { slot, bounds: self.layout.rect(&self.tree, slot)?, order: self.tree.paint_order(slot) })
            });
        Reach { modal, backdrops: backdrops.collect() }
    }

    pub(in crate::ui) fn is_reachable(&self, reach: &Reach, slot: Slot) -> bool {
        let links = &self.tree.links;
        if !self.layout.boxes[slot].shown || reach.modal.is_some_and(|modal| !links.is_within(slot, modal)) {
            return false;
        }
        let view = self.layout.view.rect();
        let Some(bounds) = (!reach.backdrops.is_empty()).then(|| self.layout.rect(&self.tree, slot)).flatten() else {
            return true;
        };
        !reach.backdrops.iter().any(|backdrop| {
            (backdrop.bounds.encloses(&bounds) || backdrop.bounds.encloses(&view))
                && !links.is_within(backdrop.slot, slot)
                && backdrop.order > self.tree.paint_order(slot)
        })
    }

    pub(in crate::ui) fn is_focusable(&self, reach: &Reach, slot: Slot) -> bool {
        let allows = |above| self.tree.get::<UINavigation>(above).is_none_or(|navigation| navigation.focusable);
        self.wants_focus(slot)
            && !self.tree.is_disabled(slot)
            && self.is_reachable(reach, slot)
            && self.layout.is_in_sight(&self.tree, slot)
            && (self.tree.extras.navigation.is_empty() || self.tree.links.ancestry(slot).all(allows))
    }

    /// Whether focus may land on `slot`. It costs a hit test, so ask it of the best candidates first.
    pub(super) fn can_take_focus(&self, reach: &Reach, slot: Slot) -> bool {
        self.is_focusable(reach, slot) && !self.is_covered(slot)
    }

    #[inline]
    fn wants_focus(&self, slot: Slot) -> bool {
        if let Some(carried) = self.carried_by_focus() {
            return slot == carried || self.accepts(slot);
        }
        let has = self.tree.links[slot].has;
        if self.tree.is_button(slot) || has.intersects(Has::INPUT | Has::DRAGGABLE) {
            return true;
        }
        // These stand aside for any control inside them.
        let may_stand_in =
            has.contains(Has::DROP_TARGET) || (has.contains(Has::SCROLL) && self.range(slot) != [0.0; 2]);
        let is_usable = |inner: Slot| {
            self.tree.is_control(inner) && self.layout.boxes[inner].shown && !self.tree.is_disabled(inner)
        };
        may_stand_in && !self.tree.links.subtree(slot).skip(1).any(is_usable)
    }

    /// The controls that can take focus unless they are covered, in scene order.
    pub(super) fn focusable<'a>(&'a self, reach: &'a Reach) -> impl Iterator<Item = Slot> + 'a {
        self.tree.links.subtree(reach.modal.unwrap_or(Slot::ROOT)).filter(|slot| self.is_focusable(reach, *slot))
    }
}

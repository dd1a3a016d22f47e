//! What a player can get at: whatever shows, unless a modal screen or a backdrop is in the way.

use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::model::UINavigation;
use hudlight_core::widget::States;

use super::InputQuery;
use crate::events::Kinds;
use crate::tree::{NodeFlags, OrderKey, Slot};

/// An element that swallows the presses meant for what is under it.
#[derive(PartialEq)]
struct Backdrop {
    slot: Slot,
    bounds: Rect,
    order: OrderKey,
}

/// What keeps the player from some of the UI.
#[derive(Default, PartialEq)]
pub(crate) struct InputScope {
    /// The modal screen, or the popover, that focus must stay in.
    pub modal: Option<Slot>,
    backdrops: Vec<Backdrop>,
}

impl InputScope {
    pub fn has_backdrops(&self) -> bool {
        !self.backdrops.is_empty()
    }
}

impl InputQuery<'_> {
    pub fn scope(&self) -> InputScope {
        let handled = self.subscriptions.names_with(Kinds::BLOCKING).flat_map(|name| self.tree.named(name));
        let fills_view =
            |slot: &Slot| self.layout.boxes()[*slot].size.cmpge(self.layout.boxes()[Slot::ROOT].size).all();
        let buttons = self
            .layout
            .backdrops()
            .iter()
            .copied()
            .filter(|slot| (self.tree.is_button(*slot) || self.listens_for_presses(*slot)) && fills_view(slot));
        let popover = self.tree.auto_popovers().rfind(|popover| self.layout.is_shown(self.tree, *popover));
        let modal = popover.or(self.tree.top_layer().modal());
        let backdrops = (handled.filter(|slot| !self.tree.is_control(*slot)).chain(buttons))
            .filter(|slot| !self.tree.links()[*slot].is(NodeFlags::CLICK_THROUGH))
            .filter(|slot| modal.is_none_or(|modal| self.tree.links().is_within(*slot, modal)))
            .filter_map(|slot| {
                Some(Backdrop { slot, bounds: self.layout.rect(self.tree, slot)?, order: self.tree.paint_order(slot) })
            });
        InputScope { modal, backdrops: backdrops.collect() }
    }

    pub fn is_reachable(&self, scope: &InputScope, slot: Slot) -> bool {
        let links = self.tree.links();
        if !self.layout.is_shown(self.tree, slot)
            || links[slot].is(NodeFlags::INERT)
            || scope.modal.is_some_and(|modal| !links.is_within(slot, modal))
        {
            return false;
        }
        let view = self.layout.view().rect();
        let Some(bounds) = (!scope.backdrops.is_empty()).then(|| self.layout.rect(self.tree, slot)).flatten() else {
            return true;
        };
        !scope.backdrops.iter().any(|backdrop| {
            (backdrop.bounds.encloses(&bounds) || backdrop.bounds.encloses(&view))
                && !links.is_within(backdrop.slot, slot)
                && backdrop.order > self.tree.paint_order(slot)
        })
    }

    /// Whether its own settings leave it to the player whose turn it is.
    pub(super) fn is_open_to_player(&self, slot: Slot) -> bool {
        let only = self.tree.get::<UINavigation>(slot).and_then(|navigation| navigation.player);
        only.is_none_or(|player| player == u32::from(self.interaction.player))
    }

    /// Whether the player whose turn it is could work it, with or without focus.
    pub fn is_usable(&self, scope: &InputScope, slot: Slot) -> bool {
        !self.tree.is_disabled(slot)
            && self.is_reachable(scope, slot)
            && self.tree.links().ancestry(slot).all(|above| self.is_open_to_player(above))
            && !self.is_covered(slot)
    }

    pub fn is_focusable(&self, scope: &InputScope, slot: Slot) -> bool {
        let allows =
            |above| self.tree.get::<UINavigation>(above).is_none_or(|it| it.focusable && self.is_open_to_player(above));
        self.wants_focus(slot)
            && !self.tree.is_disabled(slot)
            && self.is_reachable(scope, slot)
            && self.layout.is_seen_by_camera(self.tree, slot)
            && (!self.tree.has_any(ComponentMask::NAVIGATION) || self.tree.links().ancestry(slot).all(allows))
    }

    /// Whether focus may land on `slot`. It costs a hit test, so ask it of the best candidates first.
    pub fn can_take_focus(&self, scope: &InputScope, slot: Slot) -> bool {
        self.is_focusable(scope, slot) && !self.is_covered(slot)
    }

    #[inline]
    fn wants_focus(&self, slot: Slot) -> bool {
        if let Some(carried) = self.interaction.carried() {
            let accepts = self.tree.widget_style(slot).is_some_and(|style| style.states_on.contains(States::ACCEPTING));
            return slot == carried || accepts;
        }
        if self.tree.is_button(slot) || self.tree.has(slot, ComponentMask::FOCUSABLE) {
            return true;
        }
        // These stand aside for any control inside them.
        let may_stand_in = self.tree.has(slot, ComponentMask::FOCUSABLE_WHEN_EMPTY)
            || (self.tree.has(slot, ComponentMask::SCROLL) && self.scrolling.can_scroll(slot))
            || self.tree.get::<UINavigation>(slot).is_some_and(|_| self.listens_for_presses(slot));
        let is_usable = |inner: Slot| {
            self.tree.is_control(inner) && self.layout.is_shown(self.tree, inner) && !self.tree.is_disabled(inner)
        };
        may_stand_in && !self.tree.links().subtree(slot).skip(1).any(is_usable)
    }

    /// The controls that can take focus unless they are covered, in scene order.
    pub fn focusable(self, scope: &InputScope) -> impl Iterator<Item = Slot> {
        self.tree.links().subtree(scope.modal.unwrap_or(Slot::ROOT)).filter(move |slot| self.is_focusable(scope, *slot))
    }
}

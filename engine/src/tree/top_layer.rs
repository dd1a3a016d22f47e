//! What is drawn over the rest of the UI whatever its `z`, as in the DOM's top layer: popovers, modal screens, the focus ring and popups.

use hudlight_core::component::{Change, ComponentMask, ComponentType};
use hudlight_core::widget::{PopoverMode, PopupKind};
use rustc_hash::FxHashMap;

use super::order::sortable;
use super::{NodeFlags, OrderKey, Slot, Tree};

/// What the paint order of each tier starts with. All are above every `z`.
const POPOVER: u32 = u32::MAX - 4;
const MODAL: u32 = u32::MAX - 3;
const FOCUS_RING: u32 = u32::MAX - 2;
const POPUP: u32 = u32::MAX - 1;

/// An element that a widget shows over the UI. Its owner is its parent.
#[derive(Clone, Copy)]
pub(crate) struct Popup {
    pub slot: Slot,
    pub kind: PopupKind,
    /// The widget that opened it.
    pub widget: &'static ComponentType,
    /// Whether it is to be destroyed before the next layout.
    pub is_closing: bool,
}

#[derive(Default)]
pub(crate) struct TopLayer {
    pub(super) popups: Vec<Popup>,
    /// The modal screens that are showing, from the bottom up.
    pub(super) modals: Vec<Slot>,
    /// The topmost of those that is not leaving.
    blocking: Option<Slot>,
    /// When each screen was last opened: how often the layer had been stacked, and how many screens had been opened.
    opened: FxHashMap<Slot, (u64, u64)>,
    /// The [auto](PopoverMode::Auto) popovers that are open, from the bottom up.
    popovers: Vec<Slot>,
    /// The number of each popover's last opening. One that has closed keeps its place in paint order, for its exit.
    popover_openings: FxHashMap<Slot, u32>,
    stackings: u64,
    openings: u64,
}

impl TopLayer {
    #[inline]
    pub fn popups(&self) -> &[Popup] {
        &self.popups
    }

    /// The modal screens that are showing, from the bottom up.
    #[inline]
    pub fn modals(&self) -> &[Slot] {
        &self.modals
    }

    /// The modal screen that keeps input from all the rest.
    pub fn modal(&self) -> Option<Slot> {
        self.blocking
    }

    /// The popup that takes every press. There is at most one.
    pub fn menu(&self) -> Option<Slot> {
        self.popups.iter().find(|popup| popup.kind == PopupKind::Menu && !popup.is_closing).map(|popup| popup.slot)
    }

    pub(super) fn open(&mut self, screen: Slot) {
        self.openings += 1;
        self.opened.insert(screen, (self.stackings, self.openings));
    }

    pub(super) fn forget(&mut self, screen: Slot) {
        self.opened.remove(&screen);
        // Its slot may be another screen's by the time that the layer is next stacked.
        for modal in self.modals.iter_mut().chain(&mut self.blocking).filter(|modal| **modal == screen) {
            *modal = Slot::ROOT;
        }
    }
}

impl Tree {
    /// Puts an element that `widget` has spawned into the top layer.
    pub fn open_popup(&mut self, slot: Slot, kind: PopupKind, widget: &'static ComponentType) {
        self.top_layer.popups.push(Popup { slot, kind, widget, is_closing: false });
        if kind == PopupKind::Menu {
            self.note_for_sound(self.links[slot].parent, true, true);
        }
    }

    /// Puts a popover over the others, or with `None`, notes that it has closed.
    pub fn set_popover(&mut self, slot: Slot, mode: Option<PopoverMode>) {
        self.top_layer.popovers.retain(|other| *other != slot);
        self.top_layer.popovers.extend((mode == Some(PopoverMode::Auto)).then_some(slot));
        self.input_scope_revision += 1;
        if mode.is_some() {
            self.top_layer.openings += 1;
            self.top_layer.popover_openings.insert(slot, self.top_layer.openings as u32);
            self.layout_dirty.mark(slot, Change::ORDER | Change::POSITION);
        }
    }

    /// The open popovers that keep focus inside them, from the bottom up. Those under a modal screen are left out.
    pub fn auto_popovers(&self) -> impl DoubleEndedIterator<Item = Slot> {
        let modal = self.top_layer.modal();
        let open = self.top_layer.popovers.iter().copied();
        open.filter(move |slot| modal.is_none_or(|modal| self.links.is_within(*slot, modal)))
    }

    /// Has a popup destroyed before the next layout.
    pub fn close_popup(&mut self, slot: Slot) {
        for popup in self.top_layer.popups.iter_mut().filter(|popup| popup.slot == slot) {
            popup.is_closing = true;
        }
    }

    /// Has the open menu, if there is one, destroyed before the next layout.
    pub fn close_menu(&mut self) {
        for popup in self.top_layer.popups.iter_mut().filter(|popup| popup.kind == PopupKind::Menu) {
            popup.is_closing = true;
        }
    }

    /// Stacks the modal screens that are showing in the order that they were opened. Of those that were opened with no
    /// layout between, the one whose first element has the highest `z` is on top.
    pub fn stack_modals(&mut self, mut modals: Vec<Slot>) {
        self.top_layer.stackings += 1;
        modals.sort_by_cached_key(|&modal| {
            // A screen opens with the one that it is in.
            let openings = self.links.ancestry(modal).filter_map(|screen| self.top_layer.opened.get(&screen));
            let (stacking, opening) = openings.max().copied().unwrap_or_default();
            let z = self.links.subtree(modal).find_map(|slot| self.nodes[slot].as_ref()).map_or(0.0, |node| node.z);
            (stacking, sortable(z), opening, self.links.scene_order(modal))
        });
        self.top_layer.blocking = modals.iter().copied().rfind(|modal| !self.links[*modal].is(NodeFlags::INERT));
        let old = std::mem::replace(&mut self.top_layer.modals, modals);
        let kept = old.iter().zip(&self.top_layer.modals).take_while(|(old, new)| old == new).count();
        for &modal in old[kept..].iter().chain(&self.top_layer.modals[kept..]).filter(|modal| **modal != Slot::ROOT) {
            for slot in self.links.outermost(modal) {
                self.layout_dirty.mark(slot, Change::ORDER | Change::POSITION);
            }
        }
    }

    /// The dropdown's list, tooltip or drag ghost that `slot` is, or is in.
    #[inline]
    pub fn popup_around(&self, slot: Slot) -> Option<Slot> {
        let mut generated = self.links.ancestry(slot).take_while(|above| self.links[*above].is(NodeFlags::GENERATED));
        generated.find(|above| self.links[*above].is(NodeFlags::POPUP))
    }

    /// Puts the tier of `slot` before its `key`, if it is in the top layer.
    #[inline]
    pub(super) fn raise_to_top_layer(&self, slot: Slot, key: &mut OrderKey) {
        if self.popup_around(slot).is_some() {
            return key.insert(0, POPUP);
        }
        if self.has_had(ComponentMask::TOP_LAYER)
            && let Some(popover) = self.links.outward(slot).last().filter(|it| self.has(*it, ComponentMask::TOP_LAYER))
        {
            key.insert_many(0, [POPOVER, self.top_layer.popover_openings.get(&popover).copied().unwrap_or(0)]);
        }
        if let Some(rank) = self.modal_rank(slot) {
            key.insert_many(0, [MODAL, rank as u32]);
        }
    }

    /// The place among the modal screens of the nearest one that `slot` is in.
    #[inline]
    fn modal_rank(&self, slot: Slot) -> Option<usize> {
        if self.top_layer.modals.is_empty() {
            return None;
        }
        let above = |screen: &Slot| self.links[self.links[*screen].parent].screen;
        let mut screens = std::iter::successors(self.links[slot].screen, above);
        screens.find_map(|screen| self.top_layer.modals.iter().position(|modal| *modal == screen))
    }

    /// Whether an element is in a modal screen that its container is not in, and so is outside every clip around it.
    #[inline]
    pub fn escapes_clips(&self, slot: Slot) -> bool {
        let is_outside = |container: Slot| {
            self.links[container].screen != self.links[slot].screen
                && self.modal_rank(container) != self.modal_rank(slot)
        };
        !self.top_layer.modals.is_empty() && self.links[slot].container().is_some_and(is_outside)
    }

    /// The elements that clip `slot`, from the inside out. Nothing around a modal screen clips it.
    #[inline]
    pub fn clips_around(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let containers = self.links.containers(slot).take_while(move |_| self.links[slot].is(NodeFlags::CLIPPED));
        let clips = containers.filter(|outer| self.links[*outer].is(NodeFlags::CLIPS));
        clips.take_while(move |clip| self.modal_rank(*clip) == self.modal_rank(slot))
    }

    /// The place in paint order of a focus ring around `slot`.
    pub fn focus_ring_order(&self, slot: Slot) -> OrderKey {
        let mut key = self.surface_of(slot).map(Self::order_of_surface).unwrap_or_default();
        key.push(FOCUS_RING);
        key
    }
}

//! What an entity inherits from those above it, worked out once so that no stage has to walk up to ask.

use super::{Links, Slot, Tree};
use crate::model::{Change, Has};
use crate::{UIContainer, UIGroup, UILayoutItem};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        /// Its node's `followParent`.
        const ASKS_TO_FOLLOW = 1;
        /// Its node's `disabled`.
        const DISABLES = 1 << 1;
        /// It has no node of its own, and a blank one stands in.
        const IMPLIED = 1 << 2;
        /// The widget above it made it, so it is never saved.
        const MADE = 1 << 3;
        /// A popup: it is placed in the view, whatever is above it.
        const FLOATS = 1 << 4;
        /// It has a [`Costume`](super::Costume).
        const COSTUMED = 1 << 5;
        /// It has a [`Drive`](super::Drive).
        const DRIVEN = 1 << 6;

        /// Everything under it follows its parent.
        const ADOPTS = 1 << 7;
        /// Its container places it.
        const ITEM = 1 << 8;
        const SCROLLED = 1 << 9;
        const CLIPS = 1 << 10;
        /// A box around it clips.
        const CLIPPED = 1 << 11;
        const DISABLED = 1 << 12;
        /// In a right-to-left locale, its place and its label are mirrored.
        const MIRRORED = 1 << 13;
        /// And so are those of its children.
        const MIRRORS = 1 << 14;
        /// It is a bare group, whose box is only there to hold its children together.
        const BARE = 1 << 15;
        /// Only bare groups are between it and the view, so the safe area applies to it.
        const AT_EDGE = 1 << 16;
        /// It, or something above it, was made by a widget.
        const GENERATED = 1 << 17;
        /// It is a surface, or is under one.
        const ON_SURFACE = 1 << 18;
        const CLICK_THROUGH = 1 << 19;
    }
}

impl Traits {
    /// Those that are set on the entity itself. The rest are derived.
    const OWN: Self = Self::from_bits_retain(Self::ADOPTS.bits() - 1);
}

impl Links {
    #[inline]
    pub fn is(&self, any: Traits) -> bool {
        self.traits.intersects(any)
    }

    /// Whether its node alone decides its box and its look.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.has.intersects(Has::OF_UI) && self.traits.difference(Traits::ASKS_TO_FOLLOW).is_empty()
    }
}

impl Tree {
    /// For an entity whose parent is up to date.
    #[inline]
    pub(super) fn inherit(&mut self, slot: Slot) {
        let links = self.links[slot];
        let (above, outer) = (&self.links[links.parent], &self.links[links.element_above.unwrap_or(Slot::ROOT)]);
        if links.is_plain() && above.is_plain() && outer.is_plain() {
            self.links[slot].follows = links.is(Traits::ASKS_TO_FOLLOW);
            return;
        }

        let is_on_surface = above.is(Traits::ON_SURFACE) || links.has.contains(Has::SURFACE);
        let follows = links.is_node
            && !links.is(Traits::FLOATS)
            && !links.has.contains(Has::FOLLOW)
            && (!is_on_surface || links.element_above.is_some())
            && (links.is(Traits::ASKS_TO_FOLLOW)
                || links.has.intersects(Has::RECT_TRANSFORM | Has::PART)
                || above.is(Traits::ADOPTS)
                || outer.is(Traits::BARE));
        let outer = if follows { *outer } else { Links::default() };
        let is_placed_by_itself = links.has.intersects(Has::PART | Has::SAFE_AREA)
            || (links.is(Traits::MADE) && outer.has.contains(Has::LIST))
            || self.get::<UILayoutItem>(slot).is_some_and(|item| item.ignore);
        let mirrors = match self.get::<UIContainer>(slot) {
            Some(container) => container.mirror,
            None => above.is(Traits::MIRRORS) || links.has.contains(Has::LIST),
        };
        let derived = [
            (Traits::ON_SURFACE, is_on_surface),
            (Traits::GENERATED, above.is(Traits::GENERATED) || links.is(Traits::MADE)),
            (Traits::ADOPTS, above.is(Traits::ADOPTS) || links.has.intersects(Has::ARRANGES)),
            (Traits::ITEM, outer.has.contains(Has::CONTAINER) && !is_placed_by_itself),
            (Traits::SCROLLED, outer.has.intersects(Has::SCROLLS) && !is_placed_by_itself),
            (Traits::CLIPS, links.has.intersects(Has::SCROLLS) || self.get::<UIGroup>(slot).is_some_and(|it| it.clip)),
            (Traits::CLIPPED, outer.is(Traits::CLIPS | Traits::CLIPPED)),
            (
                Traits::CLICK_THROUGH,
                outer.is(Traits::CLICK_THROUGH) || self.get::<UIGroup>(slot).is_some_and(|it| it.click_through),
            ),
            // A tooltip that explains why its owner is disabled must be readable.
            (Traits::DISABLED, (above.is(Traits::DISABLED) && !links.is(Traits::FLOATS)) || links.is(Traits::DISABLES)),
            (Traits::MIRRORED, above.is(Traits::MIRRORS)),
            (Traits::MIRRORS, mirrors),
            (Traits::BARE, links.is(Traits::IMPLIED) && links.has & Has::NEEDS_BOX == Has::GROUP),
            (Traits::AT_EDGE, outer.is(Traits::BARE) && (outer.container().is_none() || outer.is(Traits::AT_EDGE))),
        ];
        let derived: Traits = derived.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).collect();
        (self.links[slot].traits, self.links[slot].follows) = (links.traits & Traits::OWN | derived, follows);
        if links.has.intersects(Has::STATEFUL) {
            self.stale_looks.mark(slot, Change::WIDGET);
        }
        self.touch_owners(slot);
    }

    /// Tells the container and the widget that `slot` belongs to that it has come, or is about to go.
    #[inline]
    pub(super) fn touch_owners(&mut self, slot: Slot) {
        let links = self.links[slot];
        if let Some(container) = links.container().filter(|_| links.is(Traits::ITEM | Traits::SCROLLED)) {
            self.dirty.mark(container, Change::LAYOUT);
        }
        self.invalidate_part_owners(slot);
        if links.has.contains(Has::PART)
            && let Some(owner) = self.owner_of_part(slot)
        {
            self.stale_widgets.mark(owner, Change::STRUCTURE);
        }
    }

    fn is_widget(&self, slot: Slot) -> bool {
        self.links[slot].has.intersects(Has::OWNS_PARTS)
    }

    pub(super) fn widget_above(&self, slot: Slot) -> Option<Slot> {
        self.links.ancestry(slot).skip(1).find(|above| self.is_widget(*above))
    }
}

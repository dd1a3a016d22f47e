//! What an entity inherits from those above it, worked out once so that no stage has to walk up to ask.

use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::{Flow, UIContainer, UIGroup, UILayoutItem};

use super::{Links, Slot, Tree};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct NodeFlags: u32 {
        /// Its node's `followParent`.
        const ASKS_TO_FOLLOW = 1;
        /// Its node's `disabled`.
        const DISABLES = 1 << 1;
        /// It has no node of its own, and a blank one stands in.
        const IMPLIED = 1 << 2;
        /// The widget above it made it, so it is never saved.
        const GENERATED_ROOT = 1 << 3;
        /// A popup: it is placed in the view, whatever is above it.
        const POPUP = 1 << 4;
        /// It has a [`StyleOverride`](super::StyleOverride).
        const HAS_STYLE_OVERRIDE = 1 << 5;
        /// It has a [`PlacementOverride`](super::PlacementOverride).
        const HAS_PLACEMENT = 1 << 6;
        /// It is a part that is pressed by itself, as a scrollbar's thumb is.
        const HANDLE = 1 << 20;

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
        /// It is an item that its container puts at its own anchor.
        const ANCHORED = 1 << 21;
        /// It is a container that does so.
        const ANCHORS = 1 << 22;
        /// A repeat made it for an item, so it is never saved.
        const REPEATED = 1 << 23;
        /// It is drawn only because its exit is not over.
        const LEAVING = 1 << 24;
        /// It has been destroyed, as far as the game can tell, and is leaving.
        const GOING = 1 << 25;
        /// It, or something above it, is leaving, so it takes no input.
        const INERT = 1 << 26;
    }
}

impl NodeFlags {
    /// The flags that are set on the entity itself. The rest are derived.
    const OWN: Self = Self::from_bits_retain(Self::ADOPTS.bits() - 1)
        .union(Self::HANDLE)
        .union(Self::REPEATED)
        .union(Self::LEAVING)
        .union(Self::GOING);

    /// With either, it is not among its parent's children, as the game sees them.
    pub const UNLISTED: Self = Self::GENERATED_ROOT.union(Self::GOING);
}

impl Links {
    #[inline]
    pub fn is(&self, any: NodeFlags) -> bool {
        self.flags.intersects(any)
    }

    /// Whether its node alone decides its box and its look.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.mask.intersects(ComponentMask::OF_UI)
            && self.flags.difference(NodeFlags::ASKS_TO_FOLLOW | NodeFlags::REPEATED).is_empty()
    }

    /// The container that places it or scrolls it, and so depends on its box.
    #[inline]
    pub fn arranged_by(&self) -> Option<Slot> {
        self.container().filter(|_| self.is(NodeFlags::ITEM | NodeFlags::SCROLLED))
    }
}

impl Tree {
    /// For an entity whose parent is up to date.
    #[inline]
    pub(super) fn inherit(&mut self, slot: Slot) {
        let links = &self.links[slot];
        let (above, outer) = (&self.links[links.parent], &self.links[links.element_above.unwrap_or(Slot::ROOT)]);
        if links.is_plain() && above.is_plain() && outer.is_plain() {
            self.links[slot].follows = self.links[slot].is(NodeFlags::ASKS_TO_FOLLOW);
            return;
        }

        let is_on_surface = above.is(NodeFlags::ON_SURFACE) || links.mask.contains(ComponentMask::SURFACE);
        let follows = links.is_node
            && !links.is(NodeFlags::POPUP)
            && !links.mask.intersects(ComponentMask::FOLLOW | ComponentMask::TOP_LAYER)
            && (!is_on_surface || links.element_above.is_some())
            && (links.is(NodeFlags::ASKS_TO_FOLLOW)
                || links.mask.intersects(ComponentMask::RECT_TRANSFORM | ComponentMask::PART)
                || above.is(NodeFlags::ADOPTS)
                || outer.is(NodeFlags::BARE));
        let outer = if follows { outer } else { &self.links[Slot::ROOT] };
        let is_placed_by_itself = links.mask.intersects(ComponentMask::PART | ComponentMask::SAFE_AREA)
            || (links.is(NodeFlags::GENERATED_ROOT) && outer.mask.contains(ComponentMask::VIRTUAL_SCROLL))
            || self.get::<UILayoutItem>(slot).is_some_and(|item| item.ignore);
        let container = self.get::<UIContainer>(slot);
        let mirrors = match container {
            Some(container) => container.mirror,
            None => above.is(NodeFlags::MIRRORS) || links.mask.contains(ComponentMask::VIRTUAL_SCROLL),
        };
        let is_item = outer.mask.contains(ComponentMask::CONTAINER) && !is_placed_by_itself;
        let flag = |flag: NodeFlags, is_set: bool| if is_set { flag } else { NodeFlags::empty() };
        let group = self.get::<UIGroup>(slot);
        let is_inert = above.is(NodeFlags::INERT) || links.is(NodeFlags::LEAVING);
        let derived = flag(NodeFlags::ON_SURFACE, is_on_surface)
            | flag(NodeFlags::INERT, is_inert)
            | flag(NodeFlags::GENERATED, above.is(NodeFlags::GENERATED) || links.is(NodeFlags::GENERATED_ROOT))
            | flag(NodeFlags::ADOPTS, above.is(NodeFlags::ADOPTS) || links.mask.intersects(ComponentMask::ARRANGES))
            | flag(NodeFlags::ITEM, is_item)
            | flag(NodeFlags::ANCHORED, is_item && outer.is(NodeFlags::ANCHORS))
            | flag(NodeFlags::ANCHORS, container.is_some_and(|container| container.layout == Flow::Absolute))
            | flag(NodeFlags::SCROLLED, outer.mask.intersects(ComponentMask::SCROLLS) && !is_placed_by_itself)
            | flag(
                NodeFlags::CLIPS,
                links.mask.intersects(ComponentMask::SCROLLS) || group.is_some_and(|it| it.clip || it.mask),
            )
            | flag(NodeFlags::CLIPPED, outer.is(NodeFlags::CLIPS | NodeFlags::CLIPPED))
            | flag(
                NodeFlags::CLICK_THROUGH,
                is_inert || outer.is(NodeFlags::CLICK_THROUGH) || group.is_some_and(|it| it.click_through),
            )
            | flag(NodeFlags::DISABLED, self.inherits_disabled(slot))
            | flag(NodeFlags::MIRRORED, above.is(NodeFlags::MIRRORS))
            | flag(NodeFlags::MIRRORS, mirrors)
            | flag(NodeFlags::BARE, links.is(NodeFlags::IMPLIED) && links.mask.is_only_grouping())
            | flag(
                NodeFlags::AT_EDGE,
                outer.is(NodeFlags::BARE) && (outer.container().is_none() || outer.is(NodeFlags::AT_EDGE)),
            );
        (self.links[slot].flags, self.links[slot].follows) = (links.flags & NodeFlags::OWN | derived, follows);
        if self.is_stateful(slot) {
            self.states_dirty.mark(slot, Change::WIDGET);
        }
        self.touch_widget(slot);
    }

    #[inline]
    fn inherits_disabled(&self, slot: Slot) -> bool {
        let links = &self.links[slot];
        links.is(NodeFlags::DISABLES)
            || (self.links[links.parent].is(NodeFlags::DISABLED) && !links.is(NodeFlags::POPUP))
    }

    /// For an element whose `disabled` has changed. No box depends on that.
    pub(super) fn refresh_disabled(&mut self, top: Slot) {
        let mut next = Some(top);
        while let Some(slot) = next {
            let has_changed = self.inherits_disabled(slot) != self.is_disabled(slot);
            if has_changed {
                self.links[slot].flags.toggle(NodeFlags::DISABLED);
                self.mark_access_dirty(slot, Change::TEXT);
                if self.is_stateful(slot) {
                    self.states_dirty.mark(slot, Change::WIDGET);
                }
                if self.has(slot, ComponentMask::WIDGET) {
                    self.widgets_dirty.mark(slot, Change::WIDGET);
                }
            }
            next = self.links.successor(slot, top, has_changed);
        }
        self.input_scope_revision += 1;
        self.mark_outermost(top, Change::POSITION);
    }

    /// Tells the container and the widget that `slot` belongs to that it has come, or is about to go.
    #[inline]
    pub(super) fn touch_owners(&mut self, slot: Slot) {
        if let Some(container) = self.links[slot].arranged_by() {
            self.layout_dirty.mark(container, Change::LAYOUT);
        }
        self.touch_widget(slot);
    }

    #[inline]
    pub(super) fn touch_widget(&mut self, slot: Slot) {
        self.invalidate_part_owners(slot);
        if self.has(slot, ComponentMask::PART)
            && let Some(owner) = self.owner_of_part(slot)
        {
            self.widgets_dirty.mark(owner, Change::STRUCTURE);
        }
    }

    fn is_widget(&self, slot: Slot) -> bool {
        self.links[slot].mask.intersects(ComponentMask::OWNS_PARTS)
    }

    pub(super) fn widget_above(&self, slot: Slot) -> Option<Slot> {
        self.links.ancestry(slot).skip(1).find(|above| self.is_widget(*above))
    }
}

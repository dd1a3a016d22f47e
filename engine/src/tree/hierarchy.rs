//! Parents, children and order.

use hudlight_core::MAX_DEPTH;
use hudlight_core::component::{Change, ComponentMask};
use smallvec::SmallVec;

use super::{NodeFlags, Slot, SlotVec, Tree};

/// An only child's rank, with as much room before it as after: a list that scrolls up adds rows at the front.
const MIDDLE_RANK: u32 = 1 << 31;
const ROOM_BETWEEN_RANKS: u32 = 1 << 12;

/// An entity's place in the tree. Others only ever get a shared reference or a copy, so only the tree writes these.
#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    pub parent: Slot,
    pub first_child: Option<Slot>,
    pub last_child: Option<Slot>,
    pub next: Option<Slot>,
    pub previous: Option<Slot>,
    /// Rises from one sibling to the next, and is never 0.
    rank: u32,
    /// The nearest screen, itself included.
    pub screen: Option<Slot>,
    /// The nearest element above.
    pub(super) element_above: Option<Slot>,
    pub mask: ComponentMask,
    pub flags: NodeFlags,
    pub depth: u16,
    pub is_node: bool,
    pub is_screen: bool,
    pub follows: bool,
}

impl Links {
    /// The element whose box this one is laid out in.
    pub fn container(&self) -> Option<Slot> {
        self.element_above.filter(|_| self.follows)
    }
}

/// Compares as its entities do in some order.
pub(crate) type OrderKey = SmallVec<[u32; 6]>;

impl SlotVec<Links> {
    /// The entity after `slot` in scene order, staying under `top`, and past the children of `slot` unless `descend`.
    #[inline]
    pub fn successor(&self, mut slot: Slot, top: Slot, descend: bool) -> Option<Slot> {
        if let Some(child) = self[slot].first_child.filter(|_| descend) {
            return Some(child);
        }
        while slot != top {
            if let Some(next) = self[slot].next {
                return Some(next);
            }
            slot = self[slot].parent;
        }
        None
    }

    /// `top`, then its descendants in scene order.
    pub fn subtree(&self, top: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(Some(top), move |&slot| self.successor(slot, top, true))
    }

    pub fn children(&self, parent: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(self[parent].first_child, |&child| self[child].next)
    }

    /// `slot`, then what is above it, short of the root.
    pub fn ancestry(&self, slot: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(Some(slot), |&slot| Some(self[slot].parent)).take_while(|&slot| slot != Slot::ROOT)
    }

    /// The elements whose boxes `slot` is laid out in, from the inside out.
    pub fn containers(&self, slot: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(self[slot].container(), |&slot| self[slot].container())
    }

    /// `slot`, and then its [containers](Self::containers).
    pub fn outward(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::once(slot).chain(self.containers(slot))
    }

    /// The elements that are laid out in the box of `container`.
    pub fn followers(&self, container: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        let next = move |&slot: &Slot| self.successor(slot, container, !self[slot].is_node);
        std::iter::successors(self[container].first_child, next).filter(|slot| self[*slot].follows)
    }

    pub fn is_within(&self, slot: Slot, top: Slot) -> bool {
        self.ancestry(slot).any(|above| above == top)
    }

    pub fn scene_order(&self, slot: Slot) -> OrderKey {
        let mut key: OrderKey = self.ancestry(slot).map(|slot| self[slot].rank).collect();
        key.reverse();
        key
    }
}

impl Tree {
    /// Its tier of the top layer if it is in that, and then from the view inward, each box's `z` and its scene order within
    /// the box around it.
    ///
    /// A 0 ends each box's part. It sorts below every rank, which puts what follows an element before the descendants
    /// that do not.
    pub fn paint_order(&self, slot: Slot) -> OrderKey {
        let (mut key, surface) = (OrderKey::new(), self.surface_of(slot));
        let mut next = Some(slot);
        while let Some(slot) = next {
            next = self.links[slot].container();
            key.extend(
                self.links.ancestry(slot).take_while(|&above| Some(above) != next).map(|slot| self.links[slot].rank),
            );
            key.push(sortable(self.nodes[slot].as_ref().map_or(0.0, |node| node.z)));
            key.extend(next.map(|_| 0));
        }
        key.reverse();
        self.raise_to_top_layer(slot, &mut key);
        if let Some(surface) = surface {
            key.insert_many(0, Self::order_of_surface(surface));
        }
        key
    }

    /// What the paint order of all that is on a surface starts with. It is below every `z`, since the view is in front.
    pub fn order_of_surface(surface: Slot) -> OrderKey {
        OrderKey::from_slice(&[0, surface.index() as u32])
    }

    /// Whether `slot` can go under `parent` without a cycle, or a hierarchy that is too deep.
    pub fn can_move(&self, slot: Slot, parent: Slot) -> bool {
        let deepest = self.links.subtree(slot).map(|below| self.links[below].depth).max().unwrap_or(0);
        let depth = self.links[parent].depth + 1 + (deepest - self.links[slot].depth);
        depth <= MAX_DEPTH && !self.links.is_within(parent, slot)
    }

    /// Makes `slot` a child of `parent`: the one before `sibling`, or the last.
    pub fn move_to(&mut self, slot: Slot, parent: Slot, sibling: Option<Slot>) {
        for below in self.links.subtree(slot).collect::<Vec<_>>() {
            self.touch_owners(below);
        }
        self.detach(slot);
        self.attach(slot, parent, sibling);
    }

    pub(super) fn attach(&mut self, slot: Slot, parent: Slot, next: Option<Slot>) {
        let previous = next.map_or(self.links[parent].last_child, |next| self.links[next].previous);
        self.links[slot].parent = parent;
        self.join(parent, previous, Some(slot));
        self.join(parent, Some(slot), next);

        let rank = match (previous, next) {
            (Some(previous), _) => self.links[previous].rank.checked_add(1),
            (None, Some(next)) => Some(self.links[next].rank - 1).filter(|rank| *rank > 0),
            (None, None) => Some(MIDDLE_RANK),
        };
        let Some(rank) = rank else { return self.rank_from(self.links[parent].first_child, MIDDLE_RANK) };
        self.links[slot].rank = rank;
        self.refresh_subtree(slot);
        if next.is_some_and(|next| self.links[next].rank <= rank) {
            // With room for more to go in here, as a list's rows do.
            match rank.checked_add(ROOM_BETWEEN_RANKS).filter(|rank| *rank < MIDDLE_RANK + MIDDLE_RANK / 2) {
                Some(rank) => self.rank_from(next, rank),
                None => self.rank_from(self.links[parent].first_child, MIDDLE_RANK),
            }
        }
    }

    pub(super) fn detach(&mut self, slot: Slot) {
        // It may be what something follows.
        self.space_dirty |= self.has_any(ComponentMask::FOLLOW);
        self.touch_owners(slot);
        self.rebind_animators_above(slot);
        let Links { parent, previous, next, .. } = self.links[slot];
        self.join(parent, previous, next);
    }

    fn join(&mut self, parent: Slot, left: Option<Slot>, right: Option<Slot>) {
        self.mark_access_dirty(parent, Change::STRUCTURE);
        match left {
            Some(left) => self.links[left].next = right,
            None => self.links[parent].first_child = right,
        }
        match right {
            Some(right) => self.links[right].previous = left,
            None => self.links[parent].last_child = left,
        }
    }

    /// Ranks a child and those after it.
    fn rank_from(&mut self, first: Option<Slot>, rank: u32) {
        let children: Vec<_> = std::iter::successors(first, |child| self.links[*child].next).collect();
        for (rank, child) in (rank..).zip(children) {
            self.links[child].rank = rank;
            self.refresh_subtree(child);
        }
    }

    /// Derives again what `top` and its descendants inherit, after something above them changed.
    pub(super) fn refresh_subtree(&mut self, top: Slot) {
        self.rebind_animators_above(top);
        let mut next = Some(top);
        while let Some(slot) = next {
            let parent = self.links[slot].parent;
            let above = self.links[parent];
            let links = &mut self.links[slot];
            links.depth = above.depth + 1;
            links.screen = if links.is_screen { Some(slot) } else { above.screen };
            links.element_above = if above.is_node { Some(parent) } else { above.element_above };
            if links.mask.intersects(ComponentMask::SPATIAL) {
                links.element_above.take_if(|_| links.mask.contains(ComponentMask::SURFACE));
                self.screens_dirty |= links.mask.contains(ComponentMask::CANVAS);
                self.moved.mark(slot, Change::POSITION);
            }
            self.screens_dirty |= links.is_screen;
            self.inherit(slot);
            self.layout_dirty.mark(slot, Change::LAYOUT | Change::ORDER);
            self.mark_access_dirty(slot, Change::ORDER);
            if slot != top && self.animators.contains_key(&slot) {
                self.animators_dirty.insert(slot);
            }
            next = self.links.successor(slot, top, true);
        }
    }

    pub(super) fn rebind_animators_above(&mut self, slot: Slot) {
        if !self.animators.is_empty() {
            self.animators_dirty.extend(self.links.ancestry(slot).filter(|above| self.animators.contains_key(above)));
        }
    }
}

/// An integer that orders as `value` does.
pub(super) fn sortable(value: f32) -> u32 {
    // Adding zero makes -0 equal to 0.
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}

//! Parents and children.

use hudlight_core::MAX_DEPTH;
use hudlight_core::component::{Change, ComponentMask};

use super::{NodeFlags, Slot, SlotVec, Tree};

/// An entity's place in the tree. Others only ever get a shared reference or a copy, so only the tree writes these.
#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    pub parent: Slot,
    pub first_child: Option<Slot>,
    pub last_child: Option<Slot>,
    pub next: Option<Slot>,
    pub previous: Option<Slot>,
    /// Rises from one sibling to the next, and is never 0.
    pub(super) rank: u32,
    /// The nearest screen, itself included.
    pub screen: Option<Slot>,
    /// The nearest element above.
    pub element_above: Option<Slot>,
    pub mask: ComponentMask,
    pub flags: NodeFlags,
    pub depth: u16,
    pub is_node: bool,
    pub is_screen: bool,
    pub follows: bool,
    /// Whether anything under it has ever been out of its box: an element that does not follow, a screen, or something in
    /// the world. If not, what is done to its box is done to all that is under it.
    pub(super) holds_detached: bool,
    /// Whether it was made from a template.
    pub(super) is_instance: bool,
}

impl Links {
    /// The element whose box this one is laid out in.
    pub fn container(&self) -> Option<Slot> {
        self.element_above.filter(|_| self.follows)
    }

    fn is_detached(&self) -> bool {
        (self.is_node && !self.follows) || self.is_screen || self.mask.intersects(ComponentMask::SPATIAL)
    }

    /// All that it inherits which its box depends on.
    fn layout_inputs(&self) -> (Option<Slot>, Option<Slot>, NodeFlags) {
        let of_input = NodeFlags::DISABLED | NodeFlags::CLICK_THROUGH | NodeFlags::INERT;
        (self.container(), self.screen, self.flags - of_input)
    }
}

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

    /// The entity before `slot` in scene order, staying under `top`.
    pub fn predecessor(&self, slot: Slot, top: Slot) -> Option<Slot> {
        (slot != top).then(|| self[slot].previous.map_or(self[slot].parent, |previous| self.last_descendant(previous)))
    }

    /// The last in scene order at or under `top`.
    pub fn last_descendant(&self, top: Slot) -> Slot {
        std::iter::successors(Some(top), |slot| self[*slot].last_child).last().unwrap_or(top)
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
        std::iter::successors(self.next_follower(container, container), move |&slot| {
            self.next_follower(container, slot)
        })
    }

    /// The entities that [`followers`](Self::followers) goes through, whether or not they follow `container`.
    pub fn would_be_followers(&self, container: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(self[container].first_child, move |&slot| {
            self.successor(slot, container, !self[slot].is_node)
        })
    }

    /// The [follower](Self::followers) of `container` that comes after `slot`. After `container` itself comes the first.
    #[inline]
    pub fn next_follower(&self, container: Slot, mut slot: Slot) -> Option<Slot> {
        loop {
            slot = self.successor(slot, container, slot == container || !self[slot].is_node)?;
            if self[slot].follows {
                return Some(slot);
            }
        }
    }

    /// The [follower](Self::followers) of `container` that comes before `slot`.
    pub fn previous_follower(&self, container: Slot, mut slot: Slot) -> Option<Slot> {
        loop {
            if let Some(previous) = self[slot].previous {
                let inside = |&outer: &Slot| self[outer].last_child.filter(|_| !self[outer].is_node);
                slot = std::iter::successors(Some(previous), inside).last()?;
            } else {
                slot = Some(self[slot].parent).filter(|parent| *parent != container)?;
            }
            if self[slot].follows {
                return Some(slot);
            }
        }
    }

    /// The elements at or under `top` that follow no other of those. Each of the rest is in the box of one of these.
    pub fn outermost(&self, top: Slot) -> impl Iterator<Item = Slot> + use<'_> {
        let next = move |&slot: &Slot| self.successor(slot, top, !self[slot].is_node || self[slot].holds_detached);
        let is_outside = move |container: Slot| self[container].depth < self[top].depth;
        std::iter::successors(Some(top), next)
            .filter(move |&slot| self[slot].is_node && self[slot].container().is_none_or(is_outside))
    }

    /// Whether `slot` is `top`, or is under it.
    pub fn is_within(&self, slot: Slot, top: Slot) -> bool {
        top == Slot::ROOT || self.ancestry(slot).any(|above| above == top)
    }
}

impl Tree {
    /// Whether `slot` can go under `parent` without a cycle, or a hierarchy that is too deep.
    pub fn can_move(&self, slot: Slot, parent: Slot) -> bool {
        let descent = (self.links[parent].depth + 1).saturating_sub(self.links[slot].depth);
        let fits = |below: Slot| self.links[below].depth + descent <= MAX_DEPTH;
        descent == 0 || (self.links.subtree(slot).all(fits) && !self.links.is_within(parent, slot))
    }

    /// Makes `slot` a child of `parent`: the one before `sibling`, or the last.
    pub fn move_to(&mut self, slot: Slot, parent: Slot, sibling: Option<Slot>) {
        let old = self.links[slot];
        if old.parent == parent && old.next == sibling {
            return;
        }
        let is_only_reordered =
            old.parent == parent && !old.holds_detached && !old.is_screen && !self.has(slot, ComponentMask::SPATIAL);
        self.invalidate_part_order(slot);
        let mut next = Some(slot).filter(|_| self.has_had(ComponentMask::PART));
        while let Some(below) = next {
            self.touch_widget(below);
            next = self.links.successor(below, slot, !self.has(below, ComponentMask::OWNS_PARTS));
        }
        self.unsort_namesakes(slot);
        self.detach(slot);
        self.attach(slot, parent, sibling);
        if is_only_reordered {
            self.mark_access_dirty(slot, Change::ORDER);
        } else {
            self.refresh_subtree(slot);
        }
        self.sort_child(slot);
        self.sort_namesakes(slot);
        for outermost in self.links.outermost(slot) {
            self.layout_dirty.mark(outermost, Change::ORDER | Change::STRUCTURE);
            if let Some(container) = self.links[outermost].arranged_by() {
                self.layout_dirty.mark(container, Change::LAYOUT);
            }
        }
    }

    /// It has yet to inherit anything from its new parent.
    #[inline]
    pub(super) fn attach(&mut self, slot: Slot, parent: Slot, next: Option<Slot>) {
        let previous = next.map_or(self.links[parent].last_child, |next| self.links[next].previous);
        self.links[slot].parent = parent;
        self.join(parent, previous, Some(slot));
        self.join(parent, Some(slot), next);
        self.assign_rank(slot);
    }

    #[inline]
    pub(super) fn detach(&mut self, slot: Slot) {
        // It may be what something follows.
        self.space_dirty |= self.follows_by_name;
        self.touch_owners(slot);
        self.rebind_animators_above(slot);
        self.unsort_child(slot);
        let Links { parent, previous, next, .. } = self.links[slot];
        self.join(parent, previous, next);
    }

    #[inline]
    fn join(&mut self, parent: Slot, left: Option<Slot>, right: Option<Slot>) {
        self.mark_access_dirty(parent, Change::STRUCTURE);
        match left {
            Some(left) => self.links[left].next = right,
            None => self.links[parent].first_child = right,
        }
        match right {
            Some(right) => {
                self.links[right].previous = left;
                // A widget may be named by the label before it.
                self.mark_access_dirty(right, Change::TEXT);
            }
            None => self.links[parent].last_child = left,
        }
    }

    /// Derives again what `top` and its descendants inherit, after something above them changed. Of the descendants,
    /// only those that now inherit something else are laid out again.
    pub(super) fn refresh_subtree(&mut self, top: Slot) {
        self.rebind_animators_above(top);
        let mut next = Some(top);
        while let Some(slot) = next {
            let old @ Links { parent, .. } = self.links[slot];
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
            if links.mask.intersects(ComponentMask::OF_LOGIC) {
                self.logic_dirty.mark(slot, Change::STRUCTURE);
            }
            self.inherit(slot);
            let new = self.links[slot];
            if slot == top || old.layout_inputs() != new.layout_inputs() {
                self.layout_dirty.mark(slot, Change::LAYOUT | Change::ORDER | Change::STRUCTURE);
                for container in [old, new].iter().filter_map(Links::arranged_by) {
                    self.layout_dirty.mark(container, Change::LAYOUT);
                }
            } else if new.is_node && new.container().is_none() {
                self.layout_dirty.mark(slot, Change::ORDER);
            }
            if new.is_detached() || new.holds_detached {
                self.note_detached_under(parent);
            }
            self.mark_access_dirty(slot, Change::ORDER);
            if slot != top && self.animators.contains_key(&slot) {
                self.animators_dirty.insert(slot);
            }
            next = self.links.successor(slot, top, true);
        }
    }

    #[inline]
    fn note_detached_under(&mut self, mut slot: Slot) {
        while slot != Slot::ROOT && !std::mem::replace(&mut self.links[slot].holds_detached, true) {
            slot = self.links[slot].parent;
        }
    }

    #[inline]
    pub(super) fn rebind_animators_above(&mut self, slot: Slot) {
        if !self.animators.is_empty() {
            self.animators_dirty.extend(self.links.ancestry(slot).filter(|above| self.animators.contains_key(above)));
        }
    }
}

//! A sequence that keeps a summary of every stretch of itself, so that an edit, a prefix sum and a search each take
//! logarithmic time.
//!
//! It is a treap. Items have stable ids and links to their parents, because layout starts from an element and asks where it
//! is. Summaries are brought up to date in one go, so editing every item costs no more for each than editing one.

use std::num::NonZeroU32;
use std::ops::ControlFlow;

pub(super) trait Summary: Copy {
    const EMPTY: Self;

    /// The summary of this stretch followed by `next`.
    fn then(&self, next: &Self) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ItemId(NonZeroU32);

const LEFT: usize = 0;
const RIGHT: usize = 1;

struct Node<T, S> {
    parent: Option<ItemId>,
    children: [Option<ItemId>; 2],
    /// No child's is greater. These are pseudo-random, which keeps the tree shallow.
    priority: u32,
    /// Whether `total` is out of date. If so, that of each node above is too.
    is_stale: bool,
    is_edited: bool,
    /// `None` while the node is free.
    item: Option<T>,
    own: S,
    total: S,
}

pub(super) struct SumTree<T, S> {
    nodes: Vec<Node<T, S>>,
    free: Vec<ItemId>,
    root: Option<ItemId>,
    insertions: u32,
}

impl<T, S> Default for SumTree<T, S> {
    fn default() -> Self {
        Self { nodes: Vec::new(), free: Vec::new(), root: None, insertions: 0 }
    }
}

impl<T, S: Summary> SumTree<T, S> {
    #[inline]
    fn node(&self, id: ItemId) -> &Node<T, S> {
        &self.nodes[id.0.get() as usize - 1]
    }

    #[inline]
    fn node_mut(&mut self, id: ItemId) -> &mut Node<T, S> {
        &mut self.nodes[id.0.get() as usize - 1]
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// `None` if it has been removed.
    #[inline]
    pub fn get(&self, id: ItemId) -> Option<&T> {
        self.node(id).item.as_ref()
    }

    /// In no order.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, &T)> {
        let ids = (0..).map(|index| ItemId(NonZeroU32::MIN.saturating_add(index)));
        ids.zip(&self.nodes).filter_map(|(id, node)| Some((id, node.item.as_ref()?)))
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.free.clear();
        self.root = None;
    }

    /// With no `previous`, it goes first.
    pub fn insert_after(&mut self, previous: Option<ItemId>, item: T, own: S) -> ItemId {
        let (parent, side) = match (previous, previous.map_or(self.root, |id| self.node(id).children[RIGHT])) {
            (_, Some(after)) => (Some(self.extreme(after, LEFT)), LEFT),
            (previous, None) => (previous, RIGHT),
        };
        self.insertions = self.insertions.wrapping_add(1);
        let mixed = self.insertions.wrapping_mul(0x9e37_79b9);
        let priority = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
        let (children, item) = ([None; 2], Some(item));
        let node = Node { parent, children, priority, is_stale: false, is_edited: false, item, own, total: own };
        let id = self.free.pop().unwrap_or(ItemId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32)));
        match self.nodes.get_mut(id.0.get() as usize - 1) {
            Some(free) => *free = node,
            None => self.nodes.push(node),
        }
        self.set_child(parent, side, Some(id));
        self.touch(id);
        while self.node(id).parent.is_some_and(|parent| self.node(parent).priority < priority) {
            self.rotate_up(id);
        }
        id
    }

    /// Returns `None` if it was removed before.
    pub fn remove(&mut self, id: ItemId) -> Option<T> {
        let item = self.node_mut(id).item.take()?;
        self.touch(id);
        while let [Some(left), Some(right)] = self.node(id).children {
            let heir = if self.node(left).priority > self.node(right).priority { left } else { right };
            self.node_mut(heir).is_stale = true;
            self.rotate_up(heir);
        }
        let Node { parent, children: [left, right], .. } = *self.node(id);
        self.set_child(parent, self.side_of(id), left.or(right));
        self.free.push(id);
        Some(item)
    }

    /// Has the item's summary made again by the next [`refresh`](Self::refresh).
    #[inline]
    pub fn touch(&mut self, id: ItemId) {
        self.node_mut(id).is_edited = true;
        let mut next = Some(id);
        while let Some(node) = next.map(|id| self.node_mut(id)).filter(|node| !node.is_stale) {
            node.is_stale = true;
            next = node.parent;
        }
    }

    /// Brings the summaries up to date. `update` is called for each item that was inserted or touched.
    pub fn refresh(&mut self, mut update: impl FnMut(&T, &mut S)) {
        self.refresh_under(self.root, &mut update);
    }

    fn refresh_under(&mut self, top: Option<ItemId>, update: &mut impl FnMut(&T, &mut S)) {
        let Some(id) = top.filter(|id| self.node(*id).is_stale) else { return };
        let [left, right] = self.node(id).children;
        self.refresh_under(left, update);
        let node = self.node_mut(id);
        node.is_stale = false;
        if let Some(item) = node.item.as_ref().filter(|_| std::mem::take(&mut node.is_edited)) {
            update(item, &mut node.own);
        }
        let own = node.own;
        self.refresh_under(right, update);
        let total = left.map_or(own, |left| self.node(left).total.then(&own));
        self.node_mut(id).total = right.map_or(total, |right| total.then(&self.node(right).total));
    }

    /// As of the last [`refresh`](Self::refresh), as are [`before`](Self::before) and [`search`](Self::search).
    pub fn total(&self) -> S {
        self.root.map_or(S::EMPTY, |root| self.node(root).total)
    }

    /// Calls `add` with summaries that together cover what comes before an item, from the nearest back.
    #[inline]
    pub fn before(&self, mut id: ItemId, mut add: impl FnMut(&S)) {
        self.node(id).children[LEFT].inspect(|left| add(&self.node(*left).total));
        while let Some(parent) = self.node(id).parent {
            let node = self.node(parent);
            if node.children[RIGHT] == Some(id) {
                add(&node.own);
                node.children[LEFT].inspect(|left| add(&self.node(*left).total));
            }
            id = parent;
        }
    }

    /// Visits the items that are `wanted`, from the last to the first. That is asked of whole stretches too. It is given a
    /// cursor, which `advance` has taken from `start` over all that comes before.
    pub fn search<C: Copy>(
        &self,
        (start, advance): (C, impl Fn(C, &S) -> C),
        wanted: impl Fn(C, &S) -> bool,
        mut visit: impl FnMut(ItemId, &T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search_under(self.root, start, (&advance, &wanted), &mut visit)
    }

    fn search_under<C: Copy>(
        &self,
        mut top: Option<ItemId>,
        start: C,
        rules @ (advance, wanted): (&impl Fn(C, &S) -> C, &impl Fn(C, &S) -> bool),
        visit: &mut impl FnMut(ItemId, &T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while let Some(id) = top.filter(|id| wanted(start, &self.node(*id).total)) {
            let Node { children: [left, right], own, item, .. } = self.node(id);
            let at = left.map_or(start, |left| advance(start, &self.node(left).total));
            self.search_under(*right, advance(at, own), rules, visit)?;
            if let Some(item) = item.as_ref().filter(|_| wanted(at, own)) {
                visit(id, item)?;
            }
            top = *left;
        }
        ControlFlow::Continue(())
    }

    pub fn previous(&self, mut id: ItemId) -> Option<ItemId> {
        if let Some(left) = self.node(id).children[LEFT] {
            return Some(self.extreme(left, RIGHT));
        }
        while self.side_of(id) == LEFT {
            id = self.node(id).parent?;
        }
        self.node(id).parent
    }

    /// The last that passes `test`, where all that pass come before all that do not.
    pub fn last_where(&self, test: impl Fn(&T) -> bool) -> Option<ItemId> {
        let (mut next, mut last) = (self.root, None);
        while let Some(id) = next {
            let passes = self.get(id).is_some_and(&test);
            last = if passes { Some(id) } else { last };
            next = self.node(id).children[usize::from(passes)];
        }
        last
    }

    fn extreme(&self, mut id: ItemId, side: usize) -> ItemId {
        while let Some(child) = self.node(id).children[side] {
            id = child;
        }
        id
    }

    #[inline]
    fn side_of(&self, id: ItemId) -> usize {
        self.node(id).parent.is_some_and(|parent| self.node(parent).children[RIGHT] == Some(id)).into()
    }

    #[inline]
    fn set_child(&mut self, parent: Option<ItemId>, side: usize, child: Option<ItemId>) {
        match parent {
            Some(parent) => self.node_mut(parent).children[side] = child,
            None => self.root = child,
        }
        if let Some(child) = child {
            self.node_mut(child).parent = parent;
        }
    }

    /// Puts a node in its parent's place. Both must be stale.
    fn rotate_up(&mut self, id: ItemId) {
        let Some(parent) = self.node(id).parent else { return };
        let side = self.side_of(id);
        self.set_child(self.node(parent).parent, self.side_of(parent), Some(id));
        self.set_child(Some(parent), side, self.node(id).children[1 - side]);
        self.set_child(Some(id), 1 - side, Some(parent));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Summary for u32 {
        const EMPTY: Self = 0;

        fn then(&self, next: &Self) -> Self {
            self + next
        }
    }

    #[test]
    fn it_agrees_with_a_vec_through_any_edits() {
        let (mut tree, mut list) = (SumTree::<u32, u32>::default(), Vec::<(ItemId, u32)>::new());
        let mut seed = 1_u32;
        for step in 0..3_000 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let index = (seed >> 12) as usize % (list.len() + 1);
            if index < list.len() && seed >> 28 < 7 {
                let (id, value) = list.remove(index);
                assert_eq!((tree.remove(id), tree.remove(id)), (Some(value), None));
            } else {
                let previous = index.checked_sub(1).map(|before| list[before].0);
                list.insert(index, (tree.insert_after(previous, step % 9 + 1, 0), step % 9 + 1));
            }
            if step % 7 > 0 {
                continue;
            }
            tree.refresh(|value, own| *own = *value);
            let (mut sum, mut previous, mut around_fifty) = (0, None, Vec::new());
            for &(id, value) in &list {
                let mut before = 0;
                tree.before(id, |stretch| before += stretch);
                assert_eq!((before, tree.previous(id)), (sum, previous));
                around_fifty.extend((sum < 60 && sum + value > 40).then_some(id));
                (sum, previous) = (sum + value, Some(id));
            }
            assert_eq!((tree.total(), tree.len()), (sum, list.len()));
            let _ = tree.search(
                (0, |at, own| at + own),
                |at, own| at < 60 && at + own > 40,
                |id, _| {
                    assert_eq!(Some(id), around_fifty.pop());
                    ControlFlow::Continue(())
                },
            );
            assert_eq!(around_fifty, []);
        }
    }

    #[test]
    fn it_stays_shallow_as_items_are_appended() {
        let (mut tree, mut last) = (SumTree::<(), u32>::default(), None);
        (0..100_000).for_each(|_| last = Some(tree.insert_after(last, (), 1)));
        let depth = |id| std::iter::successors(Some(id), |id| tree.node(*id).parent).count();
        assert!(tree.items().all(|(id, ())| depth(id) < 60));
    }
}

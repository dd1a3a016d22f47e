//! Scroll anchoring: what the player is looking at stays put while things before it come, go or change size.

use std::ops::ControlFlow;

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Flow, UIContainer, UIScroll};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ScrollPass;
use crate::tree::{NodeFlags, Slot};

#[derive(Default)]
pub(super) struct Anchoring {
    /// Only those that are scrolled away from their start, since as in a browser, one at its start stays there.
    views: FxHashMap<Slot, View>,
    /// Entities that were moved in the hierarchy since the last layout. A view does not run after them.
    moved: FxHashSet<Slot>,
}

struct View {
    /// Where the player or the layout left it. If it is elsewhere now, the game has set it, and that holds.
    offset: [f64; 2],
    /// Device pixels to each of its own, when it was last laid out.
    density: f64,
    /// An element that was in sight before this layout, and its place in the content, in the view's own px.
    anchor: Option<(Slot, Vec2)>,
}

impl Anchoring {
    pub fn forget(&mut self, view: Slot) {
        self.views.remove(&view);
    }

    pub fn note_move(&mut self, slot: Slot) {
        if !self.views.is_empty() {
            self.moved.insert(slot);
        }
    }

    /// For a view that the player has scrolled.
    pub fn note_offset(&mut self, view: Slot, offset: [f64; 2]) {
        self.views.entry(view).and_modify(|view| view.offset = offset);
    }

    /// For a view that has been laid out and kept within its content.
    pub fn note_settled(&mut self, view: Slot, offset: [f64; 2], density: f64) {
        if offset == [0.0; 2] {
            self.forget(view);
        } else {
            self.views.insert(view, View { offset, density, anchor: None });
        }
    }
}

impl ScrollPass<'_> {
    /// The rows of a list are placed by their numbers, so none moves for another.
    pub fn is_anchored(&self, view: Slot) -> bool {
        !self.tree.has(view, ComponentMask::VIRTUAL_SCROLL)
    }

    /// Whether any view has been scrolled since the last layout, or starts scrolled. A frame that is never drawn must
    /// then be laid out, or the next change would be anchored to what was in sight before the scroll.
    #[inline]
    pub fn has_unsettled_offsets(&self) -> bool {
        let is_scrolled = |view: &Slot| {
            let settled = self.layout.boxes().get(*view).filter(|_| self.layout.is_shown(self.tree, *view));
            let Some(placed) = settled else { return self.tree.scroll_offset(*view) != [0.0; 2] };
            let pixels = Vec2::from(
                self.tree.scroll_offset(*view).map(|offset| (offset * self.layout.density(self.tree, *view)) as f32),
            );
            !pixels.abs_diff_eq(placed.scroll.abs(), 1.0)
        };
        let views = self.tree.with::<UIScroll>().map(|(view, _)| view).filter(|view| self.is_anchored(*view));
        let mut changed = views.filter(|view| !self.tree.layout_dirty().peek(*view).is_empty());
        !self.tree.layout_dirty().is_empty() && changed.any(|view| is_scrolled(&view))
    }

    /// Before a layout, while boxes are where the player last saw them, picks an anchor in each view whose content may move.
    #[inline]
    pub fn choose_anchors(&mut self) {
        if self.scrolling.anchoring.views.is_empty() || self.tree.layout_dirty().is_empty() {
            return;
        }
        let (links, views, mut changed) = (self.tree.links(), &self.scrolling.anchoring.views, FxHashSet::default());
        for (slot, change) in self.tree.layout_dirty().iter() {
            let is_scrolled = links[slot].is(NodeFlags::CLIPPED) || links[slot].mask.contains(ComponentMask::SCROLL);
            if is_scrolled && change.intersects(Change::TEXT | Change::LAYOUT | Change::VISIBILITY | Change::STRUCTURE)
            {
                let around = links.outward(slot).filter(|outer| links[*outer].mask.contains(ComponentMask::SCROLL));
                changed.extend(around.filter(|view| views.contains_key(view)));
                if changed.len() == views.len() {
                    break;
                }
            }
        }
        for view in changed {
            let Some(state) = self.scrolling.anchoring.views.get(&view) else { continue };
            let placed = &self.layout.boxes()[view];
            if state.anchor.is_some()
                || state.offset != self.tree.scroll_offset(view)
                || !self.layout.is_shown(self.tree, view)
            {
                continue;
            }
            let anchor = self.anchor_in(view, Rect::between(Vec2::ZERO, placed.size));
            let anchor = anchor.map(|slot| (slot, self.place_in_content(slot, view) / state.density as f32));
            self.scrolling.anchoring.views.entry(view).and_modify(|state| state.anchor = anchor);
            self.layout.mark_scroll_dirty(view, Change::POSITION);
        }
        self.scrolling.anchoring.moved.clear();
    }

    /// The first element in `container` that is in `sight` and is staying, or if it is only partly in sight, one inside it.
    /// `sight` is in the box of `container`.
    fn anchor_in(&self, container: Slot, sight: Rect) -> Option<Slot> {
        let is_view = self.tree.has(container, ComponentMask::SCROLL);
        let (links, mut followers) = (self.tree.links(), Vec::new());
        let _ = self.layout.search_followers(self.tree, (container, sight.into()), &mut |slot| {
            followers.extend((links[slot].container() == Some(container)).then_some(slot));
            ControlFlow::Continue(())
        });
        followers.sort_unstable_by(|one, other| links.compare(*one, *other));
        followers.into_iter().find_map(|slot| {
            let placed = Some(&self.layout.boxes()[slot]).filter(|placed| placed.is_scrolled || !is_view)?;
            let corner = self.layout.corner_in(slot, Some(container));
            let bounds = Rect::between(corner, corner + placed.size);
            let is_staying = || {
                self.tree.node(slot).is_some_and(|node| node.visible) && !self.scrolling.anchoring.moved.contains(&slot)
            };
            if !bounds.overlaps(&sight) || !is_staying() {
                return None;
            }
            let is_whole = self.is_in_flow(slot) && sight.encloses(&bounds);
            let may_descend = !is_whole && !self.tree.has(slot, ComponentMask::SCROLL);
            let inner = may_descend
                .then(|| self.anchor_in(slot, Rect::between(sight.min() - bounds.min(), sight.max() - bounds.min())));
            inner.flatten().or(self.is_in_flow(slot).then_some(slot))
        })
    }

    /// Whether a stack or a grid places it.
    fn is_in_flow(&self, slot: Slot) -> bool {
        let links = &self.tree.links()[slot];
        let container = links.container().and_then(|container| self.tree.get::<UIContainer>(container));
        links.is(NodeFlags::ITEM) && container.is_some_and(|container| container.layout != Flow::Absolute)
    }

    /// In device pixels. Only what stacks and grids decide counts, so that an element which slides or shakes moves alone.
    fn place_in_content(&self, slot: Slot, view: Slot) -> Vec2 {
        let path = self.tree.links().outward(slot).take_while(|outer| *outer != view);
        path.filter(|slot| self.is_in_flow(*slot)).map(|slot| self.layout.place_in_flow(slot)).sum()
    }

    /// How far the anchor of `view` has moved in the layout that has just run, in the view's own px.
    pub fn anchor_shift(&self, view: Slot) -> [f64; 2] {
        let anchor = self.scrolling.anchoring.views.get(&view).and_then(|state| state.anchor);
        let is_still_inside =
            |slot: Slot| self.layout.is_shown(self.tree, slot) && self.tree.links().is_within(slot, view);
        let Some((slot, before)) = anchor.filter(|(slot, _)| is_still_inside(*slot)) else { return [0.0; 2] };
        let density = self.layout.density(self.tree, view) as f32;
        let shift = self.place_in_content(slot, view) / density - before;
        // Less than this is rounding, as when the UI scale changes.
        shift.to_array().map(|shift| if (shift * density).abs() >= 0.5 { f64::from(shift) } else { 0.0 })
    }
}

//! Where keys and gamepads would take focus.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::input::Navigation;
use hudlight_core::model::UINavigation;
use legion::Entity;

use super::{InputQuery, InputScope};
use crate::tree::{NodeFlags, OrderKey, Slot, Target};

/// In CSS px: how far a move of focus looks before it looks everywhere.
const NEAR: f32 = 64.0;

/// Where a control was when it lost focus by going away, as with a browser's focus navigation starting point.
pub(super) struct StartingPoint {
    bounds: Rect,
    order: OrderKey,
    /// The entities that it was in, the nearest first.
    ancestors: Vec<Entity>,
    screen: Option<Entity>,
}

/// What a move of focus sets out from.
struct Origin {
    bounds: Rect,
    order: OrderKey,
    /// The focused control, or else the nearest entity around a starting point.
    slot: Slot,
    is_focused: bool,
}

impl InputQuery<'_> {
    pub(super) fn starting_point_at(&self, slot: Slot) -> StartingPoint {
        let links = self.tree.links();
        // A box that has been hidden still knows where it was.
        let last_place = || {
            let bounds = self.layout.bounds_in(self.tree, slot, None);
            Rect::between(bounds.min() / self.layout.view().dpr, bounds.max() / self.layout.view().dpr)
        };
        StartingPoint {
            bounds: self.layout.rect(self.tree, slot).unwrap_or_else(last_place),
            order: links.scene_order(slot),
            ancestors: links.ancestry(slot).skip(1).filter_map(|above| self.tree.entity(above)).collect(),
            screen: links[slot].screen.and_then(|screen| self.tree.entity(screen)),
        }
    }

    fn origin(&self, scope: &InputScope) -> Option<Origin> {
        let links = self.tree.links();
        if let Some(slot) = self.interaction.focus.current {
            let bounds = self.layout.rect(self.tree, slot)?;
            return Some(Origin { bounds, order: links.scene_order(slot), slot, is_focused: true });
        }
        self.interaction.focus.starting_points().find_map(|StartingPoint { bounds, order, ancestors, screen }| {
            let slot = ancestors.iter().find_map(|entity| self.tree.slot(*entity)).unwrap_or(Slot::ROOT);
            // Another screen starts afresh.
            let is_showing = |screen| self.layout.screens().state(Some(screen)).showing;
            let is_in_reach = screen.is_none_or(|screen| self.tree.slot(screen).is_some_and(is_showing))
                && scope.modal.is_none_or(|modal| links.is_within(slot, modal));
            is_in_reach.then(|| Origin { bounds: *bounds, order: order.clone(), slot, is_focused: false })
        })
    }

    /// The control that a direction, or the next or the previous, leads to.
    pub fn next_focus(&self, scope: &InputScope, navigation: Navigation) -> Option<Slot> {
        match navigation {
            Navigation::Up => self.toward(scope, Vec2::NEG_Y, |names| &names.up),
            Navigation::Down => self.toward(scope, Vec2::Y, |names| &names.down),
            Navigation::Left => self.toward(scope, Vec2::NEG_X, |names| &names.left),
            Navigation::Right => self.toward(scope, Vec2::X, |names| &names.right),
            other => self.in_order(scope, other == Navigation::Next),
        }
    }

    /// The topmost control within reach whose settings mark it, as for the back action to click.
    pub fn marked_control(&self, scope: &InputScope, is_marked: impl Fn(&UINavigation) -> bool) -> Option<Slot> {
        self.topmost_marked(is_marked, |slot| self.tree.is_control(slot) && self.is_usable(scope, slot))
    }

    pub fn first_to_focus(&self, scope: &InputScope, target: Target) -> Option<Slot> {
        let focusable = self.tree.slots(target).into_iter().filter(|slot| self.is_focusable(scope, *slot));
        self.best_uncovered(focusable, |slot| self.tree.links().scene_order(slot))
    }

    /// The one with the lowest `rank` among those of `candidates` that are not covered.
    pub fn best_uncovered<K: Ord>(
        &self,
        candidates: impl Iterator<Item = Slot>,
        rank: impl Fn(Slot) -> K,
    ) -> Option<Slot> {
        let ranked = candidates.enumerate().map(|(index, slot)| Reverse((rank(slot), index, slot)));
        let mut best_first: BinaryHeap<_> = ranked.collect();
        std::iter::from_fn(|| best_first.pop()).map(|Reverse((.., slot))| slot).find(|slot| !self.is_covered(*slot))
    }

    /// The topmost showing element whose settings mark it, among those that pass `test`, which may be costly.
    pub fn topmost_marked(
        &self,
        is_marked: impl Fn(&UINavigation) -> bool,
        test: impl Fn(Slot) -> bool,
    ) -> Option<Slot> {
        let marked = self
            .tree
            .with()
            .filter(|(slot, navigation)| is_marked(navigation) && self.layout.is_shown(self.tree, *slot));
        let mut topmost_first: BinaryHeap<_> = marked.map(|(slot, _)| (self.tree.paint_order(slot), slot)).collect();
        std::iter::from_fn(|| topmost_first.pop()).map(|(_, slot)| slot).find(|slot| test(*slot))
    }

    /// The topmost that is marked `autofocus`. The rows of a repeat all have their template's mark, so of those it is the first.
    pub fn autofocus(&self, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let (topmost, links) = (self.topmost_marked(|navigation| navigation.autofocus, &test)?, self.tree.links());
        let repeat_of =
            |slot| links.ancestry(slot).skip(1).filter(|it| self.tree.has(*it, ComponentMask::REPEAT)).last();
        let Some(repeat) = repeat_of(topmost) else { return Some(topmost) };
        let marked =
            self.tree.with::<UINavigation>().filter(|(_, navigation)| navigation.autofocus).map(|(slot, _)| slot);
        let in_rows = marked.filter(|slot| repeat_of(*slot) == Some(repeat) && self.layout.is_shown(self.tree, *slot));
        in_rows.filter(|slot| test(*slot)).min_by(|one, other| links.compare(*one, *other))
    }

    /// The bounds of a control that focus may move to: one that is in sight, or that the views which are `scrollable` can
    /// bring into it. One that is parked outside the view or a clip is not.
    fn bounds_in_reach(&self, slot: Slot, scrollable: impl Fn(Slot) -> bool) -> Option<Rect> {
        let own = self.layout.rect(self.tree, slot)?;
        let mut bounds = own;
        for clip in self.tree.clips_around(slot) {
            let outer = self.layout.rect(self.tree, clip)?;
            if self.tree.has(clip, ComponentMask::SCROLL | ComponentMask::REVEALS_FOCUS) && scrollable(clip) {
                bounds = outer;
            } else if !outer.overlaps(&bounds) {
                return None;
            }
        }
        bounds.overlaps(&self.layout.view().rect()).then_some(own)
    }

    /// For a view that has been scrolled by a page. If focus has gone out of sight, gives the first control that is wholly
    /// in the view, or with `is_last`, the last.
    pub fn focus_after_paging(&self, view: Slot, is_last: bool) -> Option<Slot> {
        let (scope, bounds) = (self.scope(), self.layout.rect(self.tree, view)?);
        let is_in_sight = |slot: &Slot| self.layout.rect(self.tree, *slot).is_some_and(|own| bounds.encloses(&own));
        self.interaction.focus.current.filter(|slot| !is_in_sight(slot))?;
        let (area, mut inside) = (self.layout.bounds_in(self.tree, view, None), vec![view]);
        let _ = self.layout.search_inside(self.tree, Some(view), area, &mut |slot| {
            inside.push(slot);
            ControlFlow::Continue(())
        });
        inside.sort_unstable_by(|one, other| self.tree.links().compare(*one, *other));
        let mut stops = inside.into_iter().filter(|slot| is_in_sight(slot) && self.can_take_focus(&scope, *slot));
        if is_last { stops.next_back() } else { stops.next() }
    }

    /// It wraps around at the ends.
    fn in_order(&self, scope: &InputScope, is_forward: bool) -> Option<Slot> {
        let can_stop = |slot: &Slot| self.bounds_in_reach(*slot, |_| true).is_some() && !self.is_covered(*slot);
        let (links, top) = (self.tree.links(), scope.modal.unwrap_or(Slot::ROOT));
        if let Some(current) = self.interaction.focus.current.filter(|slot| links.is_within(*slot, top)) {
            let step = |slot: &Slot| match is_forward {
                true => links.successor(*slot, top, true).or(Some(top)),
                false => Some(links.predecessor(*slot, top).unwrap_or_else(|| links.last_descendant(top))),
            };
            let others = std::iter::successors(step(&current), step).take_while(|slot| *slot != current);
            return others.chain([current]).filter(|slot| self.is_focusable(scope, *slot)).find(can_stop);
        }
        let mut stops: Vec<_> = self.focusable(scope).collect();
        if let Some(Origin { order, .. }) = self.origin(scope) {
            let before = stops.partition_point(|slot| links.scene_order(*slot) < order);
            stops.rotate_left(before);
        }
        if !is_forward {
            stops.reverse();
        }
        stops.into_iter().find(can_stop)
    }

    /// The elements under `top` that are within [`NEAR`] of a focused control, in scene order. `None` where they cannot be
    /// found by their boxes.
    fn elements_near(&self, origin: &Origin, top: Slot) -> Option<Vec<Slot>> {
        let (links, dpr) = (self.tree.links(), self.layout.view().dpr);
        let mut near = (origin.is_focused && !self.tree.has_any(ComponentMask::SURFACE)).then(Vec::new)?;
        let area = Rect::between((origin.bounds.min() - NEAR) * dpr, (origin.bounds.max() + NEAR) * dpr);
        // What the views around it have scrolled out of sight is in reach too.
        for outer in self.views_around(origin.slot).map(Some).chain([None]) {
            let _ = self.layout.search_inside(self.tree, outer, area, &mut |slot| {
                near.extend(links.is_within(slot, top).then_some(slot));
                ControlFlow::Continue(())
            });
        }
        near.sort_unstable_by(|one, other| links.compare(*one, *other));
        near.dedup();
        Some(near)
    }

    /// The boxes around `slot` that can move what they clip into sight, from the inside out.
    fn views_around(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let is_view = |outer: &Slot| self.tree.has(*outer, ComponentMask::SCROLL | ComponentMask::REVEALS_FOCUS);
        self.tree.links().outward(slot).filter(is_view).filter(|view| !self.tree.is_disabled(*view))
    }

    fn toward(&self, scope: &InputScope, direction: Vec2, name: impl Fn(&UINavigation) -> &str) -> Option<Slot> {
        let Some(origin) = self.origin(scope) else { return self.in_order(scope, true) };
        let current = origin.is_focused.then_some(origin.slot);
        let name = current.and_then(|slot| self.tree.get(slot)).map_or("", name);
        if let Some(named) = self.first_to_focus(scope, Target::Name(name)) {
            return Some(named);
        }

        let is_around = |view| self.tree.links().is_within(origin.slot, view);
        let nearest = |top: Slot, distance: &dyn Fn(Slot, Rect) -> Option<f32>| {
            let distance = |slot| distance(slot, self.bounds_in_reach(slot, is_around)?);
            let best_of = |slots: &mut dyn Iterator<Item = Slot>| {
                let others = slots.filter(|slot| Some(*slot) != current && self.is_focusable(scope, *slot));
                // The bits of floats that are not negative order as they do.
                self.best_uncovered(others.filter(|slot| distance(*slot).is_some()), |slot| {
                    distance(slot).map(f32::to_bits)
                })
            };
            // No control is nearer than the gap between the boxes, so one that is found near by is the nearest of all.
            let near = self.elements_near(&origin, top).and_then(|near| best_of(&mut near.into_iter()));
            let near = near.filter(|slot| distance(*slot).is_some_and(|distance| distance < NEAR));
            near.or_else(|| best_of(&mut self.tree.links().subtree(top)))
        };
        let ahead = |slot: Slot, bounds: Rect| {
            // A neighbour that has moved into the place of a control that has gone still lies the way that it came from.
            if current.is_none() && bounds.contains(origin.bounds.center()) {
                let is_mirrored = direction.x != 0.0 && self.layout.is_mirrored(self.tree, slot, NodeFlags::MIRRORED);
                let is_onward = (direction.element_sum() > 0.0) != is_mirrored;
                return (is_onward == (self.tree.links().scene_order(slot) >= origin.order)).then_some(0.0);
            }
            distance(origin.bounds, bounds, direction)
        };
        // What is scrolled out of sight lies under other things, and comes before them.
        let (axis, scope) = (usize::from(direction.x == 0.0), scope.modal.unwrap_or(Slot::ROOT));
        let can_move =
            |view: Slot| self.scrolling.range(view)[axis] > 0.0 || self.tree.has(view, ComponentMask::REVEALS_FOCUS);
        let views = self.views_around(origin.slot).filter(|view| Some(*view) != current && can_move(*view));
        let next = views.chain([scope]).find_map(|top| nearest(top, &ahead));
        if next.is_some() || current.is_some() {
            return next;
        }
        // With nothing that way, the player still needs somewhere to be.
        nearest(scope, &|_, bounds| Some(bounds.center().distance(origin.bounds.center())))
    }
}

/// How far `to` seems from `from` to a player who pushes in `direction`, or `None` if it does not lie that way.
fn distance(from: Rect, to: Rect, direction: Vec2) -> Option<f32> {
    let (along, across) = (direction.abs(), direction.perp().abs());
    let (offset, half_size) = (to.center() - from.center(), (to.max() - to.min()) / 2.0);
    let gap = (offset.abs() - half_size - (from.max() - from.min()) / 2.0).max(Vec2::ZERO);
    // A neighbour in a slightly uneven row is not below. Straying sideways counts for more than going far.
    (offset.dot(direction) >= half_size.dot(along))
        .then(|| gap.dot(along) + 4.0 * gap.dot(across) + offset.length() / 100.0)
}

//! Notices the elements that a container or a list has moved, so that they glide to their new places.

use std::ops::ControlFlow;

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::model::UITransition;
use hudlight_core::view::View;
use hudlight_core::widget::PartPlacement;
use legion::Entity;

use crate::layout::Layout;
use crate::tree::{NodeFlags, PlacementOverride, Slot, Tree};

#[derive(Default)]
pub(crate) struct Glides {
    /// Where each element that may glide was after the last layout, and in which box.
    places: Vec<(Entity, Option<Slot>, Vec2)>,
    view: View,
    hit_revision: u64,
}

/// Where its container or its list has put an element, in its own px, however far that is scrolled.
fn place(tree: &Tree, layout: &Layout, slot: Slot) -> Option<Vec2> {
    tree.get::<UITransition>(slot).filter(|settings| settings.glide && layout.is_shown(tree, slot))?;
    let links = &tree.links()[slot];
    let place = match tree.placement(slot) {
        Some(PlacementOverride::Part(PartPlacement::Exact(rect))) if tree.rows().number(slot).is_some() => {
            rect.min() + Vec2::new(0.0, tree.scroll_offset(links.parent)[1] as f32)
        }
        Some(PlacementOverride::Part(PartPlacement::At { corner, .. })) if tree.rows().number(slot).is_some() => {
            corner + Vec2::new(0.0, tree.scroll_offset(links.parent)[1] as f32)
        }
        _ if links.is(NodeFlags::ITEM) && !links.is(NodeFlags::ANCHORED) => {
            layout.place_in_flow(slot) / layout.density(tree, slot) as f32
        }
        _ => return None,
    };
    let place = place + if tree.rows().number(slot).is_some() { layout.overscroll(links.parent) } else { Vec2::ZERO };
    Some(if layout.is_mirrored(tree, slot, NodeFlags::MIRRORED) { place * Vec2::new(-1.0, 1.0) } else { place })
}

impl Glides {
    /// After a layout, starts a glide for each element that has moved. Returns whether any has.
    pub fn start(&mut self, tree: &mut Tree, layout: &Layout) -> bool {
        /// A list's rows are put on whole pixels as it scrolls.
        const MIN_DISTANCE: f32 = 1.1;
        if self.hit_revision == layout.hit_revision() || self.view != *layout.view() || tree.reduces_motion() {
            return false;
        }
        let mut has_moved = false;
        for (entity, container, old) in &mut self.places {
            let slot = tree.slot(*entity).filter(|slot| tree.links()[*slot].container() == *container);
            if let Some((slot, new)) = slot.and_then(|slot| Some((slot, place(tree, layout, slot)?)))
                && new.distance(*old) >= MIN_DISTANCE
            {
                tree.start_glide(slot, new - std::mem::replace(old, new));
                has_moved = true;
            }
        }
        has_moved
    }

    /// Remembers where things are. Of many, only those in sight can be seen to glide, so only those are looked at.
    pub fn record(&mut self, tree: &Tree, layout: &mut Layout) {
        const FEW: usize = 256;
        if std::mem::replace(&mut self.hit_revision, layout.hit_revision()) == layout.hit_revision() {
            return;
        }
        let is_few = tree.count(ComponentMask::TRANSITION) <= FEW;
        if !is_few {
            layout.refresh_hits(tree);
        }
        let layout = &*layout;
        self.view = *layout.view();
        self.places.clear();
        let mut record = |slot: Slot| {
            let found = tree.entity(slot).zip(place(tree, layout, slot));
            self.places.extend(found.map(|(entity, place)| (entity, tree.links()[slot].container(), place)));
            ControlFlow::Continue(())
        };
        if is_few {
            _ = tree.with::<UITransition>().try_for_each(|(slot, _)| record(slot));
        } else {
            _ = layout.search_inside(
                tree,
                None,
                Rect::between(Vec2::ZERO, self.view.size * self.view.dpr),
                &mut record,
            );
        }
    }
}

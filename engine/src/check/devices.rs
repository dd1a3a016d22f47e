//! Lays every screen out on common devices, to find what a player there could not see.

use std::collections::BTreeMap;

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::model::Kind;

use super::Checker;
use crate::document::Document;
use crate::layout::Device;
use crate::problem::Problems;
use crate::scene::reveal;
use crate::tree::{NodeFlags, Slot};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Outside,
    CutOff,
    UnderNotch,
}

impl Checker<'_> {
    pub(super) fn check_devices(&self, problems: &mut Problems) {
        let mut copy = self.document.blank_copy()();
        for mut element in self.document.tree.own_children(Slot::ROOT).map(|slot| self.document.snapshot(slot)) {
            reveal(&mut element);
            copy.spawn(Slot::ROOT, None, NodeFlags::empty(), element);
            copy.sync_widgets();
        }
        let moved = self.document.animations.moved_by_clips(&copy.tree);
        // A fresh tree's slots are in scene order.
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for device in Device::ALL {
            copy.layout.set_view(&mut copy.tree, device.view);
            copy.lay_out_with(crate::layout::Needed::Everything);
            for (slot, _) in copy.tree.links().iter() {
                // What lies in a box that is at fault is not news.
                let mut containers = copy.tree.links().containers(slot);
                // What a clip moves may well start outside.
                if copy.tree.links().outward(slot).any(|outer| moved.contains(&outer)) {
                    continue;
                }
                if let Some(kind) = fault(&copy, slot).filter(|_| containers.all(|outer| fault(&copy, outer).is_none()))
                {
                    found.entry((slot, kind)).or_default().push(device.name);
                }
            }
        }
        for ((slot, fault), devices) in found {
            let fault = match fault {
                Fault::Outside => "it is off the view",
                Fault::CutOff => "it is partly off the view",
                Fault::UnderNotch => "it is under the notch or home indicator, outside the safe area,",
            };
            let devices = if devices.len() == Device::ALL.len() { "every device".into() } else { devices.join(", ") };
            problems.warn(Some(copy.tree.name(slot)), format!("{fault} on {devices}"));
        }
    }
}

fn fault(Document { tree, layout, .. }: &Document, slot: Slot) -> Option<Fault> {
    let (node, mut bounds) = (tree.node(slot)?, layout.rect(tree, slot)?);
    let view = layout.view();
    let is_drawn = node.has_label() || (node.kind != Kind::Text && node.opacity > 0.0) || node.kind == Kind::Button;
    if !is_drawn
        || bounds.w * bounds.h == 0.0
        || tree.links()[slot].is(NodeFlags::CLIPPED | NodeFlags::GENERATED | NodeFlags::ON_SURFACE)
        || tree.links().outward(slot).any(|outer| tree.links()[outer].mask.contains(ComponentMask::FOLLOW))
    {
        return None;
    }
    if !view.rect().overlaps(&bounds) {
        return Some(Fault::Outside);
    }

    // A bar or a backdrop is meant to run from edge to edge.
    if (bounds.w - view.size.x).abs() < 1.0 {
        bounds.x = view.size.x / 2.0;
        bounds.w = 0.0;
    }
    if (bounds.h - view.size.y).abs() < 1.0 {
        bounds.y = view.size.y / 2.0;
        bounds.h = 0.0;
    }
    let must_be_seen = node.has_label() || tree.is_control(slot);
    let Insets { top, right, bottom, left } = view.safe_area;
    let safe = Rect::between(Vec2::new(left, top), view.size - Vec2::new(right, bottom));
    if !view.rect().encloses(&bounds) {
        (must_be_seen || !(node.ignore_safe_area || bounds.encloses(&view.rect()))).then_some(Fault::CutOff)
    } else {
        let is_hidden = if must_be_seen { !safe.encloses(&bounds) } else { !safe.overlaps(&bounds) };
        is_hidden.then_some(Fault::UnderNotch).filter(|_| must_be_seen || bounds.w * bounds.h > 0.0)
    }
}

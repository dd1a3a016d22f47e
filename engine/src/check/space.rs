//! Checks what is in the world, or tied to it, and the shaders.

use hudlight_core::component::{ComponentMask, RawJson};
use hudlight_core::model::{Camera, Canvas, FollowMode, Shape2D, Sprite, UIFollow, UINode, UIShader};
use hudlight_core::spelling::did_you_mean;

use super::Checker;
use crate::problem::Problems;
use crate::tree::{NodeFlags, Slot};

impl Checker<'_> {
    pub(super) fn check_space(&self, slot: Slot, problems: &mut Problems) {
        let (tree, name) = (&self.document.tree, Some(self.document.tree.name(slot)));
        // Mistakes in our own components were reported as they loaded.
        for fault in tree.components(slot).flat_map(|component| RawJson::unused_fields(&**component)) {
            problems.warn(name, fault);
        }
        if let Some(Err(fault)) = tree.get::<Shape2D>(slot).map(Shape2D::outline) {
            problems.error(name, fault);
        }
        if let Some(Err(fault)) = tree.get(slot).map(|sprite| self.document.world_query().sprite_image(sprite)) {
            problems.warn(name, fault);
        }
        if let Some(Err(fault)) = tree.get::<UIShader>(slot).map(|it| self.shaders.get(&it.shader)) {
            problems.warn(name, fault);
        }
        let (links, default) = (&tree.links()[slot], UINode::default());
        let (follows, is_placed) = (
            links.mask.contains(ComponentMask::FOLLOW),
            tree.links().ancestry(slot).any(|it| tree.links()[it].mask.contains(ComponentMask::TRANSFORM)),
        );
        let is_later = |canvas: &Canvas| {
            !RawJson::is_inert(canvas) && tree.first_with::<Canvas>(|_| true).is_some_and(|it| it.0 != slot)
        };
        let faults = [
            (tree.get(slot).is_some_and(is_later), "an earlier entity has a Canvas too, and only the first is used"),
            (
                tree.get(slot).is_some_and(|it: &Sprite| it.image.is_empty() && !RawJson::is_inert(it)),
                "its Sprite has no image",
            ),
            (
                links.mask.contains(ComponentMask::SHADER) && links.mask.intersects(ComponentMask::FIGURE),
                "a UIShader colours a UINode, and no Sprite or Shape2D",
            ),
            (
                links.mask & (ComponentMask::SURFACE | ComponentMask::TRANSFORM) == ComponentMask::SURFACE && is_placed,
                "its UISurface is only a texture; to stand in the world, it needs a Transform of its own",
            ),
            (follows && links.is(NodeFlags::ON_SURFACE), "a UIFollow does nothing on a UISurface"),
            (
                tree.get(slot).is_some_and(|it: &UIFollow| it.mode != FollowMode::Pointer)
                    && tree.authored(slot).is_some_and(|node| (node.x, node.y) == (default.x, default.y)),
                "it is 20 px aside from what it follows, which is the default; to be over it, set x and y to 0",
            ),
        ];
        for (_, fault) in faults.into_iter().filter(|(applies, _)| *applies) {
            problems.warn(name, fault.into());
        }
        if let Some(camera) = tree.get::<Camera>(slot).filter(|camera| camera.near >= camera.far) {
            problems.warn(name, format!("Camera.near is {}, and must be less than far", camera.near));
        }
        match tree.get::<UIFollow>(slot).map(|follow| &follow.target) {
            Some(target) if !target.is_empty() && tree.named(target).next().is_none() => {
                let hint = did_you_mean(target, tree.names());
                problems.warn(name, format!("UIFollow.target names {target:?}, and no entity has that name{hint}"));
            }
            Some(target) if target.is_empty() && !is_placed => {
                problems.warn(name, "its UIFollow has no target, and no Transform is on it or above it".into());
            }
            _ => {}
        }
    }
}

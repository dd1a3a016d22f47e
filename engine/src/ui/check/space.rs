//! Checks what is in the world, or tied to it, and the shaders.

use crate::model::{Component, Given, Has, did_you_mean, for_each_extra};
use crate::problem::Problems;
use crate::tree::{Slot, Traits};
use crate::{Camera, Canvas, FollowMode, Shape2D, Sprite, UIFollow, UINode, UIShader, Ui};

/// Those of a component that seems to be another engine's. Mistakes in ours were reported as they loaded.
pub(super) fn unused_fields<C: Component>(component: &C) -> impl Iterator<Item = String> {
    component.given().into_iter().flat_map(Given::unused::<C>)
}

impl Ui {
    pub(super) fn check_space(&self, slot: Slot, problems: &mut Problems) {
        let (tree, name) = (&self.tree, Some(&self.tree.names[slot]));
        for_each_extra!(T => { tree.get::<T>(slot).into_iter().flat_map(unused_fields).for_each(|it| problems.warn(name, it)) });
        if let Some(Err(fault)) = tree.get::<Shape2D>(slot).map(Shape2D::outline) {
            problems.error(name, fault);
        }
        if let Some(Err(fault)) = tree.get(slot).map(|sprite| self.sprite_image(sprite)) {
            problems.warn(name, fault);
        }
        if let Some(Err(fault)) = tree.get::<UIShader>(slot).map(|it| self.shaders.get(&it.shader)) {
            problems.warn(name, fault);
        }
        let (links, default) = (&tree.links[slot], UINode::default());
        let (follows, is_placed) = (
            links.has.contains(Has::FOLLOW),
            tree.links.ancestry(slot).any(|it| tree.links[it].has.contains(Has::TRANSFORM)),
        );
        let is_later = |canvas| {
            !Given::is_inert::<Canvas>(canvas) && tree.first_with::<Canvas>(|_| true).is_some_and(|it| it.0 != slot)
        };
        let faults = [
            (tree.get(slot).is_some_and(is_later), "an earlier entity has a Canvas too, and only the first is used"),
            (
                tree.get(slot).is_some_and(|it: &Sprite| it.image.is_empty() && !Given::is_inert(it)),
                "its Sprite has no image",
            ),
            (
                links.has.contains(Has::SHADER) && links.has.intersects(Has::FIGURE),
                "a UIShader colours a UINode, and no Sprite or Shape2D",
            ),
            (
                links.has & (Has::SURFACE | Has::TRANSFORM) == Has::SURFACE && is_placed,
                "its UISurface is only a texture; to stand in the world, it needs a Transform of its own",
            ),
            (follows && links.is(Traits::ON_SURFACE), "a UIFollow does nothing on a UISurface"),
            (
                tree.get(slot).is_some_and(|it: &UIFollow| it.mode != FollowMode::Pointer)
                    && tree.authored(slot).is_some_and(|node| (node.x, node.y) == (default.x, default.y)),
                "it is 20 px aside from what it follows, which is the default; to be over it, set x and y to 0",
            ),
        ];
        faults.into_iter().filter(|(is_so, _)| *is_so).for_each(|(_, fault)| problems.warn(name, fault.into()));
        if let Some(camera) = tree.get::<Camera>(slot).filter(|camera| camera.near >= camera.far) {
            problems.warn(name, format!("Camera.near is {}, and must be less than far", camera.near));
        }
        match tree.get::<UIFollow>(slot).map(|follow| &follow.target) {
            Some(target) if !target.is_empty() && tree.by_name.get(target).next().is_none() => {
                let hint = did_you_mean(target, tree.by_name.names());
                problems.warn(name, format!("UIFollow.target names {target:?}, and no entity has that name{hint}"));
            }
            Some(target) if target.is_empty() && !is_placed => {
                problems.warn(name, "its UIFollow has no target, and no Transform is on it or above it".into());
            }
            _ => {}
        }
    }
}

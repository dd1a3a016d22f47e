//! Checks what is in the world, or tied to it, and the shaders.

use crate::model::{Component, Has, did_you_mean, for_each_extra};
use crate::problem::Problems;
use crate::tree::Slot;
use crate::{Camera, Canvas, Shape2D, UIFollow, UIShader, Ui};

/// Those of a component that seems to be another engine's. Any other's were reported as it was loaded.
pub(super) fn unused_fields<C: Component>(component: &C) -> impl Iterator<Item = String> {
    let given = component.given().filter(|given| given.is_foreign::<C>());
    given.into_iter().flat_map(|given| given.faults::<C>()).map(|fault| format!("this is kept but not used: {fault}"))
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
        if tree.get::<Canvas>(slot).is_some()
            && tree.first_with::<Canvas>(|_| true).is_some_and(|(first, _)| first != slot)
        {
            problems.warn(name, "an earlier entity has a Canvas too, and only the first is used".into());
        }
        if let Some(camera) = tree.get::<Camera>(slot).filter(|camera| camera.near >= camera.far) {
            problems.warn(name, format!("Camera.near is {}, and must be less than far", camera.near));
        }
        match tree.get::<UIFollow>(slot).map(|follow| &follow.target) {
            Some(target) if !target.is_empty() && tree.by_name.get(target).next().is_none() => {
                let hint = did_you_mean(target, tree.by_name.names());
                problems.warn(name, format!("UIFollow.target names {target:?}, and no entity has that name{hint}"));
            }
            Some(target)
                if target.is_empty()
                    && !tree.links.ancestry(slot).any(|it| tree.links[it].has.contains(Has::TRANSFORM)) =>
            {
                problems.warn(name, "its UIFollow has no target, and no Transform is on it or above it".into());
            }
            _ => {}
        }
    }
}

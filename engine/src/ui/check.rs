//! Looks over the whole scene, hidden parts too, for what would fail or surprise.

use std::collections::HashSet;

use super::Ui;

use crate::layout::Limits;
use crate::model::did_you_mean;
use crate::problem::Problems;
use crate::tree::Slot;
use crate::{Kind, Problem, UINode};

impl Ui {
    /// All the problems not yet [taken](Self::take_problems), and those that only a look at everything finds. It decodes
    /// every image, so it is for tools and tests.
    pub fn check(&mut self) -> Vec<Problem> {
        let mut problems = std::mem::take(&mut self.problems);
        self.check_header(&mut problems);
        let mut screens = Vec::new();
        for slot in self.tree.links.subtree(Slot::ROOT).skip(1) {
            let name = &self.tree.names[slot];
            if let Some(node) = &self.tree.nodes[slot] {
                self.check_node(slot, node, &mut problems);
            }
            if let Some(screen) = self.tree.screens.get(&slot) {
                let identity = (name, Limits::of(screen));
                if !name.is_empty() && screens.contains(&identity) {
                    problems
                        .warn(Some(name), "another screen has this name and these limits, so both draw at once".into());
                }
                let crossed = |min: f32, max: f32| max > 0.0 && min > max;
                if crossed(screen.min_height, screen.max_height) || crossed(screen.min_aspect, screen.max_aspect) {
                    problems.warn(Some(name), "a minimum is above its maximum, so no view fits this screen".into());
                }
                screens.push(identity);
            }
            self.check_animator(slot, &mut problems);
            if let Some(foreign) = self.tree.foreign.get(&slot) {
                let keys = ["name", "components", "children"];
                misspelt(foreign.keys.keys(), &keys, |message| problems.warn(Some(name), message));
                misspelt(foreign.components.keys(), &["UINode", "UIScreen", "UIAnimator"], |message| {
                    problems.warn(Some(name), message)
                });
            }
        }
        self.problems = problems;
        self.take_problems()
    }

    fn check_header(&self, problems: &mut Problems) {
        let scene = &self.header;
        let mut ids = HashSet::new();
        for image in &scene.ui_images {
            if !ids.insert(&image.id) {
                problems.warn(None, format!("two images have the id {:?}, and the last is used", image.id));
            }
            if let Some(Err(fault)) = self.images.files.get(&image.id).map(|file| file.decode(&self.shaper.fonts.book))
            {
                problems.error(None, fault.clone());
            }
        }
        for clip in scene.ui_clips.iter().filter(|clip| clip.duration <= 0.0) {
            problems.warn(None, format!("the clip {:?} has no duration, so it stays at its start", clip.name));
        }
        let mut warn = |message| problems.warn(None, message);
        misspelt(scene.other.keys(), &["version", "renderSettings", "fonts", "uiImages", "uiClips"], &mut warn);
        misspelt(scene.render_settings.other.keys(), &["uiReferenceHeight"], &mut warn);
        misspelt(scene.fonts.iter().flat_map(|face| face.other.keys()), &["family", "weight", "style"], &mut warn);
    }

    fn check_node(&self, slot: Slot, node: &UINode, problems: &mut Problems) {
        let name = Some(&self.tree.names[slot]);
        if node.kind != Kind::Text && !node.image.is_empty() && self.images.get(&node.image).is_none() {
            problems.warn(name, self.images.unknown(&node.image));
        }
        if node.has_label() && !self.shaper.fonts.book.has_family(&node.font) {
            problems.warn(name, self.shaper.fonts.book.unknown_family(&node.font));
        }
        if node.kind == Kind::Image && (node.w <= 0.0 || node.h <= 0.0) {
            problems.warn(name, "an image needs both a w and an h; an auto side is 0, so nothing is drawn".into());
        }
        let is_button = |slot: Slot| self.tree.nodes[slot].as_ref().is_some_and(|node| node.kind == Kind::Button);
        if !node.press_with.is_empty() && !self.tree.by_name.get(&node.press_with).any(is_button) {
            let hint =
                did_you_mean(&node.press_with, self.tree.by_name.names().filter(|name| *name != node.press_with));
            problems.warn(name, format!("pressWith names {:?}, and no button has that name{hint}", node.press_with));
        }
    }

    fn check_animator(&self, slot: Slot, problems: &mut Problems) {
        let name = Some(&self.tree.names[slot]);
        let Some(animator) = self.tree.animators.get(&slot).filter(|animator| !animator.clip.is_empty()) else {
            return;
        };
        match self.animations.clip(&animator.clip) {
            Err(message) => problems.warn(name, message),
            Ok(clip) => {
                for target in clip.tracks.iter().map(|track| &track.target).filter(|target| !target.is_empty()) {
                    if !self.tree.links.subtree(slot).skip(1).any(|below| self.tree.names[below] == *target) {
                        problems.warn(
                            name,
                            format!("the clip {:?} drives {target:?}, and nothing under it has that name", clip.name),
                        );
                    }
                }
            }
        }
    }
}

/// Keys that are not ours are kept, but one that is nearly ours was probably meant to be.
fn misspelt<'a>(keys: impl Iterator<Item = &'a String>, ours: &[&str], mut warn: impl FnMut(String)) {
    for key in keys {
        let hint = did_you_mean(key, ours.iter().copied());
        if !hint.is_empty() {
            warn(format!("{key:?} is not Hudlight's, and is kept but not used{hint}"));
        }
    }
}

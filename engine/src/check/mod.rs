//! Looks over the whole scene, hidden parts too, for what would fail or surprise.

mod components;
mod devices;
mod logic;
mod screens;
mod space;
pub(crate) mod unknown_keys;

use std::collections::{BTreeSet, HashSet};

use hudlight_core::component::{AnyComponent, ComponentMask, RawJson};
use hudlight_core::model::{Kind, UIClip, UINode};
use hudlight_core::spelling::did_you_mean;
use smol_str::SmolStr;

use crate::document::Document;
use crate::paint::Shaders;
use crate::problem::Problems;
use crate::scene::Scene;
use crate::stats::Stats;
use crate::text::Breaking;
use crate::tree::{NodeFlags, Slot};

/// What looking a scene over may touch.
pub(crate) struct Checker<'a> {
    pub document: &'a mut Document,
    pub shaders: &'a Shaders,
    /// The loaded scene without its entities.
    pub header: &'a Scene,
    /// The loaded scene without its entities, merged with all the files that it imports.
    pub library: &'a Scene,
}

impl Checker<'_> {
    /// Adds all that it finds to the document's problems.
    pub fn run(&mut self) {
        unknown_keys::report(&self.document.tree, &mut self.document.problems);
        if self.document.tree.has_any(ComponentMask::REPEAT) {
            // A virtual list has no rows until then.
            self.document.lay_out();
        }
        self.check_images();
        self.check_surface_area();
        let mut problems = std::mem::take(&mut self.document.problems);
        self.check_header(&mut problems);
        self.check_templates(&mut problems);
        self.check_logic(&mut problems);
        self.check_screens(&mut problems);
        self.check_names(&mut problems);
        self.document.messages().check(self.header, &mut problems);
        for slot in self
            .document
            .tree
            .links()
            .subtree(Slot::ROOT)
            .skip(1)
            .filter(|slot| !self.document.tree.links()[*slot].is(NodeFlags::GENERATED))
            .collect::<Vec<_>>()
        {
            self.check_glyphs(slot, &mut problems);
            self.check_components(slot, &mut problems);
            self.check_space(slot, &mut problems);
            if let Some(node) = self.document.tree.node(slot) {
                self.check_node(slot, node, &mut problems);
            }
            if let Some(navigation) = self.document.tree.get::<hudlight_core::model::UINavigation>(slot) {
                let sides = [&navigation.up, &navigation.down, &navigation.left, &navigation.right];
                for (key, button) in ["up", "down", "left", "right"].into_iter().zip(sides) {
                    self.check_button_name(slot, &format!("UINavigation.{key}"), button, &mut problems);
                }
            }
            self.check_animator(slot, &mut problems);
        }
        self.check_devices(&mut problems);
        self.document.problems = problems;
    }

    fn check_surface_area(&mut self) {
        if !self.document.tree.has_any(ComponentMask::SURFACE) {
            return;
        }
        self.document.lay_out_with(crate::layout::Needed::Everything);
        if let Some(slot) = self.document.world_query().first_surface_too_many() {
            let message = "with it, the surfaces that are showing come to over 1 GB, at 4 bytes a texel";
            self.document.problems.error(Some(self.document.tree.name(slot)), message.into());
        }
    }

    /// Looks for missing glyphs in the messages of the current language.
    pub fn check_translated_glyphs(&mut self) {
        let (mut problems, mut slots) = (
            std::mem::take(&mut self.document.problems),
            Vec::from_iter(self.document.tree.with::<hudlight_core::model::UILocalized>().map(|(slot, _)| slot)),
        );
        slots.sort();
        for slot in slots {
            self.check_glyphs(slot, &mut problems);
        }
        self.document.problems = problems;
    }

    fn check_images(&mut self) {
        /// An editor checks after each change, and most scenes' images should stay decoded for that.
        const KEPT_BYTES: usize = 256 << 20;
        let mut decoded = 0;
        for id in self.library.ui_images.iter().map(|image| &image.id) {
            let Some(file) = self.document.images.files.get(id) else { continue };
            if let Err(fault) = file.decode(&self.document.shaper.fonts.book) {
                self.document.problems.error(None, fault.clone());
            }
            decoded += file.decoded_bytes();
            if decoded > KEPT_BYTES {
                self.document.images.trim(0, &self.document.tree);
                decoded = 0;
            }
        }
    }

    fn check_header(&self, problems: &mut Problems) {
        let (own, mut warn) = (self.header, |message| problems.warn(None, message));
        for id in duplicates(self.library.ui_images.iter().map(|image| &image.id)) {
            warn(format!("two images have the id {id:?}, and the last is used"));
        }
        for (plural, names) in [
            ("clips", duplicates(own.ui_clips.iter().map(|clip| &clip.name))),
            ("shaders", duplicates(own.ui_shaders.iter().map(|shader| &shader.id))),
            ("templates", duplicates(own.templates.iter().map(|template| &template.name))),
        ] {
            for name in names {
                warn(format!("two {plural} are named {name:?}, and the first is used"));
            }
        }
        for clip in &self.library.ui_clips {
            let defined = self.document.tree.defined_types();
            for fault in clip.tracks.iter().filter_map(|track| track.prop.resolve(defined.clone()).err()) {
                warn(format!("the clip {:?}: {fault}", clip.name));
            }
        }
        for UIClip { name, duration, tracks, .. } in &self.library.ui_clips {
            if *duration <= 0.0 {
                warn(format!("the clip {name:?} has no duration, so it stays at its start"));
            }
            // A key may overshoot a little on purpose.
            for track in tracks.iter().filter(|track| {
                matches!(track.prop.key_and_suffix().1, "R" | "G" | "B" | "A")
                    && track.keys.iter().any(|key| key.v > 2.0)
            }) {
                warn(format!(
                    "the clip {name:?} takes {} far past 1; colours go from 0 to 1, and not to 255",
                    track.prop
                ));
            }
        }
        if let Some(display) = &own.display {
            for fault in RawJson::unused_fields(display) {
                warn(fault);
            }
        }
    }

    fn check_node(&self, slot: Slot, node: &UINode, problems: &mut Problems) {
        let name = Some(self.document.tree.name(slot));
        if node.kind != Kind::Text && !node.image.is_empty() && self.document.images.get(&node.image).is_none() {
            problems.warn(name, self.document.images.unknown(&node.image));
        }
        if node.has_label() && !self.document.shaper.fonts.book.can_find(&node.font) {
            problems.warn(name, self.document.shaper.fonts.book.unknown_family(&node.font));
        }
        let links = &self.document.tree.links()[slot];
        let is_sized_otherwise = links.is(NodeFlags::ITEM | NodeFlags::HAS_PLACEMENT)
            || links
                .mask
                .intersects(ComponentMask::RECT_TRANSFORM | ComponentMask::ARRANGES | ComponentMask::HAS_VALUE);
        let has_auto_side =
            [node.w, node.h].into_iter().zip(node.size_units()).any(|(side, unit)| side <= 0.0 && unit.is_none());
        if node.kind == Kind::Image && has_auto_side && !is_sized_otherwise {
            problems.warn(name, "an image needs both a w and an h; an auto side is 0, so nothing is drawn".into());
        }
        self.check_button_name(slot, "pressWith", &node.press_with, problems);

        if node.is_boxed() && !node.is_specified(UINode::TEXT) {
            problems.warn(name, "it reads \"Text\", which is the default; for no label, set text to \"\"".into());
        }
        if node.kind != Kind::Text && !node.image.is_empty() && !node.is_specified(UINode::OPACITY) {
            problems.warn(
                name,
                "its image is half transparent, which is the default; for a solid one, set opacity to 1".into(),
            );
        }
    }

    fn check_button_name(&self, slot: Slot, key: &str, button: &SmolStr, problems: &mut Problems) {
        if !button.is_empty() && !self.document.tree.named(button).any(|slot| self.document.tree.is_control(slot)) {
            let hint = did_you_mean(button, self.document.tree.names().filter(|name| name != button));
            let message = format!("{key} names {button:?}, and no button has that name{hint}");
            problems.warn(Some(self.document.tree.name(slot)), message);
        }
    }

    fn check_glyphs(&mut self, slot: Slot, problems: &mut Problems) {
        const MAX_LISTED: usize = 6;
        let Some(node) = self.document.tree.node(slot).filter(|node| node.has_label()) else { return };
        let name = self.document.tree.name(slot);
        let shaped = self.document.shaper.shape(
            (&self.document.tree, slot, node),
            Breaking::Never,
            None,
            &mut Problems::default(),
            &mut Stats::default(),
        );
        let unshipped: BTreeSet<_> = shaped.unshipped_letters().collect();
        for (is_missing, fault) in [
            (true, "no font has a glyph for these, so they are drawn as boxes"),
            (false, "only a system font has glyphs for these, so they will differ between platforms"),
        ] {
            let letters = unshipped.iter().filter(|(_, missing)| *missing == is_missing);
            let listed: Vec<_> =
                letters.map(|&(letter, _)| format!("{letter:?} (U+{:04X})", u32::from(letter))).collect();
            if !listed.is_empty() {
                let more = if listed.len() > MAX_LISTED { " and more" } else { "" };
                let listed = listed[..listed.len().min(MAX_LISTED)].join(", ");
                problems.warn(Some(name), format!("{fault}: {listed}{more}; add a font that has them to the scene"));
            }
        }
    }

    fn check_animator(&self, slot: Slot, problems: &mut Problems) {
        let name = Some(self.document.tree.name(slot));
        let Some(animator) = self.document.tree.animator(slot).filter(|animator| !animator.clip.is_empty()) else {
            return;
        };
        match self.document.animations.clip(&animator.clip) {
            Err(message) => problems.warn(name, message),
            Ok(clip) => {
                let names: HashSet<_> =
                    self.document.tree.links().subtree(slot).skip(1).map(|it| self.document.tree.name(it)).collect();
                for target in clip.tracks.iter().map(|track| &track.target).filter(|target| !target.is_empty()) {
                    if !names.contains(target) {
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

fn duplicates<'a>(names: impl Iterator<Item = &'a SmolStr>) -> Vec<&'a SmolStr> {
    let mut seen = HashSet::new();
    names.filter(|name| !seen.insert(*name)).collect()
}

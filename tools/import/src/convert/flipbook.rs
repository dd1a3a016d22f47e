//! Clips that swap an Image's sprite. Our clips move only numbers, so each sprite becomes a child that the clip shows in turn.

use hudlight_engine::{
    self as engine, Component, Ease, Element, Key, Prop, RectTransform, Track, UILayoutItem, UINode, UIProgress,
    UISpriteStyle, UIStates,
};

use super::SceneBuilder;
use crate::clips::{Clip, SpriteKey};
use crate::layout::Layout;
use crate::unity::{Kind, Reference};

impl SceneBuilder<'_, '_> {
    /// Adds the sprite swaps of `clip`, as the object at `animator` plays it, to its other `tracks`.
    pub(super) fn add_flipbooks(&mut self, animator: usize, clip: &Clip, tracks: &mut Vec<Track>, layout: &Layout) {
        let Ok(visible) = "visible".parse::<Prop>() else { return };
        for (path, keys) in &clip.sprites {
            let has_image = |it: &usize| self.is_ui[*it] && self.hierarchy.nodes[*it].any_of(&[Kind::Image]).is_some();
            let Some(target) = self.hierarchy.find(animator, path).filter(has_image) else {
                self.note(
                    animator,
                    format!("the clip {:?} swaps the sprite of {path:?}, which is no Image", clip.name),
                );
                continue;
            };
            let name = self.track_target(animator, target);
            let is_of_picture = |track: &&Track| {
                let prop = track.prop.to_string();
                track.target == name && (prop == "opacity" || prop == "UIProgress.value" || prop.starts_with("tint"))
            };
            let shared: Vec<_> = tracks.iter().filter(is_of_picture).cloned().collect();
            tracks.retain(|track| track.target != name || track.prop != Prop::OPACITY);
            tracks.push(Track { target: name, prop: Prop::OPACITY, keys: vec![(0.0, 0.0).into()] });

            let mut seen = rustc_hash::FxHashSet::default();
            for sprite in keys.iter().filter_map(|key| key.sprite).filter(|sprite| seen.insert(*sprite)) {
                let Some(frame) = self.frame(target, sprite, layout) else { continue };
                let step = |key: &SpriteKey| Key::from((key.time, f32::from(key.sprite == Some(sprite)), Ease::Step));
                let mut steps: Vec<_> = keys.iter().map(step).collect();
                steps.dedup_by_key(|key| key.v);
                tracks.extend(shared.iter().map(|track| Track { target: frame.clone(), ..track.clone() }));
                tracks.push(Track { target: frame, prop: visible, keys: steps });
            }
        }
    }

    /// Returns the name of the hidden child of `index` that draws `sprite` as `index` would. The child is added if
    /// there is none yet.
    fn frame(&mut self, index: usize, sprite: Reference, layout: &Layout) -> Option<engine::SmolStr> {
        let image = self.hierarchy.nodes[index].all(Kind::Image).next()?;
        let sprite = self.sprite_of(index, sprite, image)?;
        let sprite = self.placed(index, sprite, layout);
        let id = self.used.image(&sprite);
        let name = engine::SmolStr::from(format!("{}: {id}", self.elements[index].name));
        if self.elements[index].children.iter().any(|child| child.name == name) {
            return Some(name);
        }

        let own = self.node(index).clone();
        let (tint, fit) = if own.image.is_empty() { (own.bg, engine::Fit::Stretch) } else { (own.tint, own.fit) };
        let node = UINode { kind: engine::Kind::Image, image: id, tint, fit, ..own };
        let mut components = self.elements[index].components.clone();
        components.retain(|kind| [UISpriteStyle::NAME, UIProgress::NAME, UIStates::NAME].contains(&kind.name));
        if let Some(slices) = components.get_mut::<UISpriteStyle>().and_then(|style| style.slices.as_mut()) {
            *slices = sprite.border;
        }
        components.node = Some(node.rotation(0.0).scale(1.0).z(-1.0).visible(false));

        let frame = Element { components, ..Element::group(name.clone()) };
        self.elements[index]
            .children
            .push(frame.with(RectTransform::stretch(0.0)).with(UILayoutItem::default().ignore(true)));
        Some(name)
    }
}

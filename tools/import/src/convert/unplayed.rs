//! Clips that no Animator plays. Each goes into the scenes that it fits, for a script to play.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use hudlight_engine::{Scene, Track, UIClip};

use super::animation::{AnimatedState, FILL, LABEL, OFFSET_PREFIXES, SPRITE, fit_properties, key_times};
use super::graphic::GRAPHICS;
use super::{SceneBuilder, round_length};
use crate::Note;
use crate::assets::{Library, unique_name};
use crate::clips::{Binding, Clip, fit_keys, unplayed};
use crate::layout::Layout;
use crate::project::File;
use crate::unity::{Kind, class};

/// With more pairs of a clip and a scene than this, the clips go into a file of their own only.
const MAX_PAIRS: usize = 100_000;

pub struct UnplayedClips<'a> {
    /// Each clip with its file, and whether a scene has taken it.
    clips: Vec<(&'a File, Clip, AtomicBool)>,
    are_copied: bool,
}

impl<'a> UnplayedClips<'a> {
    /// Reads the unplayed clips of a pack that has `scenes` scenes.
    pub fn of(library: &Library<'a>, scenes: usize, notes: &mut Vec<Note>) -> Self {
        let mut clips = Vec::new();
        for (file, clip) in unplayed(library) {
            match clip {
                Ok(clip) => clips.push((file, clip, AtomicBool::new(false))),
                Err(error) => notes.push(Note::new(&file.name, error)),
            }
        }
        Self { are_copied: clips.len().saturating_mul(scenes) <= MAX_PAIRS, clips }
    }

    /// A scene for others to import, of the clips that no scene has. It is to be written to `path`.
    pub fn remainder(&self, path: &str, notes: &mut Vec<Note>) -> Option<Scene> {
        let mut scene = Scene::default();
        for (file, clip, _) in self.clips.iter().filter(|(.., is_used)| !is_used.load(Ordering::Relaxed)) {
            let is_of_ui = |binding: &Binding| {
                matches!(binding.class, class::RECT_TRANSFORM | class::CANVAS | class::CANVAS_GROUP)
                    || binding.script.is_some_and(|script| GRAPHICS.contains(&script))
            };
            let (tracks, left_out) = portable_tracks(clip, Vec2::ZERO);
            if tracks.is_empty() || !(clip.is_of_one_object() || clip.bindings.values().flatten().any(is_of_ui)) {
                notes.push(Note::new(&file.name, "no UI plays this clip and it fits none, so it is skipped"));
                continue;
            }
            let name = unique_name(&clip.name, |name| scene.ui_clips.iter().any(|other| other.name == name));
            notes.push(Note::new(&file.name, format!("no UI plays this clip, so it is in {path} as {name:?}")));
            notes.extend(left_out.into_iter().map(|message| Note::new(&file.name, message)));
            scene.ui_clips.push(UIClip { name, duration: clip.duration, looping: clip.is_looping, tracks });
        }
        (!scene.ui_clips.is_empty()).then_some(scene)
    }
}

/// An object that has all the paths of a clip under it.
struct Candidate {
    index: usize,
    /// How many of the clip's curves start or end at the value that the object has.
    matches: usize,
    is_only: bool,
}

impl SceneBuilder<'_, '_> {
    pub(super) fn add_unplayed_clips(&mut self, unplayed: &UnplayedClips, layout: &Layout, is_flat: bool) {
        // A clip that may never be played must not stop an element from fitting its content.
        let is_moved = self.is_moved.clone();
        for (_, clip, is_used) in unplayed.clips.iter().filter(|_| unplayed.are_copied) {
            let Some(Candidate { index, matches, is_only }) = self.likeliest_player(clip) else { continue };
            if clip.is_of_one_object() && !clip.sprites.is_empty() && matches == 0 {
                continue;
            }
            let resizes = clip.bindings.values().flatten().any(Binding::resizes);
            let is_portable = is_flat || (clip.is_of_one_object() && clip.sprites.is_empty() && !resizes);
            let (tracks, left_out) = if is_portable {
                let origin =
                    if matches > 0 || is_only { self.hierarchy.nodes[index].pose.position } else { Vec2::ZERO };
                portable_tracks(clip, if clip.is_of_one_object() { origin } else { Vec2::ZERO })
            } else {
                (self.clip_tracks(index, clip, layout), Vec::new())
            };
            if tracks.is_empty() {
                continue;
            }
            let name = self.add_clip(clip, &clip.name, tracks);
            if !is_portable {
                self.note(index, format!("no Animator plays the clip {name:?}, so it is converted for this element"));
            }
            for message in left_out {
                self.notes.add(None, message);
            }
            is_used.store(true, Ordering::Relaxed);
        }
        self.is_moved = is_moved;
    }

    /// The object that `clip` was most likely made for. Of equals, it is the outermost that is no canvas.
    fn likeliest_player(&mut self, clip: &Clip) -> Option<Candidate> {
        let hierarchy = self.hierarchy;
        let has_paths = |index: usize| clip.paths().all(|path| hierarchy.find(index, path).is_some());
        let fitting: Vec<_> = (0..self.is_ui.len()).filter(|index| self.is_ui[*index] && has_paths(*index)).collect();
        let is_only = fitting.iter().filter(|index| !hierarchy.nodes[**index].is_canvas()).count() == 1;
        let candidates =
            fitting.into_iter().rev().map(|index| Candidate { index, matches: self.matches(index, clip), is_only });
        candidates.max_by_key(|it| (it.matches, !hierarchy.nodes[it.index].is_canvas()))
    }

    /// Counts the sprites of `clip`, and the ends of its curves of boxes, that the objects at and under `index` rest at.
    fn matches(&self, index: usize, clip: &Clip) -> usize {
        let node_at = |path: &str| self.hierarchy.find(index, path).map(|target| &self.hierarchy.nodes[target]);
        let mut count = 0;
        for (path, keys) in &clip.sprites {
            let own = node_at(path).and_then(|node| node.all(Kind::Image).next()?["m_Sprite"].reference());
            count += usize::from(own.is_some() && keys.iter().any(|key| key.sprite == own));
        }
        for (path, bindings) in &clip.bindings {
            let Some(mut pose) = node_at(path).map(|node| node.pose) else { continue };
            for Binding { attribute, curve, .. } in bindings.iter().filter(|it| it.class == class::RECT_TRANSFORM) {
                let is_at = |own: &f32| [0.0, clip.duration].iter().any(|time| (curve.at(*time) - own).abs() < 0.01);
                count += usize::from(pose.number_mut(attribute).is_some_and(|own| is_at(own)));
            }
        }
        count
    }
}

/// Tracks that work on any element, and a message for each curve that has no such track. A position moves the element from
/// where it is placed, by as far as that position is from `origin`.
fn portable_tracks(clip: &Clip, origin: Vec2) -> (Vec<Track>, Vec<String>) {
    let mut tracks = Vec::new();
    let mut left_out = Vec::from_iter(clip.omissions(true));
    for (path, bindings) in &clip.bindings {
        let (target, rest) = (path.rsplit('/').next().unwrap_or_default(), AnimatedState::neutral());
        let is_text = bindings.iter().any(|it| matches!(it.script, Some(Kind::Text | Kind::TextMeshPro)));
        let mut curves = fit_properties(rest, bindings, clip, if is_text { LABEL } else { SPRITE });
        if !is_text {
            // An Image with no sprite is a fill, which has another field for its colour.
            curves.extend(
                fit_properties(rest, bindings, clip, FILL).into_iter().filter(|(name, _)| name.starts_with("bg")),
            );
        }
        curves.retain(|(name, _)| !OFFSET_PREFIXES.iter().any(|prefix| name.starts_with(prefix)));
        for binding in bindings {
            let fitted_as = |number: &dyn Fn(f32) -> f32| {
                fit_keys(&|time| round_length(number(binding.curve.at(time))), &key_times([binding], clip))
            };
            // A side of 1 or less would be a fraction.
            let side = |length: f32| length.max(1.01);
            curves.push(match binding.attribute.as_str() {
                "m_AnchoredPosition.x" => ("UILayoutItem.offsetX", fitted_as(&|x| x - origin.x)),
                "m_AnchoredPosition.y" => ("UILayoutItem.offsetY", fitted_as(&|y| origin.y - y)),
                "m_SizeDelta.x" => ("w", fitted_as(&side)),
                "m_SizeDelta.y" => ("h", fitted_as(&side)),
                _ => continue,
            });
        }
        if bindings.iter().any(|it| it.attribute.starts_with("m_SizeDelta")) {
            left_out.push(format!("the clip {:?} resizes by w and h, which a RectTransform overrules", clip.name));
        }
        let track = |(name, keys): (&str, _)| Some(Track { target: target.into(), prop: name.parse().ok()?, keys });
        tracks.extend(curves.into_iter().filter_map(track));
        let lost = bindings
            .iter()
            .filter(|it| it.attribute.starts_with("m_Pivot") || !(it.is_unused() || AnimatedState::has_number(it)));
        left_out
            .extend(lost.map(|it| format!("the curve of {} in the clip {:?} is left out", it.attribute, clip.name)));
    }
    (tracks, left_out)
}

//! Converts clips. Unity's curves animate other fields than the engine's tracks do, so a clip is played on an object,
//! and keys are fitted to the resulting values.

use glam::{Quat, Vec2, Vec4};
use hudlight_engine::{self as engine, Key, Prop, Track, UIAnimator, UIClip, UIGroup, UIProgress, UIStates};

use super::graphic::{GRAPHICS, is_label, paint_of};
use super::{SceneBuilder, round_number};
use crate::assets::unique_name;
use crate::clips::{Binding, Clip, Motion, fit_keys, motions};
use crate::layout::Layout;
use crate::unity::{Kind, Pose, Value, class};

/// The values of an object that a clip can change.
#[derive(Clone, Copy)]
pub struct AnimatedState {
    pub pose: Pose,
    quaternion: Vec4,
    pub color: Vec4,
    /// The alpha of the object's `CanvasGroup`.
    pub alpha: f32,
    fill: f32,
    font_size: f32,
    /// Whether the object, its canvas and its graphic are enabled, and whether its group takes pointers. Above 0.5 is
    /// true.
    flags: [f32; 4],
}

impl AnimatedState {
    /// The state of an unknown object: white, visible, unrotated and of no size.
    pub fn neutral() -> Self {
        Self {
            pose: Pose::of(&Value::Null),
            quaternion: Vec4::ZERO,
            color: Vec4::ONE,
            alpha: 1.0,
            fill: 1.0,
            font_size: 0.0,
            flags: [1.0; 4],
        }
    }

    /// Whether the engine has a counterpart for what `binding` animates.
    pub fn has_number(binding: &Binding) -> bool {
        Self::neutral().number_mut(binding).is_some()
    }

    /// The value that a binding animates, or `None` if the engine has no counterpart.
    fn number_mut(&mut self, Binding { attribute, class, script, .. }: &Binding) -> Option<&mut f32> {
        let is_graphic = script.is_some_and(|script| GRAPHICS.contains(&script));
        let (field, part) = attribute.split_once('.').unwrap_or((attribute, ""));
        let channel = |names: [&str; 4]| names.iter().position(|name| *name == part);
        Some(match field {
            "m_Color" | "m_fontColor" if *class == class::BEHAVIOUR => &mut self.color[channel(["r", "g", "b", "a"])?],
            "m_LocalRotation" => &mut self.quaternion[channel(["x", "y", "z", "w"])?],
            "m_Alpha" => &mut self.alpha,
            "m_FillAmount" => &mut self.fill,
            "m_fontSize" | "m_FontData" if matches!(part, "" | "m_FontSize") => &mut self.font_size,
            "m_IsActive" => &mut self.flags[0],
            "m_Enabled" if *class == class::CANVAS => &mut self.flags[1],
            "m_Enabled" if is_graphic => &mut self.flags[2],
            "m_BlocksRaycasts" => &mut self.flags[3],
            _ => self.pose.number_mut(attribute)?,
        })
    }

    pub fn at(mut self, bindings: &[Binding], time: f32) -> Self {
        for binding in bindings {
            if let Some(number) = self.number_mut(binding) {
                *number = binding.curve.at(time);
            }
        }
        if let Some(quaternion) = self.quaternion.try_normalize() {
            // Takes the angle nearest to the resting one, so that half a turn is not crossed the long way.
            let turn = Pose::euler_of(Quat::from_vec4(quaternion)) - self.pose.euler;
            self.pose.euler += turn.map(|angle| (angle + 180.0).rem_euclid(360.0) - 180.0);
        }
        self
    }

    /// The opacity of the object and its descendants.
    pub fn shown(&self) -> f32 {
        self.alpha.clamp(0.0, 1.0) * self.visible()
    }

    fn visible(&self) -> f32 {
        f32::from(self.flags[0] > 0.5 && self.flags[1] > 0.5)
    }

    /// The opacity of the object's own graphic.
    pub fn opacity(&self) -> f32 {
        self.color.w.clamp(0.0, 1.0) * f32::from(self.flags[2] > 0.5)
    }
}

/// The property name of each value that [`numbers`] returns, except the four of the colour.
const NAMES: [&str; 18] = [
    "RectTransform.anchorMinX",
    "RectTransform.anchorMinY",
    "RectTransform.anchorMaxX",
    "RectTransform.anchorMaxY",
    "RectTransform.offsetMinX",
    "RectTransform.offsetMinY",
    "RectTransform.offsetMaxX",
    "RectTransform.offsetMaxY",
    "RectTransform.pivotX",
    "RectTransform.pivotY",
    "rotation",
    "scaleX",
    "scaleY",
    "visible",
    "UIGroup.opacity",
    "UIGroup.clickThrough",
    "UIProgress.value",
    "fontSize",
];
/// The prefixes of the properties that place a box.
const BOX_PREFIXES: [&str; 2] = ["RectTransform.anchor", "RectTransform.offset"];
/// The prefixes of the properties that depend on a box's position, size and pivot together.
pub const OFFSET_PREFIXES: [&str; 2] = ["RectTransform.offset", "RectTransform.pivot"];

/// The property names of red, green, blue and alpha, for one kind of thing that an element can draw.
type ColorProps = [&'static str; 4];
pub const LABEL: ColorProps = ["colorR", "colorG", "colorB", "textOpacity"];
pub const FILL: ColorProps = ["bgR", "bgG", "bgB", "opacity"];
pub const SPRITE: ColorProps = ["tintR", "tintG", "tintB", "opacity"];

fn numbers(state: &AnimatedState) -> Vec<f32> {
    let (it, (rotation, Vec2 { x, y })) = (state.pose.rect_transform(), state.pose.rotation_and_scale());
    let of_box = [it.anchor_min, it.anchor_max, it.offset_min, it.offset_max, it.pivot].into_iter().flatten();
    let paint = [state.color.x, state.color.y, state.color.z].map(|channel| channel.clamp(0.0, 1.0));
    of_box
        .chain([
            rotation,
            x,
            y,
            state.visible(),
            state.alpha.clamp(0.0, 1.0),
            f32::from(state.flags[3] <= 0.5),
            state.fill,
            state.font_size,
        ])
        .chain(paint)
        .chain([state.opacity()])
        .collect()
}

/// The name and the keys of each engine property that `bindings` change on an object whose state is `rest`.
pub fn fit_properties(
    rest: AnimatedState,
    bindings: &[Binding],
    clip: &Clip,
    paint: ColorProps,
) -> Vec<(&'static str, Vec<Key>)> {
    // A property belongs to the clip if nudging the Unity fields that the clip animates would change it.
    let mut nudged = rest.at(bindings, clip.duration / 3.0);
    let before = numbers(&nudged);
    for (binding, by) in bindings.iter().zip(1..) {
        if let Some(number) = nudged.number_mut(binding) {
            *number += (if *number > 0.5 { -0.51 } else { 0.51 }) + by as f32 * 1e-3;
        }
    }
    let (after, resting, times) = (numbers(&nudged), numbers(&rest), key_times(bindings, clip));
    let curves = NAMES.into_iter().chain(paint).enumerate().filter_map(|(which, name)| {
        let keys = fit_keys(&|time| round_number(numbers(&rest.at(bindings, time))[which]), &times);
        let is_changed = before[which] != after[which] || keys.iter().any(|key| key.v != round_number(resting[which]));
        is_changed.then_some((name, keys))
    });
    curves.collect()
}

impl SceneBuilder<'_, '_> {
    pub(super) fn add_clips(&mut self, index: usize, layout: &Layout) {
        let mut clips = self.clips_of(index);
        if !self.is_ui[index] {
            let reaches_ui = |path: &str| self.hierarchy.find(index, path).is_some_and(|target| self.is_ui[target]);
            clips.retain(|(clip, _)| clip.paths().any(reaches_ui));
        }
        if clips.len() > 1 {
            self.note(
                index,
                "its Animator's transitions and further layers are not converted; play its other clips by name",
            );
        }
        for (clip, speed) in clips {
            let tracks = self.clip_tracks(index, &clip, layout);
            let name = self.add_clip(&clip, &clip.name, tracks);
            if let Some(speed) = speed {
                let animator = UIAnimator::new(name).speed(speed).restart_on_show(self.restarts_on_show(index));
                self.elements[index].components.animator = Some(animator);
            }
        }
    }

    /// Unity starts an object's first clip again each time the object is activated, unless its Animator keeps its state.
    pub(super) fn restarts_on_show(&self, index: usize) -> bool {
        let keeps_state =
            |it: &Value| it["m_KeepAnimatorStateOnDisable"].or(&it["m_KeepAnimatorControllerStateOnDisable"]).flag();
        !self.hierarchy.nodes[index].all(Kind::Animator).any(keeps_state)
    }

    /// The tracks of `clip`, for the object at `index` to play.
    pub(super) fn clip_tracks(&mut self, index: usize, clip: &Clip, layout: &Layout) -> Vec<Track> {
        let mut tracks = Vec::new();
        for (target, bindings) in self.targets(index, clip, false) {
            tracks.extend(self.tracks(index, target, bindings, clip, layout));
        }
        self.add_flipbooks(index, clip, &mut tracks, layout);
        tracks
    }

    /// The clips that an object can play, each with its speed if it plays from the start.
    pub(super) fn clips_of(&mut self, index: usize) -> Vec<(Clip, Option<f32>)> {
        let motions = motions(self.library, &self.hierarchy.nodes[index]);
        let usable = |Motion { clip, speed }| Some((clip.map_err(|error| self.note(index, error)).ok()?, speed));
        motions.into_iter().filter_map(usable).collect()
    }

    /// The objects that `clip` moves when `index` plays it.
    pub(super) fn targets<'c>(&mut self, index: usize, clip: &'c Clip, is_flat: bool) -> Vec<(usize, &'c [Binding])> {
        for message in clip.omissions(is_flat) {
            self.note(index, message);
        }
        let mut targets = Vec::new();
        for (path, bindings) in &clip.bindings {
            let found = self.hierarchy.find(index, path);
            let Some(target) = found.filter(|target| self.is_ui[*target]) else {
                let what = if found.is_some() { "UI" } else { "there" };
                self.note(index, format!("the clip {:?} moves {path:?}, which is not {what}", clip.name));
                continue;
            };
            let has = |prefix: &str| bindings.iter().any(|binding| binding.attribute.starts_with(prefix));
            if has("m_LocalPosition.x") && !has("m_AnchoredPosition") {
                self.note(
                    target,
                    format!("the clip {:?} moves it by its local position, which is left out", clip.name),
                );
            }
            for binding in bindings.iter().filter(|binding| !binding.is_unused()) {
                if binding.attribute == "m_Interactable" {
                    // This curve is left out. A control that is never disabled is better than one that is never usable.
                    for inner in self.hierarchy.subtree(target) {
                        self.node(inner).disabled = false;
                    }
                }
                if !AnimatedState::has_number(binding) {
                    self.note(
                        target,
                        format!("the curve of {} in the clip {:?} is left out", binding.attribute, clip.name),
                    );
                }
            }
            targets.push((target, &bindings[..]));
        }
        targets
    }

    pub(super) fn resting_state(&mut self, index: usize) -> AnimatedState {
        let (unity, mut node) = (&self.hierarchy.nodes[index], self.node(index).clone());
        let graphic = unity.any_of(GRAPHICS).map(|(_, fields)| fields);
        let is_enabled = graphic.is_none_or(|fields| fields["m_Enabled"].flag_or(true));
        let (&mut color, &mut alpha) = paint_of(&mut node);
        let alpha = graphic
            .filter(|_| !is_enabled)
            .map_or(alpha, |fields| fields["m_fontColor"].or(&fields["m_Color"]).color().alpha);
        let components = &self.elements[index].components;
        let takes_pointers = components.get::<UIGroup>().is_none_or(|group| !group.click_through);
        AnimatedState {
            pose: unity.pose,
            quaternion: Vec4::ZERO,
            color: Vec4::new(color.r, color.g, color.b, alpha),
            alpha: unity.get(Kind::CanvasGroup).map_or(1.0, |group| group["m_Alpha"].number_or(1.0)),
            fill: components.get::<UIProgress>().map_or(1.0, |progress| progress.value),
            font_size: node.font_size,
            flags: [
                unity.is_active,
                !unity.is_canvas() || unity.get(Kind::Canvas).is_some(),
                is_enabled,
                takes_pointers,
            ]
            .map(f32::from),
        }
    }

    fn tracks(
        &mut self,
        animator: usize,
        target: usize,
        bindings: &[Binding],
        clip: &Clip,
        layout: &Layout,
    ) -> Vec<Track> {
        let (rest, node) = (self.resting_state(target), self.node(target).clone());
        let paint = match (is_label(&node), node.image.is_empty() && node.kind != engine::Kind::Image) {
            (true, _) => LABEL,
            (_, true) => FILL,
            _ => SPRITE,
        };
        if layout.is_member(target) && bindings.iter().any(|binding| binding.attribute.starts_with("m_SizeDelta")) {
            self.note(target, format!("the clip {:?} resizes it in a layout group, which is left out", clip.name));
        }
        let is_driven = layout.is_member(target) || self.elements[target].components.screen.is_some();

        let mut tracks = Vec::new();
        for (name, keys) in fit_properties(rest, bindings, clip, paint) {
            let components = &self.elements[target].components;
            let is_overruled = is_driven && BOX_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
            let is_screens_scale = components.screen.is_some() && name.starts_with("scale");
            let lacks_fill = name == "UIProgress.value" && !components.contains::<UIProgress>();
            let Some(prop) = name.parse::<Prop>().ok().filter(|_| !(is_overruled || is_screens_scale || lacks_fill))
            else {
                continue;
            };
            if paint.contains(&name) && components.contains::<UIStates>() {
                self.note(
                    target,
                    format!("the clip {:?} and its control's tint replace each other's colour", clip.name),
                );
            }
            self.is_moved[target] |= name.starts_with("RectTransform");
            tracks.push(Track { target: self.track_target(animator, target), prop, keys });
        }
        tracks
    }

    /// The name by which a track finds `target`. A track drives every element of a name, so a target that shares its
    /// name is renamed.
    pub(super) fn track_target(&mut self, animator: usize, target: usize) -> engine::SmolStr {
        if target == animator {
            return "".into();
        }
        let others = || self.hierarchy.subtree(animator).skip(1).filter(|other| *other != target);
        let name = unique_name(&self.elements[target].name, |name| {
            name.is_empty() || others().any(|other| self.elements[other].name == name)
        });
        if name != self.elements[target].name {
            self.note(target, format!("it is renamed {name:?}, so that a clip can tell it from others"));
            self.elements[target].name = name.clone();
        }
        name
    }

    /// Adds a clip to the scene, and returns its name, which is `name` unless a different clip has that.
    pub(super) fn add_clip(&mut self, clip: &Clip, name: &str, tracks: Vec<Track>) -> engine::SmolStr {
        let clips = &mut self.scene.ui_clips;
        let mut made = UIClip { name: "".into(), duration: clip.duration, looping: clip.is_looping, tracks };
        let differs = |other: &UIClip| {
            (other.duration, other.looping, &other.tracks) != (made.duration, made.looping, &made.tracks)
        };
        made.name = unique_name(name, |name| clips.iter().any(|other| other.name == name && differs(other)));
        if clips.iter().all(|other| other.name != made.name) {
            clips.push(made.clone());
        }
        made.name
    }
}

/// The times between which every curve is smooth.
pub fn key_times<'a>(bindings: impl IntoIterator<Item = &'a Binding>, clip: &Clip) -> Vec<f32> {
    let times = bindings.into_iter().flat_map(|binding| binding.curve.times()).chain([0.0, clip.duration]);
    let mut times: Vec<_> = times.filter(|time| (0.0..=clip.duration).contains(time)).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}

//! Unity's curves move its numbers, and ours are other numbers. So a clip is played on an object, and what ours do is traced.

use glam::{Quat, Vec2, Vec4};
use hudlight_engine::{self as engine, Prop, Track, UIAnimator, UIClip};

use super::graphic::{GRAPHICS, is_label, paint_of};
use super::{Draft, tidy};
use crate::assets::free_name;
use crate::clips::{Binding, Clip, Motion, motions, trace};
use crate::layout::Layout;
use crate::unity::{Kind, Pose, class};

/// All of an object that a clip can change.
#[derive(Clone, Copy)]
pub struct State {
    pub pose: Pose,
    quaternion: Vec4,
    pub color: Vec4,
    /// Its group's.
    pub alpha: f32,
    fill: f32,
    font_size: f32,
    /// Each is on above a half: the object, its canvas, its graphic, and whether its group takes pointers.
    switches: [f32; 4],
}

impl State {
    /// `None` for what has no counterpart.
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
            "m_IsActive" => &mut self.switches[0],
            "m_Enabled" if *class == class::CANVAS => &mut self.switches[1],
            "m_Enabled" if is_graphic => &mut self.switches[2],
            "m_BlocksRaycasts" => &mut self.switches[3],
            _ => self.pose.number_mut(attribute)?,
        })
    }

    pub fn at(mut self, bindings: &[Binding], time: f32) -> Self {
        for binding in bindings {
            self.number_mut(binding).into_iter().for_each(|number| *number = binding.curve.at(time));
        }
        if let Some(quaternion) = self.quaternion.try_normalize() {
            // The nearest to its resting angle, so that half a turn is not crossed the long way.
            let turn = Pose::euler_of(Quat::from_vec4(quaternion)) - self.pose.euler;
            self.pose.euler += turn.map(|angle| (angle + 180.0).rem_euclid(360.0) - 180.0);
        }
        self
    }

    /// The opacity of all at and under it.
    pub fn shown(&self) -> f32 {
        self.alpha.clamp(0.0, 1.0) * self.visible()
    }

    fn visible(&self) -> f32 {
        f32::from(self.switches[0] > 0.5 && self.switches[1] > 0.5)
    }

    /// That of its graphic alone.
    pub fn opacity(&self) -> f32 {
        self.color.w.clamp(0.0, 1.0) * f32::from(self.switches[2] > 0.5)
    }
}

/// The names of the numbers that [`numbers`] gives, less those of its paint.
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
const OF_BOX: std::ops::Range<usize> = 0..8;

fn numbers(state: &State) -> Vec<f32> {
    let (it, (rotation, Vec2 { x, y })) = (state.pose.rect_transform(), state.pose.turn());
    let of_box = [it.anchor_min, it.anchor_max, it.offset_min, it.offset_max, it.pivot].into_iter().flatten();
    let paint = [state.color.x, state.color.y, state.color.z].map(|channel| channel.clamp(0.0, 1.0));
    of_box
        .chain([
            rotation,
            x,
            y,
            state.visible(),
            state.alpha.clamp(0.0, 1.0),
            f32::from(state.switches[3] <= 0.5),
            state.fill,
            state.font_size,
        ])
        .chain(paint)
        .chain([state.opacity()])
        .collect()
}

impl Draft<'_, '_> {
    pub(super) fn add_clips(&mut self, index: usize, layout: &Layout) {
        let clips = self.clips_of(index);
        if clips.len() > 1 {
            self.note(
                index,
                "its Animator's transitions and further layers are not converted; play its other clips by name",
            );
        }
        for (clip, speed) in clips {
            let mut tracks = Vec::new();
            for (target, bindings) in self.targets(index, &clip) {
                tracks.extend(self.tracks(index, target, bindings, &clip, layout));
            }
            let name = self.add_clip(&clip, &clip.name, tracks);
            if let Some(speed) = speed {
                self.elements[index].components.animator = Some(UIAnimator::new(name).speed(speed));
            }
        }
    }

    /// Each with its speed, if it plays from the start.
    pub(super) fn clips_of(&mut self, index: usize) -> Vec<(Clip, Option<f32>)> {
        let motions = motions(self.library, &self.hierarchy.nodes[index]);
        let usable = |Motion { clip, speed }| Some((clip.map_err(|fault| self.note(index, fault)).ok()?, speed));
        motions.into_iter().filter_map(usable).collect()
    }

    /// The objects that `clip` moves when `index` plays it.
    pub(super) fn targets<'c>(&mut self, index: usize, clip: &'c Clip) -> Vec<(usize, &'c [Binding])> {
        for omission in &clip.omissions {
            self.note(index, format!("the clip {:?} {omission}, which is left out", clip.name));
        }
        let nodes = &self.hierarchy.nodes;
        let mut targets = Vec::new();
        for (path, bindings) in &clip.bindings {
            let mut steps = path.split('/').filter(|step| !step.is_empty());
            let Some(target) = steps.try_fold(index, |at, step| {
                nodes[at].children.iter().copied().find(|child| nodes[*child].name == step)
            }) else {
                self.note(index, format!("the clip {:?} moves {path:?}, which is not there", clip.name));
                continue;
            };
            // Unity saves these beside the anchored position, and does not use them.
            let is_spare = |binding: &&Binding| {
                binding.attribute.starts_with("m_LocalPosition") || binding.attribute == "m_LocalScale.z"
            };
            let has = |prefix: &str| bindings.iter().any(|binding| binding.attribute.starts_with(prefix));
            if has("m_LocalPosition.x") && !has("m_AnchoredPosition") {
                self.note(
                    target,
                    format!("the clip {:?} moves it by its local position, which is left out", clip.name),
                );
            }
            for binding in bindings.iter().filter(|binding| !is_spare(binding)) {
                if binding.attribute == "m_Interactable" {
                    // Better never disabled than never usable.
                    self.hierarchy.subtree(target).for_each(|inner| self.node(inner).disabled = false);
                }
                if self.resting_state(target).number_mut(binding).is_none() {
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

    pub(super) fn resting_state(&mut self, index: usize) -> State {
        let (unity, mut node) = (&self.hierarchy.nodes[index], self.node(index).clone());
        let graphic = unity.any_of(GRAPHICS).map(|(_, fields)| fields);
        let is_enabled = graphic.is_none_or(|fields| fields["m_Enabled"].flag_or(true));
        let (&mut color, &mut alpha) = paint_of(&mut node);
        let alpha = graphic
            .filter(|_| !is_enabled)
            .map_or(alpha, |fields| fields["m_fontColor"].or(&fields["m_Color"]).color().alpha);
        let components = &self.elements[index].components;
        let takes_pointers = components.group.as_ref().is_none_or(|group| !group.click_through);
        State {
            pose: unity.pose,
            quaternion: Vec4::ZERO,
            color: Vec4::new(color.r, color.g, color.b, alpha),
            alpha: unity.get(Kind::CanvasGroup).map_or(1.0, |group| group["m_Alpha"].number_or(1.0)),
            fill: components.progress.as_ref().map_or(1.0, |progress| progress.value),
            font_size: node.font_size,
            switches: [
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
            (true, _) => ["colorR", "colorG", "colorB", "textOpacity"],
            (_, true) => ["bgR", "bgG", "bgB", "opacity"],
            _ => ["tintR", "tintG", "tintB", "opacity"],
        };
        // A number is the clip's if changing one of Unity's that it has a curve for would change it.
        let mut nudged = rest.at(bindings, clip.duration / 3.0);
        let before = numbers(&nudged);
        for (binding, by) in bindings.iter().zip(1..) {
            nudged
                .number_mut(binding)
                .into_iter()
                .for_each(|number| *number += (if *number > 0.5 { -0.51 } else { 0.51 }) + by as f32 * 1e-3);
        }
        let (after, resting, times) = (numbers(&nudged), numbers(&rest), key_times(bindings, clip));
        if layout.is_member(target) && bindings.iter().any(|binding| binding.attribute.starts_with("m_SizeDelta")) {
            self.note(target, format!("the clip {:?} resizes it in a layout group, which is left out", clip.name));
        }
        let is_driven = layout.is_member(target) || self.elements[target].components.screen.is_some();

        let mut tracks = Vec::new();
        for (which, name) in NAMES.into_iter().chain(paint).enumerate() {
            let is_screens_scale = self.elements[target].components.screen.is_some() && name.starts_with("scale");
            let lacks_fill = name == "UIProgress.value" && self.elements[target].components.progress.is_none();
            let Some(prop) = name
                .parse::<Prop>()
                .ok()
                .filter(|_| !(is_driven && OF_BOX.contains(&which) || is_screens_scale || lacks_fill))
            else {
                continue;
            };
            let keys = trace(&|time| tidy(numbers(&rest.at(bindings, time))[which]), &times);
            if before[which] != after[which] || keys.iter().any(|key| key.v != tidy(resting[which])) {
                self.is_moved[target] |= name.starts_with("RectTransform");
                tracks.push(Track { target: self.track_target(animator, target), prop, keys });
            }
        }
        tracks
    }

    /// A track drives all of a name, so one that shares its name is given another.
    fn track_target(&mut self, animator: usize, target: usize) -> engine::SmolStr {
        if target == animator {
            return "".into();
        }
        let others = || self.hierarchy.subtree(animator).skip(1).filter(|other| *other != target);
        let name = free_name(&self.elements[target].name, |name| {
            name.is_empty() || others().any(|other| self.elements[other].name == name)
        });
        if name != self.elements[target].name {
            self.note(target, format!("it is renamed {name:?}, so that a clip can tell it from others"));
            self.elements[target].name = name.clone();
        }
        name
    }

    /// Gives its name, which is `name` unless another has that.
    pub(super) fn add_clip(&mut self, clip: &Clip, name: &str, tracks: Vec<Track>) -> engine::SmolStr {
        let clips = &mut self.scene.ui_clips;
        let mut made = UIClip { name: "".into(), duration: clip.duration, looping: clip.is_looping, tracks };
        let differs = |other: &UIClip| {
            (other.duration, other.looping, &other.tracks) != (made.duration, made.looping, &made.tracks)
        };
        made.name = free_name(name, |name| clips.iter().any(|other| other.name == name && differs(other)));
        if clips.iter().all(|other| other.name != made.name) {
            clips.push(made.clone());
        }
        made.name
    }
}

/// Those between which every curve is smooth.
pub fn key_times<'a>(bindings: impl IntoIterator<Item = &'a Binding>, clip: &Clip) -> Vec<f32> {
    let times = bindings.into_iter().flat_map(|binding| binding.curve.times()).chain([0.0, clip.duration]);
    let mut times: Vec<_> = times.filter(|time| (0.0..=clip.duration).contains(time)).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}

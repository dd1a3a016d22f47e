//! Animation clips, and the controllers that lead to them.

mod curve;

use std::collections::BTreeMap;

pub use curve::{Curve, fit_keys};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::assets::Library;
use crate::project::File;
use crate::unity::{Document, Kind, Node, Reference, Value, class};

pub struct Clip {
    pub name: String,
    pub duration: f32,
    pub is_looping: bool,
    /// The curves, by the path of the object that they animate.
    pub bindings: BTreeMap<String, Vec<Binding>>,
    /// The sprite swaps in order of time, by the path of their Image.
    pub sprites: BTreeMap<String, Vec<SpriteKey>>,
    /// Whether it also swaps assets that are not an Image's sprite.
    swaps_others: bool,
    calls_scripts: bool,
}

pub struct SpriteKey {
    pub time: f32,
    pub sprite: Option<Reference>,
}

pub struct Binding {
    /// The animated field, such as `m_Color.a`.
    pub attribute: String,
    pub class: u32,
    pub script: Option<Kind>,
    pub curve: Curve,
}

impl Binding {
    /// Whether UI ignores this curve. Unity saves such curves beside the anchored position and the scale.
    pub fn is_unused(&self) -> bool {
        self.attribute.starts_with("m_LocalPosition") || self.attribute == "m_LocalScale.z"
    }

    /// Whether it moves a box's edges by amounts that depend on the box.
    pub fn resizes(&self) -> bool {
        self.attribute.starts_with("m_SizeDelta") || self.attribute.starts_with("m_Pivot")
    }
}

/// A clip that an object can play.
pub struct Motion {
    pub clip: Result<Clip, String>,
    /// The clip's speed if it plays from the start, and otherwise `None`.
    pub speed: Option<f32>,
}

pub fn motions(library: &Library, node: &Node) -> Vec<Motion> {
    let mut references = Vec::new();
    if let Some(legacy) = node.all(Kind::Animation).next() {
        let first = legacy["m_Animation"].reference();
        references.extend(first.map(|clip| Ok((clip, legacy["m_PlayAutomatically"].flag().then_some(1.0)))));
        references
            .extend(legacy["m_Animations"].items().iter().filter_map(Value::reference).map(|clip| Ok((clip, None))));
    }
    if let Some(controller) = node.all(Kind::Animator).find_map(|animator| animator["m_Controller"].reference()) {
        match states(library, controller, 0) {
            Ok(states) => references.extend(states.into_iter().map(Ok)),
            Err(error) => references.push(Err(error)),
        }
    }
    let (mut seen, is_enabled) = (Vec::new(), node.get(Kind::Animator).or(node.get(Kind::Animation)).is_some());
    references.retain(|it| {
        it.as_ref().map_or(true, |(clip, _)| {
            !seen.contains(clip) && {
                seen.push(*clip);
                true
            }
        })
    });
    let motion = |reference: Result<(Reference, Option<f32>), String>| Motion {
        speed: reference.as_ref().ok().and_then(|(_, speed)| *speed).filter(|_| is_enabled),
        clip: reference.and_then(|(Reference { id, guid }, _)| {
            let documents = library.documents("clip", guid)?;
            let clip = documents
                .iter()
                .find(|it| it.class == class::CLIP && it.id == id)
                .ok_or("one of its clips is missing")?;
            Ok(Clip::of(&clip.fields, node.all(Kind::Animation).next().map_or(0, |it| it["m_WrapMode"].integer())))
        }),
    };
    references.into_iter().map(motion).collect()
}

/// The clip files that were asked for and that no Animator or Animation leads to, each with its clip.
pub fn unplayed<'a>(library: &Library<'a>) -> Vec<(&'a File, Result<Clip, String>)> {
    let project = library.project;
    let mut played = FxHashSet::default();
    for guid in library.prefabs.graph.references() {
        let Some(file) = project.find(guid) else { continue };
        played.insert(&file.path);
        if file.extension().ends_with("controller") {
            let clips = states(library, Reference { id: 0, guid: Some(guid) }, 0).unwrap_or_default();
            played.extend(clips.iter().filter_map(|(clip, _)| Some(&project.find(clip.guid?)?.path)));
        }
    }
    let read = |file: &'a File| {
        let documents = library.documents_in(file)?;
        let clip = documents.iter().find(|it| it.class == class::CLIP).ok_or("it has no clip in it")?;
        Ok(Clip::of(&clip.fields, 0))
    };
    let files = project.files.par_iter().filter(|file| file.is_wanted && file.extension() == "anim");
    files.filter(|file| !played.contains(&file.path)).map(|file| (file, read(file))).collect()
}

/// The clip of each state of a controller. The first layer's default state comes first, with its speed.
fn states(library: &Library, controller: Reference, depth: usize) -> Result<Vec<(Reference, Option<f32>)>, String> {
    let documents = library.documents("Animator controller", controller.guid)?;
    let of_class = |class| documents.iter().filter(move |it| it.class == class);
    if let Some(Document { fields, .. }) = of_class(class::OVERRIDE_CONTROLLER).next() {
        let base =
            fields["m_Controller"].reference().filter(|_| depth < 8).ok_or("its Animator controller overrides none")?;
        let swapped = |clip| {
            fields["m_Clips"].items().iter().find(|it| it["m_OriginalClip"].reference() == Some(clip))?["m_OverrideClip"].reference()
        };
        return Ok(states(library, base, depth + 1)?
            .into_iter()
            .map(|(clip, speed)| (swapped(clip).unwrap_or(clip), speed))
            .collect());
    }
    let machine = of_class(class::CONTROLLER)
        .find_map(|it| it.fields["m_AnimatorLayers"].items().first()?["m_StateMachine"].id());
    let first = of_class(class::STATE_MACHINE)
        .find(|it| Some(it.id) == machine)
        .and_then(|it| it.fields["m_DefaultState"].id());
    let state = |Document { id, fields, .. }: &Document| {
        // A button's clips are kept inside its controller's file.
        let clip =
            fields["m_Motion"].reference().map(|clip| Reference { guid: clip.guid.or(controller.guid), ..clip })?;
        let is_blend_tree = clip.guid == controller.guid && of_class(class::CLIP).all(|it| it.id != clip.id);
        (!is_blend_tree).then(|| (clip, (Some(*id) == first).then(|| fields["m_Speed"].number_or(1.0))))
    };
    let mut states: Vec<_> = of_class(class::STATE).filter_map(state).collect();
    states.sort_by_key(|(_, speed)| speed.is_none());
    Ok(states)
}

impl Clip {
    /// Reads a clip. `wrap_mode` is its player's, and applies to a legacy clip that has none of its own.
    fn of(fields: &Value, wrap_mode: i64) -> Self {
        const LOOP: i64 = 2;
        const PING_PONG: i64 = 4;
        let mut bindings = BTreeMap::<_, Vec<Binding>>::new();
        let mut add = |entry: &Value, attribute: String, axis| {
            let class = u32::try_from(entry["classID"].integer()).unwrap_or(0);
            let script = entry["script"].reference().and_then(Kind::of_script);
            let binding = Curve::of(&entry["curve"], axis).map(|curve| Binding { attribute, class, script, curve });
            bindings.entry(entry["path"].text().into()).or_default().extend(binding);
        };
        // `m_EditorCurves` repeats these curves, so it is not read.
        for entry in fields["m_FloatCurves"].items() {
            add(entry, entry["attribute"].text().into(), None);
        }
        for (list, field, axes) in [
            ("m_PositionCurves", "m_LocalPosition", &["x", "y"][..]),
            ("m_ScaleCurves", "m_LocalScale", &["x", "y"]),
            ("m_EulerCurves", "localEulerAngles", &["x", "y", "z"]),
            ("m_RotationCurves", "m_LocalRotation", &["x", "y", "z", "w"]),
        ] {
            for entry in fields[list].items() {
                for axis in axes.iter() {
                    add(entry, format!("{field}.{axis}"), Some(axis));
                }
            }
        }
        let (mut sprites, mut swaps_others) = (BTreeMap::new(), false);
        for entry in fields["m_PPtrCurves"].items() {
            let key = |key: &Value| SpriteKey { time: key["time"].number(), sprite: key["value"].reference() };
            let mut keys: Vec<_> = entry["curve"].items().iter().map(key).collect();
            keys.sort_by(|a, b| a.time.total_cmp(&b.time));
            if entry["attribute"].text() != "m_Sprite" || entry["classID"].integer() != i64::from(class::BEHAVIOUR) {
                swaps_others = true;
            } else if !keys.is_empty() {
                sprites.insert(entry["path"].text().to_owned(), keys);
            }
        }

        let settings = &fields["m_AnimationClipSettings"];
        let times = bindings.values().flatten().flat_map(|it| it.curve.times());
        let last = times.chain(sprites.values().flatten().map(|key| key.time)).fold(0.0, f32::max);
        // A clip that only holds a pose has no length, and the engine's clips must have some.
        let mut duration = settings["m_StopTime"].number_or(last).max(1.0 / 60.0);
        let wrap_mode = fields["m_Legacy"]
            .flag()
            .then(|| Some(fields["m_WrapMode"].integer()).filter(|own| *own != 0).unwrap_or(wrap_mode));
        if wrap_mode == Some(PING_PONG) {
            for binding in bindings.values_mut().flatten() {
                binding.curve.turns_at = Some(duration);
            }
            duration *= 2.0;
        }
        Self {
            name: Some(fields["m_Name"].text()).filter(|name| !name.is_empty()).unwrap_or("Clip").into(),
            duration,
            is_looping: settings["m_LoopTime"].flag() || matches!(wrap_mode, Some(LOOP | PING_PONG)),
            bindings,
            sprites,
            swaps_others,
            calls_scripts: !fields["m_Events"].items().is_empty(),
        }
    }

    /// The paths of the objects that the clip changes, relative to the object that plays it.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.bindings.keys().chain(self.sprites.keys()).map(String::as_str)
    }

    /// Whether the clip changes only the object that plays it.
    pub fn is_of_one_object(&self) -> bool {
        self.paths().all(str::is_empty)
    }

    /// A message for each part of the clip that is not converted. With `drops_sprites`, its sprite swaps are among
    /// those.
    pub fn omissions(&self, drops_sprites: bool) -> impl Iterator<Item = String> {
        let omissions = [
            (drops_sprites && !self.sprites.is_empty(), "swaps sprites"),
            (self.swaps_others, "swaps assets other than an Image's sprite"),
            (self.calls_scripts, "calls scripts"),
        ];
        let omitted = omissions.into_iter().filter(|(is_so, _)| *is_so);
        omitted.map(|(_, what)| format!("the clip {:?} {what}, which is left out", self.name))
    }
}

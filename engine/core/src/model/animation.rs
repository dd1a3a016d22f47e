use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Ease;
use crate::Prop;
use crate::component;

component! {
    /// Plays a [`UIClip`] on its entity and the elements under it.
    UIAnimator as ANIMATOR {
        /// The clip's name.
        clip: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Off freezes it.
        playing: bool = true;
        /// Clip seconds per second. Negative plays backwards.
        speed: f32 = 1.0;
        /// The playhead, in seconds.
        time: f32 = 0.0;
        /// Whether the clip starts again each time its element or screen is shown, as an entrance does.
        restart_on_show: bool = false;
    }
}

impl UIAnimator {
    /// An animator that plays `clip` from its start.
    pub fn new(clip: impl Into<SmolStr>) -> Self {
        Self::default().clip(clip)
    }
}

/// Keyframed numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct UIClip {
    /// The name that animators play the clip by.
    pub name: SmolStr,
    /// How long the clip is, in seconds.
    pub duration: f32,
    /// Whether it starts over at the end, or stays there.
    #[serde(default, rename = "loop", skip_serializing_if = "std::ops::Not::not")]
    pub looping: bool,
    /// Where two tracks drive one number, the later wins.
    #[serde(default)]
    pub tracks: Vec<Track>,
}

impl UIClip {
    /// A clip with no tracks that plays once.
    pub fn new(name: impl Into<SmolStr>, duration: f32) -> Self {
        Self { name: name.into(), duration, looping: false, tracks: Vec::new() }
    }

    /// Makes the clip loop.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Adds a track, from `(seconds, value)` pairs or `(seconds, value, ease)` triples.
    #[must_use]
    pub fn track(
        mut self,
        target: impl Into<SmolStr>,
        prop: Prop,
        keys: impl IntoIterator<Item = impl Into<Key>>,
    ) -> Self {
        let keys = keys.into_iter().map(Into::into).collect();
        self.tracks.push(Track { target: target.into(), prop, keys });
        self
    }

    /// Where the playhead is when it has run to `time`.
    pub fn playhead(&self, time: f64) -> f32 {
        let duration = f64::from(self.duration);
        if duration.is_nan() || duration <= 0.0 {
            return 0.0;
        }
        (if self.looping { time.rem_euclid(duration) } else { time.clamp(0.0, duration) }) as f32
    }
}

/// One animated number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Track {
    /// The name of the descendants it drives, or empty for the animator's own element.
    #[serde(default, skip_serializing_if = "SmolStr::is_empty")]
    pub target: SmolStr,
    /// The field that the track animates.
    pub prop: Prop,
    /// The keyframes, in order of time.
    pub keys: Vec<Key>,
}

impl Track {
    /// The value at `time`: eased between keys, and level beyond the first and last.
    pub fn sample(&self, time: f32) -> Option<f32> {
        let (before, after) = self.keys.split_at(self.keys.partition_point(|key| key.t <= time));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => Some(from.v + (to.v - from.v) * from.ease.at((time - from.t) / (to.t - from.t))),
            (from, to) => from.or(to).map(|key| key.v),
        }
    }
}

/// A keyframe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// Seconds from the clip's start.
    pub t: f32,
    /// The field's value at this key.
    pub v: f32,
    /// The easing from this key to the next.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub ease: Ease,
}

impl From<(f32, f32)> for Key {
    fn from((t, v): (f32, f32)) -> Self {
        Self { t, v, ease: Ease::Linear }
    }
}

impl From<(f32, f32, Ease)> for Key {
    fn from((t, v, ease): (f32, f32, Ease)) -> Self {
        Self { t, v, ease }
    }
}

use std::f32::consts::TAU;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::component::{Field, Words, derived_schema};

/// How a number gets from one value to the next. A scene file writes its name in kebab case, or a Bézier's four numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ease {
    /// Moves at one speed.
    #[default]
    Linear,
    /// Holds the first value, and jumps to the last at the end.
    Step,
    /// CSS's `cubic-bezier(x1, y1, x2, y2)`.
    Bezier([f32; 4]),
    /// Bounces at the end, like a dropped ball.
    Bounce,
    /// Overshoots the end and swings about it, like a spring.
    Elastic,
}

impl Ease {
    /// CSS's `ease`.
    pub const EASE: Self = Self::Bezier([0.25, 0.1, 0.25, 1.0]);
    /// CSS's `ease-in`.
    pub const IN: Self = Self::Bezier([0.42, 0.0, 1.0, 1.0]);
    /// CSS's `ease-out`.
    pub const OUT: Self = Self::Bezier([0.0, 0.0, 0.58, 1.0]);
    /// CSS's `ease-in-out`.
    pub const IN_OUT: Self = Self::Bezier([0.42, 0.0, 0.58, 1.0]);
    /// `back-in`: it draws back first.
    pub const BACK_IN: Self = Self::Bezier([0.36, 0.0, 0.66, -0.56]);
    /// `back-out`: it overshoots.
    pub const BACK_OUT: Self = Self::Bezier([0.34, 1.56, 0.64, 1.0]);

    pub(crate) const NAMES: &[&str] =
        &["linear", "step", "ease", "ease-in", "ease-out", "ease-in-out", "back-in", "back-out", "bounce", "elastic"];
    const NAMED: [Self; 10] = [
        Self::Linear,
        Self::Step,
        Self::EASE,
        Self::IN,
        Self::OUT,
        Self::IN_OUT,
        Self::BACK_IN,
        Self::BACK_OUT,
        Self::Bounce,
        Self::Elastic,
    ];

    /// The share of the way that is covered at a share of the time.
    pub fn at(self, time: f32) -> f32 {
        match self {
            _ if time <= 0.0 || time >= 1.0 => time.clamp(0.0, 1.0),
            Self::Linear => time,
            Self::Step => 0.0,
            Self::Bezier([x1, y1, x2, y2]) => {
                let curve =
                    |first: f32, second: f32, t: f32| 3.0 * t * (1.0 - t) * (first + (second - first) * t) + t * t * t;
                let halve = |t: f32, step: i32| t + 0.5_f32.powi(step).copysign(time - curve(x1, x2, t));
                curve(y1, y2, (2..22).fold(0.5, halve))
            }
            // Each arc is a quarter as high as the one before, and half as long.
            Self::Bounce => {
                let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
                let height = |(top, half): (f32, f32)| half * half - (time * 2.75 - top).powi(2);
                1.0 - arcs.into_iter().map(height).fold(0.0, f32::max)
            }
            Self::Elastic => 1.0 - (-10.0 * time).exp2() * (time * TAU / 0.3).cos(),
        }
    }
}

impl Field for Ease {
    derived_schema!();
}

impl Serialize for Ease {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (Self::NAMED.iter().position(|named| named == self), self) {
            (None, Self::Bezier(points)) => points.serialize(serializer),
            (index, _) => serializer.serialize_str(Self::NAMES[index.unwrap_or(0)]),
        }
    }
}

impl<'de> Deserialize<'de> for Ease {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        if let Some(name) = value.as_str() {
            return Words(Self::NAMES).visit_str(name).map(|index| Self::NAMED[index]);
        }
        match <[f32; 4]>::deserialize(&value) {
            Ok(points @ [0.0..=1.0, _, 0.0..=1.0, _]) => Ok(Self::Bezier(points)),
            _ => Err(de::Error::custom(format_args!(
                "an ease is a name, or [x1, y1, x2, y2] with each x from 0 to 1, not {value}"
            ))),
        }
    }
}

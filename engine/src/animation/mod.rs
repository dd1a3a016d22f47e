//! Clips and tweens, which write numbers into components as time goes by, and glides.

mod clips;
mod glides;
mod tween;
mod tweens;

pub(crate) use clips::{Animations, ClipPass};
pub(crate) use glides::Glides;
pub use tween::Tween;
pub(crate) use tweens::{Goal, Track, TweenPass, Tweens};

//! Clips and tweens: the passes that write numbers into components as time goes by.

mod clips;
mod tweens;

pub(crate) use clips::{Animations, ClipPass};
pub(crate) use tweens::{Tween, Tweens};

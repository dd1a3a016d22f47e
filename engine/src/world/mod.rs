//! What ties the UI to the game's world: the camera, elements that follow it, surfaces that stand in it, and 2D figures.

mod camera;
mod figures;
mod sprite_pixels;
mod surfaces;

use std::sync::Arc;
use std::time::Duration;

use crate::images::Images;
use crate::layout::Layout;
use crate::space::Space;
use crate::text::FontBook;
use crate::tree::Tree;

pub(crate) use camera::SpacePass;
pub use figures::{Figure, SpriteImage};
pub(crate) use sprite_pixels::current_frames;
pub use surfaces::SurfaceHit;

/// Reads what is in the world. Poses and screens must be up to date.
#[derive(Clone, Copy)]
pub(crate) struct WorldQuery<'a> {
    pub tree: &'a Tree,
    pub layout: &'a Layout,
    pub space: &'a Space,
    pub images: &'a Images,
    /// For the text in SVGs.
    pub fonts: &'a Arc<FontBook>,
    pub clock: Duration,
}

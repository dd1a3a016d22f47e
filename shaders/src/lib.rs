//! Hudlight's WGSL, each constant a whole module.

macro_rules! module {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

/// The UI pass.
pub const UI: &str = module!("plain.wgsl", "ui.wgsl", "srgb.wgsl");

/// The UI pass, with effects and clips.
pub const STYLED_UI: &str = module!("styled.wgsl", "ui.wgsl", "srgb.wgsl");

/// Lays down a translucent group.
pub const LAYER: &str = module!("layer.wgsl");
/// Puts a finished UI layer on a target that blends in linear light.
pub const COMPOSITE: &str = module!("composite.wgsl", "fullscreen.wgsl", "srgb.wgsl");
/// The player's 3D scene.
pub const SCENE: &str = module!("scene.wgsl", "fullscreen.wgsl");
/// The player's tone mapping and FXAA.
pub const POST: &str = module!("post.wgsl", "fullscreen.wgsl", "srgb.wgsl");

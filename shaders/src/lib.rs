//! Hudlight's WGSL, each constant a whole module.

macro_rules! module {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

/// The UI pass.
pub const UI: &str = module!("plain.wgsl", "ui.wgsl", "srgb.wgsl");

/// The UI pass, with effects and clips.
pub const STYLED_UI: &str = module!("stock.wgsl", "styled.wgsl", "ui.wgsl", "srgb.wgsl");

/// The same, for a user's `paint` function to be put before. It is not whole without one.
pub const CUSTOM_UI: &str = module!("interface.wgsl", "custom.wgsl", "styled.wgsl", "ui.wgsl", "srgb.wgsl");
/// All of that which the user's code may name.
pub const CUSTOM_INTERFACE: &str =
    concat!(module!("interface.wgsl"), "fn sprite(uv: vec2f) -> vec4f { return vec4f(); }");
/// Blurs what is behind a panel.
pub const BLUR: &str = module!("blur.wgsl", "under.wgsl", "srgb.wgsl");
/// Draws a screen in the game's world.
pub const STAND: &str = module!("stand.wgsl", "srgb.wgsl");
/// Lays down a translucent group.
pub const LAYER: &str = module!("layer.wgsl");
/// Puts a finished UI layer on its target.
pub const COMPOSITE: &str = module!("composite.wgsl", "under.wgsl", "fullscreen.wgsl", "srgb.wgsl");
/// The player's 3D scene.
pub const SCENE: &str = module!("scene.wgsl", "fullscreen.wgsl");
/// The player's sprites and shapes.
pub const FIGURES: &str = module!("figures.wgsl", "srgb.wgsl");
/// The player's tone mapping and FXAA.
pub const POST: &str = module!("post.wgsl", "fullscreen.wgsl", "srgb.wgsl");

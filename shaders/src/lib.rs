//! Hudlight's WGSL. Each constant is a whole module, unless it says otherwise.

macro_rules! module {
    ($($file:literal),+) => { concat!($(include_str!($file)),+) };
}

/// Draws the UI's quads, without effects or clips.
pub const UI: &str = module!("plain.wgsl", "ui.wgsl", "quad.wgsl", "srgb.wgsl");
/// Draws plain boxes, sprites or glyphs, with a pair of entry points for each.
pub const SPECIALIZED_UI: &str = module!("specialized.wgsl", "quad.wgsl");
/// Draws the UI's quads, with effects and clips.
pub const STYLED_UI: &str =
    module!("default_paint.wgsl", "styled.wgsl", "path.wgsl", "ui.wgsl", "quad.wgsl", "srgb.wgsl");
/// [`STYLED_UI`] for a user's shader. It is a whole module only with the user's `paint` function put before it.
pub const CUSTOM_UI: &str =
    module!("interface.wgsl", "custom.wgsl", "styled.wgsl", "path.wgsl", "ui.wgsl", "quad.wgsl", "srgb.wgsl");
/// The declarations of [`CUSTOM_UI`] that a user's shader may name.
pub const CUSTOM_INTERFACE: &str =
    concat!(module!("interface.wgsl"), "fn sprite(uv: vec2f) -> vec4f { return vec4f(); }");
/// Blurs what is behind a panel.
pub const BLUR: &str = module!("blur.wgsl", "backdrop.wgsl", "srgb.wgsl");
/// Draws a screen in the game's world.
pub const SURFACE: &str = module!("surface.wgsl", "srgb.wgsl");
/// Composites a translucent group.
pub const LAYER: &str = module!("layer.wgsl");
/// Puts a finished UI layer on its target.
pub const COMPOSITE: &str = module!("composite.wgsl", "backdrop.wgsl", "fullscreen.wgsl", "srgb.wgsl");
/// Draws the world's sprites and shapes.
pub const WORLD: &str = module!("world.wgsl", "srgb.wgsl");
/// Draws the demo's lit island.
pub const ISLAND: &str = module!("island.wgsl", "fullscreen.wgsl");
/// Tone mapping and FXAA for the demo's island.
pub const POST: &str = module!("post.wgsl", "fullscreen.wgsl", "srgb.wgsl");

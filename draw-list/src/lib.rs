//! What Hudlight's engine hands to a renderer: quads in paint order, a table that places them, and their bitmaps.
//!
//! A [`DrawList`] is retained. The engine edits it in place, and a renderer asks each [`Tracked`] part what changed
//! since the [`Revision`] it last copied. So a renderer may skip frames, or be replaced after a lost device, and
//! nobody has to tell the engine.
//!
//! Lengths are device pixels. Colours are sRGB-encoded, and are meant to be blended that way.

mod pixels;
mod quad;
mod styling;
mod tracked;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use pixels::{Atlas, Format, Pixels};
pub use quad::{Placement, Quad, Region, Shape, Source};
pub use styling::{Clip, Effect, Layer, Mapping};
pub use tracked::{Revision, Tracked};

/// Everything needed to draw one frame of UI.
#[derive(Debug)]
pub struct DrawList {
    /// The size of the view that the UI was laid out for. Nothing is drawn outside it.
    pub size: [u32; 2],
    /// In paint order, with [`Quad::EMPTY`] in the slack that lets a run grow without moving the others.
    pub quads: Tracked<Quad>,
    /// Indexed by [`Quad::placement`]. Moving an element rewrites its entry here, and none of its quads.
    pub placements: Tracked<Placement>,
    /// Glyphs and shadows.
    pub masks: Atlas,
    /// Sprites and colour glyphs.
    pub colors: Atlas,
    /// Bitmaps too large for an atlas, and the host's own textures, by [`Region::page`].
    pub textures: BTreeMap<u16, Texture>,
    /// The draw calls. They cover `quads` in order.
    pub batches: Vec<Batch>,
    /// How many elements have a blurred box or a ring. With none, a renderer can use a shorter shader.
    pub costly_boxes: usize,
    /// Indexed by [`Quad::effect`] and [`Clip::shape`]. While it is empty there are no clips, layers, rects or marks.
    pub effects: Tracked<Effect>,
    /// One for each placement, while there are effects.
    pub clips: Tracked<Clip>,
    /// In order of their first quads, each before those inside it.
    pub layers: Vec<Layer>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            size: [0; 2],
            quads: Tracked::new(32),
            placements: Tracked::new(16),
            masks: Atlas::new(Format::Mask),
            colors: Atlas::new(Format::Color),
            textures: BTreeMap::new(),
            batches: Vec::new(),
            costly_boxes: 0,
            effects: Tracked::new(16),
            clips: Tracked::new(64),
            layers: Vec::new(),
        }
    }
}

/// A stretch of quads that samples the two atlases and at most one other texture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// Indices into [`DrawList::quads`].
    pub quads: Range<u32>,
    /// A key of [`DrawList::textures`].
    pub texture: Option<u16>,
}

/// A texture outside the atlases.
#[derive(Clone, Debug)]
pub enum Texture {
    /// For the renderer to upload.
    Pixels(Arc<Pixels>),
    /// Already on the host's GPU.
    Host(HostTexture),
}

/// A renderer's name for a texture that belongs to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostTexture {
    /// Meaningful to the renderer that issued it.
    pub id: u64,
    /// Width and height in texels.
    pub size: [u32; 2],
}

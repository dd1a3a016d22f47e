//! What Hudlight's engine hands to a renderer: quads in paint order, a table that places them, and their bitmaps.
//!
//! A [`DrawList`] is retained. The engine edits it in place, and a renderer asks each [`Tracked`] part what changed
//! since the [`Revision`] it last copied. So a renderer may skip frames, or be replaced after a lost device, and
//! nobody has to tell the engine.
//!
//! Lengths are device pixels. Colours are sRGB-encoded, and are meant to be blended that way.

mod atlases;
mod pixels;
mod quad;
mod styling;
mod tracked;

use std::ops::Range;
use std::sync::Arc;

pub use atlases::{Atlases, HostTexture, SharedAtlases, Texture};
pub use pixels::{Atlas, Format, Pixels};
pub use quad::{Cap, Placement, Quad, Region, Shape, Source};
pub use styling::{Backdrop, Clip, Effect, Layer, Mapping, Material, Shader};
pub use tracked::{Revision, Tracked};

/// Everything needed to draw one frame of UI.
#[derive(Debug)]
pub struct DrawList {
    /// The size of the view that the UI was laid out for. Nothing is drawn outside it.
    pub size: [u32; 2],
    /// The quads in paint order, with [`Quad::EMPTY`] in the slack that lets a run grow without moving the others.
    pub quads: Tracked<Quad>,
    /// Indexed by [`Quad::placement`]. Moving an element rewrites its entry here, and none of its quads.
    pub placements: Tracked<Placement>,
    /// What the quads sample.
    pub atlases: SharedAtlases,
    /// The draw calls. They cover `quads` in order.
    pub batches: Vec<Batch>,
    /// How many elements have a blurred box or a ring. With none, a renderer can use a shorter shader.
    pub costly_boxes: usize,
    /// How many elements have [segments](Quad::segment) or [triangles](Quad::triangle). With any, there are effects.
    pub elements_with_paths: usize,
    /// Indexed by [`Quad::effect`] and [`Clip::shape`]. While it is empty there are no clips, layers, rects or marks.
    pub effects: Tracked<Effect>,
    /// One clip for each placement, while there are effects.
    pub clips: Tracked<Clip>,
    /// The translucent groups, in order of their first quads, each before those inside it.
    pub layers: Vec<Layer>,
    /// The backdrop blurs, in paint order.
    pub backdrops: Vec<Backdrop>,
    /// Users' shaders, indexed by [`Batch::shader`].
    pub shaders: Vec<Arc<Shader>>,
    /// The time in seconds that users' shaders are given. It stands still while no shader on screen reads it.
    pub time: f32,
    /// The screens that are drawn to textures, from the farthest to the nearest. Their quads come before those of the view.
    pub surfaces: Vec<Surface>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            size: [0; 2],
            quads: Tracked::new(32),
            placements: Tracked::new(16),
            atlases: SharedAtlases::default(),
            batches: Vec::new(),
            costly_boxes: 0,
            elements_with_paths: 0,
            effects: Tracked::new(16),
            clips: Tracked::new(64),
            layers: Vec::new(),
            backdrops: Vec::new(),
            shaders: Vec::new(),
            time: 0.0,
            surfaces: Vec::new(),
        }
    }
}

impl DrawList {
    /// The range of the quads that are drawn in the view, and not on a surface.
    pub fn view_quads(&self) -> Range<u32> {
        self.surfaces.iter().map(|surface| surface.quads.end).max().unwrap_or(0)..self.quads.len() as u32
    }
}

/// A stretch of quads that samples the two atlases and at most one other texture, with at most one user's shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// Indices into [`DrawList::quads`].
    pub quads: Range<u32>,
    /// A key of [`Atlases::textures`].
    pub texture: Option<u16>,
    /// For the quads that are [shaded](Quad::shaded): an index into [`DrawList::shaders`].
    pub shader: Option<u32>,
}

/// Quads that are drawn into a texture of their own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// `Ui::number` of the surface's entity.
    pub id: u64,
    /// Indices into [`DrawList::quads`].
    pub quads: Range<u32>,
    /// Width and height in texels.
    pub size: [u32; 2],
    /// Changes whenever the surface's picture does.
    pub revision: u64,
    /// If it stands in the world: the columns of the matrix from its texture coordinates to the camera's clip space.
    pub to_clip: Option<[f32; 16]>,
    /// The linear light that the surface's white has in the world.
    pub brightness: f32,
}

impl Surface {
    /// The most that a list's surfaces may take together, at 4 bytes a texel.
    pub const MAX_BYTES: u64 = 1 << 30;
}

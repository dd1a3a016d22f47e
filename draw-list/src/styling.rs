//! What only some lists have: styled quads, clips, layers, backdrops and shaders. The first two have twins in `styled.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::{Region, Source};

/// More of a quad's look than it has room for, or the shape of a clip.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Effect {
    /// The corner radii, clockwise from the top left. They do not overlap.
    pub radii: [f32; 4],
    /// Left, top, right and bottom. Of a quad, the part that is drawn, in fractions of its outline. Of a clip, its box
    /// from the placement's origin.
    pub edges: [f32; 4],
    /// A [`Mapping`].
    pub mapping: u32,
    /// See [`Mapping`].
    pub mapping_vector: [f32; 2],
    /// 1 to sample the nearest texel.
    pub is_nearest: u32,
    /// Leaves only a band this wide inside the outline, unless it is 0.
    pub band: f32,
    /// Leaves only a wedge: where it starts and how far it goes, in turns clockwise from up.
    pub wedge: [f32; 2],
    /// The wedge's tip. On each axis, 0 is the middle of the outline and ±32767 are its edges.
    pub wedge_origin: [i16; 2],
}

impl Effect {
    /// The effect that changes nothing.
    pub const NONE: Self = Self {
        radii: [0.0; 4],
        edges: [-1.0, -1.0, 2.0, 2.0],
        mapping: Mapping::Stretch as u32,
        mapping_vector: [0.0; 2],
        is_nearest: 0,
        band: 0.0,
        wedge: [0.0, 1.0],
        wedge_origin: [0; 2],
    };
}

/// How a quad's bitmap lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Mapping {
    /// The bitmap is stretched over the quad.
    Stretch,
    /// The bitmap repeats as many times across and down as the vector says.
    Tile,
    /// The bitmap's one row is a CSS linear gradient, in the vector's direction.
    Linear,
    /// The bitmap's one row is a gradient from the centre to the corners.
    Radial,
    /// The bitmap covers the whole view, wherever the quad is.
    View,
}

/// An element's link in a chain of clips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Clip {
    /// The placement of the nearest element around it that clips, or 0.
    pub outer: u32,
    /// The effect that is its own clip's shape, or 0. That cuts its glyphs and marks too.
    pub shape: u32,
    /// The entry among the effects that is its [`Material`], or 0.
    pub material: u32,
    #[doc(hidden)]
    pub padding: u32,
}

/// Quads that are drawn apart, and then laid down as one translucent picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Indices into [`DrawList::quads`](crate::DrawList::quads).
    pub quads: Range<u32>,
    /// The picture's alpha.
    pub opacity: f32,
    /// Whether it is not laid down, and its alpha multiplies the layer around it instead. It is the first thing in that layer, and
    /// has the same bounds.
    pub is_mask: bool,
    /// The left, top, right and bottom of the pixels that they may touch, within the view.
    pub bounds: [u32; 4],
}

/// A quad that shows a blur of all that has been drawn before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// An index into [`DrawList::quads`](crate::DrawList::quads).
    pub quad: u32,
    /// The Gaussian's standard deviation.
    pub sigma: f32,
    /// The left, top, right and bottom of the pixels that the quad may touch, within the view.
    pub bounds: [u32; 4],
    /// The bounds of all the quads from this one to the next backdrop. A backdrop clear of them can share this blur.
    pub covered: [u32; 4],
}

impl Backdrop {
    /// The region that a backdrop's quad samples. No texture has this key.
    pub const REGION: Region =
        Region { source: Source::ColorTexture, page: u16::MAX, texels: [0, 0, u16::MAX, u16::MAX] };
}

/// A user's shader, as a complete and validated WGSL module.
#[derive(Debug, PartialEq, Eq)]
pub struct Shader {
    /// The shader's id in its scene.
    pub id: String,
    /// A hash of the source.
    pub hash: u64,
    /// A module with the bindings and the vertex stage of the styled pipeline.
    pub wgsl: String,
}

/// What an element passes to its shader. It is stored as an [`Effect`], and has a twin in `custom.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Material {
    /// The first four of the element's parameters.
    pub params: [f32; 4],
    /// The last four of the element's parameters.
    pub extra: [f32; 4],
    /// The element's accent colour.
    pub accent: [f32; 3],
    /// Device pixels to each of the element's own px.
    pub scale: f32,
    #[doc(hidden)]
    pub padding: [f32; 4],
}

impl From<Material> for Effect {
    fn from(material: Material) -> Self {
        bytemuck::cast(material)
    }
}

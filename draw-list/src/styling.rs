//! What only some lists have: styled quads, clips and layers. The first two have twins in `styled.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// More of a quad's look than it has room for, or the shape of a clip.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Effect {
    /// Clockwise from the top left. They do not overlap.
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
    #[doc(hidden)]
    pub padding: f32,
}

impl Effect {
    /// Changes nothing.
    pub const NONE: Self = Self {
        radii: [0.0; 4],
        edges: [-1.0, -1.0, 2.0, 2.0],
        mapping: Mapping::Stretch as u32,
        mapping_vector: [0.0; 2],
        is_nearest: 0,
        band: 0.0,
        wedge: [0.0, 1.0],
        padding: 0.0,
    };
}

/// How a quad's bitmap lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Mapping {
    /// Once.
    Stretch,
    /// As many times across and down as the vector says.
    Tile,
    /// Its one row is a CSS linear gradient, in the vector's direction.
    Linear,
    /// Its one row is a gradient from the centre to the corners.
    Radial,
}

/// An element's link in a chain of clips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Clip {
    /// The placement of the nearest element around it that clips, or 0.
    pub outer: u32,
    /// The effect that is its own clip's shape, or 0. That cuts its glyphs and marks too.
    pub shape: u32,
}

/// Quads that are drawn apart, and then laid down as one translucent picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Indices into [`DrawList::quads`](crate::DrawList::quads).
    pub quads: Range<u32>,
    /// The picture's alpha.
    pub opacity: f32,
    /// The left, top, right and bottom of the pixels that they may touch, within the view.
    pub bounds: [u32; 4],
}

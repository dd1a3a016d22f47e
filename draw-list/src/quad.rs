//! The records that the GPU reads. Each has a twin in `quad.wgsl`.

use bytemuck::{Pod, Zeroable};

/// Where one element is.
///
/// Browsers snap to pixels before they transform. So an element has a position in the *space* of its nearest
/// transformed ancestor, where snapping happens, and the space has a transform to the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    /// The space's x axis, then its y axis, in the view.
    pub axes: [f32; 4],
    /// The space's origin in the view.
    pub translation: [f32; 2],
    /// The element's top left corner in the space, unsnapped. Glyphs measure from here.
    pub origin: [f32; 2],
    /// The snapped left, top, right and bottom of the element's fill or sprite. Other shapes measure from here.
    pub frame: [f32; 4],
}

impl Placement {
    /// The bounds in the view of a box that has `edges` in the space, with a pixel's room all round for anti-aliasing.
    pub fn bounds(&self, [left, top, right, bottom]: [f32; 4]) -> [f32; 4] {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (across, down) = (self.axes[axis], self.axes[axis + 2]);
            let centre = (across * (left + right) + down * (top + bottom)) / 2.0 + self.translation[axis];
            let reach = ((across * (right - left)).abs() + (down * (bottom - top)).abs()) / 2.0 + 1.0;
            [centre - reach, centre + reach]
        });
        [left, top, right, bottom]
    }
}

/// How a [`Quad`] reads its [`Quad::geometry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    /// A spare slot in the list. Draws nothing.
    Empty,
    /// The frame as a rounded box. The geometry is its drop, corner radius, blur σ and growth. A negative σ makes it a
    /// ring of that width.
    Box,
    /// A bitmap, clipped to the frame. The geometry is added to the frame's four edges.
    Sprite,
    /// Like a sprite, but not clipped.
    SpriteShadow,
    /// A straight piece of a line: see [`Quad::segment`].
    Segment,
    /// A piece of a filled path: see [`Quad::triangle`].
    Triangle,
    /// A box or a bitmap whose edges are the geometry, from the origin, each snapped.
    Rect,
    /// A rect that is cut off with the element's glyphs: a caret, a selection, an inline icon.
    Mark,
    /// A bitmap whose outer texel centres lie on the geometry: left, top, right and bottom, from the origin's x and
    /// the snapped baseline.
    Glyph,
    /// A glyph with one texel row to each pixel row, which then moves to the nearest row and quarter pixel across. Its
    /// first and last rows must be clear, and are not drawn.
    AlignedGlyph,
    /// An aligned glyph that moves to the nearest whole pixel across.
    SnappedGlyph,
}

/// How a line of [segments](Quad::segment) ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cap {
    /// In a half circle.
    Round,
    /// Square, at its last point.
    Butt,
    /// Square, half its width past its last point.
    Square,
}

/// The texture that a [`Region`] lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Source {
    /// A page of [`Atlases::masks`](crate::Atlases::masks).
    MaskAtlas = 1,
    /// A page of [`Atlases::colors`](crate::Atlases::colors).
    ColorAtlas,
    /// A mask among [`Atlases::textures`](crate::Atlases::textures).
    MaskTexture,
    /// A picture among [`Atlases::textures`](crate::Atlases::textures).
    ColorTexture,
}

/// A rectangle of texels. Sampling is clamped to it, so neighbours in an atlas never bleed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// Which kind of texture.
    pub source: Source,
    /// The atlas page, or the texture's key.
    pub page: u16,
    /// Left, top, right and bottom.
    pub texels: [u16; 4],
}

/// One instance of the UI pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// See [`Shape`].
    pub geometry: [f32; 4],
    /// [`Region::texels`]. A [hollow](Self::hollow) quad ends with its side, from 1 for the top, and its depth.
    pub texels: [u16; 4],
    /// The colour, with straight alpha. It multiplies the bitmap, if there is one.
    pub color: [u8; 4],
    /// A glyph's unsnapped baseline, down from the element's origin. Other shapes keep their [effect](Self::effect) here.
    pub baseline: f32,
    /// The quad's [`placement_index`](Self::placement_index), with the top bit set if it is [shaded](Self::shaded).
    pub placement: u32,
    /// A [`Shape`].
    pub shape: u8,
    /// A [`Source`], or 0 for a plain colour.
    pub source: u8,
    /// [`Region::page`].
    pub page: u16,
}

impl Quad {
    /// Draws nothing.
    pub const EMPTY: Self = Self::plain(Shape::Empty, 0, [0.0; 4], [0; 4]);

    const SHADED: u32 = 1 << 31;

    const fn plain(shape: Shape, placement: u32, geometry: [f32; 4], color: [u8; 4]) -> Self {
        Self { geometry, texels: [0; 4], color, baseline: 0.0, placement, shape: shape as u8, source: 0, page: 0 }
    }

    /// The placement's frame with rounded corners, moved down by `drop` and blurred by a Gaussian of `sigma`.
    pub fn rounded_box(placement: u32, radius: f32, drop: f32, sigma: f32, color: [u8; 4]) -> Self {
        Self::plain(Shape::Box, placement, [drop, radius, sigma, 0.0], color)
    }

    /// A band of `width` that lies `gap` outside the placement's frame, whose corners have `radius`.
    pub fn ring(placement: u32, radius: f32, gap: f32, width: f32, color: [u8; 4]) -> Self {
        Self::plain(Shape::Box, placement, [0.0, radius + gap + width, -width, gap + width], color)
    }

    /// A sprite, a shadow or a glyph.
    #[inline]
    pub fn bitmap(shape: Shape, placement: u32, geometry: [f32; 4], region: Region, color: [u8; 4]) -> Self {
        let Region { source, page, texels } = region;
        Self { texels, source: source as u8, page, ..Self::plain(shape, placement, geometry, color) }
    }

    /// A [`Shape::Rect`] or [`Shape::Mark`] of one colour.
    pub fn rect(shape: Shape, placement: u32, edges: [f32; 4], color: [u8; 4]) -> Self {
        Self::plain(shape, placement, edges, color)
    }

    /// A piece of a line between two points, which are from the snapped origin. `neighbors` are the [reaches](Self::segment_reach)
    /// of the pieces before and after it. It leaves them the pixels that are nearer to them, so that no corner is blended twice.
    #[inline]
    pub fn segment(
        placement: u32,
        [from, to]: [[f32; 2]; 2],
        neighbors: [Option<[u16; 2]>; 2],
        (width, cap): (f32, Cap),
        color: [u8; 4],
    ) -> Self {
        let [before, after] = neighbors.map(Option::unwrap_or_default);
        Self {
            texels: [before[0], before[1], after[0], after[1]],
            baseline: width / 2.0,
            page: u16::from(neighbors[0].is_some()) | u16::from(neighbors[1].is_some()) << 1 | (cap as u16) << 2,
            ..Self::plain(Shape::Segment, placement, [from[0], from[1], to[0], to[1]], color)
        }
    }

    /// The way from a segment's start to its end, in 256ths of a pixel from 32,768. A long one is shortened to fit.
    #[inline]
    pub fn segment_reach(way: [f32; 2]) -> [u16; 2] {
        let scale = (32_767.0 / way[0].abs().max(way[1].abs())).min(256.0);
        way.map(|length| (length * scale + 32_768.5) as u16)
    }

    /// A triangle with hard edges, whose corners are from the snapped origin. It fades out toward those that are not opaque.
    #[inline]
    pub fn triangle(placement: u32, [a, b, c]: [[f32; 2]; 3], are_opaque: [bool; 3], color: [u8; 4]) -> Self {
        let page = are_opaque.iter().rfold(0, |bits, is_opaque| bits << 1 | u16::from(*is_opaque));
        Self {
            texels: bytemuck::cast(c),
            page,
            ..Self::plain(Shape::Triangle, placement, [a[0], a[1], b[0], b[1]], color)
        }
    }

    /// Whether the quad is a [segment](Self::segment) or a [triangle](Self::triangle).
    #[inline]
    pub fn is_path(&self) -> bool {
        self.shape == Shape::Segment as u8 || self.shape == Shape::Triangle as u8
    }

    /// Gives the quad an entry of [`DrawList::effects`](crate::DrawList::effects). A glyph cannot have one.
    #[must_use]
    pub fn effect(self, index: u32) -> Self {
        Self { baseline: index as f32, ..self }
    }

    /// Four quads that draw a box or rect of one colour, but for what is more than `depth` inside the frame or rect.
    pub fn hollow(self, depth: u16) -> [Self; 4] {
        [1, 2, 3, 4].map(|side| Self { texels: [0, 0, side, depth], ..self })
    }

    /// Whether the quad is one side of a [hollow](Self::hollow) box or rect.
    #[inline]
    pub fn is_hollow(&self) -> bool {
        self.source == 0 && self.texels[2] != 0 && !self.is_path()
    }

    /// Whether the quad has an [effect](Self::effect), or is [shaded](Self::shaded).
    #[inline]
    pub fn is_styled(&self) -> bool {
        self.is_shaded() || (self.shape < Shape::Glyph as u8 && self.baseline != 0.0)
    }

    /// Has the quad coloured by its batch's shader, which is given its placement's [`Clip::material`](crate::Clip::material).
    #[must_use]
    pub fn shaded(self) -> Self {
        Self { placement: self.placement | Self::SHADED, ..self }
    }

    /// Whether the quad is [shaded](Self::shaded).
    #[inline]
    pub fn is_shaded(&self) -> bool {
        self.placement & Self::SHADED != 0
    }

    /// An index into [`DrawList::placements`](crate::DrawList::placements).
    #[inline]
    pub fn placement_index(&self) -> usize {
        (self.placement & !Self::SHADED) as usize
    }

    /// The quad's bounding edges, in the space of its `placement`. `None` for an empty quad.
    #[inline]
    pub fn edges(&self, placement: &Placement) -> Option<[f32; 4]> {
        let sum = |a: [f32; 4], b: [f32; 4]| std::array::from_fn(|edge| a[edge] + b[edge]);
        let ([x, y], [drop, _, sigma, growth]) = (placement.origin, self.geometry);
        Some(match self.shape {
            shape if shape == Shape::Empty as u8 => return None,
            shape if shape == Shape::Box as u8 => {
                let reach = growth + 3.0 * sigma.max(0.0);
                self.side(sum(placement.frame, [-reach, drop - reach, reach, drop + reach]), placement.frame)
            }
            shape if shape == Shape::Sprite as u8 => placement.frame,
            shape if shape == Shape::SpriteShadow as u8 => sum(placement.frame, self.geometry),
            shape if self.is_path() => {
                let [x0, y0, x1, y1] = self.geometry;
                let [x2, y2] = if shape == Shape::Triangle as u8 { bytemuck::cast(self.texels) } else { [x0, y0] };
                // The corner of a square cap is the furthest out, and the origin is snapped.
                let reach = 1.5 * self.baseline + 1.5;
                let [left, top] = [x + x0.min(x1).min(x2) - reach, y + y0.min(y1).min(y2) - reach];
                [left, top, x + x0.max(x1).max(x2) + reach, y + y0.max(y1).max(y2) + reach]
            }
            shape if shape < Shape::Glyph as u8 => {
                let snapped = sum([x, y, x, y], self.geometry).map(|edge: f32| (edge + 0.5).floor());
                self.side(snapped, snapped)
            }
            // Snapping moves a glyph by up to half a pixel.
            _ => sum([x - 0.5, y + self.baseline - 0.5, x + 0.5, y + self.baseline + 0.5], self.geometry),
        })
    }

    /// The part of `outer` that the quad covers, which is all of it unless the quad is a side of a hole in `frame`.
    #[inline]
    fn side(&self, outer @ [left, top, right, bottom]: [f32; 4], frame: [f32; 4]) -> [f32; 4] {
        let depth = f32::from(self.texels[3]);
        match self.texels[2] {
            _ if !self.is_hollow() => outer,
            1 => [left, top, right, (frame[1] + depth).max(top)],
            2 => [(frame[2] - depth).min(right), top, right, bottom],
            3 => [left, (frame[3] - depth).min(bottom), right, bottom],
            _ => [left, top, (frame[0] + depth).max(left), bottom],
        }
    }

    /// Whether the quad is a blurred box or a ring.
    #[inline]
    pub fn is_costly_box(&self) -> bool {
        self.shape == Shape::Box as u8 && self.geometry[2] != 0.0
    }

    /// The key in [`Atlases::textures`](crate::Atlases::textures) of what this samples, if it is not an atlas.
    #[inline]
    pub fn texture(&self) -> Option<u16> {
        (self.source >= Source::MaskTexture as u8).then_some(self.page)
    }
}

//! Fits a picture to a box, whole or as a 9-slice, and makes the mask for its shadow.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_core::geometry::Insets;
use hudlight_core::model::{Fit, UINode, UISpriteStyle};
use hudlight_draw_list::{Format, Pixels};
use smallvec::{SmallVec, smallvec};

use super::filter;
use super::filter::SIGMA_IN_TEXELS;
use super::raster_cache::Bitmap;
use crate::images::{Picture, Source};
use crate::layout::{StyleContext, Surface};
use crate::units::{floor, round, snap};

/// The snapped edges of a fill or sprite in a box of `size` at `origin`. A sprite that is to be `contained` has that size.
#[inline]
pub(super) fn frame(origin: Vec2, size: Vec2, contained: Option<Vec2>) -> Vec4 {
    let edges = (Vec4::from((origin, origin + size)) + 0.5).floor();
    let Some(source) = contained else { return edges };
    let (min, max) = (edges.xy(), edges.zw());
    let fitted = snap(source * ((max - min) / source).min_element()).max((max - min).min(Vec2::ONE));
    let corner = snap(origin + ((size - fitted) / 2.0).max(Vec2::ZERO));
    (corner, corner + fitted).into()
}

/// The [`Bitmap::bounds`] of a piece whose texels are all clear. Those of any other piece are zero.
pub(super) const CLEAR: Vec4 = Vec4::NEG_ONE;

/// The bitmap for a piece with these texels.
pub(super) fn piece_bitmap(pixels: Arc<Pixels>) -> Bitmap {
    let is_clear = pixels.data.chunks(1024).all(|bytes| bytes.iter().fold(0, |any, byte| any | byte) == 0);
    Bitmap { pixels, bounds: if is_clear { CLEAR } else { Vec4::ZERO } }
}

/// A part of a picture, and where it goes from the frame's corner. Both are left, top, right and bottom.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub part: Vec4,
    pub place: Vec4,
    /// How many times it fits across and down there.
    pub repeats: Vec2,
}

impl Piece {
    pub fn size(&self) -> Vec2 {
        self.place.zw() - self.place.xy()
    }

    pub fn has_area(&self) -> bool {
        self.size().min(self.part.zw() - self.part.xy()).min_element() > 0.0
    }
}

/// All that decides a sprite's pieces and shadow, but its size on screen.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shape {
    /// The part of the picture that is the sprite.
    pub region: Vec4,
    /// `None` for a 9-slice or a tiling, which fill the frame.
    pub fit: Option<Fit>,
    /// A 9-slice's insets in source pixels, and how wide they are drawn.
    slices: Option<[Insets; 2]>,
    /// The size of a source pixel in a tile, or 0 to stretch.
    tile_scale: f32,
    /// The frame's.
    pub size: Vec2,
    /// The shadow's.
    pub sigma: f32,
}

impl Shape {
    /// The shape of a sprite that has no size yet.
    #[inline]
    pub fn new(surface: Surface, picture: &Picture) -> Self {
        let (fit, slices) = match surface {
            Surface::Sliced { inset, border } => (None, Some([inset.into(), border.into()])),
            Surface::Sprite(fit) => (Some(fit), None),
            Surface::Fill { .. } => (None, None),
        };
        Self { region: (Vec2::ZERO, picture.size).into(), fit, slices, ..Self::default() }
    }

    pub fn restyle(&mut self, style: &UISpriteStyle, picture: &Picture, node: &UINode, context: &StyleContext) {
        if let Some([x, y, w, h]) = style.region {
            let edges = Vec4::new(x, y, x + w, y + h).min(self.region.zwzw());
            self.region = if picture.is_vector() { edges } else { edges.round() };
        }
        if let Some(insets) = style.slices {
            self.fit = None;
            self.slices = Some([insets, insets.map(|inset| context.pixels(inset * node.slice_scale))]);
        }
        if style.tile {
            self.fit = None;
            self.tile_scale = context.pixels(node.slice_scale);
        }
    }

    #[inline]
    pub fn source_size(&self) -> Vec2 {
        self.region.zw() - self.region.xy()
    }

    /// One piece, or nine, of which some may have no area.
    #[inline]
    pub fn pieces(&self, picture: &Picture) -> SmallVec<[Piece; 9]> {
        if let Some([insets, borders]) = self.slices {
            return self.nine_slice(insets, borders, picture.is_vector());
        }
        let (source, mut overhang) = (self.source_size(), Vec2::ZERO);
        if self.fit == Some(Fit::Cover) {
            overhang = (source * (self.size / source).max_element() - self.size).max(Vec2::ZERO) / 2.0;
        }
        let repeats = if self.tile_scale > 0.0 { self.size / (source * self.tile_scale) } else { Vec2::ONE };
        smallvec![Piece { part: self.region, place: (-overhang, self.size + overhang).into(), repeats }]
    }

    fn nine_slice(&self, insets: Insets, borders: Insets, is_vector: bool) -> SmallVec<[Piece; 9]> {
        // In full precision, so that borders that just fit are not floored to a pixel less.
        let squeeze = [0, 1].map(|axis| f64::from(self.size[axis]) / f64::from(borders.sum()[axis]));
        let borders = borders.map(|border| (f64::from(border) * squeeze[0].min(squeeze[1]).min(1.0)) as f32);
        // Each is a part's two edges, its place's two edges, and its repeats.
        let spans = |axis: usize| {
            let (start, source, extent) = (self.region[axis], self.source_size()[axis], self.size[axis]);
            let whole = |inset: f32| if is_vector || inset == 0.0 { inset } else { round(inset).max(1.0) }.min(source);
            let [near, far] = [insets.near()[axis], insets.far()[axis]].map(whole);
            // Where CSS would leave a hole, the texels at the cut are stretched.
            let cut = source * near / (near + far);
            let middle = if near + far < source {
                [near, source - far]
            } else {
                [floor(cut - 0.5).max(0.0), (cut + 0.5).ceil().min(source)]
            };
            let (first, second) = match [borders.near()[axis], borders.far()[axis]] {
                [near, far] if extent - near - far <= 1.0 / 64.0 => (round(near), round(near)),
                [near, far] => (floor(near), extent - floor(far)),
            };
            let tile = (middle[1] - middle[0]) * self.tile_scale;
            let repeats = if tile > 0.0 { round((second - first) / tile).max(1.0) } else { 1.0 };
            [
                [start, start + near, 0.0, first, 1.0],
                [start + middle[0], start + middle[1], first, second, repeats],
                [start + source - far, start + source, second, extent, 1.0],
            ]
        };
        let (columns, rows) = (spans(0), spans(1));
        let piece = |x: [f32; 5], y: [f32; 5]| Piece {
            part: Vec4::new(x[0], y[0], x[1], y[1]),
            place: Vec4::new(x[2], y[2], x[3], y[3]),
            repeats: Vec2::new(x[4], y[4]),
        };
        rows.into_iter().flat_map(|row| columns.map(|column| piece(column, row))).collect()
    }

    /// The texels that the frame takes in its shadow's mask, when it covers `on_screen` pixels.
    pub fn shadow_size(&self, on_screen: Vec2) -> UVec2 {
        on_screen
            .min(self.size * SIGMA_IN_TEXELS / self.sigma)
            .min(Vec2::splat(2048.0))
            .ceil()
            .as_uvec2()
            .max(UVec2::ONE)
    }

    /// Each piece with its place in a shadow's mask of `size`, and the size of the bitmap to draw it there from.
    fn shadow_pieces(&self, picture: &Picture, size: UVec2) -> impl Iterator<Item = (Piece, UVec2)> {
        let density = size.as_vec2() / self.size;
        self.pieces(picture).into_iter().filter(Piece::has_area).map(move |piece| {
            let piece = Piece { place: piece.place * Vec4::from((density, density)), ..piece };
            (piece, picture.bitmap_size(piece.part, piece.size() / piece.repeats))
        })
    }

    /// The mip level that its shadow is made from.
    pub fn shadow_level(&self, picture: &Picture, size: UVec2) -> usize {
        self.shadow_pieces(picture, size).map(|(piece, size)| picture.source_level(piece.part, size)).min().unwrap_or(0)
    }

    /// The sprite's alpha, blurred. Its bounds are in fractions of the frame.
    pub fn shadow(&self, picture: &Picture, source: &Source, size: UVec2) -> Option<Bitmap> {
        let density = size.as_vec2() / self.size;
        let mut coverage = vec![0.5; size.element_product() as usize];
        for (piece, bitmap_size) in self.shadow_pieces(picture, size) {
            let pixels = source.bitmap(piece.part, bitmap_size)?;
            add_alpha(&mut coverage, size, &pixels, piece.place, piece.repeats);
        }
        let mask = Pixels {
            format: Format::Mask,
            size: size.into(),
            data: coverage.into_iter().map(|alpha| alpha as u8).collect(),
        };
        let sigma = self.sigma * density;
        let (pixels, edges) = filter::convolve(&mask, &filter::gaussian(sigma.x), &filter::gaussian(sigma.y));
        Some(Bitmap { pixels: Arc::new(pixels), bounds: edges / Vec4::from((size.as_vec2(), size.as_vec2())) })
    }
}

/// Adds the alpha of `pixels`, stretched over `place`, to `coverage`.
fn add_alpha(coverage: &mut [f32], size: UVec2, pixels: &Pixels, place: Vec4, repeats: Vec2) {
    // For each texel along one axis: how much of it the piece covers, and the two source texels to blend.
    let taps = |axis: usize| {
        let (start, end, last) = (place[axis], place[axis + 2], pixels.size[axis] as usize - 1);
        (start.max(0.0) as usize..(end.ceil() as usize).min(size[axis] as usize)).map(move |index| {
            let (near, far) = (start.max(index as f32), end.min(index as f32 + 1.0));
            let along = (((near + far) / 2.0 - start) / (end - start) * repeats[axis]).fract();
            let source = (along * (last + 1) as f32 - 0.5).clamp(0.0, last as f32);
            (index, far - near, source as usize, (source as usize + 1).min(last), source.fract())
        })
    };
    let columns: Vec<_> = taps(0).collect();
    for (y, height, upper, lower, down) in taps(1) {
        let [upper, lower] = [upper, lower].map(|row| &pixels.data[row * pixels.row_bytes()..]);
        for &(x, width, left, right, across) in &columns {
            let along =
                |row: &[u8]| f32::from(row[left * 4 + 3]) * (1.0 - across) + f32::from(row[right * 4 + 3]) * across;
            coverage[y * size.x as usize + x] += (along(upper) * (1.0 - down) + along(lower) * down) * width * height;
        }
    }
}

/// Names a bitmap made from a picture. Floats are kept as their bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SpriteKey {
    picture: u64,
    frame: u32,
    size: UVec2,
    content: KeyContent,
    /// The mip level that it was made from, if that stood in for a finer one, or else 0.
    fallback_level: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum KeyContent {
    Part([u32; 4]),
    /// The hash of its shape.
    Shadow(u64),
    /// The hash of its stops.
    Gradient(u64),
}

impl SpriteKey {
    #[inline]
    pub(super) fn part(picture: &Picture, frame: u32, part: Vec4, size: UVec2) -> Self {
        Self {
            picture: picture.id,
            frame,
            size,
            content: KeyContent::Part(part.to_array().map(f32::to_bits)),
            fallback_level: 0,
        }
    }

    pub(super) fn shadow(picture: &Picture, frame: u32, shape: &Shape, size: UVec2) -> Self {
        let mut hasher = DefaultHasher::new();
        let slices = shape.slices.unwrap_or_default().map(<[f32; 4]>::from);
        let numbers = [
            shape.region.to_array(),
            slices[0],
            slices[1],
            [shape.size.x, shape.size.y, shape.sigma, shape.tile_scale],
        ];
        (numbers.map(|four| four.map(f32::to_bits)), shape.fit == Some(Fit::Cover)).hash(&mut hasher);
        Self { picture: picture.id, frame, size, content: KeyContent::Shadow(hasher.finish()), fallback_level: 0 }
    }

    pub(super) fn gradient(stops: u64) -> Self {
        Self { picture: 0, frame: 0, size: UVec2::ZERO, content: KeyContent::Gradient(stops), fallback_level: 0 }
    }

    pub(super) fn made_from_level(self, level: usize) -> Self {
        Self { fallback_level: level as u8, ..self }
    }
}

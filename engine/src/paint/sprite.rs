//! Fits a picture to a box, whole or as a 9-slice, and makes the mask for its shadow.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{Format, Pixels};
use smallvec::{SmallVec, smallvec};

use super::bitmaps::Bitmap;
use super::filter::{self, SIGMA_IN_TEXELS};
use crate::images::Picture;
use crate::layout::units::{floor, round, snap};
use crate::{Fit, Surface};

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

/// A part of a picture, and where it goes from the frame's corner. Both are left, top, right and bottom.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub part: Vec4,
    pub place: Vec4,
}

impl Piece {
    pub fn size(&self) -> Vec2 {
        self.place.zw() - self.place.xy()
    }
}

/// All that decides a sprite's pieces and shadow, but its size on screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub surface: Surface,
    /// The frame's.
    pub size: Vec2,
    /// The shadow's.
    pub sigma: f32,
}

impl Default for Shape {
    fn default() -> Self {
        Self { surface: Surface::Sprite(Fit::Stretch), size: Vec2::ZERO, sigma: 0.0 }
    }
}

impl Shape {
    /// One piece, or nine, of which some may have no area.
    #[inline]
    pub fn pieces(&self, picture: &Picture) -> SmallVec<[Piece; 9]> {
        let part = (Vec2::ZERO, picture.size).into();
        match self.surface {
            Surface::Sliced { inset, border } => nine_slice(picture, inset, border, self.size),
            Surface::Sprite(Fit::Cover) => {
                let overhang =
                    (picture.size * (self.size / picture.size).max_element() - self.size).max(Vec2::ZERO) / 2.0;
                smallvec![Piece { part, place: (-overhang, self.size + overhang).into() }]
            }
            _ => smallvec![Piece { part, place: (Vec2::ZERO, self.size).into() }],
        }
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

    /// The sprite's alpha, blurred. Its bounds are in fractions of the frame.
    pub fn shadow(&self, picture: &Picture, frame: u32, size: UVec2) -> Option<Bitmap> {
        let density = size.as_vec2() / self.size;
        let mut coverage = vec![0.5; size.element_product() as usize];
        for piece in self.pieces(picture).iter().filter(|piece| piece.size().min_element() > 0.0) {
            let place = piece.place * Vec4::from((density, density));
            let pixels = picture.bitmap(frame, piece.part, picture.bitmap_size(piece.part, place.zw() - place.xy()))?;
            add_alpha(&mut coverage, size, &pixels, place);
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

fn nine_slice(picture: &Picture, inset: f32, border: f32, size: Vec2) -> SmallVec<[Piece; 9]> {
    let border = border.min(size.min_element() / 2.0);
    let spans = |source: f32, extent: f32| {
        let inset = if picture.is_vector() { inset } else { round(inset).max(1.0) }.min(source);
        // Where CSS would leave a hole, the texels at the cut are stretched.
        let middle = if 2.0 * inset < source { inset } else { floor((source - 1.0) / 2.0).max(0.0) };
        let borders_meet = extent - 2.0 * border <= 1.0 / 64.0;
        let (first, second) =
            if borders_meet { (round(border), round(border)) } else { (floor(border), extent - floor(border)) };
        [[0.0, inset, 0.0, first], [middle, source - middle, first, second], [source - inset, source, second, extent]]
    };
    let (columns, rows) = (spans(picture.size.x, size.x), spans(picture.size.y, size.y));
    let piece = |x: [f32; 4], y: [f32; 4]| Piece {
        part: Vec4::new(x[0], y[0], x[1], y[1]),
        place: Vec4::new(x[2], y[2], x[3], y[3]),
    };
    rows.into_iter().flat_map(|row| columns.map(|column| piece(column, row))).collect()
}

/// Adds the alpha of `pixels`, stretched over `place`, to `coverage`.
fn add_alpha(coverage: &mut [f32], size: UVec2, pixels: &Pixels, place: Vec4) {
    // For each texel along one axis: how much of it the piece covers, and the two source texels to blend.
    let taps = |axis: usize| {
        let (start, end, last) = (place[axis], place[axis + 2], pixels.size[axis] as usize - 1);
        (start.max(0.0) as usize..(end.ceil() as usize).min(size[axis] as usize)).map(move |index| {
            let (near, far) = (start.max(index as f32), end.min(index as f32 + 1.0));
            let source =
                (((near + far) / 2.0 - start) / (end - start) * (last + 1) as f32 - 0.5).clamp(0.0, last as f32);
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
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum KeyContent {
    Part([u32; 4]),
    Shadow([u32; 5]),
}

impl SpriteKey {
    #[inline]
    pub(super) fn part(picture: &Picture, frame: u32, part: Vec4, size: UVec2) -> Self {
        Self { picture: picture.id, frame, size, content: KeyContent::Part(part.to_array().map(f32::to_bits)) }
    }

    pub(super) fn shadow(picture: &Picture, frame: u32, shape: &Shape, size: UVec2) -> Self {
        let (inset, border) = match shape.surface {
            Surface::Sliced { inset, border } => (inset, border),
            Surface::Sprite(Fit::Cover) => (0.0, 1.0),
            _ => (0.0, 0.0),
        };
        let content = KeyContent::Shadow([inset, border, shape.size.x, shape.size.y, shape.sigma].map(f32::to_bits));
        Self { picture: picture.id, frame, size, content }
    }
}

//! Rasterises glyphs and their shadows.
//!
//! An upright glyph is drawn once, four times too wide, and each texel becomes the mean of four. Every fourth texel of
//! that is the glyph at one quarter-pixel offset, exactly. So one bitmap serves all four, and moving text needs no other.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, Vec4Swizzles};
use hudlight_draw_list::{Format, Pixels};
use swash::scale::image::Content;
use swash::scale::outline::Outline;
use swash::scale::{ScaleContext, StrikeWith};
use swash::zeno;
use swash::zeno::{Mask, Transform};

use super::filter::SIGMA_IN_TEXELS;
use super::raster_cache::Bitmap;
use super::{bitmap_glyph, filter};
use crate::images::premultiplied;
use crate::text::{Font, FontKey, Fonts};

/// How all the glyphs of a label, or all its shadows, are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Strike {
    /// On-screen pixels per em, in 64ths.
    em: UVec2,
    /// Present for a shadow: its σ in 4096ths of an em.
    blur: Option<u16>,
    /// How far an outline reaches past the glyph, in 4096ths of an em.
    outline: u16,
    /// What synthetic bold adds to a stem, in 2048ths of an em.
    thickening: u8,
    is_upright: bool,
    pub smoothing: Smoothing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Smoothing {
    /// Edges are anti-aliased, and glyphs are placed to a quarter of a pixel.
    Full,
    /// Glyphs are placed on whole pixels.
    Snapped,
    /// And each pixel is on or off.
    None,
}

impl Strike {
    /// The strike for text set at `size` pixels to the em, and shown at `on_screen`.
    #[inline]
    pub fn new(size: f32, on_screen: Vec2, is_upright: bool) -> Self {
        // Skia's ratio, from 1/24 at 9 px to 1/32 at 36 px.
        let ratio = 1.0 / 24.0 + ((size - 9.0) / 27.0).clamp(0.0, 1.0) * (1.0 / 32.0 - 1.0 / 24.0);
        Self {
            em: (on_screen * 64.0 + 0.5).as_uvec2().max(UVec2::ONE),
            blur: None,
            outline: 0,
            thickening: (ratio * 2048.0) as u8,
            is_upright,
            smoothing: Smoothing::Full,
        }
    }

    /// This strike's glyphs as one-colour masks, blurred by `sigma` ems.
    pub fn shadow(self, sigma: f32) -> Self {
        Self { blur: Some((sigma * 4096.0 + 0.5) as u16), ..self }
    }

    /// This strike's glyphs, grown by `width` ems all round.
    pub fn outlined(self, width: f32) -> Self {
        Self { outline: (width.min(1.0) * 4096.0 + 0.5) as u16, ..self }
    }

    /// Whether its bitmaps have one row to each row of pixels.
    pub fn is_aligned(&self) -> bool {
        self.is_upright && self.sigma() <= SIGMA_IN_TEXELS
    }

    fn em(&self) -> Vec2 {
        self.em.as_vec2() / 64.0
    }

    /// Whether the blur spreads each glyph so thin that 8-bit blending would round it away. Glyphs then share a mask,
    /// which also saves filling the same pixels many times over.
    pub fn is_glow(&self) -> bool {
        self.blur.is_some_and(|blur| blur >= 1024) && self.sigma() > SIGMA_IN_TEXELS
    }

    /// The blur's σ in pixels. As in Chromium it is the same both ways, however the text is stretched.
    fn sigma(&self) -> f32 {
        self.blur.map_or(0.0, |blur| self.em().element_product().sqrt() * f32::from(blur) / 4096.0)
    }

    /// Texels per pixel.
    fn density(&self, is_color: bool) -> Vec2 {
        let em = self.em();
        match self.is_upright {
            _ if self.sigma() >= 1.0 => Vec2::splat((SIGMA_IN_TEXELS / self.sigma()).min(1.0)),
            _ if em.max_element() > 192.0 => Vec2::ONE,
            // Seen through any rotation, twice the resolution and a bilinear sample come close to exact coverage.
            false => Vec2::splat(2.0),
            true if is_color || self.smoothing != Smoothing::Full => Vec2::ONE,
            true => Vec2::new(if em.x > 64.0 { 2.0 } else { 4.0 }, 1.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct GlyphKey {
    /// A font and a glyph, or with the top bit set, the hash of a glow's glyphs.
    subject: u64,
    strike: Strike,
}

/// A key is looked up for every glyph that is painted, and hashing two words is much quicker than hashing each field.
impl Hash for GlyphKey {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Strike { em, blur, outline, .. } = self.strike;
        let effects = u64::from(blur.unwrap_or(0) ^ outline.swap_bytes()) << 48;
        state.write_u64(self.subject);
        state.write_u64(u64::from(em.x) ^ u64::from(em.y) << 24 ^ effects);
    }
}

impl GlyphKey {
    #[inline]
    pub fn new(font: FontKey, id: u16, strike: Strike) -> Self {
        let FontKey { face, weight, is_system, embolden, slant, .. } = font;
        let subject = u64::from(id)
            | u64::from(face) << 16
            | u64::from(weight) << 32
            | u64::from(is_system) << 48
            | u64::from(embolden) << 49
            | u64::from(slant) << 50;
        Self { subject, strike: Strike { thickening: if embolden { strike.thickening } else { 0 }, ..strike } }
    }

    pub(super) fn glow(glyphs: &[Placed], strike: Strike) -> Self {
        let mut hasher = DefaultHasher::new();
        for glyph in glyphs.iter() {
            (glyph.font, glyph.id, (glyph.at * 256.0).as_ivec2()).hash(&mut hasher);
        }
        Self { subject: hasher.finish() | 1 << 63, strike }
    }
}

/// A glyph, some ems along a line.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub font: FontKey,
    pub id: u16,
    pub at: Vec2,
}

/// A glyph as first drawn: its texels, and their top left corner from the pen.
pub(super) struct Drawn {
    pub pixels: Pixels,
    pub corner: IVec2,
}

/// What is done to a glyph's outline. Lengths are in ems.
#[derive(Clone, Copy)]
struct Pen {
    thickening: f32,
    /// Across, for each unit up. A quarter is Skia's.
    slant: f32,
    outline: f32,
}

/// Pixels per em of the outlines that are then scaled to each size.
const OUTLINE_SIZE: f32 = 256.0;

#[derive(Default)]
pub(super) struct GlyphRasterizer {
    context: ScaleContext,
    outline: Outline,
    scratch: zeno::Scratch,
}

impl GlyphRasterizer {
    /// A bitmap whose bounds are in ems, through the centres of its outer texels. It is coarser than asked for if its em
    /// square would otherwise pass `most_texels`.
    pub fn rasterize(
        &mut self,
        fonts: &mut Fonts,
        font: FontKey,
        id: u16,
        strike: Strike,
        most_texels: f32,
    ) -> Option<Bitmap> {
        let (drawn, texels_per_em) = self.draw(fonts, font, id, strike, most_texels)?;
        Some(filtered(drawn, texels_per_em, strike))
    }

    /// One shadow for several glyphs.
    pub fn rasterize_glow(&mut self, fonts: &mut Fonts, glyphs: &[Placed], strike: Strike) -> Option<Bitmap> {
        let texels_per_em = (strike.em() * strike.density(false)).min(Vec2::splat(64.0));
        let mut ink = Vec::new();
        for glyph in glyphs {
            let Some((Drawn { pixels, corner }, scale)) = self.draw(fonts, glyph.font, glyph.id, strike, 64.0 * 64.0)
            else {
                continue;
            };
            let mask = if pixels.format == Format::Color { filter::alpha_of(&pixels) } else { pixels };
            let area = (texels_per_em / scale).element_product();
            ink.extend((0..).zip(&mask.data).filter(|(_, alpha)| **alpha > 0).map(|(index, alpha)| {
                let centre = UVec2::new(index % mask.size[0], index / mask.size[0]).as_vec2() + corner.as_vec2() + 0.5;
                ((centre / scale + glyph.at) * texels_per_em, f32::from(*alpha) * area)
            }));
        }
        let (pixels, corner) = filter::splat(&ink)?;
        Some(filtered(Drawn { pixels, corner }, texels_per_em, strike))
    }

    /// Draws a glyph, and also gives the texels per em that it used.
    fn draw(
        &mut self,
        fonts: &mut Fonts,
        key: FontKey,
        id: u16,
        strike: Strike,
        most_texels: f32,
    ) -> Option<(Drawn, Vec2)> {
        let font = fonts.get(key)?;
        let texels_per_em = |is_color| {
            let wanted = strike.em() * strike.density(is_color);
            let shrink = (most_texels / wanted.element_product()).sqrt().min(1.0);
            (wanted * shrink).min(Vec2::splat(2048.0))
        };
        let thickening = if key.embolden { f32::from(strike.thickening) / 2048.0 } else { 0.0 };
        let pen =
            Pen { thickening, slant: if key.slant { 0.25 } else { 0.0 }, outline: f32::from(strike.outline) / 4096.0 };
        let colored = font.is_color.then(|| self.draw_color(font, id, texels_per_em(true))).flatten();
        if colored.is_some() && strike.outline > 0 && strike.blur.is_none() {
            return None;
        }
        let is_pixelated = strike.smoothing == Smoothing::None;
        let plain = || {
            let texels_per_em = texels_per_em(false);
            let bitmap = (key.is_bitmap || is_pixelated)
                .then(|| bitmap_glyph::find(&mut self.context, font, (key, id), strike.em().y));
            let mut drawn = match bitmap.flatten() {
                Some((native, size)) => {
                    let resized = bitmap_glyph::resized(&native, texels_per_em / size, is_pixelated)?;
                    bitmap_glyph::outlined(resized, pen.outline * texels_per_em)
                }
                None => self.draw_outline(font, id, pen, texels_per_em)?,
            };
            if is_pixelated && !key.is_bitmap {
                drawn.pixels.data.iter_mut().for_each(|coverage| *coverage = if *coverage < 128 { 0 } else { u8::MAX });
            }
            Some((drawn, texels_per_em))
        };
        colored.or_else(plain).filter(|(drawn, _)| !drawn.pixels.data.is_empty())
    }

    fn draw_outline(&mut self, font: &Font, id: u16, pen: Pen, texels_per_em: Vec2) -> Option<Drawn> {
        let mut scaler =
            self.context.builder(font.inner.as_swash()).size(OUTLINE_SIZE).normalized_coords(&font.coords).build();
        if !scaler.scale_outline_into(id, &mut self.outline) {
            return None;
        }
        // swash grows an outline up and to the right only.
        let growth = pen.thickening * OUTLINE_SIZE / 2.0;
        if growth > 0.0 {
            self.outline.embolden(growth, growth);
        }
        let scale = texels_per_em / OUTLINE_SIZE;
        let to_texels =
            Transform::new(scale.x, 0.0, pen.slant * scale.x, -scale.y, -growth * scale.x, growth * scale.y);
        let bounds = self.outline.bounds();
        if (bounds.width() * scale.x).max(bounds.height() * scale.y) > 8192.0 {
            return None;
        }
        let mut mask = Mask::with_scratch(self.outline.path(), &mut self.scratch);
        mask.transform(Some(to_texels));
        if pen.outline > 0.0 {
            mask.style(*zeno::Stroke::new(2.0 * pen.outline * OUTLINE_SIZE).join(zeno::Join::Round));
        }
        let (mut data, placement) = mask.render();
        if pen.outline > 0.0 {
            // A stroke leaves the middle of a thick stem empty.
            let moved = to_texels.then_translate(-placement.left as f32, -placement.top as f32);
            let mut inside = Mask::with_scratch(self.outline.path(), &mut self.scratch);
            let (inside, _) = inside.transform(Some(moved)).size(placement.width, placement.height).render();
            for (stroke, fill) in data.iter_mut().zip(inside) {
                *stroke = fill.max(*stroke);
            }
        }
        let pixels = Pixels { format: Format::Mask, size: [placement.width, placement.height], data };
        Some(Drawn { pixels, corner: IVec2::new(placement.left, placement.top) })
    }

    fn draw_color(&mut self, font: &Font, id: u16, texels_per_em: Vec2) -> Option<(Drawn, Vec2)> {
        #[cfg(feature = "color-fonts")]
        if let Some(drawn) = super::colr::draw(font, id, texels_per_em) {
            return Some((drawn, texels_per_em));
        }
        // Enlarging a strike is left to the GPU.
        let largest = font.inner.as_swash().color_strikes().map(|strike| strike.ppem()).max()?;
        let size = texels_per_em.max_element().clamp(1.0, f32::from(largest.max(1)));
        let mut scaler = self.context.builder(font.inner.as_swash()).size(size).build();
        let image =
            scaler.scale_color_bitmap(id, StrikeWith::BestFit).filter(|image| image.content == Content::Color)?;
        let placement = image.placement;
        let pixels = premultiplied([placement.width, placement.height], image.data);
        Some((Drawn { pixels, corner: IVec2::new(placement.left, -placement.top) }, Vec2::splat(size)))
    }
}

/// Blurs a shadow, or averages an upright glyph across each pixel's width.
fn filtered(Drawn { mut pixels, corner }: Drawn, texels_per_em: Vec2, strike: Strike) -> Bitmap {
    if strike.blur.is_some() && pixels.format == Format::Color {
        pixels = filter::alpha_of(&pixels);
    }
    let (pixels, edges) = if pixels.format == Format::Color {
        filter::bordered(&pixels)
    } else {
        let density = texels_per_em / strike.em();
        let window = if strike.is_upright { density.x.round().max(1.0) } else { 1.0 };
        let sigma = strike.sigma() * density;
        let across = if sigma.x < 0.2 * window {
            filter::mean(window as u32)
        } else {
            filter::gaussian((sigma.x * sigma.x + (window * window - 1.0) / 12.0).sqrt())
        };
        filter::convolve(&pixels, &across, &filter::gaussian(sigma.y))
    };
    let [near, far] = [edges.xy() + 0.5, edges.zw() - 0.5].map(|centre| (centre + corner.as_vec2()) / texels_per_em);
    Bitmap { pixels: Arc::new(pixels), bounds: (near, far).into() }
}

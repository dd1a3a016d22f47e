//! Glyphs that a font has as bitmaps: a BMFont's, and an OpenType font's embedded strikes.

use glam::{IVec2, UVec2, Vec2};
use hudlight_draw_list::{Format, Pixels};
use swash::scale::{ScaleContext, StrikeWith};

use super::filter;
use super::glyph::Drawn;
use crate::text::{Font, FontKey};

/// The bitmap to draw a glyph from at `em` pixels to the em, and the size that it was made for. A font that has outlines too gives one
/// only at exactly that size.
pub(super) fn find(
    context: &mut ScaleContext,
    font: &Font,
    (key, id): (FontKey, u16),
    em: f32,
) -> Option<(Drawn, f32)> {
    if let Some(bitmaps) = &font.bitmaps {
        let (pixels, corner) = bitmaps.glyph(id)?.clone();
        return Some((Drawn { pixels, corner }, bitmaps.size));
    }
    let sizes = font.inner.as_swash().alpha_strikes().map(|strike| f32::from(strike.ppem()));
    // One that goes into the size a whole number of times stays sharp.
    let size = sizes
        .filter(|size| key.is_bitmap || *size == em)
        .min_by_key(|size| (em % size != 0.0, (size - em).abs().to_bits()))?;
    let image = context.builder(font.inner.as_swash()).size(size).build().scale_bitmap(id, StrikeWith::ExactSize)?;
    let pixels =
        Pixels { format: Format::Mask, size: [image.placement.width, image.placement.height], data: image.data };
    let is_whole = pixels.data.len() == pixels.row_bytes() * pixels.size[1] as usize;
    is_whole.then_some((Drawn { pixels, corner: IVec2::new(image.placement.left, -image.placement.top) }, size))
}

/// Each new texel is the mean of the area that it covers, or with `is_nearest`, what is at its middle.
pub(super) fn resized(Drawn { pixels, corner }: &Drawn, scale: Vec2, is_nearest: bool) -> Option<Drawn> {
    const MAX_SIDE: u32 = 4096;
    let old_size = UVec2::from(pixels.size);
    let first = (corner.as_vec2() * scale).floor();
    let size = (((corner.as_vec2() + old_size.as_vec2()) * scale).ceil() - first).as_uvec2();
    if size.max_element() > MAX_SIDE || old_size.min_element() == 0 {
        return None;
    }
    // For a new texel on one axis: the old ones under it, each with its weight.
    let taps = |axis: usize, index: u32| {
        let old = |new: f32| (first[axis] + index as f32 + new) / scale[axis] - corner[axis] as f32;
        let [from, to] = if is_nearest { [old(0.5).floor(), old(0.5).floor() + 1.0] } else { [old(0.0), old(1.0)] };
        let weight = move |texel: u32| (to.min(texel as f32 + 1.0) - from.max(texel as f32)) / (to - from);
        (from as u32..(to.ceil() as u32).min(old_size[axis])).map(move |texel| (texel as usize, weight(texel)))
    };
    let (channels, mut data) = (pixels.format.bytes(), Vec::new());
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        for channel in 0..channels {
            let across = |row: usize| {
                let texel =
                    |column: usize| f32::from(pixels.data[row * pixels.row_bytes() + column * channels + channel]);
                taps(0, x).map(|(column, weight)| texel(column) * weight).sum::<f32>()
            };
            data.push((taps(1, y).map(|(row, weight)| across(row) * weight).sum::<f32>() + 0.5) as u8);
        }
    }
    Some(Drawn { pixels: Pixels { format: pixels.format, size: size.into(), data }, corner: first.as_ivec2() })
}

/// The glyph's shape, grown by `reach` texels each way, with square corners as pixel art has.
pub(super) fn outlined(drawn: Drawn, reach: Vec2) -> Drawn {
    if reach == Vec2::ZERO {
        return drawn;
    }
    let reach = reach.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(64));
    let mut mask = if drawn.pixels.format == Format::Color { filter::alpha_of(&drawn.pixels) } else { drawn.pixels };
    // Each pass grows the rows and turns them into columns.
    for growth in (2 * reach).to_array().map(|growth| growth as usize) {
        let [width, height] = mask.size.map(|side| side as usize);
        let grown = |x: usize, y: usize| {
            mask.data[y * width..][x.saturating_sub(growth)..width.min(x + 1)].iter().copied().max()
        };
        let data = (0..width + growth)
            .flat_map(|x| (0..height).map(move |y| (x, y)))
            .map(|(x, y)| grown(x, y).unwrap_or(0))
            .collect();
        mask = Pixels { format: Format::Mask, size: [height as u32, (width + growth) as u32], data };
    }
    Drawn { pixels: mask, corner: drawn.corner - reach.as_ivec2() }
}

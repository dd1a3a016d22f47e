//! Separable filters over masks.

use glam::{IVec2, UVec2, Vec2, Vec4};
use hudlight_draw_list::{Format, Pixels};
use smallvec::{SmallVec, smallvec};

pub(super) type Kernel = SmallVec<[f32; 32]>;

/// The blur, in texels, that masks are scaled down to. Bilinear sampling draws any wider one from that.
pub(super) const SIGMA_IN_TEXELS: f32 = 2.5;

/// The mean of `width` texels.
pub(super) fn mean(width: u32) -> Kernel {
    smallvec![1.0 / width as f32; width as usize]
}

pub(super) fn gaussian(sigma: f32) -> Kernel {
    if sigma < 0.2 {
        return mean(1);
    }
    let reach = (sigma * 3.0).ceil().min(64.0) as i32;
    let weights: Kernel = (-reach..=reach).map(|offset| (-0.5 * (offset as f32 / sigma).powi(2)).exp()).collect();
    let total: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// Filters a mask into one with room for all that spreads, inside a clear border. Also gives the new one's edges, in the
/// old one's texels.
pub(super) fn convolve(mask: &Pixels, across: &[f32], down: &[f32]) -> (Pixels, Vec4) {
    let growth = UVec2::new(across.len() as u32, down.len() as u32) + 1;
    let size = UVec2::from(mask.size) + growth;
    let width = size.x as usize;

    let mut spread = vec![0.0; width * mask.size[1] as usize];
    for (sums, row) in spread.chunks_mut(width).zip(mask.data.chunks(mask.row_bytes())) {
        for (offset, weight) in (1..).zip(across) {
            for (sum, texel) in sums[offset..].iter_mut().zip(row) {
                *sum += f32::from(*texel) * weight;
            }
        }
    }

    let mut data = Vec::with_capacity(width * size.y as usize);
    let mut sums = vec![0.0; width];
    for y in 0..size.y as usize {
        sums.fill(0.5);
        for (offset, weight) in (1..).zip(down) {
            if let Some(row) = y.checked_sub(offset).and_then(|y| spread.get(y * width..(y + 1) * width)) {
                for (sum, texel) in sums.iter_mut().zip(row) {
                    *sum += texel * weight;
                }
            }
        }
        data.extend(sums.iter().map(|sum| *sum as u8));
    }
    let corner: Vec2 = growth.as_vec2() / -2.0;
    (Pixels { format: Format::Mask, size: size.into(), data }, (corner, corner + size.as_vec2()).into())
}

/// A mask of the given amounts of coverage, each shared among the four texels around its point, and the mask's corner.
pub(super) fn splat(ink: &[(Vec2, f32)]) -> Option<(Pixels, IVec2)> {
    let points = ink.iter().map(|(point, _)| (*point - 0.5).floor().as_ivec2());
    let corner = points.clone().reduce(IVec2::min)?;
    let size =
        Some((points.reduce(IVec2::max)? - corner + 2).as_uvec2()).filter(|size| size.max_element() <= 16_384)?;
    let mut sums = vec![0.5; size.element_product() as usize];
    for (point, amount) in ink {
        let (first, past) = ((*point - 0.5).floor().as_ivec2() - corner, (*point - 0.5).fract_gl());
        for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let (texel, weights) = ((first + step).as_uvec2(), 1.0 - (step.as_vec2() - past).abs());
            sums[(texel.y * size.x + texel.x) as usize] += amount * weights.element_product();
        }
    }
    Some((
        Pixels { format: Format::Mask, size: size.into(), data: sums.into_iter().map(|sum| sum as u8).collect() },
        corner,
    ))
}

pub(super) fn alpha_of(picture: &Pixels) -> Pixels {
    Pixels { format: Format::Mask, size: picture.size, data: picture.data.iter().skip(3).step_by(4).copied().collect() }
}

/// Puts a clear border around `pixels`, and gives the new edges as [`convolve`] does.
pub(super) fn bordered(pixels: &Pixels) -> (Pixels, Vec4) {
    let size = UVec2::from(pixels.size) + 2;
    let (texel, row_bytes) = (pixels.format.bytes(), size.x as usize * pixels.format.bytes());
    let mut data = vec![0; row_bytes * size.y as usize];
    for (row, source) in data.chunks_mut(row_bytes).skip(1).zip(pixels.data.chunks(pixels.row_bytes())) {
        row[texel..row_bytes - texel].copy_from_slice(source);
    }
    (Pixels { format: pixels.format, size: size.into(), data }, (Vec2::NEG_ONE, size.as_vec2() - 1.0).into())
}

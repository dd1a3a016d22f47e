//! Compares pictures with each other, and with files.

use std::error::Error;
use std::path::Path;

use image::{Rgba, RgbaImage};

/// How far, of 255, a channel may be from a snapshot's. GPUs differ a little in how they filter and blend.
const SNAPSHOT_TOLERANCE: u8 = 4;

/// Where two pictures are not alike.
#[derive(Debug)]
pub struct Difference {
    /// How many pixels differ.
    pub pixels: usize,
    /// The first pixel that differs, row by row.
    pub first: [u32; 2],
    /// The expected picture, dimmed, with the differing pixels in magenta.
    pub picture: RgbaImage,
}

impl Difference {
    /// Finds the pixels where a premultiplied channel is more than `tolerance` off, or that only one picture has.
    pub fn between(expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> Option<Self> {
        let (mut pixels, mut first) = (0, None);
        let [width, height] = [expected.width().max(actual.width()), expected.height().max(actual.height())];
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            match [expected, actual].map(|picture| picture.get_pixel_checked(x, y).map(premultiplied)) {
                [Some(a), Some(b)] if a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance) => {
                    Rgba([a[0] / 3, a[1] / 3, a[2] / 3, 255])
                }
                _ => {
                    pixels += 1;
                    first.get_or_insert([x, y]);
                    Rgba([255, 0, 255, 255])
                }
            }
        });
        Some(Self { pixels, first: first?, picture })
    }
}

/// A nearly clear pixel's colour is mostly rounding, and must count for as little as it shows.
fn premultiplied(&Rgba([r, g, b, a]): &Rgba<u8>) -> [u8; 4] {
    [r, g, b, 255].map(|channel| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8)
}

pub(crate) fn check(actual: &RgbaImage, path: &Path) -> Result<(), Box<dyn Error>> {
    let [new, diff] = ["new.png", "diff.png"].map(|extension| path.with_extension(extension));
    let save = |picture: &RgbaImage, path: &Path| {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        picture.save_with_format(path, image::ImageFormat::Png)
    };
    let fault = match image::open(path) {
        Ok(expected) => Difference::between(&expected.into_rgba8(), actual, SNAPSHOT_TOLERANCE).map(Ok),
        Err(error) => Some(Err(error)),
    };
    for stale in [&new, &diff].into_iter().filter(|stale| stale.exists()) {
        std::fs::remove_file(stale)?;
    }
    let fault = match fault {
        None => return Ok(()),
        Some(_) if std::env::var_os("UPDATE_SNAPSHOTS").is_some_and(|value| value == "1") => {
            return Ok(save(actual, path)?);
        }
        Some(Err(error)) => error.to_string(),
        Some(Ok(Difference { pixels, first, picture })) => {
            save(&picture, &diff)?;
            format!("{pixels} pixels differ, from {first:?}; {} shows where", diff.display())
        }
    };
    save(actual, &new)?;
    Err(format!("{fault}. The picture is now {}; run with UPDATE_SNAPSHOTS=1 to accept it", new.display()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_counts_for_as_little_as_it_shows() {
        let dot = |color| RgbaImage::from_pixel(1, 1, Rgba(color));
        assert!(Difference::between(&dot([255, 0, 0, 2]), &dot([0, 255, 0, 2]), 2).is_none());
        assert!(Difference::between(&dot([255, 0, 0, 3]), &dot([0, 255, 0, 3]), 2).is_some());
    }

    #[test]
    fn pixels_that_only_one_picture_has_differ() {
        let difference = Difference::between(&RgbaImage::new(2, 2), &RgbaImage::new(3, 2), 255);
        assert_eq!(difference.map(|it| (it.pixels, it.first)), Some((2, [2, 0])));
    }
}

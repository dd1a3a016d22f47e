//! Recognises a sprite that is a rounded rectangle, since clipping along that costs less than a mask does.

use glam::Vec2;
use image::RgbaImage;

use super::{Library, Sprite};

impl Library<'_> {
    /// The corner radii of `sprite` in pixels, clockwise from the top left, if it is a rounded rectangle that fills its
    /// image.
    pub fn corner_radii(&self, sprite: &Sprite) -> Option<[f32; 4]> {
        let radii = self.corner_radii.get(sprite.file.path.clone(), || Ok(radii_of(&sprite.pixels()?)));
        *radii.ok()?
    }
}

fn radii_of(picture: &RgbaImage) -> Option<[f32; 4]> {
    let half = Vec2::new(picture.width() as f32, picture.height() as f32) / 2.0;
    // Each pixel's corner, its distance from that corner's two edges, and whether a mask lets it show.
    let pixels = || {
        picture.enumerate_pixels().map(|(x, y, pixel)| {
            let from_middle = Vec2::new(x as f32, y as f32) + 0.5 - half;
            let corner = [[0, 1], [3, 2]][usize::from(from_middle.y > 0.0)][usize::from(from_middle.x > 0.0)];
            (corner, half - from_middle.abs(), pixel[3] > 0)
        })
    };
    let mut cut_areas = [0.0_f32; 4];
    for (corner, _, is_shown) in pixels() {
        cut_areas[corner] += f32::from(!is_shown);
    }
    let radii = cut_areas.map(|area| (area / (1.0 - std::f32::consts::FRAC_PI_4)).sqrt().min(half.min_element()));
    // Smoothed edges and a thin clear margin are allowed for.
    let tolerance = 1.0 + half.min_element() * 0.04;
    let fits = pixels().all(|(corner, inset, is_shown)| {
        let toward_corner = radii[corner] - inset;
        let distance = toward_corner.max(Vec2::ZERO).length() + toward_corner.max_element().min(0.0) - radii[corner];
        is_shown == (distance < 0.0) || distance.abs() <= tolerance
    });
    fits.then_some(radii)
}

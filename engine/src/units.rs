//! Chromium's arithmetic. It lays out in 64ths of a device pixel, and which way each step rounds shows on screen.
//!
//! Integer casts stand in for `floor` and `trunc`, which are library calls on baseline x86-64.

use glam::{Vec2, Vec2Swizzles, Vec4Swizzles};

const UNITS: f32 = 64.0;

/// Rounds toward zero, to a 64th.
#[inline]
pub(crate) fn truncate(length: f32) -> f32 {
    // 47.8 × 1.25 is exactly 59.75, though its `f32` factors may come to a hair less.
    const FLOAT_ERROR: f32 = 1.0 + f32::EPSILON;
    (length * (UNITS * FLOAT_ERROR)) as i32 as f32 / UNITS
}

/// Rounds up, to a 64th.
#[inline]
pub(crate) fn widen(length: f32) -> f32 {
    -floor(-length * UNITS) / UNITS
}

/// Rounds to the nearest 64th.
#[inline]
pub(crate) fn nearest(length: f32) -> f32 {
    round(length * UNITS) / UNITS
}

/// Rounds down, to a whole number.
#[inline]
pub(crate) fn floor(value: f32) -> f32 {
    let whole = value as i32 as f32;
    if whole > value { whole - 1.0 } else { whole }
}

/// Rounds to the nearest whole number, with halves going up.
#[inline]
pub(crate) fn round(value: f32) -> f32 {
    floor(value + 0.5)
}

/// Rounds a point to the nearest pixel.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    (point.xyxy() + 0.5).floor().xy()
}

/// The size that a font's ascent and descent are taken at.
#[inline]
fn metrics_size(font_size: f32) -> f32 {
    floor(font_size * 100.0) / 100.0
}

/// The size that glyphs are shaped and drawn at.
#[inline]
pub(crate) fn glyph_size(font_size: f32) -> f32 {
    floor(metrics_size(font_size) * UNITS) / UNITS
}

#[inline]
pub(crate) fn line_height(font_size: f32, multiple: f32) -> f32 {
    truncate(round(font_size * UNITS) / UNITS * multiple)
}

/// The distance from the top of a line to its baseline, given the first font's ascent and descent in ems.
#[inline]
pub(crate) fn baseline(font_size: f32, line_height: f32, ascent_and_descent: [f32; 2]) -> f32 {
    let [ascent, descent] = ascent_and_descent.map(|em| em * metrics_size(font_size));
    let (mut above, mut below) = (round(ascent), round(descent));
    // Descenders must not be cut short.
    if below < descent && above >= 1.0 {
        above -= 1.0;
        below += 1.0;
    }
    above + floor(truncate((line_height - above - below) / 2.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_agrees_with_the_standard_library() {
        for value in (-40..=40).map(|quarters| quarters as f32 / 4.0) {
            assert_eq!(floor(value), value.floor(), "{value}");
        }
    }

    #[test]
    fn halves_round_up_on_both_sides_of_zero() {
        assert_eq!(round(2.5), 3.0);
        assert_eq!(round(-2.5), -2.0);
        assert_eq!(snap(Vec2::new(0.5, -0.5)), Vec2::new(1.0, 0.0));
    }

    #[test]
    fn lengths_go_to_64ths_in_the_direction_named() {
        let length = 1.75 / 64.0;
        assert_eq!(truncate(length), 1.0 / 64.0);
        assert_eq!(truncate(-length), -1.0 / 64.0);
        assert_eq!(widen(1.25 / 64.0), 2.0 / 64.0);
        assert_eq!(nearest(length), 2.0 / 64.0);
    }

    #[test]
    fn a_product_that_falls_a_hair_short_is_not_truncated_by_a_whole_unit() {
        assert_eq!(truncate(59.75_f32.next_down()), 59.75);
    }

    #[test]
    fn a_descent_that_would_round_down_takes_a_pixel_from_the_ascent() {
        assert_eq!(baseline(10.0, 12.0, [0.9, 0.26]), 9.0);
        assert_eq!(baseline(10.0, 11.0, [0.9, 0.24]), 8.0);
    }
}

//! Blur, users' shaders, and the UI among a game's own passes.

mod blur;
#[path = "../../../player/examples/passes/game.rs"]
mod game;
#[path = "../../../player/examples/passes/hdr.rs"]
mod hdr;
#[path = "../../../player/examples/passes/lens.rs"]
mod lens;
mod shaders;
mod siblings;
#[path = "../../../player/examples/passes/split_screen.rs"]
mod split_screen;
mod targets;
#[path = "../../../player/examples/passes/texture.rs"]
mod texture;

use crate::support::*;

fn is_near(actual: [u8; 4], expected: [u8; 4]) -> bool {
    actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 12)
}

#[test]
fn the_lens_example_bends_the_hud_as_it_bends_pointers() {
    let picture = lens::draw(&hudlight_harness::gpu()).unwrap();
    let is_bar = |pixel: &image::Rgba<u8>| is_near(pixel.0, [0x5d, 0xdb, 0xa0, 255]);
    let bar: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| is_bar(pixel))
        .map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5)
        .collect();
    let flat = Rect { x: 28.0, y: 250.0, w: 140.0, h: 16.0 };
    assert!(bar.len() > 1000 && bar.iter().all(|pixel| flat.contains(lens::bent(*pixel))));
    assert!(bar.iter().filter(|pixel| !flat.contains(**pixel)).count() > 500);
}

#[test]
fn the_other_examples_draw_what_they_say() {
    let gpu = hudlight_harness::gpu();
    assert_near(pixel(&texture::draw(&gpu).unwrap(), 320, 110), [0x5b, 0x6c, 0xff, 255], 1.0);
    assert_near(pixel(&hdr::draw(&gpu).unwrap(), 60, 258), [0x5d, 0xdb, 0xa0, 255], 1.0);
    let halves = split_screen::draw(&gpu).unwrap();
    let is_filled = |x| pixel(&halves, x, 258) == [0x5d, 0xdb, 0xa0, 255];
    assert_eq!([60, 180, 380, 500].map(is_filled), [true, true, true, false]);
}

//! What stays decoded follows what is shown.

use hudlight_engine::draw_list::{Format, Pixels};

use crate::support::*;

const MEGABYTE: usize = 1 << 20;
const SIDE: u32 = STRIPES_SIDE;
/// With its mipmaps.
const FULL_BYTES: usize = (SIDE * SIDE) as usize * 4 * 4 / 3;

fn sprite_texels(ui: &mut Ui) -> Vec<u16> {
    ui.draw_list().quads.iter().filter(|quad| quad.shape != 0).map(|quad| quad.texels[2] - quad.texels[0]).collect()
}

/// Files that differ only after their last chunk, which is quicker than encoding each.
fn add_copies(ui: &mut Ui, count: u8) {
    let file = stripes(0);
    for index in 0..count {
        ui.add_image(index.to_string(), [&file[..], &[index]].concat());
    }
}

#[test]
fn thumbnails_never_take_the_memory_of_their_files() {
    let mut ui = sized(400.0, 40.0);
    add_copies(&mut ui, 40);
    for index in 0..40_u8 {
        put(&mut ui, "", stretched(&index.to_string(), [f32::from(index) * 10.0, 0.0, 10.0, 10.0]));
    }
    let peak = allocation_counter::measure(|| _ = ui.exact_draw_list()).bytes_max as usize;
    assert!(peak < 14 * FULL_BYTES, "{peak}");
    assert!(ui.memory().images < 36 * MEGABYTE, "{:?}", ui.memory());
    assert_eq!(pixel(&ui.picture(), 395, 5), [128, 0, 0, 255]);
}

#[test]
fn sheets_that_show_one_small_part_are_bounded_too() {
    let mut ui = sized(400.0, 40.0);
    add_copies(&mut ui, 40);
    for index in 0..40_u8 {
        let node = stretched(&index.to_string(), [f32::from(index) * 10.0, 0.0, 10.0, 10.0]);
        ui.spawn(Element::new("Part", node).with(UISpriteStyle::default().region([0.0, 0.0, 10.0, 10.0])));
    }
    let peak = allocation_counter::measure(|| _ = ui.exact_draw_list()).bytes_max as usize;
    assert!(peak < 32 * FULL_BYTES, "{peak}");
    ui.trim_memory();
    assert!(ui.memory().images < 2 * MEGABYTE, "{:?}", ui.memory());
    ui.modify("Part", |style: &mut UISpriteStyle| style.region = Some([1.0, 0.0, 10.0, 10.0]));
    assert_eq!(pixels(&ui.picture(), 390..392, 5..6).collect::<Vec<_>>(), [BLACK, RED]);
}

#[test]
fn an_image_that_grows_is_drawn_coarse_and_then_sharp_and_shrinks_again() {
    let mut ui = sized(100.0, 100.0);
    ui.add_image("photo", stripes(0));
    put(&mut ui, "Photo", stretched("photo", [0.0, 0.0, 60.0, 60.0]));
    ui.exact_draw_list();
    let small = ui.memory().images;
    assert!(small < FULL_BYTES / 3, "{small}");

    ui.edit("Photo", |node| *node = stretched("photo", [0.0, 0.0, 1024.0, 1024.0]));
    let mut widths = Vec::new();
    while ui.next_frame().is_some() {
        widths.push(sprite_texels(&mut ui));
        widths.dedup();
    }
    // The coarse level stands in, unless the worker finishes within the first frame. No frame is blank.
    assert!(widths == [[512], [1024]] || widths == [[1024]], "{widths:?}");
    assert_eq!(pixels(&ui.picture(), 0..2, 5..6).collect::<Vec<_>>(), [RED, BLACK]);

    ui.edit("Photo", |node| *node = stretched("photo", [0.0, 0.0, 60.0, 60.0]));
    ui.draw_list();
    assert_eq!(ui.memory().images, small);
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn pixel_art_keeps_its_texels_until_it_is_drawn_far_smaller() {
    let mut ui = sized(100.0, 100.0);
    ui.add_image("art", stripes(0));
    ui.spawn(
        Element::new("Art", stretched("art", [0.0, 0.0, 300.0, 300.0])).with(UISpriteStyle::default().nearest(true)),
    );
    assert!(ui.picture().pixels().all(|pixel| pixel.0 == RED || pixel.0 == BLACK));
    ui.edit("Art", |node| *node = stretched("art", [0.0, 0.0, 30.0, 30.0]));
    assert_eq!(sprite_texels(&mut ui), [256]);
    assert!(ui.memory().images < FULL_BYTES / 3, "{:?}", ui.memory());
}

#[test]
fn one_image_at_two_sizes_is_exact_at_both_with_its_shadow() {
    let build = |sides: [f32; 2]| {
        let mut ui = sized(100.0, 100.0);
        ui.add_image("photo", stripes(0));
        for side in sides {
            let node = stretched("photo", [0.0, 0.0, side, side.max(50.0)]).shadow(3.0).shadow_blur(0.5);
            put(&mut ui, "", node.z(-side));
        }
        ui.picture()
    };
    assert_alike(&build([1024.0, 20.0]), &build([20.0, 1024.0]), "with the small one decoded first");
    assert_eq!(pixel(&build([20.0, 1024.0]), 80, 80), RED);
}

#[test]
fn a_thumbnail_is_the_smallest_level_that_is_enough() {
    let mut ui = Ui::new();
    ui.add_image("photo", stripes(0));
    let image = ui.image("photo").unwrap();
    assert_eq!(image.thumbnail(0.1).unwrap().size, [128; 2]);
    assert!(ui.memory().images < FULL_BYTES / 3, "{:?}", ui.memory());
    assert_eq!(image.pixels(0.1).unwrap().size, [SIDE; 2]);
}

#[test]
fn images_that_are_no_longer_shown_are_let_go() {
    let mut ui = sized(100.0, 100.0);
    add_copies(&mut ui, 12);
    for index in 0..12 {
        put(&mut ui, "Page", stretched(&index.to_string(), [0.0, 0.0, 1024.0, 1024.0]));
    }
    ui.exact_draw_list();
    assert_eq!(ui.memory().images, 12 * FULL_BYTES);
    ui.hide("Page");
    ui.draw_list();
    assert!(ui.memory().images <= 32 * MEGABYTE, "{:?}", ui.memory());
    assert!(ui.memory().bitmaps <= 2 * MEGABYTE, "{:?}", ui.memory());
}

#[test]
fn an_animation_that_is_shown_small_is_small_and_plays_when_preloaded() {
    let mut ui = sized(60.0, 60.0);
    ui.add_image("clip", gif(512, &[[RED, GREEN, BLUE]; 8].concat()));
    let clip = Element::new("", stretched("clip", [0.0, 0.0, 200.0, 200.0]));
    ui.spawn(Element::screen("Cinema", UIScreen::new().visible(false)).child(clip));
    ui.preload_screen("Cinema");
    ui.exact_draw_list();
    let preloaded = ui.memory().images;
    assert_eq!(preloaded, 24 * (256 * 256 * 4 * 4 / 3));
    ui.release_screen("Another");
    ui.show_screen("Cinema");
    ui.draw_list();
    ui.wait(0.15);
    assert_eq!(sprite_texels(&mut ui), [256]);
    assert_eq!(pixel(&ui.picture(), 5, 5), GREEN);
    assert_eq!(ui.memory().images, preloaded);
}

#[test]
fn halving_gives_the_rounded_mean_of_four() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let size = [2 * rng.u32(1..5), 2 * rng.u32(1..5)];
        let data = (0..size[0] * size[1] * 4).map(|_| rng.u8(..).saturating_mul(rng.u8(1..3))).collect();
        let pixels = Pixels { format: Format::Color, size, data };
        let (half, row) = (pixels.halved(), pixels.row_bytes());
        for (index, byte) in half.data.iter().enumerate() {
            let (y, x, channel) = (index / half.row_bytes(), index % half.row_bytes() / 4, index % 4);
            let first = 2 * y * row + 8 * x + channel;
            let sum: u32 = [0, 4, row, row + 4].iter().map(|step| u32::from(pixels.data[first + step])).sum();
            assert_eq!(u32::from(*byte), (sum + 2) / 4);
        }
    }
}

#[test]
fn an_animation_that_is_too_large_to_keep_is_decoded_as_it_plays() {
    let mut ui = sized(60.0, 60.0);
    ui.add_image("film", gif(1024, &[[RED, GREEN, BLUE]; 5].concat()));
    put(&mut ui, "Film", stretched("film", [0.0, 0.0, 1024.0, 1024.0]));
    assert_eq!(pixel(&ui.picture(), 5, 5), RED);
    for (seconds, color) in [(0.15, GREEN), (1.3, BLUE), (0.1, RED)] {
        ui.wait(seconds);
        assert_eq!(pixel(&ui.picture(), 5, 5), color);
        assert_eq!(sprite_texels(&mut ui), [1024]);
        assert!(ui.memory().images < 48 << 20, "{:?}", ui.memory());
    }

    ui.edit("Film", |film| *film = stretched("film", [0.0, 0.0, 60.0, 60.0]));
    ui.exact_draw_list();
    assert!(ui.memory().images < 4 << 20, "{:?}", ui.memory());
}

//! Image files and textures.

mod icons;
mod memory;
mod svg;

use std::time::Duration;

use image::ImageEncoder;

use crate::support::*;

fn showing(bytes: Vec<u8>, [width, height]: [f32; 2]) -> Harness {
    let mut ui = sized(width, height);
    ui.add_image("image", bytes);
    put(&mut ui, "sprite", UINode::sprite("image").size(1.0, 1.0));
    ui
}

#[test]
fn exif_turns_a_photo_upright() {
    for file in ["fixtures/turned.jpg", "fixtures/turned.webp"] {
        let picture = showing(read(file), [32.0, 48.0]).picture();
        for (x, y, color) in [(4, 4, RED), (28, 4, GREEN), (4, 44, BLUE), (28, 44, WHITE)] {
            assert_near(pixel(&picture, x, y), color, 8.0);
        }
    }
}

#[test]
fn colours_are_converted_from_a_profile_or_a_gamma() {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    // sRGB's red, in Display P3.
    encoder.write_image(&[234, 51, 35, 255], 1, 1, image::ExtendedColorType::Rgba8).unwrap();
    assert_near(pixel(&showing(bytes, [2.0; 2]).picture(), 0, 0), RED, 3.0);
    assert_near(pixel(&showing(read("fixtures/linear-grey.png"), [2.0; 2]).picture(), 0, 0), [188, 188, 188, 255], 1.0);
}

#[test]
fn animated_images_play_and_say_when_the_next_frame_is_due() {
    for (file, after_the_end) in [("looping.gif", RED), ("looping.webp", RED), ("once.gif", BLUE)] {
        let mut ui = showing(read(&format!("fixtures/{file}")), [8.0; 2]);
        let mut after = |seconds| {
            ui.wait(seconds);
            (pixel(&ui.picture(), 4, 4), ui.next_frame())
        };
        let due = |millis| Some(Duration::from_millis(millis));
        assert_eq!([0.0, 0.15, 0.2].map(&mut after), [(RED, due(100)), (GREEN, due(150)), (BLUE, due(50))], "{file}");
        assert_eq!(after(0.1), (after_the_end, due(50).filter(|_| after_the_end == RED)), "{file}");
    }
}

#[test]
fn an_animated_icon_plays_in_a_text() {
    let mut ui = sized(40.0, 40.0);
    ui.add_image("clip", read("fixtures/looping.gif"));
    ui.spawn(Element::new("", flat("").font_size(30.0)).with(UIRichText::default().markup("<icon=clip>")));
    assert_eq!(pixel(&ui.picture(), 15, 18), RED);
    assert_eq!(ui.next_frame(), Some(Duration::from_millis(100)));
    ui.wait(0.15);
    assert_eq!(pixel(&ui.picture(), 15, 18), GREEN);
}

#[test]
fn an_svg_is_sharp_at_any_size() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v2H0z" fill="red"/></svg>"#;
    let mut ui = showing(svg.into(), [8.0; 2]);
    for side in [8, 1500] {
        ui.set_view(View::new(side as f32, side as f32));
        assert_eq!(pixels(&ui.picture(), side / 2 - 1..side / 2 + 1, 3..4).collect::<Vec<_>>(), [RED, CLEAR]);
    }
}

#[test]
fn an_svg_cannot_read_other_files() {
    let project = Project::with(&[]);
    project.write("private.png", png(4, 4, |_, _| RED));
    let href = project.path("private.png");
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><image href="{}" width="4" height="4"/></svg>"#,
        href.display()
    );
    let mut ui = showing(svg.into(), [4.0; 2]);
    assert_eq!((ink(&ui.picture()), ui.take_problems()), (0.0, vec![]));
}

#[test]
fn a_damaged_or_enormous_image_is_reported() {
    let whole = read("conformance/assets/images/valley.png");
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "cannot be decoded"),
        (png(20_000, 1, |_, _| RED), "16384"),
        (vec![], "not a PNG"),
    ] {
        let mut ui = showing(bytes, [8.0; 2]);
        assert_eq!(ink(&ui.picture()), 0.0);
        assert_says(&messages(ui.take_problems()), &["\"sprite\"", "\"image\"", cause]);
    }
}

#[test]
fn an_id_names_an_image_first_and_then_a_texture() {
    let mut ui = sized(4.0, 4.0);
    put(&mut ui, "", stretched("id", [0.0, 0.0, 1.0, 1.0]));
    assert_eq!(ink(&ui.picture()), 0.0);
    for color in [RED, BLUE] {
        ui.set_texture("id", [1, 1], color).unwrap();
        assert_eq!(pixel(&ui.picture(), 1, 1), color);
    }
    ui.add_image("id", png(1, 1, |_, _| GREEN));
    assert_eq!(pixel(&ui.picture(), 1, 1), GREEN);
    assert!(ui.set_texture("short", [2, 2], RED).is_err() && ui.set_texture("empty", [0, 0], []).is_err());
}

#[test]
fn a_slice_that_leaves_no_middle_stretches_the_cut() {
    let mut ui = sized(60.0, 60.0);
    ui.add_image("solid", png(16, 16, |_, _| RED));
    put(&mut ui, "", stretched("solid", [0.0, 0.0, 1.0, 1.0]).slice(8.0));
    assert!(ui.picture().pixels().all(|pixel| pixel.0 == RED));
}

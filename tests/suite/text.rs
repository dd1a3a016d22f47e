//! Text, beyond what the conformance suite records.

use crate::support::*;

fn in_blocks(text: &str) -> Harness {
    let mut ui = sized(200.0, 200.0);
    add_font(&mut ui, "Blocks", "fixtures/Blocks.otf");
    put(&mut ui, "label", flat(text).font("Blocks").font_weight(400.0).font_size(50.0));
    ui
}

#[test]
fn an_opentype_cff_glyph_lands_exactly() {
    let picture = in_blocks("A").picture();
    assert!(pixels(&picture, 0..50, 5..45).all(|pixel| pixel == WHITE));
    assert_near([ink(&picture)], [2000.0], 0.5);
}

#[test]
fn vector_colour_glyphs_have_their_layers_and_gradients() {
    let picture = in_blocks("BC").picture();
    assert_eq!([pixel(&picture, 10, 25), pixel(&picture, 40, 25)], [RED, BLUE]);
    assert_near(pixel(&picture, 75, 25), [128, 0, 128, 255], 6.0);
}

#[test]
fn glyphs_are_sharp_when_turned_and_magnified() {
    let mut ui = in_blocks("A");
    ui.edit("label", |label| {
        *label = label.clone().at(Anchor::Center, 0.0, 0.0).font_size(10.0).scale(10.0).rotation(30.0)
    });
    let picture = ui.picture();
    assert_near([ink(&picture) / 8000.0], [1.0], 0.01);
    let soft = picture.pixels().filter(|pixel| (16..240).contains(&pixel[3])).count();
    assert!(soft < 360 * 3 / 2, "{soft} soft pixels around an outline of 360");
}

#[test]
fn the_embedded_font_has_every_weight() {
    let mut ui = sized(200.0, 40.0);
    put(&mut ui, "label", flat("Weight"));
    let inks = [100.0, 300.0, 450.0, 500.0, 700.0, 900.0].map(|weight| {
        ui.edit("label", |label| label.font_weight = weight);
        ink(&ui.picture())
    });
    assert!(inks.is_sorted_by(|lighter, heavier| lighter < heavier), "{inks:?}");
}

#[test]
fn fallback_goes_through_the_scenes_families_before_the_default() {
    let mut ui = in_blocks("A");
    add_font(&mut ui, "Hebrew", "conformance/assets/fonts/NotoSansHebrew-Regular.ttf");
    add_font(&mut ui, "Han", "fixtures/NotoSansJP-Regular.ttf");
    ui.edit("label", |label| label.font = "Han".into());
    assert_eq!(rect(&mut ui, "label")[2], 50.0);
    ui.edit("label", |label| label.font = "".into());
    assert!(rect(&mut ui, "label")[2] < 40.0, "no family means Inter first");
}

#[test]
fn text_is_only_ever_text() {
    let mut ui = Harness::new();
    put(&mut ui, "label", flat("<b>&amp;</b>"));
    assert_eq!(ui.draw_list().quads.iter().filter(|quad| quad.shape != 0).count(), 12);
}

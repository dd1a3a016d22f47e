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

#[test]
fn a_font_that_cannot_draw_is_passed_over() {
    let scene = r#"{"fonts": [{"family": "Hollow", "src": "hollow.ttf"}],
        "entities": [{"name": "Health", "components": {"UINode": {"text": "HP", "font": "Hollow"}}}]}"#;
    let project = Project::with(&[("scene.json", scene)]);
    project.write("hollow.ttf", read("fixtures/Hollow.ttf"));
    let mut ui = Harness::open(project.path("scene.json"));
    assert!(ink(&ui.picture()) > 50.0);
    assert_says(&messages(ui.take_problems()), &["hollow.ttf", "no outlines"]);
}

#[test]
fn letter_spacing_gives_the_widths_that_chromium_does() {
    for (font, text, width) in [
        ("Arabic", "سلام عليكم", 184.92),
        ("Arabic", "سلام\u{a0}عليكم", 184.92),
        ("Arabic", "الله", 51.38),
        ("Devanagari", "नमस्ते", 124.48),
        ("", "a->b", 131.83),
        ("", "a\u{200b}b", 66.95),
        ("", "a\u{2068}b\u{2069}", 66.95),
        ("", "a\tb", 204.5),
    ] {
        let mut ui = sized(400.0, 100.0);
        add_font(&mut ui, "Arabic", "conformance/assets/fonts/NotoSansArabic-Regular.ttf");
        add_font(&mut ui, "Devanagari", "conformance/assets/fonts/NotoSansDevanagari-Regular.ttf");
        let label = flat(text).font(font).font_size(40.0).font_weight(400.0);
        ui.spawn(Element::new("label", label).with(UITextStyle::default().letter_spacing(10.0)));
        let measured = rect(&mut ui, "label")[2];
        assert!((measured - width).abs() < 0.05, "{text:?} is {measured} wide, not {width}");
    }
}

#[test]
fn tab_stops_in_a_variable_font_are_where_chromium_has_them() {
    for (weight, space) in [(100.0, 11.25), (600.0, 10.078), (900.0, 7.969)] {
        let mut ui = sized(400.0, 100.0);
        put(&mut ui, "label", flat("a\t").font_size(40.0).font_weight(weight));
        assert_near([rect(&mut ui, "label")[2]], [8.0 * space], 0.05);
    }
}

#[test]
fn a_line_breaks_at_a_soft_hyphen_inside_a_ligature() {
    let [soft, hard] = ["half\u{ad}inch", "half-\ninch"].map(|text| {
        let mut ui = sized(200.0, 120.0);
        add_font(&mut ui, "Fredoka", "conformance/assets/fonts/Fredoka-Regular.ttf");
        put(
            &mut ui,
            "label",
            flat(text).font("Fredoka").font_weight(400.0).font_size(40.0).size(120.0, 0.0).wrap(true),
        );
        ui.picture()
    });
    assert_alike(&hard, &soft, "broken at the hyphen");
}

#[test]
fn short_texts_stay_shaped_and_old_copies_of_a_long_one_do_not() {
    let mut ui = sized(200.0, 40.0);
    put(&mut ui, "label", flat(""));
    let mut shapings = |text: &str| {
        let before = ui.stats();
        ui.set_text("label", text);
        ui.rect("label");
        (ui.stats() - before).shaped
    };
    assert_eq!(["On", "Off", "On"].map(&mut shapings), [1, 1, 0]);
    let log = |lines: usize| "The guard says hello to you, traveller\n".repeat(lines);
    for lines in 500..510 {
        assert_eq!(shapings(&log(lines)), 1);
    }
    assert_eq!(shapings(&log(501)), 1);
}

/// iOS's emoji are such a font, and as a fallback it would draw nothing.
#[test]
fn a_font_whose_bitmaps_cannot_be_decoded_is_refused() {
    let mut font = read("conformance/assets/fonts/NotoColorEmoji-Subset.ttf");
    let signatures: Vec<_> = (0..font.len()).filter(|at| font[*at..].starts_with(b"\x89PNG")).collect();
    for at in signatures {
        font[at..at + 4].copy_from_slice(b"emjc");
    }
    let project = Project::with(&[("scene.json", r#"{"fonts": [{"family": "E", "src": "e.ttf"}], "entities": []}"#)]);
    project.write("e.ttf", font);
    let mut ui = Harness::open(project.path("scene.json"));
    assert_says(&messages(ui.take_problems()), &["e.ttf", "no outlines or colour bitmaps"]);
}

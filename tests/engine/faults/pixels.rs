use crate::support::*;

#[test]
fn a_nine_slice_has_no_seams() {
    let mut ui = Harness::new();
    ui.add_image("solid", png(48, 48, |_, _| [200, 100, 50, 255]));
    put(&mut ui, "card", stretched("solid", [4.0, 4.0, 201.0, 77.0]).slice(16.0));
    for (dpr, opacity, rotation) in
        [1.0, 1.25, 4.0].into_iter().flat_map(|dpr| [(dpr, 1.0, 0.0), (dpr, 0.5, 0.0), (dpr, 0.5, 0.3)])
    {
        ui.set_view(View::new(212.0, 88.0).dpr(dpr));
        ui.edit("card", |card| (card.opacity, card.rotation) = (opacity, rotation));
        let margin = if rotation == 0.0 { 0.0 } else { 2.0 };
        let span = |length: f32| ((4.0 + margin) * dpr).round() as u32..((4.0 + length - margin) * dpr).round() as u32;
        let picture = ui.picture();
        let first = pixel(&picture, span(0.0).start, span(0.0).start);
        assert_near(first, [200, 100, 50, (opacity * 255.0) as u8], 1.0);
        assert!(pixels(&picture, span(201.0), span(77.0)).all(|pixel| pixel == first), "dpr {dpr}, opacity {opacity}");
    }
}

#[test]
fn sprites_neither_bleed_in_the_atlas_nor_get_dark_fringes() {
    let mut ui = sized(400.0, 100.0);
    for (index, color) in [RED, GREEN, BLUE].into_iter().enumerate() {
        ui.add_image(index.to_string(), png(2, 2, |_, _| color));
        put(&mut ui, "", stretched(&index.to_string(), [100.0 * index as f32, 0.0, 100.0, 100.0]));
    }
    ui.add_image("soft", png(4, 4, |x, y| if x % 3 == 0 || y % 3 == 0 { CLEAR } else { WHITE }));
    put(&mut ui, "", stretched("soft", [300.0, 0.0, 100.0, 100.0]));
    let picture = ui.picture();
    for (left, color) in [(0, RED), (100, GREEN), (200, BLUE)] {
        assert!(pixels(&picture, left..left + 100, 0..100).all(|pixel| pixel == color));
    }
    assert!(pixels(&picture, 300..400, 0..100).any(|[.., alpha]| alpha == 128 || alpha == 127));
    assert!(pixels(&picture, 300..400, 0..100).all(|[r, g, b, alpha]| alpha == 0 || [r, g, b] == [255; 3]));
}

#[test]
fn a_shrunken_checkerboard_is_an_even_grey() {
    let mut ui = sized(40.0, 40.0);
    ui.add_image("checks", png(280, 280, |x, y| if (x + y) % 2 == 0 { WHITE } else { [0, 0, 0, 255] }));
    put(&mut ui, "", stretched("checks", [0.0, 0.0, 40.0, 40.0]));
    ui.picture().pixels().for_each(|pixel| assert_near(pixel.0, [128, 128, 128, 255], 1.0));
}

#[test]
fn boxes_that_abut_leave_no_hairline() {
    let mut ui = Harness::new();
    for index in 0..20_u8 {
        put(&mut ui, "", block([0.37 + 10.31 * f32::from(index), 0.0, 10.31, 1.0]).opacity(0.5));
    }
    ui.set_reference_height(10.0);
    for (scale, dpr) in [(1.0, 1.0), (1.37, 1.0), (0.83, 1.25), (1.11, 2.625)] {
        ui.set_view(View::new(300.0, 10.0 * scale).dpr(dpr));
        let edges: Vec<_> = (0..=20_u8).map(|index| (0.37 + 10.31 * f32::from(index)) * scale * dpr).collect();
        let is_near_a_tie = |x: u32| edges.iter().any(|edge| (edge - x as f32 - 0.5).abs() <= 1.0 / 32.0);
        let picture = ui.picture();
        for x in (edges[0].round() as u32..edges[20].round() as u32).filter(|x| !is_near_a_tie(*x)) {
            assert_eq!(pixel(&picture, x, 2)[3], 128, "x {x} at scale {scale}, dpr {dpr}");
        }
    }
}

#[test]
fn equal_z_keeps_scene_order_for_paint_and_hits() {
    let mut ui = sized(20.0, 20.0);
    let add = |ui: &mut Ui, id: u8| put(ui, &id.to_string(), button([0.0, 0.0, 20.0, 20.0]).bg(Color::hex(id.into())));
    let mut stack: Vec<_> = (0..10).map(|id| (id, true)).collect();
    stack.iter().for_each(|(id, _)| _ = add(&mut ui, *id));
    let mut random = fastrand::Rng::with_seed(1);
    for new_id in 10..90 {
        let index = random.usize(stack.len() - 3..stack.len());
        let name = stack[index].0.to_string();
        ui.input(Input::mouse(Phase::Move, [10.0, 10.0]));
        if random.u8(..3) == 0 {
            ui.destroy(&name);
            stack.remove(index);
            add(&mut ui, new_id);
            stack.push((new_id, true));
        } else {
            stack[index].1 ^= true;
            ui.edit(&name, |node| node.visible ^= true);
        }
        let (top, _) = stack.iter().rfind(|(_, is_visible)| *is_visible).unwrap();
        assert_eq!(ui.hit_test([10.0, 10.0]), Some(&*top.to_string()));
        assert_eq!(pixel(&ui.picture(), 10, 10), [0, 0, *top, 255]);
    }
}

#[test]
fn text_that_fits_its_own_width_never_wraps() {
    let mut ui = Harness::new().with_view(View::new(1280.0, 720.0).dpr(7.0 / 3.0));
    put(&mut ui, "text", UINode::label("Press any key to continue").wrap(true));
    put(&mut ui, "button", UINode::button("Press any key").wrap(true));
    for frame in 0..800 {
        let size = 14.0 * 1.001_f32.powi(frame);
        for (name, padding) in [("text", 0.0), ("button", 16.0)] {
            ui.edit(name, |node| node.font_size = size);
            assert_near([rect(&mut ui, name)[3]], [size * 1.2 + padding], 0.1);
        }
    }
}

#[test]
fn sharpness_does_not_depend_on_a_labels_width_or_the_views() {
    let mut ui = Harness::new();
    put(&mut ui, "label", flat("").at(Anchor::Center, 0.0, 0.0).font_size(16.0));
    // A soft edge has less contrast for its ink. Spaces change the width and add none.
    let mut sharpness = Vec::new();
    for (side, text) in
        [200.0, 201.0].into_iter().flat_map(|side| ["Hull", "Hull ", "Hull  ", "Hull   "].map(|text| (side, text)))
    {
        ui.set_view(View::new(side, side));
        ui.set_text("label", text);
        let picture = ui.picture();
        sharpness
            .push(picture.pixels().map(|pixel| (f32::from(pixel[3]) / 255.0).powi(2)).sum::<f32>() / ink(&picture));
    }
    sharpness.sort_by(f32::total_cmp);
    assert!(sharpness[0] > 0.78 && sharpness[7] - sharpness[0] < 0.06, "{sharpness:?}");
}

#[test]
fn a_change_of_display_scale_gives_the_pixels_of_a_fresh_start() {
    for scene in ["mixed-01", "nine-slice", "text-shadows"] {
        let open = |dpr| {
            Harness::open(path(&format!("conformance/scenes/{scene}.json"))).with_view(View::new(600.0, 420.0).dpr(dpr))
        };
        let (mut running, mut fresh) = (open(1.0), open(7.0 / 6.0));
        running.picture();
        running.set_view(fresh.view());
        running.frame();
        assert_alike(&fresh.picture(), &running.picture(), scene);
    }
}

#[test]
fn a_missing_weight_emboldens_the_family_and_keeps_it() {
    let mut ui = sized(200.0, 50.0);
    add_font(&mut ui, "Fredoka", "conformance/assets/fonts/Fredoka-Regular.ttf");
    add_font(&mut ui, "Other", "conformance/assets/fonts/Inter-SemiBold.ttf");
    put(&mut ui, "label", flat("Hamburg").font("Fredoka").font_weight(400.0));
    let (regular_rect, regular_ink) = (rect(&mut ui, "label"), ink(&ui.picture()));
    ui.edit("label", |label| label.font_weight = 600.0);
    assert_eq!(rect(&mut ui, "label"), regular_rect, "the advances are still Fredoka's");
    assert!(ink(&ui.picture()) > regular_ink * 1.2);
}

#[test]
fn the_locale_picks_the_han_forms() {
    let draw = |families: &[&str], locale| {
        let mut ui = sized(60.0, 60.0);
        families.iter().for_each(|family| add_font(&mut ui, family, &format!("fixtures/NotoSans{family}-Regular.ttf")));
        put(&mut ui, "", flat("直").font_size(48.0));
        ui.picture();
        ui.set_locale(locale);
        ui.picture()
    };
    let (japanese, chinese) = (draw(&["JP"], ""), draw(&["SC"], ""));
    assert!(Difference::between(&japanese, &chinese, 100).is_some());
    assert_alike(&japanese, &draw(&["SC", "JP"], "ja-JP"), "ja-JP");
    assert_alike(&chinese, &draw(&["JP", "SC"], "zh-CN"), "zh-CN");
}

#[test]
fn colour_glyphs_cast_a_plain_shadow_and_fade_and_darken() {
    for (font, text) in [("conformance/assets/fonts/NotoColorEmoji-Subset.ttf", "🔥"), ("fixtures/Blocks.otf", "B")] {
        let mut ui = sized(100.0, 200.0);
        add_font(&mut ui, "Colour", font);
        put(&mut ui, "Go", button([0.0, 0.0, 1.0, 1.0]).opacity(0.0));
        let label = flat(text).font("Colour").font_size(60.0).color([0.0, 0.0, 0.0]).press_with("Go");
        put(&mut ui, "label", label.shadow(100.0).shadow_color([0.0, 1.0, 0.0]).shadow_opacity(1.0));
        let reddest =
            |picture: &RgbaImage| pixels(picture, 0..100, 0..90).filter(|[.., a]| *a == 255).map(|[r, ..]| r).max();

        let plain = ui.picture();
        assert!(reddest(&plain).unwrap() > 240, "{font} keeps its own colours");
        assert!(pixels(&plain, 0..100, 100..200).any(|pixel| pixel == GREEN));
        assert!(pixels(&plain, 0..100, 100..200).all(|[r, _, b, _]| r == 0 && b == 0));
        ui.hold(Some("Go"));
        assert_near([f32::from(reddest(&ui.picture()).unwrap())], [f32::from(reddest(&plain).unwrap()) * 0.88], 2.0);
        ui.hold(None);
        ui.edit("label", |label| label.text_opacity = 0.5);
        assert_near([ink(&ui.picture()) / ink(&plain)], [0.5], 0.01);
    }
}

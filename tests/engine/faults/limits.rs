use crate::support::*;

const MEGABYTE: usize = 1 << 20;

#[test]
fn huge_glyphs_are_all_drawn_in_bounded_memory() {
    let mut ui = sized(400.0, 10.0);
    add_font(&mut ui, "Blocks", "fixtures/Blocks.otf");
    // Each is a solid block of its own size and colour, that covers all but a stripe of the one before.
    for index in 0..40_u8 {
        let glyph = flat("A").font("Blocks").font_weight(400.0).font_size(2000.0 + 150.0 * f32::from(index));
        put(&mut ui, "", glyph.at(Anchor::Left, 10.0 * f32::from(index), 0.0).color(Color::hex(6 * u32::from(index))));
    }
    let picture = ui.picture();
    // Coarse bitmaps have soft edges, so the order shows as a rising ramp.
    let blues: Vec<_> = pixels(&picture, 10..400, 5..6).map(|[_, _, blue, alpha]| (alpha, blue)).collect();
    assert!(blues.iter().all(|(alpha, _)| *alpha == 255) && blues.last().unwrap().1 > 200, "{blues:?}");
    assert_eq!(ui.draw_list().quads.iter().filter(|quad| quad.shape != 0).count(), 40);
    assert!(ui.memory().bitmaps < 96 * MEGABYTE, "{:?}", ui.memory());
}

#[test]
fn thousands_of_distinct_glyphs_are_drawn_in_one_frame() {
    let mut ui = sized(1280.0, 2000.0);
    let letters = ('A'..='Z').chain('А'..='Я');
    let cells: Vec<_> = (0..64)
        .flat_map(|row| letters.clone().take(50).zip(0..).map(move |(letter, column)| (letter, column, row)))
        .collect();
    for &(letter, column, row) in &cells {
        let glyph = flat(&letter.to_string()).font_size(12.0 + row as f32 / 8.0);
        put(&mut ui, "", glyph.at(Anchor::TopLeft, column as f32 * 25.0, row as f32 * 30.0));
    }
    ui.frame();
    assert_eq!(ui.stats().rasterized, 3200);
    let picture = ui.picture();
    for (letter, column, row) in cells {
        let mut cell = pixels(&picture, column * 25..column * 25 + 25, row * 30..row * 30 + 30);
        assert!(cell.any(|[.., alpha]| alpha > 128), "{letter} in row {row}");
    }
    assert!(ui.memory().bitmaps < 8 * MEGABYTE);
}

#[test]
fn memory_levels_off_through_ten_thousand_sizes() {
    let build = || {
        let mut ui = Harness::new();
        ui.set_reference_height(400.0);
        ui.add_image("shield", read("conformance/assets/images/shield.svg"));
        put(&mut ui, "", UINode::label("Hi"));
        put(&mut ui, "", UINode::sprite("shield").size(16.0, 16.0).shadow(2.0).shadow_blur(1.0));
        ui
    };
    let (mut ui, mut peaks) = (build(), [0; 2]);
    for step in 0..10_000 {
        ui.set_view(View::new(200.0, 400.0 + step as f32 / 25.0));
        ui.exact_draw_list();
        peaks[step / 5000] = ui.memory().bitmaps.max(peaks[step / 5000]);
    }
    assert!(peaks[1] <= peaks[0] * 3 / 2 && peaks[1] < 24 * MEGABYTE, "{peaks:?}");
    assert_alike(&build().with_view(ui.view()).picture(), &ui.picture(), "the last frame");
}

#[test]
fn degenerate_numbers_are_survived_and_reported_by_element() {
    let mut ui = sized(200.0, 200.0);
    ui.add_image("frame", read("conformance/assets/images/frame.png"));
    put(&mut ui, "zero", UINode::label("text").font_size(0.0));
    put(&mut ui, "flat", UINode::button("text").scale(0.0).shadow(2.0).shadow_blur(2.0));
    put(&mut ui, "narrow", flat("wide").wrap(true).w(2.0));
    ui.picture();
    assert_eq!(ui.take_problems(), []);
    assert_near([rect(&mut ui, "narrow")[3]], [4.0 * 28.8], 0.1);
    assert_eq!(ui.hit_test([100.0, 100.0]), None);

    for value in [-1.0, f32::NAN, f32::INFINITY, f32::MAX] {
        let name = format!("size {value}");
        put(&mut ui, &name, UINode::label("text").font_size(value));
        assert_says(&messages(ui.take_problems()), &["error", &name, "UINode.fontSize"]);
    }

    type Setter = fn(UINode, f32) -> UINode;
    let setters: [Setter; 12] = [
        UINode::x,
        UINode::w,
        UINode::h,
        UINode::z,
        UINode::rotation,
        UINode::scale,
        UINode::scale_x,
        UINode::slice,
        UINode::slice_scale,
        UINode::shadow,
        UINode::shadow_blur,
        UINode::corner_radius,
    ];
    for (set, value) in setters.into_iter().flat_map(|set| [-1.0, 1e-30, 1e7, f32::NAN].map(|value| (set, value))) {
        ui.destroy("odd");
        let base = UINode::button("Go").wrap(true).shadow(1.0).shadow_blur(1.0).slice(8.0);
        for node in [base.clone(), base.clone().image("frame"), base.kind(Kind::Text)] {
            put(&mut ui, "odd", set(node, value));
        }
        ui.picture();
        assert!(rect(&mut ui, "odd").iter().all(|edge| edge.is_finite()));
    }
}

#[test]
fn a_view_of_no_size_draws_nothing_and_comes_back() {
    let mut ui = Harness::open(path("conformance/scenes/variants.json")).with_view(View::new(800.0, 600.0));
    let before = ui.picture();
    for (width, height) in [(800.0, 0.0), (0.0, 0.0), (0.0, 600.0)] {
        ui.set_view(View::new(width, height));
        assert_eq!((ink(&ui.picture()), ui.frame().draw_calls), (0.0, 0));
        for entity in ui.entities().collect::<Vec<_>>() {
            assert!(<[f32; 4]>::from(ui.rect(entity).unwrap_or_default()).iter().all(|edge| edge.is_finite()));
        }
    }
    ui.set_view(View::new(800.0, 600.0));
    assert_alike(&before, &ui.picture(), "after a view of no size");
    assert_eq!(ui.take_problems(), []);
}

#[test]
fn a_view_that_is_not_a_size_is_refused_whole() {
    let mut ui = Harness::new();
    let good = ui.view();
    for bad in
        [View::new(f32::NAN, 1.0), good.dpr(0.0), View::new(5.0, 5.0).safe_area(Insets::new(-1.0, 0.0, 0.0, 0.0))]
    {
        ui.set_view(bad);
        assert_eq!((ui.view(), ui.take_problems().len()), (good, 1));
    }
}

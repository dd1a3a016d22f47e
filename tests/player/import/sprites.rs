//! Where in its box a sprite is drawn, and how much of it.

use super::*;

/// The pack's one sprite, as an Image's field.
fn own_sprite() -> String {
    format!("m_Sprite: {{fileID: 21300000, guid: {}}}", guid(1))
}

/// Imports one Image of `size` at the top left. `pivot` is Unity's, with y up.
fn drawn(project: &Project, [w, h]: [f32; 2], [x, y]: [f32; 2], fields: &str) -> (RgbaImage, String) {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let pose = format!(
        "m_AnchorMin: {{x: 0, y: 1}}; m_AnchorMax: {{x: 0, y: 1}}; m_Pivot: {{x: {x}, y: {y}}}; m_SizeDelta: {{x: {w}, y: {h}}}; \
         m_AnchoredPosition: {{x: {}, y: {}}}",
        x * w,
        (y - 1.0) * h
    );
    let image = unity.posed("Image", canvas, &pose);
    unity.script(image, IMAGE, fields);
    let (mut ui, report) = imported_with(project, unity, false);
    assert_eq!(rect(&mut ui, "Image"), [0.0, 0.0, w, h]);
    (ui.picture(), report)
}

#[test]
fn a_sprite_that_keeps_its_aspect_is_placed_by_its_pivot() {
    let project = Project::with(&[]);
    add(&project, "red.png", 1, png(2, 2, |_, _| RED), "");
    for (size, pivot, [x, y]) in [
        ([100.0, 20.0], [0.0, 0.5], [0, 0]),
        ([100.0, 20.0], [1.0, 0.5], [80, 0]),
        ([20.0, 100.0], [0.5, 0.25], [0, 60]),
    ] {
        let (picture, report) = drawn(&project, size, pivot, &format!("{}; m_PreserveAspect: 1", own_sprite()));
        assert!(pixels(&picture, x..x + 20, y..y + 20).all(|pixel| pixel == RED), "{pivot:?}");
        assert_eq!(pixels(&picture, 0..100, 0..100).filter(|pixel| *pixel != CLEAR).count(), 400);
        assert_eq!(report, "");
    }
}

#[test]
fn tiles_start_at_the_bottom_left() {
    let project = Project::with(&[]);
    add(&project, "stripes.png", 1, png(20, 20, |_, y| if y < 10 { RED } else { BLUE }), "");
    let picture = drawn(&project, [50.0, 45.0], [0.5, 0.5], &format!("{}; m_Type: 2", own_sprite())).0;
    assert_eq!([2, 7, 17, 27, 42].map(|y| pixel(&picture, 30, y)), [BLUE, RED, BLUE, RED, BLUE]);
}

#[test]
fn borders_shrink_only_along_the_axis_that_lacks_room() {
    let project = Project::with(&[]);
    let settings = "TextureImporter:\n  spriteBorder: {x: 20, y: 20, z: 20, w: 20}\n";
    add(&project, "frame.png", 1, png(60, 60, |x, _| if (20..40).contains(&x) { RED } else { BLUE }), settings);
    let picture = drawn(&project, [100.0, 10.0], [0.5, 0.5], &format!("{}; m_Type: 1", own_sprite())).0;
    assert_eq!([17, 26, 74, 83].map(|x| pixel(&picture, x, 5)), [BLUE, RED, RED, BLUE]);

    // Unity's own sprites are vectors here, and their borders are 5 units wide.
    let own = format!("m_Type: 1; m_Sprite: {{fileID: 10905, guid: {:032x}}}", 0xf_u64 << 60);
    let picture = drawn(&project, [100.0, 5.0], [0.5, 0.5], &own).0;
    assert_eq!(pixel(&picture, 50, 2), WHITE);
    let picture = drawn(&project, [100.0, 50.0], [0.5, 0.5], &format!("{own}; m_FillCenter: 0")).0;
    assert_eq!([3, 25].map(|y| pixel(&picture, 50, y)), [WHITE, CLEAR]);
}

#[test]
fn a_mask_follows_its_sprite_and_only_an_odd_shape_needs_a_layer() {
    let disc = |x: u32, y: u32| (x as f32 - 31.5).hypot(y as f32 - 31.5) < 32.0;
    let diamond = |x: u32, y: u32| (x as f32 - 31.5).abs() + (y as f32 - 31.5).abs() < 32.0;
    let shapes: [(&dyn Fn(u32, u32) -> bool, _, _); 3] =
        [(&disc, [CLEAR, RED], false), (&|_, _| true, [RED; 2], false), (&diamond, [CLEAR; 2], true)];
    for (shape, corner, is_by_alpha) in shapes {
        let (project, mut unity) = (Project::with(&[]), Unity::default());
        add(&project, "mask.png", 1, png(64, 64, |x, y| if shape(x, y) { WHITE } else { CLEAR }), "");
        let canvas = unity.canvas("HUD");
        let mask = unity.object("Mask", canvas, [0.0, 0.0, 100.0, 100.0]);
        unity.script(mask, IMAGE, &own_sprite());
        unity.script(mask, DERIVED, "m_ShowMaskGraphic: 0");
        let portrait = unity.stretched("Portrait", mask);
        unity.fill(portrait, RED);
        let (mut ui, report) = imported_with(&project, unity, false);
        assert_eq!([12, 17, 40].map(|at| pixel(&ui.picture(), at, at)), [corner[0], corner[1], RED]);
        assert_eq!((ui.get::<UIGroup>("Mask").unwrap().mask, &*report), (is_by_alpha, ""));
    }
}

#[test]
fn text_keeps_its_underline_links_and_inline_sprites() {
    const TEXT_MESH_PRO: &str = "f4688fdb7df04437aeb418b961361dc5";
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    add(&project, "icons.png", 1, png(16, 16, |x, y| if x >= 8 && y < 8 { RED } else { BLUE }), "");
    let mut asset = Unity::default();
    let tables = "m_SpriteCharacterTable: [{m_Name: coin, m_GlyphIndex: 4}]; \
        m_GlyphTable: [{m_Index: 4, m_GlyphRect: {m_X: 8, m_Y: 8, m_Width: 8, m_Height: 8}}]";
    asset.document(114, "11400000", &format!("spriteSheet: {{fileID: 2800000, guid: {}}}; {tables}", guid(1)));
    add(&project, "Icons.asset", 2, asset.finish(), "");
    let canvas = unity.canvas("HUD");
    let label = unity.object("Label", canvas, [0.0, 0.0, 300.0, 60.0]);
    let text = r#"m_text: '<link="Shop">Buy</link> <sprite="Icons" name="coin"> <sprite=0>'; m_fontStyle: 4"#;
    unity.script(label, TEXT_MESH_PRO, text);
    let (mut ui, report) = imported_with(&project, unity, false);
    assert_says(&report, &["\"TMP Settings\" is missing"]);
    assert!(ui.get::<UITextStyle>("Label").unwrap().underline);
    let picture = ui.picture();
    assert_eq!([RED, BLUE].map(|color| picture.pixels().any(|pixel| pixel.0 == color)), [true, false]);
    ui.click_at([20.0, 20.0]);
    assert_eq!(events(&mut ui, UiEventKind::LinkClicked)[0].value, Some("Shop".into()));
}

#[test]
fn a_sprite_that_a_state_swaps_in_keeps_its_own_border() {
    let (project, mut unity) = (Project::with(&[]), Unity::default());
    for (number, border) in [(1, 4), (2, 12)] {
        let settings = format!("TextureImporter:\n  spriteBorder: {{x: {border}, y: 4, z: 4, w: 4}}\n");
        add(
            &project,
            &format!("{number}.png"),
            number,
            png(30, 30, |x, _| if x < border { BLUE } else { RED }),
            &settings,
        );
    }
    let canvas = unity.canvas("HUD");
    let button = unity.object("Go", canvas, [0.0, 0.0, 200.0, 50.0]);
    let image = unity.script(button, IMAGE, &format!("{}; m_Type: 1", own_sprite()));
    let swap = format!("m_SpriteState: {{m_DisabledSprite: {{fileID: 21300000, guid: {}}}}}", guid(2));
    let fields =
        format!("m_OnClick: {{}}; m_Interactable: 0; m_Transition: 2; m_TargetGraphic: {{fileID: {image}}}; {swap}");
    unity.script(button, DERIVED, &fields);
    let picture = imported_with(&project, unity, false).0.picture();
    assert_eq!([10, 14].map(|x| pixel(&picture, x, 25)), [BLUE, RED]);
}

/// Whether uGUI draws the point at these shares of an Image's box, with y up. It cuts the box into one, two or four cells
/// around a centre, and fills each in turn through a right angle, as if it were square.
fn is_filled(method: usize, origin: usize, is_clockwise: bool, amount: f32, point: Vec2) -> bool {
    let (cells, centre, first_edge) = match method {
        2 => (
            1.0,
            [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]][origin],
            [Vec2::Y, Vec2::X, -Vec2::Y, -Vec2::X][origin],
        ),
        3 => (
            2.0,
            [[0.5, 0.0], [0.0, 0.5], [0.5, 1.0], [1.0, 0.5]][origin],
            [-Vec2::X, Vec2::Y, Vec2::X, -Vec2::Y][origin],
        ),
        _ => (4.0, [0.5, 0.5], [-Vec2::Y, Vec2::X, Vec2::Y, -Vec2::X][origin]),
    };
    let cell = Vec2::from(centre).map(|share| if share == 0.5 { 0.5 } else { 1.0 });
    let share =
        ((point - Vec2::from(centre)) / cell).angle_to(first_edge).to_degrees().rem_euclid(360.0) / 90.0 / cells;
    (if is_clockwise { share } else { 1.0 - share }) < amount
}

#[test]
fn radial_fills_sweep_as_unitys_do_in_a_box_that_is_not_square() {
    let project = Project::with(&[]);
    add(&project, "red.png", 1, png(2, 2, |_, _| RED), "");
    for (method, origin) in (2..5).flat_map(|method| (0..4).map(move |origin| (method, origin))) {
        for (is_clockwise, amount) in [(true, 0.3), (false, 0.3), (true, 0.85), (false, 1.0)] {
            let fill = format!(
                "m_Type: 3; m_FillMethod: {method}; m_FillOrigin: {origin}; m_FillClockwise: {}; m_FillAmount: {amount}",
                u8::from(is_clockwise)
            );
            let (picture, report) = drawn(&project, [120.0, 40.0], [0.5, 0.5], &format!("{}; {fill}", own_sprite()));
            assert_eq!(report, "");
            for (x, y) in (2..118).step_by(5).flat_map(|x| (2..38).step_by(3).map(move |y| (x, y))) {
                // Pixels that the edge passes through are partly drawn.
                let around = [[-1.0, -1.0], [2.0, -1.0], [-1.0, 2.0], [2.0, 2.0], [0.5, 0.5]].map(|[right, down]| {
                    let point = Vec2::new((x as f32 + right) / 120.0, 1.0 - (y as f32 + down) / 40.0);
                    is_filled(method, origin, is_clockwise, amount, point)
                });
                if around == [around[0]; 5] {
                    assert_eq!(pixel(&picture, x, y), if around[0] { RED } else { CLEAR }, "{fill} at {x}, {y}");
                }
            }
        }
    }
}

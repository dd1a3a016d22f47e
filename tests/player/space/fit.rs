use std::sync::mpsc;

use serde_json::json;

use super::*;

/// For 1920 × 1080 on 4:3: each mode, half the height that it shows, and the width.
const TABLE: [(ScaleMode, f32, f32); 5] = [
    (ScaleMode::FixedWidth, 720.0, 1920.0),
    (ScaleMode::FixedHeight, 540.0, 1440.0),
    (ScaleMode::SHOW_ALL, 720.0, 1920.0),
    (ScaleMode::NO_BORDER, 540.0, 1440.0),
    (ScaleMode::Match, 623.5, 1662.8),
];

#[test]
fn the_worked_table_holds_through_the_functions() {
    for (mode, half_height, width) in TABLE {
        assert_near([compute_effective_ortho_size(540.0, 16.0 / 9.0, 4.0 / 3.0, mode, 0.5)], [half_height], 0.05);
        let rect = ui_layout_rect(&Canvas::default().scale_mode(mode), Some(4.0 / 3.0));
        assert_near(rect.into(), [-width / 2.0, -half_height, width, 2.0 * half_height], 0.1);
    }
    assert_near(ui_layout_rect(&Canvas::default(), None).into(), [-960.0, -540.0, 1920.0, 1080.0], 1e-3);
    let blended = |share| compute_effective_ortho_size(540.0, 16.0 / 9.0, 4.0 / 3.0, ScaleMode::Match, share);
    assert_near([blended(0.0), blended(1.0)], [720.0, 540.0], 1e-3);
    assert_eq!(compute_effective_ortho_size(540.0, 2.0, f32::NAN, ScaleMode::FixedWidth, 0.5), 540.0);
}

#[test]
fn the_worked_table_holds_through_pixels_for_the_world_and_the_ui() {
    let (mut ui, mut scenery) = (sized(1024.0, 768.0), Scenery::new());
    ui.spawn(Element::group("Camera").with(Camera::default().ortho_size(7.0)));
    ui.spawn(slab("Design", [0.0; 3], [1920.0, 1080.0], BLUE).child(slab("", [0.0; 3], [960.0, 540.0], RED)));
    put(&mut ui, "Half", block([0.0, 0.0, 960.0, 540.0]).anchor(Anchor::Center));
    for (mode, half_height, width) in TABLE {
        ui.insert("Camera", Canvas::default().scale_mode(mode).background_color(Color::hex(0x00ff00)));
        let (picture, zoom) = (scenery.picture(&mut ui), 384.0 / half_height);
        let centred = |w: f32, h: f32| [512.0 - w * zoom / 2.0, 384.0 - h * zoom / 2.0, w * zoom, h * zoom];
        assert_near(bounds(&picture, BLUE), centred(width.min(1920.0), 1080.0), 1.5);
        assert_near(bounds(&picture, RED), centred(960.0, 540.0), 1.5);
        assert_near(bounds(&ui.picture(), WHITE), centred(960.0, 540.0), 1.0);
        assert_eq!(pixel(&picture, 3, 3), if half_height > 540.0 { GREEN } else { BLUE }, "{mode:?}");
    }
}

#[test]
fn the_project_fit_then_the_canvas_then_its_own_size_decide_what_a_camera_shows() {
    let mut ui = flat_world(800.0, 600.0);
    put(&mut ui, "Label", flat("A"));
    let seen = |ui: &mut Harness| [ui.screen_to_world([0.0, 0.0], 0.0).unwrap().y, ui.scale("Label").unwrap()];
    assert_near(seen(&mut ui), [300.0, 1.0], 1e-3);
    ui.spawn(Element::group("First").with(Canvas::default().design_resolution([400.0, 200.0])));
    ui.spawn(Element::group("Second").with(Canvas::default()));
    assert_near(seen(&mut ui), [100.0, 3.0], 1e-3);
    ui.set_screen_scaling(ScreenScaling::default().scale_mode(ScaleMode::Expand));
    assert_near(seen(&mut ui), [720.0, 3.0], 1e-3);
    ui.set_reference_height(300.0);
    assert_near(seen(&mut ui), [720.0, 2.0], 1e-3);
    ui.set_reference_height(0.0);
    ui.set_screen_scaling(ScreenScaling::default());
    ui.destroy("First");
    assert_near(seen(&mut ui), [540.0, 600.0 / 1080.0], 1e-3);
}

#[test]
fn a_canvas_that_matches_scales_as_uguis_scaler_does() {
    for (seed, mut rng) in crate::support::random::seeds(200) {
        let ([width, height], share) = ([(); 2].map(|()| rng.u16(200..3000).into()), rng.f32());
        let canvas = Canvas::default().design_resolution([800.0, 600.0]).match_width_or_height(share);
        let expected = f32::exp2(f32::log2(width / 800.0) * (1.0 - share) + f32::log2(height / 600.0) * share);
        let fit = |mode| DesignFit::from(&canvas.clone().scale_mode(mode));
        assert_near([fit(ScaleMode::Match).scale(Vec2::new(width, height)) as f32], [expected], 1e-4);
        for fit in ScaleMode::ALL.iter().copied().map(fit) {
            let shown = height / fit.scale(Vec2::new(width, height)) as f32;
            assert!((shown / fit.ortho_size(width / height) - 2.0).abs() < 1e-4, "seed {seed}");
        }
    }
}

#[test]
fn settings_are_read_by_name_alias_or_number() {
    let read = |display: serde_json::Value| {
        let mut ui = scene(&json!({"display": display, "entities": []}).to_string());
        (ui.display_settings().unwrap(), ui.screen_scaling().scale_mode, messages(ui.take_problems()))
    };
    for (name, mode) in [
        (json!("none"), None),
        (json!(-1), None),
        (json!("FixedWidth"), Some(ScaleMode::FixedWidth)),
        (json!("ShowAll"), Some(ScaleMode::Expand)),
        (json!("no-border"), Some(ScaleMode::Shrink)),
        (json!(4), Some(ScaleMode::Match)),
    ] {
        let (_, read, problems) = read(json!({"cameraScaleMode": name}));
        assert_eq!((read, problems.as_str()), (mode, ""));
    }
    let (upright, _, problems) =
        read(json!({"designResolution": {"width": 390, "height": 844}, "canvasScaleMode": "Expanse"}));
    assert_says(&problems, &["error", "canvasScaleMode", "did you mean \"expand\""]);
    assert_eq!(upright.new_canvas(), Canvas::default().design_resolution([390.0, 844.0]));
    assert_eq!((upright.shipped_orientation(), upright.new_camera().ortho_size), (Orientation::Portrait, 422.0));
    assert_eq!(read(json!({})).0.shipped_orientation(), Orientation::Landscape);
    assert_eq!(read(json!({"orientation": "portrait"})).0.shipped_orientation(), Orientation::Portrait);
}

#[test]
fn screen_info_tells_of_every_update_and_of_turns_after_the_first() {
    let (mut screen, (sender, heard)) = (ScreenInfo::default(), mpsc::channel());
    assert_eq!((screen.view(), screen.orientation()), (View::new(0.0, 0.0), Orientation::Portrait));
    let [resizes, _] =
        [(ScreenEvent::Resize, "resize"), (ScreenEvent::OrientationChange, "turn")].map(|(event, word)| {
            let sender = sender.clone();
            screen.on(event, move |view| sender.send((word, view.size.x)).unwrap())
        });
    [(9.0, 5.0), (9.0, 5.0), (5.0, 5.0)]
        .into_iter()
        .for_each(|(width, height)| _ = screen.update(View::new(width, height)));
    screen.off(resizes);
    screen.update(View::new(7.0, 5.0));
    let expected = [("resize", 9.0), ("resize", 9.0), ("resize", 5.0), ("turn", 5.0), ("turn", 7.0)];
    assert_eq!(Vec::from_iter(heard.try_iter()), expected);
}

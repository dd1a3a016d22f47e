use hudlight_render::{Offscreen, RenderError, Renderer, wgpu};

use crate::support::*;

fn glass(rect: [f32; 4], sigma: f32) -> Element {
    Element::new("Glass", block(rect).opacity(0.0)).with(UIBoxStyle::default().backdrop_blur(sigma))
}

/// The game is black, and the UI is white from x = 200 on.
fn edge() -> Harness {
    let mut ui = sized(400.0, 100.0);
    ui.background = Some(Color::BLACK);
    put(&mut ui, "", block([200.0, 0.0, 200.0, 100.0]));
    ui
}

/// What a Gaussian makes of that edge.
fn blurred(x: u32, sigma: f32) -> f32 {
    let weight = |source: i32| (-0.5 * ((source - x as i32) as f32 / sigma).powi(2)).exp();
    255.0 * (200..800).map(weight).sum::<f32>() / (-400..800).map(weight).sum::<f32>()
}

#[test]
fn it_is_a_gaussian_of_the_game_and_the_ui_behind_and_stays_in_its_box() {
    for sigma in [0.8, 3.0, 7.0, 16.0, 45.0] {
        let mut ui = edge();
        ui.spawn(glass([100.0, 20.0, 200.0, 60.0], sigma));
        put(&mut ui, "Over", block([195.0, 30.0, 10.0, 5.0]).bg([1.0, 0.0, 0.0]));
        let picture = ui.picture();
        for x in 100..300 {
            assert_near([f32::from(pixel(&picture, x, 50)[0])], [blurred(x, sigma)], 4.0);
        }
        assert_eq!([(199, 19), (200, 80), (200, 32)].map(|(x, y)| pixel(&picture, x, y)), [BLACK, WHITE, RED]);
    }
}

#[test]
fn it_keeps_to_corners_and_clips_and_fades_with_its_group() {
    let mut ui = edge();
    let window =
        Element::new("Window", block([0.0, 0.0, 400.0, 70.0]).opacity(0.0)).with(UIGroup::default().clip(true));
    ui.spawn(window.child(glass([190.0, 20.0, 100.0, 70.0], 10.0)));
    ui.edit("Glass", |node| node.corner_radius = 20.0);
    let grey = |ui: &mut Harness| {
        let picture = ui.picture();
        [21, 50, 75].map(|y| f32::from(pixel(&picture, 195, y)[0]))
    };
    assert_near(grey(&mut ui), [0.0, blurred(195, 10.0), 0.0], 3.0);
    ui.modify("Window", |group: &mut UIGroup| group.opacity = 0.5);
    assert_near(grey(&mut ui), [0.0, blurred(195, 10.0) / 2.0, 0.0], 3.0);
}

#[test]
fn panels_share_a_blur_unless_one_lies_over_another() {
    let mut ui = edge();
    for index in 0..8 {
        ui.spawn(glass([index as f32 * 50.0, 0.0, 40.0, 40.0], 6.0).child(Element::new("", flat("A").font_size(9.0))));
    }
    ui.picture();
    let apart = ui.frame().draw_calls;
    assert!(apart <= 2 * 8 + 4, "{apart}");
    put(&mut ui, "", block([0.0, 10.0, 400.0, 90.0]).bg([1.0, 0.0, 0.0]));
    ui.spawn(glass([0.0, 50.0, 90.0, 40.0], 6.0));
    assert_eq!((ui.frame().draw_calls, pixel(&ui.picture(), 40, 70)), (apart + 4, RED));
    ui.destroy("Glass");
    assert_eq!(ui.frame().draw_calls, 1);
}

#[test]
fn where_the_target_cannot_be_read_the_rest_is_drawn_and_that_is_said() {
    let mut ui = edge();
    ui.spawn(glass([100.0, 0.0, 200.0, 100.0], 5.0));
    let gpu = hudlight_harness::gpu();
    let (mut renderer, target) =
        (Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT), Offscreen::new(&gpu, [400, 1]).unwrap());
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    renderer.prepare(ui.draw_list()).unwrap();
    let outcome = renderer.paint(&mut target.clear(&mut encoder, wgpu::Color::BLACK));
    assert!(matches!(outcome, Err(RenderError::BackdropNotReadable)));
    assert_eq!(target.read(encoder).unwrap()[199 * 4..201 * 4], [BLACK, WHITE].concat());
}

fn faded(opacity: f32, children: impl IntoIterator<Item = Element>) -> Element {
    Element::new("Group", block([0.0, 0.0, 400.0, 100.0]).opacity(0.0))
        .with(UIGroup::default().opacity(opacity))
        .children(children)
}

/// Blue on the left and, inside a second group, red on the right, with glass across both.
fn menu(outer: f32, inner: f32) -> Element {
    let side = |x, color| Element::new("", block([x, 10.0, 100.0, 40.0]).bg(color));
    let right = faded(inner, [side(200.0, [1.0, 0.0, 0.0]), glass([150.0, 20.0, 100.0, 70.0], 8.0)]);
    faded(outer, [side(100.0, [0.0, 0.0, 1.0]), right])
}

#[test]
fn a_translucent_group_mixes_its_opaque_picture_with_what_is_under_it() {
    let draw = |outer, inner| {
        let mut ui = edge();
        ui.spawn(menu(outer, inner));
        ui.picture()
    };
    let (under, left, both) = (draw(0.0, 1.0), draw(1.0, 0.0), draw(1.0, 1.0));
    assert!(pixel(&both, 197, 30)[0] > 80, "the blur takes in the red side");
    for (outer, inner) in [(0.99, 1.0), (1.0, 0.99), (0.5, 1.0), (0.6, 0.3)] {
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        for (x, y, found) in draw(outer, inner).enumerate_pixels().step_by(7) {
            let [under, left, both] = [&under, &left, &both].map(|picture| pixel(picture, x, y).map(f32::from));
            let expected = [0, 1, 2, 3].map(|index| mix(under[index], mix(left[index], both[index], inner), outer));
            assert_near(found.0.map(f32::from), expected, 2.5);
        }
    }
}

#[test]
fn a_fading_group_keeps_its_blur_on_a_surface() {
    let draw = |opacity| {
        let mut ui = sized(10.0, 10.0);
        let sign = ui.spawn(
            Element::group("Sign").with(UISurface::default().size([400.0, 100.0])).child(menu(opacity, opacity)),
        );
        pixel(&ui.surface_picture(sign).unwrap(), 197, 30)
    };
    assert!(draw(1.0)[0] > 80);
    assert_near(draw(0.99), draw(1.0), 6.0);
}

/// Of one colour, with glass so far inside it that a right blur changes nothing.
fn card([x, y]: [f32; 2], color: [f32; 3], sigma: f32, opacity: f32) -> Element {
    faded(
        opacity,
        [Element::new("", block([x, y, 36.0, 36.0]).bg(color)), glass([x + 14.0, y + 14.0, 8.0, 8.0], sigma)],
    )
}

#[test]
fn any_number_of_blurs_each_see_what_is_under_them() {
    for seed in 0..6 {
        let draw = |is_blurred: bool| {
            let (mut ui, mut rng) = (edge(), fastrand::Rng::with_seed(seed));
            for _ in 0..[10, 150][seed as usize % 2] {
                let (place, color) =
                    ([rng.u16(..364), rng.u16(..64)].map(f32::from), [rng.f32(), rng.f32(), rng.f32()]);
                let sigma = f32::from(rng.u8(1..4)) * f32::from(is_blurred);
                ui.spawn(card(place, color, sigma, if rng.bool() { 1.0 } else { 0.7 }));
            }
            ui.picture()
        };
        assert_alike(&draw(false), &draw(true), &format!("seed {seed}"));
    }
}

#[test]
fn a_grid_of_cards_takes_one_blur() {
    let mut ui = sized(800.0, 800.0);
    for index in 0..400_u16 {
        let [x, y] = [index % 20, index / 20].map(|cell| f32::from(cell) * 40.0);
        put(&mut ui, "", block([x, y, 15.0, 30.0]));
        put(&mut ui, "", block([x + 15.0, y, 15.0, 30.0]).bg(Color::BLACK));
        ui.spawn(glass([x + 10.0, y + 10.0, 10.0, 10.0], 2.0));
    }
    let picture = ui.picture();
    assert_near([f32::from(pixel(&picture, 774, 775)[0])], [blurred(200, 2.0)], 3.0);
    assert_eq!(pixel(&picture, 774, 775), pixel(&picture, 14, 15));
    // Each card and each glass is a draw, and slack may split a card in two.
    let draws = ui.frame().draw_calls;
    assert!(draws <= 3 * 400 + 3, "{draws}");
}

#[test]
fn blurs_past_the_limit_are_left_out_and_reported() {
    let mut ui = sized(40.0, 40.0);
    for index in 0..1100 {
        ui.spawn(card([0.0; 2], [f32::from(index == 1099), 0.0, 0.0], 1.0, 1.0));
    }
    assert_eq!(pixel(&ui.picture(), 18, 18), RED);
    let gpu = hudlight_harness::gpu();
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
    renderer.prepare(ui.draw_list()).unwrap();
    assert!(matches!(renderer.problems().collect::<Vec<_>>()[..], [RenderError::TooManyBlurs]));
    ui.destroy("Group");
    renderer.prepare(ui.draw_list()).unwrap();
    assert_eq!(renderer.problems().count(), 0);
}

#[test]
fn a_group_whose_blur_cannot_be_drawn_is_still_translucent() {
    let mut ui = sized(400.0, 100.0);
    ui.spawn(menu(0.6, 1.0));
    let gpu = hudlight_harness::gpu();
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
    let target = Offscreen::new(&gpu, [400, 100]).unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    renderer.prepare(ui.draw_list()).unwrap();
    let outcome = renderer.paint(&mut target.clear(&mut encoder, wgpu::Color::BLACK));
    assert!(matches!(outcome, Err(RenderError::BackdropNotReadable)));
    let picture = RgbaImage::from_raw(400, 100, target.read(encoder).unwrap()).unwrap();
    assert_near(pixel(&picture, 197, 30), [0, 0, 153, 255], 1.0);
}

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

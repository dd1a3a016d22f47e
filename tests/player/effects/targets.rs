//! Float and multisampled targets, against an 8-bit one.

use hudlight_render::wgpu::{self, TextureFormat};
use hudlight_render::{Offscreen, Renderer};

use super::game;
use crate::support::*;

const SIZE: [u32; 2] = [320, 200];

fn from_half(bytes: [u8; 2]) -> f64 {
    let half = u16::from_le_bytes(bytes);
    (f64::from(half & 1023) / 1024.0 + f64::from(half >> 10 != 0)) * 2_f64.powi(i32::from(half >> 10).max(1) - 15)
}

/// Each pixel's colour, encoded with `white` as 1, over a grey whose light is `under` times that.
fn light(ui: &mut Ui, (format, samples): (TextureFormat, u32), white: f32, under: f64) -> Vec<f64> {
    let gpu = hudlight_harness::gpu();
    let (mut renderer, target) =
        (Renderer::new(&gpu.device, &gpu.queue, format), Offscreen::with_format(&gpu, SIZE, format).unwrap());
    let view = if samples > 1 { game::multisampled(&gpu, SIZE, format) } else { target.view().clone() };
    let grey = if format == TextureFormat::Rgba8Unorm { encoded(under) } else { under * f64::from(white) };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    game::begin(&mut encoder, &view, wgpu::LoadOp::Clear(wgpu::Color { r: grey, g: grey, b: grey, a: 1.0 }), None);
    renderer.set_paper_white(white);
    renderer.set_origin([7, 3]);
    renderer.render(&mut encoder, &view, ui.exact_draw_list()).unwrap();
    game::begin(&mut encoder, &view, wgpu::LoadOp::Load, (samples > 1).then(|| target.view()));
    let bytes = target.read(encoder).unwrap();
    let channels: Vec<_> = match format {
        TextureFormat::Rgba16Float => {
            bytes.as_chunks().0.iter().map(|half| encoded(from_half(*half) / f64::from(white))).collect()
        }
        _ => bytes.iter().map(|byte| f64::from(*byte) / 255.0).collect(),
    };
    channels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect()
}

fn encoded(light: f64) -> f64 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

#[test]
fn they_give_the_same_colours_and_blending_at_any_paper_white() {
    let mut ui = Harness::open(path("conformance/scenes/mixed-01.json")).with_view(View::new(600.0, 380.0).dpr(0.5));
    for has_blur in [false, true] {
        let glass = Element::new("", block([99.0, 99.0, 300.0, 150.0]).opacity(0.1).rotation(9.0).z(99.0));
        ui.spawn(glass.with(UIBoxStyle::default().backdrop_blur(12.0 * f32::from(has_blur))));
        let expected = light(&mut ui, (TextureFormat::Rgba8Unorm, 1), 1.0, 0.2);
        for (target, white) in [
            ((TextureFormat::Rgba8Unorm, 4), 1.0),
            ((TextureFormat::Rgba8UnormSrgb, 4), 1.0),
            ((TextureFormat::Rgba16Float, 1), 2.5),
            ((TextureFormat::Rgba16Float, 4), 4.0),
        ] {
            let errors =
                light(&mut ui, target, white, 0.2).into_iter().zip(&expected).map(|(a, b)| (a - b).abs() * 255.0);
            let worst = errors.fold(0.0, f64::max);
            assert!(worst <= 3.01, "{target:?} is off by {worst}");
        }
    }
}

#[test]
fn light_past_white_shows_through_and_beside_the_ui() {
    let mut ui = sized(100.0, 100.0);
    put(&mut ui, "", block([0.0, 0.0, 1.0, 1.0]).bg(Color::BLACK).opacity(0.2));
    let channels = light(&mut ui, (TextureFormat::Rgba16Float, 1), 2.0, 8.0);
    assert_near([channels[0], channels[(50 * 320 + 50) * 3]], [encoded(8.0), encoded(8.0) * 0.8], 0.01);
}

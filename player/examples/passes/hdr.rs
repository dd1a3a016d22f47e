//! A HUD on a multisampled float target, at a paper white of 200 nits.

use hudlight_engine::{Ui, View};
use hudlight_render::{Gpu, Offscreen, Renderer, wgpu};

use super::game::{self, SIZE};

/// A PNG cannot hold the result. So its left half is shown with paper white as white, and its right with twice that.
const PREVIEW: &str = "
    fn shade(uv: vec2f) -> vec4f {
        let light = look(uv).rgb / select(2.5, 5.0, uv.x > 0.5);
        return vec4(select(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3(0.0031308)), 1.0);
    }";

pub fn draw(gpu: &Gpu) -> game::Result<image::RgbaImage> {
    let format = wgpu::TextureFormat::Rgba16Float;
    let (mut ui, mut renderer) = (Ui::new(), Renderer::new(&gpu.device, &gpu.queue, format));
    renderer.set_paper_white(200.0 / 80.0);
    ui.set_view(View::from_pixels(SIZE[0], SIZE[1], 1.0));
    game::add_hud(&mut ui, "Paper white", 0.7);

    let (samples, resolved) = (game::multisampled(gpu, SIZE, format), Offscreen::with_format(gpu, SIZE, format)?);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    game::begin(&mut encoder, &samples, wgpu::LoadOp::Clear(game::NIGHT), None);
    renderer.render(&mut encoder, &samples, ui.draw_list())?;
    game::begin(&mut encoder, &samples, wgpu::LoadOp::Load, Some(resolved.view()));

    let window = Offscreen::new(gpu, SIZE)?;
    game::full_screen(gpu, &mut encoder, PREVIEW, resolved.view(), window.view());
    game::picture(&window, encoder)
}

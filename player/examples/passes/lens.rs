//! A HUD through a post-process: it is drawn to a texture, which the game's own shader then warps.

use hudlight_engine::{Input, Phase, Ui, Vec2, View};
use hudlight_render::{Gpu, Offscreen, Renderer};

use super::game::{self, SIZE};

const LENS: &str = "
    fn bent(uv: vec2f, strength: f32) -> vec2f { return 0.5 + (uv - 0.5) * (1.0 + strength * dot(uv - 0.5, uv - 0.5)); }
    fn shade(uv: vec2f) -> vec4f {
        // Each channel bends a little differently. The HUD's alpha is premultiplied.
        let middle = look(bent(uv, 0.5));
        let hud = vec3(look(bent(uv, 0.485)).r, middle.g, look(bent(uv, 0.515)).b);
        return vec4(hud + vec3(0.09, 0.1, 0.22) * (1.0 - middle.a), 1.0);
    }";

/// Where on the flat HUD a pixel of the warped one is. Pointers go through the same lens.
pub fn bent(pixel: Vec2) -> Vec2 {
    let size = Vec2::new(SIZE[0] as f32, SIZE[1] as f32);
    let from_centre = pixel / size - 0.5;
    (0.5 + from_centre * (1.0 + 0.5 * from_centre.length_squared())) * size
}

pub fn draw(gpu: &Gpu) -> game::Result<image::RgbaImage> {
    let (mut ui, mut renderer) = (Ui::new(), Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT));
    ui.set_view(View::from_pixels(SIZE[0], SIZE[1], 1.0));
    game::add_hud(&mut ui, "Visor", 0.7);
    ui.input(Input::mouse(Phase::Move, bent(Vec2::new(100.0, 240.0))));

    let (flat, window) = (Offscreen::new(gpu, SIZE)?, Offscreen::new(gpu, SIZE)?);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    flat.clear(&mut encoder, Default::default());
    renderer.render(&mut encoder, flat.view(), ui.draw_list())?;
    game::full_screen(gpu, &mut encoder, LENS, flat.view(), window.view());
    game::picture(&window, encoder)
}

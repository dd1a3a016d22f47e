//! Two players, each with a UI of their own. Their glyphs and images are stored once.

use hudlight_engine::{Ui, View};
use hudlight_render::{Gpu, Offscreen, Renderer};

use super::game::{self, SIZE};

pub fn draw(gpu: &Gpu) -> game::Result<image::RgbaImage> {
    let first = (Ui::new(), Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT));
    let second = (first.0.sibling(), first.1.sibling());

    let (window, mut encoder) = (Offscreen::new(gpu, SIZE)?, gpu.device.create_command_encoder(&Default::default()));
    window.clear(&mut encoder, game::NIGHT);
    for (index, (ui, renderer)) in (0..).zip(&mut [first, second]) {
        ui.set_view(View::from_pixels(SIZE[0] / 2, SIZE[1], 1.0));
        game::add_hud(ui, &format!("Player {}", index + 1), 0.9 - 0.5 * index as f32);
        renderer.set_origin([index * SIZE[0] / 2, 0]);
        renderer.render(&mut encoder, window.view(), ui.draw_list())?;
    }
    game::picture(&window, encoder)
}

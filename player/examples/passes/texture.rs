//! A screen in a texture, which the game's own shader wraps around a drum.

use hudlight_engine::{Color, Element, UINode, UISurface, Ui};
use hudlight_render::{Gpu, Offscreen, Renderer};

use super::game::{self, SIZE};

const DRUM: &str = "
    fn shade(uv: vec2f) -> vec4f {
        let across = clamp((uv.x - 0.5) * 2.6, -1.0, 1.0);
        let depth = sqrt(1.0 - across * across);
        let screen = look(vec2(0.5 + asin(across) / 2.6, (uv.y - 0.17 - 0.16 * depth) / 0.5));
        return vec4(screen.rgb * (0.4 + 0.6 * depth) + vec3(0.09, 0.1, 0.22) * (1.0 - screen.a), 1.0);
    }";

pub fn draw(gpu: &Gpu) -> game::Result<image::RgbaImage> {
    let (mut ui, mut renderer) = (Ui::new(), Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT));
    let board =
        UINode::panel().size(1.0, 1.0).bg(Color::hex(0x5b6cff)).opacity(1.0).font_size(72.0).text("Home 3 – 1 Away");
    let surface = UISurface::default().size([680.0, 150.0]);
    let screen = ui.spawn(Element::group("Scoreboard").with(surface).child(Element::new("Result", board)));

    // Each frame. It draws the screen only if that has changed.
    renderer.prepare(ui.draw_list())?;
    let texture = renderer.surface(Ui::number(screen)).ok_or("the screen is hidden")?;

    let (window, mut encoder) = (Offscreen::new(gpu, SIZE)?, gpu.device.create_command_encoder(&Default::default()));
    game::full_screen(gpu, &mut encoder, DRUM, texture, window.view());
    game::picture(&window, encoder)
}

//! Draws a HUD with the engine and the renderer alone: no window, and no scripts.

use hudlight_engine::{Anchor, Color, Element, UINode, Ui, View};
use hudlight_render::{Gpu, Offscreen, RenderError, Renderer};

fn main() -> Result<(), RenderError> {
    let mut ui = Ui::new();
    ui.set_view(View::new(320.0, 180.0));
    let bar = UINode::panel().at(Anchor::Center, 0.0, 0.0).size(200.0, 20.0).bg(Color::hex(0xe0342b)).opacity(1.0);
    ui.spawn(Element::new("Health", bar));
    ui.spawn(Element::new("Score", UINode::label("1200").at(Anchor::TopRight, 12.0, 12.0)));

    let gpu = Gpu::headless()?;
    let target = Offscreen::new(&gpu, ui.view().pixels())?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let drawn = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT).render(
        &mut encoder,
        target.view(),
        ui.draw_list(),
    )?;

    let rgba = target.read(encoder)?;
    assert_eq!(rgba.as_chunks().0[90 * 320 + 160], [0xe0, 0x34, 0x2b, 0xff]);
    println!("Drew {} quads in {} draw call.", drawn.quads, drawn.draw_calls);
    Ok(())
}

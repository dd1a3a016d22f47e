//! A HUD that is built in code, takes input and is drawn.

use std::hint::black_box;
use std::time::Duration;

use hudlight_engine::prelude::*;
use hudlight_render::{Gpu, Offscreen, Renderer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut ui = Ui::new();
    ui.set_view(View::new(320.0, 180.0));
    ui.spawn(Element::new("Score", UINode::label("0").at(Anchor::TopRight, 12.0, 12.0)));
    ui.spawn(Element::new("Play", UINode::button("Play")));
    ui.on_click("Play", |ui, _| _ = ui.set_text("Score", "100"));
    for phase in [Phase::Down, Phase::Up] {
        // The compiler must not know the kind of input, or it would drop the code for the others.
        ui.input(black_box(Input::mouse(phase, [160.0, 90.0])));
    }
    ui.advance(black_box(Duration::from_millis(16)));
    assert_eq!(ui.text("Score"), Some("100"));

    #[cfg(feature = "scene")]
    ui.load(Scene::load(std::env::args_os().nth(1).ok_or("name a scene file")?)?);

    let gpu = Gpu::headless()?;
    let target = Offscreen::new(&gpu, ui.view().pixels())?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT).render(&mut encoder, target.view(), ui.draw_list())?;
    black_box(target.read(encoder)?);
    for problem in ui.take_problems() {
        eprintln!("{problem}");
    }
    Ok(())
}

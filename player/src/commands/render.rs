use std::process::ExitCode;
use std::time::Duration;

use hudlight_engine::Color;
use hudlight_render::{Gpu, Offscreen};
use image::ImageEncoder;

use crate::Error;
use crate::cli::RenderOptions;
use crate::frame::{Backdrop, Frame};
use crate::game::Game;

pub fn render(options: &RenderOptions) -> Result<ExitCode, Error> {
    let size = options.view.view().pixels();
    if size.contains(&0) {
        return Err(Error::file(&options.output, "a picture needs a size of at least 1x1 pixels"));
    }
    // Opening the GPU and loading the scene each take a while, and neither needs the other.
    let (gpu, game) = std::thread::scope(|scope| {
        let gpu = scope.spawn(|| Gpu::headless().map(|gpu| (Frame::new(&gpu, Offscreen::FORMAT, options.look), gpu)));
        // Animated images start when they are first drawn.
        let has_time = options.view.input.is_some() || options.view.time > Duration::ZERO;
        let game = Game::staged(&options.view, |ui| _ = has_time.then(|| ui.exact_draw_list())).map(|mut game| {
            game.ui.exact_draw_list();
            game
        });
        (gpu.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), game)
    });
    let (mut game, (mut frame, gpu)) = (game?, gpu?);
    game.report_problems();

    let target = Offscreen::new(&gpu, size)?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let backdrop = if options.background.is_none() && game.is_demo() { Backdrop::Scene } else { Backdrop::Kept };
    if let Some(Color { r, g, b }) = options.background {
        target.clear(&mut encoder, wgpu::Color { r: r.into(), g: g.into(), b: b.into(), a: 1.0 });
    }
    frame.draw(&mut encoder, target.view(), &mut game, backdrop, &[])?;
    let rgba = target.read_straight(encoder)?;

    let mut png = Vec::new();
    let failed = |cause: &dyn std::fmt::Display| Error::file(&options.output, cause);
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(&rgba, size[0], size[1], image::ExtendedColorType::Rgba8)
        .map_err(|cause| failed(&cause))?;
    std::fs::write(&options.output, png).map_err(|cause| failed(&cause))?;
    Ok(ExitCode::SUCCESS)
}

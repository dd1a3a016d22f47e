use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use hudlight_engine::View;
use hudlight_render::{Gpu, Offscreen};
use hudlight_runtime::Game;
use image::ImageEncoder;

use crate::Error;
use crate::cli::RenderOptions;
use crate::frame::{Backdrop, FrameRenderer};
use crate::game::DevGame;
use crate::island::Island;
use crate::output::{self, Stamp};

pub fn render(options: &RenderOptions) -> Result<ExitCode, Error> {
    let mut inputs = Vec::from_iter(options.view.input.clone());
    let (size, rgba) =
        if options.devices { super::sheet::draw(options, &mut inputs)? } else { draw_one(options, &mut inputs)? };
    let png = Stamp::Png.apply(&png(size, &rgba).map_err(|cause| Error::file(&options.output, cause))?);
    output::write_file(&options.output, &png, "render", &inputs, |old| Stamp::Png.is_intact(old))?;
    Ok(ExitCode::SUCCESS)
}

/// Adds the files that it read to `inputs`.
fn draw_one(options: &RenderOptions, inputs: &mut Vec<PathBuf>) -> Result<([u32; 2], Vec<u8>), Error> {
    let view = options.view.view();
    if view.pixels().contains(&0) {
        return Err(Error::file(&options.output, "a picture needs a size of at least 1x1 pixels"));
    }
    // Opening the GPU and loading the scene each take a while, and neither needs the other.
    let (frame, game) = std::thread::scope(|scope| {
        let frame =
            scope.spawn(|| Gpu::headless().map(|gpu| FrameRenderer::new(&gpu, Offscreen::FORMAT, options.look)));
        let game = settled_game(options, view);
        (frame.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), game)
    });
    let (mut game, mut frame) = (game?, frame?);
    let backdrop = if options.view.source.scene.is_none() { Backdrop::Scene } else { Backdrop::Clear };
    let rgba = picture(&mut frame, &mut game.game, &game.island, options.background.map_or(backdrop, Backdrop::Color));
    // Sprites and shapes are first looked at as they are drawn.
    game.print_problems();
    inputs.extend(game.files.inputs());
    Ok((view.pixels(), rgba?))
}

/// The game as `options` ask for it in `view`, with its picture at rest.
pub(super) fn settled_game(options: &RenderOptions, view: View) -> Result<DevGame, Error> {
    // Animated images start when they are first drawn.
    let has_time = options.view.input.is_some() || options.view.time > Duration::ZERO;
    let mut game = DevGame::simulate(&options.view, view, |ui| _ = has_time.then(|| ui.exact_draw_list()))?;
    game.ui.exact_draw_list();
    Ok(game)
}

/// The game's view, as rows with straight alpha. `frame` must be for [`Offscreen::FORMAT`].
pub fn picture(
    frame: &mut FrameRenderer,
    game: &mut Game,
    island: &Island,
    backdrop: Backdrop,
) -> Result<Vec<u8>, Error> {
    let view = game.ui.view();
    let target = Offscreen::new(&frame.gpu, view.pixels())?;
    let mut encoder = frame.gpu.device.create_command_encoder(&Default::default());
    frame.draw(&mut encoder, target.view(), game, island, backdrop)?;
    frame.annotate(&mut encoder, target.view(), view.dpr, &[]);
    Ok(target.read_straight(encoder)?)
}

pub fn png([width, height]: [u32; 2], rgba: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.write_image(rgba, width, height, image::ExtendedColorType::Rgba8).map_err(std::io::Error::other)?;
    Ok(png)
}

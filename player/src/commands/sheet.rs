//! `render --devices`. The sheet is itself a UI.

use std::path::PathBuf;

use hudlight_engine::{Color, Device, Rect, Ui, Vec2, View};
use hudlight_render::{Gpu, Offscreen, Renderer};

use super::render::{picture, settled_game};
use crate::cli::RenderOptions;
use crate::frame::{Backdrop, FrameRenderer, draw_mockups};
use crate::{Error, mockup};

const WIDTH: f32 = 1940.0;
const GAP: f32 = 48.0;
/// Of the sheet's CSS px, to each of a device's.
const ZOOM: f32 = 0.4;

/// Adds the files that it read to `inputs`.
pub(super) fn draw(options: &RenderOptions, inputs: &mut Vec<PathBuf>) -> Result<([u32; 2], Vec<u8>), Error> {
    let mut frame = FrameRenderer::new(&Gpu::headless()?, Offscreen::FORMAT, options.look);
    let (mut sheet, mut printed) = (Ui::new(), Vec::new());
    let (mut corner, mut extent) = (Vec2::splat(GAP), Vec2::ZERO);
    for device in Device::ALL {
        // Drawn at twice the size that it is shown at. Its own dpr would give the same layout, and only take longer.
        let view = device.view.dpr(2.0 * ZOOM * options.view.dpr);
        let mut game = settled_game(options, view)?;
        let own = game.ui.camera().and_then(|(_, camera)| camera.background);
        let backdrop = options.view.source.scene.as_ref().map(|_| own.unwrap_or(Color::hex(0x4a5263)));
        let rgba = picture(
            &mut frame,
            &mut game.game,
            &game.island,
            options.background.or(backdrop).map_or(Backdrop::Scene, Backdrop::Color),
        )?;
        inputs.extend(game.files.inputs());
        for problem in game.ui.take_problems() {
            if !printed.contains(&problem) {
                eprintln!("{problem}");
                printed.push(problem);
            }
        }

        sheet.set_texture(device.name, view.pixels(), rgba).map_err(|cause| Error::file(&options.output, cause))?;

        let size = (device.view.size * ZOOM).round();
        if corner.x + size.x + GAP > WIDTH {
            corner = Vec2::new(GAP, extent.y);
        }
        sheet.spawn(mockup::element(device, Rect { x: corner.x, y: corner.y, w: size.x, h: size.y }));
        extent = extent.max(corner + size + GAP);
        corner.x += size.x + GAP;
    }

    sheet.set_view(View::new(extent.x, extent.y).dpr(options.view.dpr));
    let target = Offscreen::new(&frame.gpu, sheet.view().pixels())?;
    let mut encoder = frame.gpu.device.create_command_encoder(&Default::default());
    let mut renderer = Renderer::new(&frame.gpu.device, &frame.gpu.queue, Offscreen::FORMAT);
    draw_mockups(&mut renderer, &mut encoder, target.view(), &mut sheet)?;
    Ok((sheet.view().pixels(), target.read_straight(encoder)?))
}

//! Draws on one device that all of a process's tests share.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hudlight_engine::{Color, DrawList, Ui};
use hudlight_render::{FrameStats, Gpu, Offscreen, RenderError, Renderer, WorldRenderer, wgpu};
use image::RgbaImage;

/// The device that harnesses draw on. Tests take turns with it, since OpenGL gives up on a thread that waits long.
/// A harness takes it to draw, so let go of it first.
pub fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Result<Mutex<Gpu>, RenderError>> = LazyLock::new(|| Gpu::headless().map(Mutex::new));
    or_fail(GPU.as_ref()).lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

/// The renderers of one harness, which are made for its first picture.
pub(crate) struct Renderers {
    ui: Renderer,
    world: WorldRenderer,
}

impl Renderers {
    pub fn new() -> Self {
        let gpu = gpu();
        Self {
            ui: Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
            world: WorldRenderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
        }
    }

    pub fn upload(&mut self, list: &DrawList) -> FrameStats {
        let gpu = gpu();
        let stats = or_fail(self.ui.prepare(list));
        gpu.queue.submit([]);
        stats
    }

    pub fn picture(&mut self, ui: &mut Ui, background: Option<Color>) -> RgbaImage {
        let list = ui.exact_draw_list();
        let gpu = gpu();
        let target = or_fail(Offscreen::new(&gpu, list.size));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let prepared = or_fail(self.ui.prepare(list));
        self.world.draw(&mut encoder, target.view(), ui, &self.ui, background);
        or_fail(self.ui.finish(&mut encoder, target.view(), prepared));
        read(&target, encoder)
    }

    pub fn surface(&mut self, list: &DrawList, id: u64) -> Option<RgbaImage> {
        self.upload(list);
        let (gpu, source) = (gpu(), self.ui.surface(id)?.texture());
        let target = or_fail(Offscreen::new(&gpu, [source.width(), source.height()]));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let blitter = wgpu::util::TextureBlitter::new(&gpu.device, Offscreen::FORMAT);
        blitter.copy(&gpu.device, &mut encoder, self.ui.surface(id)?, target.view());
        Some(read(&target, encoder))
    }
}

fn read(target: &Offscreen, encoder: wgpu::CommandEncoder) -> RgbaImage {
    let (texture, rgba) = (target.view().texture(), or_fail(target.read_straight(encoder)));
    RgbaImage::from_raw(texture.width(), texture.height(), rgba).expect("the rows fill the target")
}

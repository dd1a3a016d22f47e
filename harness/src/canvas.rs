//! Draws on one device that all of a process's tests share.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hudlight_engine::{Color, DrawList};
use hudlight_render::{FrameStats, Gpu, Offscreen, RenderError, Renderer, wgpu};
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

pub(crate) struct Canvas(Renderer);

impl Canvas {
    pub fn new() -> Self {
        let gpu = gpu();
        Self(Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT))
    }

    pub fn upload(&mut self, list: &DrawList) -> FrameStats {
        let gpu = gpu();
        let stats = or_fail(self.0.prepare(list));
        gpu.queue.submit([]);
        stats
    }

    pub fn picture(&mut self, list: &DrawList, background: Option<Color>) -> RgbaImage {
        let gpu = gpu();
        let target = or_fail(Offscreen::new(&gpu, list.size));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if let Some(Color { r, g, b }) = background {
            target.clear(&mut encoder, wgpu::Color { r: r.into(), g: g.into(), b: b.into(), a: 1.0 });
        }
        or_fail(self.0.render(&mut encoder, target.view(), list));
        read(&target, encoder)
    }

    pub fn surface(&mut self, list: &DrawList, id: u64) -> Option<RgbaImage> {
        self.upload(list);
        let (gpu, source) = (gpu(), self.0.surface(id)?.texture());
        let target = or_fail(Offscreen::new(&gpu, [source.width(), source.height()]));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let blitter = wgpu::util::TextureBlitter::new(&gpu.device, Offscreen::FORMAT);
        blitter.copy(&gpu.device, &mut encoder, self.0.surface(id)?, target.view());
        Some(read(&target, encoder))
    }
}

fn read(target: &Offscreen, encoder: wgpu::CommandEncoder) -> RgbaImage {
    let (texture, rgba) = (target.view().texture(), or_fail(target.read_straight(encoder)));
    RgbaImage::from_raw(texture.width(), texture.height(), rgba).expect("the rows fill the target")
}

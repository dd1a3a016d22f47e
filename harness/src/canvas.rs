//! Draws on one device that all of a process's tests share.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hudlight_engine::{Color, DrawList};
use hudlight_render::{FrameStats, Gpu, Offscreen, RenderError, Renderer, wgpu};
use image::RgbaImage;

/// The device that harnesses draw on. Tests take turns with it, since OpenGL gives up on a thread that waits long.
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
        let (gpu, [width, height]) = (gpu(), list.size.map(|side| side.max(1)));
        let target = or_fail(Offscreen::new(&gpu, [width, height]));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if let Some(Color { r, g, b }) = background {
            target.clear(&mut encoder, wgpu::Color { r: r.into(), g: g.into(), b: b.into(), a: 1.0 });
        }
        or_fail(self.0.render(&mut encoder, target.view(), list));
        RgbaImage::from_raw(width, height, or_fail(target.read_straight(encoder))).expect("the rows fill the target")
    }
}

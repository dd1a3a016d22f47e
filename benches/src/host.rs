//! A minimal game loop: each frame advances, uploads, clears, draws and submits.

use std::time::Duration;

use hudlight_engine::{Color, Ui};
use hudlight_render::{FrameStats, Gpu, Offscreen, Renderer, WorldRenderer, wgpu};
use peer_common::{CLEAR, Result};

pub struct Host {
    pub gpu: Gpu,
    target: Offscreen,
    pub renderer: Renderer,
    world: WorldRenderer,
}

impl Host {
    pub fn new(size: [u32; 2]) -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
            target: Offscreen::new(&gpu, size)?,
            world: WorldRenderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT),
            gpu,
        })
    }

    pub fn frame(&mut self, ui: &mut Ui) -> FrameStats {
        ui.advance(Duration::from_micros(16_667));
        let stats = self.renderer.prepare(ui.draw_list()).expect("the scene fits the device");
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let [r, g, b] = CLEAR.map(|channel| f64::from(channel) / 255.0);
        self.renderer
            .paint(&mut self.target.clear(&mut encoder, wgpu::Color { r, g, b, a: 1.0 }))
            .expect("the target is not sRGB");
        self.gpu.queue.submit([encoder.finish()]);
        stats
    }

    /// Like `frame`, but also draws the world and blurs, which need passes of their own.
    pub fn world_frame(&mut self, ui: &mut Ui) {
        ui.advance(Duration::from_micros(16_667));
        let prepared = self.renderer.prepare(ui.draw_list()).expect("the scene fits the device");
        let (mut encoder, target) = (self.gpu.device.create_command_encoder(&Default::default()), self.target.view());
        self.world.draw(&mut encoder, target, ui, &self.renderer, Some(Color::BLACK));
        self.renderer.finish(&mut encoder, target, prepared).expect("the target can be read");
        self.gpu.queue.submit([encoder.finish()]);
    }

    pub fn wait(&self) {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is not lost");
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.target.read(self.gpu.device.create_command_encoder(&Default::default())).expect("the device is not lost")
    }
}

//! Draws the game at another device's own size and dpr, and shows that in a mockup that fits the window.

use hudlight_engine::{Device, Rect, Ui, Vec2, View};
use hudlight_render::{Alpha, Offscreen, RenderError, Renderer};
use hudlight_runtime::Game;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use super::{Backdrop, FrameRenderer, draw_mockups};
use crate::island::Island;
use crate::mockup;

pub struct Preview {
    /// The device, the window's view, and the screen's place in that.
    pub made_for: (Device, View, Rect),
    screen: Offscreen,
    /// At most twice the size that it is shown at, since one bilinear step shrinks no more without skipping pixels.
    reduced: Offscreen,
    blitter: TextureBlitter,
    mockup: Ui,
    renderer: Renderer,
}

impl Preview {
    pub fn new(
        FrameRenderer { gpu, format, .. }: &FrameRenderer,
        made_for: (Device, View, Rect),
    ) -> Result<Self, RenderError> {
        let (device, window, place) = made_for;
        let size = (Vec2::new(place.w, place.h) * window.dpr * 2.0).min(device.view.size * device.view.dpr);
        let reduced = Offscreen::with_format(gpu, size.round().max(Vec2::ONE).as_uvec2().into(), *format)?;
        let (mut mockup, mut renderer) = (Ui::new(), Renderer::new(&gpu.device, &gpu.queue, *format));
        let texture = renderer.register_texture(reduced.view(), Alpha::Premultiplied)?;
        mockup.set_host_texture(device.name, texture).map_err(|_| RenderError::UnusableTexture)?;
        mockup.set_view(window);
        mockup.spawn(mockup::element(&device, place));
        Ok(Self {
            made_for,
            screen: Offscreen::with_format(gpu, device.view.pixels(), *format)?,
            blitter: TextureBlitterBuilder::new(&gpu.device, *format).sample_type(wgpu::FilterMode::Linear).build(),
            reduced,
            mockup,
            renderer,
        })
    }

    pub fn draw(
        &mut self,
        frame: &mut FrameRenderer,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
        island: &Island,
    ) -> Result<(), RenderError> {
        frame.draw(encoder, self.screen.view(), game, island, Backdrop::Scene)?;
        self.blitter.copy(&frame.gpu.device, encoder, self.screen.view(), self.reduced.view());
        draw_mockups(&mut self.renderer, encoder, target, &mut self.mockup)
    }
}

//! The 2D world under the UI: sprites, shapes, and the screens that stand among them.

mod mesh;
mod order;
mod pass;
mod tessellation;
mod textures;

use hudlight_engine::{Color, Ui};
use pass::WorldPass;
pub use pass::WorldStats;
use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};

use crate::util::{begin_pass, clear_color};
use crate::{FrameStats, RenderError, Renderer};

/// Draws the world of one [`Ui`]: its camera's background, its sprites and shapes, and the screens that stand among them.
///
/// It compiles and allocates nothing until a frame has a world to draw. The target must be single-sampled and of the
/// view's size.
///
/// ```
/// use hudlight_engine::{Color, Element, Shape2D, Transform, Ui, View};
/// use hudlight_render::{Gpu, Offscreen, Renderer, WorldRenderer};
///
/// let mut ui = Ui::new();
/// ui.set_view(View::new(8.0, 8.0));
/// let wall = Shape2D::default().size([5000.0, 5000.0]).fill(Color::hex(0xff0000));
/// ui.spawn(Element::group("Wall").with(Transform::default()).with(wall));
///
/// let gpu = Gpu::headless()?;
/// let target = Offscreen::new(&gpu, [8, 8])?;
/// let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
/// let mut world = WorldRenderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
///
/// let mut encoder = gpu.device.create_command_encoder(&Default::default());
/// world.render(&mut encoder, target.view(), &mut ui, &mut renderer)?;
/// assert_eq!(target.read(encoder)?[..4], [255, 0, 0, 255]);
/// # Ok::<(), hudlight_render::RenderError>(())
/// ```
pub struct WorldRenderer {
    device: Device,
    queue: Queue,
    format: TextureFormat,
    pass: Option<WorldPass>,
}

impl std::fmt::Debug for WorldRenderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("WorldRenderer").field("format", &self.format).finish_non_exhaustive()
    }
}

impl WorldRenderer {
    /// A renderer for target views of `format`.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        Self { device: device.clone(), queue: queue.clone(), format, pass: None }
    }

    /// Replaces what `target` holds with a whole frame of `ui`: the camera's background or else transparency, the world,
    /// and then the UI, which `renderer` draws. Returns what the UI asked of the GPU.
    pub fn render(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        ui: &mut Ui,
        renderer: &mut Renderer,
    ) -> Result<FrameStats, RenderError> {
        let prepared = renderer.prepare(ui.draw_list())?;
        self.draw(encoder, target, ui, renderer, None);
        renderer.finish(encoder, target, prepared)
    }

    /// Replaces what `target` holds with the world alone. Call it between [`Renderer::prepare`] and [`Renderer::finish`],
    /// since `renderer` holds the screens that stand in the world.
    ///
    /// The world is drawn over `background`, or else over the camera's background, or else over transparency. Shapes that
    /// cannot be drawn are reported among the UI's problems.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        ui: &mut Ui,
        renderer: &Renderer,
        background: Option<Color>,
    ) -> WorldStats {
        let camera_background = ui.camera().and_then(|(_, camera)| camera.background);
        let clear = background
            .or(camera_background)
            .map_or(wgpu::Color::TRANSPARENT, |Color { r, g, b }| clear_color([r, g, b], self.format));
        let screens = renderer.has_surfaces_in_world().then_some(renderer);
        if Self::has_world(ui, renderer) {
            let pass = self.pass.get_or_insert_with(|| WorldPass::new(&self.device, &self.queue, self.format));
            return pass.draw(encoder, target, ui, clear, screens);
        }
        begin_pass(encoder, target, wgpu::LoadOp::Clear(clear));
        // The last figure may have just gone, and its textures can go too.
        let is_rebuilt = self.pass.as_mut().is_some_and(|pass| {
            let camera = ui.camera_view();
            pass.update_figures(ui, &camera)
        });
        WorldStats { draw_calls: 0, is_rebuilt }
    }

    /// Whether `ui` has a sprite, a shape, a camera with a background, or a screen in the world that `renderer` has prepared.
    pub fn has_world(ui: &mut Ui, renderer: &Renderer) -> bool {
        let has_background = ui.camera().is_some_and(|(_, camera)| camera.background.is_some());
        has_background || ui.has_figures() || renderer.has_surfaces_in_world()
    }

    /// Forgets the world that was last drawn. Call it before drawing a different [`Ui`].
    pub fn reset(&mut self) {
        if let Some(pass) = &mut self.pass {
            pass.reset();
        }
    }
}

//! The commands' frame: the scene's world or the island, the UI, and diagnostics over all.

mod diagnostics;
mod preview;

use std::time::Instant;

use diagnostics::Diagnostics;
use hudlight_engine::{Color, Problem, Stats, Ui};
use hudlight_render::util::{begin_pass, clear_color};
use hudlight_render::{DrawList, Gpu, RenderError, Renderer, WorldRenderer, WorldStats};
use hudlight_runtime::Game;
pub use preview::Preview;

use crate::cli::LookOptions;
use crate::island::{Island, IslandRenderer};

/// What the UI is drawn over.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// The island, or for a scene with a world of its own, that.
    Scene,
    /// A plain colour.
    Color(Color),
    /// Nothing, unless the camera has a background.
    Clear,
}

/// Draws a game for `play`, `render` and `edit`.
pub struct FrameRenderer {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    look: LookOptions,
    ui: Renderer,
    world: WorldRenderer,
    /// These two are made when first needed, since most renders need neither.
    island: Option<IslandRenderer>,
    diagnostics: Option<Diagnostics>,
    /// The engine's counts at the last frame.
    work: Stats,
    /// What that frame cost, if it is to be shown.
    stats: Option<String>,
}

impl FrameRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, look: LookOptions) -> Self {
        Self {
            gpu: gpu.clone(),
            format,
            look,
            ui: Renderer::new(&gpu.device, &gpu.queue, format),
            world: WorldRenderer::new(&gpu.device, &gpu.queue, format),
            island: None,
            diagnostics: None,
            work: Stats::default(),
            stats: None,
        }
    }

    /// Prepares for a game that has started over, whose counts and revisions begin again.
    pub fn restart(&mut self) {
        self.world.reset();
        self.work = Stats::default();
    }

    /// Compiles now what would otherwise stall the frame that first shows a widget.
    pub fn warmed_up(mut self) -> Self {
        self.ui.warm_up();
        self
    }

    /// Whether `list` is within the renderer's limits. What is being drawn is left as it is.
    pub fn try_list(&self, list: &DrawList) -> Result<(), RenderError> {
        self.ui.sibling().prepare(list).map(drop)
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
        island: &Island,
        backdrop: Backdrop,
    ) -> Result<(), RenderError> {
        let started = Instant::now();
        let prepared = self.ui.prepare(game.ui.draw_list())?;
        let preparing = started.elapsed();
        game.report_render_problems(&self.ui);
        let figures = self.draw_world(encoder, target, &mut game.ui, island, backdrop);
        let started = Instant::now();
        let drawn = self.ui.finish(encoder, target, prepared)?;
        let took = preparing + started.elapsed();
        let work = game.ui.stats() - std::mem::replace(&mut self.work, game.ui.stats());
        self.stats = self.look.stats.then(|| {
            format!(
                "UI {:.2} ms · {} draws · {} quads · {} B uploaded · {} shaped · {} measured · {} painted{}",
                took.as_secs_f64() * 1e3,
                drawn.draw_calls,
                drawn.quads,
                drawn.uploaded_bytes,
                work.shaped,
                work.measured,
                work.painted,
                figures.map(|it| format!(" · {} draws of sprites and shapes", it.draw_calls)).unwrap_or_default(),
            )
        });
        Ok(())
    }

    fn draw_world(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        ui: &mut Ui,
        island: &Island,
        backdrop: Backdrop,
    ) -> Option<WorldStats> {
        let has_world = WorldRenderer::has_world(ui, &self.ui);
        let background = match backdrop {
            Backdrop::Scene if Island::is_in(ui) || !has_world => {
                self.world.reset();
                let make = || IslandRenderer::new(&self.gpu, self.format, self.look.exposure, island.land());
                let (camera, lights) = island.seen_by(ui);
                self.island.get_or_insert_with(make).draw(&self.gpu, encoder, target, &camera, &lights, &self.ui);
                return None;
            }
            Backdrop::Scene => Some(ui.camera().and_then(|(_, camera)| camera.background).unwrap_or(Color::BLACK)),
            Backdrop::Color(color) => Some(color),
            Backdrop::Clear => None,
        };
        let stats = self.world.draw(encoder, target, ui, &self.ui, background);
        has_world.then_some(stats)
    }

    /// Writes the stats, if they were asked for, and `problems` over what has been drawn.
    pub fn annotate(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        dpr: f32,
        problems: &[Problem],
    ) {
        if self.stats.is_some() || !problems.is_empty() {
            let diagnostics = self.diagnostics.get_or_insert_with(|| Diagnostics::new(&self.gpu, self.format));
            diagnostics.draw(&self.gpu, encoder, target, dpr, self.stats.take(), problems);
        }
    }
}

/// Fills `target` with a UI of [mockups](crate::mockup).
pub fn draw_mockups(
    renderer: &mut Renderer,
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    mockups: &mut Ui,
) -> Result<(), RenderError> {
    let Color { r, g, b } = crate::mockup::BACKGROUND;
    begin_pass(encoder, target, wgpu::LoadOp::Clear(clear_color([r, g, b], target.texture().format())));
    renderer.render(encoder, target, mockups.exact_draw_list()).map(drop)
}

//! The player's frame: the scene's world or the island, the UI, and diagnostics over all.

mod diagnostics;
mod plumbing;
mod preview;
mod scene;
mod stage;

use std::time::Instant;

use diagnostics::Diagnostics;
use hudlight_engine::{Color, Problem, Severity, Stats, Ui};
use hudlight_render::{DrawList, Gpu, RenderError, Renderer};
use plumbing::begin_pass;
pub use preview::Preview;
pub use scene::{Camera, Geometry, Vertex};
pub use stage::{Stage, StageStats};

use crate::cli::LookOptions;
use crate::game::Game;
use crate::isle::Isle;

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

pub struct Frame {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    look: LookOptions,
    ui: Renderer,
    /// These three are made when first needed, since most renders need none.
    scene: Option<scene::ScenePasses>,
    stage: Option<Stage>,
    diagnostics: Option<Diagnostics>,
    /// The engine's counts at the last frame.
    work: Stats,
    /// What that frame cost, if it is to be shown.
    stats: Option<String>,
}

impl Frame {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, look: LookOptions) -> Self {
        let ui = Renderer::new(&gpu.device, &gpu.queue, format);
        Self {
            gpu: gpu.clone(),
            format,
            look,
            ui,
            scene: None,
            stage: None,
            diagnostics: None,
            work: Stats::default(),
            stats: None,
        }
    }

    /// For a game that has started over, whose counts and revisions begin again.
    pub fn restart(&mut self) {
        (self.stage, self.work) = (None, Stats::default());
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
        backdrop: Backdrop,
    ) -> Result<(), RenderError> {
        let started = Instant::now();
        let list = game.ui.draw_list();
        let (prepared, has_screens) = (self.ui.prepare(list)?, list.surfaces.iter().any(|it| it.to_clip.is_some()));
        let preparing = started.elapsed();
        for fault in self.ui.problems() {
            game.ui.report(game.ui.problem(Severity::Error, None, fault.to_string()));
        }
        let figures = self.draw_world(encoder, target, game, backdrop, has_screens);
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
        Game { ui, isle, .. }: &mut Game,
        backdrop: Backdrop,
        has_screens: bool,
    ) -> Option<StageStats> {
        let own = ui.camera().and_then(|(_, camera)| camera.background);
        let has_world = ui.has_figures() || has_screens || own.is_some();
        if !has_world && let Some(stage) = &mut self.stage {
            let camera = ui.camera_view();
            stage.update_figures(ui, &camera);
        }
        let background = match backdrop {
            Backdrop::Scene if Isle::is_in(ui) || !has_world => {
                let isle = isle.borrow();
                let make = || scene::ScenePasses::new(&self.gpu, self.format, self.look.exposure, isle.land());
                let (camera, lights) = isle.seen_by(ui);
                self.scene.get_or_insert_with(make).draw(&self.gpu, encoder, target, &camera, &lights, &self.ui);
                return None;
            }
            Backdrop::Scene => opaque(own.unwrap_or(Color::BLACK), target),
            Backdrop::Color(color) => opaque(color, target),
            Backdrop::Clear => own.map_or(wgpu::Color::TRANSPARENT, |color| opaque(color, target)),
        };
        if !has_world {
            begin_pass(encoder, target, wgpu::LoadOp::Clear(background), None, None);
            return None;
        }
        let stage = self.stage.get_or_insert_with(|| Stage::new(&self.gpu, self.format));
        Some(stage.draw(encoder, target, ui, background, has_screens.then_some(&self.ui)))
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
    begin_pass(encoder, target, wgpu::LoadOp::Clear(opaque(crate::mockup::BACKGROUND, target)), None, None);
    renderer.render(encoder, target, mockups.exact_draw_list()).map(drop)
}

/// An sRGB target takes its clear colour as linear light.
fn opaque(Color { r, g, b }: Color, target: &wgpu::TextureView) -> wgpu::Color {
    let [r, g, b] = [r, g, b].map(f64::from).map(|channel| match channel {
        _ if !target.texture().format().is_srgb() => channel,
        ..=0.04045 => channel / 12.92,
        _ => ((channel + 0.055) / 1.055).powf(2.4),
    });
    wgpu::Color { r, g, b, a: 1.0 }
}

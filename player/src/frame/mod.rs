//! The player's frame: an HDR scene, tone mapping, FXAA, the UI, and diagnostics over all.

mod diagnostics;
mod preview;
mod scene;

use std::time::Instant;

use diagnostics::Diagnostics;
use hudlight_engine::{Color, Problem, Stats, Ui};
use hudlight_render::{Gpu, RenderError, Renderer};
pub use preview::Preview;
pub use scene::{Camera, Geometry, Vertex};

use crate::cli::LookOptions;
use crate::game::Game;

/// What the UI is drawn over.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// The 3D scene.
    Scene,
    /// A plain colour.
    Color(Color),
    /// What the target holds.
    Kept,
}

pub struct Frame {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    look: LookOptions,
    ui: Renderer,
    /// These two are made when first needed, since most renders need neither.
    scene: Option<scene::ScenePasses>,
    diagnostics: Option<Diagnostics>,
    /// The engine's counts at the last frame.
    work: Stats,
    /// What that frame cost, if it is to be shown.
    stats: Option<String>,
}

impl Frame {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, look: LookOptions) -> Self {
        let ui = Renderer::new(&gpu.device, &gpu.queue, format);
        Self { gpu: gpu.clone(), format, look, ui, scene: None, diagnostics: None, work: Stats::default(), stats: None }
    }

    /// Compiles now what would otherwise stall the frame that first shows a widget.
    pub fn warmed_up(mut self) -> Self {
        self.ui.warm_up();
        self
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
        backdrop: Backdrop,
    ) -> Result<(), RenderError> {
        match backdrop {
            Backdrop::Scene => {
                let isle = game.isle.borrow();
                let make = || scene::ScenePasses::new(&self.gpu, self.format, self.look.exposure, &isle.land());
                let passes = self.scene.get_or_insert_with(make);
                passes.draw(&self.gpu, encoder, target, &isle.camera(game.ui.view().dpr), &isle.lights());
            }
            Backdrop::Color(color) => clear(encoder, target, color),
            Backdrop::Kept => {}
        }

        let started = Instant::now();
        let drawn = self.ui.render(encoder, target, game.ui.draw_list())?;
        let (took, work) = (started.elapsed(), game.ui.stats() - std::mem::replace(&mut self.work, game.ui.stats()));

        self.stats = self.look.stats.then(|| {
            format!(
                "UI {:.2} ms · {} draws · {} quads · {} B uploaded · {} shaped · {} measured · {} painted",
                took.as_secs_f64() * 1e3,
                drawn.draw_calls,
                drawn.quads,
                drawn.uploaded_bytes,
                work.shaped,
                work.measured,
                work.painted,
            )
        });
        Ok(())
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
    clear(encoder, target, crate::mockup::BACKGROUND);
    renderer.render(encoder, target, mockups.exact_draw_list()).map(drop)
}

fn clear(encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView, Color { r, g, b }: Color) {
    begin_pass(
        encoder,
        target,
        wgpu::LoadOp::Clear(wgpu::Color { r: r.into(), g: g.into(), b: b.into(), a: 1.0 }),
        None,
    );
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

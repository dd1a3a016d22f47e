//! The player's frame: an HDR scene, tone mapping, FXAA, the UI, and diagnostics over all.

mod diagnostics;
mod scene;

use std::time::Instant;

use diagnostics::Diagnostics;
use hudlight_engine::{Problem, Stats};
use hudlight_render::{Gpu, RenderError, Renderer};
pub use scene::{Camera, Geometry, Vertex};

use crate::cli::LookOptions;
use crate::game::Game;

/// What the UI is drawn over.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// The 3D scene.
    Scene,
    /// What the target holds.
    Kept,
}

pub struct Frame {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    look: LookOptions,
    ui: Renderer,
    /// These two are made when first needed, since most renders need neither.
    scene: Option<scene::ScenePasses>,
    diagnostics: Option<Diagnostics>,
    /// The engine's counts at the last frame.
    work: Stats,
}

impl Frame {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, look: LookOptions) -> Self {
        let ui = Renderer::new(&gpu.device, &gpu.queue, format);
        Self { gpu: gpu.clone(), format, look, ui, scene: None, diagnostics: None, work: Stats::default() }
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
        backdrop: Backdrop,
        problems: &[Problem],
    ) -> Result<(), RenderError> {
        if backdrop == Backdrop::Scene {
            let passes = self.scene.get_or_insert_with(|| {
                scene::ScenePasses::new(&self.gpu, self.format, self.look.exposure, &game.isle.land())
            });
            passes.draw(&self.gpu, encoder, target, &game.isle.camera(game.ui.view().dpr), &game.isle.lights());
        }

        let started = Instant::now();
        let drawn = self.ui.render(encoder, target, game.ui.draw_list())?;
        let (took, work) = (started.elapsed(), game.ui.stats() - std::mem::replace(&mut self.work, game.ui.stats()));

        let stats = self.look.stats.then(|| {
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
        if stats.is_some() || !problems.is_empty() {
            let diagnostics = self.diagnostics.get_or_insert_with(|| Diagnostics::new(&self.gpu, self.format));
            diagnostics.draw(&self.gpu, encoder, target, game.ui.view().dpr, stats, problems);
        }
        Ok(())
    }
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

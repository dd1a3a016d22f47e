//! Draws the editor on the GPU: each pane through the host's own pass, and then egui over them.

use egui::{FullOutput, TextureId};
use hudlight_render::wgpu::util::TextureBlitter;
use hudlight_render::wgpu::{self, FilterMode, TextureView};
use hudlight_render::{Gpu, Offscreen, RenderError};

use crate::Editor;
use crate::stage::{BACKDROP, MAX_PANES, Pane};

/// Draws an [`Editor`]'s frames.
pub struct Painter {
    gpu: Gpu,
    egui: egui_wgpu::Renderer,
    downsampler: TextureBlitter,
    /// For each pane, its image at full size and then at each half of that, down to about its size on screen.
    mip_levels: [Vec<Offscreen>; MAX_PANES],
}

impl Painter {
    /// Creates a painter that draws into targets of `format`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, RenderError> {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let (mut egui, blank) = (egui_wgpu::Renderer::new(&gpu.device, format, options), Offscreen::new(gpu, [1, 1])?);
        // egui numbers user textures in order, so each pane's texture gets the pane's index.
        for _ in 0..MAX_PANES {
            egui.register_native_texture(&gpu.device, blank.view(), FilterMode::Linear);
        }
        let downsampler = wgpu::util::TextureBlitterBuilder::new(&gpu.device, Offscreen::FORMAT)
            .sample_type(FilterMode::Linear)
            .build();
        Ok(Self { gpu: gpu.clone(), egui, downsampler, mip_levels: Default::default() })
    }

    /// Draws and submits the `output` of [`Editor::frame`]. With no `target`, it only uploads the new textures.
    pub fn paint(
        &mut self,
        editor: &mut Editor,
        mut output: FullOutput,
        target: Option<&TextureView>,
    ) -> Result<(), RenderError> {
        let (Gpu { device, queue, .. }, pixels_per_point) = (&self.gpu.clone(), output.pixels_per_point);
        for (id, deltas) in std::mem::take(&mut output.textures_delta.set) {
            for delta in deltas.iter() {
                self.egui.update_texture(device, queue, id, delta);
            }
        }
        let freed = std::mem::take(&mut output.textures_delta.free);
        if let Some(target) = target {
            let (mut encoder, is_playing) =
                (device.create_command_encoder(&Default::default()), editor.stage.play.is_some());
            for (index, pane) in editor.stage.panes().iter_mut().enumerate() {
                self.draw_pane(&mut encoder, index, pane, pixels_per_point, is_playing)?;
                // An image may still be decoding.
                if pane.runner.ui().next_frame() == Some(std::time::Duration::ZERO) {
                    editor.context.request_repaint();
                }
            }
            let meshes = editor.context.tessellate(output.shapes, pixels_per_point);
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [target.texture().width(), target.texture().height()],
                pixels_per_point,
            };
            let uploads = self.egui.update_buffers(device, queue, &mut encoder, &meshes, &screen);
            let attachment = wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            self.egui.render(&mut pass.forget_lifetime(), &meshes, &screen);
            queue.submit(uploads.into_iter().chain([encoder.finish()]));
        }
        for id in &freed {
            self.egui.free_texture(id);
        }
        Ok(())
    }

    /// Draws a pane at its own size. Zoom only scales the result, so the stage shows the pixels that ship.
    fn draw_pane(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        index: usize,
        pane: &mut Pane,
        pixels_per_point: f32,
        is_playing: bool,
    ) -> Result<(), RenderError> {
        let (view, mip_levels) = (pane.runner.ui().view(), &mut self.mip_levels[index]);
        let magnification = pane.viewport.zoom * pixels_per_point / view.dpr;
        let sizes: Vec<_> = (0..=(-magnification.log2()).max(0.0) as u32)
            .map(|halvings| view.pixels().map(|side| (side >> halvings).max(1)))
            .collect();
        let is_resized = !mip_levels
            .iter()
            .map(|it| [it.view().texture().width(), it.view().texture().height()])
            .eq(sizes.iter().copied());
        if is_resized {
            *mip_levels = sizes.into_iter().map(|size| Offscreen::new(&self.gpu, size)).collect::<Result<_, _>>()?;
        }
        if std::mem::take(&mut pane.is_stale)
            | is_resized
            | is_playing
            | (pane.runner.ui().next_frame() == Some(std::time::Duration::ZERO))
        {
            pane.runner.draw(&self.gpu, encoder, mip_levels[0].view(), BACKDROP)?;
            for pair in mip_levels.windows(2) {
                self.downsampler.copy(&self.gpu.device, encoder, pair[0].view(), pair[1].view());
            }
        }
        let filter = if magnification.fract() == 0.0 { FilterMode::Nearest } else { FilterMode::Linear };
        self.egui.update_egui_texture_from_wgpu_texture(
            &self.gpu.device,
            mip_levels[mip_levels.len() - 1].view(),
            filter,
            TextureId::User(index as u64),
        );
        Ok(())
    }
}

impl std::fmt::Debug for Painter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Painter").finish_non_exhaustive()
    }
}

use hudlight_draw_list::{DrawList, HostTexture};
use wgpu::{Device, Queue, TextureFormat, TextureView};

use crate::RenderError;
use crate::composite::Compositor;
use crate::lone::{Alpha, is_linear};
use crate::pass::Pass;
use crate::pipeline::begin_pass;

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls.
    pub draw_calls: u32,
    /// Instances drawn, slack included.
    pub quads: u32,
    /// Writes to buffers and textures.
    pub uploads: u32,
    /// The size of those together.
    pub uploaded_bytes: u64,
}

/// Draws one [`DrawList`] to targets of one format.
///
/// It holds nothing that the list cannot rebuild. After a lost device, make a new one and carry on. Uploads go through
/// the queue, so submit each frame's commands before preparing the next.
pub struct Renderer {
    format: TextureFormat,
    /// Present if the format blends in linear light.
    compositor: Option<Compositor>,
    pass: Pass,
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Renderer").field("format", &self.format).finish_non_exhaustive()
    }
}

impl Renderer {
    /// A renderer for target views of `format`.
    ///
    /// A non-sRGB format is quickest: the UI is one pass, and the target needs only `RENDER_ATTACHMENT`. An sRGB or float
    /// one gets the same colours through a layer and a copy, and needs `COPY_SRC` too.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let compositor = is_linear(format).then(|| Compositor::new(device, format));
        let pass = Pass::new(device, queue, if compositor.is_some() { Compositor::LAYER_FORMAT } else { format });
        Self { format, compositor, pass }
    }

    /// Compiles the pipeline for borders, gradients, clips and translucent groups now, as on a loading screen. Otherwise the
    /// first frame that has one waits for that, and a UI with none never does.
    pub fn warm_up(&mut self) {
        self.pass.warm_up();
    }

    /// Draws `list` over what `target` holds, from its top left corner. The two need not be the same size.
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        list: &DrawList,
    ) -> Result<FrameStats, RenderError> {
        if let samples @ 2.. = target.texture().sample_count() {
            return Err(RenderError::Multisampled(samples));
        }
        let mut stats = self.prepare(list)?;
        match &mut self.compositor {
            _ if stats.draw_calls == 0 => {}
            None => self.pass.paint(&mut begin_pass(encoder, target, wgpu::LoadOp::Load)),
            Some(compositor) => {
                compositor.draw(&self.pass.device, encoder, target, self.format, |pass| self.pass.paint(pass))?;
                stats.draw_calls += 1;
            }
        }
        Ok(stats)
    }

    /// The first half of [`render`](Self::render): uploads what changed in `list`, and draws its translucent groups
    /// apart, in commands that it submits itself.
    pub fn prepare(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        self.pass.prepare(list)
    }

    /// The second half: draws into a pass of the host's, which saves a phone from loading the target again.
    ///
    /// The pass must have one non-sRGB colour attachment, and no depth. Its viewport is left set to the UI's view.
    pub fn paint(&self, pass: &mut wgpu::RenderPass) -> Result<(), RenderError> {
        if self.compositor.is_some() {
            return Err(RenderError::NeedsOwnPass(self.format));
        }
        self.pass.paint(pass);
        Ok(())
    }

    /// Lets the UI sample one of the host's textures, live. Give the handle to `Ui::set_host_texture`.
    ///
    /// `view` must be 2D, in its texture's own format. sRGB and float formats are taken to hold linear light.
    pub fn register_texture(&mut self, view: &TextureView, alpha: Alpha) -> Result<HostTexture, RenderError> {
        self.pass.lone.register(&self.pass.device, view, alpha)
    }

    /// Lets go of a host's texture. Elements that still show it draw nothing.
    pub fn unregister_texture(&mut self, texture: HostTexture) {
        self.pass.lone.unregister(texture);
    }
}

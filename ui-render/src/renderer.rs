use std::sync::Arc;

use hudlight_draw_list::{DrawList, HostTexture};
use wgpu::{Device, Queue, TextureFormat, TextureView};

use crate::canvas::Canvas;
use crate::composite::Compositor;
use crate::shared::{Shared, lock};
use crate::standalone_textures::{Alpha, is_linear};

use crate::fill::Kind;
use crate::gpu_draw_list::GpuDrawList;
use crate::pipelines::{BackgroundCompiler, PipelineKind};
use crate::surfaces::Surfaces;
use crate::util::begin_pass;
use crate::{RenderError, ScenePass};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls.
    pub draw_calls: u32,
    /// The quads in the list, slack included.
    pub quads: u32,
    /// Writes to buffers and textures.
    pub uploads: u32,
    /// The total size of the writes to buffers and textures.
    pub uploaded_bytes: u64,
    /// Surfaces that were drawn again.
    pub surfaces: u32,
    /// The area of the quads that were left out because opaque ones hide them, in pixels.
    pub hidden_pixels: u64,
    /// The area of the plain boxes, sprites and labels that were drawn by the shortest shaders, in pixels.
    pub specialized_pixels: u64,
}

/// Draws one [`DrawList`] to targets of one format.
///
/// It holds nothing that the list cannot rebuild. After a lost device, make a new one and carry on. Uploads go through
/// the queue, so submit each frame's commands before preparing the next.
pub struct Renderer {
    format: TextureFormat,
    origin: [u32; 2],
    paper_white: f32,
    gpu_list: GpuDrawList,
    canvas: Canvas,
    surfaces: Surfaces,
    /// Present while the UI cannot be blended straight onto the target.
    compositor: Option<Compositor>,
    compiler: BackgroundCompiler,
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
    /// one gets the same colours through a layer and a copy, and needs `COPY_SRC` too, as does a backdrop blur. A
    /// multisampled target is resolved in place of the copy, and needs no more.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let mut renderer = Self::sharing(Arc::new(Shared::new(device, queue, format)), format);
        // These are slow to compile, and many first frames do without them.
        let later = &[PipelineKind::Styled, PipelineKind::General, PipelineKind::Layers];
        renderer.compiler = BackgroundCompiler::start(&renderer.gpu_list.shared, later, renderer.quad_format());
        renderer.compile(&[PipelineKind::Simple]);
        renderer.compile(&[Kind::Boxes, Kind::Sprites, Kind::Glyphs].map(PipelineKind::Specialized));
        renderer
    }

    /// A renderer for another list, as for another player on a split screen. The two share their pipelines and the host's
    /// textures, and their atlases too if the UIs are siblings.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self { paper_white: self.paper_white, ..Self::sharing(Arc::clone(&self.gpu_list.shared), self.format) }
    }

    fn sharing(shared: Arc<Shared>, format: TextureFormat) -> Self {
        let (canvas, surfaces) = (Canvas::new(&shared.device), Surfaces::default());
        Self {
            format,
            origin: [0; 2],
            paper_white: 1.0,
            gpu_list: GpuDrawList::new(shared),
            canvas,
            surfaces,
            compositor: None,
            compiler: BackgroundCompiler::default(),
        }
    }

    /// The format of the texture that the view's quads are drawn to.
    fn quad_format(&self) -> TextureFormat {
        if is_linear(self.format) { self.gpu_list.shared.internal_format } else { self.format }
    }

    fn compile(&self, pipelines: &[PipelineKind]) {
        for kind in pipelines {
            self.gpu_list.shared.pipeline(*kind, self.quad_format());
        }
    }

    /// Finishes compiling every pipeline now, as on a loading screen. Otherwise those for shadows, borders, gradients, clips
    /// and translucent groups are compiled in the background, and the first frame with a backdrop blur waits for its own.
    pub fn warm_up(&mut self) {
        self.compile(&[
            PipelineKind::General,
            PipelineKind::Styled,
            PipelineKind::Layers,
            PipelineKind::Restore,
            PipelineKind::Downsample,
            PipelineKind::Blur,
        ]);
        self.gpu_list.shared.pipeline(PipelineKind::Composite, self.format);
        self.gpu_list.shared.blitter();
    }

    /// Sets the pixel of the target that the view's top left corner goes to.
    pub fn set_origin(&mut self, origin: [u32; 2]) {
        self.origin = origin.map(|edge| edge.min(self.gpu_list.shared.limits.max_texture_dimension_2d - 1));
    }

    /// Sets the value that the UI's white has on a float target, from 0.001 to 1000. It starts at 1. On an scRGB surface,
    /// it is the paper white in nits over 80. What is not a number changes nothing.
    pub fn set_paper_white(&mut self, white: f32) {
        self.paper_white = if white.is_nan() { self.paper_white } else { white.clamp(1e-3, 1e3) };
    }

    /// Draws `list` over what `target` holds. The two need not be the same size.
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        list: &DrawList,
    ) -> Result<FrameStats, RenderError> {
        let stats = self.prepare(list)?;
        self.finish(encoder, target, stats)
    }

    /// The first half of [`render`](Self::render): uploads what changed in `list`, and draws its translucent groups and
    /// the surfaces that changed, in commands that it submits itself.
    pub fn prepare(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        let (shared, mut encoder) = (Arc::clone(&self.gpu_list.shared), None);
        let mut stats = FrameStats { quads: list.quads.len() as u32, ..FrameStats::default() };
        let uploader = &mut shared.uploader(&mut stats);
        self.canvas.plan.clear();
        let mut update = || {
            self.gpu_list.update(list, uploader)?;
            self.surfaces.update(&self.gpu_list, list, &mut encoder, uploader)?;
            if list.size.contains(&0) {
                Ok(())
            } else {
                self.canvas.update(&self.gpu_list, (list, list.view_quads()), list.size, uploader)
            }
        };
        // After a failure there is nothing that can safely be drawn.
        let outcome = update().inspect_err(|_| self.canvas.plan.clear());
        if !self.canvas.plan.pages.is_empty() {
            let encoder = encoder.get_or_insert_with(|| shared.device.create_command_encoder(&Default::default()));
            self.canvas.draw_pages(&self.gpu_list, encoder);
        }
        if let Some(encoder) = encoder {
            shared.queue.submit([encoder.finish()]);
        }
        outcome.map(|()| stats)
    }

    /// The second half of [`render`](Self::render): draws the prepared list over `target`. `prepared` is what
    /// [`prepare`](Self::prepare) returned, and a game can draw its scene between the two.
    ///
    /// If a backdrop blur cannot read `target`, everything else is drawn and then an error is returned.
    pub fn finish(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        mut prepared: FrameStats,
    ) -> Result<FrameStats, RenderError> {
        let (shared, plan) = (&self.gpu_list.shared, &self.canvas.plan);
        let can_blend = !is_linear(self.format) && target.texture().sample_count() == 1;
        let is_direct = can_blend && !plan.has_blurs();
        self.compositor.take_if(|compositor| is_direct || !compositor.fits(plan.size, target));
        if plan.steps.is_empty() {
            return Ok(prepared);
        }
        if !is_direct && Compositor::can_read(target) {
            let compositor =
                self.compositor.get_or_insert_with(|| Compositor::new(shared, plan.size, target, self.format));
            compositor.update(self.origin, self.paper_white, &mut shared.uploader(&mut prepared));
            compositor.draw(&self.gpu_list, &self.canvas, encoder, target);
            return Ok(FrameStats { draw_calls: prepared.draw_calls + 1, ..prepared });
        }
        if !can_blend {
            return Err(RenderError::TargetNotReadable(self.format));
        }
        self.paint(&mut begin_pass(encoder, target, wgpu::LoadOp::Load)).map(|()| prepared)
    }

    /// Draws the prepared list into a pass of the host's, in place of [`finish`](Self::finish). This saves a phone from
    /// loading the target again.
    ///
    /// The pass must have one non-sRGB colour attachment with one sample, and no depth. Its viewport is left set to the
    /// UI's view. A backdrop blur cannot be drawn this way: everything else is, and then an error is returned.
    pub fn paint(&self, pass: &mut wgpu::RenderPass) -> Result<(), RenderError> {
        if is_linear(self.format) {
            return Err(RenderError::NeedsOwnPass(self.format));
        }
        if !self.canvas.plan.steps.is_empty() {
            self.canvas.paint(&self.gpu_list, pass, self.format, self.origin);
        }
        if self.canvas.plan.has_blurs() { Err(RenderError::BackdropNotReadable) } else { Ok(()) }
    }

    /// What is not drawn as written in the list that was last prepared, though the rest of it is: shaders that the driver
    /// refused, and blurs past the limit.
    pub fn problems(&self) -> impl Iterator<Item = RenderError> {
        let shaders = self.gpu_list.refused_shaders.iter().cloned();
        let has_dropped_blurs = self.canvas.plan.blur_limit.is_some() || self.surfaces.has_dropped_blurs();
        shaders
            .map(|(id, cause)| RenderError::ShaderRefused { id, cause })
            .chain(has_dropped_blurs.then_some(RenderError::TooManyBlurs))
    }

    /// The texture of a `UISurface` that was showing when the list was last prepared. `id` is `Ui::number` of its entity.
    ///
    /// It holds sRGB-encoded colours with premultiplied alpha, in a non-sRGB format, and has mipmaps. It is replaced when
    /// the surface is resized or hidden, so compare it with the one that is bound.
    pub fn surface(&self, id: u64) -> Option<&TextureView> {
        self.surfaces.texture(id)
    }

    /// Draws the surfaces that stand in the world into the game's own pass, from the farthest to the nearest. Call it after
    /// [`prepare`](Self::prepare), and after the game's solids.
    pub fn paint_surfaces(&self, pass: &mut wgpu::RenderPass, attachments: &ScenePass) {
        self.surfaces.paint(&self.gpu_list.shared, pass, attachments);
    }

    /// Whether the list that was last prepared has a surface that stands in the world.
    #[cfg(feature = "world")]
    pub(crate) fn has_surfaces_in_world(&self) -> bool {
        self.surfaces.has_any_in_world()
    }

    /// Lets the UI sample one of the host's textures, live. Give the handle to `Ui::set_host_texture`.
    ///
    /// `view` must be 2D, in its texture's own format. sRGB and float formats are taken to hold linear light.
    pub fn register_texture(&mut self, view: &TextureView, alpha: Alpha) -> Result<HostTexture, RenderError> {
        self.gpu_list.shared.register(view, alpha)
    }

    /// Lets go of a host's texture. Elements that still show it draw nothing.
    pub fn unregister_texture(&mut self, texture: HostTexture) {
        lock(&self.gpu_list.shared.host_textures).remove(&texture.id);
    }
}

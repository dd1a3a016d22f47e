//! Every pipeline, each compiled when it is first asked for.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::{Arc, OnceLock, Weak};
use std::task::{Context, Poll, Waker};
use std::thread::JoinHandle;

use hudlight_draw_list::{Quad, Shader};
use wgpu::{RenderPipeline, ShaderModule, TextureFormat, VertexBufferLayout, vertex_attr_array};

use crate::ScenePass;
use crate::fill::Kind;
use crate::shared::{Shared, lock};
use crate::standalone_textures::is_linear;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PipelineKind {
    /// Quads of one kind that are on the pixel grid and not clipped.
    Specialized(Kind),
    /// Quads, with no blurred box, ring or standalone texture among them.
    Simple,
    /// Any quads without effects or clips.
    General,
    /// Quads with effects and clips.
    Styled,
    /// Those, and the segments and triangles of paths.
    Paths,
    /// Multiplies a group by the alpha of its mask.
    Mask,
    /// Composites a translucent group.
    Layers,
    /// Mixes a saved picture back in under a translucent group, by the blend constant.
    Restore,
    /// The first pass of a backdrop blur.
    Downsample,
    /// One axis of a Gaussian blur.
    Blur,
    /// Blends the finished UI onto a target that it cannot be drawn to directly.
    Composite,
    /// Draws a screen in the world.
    Surface,
}

/// The pipeline for a user's shader.
struct CustomPipeline {
    shader: Weak<Shader>,
    /// The pipeline, or the reason that the device refused it.
    outcome: Result<RenderPipeline, String>,
    /// The error scopes that have yet to say whether it compiled. Only WebGPU takes longer than a call to answer.
    scopes: Vec<Pin<Box<dyn Future<Output = Option<wgpu::Error>> + Send>>>,
}

impl CustomPipeline {
    fn poll_scopes(&mut self) {
        self.scopes.retain_mut(|scope| {
            let Poll::Ready(error) = scope.as_mut().poll(&mut Context::from_waker(Waker::noop())) else { return true };
            if let (Some(error), Ok(_)) = (error, &self.outcome) {
                self.outcome = Err(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
            }
            false
        });
    }
}

/// Compiles the UI's own WGSL, or a user's shader that is built on it.
///
/// wgpu 30 does not see that Mali's Vulkan driver checks the bounds of image loads. It adds checks of its own, on which that
/// driver's compiler crashes (wgpu#10290). There, they are left out.
#[expect(unsafe_code, reason = "wgpu has no safe way to leave out a check")]
fn shader_module(device: &wgpu::Device, wgsl: &str) -> ShaderModule {
    const ARM: u32 = 0x13b5;
    let adapter = device.adapter_info();
    if adapter.backend == wgpu::Backend::BrowserWebGpu {
        // Browsers refuse a derivative in a branch, which every other back end allows.
        return crate::util::shader_module(device, &format!("diagnostic(off, derivative_uniformity); {wgsl}"));
    }
    if adapter.backend != wgpu::Backend::Vulkan || adapter.vendor != ARM {
        return crate::util::shader_module(device, wgsl);
    }
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    let checks = wgpu::ShaderRuntimeChecks { bounds_checks: false, ..wgpu::ShaderRuntimeChecks::checked() };
    // SAFETY: the UI's shaders clamp every load, and index no array by a variable. A user's shader can declare no binding, and
    // is part of the game, which answers for the indices of its local arrays.
    unsafe {
        device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label: Some("hudlight"), source }, checks)
    }
}

/// What is compiled with the cache unlocked, so that only a thread that needs the same thing waits for it.
type Compiled<T> = Arc<OnceLock<T>>;

#[derive(Default)]
pub(crate) struct PipelineCache {
    modules: HashMap<&'static str, Compiled<ShaderModule>>,
    /// Searched linearly, since there are only a few.
    built_in: Vec<(PipelineKind, ScenePass, Compiled<RenderPipeline>)>,
    /// The pipelines of users' shaders, by each shader's hash and the target's format.
    custom: HashMap<(u64, TextureFormat), CustomPipeline>,
}

const fn instances(size: usize, attributes: &'static [wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'static>> {
    Some(VertexBufferLayout { array_stride: size as u64, step_mode: wgpu::VertexStepMode::Instance, attributes })
}

const QUADS: Option<VertexBufferLayout> = instances(
    size_of::<Quad>(),
    &vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Float32, 4 => Uint32x2],
);
const REGIONS: Option<VertexBufferLayout> =
    instances(size_of::<[f32; 9]>(), &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32]);
const SURFACES: Option<VertexBufferLayout> = instances(
    size_of::<[f32; 13]>(),
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32],
);

impl PipelineKind {
    fn wgsl(self) -> &'static str {
        match self {
            Self::Specialized(_) => hudlight_shaders::SPECIALIZED_UI,
            Self::Simple | Self::General => hudlight_shaders::UI,
            Self::Styled | Self::Paths => hudlight_shaders::STYLED_UI,
            Self::Layers | Self::Mask | Self::Restore => hudlight_shaders::LAYER,
            Self::Downsample | Self::Blur => hudlight_shaders::BLUR,
            Self::Composite => hudlight_shaders::COMPOSITE,
            Self::Surface => hudlight_shaders::SURFACE,
        }
    }
}

impl PipelineCache {
    fn entry(&mut self, kind: PipelineKind, pass: &ScenePass) -> Compiled<RenderPipeline> {
        let known = self.built_in.iter().position(|known| (known.0, &known.1) == (kind, pass));
        let index = known.unwrap_or_else(|| {
            self.built_in.push((kind, pass.clone(), Compiled::default()));
            self.built_in.len() - 1
        });
        Arc::clone(&self.built_in[index].2)
    }
}

/// A thread that compiles pipelines before a frame needs them. Dropping it waits for the thread, since a driver may not
/// survive the end of the process in the middle of a call.
#[derive(Default)]
pub(crate) struct BackgroundCompiler(Option<JoinHandle<()>>);

impl BackgroundCompiler {
    /// Starts compiling `pipelines`. They are compiled at once where another thread would be no help.
    pub fn start(shared: &Arc<Shared>, pipelines: &'static [PipelineKind], format: TextureFormat) -> Self {
        let compile = move |shared: &Shared| pipelines.iter().for_each(|kind| _ = shared.pipeline(*kind, format));
        // OpenGL has one context, so the frame's thread would wait for the compiler anyway.
        let has_threads = shared.device.adapter_info().backend != wgpu::Backend::Gl;
        let thread = has_threads.then(|| {
            let shared = Arc::clone(shared);
            std::thread::Builder::new().name("hudlight pipelines".into()).spawn(move || compile(&shared)).ok()
        });
        let thread = thread.flatten();
        if thread.is_none() {
            compile(shared);
        }
        Self(thread)
    }
}

impl Drop for BackgroundCompiler {
    fn drop(&mut self) {
        // If it panicked, a frame that needs the pipeline has compiled it again and met the same fault.
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl Shared {
    pub fn pipeline(&self, kind: PipelineKind, pass: impl Into<ScenePass>) -> RenderPipeline {
        let pass = pass.into();
        let compile = || {
            let module = Arc::clone(lock(&self.pipelines).modules.entry(kind.wgsl()).or_default());
            self.build(kind, module.get_or_init(|| shader_module(&self.device, kind.wgsl())), &pass)
        };
        let pipeline = lock(&self.pipelines).entry(kind, &pass);
        pipeline.get_or_init(compile).clone()
    }

    /// The styled pipeline with a user's shader, or why this device cannot compile the shader.
    pub fn custom_pipeline(&self, shader: &Arc<Shader>, format: TextureFormat) -> Result<RenderPipeline, String> {
        let mut pipelines = lock(&self.pipelines);
        let key = (shader.hash, format);
        if !pipelines.custom.contains_key(&key) {
            pipelines.custom.retain(|_, custom| custom.shader.strong_count() > 0);
        }
        let custom = pipelines.custom.entry(key).or_insert_with(|| {
            let scopes =
                [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|it| self.device.push_error_scope(it));
            let pipeline = self.build(PipelineKind::Paths, &shader_module(&self.device, &shader.wgsl), &format.into());
            // Every scope must be popped, the innermost first.
            let scopes = scopes.into_iter().rev().map(|scope| Box::pin(scope.pop()) as _).collect();
            CustomPipeline { shader: Weak::new(), outcome: Ok(pipeline), scopes }
        });
        custom.shader = Arc::downgrade(shader);
        custom.poll_scopes();
        custom.outcome.clone()
    }

    /// Creates a pipeline from the module that `kind` names, or from a user's that stands in for it.
    fn build(&self, kind: PipelineKind, module: &ShaderModule, pass: &ScenePass) -> RenderPipeline {
        let (layouts, label) = (&self.layouts, Some("hudlight"));
        let (groups, buffer): (&[_], _) = match kind {
            PipelineKind::Specialized(_) => (&[Some(&layouts.view)], QUADS),
            PipelineKind::Simple | PipelineKind::General => (&[Some(&layouts.view), Some(&layouts.standalone)], QUADS),
            PipelineKind::Styled | PipelineKind::Paths => {
                (&[Some(&layouts.view), Some(&layouts.standalone), Some(&layouts.tables)], QUADS)
            }
            PipelineKind::Layers | PipelineKind::Mask | PipelineKind::Restore => (&[Some(&layouts.page)], REGIONS),
            PipelineKind::Downsample | PipelineKind::Blur => (&[Some(&layouts.backdrop)], REGIONS),
            PipelineKind::Composite => (&[Some(&layouts.backdrop)], None),
            PipelineKind::Surface => (&[Some(&layouts.surface)], SURFACES),
        };
        let entry_points = match kind {
            PipelineKind::Specialized(Kind::Boxes) => Some(("box_vertex", "box_fragment")),
            PipelineKind::Specialized(Kind::Sprites) => Some(("sprite_vertex", "sprite_fragment")),
            PipelineKind::Specialized(Kind::Glyphs) => Some(("glyph_vertex", "glyph_fragment")),
            _ => None,
        };
        let (vertex, fragment) = entry_points.unzip();
        let constant = match kind {
            PipelineKind::Simple => Some(("is_general", 0.0)),
            PipelineKind::Styled => Some(("has_paths", 0.0)),
            PipelineKind::Downsample => Some(("is_downsampling", 1.0)),
            PipelineKind::Surface => Some(("is_linear", f64::from(is_linear(pass.format)))),
            _ => None,
        };
        let blend = match kind {
            PipelineKind::Downsample | PipelineKind::Blur | PipelineKind::Composite => None,
            PipelineKind::Mask => {
                let keep = wgpu::BlendComponent {
                    src_factor: wgpu::BlendFactor::Zero,
                    dst_factor: wgpu::BlendFactor::SrcAlpha,
                    operation: wgpu::BlendOperation::Add,
                };
                Some(wgpu::BlendState { color: keep, alpha: keep })
            }
            PipelineKind::Restore => {
                let mix = wgpu::BlendComponent {
                    src_factor: wgpu::BlendFactor::OneMinusConstant,
                    dst_factor: wgpu::BlendFactor::Constant,
                    operation: wgpu::BlendOperation::Add,
                };
                Some(wgpu::BlendState { color: mix, alpha: mix })
            }
            _ => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        let options = || wgpu::PipelineCompilationOptions { constants: constant.as_slice(), ..Default::default() };
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: groups, immediate_size: 0 };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: vertex,
                compilation_options: options(),
                buffers: buffer.map(Some).as_slice(),
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: pass.depth.clone(),
            multisample: wgpu::MultisampleState { count: pass.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: fragment,
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..pass.format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

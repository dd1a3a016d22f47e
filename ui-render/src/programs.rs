//! Every pipeline, each compiled when it is first asked for.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use hudlight_draw_list::{Quad, Shader};
use wgpu::{RenderPipeline, ShaderModule, TextureFormat, VertexBufferLayout, vertex_attr_array};

use crate::ScenePass;
use crate::common::{Common, lock};
use crate::lone::is_linear;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    /// Quads, with no blurred box, ring or lone texture among them.
    Short,
    General,
    Styled,
    Layers,
    /// Mixes a saved picture back in under a translucent group, by the blend constant.
    Restore,
    Shrink,
    Spread,
    Composite,
    Stand,
}

/// The pipeline for a user's shader, or the reason that the device refused it.
type CustomPipeline = Result<RenderPipeline, String>;

#[derive(Default)]
pub(crate) struct Programs {
    modules: HashMap<&'static str, ShaderModule>,
    /// There are only a few.
    pipelines: Vec<(Program, ScenePass, RenderPipeline)>,
    /// By each shader's hash.
    custom: HashMap<(u64, TextureFormat), (Weak<Shader>, CustomPipeline)>,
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
const STANDS: Option<VertexBufferLayout> = instances(
    size_of::<[f32; 13]>(),
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32],
);

impl Program {
    fn wgsl(self) -> &'static str {
        match self {
            Self::Short | Self::General => hudlight_shaders::UI,
            Self::Styled => hudlight_shaders::STYLED_UI,
            Self::Layers | Self::Restore => hudlight_shaders::LAYER,
            Self::Shrink | Self::Spread => hudlight_shaders::BLUR,
            Self::Composite => hudlight_shaders::COMPOSITE,
            Self::Stand => hudlight_shaders::STAND,
        }
    }
}

impl Common {
    pub fn pipeline(&self, program: Program, pass: impl Into<ScenePass>) -> RenderPipeline {
        let (pass, programs) = (pass.into(), &mut *lock(&self.programs));
        if let Some((.., known)) = programs.pipelines.iter().find(|known| (known.0, &known.1) == (program, &pass)) {
            return known.clone();
        }
        let module = programs.modules.entry(program.wgsl()).or_insert_with(|| self.module(program.wgsl()));
        let pipeline = self.build(program, module, &pass);
        programs.pipelines.push((program, pass, pipeline.clone()));
        pipeline
    }

    /// The styled pipeline with a user's shader, or why this device cannot compile that.
    pub fn custom_pipeline(&self, shader: &Arc<Shader>, format: TextureFormat) -> Result<RenderPipeline, String> {
        let mut programs = lock(&self.programs);
        let key = (shader.hash, format);
        if !programs.custom.contains_key(&key) {
            programs.custom.retain(|_, (shader, _)| shader.strong_count() > 0);
        }
        let (owner, pipeline) = programs.custom.entry(key).or_insert_with(|| {
            let scopes =
                [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|it| self.device.push_error_scope(it));
            let pipeline = self.build(Program::Styled, &self.module(&shader.wgsl), &format.into());
            // Every scope must be popped, the innermost first.
            let faults: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
            let one_line = |fault: &wgpu::Error| fault.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            (Weak::new(), faults.first().map_or(Ok(pipeline), |fault| Err(one_line(fault))))
        });
        *owner = Arc::downgrade(shader);
        pipeline.clone()
    }

    fn module(&self, wgsl: &str) -> ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("hudlight"), source })
    }

    /// From a module with one vertex and one fragment entry point.
    fn build(&self, program: Program, module: &ShaderModule, pass: &ScenePass) -> RenderPipeline {
        let (layouts, label) = (&self.layouts, Some("hudlight"));
        let (groups, buffer): (&[_], _) = match program {
            Program::Short | Program::General => (&[Some(&layouts.view), Some(&layouts.lone)], QUADS),
            Program::Styled => (&[Some(&layouts.view), Some(&layouts.lone), Some(&layouts.tables)], QUADS),
            Program::Layers | Program::Restore => (&[Some(&layouts.page)], REGIONS),
            Program::Shrink | Program::Spread => (&[Some(&layouts.under)], REGIONS),
            Program::Composite => (&[Some(&layouts.under)], None),
            Program::Stand => (&[Some(&layouts.stand)], STANDS),
        };
        let constant = match program {
            Program::Short => Some(("is_general", 0.0)),
            Program::Shrink => Some(("is_shrinking", 1.0)),
            Program::Stand => Some(("is_linear", f64::from(is_linear(pass.format)))),
            _ => None,
        };
        let blend = match program {
            Program::Shrink | Program::Spread | Program::Composite => None,
            Program::Restore => {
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
                entry_point: None,
                compilation_options: options(),
                buffers: buffer.map(Some).as_slice(),
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: pass.depth.clone(),
            multisample: wgpu::MultisampleState { count: pass.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..pass.format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

//! The GPU's copy of one draw list.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hudlight_draw_list::{Clip, DrawList, Effect, Placement, Shader, Texture};
use wgpu::{BindGroup, BindingResource, TextureFormat, TextureView};

use crate::RenderError;
use crate::atlases::GpuAtlases;
use crate::fill::Route;
use crate::gpu_buffers::{QuadBuffer, Table, Uploader};
use crate::pipelines::PipelineKind;
use crate::shared::{Shared, lock};
use crate::util::bind_group;

/// The tables of effects and clips, which are not made until a list has an effect.
struct Tables {
    effects: Table<Effect>,
    clips: Table<Clip>,
    group: Option<BindGroup>,
}

pub(crate) struct GpuDrawList {
    pub shared: Arc<Shared>,
    quads: QuadBuffer,
    placements: Table<Placement>,
    tables: Option<Tables>,
    gpu_atlases: Option<Arc<Mutex<GpuAtlases>>>,
    /// The mask and colour atlases as they were at the last update, since a sibling may replace them before this list is drawn.
    atlases: [TextureView; 2],
    /// The bind group for each batch's standalone texture.
    pub standalone: BTreeMap<Option<u16>, BindGroup>,
    /// The keys of the textures that the host may change at any time.
    pub live: Vec<u16>,
    /// The keys of the batches' textures that have no translucent texel.
    pub opaque: Vec<u16>,
    shaders: Vec<Arc<Shader>>,
    /// The id of each shader that the device refused, and why.
    pub refused_shaders: Vec<(String, String)>,
    /// The pipeline for the quads that have no effect or clip.
    unstyled: PipelineKind,
    /// The pipeline for the rest, if there are any.
    styled: Option<PipelineKind>,
}

impl GpuDrawList {
    pub fn new(shared: Arc<Shared>) -> Self {
        let placements = Table::new(&shared.device, TextureFormat::Rgba32Float, 1);
        Self {
            quads: QuadBuffer::new(&shared.device, 4096),
            tables: None,
            gpu_atlases: None,
            // Stand-ins until the first update.
            atlases: [(); 2].map(|()| placements.view.clone()),
            standalone: BTreeMap::new(),
            live: Vec::new(),
            opaque: Vec::new(),
            shaders: Vec::new(),
            refused_shaders: Vec::new(),
            unstyled: PipelineKind::Simple,
            styled: None,
            placements,
            shared,
        }
    }

    pub fn update(&mut self, list: &DrawList, uploader: &mut Uploader) -> Result<(), RenderError> {
        self.quads.update(&list.quads, uploader)?;
        self.placements.update(&list.placements, uploader)?;
        self.update_bitmaps(list, uploader);
        let styled = if list.elements_with_paths > 0 { PipelineKind::Paths } else { PipelineKind::Styled };
        self.styled = (!list.effects.is_empty()).then_some(styled);
        if self.styled.is_some() {
            self.update_tables(list, uploader)?;
        }
        let is_general = list.costly_boxes > 0 || list.batches.iter().any(|batch| batch.texture.is_some());
        self.unstyled = if is_general { PipelineKind::General } else { PipelineKind::Simple };
        // WebGPU says that it has refused a shader some frames later.
        if self.shaders != list.shaders || cfg!(target_family = "wasm") {
            // All of them now, as their scene loads, and not when each is first shown.
            self.shaders.clone_from(&list.shaders);
            let refusal = |shader: &Arc<Shader>| {
                Some((shader.id.clone(), self.shared.custom_pipeline(shader, self.shared.internal_format).err()?))
            };
            self.refused_shaders = self.shaders.iter().filter_map(refusal).collect();
        }
        Ok(())
    }

    fn update_bitmaps(&mut self, list: &DrawList, uploader: &mut Uploader) {
        self.gpu_atlases.take_if(|gpu_atlases| lock(gpu_atlases).source != list.atlases);
        let mut gpu_atlases = lock(self.gpu_atlases.get_or_insert_with(|| self.shared.gpu_atlases_for(&list.atlases)));
        let atlases = list.atlases.lock();
        gpu_atlases.update(&atlases, &self.shared.layouts.standalone, uploader);
        self.atlases = [gpu_atlases.masks.view.clone(), gpu_atlases.colors.view.clone()];

        self.standalone.retain(|key, _| key.is_none());
        self.live.clear();
        self.opaque.clear();
        for key in list.batches.iter().map(|batch| batch.texture) {
            let bound = key.and_then(|key| match atlases.textures.get(&key)? {
                Texture::Pixels(_) => gpu_atlases.standalone.get(&key).map(|texture| {
                    self.opaque.extend(texture.is_opaque.then_some(key));
                    texture.group.clone()
                }),
                Texture::Host(host) => {
                    self.live.push(key);
                    lock(&self.shared.host_textures).get(&host.id).cloned()
                }
            });
            self.standalone.insert(key, bound.unwrap_or_else(|| self.shared.blank.clone()));
        }
    }

    fn update_tables(&mut self, list: &DrawList, uploader: &mut Uploader) -> Result<(), RenderError> {
        let (device, format) = (uploader.device, TextureFormat::Rgba32Uint);
        let Tables { effects, clips, group: bound } = self.tables.get_or_insert_with(|| Tables {
            effects: Table::new(device, format, 1),
            clips: Table::new(device, format, 1),
            group: None,
        });
        if effects.update(&list.effects, uploader)? | clips.update(&list.clips, uploader)? | bound.is_none() {
            let views = [&effects.view, &clips.view].map(BindingResource::TextureView);
            *bound = Some(bind_group(device, &self.shared.layouts.tables, views));
        }
        Ok(())
    }

    /// The placements, the masks and the colours.
    pub fn textures(&self) -> [&TextureView; 3] {
        [&self.placements.view, &self.atlases[0], &self.atlases[1]]
    }

    /// Sets a pipeline for quads, and the tables of effects and clips if it reads them.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, format: TextureFormat, route: Route, shader: Option<u32>) {
        let kind = match route {
            Route::Full => self.styled.unwrap_or(self.unstyled),
            Route::Unstyled => self.unstyled,
            Route::Only(kind) => PipelineKind::Specialized(kind),
        };
        let is_styled = Some(kind) == self.styled;
        let shader = shader.filter(|_| is_styled).and_then(|index| self.shaders.get(index as usize));
        let custom = shader.and_then(|shader| self.shared.custom_pipeline(shader, format).ok());
        pass.set_pipeline(&custom.unwrap_or_else(|| self.shared.pipeline(kind, format)));
        if let Some(tables) = self.tables.as_ref().filter(|_| is_styled) {
            pass.set_bind_group(2, tables.group.as_ref(), &[]);
        }
    }

    pub fn bind_quads(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
    }
}

//! The GPU's copy of one draw list.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hudlight_draw_list::{Clip, DrawList, Effect, Placement, Shader, Texture};
use wgpu::{BindGroup, BindingResource, TextureFormat, TextureView};

use crate::RenderError;
use crate::atlases::AtlasMirror;
use crate::common::{Common, lock};
use crate::descriptors::group;
use crate::mirror::{QuadBuffer, Table, Uploader};
use crate::programs::Program;

/// What effects and clips need. It is not made until a list has one.
struct Tables {
    effects: Table<Effect>,
    clips: Table<Clip>,
    group: Option<BindGroup>,
}

pub(crate) struct Records {
    pub common: Arc<Common>,
    quads: QuadBuffer,
    placements: Table<Placement>,
    tables: Option<Tables>,
    mirror: Option<Arc<Mutex<AtlasMirror>>>,
    /// The mirror's two as they were at the last update, since a sibling may replace them before this list is drawn.
    atlases: [TextureView; 2],
    /// For each batch's texture.
    pub lone: BTreeMap<Option<u16>, BindGroup>,
    /// Those of them that the host may change at any time.
    pub live: Vec<u16>,
    shaders: Vec<Arc<Shader>>,
    /// The id of each of those that the device refused, and why.
    pub refused_shaders: Vec<(String, String)>,
    program: Program,
}

impl Records {
    pub fn new(common: Arc<Common>) -> Self {
        let placements = Table::new(&common.device, TextureFormat::Rgba32Float, 1);
        Self {
            quads: QuadBuffer::new(&common.device, 4096),
            tables: None,
            mirror: None,
            // Stand-ins until the first update.
            atlases: [(); 2].map(|()| placements.view.clone()),
            lone: BTreeMap::new(),
            live: Vec::new(),
            shaders: Vec::new(),
            refused_shaders: Vec::new(),
            program: Program::Short,
            placements,
            common,
        }
    }

    pub fn update(&mut self, list: &DrawList, uploader: &mut Uploader) -> Result<(), RenderError> {
        self.quads.update(&list.quads, uploader)?;
        self.placements.update(&list.placements, uploader)?;
        self.update_bitmaps(list, uploader);
        self.program = if !list.effects.is_empty() {
            self.update_tables(list, uploader)?;
            Program::Styled
        } else if list.costly_boxes > 0 || list.batches.iter().any(|batch| batch.texture.is_some()) {
            Program::General
        } else {
            Program::Short
        };
        if self.shaders != list.shaders {
            // All of them now, as their scene loads, and not when each is first shown.
            self.shaders.clone_from(&list.shaders);
            let refusal = |shader: &Arc<Shader>| {
                Some((shader.id.clone(), self.common.custom_pipeline(shader, self.common.own_format).err()?))
            };
            self.refused_shaders = self.shaders.iter().filter_map(refusal).collect();
        }
        Ok(())
    }

    fn update_bitmaps(&mut self, list: &DrawList, uploader: &mut Uploader) {
        self.mirror.take_if(|mirror| lock(mirror).of != list.atlases);
        let mut mirror = lock(self.mirror.get_or_insert_with(|| self.common.mirror_of(&list.atlases)));
        let atlases = list.atlases.lock();
        mirror.update(&atlases, &self.common.layouts.lone, uploader);
        self.atlases = [mirror.masks.view.clone(), mirror.colors.view.clone()];

        self.lone.retain(|key, _| key.is_none());
        self.live.clear();
        for key in list.batches.iter().map(|batch| batch.texture) {
            let bound = key.and_then(|key| match atlases.textures.get(&key)? {
                Texture::Pixels(_) => mirror.lone.get(&key).map(|(_, group)| group.clone()),
                Texture::Host(host) => {
                    self.live.push(key);
                    lock(&self.common.hosts).get(&host.id).cloned()
                }
            });
            self.lone.insert(key, bound.unwrap_or_else(|| self.common.blank.clone()));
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
            *bound = Some(group(device, &self.common.layouts.tables, views));
        }
        Ok(())
    }

    /// The placements, the masks and the colours.
    pub fn textures(&self) -> [&TextureView; 3] {
        [&self.placements.view, &self.atlases[0], &self.atlases[1]]
    }

    /// Sets the pipeline for quads, and all that it reads but the view and the lone texture.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, format: TextureFormat, shader: Option<u32>) {
        let shader = shader.and_then(|index| self.shaders.get(index as usize));
        let custom = shader.and_then(|shader| self.common.custom_pipeline(shader, format).ok());
        pass.set_pipeline(&custom.unwrap_or_else(|| self.common.pipeline(self.program, format)));
        if let Some(tables) = self.tables.as_ref().filter(|_| self.program == Program::Styled) {
            pass.set_bind_group(2, tables.group.as_ref(), &[]);
        }
        pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
    }
}

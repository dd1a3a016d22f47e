//! A scene's sprites and shapes as one mesh in the world, from the farthest to the nearest.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4, Vec4Swizzles};
use hudlight_engine::{CameraView, Color, Figure, Severity, Sprite, SpriteImage, Ui};
use wgpu::{Device, Queue, TextureView};

use super::tessellation::{MAX_VERTICES, ShapeCache};
use super::textures::{ImageUse, SpriteTextures};
use super::{order, tessellation};

/// How many textures one draw call binds. It must match `world.wgsl`.
pub const TEXTURES_PER_DRAW: usize = 8;
/// The flag in a vertex's `sampling` that turns filtering off.
const NEAREST: u32 = 16;

/// One vertex, as `world.wgsl` reads it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    uv: [f32; 2],
    bounds: [u16; 4],
    color: [u8; 4],
    sampling: u32,
}

impl Vertex {
    pub fn plain(position: Vec3, color: Color, opacity: f32) -> Self {
        let color =
            (Vec4::new(color.r, color.g, color.b, opacity) * 255.0 + 0.5).to_array().map(|channel| channel as u8);
        Self { position: position.into(), color, ..Self::default() }
    }
}

/// One draw call.
pub struct Draw {
    pub indices: Range<u32>,
    /// Where its textures start among all the figures'.
    first_texture: usize,
}

pub struct WorldMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub draws: Vec<Draw>,
    /// Whether any figure is tilted, so that drawing from far to near needs a depth test too.
    pub has_tilted: bool,
    shapes: ShapeCache,
    images: SpriteTextures,
    /// What the draws sample, in order, and the texture for each.
    image_uses: Vec<ImageUse>,
    textures: Vec<TextureView>,
    /// The figures' revision, and as much of the camera as their order and their detail depend on.
    cache_key: Option<(u64, Vec4, f32)>,
}

impl WorldMesh {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        Self {
            vertices: Vec::new(),
            indices: Vec::new(),
            draws: Vec::new(),
            has_tilted: false,
            shapes: ShapeCache::default(),
            images: SpriteTextures::new(device, queue),
            image_uses: Vec::new(),
            textures: Vec::new(),
            cache_key: None,
        }
    }

    pub fn textures(&self, draw: &Draw) -> [&TextureView; TEXTURES_PER_DRAW] {
        std::array::from_fn(|slot| self.textures.get(draw.first_texture + slot).unwrap_or(&self.images.blank))
    }

    /// Rebuilds the mesh if it is out of date, and returns whether it did. It stays valid for an orthographic camera that only moves.
    pub fn update(&mut self, ui: &mut Ui, camera: &CameraView) -> bool {
        let (forward, divisor) = (camera.depth().xyz(), camera.view_projection.row(3));
        let zoom =
            camera.view_projection.row(0).xyz().reject_from(forward).length() * camera.size.x / 2.0 * ui.view().dpr;
        let cache_key = Some((ui.figure_revision(), forward.extend(divisor.w), next_power_of_two(zoom)));
        if std::mem::replace(&mut self.cache_key, cache_key) == cache_key {
            return false;
        }
        self.vertices.clear();
        self.indices.clear();
        self.image_uses.clear();
        self.draws = vec![Draw { indices: 0..0, first_texture: 0 }];

        let mut figures: Vec<_> = ui.figures().filter(|figure| figure.matrix.is_finite()).collect();
        self.has_tilted = order::sort(&mut figures, forward);
        // Pixels to the unit, at a point of a figure's own space.
        let density = |figure: &Figure, point: Vec2| {
            let axes = figure.matrix.matrix3;
            let distance = divisor.dot(Vec3::from(to_world(&figure.matrix, point)).extend(1.0));
            next_power_of_two(zoom) * axes.x_axis.length().max(axes.y_axis.length()) / distance
        };

        let (shapes, entities): (Vec<_>, Vec<_>) = figures
            .iter()
            .filter_map(|figure| {
                Some(((figure.shape?, next_power_of_two(density(figure, Vec2::ZERO).abs())), figure.entity))
            })
            .unzip();
        let mut errors = Vec::new();
        let meshes = self.shapes.meshes(&shapes).unwrap_or_else(|index| {
            let error = format!("with it, the shapes come to over {MAX_VERTICES} vertices, so none is drawn");
            errors.push((entities[index], error));
            Vec::new()
        });
        for (mesh, entity) in meshes.iter().zip(entities) {
            errors.extend(mesh.triangles.as_ref().err().map(|error| (entity, error.clone())));
        }

        let mut meshes = meshes.iter();
        for figure in &figures {
            if let Some(shape) = figure.shape
                && let Some(Ok([fill, stroke])) = meshes.next().map(|mesh| &mesh.triangles)
            {
                self.add(&figure.matrix, fill, shape.fill, shape.fill_opacity);
                self.add(&figure.matrix, stroke, shape.stroke, shape.stroke_opacity);
            }
            if let Some((sprite, image)) = figure.sprite {
                self.add_sprite(&figure.matrix, sprite, image, |point| density(figure, point));
            }
        }
        self.end_draw();
        self.shapes.evict_unused();
        self.textures = self.images.textures(ui, &self.image_uses);
        for (entity, error) in errors {
            ui.report(ui.problem(Severity::Error, Some(entity), error));
        }
        true
    }

    fn add(&mut self, matrix: &Affine3A, triangles: &tessellation::Triangles, color: Color, opacity: f32) {
        if opacity > 0.0 {
            let (first, vertex) = (self.vertices.len() as u32, Vertex::plain(Vec3::ZERO, color, opacity));
            self.indices.extend(triangles.indices.iter().map(|index| first + index));
            self.vertices
                .extend(triangles.vertices.iter().map(|point| Vertex { position: to_world(matrix, *point), ..vertex }));
        }
    }

    fn add_sprite(&mut self, matrix: &Affine3A, sprite: &Sprite, image: SpriteImage, density: impl Fn(Vec2) -> f32) {
        /// In source pixels. A bitmap no larger than this is kept whole, whatever its size on screen.
        const SMALL_SIDE: f32 = 128.0;
        let (edges, part) = (image.edges(sprite), image.part(sprite));
        let corners = |edges: Vec4| [edges.xy(), edges.zy(), edges.xw(), edges.zw()];
        let stretch = || ((edges.zw() - edges.xy()).abs() / (part.zw() - part.xy())).max_element();
        let scale = if image.is_vector() {
            next_power_of_two(density(Vec2::ZERO).abs() * stretch())
        } else if image.size().max_element() <= SMALL_SIDE {
            1.0
        } else {
            // Pixel art keeps its own texels until there are several to a pixel.
            let stretch = stretch() * if sprite.nearest { 4.0 } else { 1.0 };
            // The nearest corner decides. One that reaches behind the camera can be seen from as near as can be.
            let densities = corners(edges).map(density);
            let (min, max) = (Vec4::from(densities).min_element(), Vec4::from(densities).max_element());
            if min < 0.0 && max > 0.0 { 1.0 } else { (max.max(-min) * stretch).min(1.0) }
        };
        let slot = self.slot(sprite, image, scale);

        let part = part / Vec4::from((image.size(), image.size()));
        let vertex = Vertex {
            bounds: (part * 65_535.0 + 0.5).to_array().map(|edge| edge as u16),
            sampling: slot as u32 + 1 + NEAREST * u32::from(sprite.nearest),
            ..Vertex::plain(Vec3::ZERO, sprite.tint, sprite.opacity)
        };
        let first = self.vertices.len() as u32;
        self.indices.extend([0, 1, 2, 2, 1, 3].map(|index| first + index));
        let corners = corners(edges).into_iter().zip(corners(part));
        self.vertices.extend(corners.map(|(point, uv)| Vertex {
            position: to_world(matrix, point),
            uv: uv.into(),
            ..vertex
        }));
    }

    /// Where an image is among the textures of the last draw. If that draw has no room, a new draw is started.
    fn slot(&mut self, sprite: &Sprite, image: SpriteImage, scale: f32) -> usize {
        let first = self.draws.last().map_or(0, |draw| draw.first_texture);
        let uses = &mut self.image_uses[first..];
        let is_same = |known: &ImageUse| known.picture == image.id() && (!known.is_vector || known.scale == scale);
        if let Some(slot) = uses.iter().position(is_same) {
            uses[slot].scale = uses[slot].scale.max(scale);
            return slot;
        }
        let slot = uses.len() % TEXTURES_PER_DRAW;
        if uses.len() == TEXTURES_PER_DRAW {
            self.end_draw();
            self.draws.push(Draw { indices: self.indices.len() as u32..0, first_texture: self.image_uses.len() });
        }
        self.image_uses.push(ImageUse {
            id: sprite.image.clone(),
            picture: image.id(),
            is_vector: image.is_vector(),
            scale,
        });
        slot
    }

    fn end_draw(&mut self) {
        if let Some(draw) = self.draws.last_mut() {
            draw.indices.end = self.indices.len() as u32;
        }
    }
}

fn to_world(matrix: &Affine3A, point: Vec2) -> [f32; 3] {
    (matrix.matrix3.x_axis * point.x + matrix.matrix3.y_axis * point.y + matrix.translation).into()
}

/// The next power of two, so that zooming makes new triangles and textures only now and then.
fn next_power_of_two(density: f32) -> f32 {
    const MANTISSA: u32 = (1 << 23) - 1;
    // Float error must not tip a whole number over.
    f32::from_bits(
        (if density.is_nan() { 1.0 } else { (density * 0.999).clamp(1e-6, 1e6) }.to_bits() + MANTISSA) & !MANTISSA,
    )
}

#[cfg(test)]
mod tests {
    use super::next_power_of_two;

    #[test]
    fn a_density_rounds_up_to_a_power_of_two() {
        assert_eq!([0.3, 1.0, 1.5, 4.0, 5.0].map(next_power_of_two), [0.5, 1.0, 2.0, 4.0, 8.0]);
    }

    #[test]
    fn float_error_does_not_double_a_density() {
        assert_eq!(next_power_of_two(2.0001), 2.0);
    }

    #[test]
    fn any_density_gives_a_usable_scale() {
        for density in [f32::NAN, f32::INFINITY, 0.0, -1.0] {
            let scale = next_power_of_two(density);
            assert!(scale.is_normal(), "{density} gave {scale}");
            assert!(scale > 0.0, "{density} gave {scale}");
        }
    }
}

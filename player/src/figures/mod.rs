//! The 2D route: a scene's sprites and shapes as one mesh in the world, from the farthest to the nearest.

mod images;
mod order;
mod shapes;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4, Vec4Swizzles};
use hudlight_engine::{CameraView, Color, Figure, Severity, Sprite, SpriteImage, Ui};
use hudlight_render::Gpu;
use images::{ImageUse, Images};
use shapes::{MAX_VERTICES, Shapes};
use wgpu::TextureView;

/// As in `figures.wgsl`.
pub const TEXTURES_PER_DRAW: usize = 8;
const NEAREST: u32 = 16;

/// See `figures.wgsl`.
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

pub struct Draw {
    pub indices: Range<u32>,
    /// Where its textures start among all the figures'.
    first_texture: usize,
}

pub struct Figures {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub draws: Vec<Draw>,
    /// Whether their order alone may not be enough.
    pub has_tilted: bool,
    shapes: Shapes,
    images: Images,
    /// What the draws sample, in order, and the texture for each.
    image_uses: Vec<ImageUse>,
    textures: Vec<TextureView>,
    /// The figures' revision, and as much of the camera as their order and their detail depend on.
    made_for: Option<(u64, Vec4, f32)>,
}

impl Figures {
    pub fn new(gpu: &Gpu) -> Self {
        let (vertices, indices, draws, shapes, image_uses, textures) = Default::default();
        let images = Images::new(gpu);
        Self { vertices, indices, draws, shapes, has_tilted: false, images, image_uses, textures, made_for: None }
    }

    pub fn textures(&self, draw: &Draw) -> [&TextureView; TEXTURES_PER_DRAW] {
        std::array::from_fn(|slot| self.textures.get(draw.first_texture + slot).unwrap_or(&self.images.blank))
    }

    /// Returns whether the mesh has changed. It does not for an orthographic camera that only moves.
    pub fn update(&mut self, ui: &mut Ui, camera: &CameraView) -> bool {
        let (forward, divisor) = (camera.depth().xyz(), camera.view_projection.row(3));
        let zoom =
            camera.view_projection.row(0).xyz().reject_from(forward).length() * camera.size.x / 2.0 * ui.view().dpr;
        let made_for = Some((ui.figure_revision(), forward.extend(divisor.w), stepped(zoom)));
        if std::mem::replace(&mut self.made_for, made_for) == made_for {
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
            let distance = divisor.dot(Vec3::from(place(&figure.matrix, point)).extend(1.0));
            stepped(zoom) * axes.x_axis.length().max(axes.y_axis.length()) / distance
        };

        let (shapes, entities): (Vec<_>, Vec<_>) = figures
            .iter()
            .filter_map(|figure| Some(((figure.shape?, stepped(density(figure, Vec2::ZERO).abs())), figure.entity)))
            .unzip();
        let mut faults = Vec::new();
        let meshes = self.shapes.meshes(&shapes).unwrap_or_else(|index| {
            let fault = format!("with it, the shapes come to over {MAX_VERTICES} vertices, so none is drawn");
            faults.push((entities[index], fault));
            Vec::new()
        });
        for (mesh, entity) in meshes.iter().zip(entities) {
            faults.extend(mesh.triangles.as_ref().err().map(|fault| (entity, fault.clone())));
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
        self.shapes.sweep();
        self.textures = self.images.textures(ui, &self.image_uses);
        for (entity, fault) in faults {
            ui.report(ui.problem(Severity::Error, Some(entity), fault));
        }
        true
    }

    fn add(&mut self, matrix: &Affine3A, triangles: &shapes::Triangles, color: Color, opacity: f32) {
        if opacity > 0.0 {
            let (first, vertex) = (self.vertices.len() as u32, Vertex::plain(Vec3::ZERO, color, opacity));
            self.indices.extend(triangles.indices.iter().map(|index| first + index));
            self.vertices
                .extend(triangles.vertices.iter().map(|point| Vertex { position: place(matrix, *point), ..vertex }));
        }
    }

    fn add_sprite(&mut self, matrix: &Affine3A, sprite: &Sprite, image: SpriteImage, density: impl Fn(Vec2) -> f32) {
        /// In source pixels. A bitmap no larger than this is kept whole, whatever its size on screen.
        const SMALL_SIDE: f32 = 128.0;
        let (edges, part) = (image.edges(sprite), image.part(sprite));
        let corners = |edges: Vec4| [edges.xy(), edges.zy(), edges.xw(), edges.zw()];
        let stretch = || ((edges.zw() - edges.xy()).abs() / (part.zw() - part.xy())).max_element();
        let scale = if image.is_vector() {
            stepped(density(Vec2::ZERO).abs() * stretch())
        } else if image.size().max_element() <= SMALL_SIDE {
            1.0
        } else {
            // Pixel art keeps its own texels until there are several to a pixel.
            let stretch = stretch() * if sprite.nearest { 4.0 } else { 1.0 };
            // The nearest corner decides. One that reaches behind the camera can be seen from as near as can be.
            let densities = corners(edges).map(density);
            let (least, most) = (Vec4::from(densities).min_element(), Vec4::from(densities).max_element());
            if least < 0.0 && most > 0.0 { 1.0 } else { (most.max(-least) * stretch).min(1.0) }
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
            position: place(matrix, point),
            uv: uv.into(),
            ..vertex
        }));
    }

    /// Where an image is among the textures of the last draw. If that has no room, it starts another.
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
        self.draws.last_mut().into_iter().for_each(|draw| draw.indices.end = self.indices.len() as u32);
    }
}

fn place(matrix: &Affine3A, point: Vec2) -> [f32; 3] {
    (matrix.matrix3.x_axis * point.x + matrix.matrix3.y_axis * point.y + matrix.translation).into()
}

/// The next power of two, so that zooming makes new triangles and textures only now and then.
fn stepped(density: f32) -> f32 {
    const MANTISSA: u32 = (1 << 23) - 1;
    // Float error must not tip a whole number over.
    f32::from_bits(
        (if density.is_nan() { 1.0 } else { (density * 0.999).clamp(1e-6, 1e6) }.to_bits() + MANTISSA) & !MANTISSA,
    )
}

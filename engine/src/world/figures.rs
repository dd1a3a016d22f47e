//! The sprites and shapes of the 2D route, for a scene pass to draw.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_core::UiError;
use hudlight_core::component::{ComponentMask, RawJson};
use hudlight_core::model::{Shape2D, Sprite};
use hudlight_core::view::Ray;
use hudlight_draw_list::Pixels;
use kurbo::{ParamCurveNearest, Shape};
use legion::Entity;

use super::WorldQuery;
use crate::images::{Content, Demand, Images, Picture};
use crate::tree::Slot;

/// An entity with something to draw in the world. Its shape goes under its sprite.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// The entity that has the sprite or the shape.
    pub entity: Entity,
    /// From its space to the world.
    pub matrix: Affine3A,
    /// If it has one that is visible.
    pub shape: Option<&'a Shape2D>,
    /// If it has one that is visible, and whose image is there.
    pub sprite: Option<(&'a Sprite, SpriteImage<'a>)>,
}

/// A decoded image, such as a [`Sprite`]'s.
#[derive(Clone, Copy)]
pub struct SpriteImage<'a>(&'a Picture);

impl std::fmt::Debug for SpriteImage<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("SpriteImage").field("size", &self.0.size).finish_non_exhaustive()
    }
}

impl SpriteImage<'_> {
    /// No other picture has it.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// In source pixels.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// Whether it is an SVG, and so is drawn at the scale that is asked for.
    pub fn is_vector(&self) -> bool {
        self.0.is_vector()
    }

    /// Its first frame at its full size, or an SVG with `scale` texels to each source pixel. It may decode the file again,
    /// so keep the result. [`Ui::sprite_pixels`](crate::Ui::sprite_pixels) animates, and takes only the memory that is needed.
    pub fn pixels(&self, scale: f32) -> Option<Arc<Pixels>> {
        let whole = (Vec2::ZERO, self.size()).into();
        let size = if self.is_vector() { self.0.bitmap_size(whole, self.size() * scale) } else { UVec2::MAX };
        self.0.source(0, 0, true)?.bitmap(whole, size)
    }

    /// Its first frame, with at least `scale` texels to each source pixel if it has that many, and under twice that
    /// on one axis.
    pub fn thumbnail(&self, scale: f32) -> Option<Arc<Pixels>> {
        let whole = (Vec2::ZERO, self.size()).into();
        let size = self.0.bitmap_size(whole, self.size() * scale);
        self.0.source(0, self.0.source_level(whole, size), true)?.bitmap(whole, size)
    }

    /// The part of it that `sprite` shows, as left, top, right and bottom in source pixels.
    pub fn part(&self, sprite: &Sprite) -> Vec4 {
        let whole = Vec4::from((Vec2::ZERO, self.size()));
        sprite.region.map_or(whole, |[x, y, w, h]| Vec4::new(x, y, x + w, y + h).min(whole.zwzw()))
    }

    /// The left, top, right and bottom of `sprite` in its own space, where the top is the greater.
    pub fn edges(&self, sprite: &Sprite) -> Vec4 {
        let part = self.part(sprite);
        let size = sprite.size.map_or(part.zw() - part.xy(), Vec2::from);
        let min = -Vec2::from(sprite.pivot) * size;
        Vec4::new(min.x, min.y + size.y, min.x + size.x, min.y)
    }

    /// The source pixel that `sprite` shows at `point` of its own space.
    fn texel_at(&self, sprite: &Sprite, point: Vec2) -> Option<Vec2> {
        let (edges, part) = (self.edges(sprite), self.part(sprite));
        let share = (point - edges.xy()) / (edges.zw() - edges.xy());
        let is_inside = share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all();
        is_inside.then(|| (part.xy() + share * (part.zw() - part.xy())).floor().min(self.size() - 1.0).max(Vec2::ZERO))
    }
}

/// The greatest opacity of what `shape` draws at `point`.
fn opacity_at(shape: &Shape2D, point: Vec2) -> f32 {
    let (Ok(outline), point) = (shape.outline(), kurbo::Point::new(point.x.into(), point.y.into())) else { return 0.0 };
    let reach = f64::from(shape.stroke_width) / 2.0;
    let is_stroked = outline.segments().any(|segment| segment.nearest(point, 1e-3).distance_sq < reach * reach);
    // A fill closes every loop.
    let mut closed = kurbo::BezPath::new();
    for element in outline.iter().chain([kurbo::PathEl::MoveTo(point)]) {
        if matches!(element, kurbo::PathEl::MoveTo(_)) && !closed.elements().is_empty() {
            closed.close_path();
        }
        closed.push(element);
    }
    let winding = closed.winding(point);
    let is_filled = if shape.even_odd { winding % 2 != 0 } else { winding != 0 };
    (shape.fill_opacity * f32::from(is_filled)).max(shape.stroke_opacity * f32::from(is_stroked))
}

impl<'a> WorldQuery<'a> {
    /// Whether any entity has a [`Sprite`] or a [`Shape2D`].
    pub fn has_figures(&self) -> bool {
        self.tree.with::<Sprite>().any(|(_, it)| !RawJson::is_inert(it))
            || self.tree.with::<Shape2D>().any(|(_, it)| !RawJson::is_inert(it))
    }

    /// Starts the animations of the sprites that are showing, as drawing them would.
    pub fn start_sprites(self) {
        self.decode_sprites();
        for (sprite, _) in self.figures().filter_map(|figure| figure.sprite) {
            if let Some(image) = self.images.get(&sprite.image) {
                image.started.get_or_init(|| self.clock);
            }
        }
    }

    /// Decodes the images that sprites name, and returns what is wrong with any.
    pub fn decode_sprites(&self) -> Vec<(Slot, String)> {
        // How large each is drawn is not yet known. Past this many bytes, they are decoded again once it is.
        let mut room = Images::SPARE_BYTES;
        let mut faults = Vec::new();
        for (slot, sprite) in self.tree.with::<Sprite>() {
            let image = self.images.get(&sprite.image);
            match image.map(|image| (image, image.picture())) {
                Some((_, Some(Ok(picture)))) if !matches!(picture.content, Content::Host(_)) => continue,
                Some((image, None)) if room > 0 => {
                    image.decode_for(self.fonts, Demand::FULL_SIZE);
                    room = room.saturating_sub(image.decoded_bytes());
                }
                _ => {}
            }
            faults.extend(self.sprite_image(sprite).err().map(|fault| (slot, fault)));
        }
        faults
    }

    /// Whether `sprite` is at least half opaque at `point` of its own space, in the frame and mip level that are drawn.
    fn sprite_covers(&self, sprite: &Sprite, image: SpriteImage, point: Vec2) -> bool {
        let Some(corner) = image.texel_at(sprite, point) else { return false };
        let lease = self.images.sprite_leases.get(&sprite.image);
        let started = self.images.get(&sprite.image).and_then(|image| image.started.get());
        let (frame, _) = image.0.frame_at(self.clock.saturating_sub(started.copied().unwrap_or(self.clock)));
        let source = image.0.source(frame, lease.map_or(0, |lease| lease.level()), lease.is_none());
        let texel = source.and_then(|source| source.bitmap((corner, corner + 1.0).into(), UVec2::ONE));
        texel.is_some_and(|texel| texel.data.get(3) >= Some(&128))
    }

    pub fn sprite_image(&self, sprite: &Sprite) -> Result<Option<SpriteImage<'a>>, String> {
        if sprite.image.is_empty() {
            return Ok(None);
        }
        self.image(&sprite.image).map(Some).map_err(|fault| fault.to_string())
    }

    /// The UI image or texture with this id. It waits for it to be decoded.
    pub fn image(&self, id: &str) -> Result<SpriteImage<'a>, UiError> {
        let image = self.images.get(id).ok_or_else(|| UiError::Image(self.images.unknown(id)))?;
        match image.decode(self.fonts) {
            Ok(Picture { content: Content::Host(_), .. }) => {
                Err(UiError::Image(format!("a Sprite cannot show {id:?}, which is the host's own texture")))
            }
            Ok(picture) => Ok(SpriteImage(picture)),
            Err(fault) => Err(UiError::Image(fault.clone())),
        }
    }

    /// In scene order. Those that are hidden, or on a hidden screen, are left out.
    pub fn figures(self) -> impl Iterator<Item = Figure<'a>> {
        let Self { tree, layout, space, .. } = self;
        let slots = tree.links().subtree(Slot::ROOT).take(if self.has_figures() { usize::MAX } else { 0 });
        let is_drawn = move |slot: &Slot| {
            let links = &tree.links()[*slot];
            links.mask.intersects(ComponentMask::FIGURE)
                && (links.screen.is_none() || layout.screens().state(links.screen).showing)
        };
        slots.filter(is_drawn).filter_map(move |slot| {
            let pose = Some(space.pose(tree, slot)).filter(|pose| !pose.is_hidden)?;
            let sprite = tree.get::<Sprite>(slot).filter(|sprite| sprite.visible);
            let figure = Figure {
                entity: tree.entity(slot)?,
                matrix: pose.matrix,
                shape: tree.get::<Shape2D>(slot).filter(|shape| shape.visible && !RawJson::is_inert(*shape)),
                sprite: sprite.and_then(|sprite| Some((sprite, self.sprite_image(sprite).ok()??))),
            };
            (figure.shape.is_some() || figure.sprite.is_some()).then_some(figure)
        })
    }

    /// The nearest that has at least this opacity where `ray` meets it, and how far along that is.
    pub fn figure_along(&self, ray: Ray, opacity: f32) -> Option<(Entity, f32)> {
        let hits = self.figures().filter_map(|figure| {
            let (distance, point) = ray.meet(&figure.matrix)?;
            let is_hit = figure
                .sprite
                .is_some_and(|(sprite, image)| sprite.opacity >= opacity && self.sprite_covers(sprite, image, point))
                || figure.shape.is_some_and(|shape| may_reach(shape, point) && opacity_at(shape, point) >= opacity);
            is_hit.then_some((figure.entity, distance))
        });
        // Of those in one plane, the last is drawn on top.
        hits.reduce(|top, next| if next.1 <= top.1 * (1.0 + 1e-6) { next } else { top })
    }
}

fn may_reach(shape: &Shape2D, point: Vec2) -> bool {
    !shape.path.is_empty() || (point.abs() * 2.0).cmple(Vec2::from(shape.size) + shape.stroke_width).all()
}

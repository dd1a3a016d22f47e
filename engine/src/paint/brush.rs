//! Writes the quads of one element's fill or sprite.

use glam::{Vec2, Vec4, Vec4Swizzles};
use hudlight_core::model::Color;
use hudlight_draw_list::{DrawList, Effect, Mapping, Quad, Shape};

use super::box_decoration::BoxDecoration;
use super::effects::Effects;
use super::glyph_queue::GlyphQueue;
use super::images::nearest_coverage;
use super::raster_cache::{RasterCache, Stored};
use super::sprite;
use crate::images::{Content, Picture};
use crate::layout::{Background, Shadow};
use crate::text::Fonts;

/// How an element's space is magnified and turned on screen: all that its bitmaps depend on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Zoom {
    pub scale: Vec2,
    pub is_upright: bool,
}

impl Zoom {
    #[inline]
    pub fn of(axes: glam::Mat2) -> Self {
        let diagonal = Vec2::new(axes.x_axis.x, axes.y_axis.y);
        if axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0 && diagonal.min_element() > 0.0 {
            return Self { scale: diagonal, is_upright: true };
        }
        // Rounded, so that float error in a spinning element's axes does not look like a change of size.
        let scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        Self { scale: (scale * 1024.0).round() / 1024.0, is_upright: false }
    }
}

pub(super) struct Brush<'a> {
    pub quads: &'a mut Vec<Quad>,
    pub list: &'a mut DrawList,
    pub raster_cache: &'a mut RasterCache,
    pub effects: &'a mut Effects,
    pub glyphs: &'a mut GlyphQueue,
    pub fonts: &'a mut Fonts,
    pub placement: u32,
    pub zoom: Zoom,
    pub brightness: f32,
    /// Whether a user's shader colours the fill or sprite, or else the letters.
    pub is_shaded: bool,
}

/// A frame of a picture, fitted to an element.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'a> {
    pub picture: &'a Picture,
    pub frame: u32,
    pub shape: sprite::Shape,
    /// The size on screen and the shape that its bitmaps are made for, which lag behind while it is being resized.
    pub made_for: (Vec2, sprite::Shape),
    /// For what an SVG draws in `currentColor`.
    pub current_color: Color,
}

/// A rounded box in which a quad would draw nothing that can be seen.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// The element's.
    pub size: Vec2,
    /// The largest of the element's corners.
    pub radius: f32,
    /// How far inside the element's edges it is.
    pub inset: f32,
}

impl Brush<'_> {
    #[inline]
    pub fn rgba(&self, color: Color, opacity: f32) -> [u8; 4] {
        let channels = Vec4::new(color.r, color.g, color.b, 0.0) * self.brightness + Vec4::W * opacity;
        (channels * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    }

    #[inline]
    pub fn fill(&mut self, background: &Background, size: Vec2, radius: f32) {
        let color = self.rgba(background.color, background.opacity);
        if let Some(shadow) = &background.shadow {
            let (shadow, is_opaque) = (self.box_shadow(shadow, radius), color[3] == u8::MAX);
            self.push_hollow(shadow, is_opaque.then_some(Hole { size, radius, inset: 0.0 }));
        }
        self.quads.push(Quad::rounded_box(self.placement, radius, 0.0, 0.0, color));
    }

    /// Adds a quad of one colour. A `hole` that is large enough is left out of it, and so costs no fragments.
    pub fn push_hollow(&mut self, quad: Quad, hole: Option<Hole>) {
        /// How many pixels a hole must have to pay for three more quads.
        const MIN_PIXELS: f32 = 2048.0;
        let scale = self.zoom.scale;
        let depth = hole.filter(|_| self.zoom.is_upright).and_then(|Hole { size, radius, inset }| {
            // A corner's arc crosses the diagonal 0.293 of its radius in, and is faded for less than a pixel more.
            let depth = (inset + 0.3 * radius + 1.0 / scale.min_element()).ceil();
            let pixels = ((size - 2.0 * depth).max(Vec2::ZERO) * scale).element_product();
            u16::try_from(depth as u32).ok().filter(|_| pixels >= MIN_PIXELS)
        });
        match depth {
            Some(depth) => self.quads.extend(quad.hollow(depth)),
            None => self.quads.push(quad),
        }
    }

    /// Hands the quads from `first` on to the shader, if there is one and it has no others yet.
    #[inline]
    pub fn shade_from(&mut self, first: usize) {
        if std::mem::take(&mut self.is_shaded) {
            for quad in &mut self.quads[first..] {
                *quad = quad.shaded();
            }
        }
    }

    pub fn box_shadow(&self, shadow: &Shadow, radius: f32) -> Quad {
        // Narrower than this, a blur would be sharper than anti-aliasing.
        let sigma = if shadow.sigma * self.zoom.scale.max_element() < 0.3 { 0.0 } else { shadow.sigma };
        Quad::rounded_box(self.placement, radius, shadow.drop, sigma, self.rgba(shadow.color, shadow.opacity))
    }

    #[inline]
    pub fn sprite(&mut self, background: &Background, sprite: &Sprite, decoration: Option<&BoxDecoration>) {
        if let Some(shadow) = &background.shadow {
            self.sprite_shadow(shadow, sprite);
        }
        let color = self.rgba(background.color, background.opacity);
        let Some(decoration) = decoration else { return self.layers(sprite, color, None) };
        let mut first = 0;
        for (effect, color) in
            decoration.track_and_fill(sprite.shape.size).into_iter().zip([self.track_color(decoration), color])
        {
            first = self.quads.len();
            effect.inspect(|effect| self.layers(sprite, color, Some(effect)));
        }
        self.shade_from(first);
    }

    #[inline]
    fn layers(&mut self, sprite: &Sprite, color: [u8; 4], effect: Option<&Effect>) {
        self.pieces(sprite, color, effect);
        if let Some(frame) = sprite.picture.current_color_frame() {
            let Color { r, g, b } = sprite.current_color;
            let tinted = Vec4::from(color.map(f32::from)) * Vec4::new(r, g, b, 1.0) + 0.5;
            self.pieces(&Sprite { frame, ..*sprite }, tinted.to_array().map(|channel| channel as u8), effect);
        }
    }

    #[cfg(not(feature = "paths"))]
    pub fn paths(
        &mut self,
        tree: &crate::tree::Tree,
        _: &crate::layout::Layout,
        slot: crate::tree::Slot,
    ) -> Result<(), String> {
        let has_any = tree.widget_style(slot).is_some_and(|style| !style.paths.is_empty());
        if has_any { Err("a path needs hudlight-engine's `paths` feature".into()) } else { Ok(()) }
    }

    #[inline]
    fn pieces(&mut self, sprite: &Sprite, color: [u8; 4], effect: Option<&Effect>) {
        let far_edges = Vec4::from((Vec2::ZERO, sprite.shape.size));
        let (on_screen, made_shape) = &sprite.made_for;
        let made = sprite.picture.is_vector().then(|| made_shape.pieces(sprite.picture));
        for (index, piece) in
            sprite.shape.pieces(sprite.picture).iter().enumerate().filter(|(_, piece)| piece.has_area())
        {
            let covered = match made.as_ref().and_then(|made| made.get(index)) {
                Some(made) => made.size() / made.repeats * *on_screen / made_shape.size,
                None if effect.is_some_and(|effect| effect.is_nearest == 1) => {
                    nearest_coverage(piece.size() / piece.repeats * self.zoom.scale)
                }
                None => piece.size() / piece.repeats * self.zoom.scale,
            };
            let Some(Stored { region, bounds }) = self.piece(sprite.picture, sprite.frame, piece.part, covered) else {
                continue;
            };
            // The middle of a frame is often clear. A shader may colour it even so.
            if bounds == sprite::CLEAR && !self.is_shaded {
                continue;
            }
            let quad = Quad::bitmap(Shape::Sprite, self.placement, (piece.place - far_edges).into(), region, color);
            match effect {
                Some(effect) if piece.repeats != Vec2::ONE => {
                    self.push_styled(
                        quad,
                        Effect { mapping: Mapping::Tile as u32, mapping_vector: piece.repeats.into(), ..*effect },
                    );
                }
                Some(effect) if *effect != Effect::NONE || self.is_shaded => self.push_styled(quad, *effect),
                _ => self.quads.push(quad),
            }
        }
    }

    #[inline]
    pub fn piece(&mut self, picture: &Picture, frame: u32, part: Vec4, on_screen: Vec2) -> Option<Stored> {
        self.raster_cache.sprite(picture, frame, part, on_screen)
    }

    fn sprite_shadow(
        &mut self,
        shadow: &Shadow,
        &Sprite { picture, frame, shape, made_for: (on_screen, made), .. }: &Sprite,
    ) {
        // A host's texels are out of our reach.
        if matches!(picture.content, Content::Host(_)) {
            return self.quads.push(self.box_shadow(shadow, 0.0));
        }
        if let Some(Stored { region, bounds }) = self.raster_cache.sprite_shadow(picture, frame, &made, on_screen) {
            let drop = Vec2::new(0.0, shadow.drop);
            let geometry = Vec4::from((bounds.xy() * shape.size + drop, (bounds.zw() - 1.0) * shape.size + drop));
            let color = self.rgba(shadow.color, shadow.opacity);
            self.quads.push(Quad::bitmap(Shape::SpriteShadow, self.placement, geometry.into(), region, color));
        }
    }
}

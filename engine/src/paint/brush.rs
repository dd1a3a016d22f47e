//! Writes the quads of one element.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{DrawList, Quad, Shape, Source};

use super::bitmaps::{Bitmap, BitmapKey, Bitmaps, Stored};
use super::glyph::{GlyphKey, GlyphRasterizer, Placed, Strike};
use super::sprite::{self, Piece, SpriteKey};
use crate::images::{Content, Picture};
use crate::layout::{Label, units};
use crate::text::Fonts;
use crate::{Background, Color, LabelStyle, Shadow};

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
    pub bitmaps: &'a mut Bitmaps,
    pub rasterizer: &'a mut GlyphRasterizer,
    pub fonts: &'a mut Fonts,
    pub placement: u32,
    pub zoom: Zoom,
    pub brightness: f32,
}

/// A frame of a picture, fitted to an element.
pub(super) struct Sprite<'a> {
    pub picture: &'a Picture,
    pub frame: u32,
    pub shape: sprite::Shape,
    /// The size on screen and the shape that its bitmaps are made for, which lag behind while it is being resized.
    pub made_for: (Vec2, sprite::Shape),
}

impl Brush<'_> {
    #[inline]
    fn rgba(&self, color: Color, opacity: f32) -> [u8; 4] {
        let channels = Vec4::new(color.r, color.g, color.b, 0.0) * self.brightness + Vec4::W * opacity;
        (channels * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    }

    #[inline]
    pub fn fill(&mut self, background: &Background, radius: f32) {
        if let Some(shadow) = &background.shadow {
            self.box_shadow(shadow, radius);
        }
        let color = self.rgba(background.color, background.opacity);
        self.quads.push(Quad::rounded_box(self.placement, radius, 0.0, 0.0, color));
    }

    /// White inside a dark edge, so that it shows on any background. `pixel` is a CSS px at the element's UI scale.
    pub fn focus_ring(&mut self, radius: f32, pixel: f32) {
        let unit = units::round(pixel).max(1.0);
        for (gap, width, color) in [(1.0, 4.0, [16, 16, 16, 255]), (2.0, 2.0, [255; 4])] {
            self.quads.push(Quad::ring(self.placement, radius, gap * unit, width * unit, color));
        }
    }

    fn box_shadow(&mut self, shadow: &Shadow, radius: f32) {
        // Narrower than this, a blur would be sharper than anti-aliasing.
        let sigma = if shadow.sigma * self.zoom.scale.max_element() < 0.3 { 0.0 } else { shadow.sigma };
        self.quads.push(Quad::rounded_box(
            self.placement,
            radius,
            shadow.drop,
            sigma,
            self.rgba(shadow.color, shadow.opacity),
        ));
    }

    #[inline]
    pub fn sprite(&mut self, background: &Background, sprite: &Sprite) {
        if let Some(shadow) = &background.shadow {
            self.sprite_shadow(shadow, sprite);
        }
        let color = self.rgba(background.color, background.opacity);
        let far_edges = Vec4::from((Vec2::ZERO, sprite.shape.size));
        let (on_screen, made_shape) = sprite.made_for;
        let made = sprite.picture.is_vector().then(|| made_shape.pieces(sprite.picture));
        for (index, piece) in sprite.shape.pieces(sprite.picture).iter().enumerate() {
            let covered = match made.as_ref().and_then(|made| made.get(index)) {
                Some(made) => made.size() * on_screen / made_shape.size,
                None => piece.size() * self.zoom.scale,
            };
            if piece.size().min_element() > 0.0
                && let Some(Stored { region, .. }) = self.piece(sprite, piece, covered)
            {
                self.quads.push(Quad::bitmap(
                    Shape::Sprite,
                    self.placement,
                    (piece.place - far_edges).into(),
                    region,
                    color,
                ));
            }
        }
    }

    #[inline]
    fn piece(&mut self, &Sprite { picture, frame, .. }: &Sprite, piece: &Piece, on_screen: Vec2) -> Option<Stored> {
        if let Content::Host(texture) = picture.content {
            let mut whole =
                self.bitmaps.host_texture(SpriteKey::part(picture, 0, Vec4::ZERO, UVec2::ZERO), texture, self.list)?;
            whole.region.texels = piece.part.to_array().map(|edge| edge as u16);
            return Some(whole);
        }
        let size = picture.bitmap_size(piece.part, on_screen);
        let make = |_: &_| Some(Bitmap { pixels: picture.bitmap(frame, piece.part, size)?, bounds: Vec4::ZERO });
        self.bitmaps.get_or_make(BitmapKey::Sprite(SpriteKey::part(picture, frame, piece.part, size)), self.list, make)
    }

    fn sprite_shadow(
        &mut self,
        shadow: &Shadow,
        &Sprite { picture, frame, shape, made_for: (on_screen, made) }: &Sprite,
    ) {
        // A host's texels are out of our reach.
        if matches!(picture.content, Content::Host(_)) {
            return self.box_shadow(shadow, 0.0);
        }
        let size = made.shadow_size(on_screen);
        let key = BitmapKey::Sprite(SpriteKey::shadow(picture, frame, &made, size));
        if let Some(Stored { region, bounds }) =
            self.bitmaps.get_or_make(key, self.list, |_| made.shadow(picture, frame, size))
        {
            let drop = Vec2::new(0.0, shadow.drop);
            let geometry = Vec4::from((bounds.xy() * shape.size + drop, (bounds.zw() - 1.0) * shape.size + drop));
            let color = self.rgba(shadow.color, shadow.opacity);
            self.quads.push(Quad::bitmap(Shape::SpriteShadow, self.placement, geometry.into(), region, color));
        }
    }

    /// Draws `label` from bitmaps made at `em` pixels, which `is_exact` if that is its size on screen.
    #[inline]
    pub fn label(&mut self, label: &Label, style: &LabelStyle, em: Vec2, is_exact: bool) {
        let strike = Strike::new(label.glyph_size, em, self.zoom.is_upright);
        if let Some(shadow) = style.shadow.filter(|shadow| shadow.opacity > 0.0) {
            let (strike, color) =
                (strike.shadow(shadow.sigma / style.font_size), self.rgba(shadow.color, shadow.opacity));
            // Chromium puts a shadow's baseline on a whole pixel. The shader does so only for aligned bitmaps.
            let scale = self.zoom.scale.y;
            let rounds_here = self.zoom.is_upright && !strike.is_aligned();
            let drop = if rounds_here { units::round(shadow.drop * scale) / scale } else { shadow.drop };
            if strike.is_glow() {
                self.glow(label, strike, drop, color);
            } else {
                self.glyphs(label, strike, drop, [color; 2], is_exact);
            }
        }
        let colors = [style.color, Color::WHITE].map(|color| self.rgba(color, style.opacity));
        self.glyphs(label, strike, 0.0, colors, is_exact);
    }

    /// `colors` are for plain glyphs, and for those with colours of their own.
    fn glyphs(&mut self, label: &Label, strike: Strike, drop: f32, colors: [[u8; 4]; 2], is_exact: bool) {
        let shape = if is_exact && strike.is_aligned() { Shape::AlignedGlyph } else { Shape::Glyph };
        for line in &label.lines {
            label.text.for_each_glyph(line, |glyph, pen| {
                let key = BitmapKey::Glyph(GlyphKey::new(glyph.font, glyph.id, strike));
                let make = |bitmaps: &Bitmaps| {
                    self.rasterizer.rasterize(self.fonts, glyph.font, glyph.id, strike, bitmaps.glyph_allowance())
                };
                if let Some(stored) = self.bitmaps.get_or_make(key, self.list, make) {
                    let color =
                        colors[usize::from(matches!(stored.region.source, Source::ColorAtlas | Source::ColorTexture))];
                    let at = glyph.offset + Vec2::new(pen, 0.0);
                    self.push_text(
                        shape,
                        stored,
                        at * label.glyph_size + Vec2::new(line.start.x, drop),
                        label.glyph_size,
                        line.start.y,
                        color,
                    );
                }
            });
        }
    }

    fn glow(&mut self, label: &Label, strike: Strike, drop: f32, color: [u8; 4]) {
        const GLYPHS_PER_MASK: usize = 32;
        let mut placed = Vec::new();
        for line in &label.lines {
            placed.clear();
            label.text.for_each_glyph(line, |glyph, pen| {
                placed.push(Placed { font: glyph.font, id: glyph.id, at: glyph.offset + Vec2::new(pen, 0.0) })
            });
            for glyphs in placed.chunks_mut(GLYPHS_PER_MASK) {
                let at = glyphs[0].at;
                glyphs.iter_mut().for_each(|glyph| glyph.at -= at);
                let key = BitmapKey::Glyph(GlyphKey::glow(glyphs, strike));
                let stored = self
                    .bitmaps
                    .get_or_make(key, self.list, |_| self.rasterizer.rasterize_glow(self.fonts, glyphs, strike));
                if let Some(stored) = stored {
                    self.push_text(
                        Shape::Glyph,
                        stored,
                        at * label.glyph_size + Vec2::new(line.start.x, drop),
                        label.glyph_size,
                        line.start.y,
                        color,
                    );
                }
            }
        }
    }

    #[inline]
    fn push_text(
        &mut self,
        shape: Shape,
        Stored { region, bounds }: Stored,
        pen: Vec2,
        em: f32,
        baseline: f32,
        color: [u8; 4],
    ) {
        let geometry = bounds * em + Vec4::from((pen, pen));
        self.quads.push(Quad { baseline, ..Quad::bitmap(shape, self.placement, geometry.into(), region, color) });
    }
}

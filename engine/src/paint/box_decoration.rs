//! Corners, borders, gradients and progress: what is drawn through [`Effect`]s.

use std::f32::consts::TAU;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{Vec2, Vec4};
use hudlight_core::model::{FillDirection, Stop, UIBoxStyle};
use hudlight_core::widget::PartialFill;
use hudlight_draw_list::{Backdrop, Effect, Format, Mapping, Pixels, Quad, Shape};

use super::brush::{Brush, Hole};
use super::raster_cache::{Bitmap, BitmapKey};
use super::sprite::SpriteKey;
use crate::layout::{Background, StyleContext, fit_radii};
use crate::units;

/// An element's box, with the corners, border, gradient and partial fill that its components give it.
pub(super) struct BoxDecoration<'a> {
    pub size: Vec2,
    /// The corners' radii, before they are shrunk to fit the box.
    pub radii: [f32; 4],
    pub style: Option<UIBoxStyle>,
    pub progress: Option<&'a PartialFill>,
    pub is_mirrored: bool,
    pub is_nearest: bool,
    pub context: StyleContext,
}

impl BoxDecoration<'_> {
    pub fn has_own_corners(&self) -> bool {
        self.style.as_ref().is_some_and(|style| style.corners.is_some())
    }

    pub fn outline(&self) -> Effect {
        Effect { radii: fit_radii(self.radii, self.size), is_nearest: self.is_nearest.into(), ..Effect::NONE }
    }

    /// The border's width. As in CSS, it is whole pixels, so that its sides are alike.
    fn border_width(&self) -> Option<f32> {
        let style = self.style.as_ref().filter(|style| style.border_width > 0.0)?;
        Some(units::floor(self.context.pixels(style.border_width) + 1e-3).max(1.0))
    }

    /// What is more than `inset` inside the outline.
    fn hole(&self, inset: f32) -> Hole {
        Hole { size: self.size, radius: self.outline().radii.into_iter().fold(0.0, f32::max), inset }
    }

    /// The shape inside the border.
    pub fn clip(&self) -> Effect {
        let (inset, outline) = (self.border_width().unwrap_or(0.0).min(self.size.min_element() / 2.0), self.outline());
        let edges = [inset, inset, self.size.x - inset, self.size.y - inset];
        Effect { edges, radii: outline.radii.map(|radius| (radius - inset).max(0.0)), ..outline }
    }

    /// The outline of the track, and of the share that is filled. Either may be missing. `size` is that of the fill or sprite.
    pub fn track_and_fill(&self, size: Vec2) -> [Option<Effect>; 2] {
        let Some(progress) = self.progress else { return [None, Some(self.outline())] };
        let mut whole = Effect { band: self.context.pixels(progress.thickness), ..self.outline() };
        if progress.direction.is_radial() {
            whole.wedge = wedge(progress, 1.0, size);
            whole.wedge_origin = progress.origin.map(|fraction| ((fraction * 2.0 - 1.0) * f32::from(i16::MAX)) as i16);
        }
        let (fraction, mut part) = (progress.value.clamp(0.0, 1.0), whole);
        match (progress.direction, self.is_mirrored) {
            _ if fraction == 1.0 => {}
            (FillDirection::Right, false) | (FillDirection::Left, true) => part.edges[2] = fraction,
            (FillDirection::Left | FillDirection::Right, _) => part.edges[0] = 1.0 - fraction,
            (FillDirection::Down, _) => part.edges[3] = fraction,
            (FillDirection::Up, _) => part.edges[1] = 1.0 - fraction,
            (FillDirection::Clockwise | FillDirection::Counterclockwise, _) => {
                part.wedge = wedge(progress, fraction, size)
            }
        }
        [(progress.track_opacity > 0.0).then_some(whole), (fraction > 0.0).then_some(part)]
    }
}

impl Brush<'_> {
    pub fn push_styled(&mut self, quad: Quad, effect: Effect) {
        let index = self.effects.add(effect, self.list);
        self.quads.push(quad.effect(index));
    }

    pub fn track_color(&self, decoration: &BoxDecoration) -> [u8; 4] {
        decoration.progress.map_or([0; 4], |progress| self.rgba(progress.track_color, progress.track_opacity))
    }

    pub fn decorated_fill(&mut self, background: &Background, decoration: &BoxDecoration) {
        let gradient = decoration.style.as_ref().filter(|style| !style.gradient.is_empty());
        if gradient.is_none() && decoration.progress.is_none() && !decoration.has_own_corners() && !self.is_shaded {
            return self.fill(background, decoration.size, decoration.radii[0]);
        }
        if let Some(shadow) = &background.shadow {
            let is_opaque = background.opacity >= 1.0
                && decoration.progress.is_none()
                && !self.is_shaded
                && gradient.is_none_or(|style| style.gradient.iter().all(|stop| stop.opacity.unwrap_or(1.0) >= 1.0));
            let shadow = self.box_shadow(shadow, 0.0).effect(self.effects.add(decoration.outline(), self.list));
            self.push_hollow(shadow, is_opaque.then(|| decoration.hole(0.0)));
        }
        let plain = |color| Quad::rounded_box(self.placement, 0.0, 0.0, 0.0, color);
        let (mut quad, under) =
            (plain(self.rgba(background.color, background.opacity)), plain(self.track_color(decoration)));
        let [track, fill] = decoration.track_and_fill(decoration.size);
        if let Some(track) = track {
            self.push_styled(under, track);
        }
        let Some(mut fill) = fill else { return };
        if let Some(style) = gradient {
            let mut hasher = DefaultHasher::new();
            for Stop { color, at, opacity } in style.gradient.iter() {
                [Some(color.r), Some(color.g), Some(color.b), *at, *opacity]
                    .map(|it| it.map(f32::to_bits))
                    .hash(&mut hasher);
            }
            let key = BitmapKey::Sprite(SpriteKey::gradient(hasher.finish()));
            let Some(stored) = self.raster_cache.get_or_make(key, |_| Some(ramp(&style.gradient))) else {
                return;
            };
            let white = self.rgba(hudlight_core::model::Color::WHITE, background.opacity);
            quad = Quad::bitmap(Shape::Box, self.placement, [0.0; 4], stored.region, white);
            let (sine, cosine) = style.angle.to_radians().sin_cos();
            fill.mapping = if style.radial { Mapping::Radial } else { Mapping::Linear } as u32;
            fill.mapping_vector = [sine, -cosine];
        }
        self.push_styled(quad, fill);
        self.shade_from(self.quads.len() - 1);
    }

    /// Returns the blur's σ on screen, if there is one. It must come first.
    pub fn backdrop(&mut self, decoration: &BoxDecoration) -> Option<f32> {
        let sigma = decoration.context.pixels(decoration.style.as_ref()?.backdrop_blur) * self.zoom.scale.max_element();
        let edges = [0.0, 0.0, decoration.size.x, decoration.size.y];
        let quad = Quad::bitmap(Shape::Rect, self.placement, edges, Backdrop::REGION, [255; 4]);
        let effect = Effect { mapping: Mapping::View as u32, is_nearest: 0, ..decoration.outline() };
        (sigma > 0.0).then(|| self.push_styled(quad, effect)).map(|()| sigma)
    }

    pub fn border(&mut self, decoration: &BoxDecoration) {
        let Some((style, band)) =
            decoration.style.as_ref().filter(|style| style.border_opacity > 0.0).zip(decoration.border_width())
        else {
            return;
        };
        let color = self.rgba(style.border_color, style.border_opacity);
        let quad = Quad::rect(Shape::Rect, self.placement, [0.0, 0.0, decoration.size.x, decoration.size.y], color);
        let effect = self.effects.add(Effect { band, ..decoration.outline() }, self.list);
        self.push_hollow(quad.effect(effect), Some(decoration.hole(band)));
    }
}

/// Where `fraction` of a radial fill starts and how far it goes, in turns clockwise from up.
fn wedge(progress: &PartialFill, fraction: f32, size: Vec2) -> [f32; 2] {
    let sweep = fraction * progress.sweep_angle / 360.0;
    if sweep >= 1.0 {
        return Effect::NONE.wedge;
    }
    let back = if progress.direction == FillDirection::Counterclockwise { sweep } else { 0.0 };
    let start = progress.start_angle / 360.0 - back;
    if !progress.stretch_angles {
        return [start.fract(), sweep];
    }
    let origin = Vec2::from(progress.origin) * size;
    let stretched = |turns: f32| {
        let (sine, cosine) = (turns * TAU).sin_cos();
        let direction = Vec2::new(sine, -cosine);
        let reach = Vec2::select(direction.cmpgt(Vec2::ZERO), size - origin, origin).max(Vec2::ONE);
        turns + direction.angle_to(direction * reach) / TAU
    };
    [stretched(start).fract(), stretched(start + sweep) - stretched(start)]
}

/// A gradient as one row of texels.
fn ramp(stops: &[Stop]) -> Bitmap {
    const TEXELS: u32 = 512;
    let positions = stop_positions(stops);
    let premultiplied = |index: usize| {
        let Stop { color, opacity, .. } = stops[index.min(stops.len() - 1)];
        Vec4::new(color.r, color.g, color.b, 1.0) * opacity.unwrap_or(1.0)
    };
    let texel = |index: u32| {
        let at = (index as f32 + 0.5) / TEXELS as f32;
        let next = positions.partition_point(|place| *place <= at);
        let last = next.saturating_sub(1);
        let fraction = positions
            .get(next)
            .filter(|_| next > 0)
            .map_or(0.0, |end| (at - positions[last]) / (end - positions[last]));
        (premultiplied(last).lerp(premultiplied(next), fraction) * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    };
    let pixels = Pixels { format: Format::Color, size: [TEXELS, 1], data: (0..TEXELS).flat_map(texel).collect() };
    Bitmap { pixels: Arc::new(pixels), bounds: Vec4::ZERO }
}

/// The position of each stop, as in CSS: from 0 to 1 unless given, never going back, and even between those that are
/// given.
fn stop_positions(stops: &[Stop]) -> Vec<f32> {
    let mut positions = vec![stops[0].at.unwrap_or(0.0)];
    for (index, stop) in stops.iter().enumerate().skip(1) {
        if let Some(at) = stop.at.or((index + 1 == stops.len()).then_some(1.0)) {
            let (from, steps) = (positions[positions.len() - 1], index + 1 - positions.len());
            positions.extend((1..=steps).map(|step| from + (at.max(from) - from) * step as f32 / steps as f32));
        }
    }
    positions
}

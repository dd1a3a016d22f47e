//! Vector colour glyphs: `COLR` versions 0 and 1, which is what the emoji fonts of Android and Windows are.

use glam::Vec2;
use hudlight_draw_list::{Format, Pixels};
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::cpal::ColorRecord;
use skrifa::raw::types::BoundingBox;
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};
use tiny_skia::{
    self as skia, BlendMode, Color, FillRule, GradientStop, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Point,
    Shader, SpreadMode, Transform,
};

use super::glyph::Drawn;
use crate::text::Font;

pub(super) fn draw(font: &Font, id: u16, texels_per_em: Vec2) -> Option<Drawn> {
    let file = font.tables()?;
    let glyph = file.color_glyphs().get(id.into())?;
    let coords: Vec<_> = font.coords.iter().copied().map(NormalizedCoord::from_bits).collect();
    let location = LocationRef::new(&coords);
    let of_font = || file.metrics(Size::unscaled(), location).bounds;
    let bounds = glyph.bounding_box(location, Size::unscaled()).or_else(of_font)?;
    let scale = texels_per_em / font.units_per_em() * Vec2::new(1.0, -1.0);
    let corner = (Vec2::new(bounds.x_min, bounds.y_max) * scale).floor();
    let size = ((Vec2::new(bounds.x_max, bounds.y_min) * scale).ceil() - corner).as_uvec2().min([4096; 2].into());

    let mut painter = Painter {
        outlines: file.outline_glyphs(),
        location,
        palette: first_palette(&file).unwrap_or_default(),
        transforms: vec![Transform::from_row(scale.x, 0.0, 0.0, scale.y, -corner.x, -corner.y)],
        clips: Vec::new(),
        layers: vec![(Pixmap::new(size.x, size.y)?, BlendMode::SourceOver)],
    };
    glyph.paint(location, &mut painter).ok()?;
    let data = painter.layers.swap_remove(0).0.take();
    Some(Drawn { pixels: Pixels { format: Format::Color, size: size.into(), data }, corner: corner.as_ivec2() })
}

fn first_palette<'a>(file: &FontRef<'a>) -> Option<&'a [ColorRecord]> {
    let palettes = file.cpal().ok()?;
    palettes.color_records_array()?.ok()?.get(usize::from(palettes.color_record_indices().first()?.get())..)
}

/// The bottom transform and layer are never popped.
struct Painter<'a> {
    outlines: OutlineGlyphCollection<'a>,
    location: LocationRef<'a>,
    palette: &'a [ColorRecord],
    transforms: Vec<Transform>,
    clips: Vec<Option<Mask>>,
    layers: Vec<(Pixmap, BlendMode)>,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn outline(&self, id: GlyphId) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        self.outlines.get(id)?.draw((Size::unscaled(), self.location), &mut pen).ok()?;
        pen.0.finish()
    }

    /// A clip of `None` lets nothing through.
    fn push_clip(&mut self, path: Option<Path>) {
        let (transform, canvas) = (self.transform(), &self.layers[0].0);
        let clip = path.and_then(|path| match self.clips.last() {
            Some(outer) => outer.clone().map(|mut mask| {
                mask.intersect_path(&path, FillRule::Winding, true, transform);
                mask
            }),
            None => Mask::new(canvas.width(), canvas.height()).map(|mut mask| {
                mask.fill_path(&path, FillRule::Winding, true, transform);
                mask
            }),
        });
        self.clips.push(clip);
    }

    fn color(&self, index: u16, alpha: f32) -> Color {
        // An index past the palette asks for the text's colour, which a shared bitmap cannot have.
        let record = self.palette.get(usize::from(index));
        let mut color = record
            .map_or(Color::WHITE, |record| Color::from_rgba8(record.red, record.green, record.blue, record.alpha));
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush, transform: Transform) -> Option<Shader<'static>> {
        let point = |point: skrifa::raw::types::Point<f32>| Point::from_xy(point.x, point.y);
        let stops = |stops: &[ColorStop]| {
            stops
                .iter()
                .map(|stop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha)))
                .collect()
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => Some(Shader::SolidColor(self.color(palette_index, alpha))),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                skia::LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => skia::RadialGradient::new(
                point(c0),
                r0.max(0.0),
                point(c1),
                r1,
                stops(color_stops),
                spread(extend),
                transform,
            ),
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // skrifa's angles run clockwise, in a space whose y points up.
                let flipped = transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                skia::SweepGradient::new(
                    Point::zero(),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    flipped,
                )
            }
        }
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, skrifa::color::Transform { xx, yx, xy, yy, dx, dy }: skrifa::color::Transform) {
        self.transforms.push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.push_clip(self.outline(id));
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        self.push_clip(
            skia::Rect::from_ltrb(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max).map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let shader = self.shader(brush, self.transform());
        if let (Some(shader), Some((layer, _)), None | Some(Some(_))) =
            (shader, self.layers.last_mut(), self.clips.last())
            && let Some(everything) = skia::Rect::from_xywh(0.0, 0.0, layer.width() as f32, layer.height() as f32)
        {
            let clip = self.clips.last().and_then(Option::as_ref);
            layer.fill_rect(everything, &Paint { shader, ..Paint::default() }, Transform::identity(), clip);
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let mut layer = self.layers[0].0.clone();
        layer.fill(Color::TRANSPARENT);
        self.layers.push((layer, BLEND_MODES.get(mode as usize).copied().unwrap_or_default()));
    }

    fn pop_layer(&mut self) {
        if let [.., (under, _), (over, blend_mode)] = &mut self.layers[..] {
            let paint = PixmapPaint { blend_mode: *blend_mode, ..PixmapPaint::default() };
            under.draw_pixmap(0, 0, over.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }
}

/// The blend modes, in the order of the `COLR` table's numbers.
const BLEND_MODES: [BlendMode; 28] = {
    use BlendMode::*;
    [
        Clear,
        Source,
        Destination,
        SourceOver,
        DestinationOver,
        SourceIn,
        DestinationIn,
        SourceOut,
        DestinationOut,
        SourceAtop,
        DestinationAtop,
        Xor,
        Plus,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
        Multiply,
        Hue,
        Saturation,
        Color,
        Luminosity,
    ]
};

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

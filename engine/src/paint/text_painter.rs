//! Writes the quads of a label: its selection, shadow, outline, glyphs, icons and caret.

use std::ops::Range;
use std::time::Duration;

use glam::{Vec2, Vec4};
use hudlight_core::geometry::Rect;
use hudlight_core::model::Color;
use hudlight_core::widget::Caret;
use hudlight_draw_list::{Effect, Quad, Shape, Source};

use super::brush::Brush;
use super::glyph::{GlyphKey, Placed, Smoothing, Strike};
use super::images::Icon;
use super::raster_cache::{BitmapKey, Stored};
use super::text_effects::displacement;
use crate::layout::{Bounds, Label, LabelStyle};
use crate::text::{Annotation, Glyph, Line};
use crate::tree::Span;
use crate::units;

/// A label to paint.
pub(super) struct TextPainter<'a> {
    pub label: &'a Label,
    pub style: &'a LabelStyle,
    /// The size that its glyphs' bitmaps are made at, and whether that is its size on screen.
    em: Vec2,
    is_exact: bool,
    pub decorations: Option<&'a TextDecorations<'a>>,
    /// The lines that can be seen, and how far across them a glyph's pen can be for it to be seen.
    lines: &'a [Line],
    across: Range<f32>,
}

/// What components other than `UINode` add to a label: an outline, rich text, a caret.
pub(super) struct TextDecorations<'a> {
    /// The outline's width in ems, and its colour.
    pub outline: Option<(f32, Color)>,
    pub spans: &'a [Span],
    /// The image of each span that is an icon.
    pub icons: &'a [Option<Icon>],
    /// How many bytes of the text are drawn, if not all.
    pub revealed: Option<u32>,
    pub caret: Option<&'a Caret>,
    pub accent: Color,
    /// A CSS px at the element's UI scale.
    pub pixel: f32,
    /// Whether all of it is underlined, and struck through.
    pub lines: [bool; 2],
    pub is_pixelated: bool,
    /// The clock that letters wave and shake by, or `None` if they are to keep still.
    pub time: Option<Duration>,
}

impl TextDecorations<'_> {
    fn shows(&self, offset: u32) -> bool {
        self.revealed.is_none_or(|revealed| offset < revealed)
    }
}

/// One drawing of all a label's glyphs: for its shadow, its outline or its fill.
#[derive(Clone, Copy)]
pub(super) struct TextPass {
    /// The blur's σ, in ems. Only a shadow has a blur.
    pub blur: Option<f32>,
    pub outline: f32,
    pub drop: f32,
    pub color: [u8; 4],
    /// Whether this is the fill, which alone shows rich text's colours and icons.
    pub is_fill: bool,
}

impl<'a> TextPainter<'a> {
    /// With a `window`, it leaves out what is outside that.
    #[inline]
    pub fn new(
        label: &'a Label,
        style: &'a LabelStyle,
        (em, is_exact): (Vec2, bool),
        decorations: Option<&'a TextDecorations<'a>>,
        window: Option<Bounds>,
    ) -> Self {
        let (mut lines, mut across) = (&label.lines[..], f32::NEG_INFINITY..f32::INFINITY);
        if let Some(window) = window {
            let outline = decorations.and_then(|decorations| decorations.outline).map_or(0.0, |(ems, _)| ems);
            let shadow = style.shadow.map_or(0.0, |shadow| shadow.drop + 3.0 * shadow.sigma);
            let Bounds { min, max } = window.expanded([shadow + outline * label.glyph_size; 2]);
            lines =
                &lines[lines.partition_point(|line| line.top() + line.height + label.glyph_overhang(line) < min.y)..];
            lines = &lines[..lines.partition_point(|line| line.top() - label.glyph_overhang(line) < max.y)];
            let overhang = lines.iter().map(|line| label.glyph_overhang(line)).fold(0.0, f32::max);
            // A glyph starts at its pen, and a ligature can be several ems long.
            across = min.x - 4.0 * overhang..max.x + overhang;
        }
        Self { label, style, em, is_exact, decorations, lines, across }
    }

    /// Visits the glyphs of a line that can be seen, each with its pen in ems.
    #[inline]
    fn for_each_glyph(&self, line: &Line, mut visit: impl FnMut(&Glyph, f32)) {
        let [first, last] = [self.across.start, self.across.end].map(|x| (x - line.start.x) / self.label.glyph_size);
        self.label.text.for_each_glyph(line, |glyph, pen| {
            if (first..last).contains(&pen) {
                visit(glyph, pen);
            }
        });
    }

    /// The strike for glyphs at `scale` times the label's size.
    #[inline]
    fn strike(&self, pass: &TextPass, scale: f32, is_upright: bool) -> Strike {
        let mut strike =
            Strike::new(self.label.glyph_size * scale, self.em * scale, is_upright).outlined(pass.outline / scale);
        if self.decorations.is_some_and(|decorations| decorations.is_pixelated) {
            strike.smoothing = Smoothing::None;
        }
        pass.blur.map_or(strike, |blur| strike.shadow(blur / scale))
    }

    #[inline]
    pub fn start(&self, line: &Line, pass: &TextPass) -> (Vec2, f32) {
        let scroll =
            self.decorations.and_then(|decorations| decorations.caret).map_or(Vec2::ZERO, |caret| caret.scroll);
        (Vec2::new(line.start.x - scroll.x, pass.drop), line.start.y - scroll.y)
    }
}

impl Brush<'_> {
    /// Returns which of the element's quads are the letters, with their outline and shadow.
    #[inline]
    pub fn label(&mut self, text: &TextPainter) -> Range<u32> {
        let (style, outline) = (text.style, text.decorations.and_then(|decorations| decorations.outline));
        let fill = TextPass {
            blur: None,
            outline: 0.0,
            drop: 0.0,
            color: self.rgba(style.color, style.opacity),
            is_fill: true,
        };
        let under = TextPass { outline: outline.map_or(0.0, |(width, _)| width), is_fill: false, ..fill };
        let caret = text.decorations.and_then(|decorations| Some((decorations, decorations.caret?)));
        if let Some((decorations, caret)) = caret {
            for rect in text.lines.iter().flat_map(|line| text.label.cover(line, &caret.selection)) {
                self.mark(rect, caret, self.rgba(decorations.accent, 0.6));
            }
        }

        let start = self.quads.len() as u32;
        if let Some(shadow) = style.shadow.filter(|shadow| shadow.opacity > 0.0) {
            let color = self.rgba(shadow.color, shadow.opacity);
            let mut pass = TextPass { blur: Some(shadow.sigma / style.font_size), drop: shadow.drop, color, ..under };
            let strike = text.strike(&pass, 1.0, self.zoom.is_upright);
            // Chromium puts a shadow's baseline on a whole pixel. The shader does so only for aligned bitmaps.
            if self.zoom.is_upright && !strike.is_aligned() {
                pass.drop = units::round(shadow.drop * self.zoom.scale.y) / self.zoom.scale.y;
            }
            if strike.is_glow() && !text.label.text.is_rich() {
                self.glow(text, &pass, strike)
            } else {
                self.text_pass(text, &pass)
            }
        }
        if let Some((_, color)) = outline {
            self.text_pass(text, &TextPass { color: self.rgba(color, style.opacity), ..under });
        }
        let first = self.quads.len();
        self.text_pass(text, &fill);
        self.shade_from(first);
        let letters = start..self.quads.len() as u32;

        if let Some((decorations, caret)) = caret {
            let stroke = units::round(1.5 * decorations.pixel).max(1.0);
            for line in text.lines {
                for rect in text.label.cover(line, &caret.composition) {
                    self.mark(Rect { y: line.start.y + 2.0 * stroke, h: stroke, ..rect }, caret, fill.color);
                }
            }
            if let Some(bar) = caret.is_lit.then(|| text.label.caret(caret.offset)) {
                self.mark(Rect { x: bar.x - stroke / 2.0, w: stroke, ..bar }, caret, self.rgba(style.color, 1.0));
            }
        }
        letters
    }

    fn mark(&mut self, rect: Rect, caret: &Caret, color: [u8; 4]) {
        let edges = Vec4::from((rect.min() - caret.scroll, rect.max() - caret.scroll));
        self.push_styled(Quad::rect(Shape::Mark, self.placement, edges.into(), color), Effect::NONE);
    }

    fn text_pass(&mut self, text: &TextPainter, pass: &TextPass) {
        let TextPainter { label, style, .. } = text;
        let strike = text.strike(pass, 1.0, self.zoom.is_upright);
        // Glyphs with colours of their own are only faded.
        let colors = [pass.color, if pass.is_fill { self.rgba(Color::WHITE, style.opacity) } else { pass.color }];
        for line in text.lines {
            let start = text.start(line, pass);
            let Some(decorations) = text.decorations else {
                text.for_each_glyph(line, |glyph, pen| {
                    self.glyph(text, glyph, (pen, start), (strike, 1.0, true), colors)
                });
                continue;
            };
            let span_at = |offset: u32| decorations.spans.partition_point(|span| span.end <= offset);
            self.lines_on_text(text, line, pass, 0);
            text.for_each_glyph(line, |glyph, pen| {
                let offset = label.text.offset(line, glyph);
                if !decorations.shows(offset) {
                    return;
                }
                let (index, scale) = (span_at(offset), label.text.scale_at(offset));
                let span = decorations.spans.get(index);
                let color = self.span_color(text, span, pass);
                let shift = span.zip(decorations.time).and_then(|(span, time)| displacement(span, offset, pen, time));
                let start = (start.0 + shift.unwrap_or_default() * label.glyph_size * scale, start.1);
                if !glyph.is_icon() {
                    let strike = if scale == 1.0 { strike } else { text.strike(pass, scale, self.zoom.is_upright) };
                    self.glyph(text, glyph, (pen, start), (strike, scale, shift.is_none()), [color, colors[1]]);
                } else if let Some(Some(icon)) = decorations.icons.get(index).filter(|_| pass.is_fill) {
                    let corner = start.0
                        + Vec2::Y * start.1
                        + (glyph.offset + Vec2::new(pen, -0.875 * scale)) * label.glyph_size;
                    let ems = Vec2::new(span.and_then(|span| span.icon_aspect).unwrap_or(1.0), 1.0) * scale;
                    self.icon(icon, (corner, ems * label.glyph_size), ems * text.em, [colors[1], color]);
                }
            });
            self.lines_on_text(text, line, pass, 1);
            for Annotation { base, glyphs } in label.text.annotations_in(label.text.line_bytes(line)) {
                let under = label.cover(line, &(base.start as usize..base.end as usize));
                let Some(under) = under.first().filter(|_| decorations.shows(base.start)) else { continue };
                let (middle, strike) =
                    (under.center().x - line.start.x, text.strike(pass, Annotation::SCALE, self.zoom.is_upright));
                let colors = [self.span_color(text, decorations.spans.get(span_at(base.start)), pass), colors[1]];
                for glyph in glyphs {
                    self.glyph(
                        text,
                        glyph,
                        (middle / label.glyph_size, start),
                        (strike, Annotation::SCALE, true),
                        colors,
                    );
                }
            }
        }
    }

    #[inline]
    pub fn span_color(&self, text: &TextPainter, span: Option<&Span>, pass: &TextPass) -> [u8; 4] {
        let own = span.and_then(|span| span.color).filter(|_| pass.is_fill);
        own.map_or(pass.color, |color| self.rgba(color, text.style.opacity))
    }

    /// Draws an icon fitted in a box that covers `on_screen` pixels. The second colour is for what it has in `currentColor`.
    fn icon(
        &mut self,
        Icon { image, frame }: &Icon,
        (corner, size): (Vec2, Vec2),
        on_screen: Vec2,
        colors: [[u8; 4]; 2],
    ) {
        let Some(Ok(picture)) = image.picture() else { return };
        let shape = picture.size / size / (picture.size / size).max_element();
        let edges = Vec4::from((corner + (1.0 - shape) * size / 2.0, corner + (1.0 + shape) * size / 2.0));
        for (frame, color) in [*frame].into_iter().chain(picture.current_color_frame()).zip(colors) {
            if let Some(Stored { region, .. }) =
                self.piece(picture, frame, (Vec2::ZERO, picture.size).into(), shape * on_screen)
            {
                self.push_styled(Quad::bitmap(Shape::Mark, self.placement, edges.into(), region, color), Effect::NONE);
            }
        }
    }

    /// Draws one glyph. `pen` is in ems along a line that begins at `start`. One that is not still goes between rows of pixels.
    #[inline(always)]
    fn glyph(
        &mut self,
        text: &TextPainter,
        glyph: &Glyph,
        (pen, start): (f32, (Vec2, f32)),
        (mut strike, scale, is_still): (Strike, f32, bool),
        colors: [[u8; 4]; 2],
    ) {
        if glyph.font.is_bitmap {
            strike.smoothing = strike.smoothing.max(Smoothing::Snapped);
        }
        if let Some(stored) = self.glyphs.get(self.raster_cache, self.fonts, (glyph.font, glyph.id, strike)) {
            let shape = match text.is_exact && strike.is_aligned() {
                true if strike.smoothing != Smoothing::Full => Shape::SnappedGlyph,
                true if is_still => Shape::AlignedGlyph,
                _ => Shape::Glyph,
            };
            // A bitmap font's own colours are tinted, as games expect of one with an outline drawn in.
            let has_own_colors = matches!(stored.region.source, Source::ColorAtlas | Source::ColorTexture);
            let color = colors[usize::from(has_own_colors && !glyph.font.is_bitmap)];
            let (at, size) = (glyph.offset + Vec2::new(pen, 0.0), text.label.glyph_size);
            self.push_text(shape, stored, (at * size + start.0, start.1), size * scale, color);
        }
    }

    fn glow(&mut self, text: &TextPainter, pass: &TextPass, strike: Strike) {
        const GLYPHS_PER_MASK: usize = 32;
        let (label, mut placed) = (text.label, Vec::new());
        for line in text.lines {
            placed.clear();
            text.for_each_glyph(line, |glyph, pen| {
                if text.decorations.is_none_or(|decorations| decorations.shows(label.text.offset(line, glyph))) {
                    placed.push(Placed { font: glyph.font, id: glyph.id, at: glyph.offset + Vec2::new(pen, 0.0) });
                }
            });
            let (start, baseline) = text.start(line, pass);
            for glyphs in placed.chunks_mut(GLYPHS_PER_MASK) {
                let at = glyphs[0].at;
                for glyph in glyphs.iter_mut() {
                    glyph.at -= at;
                }
                let key = BitmapKey::Glyph(GlyphKey::glow(glyphs, strike));
                let make = |_: &_| self.glyphs.rasterizer.rasterize_glow(self.fonts, glyphs, strike);
                if let Some(stored) = self.raster_cache.get_or_make(key, make) {
                    self.push_text(
                        Shape::Glyph,
                        stored,
                        (at * label.glyph_size + start, baseline),
                        label.glyph_size,
                        pass.color,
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
        (pen, baseline): (Vec2, f32),
        em: f32,
        color: [u8; 4],
    ) {
        let geometry = bounds * em + Vec4::from((pen, pen));
        self.quads.push(Quad { baseline, ..Quad::bitmap(shape, self.placement, geometry.into(), region, color) });
    }
}

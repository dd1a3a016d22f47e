//! What rich text does besides choosing glyphs: lines under and through letters, and letters that wave and shake.

use std::f64::consts::TAU;
use std::time::Duration;

use glam::{Vec2, Vec4};
use hudlight_draw_list::{Effect, Quad, Shape};

use super::brush::Brush;
use super::text_painter::{TextPainter, TextPass};
use crate::text::Line;
use crate::tree::Span;
use crate::units;

/// How many times a second a wave goes up and down, and how many ems long it is.
const WAVE_FREQUENCY: f64 = 1.0;
const WAVELENGTH: f64 = 5.0;
/// How long a shaking letter stays in each place.
const SHAKE_STEP: Duration = Duration::from_millis(50);

/// How far from its place a letter is at `time`, in ems, if it moves. It is at `offset` in the text, and `pen` ems along its line.
#[inline]
pub(super) fn displacement(span: &Span, offset: u32, pen: f32, time: Duration) -> Option<Vec2> {
    (span.wave > 0.0 || span.shake > 0.0).then(|| {
        let wave = ((f64::from(pen) / WAVELENGTH - time.as_secs_f64() * WAVE_FREQUENCY) * TAU).sin() as f32;
        let seed = u64::from(offset) << 32 ^ (time.as_millis() / SHAKE_STEP.as_millis()) as u64;
        let noise = [29, 32]
            .into_iter()
            .fold(seed + 1, |bits, shift| (bits ^ bits >> shift).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let jitter = Vec2::from([noise >> 56, noise >> 48].map(|bits| f32::from(bits as i8) / 128.0));
        Vec2::Y * wave * span.wave + jitter * span.shake
    })
}

/// When the letters of `spans` are next somewhere else, if any of them move.
pub(super) fn next_move(spans: &[Span], now: Duration) -> Option<Duration> {
    let into_step = Duration::from_nanos((now.as_nanos() % SHAKE_STEP.as_nanos()) as u64);
    let next =
        |span: &Span| (span.wave > 0.0).then_some(now).or((span.shake > 0.0).then(|| now - into_step + SHAKE_STEP));
    spans.iter().filter_map(next).min()
}

impl Brush<'_> {
    /// Draws the underlines of one line of text, or with a `kind` of 1 its strikethroughs. They are as thick and as high as Chromium's.
    pub(super) fn lines_on_text(&mut self, text: &TextPainter, line: &Line, pass: &TextPass, kind: usize) {
        let (label, Some(decorations)) = (text.label, text.decorations) else { return };
        let has_line = |span: &Span| decorations.lines[kind] || [span.is_underlined, span.is_struck][kind];
        if !decorations.lines[kind] && decorations.spans.is_empty() {
            return;
        }
        let bytes = label.text.line_bytes(line);
        let first = decorations.spans.partition_point(|span| span.end as usize <= bytes.start);
        let whole = [Span { end: u32::MAX, ..Span::default() }];
        let spans = if decorations.spans.is_empty() { &whole[..] } else { &decorations.spans[first..] };
        // Spaces that hang at the end of a line have none.
        let end = (bytes.start + label.text.text()[bytes.clone()].trim_end().len())
            .min(decorations.revealed.unwrap_or(u32::MAX) as usize);
        let (shift, baseline) = text.start(line, pass);
        // A rect cannot be blurred, so under a soft shadow it is as faint as the middle of one would be.
        let sigma = pass.blur.unwrap_or(0.0) * label.glyph_size;

        let mut start = bytes.start;
        for span in spans {
            let covered = start..end.min(span.end as usize);
            if covered.is_empty() {
                break;
            }
            start = covered.end;
            if !has_line(span) {
                continue;
            }
            let size = label.glyph_size * label.text.scale_at(covered.start as u32);
            let thickness = units::floor(size / 10.0).max(1.0);
            let ascent = units::round(label.text.ascent_and_descent[0] * size);
            let top = baseline + shift.y + [(size / 20.0).ceil().max(1.0), -ascent / 3.0 - size / 20.0][kind];
            let (mut color, growth) =
                (self.span_color(text, Some(span), pass), pass.outline * label.glyph_size + sigma / 2.0);
            color[3] = (f32::from(color[3]) * thickness / (thickness + 2.0 * sigma)) as u8;
            for rect in label.cover(line, &covered) {
                let left = rect.x + shift.x - line.start.x;
                let edges =
                    Vec4::new(left, top, left + rect.w, top + thickness) + Vec4::new(-1.0, -1.0, 1.0, 1.0) * growth;
                self.push_styled(Quad::rect(Shape::Mark, self.placement, edges.into(), color), Effect::NONE);
            }
        }
    }
}

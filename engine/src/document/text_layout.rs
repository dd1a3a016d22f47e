//! Labels and the caret, as widgets and hosts see them.

use glam::Vec2;
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::input::TextInput;
use hudlight_core::widget::{TextLayout, TextLine};
use smol_str::SmolStr;

use super::Document;
use crate::layout::{Label, LabelStyle};
use crate::text::{Breaking, Line};
use crate::tree::Slot;

/// A label, measured in its element's own px.
pub(super) struct LabelLayout<'a> {
    label: &'a Label,
    style: LabelStyle,
    density: f32,
}

impl LabelLayout<'_> {
    fn in_own_px(&self, rect: Rect) -> Rect {
        Rect::between(rect.min() / self.density, rect.max() / self.density)
    }

    fn bounds_of(&self, line: &Line) -> Rect {
        self.in_own_px(Rect { x: line.start.x, y: line.top(), w: line.width, h: line.height })
    }
}

impl TextLayout for LabelLayout<'_> {
    fn line_count(&self) -> usize {
        self.label.lines.len()
    }

    fn line(&self, index: usize) -> Option<TextLine> {
        let line = self.label.lines.get(index)?;
        Some(TextLine {
            bytes: self.label.text.line_bytes(line),
            bounds: self.bounds_of(line),
            is_right_to_left: line.right_to_left,
        })
    }

    fn line_at(&self, offset: usize) -> usize {
        self.label.line_at(offset)
    }

    fn caret_rect(&self, offset: usize) -> Rect {
        self.in_own_px(self.label.caret(offset))
    }

    fn offset_at(&self, point: Vec2) -> usize {
        self.label.offset_at(point * self.density)
    }

    fn cover(&self, bytes: std::ops::Range<usize>) -> Vec<Rect> {
        let lines =
            self.label.lines.get(self.label.line_at(bytes.start)..=self.label.line_at(bytes.end)).unwrap_or_default();
        lines.iter().flat_map(|line| self.label.cover(line, &bytes)).map(|rect| self.in_own_px(rect)).collect()
    }

    fn bounds(&self) -> Rect {
        let lines = self.label.lines.iter().map(|line| self.bounds_of(line));
        lines
            .reduce(|all, line| Rect::between(all.min().min(line.min()), all.max().max(line.max())))
            .unwrap_or_default()
    }

    fn padding(&self) -> Insets {
        self.style.padding.map(|side| side / self.density)
    }

    fn max_content_width(&self) -> f32 {
        Label::max_content_width(&self.label.text, &self.style) / self.density
    }
}

impl Document {
    fn label_style(&self, slot: Slot) -> Option<LabelStyle> {
        let (node, context) = (self.tree.node(slot)?, self.layout.context(&self.tree, slot));
        self.layout.label_style(&self.tree, slot, node, &context)
    }

    pub(super) fn label_layout(&self, slot: Slot) -> Option<LabelLayout<'_>> {
        let (label, density) = (self.layout.label(slot)?, self.layout.density(&self.tree, slot) as f32);
        Some(LabelLayout { label, style: self.label_style(slot)?, density })
    }

    /// How wide an element would be if it fitted `text` in place of its label, in its own px.
    pub(super) fn measure_text(&mut self, slot: Slot, text: &SmolStr) -> Option<f32> {
        let (style, node) = (self.label_style(slot)?, self.tree.node(slot)?.clone().text(text.clone()));
        // A widget keeps the answer, and would not ask again when a font arrived.
        let may_defer = std::mem::take(&mut self.shaper.fonts.may_defer);
        let shaped =
            self.shaper.shape((&self.tree, slot, &node), Breaking::Never, None, &mut self.problems, &mut self.stats);
        self.shaper.fonts.may_defer = may_defer;
        Some(Label::max_content_width(&shaped, &style) / self.layout.density(&self.tree, slot) as f32)
    }

    /// Present while the player is in a text that takes typing.
    pub fn text_input(&self) -> Option<TextInput> {
        let (state, (slot, caret)) = (self.text_state().filter(|state| state.is_writable)?, self.layout.caret()?);
        let bar = self.layout.label(*slot)?.caret(caret.offset);
        let (to_view, dpr) =
            (self.layout.to_view(&self.tree, *slot, false), self.layout.view_around(&self.tree, *slot).dpr);
        let [a, b] = [bar.min(), bar.max()].map(|end| to_view.transform_point2(end - caret.scroll) / dpr);
        let caret = self.layout.seen_in_view(&self.tree, *slot, Rect::between(a.min(b), a.max(b))).unwrap_or_default();
        Some(TextInput::new(caret, state.is_password, state.is_multiline))
    }
}

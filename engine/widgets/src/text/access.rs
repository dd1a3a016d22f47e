//! A field's text as a screen reader has it: in nodes of its own, one to a paragraph.

use hudlight_core::accesskit::{Node, Role, TextPosition};
use hudlight_core::widget::WidgetCx;
use unicode_segmentation::UnicodeSegmentation;

/// An empty last one too, since the caret can be there.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').chain((text.is_empty() || text.ends_with('\n')).then_some(""))
}

pub(super) fn text_runs(text: &str) -> Vec<Node> {
    // A length has one byte, so a longer character counts as several.
    let lengths = |letter: &str| match u8::try_from(letter.len()) {
        Ok(len) => vec![len],
        Err(_) => letter.chars().map(|part| part.len_utf8() as u8).collect(),
    };
    let run = |text: &str| {
        let mut node = Node::new(Role::TextRun);
        node.set_value(text);
        node.set_character_lengths(text.graphemes(true).flat_map(lengths).collect::<Vec<_>>());
        node
    };
    paragraphs(text).map(run).collect()
}

pub(super) fn position_of(cx: &dyn WidgetCx, text: &str, offset: usize) -> TextPosition {
    let before = text.get(..offset).unwrap_or(text);
    let character_index = before.rsplit('\n').next().unwrap_or_default().graphemes(true).count();
    TextPosition { node: cx.access_child_id(before.matches('\n').count()), character_index }
}

pub(super) fn offset_of(cx: &dyn WidgetCx, text: &str, position: &TextPosition) -> Option<usize> {
    let index = (0..paragraphs(text).count()).find(|index| cx.access_child_id(*index) == position.node)?;
    let start: usize = paragraphs(text).take(index).map(str::len).sum();
    Some(start + text[start..].graphemes(true).take(position.character_index).map(str::len).sum::<usize>())
}

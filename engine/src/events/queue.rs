//! Events for a game that asks for them in its own loop.

use std::collections::VecDeque;

use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::widget::WidgetValue;

use crate::problem::Problems;

#[derive(Default)]
pub(crate) struct EventQueue {
    events: VecDeque<UiEvent>,
    /// The bytes of text in their values.
    text_bytes: usize,
    /// Whether any has been pushed out since the game last asked. Those for rows can be made again.
    has_dropped: bool,
    has_dropped_rows: bool,
}

impl EventQueue {
    /// A game that uses only handlers never drains the queue.
    pub const MAX_EVENTS: usize = 4096;
    /// Each keystroke in a long field makes an event with all its text.
    const MAX_TEXT_BYTES: usize = 16 << 20;

    pub fn push(&mut self, event: UiEvent) {
        self.text_bytes += text_bytes(&event);
        while self.events.len() >= Self::MAX_EVENTS || self.text_bytes > Self::MAX_TEXT_BYTES {
            match self.pop() {
                Some(UiEvent { kind: UiEventKind::RowShown, .. }) => self.has_dropped_rows = true,
                Some(_) => self.has_dropped = true,
                None => break,
            }
        }
        self.events.push_back(event);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Reports any events that were pushed out. Returns whether those for rows must be made again.
    pub fn report_overflow(&mut self, problems: &mut Problems) -> bool {
        if std::mem::take(&mut self.has_dropped) {
            let cause =
                format!("over {} of them, or {} MB, were waiting", Self::MAX_EVENTS, Self::MAX_TEXT_BYTES >> 20);
            problems.warn(None, format!("events were dropped, since {cause}; take them on every frame"));
        }
        std::mem::take(&mut self.has_dropped_rows)
    }

    /// Puts `rows` in place of all the `RowShown` events that are waiting.
    pub fn replace_rows(&mut self, rows: Vec<UiEvent>) {
        self.events.retain(|event| event.kind != UiEventKind::RowShown);
        self.events.extend(rows);
    }

    pub fn pop(&mut self) -> Option<UiEvent> {
        self.events.pop_front().inspect(|event| self.text_bytes -= text_bytes(event))
    }
}

/// Rows are left out, since their events are replaced all at once.
fn text_bytes(event: &UiEvent) -> usize {
    match &event.value {
        Some(WidgetValue::Text(text)) if event.kind != UiEventKind::RowShown => text.len(),
        _ => 0,
    }
}

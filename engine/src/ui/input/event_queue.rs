//! Events for a game that asks for them in its own loop.

use std::collections::VecDeque;

use crate::{Ui, UiEvent, UiEventKind, WidgetValue};

#[derive(Default)]
pub struct EventQueue {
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

    fn pop(&mut self) -> Option<UiEvent> {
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

impl Ui {
    /// What has happened since the last call, in order. Unlike a handler, the loop over these can borrow the game.
    ///
    /// Lists are laid out first, so that the rows which the next frame draws are announced in time to be filled in. Only
    /// the latest 4,096 other events are kept, and the loss of earlier ones is [reported](Self::take_problems).
    pub fn take_events(&mut self) -> Vec<UiEvent> {
        self.lay_out_for_events();
        self.make_up_for_overflow();
        let events = std::mem::take(&mut self.interaction.queue).events;
        events.into_iter().filter(|event| self.is_current(event)).collect()
    }

    /// The oldest event that has not been taken. Looping until there is none also gives the events that the loop itself
    /// causes, such as those for the rows of a list that it has just made longer.
    pub fn next_event(&mut self) -> Option<UiEvent> {
        loop {
            if self.interaction.queue.events.is_empty() {
                self.lay_out_for_events();
            }
            self.make_up_for_overflow();
            let event = self.interaction.queue.pop()?;
            if self.is_current(&event) {
                return Some(event);
            }
        }
    }

    /// A row may have come and gone before anyone heard of it.
    pub(super) fn is_current(&self, event: &UiEvent) -> bool {
        event.kind != UiEventKind::RowShown || event.source.is_some_and(|row| self.row_of(row).is_some())
    }

    fn lay_out_for_events(&mut self) {
        if !self.tree.extras.list.is_empty() || !self.tree.extras.tooltip.is_empty() {
            self.settle();
        }
    }

    fn make_up_for_overflow(&mut self) {
        if std::mem::take(&mut self.interaction.queue.has_dropped) {
            let (count, megabytes) = (EventQueue::MAX_EVENTS, EventQueue::MAX_TEXT_BYTES >> 20);
            let cause = format!("over {count} of them, or {megabytes} MB, were waiting");
            self.problems.warn(None, format!("events were dropped, since {cause}; take them on every frame"));
        }
        if std::mem::take(&mut self.interaction.queue.has_dropped_rows) {
            let (rows, events) = (self.events_for_all_rows(), &mut self.interaction.queue.events);
            events.retain(|event| event.kind != UiEventKind::RowShown);
            events.extend(rows);
        }
    }
}

//! What markup needs from outside its text: the shapes of its icons, and controls for its links.

use std::sync::Arc;

use hudlight_core::component::{Change, Component};
use hudlight_core::model::{UILocalized, UIRichText};
use hudlight_core::widget::{TextLink, TextLinks};

use super::Document;
use crate::tree::{Slot, Span};

impl Document {
    /// An icon is an em tall, and no more than this many wide. A wider image is fitted in that.
    const MAX_ICON_WIDTH: f32 = 8.0;

    pub(super) fn with_icon_aspects(&mut self, mut spans: Arc<[Span]>) -> Arc<[Span]> {
        /// Markup that comes from data may name ever more images.
        const MAX_KNOWN: usize = 1 << 16;
        for span in Arc::make_mut(&mut spans) {
            let Some(id) = &span.icon else { continue };
            let aspect = self.images.aspect(id, &self.shaper.fonts.book);
            if aspect.is_some() || self.widgets.icon_aspects.len() < MAX_KNOWN {
                self.widgets.icon_aspects.insert(id.clone(), aspect);
            }
            span.icon_aspect = aspect.map(|aspect| aspect.min(Self::MAX_ICON_WIDTH));
        }
        spans
    }

    /// For an image that has just been replaced: has texts laid out again, if any shows it and its shape is new.
    pub fn refit_icons(&mut self, id: &str) {
        if self.widgets.icon_aspects.get(id).is_some_and(|old| *old != self.images.aspect(id, &self.shaper.fonts.book))
        {
            for slot in
                [UIRichText::registered(), UILocalized::registered()].map(|kind| self.tree.slots_with(kind)).concat()
            {
                self.tree.mark_widget_dirty(slot, Change::WIDGET);
            }
        }
    }

    /// Gives a label the widget for the links among its `spans`, or takes that away if there are none.
    pub(super) fn fit_links(&mut self, slot: Slot, spans: &[Span]) {
        let (mut links, mut start) = (Vec::<TextLink>::new(), 0);
        for span in spans {
            if let Some(id) = &span.link {
                let first = links.pop_if(|last| last.id == *id && last.end == start).map_or(start, |last| last.start);
                links.push(TextLink::default().id(id.clone()).start(first).end(span.end));
            }
            start = span.end;
        }
        match self.tree.get::<TextLinks>(slot) {
            old if old.map_or(&[][..], |old| &old.links) == links => {}
            _ if links.is_empty() => _ = self.tree.remove_component(slot, TextLinks::registered(), &mut self.problems),
            _ => self.tree.set(slot, TextLinks::default().links(links), &mut self.problems),
        }
    }
}

//! What the wheel, a drag and the page keys do to scroll views, when nothing else has taken them.

use std::time::Duration;

use glam::Vec2;
use hudlight_core::event::UiEventKind;
use hudlight_core::input::{Modifiers, Navigation, PointerId};

use super::Router;
use super::pointer::is_outside_menu;
use crate::document::Document;
use crate::events::PointerAt;
use crate::input::Gesture;
use crate::scroll::ScrollPass;
use crate::tree::Slot;

/// How far back a fling's speed is measured.
const FLING_WINDOW: Duration = Duration::from_millis(100);

/// Where a pointer is in a view's own px.
fn point_in_view(Document { tree, layout, .. }: &Document, view: Slot, position: Vec2) -> Vec2 {
    layout.point_in_box(tree, view, position) / layout.density(tree, view) as f32
}

impl Router<'_> {
    pub(super) fn wheel(&mut self, by: Vec2) -> bool {
        self.document().update_hover();
        let is_ours = self.is_mouse_over_ui();
        let document = &*self.document();
        let interaction = &document.interaction;
        let by =
            if interaction.modifiers.contains(Modifiers::SHIFT) && by.x == 0.0 { Vec2::new(by.y, 0.0) } else { by };
        let Some(position) =
            interaction.mouse().filter(|_| by.is_finite() && !is_outside_menu(document, interaction.under_mouse()))
        else {
            return is_ours;
        };
        let (mut event, target) = self.pointer_event(UiEventKind::Wheel, (PointerId::Mouse, position));
        event.delta = by;
        if self.dispatch(event, target, &[]) {
            return true;
        }
        if let Some(slot) = self.document().interaction.under_mouse() {
            self.document().scroll_pass().scroll_around(slot, by);
        }
        is_ours
    }

    /// The innermost view that can scroll the way that a pointer has gone since it went down.
    pub(super) fn view_to_pan(&mut self, id: PointerId) -> Option<Slot> {
        let document = &*self.document();
        let press = document.interaction.press(id)?;
        document.tree.scroll_views(press.origin?).find(|view| {
            let moved = point_in_view(document, *view, press.position) - point_in_view(document, *view, press.start);
            document.scrolling.range(*view)[usize::from(moved.y.abs() >= moved.x.abs())] > 0.0
        })
    }

    pub(super) fn start_scrolling(&mut self, view: Slot, pointer @ (id, _): PointerAt) {
        let document = self.document();
        document.input_pass().let_go(Some(pointer));
        if let Some(press) = document.interaction.press(id) {
            let trail = [(press.since, point_in_view(document, view, press.start))].into();
            document.interaction.set_gesture(id, Gesture::Scrolling { view, trail });
        }
    }

    pub(super) fn drag_view(&mut self, (id, position): PointerAt) {
        let document = self.document();
        let Some(&Gesture::Scrolling { view, .. }) = document.interaction.press(id).map(|press| &press.gesture) else {
            return;
        };
        let (point, now) = (point_in_view(document, view, position), document.clock);
        let Some(Gesture::Scrolling { trail, .. }) = document.interaction.press_mut(id).map(|press| &mut press.gesture)
        else {
            return;
        };
        let Some(last) = trail.back().map(|(_, last)| *last).filter(|last| *last != point) else { return };
        // Moves within one frame share a time, and only the last of them counts.
        let has_company = trail.len() > 1;
        trail.pop_back_if(|(time, _)| has_company && *time == now);
        trail.push_back((now, point));
        trail.retain(|(time, _)| now - *time <= FLING_WINDOW);
        document.scroll_pass().drag(view, last - point, id != PointerId::Mouse);
    }

    pub(super) fn fling_view(&mut self, id: PointerId) {
        let document = self.document();
        let Some(Gesture::Scrolling { view, trail }) = document.interaction.press(id).map(|press| &press.gesture)
        else {
            return;
        };
        // A pointer that had stopped is not throwing anything.
        let last = trail.back().filter(|(time, _)| document.clock - *time <= FLING_WINDOW / 2);
        if let Some((&(start, from), &(end, to))) = trail.front().zip(last).filter(|(first, last)| first.0 < last.0) {
            let view = *view;
            document.scroll_pass().fling(view, (from - to) / (end - start).as_secs_f32());
        }
    }

    /// Returns whether `navigation` was for the scroll view that has focus in it, or else the mouse.
    pub(super) fn scroll_by_key(&mut self, navigation: Navigation) -> bool {
        let document = self.document();
        let focused = document.interaction.focused();
        let Some(slot) = focused.or(document.interaction.under_mouse()) else { return false };
        let Some(view) = document.tree.scroll_views(slot).find(|view| document.scrolling.can_scroll(*view)) else {
            return false;
        };
        let onward = if document.scrolling.range(view)[1] > 0.0 { Vec2::Y } else { Vec2::X };
        let page = document.scroll_pass().page(view);
        let by = match (navigation, navigation.direction()) {
            (Navigation::PageUp, _) => -page * onward,
            (Navigation::PageDown, _) => page * onward,
            (Navigation::Start, _) => -1e15 * onward,
            (Navigation::End, _) => 1e15 * onward,
            (_, Some(direction)) if focused == Some(view) => {
                return document.scroll_pass().step(view, ScrollPass::LINE * direction);
            }
            _ => return false,
        };
        document.scroll_pass().step(view, by);
        if slot != view {
            // Focus can go only to what is in sight.
            document.scroll_pass().finish_snap(view);
            document.lay_out();
            if let Some(next) = document.hit_query().focus_after_paging(view, by.element_sum() > 0.0) {
                document.input_pass().set_focus(Some(next), Some(navigation));
            }
        }
        true
    }
}

//! Scroll views. Offsets are in a view's own px, so that they hold through a change of scale.

use glam::Vec2;

use crate::model::{Change, Has};
use crate::tree::{Drive, Slot, Traits, Tree};
use crate::ui::Needs;
use crate::{Navigation, PartRole, Target, UIContainer, UIList, UIScroll, Ui};

/// In seconds: how long a glide takes to lose all but 1/e of its speed.
const GLIDE_TIME: f32 = 0.325;
/// In px per second.
const SLOWEST_GLIDE: f32 = 12.0;
/// How far an arrow key scrolls.
const LINE: f32 = 40.0;

impl Ui {
    /// Scrolls the views around `target` as little as brings it into sight. Returns whether it is showing.
    pub fn scroll_to<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.lay_out();
        self.widgets.to_reveal =
            self.first_for(target.into(), Needs::Entity, |slot| self.layout.boxes[slot].shown).map(|slot| (slot, 0));
        let is_showing = self.widgets.to_reveal.is_some();
        self.lay_out();
        is_showing
    }

    /// How far a scroll view that is showing can go: the most that its `x` and `y` can be.
    pub fn scroll_range<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<[f64; 2]> {
        self.lay_out();
        Some(self.range(
            self.first(target.into(), |slot| self.layout.boxes[slot].shown && self.widgets.ranges.contains_key(&slot))?,
        ))
    }

    pub(in crate::ui) fn range(&self, view: Slot) -> [f64; 2] {
        self.widgets.ranges.get(&view).copied().unwrap_or_default()
    }

    pub(in crate::ui) fn offset(&self, view: Slot) -> [f64; 2] {
        self.tree.get::<UIScroll>(view).map_or([0.0; 2], |scroll| [scroll.x, scroll.y])
    }

    /// Device pixels for each of an element's own.
    pub(in crate::ui) fn density(&self, slot: Slot) -> f64 {
        let context = self.layout.context(&self.tree, slot);
        (context.scale * f64::from(context.dpr)).max(1e-6)
    }

    /// The scroll views that `slot` is in, or is, from the inside out.
    pub(in crate::ui) fn scroll_views(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let outward = self.tree.links.outward(slot);
        outward.filter(|view| self.tree.links[*view].has.contains(Has::SCROLL) && !self.tree.is_disabled(*view))
    }

    pub(super) fn sync_scroll(&mut self, slot: Slot) {
        let has = self.tree.links[slot].has;
        if has & Has::SCROLLS == Has::LIST {
            self.change(slot, |_: &mut UIScroll| {});
        } else if has.contains(Has::SCROLL) {
            self.layout.stale_scrolls.mark(slot, Change::PAINT);
            // Until a layout has found something to scroll, nothing in a scrollbar may show or start playing.
            if !self.widgets.ranges.contains_key(&slot) {
                self.hide_scrollbars(slot, |_, _| true);
            }
        } else {
            self.widgets.ranges.remove(&slot);
        }
        self.sync_list(slot);
    }

    /// In device pixels.
    fn content_size(&self, view: Slot) -> [f64; 2] {
        if let Some(list) = self.tree.get::<UIList>(view) {
            return [0.0, super::list::height(list) * self.density(view)];
        }
        let (width, is_mirrored) =
            (self.layout.boxes[view].size.x, self.layout.is_mirrored(&self.tree, view, Traits::MIRRORS));
        let scrolled = self
            .tree
            .links
            .followers(view)
            .map(|slot| &self.layout.boxes[slot])
            .filter(|it| it.shown && it.is_scrolled);
        let far_corner = |it: &crate::layout::LayoutBox| match is_mirrored {
            true => Vec2::new(width - it.position.x, it.position.y + it.size.y),
            false => it.position + it.size,
        };
        let context = self.layout.context(&self.tree, view);
        let padding = self
            .tree
            .get::<UIContainer>(view)
            .map_or(Vec2::ZERO, |it| it.padding.far().map(|side| context.length(side)));
        (scrolled.map(far_corner).fold(Vec2::ZERO, Vec2::max) + padding).to_array().map(f64::from)
    }

    /// Keeps a view that was placed within its content, and places its scrollbars and rows.
    pub(super) fn settle_scroll(&mut self, view: Slot, is_resized: bool) {
        let is_shown = self.layout.boxes.get(view).is_some_and(|placed| placed.shown);
        let Some(scroll) = self.tree.get::<UIScroll>(view) else { return };
        if !is_shown {
            self.widgets.anchoring.forget(view);
            // It has nothing to scroll. The scrollbars in its box are hidden with it, and the others must be told.
            return self.hide_scrollbars(view, |tree, bar| !tree.links.containers(bar).any(|outer| outer == view));
        }
        // Its content has yet to be placed, and what is there now may be too short to keep the offset.
        if self.tree.dirty.peek(view).contains(Change::LAYOUT) {
            return;
        }
        let (size, density, old) = (self.layout.boxes[view].size, self.density(view), self.range(view));
        let shift = self.anchor_shift(view);
        let (mut offset, mut range) = ([scroll.x + shift[0], scroll.y + shift[1]], old);
        if is_resized {
            let (content, scrolls) = (self.content_size(view), [scroll.horizontal, scroll.vertical]);
            let spare = |axis: usize| {
                Some(content[axis] - f64::from(size[axis])).filter(|spare| scrolls[axis] && *spare >= 0.5)
            };
            range = [0, 1].map(|axis| spare(axis).unwrap_or(0.0) / density);
            if scroll.stick_to_end && scroll.y >= old[1] - 1.0 {
                offset[1] = range[1];
            }
            self.tree.reach_revision += u64::from((range == [0.0; 2]) != (old == [0.0; 2]));
            self.widgets.ranges.insert(view, range);
        }
        offset = self.scroll_within(view, offset);
        if self.is_anchored(view) {
            self.widgets.anchoring.note_settled(view, offset, density);
        } else {
            self.widgets.anchoring.forget(view);
        }

        for (axis, role) in [PartRole::HorizontalScrollbar, PartRole::Scrollbar].into_iter().enumerate() {
            let seen = f64::from(size[axis]) / density;
            let (share, length) = ((offset[axis] / range[axis]) as f32, (seen / (seen + range[axis])) as f32);
            for bar in self.parts(view, role) {
                self.place_scrollbar(view, bar, (range[axis] > 0.0).then_some(Drive::Bar { axis, share, length }));
            }
        }
        self.fit_rows(view);
    }

    /// With no `drive` it is hidden, and so is the track around it.
    fn place_scrollbar(&mut self, view: Slot, bar: Slot, drive: Option<Drive>) {
        let track = self.parts(view, PartRole::Track).into_iter().find(|track| self.tree.links.is_within(bar, *track));
        for part in track.into_iter().chain([bar]) {
            self.tree.edit_costume(part, |costume| costume.is_hidden = drive.is_none());
        }
        self.tree.drive_part(bar, drive);
    }

    fn hide_scrollbars(&mut self, view: Slot, is_chosen: impl Fn(&Tree, Slot) -> bool) {
        for role in [PartRole::HorizontalScrollbar, PartRole::Scrollbar] {
            for bar in self.parts(view, role) {
                if is_chosen(&self.tree, bar) {
                    self.place_scrollbar(view, bar, None);
                }
            }
        }
    }

    /// Returns the nearest offset that it could go to.
    pub(in crate::ui) fn scroll_within(&mut self, view: Slot, offset: [f64; 2]) -> [f64; 2] {
        let range = self.range(view);
        let [x, y] = [0, 1].map(|axis| offset[axis].max(0.0).min(range[axis]));
        if self.offset(view) != [x, y] {
            self.change(view, |scroll: &mut UIScroll| (scroll.x, scroll.y) = (x, y));
            self.widgets.anchoring.note_offset(view, [x, y]);
        }
        [x, y]
    }

    /// Brings more of what lies rightward and downward into sight. Returns whether it moved.
    pub(in crate::ui) fn scroll_by(&mut self, view: Slot, mut by: Vec2) -> bool {
        if self.layout.is_mirrored(&self.tree, view, Traits::MIRRORS) {
            by.x = -by.x;
        }
        let old = self.offset(view);
        self.scroll_within(view, [0, 1].map(|axis| old[axis] + f64::from(by[axis]))) != old
    }

    /// As much of `by`, in device pixels, as [`scroll_by`](Self::scroll_by) could go.
    pub(in crate::ui) fn possible_scroll(&self, view: Slot, by: Vec2) -> Vec2 {
        let (offset, range, density) = (self.offset(view), self.range(view), self.density(view));
        let most = Vec2::from([0, 1].map(|axis| ((range[axis] - offset[axis]) * density) as f32));
        let least = Vec2::from(offset.map(|offset| (-offset * density) as f32));
        let is_mirrored = self.layout.is_mirrored(&self.tree, view, Traits::MIRRORS);
        let onward = Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        (by * onward).min(most).max(least) * onward
    }

    /// Scrolls the innermost view around `slot` that can still go that way, by CSS px.
    pub(in crate::ui) fn scroll_around(&mut self, slot: Slot, by: Vec2) -> bool {
        self.scroll_views(slot).collect::<Vec<_>>().into_iter().any(|view| {
            self.widgets.glides.remove(&view);
            // Few wheels turn sideways.
            let by = if self.range(view)[1] == 0.0 && by.x == 0.0 && self.takes_wheel_sideways(view) {
                Vec2::new(by.y, 0.0)
            } else {
                by
            };
            self.scroll_by(view, by * self.layout.view_around(&self.tree, view).dpr / self.density(view) as f32)
        })
    }

    fn takes_wheel_sideways(&self, view: Slot) -> bool {
        self.scroll_views(view).all(|outer| self.range(outer)[1] == 0.0)
    }

    /// Puts a scrollbar's thumb where a pointer that took it at `grip` has it now.
    pub(in crate::ui) fn drag_scrollbar(&mut self, bar: Slot, grip: Vec2, position: Vec2) {
        let parts = (self.tree.scrollbar_axis(bar), self.tree.owner_of_part(bar), self.tree.links[bar].container());
        let (Some(axis), Some(view), Some(track)) = parts else { return };
        let room = (self.layout.boxes[track].size - self.layout.boxes[bar].size)[axis].max(1.0);
        let share = (self.layout.point_in_box(&self.tree, track, position) - grip)[axis] / room;
        let is_reversed = axis == 0 && self.layout.is_mirrored(&self.tree, bar, Traits::MIRRORED);
        let mut offset = self.offset(view);
        offset[axis] = self.range(view)[axis] * f64::from(if is_reversed { 1.0 - share } else { share });
        self.scroll_within(view, offset);
    }

    pub(in crate::ui) fn fling(&mut self, view: Slot, velocity: Vec2) {
        if velocity.length() > 4.0 * SLOWEST_GLIDE
            && self.tree.get::<UIScroll>(view).is_some_and(|scroll| scroll.inertia)
        {
            self.widgets.glides.insert(view, velocity.clamp_length_max(8000.0));
        }
    }

    /// Stops the views around `slot`, and returns one that was going too fast for the player to have aimed at anything.
    pub(in crate::ui) fn catch_glide(&mut self, slot: Slot) -> Option<Slot> {
        let views: Vec<_> = self.scroll_views(slot).filter(|_| !self.widgets.glides.is_empty()).collect();
        let stopped = views.into_iter().filter_map(|view| Some((view, self.widgets.glides.remove(&view)?)));
        stopped.filter(|(_, velocity)| velocity.length() > 5.0 * SLOWEST_GLIDE).map(|(view, _)| view).last()
    }

    pub(super) fn glide(&mut self, seconds: f32) {
        let (mut glides, kept) = (std::mem::take(&mut self.widgets.glides), (-seconds / GLIDE_TIME).exp());
        glides.retain(|view, velocity| {
            // The whole of the decay, so that the distance does not depend on the frame rate.
            let has_moved = self.scroll_by(*view, *velocity * GLIDE_TIME * (1.0 - kept));
            *velocity *= kept;
            (has_moved || kept == 1.0) && velocity.length() > SLOWEST_GLIDE
        });
        self.widgets.glides = glides;
    }

    pub(in crate::ui) fn scrolls_with(&self, slot: Slot, view: Slot) -> bool {
        let mut outward = self.tree.links.outward(slot);
        let child = outward.find(|child| self.tree.links[*child].container() == Some(view));
        child.is_some_and(|child| {
            self.tree.links[child].is(Traits::SCROLLED) || self.widgets.row_numbers.contains_key(&child)
        })
    }

    /// Takes one step toward showing what is to be revealed. Layout follows, and then the next step outward.
    pub(super) fn reveal(&mut self) {
        /// Views inside views can pull against each other.
        const MOST_STEPS: u8 = 16;
        let Some((slot, steps)) = self.widgets.to_reveal.take().filter(|(slot, _)| self.layout.boxes[*slot].shown)
        else {
            return;
        };
        let views: Vec<_> = self.scroll_views(slot).filter(|view| self.scrolls_with(slot, *view)).collect();
        let has_moved = views.into_iter().any(|view| {
            let (bounds, size) = (self.layout.bounds_in(&self.tree, slot, Some(view)), self.layout.boxes[view].size);
            let density = self.density(view) as f32;
            // Room for a focus ring.
            let margin = ((size - bounds.size()) / 2.0).clamp(Vec2::ZERO, Vec2::splat(8.0 * density));
            let (before, past) = (bounds.min() - margin, bounds.max() + margin - size);
            let by = before.min(past.max(Vec2::ZERO)).map(|by| if by.abs() >= 1.0 { by } else { 0.0 });
            self.widgets.glides.remove(&view);
            self.scroll_by(view, by / density)
        });
        self.widgets.to_reveal = (has_moved && steps < MOST_STEPS).then_some((slot, steps + 1));
        if !has_moved && self.interaction.focus.current == Some(slot) {
            self.uncover(slot);
        }
    }

    pub(super) fn navigate_scroll(&mut self, navigation: Navigation) -> Option<bool> {
        let slot = self.interaction.focus.current.or(self.interaction.hover.element)?;
        let view = self.scroll_views(slot).find(|view| self.range(*view) != [0.0; 2])?;
        let page = self.page(view);
        let onward = if self.range(view)[1] > 0.0 { Vec2::Y } else { Vec2::X };
        let by = match navigation {
            Navigation::PageUp => -page * onward,
            Navigation::PageDown => page * onward,
            Navigation::Start => -1e15 * onward,
            Navigation::End => 1e15 * onward,
            _ if self.interaction.focus.current != Some(view) => return None,
            _ => LINE * navigation.direction()?,
        };
        let has_moved = self.scroll_by(view, by);
        if navigation.direction().is_none() && slot != view {
            self.lay_out();
            self.bring_focus_into(view, by.element_sum() > 0.0);
        }
        (has_moved || navigation.direction().is_none()).then_some(true)
    }

    /// For when there is no control further in `direction`, but there may be more to read.
    pub(in crate::ui) fn scroll_toward(&mut self, slot: Slot, direction: Vec2) {
        let views: Vec<_> = self.scroll_views(slot).collect();
        views.into_iter().any(|view| self.scroll_by(view, LINE * direction));
    }

    /// How far a page scrolls. As in Chromium, an eighth stays in sight.
    pub(in crate::ui) fn page(&self, view: Slot) -> Vec2 {
        self.layout.boxes[view].size * 0.875 / self.density(view) as f32
    }
}

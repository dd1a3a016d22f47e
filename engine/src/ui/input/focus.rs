//! Which control has focus, as controls and screens come and go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

use super::Reach;
use super::navigation::StartingPoint;
use crate::model::{Change, Has};
use crate::tree::{Slot, Traits};
use crate::ui::Needs;
use crate::{Target, Ui, UiEventKind};

/// A control that had focus until it was hidden, covered or destroyed.
struct Bookmark {
    entity: Option<Entity>,
    /// By these, its twin in another layout variant or a rebuilt list can stand in for it.
    name: SmolStr,
    screen_name: SmolStr,
    /// Which tells a list's rows apart. `None` if it was hidden, and not covered or destroyed.
    center: Option<Vec2>,
}

#[derive(Default)]
pub struct Focus {
    pub current: Option<Slot>,
    /// Whether keys or a pad were used more lately than a pointer.
    is_visible: bool,
    /// Where focus goes back to, the latest last.
    earlier: Vec<(Bookmark, StartingPoint)>,
    /// Whether keys and pads go on from where focus was, as they do after its control was destroyed or hidden.
    resumes: bool,
    /// So that `autofocus` acts once each time its button appears.
    autofocused: Option<Entity>,
    /// The modal screens that were showing, by name, so that a change of variant is not an opening.
    modals: Vec<SmolStr>,
    reach_revision: u64,
}

impl Focus {
    /// Deeper than any game's menus.
    const MOST_BOOKMARKS: usize = 16;

    pub fn clear_history(&mut self) {
        self.earlier.clear();
        self.modals.clear();
        self.resumes = false;
    }

    /// Where keys and pads may go on from, the latest first. An earlier one serves when a card that asked about a control
    /// has closed, and that control has gone too.
    pub(super) fn starting_points(&self) -> impl Iterator<Item = &StartingPoint> {
        self.earlier.iter().rev().take_while(|_| self.resumes).map(|(_, point)| point)
    }
}

impl Ui {
    /// The control that Enter, Space and a gamepad would click.
    pub fn focused(&mut self) -> Option<Entity> {
        self.lay_out();
        self.tree.entities[self.interaction.focus.current?]
    }

    /// Focuses `target`, or the first with that name that is a control within reach. Returns whether there was one.
    pub fn focus<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.lay_out();
        let (target, reach) = (target.into(), self.focus_reach());
        self.note_if_unknown(target, Needs::Entity);
        let button = self.first_to_focus(&reach, target);
        button.inspect(|_| self.set_focus(button)).is_some()
    }

    pub(super) fn first_to_focus(&self, reach: &Reach, target: Target) -> Option<Slot> {
        let focusable = self.slots(target).into_iter().filter(|slot| self.is_focusable(reach, *slot));
        self.best_uncovered(focusable, |slot| self.tree.links.scene_order(slot))
    }

    /// The one with the lowest `rank` among those of `candidates` that are not covered.
    pub(super) fn best_uncovered<K: Ord>(
        &self,
        candidates: impl Iterator<Item = Slot>,
        rank: impl Fn(Slot) -> K,
    ) -> Option<Slot> {
        let ranked = candidates.enumerate().map(|(index, slot)| Reverse((rank(slot), index, slot)));
        let mut best_first: BinaryHeap<_> = ranked.collect();
        std::iter::from_fn(|| best_first.pop()).map(|Reverse((.., slot))| slot).find(|slot| !self.is_covered(*slot))
    }

    /// Leaves nothing focused.
    pub fn blur(&mut self) {
        self.lay_out();
        self.interaction.focus.resumes = false;
        self.set_focus(None);
    }

    pub(in crate::ui) fn focus_pressed(&mut self, element: Option<Slot>) {
        self.interaction.focus.is_visible = false;
        self.interaction.focus.resumes = false;
        let focused = element.filter(|slot| self.is_focusable(&Reach::default(), *slot));
        self.set_focus(focused);
        // What was pressed is in sight already, and must not move from under the pointer.
        self.widgets.to_reveal = None;
        self.edit_text_of(element.filter(|slot| self.tree.is_selectable(*slot) && !self.tree.is_disabled(*slot)));
    }

    pub(in crate::ui) fn show_focus(&mut self) {
        self.interaction.focus.is_visible = true;
        self.set_focus(self.interaction.focus.current);
    }

    pub(super) fn set_focus(&mut self, new: Option<Slot>) {
        let old = std::mem::replace(&mut self.interaction.focus.current, new);
        self.interaction.focus.resumes &= new.is_none();
        if old != new {
            self.finish_composition();
            self.end_press(None);
            for (kind, slot) in [(UiEventKind::Blurred, old), (UiEventKind::Focused, new)] {
                slot.into_iter().for_each(|slot| self.announce(kind, slot, None));
                self.touch_looks(slot);
            }
            self.close_dropdown();
            self.widgets.to_reveal =
                new.filter(|slot| self.tree.links[*slot].is(Traits::CLIPPED)).map(|slot| (slot, 0));
            self.edit_text_of(new.filter(|slot| self.tree.links[*slot].has.contains(Has::TEXT_FIELD)));
        }
        let ringed = new.filter(|_| self.interaction.focus.is_visible);
        let unringed = std::mem::replace(&mut self.layout.ringed, ringed);
        for slot in [unringed, ringed].into_iter().flatten().filter(|_| ringed != unringed) {
            self.layout.unpainted.mark(slot, Change::POSITION);
            self.touch_looks(slot);
        }
    }

    pub(super) fn forget_focus(&mut self, slot: Slot) {
        if self.interaction.focus.current == Some(slot) {
            // A field that is being destroyed has no value to commit a composition to.
            self.compose(SmolStr::default(), None);
            self.push_bookmark(slot);
            self.interaction.focus.resumes = true;
            self.set_focus(None);
        }
    }

    /// Moves focus off a button that is out of reach, and back to one that is in reach again.
    ///
    /// `moves` counts the times that it has done so in this layout. Each move can scroll another control under a cover or
    /// out from it, so focus is left where it is after a few.
    #[inline]
    pub(in crate::ui) fn settle_focus(&mut self, moves: &mut u8) {
        const MAX_MOVES: u8 = 4;
        let focus = &mut self.interaction.focus;
        let is_stale = std::mem::replace(&mut focus.reach_revision, self.tree.reach_revision) != focus.reach_revision;
        let is_unused = || {
            let has_modals = !focus.modals.is_empty() || !self.tree.top_layer.modals.is_empty();
            focus.current.is_none() && focus.earlier.is_empty() && self.tree.extras.navigation.is_empty() && !has_modals
        };
        if is_stale && *moves < MAX_MOVES && !is_unused() {
            let (before, reach) = (self.interaction.focus.current, self.focus_reach());
            self.settle_focus_in(&reach);
            *moves += u8::from(self.interaction.focus.current != before);
        }
    }

    pub(super) fn settle_focus_in(&mut self, reach: &Reach) {
        let autofocus =
            self.topmost_marked(|slot, navigation| navigation.autofocus && self.can_take_focus(reach, slot));
        let entity = autofocus.and_then(|slot| self.tree.entities[slot]);
        let has_appeared = std::mem::replace(&mut self.interaction.focus.autofocused, entity) != entity;

        let modals = self.tree.top_layer.modals.iter().map(|slot| self.tree.names[*slot].clone()).collect();
        let old_modals = std::mem::replace(&mut self.interaction.focus.modals, modals);
        let has_opened = reach.modal.is_some_and(|modal| !old_modals.contains(&self.tree.names[modal]));

        let current = self.interaction.focus.current;
        let mut earlier = std::mem::take(&mut self.interaction.focus.earlier);
        let mut new = current.and_then(|slot| self.find_bookmark(reach, &self.bookmark(slot)));
        if new.is_none() {
            // What opens afresh starts afresh: a card that asks "Delete?" must not remember Yes.
            let counts = |bookmark: &Bookmark| {
                !has_opened && (bookmark.center.is_some() || autofocus.is_none() || !has_appeared)
            };
            let mut latest_first =
                earlier.iter().map(|(bookmark, _)| bookmark).enumerate().rev().filter(|(_, bookmark)| counts(bookmark));
            if let Some((index, slot)) =
                latest_first.find_map(|(index, bookmark)| Some((index, self.find_bookmark(reach, bookmark)?)))
            {
                earlier.truncate(index);
                new = Some(slot);
            }
        }
        earlier.retain(|(bookmark, _)| self.find_bookmark(reach, bookmark).is_none());
        self.interaction.focus.earlier = earlier;

        if new.is_none() {
            // A card takes focus. Another new screen does not, lest Space in a game click its HUD.
            let is_shown = |slot: &Slot| self.layout.boxes[*slot].shown;
            let is_covered =
                current.filter(is_shown).is_some_and(|slot| !self.is_reachable(reach, slot) || self.is_covered(slot));
            // A field would swallow the player's next keys, so it waits to be asked.
            let unasked = || self.focusable(reach).filter(|slot| !self.tree.links[*slot].has.contains(Has::TEXT_FIELD));
            // A control that disables itself must not leave a gamepad with nowhere to be.
            let disabled = current.filter(|slot| is_shown(slot) && self.tree.is_disabled(*slot));
            new = if let Some(center) =
                disabled.and_then(|slot| self.center(slot)).filter(|_| self.interaction.focus.is_visible)
            {
                self.best_uncovered(unasked(), |slot| self.center(slot).map(|other| other.distance(center) as u32))
            } else if has_opened || is_covered {
                autofocus.or_else(|| unasked().find(|slot| !self.is_covered(*slot)))
            } else {
                autofocus.filter(|_| has_appeared || current.is_some())
            };
            if let Some(lost) = current {
                self.push_bookmark(lost);
                self.interaction.focus.resumes = !is_covered;
            }
        }
        self.set_focus(new);
    }

    fn bookmark(&self, slot: Slot) -> Bookmark {
        let screen_name = self.screen_name(slot).clone();
        Bookmark {
            entity: self.tree.entities[slot],
            name: self.tree.names[slot].clone(),
            screen_name,
            center: self.center(slot),
        }
    }

    fn push_bookmark(&mut self, slot: Slot) {
        let entry = (self.bookmark(slot), self.starting_point_at(slot));
        let earlier = &mut self.interaction.focus.earlier;
        if earlier.len() == Focus::MOST_BOOKMARKS {
            earlier.remove(0);
        }
        earlier.push(entry);
    }

    fn find_bookmark(&self, reach: &Reach, bookmark: &Bookmark) -> Option<Slot> {
        let itself = bookmark.entity.and_then(|entity| self.tree.by_entity.get(entity));
        if let Some(itself) = itself.filter(|slot| self.layout.boxes[*slot].shown) {
            // A drop target that has been filled passes focus to what is in it.
            let heirs = if self.tree.links[itself].has.contains(Has::DROP_TARGET) { usize::MAX } else { 1 };
            return self.tree.links.subtree(itself).take(heirs).find(|slot| self.can_take_focus(reach, *slot));
        }
        let is_twin = |slot: &Slot| *self.screen_name(*slot) == bookmark.screen_name && self.is_focusable(reach, *slot);
        let distance = |slot| self.center(slot).zip(bookmark.center).map_or(0, |(new, old)| new.distance(old) as u32);
        let twins = self.tree.by_name.get(&bookmark.name).filter(is_twin);
        self.best_uncovered(twins, |slot| (distance(slot), self.tree.links.scene_order(slot)))
    }

    fn center(&self, slot: Slot) -> Option<Vec2> {
        self.layout.rect(&self.tree, slot).map(|rect| rect.center())
    }

    fn screen_name(&self, slot: Slot) -> &SmolStr {
        &self.tree.names[self.tree.links[slot].screen.unwrap_or(Slot::ROOT)]
    }
}

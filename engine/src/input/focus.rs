//! Which control has focus, as controls and screens come and go.

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::UiEventKind;
use hudlight_core::input::{InputDevice, Navigation};
use legion::Entity;
use smol_str::SmolStr;

use super::navigation::StartingPoint;
use super::{InputPass, InputScope};
use crate::events::{Audience, describe};
use crate::tree::{NodeFlags, Slot, Target};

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
pub(super) struct Focus {
    pub current: Option<Slot>,
    /// Whether keys or a pad were used more lately than a pointer.
    is_visible: bool,
    /// Whether a pointer put it where it is.
    pub is_from_press: bool,
    /// Where focus goes back to, the latest last.
    earlier: Vec<(Bookmark, StartingPoint)>,
    /// Whether keys and pads go on from where focus was, as they do after its control was destroyed or hidden.
    resumes: bool,
    /// So that `autofocus` acts once each time its button appears.
    autofocused: Option<Entity>,
    /// The modal screens that were showing, by name, so that a change of variant is not an opening.
    modals: Vec<SmolStr>,
    input_scope_revision: u64,
}

impl Focus {
    /// Deeper than any game's menus.
    const MAX_BOOKMARKS: usize = 16;

    /// For a player who has no pointer, and so always sees their ring.
    pub fn of_pad() -> Self {
        Self { is_visible: true, ..Self::default() }
    }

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

impl InputPass<'_> {
    /// Focuses `target`, or the first with that name that is a control within reach. Returns whether there was one.
    pub fn focus(&mut self, target: Target) -> bool {
        self.layout.refresh_hits(self.tree);
        let control = self.query().first_to_focus(&self.query().scope(), target);
        if control.is_some() {
            self.set_focus(control, None);
        }
        control.is_some()
    }

    pub fn blur(&mut self) {
        self.interaction.focus.resumes = false;
        self.set_focus(None, None);
    }

    pub(super) fn selects_text(&self, slot: Slot) -> bool {
        self.tree.has(slot, ComponentMask::SELECTS_TEXT)
    }

    /// Moves focus as a press on `element` does.
    pub fn focus_pressed(&mut self, element: Option<Slot>) {
        self.interaction.focus.is_visible = false;
        self.interaction.focus.resumes = false;
        let focused = element.filter(|slot| self.query().is_focusable(&InputScope::default(), *slot));
        self.set_focus(focused, None);
        self.interaction.focus.is_from_press = true;
        // What was pressed is in sight already, and must not move from under the pointer.
        self.scrolling.reveal(None);
        self.set_editing(element.filter(|slot| self.selects_text(*slot) && !self.tree.is_disabled(*slot)), None);
    }

    /// Has the focus ring drawn, since keys or a pad are in use.
    pub fn show_focus(&mut self) {
        self.interaction.focus.is_visible = true;
        self.interaction.focus.is_from_press = false;
        self.set_focus(self.interaction.focus.current, None);
    }

    /// Puts the player in the text of `new`, or in none.
    pub fn set_editing(&mut self, new: Option<Slot>, cause: Option<Navigation>) {
        let old = std::mem::replace(&mut self.interaction.editing, new);
        if old != new {
            self.layout.set_caret(None);
            self.announce_move([(UiEventKind::EditingEnded, old), (UiEventKind::EditingStarted, new)], cause);
        }
    }

    fn announce_move(&mut self, steps: [(UiEventKind, Option<Slot>); 2], cause: Option<Navigation>) {
        // As with a shadow tree, the game hears of a move into or out of a widget's parts, and of none among them.
        let [from, to] = steps.map(|(_, slot)| slot.map(|slot| self.tree.shadow_host(slot)));
        for (kind, slot) in steps.into_iter().filter_map(|(kind, slot)| Some((kind, slot?))) {
            let mut event = describe(self.tree, self.layout, kind, slot, None);
            event.navigation = cause;
            event.player = self.interaction.player;
            let mut audience = Audience::of(self.tree, self.tree.shadow_host(slot), kind);
            audience.listeners &= from != to;
            audience.handlers &= from != to;
            self.events.inbox.push_back((event, audience));
        }
    }

    pub fn set_focus(&mut self, new: Option<Slot>, cause: Option<Navigation>) {
        let old = std::mem::replace(&mut self.interaction.focus.current, new);
        self.interaction.focus.resumes &= new.is_none();
        if old != new {
            // First, so that a field commits what an input method had before it is blurred.
            let field = new.filter(|slot| self.tree.has(*slot, ComponentMask::TAKES_TEXT));
            if field.is_some() || !self.interaction.editing.is_some_and(|slot| self.interaction.is_anothers(slot)) {
                self.set_editing(field, cause);
            }
            self.interaction.focus.is_from_press = false;
            self.end_press(None);
            self.announce_move([(UiEventKind::Blurred, old), (UiEventKind::Focused, new)], cause);
            self.tree.invalidate_states(old);
            self.tree.invalidate_states(new);
            let menu_owner = self.tree.top_layer().menu().map(|menu| self.tree.links()[menu].parent);
            if !menu_owner.is_some_and(|owner| self.interaction.is_anothers(owner)) {
                self.tree.close_menu();
            }
            self.scrolling.reveal(new.filter(|slot| self.tree.links()[*slot].is(NodeFlags::CLIPPED)));
        }
        let visible = new.filter(|_| self.interaction.focus.is_visible);
        self.layout.set_focus_ring(self.tree, self.interaction.player, visible);
    }

    #[inline]
    pub(super) fn forget_focus(&mut self, slot: Slot) {
        if self.interaction.focus.current == Some(slot) {
            self.push_bookmark(slot);
            self.interaction.focus.resumes = true;
            self.set_focus(None, None);
        }
    }

    /// Whether focus must be [settled](Self::settle_focus), for what has changed since the last call.
    ///
    /// `moves` counts the times that it has moved in this layout. Each move can scroll another control under a cover or
    /// out from it, so focus is left where it is after a few.
    #[inline]
    pub fn take_focus_stale(&mut self, moves: u8) -> bool {
        const MAX_MOVES: u8 = 4;
        let focus = &mut self.interaction.focus;
        let is_stale = std::mem::replace(&mut focus.input_scope_revision, self.tree.input_scope_revision())
            != focus.input_scope_revision;
        let is_unused = || {
            let has_modals = !focus.modals.is_empty()
                || !self.tree.top_layer().modals().is_empty()
                || self.tree.auto_popovers().next().is_some();
            focus.current.is_none()
                && focus.earlier.is_empty()
                && !self.tree.has_any(ComponentMask::NAVIGATION)
                && !has_modals
        };
        is_stale && moves < MAX_MOVES && !is_unused()
    }

    /// Moves focus off a button that is out of scope, and back to one that is in reach again. Returns whether it moved.
    /// Every control must be laid out.
    pub fn settle_focus(&mut self) -> bool {
        profiling::scope!("focus");
        self.layout.refresh_hits(self.tree);
        let scope = &self.query().scope();
        let autofocus = self.query().autofocus(|slot| self.query().can_take_focus(scope, slot));
        let entity = autofocus.and_then(|slot| self.tree.entity(slot));
        let has_appeared = std::mem::replace(&mut self.interaction.focus.autofocused, entity) != entity;

        let staying =
            self.tree.top_layer().modals().iter().filter(|slot| !self.tree.links()[**slot].is(NodeFlags::INERT));
        let modals =
            staying.copied().chain(self.tree.auto_popovers()).map(|slot| self.tree.name(slot).clone()).collect();
        let old_modals = std::mem::replace(&mut self.interaction.focus.modals, modals);
        let has_opened = scope.modal.is_some_and(|modal| !old_modals.contains(self.tree.name(modal)));

        // A pad's button may have opened it by an action, and that player has no pointer to go on with.
        self.interaction.focus.is_visible |= has_opened && self.interaction.actions.last_device == InputDevice::Gamepad;

        let current = self.interaction.focus.current;
        let mut earlier = std::mem::take(&mut self.interaction.focus.earlier);
        let mut new = current.and_then(|slot| self.find_bookmark(scope, &self.bookmark(slot)));
        if new.is_none() {
            // What opens afresh starts afresh: a card that asks "Delete?" must not remember Yes.
            let counts = |bookmark: &Bookmark| {
                !has_opened && (bookmark.center.is_some() || autofocus.is_none() || !has_appeared)
            };
            let mut latest_first =
                earlier.iter().map(|(bookmark, _)| bookmark).enumerate().rev().filter(|(_, bookmark)| counts(bookmark));
            if let Some((index, slot)) =
                latest_first.find_map(|(index, bookmark)| Some((index, self.find_bookmark(scope, bookmark)?)))
            {
                earlier.truncate(index);
                new = Some(slot);
            }
        }
        earlier.retain(|(bookmark, _)| self.find_bookmark(scope, bookmark).is_none());
        self.interaction.focus.earlier = earlier;

        if new.is_none() {
            // A card takes focus. Another new screen does not, lest Space in a game click its HUD.
            let is_shown = |slot: &Slot| self.is_staying(*slot);
            let is_covered = current
                .filter(is_shown)
                .is_some_and(|slot| !self.query().is_reachable(scope, slot) || self.query().is_covered(slot));
            // A field would swallow the player's next keys, so it waits to be asked.
            let unasked =
                || self.query().focusable(scope).filter(|slot| !self.tree.has(*slot, ComponentMask::TAKES_TEXT));
            // A control that disables itself must not leave a gamepad with nowhere to be.
            let disabled = current.filter(|slot| is_shown(slot) && self.tree.is_disabled(*slot));
            new = if let Some(center) =
                disabled.and_then(|slot| self.center(slot)).filter(|_| self.interaction.focus.is_visible)
            {
                self.query()
                    .best_uncovered(unasked(), |slot| self.center(slot).map(|other| other.distance(center) as u32))
            } else if has_opened || is_covered {
                autofocus.or_else(|| unasked().find(|slot| !self.query().is_covered(*slot)))
            } else {
                autofocus.filter(|_| has_appeared || current.is_some())
            };
            if let Some(lost) = current {
                self.push_bookmark(lost);
                self.interaction.focus.resumes = !is_covered;
            }
        }
        self.set_focus(new, None);
        new != current
    }

    fn bookmark(&self, slot: Slot) -> Bookmark {
        let screen_name = self.screen_name(slot).clone();
        Bookmark {
            entity: self.tree.entity(slot),
            name: self.tree.name(slot).clone(),
            screen_name,
            center: self.center(slot),
        }
    }

    fn push_bookmark(&mut self, slot: Slot) {
        let entry = (self.bookmark(slot), self.query().starting_point_at(slot));
        let earlier = &mut self.interaction.focus.earlier;
        if earlier.len() == Focus::MAX_BOOKMARKS {
            earlier.remove(0);
        }
        earlier.push(entry);
    }

    fn find_bookmark(&self, scope: &InputScope, bookmark: &Bookmark) -> Option<Slot> {
        let itself = bookmark.entity.and_then(|entity| self.tree.slot(entity));
        if let Some(itself) = itself.filter(|slot| self.is_staying(*slot)) {
            // A drop target that has been filled passes focus to what is in it.
            let heirs = if self.tree.has(itself, ComponentMask::FOCUSABLE_WHEN_EMPTY) { usize::MAX } else { 1 };
            // A popover is not in the element that holds it, as the player sees it.
            let is_in_popover = |slot: Slot| {
                let mut above = self.tree.links().ancestry(slot).take_while(|above| *above != itself);
                above.any(|above| self.tree.has(above, ComponentMask::TOP_LAYER))
            };
            let mut heirs = self.tree.links().subtree(itself).take(heirs).filter(|slot| !is_in_popover(*slot));
            return heirs.find(|slot| self.query().can_take_focus(scope, *slot));
        }
        let is_twin =
            |slot: &Slot| *self.screen_name(*slot) == bookmark.screen_name && self.query().is_focusable(scope, *slot);
        let distance = |slot| self.center(slot).zip(bookmark.center).map_or(0, |(new, old)| new.distance(old) as u32);
        let twins = self.tree.named(&bookmark.name).filter(is_twin);
        self.query().best_uncovered(twins, |slot| (distance(slot), self.tree.links().scene_order(slot)))
    }

    /// Whether it shows, and is not on its way out.
    pub(super) fn is_staying(&self, slot: Slot) -> bool {
        self.layout.is_shown(self.tree, slot) && !self.tree.links()[slot].is(NodeFlags::INERT)
    }

    fn center(&self, slot: Slot) -> Option<Vec2> {
        // What is being hidden is remembered as what has been.
        let is_hiding = self.tree.links()[slot].is(NodeFlags::INERT)
            && !self.tree.links().ancestry(slot).any(|above| self.tree.links()[above].is(NodeFlags::GOING));
        self.layout.rect(self.tree, slot).filter(|_| !is_hiding).map(|rect| rect.center())
    }

    fn screen_name(&self, slot: Slot) -> &SmolStr {
        self.tree.name(self.tree.links()[slot].screen.unwrap_or(Slot::ROOT))
    }
}

//! Keys, typed text and gamepads.

use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{KeyEvent, KeyState, Modifiers, Navigation};
use legion::Entity;
use smol_str::SmolStr;

use super::Router;
use crate::document::Document;
use crate::events::Audience;
use crate::layout::Needed;
use crate::tree::Slot;

/// The widgets that have keys before the focused one: the owner of an open menu, that of a grab, the text that the
/// player is in, and a popover that has no control for focus to go to.
fn first_for_keys(Document { tree, interaction, .. }: &Document) -> [Option<Entity>; 4] {
    let lacks_focus = |popover: &Slot| interaction.focused().is_none_or(|slot| !tree.links().is_within(slot, *popover));
    let popover = tree.auto_popovers().next_back().filter(lacks_focus);
    let menu_owner = tree.top_layer().menu().map(|menu| tree.links()[menu].parent);
    let [menu_owner, editing] =
        [menu_owner, interaction.editing()].map(|slot| slot.filter(|it| !interaction.is_anothers(*it)));
    [menu_owner, interaction.own_grab().map(|(owner, _)| owner), editing, popover].map(|slot| tree.entity(slot?))
}

impl Router<'_> {
    /// Takes an event to the focused control, after `fill` has added to it. Returns whether it was prevented.
    pub(super) fn dispatch_to_focus(&mut self, kind: UiEventKind, fill: impl FnOnce(&mut UiEvent)) -> bool {
        let document = self.document();
        let has_widget = document.interaction.focused().is_some() || first_for_keys(document) != [None; 4];
        // Most keys are the game's, and should cost no layout.
        if !has_widget && !document.events.subscriptions.has_had(kind.into()) {
            return false;
        }
        document.lay_out();
        let (focused, first) = (document.interaction.focused(), first_for_keys(document));
        let mut event = self.event(kind, focused, None);
        fill(&mut event);
        self.dispatch(event, None, &first)
    }

    pub(super) fn key(&mut self, key: KeyEvent, navigates: bool) -> bool {
        let is_up = key.state == KeyState::Up;
        let navigation = key.navigation().filter(|navigation| navigates || *navigation == Navigation::Back);
        let held = &mut self.document().interaction.modifiers;
        // Only a modifier's own key sets it, so that a lone "Shift+Tab" does not leave Shift held.
        match Modifiers::from_name(&key.key.to_ascii_uppercase()) {
            Some(modifier) => held.set(modifier, !is_up),
            None => *held &= key.modifiers,
        }
        let is_prevented =
            self.dispatch_to_focus(if is_up { UiEventKind::KeyUp } else { UiEventKind::KeyDown }, |event| {
                event.modifiers = key.modifiers;
                event.key = Some(key);
            });
        if is_prevented {
            if navigation == Some(Navigation::Release) {
                self.document().input_pass().end_press(None);
            }
            // The game must see every key come up, or one that it saw go down would stick.
            return !is_up;
        }
        navigation.is_some_and(|navigation| {
            self.navigate(navigation)
                || (navigation == Navigation::Back && self.leave_text())
                // As in a browser, Shift+Enter clicks what it cannot pick up.
                || (navigation == Navigation::Grab && self.navigate(Navigation::Activate))
        })
    }

    pub(super) fn text(&mut self, kind: UiEventKind, text: SmolStr, caret: Option<usize>) -> bool {
        self.dispatch_to_focus(kind, |event| {
            event.text = text;
            event.caret = caret;
        })
    }

    pub(super) fn select(&mut self, anchor: usize, caret: usize) -> bool {
        self.dispatch_to_focus(UiEventKind::SelectionSet, |event| {
            event.anchor = Some(anchor);
            event.caret = Some(caret);
        })
    }

    /// With nothing else to go back from, Escape gives the keys back to the game.
    fn leave_text(&mut self) -> bool {
        let mut pass = self.document().input_pass();
        let was_in_text = pass.interaction.editing().is_some();
        if was_in_text {
            pass.set_focus(None, None);
            pass.set_editing(None, None);
        }
        was_in_text
    }

    /// Offers `navigation` to listeners and widgets. Returns whether one took it.
    pub(super) fn offer_navigation(&mut self, navigation: Navigation) -> bool {
        self.dispatch_to_focus(UiEventKind::Navigate, |event| event.navigation = Some(navigation))
    }

    /// With no tabs to switch, it moves focus as `otherwise` does.
    fn switch_tab(&mut self, navigation: Navigation, otherwise: Navigation) -> bool {
        let Some(tabs) = self.document().nearest_tab_list() else { return self.navigate(otherwise) };
        self.document().input_pass().show_focus();
        let mut event = self.event(UiEventKind::Navigate, Some(tabs), None);
        event.navigation = Some(navigation);
        self.dispatch(event, None, &[]);
        true
    }

    pub(super) fn navigate(&mut self, navigation: Navigation) -> bool {
        match navigation {
            Navigation::NextTab => return self.switch_tab(navigation, Navigation::Next),
            Navigation::PreviousTab => return self.switch_tab(navigation, Navigation::Previous),
            _ => {}
        }
        self.document().lay_out_with(Needed::Controls);
        let mut pass = self.document().input_pass();
        // A backdrop may have slid over the focused button since anything last appeared.
        pass.settle_focus();
        if navigation != Navigation::Release {
            pass.show_focus();
        }
        if navigation == Navigation::Back {
            pass.dismiss_interest();
        }
        if self.offer_navigation(navigation) {
            if navigation == Navigation::Release {
                self.document().input_pass().end_press(None);
            }
            return true;
        }
        self.document().lay_out_with(Needed::Controls);
        let is_taken = self.scroll_by_key(navigation) || self.navigate_by_default(navigation);
        // A tooltip's delay counts from now, though no frame may be drawn for a while.
        if self.document().tree.has_had(ComponentMask::TAKES_INTEREST) {
            self.document().update_hover();
        }
        is_taken
    }

    fn navigate_by_default(&mut self, navigation: Navigation) -> bool {
        let focused = self.document().interaction.focused();
        match navigation {
            Navigation::Activate => focused.is_some_and(|slot| self.activate(slot)),
            Navigation::Press => focused.is_some_and(|slot| self.press_by_key(slot)),
            Navigation::Release => self.release_key(),
            Navigation::ContextMenu => self.context_menu(focused, None, None),
            Navigation::Back => self.go_back(),
            Navigation::Next | Navigation::Previous => self.move_focus(navigation),
            other => other.direction().is_some() && self.move_focus(navigation),
        }
    }

    fn move_focus(&mut self, navigation: Navigation) -> bool {
        let document = self.document();
        let query = document.hit_query();
        let (next, focused) = (query.next_focus(&query.scope(), navigation), query.interaction.focused());
        if let (None, Some(slot), Some(direction)) = (next, focused, navigation.direction()) {
            document.scroll_pass().scroll_toward(slot, direction);
        }
        document.input_pass().set_focus(next.or(focused), Some(navigation));
        next.or(focused).is_some()
    }

    fn press_by_key(&mut self, slot: Slot) -> bool {
        let mut pass = self.document().input_pass();
        pass.end_press(None);
        pass.begin_press(Some(slot), None);
        pass.hold(None);
        true
    }

    /// Returns whether the key held anything, which is then clicked.
    fn release_key(&mut self) -> bool {
        let Some(slot) = self.document().input_pass().end_press(None) else { return false };
        self.click(slot, None, None, 0);
        true
    }

    /// A whole click, with no pointer.
    pub(super) fn activate(&mut self, slot: Slot) -> bool {
        self.press_by_key(slot);
        self.release_key();
        true
    }

    /// Clicks the back button, or else emits `Back`. Returns whether there was anyone to take it.
    fn go_back(&mut self) -> bool {
        let query = self.document().hit_query();
        if let Some(button) = query.marked_control(&query.scope(), |navigation| navigation.back) {
            return self.activate(button);
        }
        let Document { tree, events, .. } = self.document();
        let audience = Audience { listeners: true, handlers: true, is_control: false };
        events.inbox.push_back((UiEvent::new(UiEventKind::Back), audience));
        events.subscriptions.of_name("").has(UiEventKind::Back)
            || events.subscriptions.is_listened_to(tree, None, UiEventKind::Back)
    }
}

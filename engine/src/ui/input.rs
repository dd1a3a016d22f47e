//! Input from the player and from screen readers, and what a host needs to know in return.

use accesskit::{ActionRequest, TreeUpdate};
use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::input::{Cursor, Input, PointerId, TextInput};
use hudlight_core::widget::TextState;
use legion::Entity;

use super::{Needs, Ui};
use crate::input::Clipboard;
use crate::layout::Needed;
use crate::router::Router;
use crate::tree::{Slot, Target};

impl Ui {
    /// Handles `input` at once, running any listeners and handlers, and returns whether the UI took it.
    ///
    /// A press that begins on an element is the UI's until it ends, and one that begins elsewhere never is. A modal
    /// screen takes every press. A key is the UI's if it worked a control, moved focus or was typed in a field. Whatever
    /// a listener [prevents](crate::UiEvent::prevent_default) is the UI's too.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.set_view(View::new(1280.0, 720.0));
    /// ui.spawn(Element::new("Play", UINode::button("Play")));
    /// // The button is in the middle, so a press in the corner is the game's.
    /// assert!(!ui.input(Input::touch(0, Phase::Down, [10.0, 10.0])));
    /// assert!(ui.input(Input::touch(1, Phase::Down, [640.0, 360.0])));
    /// ```
    pub fn input(&mut self, input: Input) -> bool {
        let is_taken = Router(self).route(input);
        self.run_due_handlers();
        is_taken
    }

    /// The name of the topmost element at `position` that takes presses: a button, a widget, a scroll view, or one with an
    /// [`on_press`](Self::on_press) or [`on_pointer`](Self::on_pointer) handler, or with a listener for presses.
    pub fn hit_test(&mut self, position: impl Into<Vec2>) -> Option<&str> {
        self.hit_entity(position).and_then(|entity| self.name(entity))
    }

    /// The topmost element at `position` that takes presses. Unlike [`hit_test`](Self::hit_test), it tells apart
    /// elements that share a name.
    pub fn hit_entity(&mut self, position: impl Into<Vec2>) -> Option<Entity> {
        self.document.lay_out();
        let found = self.document.hit_query().hit(position.into())?;
        self.known_entity(found)
    }

    /// The entity in `slot`, or the widget's if `slot` is an inner part of one.
    fn known_entity(&self, slot: Slot) -> Option<Entity> {
        self.document
            .tree
            .entity(self.document.tree.links().ancestry(slot).find(|above| !self.document.tree.is_internal(*above))?)
    }

    /// Draws the controls with this name pressed in, until called with `None`. Nothing fires.
    pub fn hold(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.note_if_unknown(name.into(), Needs::Entity);
        }
        self.document.input_pass().hold_by_name(name);
    }

    /// Sends all of a pointer's events to `entity` until it is let go, as [`UiEvent::capture_pointer`](crate::UiEvent::capture_pointer)
    /// does. Returns false if there is no such entity, or the pointer is not down or is scrolling.
    pub fn capture_pointer(&mut self, entity: Entity, pointer: PointerId) -> bool {
        self.document.tree.slot(entity).is_some_and(|slot| self.document.input_pass().set_capture(pointer, Some(slot)))
    }

    /// Ends any [capture](Self::capture_pointer) of a pointer, without waiting for the pointer to be let go.
    pub fn release_pointer(&mut self, pointer: PointerId) {
        self.document.input_pass().set_capture(pointer, None);
    }

    /// The entity that has a pointer captured.
    pub fn pointer_captor(&self, pointer: PointerId) -> Option<Entity> {
        self.document.tree.entity(self.document.interaction.captor(pointer)?)
    }

    /// The element that the mouse would press. Fingers do not hover.
    pub fn hovered(&mut self) -> Option<Entity> {
        self.document.update_hover();
        self.known_entity(self.document.interaction.under_mouse()?)
    }

    /// The cursor for where the mouse is: a hand over a control, and an I-beam over text.
    pub fn cursor(&mut self) -> Cursor {
        self.document.update_hover();
        let (tree, interaction) = (&self.document.tree, &self.document.interaction);
        let of_element = || {
            let slot = interaction.under_mouse().filter(|slot| !tree.is_disabled(*slot))?;
            let is_input = tree.is_button(slot)
                || tree.links()[slot].mask.contains(ComponentMask::CONTROL | ComponentMask::HAS_PARTS);
            tree.widget_style(slot).and_then(|style| style.cursor).or(is_input.then_some(Cursor::Pointer))
        };
        interaction.grab().and_then(|(_, grab)| grab.cursor).or_else(of_element).unwrap_or_default()
    }

    /// The control that Enter, Space and a gamepad would click. For one of a widget's default parts, it is that widget.
    pub fn focused(&mut self) -> Option<Entity> {
        self.document.lay_out();
        self.document.tree.entity(self.document.tree.shadow_host(self.document.interaction.focused()?))
    }

    /// Focuses `target`, or the first with that name that is a control within reach. Returns whether there was one.
    pub fn focus<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.document.lay_out_with(Needed::Controls);
        let target = target.into();
        self.note_if_unknown(target, Needs::Entity);
        let is_focused = self.document.input_pass().focus(target);
        self.document.sync_widgets();
        is_focused
    }

    /// Leaves nothing focused.
    pub fn blur(&mut self) {
        self.document.lay_out();
        self.document.input_pass().blur();
        self.document.sync_widgets();
    }

    /// Describes the focused text field, if there is one that takes typing. A host shows a soft keyboard or allows an
    /// input method for it.
    pub fn text_input(&mut self) -> Option<TextInput> {
        self.document.lay_out();
        self.document.text_input()
    }

    /// The text that the player is in, and its selection. A soft keyboard needs those to correct and complete words.
    pub fn text_state(&self) -> Option<TextState<'_>> {
        self.document.text_state()
    }

    /// What is selected in the focused field or in a label, unless it is a password.
    pub fn selected_text(&self) -> Option<&str> {
        self.document.text_state()?.selected
    }

    /// Whether a text field shows an input method's unfinished text. The UI commits that itself when the field loses focus
    /// or is pressed. A host that sees this turn false without an input method's event resets the input method.
    pub fn is_composing(&self) -> bool {
        self.document.text_state().is_some_and(|state| state.is_composing)
    }

    /// What the player has copied or cut since the last call, for the host to put on the system's clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        let clipboard = &mut self.document.interaction.clipboard;
        std::mem::take(&mut clipboard.is_new).then(|| clipboard.text.clone())
    }

    /// Sets what the player would paste. A host calls it with the system's clipboard before it passes on such a key.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.document.interaction.clipboard = Clipboard { text: text.into(), is_new: false };
    }

    /// Says how much of the view's bottom a soft keyboard covers, in CSS px. The UI slides up as far as it must to keep the
    /// focused text field in sight. A negative or non-finite height is reported and refused.
    pub fn set_keyboard_height(&mut self, height: f32) {
        if !(0.0..=1e7).contains(&height) {
            return self
                .document
                .problems
                .error(None, format!("a keyboard's height must be 0 or more, and not {height}"));
        }
        self.document.interaction.keyboard_height = height;
    }

    /// What has changed in the AccessKit tree since the last call, or all of it on the first. Until that first call,
    /// accessibility costs nothing. Bounds are in device pixels.
    pub fn accessibility_update(&mut self, window_title: &str) -> TreeUpdate {
        self.settle();
        self.access_tree.get_or_insert_default().update(&mut self.document, window_title)
    }

    /// Stops keeping track for [`accessibility_update`](Self::accessibility_update), whose next call gives the whole tree.
    pub fn stop_accessibility(&mut self) {
        self.access_tree = None;
        self.document.tree.stop_tracking_access();
    }

    /// Does what an assistive technology asks: clicks, focuses, sets a value or scrolls. Returns whether it could.
    pub fn accessibility_action(&mut self, request: &ActionRequest) -> bool {
        let is_done = Router(self).access_action(request);
        self.run_due_handlers();
        is_done
    }
}

//! Text fields.

use hudlight_core::accesskit::{Action, ActionData, Node, Role, TextSelection};
use hudlight_core::component::AnyComponent;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Cursor, Navigation};
use hudlight_core::model::{Color, Kind, TextVAlign, UINode};
use hudlight_core::widget::{
    EventCx, NaturalSize, Size, SyncCx, TextState, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue,
};
use hudlight_core::{Severity, SmolStr, component};
use unicode_segmentation::UnicodeSegmentation;

use super::editor::{self, DOT, Editor, Rules};
use super::{access, spelling};
use crate::theme::{self, ACCENT};

component! {
    /// Lets the player type.
    UITextField: Widget {
        /// Its value. Setting the element's text sets this.
        value: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// What it shows while it is empty.
        placeholder: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// Whether it shows dots, and cannot be copied.
        password: bool = false => WIDGET;
        /// How many lines tall it is while its height is auto. With more than one it wraps, and Enter starts a line.
        lines: u32 = 1, in 0.0..=1000.0 => WIDGET;
        /// The most code points that the player can enter. A letter's marks each count as one.
        max_length: u32 = 10_000 => WIDGET;
        /// Whether it can only be selected and copied.
        read_only: bool = false => WIDGET;
        /// The colour of the selection.
        accent: Color = ACCENT, from impl Into<Color> => WIDGET;
    }
}

impl UITextField {
    fn is_multiline(&self) -> bool {
        self.lines > 1 && !self.password
    }

    fn rules(&self) -> Rules {
        Rules {
            is_field: true,
            is_writable: !self.read_only,
            is_password: self.password,
            is_multiline: self.is_multiline(),
            max_length: self.max_length as usize,
        }
    }

    /// The value, or a password's dots.
    fn readable(&self) -> SmolStr {
        if self.password { DOT.repeat(self.value.graphemes(true).count()).into() } else { self.value.clone() }
    }

    /// Returns whether the field had a use for an event that only fields get.
    fn edit(editor: &mut Editor, cx: &mut dyn EventCx, event: &UiEvent) -> bool {
        match event.kind {
            UiEventKind::TextInput => return editor.type_text(cx, &event.text, None),
            UiEventKind::Composition => return editor.compose(cx, &event.text, event.caret),
            UiEventKind::SelectionSet => return editor.set_selection(cx, event),
            UiEventKind::Navigate => return event.navigation.is_some_and(|it| spelling::spell(editor, cx, it)),
            UiEventKind::EditingEnded | UiEventKind::WindowBlurred => editor.finish_composition(cx),
            // As in a browser, typing replaces what a field that was tabbed to holds.
            UiEventKind::EditingStarted
                if matches!(event.navigation, Some(Navigation::Next | Navigation::Previous))
                    && !editor.rules.is_multiline =>
            {
                editor.draft.select(0, usize::MAX);
            }
            _ => {}
        }
        false
    }
}

impl Widget for UITextField {
    type State = Option<Box<Editor>>;

    const FLAGS: WidgetFlags = WidgetFlags::INPUT.union(WidgetFlags::SELECTS_TEXT).union(WidgetFlags::TAKES_TEXT);

    fn default_class(&self, node: &UINode) -> &'static str {
        if node.kind == Kind::Text { "widget-field widget-text-field" } else { "widget-text-field" }
    }

    fn sync(&mut self, state: &mut Self::State, cx: &mut dyn SyncCx) {
        if let Some(editor) = state {
            editor.follow(cx, &self.value, self.rules());
        }
    }

    fn style(&self, state: &Self::State, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        let mut text = self.readable().to_string();
        if let Some(editor) = state.as_ref().filter(|_| !self.password) {
            text.insert_str(editor.draft.now.caret, &editor.composition);
        }
        style.is_placeholder = text.is_empty();
        if text.is_empty() {
            text = cx.translate(cx.entity(), "placeholder", &self.placeholder).into();
        } else if !self.is_multiline() {
            text = text.replace(['\r', '\n'], " ");
        }
        // An empty last line is otherwise no line at all, and the caret needs one.
        if text.is_empty() || text.ends_with('\n') {
            text.push('\u{200b}');
        }
        theme::style_as_field(cx.node(), style);
        if self.is_multiline() {
            style.text_v_align = Some(TextVAlign::Top);
        }
        style.text = Some(text.into());
        style.text_content = Some(self.readable());
        style.wrap = Some(self.is_multiline());
        style.scrolls_text = true;
        style.selection_color = Some(self.accent);
        style.cursor = Some(Cursor::Text);
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize { width: Size::Em(10.0), height: Size::Lines(if self.is_multiline() { self.lines } else { 1 }) }
    }

    fn event(&mut self, state: &mut Self::State, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if let Some(editor) = state {
            editor.follow(cx, &self.value, self.rules());
        }
        editor::handle(state, cx, event, &self.value, self.rules());
        let Some(editor) = state else { return };
        if Self::edit(editor, cx, event) {
            event.prevent_default();
        }
        self.value = editor.draft.now.text.clone();
        if event.kind == UiEventKind::EditingEnded {
            Editor::stop(state, cx);
        }
    }

    fn after_layout(&self, state: &mut Self::State, cx: &mut dyn EventCx) {
        if let Some(editor) = state {
            editor.place_caret(cx);
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.value.clone().into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(text) = value.as_text() else { return false };
        self.value = text.clone();
        true
    }

    fn accessibility(&self, state: &Self::State, cx: &dyn WidgetCx, node: &mut Node) {
        let text = self.readable();
        node.set_role(match self.password {
            true => Role::PasswordInput,
            false if self.is_multiline() => Role::MultilineTextInput,
            false => Role::TextInput,
        });
        node.set_value(text.as_str());
        node.set_placeholder(cx.translate(cx.entity(), "placeholder", &self.placeholder).as_str());
        node.add_action(Action::SetTextSelection);
        if self.read_only {
            node.set_read_only();
        } else {
            node.add_action(Action::SetValue);
            node.add_action(Action::ReplaceSelectedText);
        }
        if let Some(editor) = state {
            let position = |offset| access::position_of(cx, &text, editor.shown_offset(offset));
            let now = &editor.draft.now;
            node.set_text_selection(TextSelection { anchor: position(now.anchor), focus: position(now.caret) });
        }
    }

    fn access_children(&self, _: &Self::State, _: &dyn WidgetCx) -> Vec<Node> {
        access::text_runs(&self.readable())
    }

    fn access_action(
        &mut self,
        state: &mut Self::State,
        cx: &mut dyn EventCx,
        action: Action,
        data: Option<&ActionData>,
    ) -> bool {
        match (action, data) {
            (Action::SetValue | Action::ReplaceSelectedText, Some(ActionData::Value(text))) if cx.focus() => {
                let editor = Editor::start(state, cx, &self.value, self.rules());
                let is_typed = editor.type_text(cx, text, (action == Action::SetValue).then_some(0..self.value.len()));
                self.value = editor.draft.now.text.clone();
                is_typed
            }
            (Action::SetTextSelection, Some(ActionData::SetTextSelection(TextSelection { anchor, focus }))) => {
                let [anchor, caret] = [anchor, focus].map(|position| access::offset_of(cx, &self.value, position));
                let Some((anchor, caret)) = anchor.zip(caret).filter(|_| cx.focus()) else { return false };
                Editor::start(state, cx, &self.value, self.rules()).draft.select(anchor, caret);
                true
            }
            _ => false,
        }
    }

    fn text_state<'a>(&'a self, state: &'a Self::State) -> Option<TextState<'a>> {
        Some(state.as_ref()?.text_state())
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        if cx.node().has_label() && cx.node().is_specified(UINode::TEXT) {
            report(Severity::Warning, "a field's text is not used; set UITextField.value".into());
        }
    }
}

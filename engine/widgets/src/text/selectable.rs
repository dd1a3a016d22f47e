//! Labels that the player can select and copy.

use hudlight_core::component;
use hudlight_core::component::Component;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::Cursor;
use hudlight_core::model::UITextStyle;
use hudlight_core::widget::{Companion, EventCx, TextState, Widget, WidgetCx, WidgetFlags, WidgetStyle};

use super::editor::{self, Editor, Rules};

component! {
    /// Goes with every `UITextStyle` that is `selectable`.
    SelectableText: Widget {}
}

impl Widget for SelectableText {
    type State = Option<Box<Editor>>;

    const FLAGS: WidgetFlags = WidgetFlags::SELECTS_TEXT.union(WidgetFlags::UNSAVED);
    const COMPANION: Option<Companion> = Some(Companion {
        component: UITextStyle::registered,
        applies: |style| style.downcast_ref::<UITextStyle>().is_some_and(|style| style.selectable),
    });

    fn style(&self, _: &Self::State, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.cursor = Some(Cursor::Text);
    }

    fn event(&mut self, state: &mut Self::State, cx: &mut dyn EventCx, event: &mut UiEvent) {
        // A field selects its own text.
        if event.kind == UiEventKind::EditingEnded || cx.flags(cx.entity()).contains(WidgetFlags::TAKES_TEXT) {
            return Editor::stop(state, cx);
        }
        let text = cx.shown_text(cx.entity()).cloned().unwrap_or_default();
        editor::handle(state, cx, event, &text, Rules::default());
    }

    fn after_layout(&self, state: &mut Self::State, cx: &mut dyn EventCx) {
        if let Some(editor) = state {
            editor.follow(cx, &cx.shown_text(cx.entity()).cloned().unwrap_or_default(), Rules::default());
            editor.place_caret(cx);
        }
    }

    fn text_state<'a>(&'a self, state: &'a Self::State) -> Option<TextState<'a>> {
        Some(state.as_ref()?.text_state())
    }
}

//! Typing with a gamepad, as on an arcade's high-score table: up and down change the last letter, right adds one and left
//! takes one away.

use hudlight_core::event::UiEventKind;
use hudlight_core::input::Navigation;
use hudlight_core::widget::EventCx;

use super::editor::Editor;

/// What up and down go through.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 .,!?'-_@";

/// Returns whether the text had a use for `navigation`.
pub(super) fn spell(editor: &mut Editor, cx: &mut dyn EventCx, navigation: Navigation) -> bool {
    if !editor.rules.is_writable {
        return false;
    }
    editor.finish_composition(cx);
    let end = editor.draft.now.text.len();
    let last = editor.draft.now.next_letter(end, false)..end;
    let index = LETTERS.find(&editor.draft.now.text[last.clone()]).filter(|_| end > 0);
    let turned = |by: usize| index.map_or("A", |index| &LETTERS[(index + by) % LETTERS.len()..][..1]);
    match (navigation, editor.is_spelling) {
        (Navigation::Press, _) => return true,
        (Navigation::Activate | Navigation::Release, false) => editor.is_spelling = true,
        (_, false) => return false,
        (Navigation::Activate | Navigation::Release | Navigation::Back, true) => {
            editor.is_spelling = false;
            editor.draft.select(end, end);
            if navigation != Navigation::Back {
                cx.emit(cx.new_event(UiEventKind::Submitted, cx.entity(), None));
            }
            return true;
        }
        (Navigation::Up, _) => _ = editor.type_text(cx, turned(1), Some(last)),
        (Navigation::Down, _) => _ = editor.type_text(cx, turned(LETTERS.len() - 1), Some(last)),
        (Navigation::Right, _) => _ = editor.type_text(cx, if end == 0 { "A" } else { "a" }, Some(end..end)),
        (Navigation::Left, _) => _ = editor.type_text(cx, "", Some(last)),
        _ => return false,
    }
    // The selection shows which letter is being picked.
    let draft = &mut editor.draft;
    draft.select(draft.now.next_letter(draft.now.text.len(), false), usize::MAX);
    true
}

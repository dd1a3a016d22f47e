//! Typing in any language where only the system's own text box can talk to the keyboard: on phones and the web.

use std::ops::Range;

use hudlight_engine::legion::Entity;
use hudlight_engine::{Input, KeyEvent, KeyState, Phase, Rect, SmolStr, TextInput, Ui};

/// What a system's text box holds. Offsets count UTF-16 code units, as they do on every such system.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NativeText {
    /// All of the text, with any composition.
    pub text: String,
    /// The selection's anchor, and then its caret.
    pub selection: [usize; 2],
    /// The part of `text` that an input method has not finished.
    pub composition: Option<Range<usize>>,
}

/// What a [`TextMirror`] needs done to the system's text box.
#[derive(Clone, Debug, PartialEq)]
pub enum TextBoxCommand {
    /// Make it this kind of box, focus it, and bring up the keyboard.
    Show(TextInput),
    /// Replace its text and selection, and end any composition.
    SetText(NativeText),
    /// The caret is now here, in CSS px. An input method shows its candidates beside it.
    MoveCaret(Rect),
    /// Take focus from it, and put the keyboard away.
    Hide,
}

/// Keeps a hidden text box of the system's the same as the UI's focused field. The keyboard edits that box, with all of its
/// composition, correction, dictation and pasting, and each edit becomes the [`Input`]s that do the same to the field.
#[derive(Debug, Default)]
pub struct TextMirror {
    /// The field, as of the last [`update`](Self::update).
    field: Option<(Option<Entity>, TextInput)>,
    /// The field's state and the box's, when they were last known to agree.
    agreed: Option<(FieldState, NativeText)>,
    /// Whether to bring the keyboard back, since the player can put it away with the field still focused.
    was_tapped: bool,
}

#[derive(Debug, PartialEq)]
struct FieldState {
    text: SmolStr,
    selection: [usize; 2],
    is_composing: bool,
}

impl FieldState {
    fn of(ui: &Ui) -> Option<Self> {
        let state = ui.text_state().filter(|state| state.is_writable)?;
        Some(Self { text: state.text.into(), selection: [state.anchor, state.caret], is_composing: state.is_composing })
    }
}

impl TextMirror {
    /// Whether the box is in use, and so should be read often.
    pub fn is_active(&self) -> bool {
        self.field.is_some()
    }

    /// Sees an input on its way to the UI. The end of a tap brings back a keyboard that was put away.
    pub fn observe(&mut self, input: &Input) {
        self.was_tapped |= matches!(input, Input::Pointer { phase: Phase::Up, .. });
    }

    /// Tells the box of the field's changes. Call it after input, and in each frame.
    pub fn update(&mut self, ui: &mut Ui, mut command: impl FnMut(TextBoxCommand)) {
        let was_tapped = std::mem::take(&mut self.was_tapped);
        let new = ui.text_input().map(|input| (ui.focused(), input));
        let old = std::mem::replace(&mut self.field, new);
        let (Some(field @ (_, input)), Some(state)) = (new, FieldState::of(ui)) else {
            self.agreed = None;
            if old.is_some() {
                command(TextBoxCommand::Hide);
            }
            return;
        };
        let identity = |(entity, input): (_, TextInput)| (entity, input.is_password, input.is_multiline);
        let is_new = old.map(identity) != Some(identity(field));
        if is_new || (was_tapped && !state.is_composing) {
            command(TextBoxCommand::Show(input));
        }
        if is_new || self.agreed.as_ref().is_none_or(|(agreed, _)| *agreed != state) {
            let selection = state.selection.map(|offset| state.text[..offset].encode_utf16().count());
            let native = NativeText { text: state.text.to_string(), selection, composition: None };
            command(TextBoxCommand::SetText(native.clone()));
            self.agreed = Some((state, native));
        }
        if is_new || old.is_some_and(|(_, old)| old.caret != input.caret) {
            command(TextBoxCommand::MoveCaret(input.caret));
        }
    }

    /// Takes what the box holds now, and has `deliver` give the UI the inputs that make the field the same. Call it before
    /// passing on a key or a press, and a few dozen times a second, or whenever the box says that it has changed.
    pub fn apply(&mut self, ui: &mut Ui, native: NativeText, mut deliver: impl FnMut(&mut Ui, Input) -> bool) {
        let (Some((entity, input)), Some((old, known))) = (self.field, &self.agreed) else { return };
        // If the game has changed the field meanwhile, its change stands.
        if native == *known || ui.focused() != entity || FieldState::of(ui).as_ref() != Some(old) {
            return;
        }
        let new = Edit::of(&native, old);
        let (range, inserted) = difference(&old.text, &new.text, new.selection[1]);
        let is_submitted = inserted == "\n" && !input.is_multiline;
        let is_edited = !range.is_empty() || !inserted.is_empty();
        let mut select = |ui: &mut Ui, [anchor, caret]: [usize; 2], then: Option<Input>| {
            let Some(state) = FieldState::of(ui) else { return };
            if state.selection != [anchor, caret] {
                if state.is_composing {
                    deliver(ui, no_composition());
                }
                deliver(ui, Input::Selection { anchor, caret });
            }
            if let Some(input) = then {
                deliver(ui, input);
            }
        };
        if is_edited && !is_submitted {
            select(ui, [range.start, range.end], Some(Input::Text(inserted.into())));
        }
        // The field may have refused some of it, for its length or its kind.
        let is_followed = ui.focused() == entity && ui.text_state().is_some_and(|state| state.text == new.text);
        if is_followed {
            select(ui, new.selection, new.composition.or_else(|| ui.is_composing().then(no_composition)));
        } else if ui.is_composing() {
            deliver(ui, no_composition());
        }
        self.agreed = FieldState::of(ui).filter(|_| is_followed).map(|state| (state, native));
        if is_submitted {
            for key in [KeyState::Down, KeyState::Up].into_iter().flat_map(|state| KeyEvent::named("Enter", state)) {
                deliver(ui, Input::Key(key));
            }
        }
    }
}

fn no_composition() -> Input {
    Input::Composition { text: SmolStr::default(), caret: None }
}

/// A box's state as a field has it: in bytes, and with the composition outside the text, at the caret.
struct Edit {
    text: String,
    selection: [usize; 2],
    composition: Option<Input>,
}

impl Edit {
    fn of(native: &NativeText, old: &FieldState) -> Self {
        let text = &native.text;
        let selection = native.selection.map(|offset| byte_offset(text, offset));
        let composed = native.composition.as_ref().map(|it| byte_offset(text, it.start)..byte_offset(text, it.end));
        // Android's keyboards mark the word that the caret is moved into. It stays in the field until it is edited.
        let is_only_marked = !old.is_composing && *text == old.text;
        match composed.filter(|range| !range.is_empty() && !is_only_marked) {
            None => Self { text: text.clone(), selection, composition: None },
            Some(Range { start, end }) => Self {
                text: [&text[..start], &text[end..]].concat(),
                selection: [start; 2],
                composition: Some(Input::Composition {
                    text: text[start..end].into(),
                    caret: Some(selection[1].clamp(start, end) - start),
                }),
            },
        }
    }
}

/// The first character boundary that is at least `utf16_offset` code units into `text`, or else its end.
fn byte_offset(text: &str, utf16_offset: usize) -> usize {
    let mut units = 0;
    for (offset, letter) in text.char_indices() {
        if units >= utf16_offset {
            return offset;
        }
        units += letter.len_utf16();
    }
    text.len()
}

/// The range of `old` to replace, and what with, to make `new`. Among equal letters, the edit ends at `caret`.
fn difference<'a>(old: &str, new: &'a str, caret: usize) -> (Range<usize>, &'a str) {
    fn common_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
    }
    let suffix = common_length(old.chars().rev(), new[caret..].chars().rev());
    let (old, new) = (&old[..old.len() - suffix], &new[..new.len() - suffix]);
    let prefix = common_length(old.chars(), new.chars());
    (prefix..old.len(), &new[prefix..])
}

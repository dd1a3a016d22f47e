//! An invisible `UITextView`. winit's own view takes letters one at a time, and has no marked text.

use objc2::msg_send;
use objc2::rc::Retained;
use objc2_foundation::{CGPoint, CGRect, CGSize, MainThreadMarker, NSRange, NSString};
use objc2_ui_kit::{UITextInput, UITextView, UIView};

use crate::{NativeText, TextBoxCommand};

pub struct TextBox(Retained<UITextView>);

impl TextBox {
    pub fn new(parent: &UIView) -> Self {
        let frame = CGRect::new(CGPoint::ZERO, CGSize::new(1.0, 1.0));
        // SAFETY: `parent` shows that this is the main thread, and a `TextBox` cannot leave it.
        unsafe {
            let view = UITextView::initWithFrame(MainThreadMarker::from(parent).alloc(), frame);
            // UIKit gives no touches to a view that is fully transparent.
            view.setAlpha(0.0);
            let _: () = msg_send![&view, setAccessibilityElementsHidden: true];
            parent.addSubview(&view);
            Self(view)
        }
    }

    pub fn update(&self, command: TextBoxCommand) {
        // Of `UITextAutocorrectionType` and `UITextAutocapitalizationType`.
        const DEFAULT_CORRECTION: isize = 0;
        const NO_CORRECTION: isize = 1;
        const NO_CAPITALS: isize = 0;
        let view = &self.0;
        // SAFETY: this is the main thread, and the untyped messages are those of `UITextInputTraits`, which the view forwards.
        unsafe {
            match command {
                TextBoxCommand::Show(input) => {
                    let correction = if input.is_password { NO_CORRECTION } else { DEFAULT_CORRECTION };
                    let _: () = msg_send![view, setSecureTextEntry: input.is_password];
                    let _: () = msg_send![view, setAutocorrectionType: correction];
                    let _: () = msg_send![view, setAutocapitalizationType: NO_CAPITALS];
                    view.becomeFirstResponder();
                    view.reloadInputViews();
                }
                TextBoxCommand::SetText(NativeText { text, selection: [anchor, caret], .. }) => {
                    view.unmarkText();
                    view.setText(Some(&NSString::from_str(&text)));
                    view.setSelectedRange(NSRange::from(anchor.min(caret)..anchor.max(caret)));
                }
                TextBoxCommand::MoveCaret(caret) => {
                    let corner = CGPoint::new(caret.x.into(), caret.y.into());
                    view.setFrame(CGRect::new(corner, CGSize::new(1.0, caret.h.into())));
                }
                TextBoxCommand::Hide => _ = view.resignFirstResponder(),
            }
        }
    }

    pub fn read(&self) -> NativeText {
        let view = &self.0;
        // SAFETY: this is the main thread, and each position is one that the view has just given.
        unsafe {
            let offset_of = |position: &_| view.offsetFromPosition_toPosition(&view.beginningOfDocument(), position);
            let marked = view.markedTextRange();
            let selected = view.selectedRange();
            NativeText {
                text: view.text().to_string(),
                selection: [selected.location, selected.location.saturating_add(selected.length)],
                composition: marked.map(|range| offset_of(&range.start()) as usize..offset_of(&range.end()) as usize),
            }
        }
    }
}

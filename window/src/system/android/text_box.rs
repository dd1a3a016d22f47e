//! An invisible `EditText`, which gives the keyboard an input connection with no Java of our own.

use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use jni::JNIEnv;
use jni::errors::Result;
use jni::objects::{GlobalRef, JObject, JString};
use winit::platform::android::activity::AndroidApp;

use super::with_activity;
use crate::{NativeText, TextBoxCommand};

// Of `InputType`.
const TEXT: i32 = 0x1;
const PASSWORD: i32 = 0x80;
const MULTI_LINE: i32 = 0x2_0000;
// Of `EditorInfo`. A box with no listener sends Enter for Go, and not for Done.
const ACTION_GO: i32 = 0x2;
const NO_FULLSCREEN: i32 = 0x0200_0000;
// Of `View`.
const VISIBLE: i32 = 0;
const GONE: i32 = 8;
const NOT_IMPORTANT_FOR_ACCESSIBILITY: i32 = 2;

#[derive(Default)]
pub struct TextBox {
    /// It is made, and only ever used, on Java's main thread.
    view: Arc<OnceLock<GlobalRef>>,
    pub is_shown: bool,
}

impl TextBox {
    pub fn update(&mut self, app: &AndroidApp, command: TextBoxCommand) {
        self.is_shown = command != TextBoxCommand::Hide;
        self.post(app, move |env, activity, view| match command {
            TextBoxCommand::Show(input) => {
                let kind =
                    TEXT | (PASSWORD * i32::from(input.is_password)) | (MULTI_LINE * i32::from(input.is_multiline));
                if env.call_method(view, "getInputType", "()I", &[])?.i()? != kind {
                    set(env, view, "setInputType", kind)?;
                }
                set(env, view, "setVisibility", VISIBLE)?;
                env.call_method(view, "requestFocus", "()Z", &[])?;
                control_keyboard(env, activity, "show")
            }
            TextBoxCommand::SetText(NativeText { text, selection: [anchor, caret], .. }) => {
                let text = env.new_string(text)?;
                env.call_method(view, "setText", "(Ljava/lang/CharSequence;)V", &[(&text).into()])?;
                env.call_method(view, "setSelection", "(II)V", &[(anchor as i32).into(), (caret as i32).into()])
                    .map(drop)
            }
            TextBoxCommand::MoveCaret(_) => Ok(()),
            TextBoxCommand::Hide => {
                control_keyboard(env, activity, "hide")?;
                set(env, view, "setVisibility", GONE)
            }
        });
    }

    /// Waits for Java's main thread, so that the answer follows every command and every edit so far.
    pub fn read(&self, app: &AndroidApp) -> Option<NativeText> {
        /// That thread may itself be waiting for this one, to hand over the window.
        const PATIENCE: Duration = Duration::from_millis(30);
        let (sender, answer) = mpsc::channel();
        self.post(app, move |env, _, view| {
            let editable = env.call_method(view, "getText", "()Landroid/text/Editable;", &[])?.l()?;
            let text = JString::from(env.call_method(&editable, "toString", "()Ljava/lang/String;", &[])?.l()?);
            let text = env.get_string(&text)?.into();
            let mut selected = |name| env.call_method(view, name, "()I", &[])?.i().map(|offset| offset.max(0) as usize);
            let selection = [selected("getSelectionStart")?, selected("getSelectionEnd")?];
            let mut composed = |name| {
                let (class, signature) =
                    ("android/view/inputmethod/BaseInputConnection", "(Landroid/text/Spannable;)I");
                let offset = env.call_static_method(class, name, signature, &[(&editable).into()])?.i();
                offset.map(|offset| usize::try_from(offset).ok())
            };
            let composition = composed("getComposingSpanStart")?.zip(composed("getComposingSpanEnd")?);
            _ = sender.send(NativeText { text, selection, composition: composition.map(|(start, end)| start..end) });
            Ok(())
        });
        answer.recv_timeout(PATIENCE).ok()
    }

    /// Has Java's main thread call `job` with the activity and the box.
    fn post(&self, app: &AndroidApp, job: impl FnOnce(&mut JNIEnv, &JObject, &JObject) -> Result<()> + Send + 'static) {
        let (own_app, view) = (app.clone(), Arc::clone(&self.view));
        app.run_on_java_main_thread(Box::new(move || {
            with_activity(&own_app, |env, activity| match view.get() {
                Some(view) => job(env, activity, view),
                None => {
                    let new = create(env, activity)?;
                    job(env, activity, view.get_or_init(|| new))
                }
            });
        }));
    }
}

fn create(env: &mut JNIEnv, activity: &JObject) -> Result<GlobalRef> {
    let view = env.new_object("android/widget/EditText", "(Landroid/content/Context;)V", &[activity.into()])?;
    env.call_method(&view, "setAlpha", "(F)V", &[0.0_f32.into()])?;
    set(env, &view, "setImeOptions", ACTION_GO | NO_FULLSCREEN)?;
    // The field itself is in AccessKit's tree.
    set(env, &view, "setImportantForAccessibility", NOT_IMPORTANT_FOR_ACCESSIBILITY)?;
    // A view with no area cannot take focus.
    let size = env.new_object("android/view/ViewGroup$LayoutParams", "(II)V", &[1.into(), 1.into()])?;
    let signature = "(Landroid/view/View;Landroid/view/ViewGroup$LayoutParams;)V";
    env.call_method(activity, "addContentView", signature, &[(&view).into(), (&size).into()])?;
    env.new_global_ref(view)
}

fn set(env: &mut JNIEnv, view: &JObject, method: &str, value: i32) -> Result<()> {
    env.call_method(view, method, "(I)V", &[value.into()]).map(drop)
}

/// winit asks with `SHOW_IMPLICIT`, which keyboards refuse in landscape.
fn control_keyboard(env: &mut JNIEnv, activity: &JObject, show_or_hide: &str) -> Result<()> {
    let window = env.call_method(activity, "getWindow", "()Landroid/view/Window;", &[])?.l()?;
    let controller =
        env.call_method(window, "getInsetsController", "()Landroid/view/WindowInsetsController;", &[])?.l()?;
    let keyboard = env.call_static_method("android/view/WindowInsets$Type", "ime", "()I", &[])?.i()?;
    set(env, &controller, show_or_hide, keyboard)
}

//! Through JNI, since `NativeActivity` passes on no insets and has no input connection. It needs API level 30.

mod input;
mod text_box;

use hudlight_engine::{Input, Insets};
use jni::errors::Result;
use jni::objects::JObject;
use jni::{JNIEnv, JavaVM};
use winit::event_loop::ActiveEventLoop;
use winit::platform::android::ActiveEventLoopExtAndroid;
use winit::platform::android::activity::AndroidApp;
use winit::window::Window;

use super::Metrics;
use crate::{NativeText, TextBoxCommand};

pub struct System {
    app: AndroidApp,
    text_box: text_box::TextBox,
}

impl System {
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        Self { app: event_loop.android_app().clone(), text_box: Default::default() }
    }

    pub fn update_text_box(&mut self, _: &Window, command: TextBoxCommand) {
        self.text_box.update(&self.app, command);
    }

    pub fn text_box(&self) -> Option<NativeText> {
        self.text_box.read(&self.app)
    }

    pub fn take_input(&self, scale_factor: f32) -> Vec<Input> {
        input::take(&self.app, scale_factor, self.text_box.is_shown)
    }

    pub fn metrics(&self, window: &Window) -> Option<Metrics> {
        let (safe_area, keyboard) = with_decor_view(&self.app, |env, view| {
            let all = env.call_method(view, "getRootWindowInsets", "()Landroid/view/WindowInsets;", &[])?.l()?;
            Ok((insets(env, &all, &["systemBars", "displayCutout"])?, insets(env, &all, &["ime"])?.bottom))
        })?;
        Some(Metrics { size: window.outer_size(), scale_factor: window.scale_factor(), safe_area, keyboard })
    }

    pub fn leave(&self) {
        with_activity(&self.app, |env, activity| {
            env.call_method(activity, "moveTaskToBack", "(Z)Z", &[true.into()])?.z()
        });
    }

    pub fn is_finished(&self) -> bool {
        with_activity(&self.app, |env, activity| env.call_method(activity, "isDestroyed", "()Z", &[])?.z())
            == Some(true)
    }
}

/// What those kinds of `WindowInsets.Type` cover together.
fn insets(env: &mut JNIEnv, all: &JObject, kinds: &[&str]) -> Result<Insets> {
    let mut mask = 0;
    for kind in kinds {
        mask |= env.call_static_method("android/view/WindowInsets$Type", kind, "()I", &[])?.i()?;
    }
    let insets = env.call_method(all, "getInsets", "(I)Landroid/graphics/Insets;", &[mask.into()])?.l()?;
    let mut edge = |name| env.get_field(&insets, name, "I")?.i().map(|pixels| pixels as f32);
    Ok(Insets { top: edge("top")?, right: edge("right")?, bottom: edge("bottom")?, left: edge("left")? })
}

pub(crate) fn with_decor_view<T>(app: &AndroidApp, call: impl FnOnce(&mut JNIEnv, &JObject) -> Result<T>) -> Option<T> {
    with_activity(app, |env, activity| {
        let window = env.call_method(activity, "getWindow", "()Landroid/view/Window;", &[])?.l()?;
        let view = env.call_method(window, "getDecorView", "()Landroid/view/View;", &[])?.l()?;
        call(env, &view)
    })
}

/// `None` if Java threw or gave null, as it does before the window is attached.
#[allow(unsafe_code)]
fn with_activity<T>(app: &AndroidApp, call: impl FnOnce(&mut JNIEnv, &JObject) -> Result<T>) -> Option<T> {
    // SAFETY: both pointers are valid while `app` is. The second is a global reference, and `JObject` does not delete it.
    let (machine, activity) =
        unsafe { (JavaVM::from_raw(app.vm_as_ptr().cast()).ok()?, JObject::from_raw(app.activity_as_ptr().cast())) };
    let mut env = machine.attach_current_thread().ok()?;
    // This thread never returns to Java, so nothing else would free its local references.
    let outcome = env.with_local_frame(32, |env| call(env, &activity));
    env.exception_clear().ok().and(outcome.ok())
}

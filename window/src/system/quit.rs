//! Quitting on macOS. The menu, the Dock and logging out all ask the app's delegate first, and winit's agrees without an event.

#![allow(unsafe_code)]

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use objc2::runtime::{AnyClass, AnyObject, Sel};
use objc2::{ffi, msg_send, sel};

static CLOSES_WINDOWS: AtomicBool = AtomicBool::new(false);

type ShouldTerminate = extern "C" fn(&AnyObject, Sel, &AnyObject) -> usize;

pub fn set_closes_windows(closes: bool) {
    static ADD_METHOD: Once = Once::new();
    CLOSES_WINDOWS.store(closes, Ordering::Relaxed);
    let Some(delegate) = AnyClass::get("WinitApplicationDelegate") else { return };
    // SAFETY: the types are those of `applicationShouldTerminate:`, and a class that has the method already is left as it is.
    ADD_METHOD.call_once(|| unsafe {
        let method = std::mem::transmute::<ShouldTerminate, unsafe extern "C" fn()>(should_terminate);
        let class = std::ptr::from_ref(delegate).cast_mut().cast();
        ffi::class_addMethod(class, sel!(applicationShouldTerminate:).as_ptr(), Some(method), c"Q@:@".as_ptr());
    });
}

extern "C" fn should_terminate(_: &AnyObject, _: Sel, app: &AnyObject) -> usize {
    // `NSApplicationTerminateReply`.
    const CANCEL: usize = 0;
    const NOW: usize = 1;
    if !CLOSES_WINDOWS.load(Ordering::Relaxed) {
        return NOW;
    }
    // SAFETY: AppKit calls this on the main thread with the `NSApplication`, whose `windows` is an array of `NSWindow`.
    unsafe {
        let windows: &AnyObject = msg_send![app, windows];
        let _: () = msg_send![windows, makeObjectsPerformSelector: sel!(performClose:), withObject: app];
    }
    CANCEL
}

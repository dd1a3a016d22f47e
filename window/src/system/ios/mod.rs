//! On iOS, winit's inner rectangle is the safe area. The keyboard's comes from UIKit's notifications.

#![allow(unsafe_code)]

pub mod scene;
mod text_box;

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use block2::RcBlock;
use hudlight_engine::Insets;
use objc2::rc::Retained;
use objc2_foundation::{NSNotification, NSNotificationCenter, NSObject, NSOperationQueue, NSRect, NSValue};
use objc2_ui_kit::{UIKeyboardFrameEndUserInfoKey, UIKeyboardWillChangeFrameNotification, UIView};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::Metrics;
use crate::{NativeText, TextBoxCommand};

/// `None` off the main thread.
fn view_of(window: &Window) -> Option<Retained<UIView>> {
    let RawWindowHandle::UiKit(handle) = window.window_handle().ok()?.as_raw() else { return None };
    // SAFETY: the handle is of a live `UIView`, and winit gives it only on the main thread.
    unsafe { Retained::retain(handle.ui_view.as_ptr().cast()) }
}

pub struct System {
    /// In the screen's points.
    keyboard: Rc<Cell<Option<NSRect>>>,
    observer: Retained<NSObject>,
    text_box: Option<text_box::TextBox>,
}

impl System {
    pub fn new(_: &ActiveEventLoop) -> Self {
        let keyboard = Rc::new(Cell::new(None));
        let told = Rc::clone(&keyboard);
        let block = RcBlock::new(move |notification: NonNull<NSNotification>| {
            // SAFETY: the notification lasts for the call, and UIKit documents an `NSValue` under this key.
            let frame = unsafe {
                let value =
                    notification.as_ref().userInfo().and_then(|it| it.objectForKey(UIKeyboardFrameEndUserInfoKey));
                value.map(|value| Retained::cast::<NSValue>(value))
            };
            told.set(frame.and_then(|frame| frame.get_rect()));
        });
        // SAFETY: the block runs on the main queue, and an `ActiveEventLoop` shows that this is its thread.
        let observer = unsafe {
            let (name, queue) = (UIKeyboardWillChangeFrameNotification, NSOperationQueue::mainQueue());
            NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
                Some(name),
                None,
                Some(&queue),
                &block,
            )
        };
        Self { keyboard, observer, text_box: None }
    }

    pub fn update_text_box(&mut self, window: &Window, command: TextBoxCommand) {
        if let Some(view) = view_of(window) {
            self.text_box.get_or_insert_with(|| text_box::TextBox::new(&view)).update(command);
        }
    }

    pub fn text_box(&self) -> Option<NativeText> {
        self.text_box.as_ref().map(text_box::TextBox::read)
    }

    pub fn metrics(&self, window: &Window) -> Option<Metrics> {
        let (size, safe_size, scale_factor) = (window.outer_size(), window.inner_size(), window.scale_factor());
        let (corner, safe_corner) = (window.outer_position().ok()?, window.inner_position().ok()?);
        let (left, top) = ((safe_corner.x - corner.x) as f32, (safe_corner.y - corner.y) as f32);
        // Each rectangle is rounded by itself, which can put an edge a pixel out.
        let rest = |whole: u32, safe: u32, start: f32| (whole as f32 - safe as f32 - start).max(0.0);
        let (right, bottom) = (rest(size.width, safe_size.width, left), rest(size.height, safe_size.height, top));

        // A keyboard that floats or is put away covers no edge.
        let foot = f64::from(corner.y) + f64::from(size.height);
        let docked = self.keyboard.get().filter(|frame| frame.max().y * scale_factor >= foot - 1.0);
        let keyboard = docked.map_or(0.0, |frame| (foot - frame.min().y * scale_factor).max(0.0) as f32);
        Some(Metrics { size, scale_factor, safe_area: Insets { top, right, bottom, left }, keyboard })
    }
}

impl Drop for System {
    fn drop(&mut self) {
        // SAFETY: it is what `addObserverForName` gave.
        unsafe { NSNotificationCenter::defaultCenter().removeObserver(&self.observer) }
    }
}

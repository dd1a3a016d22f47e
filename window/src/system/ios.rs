//! On iOS, winit's inner rectangle is the safe area. The keyboard's comes from UIKit's notifications.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use block2::RcBlock;
use hudlight_engine::Insets;
use objc2::rc::Retained;
use objc2_foundation::{NSNotification, NSNotificationCenter, NSObject, NSOperationQueue, NSRect, NSValue};
use objc2_ui_kit::{UIKeyboardFrameEndUserInfoKey, UIKeyboardWillChangeFrameNotification};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Metrics;

pub struct System {
    /// In the screen's points.
    keyboard: Rc<Cell<Option<NSRect>>>,
    observer: Retained<NSObject>,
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
        Self { keyboard, observer }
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

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Metrics;
use crate::{NativeText, TextBoxCommand};

pub struct System;

impl System {
    pub fn new(_: &ActiveEventLoop) -> Self {
        Self
    }

    pub fn metrics(&self, _: &Window) -> Option<Metrics> {
        None
    }

    pub fn update_text_box(&mut self, _: &Window, _: TextBoxCommand) {}

    pub fn text_box(&self) -> Option<NativeText> {
        None
    }
}

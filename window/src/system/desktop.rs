use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Metrics;

pub struct System;

impl System {
    pub fn new(_: &ActiveEventLoop) -> Self {
        Self
    }

    pub fn metrics(&self, _: &Window) -> Option<Metrics> {
        None
    }
}

//! The window that the UI is laid out for, and how a camera and a design resolution are fitted to it.

mod camera;
mod fit;

pub use camera::{CameraView, Framing, Ray};
pub use fit::{DesignFit, compute_effective_ortho_size, ui_layout_rect};
use glam::Vec2;

use crate::geometry::{Insets, Rect};
use crate::model::Orientation;

/// The window, as layout sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Width and height in CSS px.
    pub size: Vec2,
    /// Device pixels per CSS px.
    pub dpr: f32,
    /// What a notch or a home indicator covers, in CSS px.
    pub safe_area: Insets,
}

impl Default for View {
    /// A view that has not been measured yet: 0 by 0.
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl View {
    /// A view of this size in CSS px, with one device pixel to each.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: Vec2::new(width, height), dpr: 1.0, safe_area: Insets::default() }
    }

    /// The view of a target with this many device pixels.
    pub fn from_pixels(width: u32, height: u32, dpr: f32) -> Self {
        Self::new(width as f32 / dpr, height as f32 / dpr).dpr(dpr)
    }

    /// Sets the device pixel ratio.
    #[must_use]
    pub fn dpr(self, dpr: f32) -> Self {
        Self { dpr, ..self }
    }

    /// Sets the safe area.
    #[must_use]
    pub fn safe_area(self, safe_area: Insets) -> Self {
        Self { safe_area, ..self }
    }

    /// Width and height in device pixels.
    pub fn pixels(&self) -> [u32; 2] {
        (self.size * self.dpr).round().as_uvec2().into()
    }

    /// Whether the view is landscape or portrait.
    pub fn orientation(&self) -> Orientation {
        Orientation::of(self.size.x, self.size.y)
    }

    /// Where a phone with this safe area would have its camera, for a preview to draw.
    pub fn notch(&self) -> Option<Rect> {
        const LENGTH: f32 = 124.0;
        let (Insets { top, left, .. }, start) = (self.safe_area, (self.size - LENGTH) / 2.0);
        // A shallower inset is a status bar.
        let above = (top > 40.0).then_some(Rect { x: start.x, y: 11.0, w: LENGTH, h: top - 23.0 });
        above.or((left > 40.0).then_some(Rect { x: 11.0, y: start.y, w: left - 23.0, h: LENGTH }))
    }

    /// The whole view as a rectangle, in CSS px.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::between(Vec2::ZERO, self.size)
    }

    /// Whether every length is finite and 0 or more, and `dpr` is from 0.01 to 100.
    pub fn is_valid(&self) -> bool {
        let Insets { top, right, bottom, left } = self.safe_area;
        let lengths = [self.size.x, self.size.y, top, right, bottom, left];
        (0.01..=100.0).contains(&self.dpr) && lengths.iter().all(|length| (0.0..=1e7).contains(length))
    }
}

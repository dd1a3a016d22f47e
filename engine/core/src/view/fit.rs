//! The pure rules that fit a design resolution to a screen.

use glam::Vec2;

use crate::geometry::Rect;
use crate::model::{Canvas, ScaleMode, ScreenScaling};

/// Half the height of the world that a screen of `actual_aspect` shows.
///
/// `base_ortho_size` is half the design height. `match_width_or_height` counts only for [`ScaleMode::Match`].
///
/// ```
/// # use hudlight_core::{model::*, view::*};
/// assert_eq!(compute_effective_ortho_size(540.0, 1920.0 / 1080.0, 4.0 / 3.0, ScaleMode::Expand, 0.5), 720.0);
/// ```
pub fn compute_effective_ortho_size(
    base_ortho_size: f32,
    design_aspect: f32,
    actual_aspect: f32,
    mode: ScaleMode,
    match_width_or_height: f32,
) -> f32 {
    let for_height = f64::from(base_ortho_size);
    // A screen that has not been measured yet has no aspect.
    let ratio = Some(f64::from(design_aspect) / f64::from(actual_aspect)).filter(|ratio| ratio.is_normal());
    blend(for_height * ratio.unwrap_or(1.0), for_height, mode, match_width_or_height) as f32
}

/// Between two amounts of the world to show: that at which the width fits, and that at which the height does.
fn blend(for_width: f64, for_height: f64, mode: ScaleMode, share: f32) -> f64 {
    match (mode, f64::from(share.clamp(0.0, 1.0))) {
        (ScaleMode::FixedWidth, _) => for_width,
        (ScaleMode::FixedHeight, _) => for_height,
        (ScaleMode::Expand, _) => for_width.max(for_height),
        (ScaleMode::Shrink, _) => for_width.min(for_height),
        (ScaleMode::Match, share) => for_width.powf(1.0 - share) * for_height.powf(share),
    }
}

/// The box that UI which follows `canvas` is laid out in, in design pixels about the origin.
///
/// It is that of a screen of `aspect`, or with `None` the design box itself. No camera's zoom comes into it.
pub fn ui_layout_rect(canvas: &Canvas, aspect: Option<f32>) -> Rect {
    let fit = DesignFit::from(canvas);
    let aspect = aspect.filter(|aspect| aspect.is_normal()).unwrap_or(fit.aspect());
    let half = Vec2::new(aspect, 1.0) * fit.ortho_size(aspect);
    Rect::between(-half, half)
}

/// A design resolution and its scale mode, from a [`Canvas`] or from the project's [`ScreenScaling`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DesignFit {
    /// The design resolution.
    pub size: Vec2,
    /// How the design resolution is fitted to the view.
    pub mode: ScaleMode,
    /// What [`ScaleMode::Match`] matches, from 0 for the width to 1 for the height.
    pub match_width_or_height: f32,
}

impl From<&Canvas> for DesignFit {
    fn from(&Canvas { design_resolution, scale_mode, match_width_or_height, .. }: &Canvas) -> Self {
        Self { size: design_resolution.into(), mode: scale_mode, match_width_or_height }
    }
}

impl DesignFit {
    /// What a camera goes by: the project's fit while that is on, or else the canvas.
    pub fn for_camera(project: &ScreenScaling, canvas: Option<&Canvas>) -> Option<Self> {
        let ScreenScaling { design_width, design_height, scale_mode, match_width_or_height, .. } = *project;
        let size = Vec2::new(design_width, design_height);
        scale_mode.map(|mode| Self { size, mode, match_width_or_height }).or(canvas.map(Self::from))
    }

    /// The design resolution's width over its height.
    pub fn aspect(&self) -> f32 {
        self.size.x / self.size.y
    }

    /// The [`compute_effective_ortho_size`] of this fit, for a screen of `aspect`.
    pub fn ortho_size(&self, aspect: f32) -> f32 {
        compute_effective_ortho_size(self.size.y / 2.0, self.aspect(), aspect, self.mode, self.match_width_or_height)
    }

    /// CSS px to each design pixel, in a view of `size`. With `match`, it is the scale of uGUI's `CanvasScaler`.
    pub fn scale(&self, size: Vec2) -> f64 {
        // In full precision, so that a fixed height is exactly a reference height.
        let [across, down] = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(self.size[axis]));
        let mode = match self.mode {
            // The larger the scale, the less is shown.
            ScaleMode::Expand => ScaleMode::Shrink,
            ScaleMode::Shrink => ScaleMode::Expand,
            mode => mode,
        };
        blend(across, down, mode, self.match_width_or_height)
    }
}

//! The design resolution, and how it is fitted to a screen.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Camera, Color, Rgba};
use crate::component;
use crate::component::AnyComponent;
use crate::component::{expected, numbers_of};
use crate::keyword;

keyword! {
    /// How a design resolution is fitted to a screen of another aspect.
    #[derive(Default)]
    ScaleMode {
        /// The design's width spans the screen.
        FixedWidth = "fixed-width",
        /// The design's height spans the screen.
        #[default]
        FixedHeight = "fixed-height",
        /// All of the design is seen, and more along one axis. It is also called `"show-all"`.
        Expand = "expand",
        /// The design fills the screen, and is cropped along one axis. It is also called `"no-border"`.
        Shrink = "shrink",
        /// A geometric blend of the first two.
        Match = "match",
    }
}

impl ScaleMode {
    /// Another name for [`Expand`](Self::Expand).
    pub const SHOW_ALL: Self = Self::Expand;
    /// Another name for [`Shrink`](Self::Shrink).
    pub const NO_BORDER: Self = Self::Shrink;
}

/// Reads a scale mode from its name, an alias, or its number.
fn scale_mode(value: &Value) -> serde_json::Result<ScaleMode> {
    let numbered = ScaleMode::ALL.iter().zip(0..).find(|(_, number)| value.as_f64() == Some(f64::from(*number)));
    let alias = serde::Deserializer::deserialize_str(value, crate::component::Words(&["show-all", "no-border"]));
    match (numbered, alias) {
        (Some((mode, _)), _) => Ok(*mode),
        (_, Ok(index)) => Ok([ScaleMode::SHOW_ALL, ScaleMode::NO_BORDER][index]),
        _ => ScaleMode::deserialize(value),
    }
}

fn scale_mode_or_off(value: &Value) -> serde_json::Result<Option<ScaleMode>> {
    let is_none = value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("none"));
    if is_none || value.is_null() || value.as_f64() == Some(-1.0) { Ok(None) } else { scale_mode(value).map(Some) }
}

fn resolution(value: &Value) -> serde_json::Result<[f32; 2]> {
    let sides = numbers_of(value, &["x", "y"]).or_else(|| numbers_of(value, &["width", "height"]));
    sides.and_then(|sides| sides[..].try_into().ok()).ok_or_else(|| expected("[width, height]", value))
}

keyword! {
    /// Which way up a screen is.
    #[derive(Default)]
    Orientation {
        /// No wider than it is high.
        #[default]
        Portrait = "portrait",
        /// Wider than it is high.
        Landscape = "landscape",
    }
}

impl Orientation {
    /// The orientation of a screen of this size. A square one is portrait.
    pub fn of(width: f32, height: f32) -> Self {
        if width > height { Self::Landscape } else { Self::Portrait }
    }
}

component! {
    /// Declares a scene's design resolution. The first in scene order is used.
    ///
    /// It scales UI that has no design size or reference height, and fits the camera unless [`ScreenScaling`] does.
    Canvas as CANVAS keeps raw_json {
        /// The width and height that the scene was made for.
        design_resolution: [f32; 2] = [1920.0, 1080.0], in 1.0..=1e7, read resolution;
        /// World units to a metre, for a game's physics. Nothing is drawn differently for it.
        pixels_per_unit: f32 = 100.0, in 1.0..=1e7;
        /// How that is fitted to the view.
        scale_mode: ScaleMode = ScaleMode::FixedHeight, read scale_mode;
        /// For `match`: 0 fits the width, and 1 the height.
        match_width_or_height: f32 = 0.5, in UNIT;
        /// What is behind the world outside the design box. Unless it is set, the camera's `background` runs on.
        background_color: Rgba = Color::BLACK.into(), from impl Into<Rgba>;
    }
}

impl Canvas {
    pub(crate) const BACKGROUND_COLOR: usize = crate::component::index_of_key(Self::FIELDS, "backgroundColor");

    /// What fills the view outside the design box: [`background_color`](field@Self::background_color), if that was set.
    pub fn letterbox_color(&self) -> Option<Rgba> {
        self.is_specified(Self::BACKGROUND_COLOR).then_some(self.background_color)
    }
}

component! {
    /// The project's fit. While it is on, it decides what the camera shows, and UI still follows the [`Canvas`].
    ScreenScaling: Record {
        /// The width that the game was made for.
        design_width: f32 = 1920.0, in 1.0..=1e7;
        /// The height that the game was made for.
        design_height: f32 = 1080.0, in 1.0..=1e7;
        /// With none, it is off.
        scale_mode: Option<ScaleMode> = None, from ScaleMode, read scale_mode_or_off;
        /// For `match`: 0 fits the width, and 1 the height.
        match_width_or_height: f32 = 0.5, in UNIT;
    }
}

impl ScreenScaling {
    /// All its fields, by their names in a file.
    pub fn fields(&self) -> Map<String, Value> {
        Self::FIELDS.iter().filter_map(|key| Some(((*key).into(), self.field(key).ok()?))).collect()
    }

    /// Sets some of those. A scale mode may be its name, an alias or its number, and `"none"` or -1 for off.
    pub fn set_fields(&mut self, fields: &Map<String, Value>) -> Result<(), crate::UiError> {
        fields.iter().try_for_each(|(key, value)| self.set_field(key, value))
    }
}

component! {
    /// A scene's `display`.
    DisplaySettings: Record keeps raw_json {
        /// The width and height that the game was made for.
        design_resolution: [f32; 2] = [1920.0, 1080.0], in 1.0..=1e7, read resolution;
        /// Which way up the game is played. With none, as the design resolution is.
        orientation: Option<Orientation> = None, from Orientation;
        /// How the camera fits the design resolution to the view. With none, it is left to the `Canvas`.
        camera_scale_mode: Option<ScaleMode> = None, from ScaleMode, read scale_mode_or_off;
        /// For `match`: 0 fits the width, and 1 the height.
        camera_match: f32 = 0.5, in UNIT;
        /// The `scaleMode` that a tool gives a new `Canvas`.
        canvas_scale_mode: ScaleMode = ScaleMode::FixedHeight, read scale_mode;
        /// The `matchWidthOrHeight` that a tool gives a new `Canvas`.
        canvas_match_width_or_height: f32 = 0.5, in UNIT;
    }
}

impl DisplaySettings {
    /// The orientation setting, or else that of the design resolution.
    pub fn shipped_orientation(&self) -> Orientation {
        self.orientation.unwrap_or(Orientation::of(self.design_resolution[0], self.design_resolution[1]))
    }

    /// The screen scaling that a game with these settings starts with.
    pub fn screen_scaling(&self) -> ScreenScaling {
        let [design_width, design_height] = self.design_resolution;
        ScreenScaling {
            design_width,
            design_height,
            scale_mode: self.camera_scale_mode,
            match_width_or_height: self.camera_match,
            ..ScreenScaling::default()
        }
    }

    /// A new canvas for this project.
    pub fn new_canvas(&self) -> Canvas {
        Canvas::default()
            .design_resolution(self.design_resolution)
            .scale_mode(self.canvas_scale_mode)
            .match_width_or_height(self.canvas_match_width_or_height)
    }

    /// A new camera for this project. At the design aspect it shows one design box, fitted or not.
    pub fn new_camera(&self) -> Camera {
        Camera::default().ortho_size(self.design_resolution[1] / 2.0)
    }
}

//! One of Chromium's recordings, and drawing its scene.

use std::time::Duration;

use hudlight_engine::{Assets, Color, Insets, Scene, Ui, View, join_src};
use hudlight_render::util::clear_color;
use hudlight_render::{Gpu, Offscreen, Readback, Renderer};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::FOLDER;
use super::metric::{LOOSE_SLIP, Layout, SLIP, layout_faults, picture_fault};

/// Any way that a case can fail to run.
type Error = Box<dyn std::error::Error>;

/// A scene, and how it was recorded.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Case {
    /// Its recordings are `expected/NAME.json` and `expected/NAME.png`.
    pub name: String,
    /// The scene's file.
    pub scene: String,
    /// The view's size in CSS px.
    pub size: [f32; 2],
    /// Device pixels per CSS px.
    pub dpr: f32,
    /// The top, right, bottom and left insets.
    pub safe_area: [f32; 4],
    /// How long the scene has run for.
    pub time: Duration,
    /// The button that is held down.
    pub press: Option<String>,
    /// What the picture is drawn over. A case without one has no picture.
    pub background: Option<Color>,
    /// The points to hit-test.
    pub hits: Vec<[f32; 2]>,
    /// Whether edges may move by [`LOOSE_SLIP`].
    pub is_loose: bool,
}

/// A case's picture, on its way from the GPU.
pub(super) struct Drawing {
    pub readback: Readback,
    size: [u32; 2],
}

impl Case {
    /// Loads the scene, and fails unless it is laid out as it was recorded.
    pub(super) fn lay_out(&self, files: &dyn Assets) -> Result<Ui, Error> {
        let path = format!("{FOLDER}/{}", self.scene);
        let scene = Scene::from_json(str::from_utf8(&files.read(&path)?)?)?;
        let mut ui = Ui::new();
        ui.load_with(scene, &|src: &str| files.read(&join_src(&path, src)));
        ui.set_waits_for_text(true);
        ui.set_view(View { size: self.size.into(), dpr: self.dpr, safe_area: Insets::from(self.safe_area) });
        ui.advance(Duration::ZERO);
        // Animated images start when they are first drawn.
        ui.exact_draw_list();
        for elapsed in hudlight_script::frames(self.time) {
            ui.advance(elapsed);
        }
        ui.hold(self.press.as_deref());
        ui.settle();
        let recorded = serde_json::from_slice(&files.read(&self.recording("json"))?)?;
        let faults = layout_faults(&Layout::of(&mut ui, &self.hits), &recorded);
        if faults.is_empty() { Ok(ui) } else { Err(faults.join("; ").into()) }
    }

    /// Starts to draw the case, if it has a picture.
    pub(super) fn draw(&self, gpu: &Gpu, renderer: &mut Renderer, ui: &mut Ui) -> Result<Option<Drawing>, Error> {
        let Some(background) = self.background else { return Ok(None) };
        let size = ui.view().pixels();
        let target = Offscreen::new(gpu, size)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        target.clear(&mut encoder, clear_color(background.into(), Offscreen::FORMAT));
        renderer.render(&mut encoder, target.view(), ui.exact_draw_list())?;
        Ok(Some(Drawing { readback: target.start_reading(encoder), size }))
    }

    /// Fails unless `rgba` is the recorded picture.
    pub(super) fn compare(&self, files: &dyn Assets, drawing: &Drawing, rgba: &[u8]) -> Result<(), Error> {
        let rgb = rgba.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let got = RgbImage::from_raw(drawing.size[0], drawing.size[1], rgb).ok_or("the picture is cut short")?;
        let want = image::load_from_memory(&files.read(&self.recording("png"))?)?.into_rgb8();
        picture_fault(&got, &want, if self.is_loose { LOOSE_SLIP } else { SLIP }).map_or(Ok(()), |it| Err(it.into()))
    }

    fn recording(&self, extension: &str) -> String {
        format!("{FOLDER}/expected/{}.{extension}", self.name)
    }
}

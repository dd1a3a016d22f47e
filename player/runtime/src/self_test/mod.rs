//! What `hudlight export --self-test` runs in place of a game. It draws Chromium's recordings on the device, compares them there,
//! times some frames, and shows and logs the result.
//!
//! Each line of the log starts with `self-test:`, and the last goes on with `PASSED` or `FAILED`.

mod case;
pub mod metric;
mod timing;

use std::rc::Rc;

pub use case::Case;
use case::Drawing;
use hudlight_engine::Assets;
use hudlight_render::{Gpu, Offscreen, RenderError, Renderer};
use log::Level;
use timing::Timing;

use crate::{DefaultHost, Frame, Game, Host, console};

/// The folder in a pack that has the cases, with their scenes, assets and recordings.
pub const FOLDER: &str = "hudlight-self-test";
/// The file in [`FOLDER`] that lists each [`Case`].
pub const CASES_FILE: &str = "cases.json";
/// The scene that shows the result.
pub const SCENE: &str = include_str!("scene.json");

/// It takes one step in each frame, so that the window stays alive and a browser can hand back each picture.
pub(crate) struct SelfTest {
    files: Rc<dyn Assets>,
    cases: Vec<Case>,
    /// How many cases have been finished.
    done: usize,
    faults: Vec<String>,
    drawing: Option<Drawing>,
    timing: Option<Timing>,
    is_finished: bool,
    /// Whether the result is on the screen, after which no more frames are needed.
    is_shown: bool,
    /// For the cases, and for the timed frames.
    renderers: Option<[Renderer; 2]>,
    screen: DefaultHost,
}

impl SelfTest {
    /// `None` unless `files` are those of a self-test.
    pub fn find(files: Rc<dyn Assets>) -> Option<Self> {
        let cases = serde_json::from_slice(&files.read(&format!("{FOLDER}/{CASES_FILE}")).ok()?).ok()?;
        Some(Self {
            files,
            cases,
            done: 0,
            faults: Vec::new(),
            drawing: None,
            timing: None,
            is_finished: false,
            is_shown: false,
            renderers: None,
            screen: DefaultHost::default(),
        })
    }

    /// Starts or goes on with the next case, and returns whether that has finished.
    fn step(&mut self, gpu: &Gpu, renderer: &Renderer) -> Result<bool, Box<dyn std::error::Error>> {
        let (case, files) = (&self.cases[self.done], &*self.files);
        let Some(drawing) = &self.drawing else {
            self.drawing = case.draw(gpu, &mut renderer.sibling(), &mut case.lay_out(files)?)?;
            return Ok(self.drawing.is_none());
        };
        let Some(rgba) = drawing.readback.poll()? else { return Ok(false) };
        case.compare(files, drawing, &rgba).map(|()| true)
    }

    fn run_case(&mut self, gpu: &Gpu, renderer: &Renderer, game: &mut Game) {
        let outcome = self.step(gpu, renderer);
        if let Err(fault) = &outcome {
            self.faults.push(format!("{}: {fault}", self.cases[self.done].name));
        }
        if outcome.unwrap_or(true) {
            self.drawing = None;
            self.done += 1;
            game.ui.set_text("Details", format!("{} of {} cases", self.done, self.cases.len()));
        }
    }

    fn finish(&mut self, gpu: &Gpu, speed: String, game: &mut Game) {
        let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = gpu.adapter.get_info();
        let device = [format!("{backend:?}"), name, driver, driver_info].into_iter().filter(|part| !part.is_empty());
        let details = [&[device.collect::<Vec<_>>().join(", "), speed], &self.faults[..]].concat();
        let (word, level) = if self.faults.is_empty() { ("PASSED", Level::Info) } else { ("FAILED", Level::Error) };
        let verdict = format!("{word}: {} of {} cases match Chromium", self.done - self.faults.len(), self.done);
        for line in details.iter().chain([&verdict]) {
            console::write(level, format_args!("self-test: {line}"));
        }
        game.ui.set_text("Verdict", verdict);
        game.ui.set_text("Details", details.join("\n"));
        self.is_finished = true;
    }
}

impl Host for SelfTest {
    fn draw(&mut self, frame: Frame, game: &mut Game) -> Result<(), RenderError> {
        let gpu = frame.gpu;
        self.is_shown = self.is_finished;
        if self.is_finished {
            return self.screen.draw(frame, game);
        }
        let formats = [Offscreen::FORMAT, frame.target.texture().format()];
        let make = || formats.map(|format| Renderer::new(&gpu.device, &gpu.queue, format));
        let [for_cases, mut for_timing] = self.renderers.take().unwrap_or_else(make);
        let outcome = if self.done < self.cases.len() {
            self.run_case(gpu, &for_cases, game);
            self.screen.draw(frame, game)
        } else {
            let timing = self.timing.get_or_insert_with(|| Timing::new(frame.link.window_view()));
            let speed = timing.draw(frame, &mut for_timing);
            if let Some(speed) = speed.unwrap_or_else(|error| Some(format!("no frame was timed: {error}"))) {
                self.finish(gpu, speed, game);
            }
            Ok(())
        };
        self.renderers = Some([for_cases, for_timing]);
        outcome
    }

    fn release_device(&mut self) {
        self.drawing = None;
        self.timing = None;
        self.renderers = None;
        self.screen.release_device();
    }

    fn take_changed(&mut self) -> bool {
        !self.is_shown
    }
}

//! Times a busy HUD on the device's own screen.

use std::time::Duration;

use hudlight_engine::legion::Entity;
use hudlight_engine::{Anchor, Element, UINode, Ui, Vec2, View};
use hudlight_render::util::begin_pass;
use hudlight_render::{RenderError, Renderer};
use web_time::Instant;

use crate::Frame;

const COLUMNS: usize = 16;
const ROWS: usize = 20;
/// The frames that fill the caches and compile the pipelines, and so are not counted.
const WARM_UP: usize = 10;
const COUNTED: usize = 60;

pub struct Timing {
    ui: Ui,
    counters: Vec<Entity>,
    /// When each frame started, and how long it took to change the UI and record its pass.
    frames: Vec<(Instant, Duration)>,
}

impl Timing {
    pub fn new(view: View) -> Self {
        let mut ui = Ui::new();
        ui.set_view(view);
        let cell = view.size / Vec2::new(COLUMNS as f32, ROWS as f32);
        let mut card = |index: usize| {
            let corner = cell * Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let panel = UINode::panel().text("").size(cell.x - 2.0, cell.y - 2.0).bg([0.2, 0.2, 0.4]);
            ui.spawn(Element::new("", panel.at(Anchor::TopLeft, corner.x, corner.y)));
            let label = UINode::label("0").font_size(cell.min_element() / 2.5);
            ui.spawn(Element::new("", label.at(Anchor::TopLeft, corner.x + 2.0, corner.y + 2.0)))
        };
        let counters = (0..COLUMNS * ROWS).map(&mut card).collect();
        Self { ui, counters, frames: Vec::new() }
    }

    /// Draws a frame in which a quarter of the labels change. After the last one, it returns what they took.
    pub fn draw(&mut self, frame: Frame, renderer: &mut Renderer) -> Result<Option<String>, RenderError> {
        let (start, number) = (Instant::now(), self.frames.len());
        self.ui.set_view(frame.link.window_view());
        for (index, counter) in self.counters.iter().enumerate().skip(number % 4).step_by(4) {
            self.ui.set_text(*counter, (index + number).to_string());
        }
        begin_pass(frame.encoder, frame.target, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        renderer.render(frame.encoder, frame.target, self.ui.draw_list())?;
        self.frames.push((start, start.elapsed()));
        if self.frames.len() < WARM_UP + COUNTED {
            return Ok(None);
        }
        // Means, since a browser's clock may step by a whole millisecond.
        let counted = &self.frames[WARM_UP..];
        let work = counted.iter().map(|(_, work)| *work).sum::<Duration>() / COUNTED as u32;
        let interval = (start - counted[0].0) / (COUNTED as u32 - 1);
        let [work, interval] = [work, interval].map(|time| time.as_secs_f64() * 1000.0);
        let elements = 2 * self.counters.len();
        Ok(Some(format!(
            "{elements} elements with changing labels: {work:.2} ms of work, and a frame every {interval:.1} ms"
        )))
    }
}

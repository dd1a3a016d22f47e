//! A button in a canvas, which turns blue when it is clicked.

use hudlight_engine::{Input, Phase, Scene, Ui, UiEventKind, View};
use hudlight_render::wgpu::{self, web_sys::HtmlCanvasElement};
use hudlight_render::{Acquired, Renderer, Swapchain};
use wasm_bindgen::prelude::*;

const SCENE: &str = r#"{"entities": [{"name": "Go", "components": {"UITooltip": {"text": "Go on"},
    "UINode": {"kind": "button", "text": "Go", "x": 0, "y": 0, "w": 300, "h": 200, "bg": "red", "opacity": 1}}}]}"#;

#[wasm_bindgen]
pub struct Game {
    ui: Ui,
    swapchain: Swapchain,
    renderer: Renderer,
}

#[wasm_bindgen]
impl Game {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Game, JsError> {
        let mut ui = Ui::new();
        ui.load(Scene::from_json(SCENE)?);
        ui.set_view(View::from_pixels(canvas.width(), canvas.height(), 1.0));
        ui.get::<hudlight_engine::UITooltip>("Go").ok_or(JsError::new("the standard widgets are not registered"))?;
        let swapchain = Swapchain::for_canvas(canvas, wgpu::Backends::all()).await?;
        let renderer = Renderer::new(&swapchain.gpu.device, &swapchain.gpu.queue, swapchain.format());
        Ok(Self { ui, swapchain, renderer })
    }

    pub fn click(&mut self, x: f32, y: f32) {
        for phase in [Phase::Down, Phase::Up, Phase::Leave] {
            self.ui.input(Input::mouse(phase, [x, y]));
        }
        if self.ui.take_events().iter().any(|event| event.kind == UiEventKind::Clicked) {
            self.ui.modify("Go", |node: &mut hudlight_engine::UINode| node.bg = [0.0, 0.0, 1.0].into());
        }
    }

    pub fn draw(&mut self) -> Result<(), JsError> {
        let Acquired::Frame(frame) = self.swapchain.acquire(self.ui.view().pixels())? else { return Ok(()) };
        let gpu = &self.swapchain.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.renderer.render(&mut encoder, &frame.texture.create_view(&Default::default()), self.ui.draw_list())?;
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(frame);
        Ok(())
    }
}

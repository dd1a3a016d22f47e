//! A stand-in for a phone, which drives the runtime's session with winit 0.30's events, in the order of its source.

use std::time::Instant;

use hudlight_render::{Gpu, Offscreen, Renderer};
use hudlight_runtime::{Game, NotDrawn, Platform, Session};
use hudlight_winit::{Metrics, NativeText, Os, TextBoxCommand, WindowLink};
use winit::event::{DeviceId, Touch, TouchPhase, WindowEvent};

use crate::support::*;

pub const SCENE: &str = r#"{"entities": [
    {"name": "Game", "components": {"Script": {"src": "game.ts"}}},
    {"name": "Add", "components": {"UINode": {"kind": "button", "x": 0, "y": 0, "w": 60, "h": 40, "text": "0"}}},
    {"name": "Name", "components": {"UITextField": {}, "UINode": {"kind": "panel", "anchor": "bottom-left", "x": 0, "y": 0, "w": 90, "h": 30}}}]}"#;
pub const SCRIPT: &str = r#"export default class {
    count = 0;
    onStart(api: ScriptApi) { api.ui.onClick("Add", () => api.ui.setText("Add", String(++this.count))); }
}"#;

pub const UPRIGHT: Metrics = Metrics {
    size: winit::dpi::PhysicalSize::new(300, 600),
    scale_factor: 2.0,
    safe_area: Insets { top: 60.0, right: 0.0, bottom: 40.0, left: 0.0 },
    keyboard: 0.0,
};
pub const SIDEWAYS: Metrics = Metrics {
    size: winit::dpi::PhysicalSize::new(600, 300),
    safe_area: Insets { top: 0.0, right: 0.0, bottom: 20.0, left: 60.0 },
    ..UPRIGHT
};

/// A phone's window and GPU.
#[derive(Default)]
pub struct Screen {
    is_ios: bool,
    /// Whether a `RedrawRequested` is being handled.
    is_drawing: bool,
    /// `None` while the system allows no drawing.
    pub metrics: Option<Metrics>,
    wants_frame: bool,
    pub has_surface: bool,
    pub device: Option<(Gpu, Renderer)>,
    pub devices_made: usize,
    pub is_lost: bool,
    pub frames: Vec<Vec<u8>>,
    pub times_left: usize,
    /// What the hidden text box holds, while the keyboard is up.
    pub text_box: Option<NativeText>,
    /// How often the session has replaced that text, which ends any composition.
    pub texts_set: usize,
}

impl Platform for Screen {
    fn os(&self) -> Os {
        if self.is_ios { Os::Ios } else { Os::Android }
    }

    fn metrics(&mut self) -> Option<Metrics> {
        self.metrics
    }

    fn request_redraw(&mut self) {
        // UIKit ignores `setNeedsDisplay` inside `drawRect:`.
        self.wants_frame |= !(self.is_ios && self.is_drawing);
    }

    fn draw(&mut self, game: &mut Game, _: &WindowLink, _: &[Problem]) -> Result<(), NotDrawn> {
        assert!(self.metrics.is_some(), "a frame was drawn in the background");
        if self.is_lost {
            return Err(NotDrawn::DeviceLost);
        }
        let turn = hudlight_harness::gpu();
        let (gpu, renderer) = self.device.get_or_insert_with(|| {
            self.devices_made += 1;
            (turn.clone(), Renderer::new(&turn.device, &turn.queue, Offscreen::FORMAT))
        });
        let target = Offscreen::new(gpu, game.ui.view().pixels()).unwrap();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.render(&mut encoder, target.view(), game.ui.exact_draw_list()).unwrap();
        self.frames.push(target.read(encoder).unwrap());
        self.has_surface = true;
        Ok(())
    }

    fn release_surface(&mut self) {
        self.has_surface = false;
    }

    fn release_device(&mut self) {
        (self.device, self.has_surface, self.is_lost) = (None, false, false);
    }

    fn sync(&mut self, _: &mut WindowLink, _: &mut Ui) {}

    fn update_text_box(&mut self, command: TextBoxCommand) {
        match command {
            TextBoxCommand::Show(_) => _ = self.text_box.get_or_insert_default(),
            TextBoxCommand::SetText(text) => {
                *self.text_box.as_mut().expect("the box is shown") = text;
                self.texts_set += 1;
            }
            TextBoxCommand::MoveCaret(_) => {}
            TextBoxCommand::Hide => self.text_box = None,
        }
    }

    fn text_box(&mut self) -> Option<NativeText> {
        self.text_box.clone()
    }

    fn leave(&mut self) {
        self.times_left += 1;
    }
}

pub struct Phone {
    pub session: Session,
    pub screen: Screen,
    _project: Project,
}

impl Phone {
    pub fn launch(os: Os, script: &str) -> Self {
        let project = Project::with(&[("scene.json", SCENE), ("game.ts", script)]);
        let mut game = Game::new(Scene::load(project.path("scene.json")).unwrap());
        let link = WindowLink::with_size(UPRIGHT.size, UPRIGHT.scale_factor, &mut game.ui);
        let screen = Screen { is_ios: os == Os::Ios, ..Screen::default() };
        let mut phone = Self { session: Session::new(game, link), screen, _project: project };
        phone.resume(UPRIGHT);
        phone.send([WindowEvent::Focused(true)]);
        phone
    }

    pub fn resume(&mut self, metrics: Metrics) {
        self.screen.metrics = Some(metrics);
        self.session.resumed(&mut self.screen);
        self.turn();
    }

    pub fn suspend(&mut self) {
        self.session.suspended(&mut self.screen);
        assert_eq!(self.screen.has_surface, self.screen.is_ios, "only Android takes the window away");
        self.screen.metrics = None;
    }

    /// The end of one turn of the event loop. Gives when it would next wake.
    pub fn end_turn(&mut self) -> Option<Instant> {
        // iOS draws as Core Animation commits, which is after `about_to_wait`. A request made then does not wake it.
        if self.screen.is_ios {
            let due = self.session.about_to_wait(&mut self.screen);
            self.draw_if_asked();
            return due;
        }
        self.draw_if_asked();
        let due = self.session.about_to_wait(&mut self.screen);
        if self.screen.wants_frame { Some(Instant::now()) } else { due }
    }

    fn draw_if_asked(&mut self) {
        if std::mem::take(&mut self.screen.wants_frame) {
            self.screen.is_drawing = true;
            self.session.window_event(&mut self.screen, &WindowEvent::RedrawRequested);
            self.screen.is_drawing = false;
        }
    }

    /// A few turns, for the frames that an event asks for. Gives when the loop would next wake.
    pub fn turn(&mut self) -> Option<Instant> {
        (0..4).map(|_| self.end_turn()).last().flatten()
    }

    pub fn sleep(&mut self) {
        std::thread::sleep(self.turn().unwrap().saturating_duration_since(Instant::now()));
        self.turn();
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = WindowEvent>) {
        for event in events {
            self.session.window_event(&mut self.screen, &event);
            self.turn();
        }
    }

    pub fn touch(&mut self, name: &str, phases: &[TouchPhase]) {
        let middle = self.ui().rect(name).unwrap().center() * self.ui().view().dpr;
        let location = (f64::from(middle.x), f64::from(middle.y)).into();
        self.send(phases.iter().map(|&phase| {
            WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), phase, location, force: None, id: 0 })
        }));
    }

    pub fn tap(&mut self, name: &str) {
        self.touch(name, &[TouchPhase::Started, TouchPhase::Ended]);
    }

    pub fn ui(&mut self) -> &mut Ui {
        &mut self.session.game.ui
    }

    pub fn count(&mut self) -> SmolStr {
        self.ui().node("Add").unwrap().text.clone()
    }

    pub fn picture(&self) -> Vec<u8> {
        self.screen.frames.last().unwrap().clone()
    }
}

//! The player's session, driven with the events that winit 0.30 sends on each phone, in the order of its source.

use std::time::{Duration, Instant};

use hudlight_render::{Gpu, Offscreen, Renderer};
use hudlight_runtime::{DeviceLost, Game, Platform, Session};
use hudlight_winit::{Metrics, WindowLink};
use winit::event::{DeviceId, Touch, TouchPhase, WindowEvent};

use crate::support::*;

const SCENE: &str = r#"{"entities": [
    {"name": "Game", "components": {"Script": {"src": "game.ts"}}},
    {"name": "Add", "components": {"UINode": {"kind": "button", "x": 0, "y": 0, "w": 60, "h": 40, "text": "0"}}},
    {"name": "Name", "components": {"UITextField": {}, "UINode": {"kind": "panel", "anchor": "bottom-left", "x": 0, "y": 0, "w": 90, "h": 30}}}]}"#;
const SCRIPT: &str = r#"export default class {
    count = 0;
    onStart(api: ScriptApi) { api.ui.onClick("Add", () => api.ui.setText("Add", String(++this.count))); }
}"#;

const UPRIGHT: Metrics = Metrics {
    size: winit::dpi::PhysicalSize::new(300, 600),
    scale_factor: 2.0,
    safe_area: Insets { top: 60.0, right: 0.0, bottom: 40.0, left: 0.0 },
    keyboard: 0.0,
};
const SIDEWAYS: Metrics = Metrics {
    size: winit::dpi::PhysicalSize::new(600, 300),
    safe_area: Insets { top: 0.0, right: 0.0, bottom: 20.0, left: 60.0 },
    ..UPRIGHT
};

/// A phone's window and GPU.
#[derive(Default)]
struct Screen {
    /// `None` while the system allows no drawing.
    metrics: Option<Metrics>,
    wants_frame: bool,
    has_surface: bool,
    device: Option<(Gpu, Renderer)>,
    devices_made: usize,
    is_lost: bool,
    frames: Vec<Vec<u8>>,
    times_left: usize,
}

impl Platform for Screen {
    fn is_phone(&self) -> bool {
        true
    }

    fn metrics(&mut self) -> Option<Metrics> {
        self.metrics
    }

    fn request_redraw(&mut self) {
        self.wants_frame = true;
    }

    fn draw(&mut self, game: &mut Game, _: &WindowLink, _: &[Problem]) -> Result<(), DeviceLost> {
        assert!(self.metrics.is_some(), "a frame was drawn in the background");
        if self.is_lost {
            return Err(DeviceLost);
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

    fn leave(&mut self) {
        self.times_left += 1;
    }
}

struct Phone {
    session: Session,
    screen: Screen,
    _project: Project,
}

impl Phone {
    fn launch(script: &str) -> Self {
        let project = Project::with(&[("scene.json", SCENE), ("game.ts", script)]);
        let mut game = Game::new(Scene::load(project.path("scene.json")).unwrap());
        let link = WindowLink::with_size(UPRIGHT.size, UPRIGHT.scale_factor, &mut game.ui);
        let mut phone = Self { session: Session::new(game, link), screen: Screen::default(), _project: project };
        phone.resume(UPRIGHT);
        phone.send([WindowEvent::Focused(true)]);
        phone
    }

    fn resume(&mut self, metrics: Metrics) {
        self.screen.metrics = Some(metrics);
        self.session.resumed(&mut self.screen);
        self.turn();
    }

    fn suspend(&mut self) {
        self.session.suspended(&mut self.screen);
        assert!(!self.screen.has_surface);
        self.screen.metrics = None;
    }

    /// The end of a turn of the event loop, and a few more while frames are asked for. Gives when it would next wake.
    fn turn(&mut self) -> Option<Instant> {
        for _ in 0..3 {
            self.session.about_to_wait(&mut self.screen);
            if std::mem::take(&mut self.screen.wants_frame) {
                self.session.window_event(&mut self.screen, &WindowEvent::RedrawRequested);
            }
        }
        self.session.about_to_wait(&mut self.screen)
    }

    fn sleep(&mut self) {
        std::thread::sleep(self.turn().unwrap().saturating_duration_since(Instant::now()));
        self.turn();
    }

    fn send(&mut self, events: impl IntoIterator<Item = WindowEvent>) {
        for event in events {
            self.session.window_event(&mut self.screen, &event);
            self.turn();
        }
    }

    fn touch(&mut self, name: &str, phases: &[TouchPhase]) {
        let middle = self.ui().rect(name).unwrap().center() * self.ui().view().dpr;
        let location = (f64::from(middle.x), f64::from(middle.y)).into();
        self.send(phases.iter().map(|&phase| {
            WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), phase, location, force: None, id: 0 })
        }));
    }

    fn tap(&mut self, name: &str) {
        self.touch(name, &[TouchPhase::Started, TouchPhase::Ended]);
    }

    fn ui(&mut self) -> &mut Ui {
        &mut self.session.game.ui
    }

    fn count(&mut self) -> SmolStr {
        self.ui().node("Add").unwrap().text.clone()
    }

    fn picture(&self) -> Vec<u8> {
        self.screen.frames.last().unwrap().clone()
    }
}

#[test]
fn android_keeps_the_game_through_home_rotation_and_return() {
    let mut phone = Phone::launch(SCRIPT);
    assert_eq!(rect(phone.ui(), "Add"), [0.0, 30.0, 60.0, 40.0]);
    phone.tap("Add");
    let upright = phone.picture();

    // Home, with a finger still on the button.
    phone.touch("Add", &[TouchPhase::Started]);
    phone.send([WindowEvent::Focused(false)]);
    phone.suspend();
    phone.send([WindowEvent::RedrawRequested]);
    assert_eq!(phone.turn(), None);

    // It was turned meanwhile, and winit drops a `Resized` that comes while paused.
    phone.resume(SIDEWAYS);
    phone.send([WindowEvent::Focused(true)]);
    assert_eq!((phone.ui().view().size, rect(phone.ui(), "Add")), (Vec2::new(300.0, 150.0), [30.0, 0.0, 60.0, 40.0]));
    phone.touch("Add", &[TouchPhase::Ended]);

    // Turned back: the size comes first, and the insets a moment later with no event.
    phone.screen.metrics = Some(Metrics { safe_area: SIDEWAYS.safe_area, ..UPRIGHT });
    phone.send([WindowEvent::Resized(UPRIGHT.size)]);
    phone.screen.metrics = Some(UPRIGHT);
    phone.sleep();
    assert!(phone.picture() == upright);
    phone.tap("Add");
    assert_eq!((phone.count(), phone.screen.devices_made), ("2".into(), 1));
}

#[test]
fn ios_keeps_the_game_through_the_background_and_a_memory_warning() {
    let mut phone = Phone::launch(SCRIPT);
    phone.tap("Add");
    let before = phone.picture();

    // Control Centre: the touch is cancelled, and the app resigns and becomes active.
    phone.touch("Add", &[TouchPhase::Started, TouchPhase::Cancelled]);
    phone.suspend();
    phone.resume(UPRIGHT);
    phone.resume(UPRIGHT);

    // In the background, iOS lays the view out both ways for its snapshots.
    phone.suspend();
    let sizes = [SIDEWAYS.size, UPRIGHT.size].map(WindowEvent::Resized);
    phone.send([WindowEvent::Occluded(true)].into_iter().chain(sizes).chain([WindowEvent::RedrawRequested]));
    phone.session.memory_warning(&mut phone.screen);
    assert!(phone.screen.device.is_none());
    phone.send([WindowEvent::Occluded(false)]);
    phone.resume(UPRIGHT);
    assert!(phone.picture() == before);
    phone.tap("Add");
    assert_eq!((phone.count(), phone.screen.devices_made), ("2".into(), 2));
}

#[test]
fn a_lost_device_and_a_new_density_keep_the_game() {
    let mut phone = Phone::launch(SCRIPT);
    phone.tap("Add");
    let (before, frames) = (phone.picture(), phone.screen.frames.len());
    phone.screen.is_lost = true;
    phone.send([WindowEvent::RedrawRequested]);
    assert!(phone.picture() == before);
    assert_eq!((phone.screen.frames.len(), phone.screen.devices_made), (frames + 1, 2));

    phone.screen.metrics = Some(Metrics { scale_factor: 3.0, ..UPRIGHT });
    phone.sleep();
    assert_eq!((phone.ui().view().size, phone.ui().view().safe_area.top), (Vec2::new(100.0, 200.0), 20.0));
    phone.tap("Add");
    assert_eq!(phone.count(), "2");
}

#[test]
fn an_update_with_a_bad_value_is_refused_whole() {
    let mut phone = Phone::launch(SCRIPT);
    let view = phone.ui().view();
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let safe_area = Insets { right: bad, ..SIDEWAYS.safe_area };
        for metrics in [
            Metrics { safe_area, ..SIDEWAYS },
            Metrics { keyboard: bad, ..SIDEWAYS },
            Metrics { scale_factor: bad.into(), ..SIDEWAYS },
        ] {
            phone.resume(metrics);
            assert_eq!(phone.ui().view(), view);
        }
    }
}

#[test]
fn nothing_is_drawn_while_idle_and_no_time_passes_while_away() {
    let mut phone = Phone::launch(SCRIPT);
    let frames = phone.screen.frames.len();
    phone.sleep();
    assert_eq!(phone.screen.frames.len(), frames);

    let clock = r#"export default class { time = 0; onUpdate(api: ScriptApi, step: number) { api.ui.setText("Add", String(this.time += step)); } }"#;
    let mut phone = Phone::launch(clock);
    // The screen goes off, and the surface stays.
    phone.send([WindowEvent::Focused(false)]);
    let (frames, time) = (phone.screen.frames.len(), phone.count());
    std::thread::sleep(Duration::from_millis(40));
    assert_eq!((phone.turn(), phone.screen.frames.len(), phone.count()), (None, frames, time.clone()));
    phone.send([WindowEvent::Focused(true)]);
    phone.sleep();
    assert!(phone.screen.frames.len() > frames && phone.count() != time);
}

#[test]
fn the_keyboard_lifts_the_field_and_back_leaves_only_when_nothing_takes_it() {
    let mut phone = Phone::launch(SCRIPT);
    phone.tap("Name");
    phone.screen.metrics = Some(Metrics { keyboard: 200.0, ..UPRIGHT });
    phone.sleep();
    assert_eq!(rect(phone.ui(), "Name")[1], 300.0 - 100.0 - 8.0 - 30.0);

    for times_left in [0, 1] {
        for state in [KeyState::Down, KeyState::Up] {
            phone.session.input(&mut phone.screen, key("BrowserBack", state));
        }
        assert_eq!((phone.ui().text_input(), phone.screen.times_left), (None, times_left));
    }
}

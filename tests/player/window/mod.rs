//! The real window, on a virtual X display.

mod desktop;
mod editor;
mod screen_reader;
mod self_test;
mod typing;
mod working_loop;
mod world;

use desktop::Desktop;
use hudlight_winit::WindowLink;
use serde_json::{Value, json};
use winit::event::{DeviceId, ElementState, MouseButton, WindowEvent};

use crate::commands::{element, layout};
use crate::support::*;

/// Plays the demo in a window, and the same events through `hudlight render`, to know what the window should show.
struct Session {
    desktop: Desktop,
    size: &'static str,
    events: Vec<Value>,
}

impl Session {
    fn replay(&self) -> String {
        self.desktop.project.write("input.json", json!(self.events).to_string());
        format!("--size {} --input input.json", self.size)
    }

    fn rect(&self, name: &str) -> [f64; 4] {
        serde_json::from_value(element(&layout(&self.desktop.project, &self.replay()), name)["rect"].clone()).unwrap()
    }

    fn click(&mut self, name: &str) {
        let [x, y, w, h] = self.rect(name);
        let [x, y] = [x + w / 2.0, y + h / 2.0].map(f64::round);
        self.desktop.act(&format!("mousemove {x} {y} click 1 mousemove 0 0"));
        self.events.extend([
            json!({"down": [x, y]}),
            json!({"up": [x, y]}),
            json!({"move": [0, 0]}),
            json!({"wait": 0.5}),
        ]);
    }

    /// Waits until the middle of an opaque element is on screen exactly as `render` draws it.
    #[track_caller]
    fn expect(&mut self, name: &str) {
        let [x, y, w, h] = self.rect(name);
        let [x, y, w, h] = [x + w * 0.25, y + h * 0.25, w * 0.5, h * 0.5].map(|length| length as u32);
        let middle = move |picture: &RgbaImage| image::imageops::crop_imm(picture, x, y, w, h).to_image();
        stdout(&mut self.desktop.project.player(&format!("render {} -o expected.png", self.replay())));
        let expected = middle(&self.desktop.project.picture("expected.png"));
        self.desktop.wait_until(&format!("{name} shows"), |desktop| {
            Difference::between(&expected, &middle(&desktop.screen()), 2).is_none()
        });
    }
}

#[test]
fn the_demo_is_clicked_through_and_resized_into_another_variant() {
    let desktop = Desktop::play(Project::with(&[]), "--size 640x360", &[]);
    let mut session = Session { desktop, size: "640x360", events: Vec::new() };
    session.expect("Play");
    session.click("Play");
    session.expect("Open shop");
    session.click("Open shop");
    session.expect("Buy");
    session.click("Close shop");
    let landscape = session.rect("Open shop");
    session.click("Open pause");
    session.expect("Resume");
    session.desktop.wait_until_asleep();

    // The same place in the game, reached at the new size.
    session.desktop.act("windowsize WINDOW 300 650");
    (session.size, session.events) = ("300x650", Vec::new());
    let [x, y, w, h] = session.rect("Play");
    let middle = [x + w / 2.0, y + h / 2.0];
    session.events = vec![
        json!({"down": middle}),
        json!({"up": middle}),
        json!({"move": [0, 0]}),
        json!({"key": "Escape"}),
        json!({"wait": 0.5}),
    ];
    session.expect("Resume");
    session.click("Resume");
    session.expect("Open shop");
    assert!(session.rect("Open shop")[1] > landscape[1] + 200.0, "the portrait HUD has a tray along the bottom");

    session.desktop.act("key Escape");
    session.events.extend([json!({"key": "Escape"}), json!({"wait": 0.5})]);
    session.expect("Resume");
}

#[test]
fn the_link_follows_a_windows_size_and_scale() {
    let mut ui = Ui::new();
    put(&mut ui, "Go", button([100.0, 100.0, 10.0, 10.0]));
    let mut link = WindowLink::with_size((800, 600).into(), 2.0, &mut ui);
    link.on_event(&mut ui, &WindowEvent::Resized((1001, 501).into()));
    assert_eq!((ui.view().size, ui.view().pixels()), (Vec2::new(500.5, 250.5), [1001, 501]));

    let device_id = DeviceId::dummy();
    let mouse = |state, button| WindowEvent::MouseInput { device_id, state, button };
    let events = [
        WindowEvent::CursorMoved { device_id, position: (210.0, 210.0).into() },
        mouse(ElementState::Pressed, MouseButton::Right),
        mouse(ElementState::Pressed, MouseButton::Left),
        mouse(ElementState::Released, MouseButton::Left),
    ];
    assert_eq!(events.map(|event| link.on_event(&mut ui, &event)), [true; 4]);
    assert_eq!(clicks(&mut ui), ["Go"]);
}

/// Exports the game in `source`, deletes that, and starts the export.
fn play_exported(source: Project) -> Desktop {
    let shipped = Project::with(&[]);
    stdout(source.player("export desktop --name Comet -o").arg(shipped.path("out")).args(["--runtime", RUNTIME]));
    drop(source);
    let mut program = std::process::Command::new(shipped.path("out/comet"));
    program.env_remove("WAYLAND_DISPLAY").env_remove("DBUS_SESSION_BUS_ADDRESS");
    Desktop::start(shipped, program, "^Comet$")
}

#[test]
fn an_exported_folder_plays_over_black_and_keeps_the_players_keys_for_the_game() {
    let scene = r#"{"entities": [{"name": "Box", "components": {"Script": {"src": "game.ts"},
        "UINode": {"kind": "panel", "text": "", "anchor": "top-left", "x": 0, "y": 0, "w": 100, "h": 100, "bg": "red", "opacity": 1}}}]}"#;
    let script = r#"export default class { onUpdate(api: ScriptApi) {
        if (api.input.keyPressed("F2")) api.setField("UINode", "bg", "blue"); } }"#;
    let mut desktop = play_exported(Project::with(&[("scene.json", scene), ("game.ts", script)]));
    desktop.wait_for_pixel([50, 50], RED);
    let behind = image::imageops::crop_imm(&desktop.screen(), 100, 100, 1180, 620).to_image();
    assert!(behind.pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]), "something is drawn behind the game");
    desktop.act("key F2");
    desktop.wait_for_pixel([50, 50], BLUE);
}

#[test]
fn an_exported_game_draws_its_world() {
    let scene = r#"{"entities": [{"components": {"Camera": {"orthoSize": 360, "background": "blue"}}},
        {"components": {"Transform": {}, "Shape2D": {"size": [100, 100], "fill": "red"}}}]}"#;
    let mut desktop = play_exported(Project::with(&[("scene.json", scene)]));
    desktop.wait_for_pixel([640, 360], RED);
    desktop.wait_for_pixel([500, 360], BLUE);
}

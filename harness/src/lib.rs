//! Tests a UI as a player would use it: click by name, type, let time pass, then read text, rects and pixels.
//!
//! A [`Harness`] is a [`Ui`] and its scripts, with no window. Like an assertion, its methods panic with the reason when the UI is not as the
//! test expects. Only pictures need a GPU or a software renderer.
//!
//! ```
//! use hudlight_engine::{Element, UINode};
//! use hudlight_harness::Harness;
//!
//! let mut game = Harness::new();
//! game.spawn(Element::new("Play", UINode::button("Play")));
//! game.on_click("Play", |ui, _| _ = ui.set_text("Play", "Again"));
//!
//! game.click("Play");
//! assert_eq!(game.text("Play"), "Again");
//! ```

mod drawing;
mod snapshot;

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::time::Duration;

pub use drawing::gpu;
use drawing::{Renderers, or_fail};
use hudlight_engine::{
    Color, Entity, Input, KeyEvent, KeyState, Navigation, PadAxis, PadButton, PadEvent, Phase, Scene, Ui, Vec2, View,
};
use hudlight_render::FrameStats;
use hudlight_script::Scripts;
pub use image::RgbaImage;
pub use snapshot::Difference;

/// A UI under test, in a 1280 × 720 view. It dereferences to its [`Ui`].
pub struct Harness {
    ui: Ui,
    /// The scene's scripts, for the test to play the game's part: to share values and take events.
    pub scripts: Scripts,
    /// The colour that pictures are drawn over. With `None` it is the camera's background, or else they are transparent.
    pub background: Option<Color>,
    renderers: Option<Renderers>,
}

impl Default for Harness {
    fn default() -> Self {
        Self::new()
    }
}

impl Harness {
    /// A harness with an empty UI.
    pub fn new() -> Self {
        Self::of(Scene::default())
    }

    /// Opens the scene file at `path`, and starts its scripts.
    #[track_caller]
    pub fn open(path: impl AsRef<Path>) -> Self {
        match Scene::load(path) {
            Ok(scene) => Self::of(scene),
            Err(error) => panic!("{error}"),
        }
    }

    /// Loads a scene that is already in memory, and starts its scripts. Its `uiHost` stands in for the game.
    pub fn of(scene: Scene) -> Self {
        Self::hosting(scene, |_| {})
    }

    /// Like [`of`](Self::of), for scripts that need something from the game as they start. `host` can register and share it.
    pub fn hosting(scene: Scene, host: impl FnOnce(&mut Scripts)) -> Self {
        let (mut ui, mut scripts) = (Ui::new(), Scripts::new(scene.assets()));
        ui.set_waits_for_text(true);
        ui.use_stand_ins(true);
        ui.load(scene);
        host(&mut scripts);
        Self { ui, scripts, background: None, renderers: None }.with_view(View::new(1280.0, 720.0))
    }

    /// Sets the size, pixel ratio and safe area of the view, and runs a frame.
    #[must_use]
    pub fn with_view(mut self, view: View) -> Self {
        self.ui.set_view(view);
        self.update();
        self
    }

    /// Clicks the middle of the showing element with this name, which must take presses and not be covered.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let position = self.pressable_middle(name);
        self.click_at(position);
    }

    /// Like [`click`](Self::click), twice in quick succession. A second passes first, so that no earlier click counts.
    #[track_caller]
    pub fn double_click(&mut self, name: &str) {
        self.wait(1.0);
        let position = self.pressable_middle(name);
        self.click_at(position);
        self.click_at(position);
    }

    /// Like [`click`](Self::click), with the right button, which asks for a context menu.
    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        let moved = Input::mouse(Phase::Move, self.pressable_middle(name));
        let [down, up] = [true, false].map(|is_down| Input::MouseButton { button: 2, is_down });
        self.send([moved, down, up]);
    }

    /// Like [`click`](Self::click), with a finger that rests for half a second, which asks for a context menu.
    #[track_caller]
    pub fn long_press(&mut self, name: &str) {
        let position = self.pressable_middle(name);
        self.send([Input::touch(0, Phase::Down, position)]);
        self.wait(0.5);
        self.send([Input::touch(0, Phase::Up, position)]);
    }

    #[track_caller]
    fn pressable_middle(&mut self, name: &str) -> Vec2 {
        let position = self.middle(name);
        let hit = self.ui.hit_test(position);
        assert!(
            hit == Some(name),
            "a click on {name:?} would land on {}",
            hit.map_or("nothing".into(), |hit| format!("{hit:?}"))
        );
        position
    }

    /// Clicks a point in the view, in CSS px.
    pub fn click_at(&mut self, position: impl Into<Vec2>) {
        let position = position.into();
        self.send([Phase::Move, Phase::Down, Phase::Up].map(|phase| Input::mouse(phase, position)));
    }

    /// Moves the mouse to the middle of the showing element with this name.
    #[track_caller]
    pub fn hover(&mut self, name: &str) {
        let position = self.middle(name);
        self.send([Input::mouse(Phase::Move, position)]);
    }

    /// Drags with the mouse from the middle of one showing element to the middle of another.
    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) {
        let (from, to) = (self.middle(from), self.middle(to));
        self.send(
            [(Phase::Move, from), (Phase::Down, from), (Phase::Move, to), (Phase::Up, to)]
                .map(|(phase, at)| Input::mouse(phase, at)),
        );
    }

    /// Turns the wheel over the showing element with this name, downward by CSS px.
    #[track_caller]
    pub fn scroll(&mut self, name: &str, by: f32) {
        self.hover(name);
        self.send([Input::Wheel(Vec2::new(0.0, by))]);
    }

    /// Presses and releases a key, such as `"Enter"`, `"w"` or `"Shift+Tab"`.
    pub fn key(&mut self, key: &str) {
        self.send([KeyState::Down, KeyState::Up].map(|state| Input::Key(or_fail(KeyEvent::named(key, state)))));
    }

    /// Types `text`.
    pub fn type_text(&mut self, text: &str) {
        self.send([Input::Text(text.into())]);
    }

    /// Sends a gamepad's direction or button.
    pub fn navigate(&mut self, navigation: Navigation) {
        self.send([Input::Navigate(navigation)]);
    }

    /// Presses and releases a button of the first gamepad.
    pub fn pad(&mut self, button: PadButton) {
        self.send([true, false].map(|is_down| Input::Pad { pad: 0, event: PadEvent::Button(button, is_down) }));
    }

    /// Moves a stick or a trigger of the first gamepad, and leaves it there.
    pub fn tilt(&mut self, axis: PadAxis, to: f32) {
        self.send([Input::Pad { pad: 0, event: PadEvent::Axis(axis, to) }]);
    }

    /// Like [`Ui::input`], and scripts get it too. No frame follows.
    pub fn input(&mut self, input: Input) -> bool {
        self.scripts.input(&mut self.ui, input)
    }

    /// Gives any `inputs` within one frame, and then runs that frame, in which no time passes.
    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.input(input);
        }
        self.update();
    }

    /// Runs the scripts for a frame in which no time passes, so that they see what the test has changed.
    pub fn update(&mut self) {
        self.scripts.update(&mut self.ui, Duration::ZERO);
    }

    /// Lets time pass, in frames of a 60th of a second if a script, a widget or a tween is waiting for any.
    pub fn wait(&mut self, seconds: f64) {
        let mut left = Duration::from_secs_f64(seconds);
        while let Some(frame) = hudlight_script::frames(left).next() {
            let elapsed = if self.scripts.next_update().is_some() || self.ui.needs_each_frame() { frame } else { left };
            self.ui.advance(elapsed);
            self.scripts.update(&mut self.ui, elapsed);
            if self.ui.has_layout_handlers() {
                self.ui.settle();
            }
            self.scripts.settle(&mut self.ui);
            left -= elapsed;
        }
    }

    /// The name of the button that has focus.
    pub fn focused_name(&mut self) -> Option<&str> {
        self.ui.focused().and_then(|entity| self.ui.name(entity))
    }

    /// Panics with any problems so far, such as a script's exception or a missing image.
    #[track_caller]
    pub fn assert_no_problems(&mut self) {
        self.ui.exact_draw_list();
        let problems: Vec<_> = self.ui.take_problems().iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }

    /// The middle of the showing element with this name, in CSS px.
    #[track_caller]
    pub fn middle(&mut self, name: &str) -> Vec2 {
        match self.ui.rect(name) {
            Some(rect) => rect.center(),
            None if self.ui.find(name).is_some() => panic!("{name:?} is not showing"),
            None => panic!("nothing is named {name:?}"),
        }
    }

    /// What the first element with this name says: its label, or a field's text.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        match self.ui.text(name) {
            Some(text) => text,
            None => panic!("no element is named {name:?}"),
        }
    }

    /// The view as it looks at rest, with straight alpha: the world, and the UI over it, as `hudlight render` draws them.
    pub fn picture(&mut self) -> RgbaImage {
        self.renderers.get_or_insert_with(Renderers::new).picture(&mut self.ui, self.background)
    }

    /// The picture of a `UISurface` at rest, or `None` if that surface is not showing.
    pub fn surface_picture(&mut self, surface: Entity) -> Option<RgbaImage> {
        self.renderers.get_or_insert_with(Renderers::new).surface(self.ui.exact_draw_list(), Ui::number(surface))
    }

    /// Prepares one frame as a game would, and says what it would ask of the GPU.
    pub fn frame(&mut self) -> FrameStats {
        self.renderers.get_or_insert_with(Renderers::new).upload(self.ui.draw_list())
    }

    /// Compares the [picture](Self::picture) with the PNG at `path`.
    ///
    /// If they differ, or there is no such file, it writes `NAME.new.png` and `NAME.diff.png` beside it, and panics. With
    /// `UPDATE_SNAPSHOTS=1` in the environment, it writes the file instead.
    #[track_caller]
    pub fn assert_snapshot(&mut self, path: impl AsRef<Path>) {
        if let Err(fault) = snapshot::check(&self.picture(), path.as_ref()) {
            panic!("{}: {fault}", path.as_ref().display());
        }
    }
}

impl Deref for Harness {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        &self.ui
    }
}

impl DerefMut for Harness {
    fn deref_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}

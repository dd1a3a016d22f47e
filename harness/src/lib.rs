//! Tests a UI as a player would use it: click by name, let time pass, then read text, rects and pixels.
//!
//! A [`Harness`] is a [`Ui`] with no window. Like an assertion, its methods panic with the reason when the UI is not as the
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

mod canvas;
mod snapshot;

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::time::Duration;

use canvas::Canvas;
pub use canvas::gpu;
use hudlight_engine::{Color, Input, Phase, Scene, Ui, Vec2, View};
use hudlight_render::FrameStats;
pub use image::RgbaImage;
pub use snapshot::Difference;

/// A UI under test, in a 1280 × 720 view. It dereferences to its [`Ui`].
pub struct Harness {
    ui: Ui,
    /// What pictures are drawn over. With `None` they are transparent.
    pub background: Option<Color>,
    canvas: Option<Canvas>,
}

impl Default for Harness {
    fn default() -> Self {
        Self::new()
    }
}

impl Harness {
    /// An empty UI.
    pub fn new() -> Self {
        Self { ui: Ui::new(), background: None, canvas: None }.with_view(View::new(1280.0, 720.0))
    }

    /// The scene file at `path`.
    #[track_caller]
    pub fn open(path: impl AsRef<Path>) -> Self {
        match Scene::load(path) {
            Ok(scene) => Self::of(scene),
            Err(error) => panic!("{error}"),
        }
    }

    /// A scene that is already in memory.
    pub fn of(scene: Scene) -> Self {
        let mut harness = Self::new();
        harness.ui.load(scene);
        harness
    }

    /// Sets the view.
    #[must_use]
    pub fn with_view(mut self, view: View) -> Self {
        self.ui.set_view(view);
        self
    }

    /// Clicks the middle of the showing element with this name, which must take presses and not be covered.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let position = self.middle(name);
        let hit = self.ui.hit_test(position);
        assert!(
            hit == Some(name),
            "a click on {name:?} would land on {}",
            hit.map_or("nothing".into(), |hit| format!("{hit:?}"))
        );
        self.click_at(position);
    }

    /// Clicks a point in the view, in CSS px.
    pub fn click_at(&mut self, position: impl Into<Vec2>) {
        let position = position.into();
        for phase in [Phase::Move, Phase::Down, Phase::Up] {
            self.ui.input(Input::mouse(phase, position));
        }
    }

    /// Lets time pass.
    pub fn wait(&mut self, seconds: f64) {
        self.ui.advance(Duration::from_secs_f64(seconds));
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

    /// The label of the first element with this name.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        match self.ui.node(name) {
            Some(node) => &node.text,
            None => panic!("no element is named {name:?}"),
        }
    }

    /// The view as it looks at rest, with straight alpha.
    pub fn picture(&mut self) -> RgbaImage {
        self.canvas.get_or_insert_with(Canvas::new).picture(self.ui.exact_draw_list(), self.background)
    }

    /// Prepares one frame as a game would, and says what it would ask of the GPU.
    pub fn frame(&mut self) -> FrameStats {
        self.canvas.get_or_insert_with(Canvas::new).upload(self.ui.draw_list())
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

//! A UI and its scripts.

use std::time::Duration;

use hudlight_engine::{Assets, Input, Problem, Scene, Severity, Ui};
use hudlight_render::Renderer;
use hudlight_script::Scripts;

/// A UI and the scripts that drive it.
///
/// ```
/// use hudlight_engine::Scene;
///
/// let scene = Scene::from_json(r#"{"entities": [{"name": "Title", "components": {"UINode": {"text": "Chase"}}}]}"#)?;
/// let mut game = hudlight_runtime::Game::new(scene);
/// game.update(std::time::Duration::ZERO);
/// assert!(game.ui.find("Title").is_some());
/// # Ok::<(), hudlight_engine::SceneError>(())
/// ```
pub struct Game {
    /// The scene's UI and world.
    pub ui: Ui,
    /// The scene's scripts. They start with the first [`update`](Self::update).
    pub scripts: Scripts,
}

impl Game {
    /// Loads `scene`, with the files of its own folder or pack.
    pub fn new(scene: Scene) -> Self {
        let assets = scene.assets();
        Self::with_assets(scene, assets)
    }

    /// Loads `scene`, with its images, fonts and scripts read from `assets`.
    pub fn with_assets(scene: Scene, assets: impl Assets + 'static) -> Self {
        let mut ui = Ui::new();
        ui.load_with(scene, &assets);
        Self::start(ui, Scripts::new(assets))
    }

    /// Loads a pack's scene without naming the compiler, so that it is not linked into an exported game.
    pub(crate) fn from_pack(scene: Scene) -> Self {
        let (mut ui, assets) = (Ui::new(), scene.assets());
        ui.load_with(scene, &assets);
        Self::start(ui, Scripts::precompiled(assets))
    }

    fn start(mut ui: Ui, mut scripts: Scripts) -> Self {
        crate::console::connect(&mut scripts);
        scripts.load_widgets(&mut ui);
        Self { ui, scripts }
    }

    /// Gives input to the UI and the scripts, and returns whether the UI took it.
    pub fn input(&mut self, input: Input) -> bool {
        self.scripts.input(&mut self.ui, input)
    }

    /// Runs the scripts for a frame. Does not advance the UI's own clock.
    pub fn update(&mut self, elapsed: Duration) {
        self.scripts.update(&mut self.ui, elapsed);
        // No Rust code listens to the scripts' events here, and they would pile up.
        self.scripts.take_events();
    }

    /// Adds what `renderer` could not draw, such as a shader that the driver refused, to the UI's problems.
    pub fn report_render_problems(&mut self, renderer: &Renderer) {
        for error in renderer.problems() {
            self.ui.report(self.ui.problem(Severity::Error, None, error.to_string()));
        }
    }

    /// Takes the UI's new problems, and prints each to standard error, or to the log of Android or the browser.
    pub fn print_problems(&mut self) -> Vec<Problem> {
        let problems = self.ui.take_problems();
        for problem in &problems {
            let level = if problem.severity == Severity::Error { log::Level::Error } else { log::Level::Warn };
            crate::console::write(level, problem);
        }
        problems
    }
}

//! What the player runs: a UI, its scripts, and the island behind them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use hudlight_engine::{Input, Problem, Scene, SceneError, Ui, View};
use hudlight_script::Scripts;

use crate::Error;
use crate::cli::{Source, ViewOptions};
use crate::files::Files;
use crate::isle::Isle;

/// A UI and its scripts, as the player runs them.
pub struct Game {
    /// What is drawn.
    pub ui: Ui,
    /// What drives it.
    pub scripts: Scripts,
    pub(crate) isle: Rc<RefCell<Isle>>,
    pub(crate) files: Files,
}

impl Source {
    pub fn open(&self) -> Result<(Scene, Files), SceneError> {
        let built_in = if self.gallery { hudlight_assets::GALLERY_SCENE } else { hudlight_assets::DEMO_SCENE };
        let scene = self.scene.as_ref().map_or_else(|| Scene::from_json(built_in), Scene::load)?;
        let files = if self.scene.is_some() { Files::of(&scene) } else { Files::of_demo() };
        Ok((scene, files))
    }
}

impl Game {
    /// Its scripts start with its first frame.
    pub fn new(scene: Scene) -> Self {
        Self::with_files(Files::of(&scene), scene)
    }

    pub(crate) fn with_files(files: Files, scene: Scene) -> Self {
        let (mut ui, mut scripts) = (Ui::new(), Scripts::new(files.clone()));
        ui.load_with(scene, &files);
        Self { ui, isle: Isle::hosting(&mut scripts), scripts, files }
    }

    pub(crate) fn open(source: &Source) -> Result<Self, SceneError> {
        source.open().map(|(scene, files)| Self::with_files(files, scene))
    }

    /// Loads, and plays out the input and time that a command asks for. `first_frame` sees the UI before any of that.
    pub(crate) fn staged(options: &ViewOptions, view: View, first_frame: impl FnOnce(&mut Ui)) -> Result<Self, Error> {
        let mut game = Self::open(&options.source)?;
        game.ui.set_view(view);
        game.ui.set_ui_size(options.ui_size);
        game.step(Duration::ZERO);
        // It gives `autofocus` its turn before any time passes, as drawing the first frame does in a window.
        game.ui.settle();
        first_frame(&mut game.ui);
        if let Some(path) = &options.input {
            crate::replay::replay(path, &mut game)?;
        }
        game.step(Duration::ZERO);
        game.run_for(options.time);
        if let Some(name) = &options.press {
            if game.ui.find(name).is_none() {
                return Err(Error::NoSuchButton(name.clone()));
            }
            game.ui.hold(Some(name));
        }
        Ok(game)
    }

    pub(crate) fn input(&mut self, input: Input) -> bool {
        self.isle.borrow().obstruct(&mut self.ui, &input);
        self.scripts.input(&mut self.ui, input)
    }

    /// Runs the scripts for a frame, and returns whether the island moved. The UI's own time is not touched.
    pub(crate) fn update(&mut self, elapsed: Duration) -> bool {
        let pose = self.isle.borrow().pose;
        self.scripts.update(&mut self.ui, elapsed);
        // There is no game here to hear them.
        self.scripts.take_events();
        self.isle.borrow().pose != pose
    }

    pub(crate) fn step(&mut self, elapsed: Duration) {
        self.ui.advance(elapsed);
        self.update(elapsed);
        self.scripts.settle(&mut self.ui);
    }

    pub(crate) fn run_for(&mut self, duration: Duration) {
        hudlight_script::frames(duration).for_each(|frame| self.step(frame));
    }

    pub(crate) fn check(&mut self) -> Vec<Problem> {
        self.scripts.check(&mut self.ui);
        self.ui.check()
    }

    /// Prints the problems that are new, and returns them.
    pub(crate) fn report_problems(&mut self) -> Vec<Problem> {
        let problems = self.ui.take_problems();
        problems.iter().for_each(|problem| eprintln!("{problem}"));
        problems
    }
}

//! A game as the commands run it.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use hudlight_engine::{Input, Problem, Scene, SceneError, Ui, View};
use hudlight_runtime::Game;

use crate::Error;
use crate::cli::{Source, ViewOptions};
use crate::files::Files;
use crate::island::Island;

/// The runtime's [`Game`], with the demo's island and a record of the files that it has read.
pub struct DevGame {
    pub game: Game,
    pub island: Island,
    pub files: Files,
}

impl Source {
    pub fn open(&self) -> Result<(Scene, Files), SceneError> {
        let built_in = if self.gallery { hudlight_assets::GALLERY_SCENE } else { hudlight_assets::DEMO_SCENE };
        let scene = self.scene.as_ref().map_or_else(|| Scene::from_json(built_in), Scene::load)?;
        let files = if self.scene.is_some() { Files::of(&scene) } else { Files::of_demo() };
        Ok((scene, files))
    }
}

impl DevGame {
    pub fn new(scene: Scene) -> Self {
        Self::with_files(Files::of(&scene), scene)
    }

    pub fn with_files(files: Files, scene: Scene) -> Self {
        let mut game = Game::with_assets(scene, files.clone());
        game.ui.use_stand_ins(true);
        let island = Island::register(&mut game.scripts);
        Self { game, island, files }
    }

    pub fn open(source: &Source) -> Result<Self, SceneError> {
        source.open().map(|(scene, files)| Self::with_files(files, scene))
    }

    /// Loads, and plays out the input and time that a command asks for. `first_frame` sees the UI before any of that.
    pub fn simulate(options: &ViewOptions, view: View, first_frame: impl FnOnce(&mut Ui)) -> Result<Self, Error> {
        let mut game = Self::open(&options.source)?;
        options.data.apply(&mut game.ui)?;
        game.ui.set_waits_for_text(true);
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

    pub fn input(&mut self, input: Input) -> bool {
        self.island.obstruct(&mut self.game.ui, &input);
        self.game.input(input)
    }

    /// Runs one frame without drawing it.
    pub fn step(&mut self, elapsed: Duration) {
        let game = &mut self.game;
        game.ui.advance(elapsed);
        game.update(elapsed);
        game.scripts.settle(&mut game.ui);
    }

    pub fn run_for(&mut self, duration: Duration) {
        for elapsed in hudlight_script::frames(duration) {
            self.step(elapsed);
        }
    }

    pub fn check(&mut self) -> Vec<Problem> {
        self.game.scripts.check(&mut self.game.ui);
        self.game.ui.check()
    }
}

impl Deref for DevGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for DevGame {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

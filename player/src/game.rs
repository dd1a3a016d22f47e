//! What the player runs: a UI, and the demo's rules if the UI is the demo's.

use std::path::Path;
use std::time::Duration;

use hudlight_engine::{Input, Phase, Problem, Ui};

use crate::Error;
use crate::cli::ViewOptions;
use crate::demo::{Demo, Isle};

pub struct Game {
    pub ui: Ui,
    demo: Option<Demo>,
    /// Behind a scene that is not the demo's, it stands still.
    pub isle: Isle,
}

impl Game {
    /// With no `scene`, the demo.
    pub fn load(scene: Option<&Path>) -> Result<Self, Error> {
        let mut ui = scene.map_or_else(|| Ok(Ui::new()), Ui::open)?;
        let demo = if scene.is_none() { Some(Demo::load(&mut ui)?) } else { None };
        Ok(Self { ui, demo, isle: Isle::new() })
    }

    /// Loads, and plays out the input and time that a command asks for. `first_frame` sees the UI before any of that.
    pub fn staged(options: &ViewOptions, first_frame: impl FnOnce(&mut Ui)) -> Result<Self, Error> {
        let mut game = Self::load(options.scene.as_deref())?;
        game.ui.set_view(options.view());
        game.step(Duration::ZERO);
        first_frame(&mut game.ui);
        if let Some(path) = &options.input {
            crate::replay::replay(path, &mut game)?;
        }
        game.run_for(options.time);
        game.step(Duration::ZERO);
        if let Some(name) = &options.press {
            if game.ui.find(name).is_none() {
                return Err(Error::NoSuchButton(name.clone()));
            }
            game.ui.hold(Some(name));
        }
        Ok(game)
    }

    pub fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// Whether anything but the UI needs another frame.
    pub fn is_moving(&self) -> bool {
        self.demo.as_ref().is_some_and(Demo::is_moving)
    }

    /// Runs the game for a frame. The UI's own time is not touched.
    pub fn update(&mut self, elapsed: Duration) {
        if let Some(demo) = &mut self.demo {
            demo.update(&mut self.ui, &mut self.isle, elapsed.as_secs_f32());
        }
        self.isle.aim(self.ui.view().size, self.ui.game_area());
    }

    fn step(&mut self, elapsed: Duration) {
        self.update(elapsed);
        self.ui.advance(elapsed);
    }

    /// In frames of a 60th of a second, and a shorter last one.
    pub fn run_for(&mut self, mut duration: Duration) {
        const FRAME: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(60));
        while !duration.is_zero() {
            let elapsed = duration.min(FRAME);
            self.step(elapsed);
            duration -= elapsed;
        }
    }

    /// Reacts to `input`, which the UI has already had.
    pub fn after_input(&mut self, input: Input, was_taken: bool) {
        let Some(demo) = &mut self.demo else { return };
        demo.handle_events(&mut self.ui, &mut self.isle);
        match input {
            Input::Pointer { phase: Phase::Down, position, .. } if !was_taken => {
                demo.tap(&mut self.ui, &mut self.isle, position)
            }
            _ => {}
        }
    }

    pub fn key(&mut self, key: &str) {
        if let (Some(demo), "Escape") = (&mut self.demo, key) {
            demo.back(&mut self.ui);
        }
    }

    /// Prints the problems that are new, and returns them.
    pub fn report_problems(&mut self) -> Vec<Problem> {
        let problems = self.ui.take_problems();
        problems.iter().for_each(|problem| eprintln!("{problem}"));
        problems
    }
}

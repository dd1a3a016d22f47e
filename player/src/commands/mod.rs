//! One function for each command.

mod layout;
mod render;

use std::path::Path;
use std::process::ExitCode;

use hudlight_engine::{Severity, Ui};
pub use layout::layout;
pub use render::render;

use crate::cli::{PlayOptions, RenderOptions, ViewOptions};
use crate::game::Game;
use crate::{Error, window};

pub fn play(options: &PlayOptions) -> Result<ExitCode, Error> {
    let game = Game::load(options.scene.as_deref())?;
    match winit::event_loop::EventLoop::new() {
        Ok(event_loop) => window::run(event_loop, game, options).map(|()| ExitCode::SUCCESS),
        Err(_) if game.is_demo() => {
            let output = "hudlight-demo.png";
            render(&RenderOptions {
                view: ViewOptions::of_size(options.size),
                background: None,
                output: output.into(),
                look: options.look,
            })?;
            println!("There is no display to open a window on, so the demo was drawn to {output}.");
            Ok(ExitCode::SUCCESS)
        }
        Err(_) => Err(Error::NoDisplay),
    }
}

pub fn check(scene: &Path) -> Result<ExitCode, Error> {
    let problems = Ui::open(scene)?.check();
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    println!("{}: {}, {}", scene.display(), counted(errors, "error"), counted(problems.len() - errors, "warning"));
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

//! One function for each command.

#[cfg(feature = "import")]
mod import;
mod layout;
mod pack;
mod project;
mod render;
mod sheet;

use std::path::Path;
use std::process::ExitCode;

use hudlight_engine::{Problem, Scene, Severity};
#[cfg(feature = "import")]
pub use import::import;
pub use layout::layout;
pub use pack::{gather, listing, pack};
pub use project::{new, typings};
pub use render::{picture, png, render};

use crate::Error;
use crate::cli::{PlayOptions, RenderOptions, ViewOptions};
use crate::game::DevGame;

pub fn play(options: &PlayOptions) -> Result<ExitCode, Error> {
    let PlayOptions { ref source, look, .. } = *options;
    let mut game = DevGame::open(source)?;
    game.ui.set_ui_size(options.ui_size);
    let built_in = if source.gallery { "Gallery" } else { "Lantern Isle" };
    let name =
        source.scene.as_ref().and_then(|path| path.file_name()).map_or(built_in.into(), |it| it.to_string_lossy());
    let title = format!("{name} - Hudlight");
    match hudlight_runtime::EventLoop::new() {
        Ok(event_loop) => crate::play::run(event_loop, game, title, options).map(|()| ExitCode::SUCCESS),
        Err(_) if options.source.scene.is_none() => {
            let output = "hudlight-demo.png";
            render(&RenderOptions {
                view: ViewOptions::of(options),
                devices: false,
                background: None,
                output: output.into(),
                look,
            })?;
            println!("There is no display to open a window on, so the demo was drawn to {output}.");
            Ok(ExitCode::SUCCESS)
        }
        Err(_) => Err(Error::NoDisplay),
    }
}

pub fn check(scene: &Path) -> Result<ExitCode, Error> {
    let problems = problems_of(Scene::load(scene)?);
    for problem in &problems {
        eprintln!("{problem}");
    }
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();

    println!("{}: {}, {}", scene.display(), counted(errors, "error"), counted(problems.len() - errors, "warning"));
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What `check` finds: the game's problems, and that of its app's icon.
pub fn problems_of(scene: Scene) -> Vec<Problem> {
    let icon = crate::export::icon_problem(&scene);
    let mut problems = DevGame::new(scene).check();
    problems.extend(icon);
    problems
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

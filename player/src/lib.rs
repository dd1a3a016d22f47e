//! The Hudlight player: one host of the engine, using only its public API.

mod cli;
mod commands;
#[cfg(feature = "editor")]
mod editing;
mod export;
mod figures;
mod files;
mod frame;
mod game;
mod isle;
mod mockup;
mod output;
mod replay;
mod session;
mod shipped;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
#[cfg(feature = "editor")]
pub use editing::EditorHost;
pub use frame::{Stage, StageStats};
pub use game::Game;
use hudlight_engine::Assets;
use hudlight_winit::{AppBundle, IS_PHONE};
pub use session::{DeviceLost, Platform, Session};
use winit::event_loop::EventLoop;

/// Runs the command line of this process, or the game that it was exported with.
pub fn main() -> ExitCode {
    let bundle = AppBundle::of_program().ok().filter(|bundle| IS_PHONE || bundle.locate(shipped::PACK).is_file());
    let outcome = match bundle {
        Some(bundle) if IS_PHONE || std::env::args_os().len() <= 1 => {
            let event_loop = EventLoop::with_user_event().build().map_err(|_| Error::NoDisplay);
            event_loop.and_then(|event_loop| shipped::play(&bundle, event_loop)).map(|()| ExitCode::SUCCESS)
        }
        _ => run(Cli::parse(), bundle.map(|bundle| bundle.locate(shipped::PACK))),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

/// A scene that is left out is an exported game's own pack, or else the folder's scene file, or else the demo.
fn run(cli: Cli, own_pack: Option<PathBuf>) -> Result<ExitCode, Error> {
    let mut command = cli.command.unwrap_or(Command::Play(cli.play));
    if let Some(source) = command.source_mut().filter(|source| source.scene.is_none() && !source.gallery) {
        source.scene =
            own_pack.or_else(|| Some(PathBuf::from(cli::DEFAULT_SCENE)).filter(|it| it.symlink_metadata().is_ok()));
    }
    match command {
        Command::Play(options) => commands::play(&options),
        Command::Render(options) => commands::render(&options),
        Command::Layout(options) => commands::layout(&options),
        Command::Check { scene } => commands::check(&scene),
        Command::Pack(options) => commands::pack(&options),
        Command::Export(options) => export::export(&options),
        #[cfg(feature = "import")]
        Command::Import(options) => commands::import(&options),
        #[cfg(feature = "editor")]
        Command::Edit { scene } => editing::edit(&scene),
        Command::New { dir } => commands::new(&dir),
        Command::Typings { dir } => commands::typings(&dir),
    }
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Scene(#[from] hudlight_engine::SceneError),
    #[error(transparent)]
    Pack(#[from] hudlight_script::PackError),
    #[error("the game was not packed, because of {0} above")]
    Incomplete(&'static str),
    #[error("{0}")]
    Export(String),
    #[error(transparent)]
    Render(#[from] hudlight_render::RenderError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("the window could not be shown: {0}")]
    Window(String),
    #[error("there is no display to open a window on; `hudlight render` draws a scene without one")]
    NoDisplay,
    #[error("--press names {0:?}, and no button has that name")]
    NoSuchButton(String),
    #[error("the result could not be written: {0}")]
    Output(#[from] std::io::Error),
}

impl Error {
    fn file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

//! The Hudlight player: one host of the engine, using only its public API.

mod cli;
mod commands;
mod figures;
mod files;
mod frame;
mod game;
mod isle;
mod mockup;
mod replay;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
pub use frame::{Stage, StageStats};

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(options) => commands::play(&options),
        Command::Render(options) => commands::render(&options),
        Command::Layout(options) => commands::layout(&options),
        Command::Check { scene } => commands::check(&scene),
        Command::New { dir } => commands::new(&dir),
        Command::Typings { dir } => commands::typings(&dir),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Scene(#[from] hudlight_engine::SceneError),
    #[error(transparent)]
    Render(#[from] hudlight_render::RenderError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("the window could not be shown: {0}")]
    Window(String),
    #[error(
        "no GPU or software renderer can draw to the window ({0}); on Debian or Ubuntu, install mesa-vulkan-drivers"
    )]
    NoSurface(String),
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

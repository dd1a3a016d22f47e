//! The `hudlight` command: it plays, renders, checks, edits and exports scenes, and holds the demo.
//!
//! The games that it exports hold none of this. They are [`hudlight_runtime`].

mod cli;
mod commands;
#[cfg(feature = "editor")]
mod editing;
mod export;
mod files;
mod frame;
mod game;
mod island;
mod mockup;
mod output;
mod play;
mod replay;
mod starting_data;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
#[cfg(feature = "editor")]
pub use editing::EditorHost;

/// Runs this process's arguments as the `hudlight` command.
///
/// A game with components or widgets of its own calls it from a program of its own, so that `edit`, `check` and every
/// other command know those types. Declaring them is enough. If they are in a library, name it: `use my_game as _;`.
///
/// ```no_run
/// hudlight_engine::component! {
///     /// What an inventory slot holds.
///     Stack {
///         /// How many items there are.
///         count: u32 = 1;
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     hudlight::main()
/// }
/// ```
pub fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

/// A scene that is left out is the folder's scene file, or else the demo.
fn run(cli: Cli) -> Result<ExitCode, Error> {
    let mut command = cli.command.unwrap_or(Command::Play(cli.play));
    if let Some(source) = command.source_mut().filter(|source| source.scene.is_none() && !source.gallery) {
        source.scene = Some(PathBuf::from(cli::DEFAULT_SCENE)).filter(|it| it.symlink_metadata().is_ok());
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
    #[error(transparent)]
    Theme(hudlight_engine::UiError),
    #[error("the game was not packed, because of {0} above")]
    Incomplete(&'static str),
    #[error("{0}")]
    Export(String),
    #[error(transparent)]
    Render(#[from] hudlight_render::RenderError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Runtime(#[from] hudlight_runtime::Error),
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

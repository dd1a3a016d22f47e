//! What an exported Hudlight game is: a window that plays the pack beside the program.
//!
//! It has no command line, editor, importer, demo or TypeScript compiler. A game with Rust types of its own builds its
//! own runtime around [`main`], and ships that with `hudlight export --runtime`.
//!
//! | Part | Job |
//! | --- | --- |
//! | [`Game`] | A UI and its scripts |
//! | [`Session`] | When a game's scripts run and its frames are drawn, on any [`Platform`] |
//! | [`EventLoop`] | A session in a real window |
//! | [`Host`] | What a program adds to that window. `hudlight play` adds reloading and device previews |
//! | [`self_test`] | What an export runs in place of a game, to check a device |

mod console;
mod exported;
mod game;
mod graphics;
mod host;
pub mod self_test;
mod session;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(not(target_family = "wasm"))]
mod window;

use std::path::PathBuf;

#[cfg(target_os = "android")]
pub use exported::android_main;
pub use exported::{ICON_FILE, PACK_FILE, main};
pub use game::Game;
pub use host::{DefaultHost, Frame, Host};
pub use session::{NotDrawn, Platform, Session};
#[cfg(not(target_family = "wasm"))]
pub use window::{DEFAULT_SIZE, EventLoop, WindowOptions, storage_file};
#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;

/// The folder that this crate was compiled from. `hudlight export` builds the runtime from it.
pub const SOURCE_DIR: &str = env!("CARGO_MANIFEST_DIR");

/// Why a game could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack is missing or cannot be read.
    #[error("{}: the game's pack cannot be read: {cause}", path.display())]
    NoPack {
        /// Where the pack should be.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The pack or its scene is damaged.
    #[error(transparent)]
    Scene(#[from] hudlight_engine::SceneError),
    /// The GPU cannot draw to the window.
    #[error(transparent)]
    Render(#[from] hudlight_render::RenderError),
    /// The system refused to open or run the window.
    #[error("the window could not be shown: {0}")]
    Window(String),
    /// There is no window system to connect to.
    #[error("there is no display to open a window on")]
    NoDisplay,
}

#[cfg(not(target_family = "wasm"))]
impl Error {
    fn window(cause: impl ToString) -> Self {
        Self::Window(cause.to_string())
    }
}

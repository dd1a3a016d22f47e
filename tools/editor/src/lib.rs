//! The editor behind `hudlight edit`.
//!
//! A [`Document`] is the scene file, with its commands and undo, and needs no window. The `stage` module builds live
//! UIs from it and turns gestures into commands. `panels` is the egui around the stage, and `fields` makes the
//! inspector's controls from the scene's schema.

mod document;
mod editor;
mod fields;
mod host;
mod panels;
mod stage;
mod storage;
mod window;
mod workspace;

pub use document::{Document, Id, PRESETS, Preset, ScreenRow};
pub use editor::Editor;
pub use egui;
pub use host::{Host, Runner};
pub use stage::BACKDROP;
pub use window::{Painter, run};

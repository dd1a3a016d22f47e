//! The editor, with no window.

mod document;
pub mod driver;
mod files;
mod packs;
mod panels;
mod stage;

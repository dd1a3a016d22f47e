//! The editor, with no window.

mod data;
mod document;
pub mod driver;
mod files;
mod own_types;
mod packs;
mod panels;
mod stage;

//! The editor, with no window.

mod document;
pub mod driver;
mod files;
mod panels;
mod stage;

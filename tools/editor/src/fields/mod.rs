//! Controls for fields, chosen from the scene's JSON Schema. A new field of a component appears here by itself.

mod controls;
mod schema;

pub use controls::{Choices, edit, rows, text_on_commit};
pub use schema::{Control, Field, fields_of};

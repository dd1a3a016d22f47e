//! Controls for fields, chosen from their JSON Schema. A new component, or a new field of one, appears here by itself.

mod controls;
mod schema;

pub use controls::{Choices, edit, has_variable_or_unit, rows, text_on_commit, type_button};
pub use schema::{Control, Field, fields_of, fields_of_component, help_text};

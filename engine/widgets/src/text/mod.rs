//! Text that the player can be in: a field's, or a selectable label's.

mod access;
mod draft;
mod editor;
mod field;
mod keys;
mod selectable;
mod spelling;
mod words;

pub use field::UITextField;

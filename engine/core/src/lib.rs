//! What Hudlight's engine and its widgets have in common: components, events, and the [`Widget`](widget::Widget) trait.
//!
//! Games depend on `hudlight-engine`, which re-exports all of this. A crate of widgets can depend on this one alone, as
//! the standard widgets do.

pub mod component;
mod components;
mod element;
mod error;
pub mod event;
pub mod geometry;
pub mod input;
pub mod model;
mod node_defaults;
mod overrides;
mod prop;
pub mod spelling;
pub mod view;
pub mod widget;

pub use accesskit;
pub use components::{ComponentList, Components, split_path};
pub use element::Element;
pub use error::{MAX_DEPTH, Severity, UiError};
pub use glam::{self, Vec2};
pub use kurbo;
pub use legion::{self, Entity};
pub use overrides::Overrides;
pub use prop::Prop;
pub use smol_str::SmolStr;

/// Whether `value` is its type's default, so that a file can leave it out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

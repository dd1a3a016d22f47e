//! The components: plain data, with the names and defaults of the scene format.

mod animation;
mod color;
mod component;
mod hierarchy;
mod keyword;
mod navigation;
mod node;
#[cfg(feature = "schema")]
mod schema;
mod screen;

pub use animation::{Key, Prop, Track, UIAnimator, UIClip};
pub use color::{Color, ColorError};
pub(crate) use component::{Change, Component};
pub use hierarchy::{Foreign, Name, Parent};
pub(crate) use keyword::{Words, did_you_mean, keyword};
pub use navigation::UINavigation;
pub use node::{Anchor, Fit, Kind, TextAlign, TextVAlign, UINode};
pub use screen::UIScreen;

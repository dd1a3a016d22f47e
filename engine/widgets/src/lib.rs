//! Hudlight's standard widgets.
//!
//! Each is written on [`Widget`](hudlight_core::widget::Widget), with nothing that a game's own widgets cannot use, so they
//! double as examples. Games get them through `hudlight-engine`.

mod checkbox;
mod drag;
mod dropdown;
mod list;
mod progress;
mod scroll_view;
mod slider;
mod text;
pub mod theme;
mod tooltip;

pub use checkbox::{CheckLook, UICheckbox};
pub use drag::{UIDraggable, UIDropTarget};
pub use dropdown::UIDropdown;
pub use list::UIList;
pub use progress::UIProgress;
pub use slider::UISlider;
pub use text::UITextField;
pub use tooltip::UITooltip;

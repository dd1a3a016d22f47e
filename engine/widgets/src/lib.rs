//! Hudlight's standard widgets.
//!
//! Each is written on [`Widget`](hudlight_core::widget::Widget), with nothing that a game's own widgets cannot use, so they
//! double as examples. Games get them through `hudlight-engine`.

mod checkbox;
mod choice;
mod drag;
mod dropdown;
mod elements;
mod handle;
mod link;
mod list;
mod pan_zoom;
mod path;
mod popover;
mod progress;
mod radial_menu;
mod scroll_view;
mod slider;
mod stick;
mod tabs;
mod text;
pub mod theme;
mod tooltip;
mod window;

pub use checkbox::{CheckLook, UICheckbox};
pub use drag::{UIDraggable, UIDropTarget};
pub use dropdown::UIDropdown;
pub use list::{TableColumn, UIList, UITable, UITree};
pub use pan_zoom::UIPanZoom;
pub use path::UIPath;
pub use popover::{PopoverTrigger, UIPopover, UIPopoverTarget};
pub use progress::UIProgress;
pub use radial_menu::UIRadialMenu;
pub use slider::UISlider;
pub use stick::UIStick;
pub use tabs::UITabs;
pub use text::UITextField;
pub use tooltip::UITooltip;
pub use window::UIWindow;

//! Kinds of fault that other UI renderers have shipped.

mod limits;
mod pixels;
mod presses;
#[cfg(target_os = "linux")]
mod refusals;

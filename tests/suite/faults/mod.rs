//! Kinds of fault that other UI renderers have shipped.

mod limits;
mod pixels;
mod presses;

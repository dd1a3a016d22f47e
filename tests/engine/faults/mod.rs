//! Kinds of fault that other UI renderers have shipped.

mod crowds;
mod defaults;
mod events;
mod limits;
mod lost_focus;
mod names;
mod pixels;
mod presses;
mod scrolling;
mod top_layer;

//! Every test, in one binary. None needs a browser or a network.

mod animation;
mod commands;
mod conformance;
mod costs;
mod faults;
mod harness;
mod images;
mod input;
mod pass;
mod properties;
mod scenes;
mod spec;
mod support;
mod text;
#[cfg(target_os = "linux")]
mod window;
mod world;

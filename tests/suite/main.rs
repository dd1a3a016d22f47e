//! Every test, in one binary. None needs a browser or a network.

mod accessibility;
mod animation;
mod check;
mod commands;
mod conformance;
mod costs;
mod faults;
mod focus;
mod harness;
mod images;
mod input;
mod pass;
mod properties;
mod scenes;
mod scripts;
mod spec;
mod support;
mod text;
#[cfg(target_os = "linux")]
mod window;
mod world;

//! Every test, in one binary. None needs a browser or a network.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod accessibility;
mod animation;
mod check;
mod commands;
mod conformance;
mod containers;
mod content;
mod costs;
mod editor;
mod effects;
mod faults;
mod focus;
mod harness;
mod images;
mod import;
mod input;
mod manual;
mod pass;
mod properties;
mod scenes;
mod scripts;
mod ship;
mod space;
mod spec;
mod styling;
mod support;
mod text;
mod widgets;
#[cfg(target_os = "linux")]
mod window;
mod world;

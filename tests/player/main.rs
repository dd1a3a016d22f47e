//! Tests of the `hudlight` command and all that it links: the player, exports, the editor and the importer.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod check;
mod commands;
mod conformance;
mod data;
mod editor;
mod effects;
mod examples;
#[path = "../game_types.rs"]
mod game_types;
mod harness;
mod import;
mod manual;
mod own_types;
mod properties;
#[cfg(target_os = "linux")]
mod refusals;
mod replays;
mod scripted_widgets;
mod ship;
mod space;
#[path = "../command.rs"]
mod support;
#[cfg(target_os = "linux")]
mod window;
mod workspace;

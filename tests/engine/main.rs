//! Tests of the engine and the UI pass. They build without the player, the editor or the importer.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod accessibility;
mod actions;
mod animation;
mod architecture;
mod check;
mod containers;
mod content;
mod costs;
mod data;
mod drawing;
mod events;
mod faults;
mod fill;
mod focus;
mod game_text;
mod images;
mod input;
mod motion;
mod pass;
mod properties;
mod scenes;
mod sight;
mod sounds;
mod spec;
mod styling;
mod text;
mod text_costs;
mod themes;
mod widgets;
mod world;

use hudlight_test_support as support;

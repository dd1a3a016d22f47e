//! The player's own keys, which the game never sees.

use std::io::{ErrorKind, Write};

use hudlight_engine::{Device, Input, KeyState, Modifiers};
use hudlight_render::{Gpu, Offscreen};

use super::shell::Shell;
use crate::cli::LookOptions;
use crate::frame::{Backdrop, Frame};
use crate::{Error, Game, Platform, Session, commands};

#[derive(Clone, Copy)]
pub enum Shortcut {
    /// Steps this far through the devices.
    Device(isize),
    Screenshot,
    /// Steps the UI size, or with 0 resets it.
    UiSize(i8),
}

impl Shortcut {
    pub fn of(input: &Input) -> Option<Self> {
        let Input::Key(key) = input else { return None };
        let is_command = key.modifiers.intersects(Modifiers::CONTROL | Modifiers::META);
        Some(match key.key.as_str() {
            _ if key.state != KeyState::Down => return None,
            "F2" => Self::Device(if key.modifiers.contains(Modifiers::SHIFT) { -1 } else { 1 }),
            "F12" => Self::Screenshot,
            "+" | "=" if is_command => Self::UiSize(1),
            "-" if is_command => Self::UiSize(-1),
            "0" if is_command => Self::UiSize(0),
            _ => return None,
        })
    }

    pub fn obey(self, Session { game, link, .. }: &mut Session, shell: &mut Shell) {
        match (self, &shell.graphics) {
            (Self::Device(step), _) => {
                shell.device = step_device(shell.device, step);
                link.emulate(&mut game.ui, shell.device.map(|device| device.view));
                shell.request_redraw();
            }
            (Self::UiSize(step), _) => game.ui.set_ui_size(step_ui_size(game.ui.ui_size(), step)),
            (Self::Screenshot, Some(graphics)) => match screenshot(&graphics.swapchain.gpu, game, shell.look) {
                Ok(name) => eprintln!("Saved {name}"),
                Err(error) => eprintln!("error: {error}"),
            },
            (Self::Screenshot, None) => {}
        }
    }
}

/// The window's own view comes between the last device and the first.
fn step_device(current: Option<Device>, step: isize) -> Option<Device> {
    let index = Device::ALL.iter().position(|device| Some(*device) == current).unwrap_or(Device::ALL.len());
    Device::ALL.get((index as isize + step).rem_euclid(Device::ALL.len() as isize + 1) as usize).copied()
}

fn step_ui_size(current: f32, step: i8) -> f32 {
    if step == 0 { 1.0 } else { ((current * 10.0).round() + f32::from(step)).clamp(1.0, 100.0) / 10.0 }
}

/// Saves the game's view, at its own size, under the first free name in the working directory.
fn screenshot(gpu: &Gpu, game: &mut Game, look: LookOptions) -> Result<String, Error> {
    game.ui.exact_draw_list();
    let rgba = commands::picture(&mut Frame::new(gpu, Offscreen::FORMAT, look), game, Backdrop::Scene)?;
    let png = commands::png(game.ui.view().pixels(), &rgba)?;
    let mut number = 1;
    loop {
        let name = format!("screenshot-{number}.png");
        match std::fs::File::create_new(&name).and_then(|mut file| file.write_all(&png)) {
            Ok(()) => return Ok(name),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Error::file(name, error)),
        }
    }
}

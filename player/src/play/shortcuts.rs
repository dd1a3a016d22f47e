//! The keys of `play`, which the game never sees.

use std::io::{ErrorKind, Write};

use hudlight_engine::{Device, Input, KeyState, Modifiers};
use hudlight_render::{Gpu, Offscreen};
use hudlight_runtime::{Game, Session};
use winit::window::Window;

use super::DevHost;
use crate::frame::{Backdrop, FrameRenderer};
use crate::{Error, commands};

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

    pub(super) fn run(self, host: &mut DevHost, session: &mut Session, window: &Window) {
        let game = &mut session.game;
        match (self, &host.renderer) {
            (Self::Device(step), _) => {
                host.device = step_device(host.device, step);
                host.emulate_device(session);
                window.request_redraw();
            }
            (Self::UiSize(step), _) => game.ui.set_ui_size(step_ui_size(game.ui.ui_size(), step)),
            (Self::Screenshot, Some(renderer)) => match screenshot(&renderer.gpu, game, host) {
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
fn screenshot(gpu: &Gpu, game: &mut Game, host: &DevHost) -> Result<String, Error> {
    game.ui.exact_draw_list();
    let rgba = commands::picture(
        &mut FrameRenderer::new(gpu, Offscreen::FORMAT, host.look),
        game,
        &host.island,
        Backdrop::Scene,
    )?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_windows_own_view_comes_between_the_last_device_and_the_first() {
        let (first, last) = (Device::ALL.first().copied(), Device::ALL.last().copied());
        assert_eq!(step_device(None, 1), first);
        assert_eq!(step_device(None, -1), last);
        assert_eq!(step_device(last, 1), None);
        assert_eq!(step_device(first, -1), None);
    }

    #[test]
    fn the_ui_size_steps_by_tenths_within_its_range() {
        assert_eq!(step_ui_size(1.04, 1), 1.1);
        assert_eq!(step_ui_size(0.1, -1), 0.1);
        assert_eq!(step_ui_size(10.0, 1), 10.0);
        assert_eq!(step_ui_size(3.0, 0), 1.0);
    }
}

//! The Game view. It runs a copy of the scene, so stopping has nothing to restore.

use std::time::{Duration, Instant};

use egui::{Event, PointerButton};
use hudlight_engine::{Input, KeyEvent, KeyState, Modifiers, Phase, Problem, Vec2};

use super::Pane;

pub struct Play {
    pub pane: Pane,
    /// The problems that the game has reported so far.
    pub problems: Vec<Problem>,
    last_frame: Option<Instant>,
    /// Keyboard events for the game, which were kept from the editor's own panels.
    pub typed: Vec<Event>,
}

impl Play {
    pub fn new(pane: Pane) -> Self {
        Self { pane, problems: Vec::new(), last_frame: None, typed: Vec::new() }
    }

    pub fn run(&mut self, ui: &egui::Ui, is_pointed_at: bool) {
        const MAX_PROBLEMS: usize = 200;
        let elapsed = self.last_frame.replace(Instant::now()).map_or(Duration::ZERO, |last| last.elapsed());
        let events = ui.input(|input| input.events.clone()).into_iter().chain(std::mem::take(&mut self.typed));
        let inputs: Vec<_> = events.filter_map(|event| self.input(event, is_pointed_at)).collect();
        let runner = &mut self.pane.runner;
        for input in inputs {
            runner.input(input);
        }
        runner.update(elapsed.min(Duration::from_millis(100)));
        self.problems
            .extend(runner.ui().take_problems().into_iter().take(MAX_PROBLEMS.saturating_sub(self.problems.len())));
        if let Some(text) = runner.ui().take_copied() {
            ui.ctx().copy_text(text);
        }
        ui.ctx().request_repaint();
    }

    fn input(&self, event: Event, is_pointed_at: bool) -> Option<Input> {
        /// The px that one line of a wheel scrolls, as in browsers.
        const LINE: f32 = 40.0;
        let mouse = |phase, position| Input::mouse(phase, self.pane.viewport.to_view(position));
        Some(match event {
            Event::PointerMoved(position) => mouse(Phase::Move, position),
            Event::PointerButton { pressed: true, .. } | Event::MouseWheel { .. } if !is_pointed_at => return None,
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                mouse(if pressed { Phase::Down } else { Phase::Up }, pos)
            }
            Event::PointerButton { button, pressed, .. } => {
                Input::MouseButton { button: [0, 2, 1, 3, 4][button as usize], is_down: pressed }
            }
            Event::MouseWheel { unit, delta, .. } => Input::Wheel(
                Vec2::new(delta.x, delta.y) * if unit == egui::MouseWheelUnit::Point { -1.0 } else { -LINE },
            ),
            Event::Text(text) | Event::Paste(text) | Event::Ime(egui::ImeEvent::Commit(text)) => {
                Input::Text(text.into())
            }
            Event::Key { key, pressed, repeat, modifiers, .. } => {
                let state = if !pressed {
                    KeyState::Up
                } else if repeat {
                    KeyState::Repeat
                } else {
                    KeyState::Down
                };
                // egui names most keys as browsers do, and the rest by what they type.
                let mut event = KeyEvent::named(&format!("{key:?}"), state)
                    .or_else(|_| KeyEvent::named(key.symbol_or_name(), state))
                    .ok()?;
                let held = [
                    (modifiers.shift, Modifiers::SHIFT),
                    (modifiers.ctrl, Modifiers::CONTROL),
                    (modifiers.alt, Modifiers::ALT),
                    (modifiers.mac_cmd, Modifiers::META),
                ];
                event.modifiers =
                    held.into_iter().filter_map(|(is_held, modifier)| is_held.then_some(modifier)).collect();
                if event.key.len() == 1 && !modifiers.shift {
                    event.key = event.key.to_lowercase().into();
                }
                Input::Key(event)
            }
            Event::Cut => Input::Key(KeyEvent::named("Control+x", KeyState::Down).ok()?),
            Event::Copy => Input::Key(KeyEvent::named("Control+c", KeyState::Down).ok()?),
            Event::WindowFocused(false) => Input::FocusLost,
            _ => return None,
        })
    }
}

//! Connects a Hudlight [`Ui`] to a winit window: its size, its scale, its pointers and the time.
//!
//! ```no_run
//! # use {hudlight_engine::Ui, winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window}};
//! # fn run(ui: &mut Ui, window: &Window, event: WindowEvent, event_loop: &ActiveEventLoop) {
//! let mut link = hudlight_winit::WindowLink::new(window, ui);
//!
//! // In `window_event`:
//! if !link.on_event(ui, &event) { /* it is the game's */ }
//!
//! // In `about_to_wait`, for a window that sleeps while nothing moves:
//! event_loop.set_control_flow(link.schedule(ui, window));
//! # }
//! ```

use std::time::{Duration, Instant};

use hudlight_engine::{Input, Phase, Ui, Vec2, View};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::ControlFlow;
use winit::window::Window;

/// What one window has told a UI so far.
#[derive(Debug)]
pub struct WindowLink {
    size: PhysicalSize<u32>,
    scale_factor: f64,
    /// winit's button events do not say where they happened.
    cursor: Option<PhysicalPosition<f64>>,
    /// The time that the UI has been advanced to.
    clock: Instant,
    is_asleep: bool,
}

impl WindowLink {
    /// Gives `ui` the view of `window`.
    pub fn new(window: &Window, ui: &mut Ui) -> Self {
        Self::with_size(window.inner_size(), window.scale_factor(), ui)
    }

    /// Like [`new`](Self::new), for a surface whose size is known some other way.
    pub fn with_size(size: PhysicalSize<u32>, scale_factor: f64, ui: &mut Ui) -> Self {
        let link = Self { size, scale_factor, cursor: None, clock: Instant::now(), is_asleep: false };
        link.update_view(ui);
        link
    }

    /// Passes `event` on, and returns whether the UI took it. `RedrawRequested` advances the UI's time, so pass that
    /// before drawing.
    pub fn on_event(&mut self, ui: &mut Ui, event: &WindowEvent) -> bool {
        // What this event starts must start now, and not when the window fell asleep.
        if std::mem::take(&mut self.is_asleep) || *event == WindowEvent::RedrawRequested {
            let now = Instant::now();
            ui.advance(now - std::mem::replace(&mut self.clock, now));
        }
        match *event {
            WindowEvent::Resized(size) => {
                self.size = size;
                self.update_view(ui);
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.scale_factor = scale_factor;
                self.update_view(ui);
            }
            WindowEvent::CursorMoved { position, .. } => self.cursor = Some(position),
            // Other buttons and the wheel press nothing, but must not reach the game through a button.
            WindowEvent::MouseWheel { .. } | WindowEvent::MouseInput { state: ElementState::Pressed, .. }
                if self.input(event).is_none() =>
            {
                return self.cursor().is_some_and(|cursor| ui.hit_entity(cursor).is_some());
            }
            _ => {}
        }
        self.input(event).is_some_and(|input| ui.input(input))
    }

    /// What `event` means to a UI, if anything. A game can use it for the presses that the UI did not take.
    pub fn input(&self, event: &WindowEvent) -> Option<Input> {
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => Input::mouse(Phase::Move, self.css(position)),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                Input::mouse(if state.is_pressed() { Phase::Down } else { Phase::Up }, self.cursor()?)
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Cancel,
                };
                Input::touch(touch.id, phase, self.css(touch.location))
            }
            WindowEvent::Focused(false) => Input::FocusLost,
            _ => return None,
        })
    }

    /// Where the mouse last was, in CSS px.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor.map(|position| self.css(position))
    }

    /// Asks `window` to redraw if the UI's picture has changed, and says how long the event loop may sleep.
    ///
    /// A game that draws every frame anyway has no need of this.
    pub fn schedule(&mut self, ui: &mut Ui, window: &Window) -> ControlFlow {
        // A window with no area draws nothing, and would ask again for ever.
        let next_frame = ui.next_frame().filter(|_| self.size.width > 0 && self.size.height > 0);
        self.is_asleep = next_frame != Some(Duration::ZERO);
        match next_frame.map(|delay| self.clock + delay) {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        }
    }

    fn css(&self, position: PhysicalPosition<f64>) -> Vec2 {
        <[f32; 2]>::from(position.to_logical::<f32>(self.scale_factor)).into()
    }

    fn update_view(&self, ui: &mut Ui) {
        let view = View::from_pixels(self.size.width, self.size.height, self.scale_factor as f32);
        ui.set_view(view.safe_area(ui.view().safe_area));
    }
}

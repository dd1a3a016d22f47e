//! Connects a Hudlight [`Ui`] to a winit window: its size and scale, pointers, keys, input methods, the clipboard, the
//! cursor and the time. With their features, `ScreenReader` and `watch_gamepads` connect those too. On a phone,
//! [`System`] has the insets, and the text box that a [`TextMirror`] types any language through.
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

mod android_keys;
mod clipboard;
#[cfg(feature = "gamepad")]
mod gamepad;
mod keyboard;
mod os;
#[cfg(feature = "screen-reader")]
mod screen_reader;
mod system;
mod text_mirror;

use std::time::Duration;

#[cfg(feature = "gamepad")]
pub use gamepad::watch_gamepads;
use hudlight_engine::{Cursor, Input, Insets, Modifiers, Phase, Rect, Severity, TextInput, Ui, Vec2, View};
pub use os::Os;
#[cfg(feature = "screen-reader")]
pub use screen_reader::ScreenReader;
pub use system::{AppBundle, IS_PHONE, Metrics, System, with_app_id};
pub use text_mirror::{NativeText, TextBoxCommand, TextMirror};
use web_time::Instant;
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{Ime, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::ControlFlow;
use winit::window::{CursorIcon, ImePurpose, Window};

/// The CSS px that one line of a mouse wheel scrolls, as in browsers.
const WHEEL_LINE: f32 = 40.0;

/// Turns one window's events into a UI's input, view and time. The crate's front page has an example.
#[derive(Debug)]
pub struct WindowLink {
    size: PhysicalSize<u32>,
    scale_factor: f64,
    emulated: Option<View>,
    /// winit's button events do not say where they happened.
    mouse: Option<PhysicalPosition<f64>>,
    modifiers: Modifiers,
    cursor: Cursor,
    text_input: Option<TextInput>,
    /// Whether a tap should bring the soft keyboard back, since the player can put it away with the field still focused.
    was_tapped: bool,
    /// Whether the input method has unfinished text that the UI has been shown.
    is_composing: bool,
    clipboard: clipboard::Clipboard,
    /// The time that the UI has been advanced to.
    clock: Instant,
    is_asleep: bool,
}

impl WindowLink {
    /// Gives `ui` the view of `window`.
    pub fn new(window: &Window, ui: &mut Ui) -> Self {
        system::adopt(window);
        // On iOS the inner size leaves out the notch.
        Self::with_size(if IS_PHONE { window.outer_size() } else { window.inner_size() }, window.scale_factor(), ui)
    }

    /// Like [`new`](Self::new), for a surface whose size is known some other way.
    pub fn with_size(size: PhysicalSize<u32>, scale_factor: f64, ui: &mut Ui) -> Self {
        let link = Self {
            size,
            scale_factor,
            emulated: None,
            mouse: None,
            modifiers: Modifiers::empty(),
            cursor: Cursor::Default,
            text_input: None,
            was_tapped: false,
            is_composing: false,
            clipboard: Default::default(),
            clock: Instant::now(),
            is_asleep: false,
        };
        link.update_view(ui);
        link
    }

    /// Passes `event` on, and returns whether the UI took it. `RedrawRequested` advances the UI's time, so pass that
    /// before drawing.
    pub fn on_event(&mut self, ui: &mut Ui, event: &WindowEvent) -> bool {
        self.on_event_with(ui, event, Ui::input)
    }

    /// Like [`on_event`](Self::on_event), with `deliver` in place of [`Ui::input`]: for scripts, or for a game that wants
    /// to see each input.
    pub fn on_event_with(
        &mut self,
        ui: &mut Ui,
        event: &WindowEvent,
        mut deliver: impl FnMut(&mut Ui, Input) -> bool,
    ) -> bool {
        // What this event starts must start now, and not when the window fell asleep.
        if self.is_asleep || *event == WindowEvent::RedrawRequested {
            self.advance(ui);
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
            WindowEvent::CursorMoved { position, .. } => self.mouse = Some(position),
            WindowEvent::Touch(touch) => self.was_tapped |= IS_PHONE && touch.phase == TouchPhase::Ended,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = keyboard::modifiers(modifiers.state()),
            _ => {}
        }
        let inputs = [self.input(event), keyboard::typed(event, self.modifiers)];
        if matches!(&inputs[0], Some(Input::Key(key)) if key.shortcut() == Some('v') || key.key == "Insert")
            && ui.text_input().is_some()
            && let Some(text) = self.clipboard.read()
        {
            ui.set_clipboard(text);
        }
        let is_taken = inputs.into_iter().flatten().fold(false, |was_taken, input| deliver(ui, input) | was_taken);
        if matches!(event, WindowEvent::Ime(_)) {
            self.is_composing = ui.is_composing();
        }
        if let Some(text) = ui.take_copied() {
            self.clipboard.write(text);
        }
        is_taken
    }

    /// Takes the size, scale, safe area and keyboard together. If any is negative or not finite, that is reported, nothing
    /// changes, and it returns false.
    pub fn set_metrics(&mut self, ui: &mut Ui, metrics: Metrics) -> bool {
        let Metrics { size, scale_factor, safe_area, keyboard } = metrics;
        let (dpr, edges) = (scale_factor as f32, <[f32; 4]>::from(safe_area));
        let view =
            View::from_pixels(size.width, size.height, dpr).safe_area(Insets::from(edges.map(|edge| edge / dpr)));
        if !view.is_valid() || !(0.0..=1e5).contains(&keyboard) {
            let message =
                format!("{metrics:?} was refused: lengths must be finite and 0 or more, and the scale above 0");
            ui.report(ui.problem(Severity::Error, None, message));
            return false;
        }
        self.size = size;
        self.scale_factor = scale_factor;
        ui.set_view(self.emulated.unwrap_or(view));
        ui.set_keyboard_height(keyboard / dpr);
        true
    }

    /// Brings the UI's time up to now. Call it before changing a sleeping UI from outside a window event.
    pub fn advance(&mut self, ui: &mut Ui) {
        let now = Instant::now();
        ui.advance(now - std::mem::replace(&mut self.clock, now));
        self.is_asleep = false;
    }

    /// Forgets the time since the last frame. Call it when the UI is replaced, or the game comes back from the background.
    pub fn restart_clock(&mut self) {
        self.clock = Instant::now();
    }

    /// Shows a hand over controls and an I-beam over text. It leaves the window alone while nothing changes, so a game can set
    /// its own cursor. A host with a [`TextMirror`] calls this in place of [`update_cursor`](Self::update_cursor).
    pub fn update_cursor_icon(&mut self, ui: &mut Ui, window: &Window) {
        let cursor = ui.cursor();
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor(match cursor {
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Text => CursorIcon::Text,
                Cursor::Grab => CursorIcon::Grab,
                Cursor::Grabbing => CursorIcon::Grabbing,
                Cursor::EwResize => CursorIcon::EwResize,
                Cursor::NsResize => CursorIcon::NsResize,
                Cursor::NwseResize => CursorIcon::NwseResize,
                Cursor::NeswResize => CursorIcon::NeswResize,
                _ => CursorIcon::Default,
            });
        }
    }

    /// Updates the [cursor's icon](Self::update_cursor_icon), and lets an input method work in the focused field.
    pub fn update_cursor(&mut self, ui: &mut Ui, window: &Window) {
        self.update_cursor_icon(ui, window);
        // An input method would show and remember a password. On a phone, allowing one is what brings up the keyboard.
        let new = ui.text_input().filter(|input| !input.is_password || IS_PHONE);
        let old = std::mem::replace(&mut self.text_input, new);
        // The input method must forget text that the UI has committed, or it would type that again.
        let needs_reset = self.is_composing && !ui.is_composing();
        if needs_reset {
            self.is_composing = false;
            window.set_ime_allowed(false);
        }
        if ((std::mem::take(&mut self.was_tapped) || needs_reset) && new.is_some()) || old.is_some() != new.is_some() {
            window.set_ime_allowed(new.is_some());
        }
        if let Some(TextInput { caret, is_password, .. }) = new.filter(|_| new != old) {
            let Rect { x, y, w, .. } = self.viewport();
            let scale = self.emulated.map_or(1.0, |view| w / view.size.x);
            window.set_ime_purpose(if is_password { ImePurpose::Password } else { ImePurpose::Normal });
            window.set_ime_cursor_area(
                LogicalPosition::new(x + caret.x * scale, y + caret.y * scale),
                LogicalSize::new(1.0, caret.h * scale),
            );
        }
    }

    /// Updates the cursor, asks `window` to redraw if the UI's picture has changed, and says how long the event loop may
    /// sleep. A game that draws every frame anyway needs only [`update_cursor`](Self::update_cursor).
    pub fn schedule(&mut self, ui: &mut Ui, window: &Window) -> ControlFlow {
        self.update_cursor(ui, window);
        match self.next_redraw(ui) {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                window.request_redraw();
                if Os::CURRENT.draws_after_waiting() { ControlFlow::Poll } else { ControlFlow::Wait }
            }
            None => ControlFlow::Wait,
        }
    }

    /// When the UI's picture will next change, for a host that keeps its own schedule.
    pub fn next_redraw(&mut self, ui: &mut Ui) -> Option<Instant> {
        // A window with no area draws nothing, and would ask again for ever.
        let next_frame = ui.next_frame().filter(|_| self.size.width > 0 && self.size.height > 0);
        self.is_asleep = next_frame != Some(Duration::ZERO);
        next_frame.map(|delay| self.clock + delay)
    }

    /// Holds `ui` at another device's view whatever the window's size, or with `None` stops. Draw it into
    /// [`viewport`](Self::viewport), which is where pointers are then measured from.
    pub fn emulate(&mut self, ui: &mut Ui, view: Option<View>) {
        self.emulated = view;
        ui.set_view(view.unwrap_or(self.window_view()));
    }

    /// The window's own size and scale.
    pub fn window_view(&self) -> View {
        View::from_pixels(self.size.width, self.size.height, self.scale_factor as f32)
    }

    /// The part of the window that the UI's view is in, in the window's CSS px.
    pub fn viewport(&self) -> Rect {
        let room = self.window_view().size;
        let size = self.emulated.map_or(room, |view| view.size * (room * 0.92 / view.size).min_element().min(1.0));
        let corner = ((room - size) / 2.0).round();
        Rect { x: corner.x, y: corner.y, w: size.x, h: size.y }
    }

    fn input(&self, event: &WindowEvent) -> Option<Input> {
        let mouse = |phase| Some(Input::mouse(phase, self.css(self.mouse?)));
        match *event {
            WindowEvent::CursorMoved { .. } => mouse(Phase::Move),
            WindowEvent::CursorLeft { .. } => mouse(Phase::Leave),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => return mouse(if state.is_pressed() { Phase::Down } else { Phase::Up }),
                    MouseButton::Middle => 1,
                    MouseButton::Right => 2,
                    MouseButton::Back => 3,
                    MouseButton::Forward => 4,
                    MouseButton::Other(_) => return None,
                };
                Some(Input::MouseButton { button, is_down: state.is_pressed() })
            }
            WindowEvent::MouseWheel { delta, .. } => Some(Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y) * -WHEEL_LINE,
                MouseScrollDelta::PixelDelta(pixels) => -self.logical(pixels),
            })),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Cancel,
                };
                Some(Input::touch(touch.id, phase, self.css(touch.location)))
            }
            // winit makes these up for keys that were down when the window gained focus, such as Alt+Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => keyboard::key(event, self.modifiers),
            WindowEvent::Ime(Ime::Commit(ref text)) => Some(Input::Text(text.into())),
            WindowEvent::Ime(Ime::Preedit(ref text, caret)) => {
                Some(Input::Composition { text: text.into(), caret: caret.map(|(_, end)| end) })
            }
            WindowEvent::ModifiersChanged(_) => Some(Input::Modifiers(self.modifiers)),
            WindowEvent::Focused(false) => Some(Input::FocusLost),
            _ => None,
        }
    }

    fn logical(&self, position: PhysicalPosition<f64>) -> Vec2 {
        <[f32; 2]>::from(position.to_logical::<f32>(self.scale_factor)).into()
    }

    fn css(&self, position: PhysicalPosition<f64>) -> Vec2 {
        let (Rect { x, y, w, .. }, position) = (self.viewport(), self.logical(position));
        self.emulated.map_or(position, |view| (position - Vec2::new(x, y)) * view.size.x / w.max(1.0))
    }

    fn update_view(&self, ui: &mut Ui) {
        ui.set_view(self.emulated.unwrap_or(self.window_view().safe_area(ui.view().safe_area)));
    }
}

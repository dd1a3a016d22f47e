//! A session in a web page. The page's scripts, which `hudlight export web` writes, pass it the DOM's events.
//!
//! winit is not used for those: on the web it has no input method, clipboard or safe area.

mod page;

use std::process::ExitCode;

use hudlight_engine::{
    Input, Insets, KeyEvent, KeyState, Modifiers, Pack, PadAxis, PadButton, PadEvent, Phase, PointerId, Vec2,
};
use hudlight_render::Swapchain;
use hudlight_winit::{Metrics, NativeText, WindowLink};
use page::{Page, PagePlatform};
use wasm_bindgen::prelude::*;
use web_time::Instant;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;

use crate::{PACK_FILE, Platform, Session};

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn error(text: &str);
    fn warn(text: &str);
    fn info(text: &str);
}

pub(crate) fn log(level: log::Level, text: &str) {
    match level {
        log::Level::Error => error(text),
        log::Level::Warn => warn(text),
        _ => info(text),
    }
}

/// Registers the program's components. If nothing called this, the linker would have every exported function do so again.
#[expect(unsafe_code, reason = "the linker makes the function")]
pub(crate) fn start() -> ExitCode {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // SAFETY: it takes nothing, and the program has one thread, on which nothing has run yet.
    unsafe { __wasm_call_ctors() };
    ExitCode::SUCCESS
}

/// A GPU that can draw to a canvas.
#[wasm_bindgen]
pub struct Device(Swapchain);

/// Opens WebGPU if that is allowed and the browser has it, and otherwise WebGL2.
#[wasm_bindgen(js_name = openDevice)]
pub async fn open_device(canvas: wgpu::web_sys::HtmlCanvasElement, allows_webgpu: bool) -> Result<Device, JsError> {
    let backends = if allows_webgpu { wgpu::Backends::all() } else { wgpu::Backends::GL };
    Ok(Device(Swapchain::for_canvas(canvas, backends).await?))
}

/// A game in a page. After any other call, call `settle`.
#[wasm_bindgen]
pub struct Player {
    session: Session,
    platform: PagePlatform,
}

#[wasm_bindgen]
impl Player {
    /// Opens a pack. Nothing runs until `setVisible`.
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, pack: &[u8]) -> Result<Self, JsError> {
        let scene = Pack::from_bytes(pack, PACK_FILE)?.scene()?;
        let app_id = scene.app.id.clone().unwrap_or_default();
        let (mut game, host) = crate::exported::start(scene);
        let platform = PagePlatform::new(page, host, app_id, &mut game.ui);
        let link = WindowLink::with_size(PhysicalSize::default(), 1.0, &mut game.ui);
        Ok(Self { session: Session::new(game, link), platform })
    }

    /// Draws with `device` from now on.
    #[wasm_bindgen(js_name = setDevice)]
    pub fn set_device(&mut self, device: Device) {
        self.platform.set_swapchain(device.0);
        self.platform.request_redraw();
    }

    /// Drops a device that the browser has lost, and has the page open another.
    #[wasm_bindgen(js_name = loseDevice)]
    pub fn lose_device(&mut self) {
        self.platform.release_device();
    }

    /// Starts or stops the game's time, as its tab is shown or hidden.
    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&mut self, is_visible: bool) {
        if is_visible { self.session.resumed(&mut self.platform) } else { self.session.suspended(&mut self.platform) }
    }

    /// Sets the view. All lengths are in device pixels, and `safe_area` is the top, right, bottom and left.
    pub fn resize(&mut self, width: u32, height: u32, dpr: f64, safe_area: &[f32], keyboard: f32) {
        let (size, safe_area) = (PhysicalSize::new(width, height), safe_area.try_into().unwrap_or([0.0; 4]));
        self.platform.metrics = Some(Metrics { size, scale_factor: dpr, safe_area: Insets::from(safe_area), keyboard });
        self.session.window_event(&mut self.platform, &WindowEvent::Resized(size));
    }

    /// Draws a frame.
    pub fn draw(&mut self) {
        self.session.window_event(&mut self.platform, &WindowEvent::RedrawRequested);
    }

    /// Does what is due. Returns in how many milliseconds to call it again, if no event comes first.
    pub fn settle(&mut self) -> Option<f64> {
        let due = self.session.about_to_wait(&mut self.platform)?;
        Some(due.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0)
    }

    /// Takes a pointer event of the DOM's `kind`. A mouse has no `touch` id.
    pub fn pointer(&mut self, kind: &str, touch: Option<u32>, x: f32, y: f32) {
        let phase = match kind {
            "pointerdown" => Phase::Down,
            "pointerup" => Phase::Up,
            "pointercancel" => Phase::Cancel,
            "pointerleave" => Phase::Leave,
            _ => Phase::Move,
        };
        let id = touch.map_or(PointerId::Mouse, |id| PointerId::Touch(id.into()));
        self.input(Input::Pointer { id, phase, position: Vec2::new(x, y) });
    }

    /// Takes a mouse button other than the main one.
    #[wasm_bindgen(js_name = mouseButton)]
    pub fn mouse_button(&mut self, button: u8, is_down: bool) {
        self.input(Input::MouseButton { button, is_down });
    }

    /// Takes a turn of the wheel, in CSS px.
    pub fn wheel(&mut self, x: f32, y: f32) {
        self.input(Input::Wheel(Vec2::new(x, y)));
    }

    /// Takes a key, and returns whether the UI used it. `modifiers` has the names of those that are held, between spaces.
    pub fn key(&mut self, key: &str, code: &str, is_down: bool, is_repeat: bool, modifiers: &str) -> bool {
        let state = match (is_down, is_repeat) {
            (false, _) => KeyState::Up,
            (true, false) => KeyState::Down,
            (true, true) => KeyState::Repeat,
        };
        let modifiers = modifiers.to_ascii_uppercase().split(' ').filter_map(Modifiers::from_name).collect();
        self.input(Input::Key(KeyEvent { key: key.into(), code: code.into(), state, modifiers }))
    }

    /// Takes what a key typed while no field had focus.
    pub fn text(&mut self, text: &str) {
        self.input(Input::Text(text.into()));
    }

    /// Takes what the text box now holds. The composition is empty if there is none.
    pub fn edit(
        &mut self,
        text: String,
        anchor: usize,
        caret: usize,
        composition_start: usize,
        composition_end: usize,
    ) {
        let composition = Some(composition_start..composition_end);
        self.platform.text = Some(NativeText { text, selection: [anchor, caret], composition });
        self.session.read_text_box(&mut self.platform);
    }

    /// What the player would copy.
    #[wasm_bindgen(js_name = selectedText)]
    pub fn selected_text(&self) -> Option<String> {
        self.session.game.ui.selected_text().map(String::from)
    }

    /// Ends every press, as the page loses focus.
    pub fn blur(&mut self) {
        self.input(Input::FocusLost);
    }

    /// Takes the value of a button of a pad with the standard mapping.
    #[wasm_bindgen(js_name = padButton)]
    pub fn pad_button(&mut self, pad: u32, index: usize, value: f32) {
        use PadButton::*;
        let buttons = [South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start];
        let buttons = buttons.into_iter().chain([LeftStick, RightStick, DpadUp, DpadDown, DpadLeft, DpadRight]);
        let event = match { buttons }.nth(index) {
            Some(LeftTrigger) => PadEvent::Axis(PadAxis::LeftTrigger, value),
            Some(RightTrigger) => PadEvent::Axis(PadAxis::RightTrigger, value),
            Some(button) => PadEvent::Button(button, value > 0.5),
            None => return,
        };
        self.input(Input::Pad { pad, event });
    }

    /// Takes the tilt along an axis of such a pad.
    #[wasm_bindgen(js_name = padAxis)]
    pub fn pad_axis(&mut self, pad: u32, index: usize, tilt: f32) {
        if let Some(axis) = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY].get(index) {
            self.input(Input::Pad { pad, event: PadEvent::Axis(*axis, tilt) });
        }
    }

    /// Lets go of all that a pad held.
    #[wasm_bindgen(js_name = removePad)]
    pub fn remove_pad(&mut self, pad: u32) {
        self.input(Input::Pad { pad, event: PadEvent::Disconnected });
    }
}

impl Player {
    fn input(&mut self, input: Input) -> bool {
        self.session.input(&mut self.platform, input)
    }
}

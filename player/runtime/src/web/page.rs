//! A page and its canvas, as a session's platform.

use std::cell::RefCell;
use std::sync::Arc;

use hudlight_engine::{Cursor, Problem, Severity, Sound, Ui};
use hudlight_render::Swapchain;
use hudlight_winit::{Metrics, NativeText, Os, TextBoxCommand, WindowLink};
use wasm_bindgen::prelude::*;

use crate::graphics::Graphics;
use crate::{Game, Host, NotDrawn, Platform};

#[wasm_bindgen]
extern "C" {
    /// The class of that name in `page.js`.
    #[derive(Clone)]
    pub type Page;

    #[wasm_bindgen(method, js_name = requestFrame)]
    fn request_frame(this: &Page);
    #[wasm_bindgen(method, js_name = requestDevice)]
    fn request_device(this: &Page);
    #[wasm_bindgen(method, js_name = setCursor)]
    fn set_cursor(this: &Page, name: &str);
    #[wasm_bindgen(method)]
    fn copy(this: &Page, text: &str);
    #[wasm_bindgen(method)]
    fn fail(this: &Page, message: &str);
    #[wasm_bindgen(method)]
    fn stored(this: &Page, app_id: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn store(this: &Page, app_id: &str, text: &str);
    #[wasm_bindgen(method, getter)]
    fn speaker(this: &Page) -> Speaker;
    #[wasm_bindgen(method, getter, js_name = textBox)]
    fn text_box(this: &Page) -> TextBox;

    /// The class of that name in `speaker.js`.
    type Speaker;

    #[wasm_bindgen(method)]
    fn play(this: &Speaker, id: &str, file: &[u8], volume: f32);

    /// The class of that name in `text-box.js`.
    type TextBox;

    #[wasm_bindgen(method)]
    fn show(this: &TextBox, is_password: bool, is_multiline: bool);
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &TextBox, text: &str, anchor: usize, caret: usize);
    #[wasm_bindgen(method, js_name = moveCaret)]
    fn move_caret(this: &TextBox, x: f32, y: f32, height: f32);
    #[wasm_bindgen(method)]
    fn hide(this: &TextBox);
}

thread_local! {
    /// For wgpu's callbacks, which can hold nothing that belongs to one thread.
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

pub struct PagePlatform {
    page: Page,
    app_id: String,
    host: Box<dyn Host>,
    /// `None` until the page has opened a device, which takes a while.
    graphics: Option<Graphics>,
    cursor: Cursor,
    pub metrics: Option<Metrics>,
    /// The text box's last change, until the session takes it.
    pub text: Option<NativeText>,
}

impl PagePlatform {
    pub fn new(page: Page, host: Box<dyn Host>, app_id: String, ui: &mut Ui) -> Self {
        if let Some((text, Err(fault))) = page.stored(&app_id).map(|text| (text.clone(), ui.restore_data(&text))) {
            page.store(&format!("{app_id}.bak"), &text);
            ui.report(ui.problem(Severity::Warning, None, fault.to_string()));
        }
        PAGE.set(Some(page.clone()));
        Self { page, app_id, host, graphics: None, cursor: Cursor::Default, metrics: None, text: None }
    }

    pub fn set_swapchain(&mut self, swapchain: Swapchain) {
        // WebGPU says only later that it has refused a game's shader. Until then frames fail, and wgpu's default is to panic.
        swapchain.gpu.device.on_uncaptured_error(Arc::new(|error| {
            crate::console::write(log::Level::Warn, error);
            PAGE.with_borrow(|page| page.as_ref().map(Page::request_frame));
        }));
        self.host.release_device();
        self.graphics = Some(Graphics::new(swapchain));
    }
}

impl Platform for PagePlatform {
    fn os(&self) -> Os {
        Os::Web
    }

    fn metrics(&mut self) -> Option<Metrics> {
        self.metrics
    }

    fn request_redraw(&mut self) {
        if self.graphics.is_some() {
            self.page.request_frame();
        }
    }

    fn draw(&mut self, game: &mut Game, link: &WindowLink, problems: &[Problem]) -> Result<(), NotDrawn> {
        let graphics = self.graphics.as_mut().ok_or(NotDrawn::Hidden)?;
        graphics.present(&mut *self.host, game, link, problems, || {}).unwrap_or_else(|error| {
            self.page.fail(&error.to_string());
            Err(NotDrawn::Hidden)
        })
    }

    fn release_surface(&mut self) {}

    fn release_device(&mut self) {
        self.host.release_device();
        self.graphics = None;
        self.page.request_device();
    }

    fn sync(&mut self, _: &mut WindowLink, ui: &mut Ui) {
        let cursor = ui.cursor();
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.page.set_cursor(match cursor {
                Cursor::Pointer => "pointer",
                Cursor::Text => "text",
                Cursor::Grab => "grab",
                Cursor::Grabbing => "grabbing",
                Cursor::EwResize => "ew-resize",
                Cursor::NsResize => "ns-resize",
                Cursor::NwseResize => "nwse-resize",
                Cursor::NeswResize => "nesw-resize",
                _ => "",
            });
        }
        if let Some(text) = ui.take_copied() {
            self.page.copy(&text);
        }
    }

    fn update_text_box(&mut self, command: TextBoxCommand) {
        let text_box = self.page.text_box();
        match command {
            TextBoxCommand::Show(input) => text_box.show(input.is_password, input.is_multiline),
            TextBoxCommand::SetText(NativeText { text, selection: [anchor, caret], .. }) => {
                text_box.set_text(&text, anchor, caret);
            }
            TextBoxCommand::MoveCaret(caret) => text_box.move_caret(caret.x, caret.y, caret.h),
            TextBoxCommand::Hide => text_box.hide(),
        }
    }

    fn text_box(&mut self) -> Option<NativeText> {
        self.text.take()
    }

    fn leave(&mut self) {}

    fn play_sounds(&mut self, sounds: Vec<Sound>) {
        for Sound { id, file, volume, .. } in sounds {
            if let Some(file) = file {
                self.page.speaker().play(&id, &file, volume);
            }
        }
    }

    fn store(&mut self, text: String) {
        self.page.store(&self.app_id, &text);
    }

    fn take_changed(&mut self) -> bool {
        self.host.take_changed()
    }
}

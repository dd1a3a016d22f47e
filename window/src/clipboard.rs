/// The system's clipboard. It is opened when first used, and then kept: on X11, what was copied goes with it.
#[derive(Default)]
pub(crate) struct Clipboard(
    #[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))] Option<arboard::Clipboard>,
);

impl std::fmt::Debug for Clipboard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Clipboard")
    }
}

// Where there is none to be had, the UI's own still works within the game.
#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
impl Clipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }

    /// `None` if it has no text or cannot be read, and then the UI keeps what it had.
    pub fn read(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    pub fn write(&mut self, text: String) {
        self.open().map(|clipboard| clipboard.set_text(text));
    }
}

#[cfg(any(target_os = "android", target_os = "ios", target_family = "wasm"))]
impl Clipboard {
    pub fn read(&mut self) -> Option<String> {
        None
    }

    pub fn write(&mut self, _: String) {}
}

/// A kind of system, as far as a window's life differs between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    /// Linux, macOS or Windows.
    Desktop,
    /// Android.
    Android,
    /// iOS.
    Ios,
    /// A page in a browser.
    Web,
}

impl Os {
    /// The system that this build is for.
    pub const CURRENT: Self = if cfg!(target_os = "android") {
        Self::Android
    } else if cfg!(target_os = "ios") {
        Self::Ios
    } else if cfg!(target_family = "wasm") {
        Self::Web
    } else {
        Self::Desktop
    };

    /// Whether it is Android or iOS.
    pub const fn is_phone(self) -> bool {
        matches!(self, Self::Android | Self::Ios)
    }

    /// Whether `RedrawRequested` comes after `about_to_wait`, as the loop goes to sleep, and a `request_redraw` during it is
    /// ignored. Such a loop must be woken after each frame, to ask for the next. The display paces it, since acquiring a frame waits.
    pub const fn draws_after_waiting(self) -> bool {
        matches!(self, Self::Ios)
    }
}

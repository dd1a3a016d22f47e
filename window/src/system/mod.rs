//! What winit leaves to each system: a phone's insets and keyboard, and the files that ship with an app.

#[cfg_attr(target_os = "android", path = "android/mod.rs")]
#[cfg_attr(target_os = "ios", path = "ios/mod.rs")]
#[cfg_attr(not(any(target_os = "android", target_os = "ios")), path = "desktop.rs")]
mod native;
#[cfg(target_os = "macos")]
mod quit;

use std::io;
use std::path::PathBuf;

use hudlight_engine::{Assets, Bytes, Folder, Input, Insets};
#[cfg(all(target_os = "android", feature = "screen-reader"))]
pub(crate) use native::with_decor_view;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::{NativeText, Os, TextBoxCommand};

/// Whether this is a build for Android or iOS.
pub const IS_PHONE: bool = Os::CURRENT.is_phone();

/// Names the app that a window belongs to, such as `com.example.mygame`. Linux finds its icon and menu entry by that.
pub fn with_app_id(attributes: WindowAttributes, id: &str) -> WindowAttributes {
    // X11's class is the same attribute.
    #[cfg(all(target_os = "linux", feature = "linux"))]
    return winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, id, id);
    #[cfg(not(all(target_os = "linux", feature = "linux")))]
    {
        _ = id;
        attributes
    }
}

/// Does what winit leaves undone for a new window.
pub(crate) fn adopt(_window: &Window) {
    #[cfg(target_os = "ios")]
    native::scene::adopt(_window);
}

/// A window as the system has it at one moment, in device pixels. See
/// [`WindowLink::set_metrics`](crate::WindowLink::set_metrics).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// The whole surface, under the notch too.
    pub size: PhysicalSize<u32>,
    /// Device pixels per CSS px.
    pub scale_factor: f64,
    /// What the notch and the system's bars cover.
    pub safe_area: Insets,
    /// How much of the bottom the soft keyboard covers.
    pub keyboard: f32,
}

/// The operating system around a window.
pub struct System(native::System);

impl System {
    /// Call it before the event loop runs. On iOS it registers `HudlightSceneDelegate`, for the scene manifest in `Info.plist` to name.
    pub fn prepare_launch() {
        #[cfg(target_os = "ios")]
        native::scene::register_delegate();
    }

    /// On macOS, sets whether quitting by Cmd+Q, the menu or the Dock sends each window `CloseRequested`, and does not end the
    /// program. Set it while there is unsaved work.
    pub fn set_quit_closes_windows(_closes: bool) {
        #[cfg(target_os = "macos")]
        quit::set_closes_windows(_closes);
    }

    /// Connects to the system. Call it on the event loop's thread, as the app is first resumed.
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        Self(native::System::new(event_loop))
    }

    /// A phone window's size, insets and keyboard. No event tells of a change, so ask a few times a second. `None` while
    /// there is no surface, and on a desktop, whose events say all there is.
    pub fn metrics(&self, window: &Window) -> Option<Metrics> {
        self.0.metrics(window).filter(|metrics| metrics.size.width > 0 && metrics.size.height > 0)
    }

    /// Does to a phone's hidden text box what a [`TextMirror`](crate::TextMirror) asks.
    pub fn update_text_box(&mut self, window: &Window, command: TextBoxCommand) {
        self.0.update_text_box(window, command);
    }

    /// What a phone's hidden text box holds, for [`TextMirror::apply`](crate::TextMirror::apply).
    pub fn text_box(&self) -> Option<NativeText> {
        self.0.text_box()
    }

    /// On Android, takes the window's waiting input before winit does. Call it in `new_events`, and pass each on to the UI.
    ///
    /// winit would drop a mouse's moves, and would keep from Android what only Android can use: TalkBack's touch exploration, the
    /// sticks that it turns into d-pad keys, and the keys that edit the text box. The game gets no window events for this input.
    pub fn take_input(&self, _window: &Window) -> Vec<Input> {
        #[cfg(target_os = "android")]
        return self.0.take_input(_window.scale_factor() as f32);
        #[cfg(not(target_os = "android"))]
        Vec::new()
    }

    /// Does what Android does for a Back that nothing took: shows the app that came before, and keeps this one's state.
    pub fn leave(&self) {
        #[cfg(target_os = "android")]
        self.0.leave();
    }

    /// Whether Android has destroyed the activity, and waits for the event loop to end. winit does not say.
    pub fn is_finished(&self) -> bool {
        #[cfg(target_os = "android")]
        return self.0.is_finished();
        #[cfg(not(target_os = "android"))]
        false
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("System")
    }
}

/// The files that ship with an app: an APK's assets, an Apple bundle's resources, or the program's own folder.
pub struct AppBundle(Box<dyn Assets>);

impl AppBundle {
    /// The files of the running program, on any system but Android.
    pub fn of_program() -> io::Result<Self> {
        let program = std::env::current_exe()?;
        // Through a link to the program, as on macOS.
        let program = if program.is_symlink() { program.canonicalize()? } else { program };
        let folder = program.parent().unwrap_or(&program);
        let folder =
            if folder.ends_with("Contents/MacOS") { folder.with_file_name("Resources") } else { folder.into() };
        Ok(Self(Box::new(Folder(folder))))
    }

    /// The assets of the APK that `app` came from.
    #[cfg(target_os = "android")]
    pub fn of_apk(app: &winit::platform::android::activity::AndroidApp) -> Self {
        let assets = app.asset_manager();
        Self(Box::new(move |path: &str| -> io::Result<Bytes> {
            let mut asset = assets.open(&std::ffi::CString::new(path)?).ok_or(io::ErrorKind::NotFound)?;
            Ok(asset.buffer()?.to_vec().into())
        }))
    }
}

impl Assets for AppBundle {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.0.read(path)
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.0.locate(path)
    }
}

impl std::fmt::Debug for AppBundle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("AppBundle").field(&self.locate("")).finish()
    }
}

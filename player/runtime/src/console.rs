//! Where a game's messages go: standard error, Android's logcat, or the browser's console.

use log::{Level, LevelFilter, Metadata, Record};

const HAS_STANDARD_ERROR: bool = cfg!(not(any(target_os = "android", target_family = "wasm")));
const TARGET: &str = module_path!();

pub fn write(level: Level, text: impl std::fmt::Display) {
    if HAS_STANDARD_ERROR {
        eprintln!("{text}");
    } else {
        log::log!(target: TARGET, level, "{text}");
    }
}

/// Sends the scripts' console the same way.
pub fn connect(scripts: &mut hudlight_script::Scripts) {
    if !HAS_STANDARD_ERROR {
        scripts.on_console(|level, text| match level {
            hudlight_script::Level::Info => write(Level::Info, text),
            hudlight_script::Level::Warning => write(Level::Warn, text),
            hudlight_script::Level::Error => write(Level::Error, text),
        });
    }
}

/// Has panics, and where there is no standard error other crates' warnings too, come here. A game's own logger is left in place.
pub fn install() {
    if !HAS_STANDARD_ERROR && log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if HAS_STANDARD_ERROR {
            default_hook(panic);
        } else {
            write(Level::Error, panic);
        }
        // A worker's panic is caught, and the game goes on.
        if std::thread::current().name() == Some("main") {
            show_dialog(&panic.to_string());
        }
    }));
}

/// Tells of the error that ends the game.
#[cfg(not(target_family = "wasm"))]
pub fn fail(error: &crate::Error) {
    write(Level::Error, format_args!("error: {error}"));
    show_dialog(&error.to_string());
}

/// A Windows game that was started by a double click has nowhere to print.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a call of the system's")]
fn show_dialog(message: &str) {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    if std::io::stderr().as_raw_handle().is_null() {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        let (text, title) = (wide(message), wide("The game has stopped"));
        // SAFETY: both strings end in a zero and outlive the call, and the box needs no owner.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

#[cfg(not(windows))]
fn show_dialog(_: &str) {}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // The engine logs the problems that the session writes here too.
        metadata.target() == TARGET || (metadata.level() <= Level::Warn && metadata.target() != "hudlight")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            #[cfg(target_os = "android")]
            android_logger::AndroidLogger::new(android_logger::Config::default().with_tag("Hudlight")).log(record);
            #[cfg(target_family = "wasm")]
            crate::web::log(record.level(), &record.args().to_string());
        }
    }

    fn flush(&self) {}
}

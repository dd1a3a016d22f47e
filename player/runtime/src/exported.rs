//! The entry points of an exported game.

use std::process::ExitCode;

use hudlight_engine::{Assets, Pack, Scene};
use hudlight_winit::AppBundle;
use winit::window::Icon;

use crate::{DefaultHost, Error, EventLoop, Game, WindowOptions};

/// The name of the pack among an exported game's files.
pub const PACK_FILE: &str = "game.hudpack";
/// The name of the window's icon among an exported game's files.
pub const ICON_FILE: &str = "icon.png";

/// Plays the pack that was exported with this program, until its window closes. Errors go to standard error.
///
/// It knows each component and widget that the program declares. If they are in a library, name it: `use my_game as _;`.
///
/// ```no_run
/// hudlight_engine::component! {
///     /// What an inventory slot holds.
///     Stack {
///         /// How many items there are.
///         count: u32 = 1;
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     hudlight_runtime::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let bundle = AppBundle::of_program().map_err(|cause| Error::NoPack { path: PACK_FILE.into(), cause });
    match bundle.and_then(|bundle| play(&bundle, EventLoop::new)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Plays the pack in this APK, and then ends the process. A game's own library calls it from its `android_main`.
#[cfg(target_os = "android")]
pub fn android_main(app: crate::AndroidApp) -> ! {
    let outcome = play(&AppBundle::of_apk(&app), || EventLoop::of_android_app(app));
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    // A process gets one event loop, and Android would start the next activity in this one.
    std::process::exit(outcome.is_err().into())
}

#[cfg(all(target_os = "android", feature = "android-main"))]
#[allow(unsafe_code, reason = "android-activity finds it by its name")]
#[unsafe(export_name = "android_main")]
fn default_android_main(app: crate::AndroidApp) {
    android_main(app)
}

fn play(bundle: &AppBundle, event_loop: impl FnOnce() -> Result<EventLoop, Error>) -> Result<(), Error> {
    let scene = read_scene(bundle)?;
    let title = scene.app.name.clone().unwrap_or_default();
    let options = WindowOptions { title, icon: read_icon(bundle), size: None };
    event_loop()?.run(Game::from_pack(scene), options, DefaultHost::default())
}

fn read_scene(bundle: &dyn Assets) -> Result<Scene, Error> {
    let path = bundle.locate(PACK_FILE);
    let bytes = bundle.read(PACK_FILE).map_err(|cause| Error::NoPack { path: path.clone(), cause })?;
    Ok(Pack::from_bytes(&bytes, path)?.scene()?)
}

fn read_icon(bundle: &dyn Assets) -> Option<Icon> {
    let picture = image::load_from_memory(&bundle.read(ICON_FILE).ok()?).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

#[cfg(test)]
mod tests {
    use std::io;

    use hudlight_engine::Bytes;

    use super::*;

    fn missing(_: &str) -> io::Result<Bytes> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn damaged(_: &str) -> io::Result<Bytes> {
        Ok(Bytes::Borrowed(b"damaged"))
    }

    #[test]
    fn a_missing_or_damaged_pack_is_named() {
        for bundle in [missing, damaged] {
            let error = read_scene(&bundle).expect_err("there is no pack").to_string();
            assert!(error.contains(PACK_FILE), "{error}");
        }
    }

    #[test]
    fn a_missing_or_damaged_icon_is_left_out() {
        assert!(read_icon(&missing).is_none());
        assert!(read_icon(&damaged).is_none());
    }
}

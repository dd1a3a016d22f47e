//! The entry points of an exported game.

use std::process::ExitCode;

use hudlight_engine::Scene;
#[cfg(not(target_family = "wasm"))]
use {
    crate::{Error, EventLoop, WindowOptions},
    hudlight_engine::{Assets, Pack},
    hudlight_winit::AppBundle,
    winit::window::Icon,
};

use crate::self_test::SelfTest;
use crate::{DefaultHost, Game, Host, console};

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
    console::install();
    // There, the page makes a player when it has the pack and a GPU.
    #[cfg(target_family = "wasm")]
    return crate::web::start();
    #[cfg(not(target_family = "wasm"))]
    {
        let bundle = AppBundle::of_program().map_err(|cause| Error::NoPack { path: PACK_FILE.into(), cause });
        let outcome = bundle.and_then(|bundle| play(&bundle, crate::storage_file, EventLoop::new));
        outcome.inspect_err(console::fail).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }
}

/// Plays the pack in this APK, and then ends the process. A game's own library calls it from its `android_main`.
#[cfg(target_os = "android")]
pub fn android_main(app: crate::AndroidApp) -> ! {
    console::install();
    let storage = app.internal_data_path().map(|folder| folder.join(crate::window::storage::FILE_NAME));
    let outcome =
        play(&AppBundle::of_apk(&app), |_| storage, || EventLoop::of_android_app(app)).inspect_err(console::fail);
    // A process gets one event loop, and Android would start the next activity in this one.
    std::process::exit(outcome.is_err().into())
}

#[cfg(all(target_os = "android", feature = "android-main"))]
#[allow(unsafe_code, reason = "android-activity finds it by its name")]
#[unsafe(export_name = "android_main")]
fn default_android_main(app: crate::AndroidApp) {
    android_main(app)
}

/// The game in a pack's scene, and its host: the self-test if the pack has that, and otherwise the default.
pub(crate) fn start(scene: Scene) -> (Game, Box<dyn Host>) {
    let host = match SelfTest::find(scene.assets()) {
        Some(test) => Box::new(test) as _,
        None => Box::new(DefaultHost::default()) as _,
    };
    (Game::from_pack(scene), host)
}

#[cfg(not(target_family = "wasm"))]
fn play(
    bundle: &AppBundle,
    storage_file: impl FnOnce(&str) -> Option<std::path::PathBuf>,
    event_loop: impl FnOnce() -> Result<EventLoop, Error>,
) -> Result<(), Error> {
    let scene = read_scene(bundle)?;
    let (title, app_id) = (scene.app.name.clone().unwrap_or_default(), scene.app.id.clone());
    let storage = storage_file(app_id.as_ref().unwrap_or(&title));
    let options = WindowOptions { title, app_id, icon: read_icon(bundle), size: None, storage };
    let (game, host) = start(scene);
    event_loop()?.run_boxed(game, options, host)
}

#[cfg(not(target_family = "wasm"))]
fn read_scene(bundle: &dyn Assets) -> Result<Scene, Error> {
    let path = bundle.locate(PACK_FILE);
    let bytes = bundle.read(PACK_FILE).map_err(|cause| Error::NoPack { path: path.clone(), cause })?;
    Ok(Pack::from_bytes(&bytes, path)?.scene()?)
}

#[cfg(not(target_family = "wasm"))]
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

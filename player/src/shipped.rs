//! The entry points of an exported game: the player, with a pack beside it.

use hudlight_engine::{Assets, Pack};
use hudlight_winit::AppBundle;
use winit::event_loop::EventLoop;
use winit::window::Icon;

use crate::window::{self, Options, Wake};
use crate::{Error, Game};

pub const PACK: &str = "game.hudpack";
pub const ICON: &str = "icon.png";

pub fn play(bundle: &AppBundle, event_loop: EventLoop<Wake>) -> Result<(), Error> {
    let path = bundle.locate(PACK);
    let scene = Pack::from_bytes(&bundle.read(PACK).map_err(|cause| Error::file(&path, cause))?, path)?.scene()?;
    let options = Options {
        title: scene.app.name.clone().unwrap_or_default(),
        icon: icon(bundle),
        is_shipped: true,
        ..Options::default()
    };
    window::run(event_loop, Game::new(scene), options)
}

fn icon(bundle: &AppBundle) -> Option<Icon> {
    let picture = image::load_from_memory(&bundle.read(ICON).ok()?).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

#[cfg(all(target_os = "android", feature = "android-main"))]
#[allow(unsafe_code, reason = "android-activity finds it by its name")]
#[unsafe(no_mangle)]
fn android_main(app: winit::platform::android::activity::AndroidApp) {
    use winit::platform::android::EventLoopBuilderExtAndroid;

    let bundle = AppBundle::of_apk(&app);
    let event_loop = EventLoop::with_user_event().with_android_app(app).build();
    let outcome = event_loop.map_err(|cause| Error::Window(cause.to_string())).and_then(|it| play(&bundle, it));
    // A process gets one event loop, and Android would start the next activity in this one.
    std::process::exit(outcome.map_err(|error| eprintln!("error: {error}")).is_err().into());
}

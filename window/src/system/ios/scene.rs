//! UIKit's scene life cycle, which an app must take part in from the iOS 27 SDK on (Apple's TN3187).
//!
//! winit listens for the app's own notifications, and those still come. It only fails to put its window in a scene.

use std::cell::RefCell;

use objc2::rc::{Retained, Weak};
use objc2::{ClassType, DeclaredClass, declare_class, mutability};
use objc2_foundation::{MainThreadMarker, NSObject, NSObjectProtocol};
use objc2_ui_kit::{
    UIApplication, UICoordinateSpace, UIScene, UISceneConnectionOptions, UISceneDelegate, UISceneSession, UIWindow,
    UIWindowScene, UIWindowSceneDelegate,
};
use winit::window::Window;

thread_local! {
    static WINDOW: RefCell<Weak<UIWindow>> = RefCell::default();
}

declare_class!(
    struct SceneDelegate;

    // SAFETY: `NSObject` may be subclassed, UIKit calls a delegate on the main thread, and this has no `Drop`.
    unsafe impl ClassType for SceneDelegate {
        type Super = NSObject;
        type Mutability = mutability::MainThreadOnly;
        const NAME: &'static str = "HudlightSceneDelegate";
    }

    impl DeclaredClass for SceneDelegate {}

    unsafe impl NSObjectProtocol for SceneDelegate {}

    unsafe impl UISceneDelegate for SceneDelegate {
        // At launch there is no window yet. There is one when iOS has dropped the scene in the background, and makes another.
        #[method(scene:willConnectToSession:options:)]
        fn will_connect(&self, scene: &UIScene, _session: &UISceneSession, _options: &UISceneConnectionOptions) {
            if let Some(window) = WINDOW.with_borrow(Weak::load) {
                attach(&window, scene);
            }
        }
    }

    unsafe impl UIWindowSceneDelegate for SceneDelegate {}
);

pub fn register_delegate() {
    SceneDelegate::class();
}

/// Puts a new window in the app's scene.
pub fn adopt(window: &Window) {
    let Some(window) = super::view_of(window).and_then(|view| view.window()) else { return };
    WINDOW.set(Weak::from_retained(&window));
    // SAFETY: the window shows that this is the main thread.
    unsafe {
        for scene in &*UIApplication::sharedApplication(MainThreadMarker::from(&*window)).connectedScenes() {
            if window.windowScene().is_none() {
                attach(&window, scene);
            }
        }
    }
}

fn attach(window: &UIWindow, scene: &UIScene) {
    if !scene.is_kind_of::<UIWindowScene>() {
        return;
    }
    // SAFETY: its class has just been checked, and the window shows that this is the main thread.
    unsafe {
        let scene = Retained::cast::<UIWindowScene>(scene.retain());
        window.setWindowScene(Some(&scene));
        // On an iPad the scene may be smaller than the screen, whose size winit gave the window.
        window.setFrame(scene.coordinateSpace().bounds());
        window.makeKeyAndVisible();
    }
}
